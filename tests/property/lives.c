/* Three worlds live the same random life in different ways, and must agree after every call.
 *
 * RETICK_SEED=N plays the one life that a failure named, and lists its calls. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "tests/property/calls.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum {
    LIVES = 100,
    LONG_LIVES = 10000,
    LIVES_IN_A_BATCH = 10,
    STEPS = 80, /* in one life, those taken again included */
    DEPTH = 8,  /* of the history */
};

enum {
    FAST,  /* uses the best instruction set, and reuses islands */
    PLAIN, /* does neither */
    FRAIL, /* has no history, is often reborn from a snapshot, and often runs out of memory */
    WORLDS
};

typedef struct life {
    uint64_t seed;
    dice fate; /* decides on rewinds, visits, rebirths and failures */
    rtk_world *worlds[WORLDS];
    meter memory[WORLDS];
    uint64_t marked_hashes[STEPS + 1];
    uint64_t oldest_mark;
    const char *doing;
    bool listed;
} life;

/* What a batch of lives came across, to show that they are not all refusals and empty space. */
typedef struct tally {
    uint32_t accepted;
    uint32_t refused;
    uint32_t contacts;
    uint32_t reused_bodies;
} tally;

static tally seen;

static void require(const life *l, bool promise, const char *broken) {
    if (!promise) {
        ck_abort_msg("RETICK_SEED=%" PRIu64 ", in %s: %s", l->seed, l->doing, broken);
    }
}

static void require_ok(const life *l, rtk_status status) {
    require(l, status == RTK_OK, rtk_status_message(status));
}

static void begin(life *l, const char *doing) {
    l->doing = doing;
    if (l->listed) {
        fprintf(stderr, "frame %" PRIu64 ": %s\n", rtk_world_frame(l->worlds[FAST]), doing);
    }
}

static void require_sound(const life *l, rtk_world *world) {
    rtk_error error;
    require(l, rtk_world_validate(world, &error) == RTK_OK, error.message);
    require(l, rtk_world_hash(world) == rtk_world_hash_from_scratch(world), "the hash is stale");
}

static void require_same(const life *l, uint32_t other) {
    if (rtk_world_hash(l->worlds[FAST]) != rtk_world_hash(l->worlds[other])) {
        rtk_difference difference = {.message = "the hashes differ, but not the records"};
        (void)rtk_worlds_differ(l->worlds[FAST], l->worlds[other], &difference);
        require(l, false, difference.message);
    }
}

/* Makes one call, and tries again for as long as it runs out of memory. */
static rtk_status attempt(life *l, uint32_t which, action *act, dice d, uint64_t *answers) {
    rtk_world *world = l->worlds[which];
    meter *memory = &l->memory[which];
    uint64_t hash = rtk_world_hash(world);
    rtk_status status = RTK_NO_MEMORY;
    for (uint32_t tries = 1; status == RTK_NO_MEMORY; tries++) {
        uint64_t failures = memory->failures;
        memory->fail_at = which == FRAIL ? memory->calls + 1 + below(&l->fate, 2 * tries) : 0;
        call c = {world, d, 0};
        status = act(&c);
        memory->fail_at = 0;
        *answers = c.answers;
        require(l, status != RTK_NO_MEMORY || memory->failures > failures, "memory was there");
        require(l, status == RTK_OK || rtk_world_hash(world) == hash, "a refusal changed it");
    }
    return status;
}

static void make_call(life *l, const named_action *what, dice d) {
    begin(l, what->name);
    uint64_t expected = 0;
    rtk_status status = attempt(l, FAST, what->act, d, &expected);
    for (uint32_t which = PLAIN; which < WORLDS; which++) {
        uint64_t answers = 0;
        require(l, attempt(l, which, what->act, d, &answers) == status, "the statuses differ");
        require_same(l, which);
        require(l, answers == expected, "the answers differ");
    }
    require_sound(l, l->worlds[below(&l->fate, WORLDS)]);
    require(l, status == RTK_OK || what->act != take_step, "a step was refused");
    seen.accepted += status == RTK_OK ? 1 : 0;
    seen.refused += status == RTK_OK ? 0 : 1;
}

