/* Continuous collision after the solver, by motion clamping.
 *
 * A pass makes contacts for each body's free flight. A body that is struck leaves that flight, and
 * may cross something that it has no contact with. So the path of each such stray is swept against
 * everything near it, and cut short at the first touch. The body keeps its velocity, and the next
 * pass has the impact. A body that spins fast is swept likewise, against what cannot give way,
 * because its contacts are only linear in the turn.
 *
 * Cutting one body's path opens its joints. So a jointed body is stopped only if it might otherwise
 * pass right through, and a lesser overlap is left to the next pass's contacts. */
#ifndef RETICK_ENGINE_STEP_CONTINUOUS_H
#define RETICK_ENGINE_STEP_CONTINUOUS_H

#include "engine/solve/solver.h"
#include "engine/step/islands.h"
#include "engine/step/path.h"
#include "engine/world/contacts.h"

typedef struct swept_body {
    path route;
    uint32_t member;
    bool strays;    /* rather than only spins */
    bool unchecked; /* since its path, or one near it, last changed */
    bool cut;
} swept_body;

typedef ARRAY(swept_body) swept_list;

typedef struct worker_strays {
    swept_list bodies;
    uint8_t apart[CACHE_LINE];
} worker_strays;

/* The bodies whose paths must be checked, by the worker that noted them. */
typedef ARRAY(worker_strays) stray_reports;

/* How far a body may leave its flight unchecked. It can then go that deep into something. */
static inline rtk_fine harmless_for(const body_entry *entry, const solver_body *solved) {
    return min64(entry->body->cache.thickness, FINE_MILLI(400)) >> (solved->struck != 0 ? 2 : 1);
}

static inline rtk_fine3 off_course(const body_entry *entry, const solver_body *solved) {
    return fine3_sub(vec3_widen(solved->travel.linear),
                     fine3_from_anchor(entry->motion->cache.travel));
}

/* A quick test, which most bodies pass. */
static inline bool keeps_its_course(const body_entry *entry, const solver_body *solved) {
    rtk_fine turned = LONGEST_LEVER * fine3_taxicab(vec3_widen(solved->travel.angular));
    return fine3_largest(off_course(entry, solved)) + (entry->body->cache.round ? 0 : turned) <=
           harmless_for(entry, solved);
}

/* Notes a member if its path must be checked. False if memory runs out. */
bool rtk_note_stray(worker_strays *strays, const rtk_world *world, const solver *s,
                    const solver_body *solved, uint32_t member, const motion_record *next);

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct motion_clamp {
    swept_list bodies;
    slot_list places;     /* by member: where it is in `bodies`; a hint */
    tree paths;           /* of the strays; a leaf is a place in `bodies` */
    keyed_list noted;     /* the reports, by member */
    keyed_list obstacles; /* near one path, by id */
} motion_clamp;

/* Moves back the drafts of the bodies that would have passed through something. False if memory
 * runs out. */
bool rtk_clamp_motions(motion_clamp *clamp, const rtk_world *world, const selection *chosen,
                       const island_set *islands, const stray_reports *strays, draft_set *drafts);

void rtk_motion_clamp_release(motion_clamp *clamp, const rtk_allocator *allocator);

#endif
