/* The inputs of a match's last frames, sent reliably when the host changes, since no later tick
 * packet will make good a lost one.
 *
 * MESSAGE_INPUTS holds runs (net/wire/input_log.h), each after a set bit, its seat, its first frame
 * and its number of frames, and then a clear bit. MESSAGE_LAST_FRAME follows the last of them. */
#ifndef RETICK_NET_SESSION_LAST_INPUTS_H
#define RETICK_NET_SESSION_LAST_INPUTS_H

#include "net/wire/input_log.h"
#include "net/wire/link.h"

/* Zero all but the first three members. */
typedef struct last_inputs {
    const input_log *log;
    uint64_t from, to;

    uint32_t seat;
    uint64_t written; /* frames of that seat */
    bool finished;
} last_inputs;

/* Writes the next message. False if there are no more. */
bool rtk_last_inputs_write(last_inputs *sending, packet *message);

/* Reads MESSAGE_INPUTS into a log, keeping every frame from `oldest`. False if it is bad. */
bool rtk_last_inputs_read(input_log *log, bit_reader *message, uint64_t oldest);

#endif
