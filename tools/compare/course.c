/* A Retick scene in the terms that every peer understands. A peer's body is centred on its
 * first shape, so the frames of joints are moved to suit. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <retick/floats.h>
#include <retick/hull.h>
#include <retick/joint.h>
#include <retick/rotation.h>
#include <retick/vehicle.h>

#include "tools/compare/contender.h"
#include "tools/compare/meshes.h"

static float real_of(rtk_wide value) {
    return (float)rtk_wide_to_double(value);
}

static float3 float3_of(rtk_vec3 v) {
    return (float3){real_of(v.x), real_of(v.y), real_of(v.z)};
}

static peer_pose peer_pose_of(rtk_pose pose) {
    rtk_quat q = pose.rotation;
    return (peer_pose){float3_of(pose.position),
                       {real_of(q.x), real_of(q.y), real_of(q.z), real_of(q.w)}};
}

static rtk_pose shape_on_body(const rtk_world *world, rtk_id id) {
    rtk_shape_def shape = rtk_sphere(0);
    rtk_body_get_shape(world, id, 0, &shape);
    return shape.pose;
}

peer_pose course_pose(const course *played, const rtk_world *world, uint32_t body) {
    rtk_id id = played->scene.bodies[body].id;
    rtk_pose pose = rtk_pose_identity();
    rtk_body_get_pose(world, id, &pose);
    return peer_pose_of(rtk_pose_mul(pose, shape_on_body(world, id)));
}

static bool is_plain(const rtk_body_properties *body) {
    return body->locks == 0 && body->enabled && !body->custom_inertia &&
           body->gravity_scale == rtk_body_defaults().properties.gravity_scale;
}

/* Whether it is plain, and of the same material as its body's first shape. */
static bool is_plain_shape(const rtk_shape_def *shape, const rtk_shape_def *first) {
    rtk_shape_def usual = rtk_sphere(0);
    return !shape->sensor && shape->rolling_resistance == 0 && shape->layers == usual.layers &&
           (shape->mask == usual.mask || shape->mask == 0) && shape->mask == first->mask &&
           shape->friction == first->friction && shape->restitution == first->restitution &&
           shape->density == first->density;
}

/* Shapes whose scaled points are the same share a hull. */
static void describe_hull(peer_scene *scene, rtk_geometry geometry, peer_shape *shape) {
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    peer_hull hull = {.count = rtk_hull_vertices(geometry.baked, vertices, RTK_MAX_HULL_VERTICES)};
    float3 scale = float3_of(geometry.half_extents);
    float3 *half = &shape->half_extents;
    for (uint32_t i = 0; i < hull.count; i++) {
        float3 at = float3_of(vertices[i]);
        at = (float3){at.x * scale.x, at.y * scale.y, at.z * scale.z};
        *half = (float3){fmaxf(half->x, fabsf(at.x)), fmaxf(half->y, fabsf(at.y)),
                         fmaxf(half->z, fabsf(at.z))};
        hull.points[i] = at;
    }
    shape->kind = PEER_HULL;
    for (shape->geometry = 0; shape->geometry < scene->hull_count; shape->geometry++) {
        if (memcmp((const uint8_t *)&scene->hulls[shape->geometry], (const uint8_t *)&hull,
                   sizeof hull) == 0) {
            return;
        }
    }
    scene->hulls[scene->hull_count++] = hull;
}

static bool is_identity(peer_pose pose) {
    float3 at = pose.position;
    return at.x == 0 && at.y == 0 && at.z == 0 && fabsf(pose.rotation.w) == 1;
}

static bool describe_geometry(peer_scene *scene, rtk_geometry geometry, peer_shape *shape) {
    float radius = real_of(geometry.radius);
    switch (geometry.kind) {
    case RTK_SHAPE_SPHERE:
    case RTK_SHAPE_CAPSULE:
        shape->kind = geometry.half_height > 0 ? PEER_CAPSULE : PEER_SPHERE;
        shape->half_extents = (float3){radius, radius + real_of(geometry.half_height), radius};
        return true;
    case RTK_SHAPE_BOX:
        shape->kind = PEER_BOX;
        shape->half_extents = float3_of(geometry.half_extents);
        return true;
    case RTK_SHAPE_HULL:
        describe_hull(scene, geometry, shape);
        return true;
    case RTK_SHAPE_MESH:
        return is_identity(shape->pose) && describe_mesh(scene, geometry, shape);
    default:
        return false;
    }
}

static peer_pose frame_on_shape(const rtk_world *world, rtk_id body, rtk_pose frame) {
    return peer_pose_of(rtk_pose_mul(rtk_pose_inverse(shape_on_body(world, body)), frame));
}

