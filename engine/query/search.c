#include "engine/query/search.h"

enum {
    /* The trees are searched this much wider, which is far more than the error of a cast. So no hit
     * depends on their slack or their order. */
    CAST_PADDING = (1 << BOUNDS_BITS) / 256
};

typedef struct box_search {
    const rtk_world *world;
    const rtk_filter *filter;
    const bounds *box;
    shape_visitor *visit;
    void *context;
} box_search;

typedef struct cast_search {
    const rtk_world *world;
    const rtk_filter *filter;
    const cast *moving;
    hit_visitor *visit;
    void *context;
    unit limit; /* the fraction of the length that is of interest */
} cast_search;

static bool passes(const rtk_filter *filter, const shape_record *shape) {
    return shape->kind != RTK_SHAPE_NONE && (shape->sensor ? filter->sensors : filter->solids) &&
           (shape->layers & filter->mask) != 0 && (filter->layers & shape->mask) != 0;
}

static found_shape find_shape(const body_entry *entry, uint32_t index) {
    return (found_shape){entry, index, solid_of(&entry->body->shapes[index], entry->motion)};
}

static bool search_body_by_box(void *context, uint32_t slot) {
    const box_search *search = context;
    const body_entry *entry = body_at(search->world, slot);
    if (entry->id == search->filter->ignore) {
        return true;
    }
    for (uint32_t i = 0; i < entry->body->shape_count; i++) {
        if (!passes(search->filter, &entry->body->shapes[i])) {
            continue;
        }
        found_shape shape = find_shape(entry, i);
        bounds box = solid_bounds(&shape.solid);
        if (bounds_overlap(&box, search->box)) {
            search->visit(search->context, &shape);
        }
    }
    return true;
}

void rtk_search_box(const rtk_world *world, const bounds *box, const rtk_filter *filter,
                    shape_visitor *visit, void *context) {
    box_search search = {world, filter, box, visit, context};
    rtk_index_query(&world->index, box, search_body_by_box, &search);
}

/* Rounded up. A fix16_t length has few enough bits for the division. */
static unit fraction_of(rtk_fine distance, rtk_fine length) {
    const int shift = FINE_BITS - FIX16_BITS;
    int64_t part = (min64(distance, length) >> shift) + 2;
    return (unit)min64(shift_up(part, UNIT_BITS) / ((length >> shift) + 1) + 1, UNIT_ONE);
}

static bool cast_against(const cast *moving, const solid *target, cast_hit *hit) {
    bool is_ray = moving->solid.kind == RTK_SHAPE_SPHERE && moving->solid.radius == 0;
    return is_ray ? rtk_cast_ray(target, moving->solid.center, moving->path, hit)
                  : rtk_cast_solid(target, &moving->solid, moving->path, hit);
}

static unit search_body_by_cast(void *context, uint32_t slot) {
    cast_search *search = context;
    const body_entry *entry = body_at(search->world, slot);
    if (entry->id == search->filter->ignore) {
        return search->limit;
    }
    for (uint32_t i = 0; i < entry->body->shape_count; i++) {
        if (!passes(search->filter, &entry->body->shapes[i])) {
            continue;
        }
        found_shape shape = find_shape(entry, i);
        cast_hit hit;
        if (cast_against(search->moving, &shape.solid, &hit)) {
            rtk_fine wanted = search->visit(search->context, &shape, &hit);
            search->limit = fraction_of(wanted, search->moving->path.length);
        }
    }
    return search->limit;
}

void rtk_search_cast(const rtk_world *world, const cast *moving, const rtk_filter *filter,
                     hit_visitor *visit, void *context) {
    cast_search search = {world, filter, moving, visit, context, UNIT_ONE};
    bounds box = solid_bounds(&moving->solid);
    box = bounds_sweep(&box, CAST_PADDING, (vec3){0, 0, 0});
    vec3 travel = fine3_narrow(fine3_along(moving->path.direction, moving->path.length),
                               FINE_BITS - BOUNDS_BITS);
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        rtk_tree_sweep(&world->index.trees[kind], &box, travel, search.limit, search_body_by_cast,
                       &search);
    }
}
