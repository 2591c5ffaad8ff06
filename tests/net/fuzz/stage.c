#include "tests/net/fuzz/stage.h"

#include <retick/snapshot.h>

#include "engine/base/memory.h"
#include "net/host/host.h"
#include "tests/net/fuzz/ear.h"
#include "tests/net/fuzz/heap.h"
#include "tests/net/fuzz/plot.h"
#include "tests/support/fuzz.h"
#include "tests/support/geometry.h"

enum {
    ROUND_US = 1000000 / PLOT_HZ,
    ROUNDS_BETWEEN_MOMENTS = 8,
    CAPTURED_ROUNDS = 10,
    MAX_UPDATES = 24,
    MAX_DOUBLINGS = 10, /* of a round's time, between two updates */
    MEMORY_LIMIT = 16 << 20,
    MAX_PEERS = SCRIPT_NUMBERS + 1,
    ROUND_OF_EARLY_ARRIVAL = 4,
    ROUND_OF_TROUBLE = 44,
    ROUND_OF_CHANGE = 104,
    TAKEOVER_US = 600000,
};

typedef enum story {
    STORY_OF_INPUTS,
    STORY_OF_STATES,
    STORY_OF_LEAVING, /* the clients reconnect, and then the host hands over to the latecomer */
    STORY_OF_LOSS,    /* the host is cut off, and comes back to find that the remote client hosts */
} story;

typedef struct cast {
    story told;
    rtk_transport listener;
    rtk_host *host;
    rtk_client *local; /* plays on the host's machine, and so sees any harm done there */
    rtk_client *remote;
    rtk_client *latecomer;
    yard_state *state;
    rtk_allocator host_allocator;
    uint32_t round;
    uint64_t now_us;
} cast;

typedef struct stage {
    bool built;
    heap memory; /* of the subject's machine */
    cast at_moment;
    rtk_connection last_name; /* of the ear, at the moment */
    ear ear;
} stage;

static stage stages[2][STAGES];

/* One update of each machine, with what it promises */

static void read_events(const rtk_net_event *events, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        bool joining =
            events[i].kind == RTK_NET_JOIN_REQUESTED || events[i].kind == RTK_NET_ADMITTED;
        require(events[i].kind <= RTK_NET_DEPOSED &&
                events[i].size <= (joining ? RTK_MAX_JOIN_PAYLOAD_SIZE : RTK_MAX_MESSAGE_SIZE));
        free(exact_copy(events[i].bytes, events[i].size));
    }
}

static void update_client(rtk_client *client, uint64_t now_us) {
    require(rtk_client_update(client, now_us) == RTK_OK);
    uint32_t count = 0;
    const rtk_net_event *events = rtk_client_events(client, &count);
    read_events(events, count);
    rtk_client_info info = rtk_client_get_info(client);
    require(info.steps <= plot_client().max_steps && info.loaded_bytes <= info.total_bytes);
    require(info.fraction >= 0 && info.fraction <= fix16_one);
    require(rtk_client_get_stats(client).loss <= 100 * RTK_PERCENT);
}

static void update_host(const cast *now) {
    plot_direct_host(now->host, now->round);
    require(rtk_host_update(now->host, now->now_us) == RTK_OK);
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(now->host, &count);
    read_events(events, count);
    if (rtk_host_get_info(now->host).phase == RTK_PHASE_CLOSED) {
        require(now->told >= STORY_OF_LEAVING);
        update_client(now->local, now->now_us); /* which now hears the ear for itself */
        return;
    }

    rtk_peer_info peers[MAX_PEERS];
    rtk_seats taken = 0;
    for (uint32_t i = rtk_host_peers(now->host, peers, MAX_PEERS); i-- > 0;) {
        require((taken & peers[i].seats) == 0);
        taken |= peers[i].seats;
    }
    rtk_host_info info = rtk_host_get_info(now->host);
    require(taken == info.taken && (taken & info.held) == 0);

    update_client(now->local, now->now_us);
    rtk_net_stats local = rtk_client_get_stats(now->local);
    require(local.desyncs == 0 && local.dropped_packets == 0);
    require(rtk_client_get_info(now->local).connected);
}

