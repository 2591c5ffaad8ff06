/* Who gets in, and who can read: against a rendezvous that lies, and a path that meddles. */
#define _GNU_SOURCE /* memmem */
#include "net/webrtc/endpoint.h"
#include "net/webrtc/text.h"
#include "tests/webrtc/mock.h"

#define PLAIN_WORDS "can you hear me?"

static party *host;
static invitation_body known; /* to whoever is invited */

static void set_up(void) {
    start_mock();
    host = host_at(on_loopback(mock.url));
    assert_ok(rtk_invitation_read(host->invitation.text, &known));
}

static void assert_call_fails(const char *invitation, rtk_status reason) {
    uint32_t before = host->connections;
    party *guest = open_guest(on_loopback(NULL), invitation);
    RUN_UNTIL(guest->disconnections + guest->connections > 0);
    ck_assert_int_eq(guest->reason, reason);
    ck_assert_uint_eq(host->connections, before);
}

/* Of the message that the mock heard as its `index`th. For g_free(). */
static char *heard_member(guint index, const char *member) {
    cJSON *message = cJSON_Parse(mock.heard->pdata[index]);
    char *text = g_strdup(rtk_json_text(message, member));
    cJSON_Delete(message);
    return text;
}

/* What the rendezvous knows */

static void assert_nowhere_in(const void *bytes, size_t size, const void *hidden, size_t length) {
    char *encoded = rtk_base64_write(hidden, length);
    ck_assert_ptr_null(memmem(bytes, size, hidden, length));
    ck_assert_ptr_null(memmem(bytes, size, encoded, strlen(encoded)));
    g_free(encoded);
}

static void assert_tells_nothing(const void *bytes, size_t size) {
    static const char *const WORDS[] = {"ice-pwd", "fingerprint", LOOPBACK, PLAIN_WORDS};
    for (size_t i = 0; i < G_N_ELEMENTS(WORDS); i++) {
        assert_nowhere_in(bytes, size, WORDS[i], strlen(WORDS[i]));
    }
    assert_nowhere_in(bytes, size, &known.secret, sizeof known.secret);
}

START_TEST(the_rendezvous_hears_nothing_that_it_can_read) {
    assert_in_touch(host, join(host));
    uint32_t signals = 0;
    for (guint i = 0; i < mock.heard->len; i++) {
        static uint8_t sealed[MAX_NOTICE_SIZE];
        size_t size = 0;
        char *data = heard_member(i, "data");
        ck_assert(rtk_base64_read(data, sealed, sizeof sealed, &size));
        assert_tells_nothing(mock.heard->pdata[i], strlen(mock.heard->pdata[i]));
        assert_tells_nothing(sealed, size);
        signals += size > 0;
        g_free(data);
    }
    ck_assert_uint_ge(signals, 2);
}
END_TEST

/* It is even given the name of the host's key, and tries the room and the token as the secret. */
START_TEST(the_rendezvous_cannot_join) {
    invitation_body guess = known;
    guess.secret = known.host.room;
    char *token = heard_member(1, "token");
    ck_assert(_i == 0 || rtk_base64_read_exactly(token, &guess.secret, sizeof guess.secret));
    g_free(token);
    rtk_invitation forged;
    rtk_invitation_write(&guess, NULL, &forged);
    assert_call_fails(forged.text, RTK_WRONG_KEY);
}
END_TEST

START_TEST(a_recorded_call_gets_nobody_in) {
    close_party(join(host));
    RUN_UNTIL(host->disconnections > 0);
    run_for(SECONDS(1));
    char *room = rtk_base64_write(&known.host.room, sizeof(tag));
    guint recorded = mock.heard->len;
    for (guint i = 0; i < recorded; i++) {
        char *data = heard_member(i, "data");
        mock_forge(room, data);
        g_free(data);
    }
    g_free(room);
    run_for(RTK_WEBRTC_CALL_TIMEOUT_US + SECONDS(1));
    ck_assert_uint_gt(mock.heard->len, recorded); /* the host did answer */
    ck_assert_uint_eq(host->connections, 1);
    assert_in_touch(host, join(host));
}
END_TEST

START_TEST(the_rendezvous_cannot_put_another_host_in_the_room) {
    party *other = host_at(on_loopback(mock.url));
    invitation_body others;
    assert_ok(rtk_invitation_read(other->invitation.text, &others));
    char *room = rtk_base64_write(&others.host.room, sizeof(tag));
    mock.misroute = room;
    assert_call_fails(host->invitation.text, RTK_WRONG_KEY);
    ck_assert_uint_eq(other->connections, 0);
    g_free(room);
}
END_TEST

static char *change_one_letter(const char *data) {
    char *changed = g_strdup(data);
    char *middle = changed + strlen(changed) / 2;
    if (*middle != '\0') {
        *middle = *middle == 'A' ? 'B' : 'A';
    }
    return changed;
}

START_TEST(a_changed_signal_is_refused) {
    mock.tamper = change_one_letter;
    assert_call_fails(host->invitation.text, RTK_WRONG_KEY);
}
END_TEST

/* A guest who runs the rendezvous, and so can open every signal and seal it again */

typedef enum forgery {
    OWN_CERTIFICATE_IN_THE_OFFER,
    OWN_CERTIFICATE_IN_THE_ANSWER,
    ANSWER_SIGNED_WITH_OWN_KEY,
    ANSWER_TO_AN_EARLIER_CALL,
    NO_FORGERY,
} forgery;

