/* Each way in which joining can fail has its own status, and soon. */
#include <gio/gio.h>

#include <retick/client.h>

#include "tests/net/yard.h"
#include "tests/support/meter.h"
#include "tests/webrtc/mock.h"

#define IN_TIME_US SECONDS(10)

/* Invitations */

static rtk_invitation invitation_for(const char *rendezvous, const char *page) {
    rtk_webrtc_def def = on_loopback(rendezvous);
    def.page = page;
    party *host = open_host(def);
    rtk_invitation invitation = host->invitation;
    close_party(host);
    return invitation;
}

static const char *const PAGES[] = {NULL, "https://game.example/play"};

START_TEST(an_invitation_that_is_cut_anywhere_says_so) {
    rtk_invitation invitation = invitation_for(mock.url, PAGES[_i]);
    assert_ok(rtk_invitation_check(invitation.text));
    size_t scheme = (size_t)(strstr(invitation.text, "//") + 2 - invitation.text);
    for (size_t length = strlen(invitation.text) - 1; length >= scheme; length--) {
        invitation.text[length] = '\0';
        ck_assert_msg(rtk_invitation_check(invitation.text) == RTK_INVITATION_CUT, "%s",
                      invitation.text);
    }
}
END_TEST

/* A page's URL is the browser's business. Every other character counts, though without the
 * # or the last dot it seems to be cut. */
START_TEST(an_invitation_with_any_wrong_character_says_so) {
    const rtk_invitation invitation = invitation_for(mock.url, PAGES[_i]);
    size_t mark = strcspn(invitation.text, "#");
    size_t last_dot = (size_t)(strrchr(invitation.text, '.') - invitation.text);
    for (size_t i = PAGES[_i] != NULL ? mark + 1 : 0; invitation.text[i] != '\0'; i++) {
        rtk_invitation typed = invitation;
        typed.text[i] = typed.text[i] == 'a' ? 'b' : 'a';
        rtk_transport transport = {0};
        rtk_status status =
            i == mark || i == last_dot ? RTK_INVITATION_CUT : RTK_INVITATION_MISTYPED;
        ck_assert_msg(rtk_webrtc_join(NULL, typed.text, &transport) == status, "%s", typed.text);
    }
    ck_assert_int_eq(rtk_invitation_check(""), RTK_INVITATION_MISTYPED);
    ck_assert_int_eq(rtk_invitation_check("ws://" LOOPBACK "#r2.x"), RTK_NEWER_FORMAT);
}
END_TEST

START_TEST(an_invitation_survives_the_way_that_people_send_it) {
    static const char *const FORMS[] = {
        "invitation %.50s%s\r\n",
        "\xEF\xBB\xBF  \"%.50s%s\"",
        "Come and play (<%.50s%s>)!",
        "%.50s\r\n    %s. Be quick",
        "It is like https://game.example/#about, so come: %.50s%s",
    };
    rtk_invitation invitation = invitation_for(mock.url, PAGES[_i]);
    for (size_t i = 0; i < G_N_ELEMENTS(FORMS); i++) {
        char *text = g_strdup_printf(FORMS[i], invitation.text, invitation.text + 50);
        ck_assert_msg(rtk_invitation_check(text) == RTK_OK, "%s", text);
        g_free(text);
    }
}
END_TEST

/* Calls. Each failure is seen by a bare transport, and by a client, which gives up sooner. */

static rtk_status reason_of_a_client(const char *invitation) {
    rtk_webrtc_def webrtc = on_loopback(NULL);
    rtk_client_def def = rtk_client_defaults();
    def.game = yard_game(1);
    rtk_client *client = NULL;
    assert_ok(rtk_webrtc_join(&webrtc, invitation, &def.transport));
    assert_ok(rtk_client_create(&def, &client));
    RUN_WITHIN(IN_TIME_US, rtk_client_update(client, rounds_us()) != RTK_OK ||
                               rtk_client_get_info(client).phase == RTK_PHASE_CLOSED);
    rtk_status reason = rtk_client_get_info(client).reason;
    rtk_client_destroy(client);
    destroy_transport(&def.transport);
    return reason;
}

