/* How an assembly's bodies move and turn within a substep.
 *
 * A body whose moments of inertia differ precesses, by Euler's equations (tumble.h). Were that left
 * to the end of the pass, as for a lone body, each link would leave its joints and lose energy in
 * being brought back. So the spin of such a body is kept in its own axes as they turn, and it
 * precesses in every substep, between the two solves. */
#include "engine/solve/assembly.h"
#include "engine/solve/tumble.h"

/* What a spin gains over a share of the substep, in radians. A flywheel has no moments of its own,
 * and only resists the change. */
static rtk_fine3 precession(const assembly_body *body, rtk_fine3 spin, unit share) {
    vec3 rates = vec3_scale(body->record->cache.wobble, share, UNIT_BITS);
    if (body->loaded) {
        const rtk_wide *masses = body->mass + FIRST_ANGULAR;
        rtk_wide own = body->record->cache.mass;
        rates = (vec3){(unit)rtk_mul_div(rates.x, own, masses[0]),
                       (unit)rtk_mul_div(rates.y, own, masses[1]),
                       (unit)rtk_mul_div(rates.z, own, masses[2])};
    }
    spin = fine3_times(fine3_clamp(spin, FINE_ONE), 1 << TUMBLE_BITS);
    return fine3_shift_down(fine3_sub(rtk_precess_briefly(spin, rates), spin), TUMBLE_BITS);
}

mass_pose rtk_pose_after(const assembly_body *body, const solver_velocity *travel) {
    mass_pose pose = body->pose;
    pose.center = fine3_add(pose.center, vec3_widen(travel->linear));
    if ((travel->angular.x | travel->angular.y | travel->angular.z) != 0) {
        rtk_fine3 turn = radians_turned(travel->angular, body->record);
        if (body->tumbles) {
            turn = fine3_add(turn, precession(body, turn, UNIT_ONE / 2));
        }
        turn = fine3_to_world(spin_axes_of(body), turn);
        pose.rotation = quat_multiply(rtk_rotation_from_turn(turn), pose.rotation);
        pose.axes = mat3_from_quat(pose.rotation);
    }
    return pose;
}

static vec3 gain_of(const assembly_body *body, vec3 angular) {
    rtk_fine3 gain = precession(body, radians_turned(angular, body->record), UNIT_ONE);
    return fine3_truncate(times_each(gain, body->record->cache.radii, ANCHOR_BITS));
}

void rtk_precess_body(assembly_body *body) {
    solver_velocity carried = pack(body->correction);
    if (body->tumbles) {
        solver_body *solver = body->solver;
        vec3 gain = gain_of(body, solver->velocity.angular);
        vec3 uncorrected = gain_of(body, vec3_sub(solver->velocity.angular, carried.angular));
        carried.angular = vec3_add(carried.angular, vec3_sub(gain, uncorrected));
        solver_velocity gained = {.angular = gain};
        solver_velocity flywheel = velocity_add(pack(body->flywheel), gained);
        solver->velocity = velocity_add(solver->velocity, gained);
        solver->base = velocity_add(solver->base, gained);
        unpack(&flywheel, body->flywheel);
    }
    unpack(&carried, body->carried);
}
