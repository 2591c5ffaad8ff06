#include "engine/query/search.h"

#include "engine/collide/surface.h"
#include "engine/query/touching_start.h"
#include "engine/state/compound.h"

enum {
    /* The trees are searched this much wider, which is far more than the error of a cast. So no hit
     * depends on their slack or their order. */
    CAST_PADDING = (1 << BOUNDS_BITS) / 256
};

typedef struct box_search {
    const rtk_world *world;
    const rtk_filter *filter;
    const bounds *box;
    part_visitor *visit;
    void *context;
} box_search;

typedef struct cast_search {
    const rtk_world *world;
    const rtk_filter *filter;
    const cast *moving;
    hit_visitor *visit;
    void *context;
    bounds origin;
    vec3 travel;  /* in the units of bounds */
    bounds swept; /* over the whole path */
    touching_start start;
    unit limit; /* the fraction of the length that is of interest */
} cast_search;

static bool passes(const rtk_filter *filter, const shape_record *shape) {
    return shape->kind != RTK_SHAPE_NONE && (shape->sensor ? filter->sensors : filter->solids) &&
           (shape->layers & filter->mask) != 0 && (filter->layers & shape->mask) != 0;
}

static void search_shape_by_box(const box_search *search, const body_entry *entry, uint32_t shape) {
    solid whole = solid_of(&entry->body->shapes[shape], entry->motion);
    bounds box = solid_bounds(&whole);
    if (!bounds_overlap(&box, search->box)) {
        return;
    }
    FOR_EACH_PART (at, &whole, search->box) {
        if (!search->visit(search->context, &(found_part){entry, shape, at.number, *at.part})) {
            break;
        }
    }
}

static bool search_body_by_box(void *context, uint32_t slot) {
    const box_search *search = context;
    const body_entry *entry = body_at(search->world, slot);
    if (entry->id == search->filter->ignore) {
        return true;
    }
    shape_list nearby;
    list_shapes_in(entry->body, entry->motion, search->box, &nearby);
    for (uint32_t i = 0; i < nearby.count; i++) {
        if (passes(search->filter, &entry->body->shapes[nearby.items[i]])) {
            search_shape_by_box(search, entry, nearby.items[i]);
        }
    }
    return true;
}

void rtk_search_box(const rtk_world *world, const bounds *box, const rtk_filter *filter,
                    part_visitor *visit, void *context) {
    box_search search = {world, filter, box, visit, context};
    rtk_index_query(&world->index, box, search_body_by_box, &search);
}

/* Rounded up. A fix16_t length has few enough bits for the division. */
static unit fraction_of(rtk_fine distance, rtk_fine length) {
    const int shift = FINE_BITS - FIX16_BITS;
    int64_t part = (min64(distance, length) >> shift) + 2;
    return (unit)min64(shift_up(part, UNIT_BITS) / ((length >> shift) + 1) + 1, UNIT_ONE);
}

static bool cast_against_part(cast_search *search, const solid *part, cast_hit *hit) {
    const cast *moving = search->moving;
    bool hits = is_point(&moving->solid)
                    ? rtk_cast_ray(part, moving->solid.center, moving->path, hit)
                    : is_facing(part, moving->solid.center) &&
                          rtk_cast_solid(part, &moving->solid, moving->path, hit);
    return hits && (!moving->may_start_on_surface || rtk_revise_hit(&search->start, part, hit));
}

/* Takes a ray's hit on a whole shape. If the ray does not merely slide along that part, narrows
 * `found` to it. */
static bool ray_hit_stands(cast_search *search, found_part *found, cast_hit *hit) {
    const cast *moving = search->moving;
    const shape_type *type = type_of(&found->solid);
    bool is_plain = !rtk_ray_may_touch(moving->path.direction, hit);
    if (type->is_convex) {
        return is_plain;
    }
    solid part = type->part(&found->solid, hit->part);
    if (!is_plain && moving->may_start_on_surface && !rtk_revise_hit(&search->start, &part, hit)) {
        return false;
    }
    found->number = hit->part;
    found->solid = part;
    return true;
}

static bool hit_precedes(const cast_hit *a, const cast_hit *b) {
    return a->distance != b->distance ? a->distance < b->distance : a->depth > b->depth;
}

/* A start inside one triangle must not hide the others from an exact cast. */
static bool cast_against_parts(cast_search *search, found_part *found, cast_hit *first) {
    const cast *moving = search->moving;
    const solid whole = found->solid;
    part_sweep along = {search->origin, moving->path.direction, moving->path.length};
    bool any = false;
    FOR_EACH_PART_ALONG (at, &whole, &search->swept, &along) {
        cast_hit hit;
        if (!cast_against_part(search, at.part, &hit)) {
            continue;
        }
        found_part part = {found->entry, found->shape, at.number, *at.part};
        if (hit.started_inside && !moving->may_start_on_surface && is_surface(&whole)) {
            search->visit(search->context, &part, &hit);
        } else if (!any || hit_precedes(&hit, first)) {
            *found = part;
            *first = hit;
            along.length = hit.distance;
            any = true;
        }
    }
    return any;
}

/* Finds the first hit on a shape, and narrows `found` to the part that has it. */
static bool cast_against(cast_search *search, found_part *found, cast_hit *first) {
    const cast *moving = search->moving;
    if (is_point(&moving->solid)) {
        bool hits = rtk_cast_ray(&found->solid, moving->solid.center, moving->path, first);
        if (!hits || ray_hit_stands(search, found, first)) {
            return hits;
        }
    }
    return cast_against_parts(search, found, first);
}

static unit search_body_by_cast(void *context, uint32_t slot) {
    cast_search *search = context;
    const body_entry *entry = body_at(search->world, slot);
    if (entry->id == search->filter->ignore) {
        return search->limit;
    }
    shape_list nearby;
    list_shapes_along(entry->body, entry->motion, &search->origin,
                      vec3_scale(search->travel, search->limit, UNIT_BITS), &nearby);
    for (uint32_t i = 0; i < nearby.count; i++) {
        const shape_record *shape = &entry->body->shapes[nearby.items[i]];
        if (!passes(search->filter, shape)) {
            continue;
        }
        found_part found = {entry, nearby.items[i], 0, solid_of(shape, entry->motion)};
        cast_hit hit;
        if (cast_against(search, &found, &hit)) {
            rtk_fine wanted = search->visit(search->context, &found, &hit);
            search->limit = fraction_of(wanted, search->moving->path.length);
        }
    }
    return search->limit;
}

void rtk_search_cast(const rtk_world *world, const cast *moving, const rtk_filter *filter,
                     hit_visitor *visit, void *context) {
    bounds box = solid_bounds(&moving->solid);
    box = bounds_sweep(&box, CAST_PADDING, (vec3){0, 0, 0});
    vec3 travel = fine3_narrow(fine3_along(moving->path.direction, moving->path.length),
                               FINE_BITS - BOUNDS_BITS);
    cast_search search = {world,
                          filter,
                          moving,
                          visit,
                          context,
                          box,
                          travel,
                          bounds_sweep(&box, 0, travel),
                          {.world = world, .filter = filter, .moving = moving},
                          UNIT_ONE};
    for (int kind = 0; kind < TREE_KINDS; kind++) {
        rtk_tree_sweep(&world->index.trees[kind], &box, travel, search.limit, search_body_by_cast,
                       &search);
    }
}
