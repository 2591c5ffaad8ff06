/* Rounds a level to fixed point. Each body's pose is rounded first, and its shapes are placed
 * against that rounded pose, so that the errors do not add up. */
#include <string.h>

#include <retick/rotation.h>

#include "tools/import/bake.h"
#include "tools/import/primitives.h"

typedef struct fitter {
    import_job *job;
    level *made;
    extent bounds;
} fitter;

/* A mesh's own points are visited only if its box might widen `known`. */
static extent bounds_with(const collider *shape, extent known) {
    if (is_primitive(shape->kind)) {
        return extent_union(known, primitive_bounds(shape));
    }
    extent loose = extent_after(shape->place, shape->mesh->bounds);
    if (shape->mesh->field != NULL || extent_holds(known, loose)) {
        return extent_union(known, loose);
    }
    size_t count = shape->kind == RTK_SHAPE_HULL ? mesh_point_count(shape->mesh)
                                                 : 3 * shape->mesh->faces.count;
    for (size_t i = 0; i < count; i++) {
        known = extent_with(known, affine_point(shape->place, mesh_point(shape->mesh, i)));
    }
    return known;
}

/* Gives a collider a kind that the engine takes there. Returns whether anything is left of it. */
static bool settle(import_job *job, const item *body, collider *shape) {
    xyz scale = affine_scale(shape->place);
    bool is_flattened = affine_determinant(shape->place) == 0;
    if (xyz_largest(scale) == 0 || (is_flattened && is_primitive(shape->kind))) {
        job_warn(job, "left out shapes that are scaled to nothing", 1, shape->name);
        return false;
    }
    if (is_primitive(shape->kind)) {
        primitive_settle(job, shape);
        return true;
    }
    if (shape->kind == RTK_SHAPE_MESH &&
        (body->type == RTK_BODY_DYNAMIC || keys_make_sensor(&shape->keys))) {
        shape->kind = RTK_SHAPE_HULL;
        job_warn(job, "made hulls of meshes that are dynamic or sensors", 1, shape->name);
    }
    if (shape->kind == RTK_SHAPE_MESH) {
        job_warn(job, "left out the vertices of points and lines", shape->mesh->loose_points.count,
                 shape->name);
    }
    return shape->kind == RTK_SHAPE_HULL ||
           shape->mesh->faces.count + shape->mesh->field_triangles > 0;
}

static bool check_range(const fitter *work, const collider *shape, extent *bounds) {
    if (shape->kind == RTK_SHAPE_HULL && mesh_point_count(shape->mesh) == 0) {
        return job_fail_in(work->job, shape->name, "no hull can be made of a mesh with no points");
    }
    *bounds = bounds_with(shape, *bounds);
    double reach = extent_reach(*bounds);
    return (reach <= RTK_WORLD_EXTENT && xyz_is_finite(shape->half)) ||
           job_fail_in(work->job, shape->name,
                       "it reaches %.6g m from the origin, beyond the world's edge at %d m; move "
                       "it, or give --scale if the file is not in metres",
                       reach, RTK_WORLD_EXTENT);
}

/* Removes the colliders of which nothing is left, and checks the others. */
static bool settle_all(const fitter *work, item *body, extent *bounds) {
    size_t kept = 0;
    for (size_t i = 0; i < body->colliders.count; i++) {
        collider *shape = &body->colliders.items[i];
        if (!settle(work->job, body, shape)) {
            continue;
        }
        if (!check_range(work, shape, bounds)) {
            return false;
        }
        body->colliders.items[kept++] = *shape;
    }
    body->colliders.count = kept;
    return true;
}

/* A body keeps its object's origin, unless its shapes are far from that. Returns the way from the
 * world to the body as a scene's reader will place it. */
static affine fit_pose(item *body) {
    affine frame = affine_rigid(body->frame);
    affine to_frame = affine_inverse(frame);
    extent box = EXTENT_EMPTY;
    for (size_t i = 0; i < body->colliders.count; i++) {
        const collider *shape = &body->colliders.items[i];
        extent own =
            is_primitive(shape->kind) ? extent_around((xyz){0}, shape->half) : shape->mesh->bounds;
        box = extent_union(box, extent_after(affine_after(to_frame, shape->place), own));
    }
    if (body->colliders.count > 0) {
        bool is_outside = xyz_largest(frame.origin) > RTK_WORLD_EXTENT;
        frame.origin =
            affine_point(frame, is_outside ? extent_center(box)
                                           : origin_for(box, body->type != RTK_BODY_STATIC));
    }
    body->pose = (rtk_pose){xyz_to_fixed(frame.origin), affine_rotation(body->frame)};
    frame.origin = xyz_from_fixed(body->pose.position);
    return affine_inverse(frame);
}

/* These keys are in the frame of their object, and a scene wants them in that of the shape. The two
 * differ where a rotation was baked in. A value that is no vector is left for the reader to refuse.
 */
