/* A shape can move, turn and scale its geometry, but not shear or mirror it, and its rotation and
 * scale are rounded to 1/65,536. So a mesh is baked at the size and in the frame of its first
 * instance. Another instance shares that geometry if a shape can put it where it belongs, to within
 * half a millimetre, and otherwise gets its own. */
#include "tools/import/bake.h"

#include <math.h>
#include <stdlib.h>

#include <retick/hull.h>
#include <retick/rotation.h>
#include <retick/scalar.h>

#define TOLERANCE 0.0005   /* metres */
#define MOST_RESCALING 16  /* beyond which the rounding of vertices would show */
#define NEAR 32            /* metres from its origin, to the centre of a hull or a moving body */
#define FAR 1024           /* and of anything else */
#define ORIGIN_STEPS 256   /* to the metre: a moved origin must not change how vertices round */
#define ROUNDING_TURN 1e-4 /* radians: more than the rounding of a body's rotation leaves over */
#define MOST_REACH 16000   /* metres, of a vertex from its geometry's origin */

enum {
    MOST_BAKINGS_TRIED = 32, /* the latest ones of a mesh */
    MOST_BAKED_TRIANGLES = 2 * MOST_TRIANGLES
};

typedef struct baking {
    rtk_shape_kind kind;
    affine from_mesh; /* to the geometry's frame */
    const rtk_baked *baked;
    uint64_t triangles;
} baking;

static double to_step(double metres) {
    return round(metres * ORIGIN_STEPS) / ORIGIN_STEPS;
}

xyz origin_for(extent box, bool must_be_near) {
    xyz center = extent_center(box);
    return xyz_largest(center) > (must_be_near ? NEAR : FAR) || extent_reach(box) > MOST_REACH
               ? (xyz){to_step(center.x), to_step(center.y), to_step(center.z)}
               : (xyz){0};
}

rtk_quat rounded_rotation(affine a) {
    rtk_quat q = affine_rotation(a);
    return abs(q.x) <= 2 && abs(q.y) <= 2 && abs(q.z) <= 2 ? rtk_quat_identity() : q;
}

static bool is_moderate(double scale) {
    return scale >= 1.0 / MOST_RESCALING && scale <= MOST_RESCALING;
}

/* Finds the shape that takes a geometry to where the mesh belongs, if one does. */
static bool place_geometry(const mesh *source, affine from_mesh, affine on_body,
                           rtk_shape_def *fitted) {
    affine wanted = affine_after(on_body, affine_inverse(from_mesh));
    xyz scale = affine_scale(wanted);
    if (!is_moderate(scale.x) || !is_moderate(scale.y) || !is_moderate(scale.z) ||
        affine_determinant(wanted) < 0 || xyz_largest(wanted.origin) > MOST_REACH) {
        return false;
    }
    fitted->geometry.half_extents = xyz_to_fixed(scale);
    fitted->pose = (rtk_pose){xyz_to_fixed(wanted.origin), rounded_rotation(wanted)};
    rtk_pose read = {fitted->pose.position, rtk_quat_normalize(fitted->pose.rotation)};
    affine got = affine_after(affine_from_pose(read, xyz_from_fixed(fitted->geometry.half_extents)),
                              from_mesh);
    for (int i = 0; i < BOX_CORNERS; i++) {
        xyz corner = extent_corner(source->bounds, i);
        if (xyz_length(xyz_sub(affine_point(got, corner), affine_point(on_body, corner))) >
            TOLERANCE) {
            return false;
        }
    }
    return true;
}

static xyz straightened(xyz axis) {
    double least = ROUNDING_TURN * xyz_length(axis);
    return (xyz){fabs(axis.x) > least ? axis.x : 0, fabs(axis.y) > least ? axis.y : 0,
                 fabs(axis.z) > least ? axis.z : 0};
}

static affine centered(const mesh *source, affine from_mesh, bool must_be_near) {
    from_mesh.origin = (xyz){0};
    from_mesh.origin =
        xyz_times(origin_for(extent_after(from_mesh, source->bounds), must_be_near), -1);
    return from_mesh;
}

