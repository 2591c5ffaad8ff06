/* Reconciliation: comparing a predicted frame with what the host said of it, and putting it right.
 *
 * One walk does both. It first only looks; if anything is off by more than the tolerance, it walks
 * again and takes all that the host said. */
#include <string.h>

#include "engine/world/world.h"
#include "net/replica/id_set.h"
#include "net/replica/receiver.h"

typedef struct walk {
    replica_receiver *receiver;
    const frame_report *said;
    bool correcting;
    bool differs;
} walk;

/* Returns whether to correct what has been found to differ. */
static bool found(walk *check, bool differs) {
    check->differs |= differs;
    return differs && check->correcting;
}

/* Whether the client has heard all that there is on those topics, up to the report's frame. */
static bool knows_all(const replica_receiver *receiver, const frame_report *said, uint32_t topics) {
    return said->has_update && (said->header.held_back & topics) == 0 &&
           said->header.news <= receiver->taken.news;
}

/* Whether news on a topic that holds from `since` on is still the last word at the frame. */
static bool holds_now(const walk *check, uint64_t since, uint32_t topics) {
    const frame_report *said = check->said;
    return since == said->frame ||
           (since < said->frame && knows_all(check->receiver, said, topics));
}

/* One that is missing is better made as it last was than left out while its change waits. */
static bool needs_record(walk *check, record_kind kind, const held_record *held) {
    if (held->digest == 0 || !holds_now(check, held->since, TOPIC_EXISTENCE)) {
        return false;
    }
    uint64_t digest = rtk_receiver_digest(check->receiver, kind, held->key);
    return found(check, digest != held->digest &&
                            (digest == 0 || holds_now(check, held->since, TOPIC_DEFINITIONS)));
}

/* If memory runs out, an event is predicted and later cancelled. */
static void note_came_or_went(replica_receiver *receiver, rtk_id body) {
    (void)set_add(&receiver->came_or_went, receiver->allocator, body);
}

/* The match as a whole */

static void check_shared(walk *check) {
    replica_receiver *receiver = check->receiver;
    const rtk_fields *fields = receiver->shared_fields;
    const blob *shared = &receiver->copy.shared;
    if (!holds_now(check, receiver->copy.shared_since, TOPIC_SHARED)) {
        return;
    }
    rtk_fields_encode(fields, receiver->own.state, receiver->shared_now.items);
    if (found(check, memcmp(receiver->shared_now.items, shared->items, shared->count) != 0)) {
        (void)rtk_fields_decode(fields, shared->items, shared->count, receiver->own.state);
    }
}

static void check_next_ids(walk *check) {
    rtk_world *world = check->receiver->world;
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS && check->said->has_update; seat++) {
        rtk_id next = check->said->next_ids[seat];
        if (next != 0 && found(check, rtk_world_next_id(world, seat) != next)) {
            (void)rtk_world_set_next_id(world, next);
        }
    }
}

/* Bodies' motion */

/* Null unless the host has said how the body is at this frame. */
static const sample *confirmed_sample(const frame_report *said, const held_body *body) {
    const sample *latest = heard_by(body, said->frame);
    bool holds = latest != NULL && (latest->frame == said->frame ||
                                    (said->rest_holds && rtk_sample_is_resting(latest)));
    return holds ? latest : NULL;
}

static bool is_tolerable(const rtk_client_def *def, rtk_id id, const rtk_body_state *predicted,
                         const rtk_body_state *confirmed) {
    return def->is_close != NULL ? def->is_close(id, predicted, confirmed, def->user)
                                 : rtk_states_are_close(predicted, confirmed, &def->tolerance);
}

/* A rewind is paid for, so it takes every state that says more than the rounding does. A resting
 * body is left more room, or each rewind would jog its stack. */
static bool is_worth_taking(const rtk_tolerance *usual, const sample *confirmed,
                            const rtk_body_state *predicted, const rtk_body_state *state) {
    static const rtk_tolerance rounding = {fix16_one / 4096, fix16_one / 4096, fix16_one / 512,
                                           fix16_one / 256};
    rtk_tolerance resting = {usual->distance / 4, usual->angle / 4, usual->speed, usual->spin};
    return predicted->teleports != state->teleports ||
           !rtk_states_are_close(predicted, state,
                                 rtk_sample_is_resting(confirmed) ? &resting : &rounding);
}

