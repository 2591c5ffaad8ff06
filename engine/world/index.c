#include "engine/world/index.h"

/* A moving body's leaf has slack, so that it seldom has to move in the tree. */
enum {
    LARGEST_SLACK = (1 << BOUNDS_BITS) / 10,
    PASSES_AHEAD = 6,
};

static bool reserve_bodies(world_index *index, const rtk_allocator *allocator, uint32_t count) {
    if (count <= index->bodies.count) {
        return true;
    }
    bool reserved = array_reserve(allocator, &index->bodies, count) &&
                    array_reserve(allocator, &index->vicinities, count) &&
                    rtk_tree_reserve(&index->trees[STATIC_TREE], allocator, count) &&
                    rtk_tree_reserve(&index->trees[MOVING_TREE], allocator, count) &&
                    bitset_reserve(&index->awake, allocator, count) &&
                    bitset_reserve(&index->sensors, allocator, count) &&
                    bitset_reserve(&index->driven, allocator, count) &&
                    bitset_reserve(&index->unsensed, allocator, count) &&
                    bitset_reserve(&index->scratch, allocator, count) &&
                    bitset_reserve(&index->unpaired, allocator, count);
    if (reserved) {
        index->bodies.count = count;
    }
    return reserved;
}

bool rtk_index_reserve(world_index *index, const rtk_allocator *allocator, record_kind kind,
                       uint32_t slot_count) {
    if (kind == RECORD_JOINT) {
        return array_reserve(allocator, &index->joint_ends, (size_t)2 * slot_count) &&
               bitset_reserve(&index->revised, allocator, slot_count);
    }
    bool is_body = kind == RECORD_BODY || kind == RECORD_MOTION || kind == RECORD_FORCES;
    return !is_body || reserve_bodies(index, allocator, slot_count);
}

void rtk_index_release(world_index *index, const rtk_allocator *allocator) {
    for (uint32_t slot = 0; slot < index->bodies.count; slot++) {
        rtk_release(allocator, index->vicinities.items[slot].neighbours.items);
    }
    RELEASE_ALL(allocator, index->bodies.items, index->vicinities.items, index->joint_ends.items,
                index->awake.items, index->sensors.items, index->driven.items,
                index->unsensed.items, index->scratch.items, index->unpaired.items,
                index->revised.items);
    rtk_tree_release(&index->trees[STATIC_TREE], allocator);
    rtk_tree_release(&index->trees[MOVING_TREE], allocator);
}

static tree *tree_of(world_index *index, const body_entry *entry) {
    return &index->trees[entry->type == RTK_BODY_STATIC ? STATIC_TREE : MOVING_TREE];
}

static void remove_leaf(world_index *index, uint32_t slot) {
    body_entry *entry = &index->bodies.items[slot];
    if (!entry->placed) {
        return;
    }
    rtk_tree_remove(tree_of(index, entry), slot);
    entry->placed = false;
    if (entry->type != RTK_BODY_STATIC) {
        vicinity *around = &index->vicinities.items[slot];
        around->leaf = BOUNDS_EMPTY;
        around->neighbours.count = 0;
        around->crowded = false;
        bitset_remove(&index->unpaired, slot);
    }
}

static bool mark_unpaired(void *context, uint32_t slot) {
    world_index *index = context;
    bitset_add(&index->unpaired, slot);
    return true;
}

static void place_static(world_index *index, uint32_t slot) {
    body_entry *entry = &index->bodies.items[slot];
    entry->placed = true;
    rtk_tree_place(&index->trees[STATIC_TREE], slot, &entry->swept_bounds);
    rtk_tree_query(&index->trees[MOVING_TREE], &entry->swept_bounds, mark_unpaired, index);
}

static int32_t girth(const bounds *box) {
    vec3 size = vec3_sub(box->high, box->low);
    return size.x + size.y + size.z;
}

/* A leaf must hold the body's reach, and must shrink again after a fast body has slowed. */
static ALWAYS_INLINE bool leaf_fits(const bounds *leaf, const bounds *swept) {
    return bounds_contain(leaf, swept) && girth(leaf) <= 4 * girth(swept) + 6 * LARGEST_SLACK;
}

