#include "tools/same_scene.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <retick/engine.h>

#include "tools/cli/failure.h"

static const rtk_field settings_members[] = {
    RTK_FIELD(rtk_world_settings, seed, RTK_FIELD_U64),
    RTK_FIELD(rtk_world_settings, gravity, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_world_settings, hz, RTK_FIELD_U32),
    RTK_FIELD(rtk_world_settings, sleep, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_world_settings, continuous, RTK_FIELD_BOOL),
};
static const rtk_fields settings_fields = RTK_FIELDS(rtk_world_settings, settings_members);

/* What a body keeps for life, unless a driver changes it. */
typedef struct body_outline {
    rtk_body_properties properties;
    rtk_pose pose; /* of a static body only */
    uint32_t type;
    uint32_t shapes;
    uint32_t wheels;
    int32_t dominance;
} body_outline;

static const rtk_field body_members[] = {
    RTK_FIELD(body_outline, type, RTK_FIELD_U32),
    RTK_FIELD(body_outline, shapes, RTK_FIELD_U32),
    RTK_FIELD(body_outline, wheels, RTK_FIELD_U32),
    RTK_FIELD(body_outline, dominance, RTK_FIELD_I32),
    RTK_FIELD(body_outline, pose.position, RTK_FIELD_VEC3),
    RTK_FIELD(body_outline, pose.rotation, RTK_FIELD_QUAT),
    RTK_FIELD(body_outline, properties.mass, RTK_FIELD_WIDE),
    RTK_FIELD(body_outline, properties.linear_damping, RTK_FIELD_FIX16),
    RTK_FIELD(body_outline, properties.angular_damping, RTK_FIELD_FIX16),
    RTK_FIELD(body_outline, properties.gravity_scale, RTK_FIELD_FIX16),
    RTK_FIELD(body_outline, properties.locks, RTK_FIELD_U32),
};
static const rtk_fields body_fields = RTK_FIELDS(body_outline, body_members);

static const rtk_field shape_members[] = {
    RTK_FIELD(rtk_shape_def, geometry.radius, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, geometry.half_height, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, geometry.half_extents, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_shape_def, pose.position, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_shape_def, pose.rotation, RTK_FIELD_QUAT),
    RTK_FIELD(rtk_shape_def, friction, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, restitution, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, rolling_resistance, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, density, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, layers, RTK_FIELD_U32),
    RTK_FIELD(rtk_shape_def, mask, RTK_FIELD_U32),
    RTK_FIELD(rtk_shape_def, sensor, RTK_FIELD_BOOL),
};
static const rtk_fields shape_fields = RTK_FIELDS(rtk_shape_def, shape_members);

/* What a shape's definition has no number for. */
typedef struct shape_outline {
    rtk_surface surface;
    rtk_content_name baked;
    uint32_t kind;
} shape_outline;

static const rtk_field outline_members[] = {
    RTK_FIELD(shape_outline, kind, RTK_FIELD_U32),
    RTK_FIELD(shape_outline, baked.high, RTK_FIELD_U64),
    RTK_FIELD(shape_outline, baked.low, RTK_FIELD_U64),
    RTK_FIELD(shape_outline, surface.velocity, RTK_FIELD_VEC3),
    RTK_FIELD(shape_outline, surface.solid_side, RTK_FIELD_VEC3),
    RTK_FIELD(shape_outline, surface.material, RTK_FIELD_U32),
};
static const rtk_fields outline_fields = RTK_FIELDS(shape_outline, outline_members);

/* Each pair is the scene's, and then the snapshot's. */
typedef struct comparison {
    const match *matches[2];
    char *reason;
} comparison;

/* `id` is that of the body, or 0 for the match as a whole. */
static bool agree(const comparison *job, rtk_id id, const rtk_fields *fields, const void *in_scene,
                  const void *in_snapshot) {
    rtk_field_difference found;
    if (!rtk_fields_differ(fields, in_scene, in_snapshot, &found)) {
        return true;
    }
    char whose[sizeof " of body 18446744073709551615"] = "";
    if (id != 0) {
        snprintf(whose, sizeof whose, " of body %" PRIu64, id);
    }
    snprintf(job->reason, REASON_CAPACITY, "%s%s is %s in the scene, and %s in the snapshot",
             found.path, whose, found.a, found.b);
    return false;
}

static bool rules_agree(const comparison *job) {
    rtk_world_settings settings[2];
    match_state states[2];
    for (int side = 0; side < 2; side++) {
        settings[side] = rtk_world_get_settings(job->matches[side]->world);
        states[side] = job->matches[side]->state;
        for (int i = 0; i < MATCH_MAX_DRIVERS; i++) {
            /* A driver may keep its progress in these. */
            memset(states[side].drivers[i].values, 0, sizeof states[side].drivers[i].values);
        }
    }
    return agree(job, 0, &settings_fields, &settings[0], &settings[1]) &&
           agree(job, 0, &match_state_fields, &states[0], &states[1]);
}