static void check_motion(walk *check, rtk_id id, const sample *confirmed) {
    const rtk_client_def *def = check->receiver->def;
    rtk_world *world = check->receiver->world;
    rtk_body_state predicted = {0};
    (void)rtk_body_get_state(world, id, &predicted);
    rtk_body_state state = rtk_state_of(confirmed);
    bool off = !is_tolerable(def, id, &predicted, &state);
    if (found(check, off || (check->correcting &&
                             is_worth_taking(&def->tolerance, confirmed, &predicted, &state)))) {
        (void)rtk_body_set_state(world, id, &state);
    }
}

static bool must_correct_records(const schema *layout, const uint8_t *a, const uint8_t *b) {
    bool differs = false;
    for (uint32_t i = 0; i < layout->extras_size; i++) {
        differs |= layout->must_match[i] && a[i] != b[i];
    }
    return differs;
}

static void check_extras(walk *check, const held_body *body, const sample *confirmed) {
    const replica_receiver *receiver = check->receiver;
    const schema *layout = &receiver->layout;
    full_sample own;
    rtk_take_sample(&receiver->own, body->record.key, confirmed->frame, &own);
    if (rtk_samples_have_same_extras(&own.body, confirmed)) {
        return;
    }
    uint8_t extras[MAX_EXTRAS_SIZE];
    rtk_expand_extras(layout, confirmed, extras);
    bool both_have_data = extras[0] != 0 && own.extras[0] != 0;
    if (found(check, both_have_data && memcmp(extras, own.extras, 1 + layout->data_size) != 0)) {
        (void)rtk_fields_decode(layout->sharing->body, extras + 1, layout->data_size,
                                rtk_find_body_data(&receiver->own, body->record.key));
    }
    check->differs |= !body->interpolated && must_correct_records(layout, extras, own.extras);
    if (check->correcting) {
        rtk_impose_extras(receiver, body, extras, own.extras);
    }
}

static void check_state(walk *check, held_body *body) {
    const sample *confirmed = confirmed_sample(check->said, body);
    if (confirmed == NULL || !rtk_body_exists(check->receiver->world, body->record.key)) {
        return;
    }
    if (!body->interpolated) {
        check_motion(check, body->record.key, confirmed);
    }
    check_extras(check, body, confirmed);
}

/* The corrections have woken what is near them, which on the host sleeps on. */
static void restore_sleep(walk *check, held_body *body) {
    rtk_world *world = check->receiver->world;
    const sample *confirmed = confirmed_sample(check->said, body);
    const body_entry *entry = find_body(world, body->record.key);
    rtk_body_state state;
    if (confirmed != NULL && confirmed->asleep && entry != NULL &&
        (entry->motion->flags & MOTION_WOKEN) != 0 &&
        rtk_body_get_state(world, entry->id, &state) == RTK_OK) {
        state.asleep = true;
        (void)rtk_body_set_state(world, entry->id, &state);
    }
}

/* What exists */

static void check_definition(walk *check, held_body *body) {
    replica_receiver *receiver = check->receiver;
    rtk_id id = body->record.key;
    const sample *latest = heard_by(body, check->said->frame);
    if (latest == NULL || !needs_record(check, RECORD_BODY, &body->record)) {
        return;
    }
    bool existed = rtk_body_exists(receiver->world, id);
    rtk_impose_body(receiver, body, latest);
    if (!existed && rtk_body_exists(receiver->world, id)) {
        note_came_or_went(receiver, id);
        rtk_body_state state = rtk_local_state(body, latest);
        (void)rtk_body_set_state(receiver->world, id, &state);
        check_extras(check, body, latest);
    }
}

static void check_bodies(walk *check, void (*check_one)(walk *check, held_body *body)) {
    const host_copy *copy = &check->receiver->copy;
    for (uint32_t i = 0; i < copy->bodies.count; i++) {
        if (copy->bodies.items[i].record.key != 0) {
            check_one(check, &copy->bodies.items[i]);
        }
    }
}

