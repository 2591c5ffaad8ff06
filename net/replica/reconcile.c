/* Comparing a predicted frame with what the host said of it, and putting it right.
 *
 * One walk does both. It first only looks; if anything is off by more than the tolerance, it walks
 * again and takes all that the host said. */
#include <string.h>

#include <retick/fixed.h>

#include "net/replica/definition.h"
#include "net/replica/receiver.h"
#include "net/session/terms.h"
#include "net/wire/protocol.h"

typedef struct walk {
    replica_receiver *host;
    const bulletin *said;
    bool whole; /* the client has all the news up to the frame, so it knows what exists */
    bool mending;
    bool differs;
} walk;

/* Returns whether to mend what has been found to differ. */
static bool found(walk *check, bool differs) {
    check->differs |= differs;
    return differs && check->mending;
}

/* Whether what is known to hold from `since` on still holds at the frame. */
static bool holds_now(const walk *check, uint64_t since) {
    return since == check->said->frame || (since < check->said->frame && check->whole);
}

/* The match as a whole */

static void check_settings(walk *check) {
    replica_receiver *host = check->host;
    rtk_world_settings own = rtk_world_get_settings(host->world);
    if (holds_now(check, host->settings_since) &&
        found(check, rtk_digest_settings(&own) != rtk_digest_settings(&host->settings)) &&
        rtk_world_set_settings(host->world, &host->settings) != RTK_OK) {
        host->settings = own;
    }
}

static void check_shared(walk *check) {
    replica_receiver *host = check->host;
    const bulletin *said = check->said;
    bool current = said->has_update && said->header.shared_is_out &&
                   said->header.news <= host->taken.news && host->shared_since <= said->frame;
    if (!current && host->shared_since != said->frame) {
        return;
    }
    const rtk_fields *fields = shared_fields(&host->def->game, &host->def->sharing);
    rtk_fields_encode(fields, host->data.state, host->scratch.items);
    if (found(check, memcmp(host->scratch.items, host->shared.items, host->shared.count) != 0)) {
        (void)rtk_fields_decode(fields, host->shared.items, host->shared.count, host->data.state);
    }
}

static void check_next_ids(walk *check) {
    for (uint32_t seat = 0; seat < RTK_MAX_SEATS && check->said->has_update; seat++) {
        rtk_id next = check->said->next_ids[seat];
        if (next != 0 &&
            found(check, rtk_world_next_id(check->host->world, (rtk_seat)seat) != next)) {
            (void)rtk_world_set_next_id(check->host->world, next);
        }
    }
}

/* What exists */

typedef uint32_t id_lister(const rtk_world *world, rtk_id *ids, uint32_t capacity);
typedef rtk_status destroyer(rtk_world *world, rtk_id id);

/* What the host has not announced has left, or was predicted and is hereby denied. */
static void check_strays(walk *check, const id_map *announced, id_lister *list,
                         destroyer *destroy) {
    replica_receiver *host = check->host;
    uint32_t count = list(host->world, NULL, 0);
    if (!check->whole || !array_reserve(host->allocator, &host->ids, count)) {
        return;
    }
    (void)list(host->world, host->ids.items, count);
    for (uint32_t i = 0; i < count; i++) {
        if (found(check, rtk_id_map_find(announced, host->ids.items[i]) == NO_SLOT)) {
            (void)destroy(host->world, host->ids.items[i]);
        }
    }
}

/* So that the tick's next creation is likely to get the id that it gets on the host. */
static void count_past(rtk_world *world, rtk_id id) {
    rtk_seat creator = (rtk_seat)(id >> RTK_ID_COUNTER_BITS) - 1;
    if (creator < RTK_MAX_SEATS && rtk_world_next_id(world, creator) <= id) {
        (void)rtk_world_set_next_id(world, id + 1);
    }
}

