/* From a scene to the bodies, joints and rules of a world, by the public calls. */
#include <retick/rotation.h>

#include "engine/scene/contents.h"
#include "engine/world/world.h"

static rtk_status create_character(const rtk_scene *scene, const scene_body *body,
                                   const rtk_body_def *def, rtk_world *world) {
    const rtk_shape_def *shapes = &scene->shapes.items[body->first_shape];
    const scene_character *given = &scene->characters.items[body->character];
    rtk_character_def character = {.body = *def, .shape = shapes[0], .settings = given->settings};
    rtk_status status = rtk_character_create(world, &character, NULL);
    for (uint32_t i = 1; status == RTK_OK && i < body->shape_count; i++) {
        status = rtk_body_add_shape(world, def->id, &shapes[i], NULL);
    }
    bool has_up = (given->up.x | given->up.y | given->up.z) != 0;
    return status == RTK_OK && has_up ? rtk_character_set_up(world, def->id, given->up) : status;
}

static rtk_status create_body(const rtk_scene *scene, const scene_body *body, rtk_id offset,
                              rtk_world *world) {
    rtk_body_def def = body->def;
    def.id += offset;
    if (body->character != NO_SLOT) {
        return create_character(scene, body, &def, world);
    }
    const rtk_shape_def *shapes =
        body->shape_count > 0 ? &scene->shapes.items[body->first_shape] : NULL;
    return rtk_body_create(world, &def, shapes, body->shape_count, NULL);
}

rtk_status rtk_scene_bones(const scene_ragdoll *ragdoll, rtk_bone bones[RTK_HUMANOID_BONES]) {
    rtk_status status = rtk_humanoid(ragdoll->height, ragdoll->def.properties.mass, bones);
    for (uint32_t i = 0; status == RTK_OK && i < RTK_HUMANOID_BONES; i++) {
        rtk_shape_def shape = ragdoll->material;
        shape.geometry = bones[i].shape.geometry;
        shape.pose = bones[i].shape.pose;
        bones[i].shape = shape;
    }
    return status;
}

static rtk_status create_ragdoll(const scene_ragdoll *ragdoll, rtk_id offset, rtk_world *world) {
    rtk_body_def def = ragdoll->def;
    def.id += offset;
    rtk_bone bones[RTK_HUMANOID_BONES];
    rtk_status status = rtk_scene_bones(ragdoll, bones);
    rtk_ragdoll made;
    status = status == RTK_OK ? rtk_ragdoll_create(world, &def, bones, RTK_HUMANOID_BONES, &made)
                              : status;
    if (status != RTK_OK || ragdoll->muscle.hertz == 0) {
        return status;
    }
    rtk_pose rest[RTK_HUMANOID_BONES];
    for (uint32_t i = 0; i < RTK_HUMANOID_BONES; i++) {
        rest[i] = bones[i].pose;
    }
    return rtk_ragdoll_drive(world, made, rest, &ragdoll->muscle);
}

/* A distance joint is a rod, unless its line gives a limit or a spring. */
static rtk_status span_joint(const scene_joint *joint, const rtk_world *world, rtk_joint_def *def) {
    rtk_status status = rtk_joint_span(world, joint->anchor, joint->anchor_b, def);
    fix16_t length = def->spring.rest;
    def->spring = joint->def.spring;
    if ((joint->given & GAVE_REST) == 0) {
        def->spring.rest = length;
    }
    if ((joint->given & GAVE_LIMIT) != 0 || joint->def.spring.hertz != 0) {
        def->limit = joint->def.limit;
    }
    return status;
}

/* Sets the frames from where the bodies stand. */
static rtk_status place_joint(const scene_joint *joint, const rtk_world *world,
                              rtk_joint_def *def) {
    switch (def->kind) {
    case RTK_JOINT_DISTANCE:
        return span_joint(joint, world, def);
    case RTK_JOINT_GEAR:
        return rtk_joint_place_gear(world, joint->anchor, joint->axis, joint->anchor_b,
                                    joint->axis_b, def);
    default:
        return rtk_joint_place(world, joint->anchor, joint->axis, def);
    }
}

/* Text gives a target as a turn of B in the world. The joint wants it in its own frame. */
static rtk_quat target_in_frame(const rtk_world *world, const rtk_joint_def *def) {
    rtk_pose body = rtk_pose_identity();
    rtk_body_get_pose(world, def->body_a, &body);
    rtk_quat frame = rtk_quat_mul(body.rotation, def->frame_a.rotation);
    return rtk_quat_mul(rtk_quat_inverse(frame), rtk_quat_mul(def->target, frame));
}

/* It was placed along the world's axes. */
static rtk_status create_general_joint(rtk_joint_def *def, rtk_quat rotation, uint32_t locks,
                                       rtk_world *world) {
    def->frame_a.rotation = rtk_quat_mul(def->frame_a.rotation, rotation);
    def->frame_b.rotation = rtk_quat_mul(def->frame_b.rotation, rotation);
    rtk_status status = rtk_joint_create(world, def, NULL);
    const rtk_joint_axis locked = {.limit.enabled = true};
    for (uint32_t axis = 0; status == RTK_OK && axis < RTK_JOINT_AXES; axis++) {
        if ((locks >> axis & 1U) != 0) {
            status = rtk_joint_set_axis(world, def->id, (rtk_axis)axis, &locked);
        }
    }
    return status;
}

