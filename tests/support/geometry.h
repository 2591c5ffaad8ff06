/* Baked geometry for tests, which follows from a seed. It does not need Check. */
#ifndef RETICK_TESTS_GEOMETRY_H
#define RETICK_TESTS_GEOMETRY_H

#include <retick/baked.h>
#include <retick/scalar.h>

#define UNSCALED ((rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE})

enum {
    STOCK_SIZE = 6 /* of each kind */
};

/* A hull of up to `detail` vertices on the unit sphere; or a mesh or a height field of `detail`
 * squared cells from the origin to (1, 1) along x and z, whose bumps are a tenth high. Some cells
 * have a second material, and a few are holes. `detail` is at least 4, and `allocator` may be null.
 * It aborts if it fails. */
rtk_baked *sample_geometry(rtk_shape_kind kind, uint32_t detail, uint64_t seed,
                           const rtk_allocator *allocator);

/* One of a few small ones, which last for ever. */
const rtk_baked *stock_geometry(rtk_shape_kind kind, uint32_t index);

/* A body with that one shape, which is dynamic for a hull and otherwise static. 0 if it is refused.
 */
rtk_id add_baked_body(rtk_world *world, const rtk_baked *baked, rtk_vec3 scale, rtk_vec3 position);

#endif