static void rebuild_body(replica_receiver *host, mirrored_body *body, const sample *latest) {
    rtk_body_state state = rtk_state_of(latest);
    (void)rtk_body_get_state(host->world, body->id, &state);
    (void)rtk_body_destroy(host->world, body->id);
    rtk_body_def def = rtk_body_defaults();
    def.id = body->id;
    def.properties = body->properties;
    def.pose =
        (rtk_pose){rtk_vec3_from_fine3(state.center), rtk_quat_from_fine_quat(state.rotation)};
    def.asleep = state.asleep;
    rtk_status status =
        rtk_body_create(host->world, &def, body->shapes.items, body->shapes.count, NULL);
    if (status != RTK_NO_MEMORY) {
        /* Read back, since the engine may have rounded something, or refused it all. */
        body->digest = rtk_digest_body(host->world, body->id);
    }
    (void)rtk_body_set_state(host->world, body->id, &state);
    rtk_sample_write_data(latest, &host->data, body->id);
    count_past(host->world, body->id);
}

static void check_definition(walk *check, mirrored_body *body) {
    const heard_sample *latest = heard_by(body, check->said->frame);
    if (body->digest != 0 && latest != NULL && holds_now(check, body->since) &&
        found(check, rtk_digest_body(check->host->world, body->id) != body->digest)) {
        rebuild_body(check->host, body, &latest->body);
    }
}

static uint64_t digest_of_joint(const rtk_world *world, rtk_id id) {
    rtk_joint_def def;
    return rtk_joint_get(world, id, &def) == RTK_OK ? rtk_digest_joint(&def) : 0;
}

static void check_joint(walk *check, mirrored_joint *joint) {
    rtk_world *world = check->host->world;
    const rtk_joint_def *def = &joint->def;
    if (joint->digest == 0 || !holds_now(check, joint->since) ||
        !rtk_body_exists(world, def->body_a) || !rtk_body_exists(world, def->body_b) ||
        !found(check, digest_of_joint(world, def->id) != joint->digest)) {
        return;
    }
    rtk_status status = rtk_joint_set(world, def->id, def);
    if (status != RTK_OK) {
        (void)rtk_joint_destroy(world, def->id);
        status = rtk_joint_create(world, def, NULL);
    }
    if (status != RTK_NO_MEMORY) {
        joint->digest = digest_of_joint(world, def->id);
    }
}

/* How things move */

static bool is_tolerable(const replica_receiver *host, rtk_id id, const rtk_body_state *predicted,
                         const rtk_body_state *confirmed) {
    const rtk_client_def *def = host->def;
    return def->is_close != NULL ? def->is_close(id, predicted, confirmed, def->user)
                                 : rtk_states_are_close(predicted, confirmed, &def->tolerance);
}

/* A rewind is paid for, so it takes every state that says more than the rounding does. A resting
 * body is left more room, or each rewind would jog its stack. */
static bool is_worth_taking(const replica_receiver *host, const sample *confirmed,
                            const rtk_body_state *predicted, const rtk_body_state *state) {
    static const rtk_tolerance rounding = {fix16_one / 4096, fix16_one / 4096, fix16_one / 512,
                                           fix16_one / 256};
    const rtk_tolerance *usual = &host->def->tolerance;
    rtk_tolerance resting = {usual->distance / 4, usual->angle / 4, usual->speed, usual->spin};
    return !rtk_states_are_close(predicted, state,
                                 rtk_sample_is_resting(confirmed) ? &resting : &rounding);
}

static void check_motion(walk *check, const mirrored_body *body, const sample *confirmed) {
    const replica_receiver *host = check->host;
    rtk_body_state predicted;
    if (body->interpolated || rtk_body_get_state(host->world, body->id, &predicted) != RTK_OK) {
        return;
    }
    rtk_body_state state = rtk_state_of(confirmed);
    bool off = !is_tolerable(host, body->id, &predicted, &state);
    if (found(check,
              off || (check->mending && is_worth_taking(host, confirmed, &predicted, &state)))) {
        (void)rtk_body_set_state(host->world, body->id, &state);
    }
}

