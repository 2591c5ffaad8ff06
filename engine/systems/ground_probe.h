/* What a character makes of the shapes around it: ground, steps and slopes too steep to walk. */
#ifndef RETICK_ENGINE_SYSTEMS_GROUND_PROBE_H
#define RETICK_ENGINE_SYSTEMS_GROUND_PROBE_H

#include <retick/character.h>

#include "engine/systems/surroundings.h"
#include "engine/world/motion.h"

enum {
    SAME_DIRECTION = UNIT_ONE - (1 << 8) /* a cosine: within a ninth of a degree */
};

/* All but `footing` is zero in the air. */
typedef struct foothold {
    rtk_footing footing;
    const body_entry *ground;
    uint32_t shape;
    uint32_t part;
    rtk_fine3 point;
    vec3 normal;   /* of the contact */
    vec3 surface;  /* the normal of the face to walk on, which differs at an edge */
    rtk_fine drop; /* how far the capsule must sink to rest there */
} foothold;

/* What lies in the way of one frame's travel. */
typedef struct way_ahead {
    rtk_fine lift; /* that takes the capsule over it */
    vec3 barrier;  /* the level normal of a slope that it must not run up, or zero */
} way_ahead;

/* What the capsule stands on, or nearly. */
foothold rtk_find_foothold(const walker *who);

/* The ground within a step's height below, on which it would not be left hanging over an edge. */
foothold rtk_find_foothold_below(const walker *who);

/* Whether the capsule could rise that far. */
bool rtk_has_headroom(const walker *who, rtk_fine lift);

way_ahead rtk_look_ahead(const walker *who, foothold hold, rtk_fine3 travel);

static inline bool is_on_dynamic_body(const foothold *hold) {
    return hold->ground != NULL && hold->ground->type == RTK_BODY_DYNAMIC;
}

/* Whether the capsule rests on the face that it walks on, and not on its edge. */
static inline bool is_on_face(const foothold *hold) {
    return vec3_dot(hold->normal, hold->surface) >= SAME_DIRECTION;
}

/* The direction of a vector's horizontal part, or zero. */
static inline vec3 level_direction(const walker *who, vec3 v) {
    int64_t length = 0;
    return rtk_direction_of(levelled(who, vec3_widen(v)), &length);
}

#endif
