/* In random matches in state mode, each client's confirmed events are exactly the host's that were
 * due to it, each once. What is due is worked out here, from the verdicts that `is_relevant` sees.
 */
#include <stdlib.h>
#include <string.h>

#include <retick/ledger.h>
#include <retick/snapshot.h>

#include "tests/net/park.h"

enum {
    MATCHES = 50,
    LONG_MATCHES = 500,
    FRAMES = 200,
    FIRST_PLAYERS = 2, /* then a late joiner, and a spectator */
    CLIENTS = 4,
    SPECTATOR = CLIENTS - 1, /* it sees the whole world, or from the seat of that number */
    MAX_COUNTER = 64,        /* of any creator's ids */
    MAX_EVENTS = 4096,
    MAX_SERIALS = 16384,
    FLOOR = 1,
};

typedef struct listener {
    rtk_ledger *ledger;
    rtk_notice confirmed[MAX_EVENTS];
    uint32_t count;
    uint8_t notices[MAX_SERIALS]; /* by serial */
} listener;

/* What one seat was found to see. */
typedef struct sight {
    bool relevant[PARK_SEATS + 1][MAX_COUNTER][FRAMES + 1]; /* by creator, counter and frame */
    bool asked[PARK_SEATS + 1][MAX_COUNTER];
    bool has_started;
    uint64_t first_frame;
} sight;

typedef struct audit {
    rig test;
    park_state park;
    uint64_t seed;
    listener host, clients[CLIENTS];
    sight sights[PARK_SEATS];
    uint64_t births[PARK_SEATS + 1][MAX_COUNTER]; /* one more than the frame */
    rtk_tick *rules;
} audit;

static audit *match;

#define BY_ID(table, id) (table)[(id) >> RTK_ID_COUNTER_BITS][(id) % MAX_COUNTER]

static void note_births(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    match->rules(world, state, frame, user);
    for (rtk_seat seat = 0; seat < PARK_SEATS; seat++) {
        uint64_t *birth = &BY_ID(match->births, match->park.shots[seat]);
        *birth = *birth == 0 ? rtk_frame_number(frame) + 1 : *birth;
    }
}

/* A verdict holds from the next frame on, but the first about a newborn body from its birth. */
static bool note_verdict(const rtk_world *world, const void *state, rtk_seats viewer, rtk_id body,
                         bool by_default, void *user) {
    (void)state;
    (void)user;
    uint64_t frame = rtk_world_frame(world);
    for (rtk_seat seat = 0; seat < PARK_SEATS; seat++) {
        sight *seen = &match->sights[seat];
        if (viewer >> seat != 1) {
            continue;
        }
        bool newborn =
            !BY_ID(seen->asked, body) && frame > 0 && BY_ID(match->births, body) == frame;
        for (uint64_t from = frame - newborn; from <= FRAMES; from++) {
            BY_ID(seen->relevant, body)[from] = by_default;
        }
        BY_ID(seen->asked, body) = true;
        if (body == FLOOR && !seen->has_started) {
            seen->has_started = true;
            seen->first_frame = frame;
        }
    }
    return by_default;
}

static bool sees_whole_world(uint32_t client) {
    return client == SPECTATOR && match->seed % 2 == 0;
}

static bool holds(uint32_t client, rtk_id body, uint64_t frame) {
    rtk_seat seat =
        client == SPECTATOR ? SPECTATOR : rtk_client_seat(match->test.guests[client].client, 0);
    const sight *seen = &match->sights[seat];
    bool own = body >> RTK_ID_COUNTER_BITS == (uint64_t)seat + 1;
    return body == 0 || sees_whole_world(client) ||
           (own ? frame >= seen->first_frame : BY_ID(seen->relevant, body)[frame]);
}

static bool is_due(uint32_t client, const rtk_notice *event) {
    if (event->frame < match->test.guests[client].events.last[RTK_NET_READY].frame) {
        return false;
    }
    return event->from_game ? holds(client, event->game.body, event->frame)
                            : holds(client, event->physics.a.body, event->frame) &&
                                  holds(client, event->physics.b.body, event->frame);
}

static void listen(listener *one) {
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    bool sound = one->ledger == NULL || rtk_ledger_update(one->ledger, &notices, &count) == RTK_OK;
    for (const rtk_notice *notice = notices; count > 0 && sound; notice++, count--) {
        sound = notice->serial < MAX_SERIALS && one->count < MAX_EVENTS &&
                one->notices[notice->serial]++ == (notice->verdict != RTK_VERDICT_PREDICTED);
        if (sound && notice->verdict == RTK_VERDICT_CONFIRMED) {
            one->confirmed[one->count++] = *notice;
        }
    }
    if (!sound) {
        ck_abort_msg("an event was not predicted once and then settled once");
    }
}

static void join(uint32_t players) {
    rig *test = &match->test;
    listener *one = &match->clients[test->count];
    test->client_def.players = players;
    assert_ok(rtk_ledger_create(rtk_client_timeline(rig_join(test)->client), NULL, &one->ledger));
}

