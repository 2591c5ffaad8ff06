/* A blast: an impulse on each dynamic body near a point. */
#include <retick/shortcuts.h>

#include "engine/query/search.h"
#include "engine/world/motion.h"

/* A body within the radius, and the nearest of its points. */
typedef struct caught_body {
    rtk_id id;
    uint32_t shape;
    solid_gap gap;
} caught_body;

typedef struct blast_search {
    const rtk_world *world;
    solid center;
    rtk_fine radius;
    ARRAY(caught_body) caught;
    bool had_memory;
} blast_search;

/* The shapes of one body are visited together, and in order. */
static bool catch_part(void *context, const found_part *part) {
    blast_search *search = context;
    if (part->entry->type != RTK_BODY_DYNAMIC) {
        return false;
    }
    caught_body found = {part->entry->id, part->shape,
                         rtk_gap_between(&search->center, &part->solid)};
    uint32_t count = search->caught.count;
    if (count > 0 && search->caught.items[count - 1].id == found.id) {
        caught_body *known = &search->caught.items[count - 1];
        *known = found.gap.distance < known->gap.distance ? found : *known;
    } else if (found.gap.distance < search->radius) {
        search->had_memory &= array_push(allocator_of(search->world), &search->caught, found);
    }
    return true;
}

/* A blast inside a body pushes its centre of mass away, and from that very point, upward. */
static rtk_status push(rtk_world *world, const rtk_blast *blast, const caught_body *caught) {
    const body_entry *entry = find_body(world, caught->id);
    bool inside = caught->gap.distance <= 0;
    rtk_fine3 point = inside ? entry->motion->center : caught->gap.point_b;
    int64_t length = 0;
    vec3 away = rtk_direction_of(fine3_sub(point, fine3_from_fix16(blast->center)), &length);
    away = length > 0 ? away : (vec3){0, UNIT_ONE, 0};

    rtk_wide impulse = rtk_mul_shift(entry->body->cache.mass, blast->speed, FIX16_BITS);
    impulse = blast->max_impulse > 0 ? min64(impulse, blast->max_impulse) : impulse;
    rtk_fine radius = fine_from_fix16(blast->radius);
    impulse = rtk_mul_div(impulse, radius - max64(caught->gap.distance, 0), radius);
    rtk_fine3 along = fine3_along(away, impulse);
    rtk_wide3 vector = {along.x, along.y, along.z};
    return inside ? rtk_body_add_impulse(world, caught->id, vector)
                  : rtk_body_add_impulse_at(world, caught->id, vector, fine3_to_fix16(point));
}

static rtk_status check_blast(const rtk_blast *blast, const rtk_filter *filter) {
    if (blast == NULL || !reserved_is_zero(blast) || !reserved_is_zero(filter)) {
        return RTK_BAD_ARGUMENT;
    }
    if (!fine3_within(fine3_from_fix16(blast->center), MAX_POSITION)) {
        return RTK_BAD_POSITION;
    }
    if (!within(blast->radius, 1, LARGEST_SIZE)) {
        return RTK_BAD_SIZE;
    }
    if (!within(fine_from_fix16(blast->speed), 0, MAX_SPEED)) {
        return RTK_BAD_SPEED;
    }
    return blast->max_impulse >= 0 ? RTK_OK : RTK_BAD_FORCE;
}

rtk_status rtk_world_blast(rtk_world *world, const rtk_blast *blast, const rtk_filter *filter) {
    rtk_filter chosen = filter != NULL ? *filter : rtk_filter_defaults();
    rtk_status status = check_blast(blast, &chosen);
    if (status != RTK_OK) {
        return status;
    }
    rtk_fine3 center = fine3_from_fix16(blast->center);
    blast_search search = {.world = world,
                           .center = ball_at(center, 0),
                           .radius = fine_from_fix16(blast->radius),
                           .had_memory = true};
    bounds box = bounds_around(center, (rtk_fine3){search.radius, search.radius, search.radius});
    rtk_search_box(world, &box, &chosen, catch_part, &search);

    transaction work = rtk_begin(world);
    status = done_if(search.had_memory);
    for (uint32_t i = 0; status == RTK_OK && i < search.caught.count; i++) {
        status = push(world, blast, &search.caught.items[i]);
    }
    rtk_release(allocator_of(world), search.caught.items);
    return rtk_finish(world, work, status);
}
