/* A host and its clients on a simulated network, in virtual time. */
#ifndef RETICK_TESTS_RIG_H
#define RETICK_TESTS_RIG_H

#include "tests/net/tap.h"
#include "tests/net/yard.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum {
    RIG_GUESTS = 72,
    RIG_FPS = 60,
    EVENT_KINDS = RTK_NET_DEPOSED + 1,
};

typedef struct event_tally {
    uint32_t count[EVENT_KINDS];
    rtk_net_event last[EVENT_KINDS];
    char text[32]; /* of the last event that had any */
} event_tally;

typedef struct guest {
    rtk_client *client;
    rtk_transport transport;
    tap tap;
    bool frozen;   /* it is not updated */
    int32_t drift; /* of its clock, in parts per million */
    event_tally events;
    uint64_t present;
    bool went_back; /* its present did, while it played */
    uint32_t most_steps;
} guest;

/* Change `def` and `client_def` between rig_init() and the calls that use them. */
typedef struct rig {
    rtk_simnet *network;
    rtk_host_def def;
    rtk_client_def client_def;
    yard_state state;
    rtk_host *host;
    tap tap;
    bool host_frozen;
    bool may_lack_memory;
    event_tally events;
    guest guests[RIG_GUESTS];
    uint32_t count;
    uint64_t epoch_us; /* what every clock reads at the start */
    uint64_t round;
} rig;

extern const rtk_conditions perfect, rough; /* rough is 100 ms, 10 ms of jitter and 5% loss */

/* The yard with the scripted input, to start when every seat is taken. */
void rig_init(rig *test, uint32_t seats, rtk_conditions conditions);

/* The same, with the memory of the host and the clients counted from nothing. */
void rig_init_metered(rig *test, uint32_t seats, rtk_conditions conditions, meter *memory);

/* The same for a scene of the source tree. */
struct match;
void rig_init_scene(rig *test, const char *path, struct match *game, rtk_conditions conditions);

void rig_host(rig *test);
guest *rig_join(rig *test);
guest *rig_join_locally(rig *test);

/* Destroys a guest's client and connection, and has a new client join in its place. */
void rig_rejoin(rig *test, guest *one);

/* Hosts, joins until the match starts, and runs to its first frame. */
void rig_start(rig *test);

/* One rendered frame on every machine. */
void rig_round(rig *test);
void rig_run(rig *test, double seconds);
void rig_run_to(rig *test, uint64_t frame);

/* Ends the match, and checks that every client that is left has the host's hash. */
uint64_t rig_finish(rig *test);

void rig_destroy(rig *test);

uint64_t rig_frame(const rig *test);
rtk_peer_info rig_peer(const rig *test, const guest *one);

rtk_client_info guest_info(const guest *one);
rtk_net_stats guest_stats(const guest *one);
rtk_world *guest_world(const guest *one);
yard_state *guest_state(const guest *one);
rtk_timeline_frames guest_frames(const guest *one);

/* Checks that it has closed, once and for that reason. */
void rig_assert_closed(const guest *one, rtk_status reason);

/* Cuts its connection without a word. */
void rig_unplug(rig *test, guest *one);

/* Checks that a client in state mode has its bodies where the host does, and counts them. */
uint32_t rig_assert_converged(const rig *test, const guest *one);

/* Fits rtk_client_def.read_input. */
void idle_script(void *input, uint64_t frame, rtk_seat seat, void *user);

#endif
