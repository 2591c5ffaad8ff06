/* Sumo for two, online: each player has five seconds to shove the other's ball back.
 *
 *     duel [IP]            hosts on that address, or on loopback, and prints how to join
 *     duel ADDRESS KEY     joins */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include <retick/enet.h>
#include <retick/engine.h>
#include <retick/net.h>
#include <retick/secure.h>

static const char level[] = "sphere radius=0.5 pos=-2,1,0 mass=10\n" /* body 1, for seat 0 */
                            "sphere radius=0.5 pos=2,1,0 mass=10\n"  /* body 2, for seat 1 */
                            "box half=200,0.5,2 type=static\n";

typedef struct pedal {
    uint8_t newtons;
} pedal;

static const rtk_field pedal_members[] = {RTK_FIELD(pedal, newtons, RTK_FIELD_U8)};
static const rtk_fields pedal_fields = RTK_FIELDS(pedal, pedal_members);

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)state;
    (void)user;
    for (rtk_seat seat = 0; seat < 2; seat++) {
        const pedal *input = rtk_frame_input(frame, seat);
        rtk_wide force = input != NULL ? RTK_WIDE_INT(input->newtons) : 0;
        rtk_body_add_force(world, (rtk_id)seat + 1, (rtk_wide3){.x = seat == 0 ? force : -force});
    }
}

static const rtk_game rules = {.id = 0xD0E1, .tick = tick, .input = &pedal_fields, .seats = 2};

static void check(rtk_status status) {
    if (status != RTK_OK) {
        fprintf(stderr, "duel: %s\n", rtk_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void play(rtk_host *host, rtk_client *client, const rtk_transport *udp) {
    for (bool over = false; !over; rtk_enet_wait(udp, 5)) {
        struct timespec now;
        timespec_get(&now, TIME_UTC);
        uint64_t now_us = (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
        pedal input = {(uint8_t)(now_us % 101)}; /* a real game reads a controller */
        check(rtk_client_set_input(client, 0, &input));
        check(host != NULL ? rtk_host_update(host, now_us) : RTK_OK);
        check(rtk_client_update(client, now_us)); /* receives, rolls back, advances and sends */
        rtk_client_info info = rtk_client_get_info(client);
        check(info.reason);
        over = host != NULL ? rtk_host_get_info(host).phase == RTK_PHASE_ENDED
                            : info.phase == RTK_PHASE_ENDED && !info.connected;
    }
    for (rtk_id ball = 1; ball <= 2; ball++) {
        rtk_pose pose;
        check(rtk_body_get_pose(rtk_timeline_world(rtk_client_timeline(client)), ball, &pose));
        printf("a ball ends at x = %s\n", rtk_decimal_print(pose.position.x, RTK_FIX16_BITS).text);
    }
}

static rtk_host *open_match(rtk_transport transport, rtk_world **world) {
    rtk_scene *scene = NULL;
    check(rtk_scene_parse(level, sizeof level - 1, "level", NULL, &scene, NULL));
    check(rtk_scene_create_world(scene, NULL, world));
    rtk_scene_destroy(scene);
    rtk_host_def match = rtk_host_defaults();
    match.game = rules;
    match.world = *world;
    match.transport = transport;
    match.start_players = 2;
    match.last_frame = 300;
    rtk_host *host = NULL;
    check(rtk_host_create(&match, &host));
    return host;
}

int main(int argc, char **argv) {
    bool hosting = argc < 3;
    rtk_enet_def where = rtk_enet_defaults();
    where.address = argc > 1 ? argv[1] : "127.0.0.1";
    rtk_transport udp;
    check(hosting ? rtk_enet_listen(&where, &udp) : rtk_enet_dial(&where, &udp));
    rtk_transport secure = udp; /* wrapped below */

    rtk_world *world = NULL;
    rtk_host *host = NULL;
    rtk_client *client = NULL;
    rtk_client_def player = rtk_client_defaults();
    if (hosting) {
        rtk_join_key key;
        check(rtk_secure_host(NULL, &secure, &key));
        host = open_match(secure, &world);
        check(rtk_host_join(host, &player, &client));
        printf("join with: %s %s:%u %s\n", argv[0], where.address, rtk_enet_port(&udp), key.text);
        fflush(stdout);
    } else {
        check(rtk_secure_join(NULL, argv[2], &secure));
        player.game = rules;
        player.transport = secure;
        check(rtk_client_create(&player, &client));
    }
    play(host, client, &udp);

    rtk_client_destroy(client);
    rtk_host_destroy(host);
    rtk_transport_destroy(&secure);
    rtk_world_destroy(world);
}
