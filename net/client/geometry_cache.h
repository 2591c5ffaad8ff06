/* The baked geometry that a client keeps for its host. net/session/geometry_supply.h has the
 * method.
 */
#ifndef RETICK_NET_CLIENT_GEOMETRY_CACHE_H
#define RETICK_NET_CLIENT_GEOMETRY_CACHE_H

#include <retick/client.h>

#include "engine/snapshot/geometry.h"
#include "net/session/blob.h"
#include "net/wire/link.h"

typedef struct geometry_offer {
    rtk_content_name name;
    uint32_t size;
} geometry_offer;

typedef struct geometry_shelf {
    baked_set set;
    uint64_t bytes; /* of its members, as they are saved */
} geometry_shelf;

/* Zero all but the first three members. */
typedef struct geometry_cache {
    const rtk_client_def *def;
    const rtk_world *world;
    peer_link *link;
    geometry_source host; /* for a client on the host's machine */

    geometry_shelf found, downloaded;
    uint32_t updates_to_tidy;

    ARRAY(geometry_offer) wanted; /* in the order that they will come */
    uint64_t wanted_bytes;
    blob arriving;               /* of the first of them */
    uint64_t received, reported; /* bytes, ever */
    uint64_t loaded, total;      /* bytes, for a progress bar */
} geometry_cache;

void rtk_cache_release(geometry_cache *cache);

/* It borrows the cache. */
geometry_source rtk_source_of_cache(const geometry_cache *cache);

/* These read the messages of those names. RTK_PROTOCOL_VIOLATION for one that is to be dropped; any
 * other failure is the end of the connection. */
rtk_status rtk_cache_read_offer(geometry_cache *cache, bit_reader *message);
rtk_status rtk_cache_read_chunk(geometry_cache *cache, bit_reader *message);
rtk_status rtk_cache_read_forget(geometry_cache *cache, bit_reader *message);

/* For a new connection, whose host relies on nothing and is sending nothing. */
void rtk_cache_reconnect(geometry_cache *cache);

/* Call in each update in which no checkpoint or level is on its way or waiting. Now and then it
 * lets go of what neither the host nor the world needs. */
void rtk_cache_tidy(geometry_cache *cache);

#endif
