/* A pair whose incident shape moves in a straight line. The gap is then a convex function of the
 * progress made, and every separating axis gives a tangent that lies below it. */
#ifndef RETICK_ENGINE_SWEEP_H
#define RETICK_ENGINE_SWEEP_H

#include "engine/collide/pair.h"

typedef struct sweep {
    const solid_pair *pair;
    triple pace;       /* unit: the incident shape's move for each length of progress */
    int64_t end;       /* the progress at which the move is complete */
    int64_t tolerance; /* a gap this small is a touch */
} sweep;

typedef struct probe {
    separating_axis axis;
    int64_t progress;
    int64_t slope; /* unit: the change of the gap with progress */
} probe;

/* A micrometre, or as near to that as the pair's format and size allow. */
static inline int64_t touch_tolerance(const solid_pair *pair) {
    return max64((FINE_ONE >> 20) >> pair->shift, 8);
}

/* False if the gap there is over the limit. */
static ALWAYS_INLINE bool probe_at(const sweep *move, int64_t progress, int64_t limit, probe *p) {
    triple offset = triple_advance(move->pair->offset, move->pace, progress);
    if (!find_separating_axis(move->pair, offset, limit, &p->axis)) {
        return false;
    }
    p->progress = progress;
    p->slope = triple_dot(move->pace, p->axis.normal);
    return true;
}

/* The gap at that progress is at least this. */
static inline int64_t tangent_at(const probe *p, int64_t progress) {
    return p->axis.gap + times_unit(progress - p->progress, p->slope);
}

/* Moves the probe on until the gap is down to `level`. False if it never is, or is not closing. */
bool rtk_advance_to(const sweep *move, int64_t level, probe *p);

/* Searches on from a probe at the start for the least gap. Stops as soon as that is known to be
 * over the margin or under -slop. After a graze, `p` is the flattest probe beside the least gap. */
sweep_outcome rtk_find_least_gap(const sweep *move, int64_t margin, int64_t slop, probe *p);

#endif
