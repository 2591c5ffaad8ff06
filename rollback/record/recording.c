#include "rollback/record/recording.h"

#include <inttypes.h>

#include "engine/shape/baked_file.h"

bool rtk_is_recording(const void *data, size_t size) {
    return rtk_preamble_matches(&rtk_recording_file, data, size);
}

bool rtk_recording_suits(const recording *source, const rtk_game *game) {
    return source->info.game_id == game->id && source->info.seats == game->seats &&
           source->input_signature == rtk_fields_signature(game->input) &&
           source->input_size == rtk_fields_encoded_size(game->input);
}

static rtk_status fetch_geometry(const void *context, rtk_content_name name,
                                 const rtk_baked **found, rtk_error *error) {
    const recording *source = context;
    uint32_t place = rtk_id_map_find(&source->geometry_places, name.low);
    if (place == NO_SLOT) {
        return RTK_OK;
    }
    const byte_reader *file = &source->geometry.items[place];
    rtk_baked *loaded = NULL;
    rtk_status status = rtk_baked_load(file->bytes, file->size, source->allocator, &loaded, error);
    if (status == RTK_OK && !same_name(loaded->name, name)) {
        rtk_baked_release(loaded);
        return fail_with(error, RTK_DAMAGED_DATA,
                         "a keyframe names geometry that the recording lacks");
    }
    *found = loaded;
    return status;
}

geometry_source rtk_source_of_recording(const recording *source) {
    return (geometry_source){fetch_geometry, source};
}

static void require(byte_reader *in, bool condition) {
    in->failed = in->failed || !condition;
}

static byte_reader read_rest(byte_reader *in) {
    size_t size = in->failed ? 0 : reader_left(in);
    return reader_of(read_span(in, size), size);
}

byte_reader rtk_read_command(byte_reader *commands, rtk_seat *seat) {
    *seat = (rtk_seat)read_u8(commands) - 1;
    return read_sized(commands);
}

static void read_commands(const recording *source, byte_reader *in, recorded_step *step) {
    uint64_t count = read_varint(in);
    require(in, count <= RTK_MAX_COMMANDS);
    step->command_count = in->failed ? 0 : (uint32_t)count;
    byte_reader start = *in;
    for (uint32_t i = 0; i < step->command_count; i++) {
        rtk_seat seat = RTK_NO_SEAT;
        byte_reader bytes = rtk_read_command(in, &seat);
        require(in, bytes.size <= RTK_MAX_COMMAND_SIZE && seat < (rtk_seat)source->info.seats);
    }
    step->commands = reader_of(start.bytes + start.position, in->position - start.position);
}

/* `step` holds the frame before. */
static void read_inputs(const recording *source, byte_reader *in, recorded_step *step) {
    uint8_t parts = read_u8(in);
    rtk_seats taken = (parts & HAS_SEATS) != 0 ? read_varint(in) : step->taken;
    rtk_seats changed = (parts & HAS_INPUTS) != 0 ? read_varint(in) : 0;
    require(in, parts <= (HAS_SEATS | HAS_INPUTS | HAS_COMMANDS));
    require(in, (taken & ~all_seats(source->info.seats)) == 0);
    require(in, (changed & ~taken) == 0 && (taken & ~step->taken & ~changed) == 0);
    step->taken = taken;
    for (rtk_seat seat = 0; seat < (rtk_seat)source->info.seats; seat++) {
        if (has_seat(changed, seat)) {
            step->inputs[seat] = read_span(in, source->input_size);
        }
    }
    step->command_count = 0;
    step->commands = reader_of(NULL, 0);
    if ((parts & HAS_COMMANDS) != 0) {
        read_commands(source, in, step);
    }
}

static void read_hash(byte_reader *in, bool with_digests, recorded_state *state) {
    state->hash = read_u64(in);
    state->has_hash = true;
    if (with_digests) {
        state->digests = read_sized(in);
    }
}

static void read_frame(const recording *source, byte_reader *in, recorded_step *step) {
    if (source->info.playable) {
        read_inputs(source, in, step);
    }
    step->result = (recorded_state){.frame = step->result.frame + 1};
    if (step->result.frame % source->hash_interval == 0) {
        read_hash(in, source->has_digests, &step->result);
    }
}

static void read_keyframe(const recording *source, byte_reader *in, recorded_step *step) {
    uint8_t cut = read_u8(in);
    require(in, cut <= CUT_TO_NEW_LEVEL);
    *step = (recorded_step){.is_keyframe = true, .cut = in->failed ? NO_CUT : (keyframe_cut)cut};
    step->result.frame = read_u64(in);
    read_hash(in, source->has_digests && cut != NO_CUT, &step->result);
    step->result.checkpoint = read_rest(in);
    require(in, step->result.frame <= MAX_FRAME);
    require(in, source->info.playable == (step->result.checkpoint.size > 0));
}

