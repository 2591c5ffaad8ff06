/* The public queries: their checks, and the order of their answers. */
#include <retick/scalar.h>

#include "engine/base/shortlist.h"
#include "engine/query/search.h"

static const rtk_filter default_filter = {.layers = UINT32_MAX, .mask = UINT32_MAX, .solids = true};

typedef struct hit_list {
    shortlist hits;
    rtk_fine length;
} hit_list;

typedef struct overlap_list {
    shortlist shapes;
    solid probe;
} overlap_list;

rtk_filter rtk_filter_defaults(void) {
    return default_filter;
}

/* Replaces a null filter with the default. */
static bool accept_filter(const rtk_filter **filter) {
    *filter = *filter != NULL ? *filter : &default_filter;
    return reserved_is_zero(*filter);
}

static rtk_status make_solid(const rtk_geometry *geometry, rtk_pose pose, solid *result) {
    if (geometry == NULL || !reserved_is_zero(geometry) || !rtk_geometry_is_whole(geometry) ||
        !rtk_shape_types[geometry->kind]->is_convex) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_quat q = pose.rotation;
    if ((q.x | q.y | q.z | q.w) == 0) {
        return RTK_BAD_ROTATION;
    }
    *result = rtk_solid_from(geometry);
    result->axes = mat3_from_quat(rtk_unit_rotation(q.x, q.y, q.z, q.w));
    result->center = fine3_add(fine3_from_fix16(pose.position),
                               fine3_to_world(&result->axes, rtk_solid_middle(result)));
    return rtk_solid_is_valid(result, LARGEST_SIZE) ? RTK_OK : RTK_BAD_SIZE;
}

static rtk_status make_cast(const solid *moving, rtk_ray ray, cast *path) {
    int64_t magnitude = 0;
    rtk_fine3 direction = {ray.direction.x, ray.direction.y, ray.direction.z};
    *path = (cast){
        *moving, {rtk_direction_of(direction, &magnitude), fine_from_fix16(ray.length)}, true};
    if (fine3_is_zero(direction)) {
        return RTK_BAD_DIRECTION;
    }
    return ray.length >= 0 ? RTK_OK : RTK_BAD_SIZE;
}

static bool shape_precedes(const void *first, const void *second) {
    const rtk_shape_ref *a = first;
    const rtk_shape_ref *b = second;
    return a->body != b->body ? a->body < b->body : a->shape < b->shape;
}

static bool hit_precedes(const void *first, const void *second) {
    const rtk_cast_hit *a = first;
    const rtk_cast_hit *b = second;
    return a->distance != b->distance ? a->distance < b->distance
                                      : shape_precedes(&a->shape, &b->shape);
}

static rtk_shape_ref name_of(const found_part *part) {
    rtk_shape_ref name = shape_ref_of(part->entry, part->shape);
    name.part = part->number;
    return name;
}

static rtk_cast_hit describe_hit(const found_part *part, const cast_hit *hit) {
    return (rtk_cast_hit){
        .shape = name_of(part),
        .point = fine3_to_fix16(hit->point),
        .normal = unit_to_fix16(hit->normal),
        .distance = fine_to_fix16(hit->distance),
        .inside = hit->started_inside,
        .depth = fine_to_fix16(hit->depth),
    };
}

static rtk_fine keep_closest(void *context, const found_part *part, const cast_hit *hit) {
    rtk_cast_hit *closest = context;
    rtk_cast_hit candidate = describe_hit(part, hit);
    if (closest->shape.body == 0 || hit_precedes(&candidate, closest)) {
        *closest = candidate;
    }
    return fine_from_fix16(closest->distance);
}

static rtk_fine list_hit(void *context, const found_part *part, const cast_hit *hit) {
    hit_list *list = context;
    rtk_cast_hit described = describe_hit(part, hit);
    rtk_shortlist_offer(&list->hits, &described);
    return list->length;
}

