/* Projected Gauss-Seidel from contact to contact, with Nesterov's momentum and the adaptive restart
 * of O'Donoghue and Candes (2015). Without momentum, a heavy body on a light one takes as many
 * sweeps as their masses' ratio; with it, about the square root of that. The points of one contact
 * move together, by steepest descent, so none goes first and a symmetric problem stays symmetric.
 *
 * Changes of velocity and impulses are kept HEADROOM bits down, for the search to overshoot in. */
#include "engine/solve/lcp.h"

enum {
    HEADROOM = 2,
    MOST_STEP = 1 << 29, /* of an impulse, at one time */
    WEIGHT_BITS = 20,    /* the largest point of a descent direction has this many bits */
    CIRCLE_BITS = 30,    /* so that two squares add up */
    SLIP_SLACK = 4,      /* friction may be left this many times as wrong as a normal impulse */
    AGREEMENT_BITS = 12, /* dropped from a product of two impulses */
    LEAST_TOLERANCE = 4, /* what rounding leaves */
    LEAST_COUPLING = UNIT_ONE / 8,
    REGULARIZER_BITS = 12, /* four points have three freedoms; this bounds a step in the fourth */
    WORK_BITS = 20,        /* dropped from a product of an impulse and a speed */
};

void rtk_lcp_reset(lcp *problem) {
    problem->bodies[LCP_FIXED_BODY] = (lcp_body){.index = GROUND_BODY};
    problem->body_count = 1;
    problem->contact_count = 0;
}

static int32_t unless_locked(const solver_body *body, int32_t lock) {
    return (body->frame.locks & lock) != 0 ? 0 : -1;
}

static uint8_t body_for(lcp *problem, const solver_body *bodies, const solver_body *body) {
    if (body == NULL) {
        return LCP_FIXED_BODY;
    }
    uint32_t index = (uint32_t)(body - bodies);
    uint32_t at = 1;
    while (at < problem->body_count && problem->bodies[at].index != index) {
        at++;
    }
    if (at == problem->body_count) {
        vec3 unlocked = {unless_locked(body, RTK_LOCK_X), unless_locked(body, RTK_LOCK_Y),
                         unless_locked(body, RTK_LOCK_Z)};
        problem->bodies[problem->body_count++] = (lcp_body){.index = index, .unlocked = unlocked};
    }
    return (uint8_t)at;
}

lcp_contact *rtk_lcp_add_contact(lcp *problem, const solver_body *bodies, const solver_body *a,
                                 const solver_body *b, unit share_a) {
    lcp_contact *contact = &problem->contacts[problem->contact_count++];
    contact->body[SIDE_A] = body_for(problem, bodies, a);
    contact->body[SIDE_B] = body_for(problem, bodies, b);
    contact->share[SIDE_A] = share_a;
    contact->share[SIDE_B] = UNIT_ONE - share_a;
    contact->lone_mass = 0;
    contact->is_joint = false;
    contact->point_count = 0;
    contact->lock_count = 0;
    contact->row_count = 0;
    contact->resistance_count = 0;
    return contact;
}

static inline int moving_sides(const lcp_contact *contact) {
    return contact->body[SIDE_B] == LCP_FIXED_BODY ? 1 : SIDES;
}

static inline vec3 masked(vec3 v, vec3 mask) {
    return (vec3){v.x & mask.x, v.y & mask.y, v.z & mask.z};
}

/* How much an impulse on one row changes the speed of another, in the product of their formats. */
static ALWAYS_INLINE int64_t coupling(const lcp *problem, const lcp_contact *contact,
                                      const lcp_row *a, const lcp_row *b, int bits) {
    int64_t sum = 0;
    for (int side = 0; side < moving_sides(contact); side++) {
        vec3 linear = masked(a->linear, problem->bodies[contact->body[side]].unlocked);
        int64_t own = (vec3_dot_wide(linear, b->linear) >> bits) +
                      (vec3_dot_wide(a->angular[side], b->angular[side]) >> bits);
        sum += fine_scale(own, contact->share[side]);
    }
    return sum;
}

/* As in the lanes, a weak row is given less mass than it has, and one that cannot move none. */
static unit mass_for(int64_t own_coupling) {
    bool can_move = own_coupling > UNIT_ONE / 1024;
    return can_move ? (unit)(shift_up(UNIT_ONE, UNIT_BITS) / max64(own_coupling, LEAST_COUPLING))
                    : 0;
}

