/* A twin timeline follows the confirmed frames of the one under test, the hard way. */
#include <retick/sync_test.h>

#include "fixed/scramble.h"
#include "rollback/checkpoint.h"
#include "rollback/mismatch.h"

enum {
    DEFAULT_DEPTH = 8,
    MAX_TEST_DEPTH = 256,
    RELOAD_INTERVAL = 61, /* frames, beyond the depth, between two starts from a checkpoint */
};

struct rtk_sync_test {
    observer follower;
    rtk_timeline *timeline;
    rtk_sync_test_def def;
    rtk_timeline *twin;
    rtk_world *world; /* the twin's, as is the state */
    void *state;
    uint8_t *encoded_state;
    bool uses_garbage; /* for what the state's table leaves out; else zeros */
    uint64_t garbage_draws;
    void *input;
    input_log truth; /* the inputs of the last frames */
    byte_writer checkpoint;
    rtk_sync_test_report report;
    rtk_status status;
};

rtk_sync_test_def rtk_sync_test_defaults(void) {
    return (rtk_sync_test_def){.depth = DEFAULT_DEPTH};
}

/* `draws` counts the words made so far, so that no filling is like another. */
static void fill_with_garbage(uint64_t *draws, uint8_t *bytes, size_t size) {
    size_t word = sizeof(uint64_t);
    size_t rest = size % word;
    for (size_t at = 0; at < size - rest; at += word) {
        store_little(bytes + at, scramble(++*draws), word);
    }
    store_little(bytes + size - rest, scramble(++*draws), rest);
}

/* Before each tick, replaces what the field table leaves out, which a late joiner would not get. */
static void rebuild_state(rtk_world *world, void *state, uint64_t frame, void *user) {
    (void)world;
    (void)frame;
    rtk_sync_test *test = user;
    const rtk_game *game = &test->timeline->def.game;
    rtk_fields_encode(game->state, state, test->encoded_state);
    if (test->uses_garbage) {
        fill_with_garbage(&test->garbage_draws, state, state_size(game));
    } else {
        memset(state, 0, state_size(game));
    }
    (void)rtk_fields_decode(game->state, test->encoded_state, rtk_fields_encoded_size(game->state),
                            state);
}

static rtk_status reload_twin(rtk_sync_test *test) {
    byte_writer *saved = &test->checkpoint;
    checkpoint point;
    saved->size = 0;
    rtk_status status =
        rtk_checkpoint_append(test->timeline, test->timeline->frames.confirmed, NAMES_ONLY, saved);
    if (status == RTK_OK) {
        status = rtk_checkpoint_read(saved->bytes, saved->size, &point, NULL);
    }
    if (status == RTK_OK) {
        point.world.geometry = rtk_source_of_world(test->timeline->def.world);
        status = rtk_checkpoint_load(test->twin, &point, TIMELINE_JUMPED, NULL);
    }
    return status == RTK_OK ? rtk_timeline_rewind(test->twin, point.frame) : status;
}

/* Null if the seat is empty. */
static const void *input_in(input_log *log, uint64_t frame, rtk_seat seat) {
    const frame_inputs *inputs = rtk_input_log_at(log, frame);
    return has_seat(inputs->taken, seat) ? input_of(log, inputs, seat) : NULL;
}

static rtk_status learn_frame(rtk_sync_test *test, uint64_t frame) {
    input_log *log = &test->timeline->inputs;
    for (rtk_seat seat = 0; seat < (rtk_seat)log->game->seats; seat++) {
        (void)rtk_input_log_give(&test->truth, frame, seat, input_in(log, frame, seat));
    }
    uint32_t count = 0;
    const rtk_command *commands = rtk_input_log_commands(log, frame, &count);
    rtk_status status = RTK_OK;
    for (uint32_t i = 0; i < count && status == RTK_OK; i++) {
        const rtk_command *command = &commands[i];
        status = rtk_timeline_add_command(test->twin, frame, command->seat, command->bytes,
                                          command->size);
    }
    return status;
}

/* Only inputs that the game has seen, or zeros, are sure to be ones that it can take. */
static const void *wrong_input(rtk_sync_test *test, uint64_t frame, rtk_seat seat,
                               const void *right) {
    input_log *truth = &test->truth;
    memset(test->input, 0, truth->input_size);
    if (test->def.wrong_input != NULL) {
        test->def.wrong_input(test->input, frame, seat, test->def.user);
        return test->input;
    }
    rtk_seat neighbour = (seat + 1) % (rtk_seat)truth->game->seats;
    const void *other = input_in(truth, test->twin->frames.confirmed, neighbour);
    return other != NULL && memcmp(other, right, truth->input_size) != 0 ? other : test->input;
}

