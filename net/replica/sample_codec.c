/* A sample on the wire, by predictive coding against an earlier one that the client has: its base.
 *
 * Velocity and spin go first, as differences from the base's. Both sides then move the base on at
 * the mean of the two velocities (the trapezoidal rule), and centre and rotation go as differences
 * from that. Each vector is a width, and that many bits for each axis. The count of teleports and
 * the delta of the extras follow. */
#include <string.h>

#include "fixed/arith_vector.h"
#include "net/replica/delta.h"
#include "net/replica/sample.h"

enum {
    WIDTH_ORDER = 3,
    MAX_WIDTH = 50,
    MAX_PREDICTED_FRAMES = 64,
    MAX_PREDICTED_TURN = 16, /* radians */
};

#define FINE_UNIT ((int64_t)FINE_ONE)

typedef struct vector_format {
    uint32_t first, count;
    int64_t quantum;
    int64_t limit;
} vector_format;

static const vector_format center_format = {AT_CENTER, 3, FINE_UNIT / 4096,
                                            (RTK_WORLD_EXTENT + 256) * FINE_UNIT};
static const vector_format rotation_format = {AT_ROTATION, 4, QUAT_ONE / 16384,
                                              QUAT_ONE + QUAT_ONE / 1024};
static const vector_format velocity_format = {AT_VELOCITY, 3, FINE_UNIT / 512,
                                              (RTK_MAX_SPEED * FINE_UNIT)};
static const vector_format spin_format = {AT_SPIN, 3, FINE_UNIT / 256, FINE_UNIT << 20};

static const sample blank = {.values[AT_ROTATION + 3] = QUAT_ONE};

int64_t rtk_quantum_of(uint32_t value) {
    if (value < AT_VELOCITY) {
        return value < AT_ROTATION ? center_format.quantum : rotation_format.quantum;
    }
    return value < AT_SPIN ? velocity_format.quantum : spin_format.quantum;
}

void rtk_quantize_sample(sample *body) {
    for (uint32_t i = 0; i < SAMPLE_VALUES; i++) {
        int64_t quantum = rtk_quantum_of(i);
        /* Speeds go towards zero, so that they keep within their limits and jitter is rest. */
        int64_t steps =
            i >= AT_VELOCITY ? body->values[i] / quantum : divide_rounded(body->values[i], quantum);
        body->values[i] = steps * quantum;
    }
    body->exact = false;
}

static rtk_fine3 integrate(rtk_fine3 before, rtk_fine3 after, int64_t frames, int64_t hz) {
    rtk_fine3 sum = fine3_add(before, after);
    return (rtk_fine3){sum.x * frames / (2 * hz), sum.y * frames / (2 * hz),
                       sum.z * frames / (2 * hz)};
}

/* The base, with the pose that it would have by the sample's frame. */
static sample predict(const sample *base, const sample *body, uint32_t hz) {
    uint64_t frames = body->frame - base->frame;
    sample guess = *base;
    if (base == &blank || frames > MAX_PREDICTED_FRAMES) {
        return guess;
    }
    rtk_body_state from = rtk_state_of(base);
    rtk_body_state to = rtk_state_of(body);
    rtk_fine3 center =
        fine3_add(from.center, integrate(from.velocity, to.velocity, (int64_t)frames, hz));
    rtk_fine3 turn = integrate(from.spin, to.spin, (int64_t)frames, hz);
    rtk_fine_quat q = from.rotation;
    if (!fine3_is_zero(turn) && fine3_within(turn, MAX_PREDICTED_TURN * FINE_UNIT)) {
        q = quat_multiply(rtk_rotation_from_turn(turn), q);
    }
    const int64_t pose[AT_VELOCITY] = {center.x, center.y, center.z, q.x, q.y, q.z, q.w};
    memcpy(guess.values, pose, sizeof pose);
    return guess;
}

static void put_vector(bit_writer *writer, const sample *guess, const sample *body,
                       const vector_format *format) {
    int64_t quantum = body->exact ? 1 : format->quantum;
    uint64_t codes[4] = {0};
    uint64_t all = 0;
    for (uint32_t i = 0; i < format->count; i++) {
        uint32_t at = format->first + i;
        codes[i] = zigzag(body->values[at] / quantum - divide_rounded(guess->values[at], quantum));
        all |= codes[i];
    }
    uint32_t width = (uint32_t)bit_length(all);
    rtk_put_number(writer, width, WIDTH_ORDER);
    for (uint32_t i = 0; i < format->count; i++) {
        rtk_put_bits(writer, codes[i], width);
    }
}

/* Returns whether the vector is within its limit. */
static bool get_vector(bit_reader *reader, const sample *guess, sample *body,
                       const vector_format *format) {
    int64_t quantum = body->exact ? 1 : format->quantum;
    uint32_t width = get_count(reader, WIDTH_ORDER, MAX_WIDTH);
    bool inside = true;
    for (uint32_t i = format->first; i < format->first + format->count; i++) {
        int64_t steps =
            divide_rounded(guess->values[i], quantum) + unzigzag(rtk_get_bits(reader, width));
        inside &= abs64(steps) <= format->limit / quantum;
        body->values[i] = inside ? steps * quantum : 0;
    }
    return inside;
}

/* Every body has a motion, so saying so need cost nothing. */
static void expand_base(const schema *layout, const sample *base, uint8_t *extras) {
    rtk_expand_extras(layout, base, extras);
    extras[layout->kinds[RECORD_MOTION].extras_offset] = 1;
}

void rtk_put_sample(bit_writer *writer, const schema *layout, uint32_t hz, const sample *base,
                    const sample *body) {
    base = base != NULL ? base : &blank;
    sample guess = predict(base, body, hz);
    put_flag(writer, body->exact);
    put_flag(writer, body->asleep);
    put_vector(writer, base, body, &velocity_format);
    put_vector(writer, base, body, &spin_format);
    put_vector(writer, &guess, body, &center_format);
    put_vector(writer, &guess, body, &rotation_format);
    rtk_put_number(writer, (uint32_t)(body->teleports - base->teleports), 0);

    uint8_t before[MAX_EXTRAS_SIZE];
    uint8_t extras[MAX_EXTRAS_SIZE];
    expand_base(layout, base, before);
    rtk_expand_extras(layout, body, extras);
    rtk_put_delta(writer, before, extras, layout->extras_size);
}

bool rtk_get_sample(bit_reader *reader, const schema *layout, uint32_t hz, const sample *base,
                    full_sample *read) {
    base = base != NULL ? base : &blank;
    sample *body = &read->body;
    *body = (sample){.frame = body->frame, .exact = get_flag(reader)};
    body->asleep = get_flag(reader);
    bool inside = get_vector(reader, base, body, &velocity_format);
    inside &= get_vector(reader, base, body, &spin_format);
    sample guess = predict(base, body, hz);
    inside &= get_vector(reader, &guess, body, &center_format);
    inside &= get_vector(reader, &guess, body, &rotation_format);
    body->teleports = base->teleports + get_count(reader, 0, UINT32_MAX);

    expand_base(layout, base, read->extras);
    rtk_get_delta(reader, read->extras, layout->extras_size);
    rtk_trim_extras(layout, read);
    const int64_t *q = &body->values[AT_ROTATION];
    return inside && (q[0] | q[1] | q[2] | q[3]) != 0;
}
