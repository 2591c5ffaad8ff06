/* Lists the matrices for an instanced mesh. src/engine/instances.ts knows both structs' layouts. */
#include "bindings/web/glue/boundary.h"

#include <stdlib.h>

#include <retick/fixed.h>
#include <retick/floats.h>
#include <retick/view.h>

typedef struct instance_query {
    uint64_t tag;
    const rtk_world *world;
    const rtk_view *view;   /* null takes the world's own poses */
    const rtk_baked *baked; /* null for any */
    rtk_shape_kind kind;    /* RTK_SHAPE_NONE lists bodies in place of shapes */
    uint32_t types;         /* a bit for each rtk_body_type */
    bool by_tag;
    bool sensors;
} instance_query;

typedef struct instance {
    rtk_id body;
    double tag;
    rtk_seat owner;
    float size[3];
    float matrix[16];
} instance;

#ifdef __wasm__
_Static_assert(sizeof(instance_query) == 32 && sizeof(instance) == 96, "as in instances.ts");
#endif

typedef struct instance_list {
    instance *items;
    uint32_t capacity;
    uint32_t count; /* of all, whether or not they fit */
} instance_list;

static const rtk_vec3 unscaled = {RTK_ONE, RTK_ONE, RTK_ONE};

static rtk_vec3 size_of(const rtk_geometry *geometry) {
    fix16_t radius = geometry->radius;
    switch (geometry->kind) {
    case RTK_SHAPE_SPHERE:
        return (rtk_vec3){radius, radius, radius};
    case RTK_SHAPE_CAPSULE:
        return (rtk_vec3){radius, geometry->half_height + radius, radius};
    case RTK_SHAPE_CYLINDER:
        return (rtk_vec3){radius, geometry->half_height, radius};
    default:
        return geometry->half_extents;
    }
}

/* What stretches the unit meshes that instances.ts describes. */
static rtk_vec3 scale_of(rtk_shape_kind kind, rtk_vec3 size) {
    switch (kind) {
    case RTK_SHAPE_NONE:
    case RTK_SHAPE_CAPSULE:
        return unscaled;
    case RTK_SHAPE_BOX:
        return rtk_vec3_add(size, size);
    case RTK_SHAPE_CYLINDER:
        return (rtk_vec3){size.x, 2 * size.y, size.z};
    default:
        return size;
    }
}

static void add_instance(instance_list *list, instance item, rtk_pose pose, rtk_shape_kind kind,
                         rtk_vec3 size) {
    if (list->count++ >= list->capacity) {
        return;
    }
    float scale[3];
    rtk_vec3_to_floats(scale_of(kind, size), scale);
    rtk_vec3_to_floats(size, item.size);
    rtk_pose_to_float_matrix(pose, item.matrix);
    for (int column = 0; column < 3; column++) {
        for (int row = 0; row < 3; row++) {
            item.matrix[4 * column + row] *= scale[column];
        }
    }
    list->items[list->count - 1] = item;
}

static bool get_pose(const instance_query *query, rtk_id id, rtk_pose *pose) {
    return (query->view != NULL ? rtk_view_get_pose(query->view, id, pose)
                                : rtk_body_get_pose(query->world, id, pose)) == RTK_OK;
}

static bool wants_shape(const instance_query *query, const rtk_shape_def *shape) {
    return shape->geometry.kind == query->kind && shape->sensor == query->sensors &&
           (query->baked == NULL || shape->geometry.baked == query->baked);
}

static void add_body(const instance_query *query, rtk_id id, instance_list *list) {
    rtk_body_properties body;
    if (rtk_body_get_properties(query->world, id, &body) != RTK_OK || !body.enabled ||
        (query->types >> body.type & 1) == 0 || (query->by_tag && body.tag != query->tag)) {
        return;
    }
    instance item = {.body = id, .tag = (double)body.tag, .owner = body.owner};
    rtk_pose pose;
    if (query->kind == RTK_SHAPE_NONE) {
        if (get_pose(query, id, &pose)) {
            add_instance(list, item, pose, query->kind, unscaled);
        }
        return;
    }
    rtk_shape_def shape;
    for (uint32_t i = 0; rtk_body_get_shape(query->world, id, i, &shape) == RTK_OK; i++) {
        if (wants_shape(query, &shape) && get_pose(query, id, &pose)) {
            rtk_vec3 size = size_of(&shape.geometry);
            add_instance(list, item, rtk_pose_mul(pose, shape.pose), query->kind, size);
        }
    }
}

/* Writes the first `capacity` instances, and sets `count` to how many there are in all. */
rtk_status WEB_EXPORT(instances)(const instance_query *query, instance *items, uint32_t capacity,
                                 uint32_t *count) {
    uint32_t bodies = rtk_world_bodies(query->world, NULL, 0);
    rtk_id *ids = malloc((bodies + 1) * sizeof *ids);
    if (ids == NULL) {
        return RTK_NO_MEMORY;
    }
    rtk_world_bodies(query->world, ids, bodies);
    instance_list list = {.items = items, .capacity = capacity};
    for (uint32_t i = 0; i < bodies; i++) {
        add_body(query, ids[i], &list);
    }
    free(ids);
    *count = list.count;
    return RTK_OK;
}
