/* retick-compare: Retick beside whichever other engines were found at build time. */
#define _POSIX_C_SOURCE 200809L

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <unistd.h>

#include "tools/compare/measures.h"

enum {
    MAX_USUAL_SCENES = 11,
    MAX_ROUNDS = 1000,
    PATH_CAPACITY = 4096
};

static const peer *const peers[] = {
#ifdef COMPARE_BOX3D
    &box3d_peer,
#endif
#ifdef COMPARE_JOLT
    &jolt_peer,
#endif
#ifdef COMPARE_BULLET
    &bullet_peer,
#endif
    NULL};

typedef struct discipline {
    const char *name;
    measure *run;
    uint64_t from;
    uint64_t frames;
    const char *scenes[MAX_USUAL_SCENES + 1];
} discipline;

#define MEASURES                                                                                   \
    "memory, step, seeds, sizes, joints, suite, compounds, cars, baking, phases, rollback, "       \
    "threads, stacks, chains, limits and rays"

static const discipline disciplines[] = {
    {"memory",
     measure_memory,
     0,
     300,
     {"party", "pile10k", "city", "large_world", "joint_grid", "ragdolls"}},
    {"step", measure_step, 0, 600, {"party", "pyramid", "pile", "pile10k", "courts", "city"}},
    {"seeds", measure_seeds, 0, 600, {"party", "duel"}},
    {"sizes", measure_step, 0, 600, {"duel", "pile250", "pile3k", "pyramid40", "courts256"}},
    {"joints", measure_step, 0, 300, {"joint_grid", "ragdolls", "hub500", "hub5k"}},
    {"suite",
     measure_step,
     1,
     500,
     {"convex_pile", "joint_grid", "junkyard", "large_pyramid", "large_world", "many_pyramids",
      "rain", "trees100", "trees50", "trees25", "washer"}},
    {"compounds", measure_step, 0, 600, {"rafts25", "rafts250"}},
    {"cars", measure_step, 0, 600, {"cars"}},
    {"baking", measure_baking, 0, 0, {"trees25"}},
    {"phases", measure_phases, 0, 600, {"party", "pyramid", "pile", "pile10k", "courts", "city"}},
    {"rollback",
     measure_rollback,
     300,
     30,
     {"party", "pile", "played_pile", "courts", "city", "ragdolls"}},
    {"threads",
     measure_threads,
     20,
     200,
     {"many_pyramids", "courts", "large_pyramid", "pile10k", "pile"}},
    {"stacks", measure_stack, 0, 3600, {"tower", "pyramid", "heavy"}},
    {"chains",
     measure_stretch,
     0,
     600,
     {"hang10", "hang20", "hang50", "swing10", "swing20", "swing50"}},
    {"limits", measure_overbend, 0, 600, {"ragdolls"}},
    {"rays", measure_rays, 0, 150, {"city", "trees100"}},
};

enum {
    DISCIPLINE_COUNT = sizeof disciplines / sizeof disciplines[0]
};

typedef struct compare_options {
    stage_options stage;
    const char *measures;
    const char *peers;
    uint64_t from;
    uint64_t rounds;
    uint64_t depth;
} compare_options;

/* Whether a word is in a list with commas. "all" holds every word. */
static bool is_listed(const char *word, const char *list) {
    for (const char *next = list; *next != '\0'; next += strspn(next, ",")) {
        size_t length = strcspn(next, ",");
        if (length == strlen(word) && strncasecmp(next, word, length) == 0) {
            return true;
        }
        next += length;
    }
    return strcmp(list, "all") == 0;
}

/* Whether `found` known words account for the whole list. */
static bool is_all_known(const char *list, uint32_t found) {
    uint32_t words = 1;
    for (const char *next = list; *next != '\0'; next++) {
        words += *next == ',';
    }
    return words == found || strcmp(list, "all") == 0;
}

static int choose_engines(const char *list, table *results) {
    results->engine_count = 1;
    for (const peer *const *engine = peers; *engine != NULL; engine++) {
        if (is_listed((*engine)->name, list)) {
            results->engines[results->engine_count++] = *engine;
        }
    }
    return is_all_known(list, results->engine_count - 1) || strcmp(list, "none") == 0
               ? CARRY_ON
               : cli_fail("--peers %s names an engine that this build does not have", list);
}

static int check_measures(const char *list) {
    uint32_t found = 0;
    for (int i = 0; i < DISCIPLINE_COUNT; i++) {
        found += is_listed(disciplines[i].name, list);
    }
    return is_all_known(list, found)
               ? CARRY_ON
               : cli_fail("--measures takes any of " MEASURES ", not '%s'", list);
}

/* A scene is one of the project's by name, or else a path. */
static const char *find_scene(const char *name, char *path) {
    static const char *const folders[] = {SOURCE_SCENES, GENERATED_SCENES, SIZED_SCENES};
    for (size_t i = 0; i < sizeof folders / sizeof folders[0]; i++) {
        snprintf(path, PATH_CAPACITY, "%s/%s.scene", folders[i], name);
        if (access(path, R_OK) == 0) {
            return path;
        }
    }
    return name;
}

/* A scene that is not stepped for its measure's usual frames. */
typedef struct stint {
    const char *scene;
    uint64_t from;
    uint64_t frames;
    const char *measure; /* null for any */
} stint;

