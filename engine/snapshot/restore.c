/* Loading a snapshot that nobody vouches for.
 *
 * Within one transaction the old records go and the stored ones come in. Only then is each checked,
 * kind by kind, so that it can look at the others. The index sees none of them before that. */
#include <retick/history.h>
#include <retick/snapshot.h>

#include "engine/shape/baked_file.h"
#include "engine/snapshot/format.h"
#include "engine/snapshot/geometry.h"
#include "engine/snapshot/validate.h"
#include "engine/snapshot/walk.h"
#include "engine/world/world.h"

typedef struct loaded_record {
    record_name name;
    void *record;
} loaded_record;

typedef struct loader {
    rtk_world *world;
    bool other_revision;
    bool first_revision;
    record_buffer buffer;
    ARRAY(loaded_record) loaded;
    rtk_error *error;
} loader;

static rtk_status remove_all(loader *job) {
    store *records = &job->world->records;
    FOR_EACH_RECORD(at, records) {
        if (!rtk_store_remove(records, at.name.kind, at.name.key)) {
            return report_status(job->error, RTK_NO_MEMORY);
        }
    }
    return RTK_OK;
}

static record_fault install(loader *job, record_name name) {
    void *record = rtk_edit(job->world, name.kind, name.key, job->buffer.size);
    loaded_record entry = {name, record};
    if (record == NULL || !array_push(allocator_of(job->world), &job->loaded, entry)) {
        return out_of_memory();
    }
    memcpy(record, job->buffer.words.items, job->buffer.size);
    return no_fault();
}

/* In revision 1, a motion's head ended with the body's forces. */
static record_fault load_forces_of_motion(loader *job, uint64_t key, byte_reader motion) {
    const record_part *head = &rtk_describe(RECORD_FORCES)->head;
    part_slice tail = {rtk_describe(RECORD_MOTION)->first_revision_size, SIZE_MAX};
    job->buffer.size = 0;
    record_fault fault = rtk_record_read_slice(&motion, head, tail, &job->buffer);
    if (fault.status != RTK_OK ||
        all_zero(job->buffer.words.items, job->buffer.size / sizeof(uint64_t))) {
        return fault;
    }
    return install(job, (record_name){RECORD_FORCES, key});
}

static record_fault read_record(loader *job, const record_description *kind, byte_reader *in) {
    bool with_items = !(job->other_revision && kind->items_are_solver_state);
    part_slice start = {0, kind->first_revision_size};
    job->buffer.size = 0;
    record_fault fault = job->first_revision && start.end != 0
                             ? rtk_record_read_slice(in, &kind->head, start, &job->buffer)
                             : rtk_record_read(in, &kind->head, with_items, &job->buffer);
    if (fault.status == RTK_OK && with_items && !reader_finished(in)) {
        return damaged("it is longer than its counts say");
    }
    return fault;
}

static record_fault load_record(loader *job, record_name name, byte_reader *in) {
    const record_description *kind = rtk_describe(name.kind);
    if (kind == NULL) {
        return too_new("this version does not know that kind");
    }
    uint32_t count = job->loaded.count;
    if (count > 0 && !name_precedes(job->loaded.items[count - 1].name, name)) {
        return damaged("it is repeated or out of order");
    }
    if (job->other_revision && kind->is_solver_state) {
        return no_fault();
    }
    record_fault fault = no_fault();
    if (job->first_revision && name.kind == RECORD_MOTION) {
        fault = load_forces_of_motion(job, name.key, *in);
    }
    if (fault.status == RTK_OK) {
        fault = read_record(job, kind, in);
    }
    return fault.status == RTK_OK ? install(job, name) : fault;
}

/* What the world has already is not built again. */
static rtk_status load_geometry(const loader *job, byte_reader in) {
    rtk_world *world = job->world;
    rtk_content_name name;
    rtk_status status = rtk_baked_inspect(in.bytes + 1, in.size - 1, &name, job->error);
    if (status != RTK_OK || rtk_world_find_baked(world, name) != NULL) {
        return status;
    }
    rtk_baked *baked = NULL;
    status = rtk_baked_load(in.bytes + 1, in.size - 1, allocator_of(world), &baked, job->error);
    if (status == RTK_OK) {
        status = rtk_baked_set_add(&world->records.geometry, allocator_of(world), baked);
        rtk_baked_release(baked);
        return status == RTK_OK ? RTK_OK : report_status(job->error, status);
    }
    return status;
}

