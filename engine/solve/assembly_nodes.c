/* The way of the bodies' velocities into an assembly's nodes, where they are weighted, and back. */
#include <string.h>

#include "engine/solve/assembly.h"

/* Contacts and gravity have acted on the body alone, and it now shares that with its flywheel. */
static int64_t coupled_velocity(const assembly_body *body, int k, int64_t own) {
    rtk_wide mass = body->record->cache.mass;
    if (!body->loaded || body->mass[k] == mass) {
        return own;
    }
    return body->flywheel[k] + rtk_mul_div(own - body->flywheel[k], mass, body->mass[k]);
}

void rtk_couple_flywheels(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        if (body->loaded) {
            int32_t amount[FREEDOMS];
            unpack(&body->solver->velocity, amount);
            for (int k = 0; k < FREEDOMS; k++) {
                amount[k] = (int32_t)(coupled_velocity(body, k, amount[k]) - amount[k]);
            }
            rtk_add_velocity(body, amount);
        }
    }
}

void rtk_clear_nodes(const assembly *a) {
    FOR_EACH_NODE (node, a) {
        memset(node->velocity, 0, sizeof node->velocity);
    }
}

void rtk_load_velocities(const assembly *a) {
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        PREFETCH_COMING_BODY(a, body, loaded, inverse_root);
        int32_t own[FREEDOMS];
        unpack(&body->solver->velocity, own);
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            node->velocity[k] = coupled_velocity(body, k, own[k]) * body->root[k];
        }
    }
}

void rtk_gather_nodes(const assembly *a) {
    const int spare_bits = 8;
    FOR_EACH_NODE (node, a) {
        assembly_body *body = &a->bodies[node->body];
        PREFETCH_COMING_BODY(a, body, inverse_root, ratios);
        bool last = node->share + 1 == body->shares;
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            int64_t sum =
                mul_high(node->velocity[k], shift_up(body->inverse_root[k], spare_bits + 2));
            if (node->share > 0) {
                sum = wrapping_add64(sum, body->change[k]);
                sum = last ? sum / body->shares : sum;
            }
            body->change[k] = last ? shift_down(sum, spare_bits) : sum;
        }
    }
}

void rtk_average_shares(const assembly *a) {
    rtk_gather_nodes(a);
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            node->velocity[k] = saturate32(body->change[k]) * body->root[k];
        }
    }
}

/* The base takes it too, or the next substep would add it again. */
void rtk_add_velocity(assembly_body *body, const int32_t amount[FREEDOMS]) {
    solver_velocity added = pack(amount);
    body->solver->velocity = velocity_add(body->solver->velocity, added);
    body->solver->base = velocity_add(body->solver->base, added);
    unpack(&body->solver->velocity, body->flywheel);
}

void rtk_store_velocities(const assembly *a) {
    const int32_t fastest = 2 * FINE_ONE;
    FOR_EACH_BODY (body, a) {
        PREFETCH_COMING_BODY(a, body, flywheel, ratios);
        if (body->dynamic) {
            int32_t amount[FREEDOMS];
            unpack(&body->solver->velocity, amount);
            UNROLLED
            for (int k = 0; k < FREEDOMS; k++) {
                amount[k] =
                    wrapping_sub32((int32_t)clamp64(body->change[k], -fastest, fastest), amount[k]);
            }
            rtk_add_velocity(body, amount);
        }
    }
}
