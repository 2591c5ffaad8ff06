/* Sparks and sounds. The ledger reports each event once, however often its frame is simulated, so
 * nothing here needs to know about rollback. */
#include "demo/game/arena.h"
#include "demo/show/stage.h"

enum {
    STALE_FRAMES = PARTY_HZ /* older news, as after a seek or a stuck window, is passed over */
};

static const float HARDEST_HIT = 16; /* metres per second */
static const float STEREO_WIDTH = 14;

static void play(const struct stage *stage, struct app *app, enum cue cue, float volume,
                 vec3s point) {
    if (!stage->silent) {
        sound_play(app->sound, cue, volume, point.x / STEREO_WIDTH);
    }
}

static struct particle speck(vec3s point, vec3s size, rgba color, float life) {
    return (struct particle){
        .solid = {.position = point, .size = size, .color = color, .pattern = PATTERN_GLOW},
        .life = life};
}

static void puff(struct stage *stage, vec3s point, int count) {
    struct particle dust = speck(point, xyz(0.16F, 0, 0), 0xFFFFFFB0, 0.5F);
    dust.drag = 6;
    particles_burst(&stage->particles, dust, count, 5, 0);
}

static void throw_sparks(struct stage *stage, vec3s point, rgba color, float strength) {
    struct particle spark = speck(point, xyz(0.09F, 0.09F, 0.09F), color, 0.65F);
    spark.velocity.y = 4;
    spark.gravity = 16;
    spark.drag = 2;
    particles_burst(&stage->particles, spark, 3 + (int)(12 * strength), 5 + 9 * strength, 14);
}

static void show_hit(struct stage *stage, struct app *app, const rtk_event *hit) {
    vec3s point = to_vec3(hit->point);
    float strength = fminf(to_float(hit->speed) / HARDEST_HIT, 1);
    rtk_seat first = arena_seat(hit->a.body);
    rtk_seat second = arena_seat(hit->b.body);
    if (first != RTK_NO_SEAT && second != RTK_NO_SEAT) {
        throw_sparks(stage, point, seat_color(first), strength);
        throw_sparks(stage, point, seat_color(second), strength);
        stage->flashes[first] = strength;
        stage->flashes[second] = strength;
        stage->shake = fmaxf(stage->shake, 0.22F * strength * strength);
        play(stage, app, CUE_BUMP, 0.3F + 0.7F * strength, point);
    } else if (hit->a.body == ARENA_SPINNER && second != RTK_NO_SEAT) {
        throw_sparks(stage, point, COLOR_ACCENT, strength);
        play(stage, app, CUE_BUMP, 0.2F + 0.5F * strength, point);
    } else {
        puff(stage, point, (int)(7 * strength));
        play(stage, app, CUE_KNOCK, 0.8F * strength, point);
    }
}

/* The rules only make the deck smaller. The tiles that seem to fall are particles. */
static void drop_tiles(struct stage *stage, int ring) {
    float half = to_float(ARENA_TILE) / 2;
    float half_height = to_float(ARENA_DECK_HALF_HEIGHT);
    struct particle tile = {.solid = {.size = xyz(half, half_height, half), .color = 0xFF9C94FF},
                            .gravity = 14,
                            .life = 4};
    for (int x = 1 - 2 * ring; x < 2 * ring; x += 2) {
        for (int z = 1 - 2 * ring; z < 2 * ring; z += 2) {
            if (abs(x) == 2 * ring - 1 || abs(z) == 2 * ring - 1) {
                tile.solid.position = xyz(half * (float)x, -half_height, half * (float)z);
                tile.velocity = glms_vec3_scale_as(tile.solid.position, 1.5F);
                particles_burst(&stage->particles, tile, 1, 1.8F, 2.2F);
            }
        }
    }
}

static void throw_confetti(struct stage *stage, vec3s point, rgba color, int count) {
    struct particle flake = speck(point, xyz(0.13F, 0.01F, 0.08F), color, 3);
    flake.velocity.y = 14;
    flake.gravity = 7;
    flake.drag = 2.2F;
    particles_burst(&stage->particles, flake, count, 13, 12);
}

static void show_game_event(struct stage *stage, struct app *app, const rtk_game_event *event) {
    static const enum cue cues[] = {[PARTY_COUNTED] = CUE_COUNT,   [PARTY_STARTED] = CUE_GO,
                                    [PARTY_JUMPED] = CUE_JUMP,     [PARTY_DASHED] = CUE_DASH,
                                    [PARTY_FELL] = CUE_FALL,       [PARTY_CRUMBLED] = CUE_CRUMBLE,
                                    [PARTY_ROUND_WON] = CUE_ROUND, [PARTY_ROUND_DRAWN] = CUE_COUNT,
                                    [PARTY_MATCH_WON] = CUE_MATCH};
    vec3s point = to_vec3(event->point);
    rgba color = seat_color(arena_seat(event->body));
    play(stage, app, cues[event->kind], event->kind == PARTY_JUMPED ? 0.35F : 0.7F, point);
    if (event->kind == PARTY_JUMPED || event->kind == PARTY_DASHED) {
        puff(stage, xyz(point.x, point.y - to_float(ARENA_BALL_RADIUS), point.z), 6);
    } else if (event->kind == PARTY_FELL) {
        throw_confetti(stage, point, color, 30);
    } else if (event->kind == PARTY_CRUMBLED) {
        drop_tiles(stage, (int)SDL_min(event->key, ARENA_RINGS));
        stage->shake = 0.15F;
    } else if (event->kind == PARTY_ROUND_WON) {
        throw_confetti(stage, point, color, 60);
    } else if (event->kind == PARTY_MATCH_WON) {
        for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
            throw_confetti(stage, point, seat_color(seat), 70);
        }
    }
}

/* A bump must be heard at once, but a fanfare can wait until it is certain. */
static bool is_due(const rtk_notice *notice) {
    bool is_verdict = notice->from_game && notice->game.kind >= PARTY_ROUND_WON;
    return notice->verdict == (is_verdict ? RTK_VERDICT_CONFIRMED : RTK_VERDICT_PREDICTED);
}

static void leave_trails(struct stage *stage) {
    for (rtk_seat seat = 0; seat < PARTY_SEATS; seat++) {
        const struct party_player *player = &stage_party(stage)->players[seat];
        if (player->alive && party_is_dashing(player)) {
            vec3s size = xyz(0.9F * to_float(ARENA_BALL_RADIUS), 0, 0);
            rgba color = color_fade(seat_color(seat), 0.3F);
            particles_burst(&stage->particles,
                            speck(stage_ball_position(stage, seat), size, color, 0.35F), 1, 0, 0);
        }
    }
}

void effects_update(struct stage *stage, struct app *app) {
    const rtk_notice *notices = NULL;
    uint32_t count = 0;
    uint64_t present = rtk_timeline_get_frames(stage->timeline).present;
    rtk_ledger_update(stage->ledger, &notices, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (!is_due(&notices[i]) || notices[i].frame + STALE_FRAMES < present) {
            continue;
        }
        if (notices[i].from_game) {
            show_game_event(stage, app, &notices[i].game);
        } else {
            show_hit(stage, app, &notices[i].physics);
        }
    }
    leave_trails(stage);
}
