/* The table of pair routines. */
#include "engine/collide/pair.h"

#include "engine/collide/cylinder.h"
#include "engine/collide/hull_pair.h"
#include "engine/collide/triangle.h"

static const pair_routines with_sphere = {rtk_separate_sphere, rtk_sphere_manifold, NULL};
static const pair_routines with_capsule = {rtk_separate_capsule, rtk_capsule_manifold, NULL};
static const pair_routines boxes = {rtk_separate_boxes, rtk_box_manifold, rtk_closest_of_boxes};
static const pair_routines hull_sphere = {rtk_separate_hulls, rtk_sphere_manifold, NULL};
static const pair_routines hull_capsule = {rtk_separate_hulls, rtk_hull_manifold, NULL};
static const pair_routines hulls = {rtk_separate_hulls, rtk_hull_manifold, rtk_closest_of_hulls};
static const pair_routines cylinder_sphere = {rtk_separate_sphere_from_cylinder,
                                              rtk_sphere_manifold, NULL};
static const pair_routines capsule_cylinder = {rtk_separate_cylinder_from_capsule,
                                               rtk_cylinder_capsule_manifold, NULL};
static const pair_routines cylinders = {rtk_separate_cylinders, rtk_cylinders_manifold, NULL};
static const pair_routines polyhedron_cylinder = {rtk_separate_cylinder_from_polyhedron,
                                                  rtk_cylinder_polyhedron_manifold, NULL};
static const pair_routines triangle_cylinder = {rtk_separate_cylinder_from_triangle,
                                                rtk_cylinder_triangle_manifold, NULL};
static const pair_routines triangle_sphere = {rtk_separate_triangle_and_sphere, rtk_sphere_manifold,
                                              NULL};
static const pair_routines triangle_capsule = {rtk_separate_triangle_and_capsule,
                                               rtk_triangle_and_capsule_manifold, NULL};
static const pair_routines polyhedron_triangle = {rtk_separate_polyhedron_and_triangle,
                                                  rtk_polyhedron_and_triangle_manifold,
                                                  rtk_closest_of_polyhedron_and_triangle};

const pair_routines *const rtk_pair_routines[SHAPE_KINDS][SHAPE_KINDS] = {
    [RTK_SHAPE_SPHERE] = {[RTK_SHAPE_SPHERE] = &with_sphere},
    [RTK_SHAPE_CAPSULE] = {[RTK_SHAPE_SPHERE] = &with_sphere,
                           [RTK_SHAPE_CAPSULE] = &with_capsule,
                           [RTK_SHAPE_CYLINDER] = &capsule_cylinder},
    [RTK_SHAPE_BOX] = {[RTK_SHAPE_SPHERE] = &with_sphere,
                       [RTK_SHAPE_CAPSULE] = &with_capsule,
                       [RTK_SHAPE_BOX] = &boxes,
                       [RTK_SHAPE_CYLINDER] = &polyhedron_cylinder,
                       [RTK_SHAPE_HULL] = &hulls,
                       [SHAPE_TRIANGLE] = &polyhedron_triangle},
    [RTK_SHAPE_CYLINDER] =
        {[RTK_SHAPE_SPHERE] = &cylinder_sphere, [RTK_SHAPE_CYLINDER] = &cylinders},
    [RTK_SHAPE_HULL] = {[RTK_SHAPE_SPHERE] = &hull_sphere,
                        [RTK_SHAPE_CAPSULE] = &hull_capsule,
                        [RTK_SHAPE_CYLINDER] = &polyhedron_cylinder,
                        [RTK_SHAPE_HULL] = &hulls,
                        [SHAPE_TRIANGLE] = &polyhedron_triangle},
    [SHAPE_TRIANGLE] = {[RTK_SHAPE_SPHERE] = &triangle_sphere,
                        [RTK_SHAPE_CAPSULE] = &triangle_capsule,
                        [RTK_SHAPE_CYLINDER] = &triangle_cylinder},
};
