/* The least overlap of two polyhedra, by the separating axis test.
 *
 * The best axis is the normal of a facet, or is square to an edge of each. A *witness*, which may
 * be any point of the other shape, rules most of those out. If it lies further behind a facet's
 * plane than the least overlap so far, then that facet's axis cannot be better, and nor can that of
 * an edge between two such facets. Of the edges that are left, a pair is tried only if their arcs
 * on the Gauss map cross, as Dirk Gregorius describes. */
#include "engine/collide/hull_pair.h"

/* An edge on the Gauss map: the normals between those of its facets. It is in the reference shape's
 * axes. */
typedef struct edge_arc {
    vec3 along; /* the edge's bearing */
    vec3 normals[2];
    const hull_side *side;
} edge_arc;

typedef struct arc_list {
    uint32_t count;
    edge_arc arcs[MAX_SIDES / 2];
} arc_list;

/* The facets of one shape that are not ruled out. */
typedef struct suspects {
    const polyhedron *shape;
    uint32_t count;
    uint8_t facets[MAX_FACETS];
    int64_t heights[MAX_FACETS]; /* of the witness over each */
} suspects;

typedef struct axis_search {
    const hull_pair *pair;
    int64_t bar; /* the gap that an axis must pass */
    core_axis *found;
} axis_search;

/* The gap between the cores along a unit, and the vertices that bound it. */
static core_axis measure_axis(const hull_pair *pair, triple normal) {
    triple on_reference =
        polyhedron_vertex(&pair->reference, polyhedron_support(&pair->reference, normal));
    triple on_incident = incident_vertex(pair, incident_support(pair, normal));
    return (core_axis){
        normal, triple_dot(triple_sub(triple_add(pair->offset, on_incident), on_reference), normal),
        on_reference, on_incident};
}

/* A later axis must be better by more than noise, so a facet keeps its place against an edge. */
static bool take_if_better(axis_search *search, const core_axis *axis) {
    if (axis->gap <= search->bar) {
        return false;
    }
    *search->found = *axis;
    search->bar = axis->gap + noise_of(search->pair);
    return true;
}

/* How far behind a plane a witness must be to rule it out. */
static int64_t safe_depth(const axis_search *search) {
    return max64(-search->bar, 0) + noise_of(search->pair);
}

static void try_facet(axis_search *search, const polyhedron *shape, triple outward) {
    const hull_pair *pair = search->pair;
    bool of_reference = shape == &pair->reference;
    core_axis axis = measure_axis(
        pair, of_reference ? outward : triple_to_world(&pair->axes, triple_negate(outward)));
    if (!of_reference) {
        triple from_center = triple_sub(axis.on_reference, pair->offset);
        axis.on_incident = triple_advance(from_center, axis.normal, axis.gap);
    }
    take_if_better(search, &axis);
}

/* The witness is in the shape's frame. */
static void try_facets(axis_search *search, const polyhedron *shape, triple witness,
                       suspects *list) {
    list->shape = shape;
    list->count = rtk_facets_near(shape, witness, safe_depth(search), list->facets);
    for (uint32_t i = 0; i < list->count; i++) {
        facet_plane plane = polyhedron_plane(shape, list->facets[i]);
        list->heights[i] = height_over_plane(&plane, witness);
        if (list->heights[i] >= -safe_depth(search)) {
            try_facet(search, shape, plane.normal);
        }
    }
}

static vec3 in_reference_axes(const hull_pair *pair, const polyhedron *shape, triple direction) {
    bool turned = shape == &pair->incident;
    return triple_narrow(turned ? triple_to_world(&pair->axes, direction) : direction);
}

static vec3 edge_bearing(const hull_pair *pair, const polyhedron *shape, const hull_side *side) {
    triple own = bearing_of(
        triple_sub(polyhedron_vertex(shape, side->to), polyhedron_vertex(shape, side->from)));
    return in_reference_axes(pair, shape, own);
}

