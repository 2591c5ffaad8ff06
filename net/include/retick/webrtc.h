/* WebRTC data channels, for matches between homes and with browsers: encrypted, over IPv4 or IPv6,
 * through NAT or a relay. Peers meet at a rendezvous server, and an invitation is all that a player
 * needs. Nothing is contacted but that server, the STUN and TURN servers that it names, and peers.
 *
 * Each transport belongs to one thread at a time. A process may have any number of them. */
#ifndef RETICK_WEBRTC_H
#define RETICK_WEBRTC_H

#include <retick/allocator.h>
#include <retick/transport.h>

#define RTK_INVITATION_CAPACITY 1024
#define RTK_WEBRTC_IDENTITY_SIZE 32

/* A call has succeeded or failed within this time. A client whose connect_timeout_us is shorter
 * gives up sooner, with the same reason. */
#define RTK_WEBRTC_CALL_TIMEOUT_US 8000000

/* One URL. Whoever has it can join, and cannot pose as the host. In a match that migrates, the
 * host gives that power to its successors. */
typedef struct rtk_invitation {
    char text[RTK_INVITATION_CAPACITY];
} rtk_invitation;

typedef struct rtk_webrtc_def {
    /* For a host: the ws:// or wss:// URL of the rendezvous. There is no default. */
    const char *rendezvous;
    /* For a host, optional: the http:// or https:// URL of a web page that plays this game. The
     * invitation then opens that page. */
    const char *page;
    /* For a host whose invitation must outlive a restart: RTK_WEBRTC_IDENTITY_SIZE secret random
     * bytes. Null makes a new invitation. */
    const uint8_t *identity;
    /* A PEM file of the authorities that wss:// trusts. Null means the system's. */
    const char *authorities;
    /* The one local IP address to use, in numbers. Null means all of them. */
    const char *address;
    uint32_t max_connections; /* of a host, or of a client that becomes one; 1 to 1,024 (256) */
    bool relay_only;          /* hides this machine's addresses from its peers; needs TURN */
    rtk_allocator allocator;  /* the libraries below take their own memory from malloc() */
    uint64_t reserved[4];
} rtk_webrtc_def;

/* The way that one connection takes. */
typedef struct rtk_webrtc_path {
    rtk_connection connection;
    bool relayed; /* through a TURN server, and otherwise direct */
    bool ipv6;
    uint64_t reserved[2];
} rtk_webrtc_path;

/* Datagrams to and from peers, and their bytes: with the headers of DTLS and SCTP, and without
 * those of UDP, IP and TURN. ICE's checks and the rendezvous are not counted. */
typedef struct rtk_webrtc_traffic {
    uint64_t sent_bytes, sent_packets;
    uint64_t received_bytes, received_packets;
    uint64_t reserved[4];
} rtk_webrtc_traffic;

/* No rendezvous, a new invitation and 256 connections. */
RTK_API rtk_webrtc_def rtk_webrtc_defaults(void);

/* Opens a host's transport, gives its invitation and starts to claim a room. The invitation works
 * once rtk_webrtc_room_status() is RTK_OK. Give the transport to rtk_transport_destroy() in the
 * end. That waits until the last messages are acknowledged, for at most half a second. Fails with
 * RTK_BAD_ADDRESS for a bad URL or address, and RTK_IO_FAILED if `authorities` cannot be read. */
RTK_API rtk_status rtk_webrtc_host(const rtk_webrtc_def *def, rtk_transport *transport,
                                   rtk_invitation *invitation);

/* Opens a client's transport likewise, and starts to call the host. A null `def` means the
 * defaults. Text around the invitation is ignored. Fails with RTK_INVITATION_MISTYPED,
 * RTK_INVITATION_CUT or RTK_NEWER_FORMAT. A call that fails later becomes a disconnection with
 * RTK_INVITATION_EXPIRED, RTK_RENDEZVOUS_UNREACHABLE, RTK_RENDEZVOUS_BUSY, RTK_ROOM_FULL,
 * RTK_NO_PATH, RTK_WRONG_KEY (whoever answered is not the host) or RTK_UNREACHABLE (nobody
 * answered). */
RTK_API rtk_status rtk_webrtc_join(const rtk_webrtc_def *def, const char *invitation,
                                   rtk_transport *transport);

/* What rtk_webrtc_join() would say of this text, without using the network. */
RTK_API rtk_status rtk_invitation_check(const char *invitation);

/* The rest take the transport as the calls above made it: keep a copy before wrapping it. For any
 * other transport they return zero, or RTK_BAD_ARGUMENT, and do nothing. */

/* RTK_OK while the invitation leads to this transport. RTK_NOT_CONNECTED during the first attempt,
 * and on a client that has not become the host. Otherwise RTK_RENDEZVOUS_UNREACHABLE,
 * RTK_RENDEZVOUS_BUSY, RTK_PROTOCOL_DIFFERS or RTK_ADDRESS_IN_USE (another host has the room),
 * while it keeps trying. The connections that exist do not depend on this. */
RTK_API rtk_status rtk_webrtc_room_status(const rtk_transport *transport);

/* Returns how many connections are open, and writes the paths of the first `capacity`. */
RTK_API uint32_t rtk_webrtc_paths(const rtk_transport *transport, rtk_webrtc_path *paths,
                                  uint32_t capacity);

/* Totals since the transport was opened. */
RTK_API rtk_webrtc_traffic rtk_webrtc_get_traffic(const rtk_transport *transport);

/* Sleeps until the transport has work to do, a signal arrives, or the time is up. It does that work
 * too, so a host may call this until its room is open, before there is a match to poll. */
RTK_API void rtk_webrtc_wait(const rtk_transport *transport, uint32_t timeout_ms);

#endif
