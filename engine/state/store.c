#include "engine/state/store.h"

#include <string.h>

#include "engine/base/shortlist.h"

void rtk_store_release(store *records) {
    const rtk_allocator *allocator = &records->allocator;
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        column *of_kind = &records->columns[kind];
        RELEASE_ALL(allocator, of_kind->versions.items, of_kind->hashes.items,
                    of_kind->last_changes.items, of_kind->live.items, of_kind->unsynced.items,
                    of_kind->unhashed.items);
    }
    RELEASE_ALL(allocator, records->changes.items, records->slots.items, records->slot_of.buckets);
    rtk_baked_set_release(&records->geometry, allocator);
    rtk_pool_release(&records->blocks, allocator);
}

bool rtk_store_reserve_cell(store *records, record_kind kind, uint32_t slot) {
    const rtk_allocator *allocator = &records->allocator;
    column *of_kind = &records->columns[kind];
    if (slot < of_kind->versions.count) {
        return true;
    }
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): it is an array of pointers. */
    bool reserved = array_reserve(allocator, &of_kind->versions, slot + 1) &&
                    array_reserve(allocator, &of_kind->hashes, slot + 1) &&
                    array_reserve(allocator, &of_kind->last_changes, slot + 1) &&
                    bitset_reserve(&of_kind->live, allocator, slot + 1) &&
                    bitset_reserve(&of_kind->unsynced, allocator, slot + 1) &&
                    bitset_reserve(&of_kind->unhashed, allocator, slot + 1);
    if (reserved) {
        of_kind->versions.count = slot + 1;
    }
    return reserved;
}

/* The key's slot, with a cell of that kind. NO_SLOT if memory runs out. */
static uint32_t claim_slot(store *records, record_kind kind, uint64_t key) {
    uint32_t slot = rtk_id_map_find(&records->slot_of, key);
    if (slot != NO_SLOT) {
        return rtk_store_reserve_cell(records, kind, slot) ? slot : NO_SLOT;
    }
    slot = records->free_slots > 0 ? records->first_free : records->slots.count;
    if (!array_reserve(&records->allocator, &records->slots, slot + 1) ||
        !rtk_store_reserve_cell(records, kind, slot) ||
        !rtk_id_map_insert(&records->slot_of, &records->allocator, key, slot)) {
        return NO_SLOT;
    }
    if (records->free_slots > 0) {
        records->free_slots--;
        records->first_free = records->slots.items[slot].next_free;
    } else {
        records->slots.count++;
    }
    records->slots.items[slot] = (slot_info){.key = key};
    return slot;
}

static void leave_slot(store *records, uint32_t slot) {
    slot_info *info = &records->slots.items[slot];
    if (--info->users == 0) {
        rtk_id_map_remove(&records->slot_of, info->key);
        info->next_free = records->first_free;
        records->first_free = slot;
        records->free_slots++;
    }
}

static ALWAYS_INLINE void mark_unsynced(column *of_kind, uint32_t slot) {
    bitset_add(&of_kind->unsynced, slot);
    if (of_kind->unsynced_end == 0 || slot < of_kind->least_unsynced) {
        of_kind->least_unsynced = slot;
    }
    if (slot >= of_kind->unsynced_end) {
        of_kind->unsynced_end = slot + 1;
    }
}

/* A change that names the cell always keeps its slot in use meanwhile. */
static ALWAYS_INLINE void show(store *records, const change *of, void *version) {
    column *of_kind = &records->columns[of->kind];
    void **place = &of_kind->versions.items[of->slot];
    if ((*place == NULL) != (version == NULL)) {
        uint32_t difference = version != NULL ? 1 : UINT32_MAX;
        of_kind->count += difference;
        records->slots.items[of->slot].users += difference;
        bitset_put(&of_kind->live, of->slot, version != NULL);
    }
    *place = version;
    mark_unsynced(of_kind, of->slot);
    bitset_add(&of_kind->unhashed, of->slot);
}

bool rtk_store_reserve(store *records, size_t changes) {
    return array_reserve(&records->allocator, &records->changes, records->changes.count + changes);
}

