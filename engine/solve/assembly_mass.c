/* The inertia of an assembly's bodies.
 *
 * A light link between heavy things is held straight by their pull. That is a spring, and so stiff
 * a one that the link would swing further each substep. Its stiffness is called geometric (Tournier
 * and others, "Stable constrained dynamics", 2015). The link is stable while its inertia is a
 * quarter of that, in units of a substep. It is given a half, and a flywheel that turns with the
 * link makes up what is missing. A flywheel grows without momentum and shrinks with its own, so it
 * can only take energy away. */
#include <string.h>

#include "engine/solve/assembly.h"

#define MAX_FLYWHEEL_MASS (INT64_C(1) << 42)
#define MAX_STIFFNESS (INT64_C(1) << 58)

enum {
    LEAST_ROOT = 1 << 10, /* which keeps the weights in range */
    SHORTEST_ROPE = FINE_ONE / 128,
};

static void weigh_freedom(assembly_body *body, int k) {
    if (k > 0 && body->mass[k] == body->mass[k - 1]) {
        body->root[k] = body->root[k - 1];
        body->inverse_root[k] = body->inverse_root[k - 1];
    } else {
        uint64_t share =
            (uint64_t)shift_up(body->mass[k], 2 * ROOT_BITS - FIX16_BITS) / body->shares;
        body->root[k] = max64(rtk_sqrt64(share), LEAST_ROOT);
        body->inverse_root[k] = (INT64_C(1) << (WEIGHT_BITS + ROOT_BITS)) / body->root[k];
    }
    if (k >= FIRST_ANGULAR) {
        body->weight[k] =
            fine_multiply(body->inverse_root[k], inverse_radius(body, k), INVERSE_RADIUS_BITS);
    } else {
        bool locked = (body->solver->frame.locks & (RTK_LOCK_X << k)) != 0;
        body->weight[k] = locked ? 0 : body->inverse_root[k];
    }
}

void rtk_start_masses(assembly *a) {
    FOR_EACH_BODY (body, a) {
        const body_cache *cache = &body->record->cache;
        int64_t radius = min32(min32(cache->radii.x, cache->radii.y), cache->radii.z);
        body->least_inertia = rtk_mul_shift(cache->mass, radius * radius,
                                            FIX16_BITS + 2 * ANCHOR_BITS - INERTIA_BITS);
        for (int k = 0; k < FREEDOMS && body->dynamic; k++) {
            body->mass[k] = cache->mass;
            weigh_freedom(body, k);
        }
    }
}

/* An impulse of a joint, in kilograms and metres with INERTIA_BITS. */
static int64_t physical(const assembly_joint *joint, rtk_fine3 impulse) {
    if (fine3_is_zero(impulse)) {
        return 0;
    }
    int shift = joint->mass_bits - FIX16_BITS - JOINT_IMPULSE_BITS + INERTIA_BITS;
    return min64(rescaled(rtk_length_of(impulse), shift), MAX_STIFFNESS >> 7);
}

static void add_stiffness(const assembly *a, assembly_joint *joint) {
    int64_t pull = physical(joint, joint->pull);
    int64_t twist = physical(joint, joint->twist);

    /* A rod or a rope also resists its ends' moving sideways, by its pull over its length. */
    int64_t sideways = 0;
    if (joint->rows->coordinate == ROW_DISTANCE) {
        sideways = rtk_mul_div(pull, FINE_ONE, max64(joint->rows->value, SHORTEST_ROPE));
    }
    for (int side = 0; side < SIDES; side++) {
        assembly_body *body = body_of(a, joint, side);
        int32_t arm = joint->arm_lengths[side];
        int64_t at_anchor = pull;
        if (sideways != 0) {
            at_anchor += min64(rtk_mul_shift(sideways, arm, ANCHOR_BITS), MAX_STIFFNESS >> 7);
        }
        int64_t own = (twist + fine_multiply(at_anchor, arm, ANCHOR_BITS)) / 2;
        body->stiffness = min64(body->stiffness + own, MAX_STIFFNESS);
        body->rope_stiffness = min64(
            body->rope_stiffness + (sideways >> (INERTIA_BITS - FIX16_BITS)), MAX_FLYWHEEL_MASS);
    }
}

void rtk_find_stiffness(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        PREFETCH_COMING_BODY(a, body, stiffness, last_stiffness);
        body->stiffness = 0;
        body->rope_stiffness = 0;
    }
    FOR_EACH_JOINT (joint, a) {
        prefetch_coming_rows(a, joint);
        if (joint->source != NULL) {
            rtk_sum_impulses(joint);
        }

        /* No load can bend what is welded throughout. */
        if (joint->source != NULL && !joint->rigid) {
            add_stiffness(a, joint);
        }
    }
}

static bool needs_flywheel(const assembly_body *body) {
    return body->dynamic && (body->stiffness > body->least_inertia ||
                             body->rope_stiffness > body->record->cache.mass);
}

static rtk_wide mass_of_stiffness(const assembly_body *body, int k) {
    const int spare_bits = 8;
    int64_t inverse = inverse_radius(body, k);
    int bits = INERTIA_BITS + 2 * INVERSE_RADIUS_BITS - spare_bits - FIX16_BITS;
    return min64(rtk_mul_shift(body->stiffness, inverse * inverse >> spare_bits, bits),
                 MAX_FLYWHEEL_MASS);
}

static rtk_wide needed_mass(const assembly_body *body, int k) {
    rtk_wide needed = k >= FIRST_ANGULAR ? mass_of_stiffness(body, k) : body->rope_stiffness;
    return max64(needed, body->record->cache.mass);
}

