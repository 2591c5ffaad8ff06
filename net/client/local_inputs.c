#include "net/client/local_inputs.h"

#include "engine/base/memory.h"
#include "rollback/frames.h"
#include "rollback/seats.h"

bool rtk_local_inputs_init(local_inputs *inputs, const rtk_client_def *def) {
    const rtk_allocator *allocator = &def->world.allocator;
    uint32_t streams = (uint32_t)later(def->players, 1);
    inputs->players = rtk_allocate(allocator, streams, sizeof *inputs->players);
    if (inputs->players == NULL) {
        return false;
    }
    inputs->count = def->players;
    for (uint32_t i = 0; i < inputs->count; i++) {
        inputs->players[i] = (local_player){.seat = RTK_NO_SEAT, .next = {1}};
    }
    return rtk_log_init(&inputs->log, allocator, streams,
                        (uint32_t)rtk_fields_encoded_size(def->game.input));
}

void rtk_local_inputs_free(local_inputs *inputs, const rtk_allocator *allocator) {
    rtk_log_free(&inputs->log, allocator);
    rtk_release(allocator, inputs->players);
}

void rtk_local_inputs_seat(local_inputs *inputs, rtk_seats seats) {
    uint32_t player = 0;
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS; seat++) {
        if (has_seat(seats, seat)) {
            inputs->players[player++].seat = seat;
        }
    }
}

static void sample_frame(local_inputs *inputs, const rtk_client_def *def, uint32_t index) {
    local_player *player = &inputs->players[index];
    if (def->read_input != NULL) {
        input_struct input;
        memset(&input, 0, struct_size(def->game.input));
        def->read_input(&input, inputs->log.end[index], player->seat, def->user);
        slot_from_input(&def->game, &input, player->next);
    }
    rtk_log_append(&inputs->log, index, player->next);
    predict_slot(&inputs->log, &def->game, (uint32_t)player->seat, player->next);
}

uint32_t rtk_local_inputs_sample(local_inputs *inputs, const rtk_client_def *def,
                                 const input_log *final, uint64_t due) {
    uint32_t sampled = 0;
    for (uint32_t i = 0; i < inputs->count; i++) {
        /* Frames that the host has filled in are past helping. */
        inputs->log.end[i] = later(inputs->log.end[i], final->end[inputs->players[i].seat]);
        for (; inputs->log.end[i] < due; sampled++) {
            sample_frame(inputs, def, i);
        }
    }
    return sampled;
}

void rtk_local_inputs_rewind(local_inputs *inputs, const input_log *final, uint64_t frame) {
    for (uint32_t i = 0; i < inputs->count; i++) {
        uint32_t seat = (uint32_t)inputs->players[i].seat;
        uint64_t end = earlier(inputs->log.end[i], final->end[seat]);
        for (uint64_t at = later(frame, end - earlier(end, LOG_FRAMES)); at < end; at++) {
            uint8_t *slot = log_slot(&inputs->log, i, at);
            memcpy(slot, log_slot(final, seat, at), final->slot_size);
            slot[0] = 1;
        }
        inputs->players[i].fed = 0;
    }
}

void rtk_local_inputs_restart(local_inputs *inputs) {
    memset(inputs->log.end, 0, sizeof inputs->log.end);
    inputs->taking_part = false;
}

rtk_status rtk_local_inputs_feed(local_inputs *inputs, const input_log *final,
                                 const input_sink *sink) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < inputs->count && status == RTK_OK; i++) {
        local_player *player = &inputs->players[i];
        player->fed = later(player->fed, final->end[player->seat]);
        status = rtk_sink_take_stream(sink, &inputs->log, i, (uint32_t)player->seat, &player->fed);
    }
    return status;
}
