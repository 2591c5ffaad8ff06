/* Finds where two recordings, or two states, first differ. Index 0 is `a`, and 1 is `b`. */
#include <inttypes.h>

#include "engine/snapshot/inventory.h"
#include "rollback/mismatch.h"
#include "rollback/record/digests.h"
#include "rollback/record/recording.h"

typedef struct comparison {
    const rtk_compare_def *def;
    byte_reader data[2];
    recording sources[2];
    rtk_mismatch *mismatch;
    rtk_error *error;
} comparison;

rtk_compare_def rtk_compare_defaults(void) {
    return (rtk_compare_def){0};
}

/* A plain snapshot reads as a checkpoint with no game state. */
static rtk_status read_state(byte_reader in, checkpoint *point, rtk_error *error) {
    if (rtk_is_checkpoint(in.bytes, in.size)) {
        return rtk_checkpoint_read(in.bytes, in.size, point, error);
    }
    rtk_snapshot_info info = {0};
    rtk_status status = rtk_snapshot_inspect(in.bytes, in.size, &info, error);
    *point = (checkpoint){.frame = info.frame, .world = {.bytes = in.bytes, .size = in.size}};
    if (status == RTK_FOREIGN_DATA) {
        return fail_with(error, status, "this is no Retick replay, trace, checkpoint or snapshot");
    }
    return status;
}

static rtk_status compare_game_states(const comparison *job, const checkpoint points[2]) {
    const rtk_game *game = job->def->game;
    size_t size = points[0].state_size;
    if (points[0].state_signature != points[1].state_signature || size != points[1].state_size) {
        return fail_with(job->error, RTK_GAME_DIFFERS, "the two states have different fields");
    }
    const uint8_t *const encodings[2] = {points[0].state, points[1].state};
    bool named = game != NULL && rtk_checkpoint_suits(&points[0], game);
    if (memcmp(encodings[0], encodings[1], size) == 0) {
        if (points[0].frame != points[1].frame) {
            rtk_mismatch_of_numbers(job->mismatch, "frame", points[0].frame, points[1].frame);
        } else if (points[0].taken != points[1].taken) {
            rtk_mismatch_of_hashes(job->mismatch, "seats", points[0].taken, points[1].taken);
        }
    } else if (!rtk_mismatch_in_encodings(job->mismatch, "state", named ? game->state : NULL,
                                          encodings, size, &job->def->allocator)) {
        return report_status(job->error, RTK_NO_MEMORY);
    }
    return RTK_OK;
}

static rtk_status compare_states(const comparison *job, const byte_reader states[2]) {
    checkpoint points[2];
    rtk_difference found;
    rtk_status status = read_state(states[0], &points[0], job->error);
    status = status == RTK_OK ? read_state(states[1], &points[1], job->error) : status;
    if (status == RTK_OK) {
        points[0].world.geometry = rtk_source_of_recording(&job->sources[0]);
        points[1].world.geometry = rtk_source_of_recording(&job->sources[1]);
        status = rtk_snapshots_compare(points[0].world, points[1].world, &job->def->allocator,
                                       &found, job->error);
    }
    if (status != RTK_OK) {
        return status;
    }
    job->mismatch->frame = earlier(points[0].frame, points[1].frame);
    if (found.found) {
        rtk_mismatch_in_record(job->mismatch, found.kind, found.key, found.field.path,
                               &found.field);
        return RTK_OK;
    }
    bool both_games = points[0].state != NULL && points[1].state != NULL;
    return both_games ? compare_game_states(job, points) : RTK_OK;
}

/* Walks the frames that have a hash. */
typedef struct hash_walk {
    recording_cursor cursor;
    recorded_state state;
    uint64_t digests_since; /* 1 + the frame that the state's digests build on; 0 if on nothing */
    uint64_t last_digests;  /* the same for the next ones */
} hash_walk;