change *rtk_store_replace(store *records, record_kind kind, uint32_t slot, void *version) {
    void *before = records->columns[kind].versions.items[slot];
    change *made = &records->changes.items[records->changes.count++];
    *made = (change){before, version, slot, 0, block_size(before), (uint8_t)kind, false, false};
    records->slots.items[slot].users++;
    records->journal_bytes += sizeof(change) + made->before_size;
    show(records, made, version);
    return made;
}

/* Records that seldom change keep to the pool's last shelf. Among the others, each would hold on to
 * a page that its neighbours have left. */
static uint32_t shelf_for(const store *records, record_kind kind, uint64_t key) {
    const body_record *body = kind == RECORD_MOTION ? store_find(records, RECORD_BODY, key) : NULL;
    bool lasts = kind == RECORD_BODY || (body != NULL && body->type == RTK_BODY_STATIC);
    return lasts ? records->blocks.shelf_count - 1 : 0;
}

void *rtk_store_edit(store *records, record_kind kind, uint64_t key, size_t size) {
    if (!rtk_store_reserve(records, 1)) {
        return NULL;
    }
    uint8_t *version = rtk_pool_take_from(&records->blocks, shelf_for(records, kind, key),
                                          &records->allocator, size);
    uint32_t slot = version != NULL ? claim_slot(records, kind, key) : NO_SLOT;
    if (slot == NO_SLOT) {
        rtk_pool_give(&records->blocks, version);
        return NULL;
    }
    const change *made = rtk_store_replace(records, kind, slot, version);
    size_t kept = made->before_size < size ? made->before_size : size;
    if (made->before != NULL) {
        memcpy(version, made->before, kept);
    }
    memset(version + kept, 0, size - kept);
    return version;
}

bool rtk_store_remove(store *records, record_kind kind, uint64_t key) {
    uint32_t slot = rtk_id_map_find(&records->slot_of, key);
    if (store_at(records, kind, slot) == NULL) {
        return true;
    }
    if (!rtk_store_reserve(records, 1)) {
        return false;
    }
    rtk_store_replace(records, kind, slot, NULL);
    return true;
}

void rtk_store_show_before(store *records, journal_position position) {
    for (journal_position at = journal_end(records); at > position; at--) {
        const change *made = journal_at(records, at - 1);
        show(records, made, made->before);
    }
}

void rtk_store_show_after(store *records, journal_position position) {
    for (journal_position at = position; at < journal_end(records); at++) {
        const change *made = journal_at(records, at);
        show(records, made, made->after);
    }
}

change *rtk_store_undo(store *records, journal_position position) {
    for (journal_position at = journal_end(records); at > position; at--) {
        const change *made = journal_at(records, at - 1);
        show(records, made, made->before);
        records->journal_bytes -= sizeof(change) + made->before_size;
    }
    records->changes.count = (uint32_t)(position - records->first_stored);
    records->open = records->open < position ? records->open : position;
    return journal_at(records, position);
}

typedef void use_counter(baked_set *set, rtk_content_name name);

static void count_uses(store *records, const body_record *body, use_counter *count) {
    for (uint32_t i = 0; body != NULL && i < body->shape_count; i++) {
        if (body->shapes[i].cache.baked != NULL) {
            count(&records->geometry, body->shapes[i].baked);
        }
    }
}

void rtk_store_count_geometry(store *records, journal_position position) {
    if (records->geometry.members.count == 0) {
        return;
    }
    for (journal_position at = position; at < journal_end(records); at++) {
        change *made = journal_at(records, at);
        if (is_body_kind(made->kind) && !made->uses_geometry) {
            made->uses_geometry = true;
            count_uses(records, made->after, rtk_baked_set_use);
        }
    }
}

static void share_body(store *records, change *made) {
    const body_record *body = made->after;
    void **versions = records->columns[RECORD_BODY].versions.items;
    uint32_t *likeness =
        &records->likenesses[stir(body->cache.stamp, (uint32_t)body->tag) % LIKENESSES];
    void *twin = versions[*likeness];
    *likeness = made->slot;
    if (twin != body && block_size(twin) == block_size(body) &&
        memcmp(twin, body, block_size(body)) == 0 && rtk_pool_share(twin)) {
        rtk_pool_give(&records->blocks, made->after);
        made->after = twin;
        show(records, made, twin);
    }
}

