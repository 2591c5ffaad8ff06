/* Players' names, between a host's player and two guests on the simulated network. */
#include "demo/play/names.h"

#include <retick/rig.h>

#include "demo/play/hosting.h"
#include "tests/support/suite.h"

enum {
    MACHINES = 3,
    HALF_SECOND = 30 /* rendered frames */
};

struct party_of_three {
    struct hosting hosting;
    rtk_rig *rig;
    rtk_client *clients[MACHINES];
    struct names names[MACHINES];
    int count;
};

static void play(struct party_of_three *all) {
    for (int frame = 0; frame < HALF_SECOND; frame++) {
        rtk_rig_advance(all->rig); /* which reports a client that has left */
        for (int i = 0; i < all->count; i++) {
            names_update(&all->names[i], all->clients[i], rtk_rig_now_us(all->rig));
        }
    }
}

static void join(struct party_of_three *all, const char *name) {
    rtk_client_def def = guest_def(&party_rules);
    const rtk_rig_player *player = NULL;
    assert_ok(rtk_rig_join(all->rig, &def, all->count == 0, &player));
    all->clients[all->count] = player->client;
    names_set_own(&all->names[all->count++], name);
    play(all);
}

static void open_match(struct party_of_three *all) {
    rtk_rig_def def = rtk_rig_defaults();
    def.host.start_players = 1;
    assert_ok(hosting_open(&all->hosting, &party_rules, (struct setup){.seed = 1}, &def.host));
    assert_ok(rtk_rig_create(&def, &all->rig));
    join(all, "Red fox");
    join(all, "<b>");
    join(all, "");
}

static void close_match(struct party_of_three *all) {
    rtk_rig_destroy(all->rig);
    hosting_close(&all->hosting);
}

START_TEST(a_newcomer_learns_every_name_at_once) {
    struct party_of_three all = {0};
    open_match(&all);
    for (int i = 0; i < MACHINES; i++) {
        ck_assert_pstr_eq(names_of(&all.names[i], 0), "Red fox");
        ck_assert_pstr_eq(names_of(&all.names[i], 1), "<b>");
        ck_assert_ptr_null(names_of(&all.names[i], 2));
        ck_assert_ptr_null(names_of(&all.names[i], RTK_NO_SEAT));
    }
    close_match(&all);
}
END_TEST

START_TEST(a_name_can_change_and_leaves_with_its_player) {
    struct party_of_three all = {0};
    open_match(&all);
    names_set_own(&all.names[0], "Vixen");
    rtk_client_leave(all.clients[1]);
    play(&all);
    ck_assert_pstr_eq(names_of(&all.names[2], 0), "Vixen");
    ck_assert_ptr_null(names_of(&all.names[2], 1));
    close_match(&all);
}
END_TEST

START_TEST(a_long_name_is_cut_between_characters) {
    struct party_of_three all = {0};
    open_match(&all);
    char message[RTK_MAX_MESSAGE_SIZE] = "Nx";
    for (size_t i = 2; i < sizeof message; i += 2) { /* U+00E9, again and again */
        message[i] = '\xC3';
        message[i + 1] = '\xA9';
    }
    assert_ok(rtk_client_send_message(all.clients[2], message, sizeof message));
    play(&all);
    message[NAME_LIMIT] = '\0';
    ck_assert_pstr_eq(names_of(&all.names[0], 2), message + 1);
    close_match(&all);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_newcomer_learns_every_name_at_once);
    tcase_add_test(tests, a_name_can_change_and_leaves_with_its_player);
    tcase_add_test(tests, a_long_name_is_cut_between_characters);
}
