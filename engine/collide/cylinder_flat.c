/* A cylinder against a shape with flat faces: a box, a hull or a triangle.
 *
 * An axis across an edge costs far more than a face's, so most are ruled out first. No gap is more
 * than that of any one point of the cylinder. If the best axis's own point is behind both faces at
 * an edge, and at least as deep as that axis says, then no axis of that edge can be better. */
#include "engine/collide/cylinder.h"
#include "engine/shape/polyhedron.h"
#include "engine/shape/triangle.h"

/* The best axis's point, moved into touch if there is a gap, and how deep it is then. */
typedef struct witness {
    triple point;
    int64_t height;
} witness;

static witness witness_of(const axis_search *search) {
    const cylinder_axis *best = &search->best;
    return (witness){triple_advance(best->point, best->normal, -max64(best->gap, 0)),
                     min64(best->gap, 0) + search->noise};
}

static bool is_exposed(const facet_plane *plane, const witness *w) {
    return height_over_plane(plane, w->point) > w->height;
}

/* The square of a sine is no more than the sine, and needs no root. */
static void try_plane(axis_search *search, const facet_plane *plane) {
    const cylinder *c = &search->body;
    int64_t cosine = abs64(triple_dot(c->axis, plane->normal));
    int64_t most = height_over_plane(plane, c->center) - times_unit(c->half_height, cosine) -
                   times_unit(c->radius, UNIT_ONE - times_unit(cosine, cosine));
    if (most > search->best.gap) {
        triple deepest = rtk_cylinder_support(c, triple_negate(plane->normal));
        cylinder_axis axis = {plane->normal, deepest, height_over_plane(plane, deepest)};
        search->best = axis.gap > search->best.gap ? axis : search->best;
    }
}

static void try_edges(axis_search *search, const polyhedron *p, const facet_plane *planes,
                      int64_t limit) {
    const hull_side *end = p->surface->sides + p->surface->side_count;
    witness w = witness_of(search);
    for (const hull_side *side = p->surface->sides; side < end && is_open(search, limit); side++) {
        if (stands_for_its_edge(side) &&
            (is_exposed(&planes[side->facet], &w) || is_exposed(&planes[side->neighbour], &w))) {
            triple from = polyhedron_vertex(p, side->from);
            triple edge = triple_sub(polyhedron_vertex(p, side->to), from);
            int64_t length = 0;
            triple direction = triple_direction(edge, &length);
            if (length > 0) {
                rtk_try_edge(search, from, direction, length);
                w = witness_of(search);
            }
        }
    }
}

static void try_corners(axis_search *search, const polyhedron *p, const facet_plane *planes) {
    witness w = witness_of(search);
    uint64_t corners = 0;
    for (uint32_t i = 0; i < p->surface->facet_count; i++) {
        const hull_facet *facet = &p->surface->facets[i];
        uint32_t count = is_exposed(&planes[i], &w) ? facet->side_count : 0;
        for (uint32_t k = 0; k < count; k++) {
            corners |= UINT64_C(1) << p->surface->sides[facet->first_side + k].from;
        }
    }
    for (; corners != 0; corners &= corners - 1) {
        rtk_try_corner(search, polyhedron_vertex(p, lowest_bit(corners)));
    }
}

static triple support_of_polyhedron(const void *core, triple direction) {
    return polyhedron_vertex(core, polyhedron_support(core, direction));
}

bool rtk_separate_cylinder_from_polyhedron(const solid_pair *pair, int64_t limit,
                                           separating_axis *found) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    axis_search search = begin_search(pair, found->offset, support_of_polyhedron, &p);
    facet_plane planes[MAX_FACETS] = {0};
    for (uint32_t i = 0; i < p.surface->facet_count; i++) {
        planes[i] = polyhedron_plane(&p, i);
        try_plane(&search, &planes[i]);
        if (search.best.gap > limit) {
            return false;
        }
    }
    rtk_try_caps(&search);
    try_edges(&search, &p, planes, limit);
    if (is_open(&search, limit)) {
        try_corners(&search, &p, planes);
    }
    return end_search(&search, limit, found);
}

void rtk_cylinder_polyhedron_manifold(const solid_pair *pair, const separating_axis *at,
                                      int64_t margin, local_manifold *result) {
    polyhedron p = polyhedron_of(pair->reference, pair->shift);
    uint32_t facet = rtk_supporting_facet(&p, at->normal);
    facet_plane plane = polyhedron_plane(&p, facet);
    facing_part face;
    face.normal = plane.normal;
    face.offset = plane.offset;
    face.radius = 0;
    face.outline.count = rtk_face_outline(&p, facet, face.outline.corners);
    cylinder_contact contact = rtk_contact_at(pair, at);
    rtk_clip_cylinder(pair, &contact, &face, margin, result);
}

/* A triangle has two sides here. Its routines' callers know which of them is solid. */

static triple support_of_triangle(const void *core, triple direction) {
    const triple *corners = ((const outline *)core)->corners;
    int best = 0;
    for (int i = 1; i < 3; i++) {
        best = triple_dot_wide(triple_sub(corners[i], corners[best]), direction) > 0 ? i : best;
    }
    return corners[best];
}

/* Whether the face's axis is sure to be the best: its point lies over the face, and further from
 * each edge than it is deep. */
static bool lies_over_face(const axis_search *search, const outline *o) {
    int64_t most = min64(search->best.gap, 0);
    triple point = search->best.point;
    return beyond_edge(o, 0, point) < most && beyond_edge(o, 1, point) < most &&
           beyond_edge(o, 2, point) < most;
}

bool rtk_separate_cylinder_from_triangle(const solid_pair *pair, int64_t limit,
                                         separating_axis *found) {
    outline o;
    rtk_outline_of(pair->reference, pair->shift, &o);
    axis_search search = begin_search(pair, found->offset, support_of_triangle, &o);
    triple normal = height_over_face(&o, found->offset) < 0 ? triple_negate(o.normal) : o.normal;
    search.best = rtk_axis_of_plane(&search.body, o.corners[0], normal);
    if (search.best.gap > limit || lies_over_face(&search, &o)) {
        return end_search(&search, limit, found);
    }
    rtk_try_caps(&search);
    for (int i = 0; i < 3 && is_open(&search, limit); i++) {
        rtk_try_corner(&search, o.corners[i]);
    }
    for (int i = 0; i < 3 && is_open(&search, limit); i++) {
        if (o.lengths[i] > 0) {
            rtk_try_edge(&search, o.corners[i], o.along[i], o.lengths[i]);
        }
    }
    return end_search(&search, limit, found);
}

void rtk_cylinder_triangle_manifold(const solid_pair *pair, const separating_axis *at,
                                    int64_t margin, local_manifold *result) {
    triple front = triple_of(pair->reference->triangle.normal);
    bool behind = triple_dot_wide(at->normal, front) < 0;
    facing_part face;
    face.normal = behind ? triple_negate(front) : front;
    face.radius = 0;
    face.outline.count = 3;
    for (int i = 0; i < 3; i++) {
        face.outline.corners[i] = triangle_corner(pair->reference, behind ? 2 - i : i, pair->shift);
    }
    face.offset = triple_dot(face.outline.corners[0], face.normal);
    cylinder_contact contact = rtk_contact_at(pair, at);
    rtk_clip_cylinder(pair, &contact, &face, margin, result);
}
