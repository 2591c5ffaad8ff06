#include "engine/shape/baked_set.h"

#include "engine/shape/baked.h"

uint32_t rtk_baked_set_place(const baked_set *set, rtk_content_name name) {
    uint32_t place = rtk_id_map_find(&set->places, name.low);
    bool found = place != NO_SLOT && same_name(set->members.items[place].baked->name, name);
    return found ? place : NO_SLOT;
}

const rtk_baked *rtk_baked_set_find(const baked_set *set, rtk_content_name name) {
    uint32_t place = rtk_baked_set_place(set, name);
    return place != NO_SLOT ? set->members.items[place].baked : NULL;
}

rtk_status rtk_baked_set_add(baked_set *set, const rtk_allocator *allocator,
                             const rtk_baked *baked) {
    uint64_t key = baked->name.low;
    if (rtk_id_map_find(&set->places, key) != NO_SLOT) {
        return rtk_baked_set_find(set, baked->name) != NULL ? RTK_OK : RTK_BAD_GEOMETRY;
    }
    uint32_t place = set->members.count;
    if (!array_reserve(allocator, &set->members, place + 1) ||
        !array_reserve(allocator, &set->maybe_unused, place + 1) ||
        !rtk_id_map_insert(&set->places, allocator, key, place)) {
        return RTK_NO_MEMORY;
    }
    array_append(&set->members, ((baked_member){.baked = baked, .listed = true}));
    array_append(&set->maybe_unused, key);
    rtk_baked_retain(baked);
    return RTK_OK;
}

static baked_member *member_of(const baked_set *set, uint64_t key) {
    return &set->members.items[rtk_id_map_find(&set->places, key)];
}

void rtk_baked_set_use(baked_set *set, rtk_content_name name) {
    member_of(set, name.low)->uses++;
}

void rtk_baked_set_end_use(baked_set *set, rtk_content_name name) {
    baked_member *member = member_of(set, name.low);
    if (--member->uses == 0 && !member->listed) {
        member->listed = true;
        array_append(&set->maybe_unused, name.low);
    }
}

/* The last member takes its place. */
static void remove_member(baked_set *set, baked_member *member) {
    const rtk_baked *removed = member->baked;
    *member = set->members.items[--set->members.count];
    rtk_id_map_move(&set->places, member->baked->name.low, (uint32_t)(member - set->members.items));
    rtk_id_map_remove(&set->places, removed->name.low);
    rtk_baked_release(removed);
}

void rtk_baked_set_prune(baked_set *set) {
    while (set->maybe_unused.count > 0) {
        baked_member *member = member_of(set, set->maybe_unused.items[--set->maybe_unused.count]);
        member->listed = false;
        if (member->uses == 0) {
            remove_member(set, member);
        }
    }
}

void rtk_baked_set_release(baked_set *set, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < set->members.count; i++) {
        rtk_baked_release(set->members.items[i].baked);
    }
    RELEASE_ALL(allocator, set->members.items, set->places.buckets, set->maybe_unused.items);
    *set = (baked_set){0};
}
