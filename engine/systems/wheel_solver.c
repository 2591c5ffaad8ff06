#include "engine/systems/wheel_solver.h"

#include "engine/world/motion.h"

enum {
    SWEEPS = 4,
    SLIDE_PRECISION = 256,
    SLIDE_STEPS = 6,        /* of Newton's method, for a tyre that slides */
    CHASSIS_TO_WHEELS = 50, /* the chassis's mass, over the mass that all its wheels turn with */
};

#define MOST_COMPLIANCE ((rtk_fine)FINE_ONE << 20)

rtk_fine rtk_wheel_row_speed(const chassis_velocity *velocity, const wheel_row *row) {
    rtk_fine speed = fine3_dot(velocity->linear, row->direction) +
                     fine3_dot(velocity->angular, row->turn) - row->ground_speed;
    return row->ground_mobility == 0
               ? speed
               : speed + fine_product(row->ground_mobility, row->impulse - row->warm_start);
}

/* What the row's speed would be without its own impulse. */
static rtk_fine free_speed(const wheel_problem *problem, const wheel_row *row) {
    return rtk_wheel_row_speed(&problem->velocity, row) - fine_product(row->mobility, row->impulse);
}

static void set_impulse(wheel_problem *problem, wheel_row *row, rtk_fine impulse) {
    rtk_fine added = clamp64(impulse, -MAX_SPEED, MAX_SPEED) - row->impulse;
    chassis_velocity *velocity = &problem->velocity;
    row->impulse += added;
    velocity->linear = fine3_add(velocity->linear, fine3_along(row->push, added));
    velocity->angular = fine3_add(velocity->angular, fine3_along(row->turn, added));
}

/* Suspension */

/* Halfway through the frame. A wheel in the air hangs at full length. */
static rtk_fine mean_compression(const wheel_problem *problem, uint32_t index) {
    const solver_wheel *wheel = &problem->wheels[index];
    if (!wheel->grounded) {
        return 0;
    }
    rtk_fine speeds =
        wheel->spring.opening + rtk_wheel_row_speed(&problem->velocity, &wheel->rows[ROW_LOAD]);
    return wheel->spring.compression - speeds / (4 * problem->hz);
}

/* By the implicit midpoint rule, which takes no energy from a spring. Under a stiff damper that
 * rule would ring, so the speed at the start counts for no more than would stop the chassis. */
static void solve_suspension(wheel_problem *problem, uint32_t index) {
    wheel_row *row = &problem->wheels[index].rows[ROW_LOAD];
    const suspension *spring = &problem->wheels[index].spring;
    rtk_fine stiffness = spring->stiffness + spring->bar_stiffness;
    rtk_fine resistance = spring->damping + stiffness / (2 * problem->hz);
    rtk_fine of_start = min64(resistance / 2, FINE_ONE / problem->count);
    rtk_fine of_end = resistance - of_start;
    rtk_fine opening = free_speed(problem, row);

    rtk_fine impulse = fine_product(stiffness, spring->compression) -
                       fine_product(of_start, spring->opening) - fine_product(of_end, opening);
    if (spring->bar_stiffness > 0) {
        impulse -= fine_product(spring->bar_stiffness, mean_compression(problem, index ^ 1U));
    }
    impulse = fine_quotient(impulse, FINE_ONE + fine_product(of_end, row->mobility));
    if (opening < spring->least_opening) {
        impulse = max64(impulse, fine_quotient(spring->least_opening - opening, row->mobility));
    }
    set_impulse(problem, row, max64(impulse, 0));
}

/* Tyres */

/* One wheel's two rows of grip, as a problem of their own. */
typedef struct tyre {
    const solver_wheel *wheel;
    axle drive;
    rtk_fine tread_mobility;
    rtk_fine ahead; /* free speeds */
    rtk_fine across;
    rtk_fine grip; /* the radius of the friction circle */
} tyre;

typedef struct tyre_impulse {
    rtk_fine ahead;
    rtk_fine across;
    rtk_fine axle;     /* from the engine or the brake */
    rtk_fine mobility; /* of the slip ahead, compliance included */
    bool on_target;    /* the axle holds the tread at its target */
} tyre_impulse;

/* The impulses at which the tyre slips by just its compliance times them. */
static tyre_impulse impulse_with(const tyre *t, rtk_fine compliance) {
    const wheel_row *rows = t->wheel->rows;
    const axle *drive = &t->drive;
    tyre_impulse found = {.mobility = rows[ROW_AHEAD].mobility + compliance};
    found.across = fine_quotient(-t->across, rows[ROW_ACROSS].mobility + compliance);
    found.ahead = fine_quotient(drive->target - t->ahead, found.mobility);
    rtk_fine needed = found.ahead + fine_quotient(drive->target - drive->speed, t->tread_mobility);
    found.axle = clamp64(needed, drive->least, drive->most);
    found.on_target = found.axle == needed;
    if (!found.on_target) {
        rtk_fine tread = drive->speed + fine_product(t->tread_mobility, found.axle);
        found.mobility += t->tread_mobility;
        found.ahead = fine_quotient(tread - t->ahead, found.mobility);
    }
    return found;
}

/* Coulomb friction opposes the slip, which is as if both rows had one greater compliance. Newton's
 * method finds it quickly, since the reciprocal of the impulse is almost linear in it. */