static void take_state(hash_walk *walk, const recorded_step *step) {
    if (!step->is_keyframe || step->cut != NO_CUT) {
        walk->state.digests = step->result.digests;
        walk->digests_since = step->is_keyframe ? 0 : walk->last_digests;
        walk->last_digests = step->result.frame + 1;
    }
    walk->state.frame = step->result.frame;
    walk->state.hash = step->result.hash;
    walk->state.has_hash = true;
    walk->state.checkpoint = step->result.checkpoint;
}

/* Where a frame has two states, because of a cut, it takes the later. */
static bool next_hash(hash_walk *walk) {
    recording_cursor *cursor = &walk->cursor;
    walk->state = (recorded_state){0};
    while (!cursor->at_end &&
           (!walk->state.has_hash || cursor->step.result.frame == walk->state.frame)) {
        if (cursor->step.result.has_hash) {
            take_state(walk, &cursor->step);
        }
        rtk_cursor_next(cursor);
    }
    return walk->state.has_hash;
}

static bool next_common_hash(hash_walk walks[2]) {
    bool more = next_hash(&walks[0]) && next_hash(&walks[1]);
    while (more && walks[0].state.frame != walks[1].state.frame) {
        more = next_hash(&walks[walks[0].state.frame < walks[1].state.frame ? 0 : 1]);
    }
    return more;
}

/* Leaves `state` empty if this machine does not come to the recorded hash. */
static rtk_status play_to_state(const comparison *job, uint32_t side, const recorded_state *wanted,
                                byte_writer *state) {
    rtk_replay_def def = rtk_replay_defaults();
    def.data = job->data[side].bytes;
    def.size = job->data[side].size;
    def.game = job->def->game;
    def.world.allocator = job->def->allocator;
    rtk_replay *replay = NULL;
    uint64_t hash = 0;
    rtk_status status = rtk_replay_create(&def, &replay, NULL);
    status = status == RTK_OK ? rtk_replay_seek(replay, wanted->frame, NULL) : status;
    if (status == RTK_OK) {
        status = rtk_timeline_hash(rtk_replay_timeline(replay), wanted->frame, &hash);
    }
    if (status == RTK_OK && hash == wanted->hash) {
        status =
            rtk_checkpoint_append(rtk_replay_timeline(replay), wanted->frame, WITH_GEOMETRY, state);
    }
    rtk_replay_destroy(replay);
    return status == RTK_NO_MEMORY ? report_status(job->error, status) : RTK_OK;
}

static rtk_status explain_by_states(const comparison *job, const hash_walk walks[2]) {
    const rtk_allocator *allocator = &job->def->allocator;
    byte_writer played[2] = {growing_writer(allocator), growing_writer(allocator)};
    byte_reader states[2] = {walks[0].state.checkpoint, walks[1].state.checkpoint};
    bool playable = job->sources[0].info.playable && job->sources[1].info.playable;
    rtk_status status = RTK_OK;
    for (uint32_t side = 0; side < 2; side++) {
        if (status == RTK_OK && states[side].size == 0 && playable && job->def->game != NULL) {
            status = play_to_state(job, side, &walks[side].state, &played[side]);
            states[side] = reader_of(played[side].bytes, played[side].size);
        }
    }
    if (status == RTK_OK && states[0].size > 0 && states[1].size > 0) {
        status = compare_states(job, states);
    }
    RELEASE_ALL(allocator, played[0].bytes, played[1].bytes);
    return status;
}

static bool have_digests(const hash_walk walks[2]) {
    return walks[0].state.digests.size > 0 && walks[1].state.digests.size > 0 &&
           walks[0].digests_since == walks[1].digests_since;
}

static bool explain_by_digests(const comparison *job, const hash_walk walks[2]) {
    const byte_reader first[2] = {walks[0].state.digests, walks[1].state.digests};
    byte_reader next[2] = {{0}, {0}};
    hash_walk ahead[2] = {walks[0], walks[1]};
    if (next_common_hash(ahead) && have_digests(ahead)) {
        next[0] = ahead[0].state.digests;
        next[1] = ahead[1].state.digests;
    }
    return have_digests(walks) &&
           rtk_digests_explain(first, next, job->sources[0].state_names, job->mismatch);
}

