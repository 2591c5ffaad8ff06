/* The distance between two polyhedra, by the method of Gilbert, Johnson and Keerthi.
 *
 * Their Minkowski difference is the set of all steps from a point of the reference shape to a point
 * of the incident one. Its point nearest the origin gives their gap. A simplex of one to four of
 * its vertices moves towards the origin: each round adds the vertex that lies furthest that way,
 * and keeps the corner, edge or triangle that is nearest.
 *
 * The points lose the pair's `excess` bits, and directions are bearings, so that a round needs no
 * root and no division. */
#include "engine/collide/hull_pair.h"

/* Most pairs need three to seven. */
enum {
    MAX_ROUNDS = 32
};

typedef struct simplex_vertex {
    vec3 at;
    uint16_t of_reference;
    uint16_t of_incident;
} simplex_vertex;

typedef struct simplex {
    int count;
    simplex_vertex vertices[3]; /* the newest first */
    triple bearing;             /* from the origin to its nearest point */
} simplex;

static ALWAYS_INLINE triple step_across(const hull_pair *pair, uint32_t of_reference,
                                        uint32_t of_incident) {
    return triple_sub(triple_add(pair->offset, incident_vertex(pair, of_incident)),
                      polyhedron_vertex(&pair->reference, of_reference));
}

/* The vertex that lies furthest against a bearing. */
static simplex_vertex support(const hull_pair *pair, triple bearing) {
    uint32_t of_reference = polyhedron_support(&pair->reference, bearing);
    uint32_t of_incident = incident_support(pair, bearing);
    rtk_fine3 step = triple_to_fine(step_across(pair, of_reference, of_incident), 0);
    return (simplex_vertex){triple_narrow(triple_from_fine(step, pair->excess)),
                            (uint16_t)of_reference, (uint16_t)of_incident};
}

static ALWAYS_INLINE triple edge_of(simplex_vertex from, simplex_vertex to) {
    return triple_of(vec3_sub(to.at, from.at));
}

static ALWAYS_INLINE int64_t level_of(simplex_vertex v, triple bearing) {
    return triple_dot_wide(triple_of(v.at), bearing);
}

/* In all of these `a` is the newest vertex, which must be part of what is nearest. */

static ALWAYS_INLINE void keep_corner(simplex_vertex a, simplex *s) {
    s->count = 1;
    s->vertices[0] = a;
    s->bearing = bearing_of(triple_of(a.at));
}

static ALWAYS_INLINE bool leads_nearer(simplex_vertex a, simplex_vertex b) {
    return level_of(a, edge_of(a, b)) < 0;
}

static void keep_nearest_of_edge(simplex_vertex a, simplex_vertex b, simplex *s) {
    if (!leads_nearer(a, b)) {
        keep_corner(a, s);
        return;
    }
    s->count = 2;
    s->vertices[0] = a;
    s->vertices[1] = b;
    s->bearing = bearing_across(bearing_across(edge_of(a, b), triple_of(a.at)), edge_of(a, b));
}

static ALWAYS_INLINE void keep_triangle(simplex_vertex a, simplex_vertex b, simplex_vertex c,
                                        triple bearing, simplex *s) {
    *s = (simplex){3, {a, b, c}, bearing};
}

/* `normal` is the bearing of ab x ac. */
static void keep_nearest_of_triangle(simplex_vertex a, simplex_vertex b, simplex_vertex c,
                                     triple normal, simplex *s) {
    bool beyond_ab = level_of(a, bearing_across(normal, edge_of(a, b))) >= 0;
    bool beyond_ac = level_of(a, bearing_across(edge_of(a, c), normal)) >= 0;
    if (beyond_ab || beyond_ac) {
        bool on_ab = beyond_ab && (!beyond_ac || leads_nearer(a, b));
        keep_nearest_of_edge(a, on_ab ? b : c, s);
    } else if (level_of(a, normal) >= 0) {
        keep_triangle(a, b, c, normal, s);
    } else {
        keep_triangle(a, c, b, triple_negate(normal), s);
    }
}

/* How far the origin is inside a side of the tetrahedron, at least. */
static int64_t depth_inside(simplex_vertex on_side, triple inward) {
    return -level_of(on_side, inward) / (rough_length(inward) + 1);
}

/* For a tetrahedron that holds the origin: keeps the new side that is nearest to it. Returns how
 * far the origin is from the other three, at least. */
static int64_t keep_nearest_side(simplex_vertex a, const simplex *base, const triple inward[3],
                                 simplex *s) {
    int64_t depths[3];
    int nearest = 0;
    for (int i = 0; i < 3; i++) {
        depths[i] = depth_inside(a, inward[i]);
        nearest = depths[i] < depths[nearest] ? i : nearest;
    }
    keep_triangle(a, base->vertices[nearest], base->vertices[next_axis(nearest)], inward[nearest],
                  s);
    return min64(min64(depths[next_axis(nearest)], depths[previous_axis(nearest)]),
                 depth_inside(base->vertices[0], triple_negate(base->bearing)));
}

/* A triangle runs anticlockwise about its bearing, so each new side's normal points inward. The
 * nearest point is on the side from which the fourth vertex leads no nearer. Returns -1, or for a
 * tetrahedron that holds the origin, what keep_nearest_side() does. */
