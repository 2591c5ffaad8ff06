#include "net/client/geometry_cache.h"

#include "engine/shape/baked.h"
#include "net/wire/protocol.h"

enum {
    /* The uses of a member: the cache's own, and one more while the host relies on it. */
    KEPT = 1,
    RELIED_ON = 2,

    TIDY_INTERVAL = 64, /* updates */
    LEVELS_AT_ONCE = 2, /* one is played while the next arrives */
};

static const rtk_allocator *allocator_of(const geometry_cache *cache) {
    return &cache->def->world.allocator;
}

void rtk_cache_release(geometry_cache *cache) {
    const rtk_allocator *allocator = allocator_of(cache);
    rtk_baked_set_release(&cache->found.set, allocator);
    rtk_baked_set_release(&cache->downloaded.set, allocator);
    RELEASE_ALL(allocator, cache->wanted.items, cache->arriving.items);
}

/* The shelves */

static uint32_t uses_of(const geometry_shelf *shelf, rtk_content_name name) {
    uint32_t place = rtk_baked_set_place(&shelf->set, name);
    return place != NO_SLOT ? shelf->set.members.items[place].uses : 0;
}

/* Null if neither has it. */
static geometry_shelf *shelf_with(geometry_cache *cache, rtk_content_name name) {
    if (uses_of(&cache->found, name) > 0) {
        return &cache->found;
    }
    return uses_of(&cache->downloaded, name) > 0 ? &cache->downloaded : NULL;
}

static void rely_on(geometry_shelf *shelf, rtk_content_name name) {
    while (uses_of(shelf, name) < RELIED_ON) {
        rtk_baked_set_use(&shelf->set, name);
    }
}

/* Takes over the reference. */
static rtk_status shelve(const geometry_cache *cache, geometry_shelf *shelf,
                         const rtk_baked *baked) {
    bool is_new = uses_of(shelf, baked->name) == 0;
    rtk_status status = rtk_baked_set_add(&shelf->set, allocator_of(cache), baked);
    if (status == RTK_OK) {
        shelf->bytes += is_new ? rtk_baked_size(baked) : 0;
        rely_on(shelf, baked->name);
    }
    rtk_baked_release(baked);
    return status;
}

static rtk_status fetch(const void *context, rtk_content_name name, const rtk_baked **found,
                        rtk_error *error) {
    (void)error;
    const geometry_cache *cache = context;
    *found = rtk_baked_set_find(&cache->found.set, name);
    *found = *found != NULL ? *found : rtk_baked_set_find(&cache->downloaded.set, name);
    rtk_baked_retain(*found);
    return RTK_OK;
}

geometry_source rtk_source_of_cache(const geometry_cache *cache) {
    return (geometry_source){fetch, cache};
}

/* What the world still has stays too, so that the bytes count all that the host has brought in. */
static void tidy_shelf(geometry_shelf *shelf, const rtk_world *world) {
    for (uint32_t i = 0; i < shelf->set.members.count; i++) {
        const baked_member *member = &shelf->set.members.items[i];
        if (member->uses == KEPT && rtk_world_find_baked(world, member->baked->name) == NULL) {
            shelf->bytes -= rtk_baked_size(member->baked);
            rtk_baked_set_end_use(&shelf->set, member->baked->name);
        }
    }
    rtk_baked_set_prune(&shelf->set);
}

void rtk_cache_tidy(geometry_cache *cache) {
    if (cache->wanted.count == 0) {
        cache->loaded = 0;
        cache->total = 0;
    }
    if (cache->updates_to_tidy-- == 0) {
        cache->updates_to_tidy = TIDY_INTERVAL;
        tidy_shelf(&cache->found, cache->world);
        tidy_shelf(&cache->downloaded, cache->world);
    }
}

static void stop_relying_on(geometry_shelf *shelf) {
    for (uint32_t i = 0; i < shelf->set.members.count; i++) {
        const baked_member *member = &shelf->set.members.items[i];
        if (member->uses == RELIED_ON) {
            rtk_baked_set_end_use(&shelf->set, member->baked->name);
        }
    }
}

void rtk_cache_reconnect(geometry_cache *cache) {
    stop_relying_on(&cache->found);
    stop_relying_on(&cache->downloaded);
    rtk_blob_free(&cache->arriving, allocator_of(cache));
    cache->updates_to_tidy = TIDY_INTERVAL;
    cache->wanted.count = 0;
    cache->wanted_bytes = 0;
    cache->received = 0;
    cache->reported = 0;
    cache->loaded = 0;
    cache->total = 0;
}

rtk_status rtk_cache_read_forget(geometry_cache *cache, bit_reader *message) {
    while (get_flag(message)) {
        rtk_content_name name = get_name(message);
        geometry_shelf *shelf = shelf_with(cache, name);
        if (shelf != NULL && uses_of(shelf, name) == RELIED_ON) {
            rtk_baked_set_end_use(&shelf->set, name);
        }
    }
    return read_exactly(message) ? RTK_OK : RTK_PROTOCOL_VIOLATION;
}

