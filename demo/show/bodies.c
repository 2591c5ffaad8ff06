#include "demo/show/bodies.h"

#include <retick/rotation.h>
#include <retick/vehicle.h>

#include "demo/ui/theme.h"

static const float SENSOR_OPACITY = 0.25F;
static const float TYRE_WIDTH = 0.7F; /* over its radius */
static const rgba TYRE_COLOR = 0x3A3D5CFF;
static const float COOLING_RATE = 4;
static const float STRONGEST_TINT = 0.55F;

void draw_shape(struct shot *shot, const rtk_geometry *geometry, rtk_pose pose, struct coat coat) {
    struct solid solid = {to_quat(pose.rotation), to_vec3(pose.position),
                          to_vec3(geometry->half_extents), coat.color, coat.box};
    float radius = to_float(geometry->radius);
    float half_height = to_float(geometry->half_height);
    switch (geometry->kind) {
    case RTK_SHAPE_NONE:
        break;
    case RTK_SHAPE_BOX:
        shot_add(shot, solid);
        break;
    case RTK_SHAPE_SPHERE:
    case RTK_SHAPE_CAPSULE:
        solid.size = xyz(radius, half_height, 0);
        solid.pattern = geometry->kind == RTK_SHAPE_SPHERE ? coat.sphere : coat.capsule;
        shot_add(shot, solid);
        break;
    case RTK_SHAPE_CYLINDER:
        solid.size = xyz(radius, half_height, radius);
        solid.pattern = coat.sphere;
        shot_add_cylinder(shot, solid);
        break;
    default:
        solid.pattern = coat.box == PATTERN_CRATE ? PATTERN_PLAIN : coat.box;
        shot_add_baked(shot, geometry->baked, solid);
    }
}

static rtk_pose shape_pose(rtk_pose body, rtk_pose shape) {
    bool centred = shape.position.x == 0 && shape.position.y == 0 && shape.position.z == 0;
    bool upright = shape.rotation.x == 0 && shape.rotation.y == 0 && shape.rotation.z == 0;
    return centred && upright ? body : rtk_pose_mul(body, shape);
}

void draw_body(struct shot *shot, const rtk_world *world, rtk_id body, rtk_pose pose,
               struct coat coat) {
    rtk_body_properties properties;
    uint32_t count = 0;
    if (rtk_body_get_properties(world, body, &properties) == RTK_OK && properties.enabled) {
        rtk_body_get_shape_count(world, body, &count);
    }
    for (uint32_t index = 0; index < count; index++) {
        rtk_shape_def shape;
        if (rtk_body_get_shape(world, body, index, &shape) != RTK_OK ||
            (shape.layers != 0 && (shape.layers & ~coat.hidden_layers) == 0)) {
            continue;
        }
        struct coat worn = coat;
        worn.color = shape.sensor ? color_fade(COLOR_GOOD, SENSOR_OPACITY) : coat.color;
        draw_shape(shot, &shape.geometry, shape_pose(pose, shape.pose), worn);
    }
}

void draw_wheels(struct shot *shot, const rtk_world *world, const rtk_view *view, rtk_id body) {
    versors axis_to_axle = glms_quatv(GLM_PI_2f, xyz(0, 0, 1));
    for (uint32_t index = 0; index < rtk_vehicle_wheel_count(world, body); index++) {
        rtk_wheel wheel;
        rtk_pose pose;
        if (rtk_vehicle_get_wheel(world, body, index, &wheel) == RTK_OK &&
            rtk_view_get_wheel_pose(view, body, index, &pose) == RTK_OK) {
            float radius = to_float(wheel.radius);
            shot_add_cylinder(shot,
                              (struct solid){glms_quat_mul(to_quat(pose.rotation), axis_to_axle),
                                             to_vec3(pose.position),
                                             xyz(radius, TYRE_WIDTH * radius / 2, radius),
                                             TYRE_COLOR, PATTERN_BALL});
        }
    }
}

static void warm(struct heat *heat, size_t body) {
    while (heat->levels.count <= body) {
        list_append(&heat->levels, &(float){0}, sizeof(float));
    }
    ((float *)heat->levels.items)[body] = 1;
}

void heat_update(struct heat *heat, const rtk_view *view, float seconds) {
    float *levels = heat->levels.items;
    for (size_t i = 0; i < heat->levels.count; i++) {
        levels[i] = fmaxf(levels[i] - COOLING_RATE * seconds, 0);
    }
    uint32_t count = 0;
    const rtk_view_change *changes = rtk_view_changes(view, &count);
    for (uint32_t i = 0; i < count; i++) {
        if ((changes[i].flags & RTK_VIEW_RESIMULATED) != 0 && changes[i].body <= RTK_MAX_BODIES) {
            warm(heat, (size_t)changes[i].body);
        }
    }
}

float heat_level(const struct heat *heat, rtk_id body) {
    const float *levels = heat->levels.items;
    return body < heat->levels.count ? levels[body] : 0;
}

rgba heat_tint(const struct heat *heat, rtk_id body, rgba color) {
    float share = STRONGEST_TINT * heat_level(heat, body);
    return share > 0 ? color_mix(color, COLOR_RESIMULATED & (color | 0xFFFFFF00), share) : color;
}
