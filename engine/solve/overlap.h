/* Depenetration by split impulses. A contact is a spring, so bodies that were placed in one another
 * would be thrown apart. Instead the lanes are shown only the depth that the contact's load
 * accounts for, and the rest is removed by moving the bodies, without any change of velocity. */
#ifndef RETICK_ENGINE_SOLVE_OVERLAP_H
#define RETICK_ENGINE_SOLVE_OVERLAP_H

#include "engine/solve/lcp.h"

#include "engine/base/memory.h"

struct solver;

/* Starts all zero. Its arrays are kept for reuse. */
typedef struct overlap_state {
    bool any;
    ARRAY(int32_t) depths; /* by constraint: what is hidden from the lanes, in Q5.26 */
    ARRAY(uint8_t) taken;  /* by constraint: it has been part of a problem */
    ARRAY(uint8_t) moved;  /* by solver body */
    lcp *problem;
} overlap_state;

/* Before the first substep, for the contacts marked CONTACT_OVERLAPPING. False if memory runs out.
 */
bool rtk_hide_overlaps(struct solver *s, const rtk_allocator *allocator);

/* After the last: adds to the bodies' travel. */
void rtk_part_overlaps(struct solver *s);

void rtk_overlaps_release(overlap_state *overlaps, const rtk_allocator *allocator);

#endif
