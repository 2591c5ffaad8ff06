#include "demo/show/stage.h"

enum {
    STALE_FRAMES = GAME_HZ /* older news, as after a seek or a stuck window, is passed over */
};

static const float CALMING_RATE = 6;
static const float GHOST_BEYOND = 0.1F; /* metres from the body */

rtk_status stage_open(struct stage *stage, const struct game *game, rtk_timeline *timeline) {
    stage->game = game;
    stage->props = cli_allocate(1, game->props_size);
    stage->timeline = timeline;
    rtk_ledger_def def = rtk_ledger_defaults();
    def.physics_kinds = 1U << RTK_EVENT_HIT;
    rtk_status status = rtk_ledger_create(timeline, &def, &stage->ledger);
    status = status == RTK_OK ? rtk_view_create(timeline, NULL, &stage->view) : status;
    return status == RTK_OK ? game->open(stage) : status;
}

void stage_close(struct stage *stage) {
    if (stage->game != NULL && stage->game->close != NULL) {
        stage->game->close(stage);
    }
    rtk_view_destroy(stage->view);
    rtk_ledger_destroy(stage->ledger);
    list_free(&stage->heat.levels);
    free(stage->props);
    SDL_zerop(stage);
}

static bool is_due(const struct game *game, const rtk_notice *notice) {
    bool is_verdict = notice->from_game && notice->game.kind >= game->first_verdict;
    return notice->verdict == (is_verdict ? RTK_VERDICT_CONFIRMED : RTK_VERDICT_PREDICTED);
}

/* The ledger reports each event once, however often its frame is simulated, so the games' effects
 * need not know about rollback. */
static void show_news(struct stage *stage, struct app *app) {
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    uint64_t present = rtk_timeline_get_frames(stage->timeline).present;
    rtk_ledger_update(stage->ledger, &notices, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_due(stage->game, &notices[i]) || notices[i].frame + STALE_FRAMES < present) {
            continue;
        }
        if (!notices[i].from_game) {
            stage->game->show_hit(stage, app, &notices[i].physics);
        } else if (notices[i].game.kind < stage->game->event_kinds) {
            stage->game->show_event(stage, app, &notices[i].game);
        }
    }
}

void stage_update(struct stage *stage, struct app *app, fix16_t fraction) {
    rtk_view_update(stage->view, fraction, app->now_us);
    heat_update(&stage->heat, stage->view, app->seconds);
    show_news(stage, app);
    stage->game->update(stage, app, fraction);
    particles_update(&stage->particles, app->seconds);
    stage->shake *= 1 - approach(CALMING_RATE, app->seconds);
    stage->age += app->seconds;
}

void stage_draw(struct stage *stage, struct app *app, struct rect area, struct rect focus) {
    stage->game->draw(stage, app, area, focus);
}

void stage_draw_hud(const struct stage *stage, struct canvas *canvas) {
    stage->game->draw_hud(stage, canvas);
}

struct shot *stage_add_shot(const struct stage *stage, struct app *app, struct rect area,
                            struct camera camera) {
    camera.target.x += stage->shake * sinf(71 * stage->age);
    camera.target.y += stage->shake * sinf(53 * stage->age);
    return app_add_shot(app, area, camera);
}

void stage_draw_ghosts(const struct stage *stage, struct shot *shot, rtk_id first, rtk_id end,
                       uint32_t hidden_layers) {
    const rtk_world *world = rtk_timeline_world(stage->timeline);
    uint64_t confirmed = rtk_timeline_get_frames(stage->timeline).confirmed;
    struct coat coat = {color_fade(COLOR_GHOST, 0.5F), PATTERN_GHOST, PATTERN_GHOST, PATTERN_GHOST,
                        hidden_layers};
    if (!stage->shows_ghosts || rtk_timeline_visit(stage->timeline, confirmed) != RTK_OK) {
        return;
    }
    for (rtk_id body = first; body < end; body++) {
        rtk_pose pose;
        if (rtk_body_get_pose(world, body, &pose) == RTK_OK &&
            glms_vec3_distance(to_vec3(pose.position), stage_position(stage, body)) >
                GHOST_BEYOND) {
            draw_body(shot, world, body, pose, coat);
        }
    }
    rtk_timeline_end_visit(stage->timeline);
}