static rtk_status create_joint(const rtk_scene *scene, const scene_joint *joint, rtk_id offset,
                               rtk_world *world) {
    rtk_joint_def def = joint->def;
    def.id += offset;
    def.body_a += offset;
    def.body_b += offset;
    rtk_status status = place_joint(joint, world, &def);
    if (status != RTK_OK) {
        return status;
    }
    if (def.kind == RTK_JOINT_GENERAL) {
        return create_general_joint(&def, scene->items.items[joint->item].pose.rotation,
                                    joint->locks, world);
    }
    if ((joint->given & GAVE_TARGET) != 0) {
        def.target = target_in_frame(world, &def);
    }
    return rtk_joint_create(world, &def, NULL);
}

static rtk_status give_rules(const scene_rules *given, rtk_id id, rtk_world *world) {
    rtk_status status = RTK_OK;
    if (given->dominance != 0) {
        status = rtk_body_set_dominance(world, id, given->dominance);
    }
    return status == RTK_OK && given->shape != NO_SLOT
               ? rtk_body_set_surface(world, id, given->shape, &given->surface)
               : status;
}

/* One that lists no wheels is a car. */
static rtk_status attach_wheels(const rtk_scene *scene, const scene_vehicle *vehicle, rtk_id id,
                                rtk_world *world) {
    if (vehicle->wheel_count > 0) {
        return rtk_vehicle_attach(world, id, &vehicle->settings,
                                  scene->wheels.items + vehicle->first_wheel, vehicle->wheel_count);
    }
    const scene_body *body = &scene->bodies.items[scene->items.items[vehicle->item].id - 1];
    rtk_wheel wheels[RTK_CAR_WHEELS];
    rtk_car_wheels(scene->shapes.items[body->first_shape].geometry.half_extents, wheels);
    return rtk_vehicle_attach(world, id, &vehicle->settings, wheels, RTK_CAR_WHEELS);
}

/* Joints, rules and wheels have woken the bodies that a line wants asleep. */
static rtk_status restore_sleep(const rtk_body_def *def, uint32_t body_count, rtk_id offset,
                                rtk_world *world) {
    rtk_status status = RTK_OK;
    bool sleeps = def->asleep && def->properties.type == RTK_BODY_DYNAMIC;
    for (uint32_t i = 0; sleeps && status == RTK_OK && i < body_count; i++) {
        rtk_body_state state = {.asleep = false};
        rtk_body_get_state(world, offset + def->id + i, &state);
        state.asleep = true;
        status = rtk_body_set_state(world, offset + def->id + i, &state);
    }
    return status;
}

/* A scene on its way into a world. Each stage stops at its first failure. */
typedef struct filling {
    const rtk_scene *scene;
    rtk_world *world;
    rtk_id offset; /* of its ids */
    uint32_t item; /* the latest that was tried, and so the cause of a failure */
} filling;

/* Notes that an item is being tried, and gives its id in the world. */
static rtk_id begin_item(filling *job, uint32_t item) {
    job->item = item;
    return job->offset + job->scene->items.items[item].id;
}

static rtk_status add_materials(filling *job) {
    const rtk_scene *scene = job->scene;
    scene_combine ways = scene->combine;
    rtk_status status = RTK_OK;
    if (ways.friction != RTK_COMBINE_DEFAULT || ways.restitution != RTK_COMBINE_DEFAULT) {
        status = rtk_world_set_combine(job->world, ways.friction, ways.restitution);
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->material_pairs.count; i++) {
        job->item = scene->material_pairs.items[i].item;
        status = rtk_world_set_material_pair(job->world, &scene->material_pairs.items[i].pair);
    }
    return status;
}

static rtk_status add_bodies(filling *job) {
    const rtk_scene *scene = job->scene;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < scene->bodies.count; i++) {
        job->item = scene->bodies.items[i].item;
        status = create_body(scene, &scene->bodies.items[i], job->offset, job->world);
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->ragdolls.count; i++) {
        job->item = scene->ragdolls.items[i].item;
        status = create_ragdoll(&scene->ragdolls.items[i], job->offset, job->world);
    }
    return status;
}

static rtk_status add_joints(filling *job) {
    const rtk_scene *scene = job->scene;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < scene->joints.count; i++) {
        job->item = scene->joints.items[i].item;
        status = create_joint(scene, &scene->joints.items[i], job->offset, job->world);
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->axes.count; i++) {
        const scene_axis *axis = &scene->axes.items[i];
        status = rtk_joint_set_axis(job->world, begin_item(job, axis->item), axis->axis,
                                    &axis->settings);
    }
    return status;
}

