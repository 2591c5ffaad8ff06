/* The records that are one number: id counters and random streams. */
#include <retick/random.h>

#include "engine/world/world.h"

#define COUNTER_MASK ((UINT64_C(1) << RTK_ID_COUNTER_BITS) - 1)

bool rtk_set_number(rtk_world *world, record_kind kind, uint64_t key, uint64_t value) {
    number_record *number = rtk_edit(world, kind, key, sizeof *number);
    if (number != NULL) {
        number->value = value;
    }
    return number != NULL;
}

static bool is_in_use(const rtk_world *world, rtk_id id) {
    uint32_t slot = rtk_id_map_find(&world->records.slot_of, id);
    return store_at(&world->records, RECORD_BODY, slot) != NULL ||
           store_at(&world->records, RECORD_JOINT, slot) != NULL;
}

rtk_id rtk_world_next_id(const rtk_world *world, rtk_seat seat) {
    if (!is_seat(seat)) {
        return 0;
    }
    uint64_t creator = (uint32_t)seat + 1U;
    for (uint64_t count = number_of(world, RECORD_COUNTER, creator); count < COUNTER_MASK;) {
        rtk_id id = creator << RTK_ID_COUNTER_BITS | ++count;
        if (!is_in_use(world, id)) {
            return id;
        }
    }
    return 0;
}

/* A counter at zero has no record, so that equal states have equal hashes. */
static bool set_counter(rtk_world *world, uint64_t creator, uint64_t count) {
    if (count == 0) {
        return rtk_store_remove(&world->records, RECORD_COUNTER, creator);
    }
    return rtk_set_number(world, RECORD_COUNTER, creator, count);
}

rtk_status rtk_world_set_next_id(rtk_world *world, rtk_id id) {
    uint64_t creator = id >> RTK_ID_COUNTER_BITS;
    if (creator > RTK_MAX_SEATS || (id & COUNTER_MASK) == 0) {
        return RTK_BAD_ARGUMENT;
    }
    transaction work = rtk_begin(world);
    return rtk_finish(world, work, done_if(set_counter(world, creator, (id & COUNTER_MASK) - 1)));
}

rtk_status rtk_claim_id(rtk_world *world, rtk_seat owner, rtk_id *id) {
    if (!is_seat(owner)) {
        return RTK_BAD_ARGUMENT;
    }
    rtk_id claimed = *id != 0 ? *id : rtk_world_next_id(world, owner);
    if (claimed == 0) {
        return RTK_LIMIT_REACHED;
    }
    if (is_in_use(world, claimed)) {
        return RTK_ID_IN_USE;
    }
    *id = claimed;
    uint64_t creator = claimed >> RTK_ID_COUNTER_BITS;
    uint64_t count = claimed & COUNTER_MASK;
    if (creator > RTK_MAX_SEATS || count <= number_of(world, RECORD_COUNTER, creator)) {
        return RTK_OK;
    }
    return done_if(set_counter(world, creator, count));
}

rtk_status rtk_world_random(rtk_world *world, uint64_t purpose, uint32_t bound, uint32_t *value) {
    if (value == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    const number_record *stored = store_find(&world->records, RECORD_RANDOM, purpose);
    rtk_random stream = stored != NULL ? (rtk_random){stored->value}
                                       : rtk_random_stream(world->index.settings->seed, purpose);
    uint32_t drawn = bound == 0 ? rtk_random_next(&stream) : rtk_random_below(&stream, bound);

    transaction work = rtk_begin(world);
    bool stored_again = rtk_set_number(world, RECORD_RANDOM, purpose, stream.state);
    rtk_status status = rtk_finish(world, work, done_if(stored_again));
    if (status == RTK_OK) {
        *value = drawn;
    }
    return status;
}
