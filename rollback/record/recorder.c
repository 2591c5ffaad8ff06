/* Writes a timeline's frames as they are confirmed. */
#include "rollback/record/recorder.h"

#include "engine/base/output_file.h"
#include "engine/shape/baked_file.h"
#include "rollback/record/digests.h"

enum {
    DEFAULT_KEYFRAME_INTERVAL = 600,
    DEFAULT_BLOCK_FRAMES = 60,

    /* In a recording of the past, where each hash costs a visit. */
    PAST_HASH_INTERVAL = 60,
    REPLICA_KEYFRAME_INTERVAL = 6,
};

struct rtk_recorder {
    observer follower;
    rtk_timeline *timeline;
    rtk_recorder_def def;
    output_file *output; /* null unless it goes to a path */
    byte_writer memory;  /* the whole recording, if it goes nowhere else */
    byte_writer block;   /* the one being put together */
    uint32_t block_frames;
    uint64_t frame;    /* that the recording has reached */
    uint64_t keyframe; /* the latest */
    digester digests;
    id_map geometry;   /* that has been written, by the low half of its name */
    rtk_error failure; /* the first, which stops all writing; or RTK_OK */
    bool has_frames;
    bool finished;
};

rtk_recorder_def rtk_recorder_defaults(void) {
    return (rtk_recorder_def){.keyframe_interval = DEFAULT_KEYFRAME_INTERVAL,
                              .hash_interval = 1,
                              .block_frames = DEFAULT_BLOCK_FRAMES,
                              .playable = true};
}

rtk_recorder_def rtk_trace_defaults(void) {
    return (rtk_recorder_def){
        .hash_interval = 1, .block_frames = DEFAULT_BLOCK_FRAMES, .digests = true};
}

static bool has_failed(const rtk_recorder *recorder) {
    return recorder->failure.status != RTK_OK;
}

static void check(rtk_recorder *recorder, bool fine, rtk_status otherwise) {
    if (!fine && !has_failed(recorder)) {
        (void)report_status(&recorder->failure, otherwise);
    }
}

static void keep_in_memory(rtk_recorder *recorder, const void *bytes, size_t size) {
    byte_writer *memory = &recorder->memory;
    write_bytes(memory, bytes, size);
    check(recorder, writer_fits(memory), RTK_NO_MEMORY);
    memory->size -= has_failed(recorder) ? size : 0;
}

static void emit(rtk_recorder *recorder, const void *bytes, size_t size) {
    if (has_failed(recorder)) {
        return;
    }
    if (recorder->output != NULL) {
        (void)rtk_output_write(recorder->output, bytes, size, &recorder->failure);
    } else if (recorder->def.write != NULL) {
        check(recorder, recorder->def.write(bytes, size, recorder->def.user), RTK_IO_FAILED);
    } else {
        keep_in_memory(recorder, bytes, size);
    }
}

static byte_writer *begin_block(rtk_recorder *recorder) {
    recorder->block.size = 0;
    (void)write_span(&recorder->block, BLOCK_HEADER_SIZE);
    return &recorder->block;
}

static void end_block(rtk_recorder *recorder, block_kind kind) {
    byte_writer *out = &recorder->block;
    if (writer_fits(out)) {
        byte_writer header = writer_of(out->bytes, BLOCK_HEADER_SIZE);
        write_u8(&header, (uint8_t)kind);
        write_u32(&header, (uint32_t)(out->size - BLOCK_HEADER_SIZE));
        write_u32(&header, block_guard(header.bytes));
        write_u64(out, rtk_checksum(out->bytes, out->size));
    }
    check(recorder, writer_fits(out), RTK_NO_MEMORY);
    check(recorder, (uint32_t)out->size == out->size, RTK_LIMIT_REACHED);
    emit(recorder, out->bytes, out->size);
}

static void write_start(rtk_recorder *recorder) {
    const rtk_game *game = &recorder->timeline->def.game;
    const rtk_recorder_def *def = &recorder->def;
    uint8_t preamble[PREAMBLE_SIZE];
    byte_writer start = writer_of(preamble, sizeof preamble);
    rtk_preamble_write(&rtk_recording_file, &start);
    emit(recorder, preamble, sizeof preamble);

    byte_writer *out = begin_block(recorder);
    write_u32(out, RTK_SIMULATION_REVISION);
    write_u8(out, (uint8_t)((def->playable ? RECORDING_PLAYABLE : 0) |
                            (def->digests ? RECORDING_DIGESTS : 0)));
    write_u8(out, (uint8_t)game->seats);
    write_u64(out, game->id);
    write_u64(out, rtk_fields_signature(game->input));
    write_varint(out, rtk_fields_encoded_size(game->input));
    write_varint(out, def->hash_interval);
    rtk_write_state_names(out, def->digests ? game->state : NULL);
    write_sized(out, def->notes, def->notes_size);
    end_block(recorder, BLOCK_START);
}

