/* A Retick scene in the terms that every peer understands. */
#include <math.h>
#include <stdlib.h>

#include <retick/floats.h>
#include <retick/joint.h>

#include "tools/compare/contender.h"

static float real_of(rtk_wide value) {
    return (float)rtk_wide_to_double(value);
}

static float3 float3_of(rtk_vec3 v) {
    return (float3){real_of(v.x), real_of(v.y), real_of(v.z)};
}

static bool is_plain(const rtk_body_properties *body, const rtk_shape_def *shape) {
    rtk_shape_def usual = rtk_sphere(0);
    rtk_vec3 offset = shape->pose.position;
    return body->type != RTK_BODY_KINEMATIC && body->locks == 0 && body->enabled &&
           !body->custom_inertia &&
           body->gravity_scale == rtk_body_defaults().properties.gravity_scale &&
           shape->geometry.kind != RTK_SHAPE_CAPSULE && !shape->sensor &&
           shape->rolling_resistance == 0 && shape->layers == usual.layers &&
           shape->mask == usual.mask && offset.x == 0 && offset.y == 0 && offset.z == 0 &&
           shape->pose.rotation.w == usual.pose.rotation.w;
}

static void describe_motion(const rtk_world *world, rtk_id id, float step_seconds,
                            peer_body *body) {
    rtk_pose pose = {0};
    rtk_vec3 velocity = {0};
    rtk_vec3 spin = {0};
    rtk_body_get_pose(world, id, &pose);
    rtk_body_get_velocity(world, id, &velocity, &spin);
    rtk_quat q = pose.rotation;
    body->position = float3_of(pose.position);
    body->rotation = (float4){real_of(q.x), real_of(q.y), real_of(q.z), real_of(q.w)};
    body->velocity = float3_of(velocity);
    body->spin = float3_of(spin);
    float speed = hypotf(body->velocity.x, hypotf(body->velocity.y, body->velocity.z));
    body->fast = speed * step_seconds > body->half_extents.x;
}

static bool describe_body(const rtk_world *world, rtk_id id, float step_seconds, peer_body *body) {
    rtk_body_properties properties;
    rtk_shape_def shape;
    rtk_wide mass = 0;
    uint32_t shapes = 0;
    rtk_body_get_shape_count(world, id, &shapes);
    if (shapes != 1 || rtk_body_get_properties(world, id, &properties) != RTK_OK ||
        rtk_body_get_shape(world, id, 0, &shape) != RTK_OK || !is_plain(&properties, &shape)) {
        return false;
    }
    rtk_body_get_mass(world, id, &mass);
    fix16_t radius = shape.geometry.radius;
    body->sphere = shape.geometry.kind == RTK_SHAPE_SPHERE;
    body->half_extents =
        float3_of(body->sphere ? (rtk_vec3){radius, radius, radius} : shape.geometry.half_extents);
    body->mass = real_of(mass);
    body->friction = real_of(shape.friction);
    body->restitution = real_of(shape.restitution);
    body->linear_damping = real_of(properties.linear_damping);
    body->angular_damping = real_of(properties.angular_damping);
    describe_motion(world, id, step_seconds, body);
    return true;
}

static bool describe_match(const match *game, peer_scene *scene) {
    rtk_world_settings settings = rtk_world_get_settings(game->world);
    *scene = (peer_scene){.body_count = rtk_world_bodies(game->world, NULL, 0),
                          .seats = game->state.seats,
                          .gravity = float3_of(settings.gravity),
                          .step_seconds = 1 / (float)settings.hz,
                          .sleep = settings.sleep};
    for (uint32_t seat = 0; seat < scene->seats; seat++) {
        const match_player *player = &game->state.players[seat];
        scene->players[seat] = (peer_player){(uint32_t)player->body - 1, real_of(player->drive)};
    }
    peer_body *bodies = calloc(scene->body_count + 1, sizeof *bodies);
    scene->bodies = bodies;
    bool plain = bodies != NULL && scene->body_count > 0 && game->state.driver_count == 0 &&
                 rtk_world_joints(game->world, NULL, 0) == 0;
    for (uint32_t i = 0; plain && i < scene->body_count; i++) {
        plain = describe_body(game->world, i + 1, scene->step_seconds, &bodies[i]);
    }
    return plain;
}

void course_describe(course *described) {
    stage loaded;
    int status = stage_open(described->path, described->options, &loaded);
    if (status == CARRY_ON && !describe_match(&loaded.game, &described->scene)) {
        status = cli_fail("%s: the peers are given only plain static and dynamic spheres and boxes",
                          described->path);
    }
    stage_close(&loaded);
    if (status != CARRY_ON) {
        exit(status);
    }
}
