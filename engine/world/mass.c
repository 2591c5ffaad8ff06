#include "engine/world/mass.h"

#include <retick/scalar.h>

#include "engine/state/placement.h"
#include "fixed/trig.h"

enum {
    WEIGHT_BITS = 18,  /* kilograms; the sum of the heaviest shapes still fits */
    JACOBI_SWEEPS = 6, /* each squares the error */
    SHAPELESS_RADIUS = 1 << (ANCHOR_BITS - 1),
};

/* A symmetric matrix of moments, by columns. */
typedef struct tensor {
    rtk_fine3 x, y, z;
} tensor;

static shape_mass mass_of(const shape_record *shape) {
    solid s = unplaced_solid(shape);
    return type_of(&s)->mass(&s);
}

static int64_t weight_of(const shape_record *shape) {
    const int excess = FINE_BITS + FIX16_BITS - WEIGHT_BITS;
    return max64(1, rtk_mul_shift(mass_of(shape).volume, shape->density, excess));
}

/* Adds amount * direction * direction transposed. */
static void add_outer(tensor *sum, vec3 direction, int64_t amount) {
    rtk_fine3 scaled = fine3_along(direction, amount);
    sum->x = fine3_add(sum->x, fine3_scale(scaled, direction.x));
    sum->y = fine3_add(sum->y, fine3_scale(scaled, direction.y));
    sum->z = fine3_add(sum->z, fine3_scale(scaled, direction.z));
}

/* Takes away a product of inertia, which couples the turns about two axes. */
static void add_product(tensor *sum, vec3 a, vec3 b, int64_t amount) {
    /* ab' + ba' = (a + b)(a + b)' - aa' - bb' */
    add_outer(sum, vec3_add(a, b), -amount);
    add_outer(sum, a, amount);
    add_outer(sum, b, amount);
}

static void add_shape(tensor *sum, const shape_record *shape, rtk_fine3 center, unit share) {
    mat3 axes = rtk_shape_types[shape->kind]->is_round ? MAT3_IDENTITY
                                                       : mat3_from_quat(shape->cache.rotation);
    shape_mass own = mass_of(shape);
    rtk_fine3 moments = fine3_scale(own.moments, share);
    rtk_fine3 products = fine3_scale(own.products, share);
    add_outer(sum, axes.x, moments.x);
    add_outer(sum, axes.y, moments.y);
    add_outer(sum, axes.z, moments.z);
    add_product(sum, axes.y, axes.z, products.x);
    add_product(sum, axes.z, axes.x, products.y);
    add_product(sum, axes.x, axes.y, products.z);

    /* The parallel-axis theorem. */
    rtk_fine distance = 0;
    vec3 direction = rtk_direction_of(fine3_sub(shape->cache.offset, center), &distance);
    int64_t moved =
        fine_scale(rtk_mul_shift(distance, distance, 2 * FINE_BITS - MOMENT_BITS), share);
    sum->x.x += moved;
    sum->y.y += moved;
    sum->z.z += moved;
    add_outer(sum, direction, -moved);
}

static int64_t moment_between(const tensor *t, vec3 a, vec3 b) {
    return fine3_dot((rtk_fine3){fine3_dot(t->x, a), fine3_dot(t->y, a), fine3_dot(t->z, a)}, b);
}

/* Jacobi's method: turns the frame about `axis` until the other two, a and b, are uncoupled. */
static rtk_fine_quat uncouple(const tensor *t, rtk_fine_quat frame, vec3 axis, vec3 a, vec3 b) {
    int64_t coupling = moment_between(t, a, b);
    int64_t about_a = moment_between(t, a, a);
    int64_t about_b = moment_between(t, b, b);
    if (abs64(coupling) <= (about_a + about_b) >> (UNIT_BITS - 4)) {
        return frame;
    }
    rtk_fine angle = rtk_atan2_fine(2 * coupling, abs64(about_a - about_b)) / 2;
    rtk_fine3 turn = fine3_along(axis, about_a >= about_b ? angle : -angle);
    return quat_renormalize(quat_multiply(rtk_rotation_from_turn(turn), frame));
}

static rtk_fine_quat principal_axes(const tensor *t) {
    rtk_fine_quat frame = QUAT_IDENTITY;
    bool diagonal = (t->x.y | t->x.z | t->y.z) == 0;
    for (int sweep = 0; sweep < JACOBI_SWEEPS && !diagonal; sweep++) {
        mat3 m = mat3_from_quat(frame);
        frame = uncouple(t, frame, m.z, m.x, m.y);
        m = mat3_from_quat(frame);
        frame = uncouple(t, frame, m.x, m.y, m.z);
        m = mat3_from_quat(frame);
        frame = uncouple(t, frame, m.y, m.z, m.x);
    }
    return frame;
}

static int32_t radius_about(const tensor *t, vec3 axis) {
    uint64_t moment = (uint64_t)max64(moment_between(t, axis, axis), 0);
    return saturate32(rtk_sqrt64(moment << (2 * ANCHOR_BITS - MOMENT_BITS)));
}

static unit share_of_weight(const shape_record *shape, int64_t total) {
    return is_solid(shape) ? (unit)rtk_mul_div(weight_of(shape), UNIT_ONE, total) : 0;
}

mass_spread rtk_mass_spread(const body_record *body) {
    mass_spread spread = {.axes = QUAT_IDENTITY,
                          .radii = {SHAPELESS_RADIUS, SHAPELESS_RADIUS, SHAPELESS_RADIUS}};
    const shape_record *end = body->shapes + body->shape_count;
    int64_t total = 0;
    for (const shape_record *shape = body->shapes; shape < end; shape++) {
        total += is_solid(shape) ? weight_of(shape) : 0;
    }
    if (total == 0) {
        return spread;
    }
    for (const shape_record *shape = body->shapes; shape < end; shape++) {
        rtk_fine3 part = fine3_scale(shape->cache.offset, share_of_weight(shape, total));
        spread.center = fine3_add(spread.center, part);
    }
    tensor moments = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0}};
    for (const shape_record *shape = body->shapes; shape < end; shape++) {
        if (is_solid(shape)) {
            add_shape(&moments, shape, spread.center, share_of_weight(shape, total));
        }
    }
    spread.mass = shift_down(total, WEIGHT_BITS - FIX16_BITS);
    spread.axes = principal_axes(&moments);
    mat3 axes = mat3_from_quat(spread.axes);
    spread.radii = (vec3){radius_about(&moments, axes.x), radius_about(&moments, axes.y),
                          radius_about(&moments, axes.z)};
    return spread;
}
