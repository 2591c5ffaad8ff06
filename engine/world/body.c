/* Creating, redefining and destroying bodies. */
#include <retick/fixed.h>

#include <string.h>

#include "engine/world/edit.h"
#include "engine/world/ignored.h"

rtk_body_def rtk_body_defaults(void) {
    return (rtk_body_def){.properties = {.type = RTK_BODY_DYNAMIC,
                                         .owner = RTK_NO_SEAT,
                                         .mass = RTK_ONE,
                                         .inertia = {.axes = rtk_quat_identity()},
                                         .gravity_scale = RTK_ONE,
                                         .enabled = true,
                                         .can_sleep = true},
                          .pose = rtk_pose_identity()};
}

static bool shape_fits_record(const rtk_shape_def *def) {
    return def != NULL && reserved_is_zero(def) && reserved_is_zero(&def->geometry) &&
           (def->geometry.kind == RTK_SHAPE_NONE || rtk_geometry_is_whole(&def->geometry));
}

static shape_record shape_record_of(const rtk_shape_def *def) {
    shape_record shape = {.tag = def->tag,
                          .pose = def->pose,
                          .friction = def->friction,
                          .restitution = def->restitution,
                          .rolling_resistance = def->rolling_resistance,
                          .density = def->density,
                          .layers = def->layers,
                          .mask = def->mask,
                          .sensor = def->sensor};
    solid dimensions = rtk_solid_from(&def->geometry);
    rtk_store_dimensions(&shape, &dimensions);
    return shape;
}

/* Within a transaction: exchanges the game's baked geometry for the world's of the same name. */
static rtk_status share_geometry(rtk_world *world, shape_record *shape) {
    if (shape->cache.baked == NULL) {
        return RTK_OK;
    }
    baked_set *held = &world->records.geometry;
    rtk_status status = rtk_baked_set_add(held, allocator_of(world), shape->cache.baked);
    shape->cache.baked = rtk_baked_set_find(held, shape->baked);
    return status;
}

static bool properties_fit_record(const rtk_body_properties *properties) {
    return properties != NULL && (uint32_t)properties->type <= RTK_BODY_DYNAMIC &&
           properties->locks <= RTK_LOCK_ALL && reserved_is_zero(properties);
}

static void write_properties(body_record *body, const rtk_body_properties *properties) {
    body->tag = properties->tag;
    body->mass = properties->mass;
    body->inertia = properties->custom_inertia ? properties->inertia : (rtk_inertia){.center = {0}};
    body->linear_damping = properties->linear_damping;
    body->angular_damping = properties->angular_damping;
    body->gravity_scale = properties->gravity_scale;
    body->owner = properties->owner;
    body->type = (uint8_t)properties->type;
    body->locks = (uint8_t)properties->locks;
    body->custom_inertia = properties->custom_inertia;
    body->enabled = properties->enabled;
    body->can_sleep = properties->can_sleep;
}

static rtk_status add_motion(rtk_world *world, rtk_id id, const rtk_body_def *def,
                             const body_record *body) {
    motion_record *motion = rtk_edit(world, RECORD_MOTION, id, sizeof *motion);
    fine_pose pose;
    rtk_status status = motion != NULL ? rtk_widen_pose(def->pose, &pose) : RTK_NO_MEMORY;
    if (status != RTK_OK) {
        return status;
    }
    rtk_place_origin(motion, body, pose);
    motion->velocity = without_locked(fine3_from_fix16(def->velocity), locks_of(body));
    motion->spin = without_locked(fine3_from_fix16(def->spin), locks_of(body) >> SPIN_LOCK_SHIFT);
    bool idle = body->type == RTK_BODY_DYNAMIC ? def->asleep : is_at_rest(motion);
    motion->flags = idle || !body->enabled ? MOTION_ASLEEP : 0;
    status = rtk_check_motion(motion, body);
    if (status == RTK_OK) {
        rtk_motion_derive(motion, NULL, body, world->index.settings);
    }
    return status;
}

static rtk_status add_body(rtk_world *world, rtk_id id, const rtk_body_def *def,
                           const rtk_shape_def *shapes, uint32_t shape_count) {
    body_record *body = rtk_edit(world, RECORD_BODY, id, body_size(shape_count));
    if (body == NULL) {
        return RTK_NO_MEMORY;
    }
    write_properties(body, &def->properties);
    body->shape_count = (uint16_t)shape_count;
    for (uint32_t i = 0; i < shape_count; i++) {
        if (!shape_fits_record(&shapes[i])) {
            return RTK_BAD_ARGUMENT;
        }
        body->shapes[i] = shape_record_of(&shapes[i]);
        rtk_status status = share_geometry(world, &body->shapes[i]);
        if (status != RTK_OK) {
            return status;
        }
    }
    rtk_status status = rtk_body_derive(body);
    return status == RTK_OK ? add_motion(world, id, def, body) : status;
}