/* By then the difference may have spread, but it is better than nothing. */
static rtk_status explain_by_later_keyframes(const comparison *job, hash_walk walks[2]) {
    bool found = false;
    while (!found && next_common_hash(walks)) {
        found = walks[0].state.checkpoint.size > 0 && walks[1].state.checkpoint.size > 0 &&
                walks[0].state.hash != walks[1].state.hash;
    }
    if (!found) {
        return RTK_OK;
    }
    rtk_mismatch then = {0};
    comparison later_job = *job;
    later_job.mismatch = &then;
    const byte_reader states[2] = {walks[0].state.checkpoint, walks[1].state.checkpoint};
    rtk_status status = compare_states(&later_job, states);
    if (then.found) {
        job->mismatch->body = then.body;
        job->mismatch->field = then.field;
        rtk_mismatch_remark(job->mismatch, "; the next keyframes show, at %s", then.message);
    }
    return status;
}

static rtk_status explain(const comparison *job, hash_walk walks[2]) {
    rtk_status status = explain_by_states(job, walks);
    job->mismatch->frame = walks[0].state.frame;
    if (status != RTK_OK || job->mismatch->found || explain_by_digests(job, walks)) {
        return status;
    }
    rtk_mismatch_of_hashes(job->mismatch, "hash", walks[0].state.hash, walks[1].state.hash);
    return explain_by_later_keyframes(job, walks);
}

static rtk_status compare_hashes(const comparison *job) {
    hash_walk walks[2] = {{.last_digests = 0}, {.last_digests = 0}};
    rtk_cursor_start(&walks[0].cursor, &job->sources[0], 0);
    rtk_cursor_start(&walks[1].cursor, &job->sources[1], 0);
    while (next_common_hash(walks)) {
        if (walks[0].state.hash != walks[1].state.hash) {
            return explain(job, walks);
        }
    }
    return RTK_OK;
}

static bool compare_frame_inputs(const comparison *job, const recorded_step *a,
                                 const recorded_step *b, rtk_mismatch *mismatch) {
    const rtk_game *game = job->def->game;
    bool named = game != NULL && rtk_recording_suits(&job->sources[0], game);
    size_t size = job->sources[0].input_size;
    mismatch->frame = a->result.frame - 1;
    if (a->taken != b->taken) {
        rtk_mismatch_of_hashes(mismatch, "seats", a->taken, b->taken);
        return true;
    }
    for (rtk_seat seat = 0; seat < RTK_MAX_SEATS; seat++) {
        const uint8_t *const encodings[2] = {a->inputs[seat], b->inputs[seat]};
        if (has_seat(a->taken, seat) && memcmp(encodings[0], encodings[1], size) != 0) {
            char whole[RTK_VALUE_CAPACITY];
            snprintf(whole, sizeof whole, "input[%" PRId32 "]", seat);
            return rtk_mismatch_in_encodings(mismatch, whole, named ? game->input : NULL, encodings,
                                             size, &job->def->allocator);
        }
    }
    size = a->commands.size;
    if (size != b->commands.size ||
        (size > 0 && memcmp(a->commands.bytes, b->commands.bytes, size) != 0)) {
        rtk_mismatch_place(mismatch, "commands", "", NULL);
    }
    return true;
}

/* Looks at the frames before `end`. False if memory runs out. */
static bool compare_inputs(const comparison *job, uint64_t end, rtk_mismatch *mismatch) {
    recording_cursor a;
    recording_cursor b;
    rtk_cursor_start(&a, &job->sources[0], 0);
    rtk_cursor_start(&b, &job->sources[1], 0);
    while (!a.at_end && !b.at_end && !mismatch->found && a.step.result.frame <= end) {
        bool paired = !a.step.is_keyframe && !b.step.is_keyframe &&
                      a.step.result.frame == b.step.result.frame;
        if (paired && !compare_frame_inputs(job, &a.step, &b.step, mismatch)) {
            return false;
        }
        bool b_is_behind = b.step.is_keyframe || b.step.result.frame < a.step.result.frame;
        rtk_cursor_next(b_is_behind ? &b : &a);
    }
    return true;
}

