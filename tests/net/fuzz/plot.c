#include "tests/net/fuzz/plot.h"

#include <retick/joint.h>

enum {
    FRAME_OF_BUILDING = 12,
    FRAME_OF_DEMOLITION = 28,
    ROUND_OF_FAULT = 36,
    ROUND_OF_NEW_LEVEL = 76,
    ROUND_OF_END = 108,
    ROUNDS_BETWEEN_WORDS = 8,
    FRAMES_BETWEEN_SHOTS = 12,
    SHORT_WAIT_US = 1000000, /* within the reach of a script */
};

static void build(rtk_world *world, yard_state *yard) {
    rtk_joint_def joint = rtk_joint_defaults();
    for (uint32_t i = 0; i < 2; i++) {
        joint.kind = i == 0 ? RTK_JOINT_HINGE : RTK_JOINT_DISTANCE;
        joint.body_a = yard->crates[i];
        joint.body_b = yard->crates[i + 1];
        (void)rtk_joint_create(world, &joint, NULL);
    }
    rtk_shape_def handle = rtk_capsule(RTK_MILLI(100), RTK_MILLI(500));
    (void)rtk_body_add_shape(world, yard->crates[3], &handle, NULL);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.gravity.y = RTK_INT(-5);
    (void)rtk_world_set_settings(world, &settings);
    yard->paint[1].coat++;
    yard->level++;
}

static void remodel(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    yard_state *yard = state;
    if (rtk_frame_number(frame) == FRAME_OF_BUILDING) {
        build(world, yard);
    } else if (rtk_frame_number(frame) == FRAME_OF_DEMOLITION) {
        rtk_id joint = 0;
        (void)rtk_world_joints(world, &joint, 1);
        (void)rtk_joint_destroy(world, joint);
        (void)rtk_body_destroy(world, yard->crates[3]);
    }
}

static rtk_game plot_game(void) {
    rtk_game game = yard_game(PLOT_SEATS);
    game.after_step = remodel;
    return game;
}

static void play_and_fire(void *input, uint64_t frame, rtk_seat seat, void *user) {
    yard_script(input, frame, seat, user);
    ((yard_input *)input)->fire = frame % FRAMES_BETWEEN_SHOTS == (uint64_t)seat;
}

static bool is_not_the_hosts(rtk_id body, const rtk_body_properties *properties, void *user) {
    (void)body;
    (void)user;
    return properties->owner != 0;
}

rtk_host_def plot_host(rtk_net_mode mode) {
    rtk_host_def def = rtk_host_defaults();
    def.game = plot_game();
    def.sharing = yard_sharing();
    def.mode = mode;
    def.start_players = 2;
    def.max_spectators = 1;
    def.countdown_us = 120000;
    def.timeout_us = SHORT_WAIT_US;
    def.seat_hold_us = SHORT_WAIT_US;
    def.hash_interval = 4;
    def.approve_joins = true;
    def.approval_timeout_us = SHORT_WAIT_US;
    return def;
}

rtk_client_def plot_client(void) {
    rtk_client_def def = rtk_client_defaults();
    def.game = plot_game();
    def.sharing = yard_sharing();
    def.max_prediction = 8;
    def.max_steps = 12;
    def.timeout_us = SHORT_WAIT_US;
    def.max_snapshot_bytes = 1 << 20;
    def.read_input = play_and_fire;
    def.predicts = is_not_the_hosts;
    return def;
}

/* The payload's first byte chooses the answer, and its second the seats. */
static void answer_request(rtk_host *host, const rtk_net_event *request) {
    uint8_t wish = request->size > 0 ? request->bytes[0] : 0;
    if (wish == 'r') {
        (void)rtk_host_refuse(host, request->peer, request->bytes, request->size);
    } else if (wish != 'w') {
        (void)rtk_host_admit(host, request->peer,
                             wish == 's' && request->size > 1 ? request->bytes[1] : 0);
    }
}

static void answer_requests(rtk_host *host) {
    uint32_t count = 0;
    const rtk_net_event *events = rtk_host_events(host, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_NET_JOIN_REQUESTED) {
            answer_request(host, &events[i]);
        }
    }
}

void plot_direct_host(rtk_host *host, uint32_t round) {
    answer_requests(host);
    rtk_timeline *timeline = rtk_host_timeline(host);
    if (round == ROUND_OF_NEW_LEVEL) {
        (void)rtk_host_replace_world(host, rtk_timeline_world(timeline),
                                     rtk_timeline_state(timeline));
    } else if (round == ROUND_OF_END) {
        rtk_host_end(host);
    } else if (round % ROUNDS_BETWEEN_WORDS == 0) {
        (void)rtk_host_send_message(host, 0, "news", 4);
    }
}

void plot_direct_client(rtk_client *client, uint32_t round) {
    if (round == ROUND_OF_FAULT) {
        const yard_state *yard = rtk_timeline_state(rtk_client_timeline(client));
        (void)rtk_client_corrupt(client, yard->players[1].ball, rtk_vec3_make(fix16_one, 0, 0));
    } else if (round % ROUNDS_BETWEEN_WORDS == 0) {
        (void)rtk_client_send_command(client, 0, "jump", 4);
        (void)rtk_client_send_message(client, "hello", 5);
    }
}
