/* The joints' part of the solver. It sorts a group's joints into assemblies, and solves each
 * directly (assembly.h) or in lanes (joint_lanes.h). The choice depends on the assembly alone. */
#ifndef RETICK_ENGINE_SOLVE_JOINTS_H
#define RETICK_ENGINE_SOLVE_JOINTS_H

#include <retick/world.h>

#include "engine/base/memory.h"
#include "engine/solve/assembly.h"
#include "engine/solve/joint_lanes.h"

/* A solver body, in the graph whose edges are the joints. */
typedef struct joint_vertex {
    uint32_t first_end; /* of a list of joint ends, each 2 * joint + side */
    uint32_t member;    /* its place among the bodies of all assemblies, or NO_INDEX */
    uint32_t pose;      /* or among those of the lanes */
    bool is_light;      /* beside its whole assembly, which is solved directly */
    bool found;
} joint_vertex;

/* What the search for an assembly learns of it. */
typedef struct joint_set {
    const uint32_t *joints;
    uint32_t joint_count;
    uint32_t body_count;
    uint32_t anchor_count;  /* joints to static and kinematic bodies */
    uint32_t turning_count; /* joints that resist turning */
    uint32_t most_joints;   /* of one body */
    rtk_wide mass;
    rtk_wide lightest;
    rtk_wide heaviest;
    uint32_t heaviest_end;
    bool has_locks;
} joint_set;

/* The working memory of assembly_plan.c. */
typedef struct plan_room {
    ARRAY(struct plan_body) bodies;
    ARRAY(struct plan_node) nodes;
    ARRAY(struct plan_joint) joints;
    ARRAY(uint8_t) placed; /* by solver joint */
} plan_room;

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct joint_solver {
    joint_context context;
    const rtk_tasks *tasks;
    const struct kernels *usual_kernels;
    ARRAY(solver_joint) joints; /* island by island, in id order */

    ARRAY(joint_vertex) vertices;
    ARRAY(uint32_t) next_ends;
    ARRAY(uint32_t) found; /* the joints of the assembly in hand */
    plan_room plan;
    joint_lanes lanes;

    /* Each assembly has a run of each of the other arrays. */
    ARRAY(assembly) assemblies;
    ARRAY(assembly_body) bodies;
    ARRAY(assembly_node) nodes;
    ARRAY(assembly_joint) members;
    ARRAY(matrix_column) columns;
    ARRAY(matrix_block) blocks;
    ARRAY(joint_row) rows;
    ARRAY(matrix_unknown) unknowns;
    ARRAY(long_unit) entries;
} joint_solver;

/* Once `joints` is filled and the bodies are loaded. False if memory runs out. */
bool rtk_joints_schedule(joint_solver *s, const rtk_allocator *allocator, uint32_t body_count);

void rtk_joints_run(joint_solver *s, joint_stage stage);

/* After a body is unloaded: gives it the very rotation that its joints have followed. */
void rtk_joints_steer(const joint_solver *s, uint32_t index, motion_record *motion);

/* The pose at which the lanes left a body, or null if they did not solve it. */
static inline const lane_pose *lane_pose_of(const joint_solver *s, uint32_t index) {
    bool in_lanes = s->lanes.members.count > 0 && s->vertices.items[index].pose != NO_INDEX;
    return in_lanes ? &s->lanes.poses.items[s->vertices.items[index].pose] : NULL;
}

/* Whether the joint withstood the reaction that its result now holds. */
bool rtk_joint_withstood(const solver_joint *joint);

void rtk_joints_release(joint_solver *s, const rtk_allocator *allocator);

#define FOR_EACH_END(end, s, body)                                                                 \
    for (uint32_t end = (s)->vertices.items[body].first_end; (end) != NO_INDEX;                    \
         (end) = (s)->next_ends.items[end])

typedef enum plan_result {
    PLAN_MADE,
    PLAN_TOO_DENSE, /* so many loops that a direct solve would cost too much; nothing is changed */
    PLAN_NO_MEMORY
} plan_result;

/* Appends an assembly. One that is `cut` is never too dense. */
plan_result rtk_plan_assembly(joint_solver *s, const rtk_allocator *allocator, const joint_set *set,
                              bool cut);

/* Once all are planned: gives each its part of the arrays. False if memory runs out. */
bool rtk_place_assemblies(joint_solver *s, const rtk_allocator *allocator);

#endif
