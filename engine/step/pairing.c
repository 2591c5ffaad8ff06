/* A slow pair is collided where it stands, a fast one is swept, and one that turns fast is followed
 * along its arc. A contact is a plane that the solver holds for the whole pass, so the art is to
 * give none that a body would cross without touching anything. */
#include "engine/step/pairing.h"

#include "engine/base/triple.h"
#include "engine/collide/turning.h"

/* How far a pair moves in a pass. */
#define FAST_TRAVEL FINE_MILLI(50)

/* Lengths of a few times this can be squared in Q7.24. */
#define SMALL_SIZE ((rtk_fine)FINE_ONE * 16)

enum {
    TO_ANCHOR = FINE_BITS - ANCHOR_BITS,
    CURVED_SLOP_SHARE = 64,
};

/* A plane that is crossed by no more than this deflects nothing. */
#define HARMLESS_CROSSING (FINE_MILLI(1) / 10)

/* The body's own bound is quicker, and good enough for a small turn. */
static ALWAYS_INLINE rtk_fine swing_of_shape(const body_entry *entry, const solid *placed,
                                             unit pass_time) {
    const motion_record *motion = entry->motion;
    rtk_fine swing = shift_up(motion->cache.swing, TO_ANCHOR);
    if (swing <= max64(CONTACT_MARGIN, entry->body->cache.thickness / 4) ||
        !fine3_is_zero(motion->angular_acceleration)) {
        return swing;
    }
    return min64(swing, rtk_swing_of(placed, fine3_sub(placed->center, motion->center),
                                     fine3_scale(motion->spin, pass_time)));
}

static flight flight_of(const body_entry *entry, const solid *placed, unit pass_time) {
    const motion_record *motion = entry->motion;
    rtk_fine3 turn = {0, 0, 0};
    if (motion->cache.swing > 0) {
        turn = fine3_scale(motion->spin, pass_time);
    }
    return (flight){.start = placed,
                    .arm = fine3_sub(placed->center, motion->center),
                    .travel = fine3_from_anchor(motion->cache.travel),
                    .turn = turn,
                    .swing = swing_of_shape(entry, placed, pass_time),
                    .driven = entry->type == RTK_BODY_KINEMATIC};
}

/* Whether a graze's plane would stop a pair that its solids let by. It may lie at a slant to the
 * path; and the solver looks one substep beyond the pass, which at speed is past the corner. */
static bool would_deflect(const manifold *m, rtk_fine3 travel, rtk_fine swing, unit time) {
    rtk_fine opening = fine3_dot(travel, m->normal);
    rtk_fine at_start = least_gap(m);
    rtk_fine at_graze = at_start + fine_scale(opening, time);
    if (at_graze > swing && !fine3_within(travel, FAST_TRAVEL)) {
        opening += opening / 2;
    }
    return at_start + min64(opening, 0) < min64(at_graze, 0) - HARMLESS_CROSSING;
}

static ALWAYS_INLINE bool sweep_straight(const solid *a, const solid *b, rtk_fine3 travel,
                                         rtk_fine swing, rtk_fine slop, manifold *m) {
    unit time = 0;
    sweep_outcome outcome =
        rtk_collide_moving(a, b, travel, CONTACT_MARGIN + swing, slop, m, &time);
    return outcome == SWEEP_HIT ||
           (outcome == SWEEP_GRAZE && !would_deflect(m, travel, swing, time));
}

static bool sweep_turning(const shape_pair *pair, const solid *a, const solid *b, rtk_fine slop,
                          manifold *m) {
    flight of_a = flight_of(pair->a, a, pair->settings->cache.pass_time);
    flight of_b = flight_of(pair->b, b, pair->settings->cache.pass_time);
    turning_outcome outcome = rtk_collide_turning(&of_a, &of_b, m);
    if (outcome != TURNING_NEAR) {
        return outcome == TURNING_HIT;
    }
    rtk_fine3 travel = fine3_sub(of_b.travel, of_a.travel);
    if (!sweep_straight(a, b, travel, of_a.swing + of_b.swing, slop, m)) {
        return false;
    }
    rtk_lead_the_turn(&of_a, &of_b, 0, m);
    return true;
}

