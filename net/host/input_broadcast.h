/* The host's tick packets to one client: a header, and every input that the client has not
 * acknowledged. So a lost packet is made good by the next, with no round trip. */
#ifndef RETICK_NET_HOST_INPUT_BROADCAST_H
#define RETICK_NET_HOST_INPUT_BROADCAST_H

#include "net/wire/input_log.h"
#include "net/wire/link.h"
#include "net/wire/tick_packet.h"

typedef struct input_broadcast {
    uint64_t origin;   /* of the client's last fresh start; it knows nothing of the frame before */
    uint64_t complete; /* it has every input before this frame */
    uint32_t max_backlog;                /* the most frames of inputs that it may lack */
    uint32_t scheduled, scheduled_taken; /* messages: sent, and acknowledged */
    uint64_t hash_frame;                 /* of the last hash that it was sent */
    ticks next_packet;
    change_watch watch;
} input_broadcast;

static inline void broadcast_restart(input_broadcast *stream, uint64_t frame,
                                     uint32_t max_backlog) {
    stream->origin = frame;
    stream->complete = frame;
    stream->max_backlog = max_backlog;
}

/* Takes what the client acknowledges. */
void rtk_broadcast_take_tick(input_broadcast *stream, const client_tick *tick, uint64_t confirmed);

/* Sends one tick's packets. `header` has what is true of the match and the player; what depends on
 * the stream is added. A null log sends the header alone. */
void rtk_broadcast_send(input_broadcast *stream, const host_tick *header, const input_log *log,
                        peer_link *link, uint64_t now_us);

#endif
