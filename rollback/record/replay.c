/* Plays a recording on a timeline of its own, which never predicts. */
#include <inttypes.h>

#include <retick/file.h>

#include "rollback/record/recorder.h"
#include "rollback/record/recording.h"

struct rtk_replay {
    rtk_allocator allocator;
    void *file;
    recording source;
    recording_cursor cursor;
    rtk_world *world;
    void *state;
    void *input; /* room to decode one */
    rtk_timeline *timeline;
    rtk_replay_progress progress;
    bool has_game;
    bool diverged; /* a hash has differed since the last keyframe that was loaded */
    bool adrift;   /* a step failed halfway, so the timeline must be put back first */
};

rtk_replay_def rtk_replay_defaults(void) {
    return (rtk_replay_def){.world = rtk_world_defaults()};
}

static bool may_be_recording(const void *bytes, size_t size, void *user) {
    (void)user;
    return rtk_is_recording(bytes, size);
}

static rtk_status open_source(rtk_replay *replay, const rtk_replay_def *def, rtk_error *error) {
    byte_reader in = reader_of(def->data, def->size);
    if (def->path != NULL) {
        rtk_status status = rtk_file_read(def->path, may_be_recording, NULL, &replay->allocator,
                                          &replay->file, &in.size, error);
        if (status != RTK_OK) {
            return status;
        }
        in.bytes = replay->file;
    }
    rtk_status status =
        rtk_recording_open(&replay->source, in.bytes, in.size, &replay->allocator, error);
    if (status == RTK_OK && !replay->source.info.playable) {
        return fail_with(error, RTK_UNSUPPORTED, "this is a trace, which has no inputs to play");
    }
    if (status == RTK_OK && def->game != NULL && !rtk_recording_suits(&replay->source, def->game)) {
        return fail_with(error, RTK_GAME_DIFFERS,
                         "the replay is of a game with another id, count of seats or input table");
    }
    return status;
}

static rtk_status make_timeline(rtk_replay *replay, const rtk_replay_def *def) {
    rtk_timeline_def plan = rtk_timeline_defaults();
    plan.game = def->game != NULL ? *def->game : rtk_game_defaults();
    plan.depth = 0;
    replay->state = rtk_allocate(&replay->allocator, state_size(&plan.game) + 1, 1);
    replay->input = rtk_allocate(&replay->allocator, RTK_MAX_INPUT_SIZE, 1);
    if (replay->state == NULL || replay->input == NULL) {
        return RTK_NO_MEMORY;
    }
    rtk_status status = rtk_world_create(&def->world, &replay->world);
    plan.world = replay->world;
    plan.state = replay->state;
    return status == RTK_OK ? rtk_timeline_create(&plan, &replay->timeline) : status;
}

static rtk_status load_keyframe(rtk_replay *replay, const recorded_state *keyframe,
                                timeline_event event, rtk_error *error) {
    checkpoint point;
    const byte_reader *bytes = &keyframe->checkpoint;
    rtk_status status = rtk_checkpoint_read(bytes->bytes, bytes->size, &point, error);
    if (status == RTK_OK && point.frame != keyframe->frame) {
        return fail_with(error, RTK_DAMAGED_DATA, "a keyframe holds the state of another frame");
    }
    if (status == RTK_OK) {
        point.world.geometry = rtk_source_of_recording(&replay->source);
        status = replay->has_game
                     ? rtk_checkpoint_load(replay->timeline, &point, event, error)
                     : rtk_timeline_restart(replay->timeline, &point, NULL, event, error);
    }
    if (status == RTK_OK) {
        replay->progress.frame = keyframe->frame;
        replay->progress.recorded_hash = keyframe->hash;
        replay->diverged = false;
    }
    return status;
}

static rtk_status check_hash(rtk_replay *replay, const recorded_state *recorded, rtk_error *error) {
    rtk_replay_progress *progress = &replay->progress;
    progress->recorded_hash = recorded->hash;
    if (progress->approximate) {
        return RTK_OK;
    }
    uint64_t hash = 0;
    (void)rtk_timeline_hash(replay->timeline, recorded->frame, &hash);
    progress->checked++;
    if (hash == recorded->hash) {
        return RTK_OK;
    }
    if (progress->mismatches++ == 0) {
        progress->first_mismatch = recorded->frame;
    }
    replay->diverged = true;
    return fail_with(error, RTK_DESYNC,
                     "frame %" PRIu64 " plays to the hash %016" PRIx64 ", not %016" PRIx64,
                     recorded->frame, hash, recorded->hash);
}

