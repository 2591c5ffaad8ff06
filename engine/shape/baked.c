/* The table of the kinds of baked geometry, and their names and references. */
#include "engine/shape/baked.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include "engine/base/atomic_count.h"
#include "engine/base/error.h"
#include "engine/base/memory.h"
#include "engine/shape/baked_file.h"
#include "engine/shape/height_field.h"
#include "engine/shape/hull.h"
#include "engine/shape/mesh.h"

static const baked_type *const baked_types[SHAPE_KINDS] = {
    [RTK_SHAPE_HULL] = &rtk_baked_hull_type,
    [RTK_SHAPE_MESH] = &rtk_baked_mesh_type,
    [RTK_SHAPE_HEIGHT_FIELD] = &rtk_baked_height_field_type,
};

/* It lies apart from the geometry, which stays constant. */
typedef struct baked_owners {
    atomic_count references;
    rtk_allocator allocator;
    rtk_baked *baked;
} baked_owners;

const baked_type *rtk_baked_type(uint32_t kind) {
    return kind < SHAPE_KINDS ? baked_types[kind] : NULL;
}

rtk_content_name rtk_name_content(const uint8_t *content, size_t size) {
    XXH128_hash_t hash = XXH3_128bits(content, size);
    return (rtk_content_name){hash.low64, hash.high64};
}

void rtk_write_content(const rtk_baked *baked, byte_writer *out) {
    write_u8(out, (uint8_t)baked->kind);
    baked_types[baked->kind]->write(baked, out);
}

static rtk_status give_name(rtk_baked *made, const rtk_allocator *allocator, rtk_error *error) {
    byte_writer measure = writer_of(NULL, 0);
    rtk_write_content(made, &measure);
    if (measure.size > RTK_MAX_BAKED_SIZE - BAKED_HEADER_SIZE) {
        return fail_with(error, RTK_LIMIT_REACHED, "the geometry would take more than %d bytes",
                         RTK_MAX_BAKED_SIZE);
    }
    byte_writer content = writer_of(rtk_allocate(allocator, measure.size, 1), measure.size);
    if (content.bytes == NULL) {
        return report_status(error, RTK_NO_MEMORY);
    }
    rtk_write_content(made, &content);
    made->content_size = (uint32_t)content.size;
    made->name = rtk_name_content(content.bytes, content.size);
    rtk_release(allocator, content.bytes);
    return RTK_OK;
}

rtk_status rtk_baked_finish(rtk_baked *made, const rtk_allocator *allocator, rtk_error *error) {
    baked_owners *owners = rtk_allocate(allocator, 1, sizeof *owners);
    if (owners == NULL) {
        baked_types[made->kind]->destroy(made, allocator);
        return report_status(error, RTK_NO_MEMORY);
    }
    owners->allocator = *allocator;
    owners->baked = made;
    made->owners = owners;
    rtk_baked_retain(made);
    rtk_status status = give_name(made, allocator, error);
    if (status != RTK_OK) {
        rtk_baked_release(made);
    }
    return status;
}

void rtk_baked_retain(const rtk_baked *baked) {
    if (baked != NULL) {
        count_up(&baked->owners->references);
    }
}

void rtk_baked_release(const rtk_baked *baked) {
    if (baked == NULL || count_down(&baked->owners->references) > 0) {
        return;
    }
    baked_owners *owners = baked->owners;
    rtk_allocator allocator = owners->allocator;
    baked_types[baked->kind]->destroy(owners->baked, &allocator);
    rtk_release(&allocator, owners);
}

rtk_shape_kind rtk_baked_kind(const rtk_baked *baked) {
    return baked->kind;
}

rtk_content_name rtk_baked_name(const rtk_baked *baked) {
    return baked->name;
}

/* Shapes */

rtk_shape_def rtk_baked_shape(const rtk_baked *baked, rtk_vec3 scale) {
    /* With no geometry it is refused when it is used, rather than taken for a gap. */
    rtk_shape_kind kind = baked != NULL ? baked->kind : RTK_SHAPE_HULL;
    return rtk_default_shape((rtk_geometry){.kind = kind, .half_extents = scale, .baked = baked});
}

static fix16_t scaled_extent(fix16_t half, fix16_t scale) {
    return saturate32(((int64_t)half * scale + RTK_ONE - 1) >> FIX16_BITS);
}

void rtk_take_baked(solid *s, const rtk_geometry *geometry) {
    s->baked = geometry->baked;
    s->scale = geometry->half_extents;
    s->half = (rtk_vec3){scaled_extent(s->baked->half.x, s->scale.x),
                         scaled_extent(s->baked->half.y, s->scale.y),
                         scaled_extent(s->baked->half.z, s->scale.z)};
}

rtk_geometry rtk_baked_geometry(const solid *s) {
    return rtk_baked_shape(s->baked, s->scale).geometry;
}

rtk_fine3 rtk_solid_middle(const solid *s) {
    if (!is_baked_kind(s->kind)) {
        return (rtk_fine3){0, 0, 0};
    }
    return fine3_from_fix16(scaled_point(s, s->baked->center));
}
