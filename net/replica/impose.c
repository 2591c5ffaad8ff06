/* Writing the host's records into a client's world. Each passes the same check as a record of a
 * snapshot, in a transaction that is undone if it fails, so a host cannot make the world unsound.
 */
#include <string.h>

#include <retick/joint.h>

#include "engine/snapshot/validate.h"
#include "engine/world/edit.h"
#include "net/replica/receiver.h"

static rtk_status check(const rtk_world *world, record_kind kind, uint64_t key, void *record) {
    if (record == NULL) {
        return RTK_NO_MEMORY;
    }
    return rtk_check_record(&world->records, (record_name){kind, key}, record).status;
}

uint64_t rtk_receiver_digest(replica_receiver *receiver, record_kind kind, uint64_t key) {
    if (!rtk_project_record(&receiver->layout.kinds[kind],
                            store_find(&receiver->world->records, kind, key), (id_filter){0},
                            &receiver->projection)) {
        receiver->failure = RTK_NO_MEMORY;
    }
    return rtk_projection_digest(kind, &receiver->projection);
}

/* A new version of the world's record, with its local fields as they were. Null if memory runs out.
 */
static void *overwrite(const replica_receiver *receiver, record_kind kind,
                       const held_record *held) {
    const kind_schema *plan = &receiver->layout.kinds[kind];
    size_t old_size = block_size(store_find(&receiver->world->records, kind, held->key));
    size_t size = plan->item == NULL && old_size > 0 ? old_size : held->bytes.size;
    void *record = rtk_edit(receiver->world, kind, held->key, size);
    if (record != NULL) {
        rtk_copy_travelling_fields(plan, held->bytes.words.items, record);
    }
    return record;
}

/* Notes what the world now has, so that a record which the engine refused or tidied does not count
 * as a misprediction for ever. */
static void note_result(replica_receiver *receiver, record_kind kind, held_record *held,
                        rtk_status status) {
    if (status != RTK_NO_MEMORY) {
        held->digest = status == RTK_OK ? rtk_receiver_digest(receiver, kind, held->key) : 0;
    }
}

/* So that the tick's next creation is likely to get the id that it gets on the host. */
static void count_past(rtk_world *world, rtk_id id) {
    rtk_seat creator = (rtk_seat)(id >> RTK_ID_COUNTER_BITS) - 1;
    if (creator < RTK_MAX_SEATS && rtk_world_next_id(world, creator) <= id) {
        (void)rtk_world_set_next_id(world, id + 1);
    }
}

/* Bodies */

static rtk_status check_body(const replica_receiver *receiver, rtk_id id, body_record *body) {
    rtk_status status = body != NULL
                            ? rtk_fetch_geometry(receiver->world, body, receiver->geometry, NULL)
                            : RTK_NO_MEMORY;
    return status == RTK_OK ? check(receiver->world, RECORD_BODY, id, body) : status;
}

/* It starts asleep, and so disturbs nothing, until the rest of its sample is taken. */
static rtk_status create_body(const replica_receiver *receiver, const held_body *held,
                              const sample *latest) {
    rtk_world *world = receiver->world;
    rtk_id id = held->record.key;
    body_record *body = overwrite(receiver, RECORD_BODY, &held->record);
    motion_record *motion = rtk_edit(world, RECORD_MOTION, id, sizeof *motion);
    if (body == NULL || motion == NULL) {
        return RTK_NO_MEMORY;
    }
    rtk_body_state state = rtk_local_state(held, latest);
    rtk_fine_quat q = state.rotation;
    motion->flags = MOTION_ASLEEP;
    motion->center = state.center;
    motion->rotation =
        latest->exact && rtk_is_unit_rotation(q) ? q : rtk_unit_rotation(q.x, q.y, q.z, q.w);
    rtk_status status = check_body(receiver, id, body);
    return status == RTK_OK ? check(world, RECORD_MOTION, id, motion) : status;
}

static rtk_status redefine_body(const replica_receiver *receiver, const held_body *held) {
    rtk_world *world = receiver->world;
    body_record *body = overwrite(receiver, RECORD_BODY, &held->record);
    rtk_status status = check_body(receiver, held->record.key, body);
    return status == RTK_OK ? rtk_redefine(world, find_body_slot(world, held->record.key), body)
                            : status;
}

void rtk_impose_body(replica_receiver *receiver, held_body *body, const sample *latest) {
    rtk_world *world = receiver->world;
    rtk_id id = body->record.key;
    /* The client may have predicted a joint where the host made a body. */
    (void)rtk_joint_destroy(world, id);
    bool exists = rtk_body_exists(world, id);
    transaction work = rtk_begin(world);
    rtk_status status =
        exists ? redefine_body(receiver, body) : create_body(receiver, body, latest);
    note_result(receiver, RECORD_BODY, &body->record, rtk_finish(world, work, status));
    count_past(world, id);
}