/* Chooses the frame of new geometry, and fits a shape to that. Where it can, it leaves out the
 * slight turn that makes up for the body's rounded rotation, which would warp flat faces. */
static affine choose_frame(const mesh *source, affine on_body, bool must_be_near,
                           rtk_shape_def *fitted) {
    affine straight = {straightened(on_body.x), straightened(on_body.y), straightened(on_body.z),
                       on_body.origin};
    straight = centered(source, straight, must_be_near);
    if (place_geometry(source, straight, on_body, fitted)) {
        return straight;
    }
    affine exact = centered(source, on_body, must_be_near);
    fitted->geometry.half_extents = (rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE};
    fitted->pose =
        (rtk_pose){xyz_to_fixed(xyz_sub(on_body.origin, exact.origin)), rtk_quat_identity()};
    return exact;
}

static rtk_vec3 *rounded_points(const mesh *source, affine from_mesh, size_t count) {
    rtk_vec3 *points = cli_allocate(count, sizeof *points);
    for (size_t i = 0; i < count; i++) {
        points[i] = xyz_to_fixed(affine_point(from_mesh, mesh_point(source, i)));
    }
    return points;
}

static bool bake_hull(import_job *job, const collider *shape, baking *made, rtk_baked **baked) {
    size_t count = mesh_point_count(shape->mesh);
    rtk_vec3 *points = rounded_points(shape->mesh, made->from_mesh, count);
    rtk_hull_def def = rtk_hull_defaults();
    def.points = points;
    def.point_count = (uint32_t)count;
    rtk_hull_report report = {0};
    rtk_error error;
    rtk_status status = rtk_bake_hull(&def, NULL, baked, &report, &error);
    free(points);
    if (status != RTK_OK) {
        return job_fail_in(job, shape->name, "no hull can be made of it: %s", error.message);
    }
    job_warn(job, "simplified hulls of more than 64 vertices", report.shortfall > 0, shape->name);
    return true;
}

/* A geometry holds only the materials that it uses, so that its name depends on no others. */
static uint32_t list_materials(const level *owner, const mesh *source, rtk_material *materials,
                               uint8_t *indices) {
    uint8_t numbers[RTK_MAX_BAKED_MATERIALS] = {0}; /* in the geometry's table, from 1 */
    uint32_t count = 0;
    for (size_t i = 0; i < source->faces.count; i++) {
        uint8_t material = source->faces.items[i].material;
        if (numbers[material] == 0) {
            materials[count++] = owner->file->materials.items[material].values;
            numbers[material] = (uint8_t)count;
            owner->file->materials.items[material].is_used = true;
        }
        indices[i] = (uint8_t)(numbers[material] - 1);
    }
    return count;
}

/* A mirror turns triangles inside out, unless their corners are put in the other order. */
static void turn_over(rtk_vec3 *corners, size_t triangles) {
    for (size_t i = 0; i < triangles; i++) {
        rtk_vec3 second = corners[3 * i + 1];
        corners[3 * i + 1] = corners[3 * i + 2];
        corners[3 * i + 2] = second;
    }
}

static void count_dropped(import_job *job, level *owner, const rtk_mesh_report *report,
                          const char *name) {
    owner->result->dropped_triangles += report->degenerate_triangles + report->duplicate_triangles;
    job_warn(job, "dropped triangles that have no area", report->degenerate_triangles, name);
    job_warn(job, "dropped triangles that repeat others", report->duplicate_triangles, name);
    job_warn(job, "kept slivers that are too thin for any but rays to meet", report->slivers, name);
    job_warn(job, "kept edges where more than two triangles meet, or two that face opposite ways",
             report->non_manifold_edges, name);
}