static void update_remote(const cast *now) {
    plot_direct_client(now->remote, now->round);
    update_client(now->remote, now->now_us);
}

static void destroy_host(const cast *now) {
    rtk_world *world = rtk_timeline_world(rtk_host_timeline(now->host));
    require(rtk_world_validate(world, NULL) == RTK_OK);
    rtk_client_destroy(now->local);
    rtk_host_destroy(now->host);
    rtk_world_destroy(world);
    rtk_release(&now->host_allocator, now->state);
}

static void destroy_client(rtk_client *client) {
    if (client != NULL) {
        rtk_world *world = rtk_timeline_world(rtk_client_timeline(client));
        require(rtk_world_validate(world, NULL) == RTK_OK);
        rtk_client_destroy(client);
    }
}

/* The real match */

static void give_ear(stage *scene, story told, rtk_transport *transport, rtk_allocator *allocator) {
    scene->ear.network = *transport;
    *transport = ear_transport(&scene->ear, told >= STORY_OF_LEAVING);
    *allocator = heap_allocator(&scene->memory);
}

/* So that the match has geometry to offer and to download. */
static void add_rock(rtk_world *world, const rtk_allocator *allocator) {
    rtk_baked *rock = sample_geometry(RTK_SHAPE_HULL, 4, 0, allocator);
    require(add_baked_body(world, rock, UNSCALED, rtk_vec3_make(RTK_INT(4), RTK_ONE, 0)) != 0);
    rtk_baked_release(rock);
}

/* `listening` is the stage if the new machine is its subject, and otherwise null. */
static void create_host(cast *now, rtk_simnet *network, stage *listening) {
    rtk_host_def def = plot_host(now->told == STORY_OF_STATES ? RTK_MODE_STATE : RTK_MODE_INPUTS);
    def.migrate = now->told >= STORY_OF_LEAVING;
    def.takeover_us = TAKEOVER_US;
    require(rtk_simnet_listen(network, &now->listener) == RTK_OK);
    def.transport = now->listener;
    if (listening != NULL) {
        give_ear(listening, now->told, &def.transport, &now->host_allocator);
    }
    now->state = rtk_allocate(&now->host_allocator, 1, sizeof *now->state);
    def.state = now->state;
    require(now->state != NULL);
    require(yard_create(PLOT_SEATS, PLOT_HZ, &now->host_allocator, &def.world, def.state) ==
            RTK_OK);
    add_rock(def.world, &now->host_allocator);
    require(rtk_host_create(&def, &now->host) == RTK_OK);

    rtk_client_def local = plot_client();
    local.world.allocator = now->host_allocator;
    require(rtk_host_join(now->host, &local, &now->local) == RTK_OK);
}

static rtk_client *create_client(rtk_simnet *network, story told, stage *listening) {
    rtk_client_def def = plot_client();
    require(rtk_simnet_dial(network, &def.transport) == RTK_OK);
    if (listening != NULL) {
        give_ear(listening, told, &def.transport, &def.world.allocator);
    }
    rtk_client *client = NULL;
    require(rtk_client_create(&def, &client) == RTK_OK);
    require(rtk_client_set_join_payload(client, "s\0name", 6) == RTK_OK);
    return client;
}

static void trouble_host(const cast *now, rtk_simnet *network) {
    bool leaves = now->told == STORY_OF_LEAVING;
    if (now->round == ROUND_OF_TROUBLE) {
        (void)rtk_simnet_set_fault(network, &now->listener,
                                   leaves ? RTK_FAULT_NEW_ADDRESS : RTK_FAULT_OUTAGE);
    } else if (now->round == ROUND_OF_CHANGE && leaves) {
        rtk_host_close(now->host);
    } else if (now->round == ROUND_OF_CHANGE) {
        (void)rtk_simnet_set_fault(network, &now->listener, RTK_FAULT_NONE);
    }
}

