/* Ragdolls: a tree of bodies and joints, made from a table of bones and moved as a whole.
 *
 * A ragdoll is nothing but its bodies and joints, so it is saved, rolled back and sent as they are,
 * and every rtk_body_ and rtk_joint_ call works on its parts. A posture is an array of poses, one
 * for each bone, in the world. The calls pass over a bone that was destroyed and a joint that
 * broke. They give RTK_UNKNOWN_BODY if bone 0 is gone, and otherwise fail whole as the calls on one
 * body do. */
#ifndef RETICK_RAGDOLL_H
#define RETICK_RAGDOLL_H

#include <retick/joint.h>

#define RTK_MAX_BONES 128

/* One body of a ragdoll, and the joint at its origin that holds it to its parent. Bone 0 is the
 * root: it has no parent, and the members from `parent` on are ignored. */
typedef struct rtk_bone {
    rtk_shape_def shape;   /* convex; its `pose` is on the bone; it has no size at first */
    rtk_wide mass;         /* 0 takes it from the shape's density */
    rtk_pose pose;         /* at rest, in the ragdoll's own frame */
    uint32_t parent;       /* the index of an earlier bone */
    rtk_joint_kind joint;  /* a ball joint (the default), a hinge or a weld */
    rtk_vec3 axis;         /* of the hinge, or of a ball joint's twist, on the bone (x) */
    rtk_vec3 cone_axis;    /* the middle of a ball joint's cone, on the bone at rest; 0 is `axis` */
    fix16_t cone;          /* how far `axis` may swing from there; 0 is free */
    rtk_joint_limit limit; /* of the angle about `axis`, which is 0 at rest */
    rtk_wide friction;     /* the torque that it takes to turn the joint, in N m */
    rtk_wide break_force;  /* as for any joint; 0 is never */
    uint64_t reserved[4];
} rtk_bone;

/* Names a ragdoll, and may be stored and sent. Its bones have the ids from `root` on, and their
 * joints the ids after those. */
typedef struct rtk_ragdoll {
    rtk_id root;
    uint32_t bone_count;
} rtk_ragdoll;

/* How hard a powered ragdoll holds a posture. */
typedef struct rtk_muscle {
    fix16_t hertz;         /* about how fast each whole limb springs back, 0.05 to 120 (5) */
    fix16_t damping_ratio; /* 0 to 100; 1 is critical (1) */
    rtk_wide max_torque;   /* of any one joint about each axis; 0 is no bound */
    uint64_t reserved[4];
} rtk_muscle;

/* The bones of rtk_humanoid(). A forearm includes its hand. */
typedef enum rtk_humanoid_bone {
    RTK_BONE_PELVIS,
    RTK_BONE_BELLY,
    RTK_BONE_CHEST,
    RTK_BONE_HEAD,
    RTK_BONE_LEFT_ARM,
    RTK_BONE_LEFT_FOREARM,
    RTK_BONE_LEFT_THIGH,
    RTK_BONE_LEFT_SHIN,
    RTK_BONE_LEFT_FOOT,
    RTK_BONE_RIGHT_ARM,
    RTK_BONE_RIGHT_FOREARM,
    RTK_BONE_RIGHT_THIGH,
    RTK_BONE_RIGHT_SHIN,
    RTK_BONE_RIGHT_FOOT
} rtk_humanoid_bone;
#define RTK_HUMANOID_BONES 14

/* The size of the humanoid that is made when no bones are given: 1.8 m and 75 kg. */
#define RTK_HUMANOID_HEIGHT 117965 /* a fix16_t */
#define RTK_HUMANOID_MASS 4915200  /* an rtk_wide */

/* A bone at the origin, on a free ball joint. Give it a shape. */
RTK_API rtk_bone rtk_bone_defaults(void);

/* Writes RTK_HUMANOID_BONES bones: a person who stands on the origin and faces +z, with the left
 * arm stretched along +x. No bone is turned at rest. RTK_BAD_SIZE unless the height is 0.3 to 30 m,
 * and RTK_BAD_MASS unless the mass is 0.1 to 10^6 kg. */
