#include "demo/app/options.h"

#include <stddef.h>
#include <string.h>

#include "demo/show/game.h"
#include "tools/cli/options.h"

enum {
    DEFAULT_SCRIPT_FRAMES = 600
};

/* Of these options, the last one given chooses the mode. */
static const struct {
    const char *option;
    enum mode mode;
} modes[] = {
    {"menu", MODE_MENU},     {"host", MODE_HOST},     {"join", MODE_JOIN},
    {"spectate", MODE_JOIN}, {"replay", MODE_REPLAY}, {"gallery", MODE_GALLERY},
    {"late", MODE_GALLERY},  {"lab", MODE_LAB},
};

static enum mode choose_mode(const invocation *call) {
    bool times_lab = cli_given(call, "benchmark") && !cli_given(call, "play");
    enum mode mode = cli_given(call, "via") && !cli_given(call, "play") ? MODE_HOST : MODE_PLAY;
    mode = times_lab ? MODE_LAB : mode;
    int latest = 0;
    for (size_t i = 0; i < sizeof modes / sizeof modes[0]; i++) {
        int position = cli_position(call, modes[i].option);
        if (position > latest) {
            latest = position;
            mode = modes[i].mode;
        }
    }
    return mode;
}

static const struct game *find_game(const char *name) {
    const struct game *game = &the_party;
    while (game != NULL && strcmp(game->name, name) != 0) {
        game = game_after(game) != &the_party ? game_after(game) : NULL;
    }
    return game;
}

static void fill_in(struct options *options) {
    if (options->mode == MODE_JOIN && options->address[0] == '\0') {
        options->mode = MODE_JOIN_FORM;
    }
    if (options->mode == MODE_REPLAY && options->replay[0] == '\0') {
        options->mode = MODE_REPLAY_FORM;
    }
    bool endless = options->mode == MODE_GALLERY || options->mode == MODE_LAB;
    if (options->frames == 0 &&
        (options->benchmark || options->screenshot[0] != '\0' || (options->headless && endless))) {
        options->frames = DEFAULT_SCRIPT_FRAMES;
    }
    if (options->seed == 0 && (options->frames > 0 || options->headless)) {
        options->seed = 1;
    }
    if (options->headless && options->start_players == 0) {
        options->start_players = options->players;
    }
    options->once |= options->headless;
    options->autopilot |= options->headless;
}

static int check_headless(const struct options *options) {
    bool needs_window = options->mode == MODE_MENU || options->mode == MODE_JOIN_FORM ||
                        options->mode == MODE_REPLAY_FORM || options->screenshot[0] != '\0';
    return options->headless && needs_window
               ? cli_fail("menus and screenshots need a display, and --headless has none")
               : CARRY_ON;
}

