/* How football looks and sounds. */
#ifndef DEMO_SHOW_FOOTBALL_SHOW_H
#define DEMO_SHOW_FOOTBALL_SHOW_H

#include <retick/replay.h>

#include "demo/game/football/pitch.h"
#include "demo/show/stage.h"

/* solid.frag has the same two. */
#define COLOR_BLUE_TEAM 0x2E9BFFFF
#define COLOR_ORANGE_TEAM 0xFF8424FF

enum {
    HINTS_HEIGHT = 100 /* that the hints may take up, at the bottom of the window */
};

/* The shapes of a car's bodywork. */
struct garage {
    rtk_baked *body;
    rtk_baked *cabin;
};

/* The instant replay of a goal: a timeline of its own, on a stage of its own. */
struct rerun {
    uint64_t goal_frame; /* 0 while there is nothing to show */
    rtk_replay *replay;  /* null if there was no past to make it from */
    struct stage stage;
};

/* One camera's part of the picture. */
struct pane {
    const struct shot *shot;
    rtk_seat seat; /* that it chases, or RTK_NO_SEAT */
};

struct football_props {
    struct garage garage;
    struct rerun rerun;
    bool is_rerun; /* this is the stage of one */
    bool watches_ball;
    struct camera chasers[GAME_SEATS];
    struct rect area; /* these three are of the latest rendered frame */
    struct pane panes[GAME_SEATS];
    int pane_count;
};

static inline const struct football *stage_football(const struct stage *stage) {
    return rtk_timeline_state(stage->timeline);
}

static inline rgba team_color(int team) {
    return team == 0 ? COLOR_BLUE_TEAM : COLOR_ORANGE_TEAM;
}

static inline const char *team_name(int team) {
    return team == 0 ? "Blue" : "Orange";
}

/* It bursts at a goal, and is gone until the next kick-off. */
static inline bool has_ball(const struct stage *stage) {
    rtk_body_properties ball;
    return rtk_body_get_properties(rtk_timeline_world(stage->timeline), PITCH_BALL, &ball) ==
               RTK_OK &&
           ball.enabled;
}

/* camera.c. The stage's own camera is the first chaser's, if any seat is chased. */
bool is_chased(const struct stage *stage, rtk_seat seat);
void cameras_open(struct stage *stage);
void cameras_update(struct stage *stage, float seconds);

/* effects.c */
void football_show_hit(struct stage *stage, struct app *app, const rtk_event *hit);
void football_show_event(struct stage *stage, struct app *app, const rtk_game_event *event);
void football_leave_trails(struct stage *stage, float seconds);

/* garage.c. Close it whether opening fails or not. */
rtk_status garage_open(struct garage *garage);
void garage_close(struct garage *garage);
void garage_draw_car(const struct stage *stage, struct shot *shot, rtk_seat seat);

/* rerun.c */
void rerun_update(struct rerun *rerun, const struct stage *live, struct app *app, fix16_t fraction);
void rerun_close(struct rerun *rerun);

/* stadium.c: all but the cars. */
void stadium_draw(const struct stage *stage, struct shot *shot);

/* hud.c */
void football_draw_hud(const struct stage *stage, struct canvas *canvas);

#endif