static bool describe_shapes(peer_scene *scene, const rtk_world *world, peer_body *body) {
    rtk_shape_def first = rtk_sphere(0);
    bool plain = rtk_body_get_shape(world, body->id, 0, &first) == RTK_OK;
    rtk_body_get_shape_count(world, body->id, &body->shape_count);
    body->first_shape = scene->shape_count;
    body->friction = real_of(first.friction);
    body->restitution = real_of(first.restitution);
    body->ghost = first.mask == 0;
    for (uint32_t i = 0; plain && i < body->shape_count; i++) {
        rtk_shape_def def = first;
        rtk_body_get_shape(world, body->id, i, &def);
        peer_shape *shape = &scene->shapes[scene->shape_count++];
        shape->pose =
            i == 0 ? peer_pose_of(rtk_pose_identity()) : frame_on_shape(world, body->id, def.pose);
        plain = is_plain_shape(&def, &first) && describe_geometry(scene, def.geometry, shape);
    }
    return plain;
}

static void describe_motion(const peer_scene *scene, const rtk_world *world, peer_body *body) {
    rtk_vec3 velocity = {0};
    rtk_vec3 spin = {0};
    rtk_body_get_velocity(world, body->id, &velocity, &spin);
    body->velocity = float3_of(velocity);
    body->spin = float3_of(spin);
    float speed = hypotf(body->velocity.x, hypotf(body->velocity.y, body->velocity.z));
    body->fast = speed * scene->step_seconds > scene->shapes[body->first_shape].half_extents.x;
}

static bool describe_body(peer_scene *scene, const rtk_world *world, peer_body *body) {
    rtk_body_properties properties;
    rtk_wide mass = 0;
    if (rtk_body_get_properties(world, body->id, &properties) != RTK_OK || !is_plain(&properties) ||
        !describe_shapes(scene, world, body)) {
        return false;
    }
    rtk_body_get_mass(world, body->id, &mass);
    body->mass = real_of(mass);
    body->kinematic = properties.type == RTK_BODY_KINEMATIC;
    body->linear_damping = real_of(properties.linear_damping);
    body->angular_damping = real_of(properties.angular_damping);
    rtk_body_state state;
    rtk_body_get_state(world, body->id, &state);
    body->wakes_at = mass > 0 && state.asleep ? properties.tag : 0;
    describe_motion(scene, world, body);
    return true;
}

static void allocate_shapes(peer_scene *scene, const rtk_world *world, const rtk_id *ids) {
    size_t shapes = 0;
    size_t hulls = 0;
    size_t meshes = 0;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        rtk_shape_def shape;
        for (uint32_t k = 0; rtk_body_get_shape(world, ids[i], k, &shape) == RTK_OK; k++) {
            shapes++;
            hulls += shape.geometry.kind == RTK_SHAPE_HULL;
            meshes += shape.geometry.kind == RTK_SHAPE_MESH;
        }
    }
    scene->shapes = cli_allocate(shapes, sizeof *scene->shapes);
    scene->hulls = cli_allocate(hulls, sizeof *scene->hulls);
    scene->meshes = cli_allocate(meshes, sizeof *scene->meshes);
}

static int compare_id_with_body(const void *id, const void *body) {
    rtk_id wanted = *(const rtk_id *)id;
    rtk_id found = ((const peer_body *)body)->id;
    return (wanted > found) - (wanted < found);
}

static uint32_t index_of(const peer_scene *scene, rtk_id id) {
    const peer_body *body =
        bsearch(&id, scene->bodies, scene->body_count, sizeof *body, compare_id_with_body);
    return body != NULL ? (uint32_t)(body - scene->bodies) : 0;
}

static bool describe_bodies(course *described, const rtk_world *world) {
    peer_scene *scene = &described->scene;
    scene->body_count = rtk_world_bodies(world, NULL, 0);
    scene->bodies = cli_allocate(scene->body_count, sizeof *scene->bodies);
    rtk_id *ids = cli_allocate(scene->body_count, sizeof *ids);
    rtk_world_bodies(world, ids, scene->body_count);
    allocate_shapes(scene, world, ids);
    bool plain = scene->body_count > 0;
    for (uint32_t i = 0; plain && i < scene->body_count; i++) {
        scene->bodies[i].id = ids[i];
        scene->bodies[i].pose = course_pose(described, world, i);
        plain = describe_body(scene, world, &scene->bodies[i]);
    }
    free(ids);
    return plain;
}

static bool is_plain_joint(const rtk_joint_def *def) {
    bool known =
        def->kind == RTK_JOINT_BALL || def->kind == RTK_JOINT_HINGE || def->kind == RTK_JOINT_WELD;
    return known && def->motor.speed == 0 && def->spring.hertz == 0 && !def->count_turns &&
           def->break_force == 0 && def->break_torque == 0 && !def->collide;
}

static peer_joint describe_joint(const peer_scene *scene, const rtk_world *world,
                                 const rtk_joint_def *def) {
    peer_joint_kind kind = def->kind == RTK_JOINT_HINGE ? PEER_HINGE : PEER_WELD;
    return (peer_joint){.kind = def->kind == RTK_JOINT_BALL ? PEER_BALL : kind,
                        .body_a = index_of(scene, def->body_a),
                        .body_b = index_of(scene, def->body_b),
                        .frame_a = frame_on_shape(world, def->body_a, def->frame_a),
                        .frame_b = frame_on_shape(world, def->body_b, def->frame_b),
                        .lower = real_of(def->limit.lower),
                        .upper = real_of(def->limit.upper),
                        .cone = real_of(def->cone),
                        .friction = real_of(def->motor.max_force),
                        .limited = def->limit.enabled};
}

