/* Speculative contacts: a pair gets its contact before it touches, and the solver lets the gap
 * close and no more. A slow pair is collided where it stands, a fast one is swept, and one that
 * turns fast is followed along its arc. A contact is a plane that the solver holds for the whole
 * pass, so the art is to give none that a body would cross without touching anything. */
#include "engine/collide/clearance.h"
#include "engine/shape/sphere.h"
#include "engine/step/contact.h"

_Static_assert((int)CLEARANCE_BITS == (int)ANCHOR_BITS, "a travel is passed as it is");

enum {
    CURVED_SLOP_SHARE = 64,
    LARGE_RATIO = 4,             /* of two bodies' reaches */
    GENTLE_TURN = FINE_ONE / 64, /* radians in a pass */
};

/* A plane that is crossed by no more than this deflects nothing. */
#define HARMLESS_CROSSING (FINE_MILLI(1) / 10)

/* The body's own bound is quicker, and good enough for a small turn. */
static ALWAYS_INLINE rtk_fine swing_of_shape(const body_entry *entry, const solid *placed,
                                             unit pass_time) {
    const motion_record *motion = entry->motion;
    rtk_fine swing = shift_up(motion->cache.swing, TO_ANCHOR);
    if (swing <= max64(CONTACT_MARGIN, entry->body->cache.thickness / 4) ||
        has_torque(entry->forces)) {
        return swing;
    }
    return min64(swing, rtk_swing_of(placed, fine3_sub(placed->center, motion->center),
                                     fine3_scale(motion->spin, pass_time)));
}

static flight flight_of(const body_entry *entry, const solid *placed, unit pass_time) {
    flight made = free_flight_of(entry, placed, pass_time);
    made.swing = swing_of_shape(entry, placed, pass_time);
    made.driven = entry->type == RTK_BODY_KINEMATIC;
    return made;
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

bool rtk_sweep_straight(const solid *a, const solid *b, rtk_fine3 travel, rtk_fine swing,
                        rtk_fine slop, manifold *m) {
    return sweep_straight(a, b, travel, swing, slop, m);
}

bool rtk_sweep_turning(const flight *a, const flight *b, rtk_fine slop, manifold *m) {
    turning_outcome outcome = rtk_collide_turning(a, b, m);
    if (outcome != TURNING_NEAR) {
        return outcome == TURNING_HIT;
    }
    rtk_fine3 travel = fine3_sub(b->travel, a->travel);
    if (!sweep_straight(a->start, b->start, travel, a->swing + b->swing, slop, m)) {
        return false;
    }
    rtk_lead_the_turn(a, b, 0, m);
    return true;
}

/* A large hull that turns gently, such as a stave of a drum, passes a small body almost in a
 * straight line. So that pair is seen from the hull: most of its swing is then travel, which is
 * swept exactly. Any other pair is left as it is. */
static void straighten_turn(const shape_pair *pair, rtk_fine3 *travel, rtk_fine *swing_of_b) {
    const motion_record *b = pair->b->motion;
    rtk_fine reach = pair->a->body->cache.reach;
    if (*swing_of_b == 0 || pair->b->body->cache.reach < LARGE_RATIO * reach ||
        has_torque(pair->b->forces)) {
        return;
    }
    rtk_fine3 turn = fine3_scale(b->spin, pair->settings->cache.pass_time);
    rtk_fine angle = fine3_taxicab(turn);
    if (angle > GENTLE_TURN) {
        return;
    }
    rtk_fine3 passing = rtk_cross_fine(turn, fine3_sub(pair->a->motion->center, b->center));
    rtk_fine lever = reach + fine3_taxicab(*travel) + fine3_taxicab(passing);
    *travel = fine3_add(*travel, passing);
    *swing_of_b = fine_multiply(lever, (int32_t)angle, FINE_BITS);
}

static bool collide_shapes(const shape_pair *pair, found_contact *found) {
    const shape_record *shape_a = &pair->a->body->shapes[pair->key.shape_a];
    const shape_record *shape_b = &pair->b->body->shapes[pair->key.shape_b];
    solid a;
    solid b;
    place_solid(&a, shape_a, pair->a->motion);
    place_solid(&b, shape_b, pair->b->motion);
    rtk_fine3 travel =
        fine3_from_anchor(vec3_sub(pair->b->motion->cache.travel, pair->a->motion->cache.travel));
    unit pass_time = pair->settings->cache.pass_time;
    rtk_fine swing = swing_of_shape(pair->b, &b, pass_time);
    if (is_baked_kind(b.kind)) {
        straighten_turn(pair, &travel, &swing);
    }
    swing += swing_of_shape(pair->a, &a, pass_time);
    if (pair->old.contact == NULL && has_straight_core(&a) && has_straight_core(&b) &&
        cores_stay_clear(&a, &b, travel, CONTACT_MARGIN + swing)) {
        return false;
    }
    rtk_fine thickness = min64(shape_thickness(shape_a), shape_thickness(shape_b));

    /* A curved surface has no seams to skim over. */
    rtk_fine slop =
        slop_of(thickness) / (shape_b->cache.rolling_radius > 0 ? CURVED_SLOP_SHARE : 1);

    found->recyclable = false;
    if (swing > max64(thickness / 2, CONTACT_MARGIN)) {
        flight of_a = flight_of(pair->a, &a, pass_time);
        flight of_b = flight_of(pair->b, &b, pass_time);
        return rtk_sweep_turning(&of_a, &of_b, slop, &found->points);
    }
    if (is_slow(travel, pair->settings)) {
        found->recyclable = swing <= CONTACT_MARGIN;
        return rtk_collide(&a, &b, CONTACT_MARGIN + swing, &found->points);
    }
    return sweep_straight(&a, &b, travel, swing, slop, &found->points);
}

/* Whether the balls around the two bodies stay apart. */
static bool balls_stay_clear(const shape_pair *pair) {
    solid center = ball_at(pair->b->motion->center, 0);
    rtk_fine reach = pair->a->body->cache.reach + pair->b->body->cache.reach + CONTACT_MARGIN;
    vec3 travel = vec3_sub(pair->a->motion->cache.travel, pair->b->motion->cache.travel);
    return ball_stays_clear(&center, pair->a->motion->center, reach, travel, 0);
}

/* One body is taken as the ball around it. A shape that is off its body's centre swings too far. */
static bool is_plainly_clear(const shape_pair *pair) {
    bool ball_is_b = pair->b->body->cache.round && !pair->a->body->cache.round;
    const body_entry *ball = ball_is_b ? pair->b : pair->a;
    const body_entry *other = ball_is_b ? pair->a : pair->b;
    const shape_record *shape =
        &other->body->shapes[ball_is_b ? pair->key.shape_a : pair->key.shape_b];
    if (is_baked_kind(shape->kind)) {
        return balls_stay_clear(pair);
    }
    if (!is_centered(shape)) {
        return false;
    }
    const motion_cache *cache = &other->motion->cache;
    solid whole = solid_at(shape, other->motion->center, cache->axes);
    return ball_stays_clear(&whole, ball->motion->center, ball->body->cache.reach + CONTACT_MARGIN,
                            vec3_sub(ball->motion->cache.travel, cache->travel), cache->swing);
}

bool rtk_find_contact(const shape_pair *pair, found_contact *found) {
    return (pair->old.contact != NULL || !is_plainly_clear(pair)) && collide_shapes(pair, found);
}
