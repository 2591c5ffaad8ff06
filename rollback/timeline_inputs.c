/* What a timeline is told about its frames. */
#include <string.h>

#include "rollback/retract.h"
#include "rollback/timeline.h"

static bool game_has_seat(const rtk_timeline *timeline, rtk_seat seat) {
    return has_seat(all_seats(timeline->def.game.seats), seat);
}

static bool is_too_far(const rtk_timeline *timeline, uint64_t frame) {
    uint64_t lead = 2 * timeline->def.depth + RTK_MAX_INPUT_DELAY;
    return frame > timeline->frames.confirmed + lead;
}

static rtk_status check_open(const rtk_timeline *timeline, uint64_t frame) {
    if (is_busy(timeline)) {
        return RTK_BAD_STATE;
    }
    if (frame < timeline->frames.confirmed) {
        return RTK_FRAME_CONFIRMED;
    }
    return is_too_far(timeline, frame) ? RTK_FRAME_TOO_FAR : RTK_OK;
}

static void unsettle(rtk_timeline *timeline, uint64_t frame) {
    timeline->frames.settled = earlier(timeline->frames.settled, frame);
}

/* Settled frames hold the inputs that they ran with. Later ones are predicted afresh. */
static frame_inputs *current_inputs(rtk_timeline *timeline, uint64_t frame) {
    for (uint64_t next = timeline->frames.settled; next <= frame; next++) {
        rtk_input_log_predict(&timeline->inputs, next);
    }
    return rtk_input_log_at(&timeline->inputs, frame);
}

rtk_status rtk_timeline_set_input(rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                  const void *input) {
    rtk_status status =
        game_has_seat(timeline, seat) ? check_open(timeline, frame) : RTK_UNKNOWN_SEAT;
    if (status == RTK_OK && rtk_input_log_give(&timeline->inputs, frame, seat, input)) {
        unsettle(timeline, frame);
    }
    return status;
}

rtk_status rtk_timeline_set_delay(rtk_timeline *timeline, rtk_seat seat, uint32_t frames) {
    if (!game_has_seat(timeline, seat)) {
        return RTK_UNKNOWN_SEAT;
    }
    if (frames > RTK_MAX_INPUT_DELAY) {
        return RTK_BAD_ARGUMENT;
    }
    timeline->local[seat].delay = frames;
    return RTK_OK;
}

rtk_status rtk_timeline_submit(rtk_timeline *timeline, rtk_seat seat, const void *input,
                               uint64_t *next) {
    if (!game_has_seat(timeline, seat)) {
        return RTK_UNKNOWN_SEAT;
    }
    local_seat *local = &timeline->local[seat];
    uint64_t target = timeline->frames.present + local->delay;
    rtk_status status = check_open(timeline, target);
    if (status != RTK_OK) {
        return status;
    }
    if (local->next <= target) {
        for (uint64_t gap = later(local->next, timeline->frames.present); gap < target; gap++) {
            current_inputs(timeline, gap)->given |= seat_bit(seat);
        }
        (void)rtk_input_log_give(&timeline->inputs, target, seat, input);
        local->next = target + 1;
    }
    if (next != NULL) {
        *next = local->next;
    }
    return RTK_OK;
}

static rtk_input_status status_of(const rtk_timeline *timeline, const frame_inputs *inputs,
                                  rtk_seat seat) {
    if (!has_seat(inputs->taken, seat)) {
        return RTK_INPUT_ABSENT;
    }
    if (inputs->frame < timeline->frames.confirmed) {
        return RTK_INPUT_CONFIRMED;
    }
    return has_seat(inputs->given, seat) ? RTK_INPUT_GIVEN : RTK_INPUT_PREDICTED;
}

rtk_status rtk_timeline_get_input(rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                  void *input, rtk_input_status *status) {
    if (timeline->running) {
        return RTK_BAD_STATE;
    }
    if (!game_has_seat(timeline, seat)) {
        return RTK_UNKNOWN_SEAT;
    }
    if (frame < timeline->frames.oldest) {
        return RTK_OUTSIDE_HISTORY;
    }
    if (is_too_far(timeline, frame)) {
        return RTK_FRAME_TOO_FAR;
    }
    const frame_inputs *inputs = current_inputs(timeline, frame);
    if (input != NULL) {
        memcpy(input, input_of(&timeline->inputs, inputs, seat), timeline->inputs.input_size);
    }
    if (status != NULL) {
        *status = status_of(timeline, inputs, seat);
    }
    return RTK_OK;
}

static rtk_status check_command(const rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                size_t size) {
    if (seat != RTK_NO_SEAT && !game_has_seat(timeline, seat)) {
        return RTK_UNKNOWN_SEAT;
    }
    if (size > RTK_MAX_COMMAND_SIZE) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    rtk_status status = check_open(timeline, frame);
    if (status != RTK_OK) {
        return status;
    }
    uint32_t count = 0;
    (void)rtk_input_log_commands(&timeline->inputs, frame, &count);
    return count < RTK_MAX_COMMANDS ? RTK_OK : RTK_LIMIT_REACHED;
}

rtk_status rtk_timeline_add_command(rtk_timeline *timeline, uint64_t frame, rtk_seat seat,
                                    const void *bytes, size_t size) {
    if (bytes == NULL && size > 0) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_status status = check_command(timeline, frame, seat, size);
    if (status != RTK_OK) {
        return status;
    }
    rtk_command command = {.seat = seat, .size = (uint32_t)size};
    if (size > 0) {
        memcpy(command.bytes, bytes, size);
    }
    if (!rtk_input_log_add_command(&timeline->inputs, &timeline->allocator, frame, &command)) {
        return RTK_NO_MEMORY;
    }
    unsettle(timeline, frame);
    return RTK_OK;
}

void rtk_timeline_retract_commands(rtk_timeline *timeline) {
    unsettle(timeline, rtk_input_log_retract(&timeline->inputs, timeline->frames.confirmed));
}

rtk_status rtk_timeline_invalidate(rtk_timeline *timeline, uint64_t frame) {
    rtk_status status = check_open(timeline, frame);
    if (status == RTK_OK) {
        unsettle(timeline, frame);
    }
    return status;
}
