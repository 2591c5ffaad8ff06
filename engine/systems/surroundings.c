#include "engine/systems/surroundings.h"

#include <retick/joint.h>

#include "engine/base/shortlist.h"
#include "engine/world/ignored.h"
#include "engine/world/motion.h"
#include "engine/world/surface.h"
#include "fixed/trig.h"

enum {
    SLOPE_TOLERANCE = UNIT_ONE >> 12 /* lets it walk a slope of just the limit */
};

static rtk_fine3 gravity_on(const rtk_world *world, const body_record *body,
                            const character_record *record) {
    const settings_record *settings = world->index.settings;
    if (!has_own_up(record)) {
        return acceleration_of(NULL, body, settings);
    }
    rtk_fine strength = rtk_length_of(fine3_from_fix16(settings->gravity));
    strength = fine_multiply(strength, body->gravity_scale, FIX16_BITS);
    return without_locked(fine3_along(record->up, -strength), body->locks);
}

walker rtk_walker_of(const rtk_world *world, const body_entry *entry,
                     const character_record *record) {
    int32_t sine = 0;
    int32_t cosine = 0;
    rtk_sin_cos_fine(fine_from_fix16(record->max_slope), &sine, &cosine);
    return (walker){.world = world,
                    .entry = entry,
                    .capsule = solid_of(&entry->body->shapes[0], entry->motion),
                    .step_height = fine_from_fix16(record->step_height),
                    .least_up = (cosine >> (QUAT_BITS - UNIT_BITS)) - SLOPE_TOLERANCE,
                    .up = up_of(record),
                    .gravity = gravity_on(world, entry->body, record),
                    .ground = record->ground,
                    .ground_shape = record->ground_shape};
}

typedef struct touch_search {
    const walker *who;
    const solid *capsule;
    rtk_fine margin;
    shortlist nearest;
} touch_search;

static rtk_filter filter_for(const walker *who) {
    return filter_of(who->entry->id, &who->entry->body->shapes[0]);
}

/* `normal` points out of the part. */
static bool can_meet(const walker *who, const found_part *part, vec3 normal) {
    const world_index *index = &who->world->index;
    return !rtk_pass_through(who->world, slot_of_entry(index, who->entry),
                             slot_of_entry(index, part->entry)) &&
           rtk_one_way_allows((touching_part){part->entry, part->shape, part->number},
                              (touching_part){who->entry, 0, 0}, normal,
                              part->entry->id == who->ground && part->shape == who->ground_shape);
}

tie rtk_tie_to(const walker *who, const body_entry *other) {
    const world_index *index = &who->world->index;
    tie tightest = TIE_NONE;
    FOR_EACH_JOINT_END (end, index, who->entry) {
        rtk_joint_def joint;
        if (body_at(who->world, joint_partner(index, end)) == other &&
            rtk_joint_get(who->world, store_key(&who->world->records, end / 2), &joint) == RTK_OK) {
            bool slack = joint.kind == RTK_JOINT_DISTANCE &&
                         (!joint.limit.enabled || joint.limit.lower < joint.limit.upper);
            tightest = slack && tightest != TIE_RIGID ? TIE_SLACK : TIE_RIGID;
        }
    }
    return tightest;
}

typedef struct cover_search {
    const walker *who;
    rtk_fine3 center;
    rim_touch touch;
    found_part first;
} cover_search;

static bool consider_cover(void *context, const found_part *part) {
    cover_search *search = context;
    if ((search->first.entry == NULL || part_precedes(part, &search->first)) &&
        rtk_covers(&part->solid, &search->touch) && is_facing(&part->solid, search->center) &&
        can_meet(search->who, part, search->who->up)) {
        search->first = *part;
    }
    return true;
}

static bool is_on_rim(const found_part *part, vec3 normal) {
    return is_triangle(&part->solid) && !is_face_normal(&part->solid, normal);
}