static int64_t keep_nearest_of_tetrahedron(simplex_vertex a, simplex *s) {
    const simplex base = *s;
    triple inward[3];
    bool outside = false;
    for (int i = 0; i < 3; i++) {
        simplex_vertex b = base.vertices[i];
        simplex_vertex c = base.vertices[next_axis(i)];
        inward[i] = bearing_across(edge_of(a, b), edge_of(a, c));
        if (level_of(a, inward[i]) > 0) {
            outside = true;
            keep_nearest_of_triangle(a, b, c, inward[i], s);
            if (s->count == 3 ||
                triple_dot_wide(edge_of(a, base.vertices[previous_axis(i)]), s->bearing) >= 0) {
                break;
            }
        }
    }
    return outside ? -1 : keep_nearest_side(a, &base, inward, s);
}

static int64_t add_vertex(simplex_vertex a, simplex *s) {
    simplex_vertex b = s->vertices[0];
    if (s->count == 3) {
        return keep_nearest_of_tetrahedron(a, s);
    }
    if (s->count == 1) {
        keep_nearest_of_edge(a, b, s);
    } else {
        simplex_vertex c = s->vertices[1];
        keep_nearest_of_triangle(a, b, c, bearing_across(edge_of(a, b), edge_of(a, c)), s);
    }
    return -1;
}

/* How much of the way from the first vertex to another the nearest point lies, as a unit. */
static int64_t weight_of(const simplex *s, int vertex) {
    simplex_vertex a = s->vertices[0];
    triple edge = edge_of(a, s->vertices[vertex]);
    triple across =
        s->count == 2 ? edge : bearing_across(edge_of(a, s->vertices[3 - vertex]), s->bearing);
    int64_t whole = triple_dot_wide(edge, across);
    int64_t part = signed_like(-level_of(a, across), whole);
    whole = max64(abs64(whole), 1);
    return ratio_of(clamp64(part, 0, whole), whole);
}

/* The point of each shape whose difference is the simplex's nearest. */
static void find_witnesses(const hull_pair *pair, const simplex *s, core_axis *found) {
    triple first_reference = polyhedron_vertex(&pair->reference, s->vertices[0].of_reference);
    triple first_incident = polyhedron_vertex(&pair->incident, s->vertices[0].of_incident);
    triple on_reference = first_reference;
    triple on_incident = first_incident;
    int64_t left = UNIT_ONE;
    for (int i = 1; i < s->count; i++) {
        int64_t weight = min64(weight_of(s, i), left);
        left -= weight;
        triple reference = polyhedron_vertex(&pair->reference, s->vertices[i].of_reference);
        triple incident = polyhedron_vertex(&pair->incident, s->vertices[i].of_incident);
        on_reference = triple_advance(on_reference, triple_sub(reference, first_reference), weight);
        on_incident = triple_advance(on_incident, triple_sub(incident, first_incident), weight);
    }
    found->on_reference = on_reference;
    found->on_incident = triple_to_world(&pair->axes, on_incident);
}

/* `furthest` is the vertex that lies furthest against the simplex's bearing. */
static void take_axis(const hull_pair *pair, const simplex *s, simplex_vertex furthest,
                      core_axis *found) {
    int64_t length = 0;
    found->normal = triple_direction(s->bearing, &length);
    found->gap =
        triple_dot(step_across(pair, furthest.of_reference, furthest.of_incident), found->normal);
    find_witnesses(pair, s, found);
}

static bool has_arrived(const simplex *s, simplex_vertex furthest) {
    return triple_dot_wide(edge_of(furthest, s->vertices[0]), s->bearing) <=
           GJK_NOISE * rough_length(s->bearing);
}

/* For a simplex that touches the origin, or is the nearest side of a tetrahedron about it. If it
 * lies on the surface, and the other sides leave `room` for the overlap, there is no less. */
static gjk_outcome finish_overlap(const hull_pair *pair, simplex *s, int64_t room,
                                  core_axis *found) {
    bool has_bearing = triple_largest(s->bearing) > 0;
    if (!has_bearing) {
        s->bearing = triple_on_axis(1, UNIT_ONE);
    }
    simplex_vertex furthest = support(pair, s->bearing);
    take_axis(pair, s, furthest, found);
    bool exact = s->count == 3 && has_bearing && has_arrived(s, furthest) &&
                 -found->gap <= shift_up(room, pair->excess);
    return exact ? GJK_EXACT : GJK_ROUGH;
}

gjk_outcome rtk_gjk(const hull_pair *pair, triple bearing, int64_t limit, core_axis *found) {
    limit = clamp64((limit >> pair->excess) + GJK_NOISE, 0, INT32_MAX);
    simplex_vertex furthest = support(pair, bearing);
    if (level_of(furthest, bearing) > limit * rough_length(bearing)) {
        return GJK_TOO_FAR;
    }
    simplex s;
    keep_corner(furthest, &s);
    for (int round = 0; round < MAX_ROUNDS; round++) {
        int64_t length = rough_length(s.bearing);
        if (level_of(s.vertices[0], s.bearing) <= GJK_NOISE * length) {
            return finish_overlap(pair, &s, 2 * (int64_t)GJK_NOISE, found);
        }
        furthest = support(pair, s.bearing);
        if (level_of(furthest, s.bearing) > limit * length) {
            return GJK_TOO_FAR;
        }
        if (has_arrived(&s, furthest)) {
            take_axis(pair, &s, furthest, found);
            return GJK_EXACT;
        }
        int64_t room = add_vertex(furthest, &s);
        if (room >= 0) {
            return finish_overlap(pair, &s, room, found);
        }
    }
    take_axis(pair, &s, support(pair, s.bearing), found);
    return GJK_ROUGH;
}
