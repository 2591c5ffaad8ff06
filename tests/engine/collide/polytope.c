#include "polytope.h"

#include <math.h>

#include <retick/floats.h>

#include "tests/support/suite.h"

static const point ZERO = {0, 0, 0};
static const double STEP = 1.0 / 65536;

point point_cross(point a, point b) {
    return (point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static point between(point from, point to) {
    return point_add(to, from, -1);
}

static point placed(const solid *s, rtk_fine3 origin, point local) {
    point at = point_from_fine(fine3_sub(s->center, origin));
    at = point_add(at, point_from_unit(s->axes.x), local.x);
    at = point_add(at, point_from_unit(s->axes.y), local.y);
    return point_add(at, point_from_unit(s->axes.z), local.z);
}

static void add_edge(polytope *p, int from, int to) {
    p->edges[p->edge_count][0] = from;
    p->edges[p->edge_count++][1] = to;
}

static void take_hull(const solid *s, rtk_fine3 origin, polytope *p) {
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    uint32_t corners[RTK_MAX_HULL_TRIANGLES][3];
    p->vertex_count = (int)rtk_hull_vertices(s->baked, vertices, RTK_MAX_HULL_VERTICES);
    p->triangle_count = (int)rtk_hull_triangles(s->baked, corners[0], RTK_MAX_HULL_TRIANGLES);
    rtk_vec3 center = s->baked->center;
    for (int i = 0; i < p->vertex_count; i++) {
        point local = {(vertices[i].x - center.x) * STEP * s->scale.x * STEP,
                       (vertices[i].y - center.y) * STEP * s->scale.y * STEP,
                       (vertices[i].z - center.z) * STEP * s->scale.z * STEP};
        p->vertices[i] = placed(s, origin, local);
    }
    for (int i = 0; i < p->triangle_count; i++) {
        const uint32_t *c = corners[i];
        p->normals[i] = point_cross(between(p->vertices[c[0]], p->vertices[c[1]]),
                                    between(p->vertices[c[0]], p->vertices[c[2]]));
        for (int k = 0; k < 3; k++) {
            if (c[k] < c[(k + 1) % 3]) {
                add_edge(p, (int)c[k], (int)c[(k + 1) % 3]);
            }
        }
    }
}

static void take_box(const solid *s, rtk_fine3 origin, polytope *p) {
    p->vertex_count = 8;
    for (int i = 0; i < 8; i++) {
        point local = {s->half.x * (i & 1 ? STEP : -STEP), s->half.y * (i & 2 ? STEP : -STEP),
                       s->half.z * (i & 4 ? STEP : -STEP)};
        p->vertices[i] = placed(s, origin, local);
        for (int bit = 1; bit < 8; bit *= 2) {
            if ((i & bit) != 0) {
                add_edge(p, i - bit, i);
            }
        }
    }
    p->triangle_count = 3;
    p->normals[0] = point_from_unit(s->axes.x);
    p->normals[1] = point_from_unit(s->axes.y);
    p->normals[2] = point_from_unit(s->axes.z);
}

static void take_triangle(const solid *s, rtk_fine3 origin, polytope *p) {
    p->vertex_count = 3;
    for (int i = 0; i < 3; i++) {
        rtk_vec3 corner = s->triangle.corners[i];
        p->vertices[i] =
            placed(s, origin, (point){corner.x * STEP, corner.y * STEP, corner.z * STEP});
        add_edge(p, i, (i + 1) % 3);
    }
    p->triangle_count = 1;
    p->normals[0] = point_cross(between(p->vertices[0], p->vertices[1]),
                                between(p->vertices[0], p->vertices[2]));
}

polytope polytope_of(const solid *s, rtk_fine3 origin) {
    polytope p = {.radius = s->radius * STEP};
    (s->kind == RTK_SHAPE_HULL   ? take_hull
     : s->kind == SHAPE_TRIANGLE ? take_triangle
                                 : take_box)(s, origin, &p);
    return p;
}

/* The gap along a direction or its opposite, whichever is more; and along the direction itself. */
static double shadow_gap(const polytope *a, const polytope *b, point direction, double *forward) {
    double length = point_length(direction);
    double low[2] = {INFINITY, INFINITY};
    double high[2] = {-INFINITY, -INFINITY};
    for (int side = 0; side < 2; side++) {
        const polytope *p = side == 0 ? a : b;
        for (const point *v = p->vertices; v < p->vertices + p->vertex_count; v++) {
            double along = v->x * direction.x + v->y * direction.y + v->z * direction.z;
            low[side] = along < low[side] ? along : low[side];
            high[side] = along > high[side] ? along : high[side];
        }
    }
    double radii = a->radius + b->radius;
    *forward = length > 0 ? (low[1] - high[0]) / length - radii : -INFINITY;
    return length > 0 ? fmax(*forward, (low[0] - high[1]) / length - radii) : -INFINITY;
}

double polytope_gap_along(const polytope *a, const polytope *b, point direction) {
    double forward = 0;
    shadow_gap(a, b, direction, &forward);
    return forward;
}

static point edge_of(const polytope *p, int edge) {
    return between(p->vertices[p->edges[edge][0]], p->vertices[p->edges[edge][1]]);
}

/* The directions of A's faces, and from its edges to B's vertices. */
static double gap_from(const polytope *a, const polytope *b) {
    double best = -INFINITY;
    double unused = 0;
    for (int i = 0; i < a->triangle_count; i++) {
        best = fmax(best, shadow_gap(a, b, a->normals[i], &unused));
    }
    for (int i = 0; i < a->edge_count; i++) {
        point edge = edge_of(a, i);
        for (int k = 0; k < b->vertex_count; k++) {
            point arm = between(a->vertices[a->edges[i][0]], b->vertices[k]);
            best = fmax(best, shadow_gap(a, b, point_cross(point_cross(edge, arm), edge), &unused));
        }
    }
    return best;
}

/* Every direction that any two features could give is tried. */
double polytope_gap(const polytope *a, const polytope *b) {
    double best = fmax(gap_from(a, b), gap_from(b, a));
    double unused = 0;
    for (int i = 0; i < a->edge_count; i++) {
        for (int k = 0; k < b->edge_count; k++) {
            best = fmax(best, shadow_gap(a, b, point_cross(edge_of(a, i), edge_of(b, k)), &unused));
        }
    }
    for (int i = 0; i < a->vertex_count; i++) {
        for (int k = 0; k < b->vertex_count; k++) {
            best = fmax(best, shadow_gap(a, b, between(a->vertices[i], b->vertices[k]), &unused));
        }
    }
    return best;
}

double polytope_height(const polytope *p, point at) {
    static polytope dot = {.vertex_count = 1};
    dot.vertices[0] = at;
    return polytope_gap(p, &dot);
}

static point prism_corner(uint32_t index, uint32_t count) {
    const uint32_t sides = count / 2;
    const uint32_t around = index / 2;
    double angle = 2 * acos(-1) * around / sides;
    return (point){cos(angle), index % 2 == 0 ? 0.7 : -0.7, sin(angle)};
}

/* The first eight points keep it from being flat. */
static point lattice_point(dice *d, uint32_t index) {
    if (index < 8) {
        return (point){index & 1 ? 0.5 : -0.5, index & 2 ? 0.5 : -0.5, index & 4 ? 0.5 : -0.5};
    }
    return (point){floor(roll(d, -2, 3)) / 2, floor(roll(d, -2, 3)) / 2, floor(roll(d, -2, 3)) / 2};
}

static point cloud_point(dice *d, cloud_style style, uint32_t index, uint32_t count) {
    switch (style) {
    case CLOUD_BALL:
        return roll_direction(d);
    case CLOUD_GRAVEL:
        return (point){roll(d, -1, 1), roll(d, -1, 1), roll(d, -1, 1)};
    case CLOUD_LATTICE:
        return lattice_point(d, index);
    default:
        return prism_corner(index, count);
    }
}

void roll_cloud(dice *d, cloud_style style, double size, rtk_vec3 *points, uint32_t count) {
    size = 2 * STEP * round(size / (2 * STEP));
    solid frame = make_sphere(1, ZERO);
    if (style == CLOUD_SLANTED) {
        frame = turned(frame, roll_direction(d));
    }
    double shift = STEP * round(roll(d, 0, size / 4) / STEP);
    for (uint32_t i = 0; i < count; i++) {
        point at =
            placed(&frame, frame.center, point_add(ZERO, cloud_point(d, style, i, count), size));
        points[i] = rtk_vec3_from_doubles(at.x + shift, at.y - shift, at.z);
    }
}

rtk_baked *bake_points(const rtk_vec3 *points, uint32_t count) {
    rtk_hull_def def = rtk_hull_defaults();
    def.points = points;
    def.point_count = count;
    rtk_baked *hull = NULL;
    rtk_error error;
    expect(rtk_bake_hull(&def, NULL, &hull, NULL, &error) == RTK_OK, "%s", error.message);
    return hull;
}

solid hull_solid(const rtk_baked *hull, point scale) {
    rtk_shape_def shape = rtk_baked_shape(hull, rtk_vec3_from_doubles(scale.x, scale.y, scale.z));
    return rtk_solid_from(&shape.geometry);
}
