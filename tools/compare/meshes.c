#include "tools/compare/meshes.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <retick/floats.h>
#include <retick/mesh.h>

#include "tools/compare/contender.h"

static float3 scaled(rtk_vec3 v, rtk_vec3 scale) {
    float at[3];
    float by[3];
    rtk_vec3_to_floats(v, at);
    rtk_vec3_to_floats(scale, by);
    return (float3){at[0] * by[0], at[1] * by[1], at[2] * by[2]};
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first;
    uint64_t b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

/* Each part in the low half of a word, in the order in which they were given to the builder. */
static uint64_t *parts_by_source(const rtk_baked *baked, uint32_t count) {
    uint64_t *parts = cli_allocate(count, sizeof *parts);
    for (uint32_t part = 0; part < count; part++) {
        rtk_triangle triangle;
        require_ok(rtk_baked_get_triangle(baked, part, &triangle), "a mesh");
        parts[part] = (uint64_t)triangle.source << 32 | part;
    }
    qsort(parts, count, sizeof *parts, compare_keys);
    return parts;
}

static void add_vertex(peer_mesh *mesh, float3 at) {
    float3 *half = &mesh->half_extents;
    *half = (float3){fmaxf(half->x, fabsf(at.x)), fmaxf(half->y, fabsf(at.y)),
                     fmaxf(half->z, fabsf(at.z))};
    mesh->vertices[mesh->vertex_count++] = at;
}

static bool read_mesh(rtk_geometry geometry, peer_mesh *mesh) {
    const uint32_t count = rtk_baked_triangle_count(geometry.baked);
    uint64_t *parts = parts_by_source(geometry.baked, count);
    uint32_t *places = cli_allocate(count, 3 * sizeof *places); /* from 1, by Retick's number */
    mesh->triangle_count = count;
    mesh->vertices = cli_allocate(count, 3 * sizeof *mesh->vertices);
    mesh->indices = cli_allocate(count, 3 * sizeof *mesh->indices);
    bool plain = true;
    for (uint32_t i = 0; i < count; i++) {
        rtk_triangle triangle;
        require_ok(rtk_baked_get_triangle(geometry.baked, (uint32_t)parts[i], &triangle), "a mesh");
        plain = plain && triangle.material.friction == RTK_FROM_SHAPE &&
                triangle.material.restitution == RTK_FROM_SHAPE;
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t *place = &places[triangle.vertices[corner]];
            if (*place == 0) {
                add_vertex(mesh, scaled(triangle.corners[corner], geometry.half_extents));
                *place = mesh->vertex_count;
            }
            mesh->indices[3 * i + corner] = *place - 1;
        }
    }
    free(parts);
    free(places);
    return plain;
}

bool describe_mesh(peer_scene *scene, rtk_geometry geometry, peer_shape *shape) {
    const rtk_vec3 scale = geometry.half_extents;
    const rtk_content_name name = rtk_baked_name(geometry.baked);
    const peer_mesh wanted = {.key = {name.low, name.high,
                                      (uint64_t)scale.x << 32 | (uint64_t)scale.y,
                                      (uint64_t)scale.z}};
    peer_mesh *mesh = scene->meshes;
    peer_mesh *end = mesh + scene->mesh_count;
    while (mesh < end && memcmp(mesh->key, wanted.key, sizeof wanted.key) != 0) {
        mesh++;
    }
    bool plain = true;
    if (mesh == end) {
        scene->meshes[scene->mesh_count++] = wanted;
        plain = read_mesh(geometry, mesh);
    }
    shape->kind = PEER_MESH;
    shape->geometry = (uint32_t)(mesh - scene->meshes);
    shape->half_extents = mesh->half_extents;
    return plain;
}

void release_meshes(peer_scene *scene) {
    for (uint32_t i = 0; i < scene->mesh_count; i++) {
        free(scene->meshes[i].vertices);
        free(scene->meshes[i].indices);
    }
    free(scene->meshes);
}
