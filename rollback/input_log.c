#include "rollback/input_log.h"

#include <string.h>

bool rtk_input_log_init(input_log *log, const rtk_allocator *allocator, const rtk_game *game,
                        uint32_t frames) {
    *log = (input_log){.game = game, .capacity = 1};
    log->input_size = game->input != NULL ? game->input->size : 0;
    while (log->capacity < frames) {
        log->capacity *= 2;
    }
    size_t frame_size = game->seats * log->input_size;
    log->ring = rtk_allocate(allocator, log->capacity, sizeof *log->ring);
    log->structs = rtk_allocate(allocator, log->capacity, frame_size > 0 ? frame_size : 1);
    if (log->ring == NULL || log->structs == NULL) {
        return false;
    }
    for (uint32_t i = 0; i < log->capacity; i++) {
        log->ring[i].structs = log->structs + i * frame_size;
    }
    return true;
}

void rtk_input_log_release(input_log *log, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, log->ring, log->structs, log->commands.items, log->command_frames.items);
}

void rtk_input_log_clear(input_log *log) {
    for (uint32_t i = 0; i < log->capacity; i++) {
        log->ring[i].used = false;
    }
    log->commands.count = 0;
    log->command_frames.count = 0;
}

frame_inputs *rtk_input_log_at(input_log *log, uint64_t frame) {
    frame_inputs *inputs = &log->ring[frame & (log->capacity - 1)];
    if (!inputs->used || inputs->frame != frame) {
        *inputs = (frame_inputs){.frame = frame, .structs = inputs->structs, .used = true};
        memset(inputs->structs, 0, log->game->seats * log->input_size);
    }
    return inputs;
}

/* Copies only the fields, so that a tick sees nothing that another machine would lack. */
static void copy_input(const input_log *log, void *to, const void *from) {
    const rtk_fields *fields = log->game->input;
    uint8_t encoded[RTK_MAX_INPUT_SIZE];
    rtk_fields_encode(fields, from, encoded);
    memset(to, 0, log->input_size);
    (void)rtk_fields_decode(fields, encoded, rtk_fields_encoded_size(fields), to);
}

bool rtk_input_log_give(input_log *log, uint64_t frame, rtk_seat seat, const void *input) {
    frame_inputs *inputs = rtk_input_log_at(log, frame);
    uint8_t *stored = input_of(log, inputs, seat);
    bool was_taken = has_seat(inputs->taken, seat);
    inputs->given |= seat_bit(seat);
    if (input == NULL) {
        inputs->taken &= ~seat_bit(seat);
        memset(stored, 0, log->input_size);
        return was_taken;
    }
    if (was_taken && rtk_fields_equal(log->game->input, stored, input)) {
        return false;
    }
    inputs->taken |= seat_bit(seat);
    copy_input(log, stored, input);
    return true;
}

void rtk_input_log_predict(input_log *log, uint64_t frame) {
    const rtk_game *game = log->game;
    const frame_inputs *before = rtk_input_log_at(log, frame - 1);
    frame_inputs *inputs = rtk_input_log_at(log, frame);
    inputs->taken = (inputs->taken & inputs->given) | (before->taken & ~inputs->given);
    for (rtk_seat seat = 0; seat < (rtk_seat)game->seats; seat++) {
        if (has_seat(inputs->given, seat)) {
            continue;
        }
        uint8_t *guess = input_of(log, inputs, seat);
        memcpy(guess, input_of(log, before, seat), log->input_size);
        if (game->predict != NULL && has_seat(inputs->taken, seat)) {
            game->predict(guess, seat, game->user);
            copy_input(log, guess, guess);
        }
    }
}

/* How many commands belong to frames before `frame`. */
static uint32_t commands_before(const input_log *log, uint64_t frame) {
    uint32_t low = 0;
    uint32_t high = log->command_frames.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (log->command_frames.items[middle] < frame) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

/* Moves the commands from `from` on so that they start at `to`. */
static void move_commands(input_log *log, uint32_t to, uint32_t from) {
    uint32_t moved = log->commands.count - from;
    memmove(log->commands.items + to, log->commands.items + from, moved * sizeof(rtk_command));
    memmove(log->command_frames.items + to, log->command_frames.items + from,
            moved * sizeof(uint64_t));
    log->commands.count = to + moved;
    log->command_frames.count = to + moved;
}

bool rtk_input_log_add_command(input_log *log, const rtk_allocator *allocator, uint64_t frame,
                               const rtk_command *command) {
    size_t wanted = (size_t)log->commands.count + 1;
    if (!array_reserve(allocator, &log->commands, wanted) ||
        !array_reserve(allocator, &log->command_frames, wanted)) {
        return false;
    }
    uint32_t place = commands_before(log, frame + 1);
    move_commands(log, place + 1, place);
    log->commands.items[place] = *command;
    log->command_frames.items[place] = frame;
    return true;
}

const rtk_command *rtk_input_log_commands(const input_log *log, uint64_t frame, uint32_t *count) {
    uint32_t first = commands_before(log, frame);
    *count = commands_before(log, frame + 1) - first;
    return *count > 0 ? log->commands.items + first : NULL;
}

void rtk_input_log_forget(input_log *log, uint64_t frame) {
    uint32_t dropped = commands_before(log, frame);
    if (dropped > 0) {
        move_commands(log, 0, dropped);
    }
}

uint64_t rtk_input_log_retract(input_log *log, uint64_t frame) {
    uint32_t kept = commands_before(log, frame);
    uint64_t first = kept < log->commands.count ? log->command_frames.items[kept] : UINT64_MAX;
    log->commands.count = kept;
    log->command_frames.count = kept;
    return first;
}
