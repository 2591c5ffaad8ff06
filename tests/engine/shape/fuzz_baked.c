/* Any bytes, given a correct length and name, are refused or make geometry that saves to the same
 * bytes, and that is safe in a world at any scale. */
#include <retick/engine.h>
#include <retick/hull.h>
#include <retick/mesh.h>

#include "engine/base/memory.h"
#include "tests/engine/shape/seal.h"
#include "tests/support/fuzz.h"

enum {
    MOST_TRIANGLES_READ = 256,
    FRAMES = 2,
};

static void read_back(const rtk_baked *baked) {
    uint32_t indices[3 * RTK_MAX_HULL_TRIANGLES];
    uint32_t vertices = rtk_hull_vertices(baked, NULL, 0);
    uint32_t triangles = rtk_hull_triangles(baked, indices, RTK_MAX_HULL_TRIANGLES);
    require(vertices <= RTK_MAX_HULL_VERTICES && triangles <= RTK_MAX_HULL_TRIANGLES);
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        require(indices[i] < vertices);
    }
    for (uint32_t i = 0; i < rtk_baked_triangle_count(baked) && i < MOST_TRIANGLES_READ; i++) {
        rtk_triangle triangle;
        rtk_status status = rtk_baked_get_triangle(baked, i, &triangle);
        require(status == RTK_OK || status == RTK_NOT_FOUND);
    }
}

/* Throws a body of each convex kind at the middle of the geometry, and casts at it. */
static void meet(rtk_world *world, const rtk_shape_def *target) {
    solid whole = rtk_solid_from(&target->geometry);
    rtk_vec3 middle = scaled_point(&whole, whole.baked->center);
    const rtk_shape_def shapes[] = {rtk_sphere(RTK_HALF), rtk_capsule(RTK_HALF, RTK_HALF),
                                    rtk_box((rtk_vec3){RTK_HALF, RTK_HALF, RTK_HALF}),
                                    rtk_cylinder(RTK_HALF, RTK_HALF), *target};
    rtk_ray down = {
        .origin = middle, .direction = {RTK_MILLI(1), -RTK_ONE, 0}, .length = RTK_INT(100)};
    down.origin.y += min32(whole.half.y, RTK_INT(50)) + RTK_ONE;
    rtk_cast_hit hit;
    (void)rtk_world_cast_ray(world, down, NULL, &hit);
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        (void)rtk_world_cast_shape(world, &shapes[i].geometry, rtk_quat_identity(), down, NULL,
                                   &hit);
    }
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        rtk_body_def def = rtk_body_defaults();
        def.pose.position = i % 2 == 0 ? down.origin : middle;
        def.velocity.y = RTK_INT(-60);
        rtk_shape_def shape = shapes[i];
        shape.layers = 2;
        shape.mask = 1;
        (void)rtk_body_create(world, &def, &shape, 1, NULL);
    }
    for (int frame = 0; frame < FRAMES; frame++) {
        require(rtk_world_step(world) == RTK_OK);
        require(rtk_world_validate(world, NULL) == RTK_OK);
    }
}

static void use_at(const rtk_baked *baked, rtk_vec3 scale) {
    rtk_world *world = NULL;
    require(rtk_world_create(NULL, &world) == RTK_OK);
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    rtk_shape_def shape = rtk_baked_shape(baked, scale);
    if (rtk_body_create(world, &def, &shape, 1, NULL) == RTK_OK) {
        meet(world, &shape);
    }
    rtk_world_destroy(world);
}

/* From 2^-8 to 2^7. */
static fix16_t scale_from(uint64_t bits) {
    return (fix16_t)(256 + bits % 256) << (bits >> 8) % 15;
}

static void load(const uint8_t *data, size_t size) {
    rtk_baked *baked = NULL;
    rtk_error error = {0};
    if (rtk_baked_load(data, size, NULL, &baked, &error) != RTK_OK) {
        require(baked == NULL && error.status != RTK_OK && error.message[0] != '\0');
        return;
    }
    uint8_t *again = malloc(size);
    require(again != NULL && rtk_baked_size(baked) == size);
    require(rtk_baked_save(baked, again, size) == RTK_OK && memcmp(again, data, size) == 0);
    free(again);
    read_back(baked);
    uint64_t bits = rtk_baked_name(baked).low;
    use_at(baked, (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    use_at(baked, (rtk_vec3){scale_from(bits), scale_from(bits >> 16), scale_from(bits >> 32)});
    rtk_baked_release(baked);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (size < BAKED_HEADER_SIZE) {
        load(data, size);
        return 0;
    }
    uint8_t *sealed = malloc(size);
    require(sealed != NULL);
    memcpy(sealed, data, size);
    seal_baked(sealed, size);
    load(sealed, size);
    free(sealed);
    return 0;
}
