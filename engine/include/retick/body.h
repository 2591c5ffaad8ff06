/* Bodies and their shapes.
 *
 * Every call here gives RTK_UNKNOWN_BODY for a dead id, and for a value out of range the status
 * that names it: RTK_BAD_SIZE, RTK_BAD_MASS, RTK_BAD_MATERIAL, RTK_BAD_DAMPING, RTK_BAD_POSITION,
 * RTK_BAD_ROTATION, RTK_BAD_SPEED or RTK_BAD_FORCE. Positions lie within RTK_WORLD_EXTENT, and
 * velocities within RTK_MAX_SPEED. Vectors are in world axes unless they say otherwise. A change
 * wakes the body and whatever rests on it. */
#ifndef RETICK_BODY_H
#define RETICK_BODY_H

#include <retick/world.h>

typedef enum rtk_body_type {
    RTK_BODY_STATIC,    /* never moves by itself */
    RTK_BODY_KINEMATIC, /* moves at its velocity, whatever is in the way */
    RTK_BODY_DYNAMIC    /* moved by forces and contacts */
} rtk_body_type;

/* The world axes along or about which a dynamic body cannot move. */
enum {
    RTK_LOCK_X = 1,
    RTK_LOCK_Y = 2,
    RTK_LOCK_Z = 4,
    RTK_LOCK_SPIN_X = 8,
    RTK_LOCK_SPIN_Y = 16,
    RTK_LOCK_SPIN_Z = 32,
    RTK_LOCK_SPIN = 56,
    RTK_LOCK_ALL = 63
};

typedef enum rtk_shape_kind {
    RTK_SHAPE_NONE, /* the gap that a removed shape leaves */
    RTK_SHAPE_SPHERE,
    RTK_SHAPE_CAPSULE,
    RTK_SHAPE_BOX,
    RTK_SHAPE_CYLINDER,

    /* These have baked geometry. */
    RTK_SHAPE_HULL,
    RTK_SHAPE_MESH,        /* not on a dynamic body, as a sensor or as the shape of a query */
    RTK_SHAPE_HEIGHT_FIELD /* likewise */
} rtk_shape_kind;

/* Geometry that shapes share, and the hash that names it. See <retick/baked.h>. */
typedef struct rtk_baked rtk_baked;

typedef struct rtk_content_name {
    uint64_t low, high;
} rtk_content_name;

/* Radii and half extents are 0.005 to 50 m, or to 16,000 m on a static body. Fields that the kind
 * does not use are ignored. */
typedef struct rtk_geometry {
    rtk_shape_kind kind;
    fix16_t radius;         /* of a sphere, a capsule or a cylinder */
    fix16_t half_height;    /* along y, to the centre of a cap or an end; a capsule's may be 0 */
    rtk_vec3 half_extents;  /* of a box. For baked geometry it is the scale along each axis */
    const rtk_baked *baked; /* one that a world gives is lent until that world changes */
#if UINTPTR_MAX == UINT32_MAX
    uint32_t padding_;
#endif
    uint64_t reserved[1];
} rtk_geometry;

typedef struct rtk_shape_def {
    rtk_geometry geometry;
    rtk_pose pose;              /* on the body */
    fix16_t friction;           /* 0 to 4 (0.6); a pair takes the geometric mean */
    fix16_t restitution;        /* 0 to 1 (0); a pair takes the larger */
    fix16_t rolling_resistance; /* 0 to 1 (0), for shapes that roll; a pair takes the larger */
    fix16_t density; /* kg/m^3, above 0 (1,000); gives the body's `mass` only if that is 0 */
    uint32_t layers; /* that the shape is in (1) */
    uint32_t mask;   /* that it meets (all); both shapes of a pair must agree */
    bool sensor;     /* reports overlaps; has no mass and no collisions */
    uint64_t tag;    /* the game's */
    uint64_t reserved[2];
} rtk_shape_def;

/* How a body's mass is spread, in the body's axes. */
typedef struct rtk_inertia {
    rtk_vec3 center; /* of mass */
    rtk_quat axes;   /* principal */
    rtk_vec3 radii;  /* of gyration about those axes: sqrt(I / m). Raised where need be to 2 mm, and
                        to an eighth of the body's reach from that axis */
} rtk_inertia;

