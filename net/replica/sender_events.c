/* Which events are due to a client, and how they wait for the budget. */
#include "net/replica/id_set.h"
#include "net/replica/sender.h"

enum {
    LENGTH_BITS = 16
};

static bool may_name(const viewer *view, rtk_id body) {
    return body == 0 || view->sees_whole_world || set_has(&view->relevant, body);
}

static bool is_due(const viewer *view, const rtk_notice *event) {
    return event->from_game
               ? may_name(view, event->game.body)
               : may_name(view, event->physics.a.body) && may_name(view, event->physics.b.body);
}

static rtk_status queue_event(replica_sender *sender, const rtk_notice *event) {
    event_backlog *backlog = &sender->backlogs[source_of(event)];
    /* Moving the rest down only once half is sent costs a constant for each byte. */
    if (backlog->sent > backlog->bytes.count / 2) {
        array_remove_first(&backlog->bytes, backlog->sent);
        backlog->sent = 0;
    }
    if (backlog->bytes.count - backlog->sent > RTK_MAX_EVENT_BACKLOG) {
        return RTK_BUDGET_TOO_SMALL;
    }
    uint8_t bytes[LENGTH_BITS / 8 + MAX_EVENT_SIZE];
    bit_writer writer = {.data = bytes, .capacity = sizeof bytes, .position = LENGTH_BITS};
    rtk_put_event(&writer, &sender->codec, event);
    rtk_put_bits(&(bit_writer){.data = bytes, .capacity = sizeof bytes},
                 writer.position - LENGTH_BITS, LENGTH_BITS);
    size_t size = rtk_finish_writing(&writer);
    return rtk_blob_append(&backlog->bytes, sender->allocator, bytes, size) ? RTK_OK
                                                                            : RTK_NO_MEMORY;
}

/* An event is never lost in silence: if one cannot be kept, the client is cut off. */
void rtk_sender_queue_events(replica_sender *sender) {
    const replicator *source = sender->source;
    if (!sender->started || sender->failure != RTK_OK) {
        return;
    }
    if (!rtk_interest_add_newborns(&source->interest, &sender->view)) {
        sender->failure = RTK_NO_MEMORY;
    }
    for (uint32_t i = 0; i < source->events.count && sender->failure == RTK_OK; i++) {
        if (is_due(&sender->view, &source->events.items[i])) {
            sender->failure = queue_event(sender, &source->events.items[i]);
        }
    }
}

void rtk_backlog_put_next(event_backlog *backlog, bit_writer *writer) {
    bit_reader reader = {.data = backlog->bytes.items + backlog->sent,
                         .size = backlog->bytes.count - backlog->sent};
    for (uint64_t left = rtk_get_bits(&reader, LENGTH_BITS); left > 0;) {
        uint32_t count = (uint32_t)earlier(left, 64);
        rtk_put_bits(writer, rtk_get_bits(&reader, count), count);
        left -= count;
    }
    backlog->sent += (uint32_t)((reader.position + 7) / 8);
}
