/* What the engine needs to know of a kind of shape. Each kind fills in a shape_type in a file of
 * its own, and nothing outside this folder and engine/collide depends on which kind it has. */
#ifndef RETICK_ENGINE_SHAPE_SHAPE_H
#define RETICK_ENGINE_SHAPE_SHAPE_H

#include <stddef.h>

#include <retick/body.h>
#include <retick/scalar.h>

#include "engine/base/bounds.h"
#include "engine/shape/walk.h"

/* The kind of the parts of meshes and height fields. No shape of a body has it. */
#define SHAPE_TRIANGLE ((rtk_shape_kind)(RTK_SHAPE_HEIGHT_FIELD + 1))

enum {
    SHAPE_KINDS = SHAPE_TRIANGLE + 1,

    /* The valid range of each dimension. */
    LEAST_SIZE = RTK_MILLI(5),
    LARGEST_MOVING_SIZE = RTK_INT(50),
    LARGEST_SIZE = RTK_INT(16000),

    MOST_FRICTION = RTK_INT(4),

    MOMENT_BITS = 40, /* Q23.40 square metres: moments of inertia per kilogram */
    MAX_FACE_CORNERS = 4,
};

/* In a solid's own axes. Edge i runs from corner i to the next. */
typedef struct solid_triangle {
    rtk_vec3 corners[3];      /* from the centre, anticlockwise about the normal */
    vec3 normal;              /* unit, outward */
    uint8_t internal_edges;   /* a bit each: it is flat or concave, so nothing can catch on it */
    uint8_t internal_corners; /* a bit each: all the edges that meet there are internal */
    uint16_t material;        /* in its geometry's table */
    uint16_t bends;           /* see bend_at() */
} solid_triangle;

/* A shape placed in the world. Its kind gives `half` and `radius` their meaning, but it always lies
 * within the box of `half` extents, grown by `radius`. */
typedef struct solid {
    rtk_fine3 center;
    mat3 axes;
    rtk_vec3 half;
    fix16_t radius;
    rtk_shape_kind kind;
    union {
        struct { /* of a baked kind */
            const rtk_baked *baked;
            rtk_vec3 scale;
        };
        solid_triangle triangle;
    };
} solid;

typedef struct shape_measures {
    rtk_fine outer_radius;  /* no point is further from the centre */
    fix16_t thickness;      /* no point of the surface is nearer to it */
    fix16_t rolling_radius; /* 0 if it does not roll */
} shape_measures;

typedef struct shape_mass {
    rtk_fine volume;
    rtk_fine3 moments;  /* about its own axes, with MOMENT_BITS */
    rtk_fine3 products; /* of inertia: the means of yz, zx and xy, with MOMENT_BITS */
} shape_mass;

/* A flat polygon of the surface. On a curved surface it shrinks to an edge or a point. */
typedef struct shape_face {
    vec3 normal; /* unit, outward */
    uint32_t count;
    rtk_fine3 corners[MAX_FACE_CORNERS]; /* from the centre, anticlockwise about the normal */
} shape_face;

/* See ray.h. */
struct local_ray;
struct ray_entry;

/* See fence.h. */
struct fence;

/* A box that moves in a straight line. See FOR_EACH_PART_ALONG. */
typedef struct part_sweep {
    bounds start;
    vec3 direction; /* unit */
    rtk_fine length;
} part_sweep;

/* A place in a walk over the convex parts of a shape. See FOR_EACH_PART. */
typedef struct part_cursor {
    const solid *shape;
    const bounds *box;
    const part_sweep *sweep; /* or null */
    const solid *part;       /* lasts until the cursor moves on */
    uint32_t number;         /* of the part within its shape; it rises as the cursor moves on */
    bool finished;           /* no part follows */

    /* For a mesh or a height field, which sets the last two when it starts. */
    bool started;
    const struct fence *fence; /* may be set on the way, to pass over more parts */
    solid triangle;
    triangle_walk walk;
} part_cursor;

/* Directions are units in world axes, and so are the axes of the points that come back. */
typedef struct shape_type {
    bool is_round; /* turning it about its centre changes nothing */
    bool has_rims; /* its edges are circles about its y axis, and turning about that changes nothing
                    */
    bool is_convex; /* it is its own only part */

    /* Between its dimensions and the public form, which is also what a renderer draws. */
    void (*take_geometry)(solid *s, const rtk_geometry *geometry);
    rtk_geometry (*geometry)(const solid *s);

    /* Whether each dimension is in the valid range, up to `largest`. The rest assume so. */
    bool (*is_valid)(const solid *s, fix16_t largest);

    shape_measures (*measures)(const solid *s);
    shape_mass (*mass)(const solid *s);

    /* The half extents of its bounds, which are centred on it. */
    rtk_fine3 (*extents)(const solid *s);

    /* False for a ray that misses, only runs along the surface, or has it all behind. */
    bool (*enter)(const solid *s, const struct local_ray *ray, struct ray_entry *entry);

    /* Moves the cursor to the next part. False if there is none. */
    bool (*next_part)(part_cursor *at);

    /* The part that a cursor has given that number. */
    solid (*part)(const solid *s, uint32_t number);

    /* For a convex kind: the point, from the centre, that lies furthest along a direction, and the
     * face there whose normal is closest to it. */
    rtk_fine3 (*support_point)(const solid *s, vec3 direction);
    shape_face (*supporting_face)(const solid *s, vec3 direction);
} shape_type;

