/* Reading a replay or a trace. Everything here points into its bytes. */
#ifndef RETICK_ROLLBACK_RECORDING_H
#define RETICK_ROLLBACK_RECORDING_H

#include <retick/replay.h>

#include "rollback/record/format.h"

/* What a recording says of the state at one frame. */
typedef struct recorded_state {
    uint64_t frame;
    uint64_t hash;
    bool has_hash;
    byte_reader digests;    /* may be empty */
    byte_reader checkpoint; /* likewise */
} recorded_state;

/* A keyframe, or a run of frames. */
typedef struct section {
    uint64_t frame;
    uint64_t end; /* the frame that it leads to */
    byte_reader payload;
    bool is_keyframe;
} section;

typedef struct recording {
    rtk_recording_info info;
    uint64_t input_signature;
    size_t input_size; /* encoded */
    uint64_t hash_interval;
    bool has_digests;
    byte_reader state_names;
    ARRAY(section) sections;     /* by frame, without those that a later repair went back over */
    ARRAY(byte_reader) geometry; /* baked files */
    id_map geometry_places;      /* by the low half of the name */
    const rtk_allocator *allocator;
} recording;

/* A keyframe, or one frame. */
typedef struct recorded_step {
    bool is_keyframe;
    keyframe_cut cut;
    recorded_state result;

    /* The inputs of the frame before `result.frame`. */
    rtk_seats taken;
    const uint8_t *inputs[RTK_MAX_SEATS]; /* encoded */
    uint32_t command_count;
    byte_reader commands;
} recorded_step;

/* Holds the next step, so that it can be seen before it is taken. */
typedef struct recording_cursor {
    const recording *source;
    uint32_t section;
    byte_reader in;
    recorded_step step;
    bool at_end;
} recording_cursor;

bool rtk_is_recording(const void *data, size_t size);

/* Checks every block. Release it whatever the result. With no allocator it lists no sections. */
rtk_status rtk_recording_open(recording *source, const void *data, size_t size,
                              const rtk_allocator *allocator, rtk_error *error);
void rtk_recording_release(recording *source, const rtk_allocator *allocator);

/* For its keyframes. It borrows the recording, and loads each geometry when that is asked for. */
geometry_source rtk_source_of_recording(const recording *source);

/* Whether the game takes the inputs of the one that wrote it. */
bool rtk_recording_suits(const recording *source, const rtk_game *game);

void rtk_cursor_start(recording_cursor *cursor, const recording *source, uint32_t first_section);
void rtk_cursor_next(recording_cursor *cursor);

/* Returns the bytes of the next of a step's commands. */
byte_reader rtk_read_command(byte_reader *commands, rtk_seat *seat);

#endif
