/* The quick way to solve joints: by iteration, in SIMD lanes, as contacts are solved.
 *
 * Iteration passes a load on by a joint or two in a substep, and each joint gives a little. That is
 * as good as a direct solve only where the bodies are much alike and none carries a great load. So
 * the lanes take two kinds of assembly:
 *  - a figure, such as a limp ragdoll: a small tree of ball joints and hinges, with limits and
 *    friction, which hangs from nothing;
 *  - a net of plain ball joints, which has so many loops that it could not be solved directly.
 * In any pass in which one of its joints is strained, an assembly is solved directly after all. So
 * is a figure that the lanes have let stretch: the pass is then solved again. */
#ifndef RETICK_ENGINE_SOLVE_JOINT_LANES_H
#define RETICK_ENGINE_SOLVE_JOINT_LANES_H

#include "engine/base/memory.h"
#include "engine/solve/joint.h"
#include "engine/solve/joint_kernels.h"

struct joint_solver;
struct joint_set;
struct kernels;

enum {
    MAX_LANE_DEGREE = 8, /* joints of one body */
    NET_COLORS = 2 * MAX_LANE_DEGREE - 1,
    JOINT_COLORS = 2 * NET_COLORS, /* those of figures follow */

    /* Within a colour, joints are sorted by their form, and then hinges after ball joints. */
    SORT_HINGE = FORM_TURNING + 1,
    LANE_SORTS,

    RECENT_BITS = 7,
    RECENT_JOINTS = 1 << RECENT_BITS,
    RATIO_BITS = 30, /* see lane_joint */
};

typedef struct lane_figure {
    uint32_t first_joint; /* its solver_joint */
    uint32_t first_body;
    uint32_t first_member;
    uint32_t member_count; /* it has one body more */
} lane_figure;

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct joint_lanes {
    /* These last from pass to pass. */
    ARRAY(uint32_t) places; /* by a joint's slot: one more than the index in `joints`, or 0 */
    ARRAY(lane_joint) joints;
    ARRAY(lane_turning) turnings;
    uint32_t recent[RECENT_JOINTS]; /* places, by a hash of what is there */
    settings_cache timing;          /* that they are for */

    lane_context context;
    const joint_kernels *kernel_set;
    ARRAY(lane_figure) figures;
    ARRAY(lane_body) bodies;
    ARRAY(lane_pose) poses; /* by body */
    ARRAY(lane_member) members;
    ARRAY(turning_member) turning_members; /* by member */
    ARRAY(uint32_t) order;
    ARRAY(joint_batch) batches;
    uint32_t color_end[JOINT_COLORS]; /* among the batches */
    byte_array velocity_bytes;
    byte_array row_bytes;
} joint_lanes;

/* For a joint whose definition, or one of whose bodies' records, has changed. */
static inline void forget_lane_joint(const joint_lanes *lanes, uint32_t slot) {
    if (slot < lanes->places.capacity) {
        lanes->places.items[slot] = 0;
    }
}

/* From a result's units. `factor` is an inverse_ratio with INVERSE_RADIUS_BITS more. */
static inline int32_t lane_impulse(int64_t recorded, int64_t factor) {
    const int bits = JOINT_IMPULSE_BITS - FINE_BITS + RATIO_BITS + INVERSE_RADIUS_BITS;
    int64_t twice = mul_high(shift_up(recorded, 64 + 1 - bits), factor);
    return (int32_t)clamp64(shift_down(twice, 1), -MAX_LANE_IMPULSE, MAX_LANE_IMPULSE);
}

/* That factor, for an angular impulse. */
static inline int64_t turn_factor(const lane_joint *joint, const lane_turning *turning) {
    return joint->inverse_ratio * turning->inverse_lever;
}

/* joint_lanes_fit.c: the joints' constants. */

/* Gives a joint that has no place one. False if memory runs out. */
bool rtk_fit_to_lanes(joint_lanes *lanes, const rtk_allocator *allocator, const solver_joint *joint,
                      const joint_context *context);

/* Takes every joint's place away. */
void rtk_forget_lane_joints(joint_lanes *lanes);

/* joint_lanes_load.c: between the records and the lanes. */

/* Whether the assembly is a figure or a net. */
bool rtk_suits_lanes(const struct joint_set *set);

/* Adds its joints, unless one of them does not suit. The lanes have room for them. */
bool rtk_load_lanes(struct joint_solver *s, const struct joint_set *set);

/* Once all are loaded: marks their contacts as `buried` (solver.h) and as NEEDS_LIFTING. */
void rtk_mark_lane_contacts(struct joint_solver *s);

/* Writes the results of some members. */
void rtk_unload_lanes(const struct joint_solver *s, uint32_t first, uint32_t end);

/* With any turn that the lanes have not followed. */
rtk_fine_quat rtk_final_rotation(const lane_pose *pose, const solver_body *body);

/* joint_lanes_strain.c: what the lanes cannot be trusted with. */

/* As it is loaded: whether a joint is too far open, or pulls too hard. */
bool rtk_is_strained(const joint_lanes *lanes, const lane_member *member, rtk_fine3 between_centers,
                     bool in_net);

/* Once it is loaded: whether a figure has sagged in the lanes, and has not been moved since. */
bool rtk_rests_directly(const struct joint_solver *s, const lane_figure *figure);

/* After the substeps: marks as `torn` the figures that have stretched too far. False if none has.
 */
bool rtk_find_torn_figures(const struct joint_solver *s);

/* joint_lanes.c: batches and stages. */

/* Empties the lanes, for another group. */
void rtk_reset_lanes(joint_lanes *lanes, const settings_cache *timing);

/* Both return false if memory runs out. */
bool rtk_reserve_lanes(struct joint_solver *s, const rtk_allocator *allocator,
                       const struct joint_set *set);
bool rtk_schedule_lanes(struct joint_solver *s, const rtk_allocator *allocator);

void rtk_run_lanes(struct joint_solver *s, joint_stage stage);

/* Right after the move: the figures' third sweep. */
void rtk_correct_figures(const struct joint_solver *s);

/* Sets their members' `strain`. */
void rtk_measure_figures(const struct joint_solver *s);

void rtk_release_lanes(const joint_lanes *lanes, const rtk_allocator *allocator);

#endif
