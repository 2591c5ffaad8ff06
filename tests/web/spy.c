/* The party game, with a tick that also notes what each seat did. party.py plays recordings in it.
 */
#include <stdio.h>

#include "demo/game/party/party.h"

rtk_game spied_game(void);
const char *spied_input(rtk_seat seat);

static char notes[GAME_SEATS][64];

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        const struct input *input = rtk_frame_input(frame, seat);
        if (input == NULL) {
            snprintf(notes[seat], sizeof notes[seat], "absent");
        } else {
            snprintf(notes[seat], sizeof notes[seat], "%d,%d%s%s", input->x, input->z,
                     input->jump ? " jump" : "", input->dash ? " dash" : "");
        }
    }
    party_game().tick(world, state, frame, user);
}

rtk_game spied_game(void) {
    rtk_game game = party_game();
    game.tick = tick;
    return game;
}

/* In the last frame that ran. */
const char *spied_input(rtk_seat seat) {
    return notes[seat];
}
