#include "demo/show/effects.h"

static const float STEREO_WIDTH = 14; /* metres */

void play_cue(const struct stage *stage, struct app *app, enum cue cue, float volume, vec3s point) {
    vec3s right = xyz(cosf(stage->camera.yaw), 0, -sinf(stage->camera.yaw));
    float aside = glms_vec3_dot(glms_vec3_sub(point, stage->camera.target), right);
    if (!stage->silent) {
        sound_play(app->sound, cue, volume, aside / STEREO_WIDTH);
    }
}

struct particle speck(vec3s point, vec3s size, rgba color, float life) {
    return (struct particle){
        .solid = {.position = point, .size = size, .color = color, .pattern = PATTERN_GLOW},
        .life = life};
}

void throw_dust(struct stage *stage, vec3s point, int count) {
    struct particle dust = speck(point, xyz(0.16F, 0, 0), 0xFFFFFFB0, 0.5F);
    dust.drag = 6;
    particles_burst(&stage->particles, dust, count, 5, 0);
}

void throw_sparks(struct stage *stage, vec3s point, rgba color, float strength) {
    struct particle spark = speck(point, xyz(0.09F, 0.09F, 0.09F), color, 0.65F);
    spark.velocity.y = 4;
    spark.gravity = 16;
    spark.drag = 2;
    particles_burst(&stage->particles, spark, 3 + (int)(12 * strength), 5 + 9 * strength, 14);
}

void throw_confetti(struct stage *stage, vec3s point, rgba color, int count) {
    struct particle flake = speck(point, xyz(0.13F, 0.01F, 0.08F), color, 3);
    flake.velocity.y = 14;
    flake.gravity = 7;
    flake.drag = 2.2F;
    particles_burst(&stage->particles, flake, count, 13, 12);
}
