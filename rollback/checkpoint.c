#include "rollback/checkpoint.h"

#include <retick/snapshot.h>

#include "engine/snapshot/digest.h"
#include "rollback/preamble.h"

enum {
    HEADER_SIZE = 56,
    CHECKSUM_SIZE = 8,
};

bool rtk_is_checkpoint(const void *data, size_t size) {
    return rtk_preamble_matches(&rtk_checkpoint_file, data, size);
}

/* The snapshot has a checksum of its own, so this one comes before it. */
static void write_head(rtk_timeline *timeline, uint64_t frame, size_t world_size,
                       byte_writer *out) {
    const rtk_game *game = &timeline->def.game;
    size_t encoded_size = rtk_fields_encoded_size(game->state);
    rtk_preamble_write(&rtk_checkpoint_file, out);
    write_u32(out, (uint32_t)encoded_size);
    write_u64(out, world_size);
    write_u64(out, game->id);
    write_u64(out, rtk_fields_signature(game->state));
    write_u64(out, frame);
    write_u64(out, rtk_input_log_at(&timeline->inputs, frame - 1)->taken);
    rtk_fields_encode(game->state, timeline->def.state, write_span(out, encoded_size));
    write_u64(out, rtk_checksum(out->bytes, out->size));
}

static size_t head_size(const rtk_timeline *timeline) {
    return HEADER_SIZE + rtk_fields_encoded_size(timeline->def.game.state) + CHECKSUM_SIZE;
}

static rtk_status save_visited(rtk_timeline *timeline, geometry_form form, uint8_t *buffer,
                               size_t capacity, size_t *size) {
    size_t world_size = rtk_snapshot_size(timeline->def.world, form);
    size_t head = head_size(timeline);
    *size = head + world_size;
    if (buffer == NULL || capacity < *size) {
        return RTK_BUFFER_TOO_SMALL;
    }
    byte_writer out = writer_of(buffer, head);
    write_head(timeline, timeline->visited, world_size, &out);
    return rtk_snapshot_write(timeline->def.world, form, buffer + head, world_size);
}

rtk_status rtk_checkpoint_save(rtk_timeline *timeline, uint64_t frame, geometry_form form,
                               void *buffer, size_t capacity, size_t *size) {
    rtk_status status = rtk_timeline_visit(timeline, frame);
    if (status == RTK_OK) {
        size_t unwanted = 0;
        status = save_visited(timeline, form, buffer, capacity, size != NULL ? size : &unwanted);
        rtk_timeline_end_visit(timeline);
    }
    return status;
}

rtk_status rtk_timeline_save(rtk_timeline *timeline, uint64_t frame, void *buffer, size_t capacity,
                             size_t *size) {
    return rtk_checkpoint_save(timeline, frame, WITH_GEOMETRY, buffer, capacity, size);
}

rtk_status rtk_checkpoint_append(rtk_timeline *timeline, uint64_t frame, geometry_form form,
                                 byte_writer *out) {
    rtk_status status = rtk_timeline_visit(timeline, frame);
    if (status != RTK_OK) {
        return status;
    }
    size_t size = head_size(timeline) + rtk_snapshot_size(timeline->def.world, form);
    uint8_t *room = write_span(out, size);
    status = room != NULL ? save_visited(timeline, form, room, size, &size) : RTK_NO_MEMORY;
    rtk_timeline_end_visit(timeline);
    return status;
}

rtk_status rtk_checkpoint_read(const void *data, size_t size, checkpoint *point, rtk_error *error) {
    byte_reader in = reader_of(data, size);
    uint32_t format = 0;
    rtk_status status = rtk_preamble_read(&rtk_checkpoint_file, &in, &format, error);
    if (status != RTK_OK) {
        return status;
    }
    point->state_size = read_u32(&in);
    uint64_t world_size = read_u64(&in);
    point->game_id = read_u64(&in);
    point->state_signature = read_u64(&in);
    point->frame = read_u64(&in);
    point->taken = read_u64(&in);
    point->state = read_span(&in, point->state_size);
    size_t checked = in.position;
    uint64_t checksum = read_u64(&in);
    if (!in.failed && (checksum != rtk_checksum(data, checked) || point->frame > MAX_FRAME ||
                       world_size < reader_left(&in))) {
        return fail_with(error, RTK_DAMAGED_DATA, "the checkpoint is damaged");
    }
    if (in.failed || world_size > reader_left(&in)) {
        return fail_with(error, RTK_TRUNCATED_DATA, "the checkpoint is cut short");
    }
    point->world =
        (stored_world){.bytes = read_span(&in, (size_t)world_size), .size = (size_t)world_size};
    return RTK_OK;
}

bool rtk_checkpoint_suits(const checkpoint *point, const rtk_game *game) {
    return point->game_id == game->id &&
           point->state_signature == rtk_fields_signature(game->state);
}