/* The snapshot is whole, so geometry in it that seems foreign or cut short is damaged. */
static rtk_status as_part_of_snapshot(rtk_status status, rtk_error *error) {
    if (status == RTK_OK || status == RTK_NO_MEMORY || status == RTK_NEWER_FORMAT) {
        return status;
    }
    if (error != NULL) {
        error->status = RTK_DAMAGED_DATA;
    }
    return RTK_DAMAGED_DATA;
}

static rtk_status load_all(loader *job, byte_reader records) {
    rtk_status status = RTK_OK;
    while (status == RTK_OK && reader_left(&records) > 0) {
        byte_reader in = next_stored_record(&records);
        if (is_stored_geometry(in)) {
            status = as_part_of_snapshot(load_geometry(job, in), job->error);
            continue;
        }
        record_name name = {.kind = (record_kind)read_u8(&in)};
        name.key = read_u64(&in);
        if (in.failed) {
            return fail_with(job->error, RTK_DAMAGED_DATA,
                             "a record in the snapshot has an impossible length");
        }
        status = rtk_report_fault(job->error, "snapshot", name, load_record(job, name, &in));
    }
    return status;
}

static rtk_status fetch_all(const loader *job, geometry_source source) {
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < job->loaded.count && status == RTK_OK; i++) {
        loaded_record entry = job->loaded.items[i];
        if (is_body_kind(entry.name.kind)) {
            status = rtk_fetch_geometry(job->world, entry.record, source, job->error);
        }
    }
    return as_part_of_snapshot(status, job->error);
}

static rtk_status check_all(const loader *job) {
    const store *records = &job->world->records;
    rtk_status status = rtk_check_counts(records, "snapshot", job->error);
    for (uint32_t i = 0; i < job->loaded.count && status == RTK_OK; i++) {
        loaded_record entry = job->loaded.items[i];
        const record_description *kind = rtk_describe(entry.name.kind);
        if (job->other_revision && kind->drop_solver_state != NULL) {
            kind->drop_solver_state(records, entry.name.key, entry.record);
        }
        status = rtk_report_fault(job->error, "snapshot", entry.name,
                                  rtk_check_record(records, entry.name, entry.record));
    }
    return status;
}

static rtk_status check_header(const loader *job, const rtk_snapshot_info *info, uint64_t sum) {
    if (info->hash != sum || info->frame != rtk_world_frame(job->world)) {
        return fail_with(job->error, RTK_DAMAGED_DATA,
                         "the snapshot's header does not agree with its records");
    }
    return RTK_OK;
}

static rtk_status replace_records(rtk_world *world, stored_world stored,
                                  const rtk_snapshot_info *info, rtk_error *error) {
    loader job = {.world = world,
                  .other_revision = info->revision != RTK_SIMULATION_REVISION,
                  .first_revision = info->revision == 1,
                  .buffer.allocator = allocator_of(world),
                  .error = error};
    rtk_status status = remove_all(&job);
    if (status == RTK_OK) {
        status = load_all(&job, records_of_snapshot(stored.bytes, stored.size));
    }
    if (status == RTK_OK) {
        status = fetch_all(&job, stored.geometry);
    }
    if (status == RTK_OK) {
        status = check_all(&job);
    }
    if (status == RTK_OK) {
        status = check_header(&job, info, rtk_snapshot_sum(stored.bytes, stored.size));
    }
    rtk_release(allocator_of(world), job.buffer.words.items);
    rtk_release(allocator_of(world), job.loaded.items);
    return status;
}

rtk_status rtk_snapshot_restore(rtk_world *world, stored_world stored, rtk_error *error) {
    if (world == NULL) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (world->past.visiting) {
        return fail_with(error, RTK_BAD_STATE, "a world cannot be restored during a visit");
    }
    rtk_snapshot_info info;
    rtk_status status = rtk_snapshot_inspect(stored.bytes, stored.size, &info, error);
    if (status != RTK_OK) {
        return status;
    }
    transaction work = rtk_begin(world);
    status = replace_records(world, stored, &info, error);
    if (status == RTK_OK) {
        rtk_store_share_bodies(&world->records, work.begin);
    }
    status = rtk_finish(world, work, status);
    if (status == RTK_OK) {
        rtk_world_forget(world, UINT64_MAX);
        world->events.count = 0;
        world->simulated.count = 0;
    }
    return status;
}

rtk_status rtk_world_restore(rtk_world *world, const void *data, size_t size, rtk_error *error) {
    return rtk_snapshot_restore(world, (stored_world){.bytes = data, .size = size}, error);
}
