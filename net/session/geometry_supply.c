#include "net/session/geometry_supply.h"

#include "engine/shape/baked.h"
#include "net/wire/protocol.h"
#include "net/wire/ticks.h"

struct saved_geometry {
    saved_geometry *next;
    rtk_content_name name;
    uint32_t senders;
    size_t size;
    uint8_t bytes[];
};

/* The bytes */

/* Null if memory runs out. */
static saved_geometry *share_bytes(const geometry_supply *supply, const rtk_baked *baked) {
    saved_geometry *file = *supply->saved;
    while (file != NULL && !same_name(file->name, baked->name)) {
        file = file->next;
    }
    if (file == NULL) {
        size_t size = rtk_baked_size(baked);
        file = rtk_allocate(supply->allocator, 1, sizeof *file + size);
        if (file == NULL) {
            return NULL;
        }
        *file = (saved_geometry){.next = *supply->saved, .name = baked->name, .size = size};
        (void)rtk_baked_save(baked, file->bytes, size);
        *supply->saved = file;
    }
    file->senders++;
    return file;
}

static void stop_sending(geometry_supply *supply) {
    saved_geometry *file = supply->sending;
    supply->sending = NULL;
    supply->position = 0;
    if (file == NULL || --file->senders > 0) {
        return;
    }
    saved_geometry **link = supply->saved;
    while (*link != file) {
        link = &(*link)->next;
    }
    *link = file->next;
    rtk_release(supply->allocator, file);
}

/* The queues */

/* NOLINTBEGIN(bugprone-sizeof-expression): they are arrays of pointers. */
static bool reserve_queue(baked_queue *queue, const rtk_allocator *allocator, uint32_t count) {
    return array_reserve(allocator, queue, count);
}

static void drop_first(baked_queue *queue, uint32_t count) {
    array_remove_first(queue, count);
}
/* NOLINTEND(bugprone-sizeof-expression) */

static void release_queue(const baked_queue *queue, const rtk_allocator *allocator) {
    for (uint32_t i = 0; i < queue->count; i++) {
        rtk_baked_release(queue->items[i]);
    }
    rtk_release(allocator, (void *)queue->items);
}

void rtk_supply_release(geometry_supply *supply) {
    stop_sending(supply);
    release_queue(&supply->offered, supply->allocator);
    release_queue(&supply->wanted, supply->allocator);
    RELEASE_ALL(supply->allocator, supply->supplied.items, supply->places.buckets);
}

/* What the client has */

static supplied_geometry *find_supplied(const geometry_supply *supply, const rtk_baked *baked) {
    uint32_t place = rtk_id_map_find(&supply->places, baked->name.low);
    return place != NO_SLOT ? &supply->supplied.items[place] : NULL;
}

/* Takes it off its queue's hands. */
static void settle(const geometry_supply *supply, const rtk_baked *baked) {
    find_supplied(supply, baked)->settled = true;
    rtk_baked_release(baked);
}

static void offer(geometry_supply *supply, const rtk_baked *baked) {
    const rtk_allocator *allocator = supply->allocator;
    uint32_t unsettled = supply->offered.count + supply->wanted.count;
    uint32_t place = supply->supplied.count;
    if (unsettled == MAX_OPEN_OFFERS) {
        return;
    }
    if (!reserve_queue(&supply->offered, allocator, unsettled + 1) ||
        !reserve_queue(&supply->wanted, allocator, unsettled + 1) ||
        !array_reserve(allocator, &supply->supplied, place + 1) ||
        !rtk_id_map_insert(&supply->places, allocator, baked->name.low, place)) {
        supply->lacked_memory = true;
        return;
    }
    array_append(&supply->supplied, ((supplied_geometry){.name = baked->name}));
    array_append(&supply->offered, baked);
    rtk_baked_retain(baked);
}

bool rtk_supply_need(geometry_supply *supply, const rtk_baked *baked) {
    supplied_geometry *known = find_supplied(supply, baked);
    if (known == NULL) {
        offer(supply, baked);
    }
    if (known == NULL || !same_name(known->name, baked->name)) {
        return false;
    }
    known->idle_sweeps = 0;
    return known->settled;
}