static bool collide_shapes(const shape_pair *pair, found_contact *found) {
    const shape_record *shape_a = &pair->a->body->shapes[pair->shape_a];
    const shape_record *shape_b = &pair->b->body->shapes[pair->shape_b];
    solid a = solid_of(shape_a, pair->a->motion);
    solid b = solid_of(shape_b, pair->b->motion);
    rtk_fine3 travel =
        fine3_from_anchor(vec3_sub(pair->b->motion->cache.travel, pair->a->motion->cache.travel));
    unit pass_time = pair->settings->cache.pass_time;
    rtk_fine swing =
        swing_of_shape(pair->a, &a, pass_time) + swing_of_shape(pair->b, &b, pass_time);
    rtk_fine thickness = min64(shape_thickness(shape_a), shape_thickness(shape_b));

    /* A curved surface has no seams to skim over. */
    rtk_fine slop =
        slop_of(thickness) / (shape_b->cache.rolling_radius > 0 ? CURVED_SLOP_SHARE : 1);

    found->recyclable = false;
    if (swing > max64(thickness / 2, CONTACT_MARGIN)) {
        return sweep_turning(pair, &a, &b, slop, &found->points);
    }
    if (is_slow(travel, pair->settings)) {
        found->recyclable = swing <= CONTACT_MARGIN;
        return rtk_collide(&a, &b, CONTACT_MARGIN + swing, &found->points);
    }
    return sweep_straight(&a, &b, travel, swing, slop, &found->points);
}

/* Whether a ball around one whole body stays clear of a shape of the other. This settles most of
 * the pairs whose bounds overlap, in a few products. It works in Q7.24, so it leaves large shapes,
 * and those off their body's centre, to the narrow phase. */
static bool ball_stays_clear(const body_entry *ball, const body_entry *other, uint32_t index) {
    const shape_record *shape = &other->body->shapes[index];
    const motion_cache *cache = &other->motion->cache;
    rtk_fine3 offset = fine3_sub(ball->motion->center, other->motion->center);
    rtk_fine radius = ball->body->cache.reach + CONTACT_MARGIN + fine_from_fix16(shape->radius);
    if (!is_centered(shape) || !fine3_within(offset, SMALL_SIZE) || radius > SMALL_SIZE) {
        return false;
    }
    triple apart = triple_from_fine(offset, TO_ANCHOR);
    triple travel = triple_of(vec3_sub(ball->motion->cache.travel, cache->travel));
    if (shape->kind != RTK_SHAPE_SPHERE) {
        triple half = triple_from_fine(fine3_from_fix16(shape->half), TO_ANCHOR);
        apart = triple_beyond(triple_to_local(&cache->axes, apart), half);
    }
    int64_t clearance = (radius >> TO_ANCHOR) + cache->swing;
    int64_t spare = triple_dot_wide(apart, apart) - clearance * clearance;
    if (spare <= 0) {
        return false;
    }
    /* The squared distance stays above its tangent at the start. */
    travel = shape->kind == RTK_SHAPE_SPHERE ? travel : triple_to_local(&cache->axes, travel);
    return spare + 2 * triple_dot_wide(apart, travel) > 0;
}

bool rtk_find_contact(const shape_pair *pair, found_contact *found) {
    bool ball_is_b = pair->b->body->cache.round && !pair->a->body->cache.round;
    const body_entry *ball = ball_is_b ? pair->b : pair->a;
    const body_entry *other = ball_is_b ? pair->a : pair->b;
    if (pair->old == NULL &&
        ball_stays_clear(ball, other, ball_is_b ? pair->shape_a : pair->shape_b)) {
        return false;
    }
    return collide_shapes(pair, found);
}

bool rtk_bodies_touch(const body_entry *a, const body_entry *b, const settings_record *settings) {
    const contact_record *old = first_contact(a->motion);
    for (uint32_t i = 0; i < a->motion->contact_count; i++, old = next_contact(old)) {
        if (old->other == b->id) {
            return true;
        }
    }
    shape_pair pair = {a, b, 0, 0, NULL, settings};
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
