#include <retick/rig.h>

#include <retick/migration.h>

#include "engine/base/memory.h"
#include "net/checks.h"
#include "net/host/host.h"

enum {
    DEFAULT_FPS = 60,
    MOST_FPS = 1000,
    MICROSECONDS = 1000000,
};

typedef struct member {
    rtk_rig_player player;
    bool local;
    bool gone; /* its machine has crashed or quit */
    struct member *next;
} member;

struct rtk_rig {
    rtk_allocator allocator;
    rtk_simnet *network;
    rtk_host *host; /* the first */
    rtk_transport listener;
    bool host_gone;
    member *members; /* in the order in which they joined */
    uint32_t machines;
    uint32_t fps;
    bool watch;
    uint64_t round;
    uint64_t now_us;
};

rtk_rig_def rtk_rig_defaults(void) {
    return (rtk_rig_def){.host = rtk_host_defaults(),
                         .network = rtk_simnet_defaults(),
                         .fps = DEFAULT_FPS,
                         .watch = true};
}

rtk_status rtk_rig_create(const rtk_rig_def *def, rtk_rig **rig) {
    if (def == NULL || rig == NULL || !reserved_is_zero(def) || def->fps == 0 ||
        def->fps > MOST_FPS) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_rig *made = rtk_allocate(&def->network.allocator, 1, sizeof *made);
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    *made = (rtk_rig){
        .allocator = def->network.allocator, .machines = 1, .fps = def->fps, .watch = def->watch};
    rtk_host_def host = def->host;
    rtk_status status = rtk_simnet_create(&def->network, &made->network);
    status = status == RTK_OK ? rtk_simnet_listen(made->network, &made->listener) : status;
    host.transport = made->listener;
    status = status == RTK_OK ? rtk_host_create(&host, &made->host) : status;
    if (status != RTK_OK) {
        rtk_rig_destroy(made);
        return status;
    }
    *rig = made;
    return RTK_OK;
}

static void destroy_member(const rtk_rig *rig, member *one) {
    rtk_ledger_destroy(one->player.ledger);
    rtk_view_destroy(one->player.view);
    rtk_client_destroy(one->player.client);
    rtk_transport_destroy(&one->player.transport);
    rtk_release(&rig->allocator, one);
}

void rtk_rig_destroy(rtk_rig *rig) {
    if (rig == NULL) {
        return;
    }
    while (rig->members != NULL) {
        member *first = rig->members;
        rig->members = first->next;
        destroy_member(rig, first);
    }
    rtk_host_destroy(rig->host);
    rtk_simnet_destroy(rig->network);
    rtk_allocator allocator = rig->allocator;
    rtk_release(&allocator, rig);
}

static rtk_status connect_member(const rtk_rig *rig, rtk_client_def def, member *one) {
    rtk_rig_player *player = &one->player;
    if (one->local) {
        return rtk_host_join(rig->host, &def, &player->client);
    }
    rtk_status status = rtk_simnet_dial(rig->network, &player->transport);
    def.transport = player->transport;
    return status == RTK_OK ? rtk_client_create(&def, &player->client) : status;
}

static rtk_status start_watching(rtk_rig_player *player) {
    rtk_timeline *timeline = rtk_client_timeline(player->client);
    rtk_status status = rtk_view_create(timeline, NULL, &player->view);
    return status == RTK_OK ? rtk_ledger_create(timeline, NULL, &player->ledger) : status;
}

rtk_status rtk_rig_join(rtk_rig *rig, const rtk_client_def *def, bool local,
                        const rtk_rig_player **player) {
    member *added = def != NULL ? rtk_allocate(&rig->allocator, 1, sizeof *added) : NULL;
    if (added == NULL) {
        return def != NULL ? RTK_NO_MEMORY : RTK_BAD_ARGUMENT;
    }
    added->local = local;
    added->gone = local && rig->host_gone;
    rtk_status status = connect_member(rig, *def, added);
    if (status == RTK_OK && rig->host->def.migrate) {
        status = rtk_client_stand_by(added->player.client);
    }
    status = status == RTK_OK && rig->watch ? start_watching(&added->player) : status;
    if (status != RTK_OK) {
        destroy_member(rig, added);
        return status;
    }
    member **last = &rig->members;
    while (*last != NULL) {
        last = &(*last)->next;
    }
    *last = added;
    rig->machines += local ? 0 : 1;
    if (player != NULL) {
        *player = &added->player;
    }
    return RTK_OK;
}

static rtk_status render(member *one, uint64_t now_us) {
    if (one->gone) {
        return RTK_OK;
    }
    rtk_rig_player *player = &one->player;
    bool was_open = rtk_client_get_info(player->client).phase != RTK_PHASE_CLOSED;
    rtk_status status = rtk_client_update(player->client, now_us);
    rtk_client_info info = rtk_client_get_info(player->client);
    if (player->view != NULL) {
        status = first_failure(status, rtk_view_update(player->view, info.fraction, now_us));
        status = first_failure(
            status, rtk_ledger_update(player->ledger, &player->notices, &player->notice_count));
    }
    return first_failure(status, was_open && info.phase == RTK_PHASE_CLOSED ? info.reason : RTK_OK);
}

