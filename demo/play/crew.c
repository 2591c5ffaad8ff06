#include "demo/play/crew.h"

static int player_in(const struct crew *crew, rtk_seat seat) {
    uint32_t player = 0;
    while (player + 1 < GAME_SEATS && rtk_client_seat(crew->client, player) != seat) {
        player++;
    }
    return (int)player;
}

static bool is_idle(struct input input) {
    return input.x == 0 && input.z == 0 && input.throttle == 0 && !input.jump && !input.dash;
}

/* The client calls this once for each new frame and local seat, and never to resimulate. */
static void read_input(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)frame;
    struct crew *crew = user;
    struct input *result = input;
    if (crew->controls != NULL) {
        *result = controls_read(crew->controls, player_in(crew, seat));
    }
    crew->autopilot = crew->autopilot && is_idle(*result);
    if (crew->autopilot) {
        const rtk_timeline *timeline = rtk_client_timeline(crew->client);
        *result = crew->rules->run_pilot(&crew->pilots[seat], rtk_timeline_world(timeline),
                                         rtk_timeline_state(timeline), seat);
    }
}

rtk_client_def crew_prepare(struct crew *crew, const struct rules *rules, uint32_t players,
                            uint64_t seed) {
    crew->rules = rules;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        crew->pilots[seat] = rules->create_pilot(seed, seat);
    }
    rtk_client_def def = guest_def(rules);
    def.players = players;
    def.read_input = read_input;
    def.user = crew;
    return def;
}
