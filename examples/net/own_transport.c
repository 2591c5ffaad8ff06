/* A transport of one's own, with no ENet: here two mailboxes in memory. One for Steam or WebRTC has
 * the same three functions, each a call or two into that library. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/net.h>

enum {
    THE_CONNECTION = 1,
    MAILBOX_CAPACITY = 64,
};

typedef struct letter {
    rtk_transport_event event;
    uint8_t data[RTK_TRANSPORT_MESSAGE_LIMIT];
} letter;

typedef struct mailbox {
    struct mailbox *other;
    letter letters[MAILBOX_CAPACITY];
    uint32_t posted, taken;
    letter opened; /* an event's data must last until the next poll */
} mailbox;

static rtk_status post(mailbox *to, rtk_transport_event event) {
    if (to->posted - to->taken == MAILBOX_CAPACITY) {
        return RTK_LIMIT_REACHED;
    }
    letter *slot = &to->letters[to->posted++ % MAILBOX_CAPACITY];
    slot->event = event;
    slot->event.connection = THE_CONNECTION;
    if (event.size > 0) {
        memcpy(slot->data, event.data, event.size);
    }
    return RTK_OK;
}

static bool poll_mailbox(void *self, uint64_t now_us, rtk_transport_event *event) {
    (void)now_us;
    mailbox *box = self;
    if (box->taken == box->posted) {
        return false;
    }
    box->opened = box->letters[box->taken++ % MAILBOX_CAPACITY];
    *event = box->opened.event;
    event->data = box->opened.data;
    return true;
}

static rtk_status send_letter(void *self, rtk_connection connection, rtk_channel channel,
                              const void *data, size_t size) {
    (void)connection;
    const mailbox *box = self;
    return post(box->other, (rtk_transport_event){.kind = RTK_TRANSPORT_RECEIVED,
                                                  .channel = channel,
                                                  .data = data,
                                                  .size = size});
}

static void hang_up(void *self, rtk_connection connection) {
    (void)connection;
    const mailbox *box = self;
    (void)post(box->other, (rtk_transport_event){.kind = RTK_TRANSPORT_DISCONNECTED});
}

static rtk_transport open_mailbox(mailbox *box, mailbox *other) {
    box->other = other;
    (void)post(box, (rtk_transport_event){.kind = RTK_TRANSPORT_CONNECTED});
    return (rtk_transport){
        .self = box, .poll = poll_mailbox, .send = send_letter, .disconnect = hang_up};
}

static void check(rtk_status status) {
    if (status != RTK_OK) {
        fprintf(stderr, "%s\n", rtk_status_message(status));
        exit(EXIT_FAILURE);
    }
}

/* The least of matches: one seat, no rules, and a ball that falls for a second. */
int main(void) {
    static mailbox boxes[2];
    rtk_host_def match = rtk_host_defaults();
    rtk_client_def player = rtk_client_defaults();
    match.game.seats = player.game.seats = 1;
    match.start_players = 1;
    match.last_frame = 60;
    match.transport = open_mailbox(&boxes[0], &boxes[1]);
    player.transport = open_mailbox(&boxes[1], &boxes[0]);

    rtk_body_def body = rtk_body_defaults();
    rtk_shape_def ball = rtk_sphere(fix16_one);
    rtk_host *host = NULL;
    rtk_client *client = NULL;
    check(rtk_world_create(NULL, &match.world));
    check(rtk_body_create(match.world, &body, &ball, 1, NULL));
    check(rtk_host_create(&match, &host));
    check(rtk_client_create(&player, &client));

    for (uint64_t now_us = 0; now_us < 3000000; now_us += 10000) {
        check(rtk_host_update(host, now_us));
        check(rtk_client_update(client, now_us));
    }
    bool agreed = rtk_client_get_info(client).phase == RTK_PHASE_ENDED &&
                  rtk_client_get_info(client).checked.hash == rtk_host_get_info(host).checked.hash;
    puts(agreed ? "host and client agree" : "the match failed");
    rtk_client_destroy(client);
    rtk_host_destroy(host);
    rtk_world_destroy(match.world);
    return agreed ? EXIT_SUCCESS : EXIT_FAILURE;
}
