#include "demo/app/options.h"

#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum kind {
    HEADING,
    PLAIN,
    SWITCH,
    NUMBER,
    TEXT,
    OPTIONAL_TEXT
};

struct flag {
    const char *name;
    const char *value;
    const char *help;
    enum kind kind;
    size_t offset;
    uint32_t least, most;
    enum mode mode; /* that it selects, unless that is the default */
};

#define AT(member) .offset = offsetof(struct options, member)

static const struct flag flags[] = {
    {.help = "What to run"},
    {"--play", "", "a match on this machine (the default)", .kind = PLAIN},
    {"--menu", "", "the menu", PLAIN, .mode = MODE_MENU},
    {"--host", "", "host a match, and print its invitation", PLAIN, .mode = MODE_HOST},
    {"--join", "[ADDRESS]", "join one, by address or invitation", OPTIONAL_TEXT, AT(address),
     .mode = MODE_JOIN},
    {"--spectate", "[ADDRESS]", "watch one", OPTIONAL_TEXT, AT(address), .mode = MODE_JOIN},
    {"--replay", "[FILE]", "watch a recording", OPTIONAL_TEXT, AT(replay), .mode = MODE_REPLAY},
    {"--gallery", "[SCENE]", "the scenes, or any scene file", OPTIONAL_TEXT, AT(scene),
     .mode = MODE_GALLERY},
    {"--late", "", "the gallery, with other players' inputs 100 ms late", SWITCH, AT(late),
     .mode = MODE_GALLERY},
    {"--lab", "", "the network lab", PLAIN, .mode = MODE_LAB},

    {.help = "Matches"},
    {"--players", "N", "at this machine (1)", NUMBER, AT(players), 1, 4},
    {"--bots", "N", "the most that may fill empty seats (4)", NUMBER, AT(bots), 0, 4},
    {"--autopilot", "", "bots work this machine's controls", SWITCH, AT(autopilot)},
    {"--seed", "N", "for the bots (new each time; 1 in a scripted run)", NUMBER, AT(seed), 1,
     UINT32_MAX},
    {"--record", "FILE", "where to write the replay", TEXT, AT(record)},
    {"--key", "KEY", "the join key, if the address is no invitation", TEXT, AT(key)},
    {"--bind", "ADDRESS", "for the host to listen on (0.0.0.0:47800)", TEXT, AT(bind)},
    {"--start-at", "N", "the host starts once N players are in", NUMBER, AT(start_players), 1, 4},
    {"--last-frame", "N", "the host ends there, and all print their hash", NUMBER, AT(last_frame),
     1, UINT32_MAX},
    {"--state-mode", "", "the host or the lab sends states, not inputs", SWITCH, AT(state_mode)},

    {.help = "The lab and the gallery"},
    {"--delay", "MS", "the round trip (200)", NUMBER, AT(delay), 0, 400},
    {"--jitter", "MS", "each way (0)", NUMBER, AT(jitter), 0, 50},
    {"--loss", "PERCENT", "of packets (0)", NUMBER, AT(loss), 0, 30},
    {"--debug", "", "start with debug drawing on", SWITCH, AT(debug)},

    {.help = "The window"},
    {"--width", "N", "(1280)", NUMBER, AT(width), 320, 16384},
    {"--height", "N", "(720)", NUMBER, AT(height), 180, 16384},
    {"--fullscreen", "", "F11 switches", SWITCH, AT(fullscreen)},
    {"--simple", "", "no anti-aliasing and coarse shadows, for slow drivers", SWITCH, AT(simple)},
    {"--mute", "", "no sound", SWITCH, AT(mute)},

    {.help = "Scripts"},
    {"--frames", "N", "stop after N/60 s; offline, without waiting for them", NUMBER, AT(frames), 1,
     UINT32_MAX},
    {"--screenshot", "FILE.png", "save the last picture of --frames", TEXT, AT(screenshot)},
    {"--headless", "", "no window: bots play, and the result is printed", SWITCH, AT(headless)},
    {"--once", "", "exit instead of going back to the menu", SWITCH, AT(once)},
    {"--status", "", "print where the players are, ten times a second", SWITCH, AT(status)},
    {"--benchmark", "", "print the CPU time of a picture; by default of the lab", SWITCH,
     AT(benchmark)},
};

