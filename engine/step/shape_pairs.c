/* The pairs of shapes of two bodies that may meet in a pass. A compound is searched by its tree. */
#include "engine/state/compound.h"
#include "engine/step/triangle_contact.h"

/* A body as boxes in some frame. A lone shape has its swept bounds in the world's frame, and so has
 * nothing more to add for its motion. */
typedef struct boxed_body {
    const body_entry *entry;
    tree_pose pose;
    vec3 travel;    /* in the units of bounds, and the world's axes */
    int32_t margin; /* likewise */
} boxed_body;

static boxed_body boxed(const body_entry *entry) {
    if (!is_compound(entry->body)) {
        return (boxed_body){.entry = entry, .pose.axes = MAT3_IDENTITY};
    }
    const motion_cache *cache = &entry->motion->cache;
    return (boxed_body){entry, rtk_tree_pose(entry->body, entry->motion), travel_in_bounds(cache),
                        margin_in_bounds(cache)};
}

/* How the boxes of one body are taken to the tree of another. */
typedef struct view {
    const body_record *of;
    tree_pose pose;
    vec3 travel;
    int32_t margin;
} view;

static view view_from(const boxed_body *from, const boxed_body *to) {
    const mat3 *axes = &to->pose.axes;
    view made = {
        to->entry->body,
        {fine3_to_local(axes, fine3_sub(from->pose.origin, to->pose.origin)), mat3_transpose(axes)},
        mat3_to_local(axes, vec3_sub(from->travel, to->travel)),
        from->margin + to->margin};
    if (is_compound(from->entry->body)) {
        made.pose.axes = mat3_multiply(&made.pose.axes, &from->pose.axes);
    }
    return made;
}

static bounds seen_in(const view *v, const bounds *box) {
    bounds posed = rtk_posed_bounds(&v->pose, box);
    return bounds_sweep(&posed, v->margin, (vec3){0, 0, 0});
}

/* The ball around such a body is quicker than its bounds to take to another frame, and no looser by
 * much. */
static bool is_compact(const body_entry *entry) {
    const vec3 width = vec3_sub(entry->swept_bounds.high, entry->swept_bounds.low);
    return entry->type == RTK_BODY_DYNAMIC && entry->size < min32(min32(width.x, width.y), width.z);
}

static void list_near_ball(const boxed_body *body, const body_entry *visitor, shape_list *found) {
    const motion_record *motion = visitor->motion;
    const mat3 *axes = &body->pose.axes;
    const rtk_fine reach = visitor->body->cache.reach;
    bounds box = bounds_around(fine3_to_local(axes, fine3_sub(motion->center, body->pose.origin)),
                               (rtk_fine3){reach, reach, reach});
    box = bounds_sweep(&box, body->margin + margin_in_bounds(&motion->cache), (vec3){0, 0, 0});
    vec3 travel = mat3_to_local(axes, vec3_sub(travel_in_bounds(&motion->cache), body->travel));
    rtk_search_shape_tree(body->entry->body, &box, travel, found);
}

static void list_near(const boxed_body *body, const boxed_body *other, shape_list *found) {
    found->count = body->entry->body->shape_count;
    found->items[0] = 0;
    if (is_compound(body->entry->body) && is_compact(other->entry)) {
        list_near_ball(body, other->entry, found);
    } else if (is_compound(body->entry->body)) {
        const body_entry *visitor = other->entry;
        view v = view_from(other, body);
        bounds box =
            is_compound(visitor->body) ? rtk_bounds_of_tree(visitor->body) : visitor->swept_bounds;
        box = seen_in(&v, &box);
        rtk_search_shape_tree(v.of, &box, v.travel, found);
    }
}

typedef struct pair_walk {
    shape_pair *pair;
    pair_visitor *visit;
    pair_visitor *visit_surface;
    void *context;
} pair_walk;

static bool visit_row(const pair_walk *walk, uint8_t shape, const shape_list *others) {
    shape_pair *pair = walk->pair;
    pair->key.shape_a = shape;
    for (uint32_t k = 0; k < others->count; k++) {
        const shape_record *other = &pair->b->body->shapes[others->items[k]];
        pair->key.shape_b = others->items[k];
        if (shapes_can_meet(&pair->a->body->shapes[shape], other) &&
            !(is_convex(other) ? walk->visit : walk->visit_surface)(walk->context, pair)) {
            return false;
        }
    }
    return true;
}

static bool visit_rows_of_compound(const pair_walk *walk, const boxed_body *a, const boxed_body *b,
                                   const shape_list *own) {
    const view v = view_from(a, b);
    shape_list others;
    others.items[0] = 0;
    for (uint32_t i = 0; i < own->count; i++) {
        bounds box = rtk_bounds_of_leaf(a->entry->body, own->items[i]);
        box = seen_in(&v, &box);
        if (is_compound(v.of)) {
            rtk_search_shape_tree(v.of, &box, v.travel, &others);
        } else {
            box = bounds_sweep(&box, 0, v.travel);
            others.count = bounds_overlap(&box, &b->entry->swept_bounds) ? v.of->shape_count : 0;
        }
        if (!visit_row(walk, own->items[i], &others)) {
            return false;
        }
    }
    return true;
}

bool rtk_visit_each_pair(shape_pair *pair, pair_visitor *visit, pair_visitor *visit_surface,
                         void *context) {
    const pair_walk walk = {pair, visit, visit_surface, context};
    const boxed_body a = boxed(pair->a);
    const boxed_body b = boxed(pair->b);
    shape_list nearby;
    if (is_compound(pair->a->body)) {
        list_near(&a, &b, &nearby);
        return nearby.count == 0 || visit_rows_of_compound(&walk, &a, &b, &nearby);
    }
    list_near(&b, &a, &nearby);
    return pair->a->body->shape_count == 0 || visit_row(&walk, 0, &nearby);
}

static bool has_no_contact(void *context, shape_pair *pair) {
    (void)context;
    found_contact found;
    return !rtk_find_contact(pair, &found);
}

static bool is_clear_of_surface(void *context, shape_pair *pair) {
    (void)context;
    return !rtk_may_touch_surface(pair);
}

bool rtk_bodies_touch(const body_entry *a, const body_entry *b, const settings_record *settings) {
    for (uint32_t i = 0; i < a->motion->contact_count; i++) {
        if (contacts_of(a->motion)[i].other == b->id) {
            return true;
        }
    }
    return !visit_pairs(a, b, settings, has_no_contact, is_clear_of_surface, NULL);
}