static void check_state(walk *check, const mirrored_body *body) {
    const replica_receiver *host = check->host;
    const bulletin *said = check->said;
    const heard_sample *latest = heard_by(body, said->frame);
    if (latest == NULL || (latest->frame != said->frame &&
                           !(said->rest_holds && rtk_sample_is_resting(&latest->body)))) {
        return;
    }
    check_motion(check, body, &latest->body);
    if (found(check, rtk_sample_data_differs(&latest->body, &host->data, body->id))) {
        rtk_sample_write_data(&latest->body, &host->data, body->id);
    }
}

static bool is_whole(const replica_receiver *host, const bulletin *said) {
    return said->has_update && said->header.news_is_out && said->header.news <= host->taken.news;
}

static bool walk_frame(replica_receiver *host, const bulletin *said, bool mending) {
    walk check = {.host = host, .said = said, .whole = is_whole(host, said), .mending = mending};
    check_settings(&check);
    check_shared(&check);
    check_strays(&check, &host->joint_places, rtk_world_joints, rtk_joint_destroy);
    check_strays(&check, &host->handles, rtk_world_bodies, rtk_body_destroy);
    for (uint32_t i = 0; i < host->bodies.count; i++) {
        if (host->bodies.items[i].id != 0) {
            check_definition(&check, &host->bodies.items[i]);
        }
    }
    for (uint32_t i = 0; i < host->joints.count; i++) {
        check_joint(&check, &host->joints.items[i]);
    }
    for (uint32_t i = 0; i < host->bodies.count; i++) {
        if (host->bodies.items[i].id != 0) {
            check_state(&check, &host->bodies.items[i]);
        }
    }
    check_next_ids(&check);
    return check.differs;
}

void rtk_receiver_edit(replica_receiver *host, uint64_t frame) {
    for (uint32_t i = 0; i < host->bulletins.count; i++) {
        const bulletin *said = &host->bulletins.items[i];
        if (said->frame == frame && walk_frame(host, said, false)) {
            (void)walk_frame(host, said, true);
        }
    }
    rtk_receiver_interpolate(host, frame);
}

static rtk_status compare_frame(replica_receiver *host, const bulletin *said) {
    rtk_status status = rtk_timeline_visit(host->timeline, said->frame);
    if (status != RTK_OK) {
        return status;
    }
    bool differs = walk_frame(host, said, false);
    rtk_timeline_end_visit(host->timeline);
    return differs ? rtk_timeline_invalidate(host->timeline, said->frame) : RTK_OK;
}

rtk_status rtk_receiver_compare(replica_receiver *host) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < host->bulletins.count && status == RTK_OK; i++) {
        bulletin *said = &host->bulletins.items[i];
        rtk_timeline_frames frames = rtk_timeline_get_frames(host->timeline);
        /* A frame that is yet to run, or to run again, is compared when it does. */
        if (said->fresh && said->frame >= frames.confirmed && said->frame < frames.settled) {
            status = compare_frame(host, said);
        }
        said->fresh = status != RTK_OK;
    }
    rtk_receiver_adjust_lag(host, rtk_timeline_get_frames(host->timeline).present);
    return status;
}

/* The end of the match */

static const bulletin *last_word(const replica_receiver *host, uint64_t frame) {
    for (uint32_t i = 0; i < host->bulletins.count; i++) {
        const bulletin *said = &host->bulletins.items[i];
        if (said->frame == frame && is_whole(host, said) && said->header.shared_is_out) {
            return said;
        }
    }
    return NULL;
}

rtk_status rtk_receiver_conclude(replica_receiver *host, uint64_t frame, bool *concluded) {
    const bulletin *said = last_word(host, frame);
    *concluded = said != NULL;
    /* The tolerance is there to spare a rewind, and this costs none. */
    if (said == NULL || !walk_frame(host, said, true)) {
        return RTK_OK;
    }
    /* No frame has run, so views learn of the change as they would of a repair. */
    blob mended = {0};
    rtk_status status = rtk_save_checkpoint(&mended, host->allocator, host->timeline);
    if (status == RTK_OK) {
        status = rtk_timeline_restore(host->timeline, mended.items, mended.count, NULL);
    }
    rtk_blob_free(&mended, host->allocator);
    return status;
}