void rtk_cursor_start(recording_cursor *cursor, const recording *source, uint32_t first_section) {
    *cursor = (recording_cursor){.source = source, .section = first_section};
    cursor->at_end = first_section >= source->sections.count;
    if (cursor->at_end) {
        return;
    }
    const section *part = &source->sections.items[first_section];
    cursor->in = part->payload;
    cursor->step.result.frame = part->frame;
    if (part->is_keyframe) {
        read_keyframe(source, &cursor->in, &cursor->step);
    } else {
        read_frame(source, &cursor->in, &cursor->step);
    }
}

void rtk_cursor_next(recording_cursor *cursor) {
    const recording *source = cursor->source;
    if (cursor->step.result.frame < source->sections.items[cursor->section].end) {
        read_frame(source, &cursor->in, &cursor->step);
    } else {
        rtk_cursor_start(cursor, source, cursor->section + 1);
    }
}

/* One pass over the blocks. */
typedef struct scan {
    recording *source;
    const rtk_allocator *allocator;
    byte_reader in;
    bool has_start;
    bool has_keyframe;
} scan;

static rtk_status scan_start(scan *job, byte_reader *in) {
    recording *source = job->source;
    source->info.revision = read_u32(in);
    uint8_t flags = read_u8(in);
    source->info.playable = (flags & RECORDING_PLAYABLE) != 0;
    source->has_digests = (flags & RECORDING_DIGESTS) != 0;
    source->info.seats = read_u8(in);
    source->info.game_id = read_u64(in);
    source->input_signature = read_u64(in);
    uint64_t input_size = read_varint(in);
    source->input_size = (size_t)input_size;
    source->hash_interval = read_varint(in);
    source->state_names = read_sized(in);
    byte_reader notes = read_sized(in);
    source->info.notes = notes.bytes;
    source->info.notes_size = notes.size;
    require(in, !job->has_start && flags <= (RECORDING_PLAYABLE | RECORDING_DIGESTS));
    require(in, source->info.seats <= RTK_MAX_SEATS && input_size <= RTK_MAX_INPUT_SIZE);
    require(in, source->hash_interval > 0);
    job->has_start = true;
    return reader_finished(in) ? RTK_OK : RTK_DAMAGED_DATA;
}

/* A repair may go back over frames that were recorded. The later account stands. */
static void drop_sections_from(recording *source, uint64_t frame) {
    while (source->sections.count > 0) {
        section *last = &source->sections.items[source->sections.count - 1];
        if (last->frame < frame) {
            last->end = earlier(last->end, frame);
            return;
        }
        source->sections.count--;
    }
}

static rtk_status add_section(scan *job, section part) {
    job->source->info.last_frame = part.end;
    if (job->allocator != NULL && !array_push(job->allocator, &job->source->sections, part)) {
        return RTK_NO_MEMORY;
    }
    return RTK_OK;
}

static rtk_status scan_keyframe(scan *job, byte_reader *in) {
    rtk_recording_info *info = &job->source->info;
    section part = {.payload = *in, .is_keyframe = true};
    recorded_step step;
    read_keyframe(job->source, in, &step);
    part.frame = step.result.frame;
    part.end = part.frame;
    bool follows = job->has_keyframe && part.frame == info->last_frame;
    if (in->failed || !job->has_start || (step.cut == NO_CUT && !follows)) {
        return RTK_DAMAGED_DATA;
    }
    if (step.cut != NO_CUT) {
        drop_sections_from(job->source, part.frame);
    }
    info->first_frame = job->has_keyframe ? earlier(info->first_frame, part.frame) : part.frame;
    info->keyframes += info->playable ? 1 : 0;
    job->has_keyframe = true;
    return add_section(job, part);
}

static rtk_status scan_frames(scan *job, byte_reader *in) {
    uint32_t count = read_u16(in);
    section part = {.frame = read_u64(in)};
    part.end = part.frame + count;
    part.payload = *in;
    require(in, job->has_keyframe && part.frame == job->source->info.last_frame);
    require(in, count > 0 && count <= MAX_BLOCK_FRAMES);
    recorded_step step = {.result.frame = part.frame};
    while (!in->failed && step.result.frame < part.end) {
        read_frame(job->source, in, &step);
    }
    return reader_finished(in) ? add_section(job, part) : RTK_DAMAGED_DATA;
}