/* The machines' frames are spread evenly over the round. */
static void move_clock(rtk_rig *rig, uint32_t machine) {
    rig->now_us = (rig->round * rig->machines + machine) * MICROSECONDS /
                  ((uint64_t)rig->machines * rig->fps);
    rtk_simnet_update(rig->network, rig->now_us);
}

static rtk_status render_host(const rtk_rig *rig) {
    rtk_status status = rig->host_gone ? RTK_OK : rtk_host_update(rig->host, rig->now_us);
    for (member *one = rig->members; one != NULL; one = one->next) {
        status = one->local ? first_failure(status, render(one, rig->now_us)) : status;
    }
    return status;
}

/* Null for an unknown one. */
static member *find_member(const rtk_rig *rig, const rtk_rig_player *player) {
    member *one = rig->members;
    while (one != NULL && &one->player != player) {
        one = one->next;
    }
    return one;
}

rtk_status rtk_rig_update(rtk_rig *rig, const rtk_rig_player *player, uint64_t now_us) {
    member *one = find_member(rig, player);
    if (now_us < rig->now_us || (player != NULL && one == NULL)) {
        return RTK_BAD_ARGUMENT;
    }
    rig->now_us = now_us;
    rig->round = now_us * rig->fps / MICROSECONDS + 1; /* the first that is still to come */
    rtk_simnet_update(rig->network, now_us);
    return one == NULL || one->local ? render_host(rig) : render(one, now_us);
}

rtk_status rtk_rig_advance(rtk_rig *rig) {
    move_clock(rig, 0);
    rtk_status status = render_host(rig);
    uint32_t machine = 0;
    for (member *one = rig->members; one != NULL; one = one->next) {
        if (!one->local) {
            move_clock(rig, ++machine);
            status = first_failure(status, render(one, rig->now_us));
        }
    }
    rig->round++;
    return status;
}

rtk_status rtk_rig_run(rtk_rig *rig, uint64_t duration_us) {
    rtk_status status = RTK_OK;
    uint64_t start = rig->round;
    while (status == RTK_OK && (rig->round - start) * MICROSECONDS / rig->fps < duration_us) {
        status = rtk_rig_advance(rig);
    }
    return status;
}

/* Losing machines */

/* Gives the member that has the machine to itself, or null for the first host's machine. */
static rtk_status find_machine(const rtk_rig *rig, const rtk_rig_player *player, member **owner) {
    member *one = rig != NULL ? find_member(rig, player) : NULL;
    if (rig == NULL || (player != NULL && one == NULL)) {
        return RTK_BAD_ARGUMENT;
    }
    *owner = one != NULL && !one->local ? one : NULL;
    return (one != NULL ? one->gone : rig->host_gone) ? RTK_BAD_STATE : RTK_OK;
}

static bool shares_machine(const member *one, const member *owner) {
    return owner != NULL ? one == owner : one->local;
}

static void switch_off(rtk_rig *rig, const member *owner) {
    rig->host_gone |= owner == NULL;
    for (member *one = rig->members; one != NULL; one = one->next) {
        if (shares_machine(one, owner)) {
            one->gone = true;
            one->player.notice_count = 0;
        }
    }
}

rtk_status rtk_rig_set_fault(rtk_rig *rig, const rtk_rig_player *player, rtk_simnet_fault fault) {
    member *owner = NULL;
    rtk_status status = find_machine(rig, player, &owner);
    if (status == RTK_OK) {
        const rtk_transport *transport = owner != NULL ? &owner->player.transport : &rig->listener;
        status = rtk_simnet_set_fault(rig->network, transport, fault);
    }
    if (status == RTK_OK && fault == RTK_FAULT_CRASH) {
        switch_off(rig, owner);
    }
    return status;
}

rtk_status rtk_rig_quit(rtk_rig *rig, const rtk_rig_player *player) {
    member *owner = NULL;
    rtk_status status = find_machine(rig, player, &owner);
    if (status != RTK_OK) {
        return status;
    }
    for (const member *one = rig->members; one != NULL; one = one->next) {
        if (shares_machine(one, owner)) {
            rtk_client_leave(one->player.client);
        }
    }
    if (owner == NULL) {
        rtk_host_close(rig->host);
    }
    rtk_transport_destroy(owner != NULL ? &owner->player.transport : &rig->listener);
    switch_off(rig, owner);
    return RTK_OK;
}

const rtk_rig_player *rtk_rig_successor(const rtk_rig *rig) {
    const rtk_rig_player *latest = NULL;
    reign name = 0;
    for (const member *one = rig->members; one != NULL; one = one->next) {
        const rtk_host *host = rtk_client_host(one->player.client);
        if (host != NULL && host->history.current > name) {
            latest = &one->player;
            name = host->history.current;
        }
    }
    return latest;
}

uint64_t rtk_rig_now_us(const rtk_rig *rig) {
    return rig->now_us;
}

rtk_host *rtk_rig_host(const rtk_rig *rig) {
    const rtk_rig_player *successor = rtk_rig_successor(rig);
    return successor != NULL ? rtk_client_host(successor->client) : rig->host;
}

rtk_simnet *rtk_rig_network(const rtk_rig *rig) {
    return rig->network;
}
