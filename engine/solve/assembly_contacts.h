/* Contacts that an assembly solves together with its joints.
 *
 * The lanes tune a contact to its two bodies, and cannot know that a light foot bears a heavy
 * machine. So such a contact becomes a column of the assembly's matrix, with a row for each point
 * and rows for friction. A blow then meets the whole assembly at once. The lanes only follow the
 * contact's gaps, so that it can support a body in an impact (impact.h). */
#ifndef RETICK_ENGINE_SOLVE_ASSEMBLY_CONTACTS_H
#define RETICK_ENGINE_SOLVE_ASSEMBLY_CONTACTS_H

#include "engine/solve/assembly.h"
#include "engine/solve/kernels.h"

enum {
    SPRING_TRAVEL = FINE_ONE / 2048, /* how far a point gives */
    SUNK_DEPTH = SPRING_TRAVEL / 2 * 3,
};

typedef enum resistance_kind {
    AGAINST_SLIDING,
    AGAINST_TWISTING,
    AGAINST_ROLLING,
    RESISTANCE_KINDS
} resistance_kind;

/* One or two rows of friction, whose impulses together are limited by the contact's load. */
typedef struct resistance {
    joint_row *rows;
    int row_count;      /* 0 if the contact has no such friction */
    unit limit;         /* as a ratio to the load */
    int32_t lever;      /* Q7.24; 0 for rows that push, rather than turn */
    vec3 directions[2]; /* unit */
    bool sticks;
} resistance;

/* Its points are the first rows of its column. */
typedef struct assembly_contact {
    constraint *source;
    resistance resistances[RESISTANCE_KINDS];
    int32_t rebounds[MAX_POINTS]; /* the speed at which each should leave in this substep */
    int64_t give;                 /* of a point, and of friction that sticks; see joint_row */
    int64_t total;                /* its load, summed over the pass */
    bool inner;                   /* joints connect its two bodies */
    int follower;                 /* if so, the side whose arm ends where the other's does */

    /* While it is parted. */
    rtk_fine depth;   /* of its shapes in one another */
    rtk_fine lift;    /* how far it asks to be opened */
    rtk_fine promise; /* how far the move should open it */
} assembly_contact;

/* NOLINTBEGIN(bugprone-macro-parentheses): a name that is declared needs none. */
#define FOR_EACH_TAKEN_CONTACT(joint, a)                                                           \
    for (assembly_joint *joint = (a)->joints + (a)->first_contact;                                 \
         (joint) < (a)->joints + (a)->joint_count; (joint)++)                                      \
        if ((joint)->contact != NULL)
#define FOR_EACH_POINT(row, joint)                                                                 \
    for (joint_row *row = (joint)->rows; (row) < (joint)->rows + (joint)->contact->source->points; \
         (row)++)
/* NOLINTEND(bugprone-macro-parentheses) */

/* The sum of the points' impulses. */
static inline int64_t contact_load(const assembly_joint *joint) {
    int64_t load = 0;
    FOR_EACH_POINT (row, joint) {
        load += row->impulse;
    }
    return clamp64(load, 0, MAX_JOINT_IMPULSE);
}

/* Of its deepest point, if no load can explain that. Otherwise 0. */
static inline rtk_fine sunk_depth(const assembly_joint *joint) {
    rtk_fine depth = 0;
    FOR_EACH_POINT (row, joint) {
        depth = max64(depth, -row->value);
    }
    return depth > SUNK_DEPTH ? depth : 0;
}

/* assembly_contacts.c: the points, and the contact's record. */

uint32_t rtk_count_contact_rows(const constraint *source);
void rtk_start_contact(const assembly *a, assembly_joint *joint);

/* What these velocities, or travels, of its two bodies add to a point's gap. */
rtk_fine rtk_point_opening(const assembly *a, const assembly_joint *joint, const joint_row *row,
                           const solver_velocity moves[SIDES]);

/* Brings the gaps up to the bodies' travel, before their poses are. */
void rtk_follow_contact(const assembly *a, assembly_joint *joint);

/* Once the poses are: brings the rows' directions up to them. */
void rtk_place_contact(const assembly *a, assembly_joint *joint);

/* Gives the rows their speeds for a stage, and guesses which are active. */
void rtk_begin_contact(assembly *a, assembly_joint *joint, assembly_stage stage);

/* For the correction: sets `foreseen` to what the rows' speeds leave out of their movement. */
void rtk_foresee_contact(const assembly *a, const assembly_joint *joint);

/* Whether the correction asks more of it than its load and about the assembly's weight. */
bool rtk_contact_is_overdrawn(const assembly *a, const assembly_joint *joint);

/* For a projection of the poses: makes active only the points that would not be clear, and sets
 * `foreseen` to what they would lack. */
void rtk_move_contact_ahead(const assembly *a, assembly_joint *joint);

void rtk_store_contact(const assembly *a, const assembly_joint *joint);

/* assembly_bounce.c: impacts. */

/* At the start of a substep: finds the points that will strike in it. */
void rtk_note_impacts(const assembly *a, const assembly_joint *joint, int32_t impact_speed);

/* At its end, once the nodes' velocities are solved. */
void rtk_bounce(assembly *a);

/* assembly_friction.c: the resistances. */

/* From each resistance's impulse, as a vector. */
void rtk_start_friction(assembly_joint *joint, const rtk_fine3 impulses[RESISTANCE_KINDS]);
rtk_fine3 rtk_friction_impulse(const resistance *friction);

/* Before the rows are weighed: turns those that slip to face the way that they now push. */
void rtk_follow_friction(const assembly *a, const assembly_joint *joint);

void rtk_begin_friction(assembly *a, const assembly_joint *joint);

/* The rest mend the impulses and the guess of what sticks, and return whether they changed any. */

/* At the start of a solve: suits the friction to the present load exactly. */
bool rtk_renew_friction(assembly *a, assembly_joint *joint);

/* Takes all friction from a contact that has no active point. */
bool rtk_release_friction(assembly *a, const assembly_joint *joint);

/* Makes friction stick where its bound would drive the bodies backwards. */
bool rtk_grip_friction(assembly *a, assembly_joint *joint);

/* Suits the friction to the load where it is far off. */
bool rtk_fit_friction(assembly *a, assembly_joint *joint);

#endif