/* Like a checkpoint, it is checked when it is loaded. */
static rtk_status scan_geometry(scan *job, const byte_reader *file) {
    recording *source = job->source;
    if (!job->has_start || !source->info.playable || file->size < BAKED_HEADER_SIZE) {
        return RTK_DAMAGED_DATA;
    }
    uint64_t key = load_little(file->bytes + BAKED_NAME_AT, sizeof key);
    if (job->allocator == NULL || rtk_id_map_find(&source->geometry_places, key) != NO_SLOT) {
        return RTK_OK;
    }
    bool listed = array_push(job->allocator, &source->geometry, *file) &&
                  rtk_id_map_insert(&source->geometry_places, job->allocator, key,
                                    source->geometry.count - 1);
    return listed ? RTK_OK : RTK_NO_MEMORY;
}

/* A crash can leave a file whose end, from any byte on, was never filled in. */
static bool is_blank_from(const byte_reader *in, size_t position) {
    while (position < in->size && in->bytes[position] == 0) {
        position++;
    }
    return position == in->size;
}

static rtk_status read_block(byte_reader *in, uint8_t *kind, byte_reader *payload) {
    size_t start = in->position;
    *kind = read_u8(in);
    uint32_t size = read_u32(in);
    uint32_t guard = read_u32(in);
    if (in->failed || is_blank_from(in, in->position - 1)) {
        return RTK_TRUNCATED_DATA;
    }
    if (guard != block_guard(in->bytes + start)) {
        return RTK_DAMAGED_DATA;
    }
    *payload = reader_of(read_span(in, size), size);
    size_t end = in->position;
    uint64_t stored = read_u64(in);
    if (in->failed) {
        return RTK_TRUNCATED_DATA;
    }
    uint64_t wrong_bits = stored ^ rtk_checksum(in->bytes + start, end - start);
    if (wrong_bits == 0) {
        return RTK_OK;
    }
    size_t first_wrong = end;
    for (; (uint8_t)wrong_bits == 0; wrong_bits >>= 8) {
        first_wrong++;
    }
    return is_blank_from(in, first_wrong) ? RTK_TRUNCATED_DATA : RTK_DAMAGED_DATA;
}

static rtk_status scan_block(scan *job) {
    uint8_t kind = 0;
    byte_reader payload;
    rtk_status status = read_block(&job->in, &kind, &payload);
    if (status != RTK_OK) {
        return status;
    }
    switch (kind) {
    case BLOCK_START:
        return scan_start(job, &payload);
    case BLOCK_KEYFRAME:
        return scan_keyframe(job, &payload);
    case BLOCK_FRAMES:
        return scan_frames(job, &payload);
    case BLOCK_GEOMETRY:
        return scan_geometry(job, &payload);
    case BLOCK_END:
        job->source->info.complete = true;
        return job->has_keyframe && reader_left(&job->in) == 0 ? RTK_OK : RTK_DAMAGED_DATA;
    default:
        return RTK_DAMAGED_DATA;
    }
}

static rtk_status scan_blocks(scan *job, rtk_error *error) {
    while (!job->source->info.complete) {
        uint64_t start = job->in.position;
        rtk_status status = scan_block(job);
        if (status == RTK_TRUNCATED_DATA) {
            return job->has_keyframe
                       ? RTK_OK
                       : fail_with(error, status, "the recording ends before its first frame");
        }
        if (status == RTK_DAMAGED_DATA) {
            return fail_with(error, status, "the recording's block at byte %" PRIu64 " is damaged",
                             start);
        }
        if (status != RTK_OK) {
            return report_status(error, status);
        }
    }
    return RTK_OK;
}

rtk_status rtk_recording_open(recording *source, const void *data, size_t size,
                              const rtk_allocator *allocator, rtk_error *error) {
    *source = (recording){.allocator = allocator};
    if (data == NULL && size > 0) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    scan job = {.source = source, .allocator = allocator, .in = reader_of(data, size)};
    rtk_status status =
        rtk_preamble_read(&rtk_recording_file, &job.in, &source->info.format, error);
    return status == RTK_OK ? scan_blocks(&job, error) : status;
}

void rtk_recording_release(recording *source, const rtk_allocator *allocator) {
    RELEASE_ALL(allocator, source->sections.items, source->geometry.items,
                source->geometry_places.buckets);
}

rtk_status rtk_recording_inspect(const void *data, size_t size, rtk_recording_info *info,
                                 rtk_error *error) {
    recording source;
    rtk_status status = rtk_recording_open(&source, data, size, NULL, error);
    if (status == RTK_OK && info != NULL) {
        *info = source.info;
    }
    return status;
}