static void place_moving(world_index *index, uint32_t slot) {
    body_entry *entry = &index->bodies.items[slot];
    int32_t slack = min32(entry->size / 4, LARGEST_SLACK);
    vec3 ahead = vec3_scale(entry->motion->cache.travel, PASSES_AHEAD, ANCHOR_BITS - BOUNDS_BITS);
    ahead = fine3_narrow(fine3_clamp(vec3_widen(ahead), girth(&entry->swept_bounds) / 3), 0);
    vicinity *around = &index->vicinities.items[slot];
    around->leaf = bounds_sweep(&entry->swept_bounds, slack, ahead);
    if (!entry->placed) {
        around->announced = BOUNDS_EMPTY;
    }
    entry->placed = true;
    rtk_tree_place(&index->trees[MOVING_TREE], slot, &around->leaf);
    bitset_add(&index->unpaired, slot);
}

static bool has_one_part(const body_record *body) {
    const shape_record *shape = &body->shapes[0];
    return body->shape_count == 1 && is_solid(shape) && is_convex(shape);
}

static void sync_body(world_index *index, const store *records, uint32_t slot) {
    body_entry *entry = &index->bodies.items[slot];
    const body_record *body = store_at(records, RECORD_BODY, slot);
    rtk_id id = store_key(records, slot);
    if (body == NULL || body->type != entry->type || id != entry->id) {
        remove_leaf(index, slot);
    }
    entry->id = id;
    entry->body = body;
    entry->enabled = body != NULL && body->enabled;
    entry->collides = body != NULL && body->cache.collides;
    entry->one_part = body != NULL && has_one_part(body);
    index->kinematic_count -= entry->type == RTK_BODY_KINEMATIC;
    entry->type = body != NULL ? body->type : RTK_BODY_STATIC;
    index->kinematic_count += entry->type == RTK_BODY_KINEMATIC;
    entry->size = body != NULL ? (int32_t)(body->cache.reach >> (FINE_BITS - BOUNDS_BITS)) : 0;
    bitset_put(&index->sensors, slot, body != NULL && body->cache.has_sensor);
    FOR_EACH_JOINT_END (end, index, entry) {
        bitset_add(&index->revised, end / 2);
    }
    /* It may have begun to collide, and so to need its neighbours. */
    if (entry->placed && entry->type != RTK_BODY_STATIC) {
        bitset_add(&index->unpaired, slot);
    }
}

static void sync_motion(world_index *index, const store *records, uint32_t slot) {
    body_entry *entry = &index->bodies.items[slot];
    entry->motion = store_at(records, RECORD_MOTION, slot);
    prefetch_block(store_at(records, RECORD_MOTION, slot + LOOK_AHEAD), 3);
    bool exists = entry->body != NULL && entry->motion != NULL;
    entry->swept_bounds = exists ? entry->motion->cache.swept_bounds : BOUNDS_EMPTY;
    bool awake = exists && !is_asleep(entry->motion);
    bitset_put(&index->awake, slot, awake);
    bitset_put(&index->driven, slot, awake && entry->type != RTK_BODY_DYNAMIC);
    bitset_add(&index->unsensed, slot);
    if (!exists || bounds_is_empty(&entry->swept_bounds)) {
        remove_leaf(index, slot);
    } else if (entry->type == RTK_BODY_STATIC) {
        place_static(index, slot);
    } else if (!entry->placed ||
               !leaf_fits(&index->vicinities.items[slot].leaf, &entry->swept_bounds)) {
        place_moving(index, slot);
    }
}

bool rtk_index_follow(world_index *index, const store *records, uint32_t slot) {
    body_entry *entry = &index->bodies.items[slot];
    const motion_record *motion = store_at(records, RECORD_MOTION, slot);
    const bounds *swept = &motion->cache.swept_bounds;
    if (entry->type != RTK_BODY_DYNAMIC || !entry->placed || !bitset_has(&index->awake, slot) ||
        is_asleep(motion) || bounds_is_empty(swept) ||
        !leaf_fits(&index->vicinities.items[slot].leaf, swept)) {
        return false;
    }
    entry->motion = motion;
    entry->swept_bounds = *swept;
    return true;
}

static void sync_forces(world_index *index, const store *records, uint32_t slot) {
    index->bodies.items[slot].forces = store_at(records, RECORD_FORCES, slot);
}

static void unlink_end(world_index *index, uint32_t number) {
    joint_end_entry *ends = index->joint_ends.items;
    joint_end_entry *end = &ends[number];
    if (end->linked) {
        body_entry *entry = &index->bodies.items[end->body];
        ends[end->previous].next = end->next;
        ends[end->next].previous = end->previous;
        entry->first_joint_end = end->next;
        entry->joint_count--;
        end->linked = false;
    }
}