static void restart_inputs(rtk_timeline *timeline, const checkpoint *point, timeline_event event) {
    input_log *log = &timeline->inputs;
    if (event == TIMELINE_JUMPED || point->frame < timeline->frames.confirmed) {
        rtk_input_log_clear(log);
        for (rtk_seat seat = 0; seat < RTK_MAX_SEATS; seat++) {
            timeline->local[seat].next = 0;
        }
    }
    frame_inputs *before = rtk_input_log_at(log, point->frame - 1);
    before->taken = point->taken & all_seats(timeline->def.game.seats);
    for (rtk_seat seat = 0; seat < (rtk_seat)timeline->def.game.seats; seat++) {
        if (!has_seat(before->taken, seat)) {
            memset(input_of(log, before, seat), 0, log->input_size);
        }
    }
}

rtk_status rtk_timeline_restart(rtk_timeline *timeline, const checkpoint *point, const void *state,
                                timeline_event event, rtk_error *error) {
    rtk_timeline_frames *frames = &timeline->frames;
    rtk_status status = rtk_snapshot_restore(timeline->def.world, point->world, error);
    if (status != RTK_OK) {
        return status;
    }
    if (state == NULL) {
        rtk_pages_rewind(&timeline->pages, frames->confirmed);
    } else if (timeline->pages.size > 0) {
        memmove(timeline->def.state, state, timeline->pages.size);
    }
    restart_inputs(timeline, point, event);
    if (frames->present < point->frame || frames->present - point->frame > timeline->def.depth) {
        frames->present = point->frame;
    }
    status = rtk_timeline_start_at(timeline, point->frame);
    rtk_timeline_notify(timeline, event);
    return status == RTK_OK ? RTK_OK : report_status(error, status);
}

rtk_status rtk_checkpoint_load(rtk_timeline *timeline, const checkpoint *point,
                               timeline_event event, rtk_error *error) {
    const rtk_game *game = &timeline->def.game;
    if (!rtk_checkpoint_suits(point, game)) {
        return fail_with(error, RTK_GAME_DIFFERS, "the checkpoint is of a game with another %s",
                         point->game_id != game->id ? "id" : "table of state fields");
    }
    /* The state is decoded aside, so that a failure changes nothing. */
    size_t size = timeline->pages.size;
    void *state = rtk_allocate(&timeline->allocator, size + 1, 1);
    if (state == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    if (size > 0) {
        memcpy(state, timeline->def.state, size);
    }
    rtk_status status = rtk_fields_decode(game->state, point->state, point->state_size, state);
    if (status == RTK_OK) {
        status = rtk_timeline_restart(timeline, point, state, event, error);
    } else {
        status = fail_with(error, RTK_DAMAGED_DATA, "the checkpoint's game state is damaged");
    }
    rtk_release(&timeline->allocator, state);
    return status;
}

rtk_status rtk_checkpoint_restore(rtk_timeline *timeline, const void *data, size_t size,
                                  geometry_source geometry, rtk_error *error) {
    if (data == NULL && size > 0) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (is_busy(timeline)) {
        return report_status(error, RTK_BAD_STATE);
    }
    checkpoint point;
    rtk_status status = rtk_checkpoint_read(data, size, &point, error);
    if (status != RTK_OK) {
        return status;
    }
    point.world.geometry = geometry;
    return rtk_checkpoint_load(timeline, &point, TIMELINE_RESTORED, error);
}

rtk_status rtk_timeline_restore(rtk_timeline *timeline, const void *data, size_t size,
                                rtk_error *error) {
    return rtk_checkpoint_restore(timeline, data, size, (geometry_source){0}, error);
}

rtk_status rtk_timeline_replace(rtk_timeline *timeline, const rtk_world *world, const void *state) {
    if (world == NULL) {
        return RTK_BAD_ARGUMENT;
    }
    if (is_busy(timeline)) {
        return RTK_BAD_STATE;
    }
    checkpoint point = {.frame = timeline->frames.confirmed};
    point.taken = rtk_input_log_at(&timeline->inputs, point.frame - 1)->taken;
    size_t size = rtk_snapshot_size(world, NAMES_ONLY);
    uint8_t *snapshot = rtk_allocate(&timeline->allocator, size, 1);
    if (snapshot == NULL) {
        return RTK_NO_MEMORY;
    }
    point.world = (stored_world){snapshot, size, rtk_source_of_world(world)};
    rtk_status status = rtk_snapshot_write(world, NAMES_ONLY, snapshot, size);
    if (status == RTK_OK) {
        status = rtk_timeline_restart(timeline, &point, state, TIMELINE_REPLACED, NULL);
    }
    rtk_release(&timeline->allocator, snapshot);
    return status;
}
