/* What the bends at a triangle's edges say of a polyhedron's contact with it. They stand for its
 * neighbours, which would otherwise have to be searched for. */
#include "engine/base/bearing.h"
#include "engine/collide/polyhedron_flight.h"
#include "engine/collide/surface.h"

/* A wall that stands on an edge of the triangle. */
typedef struct wall {
    triple outward;
    int64_t length; /* unit: a rough_length() of that, which is not made a unit */
} wall;

static ALWAYS_INLINE wall wall_on(const placed_triangle *t, int edge) {
    triple along = triple_sub(t->corners[next_axis(edge)], t->corners[edge]);
    triple outward = bearing_of(exact_cross(along, t->normal));
    outward = triple_from_fine(triple_to_fine(outward, 0), BEARING_BITS - UNIT_BITS);
    return (wall){outward, rough_length(outward)};
}

/* Both triangles at a ridge would find the same contact there. It is left to the one on whose side
 * the polyhedron's centre lies, which is sure to face that. Returns a bit for each. */
static uint32_t find_own_ridges(const polyhedron_flight *f, const solid *triangle,
                                const wall walls[3]) {
    uint32_t own = 0;
    UNROLLED
    for (int edge = 0; edge < 3; edge++) {
        const unit slope = slope_of_bend(bend_at(triangle, edge));
        const rtk_fine wedge = times_unit(f->height, slope) + LARGEST_STEP;
        const int64_t beyond = -triple_dot_wide(f->triangle.corners[edge], walls[edge].outward);
        own |= (uint32_t)(slope > 0 && beyond <= wedge * walls[edge].length) << edge;
    }
    return own;
}

/* Whether an edge from the lowest vertex is level with the triangle, or leads down less steeply
 * than the surface beyond a ridge. On the Gauss map, its arc then crosses that of the ridge. */
static bool may_lie_on_a_ridge(const polyhedron_flight *f, const solid *triangle,
                               const wall walls[3]) {
    const unit shortest = UNIT_ONE / 5 * 4; /* a true length, as a share of a rough one */
    const hull_surface *hull = f->shape.surface;
    for (uint32_t i = hull->first_leaving[f->lowest]; i != NO_SIDE;
         i = hull->sides[i].next_leaving) {
        triple along = triple_sub(f->vertices[hull->sides[i].to], f->vertices[f->lowest]);
        int64_t rise = times_unit(triple_dot(along, f->triangle.normal) - LARGEST_STEP, shortest);
        bool is_level = rise <= 0;
        for (uint32_t left = f->own_ridges; left != 0; left &= left - 1) {
            const int edge = (int)lowest_bit(left);
            is_level |= rise * walls[edge].length <= -triple_dot(along, walls[edge].outward) *
                                                         slope_of_bend(bend_at(triangle, edge));
        }
        if (is_level) {
            return true;
        }
    }
    return false;
}

/* The height over the triangle of the lowest vertex that may come down on it, or NO_LIMIT. */
static rtk_fine lowest_vertex_within(const polyhedron_flight *f, const wall walls[3]) {
    const placed_triangle *t = &f->triangle;
    int64_t limits[3];
    UNROLLED
    for (int edge = 0; edge < 3; edge++) {
        const wall *w = &walls[edge];
        limits[edge] = triple_dot_wide(t->corners[edge], w->outward) -
                       min64(triple_dot_wide(f->travel, w->outward), 0) +
                       (CONTACT_MARGIN + LARGEST_STEP) * w->length;
    }
    const rtk_fine descent = max64(-triple_dot(f->travel, t->normal), 0);
    const int64_t highest = (CONTACT_MARGIN + f->flight->swing + descent - f->height) * UNIT_ONE;
    int64_t lowest = highest;
    for (const triple *v = f->vertices; v < f->vertices + f->shape.surface->vertex_count; v++) {
        const int64_t height = triple_dot_wide(*v, t->normal);
        if (height < lowest && triple_dot_wide(*v, walls[0].outward) <= limits[0] &&
            triple_dot_wide(*v, walls[1].outward) <= limits[1] &&
            triple_dot_wide(*v, walls[2].outward) <= limits[2]) {
            lowest = height;
        }
    }
    return lowest < highest ? f->height + shift_down(lowest, UNIT_BITS) : NO_LIMIT;
}

/* A polyhedron rests on a surface only where their distance has a local minimum: with a vertex on a
 * face, or with an edge or a face across a ridge. */
bool rtk_is_nearer_beyond(polyhedron_flight *f, const solid *triangle) {
    const placed_triangle *t = &f->triangle;
    const wall walls[3] = {wall_on(t, 0), wall_on(t, 1), wall_on(t, 2)};
    f->own_ridges = find_own_ridges(f, triangle, walls);
    f->vertex_height = lowest_vertex_within(f, walls);
    f->may_span = may_lie_on_a_ridge(f, triangle, walls);
    return f->vertex_height == NO_LIMIT && !f->may_span;
}

flyby rtk_judge_ridge(const polyhedron_flight *f, const solid *triangle,
                      const separating_axis *at) {
    const int doubt_bits = 5;
    const int bend = bend_at(triangle, at->incident_axis);
    const int64_t cosine = -triple_dot(at->normal, f->triangle.normal);
    const vec3 tilt =
        vec3_cross(triple_narrow(at->normal), triple_narrow(f->triangle.normal), UNIT_BITS);
    const int64_t sine_squared = vec3_dot_wide(tilt, tilt);
    const int64_t least = times_unit(slope_of_bend(bend - 1), cosine - (cosine >> doubt_bits));
    const int64_t most = times_unit(slope_of_bend(bend), cosine + (cosine >> doubt_bits));
    if ((f->own_ridges >> at->incident_axis & 1) == 0 || cosine <= 0 ||
        sine_squared > most * most) {
        return f->vertex_height == NO_LIMIT ? FLYBY_CLEAR : FLYBY_GHOST;
    }
    return sine_squared < least * least ? FLYBY_RIDGE : FLYBY_NEAR;
}