int options_parse(struct options *options, int count, char **arguments) {
    static const command demo = {.name = "retick-demo",
                                 .operands = "",
                                 .summary = "Two games, a gallery of scenes and a network lab."};
    *options = (struct options){.bind = "0.0.0.0",
                                .players = 1,
                                .bots = 4,
                                .seconds = FOOTBALL_USUAL_SECONDS,
                                .delay = 200,
                                .width = 1280,
                                .height = 720};
    const char *game = the_party.name;
    const cli_option table[] = {
        OPTION_HEADING("What to run"),
        FLAG_OPTION("play", NULL, "a match on this machine (the default)"),
        FLAG_OPTION("menu", NULL, "the menu"),
        FLAG_OPTION("host", NULL, "host a match, and print its invitation"),
        BUFFER_OPTION("join", "[ADDRESS]", options->address, "join one, by address or invitation"),
        BUFFER_OPTION("spectate", "[ADDRESS]", options->address, "watch one"),
        BUFFER_OPTION("replay", "[FILE]", options->replay, "watch a recording"),
        BUFFER_OPTION("gallery", "[SCENE]", options->scene,
                      "the scenes, or any scene or level file"),
        FLAG_OPTION("late", &options->late, "the gallery, with other players' inputs 100 ms late"),
        FLAG_OPTION("lab", NULL, "the network lab"),

        OPTION_HEADING("Matches"),
        TEXT_OPTION("game", "NAME", &game, "party or football"),
        WHOLE_OPTION("seconds", "N", &options->seconds, 1, FOOTBALL_MOST_SECONDS,
                     "on football's clock"),
        WHOLE_OPTION("players", "N", &options->players, 1, 4, "at this machine"),
        WHOLE_OPTION("bots", "N", &options->bots, 0, 4, "the most that may fill empty seats"),
        FLAG_OPTION("autopilot", &options->autopilot, "bots work this machine's controls"),
        WHOLE_OPTION("seed", "N", &options->seed, 1, UINT32_MAX,
                     "for the bots (new each time; 1 in a scripted run)"),
        BUFFER_OPTION("record", "FILE", options->record, "where to write the replay"),

        OPTION_HEADING("Online"),
        BUFFER_OPTION("via", "URL", options->via, "a rendezvous, for hosting between homes"),
        BUFFER_OPTION("page", "URL", options->page, "the web game, for the invitation to open"),
        BUFFER_OPTION("name", "NAME", options->name, "what the others see you as"),
        FLAG_OPTION("relay-only", &options->relay_only, "hide your address behind the relay"),
        BUFFER_OPTION("authorities", "FILE", options->authorities,
                      "PEM certificates that wss:// trusts"),
        BUFFER_OPTION("key", "KEY", options->key, "the join key, if the address is no invitation"),
        BUFFER_OPTION("bind", "ADDRESS", options->bind,
                      "the local one to use; over UDP, port 47800 unless :PORT follows"),
        WHOLE_OPTION("start-at", "N", &options->start_players, 1, 4,
                     "the host starts once N players are in"),
        WHOLE_OPTION("last-frame", "N", &options->last_frame, 1, UINT32_MAX,
                     "the host ends there, and all print their hash"),
        FLAG_OPTION("state-mode", &options->state_mode,
                    "the host or the lab sends states, not inputs"),

        OPTION_HEADING("The lab and the gallery"),
        WHOLE_OPTION("delay", "MS", &options->delay, 0, 400, "the round trip"),
        WHOLE_OPTION("jitter", "MS", &options->jitter, 0, 50, "each way"),
        WHOLE_OPTION("loss", "PERCENT", &options->loss, 0, 30, "of packets"),
        FLAG_OPTION("debug", &options->debug, "start with debug drawing on"),

        OPTION_HEADING("The window"),
        WHOLE_OPTION("width", "N", &options->width, 320, 16384, "in pixels"),
        WHOLE_OPTION("height", "N", &options->height, 180, 16384, "in pixels"),
        FLAG_OPTION("fullscreen", &options->fullscreen, "F11 switches"),
        FLAG_OPTION("simple", &options->simple,
                    "no anti-aliasing and coarse shadows, for slow drivers"),
        FLAG_OPTION("mute", &options->mute, "no sound"),

        OPTION_HEADING("Scripts"),
        WHOLE_OPTION("frames", "N", &options->frames, 1, UINT32_MAX,
                     "stop after N/60 s; offline, without waiting for them"),
        BUFFER_OPTION("screenshot", "FILE.png", options->screenshot,
                      "save the last rendered frame of --frames"),
        FLAG_OPTION("headless", &options->headless,
                    "no window: bots play, and the result is printed"),
        FLAG_OPTION("once", &options->once, "exit instead of going back to the menu"),
        FLAG_OPTION("status", &options->status, "print where the players are, ten times a second"),
        FLAG_OPTION("benchmark", &options->benchmark,
                    "print the CPU time of a rendered frame; by default of the lab"),
        END_OF_OPTIONS,
    };
    cli_set_program_name(demo.name);
    invocation call = {.command = &demo, .words = arguments, .count = count};
    int status = cli_parse(&call, table);
    if (status != CARRY_ON) {
        return status;
    }
    options->game = find_game(game);
    if (options->game == NULL) {
        return cli_fail("--game takes party or football, not '%s'", game);
    }
    if (options->page[0] != '\0' && !options->game->has_page) {
        return cli_fail("--page is for the party game: %s is not played in a browser", game);
    }
    options->mode = choose_mode(&call);
    options->spectate = cli_given(&call, "spectate");
    fill_in(options);
    return check_headless(options);
}