static tyre_impulse slide(const tyre *t) {
    rtk_fine compliance = t->wheel->compliance;
    for (int step = 1;; step++) {
        tyre_impulse found = impulse_with(t, compliance);
        rtk_fine size = 0;
        vec3 way = rtk_direction_of((rtk_fine3){found.ahead, found.across, 0}, &size);
        if (step == 1 && size <= t->grip) {
            return found;
        }
        if (step == SLIDE_STEPS || t->grip == 0 ||
            abs64(size - t->grip) <= t->grip / SLIDE_PRECISION) {
            found.ahead = fine_scale(t->grip, way.x);
            found.across = fine_scale(t->grip, way.y);
            return found;
        }
        rtk_fine across = t->wheel->rows[ROW_ACROSS].mobility + compliance;
        rtk_fine blend = fine_scale(across, mul32(way.x, way.x, UNIT_BITS)) +
                         fine_scale(found.mobility, mul32(way.y, way.y, UNIT_BITS));
        rtk_fine mobility = rtk_mul_div(found.mobility, across, blend);
        rtk_fine more = rtk_mul_div(size - t->grip, mobility, t->grip);
        compliance = max64(compliance + min64(more, MOST_COMPLIANCE), t->wheel->compliance);
    }
}

/* What is left of a circle's radius for the other axis. */
static rtk_fine rest_of_grip(rtk_fine grip, rtk_fine used) {
    if (abs64(used) >= grip) {
        return 0;
    }
    int64_t share = rtk_mul_div(used, UNIT_ONE, grip);
    return fine_scale(grip, (unit)rtk_sqrt64((uint64_t)((UNIT_ONE - share) * (UNIT_ONE + share))));
}

/* Anti-lock brakes and traction control: the axle uses the grip that cornering leaves. */
static tyre_impulse hold_back(const tyre *t) {
    tyre_impulse found = impulse_with(t, t->wheel->compliance);
    if (abs64(found.ahead) + abs64(found.across) <= t->grip) {
        return found;
    }
    rtk_fine most =
        max64(rest_of_grip(t->grip, found.across), fine_scale(t->grip, t->wheel->kept_for_axle));
    found.on_target = found.on_target && abs64(found.ahead) <= most;
    found.ahead = clamp64(found.ahead, -most, most);
    most = rest_of_grip(t->grip, found.ahead);
    found.across = clamp64(found.across, -most, most);
    return found;
}

static rtk_fine tread_mobility_of(const wheel_problem *problem) {
    return (rtk_fine)FINE_ONE * CHASSIS_TO_WHEELS * problem->count;
}

static rtk_fine tread_speed_after(const tyre *t, const tyre_impulse *found) {
    const solver_wheel *wheel = t->wheel;
    if (found->on_target) {
        return t->drive.target;
    }
    if (wheel->kept_for_axle > 0) {
        return t->ahead +
               fine_product(wheel->rows[ROW_AHEAD].mobility + wheel->compliance, found->ahead);
    }
    return t->drive.speed + fine_product(t->tread_mobility, found->axle - found->ahead);
}

static void solve_tyre(wheel_problem *problem, solver_wheel *wheel) {
    wheel_row *rows = wheel->rows;
    rtk_fine load = rows[ROW_LOAD].impulse;
    tyre t = {wheel,
              wheel->drive,
              tread_mobility_of(problem),
              free_speed(problem, &rows[ROW_AHEAD]),
              free_speed(problem, &rows[ROW_ACROSS]),
              fine_multiply(load, wheel->friction, UNIT_BITS)};
    t.drive.least -= fine_scale(load, t.drive.rolling_resistance);
    t.drive.most += fine_scale(load, t.drive.rolling_resistance);
    tyre_impulse found = wheel->kept_for_axle > 0 ? hold_back(&t) : slide(&t);
    set_impulse(problem, &rows[ROW_AHEAD], found.ahead);
    set_impulse(problem, &rows[ROW_ACROSS], found.across);
    wheel->tread_speed = tread_speed_after(&t, &found);
}

static void limit_yaw(wheel_problem *problem, wheel_row *across) {
    const yaw_limit *limit = &problem->yaw;
    rtk_fine yaw = fine3_dot(problem->velocity.angular, limit->axis);
    rtk_fine excess = yaw - clamp64(yaw, limit->least, limit->most);
    rtk_fine coupling = fine3_dot(fine3_along(across->turn, FINE_ONE), limit->axis);
    if (excess != 0 && coupling != 0) {
        rtk_fine too_much = fine_quotient(excess, coupling);
        too_much = clamp64(too_much, min64(across->impulse, 0), max64(across->impulse, 0));
        set_impulse(problem, across, across->impulse - too_much);
    }
}

static void spin_freely(const wheel_problem *problem, solver_wheel *wheel) {
    const axle *drive = &wheel->drive;
    rtk_fine mobility = tread_mobility_of(problem);
    wheel->tread_speed =
        drive->speed + clamp64(drive->target - drive->speed, fine_product(mobility, drive->least),
                               fine_product(mobility, drive->most));
}

void rtk_solve_wheels(wheel_problem *problem) {
    solver_wheel *const end = problem->wheels + problem->count;
    for (solver_wheel *wheel = problem->wheels; wheel < end; wheel++) {
        spin_freely(problem, wheel);
        for (int row = 0; wheel->grounded && row < WHEEL_ROWS; row++) {
            set_impulse(problem, &wheel->rows[row], wheel->rows[row].warm_start);
        }
    }
    for (int sweep = 0; sweep < SWEEPS; sweep++) {
        for (uint32_t i = 0; i < problem->count; i++) {
            if (problem->wheels[i].grounded) {
                solve_suspension(problem, i);
                solve_tyre(problem, &problem->wheels[i]);
            }
        }
        for (solver_wheel *wheel = problem->wheels; wheel < end; wheel++) {
            if (wheel->grounded && wheel->steers) {
                limit_yaw(problem, &wheel->rows[ROW_ACROSS]);
            }
        }
    }
}
