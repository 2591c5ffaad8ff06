/* The scoreboard, announcements, and for each chased car its gauge and a pointer to the ball. */
#include <stdio.h>

#include "demo/show/banner.h"
#include "demo/show/football/show.h"

enum {
    BOARD_HEIGHT = 54,
    SCORE_WIDTH = 72,
    CLOCK_WIDTH = 116,
    GAUGE_RADIUS = 54,
    GAUGE_TICKS = 24,
    KICKOFF_ROOM = 480, /* for its banner, which must not hide the ball */
    GO_FRAMES = 35,
    LAST_SECONDS = 10
};

static const float TAG_RANGE = 42;     /* metres; farther tags would only crowd the ball */
static const float KM_PER_HOUR = 3.6F; /* in a metre per second */

static void draw_score(struct canvas *canvas, struct rect rect, const struct football *football,
                       int team) {
    canvas_box(canvas, rect, CORNER, team_color(team));
    canvas_printf(canvas, rect, (struct pen){42, COLOR_INK, ALIGN_CENTER, 0}, "%u",
                  football->score[team]);
}

static void draw_board(struct canvas *canvas, struct rect area, const struct football *football) {
    vec2s center = xy(rect_center(area).x, area.y + MARGIN + BOARD_HEIGHT / 2.0F);
    struct rect board = rect_around(center, 2 * SCORE_WIDTH + CLOCK_WIDTH, BOARD_HEIGHT);
    int seconds = (football->time_left + GAME_HZ - 1) / GAME_HZ;
    canvas_box(canvas, rect_inset(board, -4), CORNER + 4, COLOR_PANEL);
    draw_score(canvas, cut_left(&board, SCORE_WIDTH, 0), football, 0);
    draw_score(canvas, cut_right(&board, SCORE_WIDTH, 0), football, 1);
    if (football->overtime) {
        canvas_text(canvas, cut_bottom(&board, TEXT_SMALL, 0),
                    (struct pen){TEXT_SMALL, COLOR_ACCENT, ALIGN_CENTER, 0}, "overtime");
    }
    rgba color = seconds <= LAST_SECONDS ? COLOR_ACCENT : COLOR_TEXT;
    canvas_printf(canvas, board, (struct pen){TEXT_TITLE, color, ALIGN_CENTER, 0}, "%d:%02d",
                  seconds / 60, seconds % 60);
}

static vec2s from_center(vec2s center, float angle, float distance) {
    return xy(center.x + distance * cosf(angle), center.y + distance * sinf(angle));
}

/* Three quarters of a ring, which is open at the bottom. */
static void draw_gauge(struct canvas *canvas, vec2s center, const struct car *car) {
    float share = (float)car->tank / CAR_FULL_TANK;
    canvas_disc(canvas, center, GAUGE_RADIUS, COLOR_PANEL);
    for (int tick = 0; tick < GAUGE_TICKS; tick++) {
        float angle = GLM_PIf * (0.75F + 1.5F * (float)tick / (GAUGE_TICKS - 1));
        rgba lit = car->boosting ? COLOR_TEXT : COLOR_ACCENT;
        canvas_line(canvas, from_center(center, angle, GAUGE_RADIUS - 17),
                    from_center(center, angle, GAUGE_RADIUS - 7), 5,
                    (float)tick < share * GAUGE_TICKS ? lit : COLOR_HOVER);
    }
    canvas_printf(canvas, rect_around(center, 2 * GAUGE_RADIUS, TEXT_TITLE),
                  (struct pen){TEXT_TITLE, COLOR_TEXT, ALIGN_CENTER, 0}, "%.0f",
                  ceilf(100 * share));
    canvas_text(canvas, rect_around(xy(center.x, center.y + 36), GAUGE_RADIUS, TEXT_SMALL),
                (struct pen){14, COLOR_FAINT, ALIGN_CENTER, 0}, "boost");
}

static bool is_in_sight(const struct shot *shot, vec3s point, vec2s *at) {
    return shot_project(shot, point, at) && rect_holds(rect_inset(shot->area, MARGIN), *at);
}

/* While the ball is out of sight, it shows the way there as a compass would: up is ahead. */
static void draw_pointer(struct canvas *canvas, const struct shot *shot, vec3s ball) {
    vec2s at;
    if (is_in_sight(shot, ball, &at)) {
        return;
    }
    vec3s way = glms_vec3_sub(ball, shot->camera.target);
    float angle = atan2f(way.z, way.x) + shot->camera.yaw;
    at = rect_center(shot->area);
    at = xy(at.x + 0.36F * shot->area.width * cosf(angle),
            at.y + 0.3F * shot->area.height * sinf(angle));
    canvas_disc(canvas, at, 16, COLOR_INK);
    canvas_disc(canvas, at, 13, COLOR_TEXT);
    canvas_disc(canvas, at, 5, COLOR_INK);
    for (int side = -1; side <= 1; side += 2) {
        canvas_line(canvas, from_center(at, angle, 33),
                    from_center(at, angle + 0.5F * (float)side, 24), 5, COLOR_TEXT);
    }
}

