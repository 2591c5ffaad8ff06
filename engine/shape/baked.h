/* What the kinds of baked geometry share.
 *
 * A kind's own struct starts with a struct rtk_baked. Its *content* is the bytes that define it,
 * which are saved, sent and hashed for its name. All else, such as a tree, is derived from the
 * content alone, so that geometry which was loaded acts exactly like that which was baked. */
#ifndef RETICK_ENGINE_SHAPE_BAKED_H
#define RETICK_ENGINE_SHAPE_BAKED_H

#include <retick/baked.h>

#include "engine/base/bytes.h"
#include "engine/shape/shape.h"

struct rtk_baked {
    /* The kind fills in these. A solid is centred on `center`, which for a hull is its centre of
     * mass. No vertex is further than `half` from it on any axis. Neither is scaled. */
    rtk_shape_kind kind;
    rtk_vec3 center;
    rtk_vec3 half;

    /* rtk_baked_finish() fills in these. */
    uint32_t content_size;
    rtk_content_name name; /* XXH3 (128 bits) of the content, whose first byte is the kind */
    struct baked_owners *owners;
};

typedef struct baked_type {
    /* Writes the content that follows the kind. The writer may only be measuring. */
    void (*write)(const rtk_baked *baked, byte_writer *out);

    /* Reads content that nobody vouches for, and derives the rest. What passes must be safe in
     * every call, and may take time and memory only in proportion to its bytes. The caller refuses
     * a reader that failed or has bytes left, and content that `write` would not have written. A
     * refusal leaves nothing allocated, and says why in `error`. */
    rtk_status (*read)(byte_reader *in, const rtk_allocator *allocator, rtk_baked **made,
                       rtk_error *error);

    /* Frees the struct and all that it owns. */
    void (*destroy)(rtk_baked *baked, const rtk_allocator *allocator);
} baked_type;

/* A builder's last step: names the geometry and gives it one reference, or on failure destroys it.
 * `allocator` is not null, and `error` may be. */
rtk_status rtk_baked_finish(rtk_baked *made, const rtk_allocator *allocator, rtk_error *error);

/* The `take_geometry` and `geometry` of a baked kind's shape_type. */
void rtk_take_baked(solid *s, const rtk_geometry *geometry);
rtk_geometry rtk_baked_geometry(const solid *s);

/* Rounded to the nearest. It fits for any point of a valid solid. */
static inline fix16_t scaled_coordinate(fix16_t value, fix16_t scale) {
    return saturate32(((int64_t)value * scale + RTK_ONE / 2) >> FIX16_BITS);
}

/* A point of the geometry, such as a vertex, at a solid's scale. Less the scaled `center`, it lies
 * within the solid's `half`. */
static inline rtk_vec3 scaled_point(const solid *s, rtk_vec3 at) {
    return (rtk_vec3){scaled_coordinate(at.x, s->scale.x), scaled_coordinate(at.y, s->scale.y),
                      scaled_coordinate(at.z, s->scale.z)};
}

#endif
