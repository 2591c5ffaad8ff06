/* A small world with a record of most kinds, and snapshots of it. */
#ifndef RETICK_TESTS_SAMPLE_H
#define RETICK_TESTS_SAMPLE_H

#include <retick/engine.h>
#include <retick/snapshot.h>

#include "engine/world/world.h"
#include "tests/support/suite.h"

enum {
    FLOOR = 1,
    CRATE, /* owns two contacts: with the floor, and with a body that is gone */
    BALL,
    GONE,
    SAMPLE_FRAME = 1234,
    SNAPSHOT_ROOM = 4096
};

typedef struct snapshot {
    uint8_t bytes[SNAPSHOT_ROOM];
    size_t size;
} snapshot;

/* `allocator` may be null. */
rtk_world *empty_world(const rtk_allocator *allocator);
rtk_world *sample_world(const rtk_allocator *allocator);

rtk_id add_ball(rtk_world *world, rtk_id id);
snapshot snapshot_of(const rtk_world *world);
void assert_valid(const rtk_world *world);

/* The record itself, to be changed behind the store's back. */
void *exposed(rtk_world *world, record_kind kind, uint64_t key);

#endif