void rtk_store_share_bodies(store *records, journal_position position) {
    for (journal_position at = position; at < journal_end(records); at++) {
        change *made = journal_at(records, at);
        if (made->kind == RECORD_BODY && made->after != NULL &&
            made->after == store_at(records, RECORD_BODY, made->slot)) {
            share_body(records, made);
        }
    }
}

void rtk_store_discard(store *records, const change *undone, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (undone[i].uses_geometry) {
            count_uses(records, undone[i].after, rtk_baked_set_end_use);
        }
        rtk_pool_give(&records->blocks, undone[i].after);
        leave_slot(records, undone[i].slot);
    }
}

static ALWAYS_INLINE void drop_applied(store *records, const change *made) {
    if (made->uses_geometry) {
        count_uses(records, made->before, rtk_baked_set_end_use);
    }
    rtk_pool_give(&records->blocks, made->before);
    records->journal_bytes -= sizeof(change) + made->before_size;
    leave_slot(records, made->slot);
}

/* An open change of the same record among those before `end`, if the cell's hint leads to one. */
static change *find_earlier(const store *records, const change *made, journal_position end) {
    uint32_t hint = records->columns[made->kind].last_changes.items[made->slot];
    uint32_t distance = (uint32_t)end - hint;
    if (distance == 0 || distance > end - records->open) {
        return NULL;
    }
    change *earlier = journal_at(records, end - distance);
    bool same = earlier->slot == made->slot && earlier->kind == made->kind;
    return same && earlier->after == made->before ? earlier : NULL;
}

void rtk_store_merge(store *records, journal_position position) {
    journal_position kept = position > records->open ? position : records->open;
    for (journal_position at = kept; at < journal_end(records); at++) {
        change made = *journal_at(records, at);
        change *earlier = find_earlier(records, &made, kept);
        if (earlier != NULL) {
            earlier->after = made.after;
            earlier->uses_geometry |= made.uses_geometry;
            drop_applied(records, &made);
        } else {
            records->columns[made.kind].last_changes.items[made.slot] = (uint32_t)kept;
            *journal_at(records, kept++) = made;
        }
    }
    records->changes.count = (uint32_t)(kept - records->first_stored);
}

void rtk_store_forget(store *records, journal_position position) {
    for (; records->begin < position; records->begin++) {
        if (records->begin + LOOK_AHEAD < position) {
            prefetch_header(journal_at(records, records->begin + LOOK_AHEAD)->before);
        }
        drop_applied(records, journal_at(records, records->begin));
    }
    records->open = records->open > position ? records->open : position;

    /* Moving the rest down only once half is dead costs a constant for each change. */
    uint32_t dead = (uint32_t)(records->begin - records->first_stored);
    if (dead > records->changes.count / 2) {
        records->changes.count -= dead;
        memmove(records->changes.items, records->changes.items + dead,
                records->changes.count * sizeof(change));
        records->first_stored = records->begin;
    }
}

uint64_t rtk_store_hash(store *records, record_hasher *hash_record) {
    for (int kind = 0; kind < RECORD_KINDS; kind++) {
        column *of_kind = &records->columns[kind];
        FOR_EACH_SLOT (slot, &of_kind->unhashed) {
            const void *version = of_kind->versions.items[slot];
            uint64_t *hash = &of_kind->hashes.items[slot];
            records->hash -= *hash;
            *hash = 0;
            if (version != NULL) {
                *hash = hash_record((record_kind)kind, store_key(records, slot), version);
            }
            records->hash += *hash;
        }
        bitset_clear(&of_kind->unhashed);
    }
    return records->hash;
}

uint32_t rtk_list_keys(const store *records, const bitset *slots, uint64_t *keys,
                       uint32_t capacity) {
    shortlist list = rtk_id_shortlist(keys, capacity);
    FOR_EACH_SLOT (slot, slots) {
        uint64_t key = store_key(records, slot);
        rtk_shortlist_offer(&list, &key);
    }
    rtk_shortlist_finish(&list);
    return list.offered;
}
