/* From a table of bones to bodies and joints, and their removal. */
#include <retick/fixed.h>

#include "engine/collide/cast.h"
#include "engine/ragdoll/skeleton.h"
#include "engine/world/world.h"

rtk_bone rtk_bone_defaults(void) {
    return (rtk_bone){.shape = rtk_sphere(0), .pose = rtk_pose_identity(), .axis = {RTK_ONE, 0, 0}};
}

static rtk_status check_bone(const rtk_bone *bone, uint32_t index) {
    uint32_t kind = (uint32_t)bone->shape.geometry.kind;
    if (!reserved_is_zero(bone) || !is_public_kind(kind) || !rtk_shape_types[kind]->is_convex) {
        return RTK_BAD_ARGUMENT;
    }
    if (quat_is_zero(bone->pose.rotation)) {
        return RTK_BAD_ROTATION;
    }
    if (index == 0) {
        return RTK_OK;
    }
    if (bone->parent >= index) {
        return RTK_BAD_JOINT_BODIES;
    }
    if (bone->joint != RTK_JOINT_BALL && bone->joint != RTK_JOINT_HINGE &&
        bone->joint != RTK_JOINT_WELD) {
        return RTK_BAD_JOINT_SETTING;
    }
    return is_zero_vector(bone->axis) ? RTK_BAD_DIRECTION : RTK_OK;
}

static rtk_status check_table(const rtk_body_def *def, const rtk_bone *bones, uint32_t count) {
    if (bones == NULL || !is_seat(def->properties.owner)) {
        return RTK_BAD_ARGUMENT;
    }
    if (count == 0 || count > RTK_MAX_BONES) {
        return RTK_LIMIT_REACHED;
    }
    rtk_status status = quat_is_zero(def->pose.rotation) ? RTK_BAD_ROTATION : RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < count; i++) {
        status = check_bone(&bones[i], i);
    }
    return status;
}

/* The first of `needed` free ids in a row, from the owner's next one on. */
static rtk_id find_free_ids(const rtk_world *world, rtk_seat owner, uint32_t needed) {
    rtk_id first = rtk_world_next_id(world, owner);
    for (rtk_id id = first; first != 0 && id < first + needed; id++) {
        if (rtk_body_exists(world, id) || rtk_joint_exists(world, id)) {
            first = id + 1;
        }
    }
    return first;
}

/* The bodies and joints take consecutive ids, all of one creator. */
static rtk_status choose_root(const rtk_world *world, const rtk_body_def *def,
                              rtk_ragdoll *ragdoll) {
    uint32_t needed = 2 * ragdoll->bone_count - 1;
    rtk_id root = def->id != 0 ? def->id : find_free_ids(world, def->properties.owner, needed);
    bool one_creator = (root ^ (root + needed - 1)) >> RTK_ID_COUNTER_BITS == 0;
    ragdoll->root = root;
    return root != 0 && one_creator ? RTK_OK : RTK_LIMIT_REACHED;
}

static rtk_status add_bone(rtk_world *world, const rtk_body_def *whole, const rtk_bone *bone,
                           rtk_id id) {
    rtk_body_def def = *whole;
    def.id = id;
    def.pose = rtk_pose_mul(whole->pose, bone->pose);
    def.velocity = (rtk_vec3){0, 0, 0};
    def.spin = (rtk_vec3){0, 0, 0};
    def.properties.mass = bone->mass;
    def.properties.custom_inertia = false;
    return rtk_body_create(world, &def, &bone->shape, 1, NULL);
}

/* The shortest rotation that takes x to a direction. */
static rtk_quat x_onto(rtk_vec3 direction) {
    rtk_vec3 d = rtk_vec3_normalize(direction);
    rtk_vec3 normal = {0, -d.z, d.y};
    fix16_t angle = rtk_atan2(rtk_fix16_from_wide(rtk_vec3_length(normal)), d.x);
    return rtk_quat_from_axis_angle(is_zero_vector(normal) ? (rtk_vec3){0, RTK_ONE, 0} : normal,
                                    angle);
}

static rtk_joint_def joint_between(const rtk_body_def *whole, rtk_id a, rtk_id b) {
    rtk_joint_def joint = rtk_joint_defaults();
    joint.body_a = a;
    joint.body_b = b;
    joint.owner = whole->properties.owner;
    joint.tag = whole->properties.tag;
    return joint;
}

/* At rest the two frames differ only by the swing from the bone's axis to the middle of its cone.
 */
static rtk_status add_joint(rtk_world *world, const rtk_body_def *whole, const rtk_bone *bones,
                            rtk_ragdoll ragdoll, uint32_t index) {
    const rtk_bone *bone = &bones[index];
    rtk_joint_def joint = joint_between(whole, rtk_ragdoll_body(ragdoll, bone->parent),
                                        rtk_ragdoll_body(ragdoll, index));
    joint.id = rtk_ragdoll_joint(ragdoll, index);
    joint.kind = bone->joint;
    joint.frame_b.rotation = x_onto(bone->axis);
    rtk_pose middle = joint.frame_b;
    if (bone->joint == RTK_JOINT_BALL) {
        rtk_quat swing = x_onto(rtk_quat_unrotate(middle.rotation, bone->cone_axis));
        middle.rotation = rtk_quat_mul(middle.rotation, swing);
        joint.cone = bone->cone;
    }
    joint.frame_a = rtk_pose_mul(rtk_pose_within(bones[bone->parent].pose, bone->pose), middle);
    joint.limit = bone->limit;
    joint.motor.max_force = bone->friction;
    joint.break_force = bone->break_force;
    return rtk_joint_create(world, &joint, NULL);
}

