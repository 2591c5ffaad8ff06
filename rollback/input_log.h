/* The inputs and commands of a window of frames. */
#ifndef RETICK_ROLLBACK_INPUT_LOG_H
#define RETICK_ROLLBACK_INPUT_LOG_H

#include <retick/game.h>

#include "engine/base/memory.h"
#include "rollback/seats.h"

typedef struct frame_inputs {
    uint64_t frame;
    rtk_seats given; /* set from outside; the rest is predicted */
    rtk_seats taken;
    uint8_t *structs; /* one for each seat; zero outside their fields, and in an empty seat */
    bool used;
} frame_inputs;

typedef struct input_log {
    const rtk_game *game;
    size_t input_size;
    frame_inputs *ring;
    uint32_t capacity; /* a power of two */
    uint8_t *structs;
    ARRAY(rtk_command) commands; /* by frame, then in the order added */
    ARRAY(uint64_t) command_frames;
} input_log;

static inline uint8_t *input_of(const input_log *log, const frame_inputs *inputs, rtk_seat seat) {
    return inputs->structs + (size_t)seat * log->input_size;
}

/* Any `frames` frames in a row fit. False if memory runs out. */
bool rtk_input_log_init(input_log *log, const rtk_allocator *allocator, const rtk_game *game,
                        uint32_t frames);
void rtk_input_log_release(input_log *log, const rtk_allocator *allocator);
void rtk_input_log_clear(input_log *log);

/* A frame that is new to the log is empty, and takes the place of one outside the window. */
frame_inputs *rtk_input_log_at(input_log *log, uint64_t frame);

/* Sets a seat's input, or with null empties it. Returns whether that changed it. */
bool rtk_input_log_give(input_log *log, uint64_t frame, rtk_seat seat, const void *input);

/* Fills in the seats that are not given, from the frame before. */
void rtk_input_log_predict(input_log *log, uint64_t frame);

/* False if memory runs out. */
bool rtk_input_log_add_command(input_log *log, const rtk_allocator *allocator, uint64_t frame,
                               const rtk_command *command);
const rtk_command *rtk_input_log_commands(const input_log *log, uint64_t frame, uint32_t *count);

/* Drops the commands of the frames before `frame`. */
void rtk_input_log_forget(input_log *log, uint64_t frame);

/* Drops those from `frame` on. Returns the first frame that had one, or else UINT64_MAX. */
uint64_t rtk_input_log_retract(input_log *log, uint64_t frame);

#endif
