/* Snapshot interpolation, for the bodies that a client does not predict. Each is kinematic in its
 * world, and is moved along its samples, far enough behind the present that the next one has
 * usually arrived. */
#include "engine/world/motion.h"
#include "net/replica/receiver.h"

#define SPARE_LAG (2 * TICK) /* for an update that is lost */
#define LAG_RISE (TICK / 8)  /* in each update of the client */
#define LAG_FALL (TICK / 256)
#define MAX_START (4 * TICK) /* over which a body that had been resting is shown to start */

void rtk_adjust_lag(replica_receiver *receiver, uint64_t present) {
    ticks wanted = ticks_from_frame(present - earlier(present, receiver->frame)) + SPARE_LAG;
    receiver->lag = receiver->copy.interpolated == 0 || receiver->lag == 0
                        ? wanted
                        : clamp_ticks(wanted, receiver->lag - LAG_FALL, receiver->lag + LAG_RISE);
}

/* A sample has the pose of the centre of mass, but a kinematic body has that of its own frame. */
rtk_body_state rtk_local_state(const held_body *body, const sample *confirmed) {
    rtk_body_state state = rtk_state_of(confirmed);
    if (!body->interpolated) {
        return state;
    }
    rtk_fine_quat q = state.rotation;
    motion_record motion = {.center = state.center, .rotation = QUAT_IDENTITY};
    if ((q.x | q.y | q.z | q.w) != 0) {
        motion.rotation = rtk_unit_rotation(q.x, q.y, q.z, q.w);
    }
    fine_pose origin = rtk_origin_of(&motion, (const void *)body->record.bytes.words.items);
    return (rtk_body_state){.center = origin.position,
                            .rotation = origin.rotation,
                            .teleports = state.teleports,
                            .asleep = true};
}

static const sample *heard_after(const held_body *body, ticks time) {
    const sample *oldest = NULL;
    for (uint32_t i = 0; i < SAMPLE_HISTORY; i++) {
        const sample *heard = sample_version(&body->history, i);
        if (has_version(body, i) && ticks_from_frame(heard->frame) > time &&
            (oldest == NULL || heard->frame < oldest->frame)) {
            oldest = heard;
        }
    }
    return oldest;
}

/* `part` runs from 0 to TICK. */
static sample blend(const sample *from, const sample *to, ticks part) {
    int64_t agreement = 0;
    for (uint32_t i = AT_ROTATION; i < AT_VELOCITY; i++) {
        agreement += from->values[i] * to->values[i];
    }
    sample between = *from;
    for (uint32_t i = 0; i < AT_VELOCITY; i++) {
        /* Of q and -q, the nearer. */
        int64_t target = i >= AT_ROTATION && agreement < 0 ? -to->values[i] : to->values[i];
        between.values[i] += (target - from->values[i]) * part / TICK;
    }
    return between;
}

static sample sample_at(const held_body *body, ticks time) {
    const sample *before = time >= 0 ? heard_by(body, (uint64_t)(time / TICK)) : NULL;
    const sample *after = heard_after(body, time);
    if (before == NULL || after == NULL || before->teleports != after->teleports) {
        return before != NULL ? *before : *after;
    }
    ticks end = ticks_from_frame(after->frame);
    ticks start = ticks_from_frame(before->frame);
    if (rtk_sample_is_resting(before)) {
        start = max64(start, end - MAX_START);
    }
    return blend(before, after, clamp64(time - start, 0, INT32_MAX) * TICK / (end - start));
}

/* Its velocity takes it to where it is to be in the next frame, so that it pushes what it meets. */
static void place_body(const replica_receiver *receiver, const held_body *body, ticks time) {
    sample now = sample_at(body, time);
    sample next = sample_at(body, time + TICK);
    rtk_body_state state = rtk_local_state(body, &now);
    if (now.teleports == next.teleports) {
        int64_t hz = receiver->hz;
        rtk_fine3 travel = fine3_sub(rtk_local_state(body, &next).center, state.center);
        state.velocity =
            fine3_clamp((rtk_fine3){travel.x * hz, travel.y * hz, travel.z * hz}, MAX_SPEED);
        state.asleep = fine3_is_zero(travel);
    }
    (void)rtk_body_set_state(receiver->world, body->record.key, &state);
}

void rtk_interpolate_bodies(const replica_receiver *receiver, ticks time) {
    const host_copy *copy = &receiver->copy;
    for (uint32_t i = 0; i < copy->bodies.count && copy->interpolated > 0; i++) {
        if (copy->bodies.items[i].interpolated) {
            place_body(receiver, &copy->bodies.items[i], time);
        }
    }
}
