#include "engine/joint/result.h"

#include <string.h>

#include "engine/state/describe.h"

void rtk_renew_result(joint_result *next, const joint_result *last, const joint_record *joint) {
    size_t size = result_size(joint);
    size_t kept = block_size(last) < size ? block_size(last) : size;
    if (kept == sizeof *next + sizeof(joint_extras)) {
        /* The usual case, which needs no call. */
        *next = *last;
        *extras_of(next) = *extras_of(last);
    } else if (kept > 0) {
        memcpy(next, last, kept);
    }
    if (kept < size) {
        memset((uint8_t *)next + kept, 0, size - kept);
    }
    next->has_extras = size > sizeof *next;
    if (next->has_extras) {
        extras_of(next)->axis_count = joint->axis_count;
    }
}

static bool is_reaction(rtk_wide3 v) {
    return fine3_within((rtk_fine3){v.x, v.y, v.z}, MAX_JOINT_FORCE);
}

static bool is_impulse(int64_t impulse) {
    return within(impulse, -MAX_JOINT_IMPULSE, MAX_JOINT_IMPULSE);
}

static bool extras_are_sound(const joint_extras *extras) {
    bool sound = is_reaction(extras->torque) && fine3_within(extras->angular, MAX_JOINT_IMPULSE);
    for (int i = 0; i < DRIVE_KINDS; i++) {
        sound = sound && is_impulse(extras->drives[i]);
    }
    for (uint32_t i = 0; i < extras->axis_count; i++) {
        axis_impulses axis = extras->axes[i];
        sound =
            sound && is_impulse(axis.limit) && is_impulse(axis.motor) && is_impulse(axis.spring);
    }
    return sound;
}

static record_fault check_result(const store *records, uint64_t key, void *record) {
    const joint_result *result = record;
    if (store_find(records, RECORD_JOINT, key) == NULL) {
        return damaged("its joint does not exist");
    }
    bool sound = is_reaction(result->force) && fine3_within(result->linear, MAX_JOINT_IMPULSE) &&
                 (!result->has_extras || extras_are_sound(extras_of(result)));
    return sound ? no_fault() : damaged("an impulse or force is out of range");
}

static const rtk_field axis_members[] = {
    RTK_FIELD(axis_impulses, limit, RTK_FIELD_I64),
    RTK_FIELD(axis_impulses, motor, RTK_FIELD_I64),
    RTK_FIELD(axis_impulses, spring, RTK_FIELD_I64),
};

static const rtk_field extras_members[] = {
    RTK_FIELD(joint_extras, torque, RTK_FIELD_WIDE3),
    RTK_FIELD(joint_extras, angular, RTK_FIELD_FINE3),
    RTK_ARRAY_FIELD(joint_extras, drives, RTK_FIELD_I64),
    RTK_FIELD(joint_extras, axis_count, RTK_FIELD_U32),
    RTK_FIELD(joint_extras, sags, RTK_FIELD_U32),
};

static const rtk_field members[] = {
    RTK_FIELD(joint_result, force, RTK_FIELD_WIDE3),
    RTK_FIELD(joint_result, linear, RTK_FIELD_FINE3),
    RTK_FIELD(joint_result, has_extras, RTK_FIELD_U32),
};

static uint32_t count_axes(const void *part) {
    return ((const joint_extras *)part)->axis_count;
}

static uint32_t count_extras(const void *part) {
    return ((const joint_result *)part)->has_extras;
}

static const record_part axis_part = {.fields = RTK_FIELDS(axis_impulses, axis_members)};

static const record_part extras_part = {RTK_FIELDS(joint_extras, extras_members), &axis_part,
                                        "axes", count_axes, RTK_JOINT_AXES};

const record_description rtk_joint_result_description = {
    .name = "joint_result",
    .key_name = "joint",
    .head = {RTK_FIELDS(joint_result, members), &extras_part, "extras", count_extras, 1},
    .check = check_result,
    .is_solver_state = true,
};