static void assert_joining_fails(const char *invitation, rtk_status reason) {
    party *guest = open_guest(on_loopback(NULL), invitation);
    RUN_WITHIN(IN_TIME_US, guest->disconnections > 0);
    ck_assert_int_eq(guest->reason, reason);
    ck_assert_int_eq(reason_of_a_client(invitation), reason);
}

static void assert_hosting_fails(const char *rendezvous, rtk_status reason) {
    party *host = open_host(on_loopback(rendezvous));
    RUN_WITHIN(IN_TIME_US, rtk_webrtc_room_status(&host->transport) != RTK_NOT_CONNECTED);
    ck_assert_int_eq(rtk_webrtc_room_status(&host->transport), reason);
    assert_joining_fails(host->invitation.text, reason);
}

START_TEST(an_invitation_expires_with_its_host) {
    assert_joining_fails(invitation_for(mock.url, NULL).text, RTK_INVITATION_EXPIRED);
}
END_TEST

/* The port is this test's own. It refuses connections, or takes them and says nothing. */
START_TEST(a_rendezvous_that_is_not_there_is_unreachable) {
    GSocket *deaf = g_socket_new(G_SOCKET_FAMILY_IPV4, G_SOCKET_TYPE_STREAM, 0, NULL);
    char *url = g_strdup_printf("ws://" LOOPBACK ":%d", bind_to_free_port(deaf));
    ck_assert(_i == 0 || g_socket_listen(deaf, NULL));
    assert_hosting_fails(url, RTK_RENDEZVOUS_UNREACHABLE);
    g_free(url);
    g_object_unref(deaf);
}
END_TEST

static const struct {
    const char *greeting;
    rtk_status reason;
} REFUSALS[] = {
    {"", RTK_RENDEZVOUS_UNREACHABLE},
    {"{\"type\":\"error\",\"reason\":\"busy\"}", RTK_RENDEZVOUS_BUSY},
    {"{\"type\":\"error\",\"reason\":\"version\"}", RTK_PROTOCOL_DIFFERS},
};

START_TEST(a_rendezvous_that_refuses_gives_its_reason) {
    mock.greeting = REFUSALS[_i].greeting;
    assert_hosting_fails(mock.url, REFUSALS[_i].reason);
}
END_TEST

START_TEST(a_full_room_says_so_until_someone_leaves) {
    rtk_webrtc_def def = on_loopback(mock.url);
    def.max_connections = 1;
    party *host = host_at(def);
    party *first = join(host);
    assert_joining_fails(host->invitation.text, RTK_ROOM_FULL);
    assert_in_touch(host, first);
    close_party(first);
    RUN_UNTIL(host->disconnections > 0);
    assert_in_touch(host, join(host));
}
END_TEST

START_TEST(a_call_that_never_connects_keeps_nobody_out) {
    rtk_webrtc_def def = on_loopback(mock.url);
    def.max_connections = 1;
    party *host = host_at(def);
    def.relay_only = true; /* and there is no relay */
    party *stuck = open_guest(def, host->invitation.text);
    run_for(SECONDS(1));
    assert_in_touch(host, join(host));
    ck_assert_int_eq(stuck->reason, RTK_ROOM_FULL);
}
END_TEST

START_TEST(a_network_that_passes_no_datagram_has_no_path) {
    party *host = host_at(on_loopback(mock.url));
    set_weather((weather){.loss_percent = 100});
    assert_joining_fails(host->invitation.text, RTK_NO_PATH);
    ck_assert_uint_eq(host->connections + host->disconnections, 0);
}
END_TEST

static char *lose(const char *data) {
    (void)data;
    return NULL;
}