/* Offers */

/* A reference to geometry that is on this machine already, or null. */
static const rtk_baked *look_around(const geometry_cache *cache, rtk_content_name name) {
    const rtk_client_def *def = cache->def;
    const rtk_baked *baked = rtk_world_find_baked(cache->world, name);
    rtk_baked_retain(baked);
    if (baked == NULL && cache->host.fetch != NULL) {
        (void)cache->host.fetch(cache->host.context, name, &baked, NULL);
    }
    if (baked == NULL && def->find_baked != NULL) {
        baked = def->find_baked(name, def->user);
    }
    if (baked != NULL && !same_name(baked->name, name)) {
        rtk_baked_release(baked);
        return NULL;
    }
    return baked;
}

static rtk_status want(geometry_cache *cache, geometry_offer offer) {
    uint64_t limit = cache->def->max_snapshot_bytes;
    uint64_t coming = cache->wanted_bytes + offer.size;
    if (coming > limit || cache->downloaded.bytes + coming > LEVELS_AT_ONCE * limit) {
        return RTK_MESSAGE_TOO_LARGE;
    }
    if (cache->wanted.count == MAX_OPEN_OFFERS) {
        return RTK_LIMIT_REACHED;
    }
    if (!array_push(allocator_of(cache), &cache->wanted, offer)) {
        return RTK_NO_MEMORY;
    }
    cache->wanted_bytes = coming;
    cache->total += offer.size;
    return RTK_OK;
}

static rtk_status consider(geometry_cache *cache, geometry_offer offer, bool *wanted) {
    geometry_shelf *shelf = shelf_with(cache, offer.name);
    if (shelf != NULL) {
        rely_on(shelf, offer.name);
        return RTK_OK;
    }
    const rtk_baked *baked = look_around(cache, offer.name);
    *wanted = baked == NULL;
    return *wanted ? want(cache, offer) : shelve(cache, &cache->found, baked);
}

rtk_status rtk_cache_read_offer(geometry_cache *cache, bit_reader *message) {
    geometry_offer offers[NAMES_PER_MESSAGE];
    uint32_t count = get_value(message, NAMES_PER_MESSAGE);
    for (uint32_t i = 0; i < count; i++) {
        offers[i].name = get_name(message);
        offers[i].size = get_value(message, RTK_MAX_BAKED_SIZE);
        message->failed |= offers[i].size == 0;
    }
    if (!read_exactly(message)) {
        return RTK_PROTOCOL_VIOLATION;
    }
    packet answer;
    rtk_begin_message(MESSAGE_GEOMETRY_ANSWER, &answer);
    put_value(&answer.bits, count);
    for (uint32_t i = 0; i < count; i++) {
        bool wanted = false;
        rtk_status status = consider(cache, offers[i], &wanted);
        if (status != RTK_OK) {
            return status;
        }
        put_flag(&answer.bits, wanted);
    }
    rtk_link_send_message(cache->link, &answer);
    return RTK_OK;
}

/* Downloads */

static rtk_status finish_download(geometry_cache *cache) {
    geometry_offer offer = cache->wanted.items[0];
    array_remove_first(&cache->wanted, 1);
    cache->wanted_bytes -= offer.size;
    rtk_baked *baked = NULL;
    rtk_status status =
        rtk_baked_load(cache->arriving.items, offer.size, allocator_of(cache), &baked, NULL);
    rtk_blob_free(&cache->arriving, allocator_of(cache));
    if (status != RTK_OK || !same_name(baked->name, offer.name)) {
        rtk_baked_release(baked);
        return status == RTK_NO_MEMORY ? status : RTK_BAD_GEOMETRY;
    }
    return shelve(cache, &cache->downloaded, baked);
}

static void report_progress(geometry_cache *cache) {
    cache->reported = cache->received;
    packet message;
    rtk_begin_message(MESSAGE_GEOMETRY_PROGRESS, &message);
    put_value(&message.bits, cache->received);
    rtk_link_send_message(cache->link, &message);
}

rtk_status rtk_cache_read_chunk(geometry_cache *cache, bit_reader *message) {
    size_t size = 0;
    const uint8_t *bytes = rtk_get_rest(message, &size);
    if (message->failed || cache->wanted.count == 0 ||
        size > cache->wanted.items[0].size - cache->arriving.count) {
        return RTK_PROTOCOL_VIOLATION;
    }
    if (!rtk_blob_append(&cache->arriving, allocator_of(cache), bytes, size)) {
        return RTK_NO_MEMORY;
    }
    cache->received += size;
    cache->loaded += size;
    if (cache->received - cache->reported >= PROGRESS_STEP) {
        report_progress(cache);
    }
    return cache->arriving.count == cache->wanted.items[0].size ? finish_download(cache) : RTK_OK;
}
