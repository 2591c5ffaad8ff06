/* Finds the internal edges of a mesh: those that are flat or concave, so that a body can only meet
 * the faces beside them.
 *
 * A half-edge is one triangle's use of an edge. Its neighbour is a half-edge that runs the other
 * way. Where there are several, as when two closed pieces abut, it is that of the first triangle
 * which one meets on turning about the edge from the front. */
#include "engine/shape/mesh.h"

#include "engine/base/bearing.h"

enum {
    /* An edge with more triangles than this is taken as open, so that time stays in proportion. */
    MOST_AT_EDGE = 16,

    /* The cosine of 7 degrees. Between narrow triangles, rounding could explain any bend. */
    MOST_FLAT_BEND = UNIT_ONE - UNIT_ONE / 128,
};

/* Four times the triangle, plus one more than the corner that it leaves. Zero is none. */
typedef uint32_t half_edge;

typedef struct edge_finder {
    triangle_mesh *mesh;
    rtk_mesh_report *report;
    half_edge *next;      /* by half-edge: the rest of the list that it is in */
    half_edge *by_lower;  /* by vertex: those whose lower-numbered end it is */
    half_edge *by_higher; /* the same for the higher end, of one lower end at a time */
    bool *exposed;        /* by vertex: an edge that is not internal ends there */
} edge_finder;

static half_edge half_edge_of(uint32_t triangle, int corner) {
    return 4 * triangle + (uint32_t)corner + 1;
}

static mesh_triangle *triangle_of(const edge_finder *finder, half_edge edge) {
    return &finder->mesh->triangles[edge / 4];
}

static int corner_of(half_edge edge) {
    return (int)(edge % 4) - 1;
}

static uint32_t start_of(const edge_finder *finder, half_edge edge) {
    return triangle_of(finder, edge)->corners[corner_of(edge)];
}

static uint32_t end_of(const edge_finder *finder, half_edge edge) {
    return triangle_of(finder, edge)->corners[next_axis(corner_of(edge))];
}

static void push(edge_finder *finder, half_edge *list, half_edge edge) {
    finder->next[edge] = *list;
    *list = edge;
}

/* How far the far corner of one half-edge's triangle is in front of the other's, in steps of a
 * fix16_t. It errs upward by as much as a normal of UNIT_BITS can be out. */
static int64_t rise_over(const edge_finder *finder, half_edge base, half_edge other) {
    const rtk_vec3 *vertices = finder->mesh->vertices;
    uint32_t apex = triangle_of(finder, other)->corners[previous_axis(corner_of(other))];
    rtk_fine3 arm = side_between(vertices[start_of(finder, base)], vertices[apex]);
    return small3_dot(arm, finder->mesh->normals[base / 4]) + (fine3_taxicab(arm) >> UNIT_BITS);
}

/* Grows with the angle through the open air from one triangle to the other, as its cosine would if
 * it did not turn back: -1 in the tightest crevice, 1 where they are flat, and 3 at a knife's edge.
 * It is above 1 only if the edge is convex. */
static unit opening_between(const edge_finder *finder, half_edge a, half_edge b) {
    unit cosine =
        min32(vec3_dot(finder->mesh->normals[a / 4], finder->mesh->normals[b / 4]), UNIT_ONE);
    int64_t rise = max64(rise_over(finder, a, b), rise_over(finder, b, a));

    /* The rim of a two-sided sheet is a knife's edge, whichever way rounding has bent it. */
    bool is_convex =
        rise < (cosine >= MOST_FLAT_BEND ? -FLAT_ENOUGH : 0) || cosine <= -MOST_FLAT_BEND;
    return is_convex ? 2 * UNIT_ONE - cosine + 1 : cosine;
}

static void mark_edge(edge_finder *finder, half_edge edge, unit opening) {
    mesh_triangle *triangle = triangle_of(finder, edge);
    if (opening <= UNIT_ONE) {
        triangle->marks |= (uint8_t)(1 << corner_of(edge));
    } else if (!is_marked_sliver(triangle)) {
        finder->exposed[start_of(finder, edge)] = true;
        finder->exposed[end_of(finder, edge)] = true;
    }
}

/* A sliver's plane tells nothing, so it is nobody's neighbour. */
static bool are_neighbours(const edge_finder *finder, half_edge a, half_edge b) {
    return start_of(finder, a) == end_of(finder, b) && !is_marked_sliver(triangle_of(finder, a)) &&
           !is_marked_sliver(triangle_of(finder, b));
}

/* More than MOST_BEND if it is too steep. The series for the tangent of the angle between two
 * normals, from their distance, is good to one percent. */
static int bend_between(vec3 a, vec3 b) {
    const int64_t apart = rtk_length_of(vec3_widen(vec3_sub(a, b)));
    const int64_t slope = apart + times_unit(apart, times_unit(apart, apart)) * 3 / 8;
    int bend = max32(4 * (bit_length((uint64_t)slope) - bit_length((uint64_t)slope_of_bend(4)) + 1),
                     NO_BEND + 1);
    while (bend <= MOST_BEND && slope > slope_of_bend(bend)) {
        bend++;
    }
    return bend;
}