/* What the host has not announced has left, or was predicted and is hereby denied. */
static void check_strays(walk *check, record_kind kind, const id_map *announced) {
    const store *records = &check->receiver->world->records;
    if (!knows_all(check->receiver, check->said, TOPIC_EXISTENCE)) {
        return;
    }
    FOR_EACH_SLOT (slot, &records->columns[kind].live) {
        uint64_t key = store_key(records, slot);
        if (found(check, !set_has(announced, key))) {
            if (!rtk_record_policy(kind)->is_definition) {
                note_came_or_went(check->receiver, key);
            }
            rtk_remove_record(check->receiver, kind, key);
        }
    }
}

static bool has_its_bodies(const rtk_world *world, record_kind kind, const held_record *held) {
    const joint_link *link = (const void *)held->bytes.words.items;
    if (kind == RECORD_JOINT) {
        return rtk_body_exists(world, link->body_a) && rtk_body_exists(world, link->body_b);
    }
    return kind == RECORD_SETTINGS || rtk_body_exists(world, held->key);
}

static void check_structure(walk *check, record_kind kind) {
    replica_receiver *receiver = check->receiver;
    const held_kind *held = &receiver->copy.kinds[kind];
    for (uint32_t i = 0; i < held->records.count; i++) {
        held_record *record = &held->records.items[i];
        if (record->digest != 0 && has_its_bodies(receiver->world, kind, record) &&
            needs_record(check, kind, record)) {
            rtk_impose_record(receiver, kind, record);
        }
    }
}

/* Contents */

static bool is_predicted(const void *context, rtk_id id) {
    const host_copy *copy = context;
    uint32_t handle = rtk_id_map_find(&copy->handles, id);
    return handle == NO_SLOT || !copy->bodies.items[handle].interpolated;
}

/* Interpolated bodies run late, so what they are inside is for this world to say. */
static bool involves_interpolated(replica_receiver *receiver, record_kind kind, uint64_t key,
                                  const held_record *held) {
    const kind_schema *plan = &receiver->layout.kinds[kind];
    id_filter filter = {is_predicted, &receiver->copy};
    if (receiver->copy.interpolated == 0 || plan->scope != SCOPE_BODY) {
        return false;
    }
    return !is_predicted(&receiver->copy, key) ||
           rtk_record_names_others(plan, store_find(&receiver->world->records, kind, key),
                                   filter) ||
           (held != NULL && rtk_record_names_others(plan, held->bytes.words.items, filter));
}

static void check_contents(walk *check, record_kind kind) {
    replica_receiver *receiver = check->receiver;
    const store *records = &receiver->world->records;
    const held_kind *held = &receiver->copy.kinds[kind];
    if (receiver->copy.contents_since > check->said->frame ||
        !knows_all(receiver, check->said, TOPIC_EXISTENCE | TOPIC_CONTENTS)) {
        return;
    }
    FOR_EACH_SLOT (slot, &records->columns[kind].live) {
        uint64_t key = store_key(records, slot);
        if (found(check, !set_has(&held->places, key) &&
                             !involves_interpolated(receiver, kind, key, NULL))) {
            rtk_remove_record(receiver, kind, key);
        }
    }
    for (uint32_t i = 0; i < held->records.count; i++) {
        held_record *record = &held->records.items[i];
        if (found(check, record->digest != 0 &&
                             rtk_receiver_digest(receiver, kind, record->key) != record->digest &&
                             !involves_interpolated(receiver, kind, record->key, record))) {
            rtk_impose_record(receiver, kind, record);
        }
    }
}

/* Whole frames */

static void check_other_kinds(walk *check) {
    const schema *layout = &check->receiver->layout;
    for (uint32_t number = 0; number < RECORD_KINDS; number++) {
        record_kind kind = (record_kind)number;
        if (layout->kinds[kind].route != ROUTE_NEWS || kind == RECORD_SETTINGS ||
            kind == RECORD_BODY) {
            continue;
        }
        if (is_structural(layout, kind)) {
            check_strays(check, kind, &check->receiver->copy.kinds[kind].places);
            check_structure(check, kind);
        } else {
            check_contents(check, kind);
        }
    }
}