/* One mass for both rows keeps the impulse pointing against the slip. */
void rtk_lcp_add_resistance(const lcp *problem, lcp_contact *contact, uint8_t row_count,
                            unit limit) {
    uint8_t first_row = (uint8_t)(contact->row_count - row_count);
    const lcp_row *rows = &contact->rows[first_row];
    int64_t most = coupling(problem, contact, rows, rows, UNIT_BITS);
    if (row_count > 1) {
        most = max64(most, coupling(problem, contact, rows + 1, rows + 1, UNIT_BITS)) +
               abs64(coupling(problem, contact, rows, rows + 1, UNIT_BITS));
    }
    contact->resistances[contact->resistance_count++] =
        (lcp_resistance){first_row, row_count, limit, mass_for(most)};
}

/* What the impulses so far add to a row's speed. */
static ALWAYS_INLINE int32_t speed_change(const lcp *problem, const lcp_contact *contact,
                                          const lcp_row *row) {
    return row_speed(row->linear, row->angular, &problem->bodies[contact->body[SIDE_A]].change,
                     &problem->bodies[contact->body[SIDE_B]].change);
}

static ALWAYS_INLINE int32_t shortfall(const lcp *problem, const lcp_contact *contact,
                                       const lcp_row *row) {
    int64_t wanted = ((int64_t)row->target - row->speed) >> HEADROOM;
    return (int32_t)clamp64(wanted - speed_change(problem, contact, row), -MOST_STEP, MOST_STEP);
}

/* Pushes the bodies along a row that has `bits` fractional bits. */
static ALWAYS_INLINE void push(lcp *problem, const lcp_contact *contact, const lcp_row *row,
                               int32_t amount, int bits) {
    int32_t of_a = mul32(amount, contact->share[SIDE_A], UNIT_BITS);
    for (int side = 0; side < moving_sides(contact); side++) {
        lcp_body *body = &problem->bodies[contact->body[side]];
        int32_t share = side == SIDE_A ? of_a : amount - of_a;
        vec3 linear = vec3_scale(row->linear, side == SIDE_A ? -share : share, bits);
        body->change.linear = vec3_add(body->change.linear, masked(linear, body->unlocked));
        body->change.angular =
            vec3_add(body->change.angular, vec3_scale(row->angular[side], share, bits));
    }
}

static void set_impulse(lcp *problem, const lcp_contact *contact, lcp_row *row, int64_t wanted) {
    int32_t step = (int32_t)clamp64(wanted - row->impulse, -MOST_STEP, MOST_STEP);
    row->impulse += step;
    push(problem, contact, row, step, UNIT_BITS);
}

/* The points' shortfalls, where an impulse could act on them. Returns the largest. */
static int32_t find_shortfalls(lcp *problem, lcp_contact *contact, int32_t *shortfalls) {
    for (lcp_row *row = contact->rows; row < contact->rows + contact->point_count; row++) {
        if (row->impulse < 0) {
            set_impulse(problem, contact, row, 0);
        }
    }
    int32_t worst = 0;
    for (int i = 0; i < contact->point_count; i++) {
        int32_t lack = shortfall(problem, contact, &contact->rows[i]);
        shortfalls[i] = lack < 0 && contact->rows[i].impulse <= 0 ? 0 : lack;
        worst = max32(worst, max32(shortfalls[i], -shortfalls[i]));
    }
    return worst;
}

/* The sum of the points' rows, with WEIGHT_BITS fractional bits. */
static void blend_points(const lcp_contact *contact, const int32_t *weights, lcp_row *blend) {
    vec3 of_a = {0, 0, 0};
    vec3 of_b = {0, 0, 0};
    int32_t sum = 0;
    for (int i = 0; i < contact->point_count; i++) {
        const vec3 *angular = contact->rows[i].angular;
        sum += weights[i];
        of_a = vec3_add(of_a, vec3_scale(angular[SIDE_A], weights[i], UNIT_BITS));
        if (moving_sides(contact) == SIDES) {
            of_b = vec3_add(of_b, vec3_scale(angular[SIDE_B], weights[i], UNIT_BITS));
        }
    }
    blend->linear = vec3_scale(contact->rows[0].linear, sum, UNIT_BITS);
    blend->angular[SIDE_A] = of_a;
    blend->angular[SIDE_B] = of_b;
}

/* One step of steepest descent, as far as it helps or until a point would pull. */
static void descend(lcp *problem, lcp_contact *contact, const int32_t *shortfalls, int32_t worst) {
    int32_t weights[MAX_POINTS] = {0};
    int64_t slope = 0;
    int64_t squares = 0;
    int64_t room = MOST_STEP;
    int magnitude = bit_length((uint64_t)worst);
    for (int i = 0; i < contact->point_count; i++) {
        weights[i] = (int32_t)shift_down(shift_up(shortfalls[i], WEIGHT_BITS), magnitude);
        slope += (int64_t)weights[i] * shortfalls[i];
        squares += (int64_t)weights[i] * weights[i];
        if (weights[i] < 0 && contact->rows[i].impulse < MOST_STEP) {
            room = min64(room, shift_up(contact->rows[i].impulse, WEIGHT_BITS) / -weights[i] + 1);
        }
    }
    lcp_row blend;
    blend_points(contact, weights, &blend);
    int64_t curvature = max64(coupling(problem, contact, &blend, &blend, WEIGHT_BITS),
                              squares >> (WEIGHT_BITS + REGULARIZER_BITS));
    int32_t amount = (int32_t)min64(slope / max64(curvature, 1), room);
    push(problem, contact, &blend, amount, WEIGHT_BITS);
    for (int i = 0; i < contact->point_count; i++) {
        contact->rows[i].impulse =
            max64(contact->rows[i].impulse + mul32(weights[i], amount, WEIGHT_BITS), 0);
    }
}

