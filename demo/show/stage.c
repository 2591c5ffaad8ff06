#include "demo/show/stage.h"

#include "demo/game/arena.h"

static const float CAMERA_PITCH = 0.8F;
static const float CAMERA_RATE = 2;
static const float FLASH_RATE = 6;
static const float HALO_SIZE = 1.3F;
static const float GHOST_BEYOND = 0.1F; /* metres from the body */

rgba seat_color(rtk_seat seat) {
    static const rgba colors[PARTY_SEATS] = {0xFF4A5CFF, 0x2E9BFFFF, 0xFFBE1AFF, 0x22C97CFF};
    return seat >= 0 && seat < PARTY_SEATS ? colors[seat] : COLOR_TEXT;
}

const char *seat_name(rtk_seat seat) {
    static const char *const names[PARTY_SEATS] = {"Red", "Blue", "Yellow", "Green"};
    return seat >= 0 && seat < PARTY_SEATS ? names[seat] : "Nobody";
}

rtk_status stage_open(struct stage *stage, rtk_timeline *timeline) {
    stage->timeline = timeline;
    stage->camera = (struct camera){.radius = 12, .pitch = CAMERA_PITCH};
    rtk_ledger_def def = rtk_ledger_defaults();
    def.physics_kinds = 1U << RTK_EVENT_HIT;
    rtk_status status = rtk_ledger_create(timeline, &def, &stage->ledger);
    return status == RTK_OK ? rtk_view_create(timeline, NULL, &stage->view) : status;
}

void stage_close(struct stage *stage) {
    rtk_view_destroy(stage->view);
    rtk_ledger_destroy(stage->ledger);
    list_free(&stage->heat.levels);
    stage->view = NULL;
    stage->ledger = NULL;
}

const struct party *stage_party(const struct stage *stage) {
    return rtk_timeline_state(stage->timeline);
}

vec3s stage_ball_position(const struct stage *stage, rtk_seat seat) {
    return to_vec3(rtk_view_pose(stage->view, arena_ball(seat)).position);
}

/* Takes in the players and most of the deck, whose edge is what they must watch. */
static struct camera framing(const struct stage *stage) {
    const struct party *party = stage_party(stage);
    float deck = fmaxf((float)party->rings, 2.5F) * to_float(ARENA_TILE);
    vec3s low = xyz(-0.8F * deck, 0, -0.8F * deck);
    vec3s high = glms_vec3_negate(low);
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        vec3s ball = glms_vec3_clamp(stage_ball_position(stage, seat), -deck - 2, deck + 2);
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

void stage_update(struct stage *stage, struct app *app, fix16_t fraction) {
    rtk_view_update(stage->view, fraction, app->now_us);
    heat_update(&stage->heat, stage->view, app->seconds);
    effects_update(stage, app);
    particles_update(&stage->particles, app->seconds);

    struct camera goal = framing(stage);
    float share = approach(CAMERA_RATE, app->seconds);
    stage->camera.target = glms_vec3_lerp(stage->camera.target, goal.target, share);
    stage->camera.radius = glm_lerp(stage->camera.radius, goal.radius, share);

    float fading = 1 - approach(FLASH_RATE, app->seconds);
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        stage->flashes[seat] *= fading;
    }
    stage->shake *= fading;
    stage->age += app->seconds;
}

static struct coat coat_of(const struct stage *stage, rtk_id body) {
    rtk_seat seat = arena_seat(body);
    if (seat != RTK_NO_SEAT) {
        rgba color = color_mix(seat_color(seat), COLOR_TEXT, stage->flashes[seat]);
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

static void draw_ghosts(const struct stage *stage, struct shot *shot) {
    const rtk_world *world = rtk_timeline_world(stage->timeline);
    struct coat coat = {color_fade(COLOR_GHOST, 0.5F), PATTERN_GHOST, PATTERN_GHOST, PATTERN_GHOST,
                        ARENA_BUMPER_LAYER};
    if (rtk_timeline_visit(stage->timeline, rtk_timeline_get_frames(stage->timeline).confirmed) !=
        RTK_OK) {
        return;
    }
    for (rtk_id body = ARENA_FIRST_CRATE; body < ARENA_END; body++) {
        rtk_pose pose;
        vec3s shown = to_vec3(rtk_view_pose(stage->view, body).position);
        if (rtk_body_get_pose(world, body, &pose) == RTK_OK &&
            glms_vec3_distance(to_vec3(pose.position), shown) > GHOST_BEYOND) {
            draw_body(shot, world, body, pose, coat);
        }
    }
    rtk_timeline_end_visit(stage->timeline);
}

struct shot *stage_draw(struct stage *stage, struct app *app, struct rect area) {
    struct camera camera = stage->camera;
    camera.target.x += stage->shake * sinf(71 * stage->age);
    camera.target.y += stage->shake * sinf(53 * stage->age);
    struct shot *shot = app_add_shot(app, area, camera);
    draw_bodies(stage, shot);
    scenery_draw(stage, shot);
    particles_draw(&stage->particles, shot);
    if (stage->shows_ghosts) {
        draw_ghosts(stage, shot);
    }
    return shot;
}
