/* A test rig: a host and its clients on the simulated network, in one process and in virtual time.
 * Each client comes with a view and a ledger.
 *
 *     rtk_rig_create(&def, &rig);
 *     rtk_rig_join(rig, &client_def, false, &first);
 *     rtk_rig_join(rig, &client_def, false, &second);
 *     rtk_rig_run(rig, 10000000);
 */
#ifndef RETICK_RIG_H
#define RETICK_RIG_H

#include <retick/client.h>
#include <retick/host.h>
#include <retick/ledger.h>
#include <retick/simnet.h>
#include <retick/view.h>

typedef struct rtk_rig rtk_rig;

typedef struct rtk_rig_def {
    rtk_host_def host;      /* the rig gives it a transport */
    rtk_simnet_def network; /* its allocator is the rig's too */
    uint32_t fps;           /* rendered frames per second on each machine, 1 to 1,000 (60) */
    bool watch;             /* each client gets a view and a ledger (true) */
    uint64_t reserved[4];
} rtk_rig_def;

/* One client of a rig. It lasts until the rig is destroyed. */
typedef struct rtk_rig_player {
    rtk_client *client;
    rtk_view *view;            /* these two are null unless the rig watches */
    rtk_ledger *ledger;        /* the rig reads it, into `notices` */
    const rtk_notice *notices; /* the ledger's news in the last rendered frame */
    uint32_t notice_count;
    rtk_transport transport; /* for rtk_simnet_set_link(); zero on the host's own machine */
    uint64_t reserved[4];
} rtk_rig_player;

/* The defaults given above, with a host's and a network's. Give the host a game and a world. */
RTK_API rtk_rig_def rtk_rig_defaults(void);

/* Fails as rtk_simnet_create() and rtk_host_create() do. */
RTK_API rtk_status rtk_rig_create(const rtk_rig_def *def, rtk_rig **rig);

/* Destroys the host and the clients, but not the host's world. Null is allowed. */
RTK_API void rtk_rig_destroy(rtk_rig *rig);

/* Adds a client, at any time: on the host's own machine if `local`, and otherwise on one of its
 * own. The rig gives it a transport, and has it stand by if the host migrates. `player` may be
 * null. Fails as rtk_client_create() does. */
RTK_API rtk_status rtk_rig_join(rtk_rig *rig, const rtk_client_def *def, bool local,
                                const rtk_rig_player **player);

/* Every machine renders one frame, each at its own moment. Gives the first failure of an update, or
 * the reason of a client that has closed in this frame. */
RTK_API rtk_status rtk_rig_advance(rtk_rig *rig);

/* Advances for that long, or until a failure. */
RTK_API rtk_status rtk_rig_run(rtk_rig *rig, uint64_t duration_us);

/* One machine renders a frame, at a time of your choice: to follow a real clock, to stall a machine
 * or to time it. A null `player`, or a local one, means the first host's. Fails as
 * rtk_rig_advance() does, and with RTK_BAD_ARGUMENT for a time before rtk_rig_now_us() or another
 * rig's player. */
RTK_API rtk_status rtk_rig_update(rtk_rig *rig, const rtk_rig_player *player, uint64_t now_us);

/* Has a fault befall a machine, which is named as above. One that has crashed is no longer updated.
 * RTK_BAD_STATE if it has crashed or quit, and RTK_BAD_ARGUMENT for another rig's player. */
RTK_API rtk_status rtk_rig_set_fault(rtk_rig *rig, const rtk_rig_player *player,
                                     rtk_simnet_fault fault);

/* Has a machine quit cleanly: its clients leave, and a host hands the match on. Fails likewise. */
RTK_API rtk_status rtk_rig_quit(rtk_rig *rig, const rtk_rig_player *player);

/* The player who took over as host most recently, and has not been deposed; or null. */
RTK_API const rtk_rig_player *rtk_rig_successor(const rtk_rig *rig);

/* The virtual time of the last update. */
RTK_API uint64_t rtk_rig_now_us(const rtk_rig *rig);

/* For what the rig does not do itself, such as changing the conditions. The host is the
 * successor's, if there is one. */
RTK_API rtk_host *rtk_rig_host(const rtk_rig *rig);
RTK_API rtk_simnet *rtk_rig_network(const rtk_rig *rig);

#endif