/* Locks on the spin hold only if its three masses are the same. */
static void set_masses(assembly_body *body, rtk_wide masses[FREEDOMS]) {
    rtk_wide *angular = masses + FIRST_ANGULAR;
    if ((body->solver->frame.locks & RTK_LOCK_SPIN) != 0) {
        angular[0] = angular[1] = angular[2] = max64(max64(angular[0], angular[1]), angular[2]);
    }
    body->loaded = false;
    for (int k = 0; k < FREEDOMS; k++) {
        body->loaded = body->loaded || masses[k] != body->record->cache.mass;
        if (masses[k] != body->mass[k]) {
            int64_t old = body->root[k];
            body->mass[k] = masses[k];
            weigh_freedom(body, k);
            body->ratios[k] =
                (unit)(shift_up(min64(old, body->root[k]), UNIT_BITS) / max64(old, body->root[k]));
        }
    }
}

static void clear_ratios(assembly_body *body) {
    UNROLLED
    for (int k = 0; k < FREEDOMS; k++) {
        body->ratios[k] = UNIT_ONE;
    }
}

static void rescale_nodes(const assembly *a) {
    FOR_EACH_NODE (node, a) {
        const unit *ratios = a->bodies[node->body].ratios;
        for (int k = 0; k < FREEDOMS; k++) {
            if (ratios[k] != UNIT_ONE) {
                node->velocity[k] = fine_scale(node->velocity[k], ratios[k]);
            }
        }
    }
}

void rtk_remember_stiffness(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        body->last_stiffness = body->stiffness;
        body->last_rope_stiffness = body->rope_stiffness;
    }
}

void rtk_fit_flywheels(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        body->stiffness = max64(body->stiffness, body->last_stiffness);
        body->rope_stiffness = max64(body->rope_stiffness, body->last_rope_stiffness);
        body->fitted_stiffness = max64(body->stiffness, body->least_inertia);
        clear_ratios(body);
        if (body->loaded || needs_flywheel(body)) {
            rtk_wide masses[FREEDOMS];
            for (int k = 0; k < FREEDOMS; k++) {
                masses[k] = needed_mass(body, k);
            }
            set_masses(body, masses);
        }
    }
    rescale_nodes(a);
}

static bool is_overloaded(rtk_wide needed, rtk_wide mass) {
    return needed - mass > mass / 2;
}

static bool lacks_inertia(const assembly_body *body) {
    return is_overloaded(body->stiffness, body->fitted_stiffness) ||
           is_overloaded(body->rope_stiffness, body->mass[0]);
}

bool rtk_lacks_inertia(const assembly *a) {
    bool lacks = false;
    FOR_EACH_BODY (body, a) {
        lacks = lacks || (body->dynamic && lacks_inertia(body));
    }
    return lacks;
}

static bool may_need_raising(const assembly_body *body) {
    vec3 limit = body->solver->limit.angular;
    const int64_t *spin = body->change + FIRST_ANGULAR;
    return abs64(spin[0]) > limit.x || abs64(spin[1]) > limit.y || abs64(spin[2]) > limit.z ||
           lacks_inertia(body);
}

/* A body may not spin faster than its limit, and cutting its spin would tear its joints. */
static bool raise_flywheel(assembly_body *body) {
    int32_t limits[FREEDOMS];
    unpack(&body->solver->limit, limits);
    bool stiff = needs_flywheel(body);
    bool raised = false;
    rtk_wide masses[FREEDOMS];
    for (int k = 0; k < FREEDOMS; k++) {
        rtk_wide needed = stiff ? needed_mass(body, k) : 0;
        masses[k] = is_overloaded(needed, body->mass[k]) ? needed : body->mass[k];
        if (k >= FIRST_ANGULAR && abs64(body->change[k]) > limits[k]) {
            rtk_wide braking = rtk_mul_div(2 * body->mass[k], abs64(body->change[k]), limits[k]);
            masses[k] = clamp64(braking, masses[k], MAX_FLYWHEEL_MASS);
        }
        raised = raised || masses[k] != body->mass[k];
    }
    if (raised) {
        set_masses(body, masses);
    }
    return raised;
}

bool rtk_raise_flywheels(const assembly *a) {
    bool raised = false;
    FOR_EACH_BODY (body, a) {
        PREFETCH_COMING_BODY(a, body, loaded, trusted_turn);
        clear_ratios(body);
        if (body->dynamic && may_need_raising(body)) {
            raised = raise_flywheel(body) || raised;
        }
    }
    if (raised) {
        rescale_nodes(a);
    }
    return raised;
}

void rtk_hold_masses(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        memcpy(body->held_mass, body->mass, sizeof body->mass);
    }
}

void rtk_multiply_inertia(assembly_body *body, int64_t factor) {
    for (int k = FIRST_ANGULAR; k < FREEDOMS; k++) {
        body->mass[k] = min64(rtk_mul_shift(body->mass[k], factor, 0), MAX_FLYWHEEL_MASS);
        weigh_freedom(body, k);
    }
}

void rtk_restore_masses(const assembly *a) {
    FOR_EACH_BODY (body, a) {
        if (body->dynamic) {
            set_masses(body, body->held_mass);
        }
    }
}

void rtk_calm_links(const assembly *a) {
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        for (int k = FIRST_ANGULAR; k < FREEDOMS && body->anchored && body->ball_joints > 1; k++) {
            rtk_wide braking = min64(2 * mass_of_stiffness(body, k), body->mass[k] / 2);
            unit loss = (unit)rtk_mul_div(braking, UNIT_ONE, body->mass[k]);
            node->velocity[k] -= fine_scale(node->velocity[k], loss);
        }
    }
}
