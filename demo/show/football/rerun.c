/* The instant replay. The rules only pause after a goal. Meanwhile each machine makes a replay of
 * its own past, and shows it on a second stage. The pause's clock says which frame to show, so all
 * machines keep in step, and so does a viewer who pauses or scrubs. */
#include "demo/show/football/show.h"

/* In frames. */
enum {
    CHEER = 3 * GAME_HZ / 2, /* before it starts, by when the goal's aftermath is confirmed */
    CLIMAX = GAME_HZ / 2,    /* before the goal and again after it, at half speed */
    BUILD_UP = FOOTBALL_GOAL_FRAMES - CHEER - 4 * CLIMAX /* before that */
};

static const float FIRST_YAW = -0.55F; /* from straight at the goal */

void rerun_close(struct rerun *rerun) {
    if (rerun->goal_frame != 0) {
        stage_close(&rerun->stage);
        rtk_replay_destroy(rerun->replay);
        rerun->replay = NULL;
        rerun->goal_frame = 0;
    }
}

/* A recording keeps no past, but it can be opened twice. */
static rtk_status create_replay(const struct stage *live, uint64_t first, rtk_replay **replay) {
    if (live->recording == NULL) {
        uint64_t confirmed = rtk_timeline_get_frames(live->timeline).confirmed;
        uint32_t frames = (uint32_t)(confirmed - SDL_min(first, confirmed));
        return rtk_replay_create_instant(live->timeline, frames, replay, NULL);
    }
    rtk_game game = football_game();
    rtk_replay_def def = rtk_replay_defaults();
    def.path = live->recording;
    def.game = &game;
    return rtk_replay_create(&def, replay, NULL);
}

/* Whoever joined too late to have seen the goal goes on watching the celebration. */
static void open_rerun(struct rerun *rerun, const struct stage *live, uint64_t goal_frame) {
    uint64_t first = goal_frame - SDL_min(goal_frame, BUILD_UP + CLIMAX);
    rerun->goal_frame = goal_frame;
    if (create_replay(live, first, &rerun->replay) != RTK_OK ||
        rtk_replay_get_info(rerun->replay).first_frame >= goal_frame ||
        stage_open(&rerun->stage, &the_football, rtk_replay_timeline(rerun->replay)) != RTK_OK) {
        rerun_close(rerun);
        rerun->goal_frame = goal_frame;
        return;
    }
    struct football_props *props = rerun->stage.props;
    props->is_rerun = true;
    rerun->stage.camera.yaw = FIRST_YAW + (stage_football(live)->scorers == 0 ? GLM_PIf : 0);
}

/* In frames after the goal, so many frames into the replay. */
static float moment_at(float elapsed) {
    return fminf(elapsed, BUILD_UP) + fmaxf(elapsed - BUILD_UP, 0) / 2 - (BUILD_UP + CLIMAX);
}

/* Returns the view's fraction. */
static fix16_t play_to(struct rerun *rerun, float moment) {
    rtk_recording_info info = rtk_replay_get_info(rerun->replay);
    int64_t wanted = (int64_t)rerun->goal_frame + (int64_t)ceilf(moment);
    int64_t frame = SDL_clamp(wanted, (int64_t)info.first_frame, (int64_t)info.last_frame);
    int64_t steps = frame - (int64_t)rtk_replay_get_progress(rerun->replay).frame;
    if (steps < 0 || steps > GAME_HZ) {
        (void)rtk_replay_seek(rerun->replay, (uint64_t)frame, NULL);
        steps = 0;
    }
    for (; steps > 0; steps--) {
        (void)rtk_replay_step(rerun->replay, NULL);
    }
    return frame == wanted ? rtk_fix16_from_double(1 + moment - ceilf(moment)) : RTK_ONE;
}

void rerun_update(struct rerun *rerun, const struct stage *live, struct app *app,
                  fix16_t fraction) {
    const struct football *football = stage_football(live);
    /* The state is that of `settled`, also while a correction is unfinished. */
    uint64_t now = rtk_timeline_get_frames(live->timeline).settled;
    if (football->phase != FOOTBALL_GOAL || football->clock < CHEER || football->clock >= now) {
        rerun_close(rerun);
        return;
    }
    if (rerun->goal_frame != now - football->clock) {
        rerun_close(rerun);
        open_rerun(rerun, live, now - football->clock);
    }
    if (rerun->replay != NULL) {
        float elapsed = (float)(football->clock - CHEER) + to_float(fraction);
        rerun->stage.silent = live->silent;
        stage_update(&rerun->stage, app, play_to(rerun, moment_at(elapsed)));
    }
}
