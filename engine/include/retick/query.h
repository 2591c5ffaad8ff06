/* Asking a world what is where.
 *
 * A query sees the world as it is now, or as rtk_world_visit() shows it, and never sees a disabled
 * body. It allocates nothing, and its answer depends on the state alone. A null filter means the
 * default one.
 *
 * Errors: RTK_BAD_DIRECTION for a zero direction, RTK_BAD_SIZE for a geometry outside the valid
 * range of static shapes or a negative length, RTK_BAD_ROTATION for a zero quaternion, and
 * RTK_BAD_ARGUMENT for a null that is not allowed or a reserved field that is not zero. */
#ifndef RETICK_QUERY_H
#define RETICK_QUERY_H

#include <retick/body.h>

/* Which shapes a query sees. As between shapes, each one's layers must meet the other's mask. */
typedef struct rtk_filter {
    rtk_id ignore;   /* a body to pass through (none) */
    uint32_t layers; /* that the query is in (all) */
    uint32_t mask;   /* that it meets (all) */
    bool solids;     /* it sees ordinary shapes (true) */
    bool sensors;    /* it sees sensors (false) */
    uint64_t reserved[2];
} rtk_filter;

typedef struct rtk_ray {
    rtk_vec3 origin;
    rtk_vec3 direction; /* of any length but zero */
    fix16_t length;     /* how far to look, in metres */
} rtk_ray;

/* Hits are ordered by distance, then by body id, then by shape. A cast that starts inside a shape
 * hits it at distance 0: a ray gives its origin and the reverse of its direction, and a shape gives
 * the shortest way out. One that starts on a surface is not inside: it misses if it leaves the
 * surface or slides along it. "On" allows for rounding, and for a shape up to 5 mm of depth. */
typedef struct rtk_cast_hit {
    rtk_shape_ref shape; /* `shape.body` is 0 if nothing was hit */
    rtk_vec3 point;      /* on the shape that was hit */
    rtk_vec3 normal;     /* out of it */
    fix16_t distance;    /* travelled from the origin */
    bool inside;         /* the cast started inside it */
    fix16_t depth;       /* by which a cast shape started in it, inside or not; along `normal` */
    uint32_t unused;
    uint64_t reserved[1];
} rtk_cast_hit;

/* The filter that sees every solid shape, and no sensor. */
RTK_API rtk_filter rtk_filter_defaults(void);

/* The first shape along a ray. A miss is RTK_OK with `hit` all zero. */
RTK_API rtk_status rtk_world_cast_ray(const rtk_world *world, rtk_ray ray, const rtk_filter *filter,
                                      rtk_cast_hit *hit);

/* Writes the first `capacity` hits along a ray, one for each shape, and sets `count` to how many
 * there are in all. `hits` may be null if `capacity` is 0. */
RTK_API rtk_status rtk_world_cast_ray_all(const rtk_world *world, rtk_ray ray,
                                          const rtk_filter *filter, rtk_cast_hit *hits,
                                          uint32_t capacity, uint32_t *count);

/* The same two for a convex shape whose origin follows the ray, turned by `rotation`. */
RTK_API rtk_status rtk_world_cast_shape(const rtk_world *world, const rtk_geometry *geometry,
                                        rtk_quat rotation, rtk_ray ray, const rtk_filter *filter,
                                        rtk_cast_hit *hit);
RTK_API rtk_status rtk_world_cast_shape_all(const rtk_world *world, const rtk_geometry *geometry,
                                            rtk_quat rotation, rtk_ray ray,
                                            const rtk_filter *filter, rtk_cast_hit *hits,
                                            uint32_t capacity, uint32_t *count);

/* Writes the first `capacity` of the shapes that a convex shape overlaps, ordered by body id and
 * shape, and sets `count` to how many there are in all. */
RTK_API rtk_status rtk_world_overlap(const rtk_world *world, const rtk_geometry *geometry,
                                     rtk_pose pose, const rtk_filter *filter, rtk_shape_ref *shapes,
                                     uint32_t capacity, uint32_t *count);

/* The same for the shapes that the last step left inside one of a body's sensors. Their tags read 0
 * if they have been destroyed since. RTK_UNKNOWN_BODY for a dead id, and RTK_UNKNOWN_SHAPE unless
 * `sensor` is the index of a sensor. */
RTK_API rtk_status rtk_sensor_visitors(const rtk_world *world, rtk_id id, uint32_t sensor,
                                       rtk_shape_ref *shapes, uint32_t capacity, uint32_t *count);

#endif
