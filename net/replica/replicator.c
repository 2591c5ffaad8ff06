#include "net/replica/replicator.h"

#include "net/checks.h"
#include "net/replica/sender.h"
#include "net/wire/protocol.h"

enum {
    TICK_PACKET_SIZE = 28,   /* bytes, with the inputs of a few players */
    UPDATE_HEADER_SIZE = 20, /* bytes */
};

/* Following the timeline */

/* The frame can still be undone, so its events are only kept until it is final. */
static bool keep_events(replicator *source, uint64_t frame) {
    uint32_t physics_count = 0;
    uint32_t game_count = 0;
    const rtk_event *physics = rtk_world_events(source->def->world, &physics_count);
    const rtk_game_event *game = rtk_timeline_emitted(source->timeline, &game_count);
    if (!array_reserve(&source->allocator, &source->events, (size_t)physics_count + game_count)) {
        return false;
    }
    for (uint32_t i = 0; i < physics_count; i++) {
        if ((source->def->interest.muted_kinds >> physics[i].kind & 1) == 0) {
            array_append(&source->events, ((rtk_notice){.frame = frame, .physics = physics[i]}));
        }
    }
    for (uint32_t i = 0; i < game_count; i++) {
        rtk_notice event = {.frame = frame, .from_game = true, .game = game[i]};
        array_append(&source->events, event);
    }
    return true;
}

static bool take_events(observer *self) {
    replicator *source = (replicator *)self;
    uint64_t frame = confirmed_frame_of(source);
    source->events.count = 0;
    return rtk_lists_follow_frame(&source->interest.lists, frame) &&
           (source->first_sender == NULL || keep_events(source, frame));
}

static void notify(observer *self, timeline_event event) {
    replicator *source = (replicator *)self;
    if (event == TIMELINE_REPLACED) {
        rtk_lists_reset(&source->interest.lists);
    }
    for (replica_sender *sender = source->first_sender; sender != NULL; sender = sender->next) {
        if (event == TIMELINE_STEPPED) {
            rtk_sender_queue_events(sender);
        } else if (event == TIMELINE_REPLACED) {
            rtk_sender_forget_view(sender);
        }
    }
}

/* Lifetime */

static rtk_status check_def(const rtk_host_def *def, uint32_t hz) {
    const rtk_interest *interest = &def->interest;
    if (!is_definition(interest) || interest->radius < 0 || interest->hysteresis < 0 ||
        interest->send_rate == 0) {
        return RTK_BAD_ARGUMENT;
    }
    if (def->sharing.shared == NULL && rtk_fields_encoded_size(def->game.state) > 0) {
        return RTK_SHARING_MISSING;
    }
    if (rtk_fields_encoded_size(def->sharing.shared) > RTK_MAX_SHARED_SIZE) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    uint64_t update =
        UPDATE_HEADER_SIZE + TYPICAL_SAMPLE_SIZE + rtk_fields_encoded_size(def->sharing.body);
    uint64_t least = (uint64_t)TICK_PACKET_SIZE * hz + update * earlier(interest->send_rate, hz);
    return interest->budget >= least ? RTK_OK : RTK_BUDGET_TOO_SMALL;
}

rtk_status rtk_replicator_create(const rtk_host_def *def, rtk_timeline *timeline,
                                 replicator **result) {
    uint32_t hz = rtk_world_get_settings(def->world).hz;
    rtk_status status = check_def(def, hz);
    if (status != RTK_OK) {
        return status;
    }
    rtk_allocator allocator = rtk_world_get_allocator(def->world);
    replicator *source = rtk_allocate(&allocator, 1, sizeof *source);
    if (source == NULL) {
        return RTK_NO_MEMORY;
    }
    *source = (replicator){.follower = {.notify = notify, .take_events = take_events},
                           .def = def,
                           .timeline = timeline,
                           .allocator = allocator,
                           .hz = hz};
    rtk_interest_init(&source->interest, def);
    rtk_timeline_attach(timeline, &source->follower);
    status = rtk_schema_init(&source->layout, &def->sharing, &allocator);
    if (status != RTK_OK) {
        rtk_replicator_destroy(source);
        return status;
    }
    *result = source;
    return RTK_OK;
}

void rtk_replicator_destroy(replicator *source) {
    if (source == NULL) {
        return;
    }
    rtk_allocator allocator = source->allocator;
    rtk_timeline_detach(source->timeline, &source->follower);
    rtk_interest_release(&source->interest);
    rtk_schema_release(&source->layout, &allocator);
    RELEASE_ALL(&allocator, source->events.items, source);
}

/* The game's wishes */

static rtk_status set_listed(replicator *source, body_list *list, rtk_id body, rtk_seats seats,
                             bool listed) {
    if (listed && !rtk_body_exists(source->def->world, body)) {
        return RTK_UNKNOWN_BODY;
    }
    return rtk_list_set_seats(&source->interest.lists, list, body, seats, listed) ? RTK_OK
                                                                                  : RTK_NO_MEMORY;
}

rtk_status rtk_replicator_set_always_relevant(replicator *source, rtk_id body, bool always) {
    return set_listed(source, &source->interest.lists.always_relevant, body, EVERYONE, always);
}

rtk_status rtk_replicator_set_viewpoint(replicator *source, rtk_seat seat, rtk_id body,
                                        bool is_viewpoint) {
    return set_listed(source, &source->interest.lists.viewpoints, body, seat_bit(seat),
                      is_viewpoint);
}
