/* The inputs of the players on this machine: sampled once a frame, and kept until the host has
 * them. */
#ifndef RETICK_NET_CLIENT_LOCAL_INPUTS_H
#define RETICK_NET_CLIENT_LOCAL_INPUTS_H

#include <retick/client.h>

#include "net/client/remote_inputs.h"

typedef struct local_player {
    rtk_seat seat;
    uint64_t fed; /* its inputs before this frame are in the timeline */
    uint8_t next[SLOT_CAPACITY];
} local_player;

typedef struct local_inputs {
    local_player *players;
    uint32_t count;
    input_log log;    /* one stream for each player */
    bool taking_part; /* the client has caught up with the match */
} local_inputs;

bool rtk_local_inputs_init(local_inputs *inputs, const rtk_client_def *def);
void rtk_local_inputs_free(local_inputs *inputs, const rtk_allocator *allocator);

/* Gives the players these seats, in order. */
void rtk_local_inputs_seat(local_inputs *inputs, rtk_seats seats);

/* Takes each player's input for the frames before `due`, and returns how many inputs that was.
 * `final` is what the host has broadcast. */
uint32_t rtk_local_inputs_sample(local_inputs *inputs, const rtk_client_def *def,
                                 const input_log *final, uint64_t due);

/* Before `final` is taken back to that frame: keeps its inputs for the frames that were skipped. */
void rtk_local_inputs_rewind(local_inputs *inputs, const input_log *final, uint64_t frame);

/* Forgets every input, and waits to take part again. */
void rtk_local_inputs_restart(local_inputs *inputs);

rtk_status rtk_local_inputs_feed(local_inputs *inputs, const input_log *final,
                                 const input_sink *sink);

#endif
