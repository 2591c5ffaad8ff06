/* Two players online: each rolls a ball, and scores when the other's falls off the platform.
 *
 *     duel                    hosts on loopback, and prints how to join
 *     duel ADDRESS KEY        joins */
#include <stdio.h>
#include <time.h>

#include <retick/enet.h>
#include <retick/fixed.h>
#include <retick/net.h>
#include <retick/secure.h>

typedef struct duel {
    rtk_id balls[2];
    uint32_t scores[2];
} duel;

typedef struct stick {
    rtk_vec3 push;
} stick;

static const rtk_field duel_members[] = {RTK_ARRAY_FIELD(duel, balls, RTK_FIELD_ID),
                                         RTK_ARRAY_FIELD(duel, scores, RTK_FIELD_U32)};
static const rtk_field stick_members[] = {RTK_FIELD(stick, push, RTK_FIELD_VEC3)};
static const rtk_fields duel_fields = RTK_FIELDS(duel, duel_members);
static const rtk_fields stick_fields = RTK_FIELDS(stick, stick_members);

static rtk_pose start_of(rtk_seat seat) {
    return (rtk_pose){{seat == 0 ? RTK_INT(-2) : RTK_INT(2), RTK_INT(2), 0}, rtk_quat_identity()};
}

/* The rules. They know nothing of the network. */
static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    duel *game = state;
    for (rtk_seat seat = 0; seat < 2; seat++) {
        const stick *input = rtk_frame_input(frame, seat);
        rtk_pose pose;
        if (rtk_body_get_pose(world, game->balls[seat], &pose) == RTK_OK && pose.position.y < 0) {
            game->scores[1 - seat]++;
            rtk_body_teleport(world, game->balls[seat], start_of(seat));
            rtk_body_set_velocity(world, game->balls[seat], (rtk_vec3){0}, (rtk_vec3){0});
        } else if (input != NULL) {
            rtk_vec3 direction = rtk_vec3_normalize(input->push); /* trust no input's size */
            rtk_body_add_force(world, game->balls[seat],
                               rtk_vec3_scale_wide(direction, RTK_INT(8)));
        }
    }
}

static const rtk_game rules = {
    .id = 0xD0E1, .tick = tick, .state = &duel_fields, .input = &stick_fields, .seats = 2};

static rtk_status build_level(rtk_world **world, duel *game) {
    rtk_world_def def = rtk_world_defaults();
    rtk_status status = rtk_world_create(&def, world);
    rtk_body_def body = rtk_body_defaults();
    rtk_shape_def platform = rtk_box((rtk_vec3){RTK_INT(4), RTK_INT(1), RTK_INT(4)});
    rtk_shape_def ball = rtk_sphere(RTK_MILLI(500));
    for (rtk_seat seat = 0; seat < 2 && status == RTK_OK; seat++) {
        rtk_body_def player = body;
        player.pose = start_of(seat);
        status = rtk_body_create(*world, &player, &ball, 1, &game->balls[seat]);
    }
    body.properties.type = RTK_BODY_STATIC;
    return status == RTK_OK ? rtk_body_create(*world, &body, &platform, 1, NULL) : status;
}

/* A real game reads a controller here, and draws through a view of the client's timeline. */
static rtk_status play(rtk_host *host, rtk_client *client, const rtk_transport *udp) {
    rtk_random random = rtk_random_stream((uint64_t)time(NULL), host != NULL);
    rtk_status status = RTK_OK;
    rtk_client_info info = {0};
    while (status == RTK_OK && (host != NULL ? rtk_host_get_info(host).phase < RTK_PHASE_ENDED
                                             : info.connected || info.phase < RTK_PHASE_ENDED)) {
        struct timespec now;
        rtk_enet_wait(udp, 5);
        (void)timespec_get(&now, TIME_UTC);
        uint64_t now_us = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
        if (rtk_random_below(&random, 100) == 0) {
            rtk_client_set_input(client, 0, &(stick){rtk_random_direction(&random)});
        }
        status = host != NULL ? rtk_host_update(host, now_us) : RTK_OK;
        status = status == RTK_OK ? rtk_client_update(client, now_us) : status;
        info = rtk_client_get_info(client);
    }
    const duel *game = rtk_timeline_state(rtk_client_timeline(client));
    printf("%u : %u\n", (unsigned)game->scores[0], (unsigned)game->scores[1]);
    return status == RTK_OK ? info.reason : status;
}

int main(int argc, char **argv) {
    duel game = {0};
    rtk_host *host = NULL;
    rtk_client *client = NULL;
    rtk_transport udp = {0};
    rtk_enet_def address = rtk_enet_defaults();
    rtk_secure_def secure = rtk_secure_defaults();
    rtk_host_def match = rtk_host_defaults();
    rtk_client_def player = rtk_client_defaults();
    match.game = player.game = rules;
    match.state = &game;
    match.policy = RTK_POLICY_WAIT; /* in a duel, no input is ever overridden */
    match.start_players = 2;
    match.last_frame = 300;

    address.address = argc == 3 ? argv[1] : address.address;
    rtk_status status = argc == 3 ? rtk_enet_dial(&address, &udp) : rtk_enet_listen(&address, &udp);
    rtk_transport transport = udp;
    if (status == RTK_OK && argc == 3) {
        status = rtk_secure_join(&secure, argv[2], &transport);
        player.transport = transport;
        status = status == RTK_OK ? rtk_client_create(&player, &client) : status;
    } else if (status == RTK_OK) {
        rtk_join_key key = {{0}};
        status = rtk_secure_host(&secure, &transport, &key);
        match.transport = transport;
        status = status == RTK_OK ? build_level(&match.world, &game) : status;
        status = status == RTK_OK ? rtk_host_create(&match, &host) : status;
        status = status == RTK_OK ? rtk_host_join(host, &player, &client) : status;
        printf("join with: %s 127.0.0.1:%u %s\n", argv[0], rtk_enet_port(&udp), key.text);
        fflush(stdout);
    }
    status = status == RTK_OK ? play(host, client, &udp) : status;
    puts(rtk_status_message(status));

    rtk_client_destroy(client);
    rtk_host_destroy(host);
    rtk_transport_destroy(&transport);
    rtk_world_destroy(match.world);
    return status != RTK_OK;
}
