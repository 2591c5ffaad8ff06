#include "engine/collide/sweep.h"

/* Flat sides need two or three. On a curve each one at least halves what is left. */
enum {
    MAX_PROBES = 32
};

/* Newton's method. From this side of a convex function it never passes the root. */
bool rtk_advance_to(const sweep *move, int64_t level, probe *p) {
    for (int i = 0; i < MAX_PROBES && p->slope < 0; i++) {
        int64_t left = p->axis.gap - level;
        if (left <= move->tolerance) {
            return true;
        }
        if (tangent_at(p, move->end) > level) {
            return false;
        }
        int64_t progress = min64(p->progress + over_unit(left, -p->slope), move->end);
        probe_at(move, progress, NO_LIMIT, p);
    }
    return p->slope < 0;
}

/* Where the tangents of a closing probe and a later, opening one meet. */
static int64_t meeting_point(const probe *closing, const probe *opening) {
    int64_t above = closing->axis.gap - tangent_at(opening, closing->progress);
    int64_t progress = closing->progress + over_unit(above, opening->slope - closing->slope);
    return clamp64(progress, closing->progress, opening->progress);
}

static sweep_outcome outcome_of(int64_t gap, int64_t margin, int64_t slop) {
    if (gap > margin) {
        return SWEEP_MISS;
    }
    return gap < -slop ? SWEEP_HIT : SWEEP_GRAZE;
}

/* The least gap lies between the two probes: close in on it from both sides. */
static sweep_outcome close_in(const sweep *move, int64_t margin, int64_t slop, probe *closing,
                              probe *opening) {
    int64_t least = min64(closing->axis.gap, opening->axis.gap);
    for (int i = 0; i < MAX_PROBES && least >= -slop; i++) {
        int64_t progress = meeting_point(closing, opening);
        int64_t bound = tangent_at(closing, progress);
        if (bound > margin || least - bound <= move->tolerance) {
            break;
        }
        probe middle;
        probe_at(move, progress, NO_LIMIT, &middle);
        least = min64(least, middle.axis.gap);
        *(middle.slope < 0 ? closing : opening) = middle;
    }
    if (tangent_at(opening, 0) > tangent_at(closing, move->end)) {
        *closing = *opening;
    }
    return outcome_of(least, margin, slop);
}

sweep_outcome rtk_find_least_gap(const sweep *move, int64_t margin, int64_t slop, probe *p) {
    if (p->slope >= 0 || p->axis.gap < -slop) {
        return outcome_of(p->axis.gap, margin, slop);
    }
    if (tangent_at(p, move->end) > margin) {
        return SWEEP_MISS;
    }
    probe last;
    probe_at(move, move->end, NO_LIMIT, &last);
    if (last.slope > 0) {
        return close_in(move, margin, slop, p, &last);
    }
    *p = last;
    return outcome_of(last.axis.gap, margin, slop);
}
