#include "engine/step/rim_contact.h"

#include "engine/shape/cylinder.h"

enum {
    /* A side that leans by more than this sine, or lifts an end by MOST_LIFT, is on one rim. */
    MOST_LEAN = UNIT_ONE / 64,
    /* The share of a pass that a rim's point is led by. A half keeps the energy; more damps. */
    LEAD = UNIT_ONE / 4 * 3,
};

#define MOST_LIFT FINE_MILLI(1)
#define SAME_PLACE (FINE_MILLI(1) / 10)

/* In radians in a pass. */
#define FAST_ROLL ((rtk_fine)FINE_ONE / 4)

/* The cylinder of a pair, or one of the two. */
typedef struct rimmed {
    solid shape;
    vec3 down;      /* unit: towards the other shape */
    rtk_fine3 turn; /* in this pass */
    rtk_fine3 other_turn;
    bool is_a;
} rimmed;

/* A side that sags more at one end leans a little, so some of its spin is about the normal.
 * Friction against twisting takes that for slip, and steers; and a fast cylinder would swerve ever
 * harder. So the normal is set square to the axis. False if it is on one rim, where nothing resists
 * a twist.
 */
static bool steady_the_side(const rimmed *own, manifold *m) {
    vec3 axis = own->shape.axes.y;
    if (m->count < 2 || abs64(fine3_dot(own->turn, axis)) < FAST_ROLL) {
        return true;
    }
    rtk_fine lift = 0;
    for (uint32_t i = 0; i < m->count; i++) {
        lift = max64(lift, m->points[i].separation - least_gap(m));
    }
    if (abs64(vec3_dot(m->normal, axis)) > MOST_LEAN || lift > MOST_LIFT) {
        return false;
    }
    int64_t length = 0;
    m->normal = triple_narrow(rtk_across_axis(triple_of(axis), triple_of(m->normal), &length));
    return true;
}

/* The lowest point of a leaning cap runs along the rim as the cap rocks. Where it was at the start
 * of the pass, it would always push too late, and feed the rocking. So it is moved ahead. */
static void lead_the_rim(const rimmed *own, manifold *m) {
    const solid *s = &own->shape;
    rtk_fine3 turn = fine3_sub(own->turn, own->other_turn);
    turn = fine3_sub(turn, fine3_along(s->axes.y, fine3_dot(turn, s->axes.y)));
    vec3 tilt = fine3_narrow(fine3_scale(fine3_clamp(turn, FINE_ONE), LEAD), FINE_BITS - UNIT_BITS);
    vec3 drift = vec3_cross(own->down, tilt, UNIT_BITS);
    vec3 lean = vec3_cross(own->down, s->axes.y, UNIT_BITS);
    if (2 * vec3_dot_wide(drift, drift) >= vec3_dot_wide(lean, lean)) {
        return; /* it may land flat, and needs its points where they are */
    }
    rtk_fine3 lowest = type_of(s)->support_point(s, own->down);
    rtk_fine3 move = fine3_sub(type_of(s)->support_point(s, vec3_add(own->down, drift)), lowest);
    rtk_fine rise = -fine3_dot(move, own->down);
    for (manifold_point *point = m->points; point < m->points + m->count; point++) {
        rtk_fine3 *on_own = own->is_a ? &point->anchor_a : &point->anchor_b;
        rtk_fine3 *on_other = own->is_a ? &point->anchor_b : &point->anchor_a;
        if (fine3_within(fine3_sub(*on_own, lowest), SAME_PLACE)) {
            *on_own = fine3_add(*on_own, move);
            *on_other = fine3_add(*on_other, fine3_add(move, fine3_along(own->down, rise)));
            point->separation += rise;
        }
    }
}

static void adapt_to_body(const shape_pair *pair, bool is_a, manifold *m, resistances *kept) {
    const body_entry *entry = is_a ? pair->a : pair->b;
    const body_entry *other = is_a ? pair->b : pair->a;
    uint32_t shape = is_a ? pair->key.shape_a : pair->key.shape_b;
    if (!has_rims(entry, shape)) {
        return;
    }
    unit time = pair->settings->cache.pass_time;
    rimmed own = {solid_of(&entry->body->shapes[shape], entry->motion),
                  is_a ? m->normal : vec3_negate(m->normal), fine3_scale(entry->motion->spin, time),
                  fine3_scale(other->motion->spin, time), is_a};
    if (abs64(vec3_dot(own.down, own.shape.axes.y)) < CAP_COSINE) {
        kept->twisting &= steady_the_side(&own, m);
    } else {
        lead_the_rim(&own, m);
        kept->rolling &= m->count < MAX_POINTS;
    }
}

resistances rtk_adapt_to_rims(const shape_pair *pair, manifold *m) {
    resistances kept = {true, true};
    adapt_to_body(pair, true, m, &kept);
    adapt_to_body(pair, false, m, &kept);
    return kept;
}

static vec3 from_solver_frame(const body_entry *entry, vec3 v) {
    bool in_world_axes = entry->body->cache.round || entry->type == RTK_BODY_STATIC;
    return in_world_axes ? v : mat3_to_world(&entry->motion->cache.axes, v);
}

static fix16_t rim_radius(const body_entry *entry, uint32_t shape) {
    return has_rims(entry, shape) ? entry->body->shapes[shape].cache.rolling_radius : 0;
}

/* On a frozen point, a cylinder that rolls would sink and be bumped up again. One that tips would
 * topple over the chord between two points of its rim, and a wide one would sink in there. */
bool rtk_rims_have_tilted(const shape_pair *pair) {
    const manifold_record *old = pair->old.manifold;
    vec3 tilt = vec3_sub(from_solver_frame(pair->a, old->normal_a),
                         from_solver_frame(pair->b, old->normal_b));
    unit angle = (unit)fine3_largest(vec3_widen(tilt));
    fix16_t radius =
        max32(rim_radius(pair->a, pair->key.shape_a), rim_radius(pair->b, pair->key.shape_b));
    return angle > 2 * RIM_TILT || fine_scale(fine_from_fix16(radius), angle) > MOST_LIFT;
}