static rtk_status add_rules(filling *job) {
    const rtk_scene *scene = job->scene;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < scene->rules.count; i++) {
        const scene_rules *given = &scene->rules.items[i];
        rtk_id first = begin_item(job, given->item);
        bool is_ragdoll = scene->items.items[given->item].kind == RTK_SCENE_RAGDOLL;
        for (uint32_t k = 0; status == RTK_OK && k < (is_ragdoll ? RTK_HUMANOID_BONES : 1); k++) {
            status = give_rules(given, first + k, job->world);
        }
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->ignores.count; i++) {
        const scene_ignore *pair = &scene->ignores.items[i];
        job->item = pair->item;
        status = rtk_body_set_ignored(job->world, job->offset + id_of_reference(scene, pair->a),
                                      job->offset + id_of_reference(scene, pair->b), true);
    }
    return status;
}

static rtk_status add_vehicles(filling *job) {
    const rtk_scene *scene = job->scene;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < scene->vehicles.count; i++) {
        const scene_vehicle *vehicle = &scene->vehicles.items[i];
        rtk_id id = begin_item(job, vehicle->item);
        status = attach_wheels(scene, vehicle, id, job->world);
        status = status == RTK_OK ? rtk_vehicle_set_controls(job->world, id, &vehicle->controls)
                                  : status;
    }
    return status;
}

static rtk_status put_to_sleep(filling *job) {
    const rtk_scene *scene = job->scene;
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < scene->bodies.count; i++) {
        status = restore_sleep(&scene->bodies.items[i].def, 1, job->offset, job->world);
    }
    for (uint32_t i = 0; status == RTK_OK && i < scene->ragdolls.count; i++) {
        status = restore_sleep(&scene->ragdolls.items[i].def, RTK_HUMANOID_BONES, job->offset,
                               job->world);
    }
    return status;
}

static rtk_status claim_ids(filling *job) {
    const rtk_scene *scene = job->scene;
    rtk_id used = (rtk_id)scene->bodies.count + scene->joints.count +
                  (rtk_id)scene->ragdolls.count * IDS_PER_RAGDOLL;
    return rtk_world_set_next_id(job->world, job->offset + used + 1);
}

static rtk_status create_all(filling *job) {
    static rtk_status (*const stages[])(filling *) = {
        add_materials, add_bodies, add_joints, add_rules, add_vehicles, put_to_sleep, claim_ids};
    rtk_status status = RTK_OK;
    for (size_t i = 0; status == RTK_OK && i < COUNT_OF(stages); i++) {
        status = stages[i](job);
    }
    return status;
}

rtk_status rtk_scene_fill(const rtk_scene *scene, rtk_world *world, rtk_id *id_offset) {
    if (scene == NULL || world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    filling job = {scene, world, rtk_world_next_id(world, RTK_NO_SEAT) - 1, 0};
    transaction work = rtk_begin(world);
    rtk_status status = rtk_finish(world, work, create_all(&job));
    if (status == RTK_OK && id_offset != NULL) {
        *id_offset = job.offset;
    }
    return status;
}

rtk_world_def rtk_scene_world_def(const rtk_scene *scene) {
    rtk_world_def def = rtk_world_defaults();
    def.settings = scene->settings;
    def.allocator = scene->allocator;
    return def;
}

rtk_status rtk_scene_create_world(const rtk_scene *scene, const rtk_world_def *def,
                                  rtk_world **world) {
    if (scene == NULL || world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_world_def own = rtk_scene_world_def(scene);
    rtk_world *made = NULL;
    rtk_status status = rtk_world_create(def != NULL ? def : &own, &made);
    status = status == RTK_OK ? create_all(&(filling){.scene = scene, .world = made}) : status;
    if (status != RTK_OK) {
        rtk_world_destroy(made);
        return status;
    }
    *world = made;
    return RTK_OK;
}

/* A further shape that the engine refuses even on a static body is at fault, and not its body. */
static uint32_t line_at_fault(const rtk_scene *scene, uint32_t item, rtk_status status,
                              rtk_world *world) {
    const rtk_scene_item *blamed = &scene->items.items[item];
    rtk_body_def holder = rtk_body_defaults();
    holder.properties.type = RTK_BODY_STATIC;
    for (uint32_t i = item + 1; blamed->kind == RTK_SCENE_BODY && i < scene->items.count; i++) {
        const rtk_scene_item *next = &scene->items.items[i];
        if (next->kind == RTK_SCENE_SHAPE && next->id == blamed->id) {
            uint32_t shape = scene->bodies.items[next->id - 1].first_shape + next->shape;
            if (rtk_body_create(world, &holder, &scene->shapes.items[shape], 1, NULL) == status) {
                return next->line;
            }
        }
    }
    return blamed->line;
}

bool rtk_scene_try(const rtk_scene *scene, place at) {
    rtk_world_def def = rtk_scene_world_def(scene);
    rtk_world *world = NULL;
    rtk_status status = rtk_world_create(&def, &world);
    at.line = scene->world_line;
    if (status == RTK_OK) {
        filling job = {.scene = scene, .world = world};
        status = create_all(&job);
        at.line = status != RTK_OK ? line_at_fault(scene, job.item, status, world) : 0;
    }
    rtk_world_destroy(world);
    return status == RTK_OK || rtk_refuse_status(&at, status);
}
