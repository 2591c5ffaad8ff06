/* Baked geometry: a convex hull, a triangle mesh or a height field, prepared for collision.
 *
 * It never changes, so any number of shapes, worlds and threads may share it. It is named by a hash
 * of its content, and counts its references. Whoever bakes or loads it has one reference, and gives
 * that up with rtk_baked_release(). A world holds its own for as long as a shape or its history
 * needs it. The allocator that it was made with must last until the last reference has gone. */
#ifndef RETICK_BAKED_H
#define RETICK_BAKED_H

#include <retick/body.h>

/* The version of the baked files that this release writes. It reads all earlier ones too. */
#define RTK_BAKED_FORMAT 1

/* The most bytes that one geometry takes when it is saved. */
#define RTK_MAX_BAKED_SIZE 268435456 /* bytes: 256 MiB */

/* Takes another reference, or gives one up. Null is allowed. Any thread may call them. */
RTK_API void rtk_baked_retain(const rtk_baked *baked);
RTK_API void rtk_baked_release(const rtk_baked *baked);

/* RTK_SHAPE_HULL, RTK_SHAPE_MESH or RTK_SHAPE_HEIGHT_FIELD. */
RTK_API rtk_shape_kind rtk_baked_kind(const rtk_baked *baked);

/* The same content has the same name on every platform. */
RTK_API rtk_content_name rtk_baked_name(const rtk_baked *baked);

/* A shape with the defaults given in <retick/body.h>, which borrows the geometry. Its coordinates
 * are multiplied by `scale`, which is above 0 on each axis: bake a mirror image separately. */
RTK_API rtk_shape_def rtk_baked_shape(const rtk_baked *baked, rtk_vec3 scale);

/* The exact length of what rtk_baked_save() writes. */
RTK_API size_t rtk_baked_size(const rtk_baked *baked);

/* Writes the bytes of a baked file, or gives RTK_BUFFER_TOO_SMALL. Equal names give equal bytes. */
RTK_API rtk_status rtk_baked_save(const rtk_baked *baked, void *buffer, size_t capacity);

/* Makes geometry from the bytes of a baked file, which need not be trusted. `allocator` and `error`
 * may be null. Fails with RTK_FOREIGN_DATA, RTK_NEWER_FORMAT, RTK_TRUNCATED_DATA or
 * RTK_DAMAGED_DATA. */
RTK_API rtk_status rtk_baked_load(const void *data, size_t size, const rtk_allocator *allocator,
                                  rtk_baked **baked, rtk_error *error);

/* The same for a file, which may also fail with RTK_IO_FAILED. The message names it. */
RTK_API rtk_status rtk_baked_load_file(const char *path, const rtk_allocator *allocator,
                                       rtk_baked **baked, rtk_error *error);

/* Converts a game's vertex array for baking. Each vertex starts with x, y and z, and `stride` is
 * the bytes from one to the next, or 0 if they are packed. Equal floats give equal points on every
 * platform. RTK_BAD_NUMBER for a NaN, and RTK_NUMBER_TOO_LARGE beyond RTK_WORLD_EXTENT; `error`,
 * which may be null, then names the vertex. */
RTK_API rtk_status rtk_points_from_floats(const float *vertices, size_t stride, uint32_t count,
                                          rtk_vec3 *points, rtk_error *error);

#endif
