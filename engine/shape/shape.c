/* The table of the kinds of shape, and what they share. */
#include "engine/shape/shape.h"

#include <retick/baked.h>
#include <retick/fixed.h>

#include "engine/shape/box.h"
#include "engine/shape/capsule.h"
#include "engine/shape/cylinder.h"
#include "engine/shape/height_field.h"
#include "engine/shape/hull.h"
#include "engine/shape/mesh.h"
#include "engine/shape/sphere.h"
#include "engine/shape/triangle.h"

enum {
    WATER_DENSITY = RTK_INT(1000),
    USUAL_FRICTION = RTK_MILLI(600),
};

const shape_type *const rtk_shape_types[SHAPE_KINDS] = {
    [RTK_SHAPE_SPHERE] = &rtk_sphere_type,
    [RTK_SHAPE_CAPSULE] = &rtk_capsule_type,
    [RTK_SHAPE_BOX] = &rtk_box_type,
    [RTK_SHAPE_CYLINDER] = &rtk_cylinder_type,
    [RTK_SHAPE_HULL] = &rtk_hull_type,
    [RTK_SHAPE_MESH] = &rtk_mesh_type,
    [RTK_SHAPE_HEIGHT_FIELD] = &rtk_height_field_type,
    [SHAPE_TRIANGLE] = &rtk_triangle_type,
};

bool rtk_geometry_is_whole(const rtk_geometry *geometry) {
    uint32_t kind = (uint32_t)geometry->kind;
    return is_public_kind(kind) &&
           (!is_baked_kind(kind) ||
            (geometry->baked != NULL && rtk_baked_kind(geometry->baked) == geometry->kind));
}

solid rtk_solid_from(const rtk_geometry *geometry) {
    solid made = {.axes = MAT3_IDENTITY, .kind = geometry->kind};
    if (made.kind != RTK_SHAPE_NONE) {
        type_of(&made)->take_geometry(&made, geometry);
    }
    return made;
}

static bool scale_is_valid(const solid *s, fix16_t largest) {
    return min32(min32(s->scale.x, s->scale.y), s->scale.z) > 0 &&
           max32(max32(s->half.x, s->half.y), s->half.z) <= largest &&
           fine3_within(rtk_solid_middle(s), fine_from_fix16(LARGEST_SIZE));
}

bool rtk_solid_is_valid(const solid *s, fix16_t largest) {
    return (!is_baked_kind(s->kind) || scale_is_valid(s, largest)) &&
           type_of(s)->is_valid(s, largest);
}

bool rtk_only_part(part_cursor *at) {
    at->part = at->shape;
    at->finished = true;
    return true;
}

solid rtk_itself(const solid *s, uint32_t number) {
    (void)number;
    return *s;
}

rtk_shape_def rtk_default_shape(rtk_geometry geometry) {
    return (rtk_shape_def){.geometry = geometry,
                           .pose = rtk_pose_identity(),
                           .friction = USUAL_FRICTION,
                           .density = WATER_DENSITY,
                           .layers = 1,
                           .mask = UINT32_MAX};
}
