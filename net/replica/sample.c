#include "net/replica/sample.h"

#include <string.h>

#include "engine/base/memory.h"
#include "fixed/arith.h"

enum {
    WIDTH_BITS = 6,
    MAX_WIDTH = 50
};

#define FINE_ONE (INT64_C(1) << RTK_FINE_BITS)
#define QUAT_ONE (INT64_C(1) << RTK_FINE_QUAT_BITS)

typedef struct vector_format {
    uint32_t first, count;
    int64_t step; /* to which a dynamic body's is rounded */
    int64_t limit;
} vector_format;

static const vector_format formats[] = {
    {AT_CENTER, 3, FINE_ONE / 4096, (RTK_WORLD_EXTENT + 256) * FINE_ONE},
    {AT_ROTATION, 4, QUAT_ONE / 16384, QUAT_ONE + QUAT_ONE / 1024},
    {AT_VELOCITY, 3, FINE_ONE / 512, RTK_MAX_SPEED *FINE_ONE},
    {AT_SPIN, 3, FINE_ONE / 256, FINE_ONE << 20},
};

const sample rtk_blank_sample = {.values[AT_ROTATION + 3] = QUAT_ONE};

static void round_values(sample *body) {
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        const vector_format *format = &formats[f];
        for (uint32_t i = format->first; i < format->first + format->count; i++) {
            /* Speeds go towards zero, so that they keep within their limits and jitter is rest. */
            int64_t steps = i >= AT_VELOCITY ? body->values[i] / format->step
                                             : divide_rounded(body->values[i], format->step);
            body->values[i] = steps * format->step;
        }
    }
}