bool rtk_find_cover(const walker *who, const found_part *part, rtk_fine3 center, rtk_fine3 point,
                    vec3 normal, found_part *cover) {
    if (!is_on_rim(part, normal)) {
        return false;
    }
    cover_search search = {who, center, rtk_rim_touch(&part->solid, point, normal), {0}};
    rtk_filter filter = filter_for(who);
    rtk_search_box(who->world, &search.touch.box, &filter, consider_cover, &search);
    *cover = search.first;
    return search.first.entry != NULL;
}

typedef struct face_search {
    const walker *who;
    solid point;
    rtk_fine reach;
    vec3 top;
} face_search;

/* An order that does not depend on the trees. */
static bool points_higher(const walker *who, vec3 a, vec3 b) {
    if (upness(who, a) != upness(who, b)) {
        return upness(who, a) > upness(who, b);
    }
    return a.y != b.y ? a.y > b.y : a.x != b.x ? a.x > b.x : a.z > b.z;
}

static bool consider_face(void *context, const found_part *part) {
    face_search *search = context;
    const solid *s = &part->solid;
    vec3 apart;
    if (is_triangle(s) && points_higher(search->who, triangle_normal(s), search->top) &&
        height_over_triangle(s, search->point.center) <= LARGEST_STEP &&
        rtk_separation_of(s, &search->point, &apart) <= search->reach) {
        search->top = triangle_normal(s);
    }
    return true;
}

vec3 rtk_find_top_face(const walker *who, rtk_fine3 point, rtk_fine reach) {
    face_search search = {who, ball_at(point, 0), reach, vec3_negate(who->up)};
    bounds box = bounds_around(point, (rtk_fine3){reach, reach, reach});
    rtk_filter filter = filter_for(who);
    rtk_search_box(who->world, &box, &filter, consider_face, &search);
    return search.top;
}

static bool is_ghost(const touch_search *search, const touch *t) {
    found_part cover;
    return is_on_rim(&t->part, t->gap.normal) &&
           (rtk_is_marked_internal(&t->part.solid, t->gap.normal) ||
            rtk_find_cover(search->who, &t->part, search->capsule->center, t->gap.point_a,
                           t->gap.normal, &cover));
}

static bool touch_precedes(const void *first, const void *second) {
    const touch *a = first;
    const touch *b = second;
    if (a->gap.distance != b->gap.distance) {
        return a->gap.distance < b->gap.distance;
    }
    return part_precedes(&a->part, &b->part);
}

static bool consider_touch(void *context, const found_part *part) {
    touch_search *search = context;
    if (!is_facing(&part->solid, search->capsule->center)) {
        return true;
    }
    touch found = {*part, rtk_gap_between(&part->solid, search->capsule)};
    if (found.gap.distance <= search->margin && can_meet(search->who, part, found.gap.normal) &&
        !is_ghost(search, &found)) {
        rtk_shortlist_offer(&search->nearest, &found);
    }
    return true;
}

void rtk_find_touches(const walker *who, const solid *capsule, rtk_fine margin,
                      touch_list *touches) {
    touch_search search = {
        who, capsule, margin, {touches->items, sizeof(touch), touch_precedes, MAX_TOUCHES, 0}};
    bounds box = solid_bounds(capsule);
    box = bounds_grow(&box, margin);
    rtk_filter filter = filter_for(who);
    rtk_search_box(who->world, &box, &filter, consider_touch, &search);
    touches->count = rtk_shortlist_finish(&search.nearest);
}

static rtk_fine shorten(void *context, const found_part *part, const cast_hit *hit) {
    clearance_search *search = context;
    if (!can_meet(search->who, part, hit->normal)) {
        return search->distance;
    }
    if (hit->started_inside) {
        search->started_inside = true;
    } else if (hit->distance < search->distance ||
               (hit->distance == search->distance &&
                upness(search->who, hit->normal) > search->up)) {
        search->distance = hit->distance;
        search->up = upness(search->who, hit->normal);
    }
    return search->distance;
}

clearance_search rtk_cast_for(const walker *who, const solid *moving, cast_path path) {
    clearance_search search = {who, path.length, -UNIT_ONE, false};
    rtk_filter filter = filter_for(who);
    rtk_search_cast(who->world, &(cast){*moving, path, false}, &filter, shorten, &search);
    return search;
}
