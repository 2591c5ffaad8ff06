/* Random two-body impacts, oblique and spinning, against the conservation laws and against the
 * closed form for rough spheres. A failure names its trial. */
#include <stdio.h>
#include <stdlib.h>

#include "tests/engine/lab.h"

enum {
    SPHERE,
    CAPSULE,
    BOX,
    KINDS
};

typedef struct impact {
    int hz;
    double restitution;
    double friction;
    double masses[2];
    double radii[2]; /* of a sphere, or of the ball around any other shape */
    int kinds[2];
    triple normal; /* from body 1 to body 2, when those balls meet */
    double speed;
} impact;

static rtk_random stream;

static double roll(double low, double high) {
    return low + (high - low) * rtk_random_next(&stream) / 4294967296.0;
}

static double roll_scale(double low, double high) {
    return exp(roll(log(low), log(high)));
}

static triple add(triple a, triple b, double factor) {
    return (triple){a.x + b.x * factor, a.y + b.y * factor, a.z + b.z * factor};
}

static triple scaled(triple v, double factor) {
    return add((triple){0, 0, 0}, v, factor);
}

static double dot(triple a, triple b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static triple roll_vector(double length) {
    triple v = {roll(-1, 1), roll(-1, 1), roll(-1, 1)};
    return scaled(v, length / length_of(v));
}

static void add_body(rtk_world *world, const impact *hit, int side, triple place, triple velocity,
                     triple spin) {
    double r = hit->radii[side];
    char shape[96];
    if (hit->kinds[side] == SPHERE) {
        (void)snprintf(shape, sizeof shape, "sphere radius=%f", r);
    } else if (hit->kinds[side] == CAPSULE) {
        (void)snprintf(shape, sizeof shape, "capsule radius=%f half_height=%f", 0.6 * r, 0.4 * r);
    } else {
        (void)snprintf(shape, sizeof shape, "box half=%f,%f,%f", 0.4 * r, 0.55 * r, 0.7 * r);
    }
    triple axis = roll_vector(1);
    add_bodies(world,
               "%s mass=%f restitution=%f friction=%f pos=%f,%f,%f turn=%f,%f,%f,%f vel=%f,%f,%f "
               "spin=%f,%f,%f",
               shape, hit->masses[side], hit->restitution, hit->friction, place.x, place.y, place.z,
               axis.x, axis.y, axis.z, roll(0, 3), velocity.x, velocity.y, velocity.z, spin.x,
               spin.y, spin.z);
}

/* Only a sphere may spin faster than 47 rad/s, so other shapes go no faster than gives them that.
 */
static impact roll_impact(int kind_a, int kind_b) {
    static const int rates[] = {10, 30, 60, 60, 120, 240};
    bool spheres = kind_a == SPHERE && kind_b == SPHERE;
    double size = roll_scale(spheres ? 0.02 : 0.3, 2.5);
    impact hit = {rates[(int)roll(0, 6)],
                  fmin(fmax(roll(-0.2, 1.2), 0), 1),
                  fmax(roll(-0.2, 1), 0),
                  {roll_scale(1, 1000), roll_scale(1, 1000)},
                  {size * roll_scale(0.5, 2), size * roll_scale(0.5, 2)},
                  {kind_a, kind_b},
                  roll_vector(1),
                  0};
    hit.speed = roll_scale(2, spheres ? 100 : fmax(8 * fmin(hit.radii[0], hit.radii[1]), 2));
    return hit;
}

/* Returns the frames after which they have met. */
static int set_up(rtk_world *world, const impact *hit, double obliquity) {
    triple aside = cross_of(hit->normal, roll_vector(1));
    triple closing = add(scaled(hit->normal, hit->speed * cos(obliquity)), aside,
                         hit->speed * sin(obliquity) / length_of(aside));
    triple velocity = add(roll_vector(hit->speed / 4), closing, 0.5);
    double time = roll(1, 2) / hit->hz;
    double apart = hit->radii[0] + hit->radii[1];
    add_body(world, hit, 0, scaled(velocity, -time), velocity,
             roll_vector(roll(0, hit->speed / 2 / hit->radii[0])));
    velocity = add(velocity, closing, -1);
    add_body(world, hit, 1, add(scaled(hit->normal, apart), velocity, -time), velocity,
             roll_vector(roll(0, hit->speed / 2 / hit->radii[1])));
    return 3 + (int)(apart / hit->speed * hit->hz);
}

typedef struct totals {
    triple momentum;
    triple angular_momentum; /* about the centre of mass, and moving with it */
    double energy;           /* likewise */
} totals;

static totals totals_of(const rtk_world *world, const impact *hit) {
    double reduced = 1 / (1 / hit->masses[0] + 1 / hit->masses[1]);
    triple apart = add(position_of(world, 2), position_of(world, 1), -1);
    triple parting = add(velocity_of(world, 2), velocity_of(world, 1), -1);
    totals sum = {
        {0, 0, 0}, scaled(cross_of(apart, parting), reduced), reduced * dot(parting, parting) / 2};
    for (rtk_id id = 1; id <= 2; id++) {
        rtk_body_properties body;
        assert_ok(rtk_body_get_properties(world, id, &body));
        triple radii =
            scaled((triple){body.inertia.radii.x, body.inertia.radii.y, body.inertia.radii.z},
                   1.0 / RTK_ONE);
        double mass = hit->masses[id - 1];
        triple w = rotate_by(world, id, spin_of(world, id), true);
        triple own = {radii.x * radii.x * w.x, radii.y * radii.y * w.y, radii.z * radii.z * w.z};
        sum.momentum = add(sum.momentum, velocity_of(world, id), mass);
        sum.angular_momentum = add(sum.angular_momentum, rotate_by(world, id, own, false), mass);
        sum.energy += mass * dot(own, w) / 2;
    }
    return sum;
}

static int trial_count(void) {
    return long_tests() ? 20000 : 400;
}

#define expect_small(error, scale, share) check_share(#error, number, (error) / (scale), share)

static void check_share(const char *name, int number, double share, double most) {
    if (!(share <= most)) {
        ck_abort_msg("trial %d: %s is %g of its scale, not %g at most", number, name, share, most);
    }
}

/* Momentum is kept to rounding. The rest is kept as well as a tumbling body in free flight keeps
 * it: to half a percent of the energy, and two percent of the angular momentum. */
START_TEST(an_impact_keeps_momentum_and_makes_no_energy) {
    stream = rtk_random_stream(1, (uint64_t)_i);
    int hits = 0;
    for (int number = 0; number < trial_count(); number++) {
        impact hit = roll_impact(_i / KINDS, _i % KINDS);
        rtk_world *world = world_from("world gravity=0,0,0 sleep=off hz=%d", hit.hz);
        int frames = set_up(world, &hit, roll(0, 0.6));
        totals before = totals_of(world, &hit);
        triple start = velocity_of(world, 1);
        run(world, frames);
        totals after = totals_of(world, &hit);
        hits += length_of(add(velocity_of(world, 1), start, -1)) > 1e-4;
        double momentum = (hit.masses[0] + hit.masses[1]) * hit.speed;
        double turning =
            length_of(before.angular_momentum) +
            hit.speed * (hit.radii[0] + hit.radii[1]) / (1 / hit.masses[0] + 1 / hit.masses[1]) / 2;
        expect_small(length_of(add(after.momentum, before.momentum, -1)), momentum, 1e-4);
        expect_small(length_of(add(after.angular_momentum, before.angular_momentum, -1)), turning,
                     0.02);
        expect_small(after.energy - before.energy, before.energy, 0.005);
        rtk_world_destroy(world);
    }
    ck_assert_int_gt(hits, trial_count() * 9 / 10);
}
END_TEST

/* The impulse on sphere 2. A solid sphere's contact point has 2/7 of its mass along the surface. */
static triple closed_form(const rtk_world *world, const impact *hit) {
    double reduced = 1 / (1 / hit->masses[0] + 1 / hit->masses[1]);
    triple turning =
        add(scaled(spin_of(world, 1), hit->radii[0]), spin_of(world, 2), hit->radii[1]);
    triple slip = add(add(velocity_of(world, 1), velocity_of(world, 2), -1),
                      cross_of(turning, hit->normal), 1);
    double closing = dot(slip, hit->normal);
    double normal = (1 + hit->restitution) * reduced * closing;
    slip = add(slip, hit->normal, -closing);
    double friction = fmin(hit->friction * normal, reduced * length_of(slip) * 2 / 7);
    return add(scaled(hit->normal, normal), slip, friction / length_of(slip));
}

START_TEST(rough_spheres_part_as_the_closed_form_says) {
    stream = rtk_random_stream(2, (uint64_t)_i);
    for (int number = 0; number < trial_count(); number++) {
        impact hit = roll_impact(SPHERE, SPHERE);
        rtk_world *world = world_from("world gravity=0,0,0 sleep=off hz=%d", hit.hz);
        set_up(world, &hit, roll(0, 1));
        triple impulse = closed_form(world, &hit);
        triple velocities[2];
        triple spins[2];
        for (int side = 0; side < 2; side++) {
            double per_mass = 1 / hit.masses[side];
            velocities[side] = add(velocity_of(world, (rtk_id)side + 1), impulse,
                                   side == 0 ? -per_mass : per_mass);
            spins[side] = add(spin_of(world, (rtk_id)side + 1), cross_of(hit.normal, impulse),
                              -2.5 * per_mass / hit.radii[side]);
        }
        run(world, 3);
        for (int side = 0; side < 2; side++) {
            triple spin_error = add(spin_of(world, (rtk_id)side + 1), spins[side], -1);
            expect_small(length_of(add(velocity_of(world, (rtk_id)side + 1), velocities[side], -1)),
                         hit.speed, 0.02);
            expect_small(length_of(spin_error) * hit.radii[side], hit.speed, 0.02);
        }
        rtk_world_destroy(world);
    }
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, an_impact_keeps_momentum_and_makes_no_energy, 0, KINDS * KINDS);
    tcase_add_loop_test(tests, rough_spheres_part_as_the_closed_form_says, 0, 5);
}
