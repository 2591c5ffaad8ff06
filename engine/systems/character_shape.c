/* The public calls that change how a character stands: which way is up, and how tall it is. */
#include "engine/systems/character.h"
#include "engine/systems/ground_probe.h"
#include "engine/world/edit.h"

/* The shortest turn of the body that brings its y axis to `up`. Upside down, it still faces the
 * same way. */
static rtk_fine_quat turn_upright(const mat3 *axes, vec3 up) {
    const int32_t half_turn = UNIT_ONE >> 16;
    vec3 axis = vec3_cross(axes->y, up, UNIT_BITS);
    int32_t w = UNIT_ONE + vec3_dot(axes->y, up);
    return w > half_turn ? rtk_unit_rotation(axis.x, axis.y, axis.z, w)
                         : rtk_unit_rotation(axes->z.x, axes->z.y, axes->z.z, 0);
}

/* A teleport may have turned the body away from its up. */
static bool stands_along(const body_entry *entry, vec3 up) {
    mat3 axes = mat3_from_quat(rtk_origin_of(entry->motion, entry->body).rotation);
    return vec3_dot(axes.y, up) >= SAME_DIRECTION;
}

/* A half turn is only nearly right, so it takes a second. */
static rtk_status stand_along(rtk_world *world, uint32_t slot, vec3 up) {
    const body_entry *entry = body_at(world, slot);
    motion_record motion = *entry->motion;
    fine_pose origin = rtk_origin_of(&motion, entry->body);
    for (int i = 0; i < 2; i++) {
        mat3 axes = mat3_from_quat(origin.rotation);
        origin.rotation = quat_renormalize(quat_multiply(turn_upright(&axes, up), origin.rotation));
    }
    rtk_place_origin(&motion, entry->body, origin);
    rtk_rouse(&motion, entry->body);
    rtk_status status = rtk_check_motion(&motion, entry->body);
    return status == RTK_OK ? rtk_put_motion(world, slot, &motion, true) : status;
}

rtk_status rtk_character_set_up(rtk_world *world, rtk_id id, rtk_vec3 up) {
    character_record record;
    rtk_status status = rtk_character_read(world, id, &record);
    if (status != RTK_OK) {
        return status;
    }
    int64_t length = 0;
    vec3 direction = rtk_direction_of(fine3_from_fix16(up), &length);
    if (length == 0) {
        return RTK_BAD_DIRECTION;
    }
    const body_entry *entry = find_body(world, id);
    if (fine3_is_zero(vec3_widen(vec3_sub(direction, record.up))) &&
        stands_along(entry, direction)) {
        return RTK_OK;
    }
    /* What it was climbing at is along another axis now. */
    rtk_fine3 velocity = entry->motion->velocity;
    record.climb = clamp64(fine3_dot(velocity, direction), -MAX_SPEED, MAX_SPEED);
    record.up = direction;
    transaction work = rtk_begin(world);
    status = done_if(rtk_character_write(world, id, &record));
    return rtk_finish(world, work,
                      status == RTK_OK ? stand_along(world, find_body_slot(world, id), direction)
                                       : status);
}

static rtk_status resize(rtk_world *world, rtk_id id, const rtk_shape_def *shape, rtk_fine3 rise) {
    rtk_status status = rtk_body_set_shape(world, id, 0, shape);
    if (status != RTK_OK) {
        return status;
    }
    const body_entry *entry = find_body(world, id);
    motion_record motion = *entry->motion;
    motion.center = fine3_add(motion.center, rise);
    status = rtk_check_motion(&motion, entry->body);
    return status == RTK_OK ? rtk_put_motion(world, find_body_slot(world, id), &motion, true)
                            : status;
}

rtk_status rtk_character_set_height(rtk_world *world, rtk_id id, fix16_t height) {
    character_record record;
    rtk_status status = rtk_character_read(world, id, &record);
    if (status != RTK_OK || !rtk_is_steerable(find_body(world, id)->body)) {
        return status != RTK_OK ? status : RTK_BAD_CHARACTER;
    }
    rtk_shape_def shape;
    rtk_body_get_shape(world, id, 0, &shape);
    fix16_t half_height = height / 2 - shape.geometry.radius;
    if (!within(half_height, 0, LARGEST_MOVING_SIZE)) {
        return RTK_BAD_SIZE;
    }
    rtk_fine rise = fine_from_fix16(half_height - shape.geometry.half_height);
    walker who = rtk_walker_of(world, find_body(world, id), &record);
    if (rise == 0 || (rise > 0 && !rtk_has_headroom(&who, 2 * rise))) {
        return rise == 0 ? RTK_OK : RTK_NO_HEADROOM;
    }
    shape.geometry.half_height = half_height;
    transaction work = rtk_begin(world);
    return rtk_finish(world, work, resize(world, id, &shape, fine3_along(who.up, rise)));
}