static rtk_status feed_inputs(rtk_replay *replay, const recorded_step *step) {
    const rtk_game *game = &replay->timeline->def.game;
    rtk_status status = RTK_OK;
    for (rtk_seat seat = 0; status == RTK_OK && seat < (rtk_seat)game->seats; seat++) {
        void *input = has_seat(step->taken, seat) ? replay->input : NULL;
        if (input != NULL) {
            status = rtk_fields_decode(game->input, step->inputs[seat], replay->source.input_size,
                                       input);
        }
        (void)rtk_timeline_set_input(replay->timeline, replay->progress.frame, seat, input);
    }
    byte_reader commands = step->commands;
    for (uint32_t i = 0; status == RTK_OK && i < step->command_count; i++) {
        rtk_seat seat = RTK_NO_SEAT;
        byte_reader command = rtk_read_command(&commands, &seat);
        status = rtk_timeline_add_command(replay->timeline, replay->progress.frame, seat,
                                          command.bytes, command.size);
    }
    return status;
}

static rtk_status play_frame(rtk_replay *replay, const recorded_step *step, rtk_error *error) {
    rtk_status status = feed_inputs(replay, step);
    status = status == RTK_OK ? rtk_timeline_advance(replay->timeline) : status;
    if (status != RTK_OK) {
        return report_status(error, status);
    }
    replay->progress.frame = step->result.frame;
    return step->result.has_hash ? check_hash(replay, &step->result, error) : RTK_OK;
}

static bool has_played(rtk_status status) {
    return status == RTK_OK || status == RTK_DESYNC;
}

static rtk_status play_keyframe(rtk_replay *replay, const recorded_step *step, rtk_error *error) {
    rtk_status status = RTK_OK;
    bool follows = step->cut == NO_CUT && replay->has_game;
    if (follows && step->result.frame % replay->source.hash_interval != 0) {
        status = check_hash(replay, &step->result, error);
    }
    if (follows && !replay->diverged && !replay->progress.approximate) {
        return status;
    }
    timeline_event event = replay->has_game ? TIMELINE_RESTORED : TIMELINE_JUMPED;
    event = step->cut == CUT_TO_NEW_LEVEL ? TIMELINE_REPLACED : event;
    rtk_status loaded = load_keyframe(replay, &step->result, event, error);
    return loaded != RTK_OK ? loaded : status;
}

/* Without a game, only keyframes count as steps. */
static void move_cursor(rtk_replay *replay) {
    recording_cursor *cursor = &replay->cursor;
    rtk_cursor_next(cursor);
    while (!replay->has_game && !cursor->at_end && !cursor->step.is_keyframe) {
        rtk_cursor_start(cursor, &replay->source, cursor->section + 1);
    }
}

/* Goes to the next frame, and through the keyframes that it has. */
static rtk_status take_step(rtk_replay *replay, rtk_error *error) {
    const recording_cursor *cursor = &replay->cursor;
    rtk_status result = RTK_OK;
    do {
        const recorded_step *step = &cursor->step;
        rtk_status status = step->is_keyframe ? play_keyframe(replay, step, error)
                                              : play_frame(replay, step, error);
        if (!has_played(status)) {
            replay->adrift = true;
            return status;
        }
        result = status != RTK_OK ? status : result;
        move_cursor(replay);
    } while (!cursor->at_end && cursor->step.result.frame == replay->progress.frame);
    return result;
}

/* The first section is always a keyframe. */
static uint32_t keyframe_before(const recording *source, uint64_t frame) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < source->sections.count && source->sections.items[i].frame <= frame;
         i++) {
        found = source->sections.items[i].is_keyframe ? i : found;
    }
    return found;
}

static rtk_status jump_to_keyframe(rtk_replay *replay, uint32_t index, rtk_error *error) {
    recording_cursor cursor;
    rtk_cursor_start(&cursor, &replay->source, index);
    rtk_status status = load_keyframe(replay, &cursor.step.result, TIMELINE_JUMPED, error);
    if (status == RTK_OK) {
        replay->cursor = cursor;
        replay->adrift = false;
        move_cursor(replay);
    }
    return status;
}

/* The error describes the first mismatch, unless something worse follows. */
static rtk_status play_to(rtk_replay *replay, uint64_t frame, rtk_error *error) {
    rtk_status result = RTK_OK;
    while (!replay->cursor.at_end && replay->cursor.step.result.frame <= frame) {
        rtk_error failure;
        rtk_status status = take_step(replay, &failure);
        if (status != RTK_OK && status != result && error != NULL) {
            *error = failure;
        }
        if (!has_played(status)) {
            return status;
        }
        result = status != RTK_OK ? status : result;
    }
    return result;
}

rtk_status rtk_replay_seek(rtk_replay *replay, uint64_t frame, rtk_error *error) {
    const rtk_recording_info *info = &replay->source.info;
    if (frame < info->first_frame || frame > info->last_frame) {
        return fail_with(error, RTK_OUTSIDE_HISTORY,
                         "the replay has the frames %" PRIu64 " to %" PRIu64 ", not %" PRIu64,
                         info->first_frame, info->last_frame, frame);
    }
    if (is_busy(replay->timeline)) {
        return report_status(error, RTK_BAD_STATE);
    }
    uint32_t keyframe = keyframe_before(&replay->source, frame);
    uint64_t now = replay->progress.frame;
    bool on_the_way = replay->source.sections.items[keyframe].frame <= now && now <= frame;
    rtk_status status =
        on_the_way && !replay->adrift ? RTK_OK : jump_to_keyframe(replay, keyframe, error);
    if (status != RTK_OK) {
        return status;
    }
    status = play_to(replay, frame, error);
    rtk_timeline_notify(replay->timeline, TIMELINE_JUMPED);
    return status;
}

