/* An assembly while it is being laid out. */
#ifndef RETICK_ENGINE_SOLVE_ASSEMBLY_PLAN_H
#define RETICK_ENGINE_SOLVE_ASSEMBLY_PLAN_H

#include "engine/solve/joints.h"

/* A body's place in the spanning tree. */
typedef struct plan_body {
    uint32_t parent;
    uint32_t parent_joint;
    uint32_t depth;
    uint32_t node;    /* that takes its next joint */
    rtk_wide carried; /* its mass, and that of all below it */
    rtk_fine reach;   /* of all those, from its own joint */
    bool meets_locks; /* some body of its assembly has locks */
} plan_body;

typedef struct plan_node {
    uint32_t last_end; /* of a list, each 2 * joint + side */
    uint32_t joint_count;
} plan_node;

typedef struct plan_joint {
    uint32_t earlier_ends[SIDES];
    uint32_t first_child; /* in the elimination tree */
    uint32_t next_sibling;
    uint32_t listed_in; /* the last column to have listed it */
    bool closes_loop;
} plan_joint;

/* Its indices count from the start of the assembly. */
typedef struct planner {
    joint_solver *s;
    assembly a;
    plan_body *tree;
    plan_node *nodes;
    plan_joint *joints;
    uint32_t ground; /* the body that stands for the static side of every contact */
} planner;

/* Once all the joints are added: finds the matrix's columns and blocks. */
plan_result rtk_plan_matrix(planner *p, const rtk_allocator *allocator);

/* Sets the `loop` of each joint that is part of one. */
void rtk_mark_loops(const planner *p);

#endif
