/* UDP through ENet: IPv4 only, and not encrypted until wrapped by <retick/secure.h>. */
#ifndef RETICK_ENET_H
#define RETICK_ENET_H

#include <retick/allocator.h>
#include <retick/transport.h>

typedef struct rtk_enet_def {
    /* A name or a dotted address, with an optional ":port". "0.0.0.0" listens on every interface.
     * Looking up a name may block. */
    const char *address;
    uint16_t port;            /* if the address has none; a listener takes 0 for any free port */
    uint32_t max_connections; /* strangers and redials included; 1 to 4,095 */
    rtk_allocator allocator;  /* ENet's own memory comes from enet_malloc() */
    uint64_t reserved[4];
} rtk_enet_def;

/* Datagrams and their bytes, with ENet's headers and without the 28 bytes each of UDP and IP. */
typedef struct rtk_enet_traffic {
    uint64_t sent_bytes, sent_packets;
    uint64_t received_bytes, received_packets;
    uint64_t reserved[4];
} rtk_enet_traffic;

/* Loopback, port 0 and 256 connections. */
RTK_API rtk_enet_def rtk_enet_defaults(void);

/* Opens a host's socket. A null `def` means the defaults. Give the transport to
 * rtk_transport_destroy() in the end. That waits until the last messages are acknowledged, for at
 * most half a second. Fails with RTK_BAD_ADDRESS or RTK_ADDRESS_IN_USE. */
RTK_API rtk_status rtk_enet_listen(const rtk_enet_def *def, rtk_transport *transport);

/* Opens a client's socket likewise, and starts to connect. Fails with RTK_BAD_ADDRESS. Silence
 * becomes a disconnection with RTK_UNREACHABLE within 4 s, and then it dials again. */
RTK_API rtk_status rtk_enet_dial(const rtk_enet_def *def, rtk_transport *transport);

/* These three take the transport as the calls above made it: keep a copy before wrapping it. For
 * any other transport they return zero and do nothing. */

/* The local port. */
RTK_API uint16_t rtk_enet_port(const rtk_transport *transport);

/* Totals since the socket was opened. */
RTK_API rtk_enet_traffic rtk_enet_get_traffic(const rtk_transport *transport);

/* Sleeps until a datagram or a signal arrives, or the time is up. */
RTK_API void rtk_enet_wait(const rtk_transport *transport, uint32_t timeout_ms);

#endif
