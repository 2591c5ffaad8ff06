/* Matches that reconnect and change their host, through the real rendezvous. */
#include <retick/net.h>

#include "tests/net/yard.h"
#include "tests/webrtc/meeting.h"

enum {
    SEATS = 5
};

/* The first machine has the first host. Each has a player. */
typedef struct machine {
    rtk_transport transport;
    rtk_client *client;
    bool frozen;
} machine;

static server rendezvous;
static rtk_invitation invitation;
static machine machines[SEATS];
static rtk_world *world;
static yard_state state;
static rtk_host *first_host;

static void update_machines(void) {
    if (first_host != NULL && !machines[0].frozen) {
        assert_ok(rtk_host_update(first_host, rounds_us()));
    }
    for (const machine *each = machines; each < machines + SEATS; each++) {
        if (each->client != NULL && !each->frozen) {
            assert_ok(rtk_client_update(each->client, rounds_us()));
        }
    }
}

static rtk_client_def player_def(void) {
    rtk_client_def def = rtk_client_defaults();
    def.game = yard_game(SEATS);
    def.read_input = yard_script;
    return def;
}

static void set_up(void) {
    rendezvous = start_rendezvous("");
    rtk_webrtc_def webrtc = on_loopback(rendezvous.url);
    assert_ok(rtk_webrtc_host(&webrtc, &machines[0].transport, &invitation));
    assert_ok(yard_create(SEATS, 60, NULL, &world, &state));
    rtk_client_def player = player_def();
    rtk_host_def def = rtk_host_defaults();
    def.game = player.game;
    def.world = world;
    def.state = &state;
    def.transport = machines[0].transport;
    def.start_players = 2;
    def.migrate = true;
    assert_ok(rtk_host_create(&def, &first_host));
    assert_ok(rtk_host_join(first_host, &player, &machines[0].client));
    set_chore(update_machines);
}

static void quit(machine *leaving) {
    rtk_client_destroy(g_steal_pointer(&leaving->client));
    if (leaving == machines) {
        rtk_host_destroy(g_steal_pointer(&first_host));
    }
    destroy_transport(&leaving->transport);
}

static void tear_down(void) {
    for (size_t i = 0; i < SEATS; i++) {
        quit(&machines[i]);
    }
    rtk_world_destroy(world);
    stop_server(&rendezvous);
}

static rtk_client_info info_of(const machine *one) {
    return rtk_client_get_info(one->client);
}

/* The machine whose room the invitation leads to, or null. */
static machine *holder_of_the_room(void) {
    for (machine *each = machines; each < machines + SEATS; each++) {
        if (!each->frozen && rtk_webrtc_room_status(&each->transport) == RTK_OK) {
            return each;
        }
    }
    return NULL;
}

static void come_in(machine *guest) {
    RUN_UNTIL(holder_of_the_room() != NULL);
    rtk_webrtc_def webrtc = on_loopback(NULL);
    assert_ok(rtk_webrtc_join(&webrtc, invitation.text, &guest->transport));
    rtk_client_def def = player_def();
    def.transport = guest->transport;
    assert_ok(rtk_client_create(&def, &guest->client));
    assert_ok(rtk_client_stand_by(guest->client));
    RUN_UNTIL(info_of(guest).phase >= RTK_PHASE_PLAYING && info_of(guest).successor != 0);
    run_for(SECONDS(1) / 2); /* for all to hear how to reach it */
}

/* Whether all who are running have checked one frame, which is after this one. */
static bool agree_after(uint64_t frame) {
    rtk_checked_frame agreed = {0};
    for (const machine *each = machines; each < machines + SEATS; each++) {
        if (each->client == NULL || each->frozen) {
            continue;
        }
        rtk_client_info info = info_of(each);
        if (info.phase == RTK_PHASE_CLOSED || rtk_client_get_stats(each->client).desyncs > 0) {
            ck_abort_msg("machine %td is out, with status %d", each - machines, info.reason);
        }
        agreed = agreed.frame == 0 ? info.checked : agreed;
        if (info.checked.frame <= frame || info.checked.frame != agreed.frame) {
            return false;
        }
        ck_assert_uint_eq(info.checked.hash, agreed.hash);
    }
    return true;
}

static void assert_match_goes_on(const machine *witness, uint32_t migrations) {
    uint64_t frame = info_of(witness).checked.frame;
    rtk_seats seats = info_of(witness).seats;
    RUN_UNTIL(agree_after(frame + 30));
    ck_assert_uint_eq(info_of(witness).seats, seats);
    rtk_net_stats stats = rtk_client_get_stats(witness->client);
    ck_assert_uint_eq(stats.migrations, migrations);
    REPORT("%u migrations, and a pause of %.2f s\n", migrations,
           (double)stats.migration_pause_us / 1e6);
}

START_TEST(the_match_and_its_invitation_outlive_two_hosts_that_leave) {
    come_in(&machines[1]);
    come_in(&machines[2]);
    quit(&machines[0]);
    assert_match_goes_on(&machines[1], 1);
    come_in(&machines[3]);
    ck_assert_ptr_nonnull(rtk_client_host(holder_of_the_room()->client));
    quit(holder_of_the_room());
    assert_match_goes_on(&machines[3], 1);
    come_in(&machines[4]);
    assert_match_goes_on(&machines[4], 0);
}
END_TEST

/* Its connection to the rendezvous stays open, as when a machine loses its power. */
START_TEST(a_host_that_falls_silent_is_replaced_and_comes_back_as_a_player) {
    come_in(&machines[1]);
    come_in(&machines[2]);
    machines[0].frozen = true;
    assert_match_goes_on(&machines[1], 1);
    come_in(&machines[3]);
    machines[0].frozen = false;
    assert_match_goes_on(&machines[1], 1);
    ck_assert_int_eq(info_of(&machines[0]).role, RTK_ROLE_PLAYER);
    ck_assert_ptr_ne(holder_of_the_room(), &machines[0]);
}
END_TEST

START_TEST(a_lone_guest_takes_over_from_a_host_that_falls_silent) {
    come_in(&machines[1]);
    machines[0].frozen = true;
    assert_match_goes_on(&machines[1], 1);
}
END_TEST

START_TEST(a_client_whose_path_breaks_gets_back_to_its_seat) {
    come_in(&machines[1]);
    break_paths();
    RUN_UNTIL(rtk_client_get_stats(machines[1].client).reconnections == 1);
    assert_match_goes_on(&machines[1], 0);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, the_match_and_its_invitation_outlive_two_hosts_that_leave);
    tcase_add_test(tests, a_host_that_falls_silent_is_replaced_and_comes_back_as_a_player);
    tcase_add_test(tests, a_lone_guest_takes_over_from_a_host_that_falls_silent);
    tcase_add_test(tests, a_client_whose_path_breaks_gets_back_to_its_seat);
}
