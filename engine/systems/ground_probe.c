#include "engine/systems/ground_probe.h"

#include "engine/shape/capsule.h"

#define SKIN FINE_MILLI(20)        /* ground this close is stood on */
#define LEEWAY FINE_MILLI(2)       /* more than a resting contact sinks in */
#define LEDGE_INSET FINE_MILLI(10) /* a point this close to a face is on its edge */
#define BEVEL_CLEARANCE                                                                            \
    FINE_MILLI(50) /* that must be free behind a low slope, at a step's height */
#define LEAST_APPROACH (FINE_MILLI(1) / 16)

enum {
    MAX_CLIMBS = 16,          /* from one triangle to the next, in search of the top of a step */
    MAX_STRIDES = 8,          /* that it looks ahead in one frame */
    WALL_UP = UNIT_ONE / 50,  /* a normal that points up less than this belongs to a wall */
    FLAT_UP = SAME_DIRECTION, /* and more than this, to a level floor */
};

/* How far a solid can move, up to `length`, before it meets something new. */
static rtk_fine clearance(const walker *who, const solid *moving, vec3 direction, rtk_fine length) {
    return rtk_cast_for(who, moving, (cast_path){direction, length}).distance;
}

/* Slimmer by LEEWAY but as tall, so that it slides along the walls that the capsule leans on. */
static solid slimmed(solid capsule) {
    return slimmer_capsule(capsule, min32(fine_to_fix16(LEEWAY), capsule_radius(&capsule) / 2));
}

static bool is_walkable(const walker *who, vec3 normal) {
    return upness(who, normal) >= who->least_up;
}

/* Whether something lies under the capsule's middle, at most a step lower than `point`. */
static bool has_floor(const walker *who, const solid *capsule, rtk_fine3 point) {
    fix16_t radius = capsule_radius(capsule) / 3;
    solid plumb = ball_at(capsule->center, radius);
    rtk_fine bottom = height_of(who, fine3_sub(capsule->center, point)) - fine_from_fix16(radius);
    rtk_fine depth = max64(bottom + who->step_height, 0) + LEEWAY;
    return clearance(who, &plumb, vec3_negate(who->up), depth) < depth;
}

static bool is_flat(shape_face face) {
    return face.count > 2;
}

/* The normal of a solid's top face, if that is walkable and the point is on it or on its edge;
 * failing that, `normal`. */
static vec3 surface_at(const walker *who, const solid *target, rtk_fine3 point, vec3 normal) {
    if (upness(who, normal) >= FLAT_UP) {
        return normal;
    }
    if (is_triangle(target)) {
        bool is_on_slope = is_walkable(who, normal) && is_face_normal(target, normal);
        vec3 highest = is_on_slope ? normal : rtk_find_top_face(who, point, LEDGE_INSET);
        return is_walkable(who, highest) ? highest : normal;
    }
    shape_face top = type_of(target)->supporting_face(target, who->up);
    rtk_fine3 corner = fine3_add(target->center, top.corners[0]);
    bool is_on_it = is_flat(top) && fine3_dot(fine3_sub(corner, point), top.normal) <= LEDGE_INSET;
    return is_on_it && is_walkable(who, top.normal) ? top.normal : normal;
}

/* Whether a steep slope rises from a floor by no more than a step, as a bevel, a pipe or a stone
 * does. One ray goes down the slope to its foot, and another over it at a step's height from there.
 */
static bool is_low_slope(const walker *who, rtk_fine3 point, vec3 normal) {
    vec3 outward = level_direction(who, normal);
    unit sine = vec3_dot(outward, normal);
    vec3 downhill = vec3_sub(vec3_scale(outward, upness(who, normal), UNIT_BITS),
                             vec3_scale(who->up, sine, UNIT_BITS));
    solid ray = ball_at(fine3_add(point, fine3_along(outward, LEEWAY)), 0);
    rtk_fine longest = rtk_mul_div(who->step_height, UNIT_ONE, max32(sine, WALL_UP));
    clearance_search foot = rtk_cast_for(who, &ray, (cast_path){downhill, longest});
    if (foot.started_inside || foot.up < who->least_up) {
        return false;
    }
    ray.center = fine3_add(ray.center, fine3_along(downhill, foot.distance));
    ray.center = raised(who, ray.center, who->step_height + LEEWAY);
    cast_path over = {vec3_negate(outward),
                      fine_scale(longest, upness(who, normal)) + BEVEL_CLEARANCE};
    clearance_search top = rtk_cast_for(who, &ray, over);
    return !top.started_inside && top.distance == over.length;
}

