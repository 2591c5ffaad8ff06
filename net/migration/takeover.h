/* Making a host from a client's confirmed frame. */
#ifndef RETICK_NET_MIGRATION_TAKEOVER_H
#define RETICK_NET_MIGRATION_TAKEOVER_H

#include <retick/host.h>

#include "net/migration/election.h"

/* A host that a client owns, with what the host borrows. */
typedef struct owned_host {
    rtk_host *host;
    rtk_world *world;
    void *state;
    struct owned_host *earlier; /* that was deposed, and that the game may still refer to */
} owned_host;

/* Puts a new host at the head of the list, gives it the client's transport and the callers, and
 * makes the client a local one of it. A failure changes nothing. */
rtk_status rtk_take_over(rtk_client *client, const ballot *votes, const outcome *result,
                         owned_host **hosts);

/* Destroys a whole list. Null is allowed. */
void rtk_owned_hosts_destroy(owned_host *hosts, const rtk_allocator *allocator);

#endif