/* All about a body that a step does not change. */
typedef struct rtk_body_properties {
    rtk_body_type type;      /* (RTK_BODY_DYNAMIC) */
    rtk_seat owner;          /* (RTK_NO_SEAT) */
    uint64_t tag;            /* the game's */
    rtk_wide mass;           /* 0.001 to 10^7 kg (1), or 0 to take it from the shapes' densities */
    rtk_inertia inertia;     /* ignored on input unless `custom_inertia` is set */
    fix16_t linear_damping;  /* per second, 0 to 1,000 (0) */
    fix16_t angular_damping; /* per second, 0 to 1,000 (0) */
    fix16_t gravity_scale;   /* -100 to 100 (1) */
    uint32_t locks;          /* RTK_LOCK_ bits */
    bool custom_inertia;     /* false: derived from the shapes */
    bool enabled;            /* (true) false: keeps its id and state, but is out of play */
    bool can_sleep;          /* (true) */
    uint64_t reserved[4];
} rtk_body_properties;

typedef struct rtk_body_def {
    rtk_id id; /* 0 takes the next id of the owner */
    rtk_body_properties properties;
    rtk_pose pose;     /* (at the origin, not turned) */
    rtk_vec3 velocity; /* of the centre of mass */
    rtk_vec3 spin;     /* radians per second */
    bool asleep;
    uint64_t reserved[2];
} rtk_body_def;

/* How a body moves, at full precision. Writing back what was read changes nothing. The pose is that
 * of the centre of mass and the principal axes, which for one centred shape is the body's own. */
typedef struct rtk_body_state {
    rtk_fine3 center;
    rtk_fine_quat rotation;
    rtk_fine3 velocity;
    rtk_fine3 spin;
    uint32_t still_substeps; /* how long it has been slow enough to sleep */
    uint32_t teleports;      /* counts rtk_body_teleport() calls, so that a view can snap */
    bool asleep;             /* also true of a static body, and of a kinematic one at rest */
    uint64_t reserved[2];
} rtk_body_state;

/* Names a shape in events and queries. */
typedef struct rtk_shape_ref {
    rtk_id body;
    uint64_t body_tag;
    uint64_t shape_tag;
    uint32_t shape; /* its index on the body */
    uint32_t part;  /* the triangle of a mesh or a height field; otherwise 0 */
} rtk_shape_ref;

/* A dynamic body of 1 kg, at rest at the origin. */
RTK_API rtk_body_def rtk_body_defaults(void);

/* Shapes of a given size, centred on the body and with the defaults given above. The size is
 * checked when the shape is used. */
RTK_API rtk_shape_def rtk_sphere(fix16_t radius);
RTK_API rtk_shape_def rtk_capsule(fix16_t radius, fix16_t half_height);
RTK_API rtk_shape_def rtk_cylinder(fix16_t radius, fix16_t half_height);
RTK_API rtk_shape_def rtk_box(rtk_vec3 half_extents);

/* Creates a body of 0 to RTK_MAX_SHAPES shapes, indexed in the order given. `id` may be null.
 * RTK_ID_IN_USE if `def->id` names a body or a joint, and RTK_LIMIT_REACHED for more shapes or
 * beyond the world's `max_bodies`. */
RTK_API rtk_status rtk_body_create(rtk_world *world, const rtk_body_def *def,
                                   const rtk_shape_def *shapes, uint32_t shape_count, rtk_id *id);

/* Removes the body and its joints. The next step reports the contacts that this ended. */
RTK_API rtk_status rtk_body_destroy(rtk_world *world, rtk_id id);

/* Whether the id names a body, enabled or not. */
RTK_API bool rtk_body_exists(const rtk_world *world, rtk_id id);

/* Returns how many bodies there are. Writes the lowest `capacity` of their ids, in order. */
RTK_API uint32_t rtk_world_bodies(const rtk_world *world, rtk_id *ids, uint32_t capacity);

/* Gives `mass` as it was set, and the `inertia` in use. */
RTK_API rtk_status rtk_body_get_properties(const rtk_world *world, rtk_id id,
                                           rtk_body_properties *properties);

/* Replaces all the properties, so read them first. The body keeps its pose and, as far as its new
 * type and locks allow, its velocity. */
RTK_API rtk_status rtk_body_set_properties(rtk_world *world, rtk_id id,
                                           const rtk_body_properties *properties);

/* The mass in use in kilograms, whether given or derived; 0 unless the body is dynamic. */
RTK_API rtk_status rtk_body_get_mass(const rtk_world *world, rtk_id id, rtk_wide *mass);

/* One more than the highest shape index in use. */
RTK_API rtk_status rtk_body_get_shape_count(const rtk_world *world, rtk_id id, uint32_t *count);

/* A removed shape reads as RTK_SHAPE_NONE, since the others keep their indices. RTK_UNKNOWN_SHAPE
 * from the shape count on. */
