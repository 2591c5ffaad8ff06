#include "tools/import/space.h"

#include <float.h>
#include <math.h>

#include <retick/floats.h>
#include <retick/rotation.h>

const affine AFFINE_IDENTITY = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
const extent EXTENT_EMPTY = {{DBL_MAX, DBL_MAX, DBL_MAX}, {-DBL_MAX, -DBL_MAX, -DBL_MAX}};

static double lesser(double a, double b) {
    return a < b ? a : b;
}

static double greater(double a, double b) {
    return a > b ? a : b;
}

double xyz_length(xyz v) {
    return sqrt(xyz_dot(v, v));
}

double xyz_largest(xyz v) {
    return greater(fabs(v.x), greater(fabs(v.y), fabs(v.z)));
}

bool xyz_is_finite(xyz v) {
    return fabs(v.x) <= DBL_MAX && fabs(v.y) <= DBL_MAX && fabs(v.z) <= DBL_MAX;
}

rtk_vec3 xyz_to_fixed(xyz v) {
    return rtk_vec3_from_doubles(v.x, v.y, v.z);
}

xyz xyz_from_fixed(rtk_vec3 v) {
    return (xyz){rtk_fix16_to_double(v.x), rtk_fix16_to_double(v.y), rtk_fix16_to_double(v.z)};
}

xyz affine_vector(affine a, xyz v) {
    return xyz_add(xyz_add(xyz_times(a.x, v.x), xyz_times(a.y, v.y)), xyz_times(a.z, v.z));
}

xyz affine_point(affine a, xyz p) {
    return xyz_add(affine_vector(a, p), a.origin);
}

affine affine_after(affine outer, affine inner) {
    return (affine){affine_vector(outer, inner.x), affine_vector(outer, inner.y),
                    affine_vector(outer, inner.z), affine_point(outer, inner.origin)};
}

double affine_determinant(affine a) {
    return xyz_dot(a.x, xyz_cross(a.y, a.z));
}

/* By Cramer's rule. */
affine affine_inverse(affine a) {
    double determinant = affine_determinant(a);
    double factor = determinant != 0 ? 1 / determinant : HUGE_VAL;
    xyz u = xyz_times(xyz_cross(a.y, a.z), factor);
    xyz v = xyz_times(xyz_cross(a.z, a.x), factor);
    xyz w = xyz_times(xyz_cross(a.x, a.y), factor);
    affine inverse = {{u.x, v.x, w.x}, {u.y, v.y, w.y}, {u.z, v.z, w.z}, {0, 0, 0}};
    inverse.origin = xyz_times(affine_vector(inverse, a.origin), -1);
    return inverse;
}

bool affine_is_finite(affine a) {
    return xyz_is_finite(a.x) && xyz_is_finite(a.y) && xyz_is_finite(a.z) &&
           xyz_is_finite(a.origin);
}

xyz affine_scale(affine a) {
    return (xyz){xyz_length(a.x), xyz_length(a.y), xyz_length(a.z)};
}

affine affine_from_parts(xyz position, const double rotation[4], xyz scale) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    double square = x * x + y * y + z * z + w * w;
    double k = square > 0 ? 2 / square : 0;
    xyz first = {1 - k * (y * y + z * z), k * (x * y + z * w), k * (x * z - y * w)};
    xyz second = {k * (x * y - z * w), 1 - k * (x * x + z * z), k * (y * z + x * w)};
    xyz third = {k * (x * z + y * w), k * (y * z - x * w), 1 - k * (x * x + y * y)};
    return (affine){xyz_times(first, scale.x), xyz_times(second, scale.y),
                    xyz_times(third, scale.z), position};
}

affine affine_from_pose(rtk_pose pose, xyz scale) {
    rtk_quat q = pose.rotation;
    return affine_from_parts(xyz_from_fixed(pose.position), (double[]){q.x, q.y, q.z, q.w}, scale);
}

/* Shepperd's method: of the four ways to read a quaternion from a matrix, the one whose divisor is
 * largest. `q` is that quaternion times a factor. */
static void quaternion_of(xyz x, xyz y, xyz z, double q[4]) {
    const double ways[4][4] = {
        {1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    int best = 3;
    for (int i = 0; i < 3; i++) {
        best = ways[i][i] > ways[best][best] ? i : best;
    }
    for (int i = 0; i < 4; i++) {
        q[i] = ways[best][i];
    }
}

rtk_quat affine_rotation(affine a) {
    xyz x = xyz_cross(a.y, a.z);
    if (!(xyz_length(x) > 0 && xyz_is_finite(x))) {
        return rtk_quat_identity();
    }
    x = xyz_times(x, 1 / xyz_length(x));
    xyz y = xyz_times(a.y, 1 / xyz_length(a.y));
    double q[4];
    quaternion_of(x, y, xyz_cross(x, y), q);
    double length = copysign(sqrt(q[0] * q[0] + q[1] * q[1] + q[2] * q[2] + q[3] * q[3]), q[3]);
    return (rtk_quat){rtk_fix16_from_double(q[0] / length), rtk_fix16_from_double(q[1] / length),
                      rtk_fix16_from_double(q[2] / length), rtk_fix16_from_double(q[3] / length)};
}

affine affine_rigid(affine a) {
    /* A scene's reader normalises what it is given, which may change the last bit. */
    rtk_pose turned = {.rotation = rtk_quat_normalize(affine_rotation(a))};
    affine rigid = affine_from_pose(turned, (xyz){1, 1, 1});
    rigid.origin = a.origin;
    return rigid;
}

extent extent_with(extent box, xyz point) {
    return extent_union(box, (extent){point, point});
}

extent extent_union(extent a, extent b) {
    return (extent){
        {lesser(a.least.x, b.least.x), lesser(a.least.y, b.least.y), lesser(a.least.z, b.least.z)},
        {greater(a.greatest.x, b.greatest.x), greater(a.greatest.y, b.greatest.y),
         greater(a.greatest.z, b.greatest.z)}};
}

extent extent_around(xyz center, xyz half) {
    return (extent){xyz_sub(center, half), xyz_add(center, half)};
}

extent extent_after(affine a, extent box) {
    extent moved = EXTENT_EMPTY;
    for (int i = 0; i < BOX_CORNERS; i++) {
        moved = extent_with(moved, affine_point(a, extent_corner(box, i)));
    }
    return moved;
}

xyz extent_corner(extent box, int corner) {
    return (xyz){(corner & 1) != 0 ? box.greatest.x : box.least.x,
                 (corner & 2) != 0 ? box.greatest.y : box.least.y,
                 (corner & 4) != 0 ? box.greatest.z : box.least.z};
}

xyz extent_center(extent box) {
    return xyz_times(xyz_add(box.least, box.greatest), 0.5);
}

xyz extent_half(extent box) {
    return xyz_times(xyz_sub(box.greatest, box.least), 0.5);
}

double extent_reach(extent box) {
    return greater(xyz_largest(box.least), xyz_largest(box.greatest));
}

bool extent_holds(extent outer, extent inner) {
    xyz below = xyz_sub(inner.least, outer.least);
    xyz above = xyz_sub(outer.greatest, inner.greatest);
    return below.x >= 0 && below.y >= 0 && below.z >= 0 && above.x >= 0 && above.y >= 0 &&
           above.z >= 0;
}
