/* The time and memory that each engine takes to prepare a scene's meshes from arrays of floats. */
#include <math.h>
#include <stdlib.h>

#include <retick/mesh.h>

#include "tools/compare/measures.h"

/* Each block starts with its size, so that the bytes in use can be counted. */
typedef union block_head {
    size_t size;
    max_align_t alignment;
} block_head;

static void *take_counted(void *bytes, size_t size) {
    block_head *head = malloc(sizeof *head + size);
    if (head == NULL) {
        return NULL;
    }
    head->size = size;
    *(size_t *)bytes += size;
    return head + 1;
}

static void give_counted(void *bytes, void *memory) {
    block_head *head = (block_head *)memory - 1;
    *(size_t *)bytes -= head->size;
    free(head);
}

static size_t bake_in_retick(const peer_mesh *mesh) {
    rtk_vec3 *points = cli_allocate(mesh->vertex_count, sizeof *points);
    require_ok(rtk_points_from_floats(&mesh->vertices->x, 0, mesh->vertex_count, points, NULL),
               "a mesh");
    rtk_mesh_def def = rtk_mesh_defaults();
    def.vertices = points;
    def.indices = mesh->indices;
    def.vertex_count = mesh->vertex_count;
    def.triangle_count = mesh->triangle_count;
    size_t bytes = 0;
    rtk_allocator counted = {.allocate = take_counted, .release = give_counted, .user = &bytes};
    rtk_baked *baked = NULL;
    require_ok(rtk_bake_mesh(&def, &counted, &baked, NULL, NULL), "a mesh");
    size_t held = bytes;
    rtk_baked_release(baked);
    free(points);
    return held;
}

void measure_baking(const contest *rules, heat *played) {
    const peer_scene *scene = &played->course.scene;
    row time = row_start("bake_ms", played);
    row size = row_start("triangle_bytes", played);
    for (uint32_t turn = 0; scene->mesh_count > 0 && turn < rules->rounds * rules->engine_count;
         turn++) {
        const uint32_t i = turn % rules->engine_count;
        const peer *engine = rules->engines[i];
        double bytes = 0;
        double triangles = 0;
        uint64_t began = thread_ns();
        for (const peer_mesh *mesh = scene->meshes; mesh < scene->meshes + scene->mesh_count;
             mesh++) {
            bytes += (double)(engine != NULL ? engine->bake(mesh) : bake_in_retick(mesh));
            triangles += mesh->triangle_count;
        }
        time.figures[i] = fmin(time.figures[i], (double)(thread_ns() - began) / 1e6);
        size.figures[i] = bytes / triangles;
    }
    row_print(rules, &time);
    row_print(rules, &size);
}
