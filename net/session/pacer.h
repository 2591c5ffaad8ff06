/* Holds a long reliable transfer to a rate, and to a window of bytes that are not yet acknowledged.
 */
#ifndef RETICK_NET_SESSION_PACER_H
#define RETICK_NET_SESSION_PACER_H

#include "net/wire/link.h"

/* All zero is one that has sent nothing. */
typedef struct pacer {
    uint64_t sent, taken; /* bytes */
    uint64_t credit;      /* in millionths of a byte */
    uint64_t window;
} pacer;

/* Call once in each update, with the bytes a second that are allowed. */
void rtk_pacer_refill(pacer *pace, const peer_link *link, uint32_t rate, uint64_t elapsed_us);

/* Sends a message of that kind with the first of some bytes, if it is time to. Returns how many. */
uint32_t rtk_pacer_send(pacer *pace, peer_link *link, uint32_t kind, const uint8_t *bytes,
                        size_t size);

#endif