RTK_API rtk_status rtk_humanoid(fix16_t height, rtk_wide mass, rtk_bone *bones);

/* The name of a bone of the humanoid, such as "left_forearm"; null for any other index. */
RTK_API const char *rtk_humanoid_bone_name(uint32_t bone);

/* Makes a ragdoll of 1 to RTK_MAX_BONES bones (else RTK_LIMIT_REACHED), or with null and 0 the
 * humanoid. `def` gives the root's id, the pose, velocity and spin of the whole, and every bone's
 * properties but for its mass and inertia. `def` and `ragdoll` may be null.
 *
 * A bone does not collide with its parent, nor with any bone that it overlaps at rest; each such
 * pair gets a further joint, which holds nothing. Fails as rtk_body_create() and rtk_joint_create()
 * do, with RTK_BAD_JOINT_BODIES for a parent that is not earlier, with RTK_BAD_JOINT_SETTING for
 * another kind of joint, and with RTK_BAD_DIRECTION for a zero axis. */
RTK_API rtk_status rtk_ragdoll_create(rtk_world *world, const rtk_body_def *def,
                                      const rtk_bone *bones, uint32_t bone_count,
                                      rtk_ragdoll *ragdoll);

/* Removes whichever bones are left, and their joints. RTK_UNKNOWN_BODY if there are none. */
RTK_API rtk_status rtk_ragdoll_destroy(rtk_world *world, rtk_ragdoll ragdoll);

/* The id of a bone's body, and of the joint to its parent. 0 if the table had no such thing. */
RTK_API rtk_id rtk_ragdoll_body(rtk_ragdoll ragdoll, uint32_t bone);
RTK_API rtk_id rtk_ragdoll_joint(rtk_ragdoll ragdoll, uint32_t bone);

/* Writes `ragdoll.bone_count` poses: where each bone is. */
RTK_API rtk_status rtk_ragdoll_get_posture(const rtk_world *world, rtk_ragdoll ragdoll,
                                           rtk_pose *poses);

/* Moves the whole at once, so that bone 0 has the pose `root`. It keeps its posture, and its
 * velocities turn with it. */
RTK_API rtk_status rtk_ragdoll_teleport(rtk_world *world, rtk_ragdoll ragdoll, rtk_pose root);

/* Makes it move like one rigid body, whose centre of mass has that velocity. */
RTK_API rtk_status rtk_ragdoll_set_velocity(rtk_world *world, rtk_ragdoll ragdoll,
                                            rtk_vec3 velocity, rtk_vec3 spin);

/* Teleports it into a posture, such as an animation's, as nearly as its joints allow: the bones
 * keep their lengths, and stay within their limits. It moves on as if it had come from `previous`
 * in one step, or is at rest if that is null. */
RTK_API rtk_status rtk_ragdoll_set_posture(rtk_world *world, rtk_ragdoll ragdoll,
                                           const rtk_pose *poses, const rtk_pose *previous);

/* Mixes two postures joint by joint, so that limbs swing in arcs and stay attached. `t` is clamped
 * to 0 (`from`) to 1 (`to`). A null `to` is the posture that it has now. `blended` may be either of
 * the two. Nothing in the world changes. */
RTK_API rtk_status rtk_ragdoll_blend(const rtk_world *world, rtk_ragdoll ragdoll,
                                     const rtk_pose *from, const rtk_pose *to, fix16_t t,
                                     rtk_pose *blended);

/* The defaults given above. */
RTK_API rtk_muscle rtk_muscle_defaults(void);

/* Powers its joints: from now on their springs draw the bones to a posture, as far as the limits
 * allow. Only how each bone is turned on its parent counts; nothing holds the root. Giving the same
 * again wakes nothing. `muscle` may be null. RTK_BAD_JOINT_SETTING for a value out of range. */
RTK_API rtk_status rtk_ragdoll_drive(rtk_world *world, rtk_ragdoll ragdoll, const rtk_pose *poses,
                                     const rtk_muscle *muscle);

/* Removes the springs, so that it is limp again. */
RTK_API rtk_status rtk_ragdoll_relax(rtk_world *world, rtk_ragdoll ragdoll);

#endif