static void play_round(cast *now, rtk_simnet *network) {
    now->round++;
    now->now_us += ROUND_US;
    rtk_simnet_update(network, now->now_us);
    bool migrates = now->told >= STORY_OF_LEAVING;
    if (migrates) {
        trouble_host(now, network);
    }
    update_host(now);
    update_remote(now);
    if (now->round == (migrates ? ROUND_OF_EARLY_ARRIVAL : ROUND_OF_ARRIVAL)) {
        now->latecomer = create_client(network, now->told, NULL);
        require(!migrates || rtk_client_stand_by(now->latecomer) == RTK_OK);
    } else if (now->round == ROUND_OF_DEPARTURE && !migrates) {
        rtk_client_leave(now->latecomer);
    } else if (now->latecomer != NULL) {
        update_client(now->latecomer, now->now_us);
    }
}

static rtk_simnet *create_network(void) {
    rtk_simnet_def def = rtk_simnet_defaults();
    def.conditions = (rtk_conditions){.round_trip_us = 40000, .loss = 3 * RTK_PERCENT};
    rtk_simnet *network = NULL;
    require(rtk_simnet_create(&def, &network) == RTK_OK);
    return network;
}

/* Marks the subject's heap at the moment, and plays on for the sake of `notes`, if there are any.
 */
static void build(subject who, uint32_t index, FILE *notes) {
    stage *scene = &stages[who][index];
    require(!scene->built);
    rtk_simnet *network = create_network();
    cast now = {.told = (story)(index / STAGE_MOMENTS)};
    create_host(&now, network, who == SUBJECT_HOST ? scene : NULL);
    now.remote = create_client(network, now.told, who == SUBJECT_CLIENT ? scene : NULL);
    require(now.told != STORY_OF_LOSS || rtk_client_stand_by(now.remote) == RTK_OK);
    while (now.round < index % STAGE_MOMENTS * ROUNDS_BETWEEN_MOMENTS) {
        play_round(&now, network);
    }
    heap_mark(&scene->memory);
    scene->at_moment = now;
    scene->last_name = scene->ear.last_name;
    scene->built = true;
    scene->ear.notes = notes;
    for (uint32_t i = 0; notes != NULL && i < CAPTURED_ROUNDS; i++) {
        script_write(notes, (record){.verb = HEAR_UPDATE});
        play_round(&now, network);
    }
    destroy_client(now.latecomer);
    destroy_client(now.remote);
    destroy_host(&now);
    rtk_simnet_destroy(network);
    ear_close(&scene->ear);
}

void stage_capture(subject who, uint32_t index, FILE *file) {
    fputc((int)index, file);
    build(who, index, file);
}

/* The script */

static uint64_t dropped_by(subject who, const cast *now) {
    return who == SUBJECT_HOST ? rtk_host_get_info(now->host).dropped_packets
                               : rtk_client_get_stats(now->remote).dropped_packets;
}

static uint64_t play_script(subject who, stage *scene) {
    cast now = scene->at_moment;
    heap_revive(&scene->memory);
    uint64_t dropped_before = dropped_by(who, &now);
    uint32_t doublings = 0;
    for (uint32_t i = 0; i < MAX_UPDATES && ear_next_update(&scene->ear, &doublings); i++) {
        now.round++;
        now.now_us += (uint64_t)ROUND_US << (doublings <= MAX_DOUBLINGS ? doublings : 0);
        (who == SUBJECT_HOST ? update_host : update_remote)(&now);
    }
    uint64_t dropped = dropped_by(who, &now) - dropped_before;
    if (who == SUBJECT_HOST) {
        destroy_host(&now);
    } else {
        destroy_client(now.remote);
    }
    require(scene->memory.bytes == 0 && scene->memory.peak_bytes < MEMORY_LIMIT);
    return dropped;
}

uint64_t stage_play(subject who, const uint8_t *input, size_t size) {
    /* All at once, or libFuzzer would credit an input with the real match that led up to it. */
    for (uint32_t index = 0; index < STAGES; index++) {
        if (!stages[who][index].built) {
            build(who, index, NULL);
        }
    }
    if (size == 0) {
        return 0;
    }
    stage *scene = &stages[who][input[0] % STAGES];
    ear_listen(&scene->ear, (script){input + 1, size - 1}, scene->last_name);
    uint64_t dropped = play_script(who, scene);
    ear_close(&scene->ear);
    return dropped;
}