static bool walk_frame(replica_receiver *receiver, const frame_report *said, bool correcting) {
    walk check = {.receiver = receiver, .said = said, .correcting = correcting};
    check_structure(&check, RECORD_SETTINGS);
    check_shared(&check);
    check_strays(&check, RECORD_BODY, &receiver->copy.handles);
    check_bodies(&check, check_definition);
    check_other_kinds(&check);
    check_bodies(&check, check_state);
    if (correcting) {
        check_bodies(&check, restore_sleep);
    }
    check_next_ids(&check);
    return check.differs;
}

void rtk_receiver_edit(replica_receiver *receiver, uint64_t frame) {
    set_clear(&receiver->came_or_went);
    for (uint32_t i = 0; i < receiver->reports.count; i++) {
        const frame_report *said = &receiver->reports.items[i];
        if (said->frame == frame && walk_frame(receiver, said, false)) {
            (void)walk_frame(receiver, said, true);
        }
    }
    rtk_interpolate_bodies(receiver, ticks_from_frame(frame) - receiver->lag);
}

static rtk_status compare_frame(replica_receiver *receiver, const frame_report *said) {
    rtk_status status = rtk_timeline_visit(receiver->timeline, said->frame);
    if (status != RTK_OK) {
        return status;
    }
    bool differs = walk_frame(receiver, said, false);
    rtk_timeline_end_visit(receiver->timeline);
    return differs ? rtk_timeline_invalidate(receiver->timeline, said->frame) : RTK_OK;
}

rtk_status rtk_receiver_compare(replica_receiver *receiver) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < receiver->reports.count && status == RTK_OK; i++) {
        frame_report *said = &receiver->reports.items[i];
        rtk_timeline_frames frames = rtk_timeline_get_frames(receiver->timeline);
        /* A frame that is yet to run, or to run again, is compared when it does. */
        if (said->unchecked && said->frame >= frames.confirmed && said->frame < frames.settled) {
            status = compare_frame(receiver, said);
        }
        said->unchecked = status != RTK_OK;
    }
    rtk_adjust_lag(receiver, rtk_timeline_get_frames(receiver->timeline).present);
    return status;
}

/* The end of the match */

/* Contents are not waited for, since a list may be too long ever to be sent. */
static bool is_last_word(const replica_receiver *receiver, const frame_report *said) {
    bool complete = knows_all(receiver, said, ALL_TOPICS & ~(uint32_t)TOPIC_CONTENTS);
    for (uint32_t i = 0; i < receiver->copy.bodies.count && complete; i++) {
        const held_body *body = &receiver->copy.bodies.items[i];
        complete = body->record.key == 0 || confirmed_sample(said, body) != NULL;
    }
    return complete;
}

/* No frame has run, so views learn of the change as they would of a repair. */
static rtk_status restart_in_place(const replica_receiver *receiver) {
    blob saved = {0};
    rtk_status status =
        rtk_save_checkpoint(&saved, receiver->allocator, receiver->timeline, NAMES_ONLY);
    if (status == RTK_OK) {
        status = rtk_timeline_restore(receiver->timeline, saved.items, saved.count, NULL);
    }
    rtk_blob_free(&saved, receiver->allocator);
    return status;
}

rtk_status rtk_receiver_conclude(replica_receiver *receiver, uint64_t frame, bool *concluded) {
    *concluded = false;
    for (uint32_t i = 0; i < receiver->reports.count; i++) {
        const frame_report *said = &receiver->reports.items[i];
        if (said->frame != frame || !is_last_word(receiver, said)) {
            continue;
        }
        uint32_t failures = receiver->world->memory_failures;
        /* The tolerance is there to spare a rewind, and this costs none. */
        (void)walk_frame(receiver, said, true);
        rtk_interpolate_bodies(receiver, ticks_from_frame(frame));
        *concluded = true;
        return receiver->world->memory_failures == failures ? restart_in_place(receiver)
                                                            : RTK_NO_MEMORY;
    }
    return RTK_OK;
}
