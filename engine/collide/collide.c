#include "engine/collide/collide.h"

#include "engine/collide/sweep.h"

static ALWAYS_INLINE void prefer_faces(solid_pair *pair) {
    if (are_polyhedra(pair)) {
        bool is_flat = pair->incident->kind == SHAPE_TRIANGLE;
        const int64_t *half = is_flat ? pair->reference_half.at : pair->incident_half.at;
        int64_t thinnest = min64(min64(half[0], half[1]), half[2]);
        pair->preference = preference_for(thinnest, pair->shift);
    }
}

static ALWAYS_INLINE void find_contact_manifold(const solid_pair *pair, const separating_axis *at,
                                                int64_t margin, local_manifold *found) {
    if (at->gap < -pair->preference) {
        find_touching_manifold(pair, at, margin, found);
    } else {
        find_manifold(pair, at, margin, found);
    }
}

bool rtk_collide(const solid *a, const solid *b, rtk_fine margin, manifold *result) {
    solid_pair pair;
    pair_up(a, b, 2 * margin, &pair);
    prefer_faces(&pair);
    separating_axis at;
    result->count = 0;
    if (!find_separating_axis(&pair, pair.offset, margin >> pair.shift, &at)) {
        return false;
    }
    local_manifold found;
    find_contact_manifold(&pair, &at, margin >> pair.shift, &found);
    publish_manifold(&pair, &found, (rtk_fine3){0, 0, 0}, result);
    return found.count > 0;
}

static ALWAYS_INLINE triple incident_travel(const solid_pair *pair, rtk_fine3 travel_of_b) {
    triple travel = triple_from_fine(travel_of_b, pair->shift);
    return into_frame(pair->reference, pair->reference_is_a ? travel : triple_negate(travel));
}

/* Progress ends at a power of two, so that neither the pace nor the time needs a division. */
static ALWAYS_INLINE sweep sweep_of(const solid_pair *pair, rtk_fine3 travel_of_b) {
    triple travel = incident_travel(pair, travel_of_b);
    int bits = bit_length((uint64_t)triple_largest(travel));
    triple pace = {{shift_down(travel.at[0] * UNIT_ONE, bits),
                    shift_down(travel.at[1] * UNIT_ONE, bits),
                    shift_down(travel.at[2] * UNIT_ONE, bits)}};
    return (sweep){pair, pace, INT64_C(1) << bits, touch_tolerance(pair)};
}

static unit time_of(const sweep *move, const probe *p) {
    return (unit)(p->progress * UNIT_ONE >> lowest_bit((uint64_t)move->end));
}

static bool is_on_face(const probe *p) {
    return triple_largest(p->axis.normal) == UNIT_ONE;
}

/* The first touch, unless that only clips the rim of a face of B, which A then meets within the
 * slop. On a tiled floor such a rim is a seam, whose other side was no more than grazed. */
static void find_impact(const sweep *move, int64_t slop, probe *p) {
    const solid_pair *pair = move->pair;
    rtk_advance_to(move, 0, p);
    if (pair->reference_is_a || pair->reference->kind != RTK_SHAPE_BOX ||
        (!are_polyhedra(pair) && is_on_face(p))) {
        return;
    }
    probe deeper = *p;
    if (rtk_advance_to(move, -slop, &deeper) && is_on_face(&deeper) && deeper.slope > p->slope) {
        *p = deeper;
    }
}

/* For a pair that starts apart. The limits are in the pair's format. */
static sweep_outcome follow_sweep(const sweep *move, const probe *start, int64_t margin,
                                  int64_t slop, local_manifold *found, unit *time) {
    probe at = *start;
    sweep_outcome outcome = rtk_find_least_gap(move, margin, slop, &at);
    if (outcome == SWEEP_HIT) {
        /* Once the first point has stopped, the rest of the move can bring others down. */
        at = *start;
        find_impact(move, slop, &at);
        margin += max64(times_unit(move->end - at.progress, -at.slope), 0);
        find_touching_manifold(move->pair, &at.axis, margin, found);
    } else if (outcome == SWEEP_GRAZE) {
        find_contact_manifold(move->pair, &at.axis, max64(margin, at.axis.gap), found);
    } else {
        return SWEEP_MISS;
    }
    *time = time_of(move, &at);
    return found->count > 0 ? outcome : SWEEP_MISS;
}

/* A pair in touch needs no sweep: what rolls or slides keeps the plane that it starts on. */
static ALWAYS_INLINE void keep_touch(const solid_pair *pair, const separating_axis *at,
                                     rtk_fine3 travel, int64_t margin, manifold *result) {
    if (pair->incident->kind != RTK_SHAPE_SPHERE) {
        margin += max64(-triple_dot(incident_travel(pair, travel), at->normal), 0);
    }
    local_manifold found;
    find_touching_manifold(pair, at, margin, &found);
    publish_manifold(pair, &found, (rtk_fine3){0, 0, 0}, result);
}

sweep_outcome rtk_collide_moving(const solid *a, const solid *b, rtk_fine3 travel, rtk_fine margin,
                                 rtk_fine slop, manifold *result, unit *time) {
    rtk_fine reach = margin + fine3_taxicab(travel);
    solid_pair pair;
    pair_up(a, b, 2 * reach, &pair);
    prefer_faces(&pair);
    probe start;
    result->count = 0;
    if (!find_separating_axis(&pair, pair.offset, reach >> pair.shift, &start.axis)) {
        return SWEEP_MISS;
    }
    if (start.axis.gap <= (slop / TOUCH_SHARE) >> pair.shift) {
        keep_touch(&pair, &start.axis, travel, margin >> pair.shift, result);
        *time = 0;
        return SWEEP_HIT;
    }

    sweep move = sweep_of(&pair, travel);
    start.progress = 0;
    start.slope = triple_dot(move.pace, start.axis.normal);
    local_manifold found;
    sweep_outcome outcome =
        follow_sweep(&move, &start, margin >> pair.shift, slop >> pair.shift, &found, time);
    if (outcome != SWEEP_MISS) {
        rtk_fine3 moved = fine3_scale(travel, *time);
        publish_manifold(&pair, &found, moved, result);
        rtk_fine opened = fine3_dot(moved, result->normal);
        for (uint32_t i = 0; i < result->count; i++) {
            result->points[i].separation -= opened;
        }
    }
    return outcome;
}