enum {
    FLAG_COUNT = sizeof flags / sizeof flags[0],
    DEFAULT_SCRIPT_FRAMES = 600
};

static void print_help(void) {
    puts("usage: retick-demo [OPTIONS]");
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        if (flag->kind == HEADING) {
            printf("\n%s:\n", flag->help);
        } else {
            printf("  %s %-*s %s\n", flag->name, 22 - (int)strlen(flag->name), flag->value,
                   flag->help);
        }
    }
}

static const struct flag *find_flag(const char *name) {
    for (const struct flag *flag = flags; flag < flags + FLAG_COUNT; flag++) {
        if (flag->kind != HEADING && strcmp(flag->name, name) == 0) {
            return flag;
        }
    }
    fprintf(stderr, "retick-demo: there is no option '%s'; try --help\n", name);
    return NULL;
}

static bool set_number(const struct flag *flag, const char *text, uint32_t *number) {
    char *end = NULL;
    long long value = strtoll(text, &end, 10);
    if (end == text || *end != '\0' || value < flag->least || value > flag->most) {
        fprintf(stderr, "retick-demo: %s takes a whole number from %u to %u, not '%s'\n",
                flag->name, flag->least, flag->most, text);
        return false;
    }
    *number = (uint32_t)value;
    return true;
}

static bool set_value(struct options *options, const struct flag *flag, const char *value) {
    void *member = (char *)options + flag->offset;
    if (flag->kind == NUMBER) {
        return set_number(flag, value, member);
    }
    if (snprintf(member, OPTION_TEXT, "%s", value) >= OPTION_TEXT) {
        fprintf(stderr, "retick-demo: the value of %s is too long\n", flag->name);
        return false;
    }
    return true;
}

/* Returns how many arguments it took, or 0 after a mistake. `next` is null at the end. */
static int apply(struct options *options, const struct flag *flag, const char *next) {
    options->mode = flag->mode != MODE_PLAY ? flag->mode : options->mode;
    options->spectate |= strcmp(flag->name, "--spectate") == 0;
    if (flag->kind == SWITCH) {
        *(bool *)((char *)options + flag->offset) = true;
    }
    if (flag->kind == PLAIN || flag->kind == SWITCH ||
        (flag->kind == OPTIONAL_TEXT && (next == NULL || next[0] == '-'))) {
        return 1;
    }
    if (next == NULL) {
        fprintf(stderr, "retick-demo: %s needs a value: %s\n", flag->name, flag->value);
        return 0;
    }
    return set_value(options, flag, next) ? 2 : 0;
}

static void fill_in(struct options *options, bool asked_to_play) {
    if (options->benchmark && options->mode == MODE_PLAY && !asked_to_play) {
        options->mode = MODE_LAB;
    }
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

static bool check_headless(const struct options *options) {
    bool needs_window = options->mode == MODE_MENU || options->mode == MODE_JOIN_FORM ||
                        options->mode == MODE_REPLAY_FORM || options->screenshot[0] != '\0';
    if (options->headless && needs_window) {
        fputs("retick-demo: menus and screenshots need a display, and --headless has none\n",
              stderr);
        return false;
    }
    return true;
}

bool options_parse(struct options *options, int count, char **arguments, int *exit_status) {
    *options = (struct options){
        .bind = "0.0.0.0", .players = 1, .bots = 4, .delay = 200, .width = 1280, .height = 720};
    *exit_status = EXIT_BAD_INPUT;
    bool asked_to_play = false;
    for (int i = 1; i < count;) {
        if (strcmp(arguments[i], "--help") == 0 || strcmp(arguments[i], "-h") == 0) {
            print_help();
            *exit_status = EXIT_SUCCESS;
            return false;
        }
        asked_to_play |= strcmp(arguments[i], "--play") == 0;
        const struct flag *flag = find_flag(arguments[i]);
        int taken = flag != NULL ? apply(options, flag, arguments[i + 1]) : 0;
        if (taken == 0) {
            return false;
        }
        i += taken;
    }
    fill_in(options, asked_to_play);
    return check_headless(options);
}
