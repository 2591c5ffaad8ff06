/* The queries that a character makes. They see only what its capsule can collide with. */
#ifndef RETICK_ENGINE_SYSTEMS_SURROUNDINGS_H
#define RETICK_ENGINE_SYSTEMS_SURROUNDINGS_H

#include "engine/collide/surface.h"
#include "engine/query/search.h"
#include "engine/systems/character.h"

enum {
    MAX_TOUCHES = 16
};

typedef struct walker {
    const rtk_world *world;
    const body_entry *entry;
    solid capsule;
    rtk_fine step_height;
    unit least_up; /* of the normal of a surface that it can walk on */
    vec3 up;
    rtk_fine3 gravity;
    rtk_id ground; /* in the last frame */
    uint32_t ground_shape;
} walker;

walker rtk_walker_of(const rtk_world *world, const body_entry *entry,
                     const character_record *record);

/* How far a direction points up. */
static inline unit upness(const walker *who, vec3 direction) {
    return vec3_dot(direction, who->up);
}

/* The upward part of a vector, and the rest. */
static inline rtk_fine height_of(const walker *who, rtk_fine3 v) {
    return fine3_dot(v, who->up);
}

static inline rtk_fine3 raised(const walker *who, rtk_fine3 v, rtk_fine by) {
    return fine3_add(v, fine3_along(who->up, by));
}

static inline rtk_fine3 levelled(const walker *who, rtk_fine3 v) {
    return raised(who, v, -height_of(who, v));
}

/* A shape near the capsule. The normal points at the capsule. */
typedef struct touch {
    found_part part;
    solid_gap gap;
} touch;

typedef struct touch_list {
    touch items[MAX_TOUCHES];
    uint32_t count;
} touch_list;

typedef struct clearance_search {
    const walker *who;
    rtk_fine distance;
    unit up; /* of the hit's normal; the most, if several are as near */
    bool started_inside;
} clearance_search;

/* How joints join a character to another body. */
typedef enum tie {
    TIE_NONE,
    TIE_SLACK, /* only by ropes and springs */
    TIE_RIGID,
} tie;

tie rtk_tie_to(const walker *who, const body_entry *other);

/* Finds what covers the edge at which a capsule, centred at `center`, touches a triangle. False if
 * nothing does, or if it touches the face or any other kind of part. */
bool rtk_find_cover(const walker *who, const found_part *part, rtk_fine3 center, rtk_fine3 point,
                    vec3 normal, found_part *cover);

/* Of the triangles within `reach` of a point and not under it, the normal that points up most. */
vec3 rtk_find_top_face(const walker *who, rtk_fine3 point, rtk_fine reach);

/* Lists the parts within `margin` of a capsule, nearest first, without the edges that are covered.
 */
void rtk_find_touches(const walker *who, const solid *capsule, rtk_fine margin,
                      touch_list *touches);

/* How far a solid can move along a path before it meets something that it did not start inside. */
clearance_search rtk_cast_for(const walker *who, const solid *moving, cast_path path);

#endif
