/* What the benchmark asks of another engine. Its drivers are C or C++. */
#ifndef RETICK_TOOLS_PEER_H
#define RETICK_TOOLS_PEER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    PEER_MAX_PLAYERS = 64,
    PEER_MAX_HULL_POINTS = 64,
    PEER_CAR_WHEELS = 4,
    PEER_SAVE_SLOTS = 65
};

typedef struct float3 {
    float x, y, z;
} float3;

typedef struct float4 {
    float x, y, z, w;
} float4;

typedef struct peer_pose {
    float3 position;
    float4 rotation;
} peer_pose;

typedef enum peer_shape_kind {
    PEER_SPHERE,
    PEER_CAPSULE, /* along y */
    PEER_BOX,
    PEER_HULL,
    PEER_MESH /* in its body's frame */
} peer_shape_kind;

typedef struct peer_hull {
    uint32_t count;
    float3 points[PEER_MAX_HULL_POINTS];
} peer_hull;

typedef struct peer_mesh {
    uint64_t key[4]; /* the name and scale of Retick's geometry */
    float3 *vertices;
    uint32_t *indices; /* three for each triangle, anticlockwise */
    uint32_t vertex_count;
    uint32_t triangle_count;
    float3 half_extents;
} peer_mesh;

typedef struct peer_shape {
    peer_shape_kind kind;
    uint32_t geometry;   /* a hull's or a mesh's index in the scene */
    float3 half_extents; /* of the box around it, so that x is a round shape's radius */
    peer_pose pose;      /* on the body */
} peer_shape;

/* Its frame is that of its first shape, and all its shapes are of one material. */
typedef struct peer_body {
    uint64_t id; /* Retick's */
    uint32_t first_shape;
    uint32_t shape_count;
    peer_pose pose;
    float3 velocity;
    float3 spin;
    float mass; /* 0 unless it is dynamic */
    float friction;
    float restitution;
    float linear_damping;
    float angular_damping;
    uint64_t wakes_at; /* 0 unless it starts asleep, until that frame */
    bool kinematic;
    bool ghost; /* it collides with nothing */
    bool fast;  /* it starts fast enough to tunnel, so an engine that must be asked sweeps it */
} peer_body;

typedef enum peer_joint_kind {
    PEER_BALL,
    PEER_HINGE,
    PEER_WELD
} peer_joint_kind;

/* As in <retick/joint.h>, a frame's x is the joint's axis. The two bodies do not collide. */
typedef struct peer_joint {
    peer_joint_kind kind;
    uint32_t body_a;
    uint32_t body_b;
    peer_pose frame_a;
    peer_pose frame_b;
    float lower; /* angles about the axis, if it is `limited` */
    float upper;
    float cone;     /* 0 for none */
    float friction; /* a torque */
    bool limited;
} peer_joint;

/* As in <retick/vehicle.h>. */
typedef struct peer_wheel {
    float3 mount;
    float radius;
    float travel;
    float hertz;
    float damping_ratio;
    float steering;
} peer_wheel;

/* A car whose controls never change. */
typedef struct peer_car {
    uint32_t body;
    peer_wheel wheels[PEER_CAR_WHEELS];
    float throttle;
    float steering;
} peer_car;

typedef struct peer_player {
    uint32_t body;
    float drive; /* 0 for an empty seat */
} peer_player;

typedef struct peer_scene {
    peer_body *bodies;
    peer_shape *shapes;
    peer_hull *hulls;
    peer_mesh *meshes;
    peer_joint *joints;
    peer_car *cars;
    uint32_t body_count;
    uint32_t shape_count;
    uint32_t hull_count;
    uint32_t mesh_count;
    uint32_t joint_count;
    uint32_t car_count;
    uint32_t seats;
    peer_player players[PEER_MAX_PLAYERS];
    float3 gravity;
    float step_seconds;
    float sleep_leniency; /* the speed below which bodies sleep, over the usual one */
    bool sleep;
} peer_scene;

/* Bodies are named by their index in the scene, which outlives the world. */
typedef struct peer {
    const char *name;
    bool is_basic; /* its driver has no joints, and only lone spheres, capsules and boxes */
    bool has_cars;
    void *(*create)(const peer_scene *scene);
    void (*destroy)(void *world);
    void (*step)(void *world);
    void (*push)(void *world, uint32_t body, float3 force); /* even zero wakes it */
    void (*respawn)(void *world, uint32_t body);            /* to its starting pose, at rest */
    peer_pose (*pose)(void *world, uint32_t body);
    bool (*cast_ray)(void *world, float3 origin, float3 travel); /* finds the closest hit */

    /* Null if the engine cannot restore its whole state. `save` returns the bytes that it took. */
    size_t (*save)(void *world, uint32_t slot);
    void (*restore)(void *world, uint32_t slot);

    /* Prepares a mesh and frees it. Returns the bytes that it took. Null if it `is_basic`. */
    size_t (*bake)(const peer_mesh *mesh);
} peer;

extern const peer box3d_peer;
extern const peer jolt_peer;
extern const peer bullet_peer;

#ifdef __cplusplus
}
#endif

#endif
