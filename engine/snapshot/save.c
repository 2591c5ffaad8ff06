/* Writing a snapshot. */
#include <retick/snapshot.h>

#include "engine/shape/baked_file.h"
#include "engine/snapshot/format.h"
#include "engine/snapshot/geometry.h"
#include "engine/snapshot/walk.h"
#include "engine/world/world.h"

static void write_with_length(sink *to, record_name name, const void *record) {
    if (rtk_describe(name.kind) == NULL) {
        return;
    }
    uint8_t *length = write_span(&to->out, sizeof(uint32_t));
    size_t start = to->out.size;
    rtk_record_write(to, name, record);
    if (length != NULL) {
        store_little(length, to->out.size - start, sizeof(uint32_t));
    }
}

static void write_geometry(void *out, const rtk_baked *baked) {
    write_u32(out, (uint32_t)(1 + rtk_baked_size(baked)));
    write_u8(out, STORED_GEOMETRY);
    rtk_write_baked(baked, out);
}

size_t rtk_snapshot_size(const rtk_world *world, geometry_form form) {
    sink counter = sink_of(NULL, 0);
    write_span(&counter.out, SNAPSHOT_OVERHEAD);
    FOR_EACH_RECORD(at, &world->records) {
        write_with_length(&counter, at.name, at.record);
    }
    if (form == WITH_GEOMETRY) {
        rtk_visit_geometry(world, write_geometry, &counter.out);
    }
    return counter.out.size;
}

size_t rtk_world_snapshot_size(const rtk_world *world) {
    return rtk_snapshot_size(world, WITH_GEOMETRY);
}

/* `order` has room for every slot. */
static void write_kind(sink *to, const store *records, record_kind kind, keyed_slot *order) {
    uint32_t count = 0;
    FOR_EACH_SLOT (slot, &records->columns[kind].live) {
        order[count++] = (keyed_slot){store_key(records, slot), slot};
    }
    rtk_sort_keyed(order, count);
    for (uint32_t i = 0; i < count; i++) {
        write_with_length(to, (record_name){kind, order[i].key},
                          store_at(records, kind, order[i].slot));
    }
}

static void list_geometry(void *context, const rtk_baked *baked) {
    keyed_list *list = context;
    array_append(list, ((keyed_slot){.key = baked->name.low}));
}

/* `order` has room for all the world's geometry, whose names differ in their low halves. */
static void write_all_geometry(sink *to, const rtk_world *world, keyed_slot *order) {
    const baked_set *held = &world->records.geometry;
    keyed_list list = {.items = order};
    rtk_visit_geometry(world, list_geometry, &list);
    rtk_sort_keyed(order, list.count);
    for (uint32_t i = 0; i < list.count; i++) {
        uint32_t place = rtk_id_map_find(&held->places, order[i].key);
        write_geometry(&to->out, held->members.items[place].baked);
    }
}

rtk_status rtk_snapshot_write(const rtk_world *world, geometry_form form, uint8_t *bytes,
                              size_t size) {
    const store *records = &world->records;
    size_t most = (size_t)max64(records->slots.count, records->geometry.members.count);
    keyed_slot *order = rtk_allocate(allocator_of(world), most, sizeof *order);
    if (order == NULL) {
        return RTK_NO_MEMORY;
    }
    memcpy(bytes, SNAPSHOT_MAGIC, SNAPSHOT_FORMAT_AT);
    store_little(bytes + SNAPSHOT_FORMAT_AT, RTK_SNAPSHOT_FORMAT, sizeof(uint32_t));
    store_little(bytes + SNAPSHOT_REVISION_AT, RTK_SIMULATION_REVISION, sizeof(uint32_t));
    store_little(bytes + SNAPSHOT_FRAME_AT, rtk_world_frame(world), sizeof(uint64_t));
    sink to = sink_of(bytes + SNAPSHOT_HEADER_SIZE, size - SNAPSHOT_OVERHEAD);
    for (uint32_t kind = 0; kind < RECORD_KINDS; kind++) {
        write_kind(&to, records, (record_kind)kind, order);
    }
    if (form == WITH_GEOMETRY) {
        write_all_geometry(&to, world, order);
    }
    rtk_snapshot_seal(bytes, size);
    rtk_release(allocator_of(world), order);
    return RTK_OK;
}

rtk_status rtk_world_save(const rtk_world *world, void *buffer, size_t capacity, size_t *size) {
    if (world == NULL || (buffer == NULL && capacity > 0)) {
        return RTK_BAD_ARGUMENT;
    }
    size_t needed = rtk_world_snapshot_size(world);
    if (size != NULL) {
        *size = needed;
    }
    if (buffer == NULL || needed > capacity) {
        return RTK_BUFFER_TOO_SMALL;
    }
    return rtk_snapshot_write(world, WITH_GEOMETRY, buffer, needed);
}