bool rtk_supply_need_all(geometry_supply *supply, const baked_set *set, uint32_t *settled) {
    for (uint32_t i = *settled; i < set->members.count && i - *settled < MAX_OPEN_OFFERS; i++) {
        if (rtk_supply_need(supply, set->members.items[i].baked) && i == *settled) {
            ++*settled;
        }
    }
    return *settled == set->members.count;
}

static void remove_supplied(geometry_supply *supply, uint32_t place) {
    supplied_geometry *gap = &supply->supplied.items[place];
    uint64_t key = gap->name.low;
    *gap = supply->supplied.items[--supply->supplied.count];
    rtk_id_map_move(&supply->places, gap->name.low, place);
    rtk_id_map_remove(&supply->places, key);
}

/* One message's worth at a time, so that a large level makes no burst. */
void rtk_supply_sweep(geometry_supply *supply, uint32_t patience) {
    packet message;
    rtk_begin_message(MESSAGE_GEOMETRY_FORGET, &message);
    uint32_t forgotten = 0;
    for (uint32_t i = supply->supplied.count; i > 0 && forgotten < NAMES_PER_MESSAGE; i--) {
        supplied_geometry *known = &supply->supplied.items[i - 1];
        if (known->settled && known->idle_sweeps++ > patience) {
            put_flag(&message.bits, true);
            put_name(&message.bits, known->name);
            remove_supplied(supply, i - 1);
            forgotten++;
        }
    }
    if (forgotten > 0) {
        put_flag(&message.bits, false);
        rtk_link_send_message(supply->link, &message);
    }
}

/* Sending */

static void announce_offers(geometry_supply *supply) {
    while (supply->announced < supply->offered.count) {
        packet message;
        rtk_begin_message(MESSAGE_GEOMETRY_OFFER, &message);
        uint64_t count = earlier(supply->offered.count - supply->announced, NAMES_PER_MESSAGE);
        put_value(&message.bits, count);
        for (; count > 0; count--) {
            const rtk_baked *baked = supply->offered.items[supply->announced++];
            put_name(&message.bits, baked->name);
            put_value(&message.bits, rtk_baked_size(baked));
        }
        rtk_link_send_message(supply->link, &message);
    }
}

/* Returns whether all of it has gone. */
static bool send_geometry(geometry_supply *supply, const rtk_baked *baked) {
    supply->sending = supply->sending != NULL ? supply->sending : share_bytes(supply, baked);
    const saved_geometry *file = supply->sending;
    if (file == NULL) {
        supply->lacked_memory = true;
        return false;
    }
    uint32_t sent = 0;
    do {
        sent = rtk_pacer_send(&supply->pace, supply->link, MESSAGE_GEOMETRY_CHUNK,
                              file->bytes + supply->position, file->size - supply->position);
        supply->position += sent;
    } while (sent > 0);
    return supply->position == file->size;
}

rtk_status rtk_supply_send(geometry_supply *supply, uint32_t rate, uint64_t elapsed_us) {
    announce_offers(supply);
    rtk_pacer_refill(&supply->pace, supply->link, rate, elapsed_us);
    uint32_t done = 0;
    for (; done < supply->wanted.count && send_geometry(supply, supply->wanted.items[done]);
         done++) {
        stop_sending(supply);
        settle(supply, supply->wanted.items[done]);
    }
    drop_first(&supply->wanted, done);
    rtk_status status = supply->lacked_memory ? RTK_NO_MEMORY : RTK_OK;
    supply->lacked_memory = false;
    return status;
}

/* Receiving */

bool rtk_supply_read_answer(geometry_supply *supply, bit_reader *message) {
    uint32_t count = get_value(message, (uint32_t)earlier(supply->announced, NAMES_PER_MESSAGE));
    uint64_t wants = rtk_get_bits(message, count);
    if (!read_exactly(message)) {
        return false;
    }
    for (uint32_t i = 0; i < count; i++) {
        if ((wants >> i & 1) != 0) {
            array_append(&supply->wanted, supply->offered.items[i]);
        } else {
            settle(supply, supply->offered.items[i]);
        }
    }
    drop_first(&supply->offered, count);
    supply->announced -= count;
    return true;
}

bool rtk_supply_read_progress(geometry_supply *supply, bit_reader *message) {
    uint64_t taken = get_wide_value(message);
    if (!read_exactly(message) || taken > supply->pace.sent) {
        return false;
    }
    supply->pace.taken = taken;
    return true;
}
