/* A client's connection to its host, and when to give up on it. */
#ifndef RETICK_NET_CLIENT_CONNECTION_H
#define RETICK_NET_CLIENT_CONNECTION_H

#include <retick/client.h>

#include "net/session/update_time.h"
#include "net/wire/link.h"

/* All zero is one that is yet to be made. */
typedef struct host_connection {
    peer_link link;
    bool local;    /* to a host in this process, which cannot time out */
    bool made;     /* there has been one; the link has none while the client looks for another */
    bool closed;   /* for good */
    bool welcomed; /* on the present one */
    rtk_status trouble;   /* that the transport last gave, as it went on trying to connect */
    bool answered;        /* by the host: with a welcome, or by asking it to wait */
    uint64_t waited_us;   /* for that */
    uint64_t throttle_us; /* see net/session/throttle.h */
} host_connection;

static inline bool connection_is_open(const host_connection *connection) {
    return connection->link.connection != 0 && !connection->closed;
}

/* Call at the start of each update. */
void rtk_connection_take_time(host_connection *connection, const update_time *time);

/* RTK_UNREACHABLE or RTK_HOST_LOST once it is time to give up. */
rtk_status rtk_connection_check(const host_connection *connection, const rtk_client_def *def,
                                uint64_t now_us);

void rtk_connection_close(host_connection *connection);

#endif
