/* Bodies that a client does not predict. Each is kinematic in its world, and is moved along its
 * confirmed states, far enough behind the present that the next one has usually arrived. */
#include "fixed/arith.h"
#include "net/replica/receiver.h"

#define SPARE_LAG (2 * TICK) /* for an update that is lost */
#define LAG_RISE (TICK / 8)  /* in each update of the client */
#define LAG_FALL (TICK / 256)
#define MAX_START (4 * TICK) /* over which a body that had been resting is shown to start */

void rtk_receiver_adjust_lag(replica_receiver *host, uint64_t present) {
    ticks wanted = ticks_from_frame(present - earlier(present, host->frame)) + SPARE_LAG;
    host->lag = host->interpolated == 0 || host->lag == 0
                    ? wanted
                    : clamp_ticks(wanted, host->lag - LAG_FALL, host->lag + LAG_RISE);
}

static const heard_sample *heard_after(const mirrored_body *body, ticks time) {
    const heard_sample *oldest = NULL;
    for (uint32_t i = 0; i < SAMPLE_HISTORY; i++) {
        const heard_sample *heard = &body->heard[i];
        if (heard->valid && ticks_from_frame(heard->frame) > time &&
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

static sample sample_at(const mirrored_body *body, ticks time) {
    const heard_sample *before = time >= 0 ? heard_by(body, (uint64_t)(time / TICK)) : NULL;
    const heard_sample *after = heard_after(body, time);
    if (before == NULL || after == NULL || before->body.teleports != after->body.teleports) {
        return before != NULL ? before->body : after->body;
    }
    ticks end = ticks_from_frame(after->frame);
    ticks start = ticks_from_frame(before->frame);
    if (rtk_sample_is_resting(&before->body)) {
        start = max64(start, end - MAX_START);
    }
    return blend(&before->body, &after->body,
                 clamp64(time - start, 0, INT32_MAX) * TICK / (end - start));
}

/* Its velocity takes it to where it is to be in the next frame, so that it pushes what it meets. */
static void place_body(const replica_receiver *host, const mirrored_body *body, ticks time) {
    sample now = sample_at(body, time);
    sample next = sample_at(body, time + TICK);
    int64_t hz = now.teleports == next.teleports ? rtk_world_get_settings(host->world).hz : 0;
    int64_t fastest = (int64_t)RTK_MAX_SPEED << RTK_FINE_BITS;
    for (uint32_t axis = 0; axis < 3; axis++) {
        int64_t travel = next.values[AT_CENTER + axis] - now.values[AT_CENTER + axis];
        now.values[AT_VELOCITY + axis] = clamp64(travel * hz, -fastest, fastest);
        now.values[AT_SPIN + axis] = 0;
    }
    now.asleep = false;
    rtk_body_state state = rtk_state_of(&now);
    state.asleep = rtk_sample_is_resting(&now);
    (void)rtk_body_set_state(host->world, body->id, &state);
}

void rtk_receiver_interpolate(const replica_receiver *host, uint64_t frame) {
    for (uint32_t i = 0; i < host->bodies.count && host->interpolated > 0; i++) {
        if (host->bodies.items[i].interpolated) {
            place_body(host, &host->bodies.items[i], ticks_from_frame(frame) - host->lag);
        }
    }
}
