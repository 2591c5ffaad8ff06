/* Damping, integrated exactly over each substep, so that it is the same at every tick rate. With x
 * the damping times the substep's length, a velocity v under a steady gain g becomes
 * v exp(-x) + g (1 - exp(-x)) / x. */
#include "engine/solve/solver.h"

/* Both are unit. */
typedef struct decay {
    unit loss; /* 1 - exp(-x) */
    unit mean; /* that, over x */
} decay;

/* A series for x / 2^HALVINGS, which is then doubled back. */
static decay decay_of(fix16_t damping, const settings_cache *timing) {
    const int halvings = 5;
    unit x = (unit)shift_down((int64_t)damping * timing->substep_time,
                              FIX16_BITS + SUBSTEP_TIME_BITS - UNIT_BITS);
    unit mean = UNIT_ONE;
    for (int term = 5; term > 1; term--) {
        mean = UNIT_ONE - mul32(x, mean, UNIT_BITS + halvings) / term;
    }
    for (int left = halvings; left > 0; left--) {
        unit loss = mul32(x, mean, UNIT_BITS + left);
        mean -= mul32(mean, loss, UNIT_BITS + 1);
    }
    return (decay){mul32(x, mean, UNIT_BITS), mean};
}

static void damp(solver_body *body, const damped_body *damped) {
    solver_velocity loss = {.linear = vec3_scale(body->base.linear, damped->linear, UNIT_BITS),
                            .angular = vec3_scale(body->base.angular, damped->angular, UNIT_BITS)};
    body->base = velocity_sub(body->base, loss);
    body->velocity = velocity_sub(body->velocity, loss);
}

static damped_body start_damping(solver *s, uint32_t index) {
    solver_body *body = &s->context.bodies[index];
    const body_record *record = s->entries[body->slot].body;
    decay linear = decay_of(record->linear_damping, s->timing);
    decay angular = decay_of(record->angular_damping, s->timing);
    solver_velocity gain = velocity_sub(body->velocity, body->base);
    gain.linear = vec3_scale(gain.linear, linear.mean, UNIT_BITS);
    gain.angular = vec3_scale(gain.angular, angular.mean, UNIT_BITS);
    body->velocity = velocity_add(body->base, gain);
    return (damped_body){index, linear.loss, angular.loss};
}

bool rtk_start_damping(solver *s, const rtk_allocator *allocator) {
    s->damped.count = 0;
    for (uint32_t i = 1; i < s->body_count; i++) {
        const body_record *body = s->entries[s->context.bodies[i].slot].body;
        bool damped = (body->linear_damping | body->angular_damping) != 0;
        if (damped && body->type == RTK_BODY_DYNAMIC &&
            !array_push(allocator, &s->damped, start_damping(s, i))) {
            return false;
        }
    }
    return true;
}

void rtk_damp(const solver *s) {
    for (uint32_t i = 0; i < s->damped.count; i++) {
        damp(&s->context.bodies[s->damped.items[i].index], &s->damped.items[i]);
    }
}
