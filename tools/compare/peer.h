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
    PEER_SAVE_SLOTS = 65
};

typedef struct float3 {
    float x, y, z;
} float3;

typedef struct float4 {
    float x, y, z, w;
} float4;

/* A static or dynamic body of one centred sphere or box. */
typedef struct peer_body {
    float3 half_extents; /* a sphere's radius on each axis */
    float3 position;
    float4 rotation;
    float3 velocity;
    float3 spin;
    float mass; /* 0 if it is static */
    float friction;
    float restitution;
    float linear_damping;
    float angular_damping;
    bool sphere;
    bool fast; /* it starts fast enough to tunnel, so an engine that must be asked sweeps it */
} peer_body;

typedef struct peer_player {
    uint32_t body;
    float drive; /* 0 for an empty seat */
} peer_player;

typedef struct peer_scene {
    const peer_body *bodies;
    uint32_t body_count;
    uint32_t seats;
    peer_player players[PEER_MAX_PLAYERS];
    float3 gravity;
    float step_seconds;
    bool sleep;
} peer_scene;

/* Bodies are named by their index in the scene, which outlives the world. */
typedef struct peer {
    const char *name;
    void *(*create)(const peer_scene *scene);
    void (*destroy)(void *world);
    void (*step)(void *world);
    void (*push)(void *world, uint32_t body, float3 force);
    void (*respawn)(void *world, uint32_t body); /* to its starting pose, at rest */
    float3 (*position)(void *world, uint32_t body);
    bool (*cast_ray)(void *world, float3 origin, float3 travel); /* finds the closest hit */

    /* Null if the engine cannot restore its whole state. `save` returns the bytes that it took. */
    size_t (*save)(void *world, uint32_t slot);
    void (*restore)(void *world, uint32_t slot);
} peer;

extern const peer box3d_peer;
extern const peer jolt_peer;
extern const peer bullet_peer;

#ifdef __cplusplus
}
#endif

#endif