rtk_status rtk_replay_step(rtk_replay *replay, rtk_error *error) {
    if (is_busy(replay->timeline)) {
        return report_status(error, RTK_BAD_STATE);
    }
    if (replay->adrift) {
        rtk_status status = rtk_replay_seek(replay, replay->progress.frame, error);
        if (!has_played(status)) {
            return status;
        }
    }
    return replay->cursor.at_end ? report_status(error, RTK_END_OF_REPLAY)
                                 : take_step(replay, error);
}

rtk_status rtk_replay_verify(rtk_replay *replay, rtk_error *error) {
    if (is_busy(replay->timeline)) {
        return report_status(error, RTK_BAD_STATE);
    }
    replay->progress.checked = 0;
    replay->progress.mismatches = 0;
    replay->progress.first_mismatch = 0;
    rtk_status status = jump_to_keyframe(replay, 0, error);
    return status == RTK_OK ? play_to(replay, UINT64_MAX, error) : status;
}

static rtk_status set_up(rtk_replay *replay, const rtk_replay_def *def, rtk_error *error) {
    rtk_status status = def->game != NULL ? rtk_game_check(def->game, error) : RTK_OK;
    status = status == RTK_OK ? open_source(replay, def, error) : status;
    if (status != RTK_OK) {
        return status;
    }
    replay->has_game = def->game != NULL;
    replay->progress.approximate = replay->source.info.revision != RTK_SIMULATION_REVISION;
    status = make_timeline(replay, def);
    return status == RTK_OK ? jump_to_keyframe(replay, 0, error) : report_status(error, status);
}

rtk_status rtk_replay_create(const rtk_replay_def *def, rtk_replay **replay, rtk_error *error) {
    if (def == NULL || replay == NULL || !reserved_is_zero(def)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_replay *made = rtk_allocate(&def->world.allocator, 1, sizeof *made);
    if (made == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    made->allocator = def->world.allocator;
    rtk_status status = set_up(made, def, error);
    if (status != RTK_OK) {
        rtk_replay_destroy(made);
        return status;
    }
    *replay = made;
    return RTK_OK;
}

/* The replay keeps the bytes if it opens. */
static rtk_status open_instant(const rtk_timeline *timeline, const byte_writer *bytes,
                               rtk_replay **replay, rtk_error *error) {
    rtk_replay_def def = rtk_replay_defaults();
    def.data = bytes->bytes;
    def.size = bytes->size;
    def.game = &timeline->def.game;
    def.world.allocator = timeline->allocator;
    rtk_status status = rtk_replay_create(&def, replay, error);
    if (status == RTK_OK) {
        (*replay)->file = bytes->bytes;
        (*replay)->progress.approximate = is_replica(timeline);
    }
    return status;
}

rtk_status rtk_replay_create_instant(rtk_timeline *timeline, uint32_t frames, rtk_replay **replay,
                                     rtk_error *error) {
    if (timeline == NULL || replay == NULL || frames == 0) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    if (is_busy(timeline)) {
        return report_status(error, RTK_BAD_STATE);
    }
    uint64_t confirmed = timeline->frames.confirmed;
    uint64_t kept = earlier(frames, confirmed - timeline->frames.oldest);
    if (kept == 0) {
        return fail_with(
            error, RTK_OUTSIDE_HISTORY,
            "there are no confirmed frames to play again; `past` says how many to keep");
    }
    byte_writer bytes;
    rtk_status status = rtk_record_past(timeline, confirmed - kept, &bytes);
    status = status == RTK_OK ? open_instant(timeline, &bytes, replay, error)
                              : report_status(error, status);
    if (status != RTK_OK) {
        rtk_release(&timeline->allocator, bytes.bytes);
    }
    return status;
}

void rtk_replay_destroy(rtk_replay *replay) {
    if (replay == NULL) {
        return;
    }
    rtk_allocator allocator = replay->allocator;
    rtk_timeline_destroy(replay->timeline);
    rtk_world_destroy(replay->world);
    rtk_recording_release(&replay->source, &allocator);
    RELEASE_ALL(&allocator, replay->state, replay->input, replay->file, replay);
}

rtk_recording_info rtk_replay_get_info(const rtk_replay *replay) {
    return replay->source.info;
}

rtk_replay_progress rtk_replay_get_progress(const rtk_replay *replay) {
    return replay->progress;
}

rtk_timeline *rtk_replay_timeline(const rtk_replay *replay) {
    return replay->timeline;
}
