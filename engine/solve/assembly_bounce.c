/* Bounces at the contacts that an assembly solves.
 *
 * The substep's two solves bring a fast point to the surface and stop it there. A third makes it
 * leave, by Newton's law of restitution. In a linkage with friction that law can add energy, so the
 * bounce may give back only its share of the work that stopping took (Stronge, 1990). */
#include "engine/solve/assembly_contacts.h"

#define MAX_WORK (INT64_C(1) << 58)

static solver_velocity coasting(const assembly_body *body) {
    solver_velocity velocity = body->solver->base;
    velocity.linear = vec3_add(velocity.linear, body->solver->frame.gravity);
    return velocity;
}

void rtk_note_impacts(const assembly *a, const assembly_joint *joint, int32_t impact_speed) {
    constraint *source = joint->contact->source;
    const solver_velocity velocities[] = {coasting(body_of(a, joint, SIDE_A)),
                                          coasting(body_of(a, joint, SIDE_B))};
    FOR_EACH_POINT (row, joint) {
        int32_t closing = saturate32(-rtk_point_opening(a, joint, row, velocities));
        bool strikes = closing > impact_speed && row->value - closing < IMPACT_SKIN;
        source->impact_speed = max32(source->impact_speed, strikes ? closing : 0);
        joint->contact->rebounds[row - joint->rows] =
            strikes ? mul32(closing, source->manifold->restitution, UNIT_BITS) : 0;
    }
}

/* Of the points' impulses over their rebounds, in a unit that suits the assembly. With `share`,
 * each contact's is multiplied by its restitution. */
static int64_t work_of(const assembly *a, bool share) {
    const int spare_bits = 12;
    int64_t work = 0;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        int bits = spare_bits + max32(bit_length((uint64_t)a->mass) - joint->mass_bits, 0);
        unit factor = share ? joint->contact->source->manifold->restitution : UNIT_ONE;
        FOR_EACH_POINT (row, joint) {
            int32_t rebound = mul32(joint->contact->rebounds[row - joint->rows], factor, UNIT_BITS);
            work =
                min64(work + min64(rtk_mul_shift(row->impulse, rebound, bits), MAX_WORK), MAX_WORK);
        }
    }
    return work;
}

static void leave_at(assembly *a, unit share) {
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        FOR_EACH_POINT (row, joint) {
            int32_t rebound = joint->contact->rebounds[row - joint->rows];
            row->speed = rebound > 0 ? mul32(rebound, share, UNIT_BITS) : row->speed;
        }
    }
    rtk_solve_stage(a, AFTER_MOVE, false);
}

/* A point that the others have kept from touching does not bounce. False if none does. */
static bool find_bounces(const assembly *a) {
    bool any = false;
    FOR_EACH_TAKEN_CONTACT (joint, a) {
        FOR_EACH_POINT (row, joint) {
            int32_t *rebound = &joint->contact->rebounds[row - joint->rows];
            *rebound = row->impulse > 0 || row->value < IMPACT_SKIN ? *rebound : 0;
            any = any || *rebound > 0;
        }
    }
    return any;
}

void rtk_bounce(assembly *a) {
    if (!find_bounces(a)) {
        return;
    }
    int64_t stopping = work_of(a, false);
    int64_t allowed = work_of(a, true);
    leave_at(a, UNIT_ONE);
    int64_t given = work_of(a, false) - stopping;
    if (given > allowed) {
        leave_at(a, allowed > 0 ? (unit)root_of_ratio(allowed, given, 2 * UNIT_BITS) : 0);
    }
}