static bool is_driven(const match_state *state, rtk_id body) {
    for (uint32_t i = 0; i < state->driver_count; i++) {
        if (state->drivers[i].body == body) {
            return true;
        }
    }
    return false;
}

static body_outline outline_of(const rtk_world *world, rtk_id id) {
    body_outline outline = {0};
    (void)rtk_body_get_properties(world, id, &outline.properties);
    (void)rtk_body_get_shape_count(world, id, &outline.shapes);
    (void)rtk_body_get_dominance(world, id, &outline.dominance);
    outline.wheels = rtk_vehicle_wheel_count(world, id);
    outline.type = (uint32_t)outline.properties.type;
    if (outline.properties.type == RTK_BODY_STATIC) {
        (void)rtk_body_get_pose(world, id, &outline.pose);
    }
    return outline;
}

static bool shape_agrees(const comparison *job, rtk_id id, uint32_t index) {
    rtk_shape_def defs[2] = {0};
    shape_outline outlines[2] = {0};
    for (int side = 0; side < 2; side++) {
        const rtk_world *world = job->matches[side]->world;
        const rtk_geometry *geometry = &defs[side].geometry;
        (void)rtk_body_get_shape(world, id, index, &defs[side]);
        (void)rtk_body_get_surface(world, id, index, &outlines[side].surface);
        outlines[side].kind = (uint32_t)geometry->kind;
        if (geometry->baked != NULL) {
            outlines[side].baked = rtk_baked_name(geometry->baked);
        }
    }
    return agree(job, id, &outline_fields, &outlines[0], &outlines[1]) &&
           agree(job, id, &shape_fields, &defs[0], &defs[1]);
}

static bool body_agrees(const comparison *job, rtk_id id) {
    const rtk_world *worlds[2] = {job->matches[0]->world, job->matches[1]->world};
    if (!rtk_body_exists(worlds[1], id)) {
        snprintf(job->reason, REASON_CAPACITY, "the snapshot has no body %" PRIu64, id);
        return false;
    }
    if (is_driven(&job->matches[0]->state, id)) {
        return true;
    }
    body_outline outlines[2] = {outline_of(worlds[0], id), outline_of(worlds[1], id)};
    bool same = agree(job, id, &body_fields, &outlines[0], &outlines[1]);
    for (uint32_t i = 0; same && i < outlines[0].shapes; i++) {
        same = shape_agrees(job, id, i);
    }
    return same;
}

static bool joint_agrees(const comparison *job, rtk_id id) {
    rtk_joint_def defs[2] = {0};
    bool in_scene = rtk_joint_get(job->matches[0]->world, id, &defs[0]) == RTK_OK;
    bool in_snapshot = rtk_joint_get(job->matches[1]->world, id, &defs[1]) == RTK_OK;
    bool breakable = defs[0].break_force != 0 || defs[0].break_torque != 0;
    bool alike = defs[0].kind == defs[1].kind && defs[0].body_a == defs[1].body_a &&
                 defs[0].body_b == defs[1].body_b;
    if (in_scene && (in_snapshot ? alike : breakable)) {
        return true;
    }
    snprintf(job->reason, REASON_CAPACITY, "joint %" PRIu64 " is not the same in both", id);
    return false;
}

typedef uint32_t id_lister(const rtk_world *world, rtk_id *ids, uint32_t capacity);

static bool all_agree(const comparison *job, int side, id_lister *list,
                      bool (*agrees)(const comparison *, rtk_id)) {
    uint32_t count = list(job->matches[side]->world, NULL, 0);
    rtk_id *ids = cli_allocate(count, sizeof *ids);
    (void)list(job->matches[side]->world, ids, count);
    bool same = true;
    for (uint32_t i = 0; same && i < count; i++) {
        same = agrees(job, ids[i]);
    }
    free(ids);
    return same;
}

bool is_same_scene(const match *start, const match *saved, char reason[REASON_CAPACITY]) {
    const comparison job = {{start, saved}, reason};
    uint32_t in_scene = rtk_world_bodies(start->world, NULL, 0);
    uint32_t in_snapshot = rtk_world_bodies(saved->world, NULL, 0);
    if (in_scene != in_snapshot) {
        snprintf(reason, REASON_CAPACITY,
                 "the scene has %" PRIu32 " bodies, and the snapshot %" PRIu32, in_scene,
                 in_snapshot);
        return false;
    }
    return rules_agree(&job) && all_agree(&job, 0, rtk_world_bodies, body_agrees) &&
           all_agree(&job, 0, rtk_world_joints, joint_agrees) &&
           all_agree(&job, 1, rtk_world_joints, joint_agrees);
}