/* The timeline must be visiting the frame. */
static void write_hash(rtk_recorder *recorder, bool with_digests) {
    uint64_t hash = 0;
    (void)rtk_timeline_hash(recorder->timeline, recorder->frame, &hash);
    write_u64(&recorder->block, hash);
    if (with_digests) {
        const byte_writer *digests = &recorder->digests.out;
        bool made = rtk_digester_run(&recorder->digests, recorder->timeline);
        check(recorder, made, RTK_NO_MEMORY);
        write_sized(&recorder->block, digests->bytes, made ? digests->size : 0);
    }
}

static bool begin_visit(rtk_recorder *recorder) {
    rtk_status status = rtk_timeline_visit(recorder->timeline, recorder->frame);
    check(recorder, status == RTK_OK, status);
    return status == RTK_OK;
}

static void flush_frames(rtk_recorder *recorder) {
    if (recorder->block_frames == 0) {
        return;
    }
    if (writer_fits(&recorder->block)) {
        uint8_t *count = recorder->block.bytes + BLOCK_HEADER_SIZE;
        store_little(count, recorder->block_frames, sizeof(uint16_t));
    }
    end_block(recorder, BLOCK_FRAMES);
    recorder->block_frames = 0;
}

static void write_if_new(void *context, const rtk_baked *baked) {
    rtk_recorder *recorder = context;
    const rtk_allocator *allocator = &recorder->timeline->allocator;
    if (has_failed(recorder) || rtk_id_map_find(&recorder->geometry, baked->name.low) != NO_SLOT) {
        return;
    }
    check(recorder, rtk_id_map_insert(&recorder->geometry, allocator, baked->name.low, 0),
          RTK_NO_MEMORY);
    rtk_write_baked(baked, begin_block(recorder));
    end_block(recorder, BLOCK_GEOMETRY);

    /* It may be far larger than any other block. */
    rtk_release(allocator, recorder->block.bytes);
    recorder->block = growing_writer(allocator);
}

static void write_keyframe(rtk_recorder *recorder, keyframe_cut cut) {
    flush_frames(recorder);
    if (!begin_visit(recorder)) {
        return;
    }
    if (recorder->def.playable) {
        rtk_visit_geometry(recorder->timeline->def.world, write_if_new, recorder);
    }
    byte_writer *out = begin_block(recorder);
    write_u8(out, (uint8_t)cut);
    write_u64(out, recorder->frame);
    if (cut != NO_CUT) {
        recorder->digests.previous.count = 0;
    }
    write_hash(recorder, cut != NO_CUT && recorder->def.digests);
    if (recorder->def.playable && writer_fits(out)) {
        rtk_status status =
            rtk_checkpoint_append(recorder->timeline, recorder->frame, NAMES_ONLY, out);
        check(recorder, status == RTK_OK, status);
    }
    rtk_timeline_end_visit(recorder->timeline);
    end_block(recorder, BLOCK_KEYFRAME);
    recorder->keyframe = recorder->frame;
}

/* The taken seats whose input is not that of the frame before. */
static rtk_seats changed_inputs(const input_log *log, const frame_inputs *inputs,
                                const frame_inputs *before) {
    rtk_seats changed = inputs->taken & ~before->taken;
    for (rtk_seat seat = 0; seat < (rtk_seat)log->game->seats; seat++) {
        if (has_seat(inputs->taken & before->taken, seat) &&
            memcmp(input_of(log, inputs, seat), input_of(log, before, seat), log->input_size) !=
                0) {
            changed |= seat_bit(seat);
        }
    }
    return changed;
}

static void write_changed_inputs(byte_writer *out, const input_log *log, const frame_inputs *inputs,
                                 rtk_seats changed) {
    size_t size = rtk_fields_encoded_size(log->game->input);
    write_varint(out, changed);
    for (rtk_seat seat = 0; seat < (rtk_seat)log->game->seats; seat++) {
        uint8_t *span = has_seat(changed, seat) ? write_span(out, size) : NULL;
        if (span != NULL) {
            rtk_fields_encode(log->game->input, input_of(log, inputs, seat), span);
        }
    }
}

