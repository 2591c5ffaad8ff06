#include "engine/query/touching_start.h"

#include "engine/base/shortlist.h"
#include "engine/collide/surface.h"

/* A gap that rounding to fix16_t can leave, with room for some arithmetic by the game. */
#define ROUNDING_GAP (FINE_MILLI(1) / 4)
#define DEEPEST_TOUCH FINE_MILLI(5)

/* Slopes into a surface, as powers of two, that count as sliding along it. */
enum {
    ROUNDING_SLOPE_BITS = 14, /* what a normal and a rotation in fix16_t can be off by */
    RESTING_SLOPE_BITS = 10,  /* what one resting body can lean on another */
};

typedef struct plane_survey {
    const solid *start;
    shortlist deepest;
} plane_survey;

/* The depth up to which a solid is on a surface, and not inside it. */
static rtk_fine touch_depth(const solid *s) {
    rtk_fine thickness = fine_from_fix16(type_of(s)->measures(s).thickness);
    return clamp64(thickness / 4, ROUNDING_GAP, DEEPEST_TOUCH);
}

static touched_plane plane_between(const solid *part, const solid *start) {
    touched_plane plane;
    plane.depth = -rtk_separation_of(part, start, &plane.normal);
    return plane;
}

static bool is_touch(touched_plane plane, const solid *start) {
    return within(plane.depth, -ROUNDING_GAP, touch_depth(start));
}

static bool plane_precedes(const void *first, const void *second) {
    const touched_plane *a = first;
    const touched_plane *b = second;
    if (a->depth != b->depth) {
        return a->depth > b->depth;
    }
    if (a->normal.x != b->normal.x) {
        return a->normal.x < b->normal.x;
    }
    return a->normal.y != b->normal.y ? a->normal.y < b->normal.y : a->normal.z < b->normal.z;
}

static bool consider_plane(void *context, const found_part *part) {
    plane_survey *survey = context;
    touched_plane plane = plane_between(&part->solid, survey->start);
    if (is_touch(plane, survey->start) && is_facing(&part->solid, survey->start->center)) {
        rtk_shortlist_offer(&survey->deepest, &plane);
    }
    return true;
}

static void survey_planes(touching_start *start) {
    plane_survey survey = {
        &start->moving->solid,
        {start->planes, sizeof(touched_plane), plane_precedes, MAX_TOUCHED_PLANES, 0}};
    bounds box = solid_bounds(survey.start);
    box = bounds_grow(&box, ROUNDING_GAP);
    rtk_search_box(start->world, &box, start->filter, consider_plane, &survey);
    start->count = rtk_shortlist_finish(&survey.deepest);
    start->surveyed = true;
}

/* Rounding is always forgiven. A lean is only while the cast would end well within a touch. */
static bool goes_into(const cast *moving, touched_plane plane) {
    rtk_fine length = moving->path.length;
    rtk_fine rounding = min64(fine_from_fix16(2), length / 8) + (length >> ROUNDING_SLOPE_BITS);
    rtk_fine lean =
        min64(length >> RESTING_SLOPE_BITS, touch_depth(&moving->solid) / 2 - plane.depth);
    rtk_fine descent = -fine_scale(length, vec3_dot(moving->path.direction, plane.normal));
    return descent > max64(rounding, lean);
}

static bool lies_behind(const solid *part, touched_plane plane, const solid *start) {
    rtk_fine overlap = support_along(part, plane.normal, start->center) +
                       support_along(start, vec3_negate(plane.normal), start->center);
    return overlap <= plane.depth + ROUNDING_GAP;
}

bool rtk_ray_may_touch(vec3 direction, const cast_hit *hit) {
    return hit->started_inside ||
           vec3_dot(direction, hit->normal) > -(UNIT_ONE >> (RESTING_SLOPE_BITS - 1));
}

/* False if the cast stays in front of a plane that the part lies behind. Otherwise turns `normal`
 * into that of such a plane, if there is one: the side of a tile is buried in the floor. */
static bool gets_behind_planes(touching_start *start, const solid *part, vec3 *normal) {
    if (!start->surveyed) {
        survey_planes(start);
    }
    const vec3 own = *normal;
    unit least_likeness = UNIT_ONE;
    for (uint32_t i = 0; i < start->count; i++) {
        touched_plane plane = start->planes[i];
        if (!lies_behind(part, plane, &start->moving->solid)) {
            continue;
        }
        if (!goes_into(start->moving, plane)) {
            return false;
        }
        if (vec3_dot(own, plane.normal) < least_likeness) {
            least_likeness = vec3_dot(own, plane.normal);
            *normal = plane.normal;
        }
    }
    return true;
}

bool rtk_revise_hit(touching_start *start, const solid *part, cast_hit *hit) {
    const solid *moving = &start->moving->solid;
    touched_plane own = plane_between(part, moving);
    if (own.depth > touch_depth(moving)) {
        hit->depth = is_point(moving) ? 0 : own.depth;
        return true;
    }
    bool touches = is_touch(own, moving);
    if ((touches && !goes_into(start->moving, own)) ||
        !gets_behind_planes(start, part, &own.normal)) {
        return false;
    }
    if (touches) {
        hit->normal = own.normal;
        hit->depth = max64(own.depth, 0);
        hit->started_inside = false;
    }
    return true;
}