rtk_status rtk_body_create(rtk_world *world, const rtk_body_def *def, const rtk_shape_def *shapes,
                           uint32_t shape_count, rtk_id *id) {
    if (def == NULL || !reserved_is_zero(def) || !properties_fit_record(&def->properties) ||
        (shapes == NULL && shape_count > 0)) {
        return RTK_BAD_ARGUMENT;
    }
    if (shape_count > RTK_MAX_SHAPES ||
        world->records.columns[RECORD_BODY].count >= world->index.settings->max_bodies) {
        return RTK_LIMIT_REACHED;
    }
    transaction work = rtk_begin(world);
    rtk_id claimed = def->id;
    rtk_status status = rtk_claim_id(world, def->properties.owner, &claimed);
    if (status == RTK_OK) {
        status = add_body(world, claimed, def, shapes, shape_count);
    }
    if (status == RTK_OK) {
        rtk_store_share_bodies(&world->records, work.begin);
    }
    status = rtk_finish(world, work, status);
    if (status == RTK_OK && id != NULL) {
        *id = claimed;
    }
    return status;
}

/* Keeps a record until the next step, which needs its contacts and its tags. */
static bool retire(rtk_world *world, rtk_id id, record_kind kind, record_kind retired_kind) {
    const void *record = store_find(&world->records, kind, id);
    if (store_find(&world->records, retired_kind, id) == NULL) {
        void *copy = rtk_edit(world, retired_kind, id, block_size(record));
        if (copy == NULL) {
            return false;
        }
        memcpy(copy, record, block_size(record));
    }
    return rtk_store_remove(&world->records, kind, id);
}

/* Its motion is retired as if they had never been applied. */
static bool remove_forces(rtk_world *world, uint32_t slot) {
    const body_entry *entry = body_at(world, slot);
    if (entry->forces == NULL) {
        return true;
    }
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion != NULL) {
        rtk_motion_derive(motion, NULL, entry->body, world->index.settings);
    }
    return motion != NULL && rtk_store_remove(&world->records, RECORD_FORCES, entry->id);
}

static bool remove_joints(rtk_world *world, uint32_t slot) {
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, slot)) {
        if (!remove_joint(world, store_key(&world->records, end / 2))) {
            return false;
        }
    }
    return true;
}

rtk_status rtk_body_destroy(rtk_world *world, rtk_id id) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    transaction work = rtk_begin(world);
    bool removed = rtk_wake_around(world, slot, &body_at(world, slot)->swept_bounds) &&
                   remove_joints(world, slot) && rtk_forget_ignored(world, id) &&
                   rtk_notify_destroyed(world, id) && remove_forces(world, slot) &&
                   rtk_store_remove(&world->records, RECORD_MANIFOLDS, id) &&
                   retire(world, id, RECORD_MOTION, RECORD_RETIRED_MOTION) &&
                   retire(world, id, RECORD_BODY, RECORD_RETIRED_BODY);
    return rtk_finish(world, work, done_if(removed));
}

/* The body's own frame keeps its pose and its velocity while the mass frame moves within it. */
static void follow_mass_frame(motion_record *motion, const body_record *old,
                              const body_record *body) {
    if (memcmp(&old->cache.center, &body->cache.center, sizeof old->cache.center) == 0 &&
        memcmp(&old->cache.axes, &body->cache.axes, sizeof old->cache.axes) == 0) {
        return;
    }
    rtk_fine3 old_center = motion->center;
    rtk_place_origin(motion, body, rtk_origin_of(motion, old));
    rtk_fine3 moved = fine3_sub(motion->center, old_center);
    motion->velocity = fine3_add(motion->velocity, rtk_cross_fine(motion->spin, moved));
}

