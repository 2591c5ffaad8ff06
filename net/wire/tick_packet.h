/* The tick packet, which each side sends once a tick: a header (host_tick or client_tick), then
 * runs of inputs (input_log.h).
 *
 * From the host, the header is followed by a window of frames: where it starts, whether its runs
 * are changes to the frame before or to an absence, and the first seat. Each seat then has a set
 * bit, its number of frames less the previous seat's, and its run. A clear bit ends the packet.
 *
 * From a client, each run follows a set bit, its seat, its start and its number of frames. */
#ifndef RETICK_NET_WIRE_TICK_PACKET_H
#define RETICK_NET_WIRE_TICK_PACKET_H

#include "net/wire/bits.h"
#include "net/wire/ticks.h"

enum {
    WINDOW_FRAMES = 512, /* the most in one run */
    RUN_ROOM = 1024,     /* bytes that are sure to be free after any header */
    REPORT_INTERVAL = 8, /* packets between the parts that change slowly */
    MAX_FRAME_OFFSET = 1 << 20,
    OFFSET_ORDER = 2, /* of the code for a frame relative to the header's */
};

typedef struct host_tick {
    uint64_t confirmed;

    bool running;
    ticks clock;

    bool has_scheduled; /* some scheduled messages are not acknowledged */
    uint32_t scheduled; /* sent so far */

    bool has_hash;
    uint64_t hash_frame;
    uint32_t hash; /* the low half */

    bool has_report;
    uint32_t loss; /* on the way to the host, in parts per million */
    uint64_t late_inputs;
} host_tick;

typedef struct client_tick {
    uint64_t complete; /* every input before this frame is here */

    bool has_scheduled;
    uint32_t scheduled; /* received so far */

    bool has_report;
    uint32_t rollback, max_rollback;
} client_tick;

/* All zero is a sender that has seen no change. */
typedef struct change_watch {
    uint64_t changes;
    bool changed_last_tick;
} change_watch;

/* How often to send this tick's packets. Every tick by which a changed input is delayed deepens the
 * others' rollback, so on a lossy link the first news of one goes twice, unless it changes all the
 * time. Loss is in parts per million. */
uint32_t rtk_copies_to_send(change_watch *watch, uint64_t changes, uint32_t loss);

/* Frames travel as their low bits, and are read as the closest to `near`. */
void rtk_put_host_tick(bit_writer *writer, const host_tick *tick);
host_tick rtk_get_host_tick(bit_reader *reader, uint64_t near);
void rtk_put_client_tick(bit_writer *writer, const client_tick *tick);
client_tick rtk_get_client_tick(bit_reader *reader, uint64_t near);

void rtk_put_short_frame(bit_writer *writer, uint64_t frame);
uint64_t rtk_get_short_frame(bit_reader *reader, uint64_t near);

void rtk_put_frame_offset(bit_writer *writer, uint64_t frame, uint64_t from);
uint64_t rtk_get_frame_offset(bit_reader *reader, uint64_t from);

#endif
