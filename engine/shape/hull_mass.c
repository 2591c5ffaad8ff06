/* A hull's volume, centre of mass and inertia, summed over the tetrahedra that join its triangles
 * to one point. The second moments of a tetrahedron are Tonon's formula. */
#include "engine/shape/hull.h"
#include "fixed/arith_high.h"

enum {
    WORKING_BITS = 29, /* each axis is stretched until its coordinates have this many */
    VOLUME_SHIFT = 32, /* the low bits that a product of three coordinates loses */
    SPREAD_BITS = 2 * FIX16_BITS,
};

/* The hull about a point, stretched by a power of two along each axis. */
typedef struct stretched_hull {
    const triangulation *hull;
    int bits[3];
    triple points[RTK_MAX_HULL_VERTICES];
    int64_t volumes[RTK_MAX_HULL_TRIANGLES]; /* six times each tetrahedron's */
    int64_t total;                           /* at least 1 */
} stretched_hull;

static triple corner_of(const stretched_hull *s, uint32_t triangle, int corner) {
    return s->points[s->hull->triangles[triangle].corners[corner]];
}

static void stretch_axis(stretched_hull *s, int axis) {
    int64_t largest = 0;
    for (uint32_t i = 0; i < s->hull->point_count; i++) {
        largest = max64(largest, abs64(s->points[i].at[axis]));
    }
    s->bits[axis] = WORKING_BITS - bit_length((uint64_t)largest);
    for (uint32_t i = 0; i < s->hull->point_count; i++) {
        s->points[i].at[axis] = rescaled(s->points[i].at[axis], s->bits[axis]);
    }
}

static void stretch_about(const triangulation *hull, rtk_vec3 origin, stretched_hull *s) {
    *s = (stretched_hull){.hull = hull};
    for (uint32_t i = 0; i < hull->point_count; i++) {
        s->points[i] = steps_between(origin, hull->points[i]);
    }
    for (int axis = 0; axis < 3; axis++) {
        stretch_axis(s, axis);
    }
    for (uint32_t i = 0; i < hull->triangle_count; i++) {
        triple area = exact_cross(corner_of(s, i, 0), corner_of(s, i, 1));
        int64_t volume = 0;
        for (int axis = 0; axis < 3; axis++) {
            volume += rtk_mul_shift(area.at[axis], corner_of(s, i, 2).at[axis], VOLUME_SHIFT);
        }
        s->volumes[i] = max64(volume, 0);
        s->total += s->volumes[i];
    }
    s->total = max64(s->total, 1);
}

static triple corner_sum(const stretched_hull *s, uint32_t triangle) {
    return triple_add(triple_add(corner_of(s, triangle, 0), corner_of(s, triangle, 1)),
                      corner_of(s, triangle, 2));
}

/* In steps. */
static int64_t mean_coordinate(const stretched_hull *s, int axis) {
    const int spare_bits = 16;
    int64_t sum = 0;
    for (uint32_t i = 0; i < s->hull->triangle_count; i++) {
        sum +=
            rtk_mul_div(shift_up(corner_sum(s, i).at[axis], spare_bits), s->volumes[i], s->total);
    }
    return rescaled(sum / 4, -s->bits[axis] - spare_bits);
}

rtk_vec3 rtk_hull_centroid(const triangulation *hull) {
    rtk_vec3 origin = hull->points[0];
    stretched_hull s;
    stretch_about(hull, origin, &s);
    return (rtk_vec3){saturate32(origin.x + mean_coordinate(&s, 0)),
                      saturate32(origin.y + mean_coordinate(&s, 1)),
                      saturate32(origin.z + mean_coordinate(&s, 2))};
}

/* The mean of the product of two coordinates, with SPREAD_BITS. */
static int64_t mean_product(const stretched_hull *s, int a, int b) {
    int64_t sum = 0;
    for (uint32_t i = 0; i < s->hull->triangle_count; i++) {
        int64_t terms = corner_sum(s, i).at[a] * corner_sum(s, i).at[b];
        for (int k = 0; k < 3; k++) {
            terms += corner_of(s, i, k).at[a] * corner_of(s, i, k).at[b];
        }
        sum += rtk_mul_div(terms, s->volumes[i], s->total);
    }
    return rescaled(sum / 20, -s->bits[a] - s->bits[b]);
}

hull_spread rtk_hull_spread(const triangulation *hull, rtk_vec3 half) {
    stretched_hull s;
    stretch_about(hull, (rtk_vec3){0, 0, 0}, &s);
    int64_t base = rescaled(half.x, s.bits[0]) * rescaled(half.y, s.bits[1]);
    int64_t eighth = rtk_mul_shift(base, rescaled(half.z, s.bits[2]), VOLUME_SHIFT);
    return (hull_spread){rtk_mul_div(s.total, INT64_C(1) << FILL_BITS, eighth * 8 * 6),
                         {mean_product(&s, 0, 0), mean_product(&s, 1, 1), mean_product(&s, 2, 2)},
                         {mean_product(&s, 1, 2), mean_product(&s, 2, 0), mean_product(&s, 0, 1)}};
}

static int64_t scaled_moment(int64_t mean, fix16_t a, fix16_t b) {
    return rtk_mul_shift(mean, (int64_t)a * b, SPREAD_BITS + 2 * FIX16_BITS - MOMENT_BITS);
}

static rtk_fine scaled_volume(const baked_hull *hull, rtk_vec3 scale) {
    const int length_bits = 2 * FIX16_BITS;
    rtk_vec3 half = hull->head.half;
    int64_t base = rtk_mul_shift((int64_t)half.x * scale.x, (int64_t)half.y * scale.y,
                                 2 * length_bits - MOMENT_BITS);
    base = rtk_mul_shift(8 * base, hull->spread.fill, FILL_BITS);
    return rtk_mul_shift(base, (int64_t)half.z * scale.z, MOMENT_BITS + length_bits - FINE_BITS);
}

shape_mass rtk_hull_mass(const solid *s) {
    const hull_spread *spread = &hull_of(s->baked)->spread;
    rtk_vec3 k = s->scale;
    int64_t x = scaled_moment(spread->squares.x, k.x, k.x);
    int64_t y = scaled_moment(spread->squares.y, k.y, k.y);
    int64_t z = scaled_moment(spread->squares.z, k.z, k.z);
    return (shape_mass){.volume = scaled_volume(hull_of(s->baked), k),
                        .moments = {y + z, x + z, x + y},
                        .products = {scaled_moment(spread->products.x, k.y, k.z),
                                     scaled_moment(spread->products.y, k.z, k.x),
                                     scaled_moment(spread->products.z, k.x, k.y)}};
}
