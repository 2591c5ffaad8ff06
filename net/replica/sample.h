/* A body's state as it travels. A dynamic body's is rounded; any other's is exact, since a small
 * error in the angle of a large floor would be a large one at its edge.
 *
 * On the wire a sample is a difference from an earlier one: flags for exact and asleep; for centre,
 * rotation, velocity and spin a width and that many bits for each axis; the count of teleports; and
 * the bytes of the game's data that changed. */
#ifndef RETICK_NET_SAMPLE_H
#define RETICK_NET_SAMPLE_H

#include <retick/client.h>

#include "net/wire/bits.h"

enum {
    /* Where each vector starts among a sample's values. */
    AT_CENTER = 0,
    AT_ROTATION = 3,
    AT_VELOCITY = 7,
    AT_SPIN = 10,
    SAMPLE_VALUES = 13,

    SAMPLE_HISTORY = 16,      /* versions of each body that both sides keep */
    TYPICAL_SAMPLE_SIZE = 48, /* bytes, for a moving body with nothing to start from */
    MAX_SAMPLE_SIZE = 160,
};

typedef struct sample {
    int64_t values[SAMPLE_VALUES]; /* in the formats of rtk_body_state */
    uint32_t teleports;
    bool exact;
    bool asleep;
    bool has_data;
    uint8_t data[RTK_MAX_BODY_DATA_SIZE];
} sample;

/* Where the game keeps the struct that travels with each body. */
typedef struct body_data {
    const rtk_sharing *sharing;
    void *state;
    void *user;
    uint32_t size; /* encoded */
} body_data;

/* What a sample is a difference from when there is no earlier one. */
extern const sample rtk_blank_sample;

sample rtk_sample_of(const rtk_body_state *state, bool exact);
rtk_body_state rtk_state_of(const sample *body);

void rtk_sample_read_data(sample *body, const body_data *source, rtk_id id);
bool rtk_sample_data_differs(const sample *body, const body_data *target, rtk_id id);
void rtk_sample_write_data(const sample *body, const body_data *target, rtk_id id);

bool rtk_sample_is_resting(const sample *body);

/* Whether a resting body is where it was, give or take the rounding. */
bool rtk_sample_is_unmoved(const sample *before, const sample *body);

bool rtk_states_are_close(const rtk_body_state *a, const rtk_body_state *b,
                          const rtk_tolerance *tolerance);

void rtk_put_sample(bit_writer *writer, const sample *base, const sample *body, uint32_t data_size);

/* Fails the reader if the result is outside the envelope. */
sample rtk_get_sample(bit_reader *reader, const sample *base, uint32_t data_size);

/* Reads past a sample whose base is not known. */
void rtk_skip_sample(bit_reader *reader, uint32_t data_size);

#endif
