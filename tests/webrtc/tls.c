/* wss://, with a certificate that the test makes for the rendezvous. */
#include "tests/support/folder.h"
#include "tests/webrtc/meeting.h"

#define CERTIFICATE "certificate.pem"

static server rendezvous;

static void start_with_certificate_for(const char *name) {
    char *command = g_strdup_printf(
        "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test "
        "-addext subjectAltName=%s -keyout key.pem -out " CERTIFICATE,
        name);
    char *chatter = NULL;
    int status = 1;
    ck_assert(g_spawn_command_line_sync(command, NULL, &chatter, &status, NULL) && status == 0);
    g_free(chatter);
    g_free(command);
    rendezvous = start_rendezvous("--certificate " CERTIFICATE " --private-key key.pem");
}

static void tear_down(void) {
    close_all_parties();
    stop_server(&rendezvous);
    leave_new_folder();
}

static const struct {
    const char *certified, *dialled, *authorities;
    rtk_status status;
} CASES[] = {
    {"IP:" LOOPBACK, LOOPBACK, CERTIFICATE, RTK_OK},
    {"DNS:localhost", "localhost", CERTIFICATE, RTK_OK},
    {"IP:" LOOPBACK, LOOPBACK, NULL, RTK_RENDEZVOUS_UNREACHABLE},
    {"IP:" LOOPBACK, "localhost", CERTIFICATE, RTK_RENDEZVOUS_UNREACHABLE},
    {"DNS:localhost", LOOPBACK, CERTIFICATE, RTK_RENDEZVOUS_UNREACHABLE},
};

START_TEST(the_certificate_must_be_trusted_and_for_the_right_name) {
    start_with_certificate_for(CASES[_i].certified);
    char url[64];
    g_snprintf(url, sizeof url, "wss://%s%s", CASES[_i].dialled, strrchr(rendezvous.url, ':'));
    rtk_webrtc_def def = on_loopback(url);
    def.authorities = CASES[_i].authorities;
    party *host = open_host(def);
    RUN_UNTIL(rtk_webrtc_room_status(&host->transport) == CASES[_i].status);
    if (CASES[_i].status == RTK_OK) {
        assert_in_touch(host, join_as(def, host));
    }
}
END_TEST

START_TEST(authorities_that_cannot_be_read_are_refused) {
    rtk_webrtc_def def = on_loopback("wss://" LOOPBACK);
    def.authorities = CERTIFICATE;
    rtk_transport transport;
    rtk_invitation invitation;
    ck_assert_int_eq(rtk_webrtc_host(&def, &transport, &invitation), RTK_IO_FAILED);
    put_text(CERTIFICATE, "not a certificate");
    ck_assert_int_eq(rtk_webrtc_host(&def, &transport, &invitation), RTK_IO_FAILED);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_new_folder, tear_down);
    tcase_add_loop_test(tests, the_certificate_must_be_trusted_and_for_the_right_name, 0,
                        G_N_ELEMENTS(CASES));
    tcase_add_test(tests, authorities_that_cannot_be_read_are_refused);
}