/* Runs the twin from `first` to `end`. */
static rtk_status run_twin(rtk_sync_test *test, uint64_t first, uint64_t end, bool wrongly) {
    rtk_timeline *twin = test->twin;
    for (uint64_t frame = first; frame < end; frame++) {
        for (rtk_seat seat = 0; seat < (rtk_seat)twin->def.game.seats; seat++) {
            const void *input = input_in(&test->truth, frame, seat);
            input = wrongly && input != NULL ? wrong_input(test, frame, seat, input) : input;
            (void)rtk_timeline_set_input(twin, frame, seat, input);
        }
    }
    (void)rtk_timeline_invalidate(twin, first);
    return twin->frames.present < end ? rtk_timeline_advance(twin)
                                      : rtk_timeline_resimulate(twin, UINT32_MAX, NULL);
}

static void check_hash(rtk_world *world, rtk_mismatch *mismatch) {
    uint64_t kept = rtk_world_hash(world);
    uint64_t afresh = rtk_world_hash_from_scratch(world);
    if (kept != afresh) {
        rtk_mismatch_of_hashes(mismatch, "hash", kept, afresh);
        rtk_mismatch_remark(mismatch, " from scratch: a change to the world went unrecorded");
    }
}

/* The timeline must be visiting the twin's frame. A field says more than a hash, so it wins. */
static void compare_with_twin(const rtk_sync_test *test, rtk_mismatch *mismatch) {
    const rtk_timeline_def *tested = &test->timeline->def;
    bool may_differ =
        mismatch->found || rtk_world_hash(tested->world) != rtk_world_hash(test->world);
    rtk_difference found;
    if (may_differ && rtk_worlds_differ(tested->world, test->world, &found)) {
        rtk_mismatch_in_record(mismatch, found.kind, found.key, found.field.path, &found.field);
    } else if (rtk_fields_differ(tested->game.state, tested->state, test->state, &found.field)) {
        rtk_mismatch_place(mismatch, "state", found.field.path, &found.field);
    }
}

/* Zeros expose a forgotten member that is set, and garbage one that is still zero. So the frames
 * run once with each. The second run costs little, since it reuses every island. */
static rtk_status run_with_garbage(rtk_sync_test *test, uint64_t first, uint64_t end,
                                   rtk_mismatch *mismatch) {
    const rtk_game *game = &test->timeline->def.game;
    if (rtk_fields_encoded_size(game->state) >= state_size(game)) {
        return RTK_OK;
    }
    test->uses_garbage = true;
    rtk_status status = run_twin(test, first, end, false);
    test->uses_garbage = false;
    if (status == RTK_OK) {
        compare_with_twin(test, mismatch);
    }
    if (mismatch->found) {
        rtk_mismatch_remark(mismatch, ", with garbage in what the state's field table leaves out");
    }
    return status;
}

/* The twin has just run from `first` to `end`. */
static rtk_status find_mismatch(rtk_sync_test *test, uint64_t first, uint64_t end,
                                rtk_mismatch *mismatch) {
    rtk_status status = rtk_timeline_visit(test->timeline, end);
    if (status != RTK_OK) {
        return status;
    }
    check_hash(test->world, mismatch);
    check_hash(test->timeline->def.world, mismatch);
    compare_with_twin(test, mismatch);
    status = mismatch->found ? RTK_OK : run_with_garbage(test, first, end, mismatch);
    rtk_timeline_end_visit(test->timeline);
    return status;
}

static rtk_status conclude_frame(rtk_sync_test *test, uint64_t frame,
                                 const rtk_mismatch *mismatch) {
    test->report.frames++;
    if (mismatch->found && test->report.mismatches++ == 0) {
        test->report.first = *mismatch;
    }
    if (mismatch->found || frame % (RELOAD_INTERVAL + test->def.depth) == 0) {
        return reload_twin(test);
    }
    return rtk_timeline_confirm(test->twin, frame - earlier(frame, test->def.depth - 1));
}

