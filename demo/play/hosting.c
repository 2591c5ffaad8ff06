#include "demo/play/hosting.h"

#include "demo/game/bot.h"

/* The game has no secrets, and clients predict the bots, whose dice are in the state. */
static const rtk_sharing sharing = {.shared = &party_fields};

/* The arena is small, and a player who has fallen off it still wants to watch. */
static bool is_relevant(const rtk_world *world, const void *state, rtk_seats viewer, rtk_id body,
                        bool by_default, void *user) {
    (void)world;
    (void)state;
    (void)viewer;
    (void)body;
    (void)by_default;
    (void)user;
    return true;
}

rtk_status hosting_open(struct hosting *hosting, rtk_host_def def, uint64_t seed, uint8_t bots) {
    rtk_status status = party_create(seed, bots, &hosting->world, &hosting->party);
    def.game = party_game();
    def.sharing = sharing;
    def.world = hosting->world;
    def.state = &hosting->party;
    def.interest.is_relevant = is_relevant;
    return status == RTK_OK ? rtk_host_create(&def, &hosting->host) : status;
}

void hosting_close(struct hosting *hosting) {
    rtk_host_destroy(hosting->host);
    rtk_world_destroy(hosting->world);
}

static int player_in(const struct crew *crew, rtk_seat seat) {
    uint32_t player = 0;
    while (player + 1 < PARTY_SEATS && rtk_client_seat(crew->client, player) != seat) {
        player++;
    }
    return (int)player;
}

static bool is_idle(struct party_input input) {
    return input.x == 0 && input.z == 0 && !input.jump && !input.dash;
}

/* The client calls this once for each new frame and local seat, and never to resimulate. */
static void read_input(void *input, uint64_t frame, rtk_seat seat, void *user) {
    (void)frame;
    struct crew *crew = user;
    struct party_input *result = input;
    if (crew->controls != NULL) {
        *result = controls_read(crew->controls, player_in(crew, seat));
    }
    crew->autopilot = crew->autopilot && is_idle(*result);
    if (crew->autopilot) {
        const rtk_timeline *timeline = rtk_client_timeline(crew->client);
        *result = bot_play(&crew->pilots[seat], rtk_timeline_world(timeline),
                           rtk_timeline_state(timeline), seat);
    }
}

rtk_status crew_join(struct crew *crew, rtk_host *host, rtk_transport transport, uint32_t players,
                     uint64_t seed) {
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        crew->pilots[seat] = bot_create(seed, seat);
    }
    rtk_client_def def = rtk_client_defaults();
    def.game = party_game();
    def.sharing = sharing;
    def.transport = transport;
    def.players = players;
    def.read_input = read_input;
    def.user = crew;
    return host != NULL ? rtk_host_join(host, &def, &crew->client)
                        : rtk_client_create(&def, &crew->client);
}