static void push_lone_point(lcp *problem, lcp_contact *contact, int32_t lack) {
    lcp_row *row = contact->rows;
    if (contact->lone_mass == 0) {
        contact->lone_mass = mass_for(coupling(problem, contact, row, row, UNIT_BITS));
    }
    int64_t wanted = row->impulse + shift_down((int64_t)lack * contact->lone_mass, UNIT_BITS);
    set_impulse(problem, contact, row, max64(wanted, 0));
}

/* Returns the largest error that it met. */
static int32_t hold_locks(lcp *problem, lcp_contact *contact) {
    int32_t worst = 0;
    lcp_row *locks = contact->rows + contact->point_count;
    for (lcp_row *row = locks; row < locks + contact->lock_count; row++) {
        if (row->mass == 0) {
            row->mass = mass_for(coupling(problem, contact, row, row, UNIT_BITS));
        }
        int32_t lack = row->mass != 0 ? shortfall(problem, contact, row) : 0;
        set_impulse(problem, contact, row,
                    row->impulse + shift_down((int64_t)lack * row->mass, UNIT_BITS));
        worst = max32(worst, max32(lack, -lack));
    }
    return worst;
}

static int64_t load_of(const lcp_contact *contact) {
    int64_t load = 0;
    for (int i = 0; i < contact->point_count; i++) {
        load += contact->rows[i].impulse;
    }
    return load;
}

static void limit_to_circle(int64_t impulse[2], int64_t radius) {
    int64_t larger = max64(abs64(impulse[0]), abs64(impulse[1]));
    if (abs64(impulse[0]) + abs64(impulse[1]) <= radius) {
        return;
    }
    int shift = max32(bit_length((uint64_t)larger) - CIRCLE_BITS, 0);
    int64_t x = impulse[0] >> shift;
    int64_t y = impulse[1] >> shift;
    int64_t length = rtk_sqrt64((uint64_t)(x * x + y * y));
    if (length > radius >> shift) {
        impulse[0] = shift_up(x * (radius >> shift) / length, shift);
        impulse[1] = shift_up(y * (radius >> shift) / length, shift);
    }
}

/* Stops the slip, or opposes it as hard as the load allows. Returns the size of the change, which
 * is not made unless it matters. */
static int32_t resist(lcp *problem, lcp_contact *contact, const lcp_resistance *resistance,
                      int32_t negligible) {
    lcp_row *rows = &contact->rows[resistance->first_row];
    int64_t most = fine_multiply(max64(load_of(contact), 0), resistance->limit, UNIT_BITS);
    int64_t wanted[2] = {0, 0};
    for (int i = 0; most > 0 && i < resistance->row_count; i++) {
        int64_t lack = shortfall(problem, contact, &rows[i]);
        wanted[i] = rows[i].impulse + shift_down(lack * resistance->mass, UNIT_BITS);
    }
    limit_to_circle(wanted, most);
    int64_t largest = 0;
    for (int i = 0; i < resistance->row_count; i++) {
        int64_t step = abs64(wanted[i] - rows[i].impulse);
        if (step > negligible) {
            set_impulse(problem, contact, &rows[i], wanted[i]);
        }
        largest = max64(largest, step);
    }
    return saturate32(largest);
}

/* Returns the largest error that it met. */
static int32_t sweep(lcp *problem, int32_t tolerance) {
    int32_t worst = 0;
    for (lcp_contact *contact = problem->contacts;
         contact < problem->contacts + problem->contact_count; contact++) {
        int32_t shortfalls[MAX_POINTS] = {0};
        int32_t lack = find_shortfalls(problem, contact, shortfalls);
        if (lack > tolerance / 2 && contact->point_count > 1) {
            descend(problem, contact, shortfalls, lack);
        } else if (lack > tolerance / 2) {
            push_lone_point(problem, contact, shortfalls[0]);
        }
        worst = max32(worst, max32(lack, hold_locks(problem, contact)));
        for (int i = 0; i < contact->resistance_count; i++) {
            worst = max32(worst, resist(problem, contact, &contact->resistances[i], tolerance / 2) /
                                     SLIP_SLACK);
        }
    }
    return worst;
}

