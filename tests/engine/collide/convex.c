#include "convex.h"

#include <math.h>

static const double STEP = 1.0 / 65536;
static const double GOLDEN = 0.6180339887498949;

enum {
    SECTIONS = 32 /* which leave 2^-22 of an interval */
};

solid make_cylinder(double radius, double half_height, point center) {
    solid s = make_box((point){radius, half_height, radius}, center);
    s.kind = RTK_SHAPE_CYLINDER;
    return s;
}

static void take_triangle(const solid *s, point center, polytope *p) {
    p->vertex_count = 3;
    p->edge_count = 3;
    p->triangle_count = 1;
    p->radius = 0;
    for (int i = 0; i < 3; i++) {
        rtk_vec3 corner = s->triangle.corners[i];
        point at = point_add(center, point_from_unit(s->axes.x), corner.x * STEP);
        at = point_add(at, point_from_unit(s->axes.y), corner.y * STEP);
        p->vertices[i] = point_add(at, point_from_unit(s->axes.z), corner.z * STEP);
        p->edges[i][0] = i;
        p->edges[i][1] = (i + 1) % 3;
    }
    p->normals[0] = point_cross(point_add(p->vertices[1], p->vertices[0], -1),
                                point_add(p->vertices[2], p->vertices[0], -1));
}

void convex_of(const solid *s, rtk_fine3 origin, convex *made) {
    made->shape = *s;
    made->center = point_from_fine(fine3_sub(s->center, origin));
    if (is_triangle(s)) {
        take_triangle(s, made->center, &made->corners);
    } else if (s->kind != RTK_SHAPE_CYLINDER) {
        made->corners = polytope_of(s, origin);
    }
}

double convex_height(const convex *c, point at) {
    point from_center = point_add(at, c->center, -1);
    if (c->shape.kind == RTK_SHAPE_HULL || is_triangle(&c->shape)) {
        return polytope_height(&c->corners, at);
    }
    if (c->shape.kind != RTK_SHAPE_CYLINDER) {
        return reference_height(&c->shape, from_center);
    }
    point axis = point_from_unit(c->shape.axes.y);
    double above = fabs(point_dot(from_center, axis)) - c->shape.half.y * STEP;
    double outside = point_length(point_cross(from_center, axis)) - c->shape.half.x * STEP;
    return above > 0 && outside > 0 ? hypot(above, outside) : fmax(above, outside);
}

double convex_reach(const convex *c, point direction) {
    if (c->shape.kind == RTK_SHAPE_CYLINDER) {
        point axis = point_from_unit(c->shape.axes.y);
        return point_dot(c->center, direction) +
               fabs(point_dot(axis, direction)) * c->shape.half.y * STEP +
               point_length(point_cross(axis, direction)) * c->shape.half.x * STEP;
    }
    double most = -INFINITY;
    for (int i = 0; i < c->corners.vertex_count; i++) {
        const point *v = &c->corners.vertices[i];
        double along = v->x * direction.x + v->y * direction.y + v->z * direction.z;
        most = along > most ? along : most;
    }
    return most + c->corners.radius;
}

double convex_gap_along(const convex *a, const convex *b, point direction) {
    const point zero = {0, 0, 0};
    double length = point_length(direction);
    return -convex_reach(a, point_add(zero, direction, 1 / length)) -
           convex_reach(b, point_add(zero, direction, -1 / length));
}

typedef struct direction_search {
    const convex *a, *b;
    point sides[2]; /* of a face of the cube of directions */
} direction_search;

/* Golden section along one side of the face, and within that along the next. */
static double greatest_gap(const direction_search *search, point middle, int side) {
    if (side == 2) {
        return convex_gap_along(search->a, search->b, middle);
    }
    double ends[2] = {-1, 1};
    double places[2] = {1 - 2 * GOLDEN, 2 * GOLDEN - 1};
    double gaps[2] = {0, 0};
    for (int i = 0; i < 2 + SECTIONS; i++) {
        int fresh = i;
        if (i >= 2) {
            fresh = gaps[1] > gaps[0];
            ends[1 - fresh] = places[1 - fresh];
            places[1 - fresh] = places[fresh];
            gaps[1 - fresh] = gaps[fresh];
            places[fresh] = ends[1 - fresh] + GOLDEN * (ends[fresh] - ends[1 - fresh]);
        }
        gaps[fresh] =
            greatest_gap(search, point_add(middle, search->sides[side], places[fresh]), side + 1);
    }
    return fmax(gaps[0], gaps[1]);
}

double convex_gap(const convex *a, const convex *b) {
    static const point axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    double best = -INFINITY;
    for (int face = 0; face < 6; face++) {
        direction_search search = {a, b, {axes[(face + 1) % 3], axes[(face + 2) % 3]}};
        point middle = point_add((point){0, 0, 0}, axes[face % 3], face < 3 ? 1 : -1);
        best = fmax(best, greatest_gap(&search, middle, 0));
    }
    return best;
}
