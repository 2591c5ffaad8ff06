/* All that is derived from the records to find things quickly. It follows them after every call,
 * step and rewind, and nothing about its order or its slack may reach a result. */
#ifndef RETICK_ENGINE_INDEX_H
#define RETICK_ENGINE_INDEX_H

#include "engine/base/sort.h"
#include "engine/broadphase/tree.h"
#include "engine/state/placement.h"
#include "engine/state/store.h"

typedef enum tree_kind {
    STATIC_TREE,
    MOVING_TREE,
    TREE_KINDS
} tree_kind;

typedef ARRAY(uint32_t) slot_list;

/* A body, by slot. Its leaf in the trees is its slot. */
typedef struct body_entry {
    bounds swept_bounds; /* a copy of the motion's */
    rtk_id id;
    const body_record *body; /* null if the slot holds no body */
    const motion_record *motion;
    const forces_record *forces; /* null if there are none */
    int32_t size;                /* the reach of its shapes, in the units of bounds */
    uint8_t type;
    bool enabled;
    bool collides; /* see body_cache */
    bool one_part; /* its only shape is solid and convex */
    bool placed;   /* in a tree */
    uint32_t joint_count;
    uint32_t first_joint_end;
} body_entry;

/* What the broad phase keeps of a moving body: see engine/step/neighbours.h. A static body's is
 * never touched, and so takes no memory. */
typedef struct vicinity {
    bounds leaf;      /* empty once it has left the tree */
    bounds announced; /* an earlier leaf, or empty: a body whose leaf overlaps it lists this one */
    slot_list neighbours;
    bool crowded; /* it has too many neighbours to list */
} vicinity;

/* One end of a joint, numbered 2 * slot + side, in its body's unordered list. */
typedef struct joint_end_entry {
    uint32_t body;
    uint32_t next;
    uint32_t previous;
    bool linked;
    bool collide; /* a copy of the joint's */
} joint_end_entry;

typedef struct world_index {
    const settings_record *settings;
    ARRAY(body_entry) bodies;
    ARRAY(vicinity) vicinities; /* likewise by slot */
    ARRAY(joint_end_entry) joint_ends;
    tree trees[TREE_KINDS];
    uint32_t kinematic_count;
    bitset awake;
    bitset driven;   /* the awake bodies that are not dynamic */
    bitset unsensed; /* the slots whose bodies changed since the sensors last looked */
    bitset sensors;  /* the bodies that have one */
    bitset unpaired; /* the bodies whose leaf moved since their neighbours were found */
    bitset revised;  /* the joints that changed, or whose bodies did, since the solver looked */
    bitset scratch;  /* of bodies; empty between calls */
} world_index;

static inline uint32_t slot_of_entry(const world_index *index, const body_entry *entry) {
    return (uint32_t)(entry - index->bodies.items);
}

/* A body's box in its tree. */
static inline const bounds *leaf_at(const world_index *index, uint32_t slot) {
    const body_entry *entry = &index->bodies.items[slot];
    return entry->type == RTK_BODY_STATIC ? &entry->swept_bounds
                                          : &index->vicinities.items[slot].leaf;
}

/* Makes room for a record of that kind in any slot below `slot_count`. */
bool rtk_index_reserve(world_index *index, const rtk_allocator *allocator, record_kind kind,
                       uint32_t slot_count);
void rtk_index_release(world_index *index, const rtk_allocator *allocator);

/* Catches up with the records. Needs no memory. */
void rtk_index_sync(world_index *index, store *records);

/* Catches up with the motion that a pass has given a body, if nothing else need change: the body
 * is dynamic, stays awake and keeps its leaf. Several threads may call it, for different slots. */
bool rtk_index_follow(world_index *index, const store *records, uint32_t slot);

/* After that has succeeded, on one thread: spares the next rtk_index_sync() the slot. */
static inline void mark_followed(world_index *index, store *records, uint32_t slot) {
    bitset_remove(&records->columns[RECORD_MOTION].unsynced, slot);
    bitset_add(&index->unsensed, slot);
}

/* Visits, in no defined order, each enabled body whose reach overlaps the box. */
void rtk_index_query(const world_index *index, const bounds *box, tree_visitor *visit,
                     void *context);

/* Visits a body's joints in no defined order. The joint's slot is `end / 2`. */
#define FOR_EACH_JOINT_END(end, index, entry)                                                      \
    for (uint32_t end = (entry)->first_joint_end, left_ = (entry)->joint_count; left_ > 0;         \
         (end) = (index)->joint_ends.items[end].next, left_--)

/* The slot of the body at a joint's other end. */
static inline uint32_t joint_partner(const world_index *index, uint32_t end) {
    return index->joint_ends.items[end ^ 1U].body;
}

#endif
