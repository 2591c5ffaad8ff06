/* bake-ground NAME FILE: bakes one of the meshes that the benchmark's scenes name. They have the
 * shapes and sizes of those in Box3D's benchmarks. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include <retick/floats.h>
#include <retick/mesh.h>

#include "tools/cli/files.h"
#include "tools/cli/stage.h"

#define TURN 6.283185307179586

/* A surface over the unit square, cut into quadrilaterals. It faces along v cross u. */
typedef struct ground {
    const char *name;
    rtk_vec3 (*point_at)(double u, double v);
    uint32_t u_steps;
    uint32_t v_steps;
} ground;

static rtk_vec3 on_tile(double u, double v) {
    return rtk_vec3_from_doubles(15 * (u - 0.5), 0, 15 * (v - 0.5));
}

static rtk_vec3 on_torus(double u, double v) {
    double radius = 3.75 + cos(TURN * u);
    return rtk_vec3_from_doubles(radius * cos(TURN * v), radius * sin(TURN * v), sin(TURN * u));
}

static rtk_vec3 on_waves(double u, double v) {
    return rtk_vec3_from_doubles(150 * (u - 0.5), 0.4 * sin(15 * TURN * u) * sin(10 * TURN * v),
                                 200 * (v - 0.5));
}

static const ground grounds[] = {
    {"tile", on_tile, 8, 8},          {"torus", on_torus, 16, 16},
    {"waves100", on_waves, 150, 200}, {"waves50", on_waves, 300, 400},
    {"waves25", on_waves, 600, 800},
};

static rtk_status bake(const ground *chosen, rtk_baked **mesh) {
    const uint32_t stride = chosen->v_steps + 1;
    rtk_mesh_def def = rtk_mesh_defaults();
    def.vertex_count = (chosen->u_steps + 1) * stride;
    rtk_vec3 *vertices = cli_allocate(def.vertex_count, sizeof *vertices);
    uint32_t(*triangles)[3] = cli_allocate(def.vertex_count, 2 * sizeof *triangles);
    for (uint32_t i = 0; i < def.vertex_count; i++) {
        uint32_t u = i / stride;
        uint32_t v = i % stride;
        vertices[i] = chosen->point_at((double)u / chosen->u_steps, (double)v / chosen->v_steps);
        if (u < chosen->u_steps && v < chosen->v_steps) {
            const uint32_t halves[] = {i, i + 1, i + stride + 1, i + stride + 1, i + stride, i};
            memcpy(triangles + def.triangle_count, halves, sizeof halves);
            def.triangle_count += 2;
        }
    }
    def.vertices = vertices;
    def.indices = triangles[0];
    rtk_status status = rtk_bake_mesh(&def, NULL, mesh, NULL, NULL);
    free(vertices);
    free(triangles);
    return status;
}

static int write_ground(const ground *chosen, const char *path) {
    rtk_baked *mesh = NULL;
    int status = cli_check(bake(chosen, &mesh), chosen->name);
    if (status == CARRY_ON) {
        file_bytes file = {cli_allocate(rtk_baked_size(mesh), 1), rtk_baked_size(mesh)};
        rtk_baked_save(mesh, file.data, file.size);
        status = cli_write_file(path, file);
        free(file.data);
    }
    rtk_baked_release(mesh);
    return status == CARRY_ON ? EXIT_FINE : status;
}

int main(int argc, char **argv) {
    for (size_t i = 0; argc == 3 && i < sizeof grounds / sizeof grounds[0]; i++) {
        if (strcmp(argv[1], grounds[i].name) == 0) {
            return write_ground(&grounds[i], argv[2]);
        }
    }
    return cli_fail("bake-ground takes tile, torus, waves100, waves50 or waves25, and a file");
}