/* For the only two triangles at an edge. */
static void note_bend(const edge_finder *finder, const half_edge edges[2], unit opening) {
    const vec3 *normals = finder->mesh->normals;
    const int bend = bend_between(normals[edges[0] / 4], normals[edges[1] / 4]);
    for (int i = 0; i < 2 && bend <= MOST_BEND; i++) {
        triangle_of(finder, edges[i])->bends |=
            (uint16_t)((opening > UNIT_ONE ? bend : NO_BEND) << corner_of(edges[i]) * BEND_BITS);
    }
}

static void judge_few(edge_finder *finder, const half_edge *edges, uint32_t count) {
    unit openings[MOST_AT_EDGE];
    for (uint32_t i = 0; i < count; i++) {
        openings[i] = INT32_MAX;
        for (uint32_t k = 0; k < i; k++) {
            if (are_neighbours(finder, edges[i], edges[k])) {
                unit opening = opening_between(finder, edges[i], edges[k]);
                openings[i] = min32(openings[i], opening);
                openings[k] = min32(openings[k], opening);
            }
        }
    }
    for (uint32_t i = 0; i < count; i++) {
        mark_edge(finder, edges[i], openings[i]);
    }
    if (count == 2 && are_neighbours(finder, edges[0], edges[1])) {
        note_bend(finder, edges, openings[0]);
    }
}

/* Takes the list of all the half-edges between two vertices. */
static void judge_edge(edge_finder *finder, half_edge list) {
    half_edge edges[MOST_AT_EDGE];
    uint32_t count = 0;
    for (; list != 0 && count < MOST_AT_EDGE; list = finder->next[list]) {
        edges[count++] = list;
    }
    if (count == 1) {
        finder->report->open_edges++;
    } else if (count > 2 || start_of(finder, edges[0]) == start_of(finder, edges[1])) {
        finder->report->non_manifold_edges++;
    }
    if (list == 0) {
        judge_few(finder, edges, count);
    } else {
        finder->exposed[start_of(finder, list)] = true;
        finder->exposed[end_of(finder, list)] = true;
    }
}

/* Sorts one vertex's half-edges into lists by their other end. A half-edge that starts a list
 * leaves that end in `ends`. */
static void judge_edges_at(edge_finder *finder, uint32_t vertex, uint32_t *ends) {
    uint32_t count = 0;
    for (half_edge edge = finder->by_lower[vertex]; edge != 0;) {
        half_edge rest = finder->next[edge];
        uint32_t other = start_of(finder, edge) + end_of(finder, edge) - vertex;
        if (finder->by_higher[other] == 0) {
            ends[count++] = other;
        }
        push(finder, &finder->by_higher[other], edge);
        edge = rest;
    }
    for (uint32_t i = 0; i < count; i++) {
        judge_edge(finder, finder->by_higher[ends[i]]);
        finder->by_higher[ends[i]] = 0;
    }
}

static void enter_triangle(edge_finder *finder, uint32_t index) {
    mesh_triangle *triangle = &finder->mesh->triangles[index];
    rtk_vec3 corners[3];
    get_corners(finder->mesh->vertices, triangle, corners);
    finder->mesh->normals[index] = rtk_normal_of(corners);
    triangle->marks = is_sliver(corners) ? MARK_SLIVER : 0;
    triangle->bends = 0;
    finder->report->slivers += is_marked_sliver(triangle);
    for (int corner = 0; corner < 3; corner++) {
        uint32_t start = triangle->corners[corner];
        uint32_t end = triangle->corners[next_axis(corner)];
        push(finder, &finder->by_lower[start < end ? start : end], half_edge_of(index, corner));
    }
}

/* One edge that is sharp or open makes the bends of the others useless. */
static void finish_triangle(const edge_finder *finder, mesh_triangle *triangle) {
    for (int i = 0; i < 3 && !is_marked_sliver(triangle); i++) {
        if (!finder->exposed[triangle->corners[i]]) {
            triangle->marks |= (uint8_t)(1 << (CORNER_MARKS_SHIFT + i));
        }
        if ((triangle->bends >> i * BEND_BITS) % (1 << BEND_BITS) == 0) {
            triangle->bends = 0;
        }
    }
}

bool rtk_find_internal_edges(triangle_mesh *mesh, const rtk_allocator *allocator,
                             rtk_mesh_report *report) {
    const uint32_t triangles = mesh->set.part_count;
    const uint32_t vertices = mesh->vertex_count;
    mesh->normals = rtk_allocate(allocator, triangles, sizeof *mesh->normals);
    edge_finder finder = {mesh,
                          report,
                          rtk_allocate(allocator, triangles, 4 * sizeof(half_edge)),
                          rtk_allocate(allocator, vertices, sizeof(half_edge)),
                          rtk_allocate(allocator, vertices, sizeof(half_edge)),
                          rtk_allocate(allocator, vertices, sizeof(bool))};
    uint32_t *ends = rtk_allocate(allocator, vertices, sizeof *ends);
    bool has_room = mesh->normals != NULL && finder.next != NULL && finder.by_lower != NULL &&
                    finder.by_higher != NULL && finder.exposed != NULL && ends != NULL;
    if (has_room) {
        for (uint32_t i = 0; i < triangles; i++) {
            enter_triangle(&finder, i);
        }
        for (uint32_t i = 0; i < vertices; i++) {
            judge_edges_at(&finder, i, ends);
        }
        for (uint32_t i = 0; i < triangles; i++) {
            finish_triangle(&finder, &mesh->triangles[i]);
        }
    }
    RELEASE_ALL(allocator, finder.next, finder.by_lower, finder.by_higher, finder.exposed, ends);
    return has_room;
}
