#include "demo/play/hosting.h"

/* An arena is small, and a player who is out of play still wants to watch. */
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

/* The games have no secrets, and clients predict the bots, whose dice are in the state. */
static rtk_sharing sharing_of(const rtk_game *game) {
    return (rtk_sharing){.shared = game->state};
}

rtk_status hosting_open(struct hosting *hosting, const struct rules *rules, struct setup setup,
                        rtk_host_def *def) {
    rtk_status status = rules->create(setup, &hosting->world, &hosting->state);
    def->game = rules->game();
    def->sharing = sharing_of(&def->game);
    def->world = hosting->world;
    def->state = &hosting->state;
    def->interest.is_relevant = is_relevant;
    return status;
}

void hosting_close(struct hosting *hosting) {
    rtk_world_destroy(hosting->world);
}

rtk_client_def guest_def(const struct rules *rules) {
    rtk_client_def def = rtk_client_defaults();
    def.game = rules->game();
    def.sharing = sharing_of(&def.game);
    def.past = rules->past;
    return def;
}
