/* The joints' part of the solver. It sorts a group's joints into assemblies, and solves each
 * directly (assembly.h) or in lanes (joint_lanes.h). The choice depends on the assembly alone. */
#ifndef RETICK_ENGINE_SOLVE_JOINTS_H
#define RETICK_ENGINE_SOLVE_JOINTS_H

#include <retick/world.h>

#include "engine/base/memory.h"
#include "engine/solve/assembly_contacts.h"
#include "engine/solve/joint_energy.h"
#include "engine/solve/joint_lanes.h"

/* A solver body, in the graph whose edges are the joints. */
typedef struct joint_vertex {
    uint32_t first_end; /* of a list of joint ends, each 2 * joint + side */
    uint32_t member;    /* its place among the bodies of all assemblies, or NO_INDEX */
    uint32_t pose;      /* or among those of the lanes */
    uint32_t audit;     /* of its assembly's energy, or NO_INDEX */
    unit weight;        /* of its mass in that */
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

/* The working memory of assembly_groups.c. */
typedef struct group_room {
    ARRAY(struct party) parties;
    ARRAY(uint32_t) joints;        /* of each party in turn */
    ARRAY(uint32_t) party_of;      /* by solver body */
    ARRAY(uint32_t) next_contacts; /* by contact */
    ARRAY(joint_set) sets;         /* these two are for the matrix in hand */
    ARRAY(uint32_t) chosen;
} group_room;

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct joint_solver {
    joint_context context;
    const rtk_tasks *tasks;
    const struct kernels *usual_kernels;
    ARRAY(solver_joint) joints;  /* island by island, in id order */
    constraint *const *contacts; /* all the solver's */
    uint32_t contact_count;

    ARRAY(joint_vertex) vertices; /* by solver body */
    ARRAY(uint32_t) next_ends;
    ARRAY(uint32_t) found; /* the joints of the assembly in hand */
    plan_room plan;
    group_room groups;
    joint_lanes lanes;
    ARRAY(struct energy_audit) audits;

    /* Each assembly has a run of each of the other arrays. */
    ARRAY(assembly) assemblies;
    ARRAY(assembly_body) bodies;
    ARRAY(assembly_node) nodes;
    ARRAY(assembly_joint) members;
    ARRAY(assembly_contact) taken;
    ARRAY(matrix_column) columns;
    ARRAY(matrix_block) blocks;
    ARRAY(joint_row) rows;
    ARRAY(matrix_unknown) unknowns;
    ARRAY(long_unit) entries;
} joint_solver;

/* Once `joints` and `contacts` are filled and the bodies are loaded. False if memory runs out. */
bool rtk_joints_schedule(joint_solver *s, const rtk_allocator *allocator, uint32_t body_count);

void rtk_joints_run(joint_solver *s, joint_stage stage);

/* The axes of a body's spin, if it tumbles and its assembly sees to that. Otherwise null. */
const mat3 *rtk_joints_tumbling_axes(const joint_solver *s, uint32_t index);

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

/* Of a solver body; 0 unless it is dynamic. */
static inline rtk_wide mass_at(const joint_solver *s, uint32_t body) {
    return body != GROUND_BODY ? s->context.entries[s->context.bodies[body].slot].body->cache.mass
                               : 0;
}

/* The first joint of a solver body's assembly, or NO_INDEX. */
static inline uint32_t assembly_at(const joint_solver *s, uint32_t body) {
    uint32_t end = s->vertices.items[body].first_end;
    return end != NO_INDEX ? s->joints.items[end / 2].found_from : NO_INDEX;
}

/* The same for all of an assembly's bodies, and 0 for a body without joints. */
static inline uint32_t assembly_number(const joint_solver *s, uint32_t body) {
    return s->joints.count > 0 ? assembly_at(s, body) + 1 : 0;
}

/* Whether joints connect a contact's two bodies. */
static inline bool is_inner(const joint_solver *s, const constraint *c) {
    uint32_t of_a = assembly_number(s, c->body_a);
    return of_a != 0 && of_a == assembly_number(s, c->body_b);
}

#define FOR_EACH_END(end, s, body)                                                                 \
    for (uint32_t end = (s)->vertices.items[body].first_end; (end) != NO_INDEX;                    \
         (end) = (s)->next_ends.items[end])

/* joint_graph.c. */

/* Lists each dynamic body's joints in id order, but for those that hold nothing. */
void rtk_link_joints(joint_solver *s);

/* A flood from one joint, which does not pass through static or kinematic bodies. */
joint_set rtk_find_assembly(joint_solver *s, uint32_t first);

/* Puts its joints in id order, which is that of memory, unless those of other assemblies lie
 * between them. */
void rtk_order_assembly(joint_solver *s, const joint_set *set);

/* assembly_groups.c and assembly_plan.c. */

typedef enum plan_result {
    PLAN_MADE,
    PLAN_TOO_DENSE, /* so many loops that a direct solve would cost too much; nothing is changed */
    PLAN_NO_MEMORY
} plan_result;

/* Lists an assembly as one to be solved directly, and then plans all those. Both return false if
 * memory runs out. */
bool rtk_note_assembly(joint_solver *s, const rtk_allocator *allocator, const joint_set *set);
bool rtk_plan_groups(joint_solver *s, const rtk_allocator *allocator);

/* What one matrix is made of. */
typedef struct assembly_parts {
    const joint_set *sets;
    uint32_t set_count;
    const uint32_t *contacts;
    uint32_t contact_count;
    bool cut;
    uint32_t web_steps;
} assembly_parts;

/* Appends an assembly. One that is `cut` is never too dense. */
plan_result rtk_plan_assembly(joint_solver *s, const rtk_allocator *allocator,
                              const assembly_parts *parts);

/* Once all are planned: gives each its part of the arrays. False if memory runs out. */
bool rtk_place_assemblies(joint_solver *s, const rtk_allocator *allocator);

#endif
