/* The packet that each side sends every tick: a pulse, then stretches of inputs (input_log.h).
 *
 * From the host, after the pulse, is a window of frames: where it starts, whether its stretches
 * are changes to the frame before or to an absence, and the first seat. Each seat then has a set
 * bit, its number of frames less the previous seat's, and its stretch. A clear bit ends the packet.
 *
 * From a client, each stretch follows a set bit, its seat, its start and its number of frames. */
#ifndef RETICK_NET_WIRE_TICK_PACKET_H
#define RETICK_NET_WIRE_TICK_PACKET_H

#include "net/wire/bits.h"
#include "net/wire/ticks.h"

enum {
    WINDOW_FRAMES = 64,  /* the most in one stretch */
    STRETCH_ROOM = 1024, /* bytes that are sure to be free after any pulse */
    REPORT_INTERVAL = 8, /* packets between the parts that change slowly */
    MAX_FRAME_OFFSET = 1 << 20,
    OFFSET_ORDER = 2, /* of the code for a frame relative to the pulse's */
};

typedef struct host_pulse {
    uint64_t confirmed;

    bool running;
    ticks clock;

    bool has_orders; /* some are not acknowledged */
    uint32_t orders; /* sent so far */

    bool has_hash;
    uint64_t hash_frame;
    uint32_t hash; /* the low half */

    bool has_report;
    uint32_t loss; /* on the way to the host, in parts per million */
    uint64_t late_inputs;
} host_pulse;

typedef struct client_pulse {
    uint64_t complete; /* every input before this frame is here */

    bool has_orders;
    uint32_t orders; /* received so far */

    bool has_report;
    uint32_t rollback, max_rollback;
} client_pulse;

/* All zero is a sender that has seen no change. */
typedef struct change_watch {
    uint64_t changes;
    bool restless;
} change_watch;

/* How often to send this tick's packets. Every tick by which a changed input is delayed deepens the
 * others' rollback, so on a lossy link the first news of one goes twice, unless it changes all the
 * time. Loss is in parts per million. */
uint32_t rtk_copies_to_send(change_watch *watch, uint64_t changes, uint32_t loss);

/* Frames travel as their low bits, and are read as the closest to `near`. */
void rtk_put_host_pulse(bit_writer *writer, const host_pulse *pulse);
host_pulse rtk_get_host_pulse(bit_reader *reader, uint64_t near);
void rtk_put_client_pulse(bit_writer *writer, const client_pulse *pulse);
client_pulse rtk_get_client_pulse(bit_reader *reader, uint64_t near);

void rtk_put_short_frame(bit_writer *writer, uint64_t frame);
uint64_t rtk_get_short_frame(bit_reader *reader, uint64_t near);

void rtk_put_frame_offset(bit_writer *writer, uint64_t frame, uint64_t from);
uint64_t rtk_get_frame_offset(bit_reader *reader, uint64_t from);

#endif
