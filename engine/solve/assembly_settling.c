/* Keeps the correction (assembly_correction.c) from adding energy.
 *
 * The correction adds kinetic energy, and the solve after the move takes some away. In smooth
 * motion the two are equal, so a pendulum swings for ever. Whenever the first is the greater, just
 * so much of the correction is taken back that it is not. */
#include "engine/solve/assembly_contacts.h"

enum {
    MOST_KEPT = UNIT_ONE - UNIT_ONE / 512, /* so that rounding cannot tip the balance */
    COMPARED_BITS = 30,
};

/* The length of the weighted correction, whose square is twice its kinetic energy. */
static int64_t correction_size(const assembly *a) {
    const int squared_bits = 22;
    uint64_t all = 0;
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            all |= magnitude64(body->correction[k] * body->root[k]);
        }
    }
    int excess = max32(bit_length(all) - squared_bits, 0);
    uint64_t squares = 0;
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            int64_t value = shift_down(body->correction[k] * body->root[k], excess);
            squares += (uint64_t)(value * value);
        }
    }
    return rescaled(rtk_sqrt64(squares), excess);
}

static void add_to_nodes(const assembly *a, unit share) {
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        UNROLLED
        for (int k = 0; k < FREEDOMS; k++) {
            int64_t added = mul32(body->carried[k], share, UNIT_BITS) * body->root[k];
            node->velocity[k] = wrapping_add64(node->velocity[k], added);
        }
    }
}

/* The root of twice the kinetic energy that the solve would take away. */
static int64_t loss_of(assembly *a) {
    rtk_hold_springs(a);
    rtk_begin_solving(a);
    return rtk_cholesky_length(&a->matrix);
}

/* With none of the correction the substep loses `loss_without`, squared. With all of it, it gains
 * what `size` squared exceeds `loss` squared by. The balance is concave in between, so where the
 * straight line crosses zero nothing is gained. */
static unit safe_share(int64_t size, int64_t loss, int64_t loss_without) {
    int excess = max32(bit_length((uint64_t)(size | loss_without)) - COMPARED_BITS, 0);
    size >>= excess;
    loss >>= excess;
    loss_without >>= excess;
    int64_t lost = loss_without * loss_without;
    return (unit)rtk_mul_div(lost, UNIT_ONE, max64(lost + size * size - loss * loss, 1));
}

static void keep_correction(const assembly *a, joint_row *row, unit share) {
    bool drives = row->role == ROW_MOTOR || row->role == ROW_SPRING;
    row->correction = !drives ? fine_scale(row->correction, share) : 0;
    if (!is_elastic(a, row)) {
        row->impulse = clamp64(row->impulse + row->correction, -row->most, row->most);
        row->relaxed = row->impulse;
        row->correction = 0;
    }
}

static bool meets_ground(const assembly *a) {
    bool found = false;
    FOR_EACH_BODY (body, a) {
        found = found || !body->dynamic;
    }
    return found;
}

/* A correction that is taken back has still moved the bodies. If it holds a weight up time after
 * time, the weight would gather speed without falling. So a body keeps as much of it as slows it.
 */
static void brake_by_correction(const assembly *a, unit taken_back) {
    FOR_EACH_NODE (node, a) {
        const assembly_body *body = &a->bodies[node->body];
        vec3 lost = vec3_scale(pack(body->carried).linear, taken_back, UNIT_BITS);
        int64_t length = 0;
        vec3 direction = rtk_direction_of(vec3_widen(lost), &length);
        int64_t against = length - vec3_dot(body->solver->velocity.linear, direction);
        rtk_fine3 kept = fine3_along(direction, clamp64(against, 0, length));
        const int64_t amounts[] = {kept.x, kept.y, kept.z};
        for (int k = 0; k < FIRST_ANGULAR; k++) {
            node->velocity[k] = wrapping_add64(node->velocity[k], amounts[k] * body->root[k]);
        }
    }
}

/* Nothing is kept of a violent correction, whose energy was reckoned with other masses; nor of one
 * that has braced the joints against a contact, which cannot hold that. Links that lie in one
 * another may be braced already. */
static bool may_be_kept(const assembly *a) {
    bool braced = false;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        braced = braced || rtk_contact_is_overdrawn(a, joint) ||
                 (joint->contact->inner && sunk_depth(joint) > 0 && contact_load(joint) > 0);
    }
    return !a->violent && !braced;
}

bool rtk_settle_correction(assembly *a) {
    unit kept = may_be_kept(a) ? MOST_KEPT : 0;
    add_to_nodes(a, kept - UNIT_ONE);
    int64_t size = fine_scale(correction_size(a), kept);
    int64_t loss = loss_of(a);
    bool gains = loss < size;
    if (gains) {
        add_to_nodes(a, -kept);
        kept = mul32(kept, safe_share(size, loss, loss_of(a)), UNIT_BITS);
        add_to_nodes(a, kept);
    }
    FOR_EACH_JOINT (joint, a) {
        FOR_EACH_ROW (row, joint) {
            keep_correction(a, row, kept);
        }
    }
    bool brakes = kept < UNIT_ONE / 2 && a->has_loops && meets_ground(a);
    if (brakes) {
        brake_by_correction(a, UNIT_ONE - kept);
    }
    if (gains || brakes) {
        rtk_hold_springs(a);
    }
    return !gains && !brakes;
}