static void draw_tag(const struct stage *stage, struct canvas *canvas, const struct shot *shot,
                     rtk_seat seat) {
    struct seat_look look = look_of(&the_football, seat);
    vec3s above = glms_vec3_add(stage_position(stage, pitch_car(seat)), xyz(0, 1.6F, 0));
    vec2s at;
    if (glms_vec3_distance(above, shot->camera.target) < TAG_RANGE &&
        is_in_sight(shot, above, &at)) {
        rgba color = color_mix(look.color, COLOR_TEXT, 0.55F);
        canvas_printf(canvas, rect_around(xy(at.x, at.y - GAP), 140, TEXT_SMALL),
                      (struct pen){TEXT_SMALL, color, ALIGN_CENTER, COLOR_INK}, "%s%s",
                      stage_name_or(stage, seat, look.name),
                      stage_football(stage)->players[seat].human ? "" : " (bot)");
    }
}

static void draw_pane(const struct stage *stage, struct canvas *canvas, struct pane pane) {
    const struct football *football = stage_football(stage);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (seat != pane.seat && football_is_driving(football, seat)) {
            draw_tag(stage, canvas, pane.shot, seat);
        }
    }
    if (pane.seat == RTK_NO_SEAT) {
        return;
    }
    const struct football_player *player = &football->players[pane.seat];
    struct rect area = pane.shot->area;
    float bottom = fminf(area.y + area.height - MARGIN, canvas->bounds.height - HINTS_HEIGHT);
    draw_gauge(canvas, xy(area.x + area.width - MARGIN - GAUGE_RADIUS, bottom - GAUGE_RADIUS),
               &player->car);
    if (football->phase != FOOTBALL_PLAY) {
        return;
    }
    draw_pointer(canvas, pane.shot, stage_position(stage, PITCH_BALL));
    if (player->wrecked > 0) {
        uint32_t age = FOOTBALL_WRECK_FRAMES - (uint32_t)player->wrecked;
        banner_draw(canvas, area, &(struct banner){"Demolished!", "", COLOR_BAD, age});
    }
}

static void describe_goal(const struct stage *stage, char *text, size_t capacity) {
    const struct football *football = stage_football(stage);
    rtk_seat scorer = football_scorer(football);
    float speed = KM_PER_HOUR * to_float(football->goal_speed);
    if (scorer == RTK_NO_SEAT) {
        snprintf(text, capacity, "An own goal, at %.0f km/h", speed);
    } else {
        bool you = stage_is_you(stage, scorer);
        snprintf(text, capacity, "%s scored, at %.0f km/h",
                 you ? "You" : look_of(&the_football, scorer).name, speed);
    }
}

static struct banner banner_for(const struct stage *stage) {
    const struct football *football = stage_football(stage);
    int leaders = football_leaders(football);
    struct banner banner = {.color = COLOR_TEXT, .age = football->clock};
    if (football->phase == FOOTBALL_KICKOFF) {
        banner.age %= FOOTBALL_COUNT_FRAMES;
        snprintf(banner.headline, sizeof banner.headline, "%u",
                 FOOTBALL_COUNTS - football->clock / FOOTBALL_COUNT_FRAMES);
        if (football->overtime || football->time_left == football->length) {
            snprintf(banner.detail, sizeof banner.detail, "%s",
                     football->overtime ? "Overtime: the next goal wins."
                                        : "Knock the ball into the other team's goal!");
        }
    } else if (football->phase == FOOTBALL_GOAL) {
        banner = (struct banner){"Goal!", "", team_color(football->scorers), football->clock};
        describe_goal(stage, banner.detail, sizeof banner.detail);
    } else if (football->phase == FOOTBALL_OVER) {
        banner = (struct banner){"A draw", "Get ready for another", COLOR_TEXT, football->clock};
        if (leaders >= 0) {
            banner.color = team_color(leaders);
            snprintf(banner.headline, sizeof banner.headline, "%s wins!", team_name(leaders));
        }
    } else if (football->clock < GO_FRAMES) {
        banner = (struct banner){"Go!", "", COLOR_ACCENT, football->clock};
    }
    return banner;
}

static void draw_rerun_label(const struct stage *stage, struct canvas *canvas, struct rect area) {
    char text[64];
    describe_goal(stage, text, sizeof text);
    vec2s center = xy(rect_center(area).x, area.y + BOARD_HEIGHT + 3 * MARGIN + GAP / 2.0F);
    struct rect strip = rect_around(center, 140 + canvas_text_width(canvas, TEXT_NORMAL, text), 38);
    canvas_box(canvas, strip, CORNER, COLOR_PANEL);
    canvas_disc(canvas, rect_center(cut_left(&strip, 36, 0)), 7,
                color_fade(COLOR_BAD, 0.7F + 0.3F * sinf(6 * stage->age)));
    canvas_text(canvas, cut_left(&strip, 88, 0),
                (struct pen){.size = TEXT_NORMAL, .color = COLOR_ACCENT}, "REPLAY");
    canvas_text(canvas, strip, (struct pen){.size = TEXT_NORMAL, .color = COLOR_TEXT}, text);
}

void football_draw_hud(const struct stage *stage, struct canvas *canvas) {
    const struct football_props *props = stage->props;
    bool reruns = props->rerun.replay != NULL;
    for (int i = 0; i < props->pane_count; i++) {
        draw_pane(reruns ? &props->rerun.stage : stage, canvas, props->panes[i]);
    }
    draw_board(canvas, props->area, stage_football(stage));
    if (reruns) {
        draw_rerun_label(stage, canvas, props->area);
    } else {
        struct banner banner = banner_for(stage);
        struct rect room = props->area;
        if (stage_football(stage)->phase <= FOOTBALL_PLAY) {
            room.height = fminf(room.height, KICKOFF_ROOM);
        }
        banner_draw(canvas, room, &banner);
    }
}