/* The ends at one body form a ring. */
static void link_end(world_index *index, uint32_t number, uint32_t body) {
    joint_end_entry *ends = index->joint_ends.items;
    body_entry *entry = &index->bodies.items[body];
    uint32_t next = entry->joint_count > 0 ? entry->first_joint_end : number;
    uint32_t previous = entry->joint_count > 0 ? ends[next].previous : number;
    ends[number] = (joint_end_entry){body, next, previous, true, false};
    ends[next].previous = number;
    ends[previous].next = number;
    entry->first_joint_end = number;
    entry->joint_count++;
}

static bool is_linked_to(const world_index *index, const store *records, uint32_t number,
                         rtk_id id) {
    const joint_end_entry *end = &index->joint_ends.items[number];
    return end->linked && store_key(records, end->body) == id &&
           store_at(records, RECORD_BODY, end->body) != NULL;
}

static void relink_joint(world_index *index, const store *records, uint32_t slot,
                         const joint_link *joint) {
    unlink_end(index, 2 * slot);
    unlink_end(index, 2 * slot + 1);
    if (joint == NULL) {
        return;
    }
    uint32_t a = rtk_id_map_find(&records->slot_of, joint->body_a);
    uint32_t b = rtk_id_map_find(&records->slot_of, joint->body_b);
    if (a < index->bodies.count && b < index->bodies.count) {
        link_end(index, 2 * slot, a);
        link_end(index, 2 * slot + 1, b);
    }
}

/* Most changes leave a joint between the same bodies. */
static void sync_joint(world_index *index, const store *records, uint32_t slot) {
    const joint_link *joint = store_at(records, RECORD_JOINT, slot);
    if (joint == NULL || !is_linked_to(index, records, 2 * slot, joint->body_a) ||
        !is_linked_to(index, records, 2 * slot + 1, joint->body_b)) {
        relink_joint(index, records, slot, joint);
    }
    for (uint32_t side = 0; side < 2; side++) {
        index->joint_ends.items[2 * slot + side].collide = joint != NULL && joint->collide;
    }
    bitset_add(&index->revised, slot);
}

typedef void slot_syncer(world_index *index, const store *records, uint32_t slot);

static ALWAYS_INLINE void sync_kind(world_index *index, store *records, record_kind kind,
                                    slot_syncer *sync) {
    column *of_kind = &records->columns[kind];
    bitset *unsynced = &of_kind->unsynced;
    uint32_t end = (of_kind->unsynced_end + WORD_BITS - 1) / WORD_BITS;
    of_kind->unsynced_end = 0;
    for (uint32_t word = of_kind->least_unsynced / WORD_BITS; word < end; word++) {
        for (uint64_t bits = unsynced->items[word]; bits != 0; bits &= bits - 1) {
            sync(index, records, word * WORD_BITS + lowest_bit(bits));
        }
        unsynced->items[word] = 0;
    }
}

static void sync_whole_body(world_index *index, const store *records, uint32_t slot) {
    sync_body(index, records, slot);
    sync_motion(index, records, slot);
}

void rtk_index_sync(world_index *index, store *records) {
    if (records->columns[RECORD_SETTINGS].unsynced_end != 0) {
        records->columns[RECORD_SETTINGS].unsynced_end = 0;
        index->settings = store_find(records, RECORD_SETTINGS, 0);
    }
    sync_kind(index, records, RECORD_BODY, sync_whole_body);
    sync_kind(index, records, RECORD_MOTION, sync_motion);
    sync_kind(index, records, RECORD_FORCES, sync_forces);
    sync_kind(index, records, RECORD_JOINT, sync_joint);
}

typedef struct reach_query {
    const world_index *index;
    const bounds *box;
    tree_visitor *visit;
    void *context;
    bool ended;
} reach_query;

static bool visit_if_reached(void *context, uint32_t slot) {
    reach_query *query = context;
    if (bounds_overlap(&query->index->bodies.items[slot].swept_bounds, query->box)) {
        query->ended = !query->visit(query->context, slot);
    }
    return !query->ended;
}

void rtk_index_query(const world_index *index, const bounds *box, tree_visitor *visit,
                     void *context) {
    reach_query query = {index, box, visit, context, bounds_is_empty(box)};
    for (int kind = 0; kind < TREE_KINDS && !query.ended; kind++) {
        rtk_tree_query(&index->trees[kind], box, visit_if_reached, &query);
    }
}
