/* Football's sparks and sounds. */
#include "demo/show/effects.h"

#include "demo/show/football/show.h"

static const float HARDEST_HIT = 28; /* metres per second */
static const float EARSHOT = 25;     /* metres, at which a sound is half as loud */
static const float EMBERS_PER_SECOND = 90;
static const rgba COLOR_FIRE = 0xFF8A1EFF;

static float nearness(const struct stage *stage, vec3s point) {
    return EARSHOT / (EARSHOT + glms_vec3_distance(stage->camera.target, point));
}

static void play_nearby(const struct stage *stage, struct app *app, enum cue cue, float volume,
                        vec3s point) {
    play_cue(stage, app, cue, volume * nearness(stage, point), point);
}

/* Of the two bodies, `a` has the lower id: the arena's come first, then the ball, then the cars. */
void football_show_hit(struct stage *stage, struct app *app, const rtk_event *hit) {
    vec3s point = to_vec3(hit->point);
    float strength = fminf(to_float(hit->speed) / HARDEST_HIT, 1);
    rtk_seat seat = pitch_seat(hit->b.body);
    if (hit->a.body < PITCH_BALL) {
        throw_dust(stage, point, (int)(8 * strength));
        play_nearby(stage, app, seat == RTK_NO_SEAT ? CUE_KICK : CUE_KNOCK, 0.7F * strength, point);
        return;
    }
    throw_sparks(stage, point, look_of(&the_football, seat).color, strength);
    play_nearby(stage, app, hit->a.body == PITCH_BALL ? CUE_KICK : CUE_BUMP, 0.3F + strength,
                point);
    if (stage_owns(stage, seat) || stage_owns(stage, pitch_seat(hit->a.body))) {
        stage->shake = fmaxf(stage->shake, 0.15F * strength);
    }
}

static void explode(struct stage *stage, vec3s point, rgba color, float size) {
    struct particle flame = speck(point, xyz(0.55F * size, 0, 0), color_fade(color, 0.7F), 0.9F);
    flame.drag = 4;
    flame.gravity = -5;
    particles_burst(&stage->particles, flame, 22, 13 * size, 0);
    flame.solid.color = 0xFFF2B8D0;
    particles_burst(&stage->particles, flame, 10, 6 * size, 0);
    stage->shake = fmaxf(stage->shake, 0.25F * size * nearness(stage, point));
}

static void scatter_wreckage(struct stage *stage, vec3s point, rgba color) {
    struct particle piece = {
        .solid = {.position = point, .size = xyz(0.3F, 0.06F, 0.2F), .color = color},
        .velocity = xyz(0, 9, 0),
        .gravity = to_float(PITCH_GRAVITY),
        .life = 1.5F};
    particles_burst(&stage->particles, piece, 18, 10, 14);
}

static void celebrate_winners(struct stage *stage) {
    int winners = football_leaders(stage_football(stage));
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        if (football_team(seat) == winners && football_is_driving(stage_football(stage), seat)) {
            throw_confetti(stage, stage_position(stage, pitch_car(seat)), team_color(winners), 120);
        }
    }
}

void football_show_event(struct stage *stage, struct app *app, const rtk_game_event *event) {
    vec3s point = to_vec3(event->point);
    vec3s here = stage->camera.target;
    rtk_seat seat = pitch_seat(event->body);
    float volume = stage_owns(stage, seat) ? 0.5F : 0.2F;
    switch (event->kind) {
    case FOOTBALL_COUNTED:
    case FOOTBALL_STARTED:
        play_cue(stage, app, event->kind == FOOTBALL_STARTED ? CUE_GO : CUE_COUNT, 0.7F, here);
        break;
    case FOOTBALL_JUMPED:
        throw_dust(stage, point, 8);
        play_nearby(stage, app, CUE_JUMP, volume, point);
        break;
    case FOOTBALL_BOOSTED:
        play_nearby(stage, app, CUE_BOOST, volume, point);
        break;
    case FOOTBALL_REFILLED:
        throw_sparks(stage, point, COLOR_ACCENT, 0.3F);
        play_nearby(stage, app, CUE_PICKUP, volume, point);
        break;
    case FOOTBALL_DEMOLISHED:
        explode(stage, point, COLOR_FIRE, 1);
        scatter_wreckage(stage, point, look_of(&the_football, seat).color);
        play_nearby(stage, app, CUE_BLAST, 1, point);
        break;
    case FOOTBALL_SCORED:
        explode(stage, point, team_color(event->key != 0), 2.2F);
        throw_confetti(stage, point, team_color(event->key != 0), 90);
        play_cue(stage, app, CUE_BLAST, 0.8F, point);
        play_cue(stage, app, CUE_CHEER, 0.7F, here);
        break;
    default:
        celebrate_winners(stage);
        play_cue(stage, app, CUE_MATCH, 0.7F, here);
    }
}

static vec3s point_on_car(const struct stage *stage, rtk_seat seat, rtk_vec3 local) {
    return to_vec3(rtk_pose_to_world(rtk_view_pose(stage->view, pitch_car(seat)), local));
}

/* Embers follow a rocket, and white streaks the wheels of a car that is fast enough to demolish. */
static void leave_trail(struct stage *stage, rtk_seat seat) {
    const rtk_world *world = rtk_timeline_world(stage->timeline);
    if (stage_football(stage)->players[seat].car.boosting) {
        vec3s tail = point_on_car(stage, seat, (rtk_vec3){0, 0, -RTK_MILLI(2600)});
        struct particle ember = speck(tail, xyz(0.2F, 0, 0), color_fade(COLOR_FIRE, 0.6F), 0.3F);
        particles_burst(&stage->particles, ember, 1, 2, 0);
    }
    bool rams = car_stance(world, pitch_car(seat)).speed >= CAR_RAMMING_SPEED;
    for (int side = -1; rams && side <= 1; side += 2) {
        rtk_vec3 wheel = {side * CAR_HALF_WIDTH, -CAR_HALF_HEIGHT, -CAR_HALF_LENGTH};
        particles_burst(&stage->particles,
                        speck(point_on_car(stage, seat, wheel), xyz(0.12F, 0, 0), 0xFFFFFFC0, 0.4F),
                        1, 0, 0);
    }
}

void football_leave_trails(struct stage *stage, float seconds) {
    bool due =
        (int)((stage->age + seconds) * EMBERS_PER_SECOND) > (int)(stage->age * EMBERS_PER_SECOND);
    for (rtk_seat seat = 0; due && seat < GAME_SEATS; seat++) {
        if (football_is_driving(stage_football(stage), seat)) {
            leave_trail(stage, seat);
        }
    }
}
