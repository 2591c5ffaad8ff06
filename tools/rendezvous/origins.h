/* Limits on what one client may use, whatever number of connections it makes. An *origin* is an
 * IPv4 address, or the first 64 bits of an IPv6 address, since a client may choose the rest. */
#ifndef RETICK_TOOLS_RENDEZVOUS_ORIGINS_H
#define RETICK_TOOLS_RENDEZVOUS_ORIGINS_H

#include <glib.h>

#include "tools/rendezvous/allowance.h"

/* An IPv4 address is mapped into IPv6, as ::ffff:a.b.c.d. */
typedef struct ip_address {
    uint8_t bytes[16];
} ip_address;

bool ip_address_parse(const char *text, ip_address *address);
bool ip_address_is_loopback(ip_address address);

/* Reads the last address of an X-Forwarded-For header. The proxy wrote that one, and the client may
 * have made up the others. */
bool ip_address_parse_forwarded(const char *header, ip_address *address);

typedef struct origin {
    char name[sizeof "6-0123456789abcdef"];
    uint64_t connections;
    allowance arrivals;
} origin;

typedef struct origins {
    GTree *by_name;
    uint64_t max_connections; /* of each, and as many may arrive in BURST_SECONDS */
} origins;

typedef enum origin_verdict {
    ORIGIN_WELCOME,
    ORIGIN_BUSY,    /* past a limit: to be told so */
    ORIGIN_FLOODING /* past twice the limit: not worth a handshake */
} origin_verdict;

origins origins_create(uint64_t max_connections);
void origins_destroy(origins *all);

/* Counts a connection, until origin_leave(), whatever the verdict. */
origin_verdict origins_enter(origins *all, ip_address address, origin **entered);
void origin_leave(origin *entered);

void origins_tick(origins *all);

#endif