/* A steep contact still bears the capsule if it is the edge of a step, or a slope as low as one. */
static foothold judge(const walker *who, const solid *capsule, const found_part *part,
                      rtk_fine3 point, vec3 normal) {
    if (upness(who, normal) < WALL_UP) {
        return (foothold){.footing = RTK_FOOTING_AIR};
    }
    vec3 surface = surface_at(who, &part->solid, point, normal);
    bool bears =
        is_walkable(who, normal) || (is_walkable(who, surface) && has_floor(who, capsule, point));
    if (!bears && part->entry->type != RTK_BODY_DYNAMIC && is_low_slope(who, point, normal)) {
        bears = true;
        surface = who->up;
    }
    return (foothold){bears ? RTK_FOOTING_GROUND : RTK_FOOTING_STEEP,
                      part->entry,
                      part->shape,
                      part->number,
                      point,
                      normal,
                      bears ? surface : normal,
                      0};
}

/* Two steep faces make a gully, which bears the capsule if their mean could. */
static void try_gully(const walker *who, const touch_list *touches, foothold *hold) {
    rtk_fine3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < touches->count; i++) {
        if (touches->items[i].gap.distance <= LEEWAY) {
            sum = fine3_add(sum, vec3_widen(touches->items[i].gap.normal));
        }
    }
    int64_t length = 0;
    vec3 mean = rtk_direction_of(sum, &length);
    if (is_walkable(who, mean)) {
        *hold = (foothold){RTK_FOOTING_GROUND, hold->ground, hold->shape, hold->part,
                           hold->point,        mean,         mean,        0};
    }
}

static foothold foothold_of(const walker *who, const solid *capsule) {
    touch_list touches;
    rtk_find_touches(who, capsule, SKIN, &touches);
    foothold best = {.footing = RTK_FOOTING_AIR};
    rtk_fine drop = SKIN;
    for (uint32_t i = 0; i < touches.count; i++) {
        const touch *next = &touches.items[i];
        if (best.footing != RTK_FOOTING_GROUND) {
            foothold hold = judge(who, capsule, &next->part, next->gap.point_a, next->gap.normal);
            best =
                best.footing == RTK_FOOTING_AIR || hold.footing == RTK_FOOTING_GROUND ? hold : best;
        }
        if (upness(who, next->gap.normal) >= WALL_UP) {
            drop = min64(drop,
                         rtk_mul_div(next->gap.distance, UNIT_ONE, upness(who, next->gap.normal)));
        }
    }
    if (best.footing == RTK_FOOTING_GROUND) {
        best.drop = drop > LEEWAY ? drop : 0;
    } else if (best.footing == RTK_FOOTING_STEEP) {
        try_gully(who, &touches, &best);
    }
    return best;
}

foothold rtk_find_foothold(const walker *who) {
    return foothold_of(who, &who->capsule);
}

foothold rtk_find_foothold_below(const walker *who) {
    solid slim = slimmed(who->capsule);
    rtk_fine drop = clearance(who, &slim, vec3_negate(who->up), who->step_height);
    solid lowered = who->capsule;
    lowered.center = raised(who, lowered.center, -drop);
    foothold hold = foothold_of(who, &lowered);
    if (hold.footing != RTK_FOOTING_GROUND || !has_floor(who, &lowered, hold.point)) {
        return (foothold){.footing = RTK_FOOTING_AIR};
    }
    hold.drop += drop;
    return hold;
}

/* A loose ball is for kicking, and what is fixed to the character would rise with it. */
static bool can_step_on(const walker *who, const found_part *obstacle) {
    const solid *s = &obstacle->solid;
    return obstacle->entry->type != RTK_BODY_DYNAMIC ||
           (is_flat(type_of(s)->supporting_face(s, who->up)) &&
            rtk_tie_to(who, obstacle->entry) != TIE_RIGID);
}

/* Lowers a capsule onto an obstacle. A triangle may be only the foot of one, so from an edge that
 * is covered it goes on to what covers that. */
