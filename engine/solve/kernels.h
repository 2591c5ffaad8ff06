/* The contact solver's inner loops, built once for each instruction set from one source. */
#ifndef RETICK_ENGINE_KERNELS_H
#define RETICK_ENGINE_KERNELS_H

#include "engine/solve/body.h"

enum {
    MAX_LANES = 16,
    BATCH_ALIGNMENT = 64,
    TOTAL_SHIFT = 3,

    /* A fast point that would end a substep this near to the other shape strikes in that substep.
     */
    IMPACT_SKIN = FINE_ONE / 10000,
};

/* One contact of a pass. */
typedef struct constraint {
    contact_record *contact; /* the next version, which takes the new impulses */
    const manifold_record *manifold;
    uint32_t body_a; /* solver bodies */
    uint32_t body_b;
    int32_t closing; /* Q5.26: what the centres' movement since the contact was built adds to its
                        separations */

    uint32_t other; /* body B's slot */
    uint8_t points;
    uint8_t needs;
    uint8_t own_needs; /* as they were before the joints were scheduled */
    bool bounces;      /* its restitution is not zero */
    bool in_pile;      /* its island is large */
    bool buried;       /* see rtk_solver_schedule() */
    bool on_course;    /* it was made for a course that is not straight */
    bool strikes;      /* the lanes have left it to the impact stage */
    uint32_t lane;     /* its batch times MAX_LANES, plus its lane; set with the contact graph */

    /* Results. */
    bool abandoned;       /* a body was knocked off the course that the contact was made for */
    int32_t impact_speed; /* the fastest approach of its impacts */
    int32_t load;         /* the normal impulse of one substep, before the pass */
    int32_t impulse;      /* along the normal over the pass, divided by 2^TOTAL_SHIFT */
    int32_t gap;          /* Q5.26: the least separation in the last substep */
} constraint;

/* Work that only some batches need. Where a lane does not, the work changes nothing. */
enum {
    NEEDS_PARTING = 1, /* see overlap.h */
    NEEDS_ROLLING = 2,
    NEEDS_LOCKS = 4,
    NEEDS_B = 8,          /* body B is not the ground */
    NEEDS_DYNAMIC_B = 16, /* all lanes of a batch agree on this one */
    NEEDS_ASSEMBLY = 32,  /* it is solved with the joints; see assembly_contacts.h */
    NEEDS_CONVEYOR = 64,  /* one of the shapes has a surface velocity */
    NEEDS_LIFTING = 128,  /* a limb on the ground; see rows_lift.h */
};

/* Up to one constraint for each lane, no two of which share a dynamic body. Spare lanes repeat the
 * last one, and so write what it writes. */
typedef struct batch_plan {
    constraint *const *members;
    uint32_t rows; /* where its working data lies, in units of BATCH_ALIGNMENT */
    uint8_t count;
    uint8_t points; /* 1, 2 or 4: no member has more */
    uint8_t needs;
} batch_plan;

typedef struct solver_context {
    solver_body *bodies;
    uint8_t *rows;
    const struct body_entry *entries; /* by slot */
    int32_t substep_time;
    softness between_bodies;
    softness against_ground;
    int32_t push_speed;   /* the fastest that an overlap is pushed apart, per substep */
    int32_t impact_speed; /* an approach faster than this, per substep, is an impact */
    int32_t impact_load;  /* unless the point already bears this much */
    bool cold_rows;       /* they are so many that prefetching pays */
    bool cold_records;    /* likewise */
} solver_context;

static inline softness spring_of(const solver_context *context, uint32_t needs) {
    return (needs & NEEDS_DYNAMIC_B) != 0 ? context->between_bodies : context->against_ground;
}

static inline int32_t impact_speed_for(const solver_context *context, const constraint *c) {
    return c->buried || (c->needs & NEEDS_ASSEMBLY) != 0 ? INT32_MAX : context->impact_speed;
}

/* What the surface velocities add to the velocity of B against A, per substep. */
vec3 rtk_surface_slip(const solver_context *context, const constraint *c);

/* The same for each lane of a batch, by axis. It is compiled apart from the kernels, because clang
 * 14 and 15 miscompile lanes that are built from the results of calls: see docs/determinism.md. */
void rtk_batch_slips(const solver_context *context, const batch_plan *plan,
                     int32_t slips[3][MAX_LANES]);

/* One lane of a point_row (rows.h). */
typedef struct point_values {
    vec3 jacobian[SIDES];
    unit mass;
    int32_t separation;
    int32_t impulse;
} point_values;

typedef enum contact_stage {
    STAGE_PREPARE, /* and warm start */
    STAGE_PUSH,    /* with the bias that removes overlap */
    STAGE_LIFT,    /* corrects the move of limbs */
    STAGE_RELAX,   /* without the bias, and with friction */
    STAGE_FINISH,
    STAGES
} contact_stage;

/* STAGE_PUSH returns whether any constraint strikes. The other stages return false. */
typedef bool batch_stage(const solver_context *context, const batch_plan *plans, uint32_t count);

typedef void body_stage(solver_body *bodies, uint32_t count);

typedef struct kernels {
    uint32_t lanes;
    size_t (*rows_size)(uint32_t points, uint32_t needs);
    batch_stage *stages[STAGES];
    body_stage *accelerate;
    body_stage *advance;
    void (*read_points)(const solver_context *context, const batch_plan *plan, uint32_t lane_index,
                        point_values *points);
    void (*widen_gaps)(const solver_context *context, const batch_plan *plan, uint32_t lane_index,
                       int32_t amount);
    const struct joint_kernels *joints;
    const struct kernels *wider; /* a set that is quicker on large groups; or null */
} kernels;

extern const kernels rtk_scalar_kernels, rtk_sse41_kernels, rtk_avx2_kernels,
    rtk_avx2_eight_kernels, rtk_avx512_kernels, rtk_avx512_sixteen_kernels, rtk_neon_kernels,
    rtk_wasm_kernels;

/* Null where this build or this processor lacks the instruction set. */
const kernels *rtk_kernels_for(rtk_simd simd);

rtk_simd rtk_best_simd(void);

#endif
