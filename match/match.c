/* The players, and a match without a timeline. */
#include "match/match.h"

#include <stdio.h>

#include <retick/character.h>
#include <retick/fixed.h>
#include <retick/vehicle.h>

#include "match/drivers.h"

enum {
    FRAMES_PER_STICK = 20,
    STAGGER_FRAMES = 7,
    FALLEN_BELOW = RTK_INT(-10)
};

#define MAX_DRIVE RTK_WIDE_INT(1000000000)

static int8_t stick_axis(uint32_t bits) {
    return (int8_t)((int32_t)(bits % (2 * MATCH_STICK_RANGE + 1)) - MATCH_STICK_RANGE);
}

match_stick match_script(uint32_t seed, rtk_seat player, uint64_t frame) {
    uint32_t seat = (uint32_t)player;
    uint32_t turn = ((uint32_t)frame + STAGGER_FRAMES * seat) / FRAMES_PER_STICK;
    uint32_t h = seed + 0x9E3779B9U * (seat + 1) + 0x85EBCA6BU * turn;
    h = (h ^ h >> 16) * 0x7FEB352DU;
    h = (h ^ h >> 15) * 0x846CA68BU;
    h ^= h >> 16;
    return (match_stick){stick_axis(h & 0xFFFF), stick_axis(h >> 16)};
}

static rtk_wide part_of_drive(rtk_wide drive, int8_t axis) {
    return rtk_wide_div(rtk_wide_mul(drive, RTK_WIDE_INT(axis)), RTK_WIDE_INT(MATCH_STICK_RANGE));
}

/* Pushing the stick away is throttle. Pulling it reverses. */
static void steer_vehicle(rtk_world *world, rtk_id vehicle, match_stick stick) {
    fix16_t ahead = (fix16_t)part_of_drive(-RTK_ONE, stick.z);
    fix16_t left = (fix16_t)part_of_drive(-RTK_ONE, stick.x);
    rtk_vehicle_controls controls = {.throttle = fix16_clamp(ahead, -RTK_ONE, RTK_ONE),
                                     .steering = fix16_clamp(left, -RTK_ONE, RTK_ONE),
                                     .brake = stick.z == 0 ? RTK_ONE / 8 : 0};
    rtk_vehicle_set_controls(world, vehicle, &controls);
}

void match_steer(rtk_world *world, const match_player *player, match_stick stick) {
    rtk_pose pose;
    if (rtk_body_get_pose(world, player->body, &pose) != RTK_OK) {
        return;
    }
    if (pose.position.y < FALLEN_BELOW) {
        rtk_body_teleport(world, player->body, player->start);
        rtk_body_set_velocity(world, player->body, (rtk_vec3){0}, (rtk_vec3){0});
    }
    rtk_wide3 push = {part_of_drive(player->drive, stick.x), 0,
                      part_of_drive(player->drive, stick.z)};
    if (rtk_character_exists(world, player->body)) {
        match_walk(world, player->body, rtk_vec3_from_wide3(push));
    } else if (rtk_vehicle_wheel_count(world, player->body) > 0) {
        steer_vehicle(world, player->body, stick);
    } else {
        rtk_body_add_force(world, player->body, push);
    }
}

static rtk_status add_player(const rtk_scene *scene, const rtk_scene_item *item, match *game,
                             rtk_error *error) {
    bool walks = rtk_character_exists(game->world, item->id);
    rtk_wide most = walks ? RTK_WIDE_INT(RTK_MAX_SPEED) : MAX_DRIVE;
    if (item->drive < -most || item->drive > most) {
        return rtk_scene_reject(scene, item, "'drive' is at most 1e9 N, or 240 m/s for a character",
                                error);
    }
    game->state.players[item->player] = (match_player){item->id, item->drive, item->pose};
    if ((uint32_t)item->player >= game->state.seats) {
        game->state.seats = (uint32_t)item->player + 1;
    }
    return RTK_OK;
}

static rtk_status add_players(const rtk_scene *scene, match *game, rtk_error *error) {
    uint32_t count = 0;
    const rtk_scene_item *items = rtk_scene_items(scene, &count);
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < count; i++) {
        if (items[i].player != RTK_NO_SEAT) {
            status = add_player(scene, &items[i], game, error);
        }
    }
    return status;
}

rtk_status match_create(const rtk_scene *scene, const rtk_world_def *def, match *game,
                        rtk_error *error) {
    *game = (match){0};
    rtk_status status = rtk_scene_create_world(scene, def, &game->world);
    if (status != RTK_OK && error != NULL) {
        *error = (rtk_error){.status = status};
        snprintf(error->message, sizeof error->message, "%s", rtk_status_message(status));
    }
    status = status == RTK_OK ? add_players(scene, game, error) : status;
    status = status == RTK_OK ? match_add_drivers(scene, game, error) : status;
    if (status != RTK_OK) {
        rtk_world_destroy(game->world);
        game->world = NULL;
    }
    return status;
}

rtk_status match_load(const char *path, match *game, rtk_error *error) {
    rtk_scene *scene = NULL;
    game->world = NULL;
    rtk_status status = rtk_scene_load(path, NULL, &scene, error);
    status = status == RTK_OK ? match_create(scene, NULL, game, error) : status;
    rtk_scene_destroy(scene);
    return status;
}

rtk_status match_step(match *game, uint32_t seed) {
    uint64_t frame = rtk_world_frame(game->world);
    for (rtk_seat seat = 0; seat < (rtk_seat)game->state.seats; seat++) {
        match_steer(game->world, &game->state.players[seat], match_script(seed, seat, frame));
    }
    match_drive(game->world, &game->state, frame);
    return rtk_world_step(game->world);
}