sample rtk_sample_of(const rtk_body_state *state, bool exact) {
    sample body = {.values = {state->center.x, state->center.y, state->center.z, state->rotation.x,
                              state->rotation.y, state->rotation.z, state->rotation.w,
                              state->velocity.x, state->velocity.y, state->velocity.z,
                              state->spin.x, state->spin.y, state->spin.z},
                   .teleports = state->teleports,
                   .exact = exact,
                   .asleep = state->asleep};
    if (!exact) {
        round_values(&body);
    }
    return body;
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

/* The game's data */

static void *find_data(const body_data *place, rtk_id id) {
    return place->size > 0 ? place->sharing->find_body(place->state, id, place->user) : NULL;
}

void rtk_sample_read_data(sample *body, const body_data *source, rtk_id id) {
    const void *data = find_data(source, id);
    body->has_data = data != NULL;
    if (data != NULL) {
        rtk_fields_encode(source->sharing->body, data, body->data);
    }
}

bool rtk_sample_data_differs(const sample *body, const body_data *target, rtk_id id) {
    sample own;
    rtk_sample_read_data(&own, target, id);
    return body->has_data && own.has_data && memcmp(own.data, body->data, target->size) != 0;
}

void rtk_sample_write_data(const sample *body, const body_data *target, rtk_id id) {
    void *data = body->has_data ? find_data(target, id) : NULL;
    if (data != NULL) {
        (void)rtk_fields_decode(target->sharing->body, body->data, target->size, data);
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

static bool values_within(const sample *a, const sample *b, const vector_format *format,
                          int64_t sign, int64_t limit) {
    bool close = true;
    for (uint32_t i = format->first; i < format->first + format->count; i++) {
        close &= abs64(a->values[i] - sign * b->values[i]) <= limit;
    }
    return close;
}

bool rtk_sample_is_unmoved(const sample *before, const sample *body) {
    bool same = rtk_sample_is_resting(before) && rtk_sample_is_resting(body) &&
                before->asleep == body->asleep && before->exact == body->exact &&
                before->teleports == body->teleports && before->has_data == body->has_data &&
                memcmp(before->data, body->data, sizeof body->data) == 0;
    for (size_t f = 0; f < COUNT_OF(formats) && same; f++) {
        same = values_within(before, body, &formats[f], 1, body->exact ? 0 : formats[f].step);
    }
    return same;
}

bool rtk_states_are_close(const rtk_body_state *a, const rtk_body_state *b,
                          const rtk_tolerance *tolerance) {
    const int64_t to_fine = FINE_ONE / fix16_one;
    sample first = rtk_sample_of(a, true);
    sample second = rtk_sample_of(b, true);
    /* A small turn changes a quaternion by half its angle, and -q is the same turn as q. */
    int64_t half_angle = tolerance->angle * (QUAT_ONE / fix16_one / 2);
    return values_within(&first, &second, &formats[0], 1, tolerance->distance * to_fine) &&
           (values_within(&first, &second, &formats[1], 1, half_angle) ||
            values_within(&first, &second, &formats[1], -1, half_angle)) &&
           values_within(&first, &second, &formats[2], 1, tolerance->speed * to_fine) &&
           values_within(&first, &second, &formats[3], 1, tolerance->spin * to_fine);
}

/* The wire */

static void put_vector(bit_writer *writer, const sample *base, const sample *body,
                       const vector_format *format) {
    int64_t step = body->exact ? 1 : format->step;
    uint64_t codes[4] = {0};
    uint64_t all = 0;
    for (uint32_t i = 0; i < format->count; i++) {
        uint32_t at = format->first + i;
        codes[i] = zigzag(body->values[at] / step - base->values[at] / step);
        all |= codes[i];
    }
    uint32_t width = (uint32_t)bit_length(all);
    rtk_put_bits(writer, width, WIDTH_BITS);
    for (uint32_t i = 0; i < format->count; i++) {
        rtk_put_bits(writer, codes[i], width);
    }
}

/* Returns whether the vector is within its limit. */
static bool get_vector(bit_reader *reader, sample *body, const vector_format *format) {
    int64_t step = body->exact ? 1 : format->step;
    uint32_t width = (uint32_t)rtk_get_bits(reader, WIDTH_BITS);
    reader->failed |= width > MAX_WIDTH;
    bool inside = true;
    for (uint32_t i = format->first; i < format->first + format->count; i++) {
        int64_t steps = body->values[i] / step + unzigzag(rtk_get_bits(reader, width));
        inside &= abs64(steps) <= format->limit / step;
        body->values[i] = inside ? steps * step : 0;
    }
    return inside;
}

void rtk_put_sample(bit_writer *writer, const sample *base, const sample *body,
                    uint32_t data_size) {
    put_flag(writer, body->exact);
    put_flag(writer, body->asleep);
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        put_vector(writer, base, body, &formats[f]);
    }
    rtk_put_number(writer, (uint32_t)(body->teleports - base->teleports), 0);
    if (data_size > 0) {
        put_flag(writer, body->has_data);
        rtk_put_changes(writer, base->data, body->data, data_size);
    }
}

/* Changes `body` from the base to the sample, and returns whether that is within the envelope. */
static bool get_difference(bit_reader *reader, sample *body, uint32_t data_size) {
    body->exact = get_flag(reader);
    body->asleep = get_flag(reader);
    bool inside = true;
    for (size_t f = 0; f < COUNT_OF(formats); f++) {
        inside &= get_vector(reader, body, &formats[f]);
    }
    body->teleports += get_count(reader, 0, UINT32_MAX);
    if (data_size > 0) {
        body->has_data = get_flag(reader);
        rtk_get_changes(reader, body->data, data_size);
    }
    return inside;
}

sample rtk_get_sample(bit_reader *reader, const sample *base, uint32_t data_size) {
    sample body = *base;
    bool inside = get_difference(reader, &body, data_size);
    const int64_t *q = &body.values[AT_ROTATION];
    reader->failed |= !inside || (q[0] | q[1] | q[2] | q[3]) == 0;
    return body;
}

void rtk_skip_sample(bit_reader *reader, uint32_t data_size) {
    sample ignored = rtk_blank_sample;
    (void)get_difference(reader, &ignored, data_size);
}
