/* The inside of a world, and how the engine's parts read and change it.
 *
 * A change goes like this, and may be nested in another:
 *
 *     transaction work = rtk_begin(world);
 *     thing *record = rtk_edit(world, RECORD_THING, id, sizeof *record);
 *     ...
 *     return rtk_finish(world, work, record != NULL ? RTK_OK : RTK_NO_MEMORY);
 *
 * Pointers to records last until the outermost rtk_finish(). The index catches up at every
 * rtk_finish(), not before, and pointers into it last until the next rtk_edit() of a new key. */
#ifndef RETICK_ENGINE_WORLD_H
#define RETICK_ENGINE_WORLD_H

#include <retick/event.h>
#include <retick/profile.h>

#include "engine/state/history.h"
#include "engine/world/index.h"
#include "engine/world/system.h"

struct rtk_world {
    store records;
    world_index index;
    history past;
    uint32_t open_transactions;

    /* What follows is not state. */
    ARRAY(rtk_event) events;
    ARRAY(rtk_id) simulated;
    rtk_step_stats stats;
    uint32_t memory_failures; /* of calls, which a game's tick has no way to report */
    rtk_simd simd;
    rtk_tasks tasks;
    rtk_profiler profiler;
    struct pass *pass; /* the step's working memory */
    const world_system *const *systems;
    void *system_memory[RECORD_KINDS]; /* each system's working memory, by its kind of record */
};

typedef struct transaction {
    journal_position begin;
} transaction;

transaction rtk_begin(rtk_world *world);

/* Keeps the changes if `status` is RTK_OK, and otherwise undoes them. Returns the status, which
 * during a visit to the past is RTK_BAD_STATE. */
rtk_status rtk_finish(rtk_world *world, transaction work, rtk_status status);

/* A new version of a record to write to, or null if memory runs out. It starts as the old one's
 * bytes, if there was one, and is zero beyond them. To remove one, use rtk_store_remove(). */
void *rtk_edit(rtk_world *world, record_kind kind, uint64_t key, size_t size);

/* Within a transaction: checks `*id`, or draws it from the owner's counter if it is 0. */
rtk_status rtk_claim_id(rtk_world *world, rtk_seat owner, rtk_id *id);

/* Within a transaction: wakes a body if it is dynamic and enabled. False if memory runs out. */
bool rtk_wake(rtk_world *world, uint32_t slot);

/* Adds to the step's events, in any order. Tags are filled in later. False if memory runs out. */
bool rtk_emit(rtk_world *world, const rtk_event *event);

/* Check a record against the valid range, then fill in its cache. */
rtk_status rtk_settings_derive(settings_record *settings);
rtk_status rtk_body_derive(body_record *body);

/* Fills in the cache of a motion that is within the valid range. */
void rtk_motion_derive(motion_record *motion, const forces_record *forces, const body_record *body,
                       const settings_record *settings);

static inline const rtk_allocator *allocator_of(const rtk_world *world) {
    return &world->records.allocator;
}

static inline void enter_phase(const rtk_world *world, rtk_step_phase phase) {
    if (world->profiler.enter != NULL) {
        world->profiler.enter(world->profiler.user, phase);
    }
}

static inline rtk_status done_if(bool had_memory) {
    return had_memory ? RTK_OK : RTK_NO_MEMORY;
}

static inline bool is_seat(rtk_seat seat) {
    return within(seat, RTK_NO_SEAT, RTK_MAX_SEATS - 1);
}

/* The value of a number_record, or 0 if there is none. */
static inline uint64_t number_of(const rtk_world *world, record_kind kind, uint64_t key) {
    const number_record *number = store_find(&world->records, kind, key);
    return number != NULL ? number->value : 0;
}

/* Within a transaction. False if memory runs out. */
bool rtk_set_number(rtk_world *world, record_kind kind, uint64_t key, uint64_t value);

/* NO_SLOT if there is no such body. */
static inline uint32_t find_body_slot(const rtk_world *world, rtk_id id) {
    uint32_t slot = rtk_id_map_find(&world->records.slot_of, id);
    return store_at(&world->records, RECORD_BODY, slot) != NULL ? slot : NO_SLOT;
}

static inline const body_entry *body_at(const rtk_world *world, uint32_t slot) {
    return &world->index.bodies.items[slot];
}

/* Null if there is no such body. */
static inline const body_entry *find_body(const rtk_world *world, rtk_id id) {
    uint32_t slot = find_body_slot(world, id);
    return slot != NO_SLOT ? body_at(world, slot) : NULL;
}

static inline rtk_shape_ref shape_ref_of(const body_entry *entry, uint32_t shape) {
    return (rtk_shape_ref){entry->id, entry->body->tag, entry->body->shapes[shape].tag, shape, 0};
}

rtk_body_properties rtk_properties_of(const body_record *body);

/* Lets the next frame reuse islands from another world that has run it from an equal state, and has
 * marks at both its ends. The result is the same either way. See engine/state/borrow.h. */
void rtk_world_borrow_frame(rtk_world *world, const rtk_world *lender);

/* Lists the bodies that the last step simulated rather than reused or left asleep. */
uint32_t rtk_world_simulated_bodies(const rtk_world *world, rtk_id *ids, uint32_t capacity);

#endif