START_TEST(a_host_that_does_not_answer_is_unreachable) {
    party *host = host_at(on_loopback(mock.url));
    mock.tamper = lose;
    assert_joining_fails(host->invitation.text, RTK_UNREACHABLE);
}
END_TEST

/* Definitions */

static rtk_status status_of_hosting(rtk_webrtc_def def) {
    rtk_transport transport = {0};
    rtk_invitation invitation;
    rtk_status status = rtk_webrtc_host(&def, &transport, &invitation);
    destroy_transport(&transport);
    return status;
}

START_TEST(a_bad_definition_is_refused_at_once) {
    static const char *const BAD_URLS[] = {"",
                                           LOOPBACK,
                                           "http://" LOOPBACK,
                                           "ws://",
                                           "ws://" LOOPBACK ":0",
                                           "ws://" LOOPBACK ":65536",
                                           "ws://me@" LOOPBACK,
                                           "ws://" LOOPBACK "/a b",
                                           "ws://" LOOPBACK "/#a",
                                           "ws://[::1"};
    for (size_t i = 0; i < G_N_ELEMENTS(BAD_URLS); i++) {
        ck_assert_msg(status_of_hosting(on_loopback(BAD_URLS[i])) == RTK_BAD_ADDRESS, "%s",
                      BAD_URLS[i]);
    }
    ck_assert_int_eq(status_of_hosting(rtk_webrtc_defaults()), RTK_BAD_ARGUMENT);
    rtk_webrtc_def def = on_loopback(mock.url);
    def.address = "nowhere";
    ck_assert_int_eq(status_of_hosting(def), RTK_BAD_ADDRESS);
    def = on_loopback(mock.url);
    def.page = mock.url;
    ck_assert_int_eq(status_of_hosting(def), RTK_BAD_ADDRESS);
    def = on_loopback(mock.url);
    def.max_connections = 0;
    ck_assert_int_eq(status_of_hosting(def), RTK_BAD_ARGUMENT);
}
END_TEST

START_TEST(running_out_of_memory_leaks_nothing) {
    party *host = host_at(on_loopback(mock.url));
    rtk_status status = RTK_NO_MEMORY;
    for (uint64_t failing = 1; status == RTK_NO_MEMORY; failing++) {
        meter memory = {.fail_at = failing};
        rtk_webrtc_def def = on_loopback(NULL);
        def.allocator = metered_allocator(&memory);
        rtk_transport transport = {0};
        status = rtk_webrtc_join(&def, host->invitation.text, &transport);
        destroy_transport(&transport);
        ck_assert_int_eq(status, memory.failures > 0 ? RTK_NO_MEMORY : RTK_OK);
        ck_assert_uint_eq(memory.bytes, 0);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, start_mock, stop_mock);
    tcase_add_loop_test(tests, an_invitation_that_is_cut_anywhere_says_so, 0, 2);
    tcase_add_loop_test(tests, an_invitation_with_any_wrong_character_says_so, 0, 2);
    tcase_add_loop_test(tests, an_invitation_survives_the_way_that_people_send_it, 0, 2);
    tcase_add_test(tests, an_invitation_expires_with_its_host);
    tcase_add_loop_test(tests, a_rendezvous_that_is_not_there_is_unreachable, 0, 2);
    tcase_add_loop_test(tests, a_rendezvous_that_refuses_gives_its_reason, 0,
                        G_N_ELEMENTS(REFUSALS));
    tcase_add_test(tests, a_full_room_says_so_until_someone_leaves);
    tcase_add_test(tests, a_call_that_never_connects_keeps_nobody_out);
    tcase_add_test(tests, a_network_that_passes_no_datagram_has_no_path);
    tcase_add_test(tests, a_host_that_does_not_answer_is_unreachable);
    tcase_add_test(tests, a_bad_definition_is_refused_at_once);
    tcase_add_test(tests, running_out_of_memory_leaks_nothing);
}
