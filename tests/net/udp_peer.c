/* One process of udp_match.sh, which plays the yard over real UDP on loopback.
 *
 *     udp-peer host PLAYERS FRAMES    prints "port N", plays, and prints "hash H"
 *     udp-peer join PORT              joins through added delay and loss, and prints "hash H" */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include <retick/enet.h>

#include "tests/net/yard.h"

enum {
    WAIT_MS = 2,
    PATIENCE_US = 120000000,
};

static uint64_t clock_us(void) {
    struct timespec now;
    (void)timespec_get(&now, TIME_UTC);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

static void require(rtk_status status) {
    if (status != RTK_OK) {
        fprintf(stderr, "udp-peer: %s\n", rtk_status_message(status));
        exit(EXIT_FAILURE);
    }
}

static void script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    yard_script(input, frame, seat, user);
    ((yard_input *)input)->fire = frame % 45 == 0;
}

static rtk_client_def player_def(void) {
    rtk_client_def def = rtk_client_defaults();
    def.game = yard_game(YARD_SEATS);
    def.read_input = script;
    def.connect_timeout_us = def.timeout_us;
    return def;
}

/* A repair would hide the very difference that this looks for. */
static void print_hash(const rtk_client *client) {
    require(rtk_client_get_info(client).phase == RTK_PHASE_ENDED ? RTK_OK : RTK_HOST_LOST);
    require(rtk_client_get_stats(client).desyncs == 0 ? RTK_OK : RTK_DESYNC);
    printf("hash %016" PRIx64 "\n", rtk_client_get_info(client).checked.hash);
}

static void host_match(uint32_t players, uint64_t frames) {
    yard_state state;
    rtk_enet_def address = rtk_enet_defaults();
    rtk_host_def def = rtk_host_defaults();
    def.game = yard_game(YARD_SEATS);
    def.state = &state;
    def.open_seats = players;
    def.start_players = players;
    def.last_frame = frames;
    require(yard_create(players, 60, NULL, &def.world, &state));
    require(rtk_enet_listen(&address, &def.transport));
    rtk_host *host;
    rtk_client *client;
    rtk_client_def player = player_def();
    require(rtk_host_create(&def, &host));
    require(rtk_host_join(host, &player, &client));
    printf("port %u\n", rtk_enet_port(&def.transport));
    fflush(stdout);
    uint64_t give_up_us = clock_us() + PATIENCE_US;
    while (rtk_host_get_info(host).phase != RTK_PHASE_ENDED && clock_us() < give_up_us) {
        rtk_enet_wait(&def.transport, WAIT_MS);
        require(rtk_host_update(host, clock_us()));
        require(rtk_client_update(client, clock_us()));
    }
    print_hash(client);
    rtk_client_destroy(client);
    rtk_host_destroy(host);
    rtk_transport_destroy(&def.transport);
    rtk_world_destroy(def.world);
}

static void join_match(uint16_t port) {
    rtk_enet_def address = rtk_enet_defaults();
    address.port = port;
    rtk_simnet_def trouble = rtk_simnet_defaults();
    trouble.conditions =
        (rtk_conditions){.round_trip_us = 100000, .jitter_us = 10000, .loss = 5 * RTK_PERCENT};
    rtk_client_def def = player_def();
    rtk_simnet *network;
    rtk_client *client;
    require(rtk_enet_dial(&address, &def.transport));
    rtk_transport udp = def.transport;
    require(rtk_simnet_create(&trouble, &network));
    require(rtk_simnet_wrap(network, &def.transport));
    require(rtk_client_create(&def, &client));
    uint64_t give_up_us = clock_us() + PATIENCE_US;
    rtk_client_info info;
    do {
        rtk_enet_wait(&udp, WAIT_MS);
        rtk_simnet_update(network, clock_us());
        require(rtk_client_update(client, clock_us()));
        info = rtk_client_get_info(client);
    } while ((info.connected || info.phase < RTK_PHASE_ENDED) && clock_us() < give_up_us);
    require(info.reason);
    print_hash(client);
    rtk_client_destroy(client);
    rtk_simnet_destroy(network);
}

int main(int argc, char **argv) {
    if (argc == 4 && strcmp(argv[1], "host") == 0) {
        host_match((uint32_t)strtoul(argv[2], NULL, 10), strtoul(argv[3], NULL, 10));
    } else if (argc == 3 && strcmp(argv[1], "join") == 0) {
        join_match((uint16_t)strtoul(argv[2], NULL, 10));
    } else {
        require(RTK_BAD_ARGUMENT);
    }
    return EXIT_SUCCESS;
}
