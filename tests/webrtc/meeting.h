/* WebRTC transports within one process, and the servers that they meet at. All is on loopback. */
#ifndef RETICK_TESTS_WEBRTC_MEETING_H
#define RETICK_TESTS_WEBRTC_MEETING_H

#include <gio/gio.h>

#include <retick/webrtc.h>

#include "tests/support/suite.h"
#include "tests/webrtc/wire.h"

#define LOOPBACK "127.0.0.1"
#define SECONDS(count) ((uint64_t)(count)*1000000)

#define ROUND_US UINT64_C(1000)

/* With CK_VERBOSITY set, the tests print the figures that the manual gives. */
#define REPORT(...) (g_getenv("CK_VERBOSITY") != NULL ? g_printerr(__VA_ARGS__) : (void)0)

/* Servers */

typedef struct server {
    GPid process;
    int output;
    char url[RTK_INVITATION_CAPACITY];
} server;

/* The command is split into words as a shell would. */
G_GNUC_PRINTF(1, 2) server start_server(const char *format, ...);

/* Waits for the first line that it prints. */
void read_url(server *running);

/* Starts `retick rendezvous` on a free port, unless the options name one. */
server start_rendezvous(const char *options);
void stop_server(server *running);

uint16_t bind_to_free_port(GSocket *socket);

/* Transports */

typedef struct arrival {
    rtk_connection connection;
    rtk_channel channel;
    uint64_t time_us;
    size_t size;
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
} arrival;

/* A transport, and all that it has reported. */
typedef struct party {
    rtk_transport transport;
    rtk_invitation invitation; /* of a host */
    uint32_t connections, disconnections, rejections;
    rtk_connection latest; /* to connect */
    rtk_status reason;     /* of the latest disconnection */
    GArray *arrivals;
} party;

/* The defaults, confined to loopback. */
rtk_webrtc_def on_loopback(const char *rendezvous);

/* None of these waits. A party is polled until it is closed. */
party *open_host(rtk_webrtc_def def);
party *open_guest(rtk_webrtc_def def, const char *invitation);
void close_party(party *leaving);
void close_all_parties(void);

/* Hurries the clock meanwhile, since a transport waits for peers that are not being polled. */
void destroy_transport(rtk_transport *transport);

/* These wait until the room is open, or until both sides are connected. */
party *host_at(rtk_webrtc_def def);
party *join_as(rtk_webrtc_def def, party *host);
party *join(party *host);

void send_text(const party *from, rtk_channel channel, const char *text);
const arrival *arrival_at(const party *receiver, guint index);

/* Sends on both channels in both directions, over each one's latest connection. */
void assert_in_touch(party *one, party *other);

/* Time */

/* Work to do in each round besides polling, such as a mock server's. Null means none. */
void set_chore(void (*chore)(void));

/* Lets ROUND_US pass, and polls every party. */
void run_round(void);

/* The time of the rounds so far. A round that a busy machine holds up counts only in part. */
uint64_t rounds_us(void);

#define RUN_WITHIN(limit_us, condition)                                                            \
    for (uint64_t began_us = rounds_us(); !(condition); run_round()) {                             \
        if (rounds_us() - began_us > (limit_us)) {                                                 \
            ck_abort_msg("this did not come true in time: %s", #condition);                        \
        }                                                                                          \
    }

#define RUN_UNTIL(condition) RUN_WITHIN(SECONDS(60), condition)

void run_for(uint64_t duration_us);

#endif
