/* The engines take turns in short slices, so that a busy moment on the machine slows them alike.
 * Every round does the same work, so each slice counts with its best time of any round. */
#include "tools/compare/measures.h"

#include <math.h>
#include <stdlib.h>

#include <retick/fixed.h>
#include <retick/floats.h>

#include "tools/cli/clock.h"

enum {
    FRAMES_PER_SLICE = 50,
    SEEDS = 9,
    RAY_SLICES = 10,
    RAY_TRIES = 20,
    RAYS_PER_SLICE = 10000,
    RAY_LENGTH = RTK_INT(50),
    RAY_LOWEST = RTK_MILLI(200),
    RAY_HIGHEST = RTK_INT(6)
};

/* The best figure so far, for each slice and engine. */
typedef struct bests {
    double (*slices)[MAX_ENGINES];
    uint64_t count;
} bests;

static bests start_bests(uint64_t count) {
    bests best = {cli_allocate((size_t)count, sizeof *best.slices), count};
    for (uint64_t i = 0; i < count * MAX_ENGINES; i++) {
        best.slices[i / MAX_ENGINES][i % MAX_ENGINES] = NAN;
    }
    return best;
}

static void offer(bests *best, uint64_t slice, uint32_t engine, double figure) {
    best->slices[slice][engine] = fmin(best->slices[slice][engine], figure);
}

/* Prints the sum of the slices divided by `divisor`, and frees them. */
static void print_bests(const contest *rules, row result, bests best, double divisor) {
    for (uint32_t engine = 0; engine < rules->engine_count; engine++) {
        result.figures[engine] = 0;
        for (uint64_t slice = 0; slice < best.count; slice++) {
            result.figures[engine] += best.slices[slice][engine] / divisor;
        }
    }
    row_print(rules, &result);
    free(best.slices);
}

static void open_all(const contest *rules, const heat *played, uint64_t frames,
                     contender *runners) {
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        contender_open(&played->course, rules->engines[i], &runners[i]);
        contender_play(&runners[i], frames);
    }
}

static void close_all(const contest *rules, contender *runners) {
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        contender_close(&runners[i]);
    }
}

static void time_slice(const contest *rules, contender *runners, uint64_t frames, uint64_t slice,
                       bests *best) {
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        uint64_t began = thread_ns();
        contender_play(&runners[i], frames);
        offer(best, slice, i, (double)(thread_ns() - began));
    }
}

static uint64_t slices_in(const heat *played) {
    return (played->to - played->from + FRAMES_PER_SLICE - 1) / FRAMES_PER_SLICE;
}

/* Its slices are those from `first_slice` on. */
static void step_round(const contest *rules, const heat *played, uint64_t first_slice, bests *best,
                       progress *bar, uint64_t *done) {
    contender runners[MAX_ENGINES] = {0};
    open_all(rules, played, played->from, runners);
    for (uint64_t slice = 0; slice < slices_in(played); slice++) {
        uint64_t left = played->to - played->from - slice * FRAMES_PER_SLICE;
        time_slice(rules, runners, left < FRAMES_PER_SLICE ? left : FRAMES_PER_SLICE,
                   first_slice + slice, best);
        progress_update(bar, ++*done);
    }
    close_all(rules, runners);
}

static void time_steps(const contest *rules, heat played, uint64_t first_seed, uint32_t seeds,
                       const char *name) {
    stage_options options = *played.course.options;
    played.course.options = &options;
    bests best = start_bests(seeds * slices_in(&played));
    progress bar = progress_start(played.name, rules->rounds * best.count);
    uint64_t done = 0;
    for (uint32_t round = 0; round < rules->rounds; round++) {
        for (uint32_t i = 0; i < seeds; i++) {
            options.seed = first_seed + i;
            step_round(rules, &played, i * slices_in(&played), &best, &bar, &done);
        }
    }
    progress_end(&bar);
    print_bests(rules, row_start(name, &played), best,
                1e3 * seeds * (double)(played.to - played.from));
}

void measure_step(const contest *rules, heat *played) {
    time_steps(rules, *played, played->course.options->seed, 1, "step_us");
}

/* A small game plays out differently in each engine, so one seed says little. */
void measure_seeds(const contest *rules, heat *played) {
    time_steps(rules, *played, 0, SEEDS, "mean_step_us");
}

typedef struct rollback_bests {
    bests rollback;
    bests save;
    bests bytes;
} rollback_bests;

static bool can_roll_back(const peer *engine) {
    return engine == NULL || engine->save != NULL;
}

static void roll_back_round(const contest *rules, const heat *played, rollback_bests *best) {
    contender runners[MAX_ENGINES] = {0};
    /* Without players nothing is mispredicted, and reuse would have nothing left to simulate. */
    bool reuse = played->course.scene.seats > 0;
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        if (can_roll_back(rules->engines[i])) {
            contender_open(&played->course, rules->engines[i], &runners[i]);
            contender_play(&runners[i],
                           played->from > rules->depth ? played->from - rules->depth : 0);
            contender_keep_history(&runners[i], rules->depth, reuse);
        }
    }
    for (uint64_t tick = 0; tick < best->rollback.count; tick++) {
        for (uint32_t i = 0; i < rules->engine_count; i++) {
            if (can_roll_back(rules->engines[i])) {
                rollback_cost cost = contender_roll_back(&runners[i]);
                offer(&best->rollback, tick, i, cost.rollback_ns);
                offer(&best->save, tick, i, cost.save_ns);
                offer(&best->bytes, tick, i, cost.history_bytes);
            }
        }
    }
    close_all(rules, runners);
}