static dice dice_for(const life *l, uint64_t purpose) {
    dice d = {rtk_random_stream(l->seed, purpose), l->fate.style, false};
    d.hostile = one_in(&d, 5);
    return d;
}

static void create_world(life *l, uint32_t which) {
    rtk_world_def def = rtk_world_defaults();
    def.simd = which == PLAIN ? RTK_SIMD_SCALAR : RTK_SIMD_AUTO;
    def.allocator = metered_allocator(&l->memory[which]);
    require_ok(l, rtk_world_create(&def, &l->worlds[which]));
    rtk_world_set_reuse(l->worlds[which], which == FAST);
}

static void destroy_world(life *l, uint32_t which) {
    rtk_world_destroy(l->worlds[which]);
    require(l, l->memory[which].bytes == 0, "memory leaked");
}

/* The frail world, or a new one in its place, takes the state that the fast one shows. */
static void rebirth(life *l) {
    begin(l, "a rebirth");
    if (one_in(&l->fate, 2)) {
        destroy_world(l, FRAIL);
        create_world(l, FRAIL);
    }
    size_t size = rtk_world_snapshot_size(l->worlds[FAST]);
    void *bytes = malloc(size);
    rtk_error error;
    require_ok(l, rtk_world_save(l->worlds[FAST], bytes, size, NULL));
    rtk_status status = rtk_world_restore(l->worlds[FRAIL], bytes, size, &error);
    free(bytes);
    require(l, status == RTK_OK, error.message);
    require_same(l, FRAIL);
}

static void mark(life *l) {
    uint64_t frame = rtk_world_frame(l->worlds[FAST]);
    l->marked_hashes[frame] = rtk_world_hash(l->worlds[FAST]);
    l->oldest_mark = frame > l->oldest_mark + DEPTH ? frame - DEPTH : l->oldest_mark;
    for (uint32_t which = FAST; which <= PLAIN; which++) {
        require_ok(l, rtk_world_mark(l->worlds[which]));
        rtk_world_forget(l->worlds[which], l->oldest_mark);
    }
}

static uint64_t any_marked_frame(life *l) {
    uint64_t present = rtk_world_frame(l->worlds[FAST]);
    return l->oldest_mark + below(&l->fate, (uint32_t)(present - l->oldest_mark) + 1);
}

static void require_marked_state(const life *l, uint64_t frame) {
    require(l, rtk_world_hash(l->worlds[FAST]) == l->marked_hashes[frame], "the past has changed");
    require_sound(l, l->worlds[FAST]);
}

static void rewind_worlds(life *l) {
    begin(l, "a rewind");
    uint64_t frame = any_marked_frame(l);
    require_ok(l, rtk_world_rewind(l->worlds[FAST], frame));
    require_ok(l, rtk_world_rewind(l->worlds[PLAIN], frame));
    require_marked_state(l, frame);
    require_same(l, PLAIN);
    rebirth(l);
}

/* No call can change the past, and none is lost from the present. */
static void visit(life *l) {
    begin(l, "a visit");
    uint64_t frame = any_marked_frame(l);
    require_ok(l, rtk_world_visit(l->worlds[FAST], frame));
    for (int i = 0; i < 4; i++) {
        call c = {l->worlds[FAST], dice_for(l, rtk_random_next(&l->fate.random)), 0};
        (void)any_action(&c.d)->act(&c);
    }
    require_marked_state(l, frame);
    rtk_world_end_visit(l->worlds[FAST]);
    require_same(l, PLAIN);
}

static void make_any_call(life *l, uint64_t purpose) {
    dice d = dice_for(l, purpose);
    const named_action *what = any_action(&d);
    make_call(l, what, d);
}