/* The rollbacks take every depth in turn. */
static rtk_status test_frame(rtk_sync_test *test) {
    uint64_t end = test->timeline->frames.confirmed;
    uint64_t first = end - earlier(1 + end % test->def.depth, end - test->twin->frames.confirmed);
    rtk_mismatch mismatch = {.frame = end};
    rtk_status status = learn_frame(test, end - 1);
    status = status == RTK_OK ? run_twin(test, first, end, true) : status;
    status = status == RTK_OK ? run_twin(test, first, end, false) : status;
    status = status == RTK_OK ? find_mismatch(test, first, end, &mismatch) : status;
    return status == RTK_OK ? conclude_frame(test, end, &mismatch) : status;
}

static void notify(observer *self, timeline_event event) {
    rtk_sync_test *test = (rtk_sync_test *)self;
    if (test->status == RTK_OK && event == TIMELINE_CONFIRMED) {
        test->status = test_frame(test);
    } else if (test->status == RTK_OK && is_restart(event)) {
        test->status = reload_twin(test);
    }
}

static rtk_status make_world(rtk_sync_test *test) {
    const rtk_world *tested = test->timeline->def.world;
    rtk_world_def def = rtk_world_defaults();
    def.allocator = test->timeline->allocator;
    def.simd = tested->simd;
    def.tasks = tested->tasks;
    return rtk_world_create(&def, &test->world);
}

static rtk_status make_twin(rtk_sync_test *test) {
    const rtk_allocator *allocator = &test->timeline->allocator;
    const rtk_game *game = &test->timeline->def.game;
    test->state = rtk_allocate(allocator, state_size(game) + 1, 1);
    test->encoded_state = rtk_allocate(allocator, state_size(game) + 1, 1);
    test->input = rtk_allocate(allocator, RTK_MAX_INPUT_SIZE, 1);
    if (test->state == NULL || test->encoded_state == NULL || test->input == NULL ||
        !rtk_input_log_init(&test->truth, allocator, game, test->def.depth)) {
        return RTK_NO_MEMORY;
    }
    rtk_status status = make_world(test);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = *game;
    def.world = test->world;
    def.state = test->state;
    def.depth = test->def.depth;
    def.byte_limit = SIZE_MAX;
    def.edit = rebuild_state;
    def.edit_user = test;
    status = status == RTK_OK ? rtk_timeline_create(&def, &test->twin) : status;
    return status == RTK_OK ? reload_twin(test) : status;
}

static rtk_status check_def(const rtk_timeline *timeline, const rtk_sync_test_def *def) {
    if (timeline == NULL || def->depth < 1 || def->depth > MAX_TEST_DEPTH ||
        !reserved_is_zero(def)) {
        return RTK_BAD_ARGUMENT;
    }
    if (timeline->def.edit != NULL) {
        return RTK_UNSUPPORTED;
    }
    return is_busy(timeline) ? RTK_BAD_STATE : RTK_OK;
}

rtk_status rtk_sync_test_create(rtk_timeline *timeline, const rtk_sync_test_def *def,
                                rtk_sync_test **test) {
    rtk_sync_test_def chosen = def != NULL ? *def : rtk_sync_test_defaults();
    rtk_status status = test != NULL ? check_def(timeline, &chosen) : RTK_BAD_ARGUMENT;
    if (status != RTK_OK) {
        return status;
    }
    rtk_sync_test *made = rtk_allocate(&timeline->allocator, 1, sizeof *made);
    if (made == NULL) {
        return RTK_NO_MEMORY;
    }
    made->follower.notify = notify;
    made->timeline = timeline;
    made->def = chosen;
    made->checkpoint = growing_writer(&timeline->allocator);
    rtk_timeline_attach(timeline, &made->follower);
    status = make_twin(made);
    if (status != RTK_OK) {
        rtk_sync_test_destroy(made);
        return status;
    }
    *test = made;
    return RTK_OK;
}

void rtk_sync_test_destroy(rtk_sync_test *test) {
    if (test == NULL) {
        return;
    }
    const rtk_allocator *allocator = &test->timeline->allocator;
    rtk_timeline_detach(test->timeline, &test->follower);
    rtk_timeline_destroy(test->twin);
    rtk_world_destroy(test->world);
    rtk_input_log_release(&test->truth, allocator);
    RELEASE_ALL(allocator, test->state, test->encoded_state, test->input, test->checkpoint.bytes,
                test);
}

rtk_status rtk_sync_test_result(const rtk_sync_test *test, rtk_sync_test_report *report) {
    if (report != NULL) {
        *report = test->report;
    }
    return test->report.mismatches > 0 ? RTK_DESYNC : test->status;
}
