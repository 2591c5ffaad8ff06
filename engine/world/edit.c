#include "engine/world/edit.h"

#include <string.h>

motion_record *rtk_edit_motion(rtk_world *world, uint32_t slot) {
    store *records = &world->records;
    return rtk_store_edit(records, RECORD_MOTION, store_key(records, slot),
                          block_size(store_at(records, RECORD_MOTION, slot)));
}

forces_record *rtk_edit_forces(rtk_world *world, uint32_t slot) {
    store *records = &world->records;
    return rtk_store_edit(records, RECORD_FORCES, store_key(records, slot), sizeof(forces_record));
}

void rtk_rouse(motion_record *motion, const body_record *body) {
    bool moves = body->enabled && body->type != RTK_BODY_STATIC;
    if (is_asleep(motion) && is_free(body)) {
        motion->flags |= MOTION_WOKEN;
        motion->still_substeps = 0;
    }
    /* One that cannot move still needs a step to end the contacts that it owns. */
    if (moves || motion->contact_count > 0) {
        motion->flags &= (uint8_t)~MOTION_ASLEEP;
    }
}

bool rtk_wake(rtk_world *world, uint32_t slot) {
    const body_record *body = store_at(&world->records, RECORD_BODY, slot);
    const motion_record *present = store_at(&world->records, RECORD_MOTION, slot);
    if (body == NULL || !is_free(body) || (!is_asleep(present) && present->still_substeps == 0)) {
        return true;
    }
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion != NULL) {
        rtk_rouse(motion, body);
        motion->still_substeps = 0;
    }
    return motion != NULL;
}

typedef struct waking {
    rtk_world *world;
    uint32_t cause;
    bool succeeded;
} waking;

static bool wake_other(void *context, uint32_t slot) {
    waking *wake = context;
    wake->succeeded = wake->succeeded && (slot == wake->cause || rtk_wake(wake->world, slot));
    return wake->succeeded;
}

bool rtk_wake_around(rtk_world *world, uint32_t slot, const bounds *box) {
    waking wake = {world, slot, true};
    rtk_index_query(&world->index, box, wake_other, &wake);
    FOR_EACH_JOINT_END (end, &world->index, body_at(world, slot)) {
        wake_other(&wake, joint_partner(&world->index, end));
    }
    return wake.succeeded;
}

rtk_status rtk_put_motion(rtk_world *world, uint32_t slot, const motion_record *wanted,
                          bool disturbs) {
    transaction work = rtk_begin(world);
    store *records = &world->records;
    const body_record *body = store_at(records, RECORD_BODY, slot);
    bool feels_forces = is_free(body) && !is_asleep(wanted);
    motion_record *motion = rtk_edit_motion(world, slot);
    if (motion == NULL ||
        (!feels_forces && !rtk_store_remove(records, RECORD_FORCES, store_key(records, slot)))) {
        return rtk_finish(world, work, RTK_NO_MEMORY);
    }
    *motion = *wanted;
    rtk_motion_derive(motion, store_at(records, RECORD_FORCES, slot), body, world->index.settings);
    bool woken = !disturbs || (rtk_wake_around(world, slot, &body_at(world, slot)->swept_bounds) &&
                               rtk_wake_around(world, slot, &motion->cache.swept_bounds));
    return rtk_finish(world, work, done_if(woken));
}

rtk_status rtk_change_body(rtk_world *world, rtk_id id, body_change *apply, const void *value) {
    uint32_t slot = find_body_slot(world, id);
    if (slot == NO_SLOT) {
        return RTK_UNKNOWN_BODY;
    }
    const body_record *old = body_at(world, slot)->body;
    transaction work = rtk_begin(world);
    body_record *body = rtk_edit(world, RECORD_BODY, id, block_size(old));
    if (body == NULL) {
        return rtk_finish(world, work, RTK_NO_MEMORY);
    }
    apply(body, value);
    /* A game may say the same in every frame, and that must not keep bodies awake. */
    bool same = memcmp(body, old, block_size(old)) == 0;
    return rtk_finish(world, work, same ? RTK_OK : rtk_redefine(world, slot, body));
}