static bool bake_mesh(import_job *job, level *owner, const collider *shape, baking *made,
                      rtk_baked **baked) {
    size_t count = shape->mesh->faces.count;
    rtk_vec3 *corners = rounded_points(shape->mesh, made->from_mesh, 3 * count);
    if (affine_determinant(made->from_mesh) < 0) {
        turn_over(corners, count);
    }
    rtk_material materials[RTK_MAX_BAKED_MATERIALS];
    uint8_t *material_indices = cli_allocate(count, 1);
    rtk_mesh_def def = rtk_mesh_defaults();
    def.vertices = corners;
    def.vertex_count = (uint32_t)(3 * count);
    def.triangle_count = (uint32_t)count;
    def.materials = materials;
    def.material_indices = material_indices;
    def.material_count = list_materials(owner, shape->mesh, materials, material_indices);
    rtk_mesh_report report = {0};
    rtk_error error;
    rtk_status status = rtk_bake_mesh(&def, NULL, baked, &report, &error);
    free(corners);
    free(material_indices);
    if (status == RTK_BAD_GEOMETRY) {
        report = (rtk_mesh_report){.degenerate_triangles = (uint32_t)count};
    } else if (status != RTK_OK) {
        return job_fail_in(job, shape->name, "no mesh can be made of it: %s", error.message);
    }
    count_dropped(job, owner, &report, shape->name);
    made->triangles = report.triangle_count;
    return true;
}

static bool bake_field(import_job *job, const collider *shape, baking *made, rtk_baked **baked) {
    rtk_error error;
    made->triangles = shape->mesh->field_triangles;
    return rtk_bake_height_field(shape->mesh->field, NULL, baked, &error) == RTK_OK ||
           job_fail(job, "no height field can be made of it: %s", error.message);
}

static bool bake(import_job *job, level *owner, const collider *shape, baking *made) {
    owner->baked_triangles += mesh_point_count(shape->mesh) / 3;
    if (owner->baked_triangles > MOST_BAKED_TRIANGLES) {
        return job_fail(job, "its instances come to more than %d triangles that cannot be shared",
                        MOST_BAKED_TRIANGLES);
    }
    rtk_baked *baked = NULL;
    bool fine = shape->kind == RTK_SHAPE_HULL   ? bake_hull(job, shape, made, &baked)
                : shape->kind == RTK_SHAPE_MESH ? bake_mesh(job, owner, shape, made, &baked)
                                                : bake_field(job, shape, made, &baked);
    if (baked != NULL) {
        LIST_ADD(job, &owner->baked_files, ((baked_file){baked_file_name(job, baked), baked}));
    }
    made->baked = baked;
    return fine;
}

static bool find_baking(collider *shape, affine on_body, baking *found) {
    const mesh *source = shape->mesh;
    for (size_t i = 0; i < source->bakings.count && i < MOST_BAKINGS_TRIED; i++) {
        const baking *earlier = &source->bakings.items[source->bakings.count - 1 - i];
        if (earlier->kind == shape->kind &&
            place_geometry(source, earlier->from_mesh, on_body, &shape->fitted)) {
            *found = *earlier;
            return true;
        }
    }
    return false;
}

bool bake_collider(import_job *job, level *made, collider *shape, affine on_body, bool is_moving) {
    baking chosen = {.kind = shape->kind, .from_mesh = AFFINE_IDENTITY};
    shape->fitted = rtk_box((rtk_vec3){RTK_ONE, RTK_ONE, RTK_ONE});
    if (!find_baking(shape, on_body, &chosen)) {
        if (shape->kind == RTK_SHAPE_HEIGHT_FIELD) {
            shape->fitted.pose.position = xyz_to_fixed(on_body.origin);
        } else {
            bool must_be_near = is_moving || shape->kind == RTK_SHAPE_HULL;
            chosen.from_mesh = choose_frame(shape->mesh, on_body, must_be_near, &shape->fitted);
        }
        if (!bake(job, made, shape, &chosen)) {
            return false;
        }
        LIST_ADD(job, &shape->mesh->bakings, chosen);
    }
    shape->fitted.geometry.kind = chosen.baked != NULL ? shape->kind : RTK_SHAPE_NONE;
    shape->fitted.geometry.baked = chosen.baked;
    made->result->triangles += chosen.triangles;
    made->result->hulls += shape->kind == RTK_SHAPE_HULL;
    return true;
}
