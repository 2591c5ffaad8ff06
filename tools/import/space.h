/* Points, boxes and transforms in double precision, in which a level is worked on until it is
 * rounded to fixed point. */
#ifndef RETICK_TOOLS_IMPORT_SPACE_H
#define RETICK_TOOLS_IMPORT_SPACE_H

#include <stdbool.h>

#include <retick/types.h>

typedef struct xyz {
    double x, y, z;
} xyz;

/* The images of the three axes, and of the origin. */
typedef struct affine {
    xyz x, y, z, origin;
} affine;

typedef struct extent {
    xyz least, greatest;
} extent;

enum {
    BOX_CORNERS = 8
};

extern const affine AFFINE_IDENTITY;
extern const extent EXTENT_EMPTY;

static inline xyz xyz_add(xyz a, xyz b) {
    return (xyz){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline xyz xyz_sub(xyz a, xyz b) {
    return (xyz){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline xyz xyz_times(xyz v, double factor) {
    return (xyz){v.x * factor, v.y * factor, v.z * factor};
}

static inline double xyz_dot(xyz a, xyz b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline xyz xyz_cross(xyz a, xyz b) {
    return (xyz){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double xyz_length(xyz v);
double xyz_largest(xyz v); /* the greatest magnitude of its three numbers */
bool xyz_is_finite(xyz v);
rtk_vec3 xyz_to_fixed(xyz v);
xyz xyz_from_fixed(rtk_vec3 v);

xyz affine_vector(affine a, xyz v);
xyz affine_point(affine a, xyz p);
affine affine_after(affine outer, affine inner);
affine affine_inverse(affine a); /* not finite if `a` flattens space */
bool affine_is_finite(affine a);
double affine_determinant(affine a); /* negative for a mirror */
xyz affine_scale(affine a);          /* the lengths of its axes */

/* Scales, then turns by a quaternion (x, y, z, w) of any length, then moves. */
affine affine_from_parts(xyz position, const double rotation[4], xyz scale);
affine affine_from_pose(rtk_pose pose, xyz scale);

/* The rotation that is left of `a` without its scale, shear and mirror. It keeps the y axis. */
rtk_quat affine_rotation(affine a);

/* That rotation, about the origin of `a`. */
affine affine_rigid(affine a);

extent extent_with(extent box, xyz point);
extent extent_union(extent a, extent b);
extent extent_around(xyz center, xyz half);
extent extent_after(affine a, extent box); /* holds the box's corners */
xyz extent_corner(extent box, int corner);
xyz extent_center(extent box);
xyz extent_half(extent box);
double extent_reach(extent box); /* from the origin, along any axis */
bool extent_holds(extent outer, extent inner);

#endif