/* By kind. RTK_SHAPE_NONE has none. */
extern const shape_type *const rtk_shape_types[SHAPE_KINDS];

static inline const shape_type *type_of(const solid *s) {
    return rtk_shape_types[s->kind];
}

/* Whether a body's shape can be of that kind. */
static inline bool is_public_kind(uint32_t kind) {
    return kind < (uint32_t)SHAPE_TRIANGLE && rtk_shape_types[kind] != NULL;
}

static inline bool is_baked_kind(uint32_t kind) {
    return within(kind, RTK_SHAPE_HULL, RTK_SHAPE_HEIGHT_FIELD);
}

static inline bool same_name(rtk_content_name a, rtk_content_name b) {
    return a.low == b.low && a.high == b.high;
}

/* Whether it is of a public kind, and has the baked geometry that this needs. */
bool rtk_geometry_is_whole(const rtk_geometry *geometry);

/* A solid at the origin, whose dimensions are not yet checked. The geometry is whole or none. */
solid rtk_solid_from(const rtk_geometry *geometry);

/* Whether its dimensions, and any scale, are in the valid range up to `largest`. */
bool rtk_solid_is_valid(const solid *s, fix16_t largest);

/* Where its centre lies from the origin of its shape, in its own axes. Zero unless it is baked. */
rtk_fine3 rtk_solid_middle(const solid *s);

static ALWAYS_INLINE bounds solid_bounds(const solid *s) {
    return bounds_around(s->center, type_of(s)->extents(s));
}

/* A quick bound: no point of the solid is further than this from its centre. */
static inline rtk_fine solid_span(const solid *s) {
    return fine_from_fix16((int64_t)s->half.x + s->half.y + s->half.z + s->radius);
}

/* How far a convex solid reaches along a direction, measured from `origin`. */
static inline rtk_fine support_along(const solid *s, vec3 direction, rtk_fine3 origin) {
    rtk_fine3 point = fine3_add(s->center, type_of(s)->support_point(s, direction));
    return fine3_dot(fine3_sub(point, origin), direction);
}

/* Leaves alone the bulk of the cursor, which a convex shape has no use for. */
static ALWAYS_INLINE part_cursor *start_parts(part_cursor *at, const solid *whole,
                                              const bounds *box, const part_sweep *sweep) {
    at->shape = whole;
    at->box = box;
    at->sweep = sweep;
    at->number = 0;
    at->finished = false;
    at->started = false;
    at->fence = NULL;
    return at;
}

/* Visits each convex part of a shape that overlaps a box, and perhaps others. */
#define FOR_EACH_PART(at, whole, within_box) FOR_EACH_PART_ALONG (at, whole, within_box, NULL)

/* The same, less some that a sweep does not meet. The sweep may be shortened on the way. */
#define FOR_EACH_PART_ALONG(at, whole, within_box, sweep)                                          \
    for (part_cursor at, *at##_cursor = start_parts(&(at), (whole), (within_box), (sweep));        \
         !(at).finished && type_of((at).shape)->next_part(at##_cursor);)

/* What the kinds share. */

/* The `next_part` and `part` of a convex kind, which is its own only part. */
bool rtk_only_part(part_cursor *at);
solid rtk_itself(const solid *s, uint32_t number);

/* A shape with the default material and filter. */
rtk_shape_def rtk_default_shape(rtk_geometry geometry);

/* With MOMENT_BITS. */
static inline int64_t area_of_sides(fix16_t a, fix16_t b) {
    return shift_up((int64_t)a * b, MOMENT_BITS - 2 * FIX16_BITS);
}

static inline rtk_fine volume_of_prism(int64_t area, int64_t height) {
    return rtk_mul_shift(area, height, MOMENT_BITS + FIX16_BITS - FINE_BITS);
}

/* The fine length of a product of a unit and a dimension, rounded down. */
static inline rtk_fine projected_length(int64_t product) {
    return product >> (UNIT_BITS + FIX16_BITS - FINE_BITS);
}

#endif