RTK_API rtk_status rtk_body_get_shape(const rtk_world *world, rtk_id id, uint32_t index,
                                      rtk_shape_def *shape);

/* Replaces a shape. RTK_UNKNOWN_SHAPE unless there is one at that index. */
RTK_API rtk_status rtk_body_set_shape(rtk_world *world, rtk_id id, uint32_t index,
                                      const rtk_shape_def *shape);

/* Takes the lowest free index. `index` may be null. RTK_LIMIT_REACHED beyond RTK_MAX_SHAPES. */
RTK_API rtk_status rtk_body_add_shape(rtk_world *world, rtk_id id, const rtk_shape_def *shape,
                                      uint32_t *index);

/* The other shapes keep their indices. RTK_UNKNOWN_SHAPE unless there is one at that index. */
RTK_API rtk_status rtk_body_remove_shape(rtk_world *world, rtk_id id, uint32_t index);

/* The pose of the body's own origin, which need not be its centre of mass. */
RTK_API rtk_status rtk_body_get_pose(const rtk_world *world, rtk_id id, rtk_pose *pose);

/* Moves the body at once, through anything, and keeps its velocity. */
RTK_API rtk_status rtk_body_teleport(rtk_world *world, rtk_id id, rtk_pose pose);

/* Sets a kinematic body's velocity and spin so that it reaches `target` after `frames` steps (1 to
 * 65,535) and stops there. It carries and pushes what it meets on the way. RTK_WRONG_BODY_TYPE for
 * any other body, and RTK_BAD_SPEED if it would have to go too fast. */
RTK_API rtk_status rtk_body_move_to(rtk_world *world, rtk_id id, rtk_pose target, uint32_t frames);

/* The velocity of the centre of mass in m/s, and the spin in rad/s. Either output may be null. */
RTK_API rtk_status rtk_body_get_velocity(const rtk_world *world, rtk_id id, rtk_vec3 *velocity,
                                         rtk_vec3 *spin);

/* The velocity of the body's material at a point of the world. */
RTK_API rtk_status rtk_body_get_velocity_at(const rtk_world *world, rtk_id id, rtk_vec3 point,
                                            rtk_vec3 *velocity);

/* Spin is limited to 47 rad/s about each principal axis (less on a body over 5 m across), but a
 * centred sphere's only by the speed of its surface, and a wheel's about its axle to 754 rad/s
 * (docs/limits.md). Locked components are taken as zero. RTK_WRONG_BODY_TYPE for a static body. */
RTK_API rtk_status rtk_body_set_velocity(rtk_world *world, rtk_id id, rtk_vec3 velocity,
                                         rtk_vec3 spin);

/* How the body moves, with nothing rounded. */
RTK_API rtk_status rtk_body_get_state(const rtk_world *world, rtk_id id, rtk_body_state *state);

/* Takes the state as it is: it wakes neither the body nor, unless the pose changed and the body is
 * left awake or is not dynamic, its neighbours. */
RTK_API rtk_status rtk_body_set_state(rtk_world *world, rtk_id id, const rtk_body_state *state);

/* Wakes a dynamic body, and starts its wait for sleep afresh. For any other it does nothing. */
RTK_API rtk_status rtk_body_wake(rtk_world *world, rtk_id id);

/* A force (N) or torque (N m) acts throughout the next step; an impulse (N s, or N m s) acts at
 * once. Each is below 2^40 on each axis. Zero does nothing and wakes nothing, and nor does a push
 * on a disabled body. Speeds saturate at their limits. A point is in the world, within 256 m of the
 * centre of mass on each axis. RTK_WRONG_BODY_TYPE unless the body is dynamic. */
RTK_API rtk_status rtk_body_add_force(rtk_world *world, rtk_id id, rtk_wide3 force);
RTK_API rtk_status rtk_body_add_force_at(rtk_world *world, rtk_id id, rtk_wide3 force,
                                         rtk_vec3 point);
RTK_API rtk_status rtk_body_add_torque(rtk_world *world, rtk_id id, rtk_wide3 torque);
RTK_API rtk_status rtk_body_add_impulse(rtk_world *world, rtk_id id, rtk_wide3 impulse);
RTK_API rtk_status rtk_body_add_impulse_at(rtk_world *world, rtk_id id, rtk_wide3 impulse,
                                           rtk_vec3 point);
RTK_API rtk_status rtk_body_add_angular_impulse(rtk_world *world, rtk_id id, rtk_wide3 impulse);

#endif