/* Records that travel with a sample */

static rtk_status write_extra(const replica_receiver *receiver, record_kind kind, rtk_id id,
                              const uint8_t *bytes) {
    rtk_world *world = receiver->world;
    const kind_schema *plan = &receiver->layout.kinds[kind];
    if (bytes[0] == 0) {
        return kind == RECORD_MOTION ? RTK_DAMAGED_DATA
                                     : done_if(rtk_store_remove(&world->records, kind, id));
    }
    size_t old_size = block_size(store_find(&world->records, kind, id));
    void *record = rtk_edit(world, kind, id, old_size > 0 ? old_size : plan->fields.size);
    if (record == NULL) {
        return RTK_NO_MEMORY;
    }
    uint8_t asleep = kind == RECORD_MOTION && is_asleep(record) ? MOTION_ASLEEP : 0;
    (void)rtk_fields_decode(&plan->fields, bytes + 1, plan->encoded_size, record);
    if (kind == RECORD_MOTION) {
        ((motion_record *)record)->flags |= asleep;
    }
    return check(world, kind, id, record);
}

/* The cache of a body's motion allows for its forces. */
static rtk_status derive_motion(rtk_world *world, rtk_id id) {
    uint32_t slot = find_body_slot(world, id);
    return slot != NO_SLOT ? rtk_put_motion(world, slot, body_at(world, slot)->motion, false)
                           : RTK_UNKNOWN_BODY;
}

void rtk_impose_extras(const replica_receiver *receiver, const held_body *body,
                       const uint8_t *extras, const uint8_t *own) {
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        const kind_schema *plan = &receiver->layout.kinds[kind];
        const uint8_t *bytes = extras + plan->extras_offset;
        bool moves_it = kind == RECORD_MOTION || kind == RECORD_FORCES;
        if (plan->route != ROUTE_SAMPLE || (moves_it && body->interpolated) ||
            memcmp(bytes, own + plan->extras_offset, 1 + plan->encoded_size) == 0) {
            continue;
        }
        transaction work = rtk_begin(receiver->world);
        rtk_status status = write_extra(receiver, (record_kind)kind, body->record.key, bytes);
        if (status == RTK_OK && kind == RECORD_FORCES) {
            status = derive_motion(receiver->world, body->record.key);
        }
        (void)rtk_finish(receiver->world, work, status);
    }
}

/* Other records */

static rtk_status write_record(const replica_receiver *receiver, record_kind kind,
                               const held_record *held) {
    rtk_world *world = receiver->world;
    void *record = overwrite(receiver, kind, held);
    rtk_status status = check(world, kind, held->key, record);
    if (status != RTK_OK || kind != RECORD_JOINT) {
        return status;
    }
    const joint_link *link = record;
    return done_if(rtk_wake(world, find_body_slot(world, link->body_a)) &&
                   rtk_wake(world, find_body_slot(world, link->body_b)));
}

/* A predicted joint that is not the host's joint of that id must not hand on its solver state. */
static void drop_other_joint(rtk_world *world, const held_record *held) {
    const joint_link *own = store_find(&world->records, RECORD_JOINT, held->key);
    const joint_link *hosts = (const void *)held->bytes.words.items;
    if (own != NULL && (own->body_a != hosts->body_a || own->body_b != hosts->body_b)) {
        (void)rtk_joint_destroy(world, held->key);
    }
}

void rtk_impose_record(replica_receiver *receiver, record_kind kind, held_record *record) {
    rtk_world *world = receiver->world;
    if (kind == RECORD_JOINT) {
        drop_other_joint(world, record);
        count_past(world, record->key);
    }
    transaction work = rtk_begin(world);
    rtk_status status = kind == RECORD_SETTINGS
                            ? rtk_adopt_settings(world, overwrite(receiver, kind, record))
                            : write_record(receiver, kind, record);
    note_result(receiver, kind, record, rtk_finish(world, work, status));
}

void rtk_remove_record(replica_receiver *receiver, record_kind kind, uint64_t key) {
    rtk_world *world = receiver->world;
    if (kind == RECORD_BODY) {
        (void)rtk_body_destroy(world, key);
    } else if (kind == RECORD_JOINT) {
        (void)rtk_joint_destroy(world, key);
    } else {
        transaction work = rtk_begin(world);
        (void)rtk_finish(world, work, done_if(rtk_store_remove(&world->records, kind, key)));
    }
}