static rtk_status cast_closest(const rtk_world *world, const solid *moving, rtk_ray ray,
                               const rtk_filter *filter, rtk_cast_hit *hit) {
    if (world == NULL || hit == NULL || !accept_filter(&filter)) {
        return RTK_BAD_ARGUMENT;
    }
    cast path;
    rtk_status status = make_cast(moving, ray, &path);
    if (status == RTK_OK) {
        *hit = (rtk_cast_hit){0};
        rtk_search_cast(world, &path, filter, keep_closest, hit);
    }
    return status;
}

static rtk_status cast_all(const rtk_world *world, const solid *moving, rtk_ray ray,
                           const rtk_filter *filter, rtk_cast_hit *hits, uint32_t capacity,
                           uint32_t *count) {
    if (world == NULL || !is_buffer(hits, capacity, count) || !accept_filter(&filter)) {
        return RTK_BAD_ARGUMENT;
    }
    cast path;
    rtk_status status = make_cast(moving, ray, &path);
    if (status == RTK_OK) {
        hit_list list = {{hits, sizeof *hits, hit_precedes, capacity, 0},
                         fine_from_fix16(ray.length)};
        rtk_search_cast(world, &path, filter, list_hit, &list);
        rtk_shortlist_finish(&list.hits);
        *count = list.hits.offered;
    }
    return status;
}

rtk_status rtk_world_cast_ray(const rtk_world *world, rtk_ray ray, const rtk_filter *filter,
                              rtk_cast_hit *hit) {
    solid point = ball_at(fine3_from_fix16(ray.origin), 0);
    return cast_closest(world, &point, ray, filter, hit);
}

rtk_status rtk_world_cast_ray_all(const rtk_world *world, rtk_ray ray, const rtk_filter *filter,
                                  rtk_cast_hit *hits, uint32_t capacity, uint32_t *count) {
    solid point = ball_at(fine3_from_fix16(ray.origin), 0);
    return cast_all(world, &point, ray, filter, hits, capacity, count);
}

rtk_status rtk_world_cast_shape(const rtk_world *world, const rtk_geometry *geometry,
                                rtk_quat rotation, rtk_ray ray, const rtk_filter *filter,
                                rtk_cast_hit *hit) {
    solid moving;
    rtk_status status = make_solid(geometry, (rtk_pose){ray.origin, rotation}, &moving);
    return status == RTK_OK ? cast_closest(world, &moving, ray, filter, hit) : status;
}

rtk_status rtk_world_cast_shape_all(const rtk_world *world, const rtk_geometry *geometry,
                                    rtk_quat rotation, rtk_ray ray, const rtk_filter *filter,
                                    rtk_cast_hit *hits, uint32_t capacity, uint32_t *count) {
    solid moving;
    rtk_status status = make_solid(geometry, (rtk_pose){ray.origin, rotation}, &moving);
    return status == RTK_OK ? cast_all(world, &moving, ray, filter, hits, capacity, count) : status;
}

static bool list_overlap(void *context, const found_part *part) {
    overlap_list *list = context;
    bool overlaps = rtk_solids_overlap(&part->solid, &list->probe);
    if (overlaps) {
        rtk_shape_ref found = name_of(part);
        rtk_shortlist_offer(&list->shapes, &found);
    }
    return !overlaps;
}

rtk_status rtk_world_overlap(const rtk_world *world, const rtk_geometry *geometry, rtk_pose pose,
                             const rtk_filter *filter, rtk_shape_ref *shapes, uint32_t capacity,
                             uint32_t *count) {
    if (world == NULL || !is_buffer(shapes, capacity, count) || !accept_filter(&filter)) {
        return RTK_BAD_ARGUMENT;
    }
    overlap_list list = {.shapes = {shapes, sizeof *shapes, shape_precedes, capacity, 0}};
    rtk_status status = make_solid(geometry, pose, &list.probe);
    if (status == RTK_OK) {
        bounds box = solid_bounds(&list.probe);
        rtk_search_box(world, &box, filter, list_overlap, &list);
        rtk_shortlist_finish(&list.shapes);
        *count = list.shapes.offered;
    }
    return status;
}
