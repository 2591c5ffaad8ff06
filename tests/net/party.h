/* Machines that play a very small game on the library's rig, and a witness on each that checks what
 * reconnection and migration promise. */
#ifndef RETICK_TESTS_PARTY_H
#define RETICK_TESTS_PARTY_H

#include <retick/fixed.h>
#include <retick/net.h>

#include "tests/support/suite.h"

enum {
    PARTY_MACHINES = 8,
    PARTY_SEATS = 6,
    PARTY_FRAMES = 8192, /* the most that a match may last */
    PARTY_LEVELS = 3,
    PARTY_EVENT_KINDS = RTK_NET_DEPOSED + 1,
};

#define SECOND UINT64_C(1000000)

typedef struct party_state {
    uint32_t heard[PARTY_MACHINES]; /* commands from each, which are numbered */
    uint32_t out_of_turn;           /* commands that were not the next */
    uint64_t digest;                /* of every input and command, with its frame */
    uint8_t level;
    rtk_id balls[PARTY_SEATS];
    uint32_t departures[PARTY_SEATS];
} party_state;

typedef struct machine {
    const rtk_rig_player *player;
    uint32_t players;
    bool gone;          /* it has crashed or quit */
    bool may_close;     /* by itself */
    bool may_go_back;   /* since it has confirmed frames that nobody else heard of */
    uint64_t period_us; /* between its updates; 0 for every round */
    uint64_t updated_us;

    uint32_t events[PARTY_EVENT_KINDS];
    rtk_net_event last[PARTY_EVENT_KINDS];
    rtk_client_info admitted; /* as it first was when ready */
    uint32_t sent;            /* commands */
    rtk_recorder *recorder;

    uint64_t first_frame, confirmed;
    uint64_t confirmed_us;
    uint64_t longest_wait_us;                    /* between two confirmed frames */
    uint64_t hashes[PARTY_LEVELS][PARTY_FRAMES]; /* of the confirmed frames that it has looked at */
    uint64_t notices[PARTY_FRAMES];              /* a digest of each frame's confirmed events */
    uint8_t verdicts[8 * PARTY_FRAMES];          /* the last for each serial, plus 1 */
} machine;

/* Change `def` and `client_def` between party_create() and the calls that use them. */
typedef struct party {
    rtk_rig_def def;
    rtk_client_def client_def;
    party_state state;
    rtk_rig *rig;
    rtk_random random;
    bool dedicated; /* otherwise the first machine is the first host's */
    bool quiet;     /* no more commands are sent */
    bool may_lack_memory;
    uint32_t depositions; /* of the first host */
    uint64_t round;
    uint32_t count;
    machine machines[PARTY_MACHINES];
} party;

/* A match that migrates, at 100 ms, 10 ms of jitter and 5% loss. It starts with so many players. */
party *party_create(uint32_t players, uint64_t seed);
void party_destroy(party *test);

/* The first call hosts. */
machine *party_join(party *test, uint32_t players);

/* Joins until the match can start, and runs until the first frame is confirmed. */
void party_start(party *test);

void party_round(party *test);
void party_run(party *test, uint64_t duration_us);

uint64_t party_now_us(const party *test);
uint32_t party_draw(party *test, uint64_t below);
rtk_host *party_host(const party *test);

/* Null while a dedicated host has the match. */
machine *party_hosting_machine(party *test);

void party_change_level(party *test);

/* These take null for a dedicated host. */
void party_set_fault(party *test, machine *one, rtk_simnet_fault fault);
void party_quit(party *test, machine *one);

/* Runs until every machine that is left is in touch with a host that is not that one. */
void party_await_new_host(party *test, const rtk_host *old);

/* Ends the match, and checks the survivors against each other: their hashes, commands, ledgers,
 * views and recordings. */
void party_finish(party *test);

rtk_client_info machine_info(const machine *one);
rtk_net_stats machine_stats(const machine *one);
const party_state *machine_state(const machine *one);

/* It is neither gone nor closed. */
bool machine_survives(const machine *one);

#endif
