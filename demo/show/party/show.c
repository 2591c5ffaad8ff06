#include "demo/show/party/show.h"

#include <stdio.h>

static const float CAMERA_PITCH = 0.8F;
static const float CAMERA_RATE = 2;
static const float FLASH_RATE = 6;
static const float HALO_SIZE = 1.3F;

static rtk_status open_show(struct stage *stage) {
    stage->camera = (struct camera){.radius = 12, .pitch = CAMERA_PITCH};
    return RTK_OK;
}

/* Takes in the players and most of the deck, whose edge is what they must watch. */
static struct camera framing(const struct stage *stage) {
    const struct party *party = stage_party(stage);
    float deck = fmaxf((float)party->rings, 2.5F) * to_float(ARENA_TILE);
    vec3s low = xyz(-0.8F * deck, 0, -0.8F * deck);
    vec3s high = glms_vec3_negate(low);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        vec3s ball = glms_vec3_clamp(stage_position(stage, arena_ball(seat)), -deck - 2, deck + 2);
        if (party->players[seat].alive) {
            low = glms_vec3_minv(low, ball);
            high = glms_vec3_maxv(high, ball);
        }
    }
    vec3s middle = glms_vec3_center(low, high);
    return (struct camera){.target = xyz(middle.x, 0, middle.z + 0.12F * deck),
                           .radius =
                               2.6F + fmaxf(0.38F * (high.x - low.x), 0.46F * (high.z - low.z))};
}

static void update(struct stage *stage, struct app *app, fix16_t fraction) {
    (void)fraction;
    struct party_props *props = stage->props;
    party_leave_trails(stage);

    struct camera goal = framing(stage);
    float share = approach(CAMERA_RATE, app->seconds);
    stage->camera.target = glms_vec3_lerp(stage->camera.target, goal.target, share);
    stage->camera.radius = glm_lerp(stage->camera.radius, goal.radius, share);

    float fading = 1 - approach(FLASH_RATE, app->seconds);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        props->flashes[seat] *= fading;
    }
}

static struct coat coat_of(const struct stage *stage, rtk_id body) {
    const struct party_props *props = stage->props;
    rtk_seat seat = arena_seat(body);
    if (seat != RTK_NO_SEAT) {
        rgba color = color_mix(seat_color(seat), COLOR_TEXT, props->flashes[seat]);
        return (struct coat){color, .sphere = PATTERN_BALL, .hidden_layers = ARENA_BUMPER_LAYER};
    }
    if (body >= ARENA_FIRST_CRATE) {
        return (struct coat){0xE8A866FF, .box = PATTERN_CRATE};
    }
    if (body >= ARENA_FIRST_PLANK) {
        return (struct coat){0x4FC4CFFF, .box = PATTERN_STRIPES};
    }
    if (body >= ARENA_SPINNER) {
        return (struct coat){0x4A4F94FF, .capsule = PATTERN_STRIPES};
    }
    return (struct coat){DECK_COLOR, .box = PATTERN_TILES};
}

/* A tint would hide whose ball it is, so a ball gets a halo. */
static void draw_halo(struct shot *shot, rtk_pose pose, float heat) {
    vec3s size = xyz(HALO_SIZE * to_float(ARENA_BALL_RADIUS), 0, 0);
    shot_add(shot, (struct solid){glms_quat_identity(), to_vec3(pose.position), size,
                                  color_fade(COLOR_RESIMULATED, 0.45F * heat), PATTERN_GHOST});
}

static void draw_bodies(const struct stage *stage, struct shot *shot) {
    for (rtk_id body = ARENA_DECK; body < ARENA_END; body++) {
        struct coat coat = coat_of(stage, body);
        float heat = stage->shows_heat ? heat_level(&stage->heat, body) : 0;
        rtk_pose pose;
        if (rtk_view_get_pose(stage->view, body, &pose) != RTK_OK) {
            continue;
        }
        if (heat > 0 && arena_seat(body) != RTK_NO_SEAT) {
            draw_halo(shot, pose, heat);
        } else if (heat > 0) {
            coat.color = heat_tint(&stage->heat, body, coat.color);
        }
        draw_body(shot, rtk_timeline_world(stage->timeline), body, pose, coat);
    }
}

static void draw(struct stage *stage, struct app *app, struct rect area, struct rect focus) {
    struct party_props *props = stage->props;
    struct shot *shot = stage_add_shot(stage, app, area, stage->camera);
    draw_bodies(stage, shot);
    party_draw_scenery(stage, shot);
    particles_draw(&stage->particles, shot);
    stage_draw_ghosts(stage, shot, ARENA_FIRST_CRATE, ARENA_END, ARENA_BUMPER_LAYER);
    shot_center_on(shot, focus);
    props->shot = shot;
}

static bool narrate(const union state *state) {
    const struct party *party = &state->party;
    const char *winner = seat_name((rtk_seat)party->winner);
    if (party->phase < PARTY_ROUND_OVER || party->clock > 0) {
        return false;
    }
    printf("Round %2u goes to %-7s", party->round, winner);
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        printf("  %s %u", seat_name(seat), party->players[seat].score);
    }
    putchar('\n');
    if (party->phase == PARTY_MATCH_OVER) {
        printf("%s wins the match.\n", winner);
    }
    return party->phase == PARTY_MATCH_OVER;
}

const struct game the_party = {
    .rules = &party_rules,
    .name = "party",
    .has_page = true,
    .title = "Party",
    .motto = "The last ball on the deck wins.",
    .moving = "roll",
    .action = "dash",
    .live = "fighting",
    .seats = {{"Red", 0xFF4A5CFF},
              {"Blue", 0x2E9BFFFF},
              {"Yellow", 0xFFBE1AFF},
              {"Green", 0x22C97CFF}},
    .first_verdict = PARTY_ROUND_WON,
    .event_kinds = PARTY_EVENTS,
    .props_size = sizeof(struct party_props),
    .open = open_show,
    .update = update,
    .show_hit = party_show_hit,
    .show_event = party_show_event,
    .draw = draw,
    .draw_hud = party_draw_hud,
    .narrate = narrate,
};