static void play_round(void) {
    rig *test = &match->test;
    uint32_t admitted = test->events.count[RTK_NET_ADMITTED];
    rig_round(test);
    const rtk_net_event *last = &test->events.last[RTK_NET_ADMITTED];
    if (test->events.count[RTK_NET_ADMITTED] > admitted && last->seats == 0) {
        assert_ok(rtk_host_set_watched_seat(
            test->host, last->peer, sees_whole_world(SPECTATOR) ? RTK_WHOLE_WORLD : SPECTATOR));
    }
    listen(&match->host);
    for (uint32_t i = 0; i < CLIENTS; i++) {
        listen(&match->clients[i]);
    }
}

static void play_to(uint64_t frame) {
    for (int round = 0; round < 10 * FRAMES && rig_frame(&match->test) < frame; round++) {
        play_round();
    }
}

static bool predicts_owned(rtk_id body, const rtk_body_properties *properties, void *user) {
    (void)body;
    (void)user;
    return properties->owner != RTK_NO_SEAT;
}

static void open_match(uint64_t seed) {
    match = calloc(1, sizeof *match);
    match->seed = seed;
    rig *test = &match->test;
    park_init(test, &match->park, rough, &match->seed);
    match->rules = test->def.game.tick;
    test->def.game.tick = note_births;
    test->def.interest.is_relevant = note_verdict;
    test->def.interest.radius = RTK_INT(8) + (fix16_t)(seed % 7) * RTK_INT(2);
    test->def.interest.send_rate = seed % 3 == 0 ? 20 : 30;
    test->def.interest.budget = seed % 5 == 0 ? 8000 : 30000;
    test->client_def.predicts = seed % 4 == 3 ? predicts_owned : NULL;
    test->def.start_players = FIRST_PLAYERS;
    test->def.last_frame = FRAMES;
    rig_host(test);
    assert_ok(rtk_ledger_create(rtk_host_timeline(test->host), NULL, &match->host.ledger));
    /* The network's own dice then differ from match to match. */
    rig_run(test, (double)(seed % 16) / RIG_FPS);
}

static bool are_the_same(const rtk_notice *a, const rtk_notice *b) {
    return a->frame == b->frame && memcmp(&a->physics, &b->physics, sizeof a->physics) == 0 &&
           memcmp(&a->game, &b->game, sizeof a->game) == 0;
}

/* Returns how many events of that source were due. */
static uint32_t compare_events(uint32_t client, bool from_game) {
    const listener *heard = &match->clients[client];
    uint32_t next = 0;
    uint32_t due = 0;
    for (uint32_t i = 0; i <= match->host.count; i++) {
        const rtk_notice *event = i < match->host.count ? &match->host.confirmed[i] : NULL;
        if (event != NULL && (event->from_game != from_game || !is_due(client, event))) {
            continue;
        }
        while (next < heard->count && heard->confirmed[next].from_game != from_game) {
            next++;
        }
        if (event == NULL) {
            ck_assert_msg(next == heard->count, "client %u confirmed too much", client);
        } else if (next == heard->count || !are_the_same(event, &heard->confirmed[next++])) {
            ck_abort_msg("client %u differs in frame %u", client, (unsigned)event->frame);
        }
        due += event != NULL;
    }
    return due;
}

static void audit_client(uint32_t client) {
    const guest *one = &match->test.guests[client];
    ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_ENDED);
    ck_assert_uint_gt(compare_events(client, false), 0);
    ck_assert_uint_gt(compare_events(client, true), 0);
    ck_assert_ptr_null(memchr(match->clients[client].notices, 1, MAX_SERIALS));

    /* The verdicts are those by which the client does hold bodies. */
    rtk_id ids[MAX_COUNTER];
    uint32_t count = rtk_world_bodies(match->test.def.world, ids, MAX_COUNTER);
    for (uint32_t i = 0; i < count; i++) {
        ck_assert(rtk_body_exists(guest_world(one), ids[i]) == holds(client, ids[i], FRAMES));
    }
    if (match->test.client_def.predicts == NULL) {
        rig_assert_converged(&match->test, one);
    }
    assert_ok(rtk_world_validate(guest_world(one), NULL));
}

/* Check ends the name of a failed test with its number, which here is the seed. */
START_TEST(the_confirmed_events_are_the_hosts_in_the_match_with_seed) {
    open_match((uint64_t)_i);
    join(1);
    join(1);
    play_to(10 + (uint64_t)_i % 30);
    join(1);
    play_to(50 + (uint64_t)_i % 20);
    join(0);
    for (int round = 0; round < 10 * FRAMES && match->test.events.count[RTK_NET_ENDED] == 0;
         round++) {
        play_round();
    }
    for (uint32_t i = 0; i < CLIENTS; i++) {
        audit_client(i);
        rtk_ledger_destroy(match->clients[i].ledger);
    }
    rtk_ledger_destroy(match->host.ledger);
    rig_destroy(&match->test);
    free(match);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_confirmed_events_are_the_hosts_in_the_match_with_seed, 0,
                        test_size(MATCHES, LONG_MATCHES));
}