static void write_commands(byte_writer *out, const rtk_command *commands, uint32_t count) {
    write_varint(out, count);
    for (uint32_t i = 0; i < count; i++) {
        write_u8(out, (uint8_t)(commands[i].seat + 1));
        write_sized(out, commands[i].bytes, commands[i].size);
    }
}

/* A block's first frame follows one of empty seats, so that each block can be read alone. */
static void write_inputs(rtk_recorder *recorder) {
    input_log *log = &recorder->timeline->inputs;
    byte_writer *out = &recorder->block;
    const frame_inputs empty = {0};
    const frame_inputs *inputs = rtk_input_log_at(log, recorder->frame);
    const frame_inputs *before =
        recorder->block_frames > 0 ? rtk_input_log_at(log, recorder->frame - 1) : &empty;
    rtk_seats changed = changed_inputs(log, inputs, before);
    uint32_t count = 0;
    const rtk_command *commands = rtk_input_log_commands(log, recorder->frame, &count);
    write_u8(out, (uint8_t)((inputs->taken != before->taken ? HAS_SEATS : 0) |
                            (changed != 0 ? HAS_INPUTS : 0) | (count > 0 ? HAS_COMMANDS : 0)));
    if (inputs->taken != before->taken) {
        write_varint(out, inputs->taken);
    }
    if (changed != 0) {
        write_changed_inputs(out, log, inputs, changed);
    }
    if (count > 0) {
        write_commands(out, commands, count);
    }
}

static void record_frame(rtk_recorder *recorder) {
    const rtk_recorder_def *def = &recorder->def;
    if (recorder->block_frames == 0) {
        write_u16(begin_block(recorder), 0); /* the count, which flush_frames() fills in */
        write_u64(&recorder->block, recorder->frame);
    }
    if (def->playable) {
        write_inputs(recorder);
    }
    recorder->frame++;
    recorder->block_frames++;
    recorder->has_frames = true;
    if (recorder->frame % def->hash_interval == 0 && begin_visit(recorder)) {
        write_hash(recorder, def->digests);
        rtk_timeline_end_visit(recorder->timeline);
    }
    if (def->playable && def->keyframe_interval > 0 &&
        recorder->frame % def->keyframe_interval == 0) {
        write_keyframe(recorder, NO_CUT);
    } else if (recorder->block_frames == def->block_frames) {
        flush_frames(recorder);
    }
}

static void notify(observer *self, timeline_event event) {
    rtk_recorder *recorder = (rtk_recorder *)self;
    if (has_failed(recorder) || recorder->finished) {
        return;
    }
    if (is_replica(recorder->timeline)) {
        report_error(&recorder->failure, RTK_UNSUPPORTED, "in state mode only the host can record");
    } else if (event == TIMELINE_CONFIRMED) {
        record_frame(recorder);
    } else if (is_restart(event)) {
        recorder->frame = recorder->timeline->frames.confirmed;
        write_keyframe(recorder, event == TIMELINE_REPLACED ? CUT_TO_NEW_LEVEL : CUT_TO_RESTORED);
    }
}

static bool is_valid(const rtk_recorder_def *def) {
    return reserved_is_zero(def) && def->hash_interval > 0 && def->block_frames > 0 &&
           def->block_frames <= MAX_BLOCK_FRAMES && (def->notes != NULL || def->notes_size == 0);
}

static void open_file(rtk_recorder *recorder) {
    const rtk_allocator *allocator = &recorder->timeline->allocator;
    output_file *output = rtk_allocate(allocator, 1, sizeof *output);
    check(recorder, output != NULL, RTK_NO_MEMORY);
    if (output != NULL && rtk_output_open(output, recorder->def.path, APPEARS_AT_ONCE,
                                          &recorder->failure) == RTK_OK) {
        recorder->output = output;
    } else {
        rtk_release(allocator, output);
    }
}

/* Only a recording that is whole, and has a frame, replaces an earlier file. */
static void close_file(rtk_recorder *recorder) {
    output_file *output = recorder->output;
    if (!recorder->has_frames && output->route == TO_PART_FILE) {
        rtk_output_discard(output);
    } else if (has_failed(recorder)) {
        rtk_output_abandon(output);
    } else {
        (void)rtk_output_commit(output, &recorder->failure);
    }
}

static void end_recording(rtk_recorder *recorder) {
    if (!recorder->finished && recorder->output != NULL) {
        close_file(recorder);
    }
    recorder->finished = true;
}

static void start(rtk_recorder *recorder) {
    if (recorder->def.path != NULL) {
        open_file(recorder);
    }
    write_start(recorder);
    notify(&recorder->follower, TIMELINE_RESTORED);
    if (has_failed(recorder) && recorder->output != NULL) {
        rtk_output_discard(recorder->output);
        recorder->finished = true;
    }
}

