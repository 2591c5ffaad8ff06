#include "tools/import/primitives.h"

#include <math.h>

#include <retick/floats.h>

#define PI 3.14159265358979323846
#define LEAST_HALF 0.005      /* metres: of a radius or a half extent */
#define MOST_DISTORTION 0.001 /* between scales that count as equal */
#define MOST_SHEAR 0.0001     /* radians, between axes that count as square */

/* A circle of points, on a cap of unit radius. Two caps have no more points than a hull may. */
typedef struct latitude {
    double degrees;
    int points;
} latitude;

static const latitude flat_cap[] = {{0, 32}, {0, 0}};
static const latitude round_cap[] = {{0, 12}, {30, 12}, {60, 6}, {90, 1}, {0, 0}};

void primitive_around(collider *shape, extent box) {
    xyz half = extent_half(box);
    double radius = shape->kind == RTK_SHAPE_SPHERE ? xyz_largest(half) : fmax(half.x, half.z);
    shape->place.origin = affine_point(shape->place, extent_center(box));
    shape->half = shape->kind == RTK_SHAPE_BOX ? half : (xyz){radius, half.y, radius};
    if (shape->kind == RTK_SHAPE_SPHERE || shape->kind == RTK_SHAPE_CAPSULE) {
        shape->half.y = fmax(half.y - radius, 0);
    }
}

/* `side` is 1 for the top and -1 for the bottom. */
static void add_cap(import_job *job, const collider *shape, double radius, double side) {
    const latitude *circle = shape->kind == RTK_SHAPE_CYLINDER ? flat_cap : round_cap;
    for (; circle->points > 0; circle++) {
        double out = radius * cos(circle->degrees * PI / 180);
        double up = radius * sin(circle->degrees * PI / 180) + shape->half.y;
        for (int i = 0; i < circle->points; i++) {
            double angle = 2 * PI * i / circle->points;
            mesh_add_point(job, shape->mesh, (xyz){out * cos(angle), side * up, out * sin(angle)});
        }
    }
}

void primitive_taper(import_job *job, collider *shape, double top_radius) {
    shape->mesh = mesh_create(job, shape->name);
    add_cap(job, shape, shape->half.x, -1);
    add_cap(job, shape, top_radius, 1);
    shape->kind = RTK_SHAPE_HULL;
    job_warn(job, "made hulls of round shapes that are tapered or unevenly scaled", 1, shape->name);
}

static bool are_square(xyz a, xyz b) {
    return fabs(xyz_dot(a, b)) <= MOST_SHEAR * xyz_length(a) * xyz_length(b);
}

static bool are_alike(double a, double b) {
    return fabs(a - b) <= MOST_DISTORTION * a;
}

void primitive_settle(import_job *job, collider *shape) {
    affine place = shape->place;
    xyz scale = affine_scale(place);
    bool is_sheared = !are_square(place.x, place.y) || !are_square(place.y, place.z) ||
                      !are_square(place.z, place.x);
    if (shape->kind == RTK_SHAPE_BOX && is_sheared) {
        shape->kind = RTK_SHAPE_HULL;
        shape->mesh = mesh_create(job, shape->name);
        for (int i = 0; i < BOX_CORNERS; i++) {
            mesh_add_point(job, shape->mesh,
                           extent_corner(extent_around((xyz){0}, shape->half), i));
        }
    } else if (shape->kind != RTK_SHAPE_BOX &&
               (is_sheared || !are_alike(scale.x, scale.z) ||
                (shape->kind != RTK_SHAPE_CYLINDER && !are_alike(scale.x, scale.y)))) {
        primitive_taper(job, shape, shape->half.x);
    }
}

/* How far the shape reaches along a world axis, on which its own three have these lengths. */
static double reach_along(const collider *shape, xyz along) {
    double lengthwise = fabs(along.y) * shape->half.y;
    if (shape->kind == RTK_SHAPE_BOX) {
        return lengthwise + fabs(along.x) * shape->half.x + fabs(along.z) * shape->half.z;
    }
    along.y = shape->kind == RTK_SHAPE_CYLINDER ? 0 : along.y;
    return lengthwise + xyz_length(along) * shape->half.x;
}

extent primitive_bounds(const collider *shape) {
    affine a = shape->place;
    return extent_around(a.origin, (xyz){reach_along(shape, (xyz){a.x.x, a.y.x, a.z.x}),
                                         reach_along(shape, (xyz){a.x.y, a.y.y, a.z.y}),
                                         reach_along(shape, (xyz){a.x.z, a.y.z, a.z.z})});
}

static fix16_t at_least_the_least(double half, bool *raised) {
    bool is_thin = half < LEAST_HALF;
    *raised |= is_thin && half < LEAST_HALF * (1 - MOST_DISTORTION);
    return rtk_fix16_from_double(is_thin ? LEAST_HALF : half);
}

rtk_shape_def primitive_fit(import_job *job, const collider *shape) {
    xyz scale = affine_scale(shape->place);
    double half_height = shape->half.y * scale.y;
    bool is_flat_ended = shape->kind == RTK_SHAPE_BOX || shape->kind == RTK_SHAPE_CYLINDER;
    bool raised = false;
    rtk_shape_def fitted = rtk_sphere(at_least_the_least(shape->half.x * scale.x, &raised));
    rtk_geometry *geometry = &fitted.geometry;
    geometry->kind = shape->kind;
    geometry->half_height = is_flat_ended ? at_least_the_least(half_height, &raised)
                                          : rtk_fix16_from_double(half_height);
    geometry->half_extents = (rtk_vec3){geometry->radius, geometry->half_height,
                                        at_least_the_least(shape->half.z * scale.z, &raised)};
    job_warn(job, "thickened shapes to 1 cm", raised, shape->name);
    return fitted;
}
