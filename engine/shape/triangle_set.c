#include "engine/shape/triangle_set.h"

#include <retick/hull.h>

#include "engine/shape/baked_file.h"
#include "engine/shape/box.h"

static const triangle_set *as_set(const rtk_baked *baked) {
    return baked != NULL && is_triangle_set(baked->kind) ? (const void *)baked : NULL;
}

uint32_t rtk_baked_triangle_count(const rtk_baked *baked) {
    return as_set(baked) != NULL ? as_set(baked)->part_count : rtk_hull_triangles(baked, NULL, 0);
}

static rtk_triangle triangle_of_hull(const rtk_baked *hull, uint32_t number) {
    rtk_vec3 vertices[RTK_MAX_HULL_VERTICES];
    uint32_t indices[3 * RTK_MAX_HULL_TRIANGLES];
    rtk_hull_vertices(hull, vertices, RTK_MAX_HULL_VERTICES);
    rtk_hull_triangles(hull, indices, number + 1);
    const uint32_t *corners = indices + (size_t)3 * number;
    return (rtk_triangle){
        .corners = {vertices[corners[0]], vertices[corners[1]], vertices[corners[2]]},
        .vertices = {corners[0], corners[1], corners[2]},
        .source = number,
        .material = rtk_numbered_material(0)};
}

rtk_status rtk_baked_get_triangle(const rtk_baked *baked, uint32_t part, rtk_triangle *triangle) {
    if (baked == NULL || triangle == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (part >= rtk_baked_triangle_count(baked)) {
        return RTK_NOT_FOUND;
    }
    const triangle_set *set = as_set(baked);
    if (set == NULL) {
        *triangle = triangle_of_hull(baked, part);
        return RTK_OK;
    }
    stored_triangle stored;
    uint32_t source = set->get(set, part, &stored);
    if (source == NO_SOURCE) {
        return RTK_NOT_FOUND;
    }
    *triangle =
        (rtk_triangle){.corners = {stored.corners[0], stored.corners[1], stored.corners[2]},
                       .vertices = {stored.vertices[0], stored.vertices[1], stored.vertices[2]},
                       .source = source,
                       .material = set->materials.entries[stored.material]};
    return RTK_OK;
}

/* A contact may name a part that is not there: its shape has been replaced, or a file is forged. */
static stored_triangle any_part(const triangle_set *set, uint32_t part) {
    stored_triangle stored;
    set->get(set, part < set->part_count ? part : 0, &stored);
    return stored;
}

rtk_material rtk_part_material(const rtk_baked *baked, uint32_t part, fix16_t friction,
                               fix16_t restitution) {
    const triangle_set *set = (const void *)baked;
    const material_table *table = &set->materials;
    rtk_material material = table->entries[table->count > 1 ? any_part(set, part).material : 0];
    material.friction = material.friction == RTK_FROM_SHAPE ? friction : material.friction;
    material.restitution =
        material.restitution == RTK_FROM_SHAPE ? restitution : material.restitution;
    return material;
}

void rtk_bound_set(triangle_set *set, rtk_vec3 low, rtk_vec3 high) {
    rtk_fine3 size = side_between(low, high);
    rtk_vec3 half = {(fix16_t)((size.x + 1) / 2), (fix16_t)((size.y + 1) / 2),
                     (fix16_t)((size.z + 1) / 2)};
    set->baked.half = half;
    set->baked.center = (rtk_vec3){low.x + half.x, low.y + half.y, low.z + half.z};
    set->grid.origin = low;
}

rtk_status rtk_finish_set(triangle_set *set, rtk_status status, const rtk_allocator *allocator,
                          rtk_baked **made, rtk_error *error) {
    if (status != RTK_OK) {
        rtk_baked_type(set->baked.kind)->destroy(&set->baked, allocator);
        return status;
    }
    status = rtk_baked_finish(&set->baked, allocator, error);
    if (status == RTK_OK) {
        *made = &set->baked;
    }
    return status;
}

/* Shapes */

bool rtk_set_is_valid(const solid *s, fix16_t largest) {
    return within(max32(max32(s->half.x, s->half.y), s->half.z), LEAST_SIZE, largest);
}

/* All that lies behind a triangle is solid, so a set is as thick as any body that it meets. */
shape_measures rtk_set_measures(const solid *s) {
    return (shape_measures){rtk_length_of(fine3_from_fix16(s->half)), LARGEST_MOVING_SIZE, 0};
}

rtk_fine3 rtk_set_extents(const solid *s) {
    return rtk_box_type.extents(s);
}

/* For a part that is prepared. */
static ALWAYS_INLINE void place(const solid *whole, bool scaled, bool turned,
                                const stored_triangle *stored, solid *part) {
    rtk_vec3 center = whole->baked->center;
    const rtk_vec3 *corners = stored->corners;
    rtk_vec3 scaled_corners[3];
    if (scaled) {
        scale_corners(whole, corners, scaled_corners);
        corners = scaled_corners;
        center = scaled_point(whole, center);
    }
    bool knows_normal = !scaled && !fine3_is_zero(vec3_widen(stored->normal));
    part->triangle.normal = knows_normal ? stored->normal : rtk_normal_of(corners);
    part->triangle.internal_edges = stored->internal_edges;
    part->triangle.internal_corners = stored->internal_corners;
    part->triangle.material = stored->material;
    bool keeps_angles = whole->scale.x == whole->scale.y && whole->scale.y == whole->scale.z;
    part->triangle.bends = keeps_angles ? stored->bends : 0;
    move_triangle(part, whole, turned, corners, center);
}

solid rtk_set_part(const solid *s, uint32_t number) {
    stored_triangle stored = any_part(set_of(s), number);
    solid part;
    prepare_triangle(&part, s);
    place(s, is_scaled(s), is_turned(s), &stored, &part);
    return part;
}

void rtk_arrive_at(part_cursor *at, uint32_t number, const stored_triangle *triangle) {
    place(at->shape, at->walk.scaled, at->walk.turned, triangle, &at->triangle);
    at->number = number;
}