static void turn_vector_keys(const fitter *work, collider *shape, affine to_body) {
    static const char *const keys[] = {"surface_velocity", "one_way"};
    affine object_axes = affine_rigid(object_frame(work->made, shape->source));
    affine to_shape = affine_inverse(affine_from_pose(shape->fitted.pose, (xyz){1, 1, 1}));
    rtk_quat turn = rounded_rotation(affine_after(to_shape, affine_after(to_body, object_axes)));
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        rtk_vec3 given;
        if (keys_find_vector(&shape->keys, keys[i], &given)) {
            keys_set(work->job, &shape->keys, keys[i],
                     vector_text(work->job, rtk_quat_rotate(turn, given)));
        }
    }
}

static bool fit_colliders(const fitter *work, item *body, affine to_body) {
    size_t kept = 0;
    for (size_t i = 0; i < body->colliders.count; i++) {
        collider *shape = &body->colliders.items[i];
        affine on_body = affine_after(to_body, shape->place);
        if (is_primitive(shape->kind)) {
            shape->fitted = primitive_fit(work->job, shape);
            shape->fitted.pose =
                (rtk_pose){xyz_to_fixed(on_body.origin), rounded_rotation(on_body)};
        } else if (!bake_collider(work->job, work->made, shape, on_body,
                                  body->type != RTK_BODY_STATIC)) {
            return false;
        }
        turn_vector_keys(work, shape, to_body);
        shape->fitted.sensor = keys_make_sensor(&shape->keys);
        if (shape->fitted.geometry.kind != RTK_SHAPE_NONE) {
            body->colliders.items[kept++] = *shape;
        }
    }
    body->colliders.count = kept;
    return true;
}

/* What the engine makes of a body's shapes. If it refuses them, so will the scene's reader. */
static rtk_inertia derived_inertia(import_job *job, const item *body) {
    rtk_shape_def *shapes = job_allocate(job, body->colliders.count, sizeof *shapes);
    for (size_t i = 0; i < body->colliders.count; i++) {
        shapes[i] = body->colliders.items[i].fitted;
    }
    rtk_world_def world_def = rtk_world_defaults();
    rtk_body_def def = rtk_body_defaults();
    rtk_world *world = NULL;
    if (rtk_world_create(&world_def, &world) == RTK_OK &&
        rtk_body_create(world, &def, shapes, (uint32_t)body->colliders.count, &def.id) == RTK_OK) {
        rtk_body_get_properties(world, def.id, &def.properties);
    }
    rtk_world_destroy(world);
    return def.properties.inertia;
}

static void fit_inertia(import_job *job, item *body, affine to_body) {
    if (!body->inertia.is_given || keys_find(&body->keys, "gyration") != NULL) {
        return;
    }
    affine frame = affine_after(to_body, body->inertia.frame);
    rtk_inertia inertia = {.axes = rounded_rotation(frame),
                           .radii = xyz_to_fixed(body->inertia.radii)};
    if (xyz_largest(body->inertia.radii) == 0) {
        inertia = derived_inertia(job, body);
    }
    keys_set(job, &body->keys, "gyration", vector_text(job, inertia.radii));
    keys_set(job, &body->keys, "center", vector_text(job, xyz_to_fixed(frame.origin)));
    keys_set(job, &body->keys, "axes", rotation_text(job, inertia.axes));
}

static bool fit_item(fitter *work, item *fitted, bool *is_kept) {
    bool had_shapes = fitted->colliders.count > 0;
    extent bounds = work->bounds;
    if (!settle_all(work, fitted, &bounds)) {
        return false;
    }
    if (!had_shapes && xyz_largest(fitted->frame.origin) > RTK_WORLD_EXTENT) {
        job_warn(work->job, "left out markers beyond the world's edge", 1, fitted->name);
        return fitted->kind == ITEM_MARKER ||
               job_fail_in(work->job, fitted->name, "it is beyond the world's edge");
    }
    affine to_body = fit_pose(fitted);
    if (!fit_colliders(work, fitted, to_body)) {
        return false;
    }
    fit_inertia(work->job, fitted, to_body);
    *is_kept = !had_shapes || fitted->colliders.count > 0;
    work->bounds = *is_kept ? bounds : work->bounds;
    return true;
}

bool fit_level(import_job *job, level *made) {
    fitter work = {job, made, EXTENT_EMPTY};
    size_t kept = 0;
    for (size_t i = 0; i < made->items.count; i++) {
        bool is_kept = false;
        if (!fit_item(&work, &made->items.items[i], &is_kept)) {
            return false;
        }
        made->items.items[kept] = made->items.items[i];
        kept += is_kept;
    }
    made->items.count = kept;
    xyz least = work.bounds.least;
    xyz greatest = work.bounds.greatest;
    const double corners[2][3] = {{least.x, least.y, least.z},
                                  {greatest.x, greatest.y, greatest.z}};
    memcpy(made->result->bounds, corners, sizeof corners);
    return least.x <= greatest.x ||
           job_fail(job, "it has nothing solid: no physics shape, and no triangle with an area");
}
