/* The least overlap of two polyhedra, by the separating axis test.
 *
 * The best axis is the normal of a facet, or is square to an edge of each. A *witness*, which may
 * be any point of the other shape, rules most of those out. If it lies further behind a facet's
 * plane than the least overlap so far, then that facet's axis cannot be better, and nor can that of
 * an edge between two such facets. Of the edges that are left, a pair is tried only if their arcs
 * on the Gauss map cross, as Dirk Gregorius describes. */
#include "engine/collide/hull_pair.h"

/* Lengths are measured from the reference shape's centre, and directions are in its axes. */
typedef struct edge_view {
    triple start;
    triple along;      /* a bearing */
    triple normals[2]; /* of its facets */
} edge_view;

/* The facets of one shape that are not ruled out. */
typedef struct suspects {
    const polyhedron *shape;
    triple witness; /* in that shape's frame */
    uint32_t count;
    uint8_t facets[MAX_FACETS];
} suspects;

typedef struct side_list {
    uint32_t count;
    const hull_side *sides[MAX_SIDES / 2];
} side_list;

typedef struct axis_search {
    const hull_pair *pair;
    int64_t bar; /* the gap that an axis must pass */
    core_axis *found;
} axis_search;

core_axis rtk_measure_axis(const hull_pair *pair, triple normal) {
    triple near = polyhedron_vertex(&pair->reference, polyhedron_support(&pair->reference, normal));
    triple far = incident_vertex(pair, incident_support(pair, normal));
    return (core_axis){normal, triple_dot(triple_sub(triple_add(pair->offset, far), near), normal),
                       near, far};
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

static bool is_ruled_out(const axis_search *search, const suspects *list,
                         const facet_plane *plane) {
    return height_over_plane(plane, list->witness) < -safe_depth(search);
}

static void try_facet(axis_search *search, const polyhedron *shape, triple outward) {
    const hull_pair *pair = search->pair;
    bool of_reference = shape == &pair->reference;
    core_axis axis = rtk_measure_axis(
        pair, of_reference ? outward : triple_to_world(&pair->axes, triple_negate(outward)));
    if (!of_reference) {
        triple from_center = triple_sub(axis.on_reference, pair->offset);
        axis.on_incident = triple_advance(from_center, axis.normal, axis.gap);
    }
    take_if_better(search, &axis);
}

static void try_facets(axis_search *search, const polyhedron *shape, triple witness,
                       suspects *list) {
    list->shape = shape;
    list->witness = witness;
    list->count = rtk_facets_near(shape, witness, safe_depth(search), list->facets);
    for (uint32_t i = 0; i < list->count; i++) {
        facet_plane plane = polyhedron_plane(shape, list->facets[i]);
        if (!is_ruled_out(search, list, &plane)) {
            try_facet(search, shape, plane.normal);
        }
    }
}

/* One side of each edge of the facets that are still not ruled out. */
static void list_edges(const axis_search *search, const suspects *list, side_list *edges) {
    const hull_surface *surface = list->shape->surface;
    bool listed[MAX_FACETS] = {false};
    edges->count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        facet_plane plane = polyhedron_plane(list->shape, list->facets[i]);
        if (is_ruled_out(search, list, &plane)) {
            continue;
        }
        const hull_facet *facet = &surface->facets[list->facets[i]];
        const hull_side *sides = &surface->sides[facet->first_side];
        listed[list->facets[i]] = true;
        for (const hull_side *side = sides; side < sides + facet->side_count; side++) {
            if (!listed[side->neighbour]) {
                edges->sides[edges->count++] = side;
            }
        }
    }
}

static edge_view view_edge(const polyhedron *shape, const hull_side *side) {
    triple start = polyhedron_vertex(shape, side->from);
    return (edge_view){
        start,
        bearing_of(triple_sub(polyhedron_vertex(shape, side->to), start)),
        {polyhedron_normal(shape, side->facet), polyhedron_normal(shape, side->neighbour)}};
}

static edge_view view_incident_edge(const hull_pair *pair, const hull_side *side) {
    edge_view own = view_edge(&pair->incident, side);
    return (edge_view){triple_add(pair->offset, triple_to_world(&pair->axes, own.start)),
                       bearing_of(triple_to_world(&pair->axes, own.along)),
                       {triple_to_world(&pair->axes, own.normals[0]),
                        triple_to_world(&pair->axes, own.normals[1])}};
}

/* An edge's arc is the normals between those of its facets. Two arcs cross, with the incident one
 * negated, if each has an end on either side of the other's plane and they are not opposite. */
static ALWAYS_INLINE bool arcs_cross(const edge_view *a, const edge_view *b) {
    int64_t a_first = triple_dot_wide(a->normals[0], b->along);
    int64_t a_second = triple_dot_wide(a->normals[1], b->along);
    int64_t b_first = triple_dot_wide(b->normals[0], a->along);
    int64_t b_second = triple_dot_wide(b->normals[1], a->along);
    return ((a_first ^ a_second) & (b_first ^ b_second) & ~(a_first ^ b_first)) < 0;
}

/* The point of the incident edge that lies over the other, from the incident shape's centre. */
static triple crossing_point(const hull_pair *pair, const edge_view *a, const hull_side *of_b,
                             triple normal) {
    int64_t length = 0;
    triple across = triple_direction(exact_cross(a->along, normal), &length);
    triple start = incident_vertex(pair, of_b->from);
    triple edge = triple_sub(incident_vertex(pair, of_b->to), start);
    int64_t whole = triple_dot(edge, across);
    int64_t part = triple_dot(triple_sub(a->start, triple_add(pair->offset, start)), across);
    part = clamp64(signed_like(part, whole), 0, abs64(whole));
    return whole == 0 ? start : triple_advance(start, edge, ratio_of(part, abs64(whole)));
}

/* Rounding can make arcs seem to cross, so an axis that would win is measured in full. */
static void try_edges(axis_search *search, const edge_view *a, const edge_view *b,
                      const hull_side *of_b) {
    triple across = exact_cross(a->along, b->along);
    int64_t sine = 0;
    triple normal = triple_direction(across, &sine);
    normal = triple_dot_wide(a->normals[0], b->along) < 0 ? triple_negate(normal) : normal;
    if (sine == 0 || triple_dot(triple_sub(b->start, a->start), normal) <= search->bar) {
        return;
    }
    core_axis axis = rtk_measure_axis(search->pair, normal);
    if (take_if_better(search, &axis)) {
        search->found->on_incident = crossing_point(search->pair, a, of_b, normal);
    }
}

/* The reference shape's edges are set up in batches, to keep the stack small. */
static void try_all_edges(axis_search *search, const side_list *of_a, const side_list *of_b) {
    enum {
        BATCH = 32
    };
    edge_view batch[BATCH];
    for (uint32_t first = 0; first < of_a->count; first += BATCH) {
        uint32_t count = (uint32_t)min64(of_a->count - first, BATCH);
        for (uint32_t i = 0; i < count; i++) {
            batch[i] = view_edge(&search->pair->reference, of_a->sides[first + i]);
        }
        for (uint32_t k = 0; k < of_b->count; k++) {
            edge_view b = view_incident_edge(search->pair, of_b->sides[k]);
            for (uint32_t i = 0; i < count; i++) {
                if (arcs_cross(&batch[i], &b)) {
                    try_edges(search, &batch[i], &b, of_b->sides[k]);
                }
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

    side_list edges_a;
    side_list edges_b;
    list_edges(&search, &of_a, &edges_a);
    list_edges(&search, &of_b, &edges_b);
    try_all_edges(&search, &edges_a, &edges_b);
}
