#include "engine/base/error.h"
#include "rollback/timeline.h"

rtk_game rtk_game_defaults(void) {
    return (rtk_game){0};
}

rtk_status rtk_game_check(const rtk_game *game, rtk_error *error) {
    if (game == NULL || !reserved_is_zero(game)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (game->seats > RTK_MAX_SEATS) {
        return fail_with(error, RTK_BAD_ARGUMENT, "a game has at most %d seats", RTK_MAX_SEATS);
    }
    if (game->input != NULL && game->input->size > RTK_MAX_INPUT_SIZE) {
        return fail_with(error, RTK_BAD_ARGUMENT, "an input struct has at most %d bytes",
                         RTK_MAX_INPUT_SIZE);
    }
    rtk_status status = rtk_fields_check(game->state, error);
    return status != RTK_OK ? status : rtk_fields_check(game->input, error);
}

uint64_t rtk_frame_number(const rtk_frame *frame) {
    return frame->inputs->frame;
}

const void *rtk_frame_input(const rtk_frame *frame, rtk_seat seat) {
    if (!has_seat(frame->inputs->taken, seat)) {
        return NULL;
    }
    return input_of(&frame->timeline->inputs, frame->inputs, seat);
}

rtk_seats rtk_frame_seats(const rtk_frame *frame) {
    return frame->inputs->taken;
}

bool rtk_frame_joined(const rtk_frame *frame, rtk_seat seat) {
    return has_seat(frame->inputs->taken & ~frame->taken_before, seat);
}

bool rtk_frame_left(const rtk_frame *frame, rtk_seat seat) {
    return has_seat(frame->taken_before & ~frame->inputs->taken, seat);
}

const rtk_command *rtk_frame_commands(const rtk_frame *frame, uint32_t *count) {
    return rtk_input_log_commands(&frame->timeline->inputs, frame->inputs->frame, count);
}

void rtk_frame_emit(rtk_frame *frame, rtk_game_event event) {
    rtk_timeline *timeline = frame->timeline;
    if (!array_push(&timeline->allocator, &timeline->emitted, event)) {
        frame->out_of_memory = true;
    }
}

void rtk_frame_abandon(rtk_frame *frame) {
    frame->out_of_memory = true;
}
