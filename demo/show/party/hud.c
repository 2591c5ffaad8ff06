#include <stdio.h>

#include "demo/show/banner.h"
#include "demo/show/party/show.h"

enum {
    CARD_WIDTH = 176,
    CARD_HEIGHT = 50,
    GO_FRAMES = 35
};

static const char *role_of(const struct stage *stage, rtk_seat seat) {
    const struct party_player *player = &stage_party(stage)->players[seat];
    if (stage_is_you(stage, seat)) {
        return "you";
    }
    if (player->human) {
        return stage_name_or(stage, seat, "player");
    }
    return player->entered ? "bot" : "empty";
}

static void draw_card(const struct stage *stage, struct canvas *canvas, struct rect card,
                      rtk_seat seat) {
    const struct party_player *player = &stage_party(stage)->players[seat];
    float opacity = player->alive ? 1 : 0.45F;
    rgba color = color_fade(seat_color(seat), opacity);
    canvas_box(canvas, card, CORNER, color_fade(COLOR_PANEL, player->alive ? 1 : 0.7F));
    card = rect_inset(card, GAP);
    canvas_box(canvas, cut_left(&card, 6, GAP), 3, color);
    float pip = card.width / 11;
    for (int point = PARTY_WINNING_SCORE; point > 0; point--) {
        canvas_disc(canvas, rect_center(cut_right(&card, pip, 3)), pip / 2,
                    player->score >= point ? seat_color(seat) : COLOR_HOVER);
    }
    struct pen name = {.size = TEXT_NORMAL, .color = color_fade(COLOR_TEXT, opacity)};
    struct pen role = {.size = 14, .color = stage_owns(stage, seat) ? COLOR_ACCENT : COLOR_FAINT};
    canvas_text(canvas, cut_top(&card, TEXT_NORMAL, 0), name, seat_name(seat));
    canvas_text(canvas, card, role, role_of(stage, seat));
}

static void draw_scores(const struct stage *stage, struct canvas *canvas, struct rect area) {
    float width = fminf(area.width - 2 * MARGIN, GAME_SEATS * (CARD_WIDTH + GAP));
    struct rect row = {rect_center(area).x - width / 2, area.y + MARGIN, width, CARD_HEIGHT};
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        draw_card(stage, canvas, rect_column(row, seat, GAME_SEATS, GAP), seat);
    }
}

/* A name, over a bar that fills as the dash recharges. */
static void draw_tag(const struct stage *stage, struct canvas *canvas, const struct shot *shot,
                     rtk_seat seat) {
    vec3s above = glms_vec3_add(stage_position(stage, arena_ball(seat)), xyz(0, 1.35F, 0));
    vec2s at;
    if (above.y < 0 || !shot_project(shot, above, &at) ||
        !rect_holds(rect_inset(shot->area, 2 * MARGIN), at)) {
        return;
    }
    float charge = 1 - (float)stage_party(stage)->players[seat].recharge / PARTY_DASH_RECHARGE;
    struct rect bar = rect_around(at, 40, 9);
    canvas_box(canvas, bar, 5, COLOR_INK);
    bar = rect_inset(bar, 2);
    bar.width *= glm_clamp_zo(charge);
    canvas_box(canvas, bar, 3, charge < 1 ? COLOR_FAINT : seat_color(seat));
    canvas_text(canvas, rect_around(xy(at.x, at.y - 17), 120, 20),
                (struct pen){TEXT_NORMAL, COLOR_TEXT, ALIGN_CENTER, COLOR_INK},
                stage_is_you(stage, seat) ? "You" : seat_name(seat));
}

static void describe_result(const struct stage *stage, struct banner *banner) {
    const struct party *party = stage_party(stage);
    rtk_seat winner = (rtk_seat)party->winner;
    bool you = stage_is_you(stage, winner);
    banner->color = seat_color(winner);
    snprintf(banner->headline, sizeof banner->headline, "%s %s the %s",
             you ? "You" : seat_name(winner), you ? "win" : "wins",
             party->phase == PARTY_MATCH_OVER ? "match!" : "round");
    if (party->phase == PARTY_MATCH_OVER) {
        snprintf(banner->detail, sizeof banner->detail, "Get ready for another");
    }
}

static struct banner banner_for(const struct stage *stage) {
    const struct party *party = stage_party(stage);
    struct banner banner = {.color = COLOR_TEXT, .age = party->clock};
    if (party->phase == PARTY_COUNTDOWN) {
        banner.age %= PARTY_COUNT_FRAMES;
        snprintf(banner.headline, sizeof banner.headline, "%u",
                 PARTY_COUNTS - party->clock / PARTY_COUNT_FRAMES);
        snprintf(banner.detail, sizeof banner.detail, "Round %u: knock them off! First to %d wins.",
                 party->round, PARTY_WINNING_SCORE);
    } else if (party->phase != PARTY_FIGHT) {
        describe_result(stage, &banner);
    } else if (party->clock < GO_FRAMES) {
        banner = (struct banner){"Go!", "", COLOR_ACCENT, party->clock};
    } else if (stage->own != 0 && party_is_down_to_bots(party)) {
        banner = (struct banner){.detail = "Knocked out! The deck crumbles faster now."};
    }
    return banner;
}

void party_draw_hud(const struct stage *stage, struct canvas *canvas) {
    const struct shot *shot = ((const struct party_props *)stage->props)->shot;
    draw_scores(stage, canvas, shot->area);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (stage_owns(stage, seat) && stage_party(stage)->players[seat].alive) {
            draw_tag(stage, canvas, shot, seat);
        }
    }
    struct banner banner = banner_for(stage);
    banner_draw(canvas, shot->area, &banner);
}
