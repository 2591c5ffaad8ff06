#include "engine/step/pairing.h"

/* A pair that moves less than this in a pass is collided where it stands. */
#define SLOW_TRAVEL FINE_MILLI(10)
#define LARGEST_SLOP FINE_MILLI(5)

/* In metres per pass at 60 Hz: 1 m/s, and 1.5 cm/s. */
#define GRAZE_CLOSING (FINE_ONE / 60)
#define SEAM_CLOSING (FINE_MILLI(15) / 60)

static rtk_fine from_anchor(int64_t length) {
    return shift_up(length, FINE_BITS - ANCHOR_BITS);
}

static bool was_loaded(const contact_record *old) {
    int32_t impulses = 0;
    for (uint32_t i = 0; old != NULL && i < old->point_count; i++) {
        impulses |= old->points[i].impulse;
    }
    return impulses != 0;
}

static rtk_fine least_gap(const manifold *m) {
    rtk_fine least = m->points[0].separation;
    for (uint32_t i = 1; i < m->count; i++) {
        least = min64(least, m->points[i].separation);
    }
    return least;
}

/* A near miss must not deflect a fast body, nor a seam between tiles trip one. */
static bool graze_counts(const shape_pair *pair, const manifold *m, rtk_fine3 travel) {
    rtk_fine closing = -fine3_dot(travel, m->normal);
    if (was_loaded(pair->old) || least_gap(m) <= 0) {
        return true;
    }
    return closing <= GRAZE_CLOSING;
}

bool rtk_find_contact(const shape_pair *pair, found_contact *found) {
    const shape_record *shape_a = &pair->a->body->shapes[pair->shape_a];
    const shape_record *shape_b = &pair->b->body->shapes[pair->shape_b];
    const motion_cache *of_a = &pair->a->motion->cache;
    const motion_cache *of_b = &pair->b->motion->cache;
    solid a = solid_of(shape_a, pair->a->motion);
    solid b = solid_of(shape_b, pair->b->motion);
    vec3 relative = vec3_sub(of_b->travel, of_a->travel);
    rtk_fine3 travel = {from_anchor(relative.x), from_anchor(relative.y), from_anchor(relative.z)};
    rtk_fine swing = from_anchor((int64_t)of_a->swing + of_b->swing);

    found->impact_time = -1;
    found->recyclable = false;
    if (fine3_within(travel, SLOW_TRAVEL)) {
        found->recyclable = swing <= CONTACT_MARGIN;
        return rtk_collide(&a, &b, CONTACT_MARGIN + swing, &found->points);
    }
    rtk_fine slop =
        min64(LARGEST_SLOP, min64(shape_thickness(shape_a), shape_thickness(shape_b)) / 4);
    unit time = 0;
    sweep_outcome outcome =
        rtk_collide_moving(&a, &b, travel, CONTACT_MARGIN + swing, slop, &found->points, &time);
    if (outcome == SWEEP_HIT) {
        found->impact_time = time;
    }
    return outcome == SWEEP_HIT ||
           (outcome == SWEEP_GRAZE && graze_counts(pair, &found->points, travel));
}

bool rtk_bodies_touch(const body_entry *a, const body_entry *b) {
    const contact_record *old = first_contact(a->motion);
    for (uint32_t i = 0; i < a->motion->contact_count; i++, old = next_contact(old)) {
        if (old->other == b->id) {
            return true;
        }
    }
    shape_pair pair = {a, b, 0, 0, NULL};
    found_contact found;
    for (pair.shape_a = 0; pair.shape_a < a->body->shape_count; pair.shape_a++) {
        for (pair.shape_b = 0; pair.shape_b < b->body->shape_count; pair.shape_b++) {
            if (shapes_can_meet(&a->body->shapes[pair.shape_a], &b->body->shapes[pair.shape_b]) &&
                rtk_find_contact(&pair, &found)) {
                return true;
            }
        }
    }
    return false;
}
