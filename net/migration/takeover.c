#include "net/migration/takeover.h"

#include "net/client/client.h"
#include "net/host/inheritance.h"
#include "net/transport/transport.h"

enum {
    CLIENTS_LEAD = 4 /* frames at BASE_HZ, by which the clients are taken to be ahead of a host */
};

void rtk_owned_hosts_destroy(owned_host *hosts, const rtk_allocator *allocator) {
    while (hosts != NULL) {
        owned_host *earlier = hosts->earlier;
        rtk_host_destroy(hosts->host);
        rtk_world_destroy(hosts->world);
        RELEASE_ALL(allocator, hosts->state, hosts);
        hosts = earlier;
    }
}

static rtk_host_def definition_of(const rtk_client *client, const estate *members,
                                  const owned_host *made) {
    rtk_host_def def = members->settings;
    def.game = client->def.game;
    def.sharing = client->def.sharing;
    def.world = made->world;
    def.state = def.game.state != NULL ? made->state : NULL;
    def.transport = client->def.transport;
    def.open_seats = client->welcome.open_seats;
    def.hash_interval = client->welcome.hash_interval;
    def.takeover_us = client->welcome.takeover_us;
    def.migrate = true;
    return def;
}

/* The match goes on from about where the clients have predicted to, so that none of them waits. */
static ticks starting_clock(const rtk_client *client, const rtk_host_def *settings) {
    rtk_timeline_frames frames = client_frames(client);
    const clock_sync *sync = &client->clock.sync;
    ticks present = ticks_from_frame(frames.present);
    ticks confirmed = ticks_from_frame(frames.confirmed);
    ticks clock = (sync->running && sync->position < present ? sync->position : present) -
                  ticks_at(client->welcome.hz, CLIENTS_LEAD);
    if (frames.confirmed > settings->first_frame) {
        return clock > confirmed ? clock : confirmed;
    }
    return sync->running ? clock
                         : confirmed - ticks_from_us(settings->countdown_us, client->welcome.hz);
}

static rtk_status make_host(rtk_client *client, const ballot *votes, const outcome *result,
                            owned_host *made) {
    blob checkpoint = {0};
    inheritance legacy = {.def = definition_of(client, votes->members, made),
                          .now_us = client->time.now_us,
                          .point = client_point(client),
                          .checkpoint = &checkpoint,
                          .level = rtk_client_held_level(client),
                          .geometry = rtk_source_of_world(client->world),
                          .level_geometry = rtk_source_of_cache(&client->geometry),
                          .inputs = &client->remote.log,
                          .story = &client->story,
                          .history = result->history,
                          .started = result->started,
                          .last_frame =
                              client->match.ended ? client->match.last_frame : result->last_frame,
                          .clock = starting_clock(client, &votes->members->settings),
                          .members = votes->members,
                          .successors = client->search.successors,
                          .successor_count = client->search.count,
                          .former_host = result->host_gone ? NULL : &client->search.host.contact};
    rtk_lineage_fork(&legacy.history, legacy.point, client->welcome.peer);
    rtk_status status =
        rtk_save_checkpoint(&checkpoint, &client->allocator, client->timeline, NAMES_ONLY);
    status = status == RTK_OK ? rtk_host_inherit(&legacy, &made->host) : status;
    rtk_blob_free(&checkpoint, &client->allocator);
    return status;
}

static rtk_status prepare(rtk_client *client, const ballot *votes, const outcome *result,
                          owned_host *made, rtk_transport *inward) {
    rtk_world_def world = client->def.world;
    world.settings.hz = client->welcome.hz;
    made->state = rtk_allocate(&client->allocator, struct_size(client->def.game.state) + 1, 1);
    rtk_status status =
        made->state != NULL ? rtk_world_create(&world, &made->world) : RTK_NO_MEMORY;
    status = status == RTK_OK ? make_host(client, votes, result, made) : status;
    status = status == RTK_OK ? rtk_host_dial_loopback(made->host, inward) : status;
    if (status != RTK_OK && made->host != NULL) {
        rtk_host_discard(made->host);
        made->host = NULL;
    }
    return status;
}

static void claim_transport(const rtk_client *client) {
    const host_search *search = &client->search;
    for (uint32_t i = 0; i < search->count; i++) {
        if (search->successors[i].peer == client->welcome.peer) {
            transport_take_over(&client->def.transport, &search->successors[i].contact);
        }
    }
}

rtk_status rtk_take_over(rtk_client *client, const ballot *votes, const outcome *result,
                         owned_host **hosts) {
    owned_host *made = rtk_allocate(&client->allocator, 1, sizeof *made);
    rtk_transport inward;
    rtk_status status =
        made != NULL ? prepare(client, votes, result, made, &inward) : RTK_NO_MEMORY;
    if (status != RTK_OK) {
        rtk_owned_hosts_destroy(made, &client->allocator);
        return status;
    }
    made->earlier = *hosts;
    *hosts = made;
    claim_transport(client);
    rtk_client_move_in(client, &inward, &made->host->loopback.ties);
    for (uint32_t i = 0; i < votes->callers->count; i++) {
        const caller *one = &votes->callers->items[i];
        rtk_host_adopt(made->host, one->connection, &one->pledge);
    }
    transport_flush(&made->host->def.transport);
    return RTK_OK;
}
