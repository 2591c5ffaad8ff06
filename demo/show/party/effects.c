/* The party game's sparks and sounds. */
#include "demo/show/effects.h"

#include "demo/show/party/show.h"

static const float HARDEST_HIT = 16; /* metres per second */

void party_show_hit(struct stage *stage, struct app *app, const rtk_event *hit) {
    struct party_props *props = stage->props;
    vec3s point = to_vec3(hit->point);
    float strength = fminf(to_float(hit->speed) / HARDEST_HIT, 1);
    rtk_seat first = arena_seat(hit->a.body);
    rtk_seat second = arena_seat(hit->b.body);
    if (first != RTK_NO_SEAT && second != RTK_NO_SEAT) {
        throw_sparks(stage, point, seat_color(first), strength);
        throw_sparks(stage, point, seat_color(second), strength);
        props->flashes[first] = strength;
        props->flashes[second] = strength;
        stage->shake = fmaxf(stage->shake, 0.22F * strength * strength);
        play_cue(stage, app, CUE_BUMP, 0.3F + 0.7F * strength, point);
    } else if (hit->a.body == ARENA_SPINNER && second != RTK_NO_SEAT) {
        throw_sparks(stage, point, COLOR_ACCENT, strength);
        play_cue(stage, app, CUE_BUMP, 0.2F + 0.5F * strength, point);
    } else {
        throw_dust(stage, point, (int)(7 * strength));
        play_cue(stage, app, CUE_KNOCK, 0.8F * strength, point);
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

void party_show_event(struct stage *stage, struct app *app, const rtk_game_event *event) {
    static const enum cue cues[] = {[PARTY_COUNTED] = CUE_COUNT,   [PARTY_STARTED] = CUE_GO,
                                    [PARTY_JUMPED] = CUE_JUMP,     [PARTY_DASHED] = CUE_DASH,
                                    [PARTY_FELL] = CUE_FALL,       [PARTY_CRUMBLED] = CUE_CRUMBLE,
                                    [PARTY_ROUND_WON] = CUE_ROUND, [PARTY_ROUND_DRAWN] = CUE_COUNT,
                                    [PARTY_MATCH_WON] = CUE_MATCH};
    vec3s point = to_vec3(event->point);
    rgba color = seat_color(arena_seat(event->body));
    play_cue(stage, app, cues[event->kind], event->kind == PARTY_JUMPED ? 0.35F : 0.7F, point);
    if (event->kind == PARTY_JUMPED || event->kind == PARTY_DASHED) {
        throw_dust(stage, xyz(point.x, point.y - to_float(ARENA_BALL_RADIUS), point.z), 6);
    } else if (event->kind == PARTY_FELL) {
        throw_confetti(stage, point, color, 30);
    } else if (event->kind == PARTY_CRUMBLED) {
        drop_tiles(stage, (int)SDL_min(event->key, ARENA_RINGS));
        stage->shake = 0.15F;
    } else if (event->kind == PARTY_ROUND_WON) {
        throw_confetti(stage, point, color, 60);
    } else if (event->kind == PARTY_MATCH_WON) {
        for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
            throw_confetti(stage, point, seat_color(seat), 70);
        }
    }
}

void party_leave_trails(struct stage *stage) {
    for (rtk_seat seat = 0; seat < GAME_SEATS; seat++) {
        const struct party_player *player = &stage_party(stage)->players[seat];
        if (player->alive && party_is_dashing(player)) {
            vec3s size = xyz(0.9F * to_float(ARENA_BALL_RADIUS), 0, 0);
            rgba color = color_fade(seat_color(seat), 0.3F);
            particles_burst(&stage->particles,
                            speck(stage_position(stage, arena_ball(seat)), size, color, 0.35F), 1,
                            0, 0);
        }
    }
}
