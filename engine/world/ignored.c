#include "engine/world/ignored.h"

#include <string.h>

#include <retick/contact_rules.h>

/* Whether the list, which may be null, has the id. `place` is where it is, or would go. */
static bool find_other(const ignored_record *list, rtk_id other, uint32_t *place) {
    uint32_t count = list != NULL ? list->count : 0;
    *place = 0;
    for (uint32_t end = count; *place < end;) {
        uint32_t middle = (*place + end) / 2;
        if (list->others[middle] < other) {
            *place = middle + 1;
        } else {
            end = middle;
        }
    }
    return *place < count && list->others[*place] == other;
}

/* A client in state mode may hear of one list before the other, so either will do. */
static bool is_ignored(const rtk_world *world, uint32_t a, uint32_t b) {
    const store *records = &world->records;
    uint32_t place = 0;
    return records->columns[RECORD_IGNORED].count > 0 &&
           (find_other(store_at(records, RECORD_IGNORED, a), store_key(records, b), &place) ||
            find_other(store_at(records, RECORD_IGNORED, b), store_key(records, a), &place));
}

/* It walks the joints of A. */
static bool joint_keeps_apart(const rtk_world *world, uint32_t a, uint32_t b) {
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, a)) {
        if (joint_partner(&world->index, end) == b && !world->index.joint_ends.items[end].collide) {
            return true;
        }
    }
    return false;
}

bool rtk_pass_through(const rtk_world *world, uint32_t a, uint32_t b) {
    bool a_has_fewer = body_at(world, a)->joint_count <= body_at(world, b)->joint_count;
    return joint_keeps_apart(world, a_has_fewer ? a : b, a_has_fewer ? b : a) ||
           is_ignored(world, a, b);
}

/* Adds the other to a body's list, or takes it out. */
static rtk_status list_other(rtk_world *world, rtk_id id, rtk_id other, bool listed) {
    const ignored_record *old = store_find(&world->records, RECORD_IGNORED, id);
    uint32_t place = 0;
    if (find_other(old, other, &place) == listed) {
        return RTK_OK;
    }
    uint32_t after = (old != NULL ? old->count : 0) - place - !listed;
    uint32_t count = place + listed + after;
    if (count == 0) {
        return done_if(rtk_store_remove(&world->records, RECORD_IGNORED, id));
    }
    if (count > RTK_MAX_IGNORED) {
        return RTK_LIMIT_REACHED;
    }
    ignored_record *list =
        rtk_edit(world, RECORD_IGNORED, id, sizeof *list + count * sizeof(rtk_id));
    if (list == NULL) {
        return RTK_NO_MEMORY;
    }
    list->count = count;
    if (old != NULL) {
        memcpy(list->others + count - after, old->others + old->count - after,
               after * sizeof(rtk_id));
    }
    if (listed) {
        list->others[place] = other;
    }
    return RTK_OK;
}

bool rtk_forget_ignored(rtk_world *world, rtk_id id) {
    const ignored_record *list = store_find(&world->records, RECORD_IGNORED, id);
    for (uint32_t i = 0; list != NULL && i < list->count; i++) {
        if (list_other(world, list->others[i], id, false) != RTK_OK) {
            return false;
        }
    }
    return list == NULL || rtk_store_remove(&world->records, RECORD_IGNORED, id);
}

rtk_status rtk_body_set_ignored(rtk_world *world, rtk_id a, rtk_id b, bool ignored) {
    uint32_t slot_a = find_body_slot(world, a);
    uint32_t slot_b = find_body_slot(world, b);
    if (slot_a == NO_SLOT || slot_b == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    if (a == b || is_ignored(world, slot_a, slot_b) == ignored) {
        return a == b ? RTK_BAD_ARGUMENT : RTK_OK;
    }
    transaction work = rtk_begin(world);
    rtk_status status = list_other(world, a, b, ignored);
    status = status == RTK_OK ? list_other(world, b, a, ignored) : status;
    status =
        status == RTK_OK ? done_if(rtk_wake(world, slot_a) && rtk_wake(world, slot_b)) : status;
    return rtk_finish(world, work, status);
}

bool rtk_body_ignores(const rtk_world *world, rtk_id a, rtk_id b) {
    uint32_t slot_a = find_body_slot(world, a);
    uint32_t slot_b = find_body_slot(world, b);
    return slot_a != NO_SLOT && slot_b != NO_SLOT && is_ignored(world, slot_a, slot_b);
}