static bool lower_onto(const walker *who, const solid *capsule, rtk_fine length,
                       found_part *obstacle, cast_hit *hit) {
    for (int i = 0; i < MAX_CLIMBS; i++) {
        if (!rtk_cast_solid(&obstacle->solid, capsule, (cast_path){vec3_negate(who->up), length},
                            hit) ||
            hit->started_inside) {
            return false;
        }
        rtk_fine3 center =
            fine3_add(capsule->center, fine3_along(vec3_negate(who->up), hit->distance));
        found_part cover;
        if (!rtk_find_cover(who, obstacle, center, hit->point, hit->normal, &cover)) {
            return true;
        }
        *obstacle = cover;
    }
    return false;
}

/* Where a capsule that overlaps an obstacle would stand on top of it, with the lift as a negative
 * drop. In the air if that is no step up from `hold`. */
static foothold find_step(const walker *who, const foothold *hold, solid capsule,
                          found_part obstacle) {
    /* A ramp lifts it even if it climbs no steps at all. */
    rtk_fine most = who->step_height + fine_from_fix16(capsule_radius(&capsule));
    capsule.center = raised(who, capsule.center, most);
    cast_hit hit;
    if (hold->footing != RTK_FOOTING_GROUND || !can_step_on(who, &obstacle) ||
        !lower_onto(who, &capsule, most + LEEWAY, &obstacle, &hit)) {
        return (foothold){.footing = RTK_FOOTING_AIR};
    }
    capsule.center = raised(who, capsule.center, -hit.distance);
    foothold top = judge(who, &capsule, &obstacle, hit.point, hit.normal);
    top.drop = min64(hit.distance - most, 0);
    bool is_ramp = is_on_face(&top) && upness(who, hit.normal) < FLAT_UP;
    bool is_low = height_of(who, fine3_sub(hit.point, hold->point)) <= who->step_height + LEEWAY;
    return is_low || is_ramp ? top : (foothold){.footing = RTK_FOOTING_AIR};
}

bool rtk_has_headroom(const walker *who, rtk_fine lift) {
    solid slim = slimmed(who->capsule);
    return clearance(who, &slim, who->up, lift) >= lift;
}

/* The solver deals with walls and with what can be pushed, but would let it run up anything else.
 */
static bool is_barrier(const walker *who, const foothold *hold, const touch *obstacle) {
    return obstacle->part.entry->type != RTK_BODY_DYNAMIC &&
           upness(who, obstacle->gap.normal) >= WALL_UP &&
           (hold->footing == RTK_FOOTING_GROUND || !is_walkable(who, obstacle->gap.normal));
}

/* Adds what the capsule meets at the end of `travel` to the way, and moves `hold` up onto any step.
 * False at a barrier. */
static bool look_at(const walker *who, rtk_fine3 travel, foothold *hold, way_ahead *way) {
    const foothold from = *hold;
    const rtk_fine lifted = way->lift;
    /* It sinks further into a light body, and lifting it out would only make it bounce. */
    const bool may_sink = is_on_dynamic_body(&from) && is_on_face(&from);
    solid capsule = who->capsule;
    capsule.center = fine3_add(capsule.center, raised(who, travel, lifted));
    touch_list touches;
    rtk_find_touches(who, &capsule, 0, &touches);
    for (uint32_t i = 0; i < touches.count; i++) {
        const touch *next = &touches.items[i];
        bool approaches = fine3_dot(travel, next->gap.normal) <= -LEAST_APPROACH;
        bool is_sunk = next->gap.distance < -LEEWAY && !may_sink;
        if (!approaches && !is_sunk) {
            continue;
        }
        foothold top = find_step(who, &from, capsule, next->part);
        if (top.footing == RTK_FOOTING_GROUND && rtk_has_headroom(who, lifted - top.drop)) {
            *hold = lifted - top.drop > way->lift ? top : *hold;
            way->lift = max64(way->lift, lifted - top.drop);
        } else if (approaches && is_barrier(who, &from, next)) {
            *way = (way_ahead){0, level_direction(who, next->gap.normal)};
            return false;
        }
    }
    return true;
}

way_ahead rtk_look_ahead(const walker *who, foothold hold, rtk_fine3 travel) {
    /* In strides this short, an obstacle still shows which side of it faces the capsule. */
    const rtk_fine stride = fine_from_fix16(capsule_radius(&who->capsule)) / 2;
    rtk_fine length = 0;
    vec3 direction = rtk_direction_of(travel, &length);
    way_ahead way = {0, {0, 0, 0}};
    for (int i = 1; i <= MAX_STRIDES && (i - 1) * stride < length; i++) {
        if (!look_at(who, fine3_along(direction, min64(i * stride, length)), &hold, &way)) {
            break;
        }
    }
    return way;
}
