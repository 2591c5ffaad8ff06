#include "net/replica/sender.h"

#include "engine/world/world.h"
#include "net/replica/id_set.h"
#include "net/replica/sender_checkpoint.h"
#include "net/wire/protocol.h"

enum {
    SAVED_UPDATES = 3 /* how much of an unspent budget is kept */
};

rtk_status rtk_sender_create(replicator *source, geometry_supply *supply, rtk_seats seats,
                             const input_log *inputs, replica_sender **result) {
    const rtk_allocator *allocator = &source->allocator;
    replica_sender *sender = rtk_allocate(allocator, 1, sizeof *sender);
    if (sender == NULL) {
        return RTK_NO_MEMORY;
    }
    *sender = (replica_sender){.source = source,
                               .next = source->first_sender,
                               .allocator = allocator,
                               .link = supply->link,
                               .supply = supply,
                               .seats = seats,
                               .view.seats = seats,
                               .delivery = {FIRST_RECEIPT, FIRST_RECEIPT.news, {false}},
                               .projection.allocator = allocator};
    source->first_sender = sender;
    size_t shared_size = rtk_fields_encoded_size(source->def->sharing.shared);
    if (!rtk_log_init(&sender->inputs, allocator, inputs->seats, inputs->slot_size - SLOT_HEADER) ||
        !rtk_log_reserve(&sender->inputs, allocator, log_frames_at(source->hz)) ||
        !array_reserve(allocator, &sender->copy.shared, shared_size + 1) ||
        !array_reserve(allocator, &sender->shared_now, shared_size + 1)) {
        rtk_sender_destroy(sender);
        return RTK_NO_MEMORY;
    }
    sender->copy.shared.count = (uint32_t)shared_size;
    *result = sender;
    return RTK_OK;
}

static void forget_copy(client_copy *copy, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < copy->bodies.count; i++) {
        rtk_release(allocator, copy->bodies.items[i].history.extras);
    }
    set_clear(&copy->handles);
    copy->bodies.count = 0;
    copy->first_free = 0;
    copy->records.count = 0;
}

void rtk_sender_destroy(replica_sender *sender) {
    if (sender == NULL) {
        return;
    }
    replica_sender **link = &sender->source->first_sender;
    while (*link != sender) {
        link = &(*link)->next;
    }
    *link = sender->next;

    const rtk_allocator *allocator = sender->allocator;
    client_copy *copy = &sender->copy;
    forget_copy(copy, allocator);
    rtk_log_free(&sender->inputs, allocator);
    RELEASE_ALL(allocator, copy->bodies.items, copy->handles.buckets, copy->records.items,
                copy->shared.items, sender->view.positions.items, sender->view.relevant.buckets,
                sender->backlogs[PHYSICS_EVENTS].bytes.items,
                sender->backlogs[GAME_EVENTS].bytes.items, sender->batch.items,
                sender->shared_now.items, sender->projection.words.items, sender->wanted.items,
                sender->merged.items, sender->candidates.items, sender);
}

uint32_t rtk_sender_bodies(const replica_sender *sender) {
    return sender != NULL ? sender->copy.handles.count : 0;
}

rtk_status rtk_sender_failure(const replica_sender *sender) {
    return sender != NULL ? sender->failure : RTK_OK;
}

static rtk_status gather_relevant_geometry(replica_sender *sender, baked_set *geometry) {
    const rtk_world *world = sender->source->def->world;
    interest_manager *interest = &sender->source->interest;
    if (world->records.geometry.members.count == 0) {
        return RTK_OK;
    }
    rtk_status status = done_if(rtk_interest_query(interest, &sender->view));
    for (uint32_t i = 0; i < interest->bodies.count && status == RTK_OK; i++) {
        const body_record *body = body_at(world, interest->bodies.items[i].slot)->body;
        for (uint32_t k = 0; k < body->shape_count && status == RTK_OK; k++) {
            const rtk_baked *baked = body->shapes[k].cache.baked;
            status = baked != NULL ? rtk_baked_set_add(geometry, sender->allocator, baked) : RTK_OK;
        }
    }
    return status;
}

/* Events that are waiting stay, since they did happen. */
rtk_status rtk_sender_restart(replica_sender *sender, const input_log *inputs, blob *checkpoint,
                              baked_set *geometry) {
    const replicator *source = sender->source;
    rtk_status status = rtk_save_empty_checkpoint(source, inputs, checkpoint);
    status = status == RTK_OK ? gather_relevant_geometry(sender, geometry) : status;
    if (status != RTK_OK) {
        return status;
    }
    for (uint32_t seat = 0; seat < inputs->seats; seat++) {
        sender->inputs.end[seat] = later(sender->inputs.end[seat], confirmed_frame_of(source));
    }
    forget_copy(&sender->copy, sender->allocator);
    rtk_fields_encode(source->def->sharing.shared, source->def->state, sender->copy.shared.items);
    rtk_sender_forget_view(sender);
    sender->started = true;
    sender->budget.running = false;
    /* The checkpoint counts as news, by which the client knows the updates from before it. */
    sender->delivery.sent.news++;
    return RTK_OK;
}

