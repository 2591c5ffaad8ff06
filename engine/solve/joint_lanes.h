/* The quick way to solve joints: by iteration, in SIMD lanes, as contacts are solved.
 *
 * Iteration passes a load on by a joint or two in a substep, and each joint gives a little. That is
 * as good as a direct solve only where the bodies are much alike and none carries a great load. So
 * the lanes take two kinds of assembly, both of ball joints and hinges with limits and friction:
 *  - a figure, such as a limp ragdoll, which is small, and hangs from nothing;
 *  - a net, which has so many loops that it could not be solved directly.
 * In any pass in which one of its joints is strained, an assembly is solved directly after all. */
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
    JOINT_COLORS = 2 * MAX_LANE_DEGREE - 1,
};

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct joint_lanes {
    lane_context context;
    const joint_kernels *kernel_set;
    ARRAY(lane_pose) poses; /* a static or kinematic body has one for each of its joints */
    ARRAY(lane_joint) joints;
    ARRAY(lane_turning) turnings;
    ARRAY(uint32_t) order;
    ARRAY(joint_batch) batches;
    uint32_t color_end[JOINT_COLORS]; /* among the batches */
    byte_array velocity_bytes;
    byte_array row_bytes;
} joint_lanes;

/* joint_lanes_load.c: between the records and the lanes. */

/* Whether the assembly is a figure or a net. */
bool rtk_suits_lanes(const struct joint_set *set);

/* Adds its joints, unless one of them does not suit. The lanes have room for them. */
bool rtk_load_lanes(struct joint_solver *s, const struct joint_set *set);

/* Writes a joint's results to its record. */
void rtk_unload_lane_joint(const struct joint_solver *s, const lane_joint *solved);

/* Brings a pose up to its body's travel. */
void rtk_follow_body(lane_pose *pose, const joint_context *context);

/* joint_lanes.c: batches and stages. Both return false if memory runs out. */

bool rtk_reserve_lanes(joint_lanes *lanes, const rtk_allocator *allocator,
                       const struct joint_set *set);
bool rtk_schedule_lanes(struct joint_solver *s, const rtk_allocator *allocator);

void rtk_run_lanes(struct joint_solver *s, joint_stage stage);

#endif
