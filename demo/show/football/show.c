#include "demo/show/football/show.h"

#include <stdio.h>

static const float SHADOW_REACH = 48; /* metres from the centre spot */

static rtk_status open_show(struct stage *stage) {
    struct football_props *props = stage->props;
    cameras_open(stage);
    return garage_open(&props->garage);
}

static void close_show(struct stage *stage) {
    struct football_props *props = stage->props;
    rerun_close(&props->rerun);
    garage_close(&props->garage);
}

static void update(struct stage *stage, struct app *app, fix16_t fraction) {
    struct football_props *props = stage->props;
    props->watches_ball = props->watches_ball != ui_key(&app->ui, SDLK_b);
    cameras_update(stage, app->seconds);
    football_leave_trails(stage, app->seconds);
    if (!props->is_rerun) {
        rerun_update(&props->rerun, stage, app, fraction);
    }
}

static struct shot *film(const struct stage *stage, struct app *app, struct rect area,
                         struct camera camera) {
    struct shot *shot = stage_add_shot(stage, app, area, camera);
    shot->shadow_center = glms_vec3_zero();
    shot->shadow_reach = SHADOW_REACH;
    stadium_draw(stage, shot);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (football_is_driving(stage_football(stage), seat)) {
            garage_draw_car(stage, shot, seat);
        }
    }
    particles_draw(&stage->particles, shot);
    stage_draw_ghosts(stage, shot, PITCH_BALL, PITCH_END, 0);
    return shot;
}

/* Two panes stand side by side, and any more go below them. */
static struct rect pane_area(struct rect area, int index, int count) {
    const float seam = 3;
    if (count <= 2) {
        return rect_column(area, index, count, seam);
    }
    struct rect top = cut_top(&area, (area.height - seam) / 2, seam);
    return index < 2 ? rect_column(top, index, 2, seam)
                     : rect_column(area, index - 2, count - 2, seam);
}

static void draw(struct stage *stage, struct app *app, struct rect area, struct rect focus) {
    struct football_props *props = stage->props;
    const struct stage *shown = props->rerun.replay != NULL ? &props->rerun.stage : stage;
    int count = 0;
    props->panes[0].seat = RTK_NO_SEAT;
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (is_chased(shown, seat)) {
            props->panes[count++].seat = seat;
        }
    }
    props->area = area;
    props->pane_count = SDL_max(count, 1);
    if (count <= 1) {
        struct shot *shot = film(shown, app, area, shown->camera);
        shot_center_on(shot, focus);
        props->panes[0].shot = shot;
        return;
    }
    for (int i = 0; i < count; i++) {
        struct pane *pane = &props->panes[i];
        struct rect part = pane_area(area, i, count);
        struct shot *shot = film(stage, app, part, props->chasers[pane->seat]);
        cut_bottom(&part, i < 2 ? 0 : HINTS_HEIGHT, 0);
        shot_center_on(shot, part);
        pane->shot = shot;
    }
}

static bool narrate(const union state *state) {
    const struct football *football = &state->football;
    int leaders = football_leaders(football);
    if (football->clock > 0) {
        return false;
    }
    if (football->phase == FOOTBALL_GOAL) {
        int seconds = (football->time_left + GAME_HZ - 1) / GAME_HZ;
        rtk_seat scorer = football_scorer(football);
        printf("%d:%02d  Blue %u  Orange %u  %s\n", seconds / 60, seconds % 60, football->score[0],
               football->score[1],
               scorer == RTK_NO_SEAT ? "Own goal" : look_of(&the_football, scorer).name);
    } else if (football->phase == FOOTBALL_KICKOFF && football->overtime) {
        printf("Overtime\n");
    } else if (football->phase == FOOTBALL_OVER && leaders < 0) {
        printf("The match is a draw.\n");
    } else if (football->phase == FOOTBALL_OVER) {
        printf("%s wins the match.\n", team_name(leaders));
    }
    return football->phase == FOOTBALL_OVER;
}

const struct game the_football = {
    .rules = &football_rules,
    .name = "football",
    .title = "Football",
    .motto = "Two against two, in rocket cars.",
    .moving = "drive",
    .action = "boost",
    .pedals = "speed up and brake",
    .extra = {"B", "ball camera"},
    .live = "playing",
    .seats = {{"Azure", COLOR_BLUE_TEAM},
              {"Amber", COLOR_ORANGE_TEAM},
              {"Cobalt", 0x3F6BFFFF},
              {"Copper", 0xFF6224FF}},
    .first_verdict = FOOTBALL_SCORED,
    .event_kinds = FOOTBALL_EVENTS,
    .props_size = sizeof(struct football_props),
    .open = open_show,
    .close = close_show,
    .update = update,
    .show_hit = football_show_hit,
    .show_event = football_show_event,
    .draw = draw,
    .draw_hud = football_draw_hud,
    .narrate = narrate,
};
