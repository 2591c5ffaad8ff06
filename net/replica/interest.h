/* Which bodies matter to whom. */
#ifndef RETICK_NET_REPLICA_INTEREST_H
#define RETICK_NET_REPLICA_INTEREST_H

#include <retick/host.h>

#include "engine/base/id_map.h"
#include "net/replica/replica.h"

typedef struct sighting {
    rtk_id body;
    uint32_t slot;
    uint32_t distance; /* in whole metres, from the nearest of the viewer's bodies */
    rtk_seat owner;
    bool dynamic;
    bool own;      /* the viewer's */
    bool touching; /* one of the viewer's */
} sighting;

typedef ARRAY(rtk_id) id_list;

struct replicator {
    const rtk_host_def *def;
    rtk_timeline *timeline;
    rtk_allocator allocator;
    uint32_t hz;
    id_list owned; /* by any seat */
    bool owned_is_known;
    id_list always;

    /* The last survey. */
    ARRAY(sighting) sightings; /* the viewer's own first, then the nearest */
    id_list joints;            /* between bodies that were sighted */

    id_list changed;
    ARRAY(uint32_t) sighting_of; /* by slot, plus one; zero between surveys */
};

/* Finds what is relevant to the seats, given the bodies that they hold. False if memory runs out.
 */
bool rtk_replicator_survey(replicator *bodies, rtk_seats viewer, const id_map *held);

#endif
