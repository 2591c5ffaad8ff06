/* A hull as a kind of shape. */
#include "engine/shape/box.h"
#include "engine/shape/polyhedron.h"
#include "engine/shape/ray.h"

/* In the format that keeps the most bits. */
static polyhedron alone(const solid *s, int *shift) {
    *shift = excess_bits(fine3_taxicab(fine3_from_fix16(s->half)), SPAN_BITS);
    return polyhedron_of(s, *shift);
}

static rtk_fine scaled_length(rtk_fine length, fix16_t scale) {
    return fine_multiply(length, scale, FIX16_BITS);
}

static shape_measures stretched_measures(const polyhedron *p, int shift) {
    int64_t outer = 0;
    int64_t inner = NO_LIMIT;
    for (uint32_t i = 0; i < p->surface->vertex_count; i++) {
        outer = max64(outer, rtk_length_of(triple_to_fine(polyhedron_vertex(p, i), 0)));
    }
    for (uint32_t i = 0; i < p->surface->facet_count; i++) {
        inner = min64(inner, polyhedron_plane(p, i).offset);
    }
    return (shape_measures){shift_up(outer, shift), fine_to_fix16(shift_up(inner, shift)), 0};
}

static shape_measures measures(const solid *s) {
    int shift = 0;
    polyhedron p = alone(s, &shift);
    if (p.stretched) {
        return stretched_measures(&p, shift);
    }
    const baked_hull *hull = hull_of(s->baked);
    return (shape_measures){scaled_length(hull->outer_radius, s->scale.x),
                            fine_to_fix16(scaled_length(hull->inner_radius, s->scale.x)), 0};
}

static bool is_valid(const solid *s, fix16_t largest) {
    (void)largest;
    return measures(s).thickness >= LEAST_HULL_THICKNESS;
}

/* The less of what its box and its ball would need. Exact bounds would cost more than they save. */
static rtk_fine3 extents(const solid *s) {
    rtk_fine3 box = rtk_box_type.extents(s);
    fix16_t scale = max32(max32(s->scale.x, s->scale.y), s->scale.z);
    return fine3_clamp(box, scaled_length(hull_of(s->baked)->outer_radius, scale));
}

/* Cyrus and Beck's method: the line is inside where it is behind every facet's plane. */
static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    polyhedron p = polyhedron_of(s, ray->shift);
    int64_t first = INT64_MIN;
    int64_t last = INT64_MAX;
    for (uint32_t i = 0; i < p.surface->facet_count && first < last; i++) {
        facet_plane plane = polyhedron_plane(&p, i);
        int64_t height = height_over_plane(&plane, ray->origin);
        int64_t rate = triple_dot(ray->direction, plane.normal);
        if (rate >= 0 && height >= 0) {
            return false;
        }
        if (rate > 0) {
            last = min64(last, over_unit(-height, rate));
        } else if (rate < 0 && over_unit(height, -rate) > first) {
            first = over_unit(height, -rate);
            entry->normal = plane.normal;
        }
    }
    entry->distance = first;
    return first < last;
}

static rtk_fine3 world_vertex(const solid *s, uint32_t vertex) {
    polyhedron p = polyhedron_of(s, 0);
    return offset_to_world(&s->axes, triple_to_fine(polyhedron_vertex(&p, vertex), 0));
}

static rtk_fine3 support_point(const solid *s, vec3 direction) {
    polyhedron p = polyhedron_of(s, 0);
    return world_vertex(s, polyhedron_support(&p, triple_of(mat3_to_local(&s->axes, direction))));
}

/* Of the facets at the furthest vertex. */
static uint32_t best_aligned_facet(const polyhedron *p, triple direction) {
    const hull_surface *surface = p->surface;
    uint32_t best = 0;
    int64_t most = INT64_MIN;
    for (uint32_t i = surface->first_leaving[polyhedron_support(p, direction)]; i != NO_SIDE;
         i = surface->sides[i].next_leaving) {
        uint32_t facet = surface->sides[i].facet;
        int64_t alignment = triple_dot_wide(polyhedron_normal(p, facet), direction);
        best = alignment > most ? facet : best;
        most = max64(alignment, most);
    }
    return best;
}

/* A facet with too many corners gives some that are evenly spaced. */
static shape_face supporting_face(const solid *s, vec3 direction) {
    polyhedron p = polyhedron_of(s, 0);
    uint32_t best = best_aligned_facet(&p, triple_of(mat3_to_local(&s->axes, direction)));
    const hull_facet *facet = &p.surface->facets[best];
    shape_face face = {mat3_to_world(&s->axes, triple_narrow(polyhedron_normal(&p, best))),
                       (uint32_t)min32(facet->side_count, MAX_FACE_CORNERS),
                       {{0, 0, 0}}};
    for (uint32_t i = 0; i < face.count; i++) {
        uint32_t side = facet->first_side + i * facet->side_count / face.count;
        face.corners[i] = world_vertex(s, p.surface->sides[side].from);
    }
    return face;
}

const shape_type rtk_hull_type = {
    .is_convex = true,
    .take_geometry = rtk_take_baked,
    .geometry = rtk_baked_geometry,
    .is_valid = is_valid,
    .measures = measures,
    .mass = rtk_hull_mass,
    .extents = extents,
    .enter = enter,
    .next_part = rtk_only_part,
    .part = rtk_itself,
    .support_point = support_point,
    .supporting_face = supporting_face,
};