static bool bones_overlap(const rtk_world *world, rtk_id a, rtk_id b) {
    const body_entry *first = find_body(world, a);
    const body_entry *second = find_body(world, b);
    solid one = solid_of(&first->body->shapes[0], first->motion);
    solid other = solid_of(&second->body->shapes[0], second->motion);
    return rtk_solids_overlap(&one, &other);
}

/* Bones that overlap at rest would push each other for ever. Jointed bodies do not collide, and a
 * distance joint without a limit holds nothing. */
static rtk_status excuse_overlaps(rtk_world *world, const rtk_body_def *whole,
                                  const rtk_bone *bones, rtk_ragdoll ragdoll, uint32_t index) {
    rtk_status status = RTK_OK;
    for (uint32_t earlier = 0; status == RTK_OK && earlier < index; earlier++) {
        rtk_joint_def joint = joint_between(whole, rtk_ragdoll_body(ragdoll, earlier),
                                            rtk_ragdoll_body(ragdoll, index));
        joint.kind = RTK_JOINT_DISTANCE;
        if (earlier != bones[index].parent && bones_overlap(world, joint.body_a, joint.body_b)) {
            status = rtk_joint_create(world, &joint, NULL);
        }
    }
    return status;
}

/* Making a joint wakes its bodies. */
static rtk_status put_to_sleep(rtk_world *world, rtk_ragdoll ragdoll) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < ragdoll.bone_count; i++) {
        rtk_body_state state = {.asleep = false};
        rtk_body_get_state(world, rtk_ragdoll_body(ragdoll, i), &state);
        state.asleep = true;
        status = rtk_body_set_state(world, rtk_ragdoll_body(ragdoll, i), &state);
    }
    return status;
}

static rtk_status build(rtk_world *world, const rtk_body_def *def, const rtk_bone *bones,
                        rtk_ragdoll ragdoll) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; status == RTK_OK && i < ragdoll.bone_count; i++) {
        status = add_bone(world, def, &bones[i], rtk_ragdoll_body(ragdoll, i));
    }
    for (uint32_t i = 1; status == RTK_OK && i < ragdoll.bone_count; i++) {
        status = add_joint(world, def, bones, ragdoll, i);
    }
    for (uint32_t i = 1; status == RTK_OK && i < ragdoll.bone_count; i++) {
        status = excuse_overlaps(world, def, bones, ragdoll, i);
    }
    if (status == RTK_OK && !(is_zero_vector(def->velocity) && is_zero_vector(def->spin))) {
        status = rtk_ragdoll_set_velocity(world, ragdoll, def->velocity, def->spin);
    }
    bool sleeps = def->asleep && def->properties.type == RTK_BODY_DYNAMIC;
    return status == RTK_OK && sleeps ? put_to_sleep(world, ragdoll) : status;
}

static rtk_status create(rtk_world *world, const rtk_body_def *def, const rtk_bone *bones,
                         uint32_t bone_count, rtk_ragdoll *ragdoll) {
    rtk_ragdoll made = {.bone_count = bone_count};
    rtk_status status = check_table(def, bones, bone_count);
    status = status == RTK_OK ? choose_root(world, def, &made) : status;
    if (status != RTK_OK) {
        return status;
    }
    transaction work = rtk_begin(world);
    status = rtk_finish(world, work, build(world, def, bones, made));
    if (status == RTK_OK && ragdoll != NULL) {
        *ragdoll = made;
    }
    return status;
}

rtk_status rtk_ragdoll_create(rtk_world *world, const rtk_body_def *def, const rtk_bone *bones,
                              uint32_t bone_count, rtk_ragdoll *ragdoll) {
    if (world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const rtk_body_def usual = rtk_body_defaults();
    def = def != NULL ? def : &usual;
    if (bones != NULL || bone_count > 0) {
        return create(world, def, bones, bone_count, ragdoll);
    }
    rtk_bone humanoid[RTK_HUMANOID_BONES];
    rtk_humanoid(RTK_HUMANOID_HEIGHT, RTK_HUMANOID_MASS, humanoid);
    return create(world, def, humanoid, RTK_HUMANOID_BONES, ragdoll);
}

static rtk_status destroy_bones(rtk_world *world, rtk_ragdoll ragdoll) {
    rtk_status status = RTK_UNKNOWN_BODY;
    for (uint32_t i = 0; i < ragdoll.bone_count; i++) {
        if (rtk_body_exists(world, rtk_ragdoll_body(ragdoll, i))) {
            status = rtk_body_destroy(world, rtk_ragdoll_body(ragdoll, i));
            if (status != RTK_OK) {
                break;
            }
        }
    }
    return status;
}

rtk_status rtk_ragdoll_destroy(rtk_world *world, rtk_ragdoll ragdoll) {
    if (rtk_ragdoll_check(world, ragdoll) == RTK_BAD_ARGUMENT) {
        return RTK_BAD_ARGUMENT;
    }
    transaction work = rtk_begin(world);
    return rtk_finish(world, work, destroy_bones(world, ragdoll));
}