void rtk_sender_reconnect(replica_sender *sender) {
    if (sender != NULL) {
        sender->delivery = (delivery_record){FIRST_RECEIPT, FIRST_RECEIPT.news, {false}};
        sender->copy.shared_news = 0;
    }
}

/* What the client may see */

void rtk_sender_forget_view(replica_sender *sender) {
    set_clear(&sender->view.relevant);
    sender->view.positions.count = 0;
    sender->view.visible_seats = 0;
}

void rtk_sender_set_view(replica_sender *sender, rtk_seat seat) {
    sender->view.sees_whole_world = seat == RTK_WHOLE_WORLD;
    sender->view.seats = sender->seats | (seat >= 0 ? seat_bit(seat) : 0);
}

bool rtk_sender_shows_seat(const replica_sender *sender, rtk_seat seat) {
    return sender == NULL || seat == RTK_NO_SEAT || sender->view.sees_whole_world ||
           has_seat(sender->view.seats | sender->view.visible_seats, seat);
}

const input_log *rtk_sender_inputs(replica_sender *sender, const input_log *inputs) {
    static const uint8_t idle[SLOT_CAPACITY] = {1};
    input_log *copy = &sender->inputs;
    for (uint32_t seat = 0; seat < inputs->seats; seat++) {
        bool shown = rtk_sender_shows_seat(sender, (rtk_seat)seat);
        copy->end[seat] =
            later(copy->end[seat], inputs->end[seat] - earlier(inputs->end[seat], copy->capacity));
        while (copy->end[seat] < inputs->end[seat]) {
            const uint8_t *slot = log_slot(inputs, seat, copy->end[seat]);
            rtk_log_append(copy, seat, shown || slot[0] == 0 ? slot : idle);
        }
    }
    return copy;
}

static bool is_relevant(const void *view, rtk_id id) {
    return set_has(&((const viewer *)view)->relevant, id);
}

void rtk_sender_take_sample(const replica_sender *sender, rtk_id id, full_sample *taken) {
    const replicator *source = sender->source;
    const rtk_host_def *def = source->def;
    sample_source from = {
        &source->layout, def->world, def->state, def->game.user, {is_relevant, &sender->view}};
    rtk_take_sample(&from, id, confirmed_frame_of(source), taken);
}

/* Sending */

bool rtk_sender_read_receipt(replica_sender *sender, bit_reader *reader) {
    delivery_record *delivery = &sender->delivery;
    const receipt *sent = &delivery->sent;
    receipt taken = rtk_get_receipt(reader, sent);
    if (reader->failed || taken.newest > sent->newest || taken.news > sent->news) {
        return false;
    }
    delivery->news_taken = max64(delivery->news_taken, taken.news);
    for (int64_t age = 0; age < RECEIPT_SPAN; age++) {
        int64_t number = taken.newest - age;
        if ((taken.taken >> age & 1) != 0 && sent->newest - number < TRACKED_UPDATES) {
            delivery->update_taken[number % TRACKED_UPDATES] = true;
        }
    }
    return true;
}

int64_t rtk_sender_allowance(const replica_sender *sender) {
    return sender->budget.credit / (int64_t)SECOND_US -
           (int64_t)(sender->link->sent_bytes - sender->budget.charged);
}

void rtk_sender_exempt(replica_sender *sender, uint64_t bytes) {
    if (sender != NULL) {
        sender->budget.charged += bytes;
    }
}

/* Everything that the link sends is charged, but for the checkpoint and geometry. */
static void refill_budget(replica_sender *sender, uint32_t rate, uint64_t now_us) {
    send_budget *budget = &sender->budget;
    int64_t per_second = sender->source->def->interest.budget;
    int64_t share = per_second * (int64_t)SECOND_US / rate;
    if (budget->running) {
        budget->credit += per_second * (int64_t)earlier(now_us - budget->paid_us, SECOND_US);
        budget->credit -= (int64_t)((sender->link->sent_bytes - budget->charged) * SECOND_US);
        budget->credit = min64(budget->credit, SAVED_UPDATES * share);
    } else {
        budget->credit = share;
    }
    budget->running = true;
    budget->paid_us = now_us;
    budget->charged = sender->link->sent_bytes;
}

rtk_status rtk_sender_send(replica_sender *sender, uint64_t now_us) {
    replicator *source = sender->source;
    uint32_t rate = (uint32_t)earlier(source->def->interest.send_rate, source->hz);
    if (sender->failure != RTK_OK ||
        !is_beat(&sender->budget.next_update, ticks_from_us(now_us, rate), TICK)) {
        return RTK_OK;
    }
    refill_budget(sender, rate, now_us);
    if (!rtk_interest_query(&source->interest, &sender->view)) {
        return RTK_NO_MEMORY;
    }
    uint32_t held_back = 0;
    bool told = rtk_sender_send_news(sender, &held_back);
    return rtk_sender_send_update(sender, held_back, now_us) && told ? RTK_OK : RTK_NO_MEMORY;
}
