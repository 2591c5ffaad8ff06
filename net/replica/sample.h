/* A sample is the state of one body at one frame, as it travels: its motion, and its extras (see
 * schema.h). A dynamic body's motion is quantized. Any other's is exact, since a small error in the
 * angle of a large floor would be a large one at its edge. */
#ifndef RETICK_NET_REPLICA_SAMPLE_H
#define RETICK_NET_REPLICA_SAMPLE_H

#include <retick/client.h>

#include "net/replica/record.h"

enum {
    /* Where each vector starts among a sample's values. */
    AT_CENTER = 0,
    AT_ROTATION = 3,
    AT_VELOCITY = 7,
    AT_SPIN = 10,
    SAMPLE_VALUES = 13,

    SAMPLE_HISTORY = 16,      /* versions of each body that both sides keep */
    TYPICAL_SAMPLE_SIZE = 48, /* bytes, for a moving body with nothing to start from */
    MAX_MOTION_SIZE = 100,    /* bytes, on the wire */
};

typedef struct sample {
    int64_t values[SAMPLE_VALUES]; /* in the formats of rtk_body_state */
    uint64_t frame;
    const uint8_t *extras; /* borrowed */
    uint32_t extras_size;  /* without the zeros at their end, so for most bodies 0 or 1 */
    uint32_t teleports;
    bool exact;
    bool asleep;
} sample;

/* A sample with room for its own extras, which are zero beyond its `extras_size`. Copying one
 * leaves the copy pointing at the original's. */
typedef struct full_sample {
    sample body;
    uint8_t extras[MAX_EXTRAS_SIZE];
} full_sample;

/* The latest versions of one body, by version modulo SAMPLE_HISTORY. All zero is an empty one. */
typedef struct sample_history {
    sample versions[SAMPLE_HISTORY];
    uint8_t *extras;
    uint32_t stride; /* of `extras` */
} sample_history;

/* Where samples are taken from. */
typedef struct sample_source {
    const schema *layout;
    const rtk_world *world;
    void *state;
    void *user; /* the game's */
    id_filter filter;
} sample_source;

/* sample.c */

/* The body must exist. */
void rtk_take_sample(const sample_source *source, rtk_id id, uint64_t frame, full_sample *taken);
rtk_body_state rtk_state_of(const sample *body);

/* The game's struct for a body, or null. */
void *rtk_find_body_data(const sample_source *source, rtk_id id);

/* Writes all `layout->extras_size` bytes. */
void rtk_expand_extras(const schema *layout, const sample *body, uint8_t *extras);

/* Points the sample at its extras, and leaves off their trailing zeros. */
void rtk_trim_extras(const schema *layout, full_sample *full);

bool rtk_sample_is_resting(const sample *body);
bool rtk_samples_have_same_extras(const sample *a, const sample *b);

/* Whether the later sample tells nothing new: the body rests where it was, give or take the
 * rounding, or no frame has passed. */
bool rtk_sample_is_unchanged(const sample *before, const sample *body);

bool rtk_states_are_close(const rtk_body_state *a, const rtk_body_state *b,
                          const rtk_tolerance *tolerance);

/* Makes room for extras of that size in every version. False if memory runs out. */
bool rtk_history_reserve_extras(sample_history *versions, const rtk_allocator *allocator,
                                uint32_t size);

/* Copies the sample and its extras, for which there must be room. */
void rtk_history_put_sample(sample_history *versions, uint64_t version, const sample *body);

static inline const sample *sample_version(const sample_history *versions, uint64_t version) {
    return &versions->versions[version % SAMPLE_HISTORY];
}

/* sample_codec.c. A null `base` means that there is no earlier sample. */

void rtk_quantize_sample(sample *body);

/* The size of one step of the quantization of a value. */
int64_t rtk_quantum_of(uint32_t value);

void rtk_put_sample(bit_writer *writer, const schema *layout, uint32_t hz, const sample *base,
                    const sample *body);

/* Set the frame of `read` first. Returns whether it is within the valid range, which says nothing
 * about whether the reader has failed. */
bool rtk_get_sample(bit_reader *reader, const schema *layout, uint32_t hz, const sample *base,
                    full_sample *read);

#endif