/* A frame that is played again mostly has the same calls, so that islands can be reused. */
static void play_frame(life *l, uint32_t calls) {
    uint64_t frame = rtk_world_frame(l->worlds[FAST]);
    for (uint32_t i = 0; i < calls; i++) {
        make_any_call(l, frame * calls + i);
    }
    if (one_in(&l->fate, 4)) {
        make_any_call(l, rtk_random_next(&l->fate.random));
    }
    if (one_in(&l->fate, 12)) {
        visit(l);
    }
    if (one_in(&l->fate, 8)) {
        rebirth(l);
    }
    make_call(l, &(named_action){"take_step", take_step, 0}, l->fate);
    seen.contacts += rtk_world_get_stats(l->worlds[FAST]).contacts;
    seen.reused_bodies += rtk_world_get_stats(l->worlds[FAST]).reused_bodies;
    mark(l);
}

static void furnish(life *l) {
    const named_action makers[] = {{"create_floor", create_floor, 1},
                                   {"create_body", create_body, 14},
                                   {"create_character", create_character, 2},
                                   {"create_joint", create_joint, 4},
                                   {"create_ragdoll", create_ragdoll, 0}};
    rtk_world_settings settings = any_settings(&l->fate);
    for (uint32_t which = 0; which < WORLDS; which++) {
        create_world(l, which);
        require_ok(l, rtk_world_set_settings(l->worlds[which], &settings));
    }
    for (const named_action *maker = makers; maker < makers + sizeof makers / sizeof *makers;
         maker++) {
        for (uint32_t i = below(&l->fate, maker->weight + 1); i <= maker->weight; i++) {
            make_call(l, maker, dice_for(l, rtk_random_next(&l->fate.random)));
        }
    }
    mark(l);
}

static void live(uint64_t seed, bool listed) {
    life l = {.seed = seed, .doing = "its creation", .listed = listed};
    l.fate.random = rtk_random_stream(seed, UINT64_MAX);
    l.fate.style = any_theme(&l.fate.random);
    furnish(&l);
    uint32_t calls = below(&l.fate, 4);
    for (uint32_t step = 0; step < STEPS; step++) {
        play_frame(&l, calls);
        if (one_in(&l.fate, 10)) {
            rewind_worlds(&l);
        }
    }
    for (uint32_t which = 0; which < WORLDS; which++) {
        destroy_world(&l, which);
    }
}

/* If a sanitizer stops a life, Check reports the last place marked, which so names the seed. */
static void mark_seed(uint64_t seed) {
    char place[40];
    (void)snprintf(place, sizeof place, "RETICK_SEED=%" PRIu64, seed);
    _mark_point(place, 0);
}

START_TEST(worlds_agree_and_stay_sound_under_any_calls) {
    seen = (tally){0};
    for (uint64_t i = 0; i < LIVES_IN_A_BATCH; i++) {
        uint64_t seed = (uint64_t)_i * LIVES_IN_A_BATCH + i;
        mark_seed(seed);
        live(seed, false);
    }
    ck_assert(seen.accepted > seen.refused && seen.refused > 0);
    ck_assert(seen.contacts > 0 && seen.reused_bodies > 0);
}
END_TEST

START_TEST(the_chosen_life_is_sound) {
    const char *seed = getenv("RETICK_SEED");
    live(strtoull(seed != NULL ? seed : "0", NULL, 10), true);
}
END_TEST

void add_tests(TCase *tests) {
    if (getenv("RETICK_SEED") != NULL) {
        tcase_add_test(tests, the_chosen_life_is_sound);
        return;
    }
    int lives = test_size(LIVES, LONG_LIVES);
    tcase_add_loop_test(tests, worlds_agree_and_stay_sound_under_any_calls, 0,
                        lives / LIVES_IN_A_BATCH);
}