static bool describe_joints(peer_scene *scene, const rtk_world *world) {
    scene->joint_count = rtk_world_joints(world, NULL, 0);
    scene->joints = cli_allocate(scene->joint_count, sizeof *scene->joints);
    rtk_id *ids = cli_allocate(scene->joint_count, sizeof *ids);
    rtk_world_joints(world, ids, scene->joint_count);
    bool plain = true;
    for (uint32_t i = 0; plain && i < scene->joint_count; i++) {
        rtk_joint_def def = rtk_joint_defaults();
        rtk_joint_get(world, ids[i], &def);
        scene->joints[i] = describe_joint(scene, world, &def);
        plain = is_plain_joint(&def);
    }
    free(ids);
    return plain;
}

static peer_car describe_car(const rtk_world *world, rtk_id id, uint32_t body) {
    rtk_vehicle_controls controls = {0};
    rtk_vehicle_get_controls(world, id, &controls);
    peer_car car = {.body = body,
                    .throttle = real_of(controls.throttle),
                    .steering = real_of(controls.steering)};
    for (uint32_t i = 0; i < PEER_CAR_WHEELS; i++) {
        rtk_wheel wheel = rtk_wheel_defaults();
        rtk_vehicle_get_wheel(world, id, i, &wheel);
        car.wheels[i] = (peer_wheel){float3_of(wheel.mount),       real_of(wheel.radius),
                                     real_of(wheel.travel),        real_of(wheel.hertz),
                                     real_of(wheel.damping_ratio), real_of(wheel.steering)};
    }
    return car;
}

static bool describe_cars(peer_scene *scene, const rtk_world *world) {
    for (uint32_t i = 0; i < scene->body_count; i++) {
        uint32_t wheels = rtk_vehicle_wheel_count(world, scene->bodies[i].id);
        if (wheels == PEER_CAR_WHEELS) {
            scene->cars = scene->cars != NULL
                              ? scene->cars
                              : cli_allocate(scene->body_count - i, sizeof *scene->cars);
            scene->cars[scene->car_count++] = describe_car(world, scene->bodies[i].id, i);
        } else if (wheels > 0) {
            return false;
        }
    }
    return true;
}

static bool describe_match(const match *game, course *described) {
    rtk_world_settings settings = rtk_world_get_settings(game->world);
    peer_scene *scene = &described->scene;
    *scene = (peer_scene){.seats = game->state.seats,
                          .gravity = float3_of(settings.gravity),
                          .step_seconds = 1 / (float)settings.hz,
                          .sleep_leniency = real_of(settings.sleep_speed) /
                                            real_of(rtk_world_defaults().settings.sleep_speed),
                          .sleep = settings.sleep};
    if (game->state.driver_count > 0 || !describe_bodies(described, game->world)) {
        return false;
    }
    for (uint32_t seat = 0; seat < scene->seats; seat++) {
        const match_player *player = &game->state.players[seat];
        scene->players[seat] = (peer_player){index_of(scene, player->body), real_of(player->drive)};
    }
    return describe_joints(scene, game->world) && describe_cars(scene, game->world);
}

static int compare_alarms(const void *first, const void *second) {
    const alarm_call *a = first;
    const alarm_call *b = second;
    return a->frame != b->frame ? (a->frame > b->frame) - (a->frame < b->frame)
                                : (a->id > b->id) - (a->id < b->id);
}

static void set_alarms(course *described) {
    const peer_scene *scene = &described->scene;
    described->alarms = cli_allocate(scene->body_count, sizeof *described->alarms);
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const peer_body *body = &scene->bodies[i];
        if (body->wakes_at > 0) {
            described->alarms[described->alarm_count++] = (alarm_call){body->wakes_at, body->id, i};
        }
    }
    qsort(described->alarms, described->alarm_count, sizeof *described->alarms, compare_alarms);
}

void course_open(const course *played, stage *opened) {
    if (stage_open(played->path, played->options, opened) != CARRY_ON) {
        exit(EXIT_BAD_INPUT);
    }
    if (played->furnish != NULL) {
        require_ok(played->furnish(opened->game.world), played->path);
    }
}

void course_describe(course *described) {
    stage loaded;
    course_open(described, &loaded);
    int status = CARRY_ON;
    if (!describe_match(&loaded.game, described)) {
        status = cli_fail("%s: the peers are given only plain bodies of spheres, capsules, "
                          "boxes, hulls and meshes of one material, four-wheeled vehicles, and "
                          "ball joints, hinges and welds with at most limits and friction",
                          described->path);
    }
    stage_close(&loaded);
    if (status != CARRY_ON) {
        exit(status);
    }
    set_alarms(described);
}

void course_release(course *described) {
    free(described->scene.bodies);
    free(described->scene.shapes);
    free(described->scene.hulls);
    release_meshes(&described->scene);
    free(described->scene.joints);
    free(described->scene.cars);
    free(described->alarms);
}