static forgery attempt;

static void change_fingerprint(call_signal *signal) {
    description described;
    ck_assert(rtk_sdp_read(signal->text, &described));
    described.fingerprint.bytes[0]++;
    rtk_sdp_write(&described, signal->text);
}

static void forge_answer(const call_signal *offer, call_signal *answer) {
    static call_signal earlier;
    key_pair own;
    if (attempt == OWN_CERTIFICATE_IN_THE_ANSWER) {
        change_fingerprint(answer);
    } else if (attempt == ANSWER_SIGNED_WITH_OWN_KEY) {
        ck_assert(rtk_keys_create(NULL, &own));
        ck_assert(rtk_keys_sign(&own, offer->text, answer->text, answer->signature));
        memcpy(answer->public_key, own.public_key, sizeof own.public_key);
    } else if (attempt == ANSWER_TO_AN_EARLIER_CALL) {
        earlier.call = answer->call;
        *answer = earlier;
    }
    earlier = *answer;
}

static char *forge(const char *data) {
    static call_signal offer;
    call_signal signal;
    ck_assert(rtk_signal_unseal(&known.secret, data, &signal));
    if (signal.type == SIGNAL_OFFER) {
        offer = signal;
        if (attempt == OWN_CERTIFICATE_IN_THE_OFFER) {
            change_fingerprint(&signal);
        }
    } else if (signal.type == SIGNAL_ANSWER) {
        forge_answer(&offer, &signal);
    }
    return rtk_signal_seal(&known.secret, &signal);
}

START_TEST(a_guest_cannot_pose_as_the_host_or_come_between) {
    mock.tamper = forge;
    attempt = NO_FORGERY;
    assert_in_touch(host, join(host));
    attempt = (forgery)_i;
    assert_call_fails(host->invitation.text, RTK_WRONG_KEY);
}
END_TEST

/* The path */

static void show_another_certificate(const party *impostor) {
    ((endpoint *)impostor->transport.self)->identity.fingerprint.bytes[0]++;
}

START_TEST(only_the_certificate_that_was_signalled_is_accepted) {
    party *guest = open_guest(on_loopback(NULL), host->invitation.text);
    show_another_certificate(_i == 0 ? host : guest);
    RUN_UNTIL(guest->disconnections + guest->connections > 0);
    ck_assert_int_eq(guest->reason, _i == 0 ? RTK_WRONG_KEY : RTK_NO_PATH);
    ck_assert_uint_eq(host->connections, 0);
}
END_TEST

static void read_datagram(uint8_t *datagram, size_t size) {
    assert_tells_nothing(datagram, size);
}

START_TEST(the_path_carries_nothing_that_can_be_read) {
    set_weather((weather){.meddle = read_datagram});
    assert_in_touch(host, join(host));
    ck_assert_uint_gt(get_wire_totals().datagrams, 4);
}
END_TEST

static void change_every_seventh_datagram(uint8_t *datagram, size_t size) {
    static size_t count;
    if (++count % 7 == 0) {
        datagram[count / 7 % size] ^= (uint8_t)(1 << count % 8);
    }
}

START_TEST(changed_and_repeated_datagrams_are_dropped) {
    enum {
        MESSAGES = 600
    };
    party *guest = join(host);
    set_weather((weather){.doubled = true, .meddle = change_every_seventh_datagram});
    for (uint32_t i = 0; i < MESSAGES; i++) {
        char text[16];
        g_snprintf(text, sizeof text, "%u", i);
        send_text(guest, (rtk_channel)(i % 2), text);
        run_for(10000);
    }
    set_weather((weather){0});
    run_for(SECONDS(5));
    bool seen[MESSAGES] = {0};
    uint32_t reliable = 0;
    for (guint i = 0; i < host->arrivals->len; i++) {
        const arrival *message = arrival_at(host, i);
        guint64 number = 0;
        ck_assert(g_ascii_string_to_unsigned((const char *)message->data, 10, 0, MESSAGES - 1,
                                             &number, NULL));
        ck_assert(!seen[number] && message->channel == number % 2);
        ck_assert(message->channel == RTK_CHANNEL_UNRELIABLE || number / 2 == reliable++);
        seen[number] = true;
    }
    ck_assert_uint_eq(reliable, MESSAGES / 2);
    ck_assert_uint_lt(host->arrivals->len, MESSAGES);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, set_up, stop_mock);
    tcase_add_test(tests, the_rendezvous_hears_nothing_that_it_can_read);
    tcase_add_loop_test(tests, the_rendezvous_cannot_join, 0, 2);
    tcase_add_test(tests, a_recorded_call_gets_nobody_in);
    tcase_add_test(tests, the_rendezvous_cannot_put_another_host_in_the_room);
    tcase_add_test(tests, a_changed_signal_is_refused);
    tcase_add_loop_test(tests, a_guest_cannot_pose_as_the_host_or_come_between, 0, NO_FORGERY);
    tcase_add_loop_test(tests, only_the_certificate_that_was_signalled_is_accepted, 0, 2);
    tcase_add_test(tests, the_path_carries_nothing_that_can_be_read);
    tcase_add_test(tests, changed_and_repeated_datagrams_are_dropped);
}
