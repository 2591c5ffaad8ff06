/* How a body turns between impulses. The solver holds each body's axes still for a pass, which is
 * exact only for a body whose three moments of inertia are equal. Any other precesses and tumbles,
 * by Euler's equations, and that is added here. */
#ifndef RETICK_ENGINE_SOLVE_TUMBLE_H
#define RETICK_ENGINE_SOLVE_TUMBLE_H

#include "engine/solve/body.h"

/* A body's rotation, brought up to some time within the pass. */
typedef struct attitude {
    rtk_fine_quat rotation;
    mat3 axes;
    substep_count time;
    vec3 turned; /* the solver's angular travel until then */
} attitude;

static inline attitude attitude_at_start(const motion_record *motion) {
    return (attitude){motion->rotation, motion->cache.axes, 0, {0, 0, 0}};
}

static inline bool tumbles(const body_record *body) {
    vec3 wobble = body->cache.wobble;
    return (wobble.x | wobble.y | wobble.z) != 0 && (body->locks & RTK_LOCK_SPIN) == 0 &&
           body->type == RTK_BODY_DYNAMIC;
}

/* Brings the attitude up to `time`, by when the solver has turned the body by `turned` and spins it
 * at `angular`. Returns the spin in the body's new axes, in radians per substep with 28 fractional
 * bits and TUMBLE_BITS more. */
rtk_fine3 rtk_tumble(attitude *pose, const solver_body *solved, const body_record *body,
                     substep_count time, vec3 turned, vec3 angular);

/* Only that spin, from the start of the pass, for a body whose rotation is known. */
rtk_fine3 rtk_precess(const body_record *body, substep_count time, vec3 turned, vec3 angular);

/* Such a spin after a short time. `rates` is the body's wobble times that time, in substeps. */
rtk_fine3 rtk_precess_briefly(rtk_fine3 spin, vec3 rates);

enum {
    TUMBLE_BITS = 8
};

#endif