/* The city counts only once it sleeps. The suite's frames are those of Box3D's own benchmark, which
 * does not time the first. */
static const stint stints[] = {
    {"pile10k", 0, 300, NULL},       {"city", 150, 150, NULL},      {"joint_grid", 1, 100, "suite"},
    {"large_pyramid", 1, 200, NULL}, {"large_world", 1, 500, NULL}, {"many_pyramids", 1, 100, NULL},
    {"rain", 1, 400, NULL},          {"washer", 1, 1000, NULL},
};

static void choose_frames(const invocation *call, const compare_options *chosen,
                          const discipline *event, heat *played) {
    uint64_t frames = event->frames;
    played->from = event->from;
    bool steps = event->run == measure_step || event->run == measure_phases;
    for (const stint *s = stints; steps && s < stints + sizeof stints / sizeof *s; s++) {
        if (strcmp(played->name, s->scene) == 0 &&
            (s->measure == NULL || strcmp(event->name, s->measure) == 0)) {
            played->from = s->from;
            frames = s->frames;
        }
    }
    played->from = cli_given(call, "from") ? chosen->from : played->from;
    played->to = played->from + (cli_given(call, "frames") ? chosen->stage.frames : frames);
}

/* Leaves out, with a note, each engine that cannot play the scene. */
static contest contest_for(const heat *played, const compare_options *chosen, table *results) {
    contest rules = {
        .results = results, .rounds = (uint32_t)chosen->rounds, .depth = (uint32_t)chosen->depth};
    for (uint32_t i = 0; i < results->engine_count; i++) {
        const peer *engine = results->engines[i];
        if (can_play(engine, &played->course)) {
            rules.engines[rules.engine_count++] = engine;
        } else {
            const char *lack = played->course.scene.car_count > 0
                                   ? "no cars"
                                   : "no joints, and only lone spheres, capsules and boxes";
            fprintf(stderr, "%s does not play %s: its driver has %s\n", engine->name, played->name,
                    lack);
        }
    }
    return rules;
}

static void run_discipline(const invocation *call, const compare_options *chosen,
                           const discipline *event, table *results) {
    bool apart = event->run == measure_memory;
    for (int i = 0; call->count > 0 ? i < call->count : event->scenes[i] != NULL; i++) {
        char path[PATH_CAPACITY];
        heat played = {.name = call->count > 0 ? call->words[i] : event->scenes[i]};
        played.course = (course){.path = find_scene(played.name, path), .options = &chosen->stage};
        played.course.furnish = strcmp(played.name, "large_world") == 0 ? lay_large_floor : NULL;
        choose_frames(call, chosen, event, &played);
        (apart ? course_describe_apart : course_describe)(&played.course);
        contest rules = contest_for(&played, chosen, results);
        event->run(&rules, &played);
        (apart ? course_release_apart : course_release)(&played.course);
    }
}

static int compare(invocation *call) {
    compare_options chosen = {STAGE_DEFAULTS, "all", "all", .rounds = 3, .depth = 8};
    chosen.stage.frames = 0;
    const cli_option options[] = {
        TEXT_OPTION("measures", "LIST", &chosen.measures, "of " MEASURES),
        TEXT_OPTION("peers", "LIST", &chosen.peers, "of box3d, jolt and bullet, or none"),
        WHOLE_OPTION("rounds", "N", &chosen.rounds, 1, MAX_ROUNDS,
                     "repeats, of which the best counts"),
        WHOLE_OPTION("from", "FRAME", &chosen.from, 0, UINT32_MAX,
                     "where measuring starts, if not the usual"),
        WHOLE_OPTION("frames", "N", &chosen.stage.frames, 1, UINT32_MAX,
                     "how long it lasts, if not the usual"),
        WHOLE_OPTION("depth", "N", &chosen.depth, 1, PEER_SAVE_SLOTS - 1,
                     "frames in each correction"),
        WHOLE_OPTION("seed", "S", &chosen.stage.seed, 0, UINT32_MAX, "seed of the scripted input"),
        TEXT_OPTION("simd", "NAME", &chosen.stage.simd, "Retick's instruction set"),
        JSON_OPTION(call),
        END_OF_OPTIONS,
    };
    int status = cli_parse(call, options);
    table results = {.json = call->json};
    status = status == CARRY_ON ? choose_engines(chosen.peers, &results) : status;
    status = status == CARRY_ON ? check_measures(chosen.measures) : status;
    if (status != CARRY_ON) {
        return status;
    }
    table_start(&results);
    for (int i = 0; i < DISCIPLINE_COUNT; i++) {
        if (is_listed(disciplines[i].name, chosen.measures)) {
            run_discipline(call, &chosen, &disciplines[i], &results);
        }
    }
    return table_end(&results);
}

int main(int argc, char **argv) {
    static const command described = {"retick-compare",
                                      "[SCENE...]",
                                      "Measures Retick beside other engines. A "
                                      "scene is a file, or a name such as\n"
                                      "'party'; without any, each measure takes its usual ones.",
                                      0,
                                      INT_MAX,
                                      compare};
    invocation call = {.command = &described, .words = argv, .count = argc};
    return compare(&call);
}