/* Each edge of the facets that are still not ruled out, once. */
static void list_arcs(const axis_search *search, const suspects *list, arc_list *found) {
    const hull_pair *pair = search->pair;
    const polyhedron *shape = list->shape;
    bool listed[MAX_FACETS] = {false};
    found->count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        if (list->heights[i] < -safe_depth(search)) {
            continue;
        }
        const hull_facet *facet = &shape->surface->facets[list->facets[i]];
        const hull_side *sides = &shape->surface->sides[facet->first_side];
        vec3 normal = in_reference_axes(pair, shape, polyhedron_normal(shape, list->facets[i]));
        listed[list->facets[i]] = true;
        for (const hull_side *side = sides; side < sides + facet->side_count; side++) {
            if (!listed[side->neighbour]) {
                vec3 other =
                    in_reference_axes(pair, shape, polyhedron_normal(shape, side->neighbour));
                found->arcs[found->count++] =
                    (edge_arc){edge_bearing(pair, shape, side), {normal, other}, side};
            }
        }
    }
}

/* Two arcs cross, with the incident one negated, if each has an end on either side of the other's
 * plane and they are not opposite. */
static ALWAYS_INLINE bool arcs_cross(const edge_arc *a, const edge_arc *b) {
    int64_t a_first = vec3_dot_wide(a->normals[0], b->along);
    if ((a_first ^ vec3_dot_wide(a->normals[1], b->along)) >= 0) {
        return false;
    }
    int64_t b_first = vec3_dot_wide(b->normals[0], a->along);
    return ((b_first ^ vec3_dot_wide(b->normals[1], a->along)) & ~(a_first ^ b_first)) < 0;
}

/* From the start of the reference shape's edge to that of the incident shape's. */
static triple between_edges(const hull_pair *pair, const edge_arc *a, const edge_arc *b) {
    return triple_sub(triple_add(pair->offset, incident_vertex(pair, b->side->from)),
                      polyhedron_vertex(&pair->reference, a->side->from));
}

/* The point of the incident edge that lies over the other, from the incident shape's centre. */
static triple crossing_point(const hull_pair *pair, const edge_arc *a, const edge_arc *b,
                             triple normal) {
    int64_t length = 0;
    triple across = triple_direction(exact_cross(triple_of(a->along), normal), &length);
    triple start = incident_vertex(pair, b->side->from);
    triple edge = triple_sub(incident_vertex(pair, b->side->to), start);
    int64_t whole = triple_dot(edge, across);
    int64_t part = signed_like(-triple_dot(between_edges(pair, a, b), across), whole);
    whole = max64(abs64(whole), 1);
    return triple_advance(start, edge, ratio_of(clamp64(part, 0, whole), whole));
}

/* Rounding can make arcs seem to cross, so an axis that would win is measured in full. */
static void try_edges(axis_search *search, const edge_arc *a, const edge_arc *b) {
    const hull_pair *pair = search->pair;
    int64_t sine = 0;
    triple normal = triple_direction(exact_cross(triple_of(a->along), triple_of(b->along)), &sine);
    normal = vec3_dot_wide(a->normals[0], b->along) < 0 ? triple_negate(normal) : normal;
    if (sine == 0 || triple_dot(between_edges(pair, a, b), normal) <= search->bar) {
        return;
    }
    core_axis axis = measure_axis(pair, normal);
    if (take_if_better(search, &axis)) {
        search->found->on_incident = crossing_point(pair, a, b, normal);
    }
}

static void try_all_edges(axis_search *search, const suspects *of_a, const suspects *of_b) {
    arc_list a;
    arc_list b;
    list_arcs(search, of_a, &a);
    list_arcs(search, of_b, &b);
    for (uint32_t k = 0; k < b.count; k++) {
        for (uint32_t i = 0; i < a.count; i++) {
            if (arcs_cross(&a.arcs[i], &b.arcs[k])) {
                try_edges(search, &a.arcs[i], &b.arcs[k]);
            }
        }
    }
}

void rtk_refine_overlap(const hull_pair *pair, core_axis *found) {
    triple in_reference = triple_add(pair->offset, found->on_incident);
    triple in_incident =
        triple_to_local(&pair->axes, triple_sub(found->on_reference, pair->offset));
    axis_search search = {pair, found->gap - noise_of(pair), found};
    suspects of_a;
    suspects of_b;
    try_facets(&search, &pair->reference, in_reference, &of_a);
    try_facets(&search, &pair->incident, in_incident, &of_b);
    try_all_edges(&search, &of_a, &of_b);
}
