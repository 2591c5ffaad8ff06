/* What a host shares with the clients on its own machine. */
#ifndef RETICK_NET_CLIENT_TIES_H
#define RETICK_NET_CLIENT_TIES_H

#include <retick/transport.h>

#include "engine/snapshot/geometry.h"
#include "net/wire/ticks.h"

typedef struct host_ties {
    ticks farthest_trip; /* of the other players, one way, for RTK_DELAY_MATCHING */
    geometry_source geometry;
    const struct rtk_client *lender; /* of frames that it has run already; may be null */
    rtk_transport
        spare; /* the host's own, once it is deposed, for the first client that takes it */
} host_ties;

#endif
