/* Admission and encryption through libsodium, around any transport. */
#ifndef RETICK_SECURE_H
#define RETICK_SECURE_H

#include <retick/allocator.h>
#include <retick/transport.h>

/* The bytes that encryption adds to each message. */
#define RTK_SECURE_OVERHEAD 18

/* The host's public key and the admission secret, as 64 characters of URL-safe base64. Whoever has
 * it can join, and cannot pose as the host. */
typedef struct rtk_join_key {
    char text[65];
} rtk_join_key;

#define RTK_SECURE_IDENTITY_SIZE 32

typedef struct rtk_secure_def {
    /* For a host whose join key must outlive a restart: RTK_SECURE_IDENTITY_SIZE secret random
     * bytes. Null makes a new key. */
    const uint8_t *identity;
    uint32_t max_connections; /* when full, the oldest unfinished handshake gives way */
    rtk_allocator allocator;
    uint64_t reserved[4];
} rtk_secure_def;

/* A new key and 256 connections. */
RTK_API rtk_secure_def rtk_secure_defaults(void);

/* Replaces a host's `transport` with one that owns it and admits only holders of the `key` that
 * this gives. A null `def` means the defaults. RTK_UNSUPPORTED if libsodium cannot start. */
RTK_API rtk_status rtk_secure_host(const rtk_secure_def *def, rtk_transport *transport,
                                   rtk_join_key *key);

/* The same for a client. White space around the key is ignored. A malformed key is RTK_BAD_KEY;
 * the key of another match becomes a disconnection with RTK_WRONG_KEY. On either side, a
 * reliable message that is missing ends the connection with RTK_PROTOCOL_VIOLATION. */
RTK_API rtk_status rtk_secure_join(const rtk_secure_def *def, const char *key,
                                   rtk_transport *transport);

/* The key by which others join this machine: a host's, or that of a client which has taken over. It
 * takes the transport as the calls above made it. RTK_BAD_STATE for a client that has not stood
 * by. */
RTK_API rtk_status rtk_secure_get_key(const rtk_transport *transport, rtk_join_key *key);

#endif