void measure_rollback(const contest *rules, heat *played) {
    uint64_t ticks = played->to - played->from;
    rollback_bests best = {start_bests(ticks), start_bests(ticks), start_bests(ticks)};
    progress bar = progress_start(played->name, rules->rounds);
    for (uint32_t round = 0; round < rules->rounds; round++) {
        roll_back_round(rules, played, &best);
        progress_update(&bar, round + 1);
    }
    progress_end(&bar);
    const char *name = played->course.scene.seats > 0 ? "rollback_us" : "full_rollback_us";
    print_bests(rules, row_start(name, played), best.rollback, 1e3 * (double)ticks);
    print_bests(rules, row_start("save_us", played), best.save, 1e3 * (double)ticks);
    print_bests(rules, row_start("history_bytes", played), best.bytes, (double)ticks);
}

/* The top of a stack is the last body of its scene. */
void measure_stack(const contest *rules, heat *played) {
    uint32_t top = played->course.scene.body_count - 1;
    float3 start = played->course.scene.bodies[top].pose.position;
    row sag = row_start("sag_mm", played);
    row drift = row_start("drift_mm", played);
    contender runners[MAX_ENGINES] = {0};
    open_all(rules, played, played->to, runners);
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        float3 end = contender_pose(&runners[i], top).position;
        sag.figures[i] = 1e3 * (start.y - end.y);
        drift.figures[i] = 1e3 * hypotf(end.x - start.x, end.z - start.z);
    }
    close_all(rules, runners);
    drift.without_ratios = true; /* it may be zero */
    row_print(rules, &sag);
    row_print(rules, &drift);
}

static float3 scaled(rtk_vec3 v, fix16_t factor) {
    float xyz[3];
    rtk_vec3_to_floats(rtk_vec3_scale(v, factor), xyz);
    return (float3){xyz[0], xyz[1], xyz[2]};
}

/* From above the first body, which is the ground, in flattened random directions, as in a game. */
static test_ray random_ray(const peer_shape *ground, rtk_random *random) {
    fix16_t reach_x = rtk_fix16_from_double(ground->half_extents.x);
    fix16_t reach_z = rtk_fix16_from_double(ground->half_extents.z);
    rtk_ray ray = {.length = RAY_LENGTH};
    ray.origin.x = rtk_random_between(random, -reach_x, reach_x);
    ray.origin.y = rtk_random_between(random, RAY_LOWEST, RAY_HIGHEST);
    ray.origin.z = rtk_random_between(random, -reach_z, reach_z);
    ray.direction = rtk_random_direction(random);
    ray.direction.y /= 4;
    ray.direction = rtk_vec3_normalize(ray.direction);
    return (test_ray){ray, scaled(ray.origin, RTK_ONE), scaled(ray.direction, RAY_LENGTH)};
}

/* The engines disagree on whether a ray hits the shape that it starts in. */
static bool starts_inside(const rtk_world *world, rtk_ray ray) {
    rtk_cast_hit hit;
    return rtk_world_cast_ray(world, ray, NULL, &hit) == RTK_OK && hit.inside;
}

static test_ray clear_ray(const rtk_world *world, const peer_shape *ground, rtk_random *random) {
    test_ray ray = random_ray(ground, random);
    for (int tries = 1; tries < RAY_TRIES && starts_inside(world, ray.fixed); tries++) {
        ray = random_ray(ground, random);
    }
    return ray;
}

static void cast_round(const contest *rules, const heat *played, const contender *runners,
                       bests *times, bests *hits) {
    test_ray *rays = cli_allocate(RAYS_PER_SLICE, sizeof *rays);
    rtk_random random = rtk_random_stream(played->course.options->seed, 0);
    for (uint64_t slice = 0; slice < RAY_SLICES; slice++) {
        for (uint32_t i = 0; i < RAYS_PER_SLICE; i++) {
            rays[i] = clear_ray(runners[0].stage.game.world, played->course.scene.shapes, &random);
        }
        for (uint32_t i = 0; i < rules->engine_count; i++) {
            uint64_t began = thread_ns();
            offer(hits, slice, i, contender_cast(&runners[i], rays, RAYS_PER_SLICE));
            offer(times, slice, i, (double)(thread_ns() - began));
        }
    }
    free(rays);
}

void measure_rays(const contest *rules, heat *played) {
    bests times = start_bests(RAY_SLICES);
    bests hits = start_bests(RAY_SLICES);
    contender runners[MAX_ENGINES] = {0};
    open_all(rules, played, played->to, runners);
    for (uint32_t round = 0; round < rules->rounds; round++) {
        cast_round(rules, played, runners, &times, &hits);
    }
    close_all(rules, runners);
    /* The share that hit shows that the engines did the same work. */
    row share = row_start("ray_hit_percent", played);
    share.without_ratios = true;
    print_bests(rules, row_start("ray_ns", played), times, RAY_SLICES * RAYS_PER_SLICE);
    print_bests(rules, share, hits, RAY_SLICES * RAYS_PER_SLICE / 100.0);
}
