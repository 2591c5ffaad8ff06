/* A client's step sees bodies appear and vanish that on the host only came into range or left it.
 * The contacts and overlaps that seem to begin and end then are no events, so they are taken out
 * before the game or a ledger sees them. Any that was real comes from the host. */
#include "engine/world/world.h"
#include "net/replica/id_set.h"
#include "net/replica/receiver.h"

static bool was_at_rest(const replica_receiver *receiver, rtk_id id) {
    const body_entry *entry = find_body(receiver->world, id);
    return set_has(&receiver->woken, id) ||
           (entry != NULL && entry->type != RTK_BODY_DYNAMIC && is_asleep(entry->motion));
}

static bool is_artefact(const replica_receiver *receiver, const rtk_event *event) {
    if (set_has(&receiver->came_or_went, event->a.body) ||
        set_has(&receiver->came_or_went, event->b.body)) {
        return true;
    }
    /* A body that arrived asleep finds its old contacts only when it wakes. */
    return event->kind == RTK_EVENT_CONTACT_BEGIN && was_at_rest(receiver, event->a.body) &&
           was_at_rest(receiver, event->b.body);
}

void rtk_filter_predicted_events(observer *self) {
    replica_receiver *receiver = (replica_receiver *)self;
    rtk_event *events = receiver->world->events.items;
    uint32_t count = receiver->world->events.count;
    set_clear(&receiver->woken);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_EVENT_BODY_WOKE) {
            /* If memory runs out, an event is predicted and later cancelled. */
            (void)set_add(&receiver->woken, receiver->allocator, events[i].a.body);
        }
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (!is_artefact(receiver, &events[i])) {
            events[kept++] = events[i];
        }
    }
    receiver->world->events.count = kept;
}
