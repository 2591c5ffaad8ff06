#define _POSIX_C_SOURCE 200809L

#include "tools/compare/contender.h"

#include <stdlib.h>
#include <time.h>

#include <retick/history.h>

enum {
    FALLEN_BELOW = -10
};

uint64_t thread_ns(void) {
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

void require_ok(rtk_status status, const char *subject) {
    if (cli_check(status, subject) != CARRY_ON) {
        exit(EXIT_BAD_INPUT);
    }
}

static bool is_basic(const peer_scene *scene) {
    bool basic = scene->joint_count == 0 && scene->hull_count == 0 && scene->mesh_count == 0 &&
                 scene->shape_count == scene->body_count;
    for (uint32_t i = 0; basic && i < scene->body_count; i++) {
        basic = !scene->bodies[i].kinematic && scene->bodies[i].wakes_at == 0;
    }
    return basic;
}

bool can_play(const peer *engine, const course *played) {
    const peer_scene *scene = &played->scene;
    return engine == NULL ||
           ((!engine->is_basic || is_basic(scene)) && (engine->has_cars || scene->car_count == 0));
}

void contender_open(const course *played, const peer *engine, contender *opened) {
    *opened = (contender){.course = played, .peer = engine};
    if (engine != NULL) {
        opened->peer_world = engine->create(&played->scene);
    } else {
        course_open(played, &opened->stage);
    }
}

void contender_close(contender *opened) {
    if (opened->peer != NULL) {
        opened->peer->destroy(opened->peer_world);
    }
    trial_close(&opened->trial);
    stage_close(&opened->stage);
}

static uint32_t seed_of(const contender *runner) {
    return (uint32_t)runner->course->options->seed;
}

static void steer_peer(contender *runner, peer_player player, match_stick stick) {
    if (runner->peer->pose(runner->peer_world, player.body).position.y < FALLEN_BELOW) {
        runner->peer->respawn(runner->peer_world, player.body);
    }
    float scale = player.drive / MATCH_STICK_RANGE;
    if (stick.x != 0 || stick.z != 0) {
        runner->peer->push(runner->peer_world, player.body,
                           (float3){scale * (float)stick.x, 0, scale * (float)stick.z});
    }
}

static void step_peer(contender *runner, uint32_t seed) {
    const peer_scene *scene = &runner->course->scene;
    for (rtk_seat seat = 0; seat < (rtk_seat)scene->seats; seat++) {
        if (scene->players[seat].drive != 0) {
            steer_peer(runner, scene->players[seat], match_script(seed, seat, runner->frame));
        }
    }
    runner->peer->step(runner->peer_world);
    runner->frame++;
}

static void wake_bodies(contender *runner) {
    const course *played = runner->course;
    while (runner->next_alarm < played->alarm_count &&
           played->alarms[runner->next_alarm].frame == runner->played) {
        const alarm_call *due = &played->alarms[runner->next_alarm++];
        if (runner->peer != NULL) {
            runner->peer->push(runner->peer_world, due->body, (float3){0, 0, 0});
        } else {
            rtk_body_wake(runner->stage.game.world, due->id);
        }
    }
}

void contender_play(contender *runner, uint64_t frames) {
    for (uint64_t i = 0; i < frames; i++, runner->played++) {
        wake_bodies(runner);
        if (runner->peer != NULL) {
            step_peer(runner, seed_of(runner));
        } else {
            require_ok(match_step(&runner->stage.game, seed_of(runner)), runner->course->path);
        }
    }
}

static uint32_t present_slot(const contender *runner) {
    return (uint32_t)(runner->frame % (runner->depth + 1));
}

static size_t save_peer(contender *runner) {
    return runner->peer->save(runner->peer_world, present_slot(runner));
}

static void play_saving(contender *runner, uint32_t seed) {
    for (uint32_t i = 0; i < runner->depth; i++) {
        step_peer(runner, seed);
        save_peer(runner);
    }
}

static void replay_peer(contender *runner, uint32_t seed) {
    runner->frame -= runner->depth;
    runner->peer->restore(runner->peer_world, present_slot(runner));
    play_saving(runner, seed);
}

void contender_keep_history(contender *runner, uint32_t depth, bool reuse) {
    runner->depth = depth;
    if (runner->peer != NULL) {
        save_peer(runner);
        play_saving(runner, seed_of(runner));
        return;
    }
    const char *path = runner->course->path;
    require_ok(trial_open(&runner->stage.game, seed_of(runner), depth, &runner->trial), path);
    rtk_world_set_reuse(runner->stage.game.world, reuse);
    for (uint32_t i = 0; i < depth; i++) {
        require_ok(trial_advance(&runner->trial), path);
    }
}

static double sum_of_positions(const contender *runner) {
    double sum = 0;
    for (uint32_t body = 0; body < runner->course->scene.body_count; body++) {
        float3 position = contender_pose(runner, body).position;
        sum += (double)position.x + position.y + position.z;
    }
    return sum;
}

static rollback_cost roll_back_peer(contender *runner) {
    rollback_cost cost;
    step_peer(runner, seed_of(runner));
    uint64_t began = thread_ns();
    cost.history_bytes = (double)save_peer(runner);
    cost.save_ns = (double)(thread_ns() - began);
    double straight = sum_of_positions(runner);
    replay_peer(runner, seed_of(runner) + MATCH_WRONG_SEED);
    began = thread_ns();
    replay_peer(runner, seed_of(runner));
    cost.rollback_ns = (double)(thread_ns() - began);
    if (sum_of_positions(runner) != straight) {
        exit(cli_fail("%s did not roll back exactly, so its time means nothing",
                      runner->peer->name));
    }
    return cost;
}

rollback_cost contender_roll_back(contender *runner) {
    if (runner->peer != NULL) {
        return roll_back_peer(runner);
    }
    /* Retick's save is timed on the wall clock, as the thread's takes about as long to read. */
    trial *run = &runner->trial;
    run->times = (trial_times){0};
    require_ok(trial_advance(run), runner->course->path);
    rollback_cost cost = {(double)run->times.save, trial_history_bytes(run), 0};
    require_ok(trial_mispredict(run), runner->course->path);
    uint64_t began = thread_ns();
    require_ok(trial_correct(run), runner->course->path);
    cost.rollback_ns = (double)(thread_ns() - began);
    return cost;
}

peer_pose contender_pose(const contender *runner, uint32_t body) {
    if (runner->peer != NULL) {
        return runner->peer->pose(runner->peer_world, body);
    }
    return course_pose(runner->course, runner->stage.game.world, body);
}

static bool cast(const contender *runner, const test_ray *ray) {
    if (runner->peer != NULL) {
        return runner->peer->cast_ray(runner->peer_world, ray->origin, ray->travel);
    }
    rtk_cast_hit hit;
    return rtk_world_cast_ray(runner->stage.game.world, ray->fixed, NULL, &hit) == RTK_OK &&
           hit.shape.body != 0;
}

uint32_t contender_cast(const contender *runner, const test_ray *rays, uint32_t count) {
    uint32_t hits = 0;
    for (uint32_t i = 0; i < count; i++) {
        hits += cast(runner, &rays[i]);
    }
    return hits;
}