static rtk_recorder idle_recorder(rtk_timeline *timeline, const rtk_recorder_def *def) {
    const rtk_allocator *allocator = &timeline->allocator;
    return (rtk_recorder){.follower.notify = notify,
                          .timeline = timeline,
                          .def = *def,
                          .memory = growing_writer(allocator),
                          .block = growing_writer(allocator),
                          .digests.out = growing_writer(allocator)};
}

rtk_status rtk_record_past(rtk_timeline *timeline, uint64_t first, byte_writer *bytes) {
    rtk_recorder_def def = rtk_recorder_defaults();
    def.hash_interval = PAST_HASH_INTERVAL;
    def.keyframe_interval = is_replica(timeline) ? REPLICA_KEYFRAME_INTERVAL : 0;
    rtk_recorder recorder = idle_recorder(timeline, &def);
    recorder.frame = first;
    write_start(&recorder);
    write_keyframe(&recorder, CUT_TO_RESTORED);
    while (recorder.frame < timeline->frames.confirmed && !has_failed(&recorder)) {
        record_frame(&recorder);
    }
    rtk_status status = rtk_recorder_finish(&recorder);
    *bytes = recorder.memory;
    RELEASE_ALL(&timeline->allocator, recorder.block.bytes, recorder.geometry.buckets);
    return status;
}

rtk_status rtk_recorder_open(rtk_timeline *timeline, const rtk_recorder_def *def,
                             rtk_recorder **recorder, rtk_error *error) {
    const rtk_recorder_def usual = rtk_recorder_defaults();
    def = def != NULL ? def : &usual;
    if (timeline == NULL || recorder == NULL || !is_valid(def)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (is_busy(timeline)) {
        return report_status(error, RTK_BAD_STATE);
    }
    const rtk_allocator *allocator = &timeline->allocator;
    rtk_recorder *made = rtk_allocate(allocator, 1, sizeof *made);
    if (made == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    *made = idle_recorder(timeline, def);
    rtk_timeline_attach(timeline, &made->follower);
    start(made);
    rtk_status status = rtk_recorder_get_error(made, error);
    if (status != RTK_OK) {
        rtk_recorder_destroy(made);
        return status;
    }
    *recorder = made;
    return RTK_OK;
}

rtk_status rtk_recorder_create(rtk_timeline *timeline, const rtk_recorder_def *def,
                               rtk_recorder **recorder) {
    return rtk_recorder_open(timeline, def, recorder, NULL);
}

rtk_status rtk_recorder_status(const rtk_recorder *recorder) {
    return recorder->failure.status;
}

rtk_status rtk_recorder_get_error(const rtk_recorder *recorder, rtk_error *error) {
    const rtk_error *failure = &recorder->failure;
    const output_file *output = recorder->output;
    if (!has_failed(recorder)) {
        return RTK_OK;
    }
    if (output == NULL || output->route != TO_PART_FILE || !recorder->has_frames) {
        return fail_with(error, failure->status, "%s", failure->message);
    }
    return fail_with(error, failure->status,
                     "%s; the earlier file is kept, and the recording so far is beside it in %s",
                     failure->message, output->part + rtk_os_name_start(output->part));
}

rtk_status rtk_recorder_finish(rtk_recorder *recorder) {
    if (!recorder->finished && !has_failed(recorder)) {
        if (is_busy(recorder->timeline)) {
            return RTK_BAD_STATE;
        }
        if (recorder->keyframe != recorder->frame) {
            write_keyframe(recorder, NO_CUT);
        }
        (void)begin_block(recorder);
        end_block(recorder, BLOCK_END);
    }
    end_recording(recorder);
    return recorder->failure.status;
}

const void *rtk_recorder_bytes(const rtk_recorder *recorder, size_t *size) {
    *size = recorder->memory.size;
    return recorder->memory.bytes;
}

void rtk_recorder_destroy(rtk_recorder *recorder) {
    if (recorder == NULL) {
        return;
    }
    const rtk_allocator *allocator = &recorder->timeline->allocator;
    if (rtk_recorder_finish(recorder) == RTK_BAD_STATE) {
        flush_frames(recorder);
        end_recording(recorder);
    }
    rtk_timeline_detach(recorder->timeline, &recorder->follower);
    rtk_digester_release(&recorder->digests);
    RELEASE_ALL(allocator, recorder->memory.bytes, recorder->block.bytes,
                recorder->geometry.buckets, recorder->output, recorder);
}
