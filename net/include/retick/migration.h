/* Host migration: the match outlives its host. It needs input mode, and a transport that can redial
 * and stand by (rtk_redialler).
 *
 * The host sets `migrate` in its definition, and each client that could host calls
 * rtk_client_stand_by(). When the host leaves or is lost, the clients agree on one of those, and go
 * on from the latest frame that any of them has confirmed. Each keeps its seats, its ticket and its
 * timeline, with all that is attached to it, and gets RTK_NET_HOST_CHANGED.
 *
 * A host that was only cut off gets RTK_NET_DEPOSED once it hears of its successor. Its first local
 * client then takes its transport, and comes back as a player: go on updating both. */
#ifndef RETICK_MIGRATION_H
#define RETICK_MIGRATION_H

#include <retick/client.h>
#include <retick/host.h>

/* Offers a client's machine as a successor, in case its host migrates. Call it once, at any time.
 * RTK_CANNOT_MIGRATE if the client's transport cannot stand by, or RTK_NO_MEMORY. */
RTK_API rtk_status rtk_client_stand_by(rtk_client *client);

/* The host that a client runs since it took over, or null. It has the old host's settings. The
 * client updates it, hands it on when it leaves, and destroys it with itself: do none of those, and
 * read its events after each update of the client. */
RTK_API rtk_host *rtk_client_host(const rtk_client *client);

#endif
