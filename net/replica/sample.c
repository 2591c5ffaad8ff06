#include "net/replica/sample.h"

#include <string.h>

#include "engine/world/world.h"

static sample sample_of_state(const rtk_body_state *state) {
    return (sample){.values = {state->center.x, state->center.y, state->center.z, state->rotation.x,
                               state->rotation.y, state->rotation.z, state->rotation.w,
                               state->velocity.x, state->velocity.y, state->velocity.z,
                               state->spin.x, state->spin.y, state->spin.z},
                    .teleports = state->teleports,
                    .exact = true,
                    .asleep = state->asleep};
}

static rtk_fine3 vector_at(const sample *body, uint32_t first) {
    return (rtk_fine3){body->values[first], body->values[first + 1], body->values[first + 2]};
}

rtk_body_state rtk_state_of(const sample *body) {
    const int64_t *q = &body->values[AT_ROTATION];
    return (rtk_body_state){
        .center = vector_at(body, AT_CENTER),
        .rotation = {(int32_t)q[0], (int32_t)q[1], (int32_t)q[2], (int32_t)q[3]},
        .velocity = vector_at(body, AT_VELOCITY),
        .spin = vector_at(body, AT_SPIN),
        .teleports = body->teleports,
        .asleep = body->asleep};
}

/* Taking samples */

void *rtk_find_body_data(const sample_source *source, rtk_id id) {
    const schema *layout = source->layout;
    return layout->data_size > 0 ? layout->sharing->find_body(source->state, id, source->user)
                                 : NULL;
}

static void take_record(const sample_source *source, record_kind kind, const void *record,
                        uint8_t *extras) {
    const kind_schema *plan = &source->layout->kinds[kind];
    union {
        motion_record motion;
        uint8_t bytes[MAX_PART_SIZE];
    } head;
    memcpy(&head, record, plan->fields.size);
    if (kind == RECORD_MOTION) {
        head.motion.flags &= (uint8_t)~MOTION_ASLEEP; /* the sample has a flag of its own */
    }
    (void)rtk_censor_ids(&plan->fields, &head, source->filter);
    extras[plan->extras_offset] = 1;
    rtk_fields_encode(&plan->fields, &head, extras + plan->extras_offset + 1);
}

static void take_extras(const sample_source *source, rtk_id id, uint32_t slot, uint8_t *extras) {
    const schema *layout = source->layout;
    memset(extras, 0, layout->extras_size);
    const void *data = rtk_find_body_data(source, id);
    if (data != NULL) {
        extras[0] = 1;
        rtk_fields_encode(layout->sharing->body, data, extras + 1);
    }
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        const void *record = store_at(&source->world->records, (record_kind)kind, slot);
        if (layout->kinds[kind].route == ROUTE_SAMPLE && record != NULL) {
            take_record(source, (record_kind)kind, record, extras);
        }
    }
}

void rtk_take_sample(const sample_source *source, rtk_id id, uint64_t frame, full_sample *taken) {
    uint32_t slot = find_body_slot(source->world, id);
    rtk_body_state state = {0};
    (void)rtk_body_get_state(source->world, id, &state);
    taken->body = sample_of_state(&state);
    taken->body.frame = frame;
    if (body_at(source->world, slot)->type == RTK_BODY_DYNAMIC) {
        rtk_quantize_sample(&taken->body);
    }
    take_extras(source, id, slot, taken->extras);
    rtk_trim_extras(source->layout, taken);
}

void rtk_trim_extras(const schema *layout, full_sample *full) {
    uint32_t size = layout->extras_size;
    while (size > 0 && full->extras[size - 1] == 0) {
        size--;
    }
    full->body.extras = full->extras;
    full->body.extras_size = size;
}

void rtk_expand_extras(const schema *layout, const sample *body, uint8_t *extras) {
    memset(extras, 0, layout->extras_size);
    if (body->extras_size > 0) {
        memcpy(extras, body->extras, body->extras_size);
    }
}

/* Comparing */

bool rtk_sample_is_resting(const sample *body) {
    bool moving = false;
    for (uint32_t i = AT_VELOCITY; i < SAMPLE_VALUES; i++) {
        moving |= body->values[i] != 0;
    }
    return body->asleep || !moving;
}

bool rtk_samples_have_same_extras(const sample *a, const sample *b) {
    return a->extras_size == b->extras_size &&
           (a->extras_size == 0 || memcmp(a->extras, b->extras, a->extras_size) == 0);
}

bool rtk_sample_is_unchanged(const sample *before, const sample *body) {
    bool resting = rtk_sample_is_resting(before) && rtk_sample_is_resting(body);
    bool same = (resting || before->frame == body->frame) && before->asleep == body->asleep &&
                before->exact == body->exact && before->teleports == body->teleports &&
                rtk_samples_have_same_extras(before, body);
    for (uint32_t i = 0; i < SAMPLE_VALUES && same; i++) {
        int64_t slack = resting && !body->exact ? rtk_quantum_of(i) : 0;
        same = abs64(before->values[i] - body->values[i]) <= slack;
    }
    return same;
}

static bool values_within(const sample *a, const sample *b, uint32_t first, uint32_t end,
                          int64_t sign, int64_t limit) {
    bool close = true;
    for (uint32_t i = first; i < end; i++) {
        close &= abs64(a->values[i] - sign * b->values[i]) <= limit;
    }
    return close;
}

bool rtk_states_are_close(const rtk_body_state *a, const rtk_body_state *b,
                          const rtk_tolerance *tolerance) {
    sample x = sample_of_state(a);
    sample y = sample_of_state(b);
    /* A small turn changes a quaternion by half its angle, and -q is the same turn as q. */
    int64_t half_angle = (int64_t)tolerance->angle * (QUAT_ONE / fix16_one / 2);
    return values_within(&x, &y, AT_CENTER, AT_ROTATION, 1, fine_from_fix16(tolerance->distance)) &&
           (values_within(&x, &y, AT_ROTATION, AT_VELOCITY, 1, half_angle) ||
            values_within(&x, &y, AT_ROTATION, AT_VELOCITY, -1, half_angle)) &&
           values_within(&x, &y, AT_VELOCITY, AT_SPIN, 1, fine_from_fix16(tolerance->speed)) &&
           values_within(&x, &y, AT_SPIN, SAMPLE_VALUES, 1, fine_from_fix16(tolerance->spin));
}

/* Histories */

void rtk_history_put_sample(sample_history *versions, uint64_t version, const sample *body) {
    size_t place = (size_t)(version % SAMPLE_HISTORY);
    sample copy = *body;
    if (copy.extras_size > 0) {
        copy.extras =
            memmove(versions->extras + place * versions->stride, copy.extras, copy.extras_size);
    }
    versions->versions[place] = copy;
}

bool rtk_history_reserve_extras(sample_history *versions, const rtk_allocator *allocator,
                                uint32_t size) {
    if (size <= versions->stride) {
        return true;
    }
    uint8_t *larger = rtk_allocate(allocator, SAMPLE_HISTORY, size);
    if (larger == NULL) {
        return false;
    }
    uint8_t *smaller = versions->extras;
    versions->extras = larger;
    versions->stride = size;
    for (uint32_t i = 0; i < SAMPLE_HISTORY; i++) {
        rtk_history_put_sample(versions, i, &versions->versions[i]);
    }
    rtk_release(allocator, smaller);
    return true;
}
