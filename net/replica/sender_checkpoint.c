#include "net/replica/sender_checkpoint.h"

#include "engine/world/edit.h"
#include "net/replica/record.h"
#include "net/session/terms.h"

/* A checkpoint knows which seats were taken in the frame before it, so one idle frame is run. */
static rtk_status run_idle_frame(rtk_timeline *timeline, const input_log *inputs, uint64_t frame) {
    static const uint64_t idle[RTK_MAX_INPUT_SIZE / sizeof(uint64_t)] = {0};
    rtk_status status = RTK_OK;
    for (uint32_t seat = 0; seat < inputs->seats && status == RTK_OK; seat++) {
        bool present = log_slot(inputs, seat, frame)[0] != 0;
        status = rtk_timeline_set_input(timeline, frame, (rtk_seat)seat, present ? idle : NULL);
    }
    return status == RTK_OK ? rtk_timeline_advance(timeline) : status;
}

/* The settings that travel, and the frame number. */
static rtk_status copy_world_records(const replicator *source, rtk_world *world) {
    const rtk_world *hosts = source->def->world;
    transaction work = rtk_begin(world);
    settings_record *settings =
        rtk_edit(world, RECORD_SETTINGS, 0, block_size(hosts->index.settings));
    if (settings != NULL) {
        *settings = (settings_record){0};
        rtk_copy_travelling_fields(&source->layout.kinds[RECORD_SETTINGS], hosts->index.settings,
                                   settings);
    }
    rtk_status status = rtk_adopt_settings(world, settings);
    if (status == RTK_OK) {
        status = done_if(rtk_set_number(world, RECORD_FRAME, 0, rtk_world_frame(hosts)));
    }
    return rtk_finish(world, work, status);
}

static rtk_status save_match(const replicator *source, const input_log *inputs, rtk_world *world,
                             void *state, blob *checkpoint) {
    uint64_t frame = confirmed_frame_of(source);
    rtk_timeline_def def = rtk_timeline_defaults();
    def.game = source->def->game;
    def.game.tick = NULL;
    def.game.after_step = NULL;
    def.world = world;
    def.state = def.game.state != NULL ? state : NULL;
    def.frame = frame > 0 ? frame - 1 : 0;
    def.depth = 0;
    rtk_timeline *timeline = NULL;
    rtk_status status = rtk_timeline_create(&def, &timeline);
    if (status == RTK_OK && frame > 0) {
        status = run_idle_frame(timeline, inputs, frame - 1);
    }
    if (status == RTK_OK) {
        status = copy_world_records(source, world);
    }
    if (status == RTK_OK) {
        status = rtk_save_checkpoint(checkpoint, &source->allocator, timeline, NAMES_ONLY);
    }
    rtk_timeline_destroy(timeline);
    return status;
}

rtk_status rtk_save_empty_checkpoint(const replicator *source, const input_log *inputs,
                                     blob *checkpoint) {
    const rtk_host_def *host = source->def;
    rtk_world_def def = rtk_world_defaults();
    def.allocator = source->allocator;
    rtk_world *world = NULL;
    void *state = rtk_allocate(&source->allocator, struct_size(host->game.state) + 1, 1);
    rtk_status status = state != NULL ? rtk_world_create(&def, &world) : RTK_NO_MEMORY;
    if (status == RTK_OK) {
        status = rtk_copy_fields(host->sharing.shared, host->state, state, &source->allocator);
    }
    if (status == RTK_OK) {
        status = save_match(source, inputs, world, state, checkpoint);
    }
    rtk_world_destroy(world);
    rtk_release(&source->allocator, state);
    return status;
}