/* Unlike inputs are the likely cause of unlike states, and a mismatch even with no effect. */
static rtk_status look_for_unlike_inputs(const comparison *job) {
    const recording *sources = job->sources;
    rtk_mismatch *mismatch = job->mismatch;
    rtk_mismatch input = {0};
    if (!sources[0].info.playable || !sources[1].info.playable ||
        sources[0].input_size != sources[1].input_size) {
        return RTK_OK;
    }
    if (!compare_inputs(job, mismatch->found ? mismatch->frame : UINT64_MAX, &input)) {
        return report_status(job->error, RTK_NO_MEMORY);
    }
    if (input.found && mismatch->found) {
        rtk_mismatch_remark(mismatch, "; the inputs differ first at %s", input.message);
    } else if (input.found) {
        *mismatch = input;
    }
    return RTK_OK;
}

static rtk_status compare_recordings(const comparison *job) {
    const rtk_recording_info *a = &job->sources[0].info;
    const rtk_recording_info *b = &job->sources[1].info;
    if (a->revision != b->revision) {
        return fail_with(job->error, RTK_REVISION_DIFFERS,
                         "simulation revisions %" PRIu32 " and %" PRIu32 " cannot be compared",
                         a->revision, b->revision);
    }
    rtk_status status = compare_hashes(job);
    status = status == RTK_OK ? look_for_unlike_inputs(job) : status;
    if (status == RTK_OK && !job->mismatch->found && a->last_frame != b->last_frame) {
        job->mismatch->frame = earlier(a->last_frame, b->last_frame) + 1;
        rtk_mismatch_of_numbers(job->mismatch, "frames", a->last_frame, b->last_frame);
    }
    return status;
}

static rtk_status open_and_compare(comparison *job) {
    const rtk_allocator *allocator = &job->def->allocator;
    rtk_status status = RTK_OK;
    for (uint32_t side = 0; side < 2 && status == RTK_OK; side++) {
        const byte_reader *in = &job->data[side];
        checkpoint point;
        if (rtk_is_recording(in->bytes, in->size)) {
            status =
                rtk_recording_open(&job->sources[side], in->bytes, in->size, allocator, job->error);
        } else {
            status = read_state(*in, &point, job->error);
        }
    }
    if (status != RTK_OK) {
        return status;
    }
    bool is_recording = job->sources[0].sections.count > 0;
    if (is_recording != (job->sources[1].sections.count > 0)) {
        return fail_with(job->error, RTK_BAD_ARGUMENT,
                         "a recording cannot be compared with a single state");
    }
    return is_recording ? compare_recordings(job) : compare_states(job, job->data);
}

rtk_status rtk_compare(const rtk_compare_def *def, rtk_mismatch *mismatch, rtk_error *error) {
    if (def == NULL || mismatch == NULL || !reserved_is_zero(def) ||
        (def->a == NULL && def->a_size > 0) || (def->b == NULL && def->b_size > 0)) {
        return report_status(error, RTK_BAD_ARGUMENT);
    }
    rtk_mismatch found = {0};
    comparison job = {.def = def, .mismatch = &found, .error = error};
    job.data[0] = reader_of(def->a, def->a_size);
    job.data[1] = reader_of(def->b, def->b_size);
    rtk_status status = def->game != NULL ? rtk_game_check(def->game, error) : RTK_OK;
    status = status == RTK_OK ? open_and_compare(&job) : status;
    rtk_recording_release(&job.sources[0], &def->allocator);
    rtk_recording_release(&job.sources[1], &def->allocator);
    if (status == RTK_OK) {
        *mismatch = found.found ? found : (rtk_mismatch){0};
    }
    return status;
}
