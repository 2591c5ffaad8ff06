#include "demo/show/particles.h"

#include <retick/scalar.h>

static const float SHRINK_SECONDS = 0.3F;

static float half_to_whole(rtk_random *random) {
    return to_float(rtk_random_between(random, RTK_HALF, RTK_ONE));
}

static vec3s scatter(rtk_random *random, float most) {
    vec3s direction = to_vec3(rtk_random_direction(random));
    return glms_vec3_scale(direction, most * half_to_whole(random));
}

void particles_burst(struct particles *particles, struct particle model, int count, float speed,
                     float spin) {
    for (int i = 0; i < count && particles->count < MAX_PARTICLES; i++) {
        struct particle *particle = &particles->items[particles->count++];
        *particle = model;
        particle->solid.rotation = glms_quat_identity();
        particle->velocity = glms_vec3_add(model.velocity, scatter(&particles->random, speed));
        particle->spin = scatter(&particles->random, spin);
        particle->life *= half_to_whole(&particles->random);
    }
}

static void move(struct particle *particle, float seconds) {
    struct solid *solid = &particle->solid;
    particle->life -= seconds;
    particle->velocity.y -= particle->gravity * seconds;
    particle->velocity = glms_vec3_scale(particle->velocity, expf(-particle->drag * seconds));
    solid->position = glms_vec3_muladds(particle->velocity, seconds, solid->position);
    versors turn = glms_quatv(glms_vec3_norm(particle->spin) * seconds, particle->spin);
    solid->rotation = glms_quat_normalize(glms_quat_mul(turn, solid->rotation));
}

void particles_update(struct particles *particles, float seconds) {
    int kept = 0;
    for (int i = 0; i < particles->count; i++) {
        move(&particles->items[i], seconds);
        if (particles->items[i].life > 0) {
            particles->items[kept++] = particles->items[i];
        }
    }
    particles->count = kept;
}

void particles_draw(const struct particles *particles, struct shot *shot) {
    for (int i = 0; i < particles->count; i++) {
        struct solid solid = particles->items[i].solid;
        solid.size =
            glms_vec3_scale(solid.size, fminf(particles->items[i].life / SHRINK_SECONDS, 1));
        shot_add(shot, solid);
    }
}
