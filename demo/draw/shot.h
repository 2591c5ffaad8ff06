/* A shot is one camera's view of some solids, sorted into a few batches of instances. */
#ifndef DEMO_DRAW_SHOT_H
#define DEMO_DRAW_SHOT_H

#include <retick/baked.h>

#include "demo/draw/list.h"
#include "demo/draw/maths.h"

/* It looks at `target`, from far enough to take in `radius` around it. */
struct camera {
    vec3s target;
    float radius;
    float yaw;           /* 0 looks along -z */
    float pitch;         /* downwards */
    float field_of_view; /* radians from top to bottom; 0 for the usual */
};

/* solid.frag has the same list. */
enum pattern {
    PATTERN_PLAIN,
    PATTERN_BALL,
    PATTERN_CRATE,
    PATTERN_TILES,
    PATTERN_STRIPES,
    PATTERN_GLOW,
    PATTERN_GHOST,
    PATTERN_FOOTBALL,
    PATTERN_PITCH,
    PATTERN_NET,
    PATTERN_CROWD
};

/* As solid.vert reads it. One that is not opaque casts no shadow. */
struct solid {
    versors rotation;
    vec3s position;
    vec3s size; /* half extents or a scale; or for a round one its radius, half height and 0 */
    rgba color;
    uint32_t pattern;
};

/* common.glsl has the same list. */
enum mesh_kind {
    MESH_BOX,
    MESH_ROUND,
    MESH_COARSE_ROUND,
    MESH_CYLINDER,
    MESH_KINDS,
    MESH_BAKED = MESH_KINDS /* one of many, which are made when needed */
};

struct baked_solid {
    const rtk_baked *geometry; /* the shot has a reference, as it may outlast the world */
    struct solid solid;
};

struct batches {
    struct list of_kind[MESH_KINDS];
    struct list baked;
};

struct shot {
    struct rect area; /* on the canvas */
    struct camera camera;
    vec3s eye;
    mat4s to_clip;
    vec3s shadow_center; /* shadows fall within the reach of this */
    float shadow_reach;
    float mist_level; /* below which things fade into the sky */
    struct batches opaque;
    struct batches clear;
};

void shot_begin(struct shot *shot, struct rect area, struct camera camera);

/* Shrinks and moves the view so that its subject is in a part of the area that panels leave free.
 */
void shot_center_on(struct shot *shot, struct rect part);

/* A box, a sphere or a capsule. */
void shot_add(struct shot *shot, struct solid solid);
void shot_add_cylinder(struct shot *shot, struct solid solid);
void shot_add_baked(struct shot *shot, const rtk_baked *geometry, struct solid solid);
void shot_add_box(struct shot *shot, vec3s center, vec3s half, rgba color, enum pattern pattern);
void shot_free(struct shot *shot);

/* Where a point of the world is on the canvas. False if it is behind the camera. */
bool shot_project(const struct shot *shot, vec3s point, vec2s *at);

#endif
