#include "engine/world/surface.h"

#include "engine/collide/cast.h"
#include "engine/collide/surface.h"

enum {
    SOLID_CONE = UNIT_ONE / 6, /* a cosine, of 80 degrees: a ball may roll off an edge */
};

/* A vector of the shape's frame in the world's axes. */
static rtk_fine3 in_world(const body_entry *entry, uint32_t shape, rtk_vec3 v) {
    solid placed = solid_of(&entry->body->shapes[shape], entry->motion);
    return fine3_to_world(&placed.axes, fine3_from_fix16(v));
}

rtk_fine3 rtk_surface_velocity(const body_entry *entry, uint32_t shape) {
    const shape_record *record = &entry->body->shapes[shape];
    return is_conveyor(record) ? in_world(entry, shape, record->rules.velocity)
                               : (rtk_fine3){0, 0, 0};
}

rtk_fine3 rtk_surface_velocity_across(const body_entry *entry, uint32_t shape, vec3 normal) {
    rtk_fine3 velocity = rtk_surface_velocity(entry, shape);
    return fine3_sub(velocity, fine3_along(normal, fine3_dot(velocity, normal)));
}

static vec3 solid_side_of(const body_entry *entry, uint32_t shape) {
    int64_t length = 0;
    return rtk_direction_of(in_world(entry, shape, entry->body->shapes[shape].rules.solid_side),
                            &length);
}

bool rtk_is_solid_side(const body_entry *entry, uint32_t shape, vec3 normal) {
    return !is_one_way(&entry->body->shapes[shape]) ||
           vec3_dot(normal, solid_side_of(entry, shape)) >= SOLID_CONE;
}

static solid solid_of_part(touching_part of) {
    return part_of(&of.entry->body->shapes[of.shape], of.part, of.entry->motion);
}

/* As deep as a body may lie in a floor beside the platform, and so slide onto it. */
static rtk_fine landing_depth(const body_entry *visitor) {
    return max64(min64(CONTACT_MARGIN, visitor->body->cache.thickness / 4), FINE_MILLI(1));
}

/* Whether a solid is inside a platform, or has yet to go through it. */
static bool is_behind(const solid *platform, vec3 side, const solid *s, const body_entry *visitor) {
    if (rtk_solids_overlap(platform, s)) {
        solid_gap gap = rtk_gap_between(platform, s);
        return gap.distance < -landing_depth(visitor) || vec3_dot(gap.normal, side) < -SOLID_CONE;
    }
    cast_hit hit;
    return rtk_cast_solid(platform, s, (cast_path){side, 2 * visitor->body->cache.reach}, &hit);
}

/* Of a convex solid, from the plane of a triangle. */
static rtk_fine lowest_over(const solid *triangle, const solid *s) {
    rtk_fine3 lowest = type_of(s)->support_point(s, vec3_negate(triangle_normal(triangle)));
    return height_over_triangle(triangle, fine3_add(s->center, lowest));
}

/* The same for a mesh or a height field, of which the visitor touches one triangle. Its higher
 * storeys do not count. */
static bool is_behind_surface(const solid *whole, const solid *touched, vec3 side, const solid *s,
                              const body_entry *visitor) {
    if (lowest_over(touched, s) >= -landing_depth(visitor)) {
        return false;
    }
    bounds box = solid_bounds(s);
    rtk_fine3 rise = fine3_along(side, 2 * visitor->body->cache.reach);
    box = bounds_sweep(&box, 1, fine3_narrow(rise, FINE_BITS - BOUNDS_BITS));
    FOR_EACH_PART (at, whole, &box) {
        if (vec3_dot(triangle_normal(at.part), side) >= SOLID_CONE &&
            lowest_over(touched, at.part) <= landing_depth(visitor) &&
            is_behind(at.part, side, s, visitor)) {
            return true;
        }
    }
    return false;
}

/* All the shapes of a dynamic body must be through, or it would be left hanging by its head. */
static bool has_cleared(touching_part holder, touching_part visitor) {
    solid platform = solid_of_part(holder);
    solid whole = solid_of(&holder.entry->body->shapes[holder.shape], holder.entry->motion);
    solid touching = solid_of_part(visitor);
    const body_record *body = visitor.entry->body;
    vec3 side = solid_side_of(holder.entry, holder.shape);
    for (uint32_t i = 0; body->type == RTK_BODY_DYNAMIC && i < body->shape_count; i++) {
        if (i == visitor.shape || !is_solid(&body->shapes[i]) ||
            !filters_agree(&body->shapes[i], &holder.entry->body->shapes[holder.shape])) {
            continue;
        }
        solid other = solid_of(&body->shapes[i], visitor.entry->motion);
        if (is_surface(&whole) ? is_behind_surface(&whole, &platform, side, &other, visitor.entry)
                               : is_behind(&platform, side, &other, visitor.entry)) {
            return false;
        }
    }
    return rtk_gap_between(&platform, &touching).distance >= -landing_depth(visitor.entry);
}

/* What one storey of a mesh holds may run into the side of another. It then hardly overlaps the
 * first triangle, so the depth is measured along the contact's normal. */
static bool is_deep_in_triangle(touching_part holder, touching_part visitor, vec3 outward) {
    if (is_convex(&holder.entry->body->shapes[holder.shape])) {
        return false;
    }
    solid triangle = solid_of_part(holder);
    solid touching = solid_of_part(visitor);
    rtk_fine depth = support_along(&triangle, outward, touching.center) +
                     support_along(&touching, vec3_negate(outward), touching.center);
    return depth > shape_thickness(&visitor.entry->body->shapes[visitor.shape]) / 2 &&
           rtk_gap_between(&triangle, &touching).distance <= CONTACT_MARGIN;
}

static bool stops(touching_part holder, touching_part visitor, vec3 outward, bool held) {
    return !is_one_way(&holder.entry->body->shapes[holder.shape]) ||
           (rtk_is_solid_side(holder.entry, holder.shape, outward) &&
            !is_deep_in_triangle(holder, visitor, outward) &&
            (held || has_cleared(holder, visitor)));
}

bool rtk_one_way_allows(touching_part a, touching_part b, vec3 normal, bool held) {
    return stops(a, b, normal, held) && stops(b, a, vec3_negate(normal), held);
}
