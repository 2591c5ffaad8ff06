#include <stdio.h>

#include "demo/game/arena.h"
#include "demo/show/stage.h"

enum {
    CARD_WIDTH = 176,
    CARD_HEIGHT = 50,
    GO_FRAMES = 35,
    POP_FRAMES = 10
};

static bool is_own(const struct stage *stage, rtk_seat seat) {
    return (stage->own & RTK_SEAT_BIT(seat)) != 0;
}

/* One player at a machine is "you"; several need their colours. */
static bool is_only_own(const struct stage *stage, rtk_seat seat) {
    return seat >= 0 && seat < PARTY_SEATS && stage->own == RTK_SEAT_BIT(seat);
}

static const char *role_of(const struct stage *stage, rtk_seat seat) {
    const struct party_player *player = &stage_party(stage)->players[seat];
    if (is_only_own(stage, seat)) {
        return "you";
    }
    if (player->human) {
        return "player";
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
    struct pen role = {.size = 14, .color = is_own(stage, seat) ? COLOR_ACCENT : COLOR_FAINT};
    canvas_text(canvas, cut_top(&card, TEXT_NORMAL, 0), name, seat_name(seat));
    canvas_text(canvas, card, role, role_of(stage, seat));
}

static void draw_scores(const struct stage *stage, struct canvas *canvas, struct rect area) {
    float width = fminf(area.width - 2 * MARGIN, PARTY_SEATS * (CARD_WIDTH + GAP));
    struct rect row = {rect_center(area).x - width / 2, area.y + MARGIN, width, CARD_HEIGHT};
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        draw_card(stage, canvas, rect_column(row, seat, PARTY_SEATS, GAP), seat);
    }
}

/* A name, over a bar that fills as the dash recharges. */
static void draw_tag(const struct stage *stage, struct canvas *canvas, const struct shot *shot,
                     rtk_seat seat) {
    vec3s above = glms_vec3_add(stage_ball_position(stage, seat), xyz(0, 1.35F, 0));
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
                is_only_own(stage, seat) ? "You" : seat_name(seat));
}

struct banner {
    char headline[64];
    char detail[64];
    rgba color;
    uint32_t age; /* frames */
};

static void describe_result(const struct stage *stage, struct banner *banner) {
    const struct party *party = stage_party(stage);
    rtk_seat winner = (rtk_seat)party->winner;
    bool you = is_only_own(stage, winner);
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

static void draw_banner(struct canvas *canvas, struct rect area, const struct banner *banner) {
    float pop = glm_ease_back_out(fminf((float)banner->age / POP_FRAMES, 1));
    float size = area.height * (SDL_strlen(banner->headline) > 3 ? 0.1F : 0.19F);
    vec2s center = xy(rect_center(area).x, area.y + 0.34F * area.height);
    float width = area.width - 4 * MARGIN;
    canvas_text(canvas, rect_around(center, width, size),
                (struct pen){size * glm_lerp(0.5F, 1, pop), banner->color, ALIGN_CENTER, COLOR_INK},
                banner->headline);
    if (banner->detail[0] != '\0') {
        bool alone = banner->headline[0] == '\0';
        center.y =
            alone ? area.y + CARD_HEIGHT + 3 * MARGIN : center.y + size / 2 + TEXT_LARGE + GAP;
        struct rect strip = rect_around(
            center, canvas_text_width(canvas, TEXT_NORMAL, banner->detail) + 2 * MARGIN, 36);
        canvas_box(canvas, strip, CORNER, COLOR_PANEL);
        canvas_text(canvas, strip, (struct pen){TEXT_NORMAL, COLOR_TEXT, ALIGN_CENTER, 0},
                    banner->detail);
    }
}

void hud_draw(const struct stage *stage, struct canvas *canvas, const struct shot *shot) {
    draw_scores(stage, canvas, shot->area);
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        if (is_own(stage, seat) && stage_party(stage)->players[seat].alive) {
            draw_tag(stage, canvas, shot, seat);
        }
    }
    struct banner banner = banner_for(stage);
    draw_banner(canvas, shot->area, &banner);
}
