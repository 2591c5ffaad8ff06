/* What is only there to be looked at: the rock under the deck, far islands, and warnings. */
#include "demo/show/party/show.h"

enum {
    ISLETS = 14,
    ROCK_LAYERS = 4
};

static void draw_island(struct shot *shot, vec3s top, float half) {
    for (int layer = 0; layer < ROCK_LAYERS; layer++) {
        float depth = (float)layer / ROCK_LAYERS;
        float height = fminf(0.25F * half, 0.9F);
        float width = half * (0.97F - 0.7F * depth * depth) - 0.3F * depth;
        vec3s center = xyz(top.x, top.y - height * (float)(2 * layer + 1), top.z);
        shot_add_box(shot, center, xyz(width, height, width),
                     color_mix(0xE08A7CFF, 0x8F6BC0FF, depth), PATTERN_PLAIN);
    }
}

static void draw_islets(struct shot *shot, float age) {
    const float golden_angle = 2.39996F;
    for (int i = 0; i < ISLETS; i++) {
        float angle = golden_angle * (float)i;
        float distance = 24 + 1.3F * (float)i;
        float half = 0.75F * (float)(1 + i % 3);
        vec3s top =
            xyz(distance * cosf(angle), -12 - (float)(i * 5 % 8), distance * sinf(angle) - 9);
        top.y += 0.35F * sinf(0.7F * age + angle);
        shot_add_box(shot, top, xyz(half, 0.2F, half), DECK_COLOR, PATTERN_PLAIN);
        draw_island(shot, xyz(top.x, top.y - 0.2F, top.z), half);
    }
}

/* Four strips that cover the outer ring, laid like a pinwheel. */
static void draw_warning(struct shot *shot, float deck_half, float age) {
    float half_tile = to_float(ARENA_TILE) / 2;
    float middle = deck_half - half_tile;
    rgba color = color_fade(0xFF3040FF, 0.58F + 0.2F * sinf(14 * age));
    for (int side = 0; side < 4; side++) {
        versors turn = glms_quatv(GLM_PI_2f * (float)side, xyz(0, 1, 0));
        vec3s center = glms_quat_rotatev(turn, xyz(half_tile, 0.01F, middle));
        shot_add(shot,
                 (struct solid){turn, center, xyz(middle, 0.01F, half_tile), color, PATTERN_GLOW});
    }
}

void party_draw_scenery(const struct stage *stage, struct shot *shot) {
    const struct party *party = stage_party(stage);
    float deck_half = (float)party->rings * to_float(ARENA_TILE);
    draw_islets(shot, stage->age);
    if (party->rings == 0) {
        return;
    }
    draw_island(shot, xyz(0, -2 * to_float(ARENA_DECK_HALF_HEIGHT), 0), deck_half);
    if (party_is_crumbling(party)) {
        draw_warning(shot, deck_half, stage->age);
    }
}