rtk_status rtk_redefine(rtk_world *world, uint32_t slot, body_record *body) {
    rtk_status status = rtk_body_derive(body);
    if (status != RTK_OK) {
        return status;
    }
    const body_entry *old = body_at(world, slot);
    motion_record motion = *old->motion;
    follow_mass_frame(&motion, old->body, body);
    if (body->type != old->body->type) {
        motion.flags &= (uint8_t) ~(MOTION_TARGETED | MOTION_WOKEN);
        motion.frames_to_target = 0;
    }
    rtk_limit_motion(&motion, body);
    rtk_rouse(&motion, body);
    status = rtk_check_motion(&motion, body);
    return status == RTK_OK ? rtk_put_motion(world, slot, &motion, true) : status;
}

rtk_status rtk_body_set_properties(rtk_world *world, rtk_id id,
                                   const rtk_body_properties *properties) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT || !properties_fit_record(properties)) {
        return slot == NO_SLOT ? RTK_UNKNOWN_BODY : RTK_BAD_ARGUMENT;
    }
    transaction work = rtk_begin(world);
    body_record *body = rtk_edit(world, RECORD_BODY, id, block_size(body_at(world, slot)->body));
    if (body == NULL) {
        return rtk_finish(world, work, RTK_NO_MEMORY);
    }
    write_properties(body, properties);
    return rtk_finish(world, work, rtk_redefine(world, slot, body));
}

static uint32_t shape_count_with(const body_record *body, uint32_t index, bool present) {
    uint32_t count = body->shape_count;
    if (present) {
        return index < count ? count : index + 1;
    }
    while (count > 0 && (count - 1 == index || body->shapes[count - 1].kind == RTK_SHAPE_NONE)) {
        count--;
    }
    return count;
}

static rtk_status put_shape(rtk_world *world, uint32_t slot, uint32_t index, shape_record shape) {
    const body_entry *entry = body_at(world, slot);
    uint32_t count = shape_count_with(entry->body, index, shape.kind != RTK_SHAPE_NONE);
    transaction work = rtk_begin(world);
    body_record *body = rtk_edit(world, RECORD_BODY, entry->id, body_size(count));
    rtk_status status = body != NULL ? share_geometry(world, &shape) : RTK_NO_MEMORY;
    if (status != RTK_OK) {
        return rtk_finish(world, work, status);
    }
    body->shape_count = (uint16_t)count;
    if (index < count) {
        body->shapes[index] = shape;
    }
    return rtk_finish(world, work, rtk_redefine(world, slot, body));
}

rtk_status rtk_find_shape(const rtk_world *world, rtk_id id, uint32_t index, uint32_t *slot) {
    *slot = find_body_slot(world, id);
    if (*slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    const body_record *body = body_at(world, *slot)->body;
    bool exists = index < body->shape_count && body->shapes[index].kind != RTK_SHAPE_NONE;
    return exists ? RTK_OK : RTK_UNKNOWN_SHAPE;
}

rtk_status rtk_body_set_shape(rtk_world *world, rtk_id id, uint32_t index,
                              const rtk_shape_def *shape) {
    if (!shape_fits_record(shape) || shape->geometry.kind == RTK_SHAPE_NONE) {
        return RTK_BAD_ARGUMENT;
    }
    uint32_t slot = 0;
    rtk_status status = rtk_find_shape(world, id, index, &slot);
    if (status != RTK_OK) {
        return status;
    }
    shape_record replacement = shape_record_of(shape);
    replacement.rules = body_at(world, slot)->body->shapes[index].rules;
    return put_shape(world, slot, index, replacement);
}

rtk_status rtk_body_add_shape(rtk_world *world, rtk_id id, const rtk_shape_def *shape,
                              uint32_t *index) {
    if (!shape_fits_record(shape) || shape->geometry.kind == RTK_SHAPE_NONE) {
        return RTK_BAD_ARGUMENT;
    }
    uint32_t slot = 0;
    uint32_t gap = 0;
    while (rtk_find_shape(world, id, gap, &slot) == RTK_OK) {
        gap++;
    }
    if (slot == NO_SLOT || gap == RTK_MAX_SHAPES) {
        return slot == NO_SLOT ? RTK_UNKNOWN_BODY : RTK_LIMIT_REACHED;
    }
    rtk_status status = put_shape(world, slot, gap, shape_record_of(shape));
    if (status == RTK_OK && index != NULL) {
        *index = gap;
    }
    return status;
}

rtk_status rtk_body_remove_shape(rtk_world *world, rtk_id id, uint32_t index) {
    uint32_t slot = 0;
    rtk_status status = rtk_find_shape(world, id, index, &slot);
    shape_record none = {.kind = RTK_SHAPE_NONE};
    return status == RTK_OK ? put_shape(world, slot, index, none) : status;
}
