/* Reading bodies. */
#include <retick/fixed.h>

#include "engine/world/motion.h"
#include "engine/world/world.h"

static rtk_status check_read(const body_entry *entry, const void *output) {
    if (entry == NULL) {
        return RTK_UNKNOWN_BODY;
    }
    return output != NULL ? RTK_OK : RTK_BAD_ARGUMENT;
}

bool rtk_body_exists(const rtk_world *world, rtk_id id) {
    return find_body_slot(world, id) != NO_SLOT;
}

uint32_t rtk_world_bodies(const rtk_world *world, rtk_id *ids, uint32_t capacity) {
    const column *bodies = &world->records.columns[RECORD_BODY];
    if (capacity == 0) {
        return bodies->count;
    }
    return rtk_list_keys(&world->records, &bodies->live, ids, capacity);
}

static rtk_inertia inertia_of(const body_record *body) {
    if (body->custom_inertia) {
        return body->inertia;
    }
    vec3 radii =
        vec3_scale(body->cache.radii, body->type == RTK_BODY_DYNAMIC, ANCHOR_BITS - FIX16_BITS);
    return (rtk_inertia){fine3_to_fix16(body->cache.center),
                         rtk_quat_from_fine_quat(body->cache.axes),
                         {radii.x, radii.y, radii.z}};
}

rtk_body_properties rtk_properties_of(const body_record *body) {
    return (rtk_body_properties){.type = (rtk_body_type)body->type,
                                 .owner = body->owner,
                                 .tag = body->tag,
                                 .mass = body->mass,
                                 .inertia = inertia_of(body),
                                 .linear_damping = body->linear_damping,
                                 .angular_damping = body->angular_damping,
                                 .gravity_scale = body->gravity_scale,
                                 .locks = body->locks,
                                 .custom_inertia = body->custom_inertia != 0,
                                 .enabled = body->enabled != 0,
                                 .can_sleep = body->can_sleep != 0};
}

rtk_status rtk_body_get_properties(const rtk_world *world, rtk_id id,
                                   rtk_body_properties *properties) {
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, properties);
    if (status != RTK_OK) {
        return status;
    }
    *properties = rtk_properties_of(entry->body);
    return RTK_OK;
}

rtk_status rtk_body_get_mass(const rtk_world *world, rtk_id id, rtk_wide *mass) {
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, mass);
    if (status == RTK_OK) {
        *mass = entry->body->cache.mass;
    }
    return status;
}

rtk_status rtk_body_get_shape_count(const rtk_world *world, rtk_id id, uint32_t *count) {
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, count);
    if (status == RTK_OK) {
        *count = entry->body->shape_count;
    }
    return status;
}

static rtk_geometry geometry_of(const shape_record *shape) {
    solid s = unplaced_solid(shape);
    return s.kind != RTK_SHAPE_NONE ? type_of(&s)->geometry(&s) : (rtk_geometry){0};
}

rtk_status rtk_body_get_shape(const rtk_world *world, rtk_id id, uint32_t index,
                              rtk_shape_def *shape) {
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, shape);
    if (status != RTK_OK || index >= entry->body->shape_count) {
        return status != RTK_OK ? status : RTK_UNKNOWN_SHAPE;
    }
    const shape_record *record = &entry->body->shapes[index];
    *shape = (rtk_shape_def){.geometry = geometry_of(record),
                             .pose = record->pose,
                             .friction = record->friction,
                             .restitution = record->restitution,
                             .rolling_resistance = record->rolling_resistance,
                             .density = record->density,
                             .layers = record->layers,
                             .mask = record->mask,
                             .sensor = record->sensor != 0,
                             .tag = record->tag};
    return RTK_OK;
}

rtk_status rtk_body_get_pose(const rtk_world *world, rtk_id id, rtk_pose *pose) {
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, pose);
    if (status == RTK_OK) {
        fine_pose origin = rtk_origin_of(entry->motion, entry->body);
        *pose =
            (rtk_pose){fine3_to_fix16(origin.position), rtk_quat_from_fine_quat(origin.rotation)};
    }
    return status;
}

rtk_status rtk_body_get_velocity(const rtk_world *world, rtk_id id, rtk_vec3 *velocity,
                                 rtk_vec3 *spin) {
    const body_entry *entry = find_body(world, id);
    if (entry == NULL) {
        return RTK_UNKNOWN_BODY;
    }
    if (velocity != NULL) {
        *velocity = fine3_to_fix16(entry->motion->velocity);
    }
    if (spin != NULL) {
        *spin = fine3_to_fix16(entry->motion->spin);
    }
    return RTK_OK;
}

rtk_status rtk_body_get_velocity_at(const rtk_world *world, rtk_id id, rtk_vec3 point,
                                    rtk_vec3 *velocity) {
    const rtk_fine furthest = (rtk_fine)FINE_ONE << 13;
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, velocity);
    if (status == RTK_OK) {
        const motion_record *motion = entry->motion;
        rtk_fine3 arm = fine3_clamp(fine3_sub(fine3_from_fix16(point), motion->center), furthest);
        *velocity = fine3_to_fix16(fine3_add(motion->velocity, rtk_cross_fine(motion->spin, arm)));
    }
    return status;
}

rtk_status rtk_body_get_state(const rtk_world *world, rtk_id id, rtk_body_state *state) {
    const body_entry *entry = find_body(world, id);
    rtk_status status = check_read(entry, state);
    if (status != RTK_OK) {
        return status;
    }
    const motion_record *motion = entry->motion;
    *state = (rtk_body_state){.center = motion->center,
                              .rotation = motion->rotation,
                              .velocity = motion->velocity,
                              .spin = motion->spin,
                              .still_substeps = motion->still_substeps,
                              .teleports = motion->teleports,
                              .asleep = is_asleep(motion) || entry->type == RTK_BODY_STATIC};
    return RTK_OK;
}