#define FOR_EACH_ROW(row, contact, problem)                                                        \
    for (lcp_contact * (contact) = (problem)->contacts;                                            \
         (contact) < (problem)->contacts + (problem)->contact_count; (contact)++)                  \
        for (lcp_row * (row) = (contact)->rows; (row) < (contact)->rows + (contact)->row_count;    \
             (row)++)

/* Whether the last sweep went against the way that the search was going. */
static bool has_overshot(lcp *problem) {
    int64_t agreement = 0;
    FOR_EACH_ROW (row, contact, problem) {
        int64_t step = row->impulse - row->last_impulse;
        agreement += fine_multiply(row->momentum + step, saturate32(step), AGREEMENT_BITS);
    }
    return agreement < 0;
}

static ALWAYS_INLINE void carry_on(vec3 *change, vec3 *last, vec3 *momentum, unit fraction) {
    *momentum = vec3_scale(vec3_add(*momentum, vec3_sub(*change, *last)), fraction, UNIT_BITS);
    *change = vec3_add(*change, *momentum);
    *last = *change;
}

/* Adds the last sweep to the search's momentum, and goes on by a fraction of that. */
static void extrapolate(lcp *problem, unit fraction) {
    FOR_EACH_ROW (row, contact, problem) {
        row->momentum = fine_scale(row->momentum + row->impulse - row->last_impulse, fraction);
        row->impulse += row->momentum;
        row->last_impulse = row->impulse;
    }
    for (lcp_body *body = problem->bodies + 1; body < problem->bodies + problem->body_count;
         body++) {
        carry_on(&body->change.linear, &body->last_change.linear, &body->momentum.linear, fraction);
        carry_on(&body->change.angular, &body->last_change.angular, &body->momentum.angular,
                 fraction);
    }
}

/* Friction can make the search circle, so it gathers less momentum with each restart. */
bool rtk_lcp_solve(lcp *problem, int32_t tolerance, int most_sweeps) {
    tolerance = max32(tolerance >> HEADROOM, LEAST_TOLERANCE);
    int64_t run = 0;
    int64_t restarts = 0;
    int64_t least = 0; /* error of this run */
    for (int done = 1;; done++) {
        int32_t error = sweep(problem, tolerance);
        if (error <= tolerance || done == most_sweeps) {
            return error <= tolerance;
        }
        bool restart = error > least + least / 2 || has_overshot(problem);
        restarts += restart;
        run = restart ? 0 : run + 1;
        least = restart ? error : min64(least, error);
        extrapolate(problem, (unit)(run * UNIT_ONE / (run + 1 + restarts / 2)));
    }
}

/* An impulse does the work of itself times the mean of the speeds before and after. So a fraction f
 * of them all does  f gain + f^2 cost / 2,  where `cost` is positive. */
unit rtk_lcp_passive_fraction(const lcp *problem) {
    rtk_wide heaviest = 1;
    for (uint32_t i = 0; i < problem->contact_count; i++) {
        heaviest = max64(heaviest, problem->contacts[i].reduced_mass);
    }
    int64_t gain = 0;
    int64_t cost = 0;
    for (const lcp_contact *contact = problem->contacts;
         contact < problem->contacts + problem->contact_count; contact++) {
        int64_t own_gain = 0;
        int64_t own_cost = 0;
        for (const lcp_row *row = contact->rows; row < contact->rows + contact->row_count; row++) {
            own_gain += fine_multiply(row->impulse, row->speed >> HEADROOM, WORK_BITS);
            own_cost += fine_multiply(row->impulse, speed_change(problem, contact, row), WORK_BITS);
        }
        bool lighter = contact->reduced_mass < heaviest;
        gain += lighter ? rtk_mul_div(own_gain, contact->reduced_mass, heaviest) : own_gain;
        cost += lighter ? rtk_mul_div(own_cost, contact->reduced_mass, heaviest) : own_cost;
    }
    if (cost <= -2 * gain) {
        return UNIT_ONE;
    }
    return gain < 0 ? (unit)rtk_mul_div(-2 * gain, UNIT_ONE, cost) : 0;
}

solver_velocity rtk_lcp_change(const lcp *problem, uint32_t body, unit fraction) {
    const solver_velocity *change = &problem->bodies[body].change;
    return (solver_velocity){.linear = vec3_scale(change->linear, fraction, UNIT_BITS - HEADROOM),
                             .angular =
                                 vec3_scale(change->angular, fraction, UNIT_BITS - HEADROOM)};
}

int64_t rtk_lcp_impulse(const lcp_row *row) {
    return shift_up(row->impulse, HEADROOM);
}

int64_t rtk_lcp_load(const lcp_contact *contact) {
    return shift_up(load_of(contact), HEADROOM);
}
