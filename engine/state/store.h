/* The records of a world, and the journal of their changes.
 *
 * A record's bytes are never overwritten. A change makes a new version and journals the two
 * pointers, so saving, undoing and redoing it costs the same whatever its size. The one journal
 * serves history, island reuse, and calls that must fail whole. */
#ifndef RETICK_ENGINE_STORE_H
#define RETICK_ENGINE_STORE_H

#include "engine/base/id_map.h"
#include "engine/base/pool.h"
#include "engine/shape/baked_set.h"
#include "engine/state/records.h"

/* The records of one kind, by slot. A record's *cell* is its item in each of the three arrays. */
typedef struct column {
    ARRAY(void *) versions;       /* null where there is no such record */
    ARRAY(uint64_t) hashes;       /* each one's part of the store's hash */
    ARRAY(uint32_t) last_changes; /* where the journal may hold its latest change; a hint */
    bitset live;
    bitset unsynced;         /* changed since the index, or the kind's system, last looked */
    uint32_t least_unsynced; /* the slots of `unsynced` lie from this */
    uint32_t unsynced_end;   /* up to this, which is 0 if there are none */
    bitset unhashed;         /* changed since the last hash */
    uint32_t count;
} column;

/* Records of all kinds with one key share a slot, for as long as they or the journal need it. */
typedef struct slot_info {
    uint64_t key;
    uint32_t users;
    uint32_t next_free;
} slot_info;

/* While a change is applied it owns `before`. Once undone it owns `after`. */
typedef struct change {
    void *before;
    void *after;
    uint32_t slot;
    uint32_t island; /* in a pass: the position, within it, of its island's first change */
    uint32_t before_size;
    uint8_t kind;
    bool looked_further; /* in a pass: the result read bodies beyond this one's swept bounds */
    bool uses_geometry;  /* its versions count among the uses of the store's `geometry` */
} change;

/* Counts every change ever journalled. */
typedef uint64_t journal_position;

enum {
    LIKENESSES = 256
};

typedef struct store {
    rtk_allocator allocator;
    pool blocks; /* with a shelf for each thread, and one more */
    id_map slot_of;
    ARRAY(slot_info) slots;
    uint32_t free_slots; /* how many are linked from `first_free` */
    uint32_t first_free;
    column columns[RECORD_KINDS];
    uint64_t hash;
    baked_set geometry; /* all that any version of a body names, in the journal or out of it */
    uint32_t
        likenesses[LIKENESSES]; /* by a hash of a body: the slot of the last such one; a hint */

    ARRAY(change) changes;
    journal_position first_stored; /* of changes.items[0] */
    journal_position begin;        /* the changes before this are forgotten */
    journal_position open;         /* the changes from here on may be merged */
    size_t journal_bytes;
} store;

typedef uint64_t record_hasher(record_kind kind, uint64_t key, const void *record);

void rtk_store_release(store *records);

/* The record in a slot, or null. block_size() gives its size. */
static inline const void *store_at(const store *records, record_kind kind, uint32_t slot) {
    const column *of_kind = &records->columns[kind];
    return slot < of_kind->versions.count ? of_kind->versions.items[slot] : NULL;
}

static inline uint64_t store_key(const store *records, uint32_t slot) {
    return records->slots.items[slot].key;
}

static inline const void *store_find(const store *records, record_kind kind, uint64_t key) {
    return store_at(records, kind, rtk_id_map_find(&records->slot_of, key));
}

static inline journal_position journal_end(const store *records) {
    return records->first_stored + records->changes.count;
}

static inline change *journal_at(const store *records, journal_position position) {
    return &records->changes.items[position - records->first_stored];
}

/* Installs a new version of `size` bytes: the old one's, as far as they go, then zeros. */
void *rtk_store_edit(store *records, record_kind kind, uint64_t key, size_t size);

/* False if memory runs out. A record that does not exist is left so. */
bool rtk_store_remove(store *records, record_kind kind, uint64_t key);

/* Makes room for that many more calls of rtk_store_replace(). */
bool rtk_store_reserve(store *records, size_t changes);

/* Makes sure that a slot in use has a cell of that kind. False if memory runs out. */
bool rtk_store_reserve_cell(store *records, record_kind kind, uint32_t slot);

/* Installs a block of the pool, or null, in a cell that is there. */
change *rtk_store_replace(store *records, record_kind kind, uint32_t slot, void *version);

/* Shows the versions from before, or after, the changes since `position`. The journal stays. */
void rtk_store_show_before(store *records, journal_position position);
void rtk_store_show_after(store *records, journal_position position);

/* Undoes the changes since `position` and takes them out of the journal. The caller must copy them
 * from where the result points before the next change, and discard each in the end. */
change *rtk_store_undo(store *records, journal_position position);
void rtk_store_discard(store *records, const change *undone, size_t count);

/* Counts the baked geometry of the bodies that were written since `position`, once they are final.
 * Freeing a version ends its uses. */
void rtk_store_count_geometry(store *records, journal_position position);

/* Lets each body that was written since `position`, and is final, use the memory of an equal one.
 * Pointers to those versions end. */
void rtk_store_share_bodies(store *records, journal_position position);

/* Joins the changes since `position` to earlier open ones of the same records. */
void rtk_store_merge(store *records, journal_position position);

/* Frees the versions from before `position`. */
void rtk_store_forget(store *records, journal_position position);

/* Returns how many slots there are, and writes the lowest `capacity` of their keys in order. */
uint32_t rtk_list_keys(const store *records, const bitset *slots, uint64_t *keys,
                       uint32_t capacity);

/* The sum of every record's hash. It visits only what changed since the last call. */
uint64_t rtk_store_hash(store *records, record_hasher *hash_record);

#endif
