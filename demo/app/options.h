/* What to run. The command line fills this in, and the menu changes it. */
#ifndef DEMO_APP_OPTIONS_H
#define DEMO_APP_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "tools/cli/failure.h"

enum {
    OPTION_TEXT = 1024
};

enum mode {
    MODE_PLAY,
    MODE_MENU,
    MODE_HOST,
    MODE_HOST_FORM,
    MODE_JOIN,
    MODE_JOIN_FORM,
    MODE_REPLAY,
    MODE_REPLAY_FORM,
    MODE_GALLERY,
    MODE_LAB
};

struct game;

/* options.c describes each one. */
struct options {
    const struct game *game;
    enum mode mode;
    char address[OPTION_TEXT];
    char key[OPTION_TEXT];
    char via[OPTION_TEXT];
    char page[OPTION_TEXT];
    char authorities[OPTION_TEXT];
    char name[OPTION_TEXT];
    char replay[OPTION_TEXT];
    char scene[OPTION_TEXT];
    char bind[OPTION_TEXT];
    char record[OPTION_TEXT];
    char screenshot[OPTION_TEXT];
    uint32_t players, bots, seconds, seed;
    uint32_t start_players, last_frame;
    uint32_t delay, jitter, loss;
    uint32_t width, height, frames;
    bool spectate, late, debug, state_mode, autopilot, relay_only;
    bool fullscreen, simple, mute, headless, once, status, benchmark;
};

/* Returns CARRY_ON; or, after --help or a mistake, the status to exit with. */
int options_parse(struct options *options, int count, char **arguments);

#endif
