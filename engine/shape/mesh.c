/* A mesh as a shape: its triangles along a ray, and within a box. */
#include "engine/shape/mesh.h"

#include "engine/shape/beam.h"

static const triangle_mesh *mesh_of(const triangle_set *set) {
    return (const triangle_mesh *)(const void *)set;
}

static ALWAYS_INLINE void get_triangle(const triangle_mesh *mesh, uint32_t part,
                                       stored_triangle *stored) {
    const mesh_triangle *triangle = &mesh->triangles[part];
    get_corners(mesh->vertices, triangle, stored->corners);
    stored->normal = mesh->normals[part];
    stored->material = triangle->material;
    stored->internal_edges = triangle->marks & ALL_THREE;
    stored->internal_corners = triangle->marks >> CORNER_MARKS_SHIFT & ALL_THREE;
    stored->bends = triangle->bends;
}

uint32_t rtk_get_mesh_triangle(const triangle_set *set, uint32_t part, stored_triangle *triangle) {
    get_triangle(mesh_of(set), part, triangle);
    memcpy(triangle->vertices, mesh_of(set)->triangles[part].corners, sizeof triangle->vertices);
    return mesh_of(set)->sources[part];
}

static void try_leaf(void *context, uint32_t first, uint32_t end) {
    beam *b = context;
    const triangle_mesh *mesh = mesh_of(set_of(b->target));

    /* All are read before any is tried, so that their cache misses overlap. */
    rtk_vec3 corners[LEAF_SIZE][3];
    prefetch(&mesh->normals[first], 1);
    prefetch(&mesh->sources[first], 1);
    for (uint32_t part = first; part < end; part++) {
        get_corners(mesh->vertices, &mesh->triangles[part], corners[part - first]);
    }
    for (uint32_t part = first; part < end; part++) {
        rtk_try_triangle(b, corners[part - first], part);
    }
}

static bool enter(const solid *s, const local_ray *ray, ray_entry *entry) {
    beam b;
    rtk_aim_beam(s, ray, &b);
    rtk_mesh_tree_cast(&mesh_of(set_of(s))->tree, &b.path, try_leaf, &b);
    return rtk_beam_entry(&b, entry);
}

/* A scale can make a sliver, or unmake one. */
static bool arrive_scaled(const triangle_mesh *mesh, uint32_t part, part_cursor *at) {
    stored_triangle triangle;
    rtk_vec3 scaled[3];
    get_triangle(mesh, part, &triangle);
    scale_corners(at->shape, triangle.corners, scaled);
    rtk_arrive_at(at, part, &triangle);
    return !is_sliver(scaled);
}

/* As rtk_arrive_at(), but this is the walk's hot path. False for a sliver. */
static ALWAYS_INLINE bool arrive(const triangle_mesh *mesh, uint32_t part,
                                 const rtk_vec3 corners[3], part_cursor *at) {
    const mesh_triangle *stored = &mesh->triangles[part];
    solid_triangle *placed = &at->triangle.triangle;
    move_triangle(&at->triangle, at->shape, at->walk.turned, corners, mesh->set.baked.center);
    placed->normal = mesh->normals[part];
    placed->internal_edges = stored->marks & ALL_THREE;
    placed->internal_corners = stored->marks >> CORNER_MARKS_SHIFT & ALL_THREE;
    placed->bends = stored->bends;
    placed->material = stored->material;
    at->number = part;
    return !is_marked_sliver(stored);
}

static ALWAYS_INLINE bool next_in_leaf(const triangle_mesh *mesh, part_cursor *at) {
    triangle_walk *walk = &at->walk;
    while (walk->tree.next < walk->tree.end) {
        uint32_t part = walk->tree.next++;
        rtk_vec3 corners[3];
        get_corners(mesh->vertices, &mesh->triangles[part], corners);
        if (cursor_reaches(at, corners) &&
            (walk->scaled ? arrive_scaled(mesh, part, at) : arrive(mesh, part, corners, at))) {
            return true;
        }
    }
    return false;
}

static ALWAYS_INLINE rtk_vec3 corner_of_cell(const cell_grid *grid, triple cell, int32_t beyond) {
    return (rtk_vec3){grid->origin.x + ((int32_t)cell.at[0] + beyond) * grid->cell_size.x,
                      grid->origin.y + ((int32_t)cell.at[1] + beyond) * grid->cell_size.y,
                      grid->origin.z + ((int32_t)cell.at[2] + beyond) * grid->cell_size.z};
}

/* This saves time, and no more: the fence would keep out each of the leaf's triangles too. */
static ALWAYS_INLINE bool is_leaf_fenced_out(const triangle_mesh *mesh, const part_cursor *at) {
    const mesh_node *node = &mesh->tree.nodes[at->walk.tree.leaf_node];
    const uint32_t lane = at->walk.tree.leaf_lane;
    rtk_vec3 low = corner_of_cell(&mesh->set.grid, lane_of(node->low, lane), 0);
    rtk_vec3 high = corner_of_cell(&mesh->set.grid, lane_of(node->high, lane), 1);
    if (at->walk.scaled) {
        low = scaled_point(at->shape, low);
        high = scaled_point(at->shape, high);
    }
    return keeps_out_box(at->fence, low, high);
}

/* The leaves that follow one in memory are its neighbours, and most likely come next. */
static ALWAYS_INLINE void prefetch_leaves(const triangle_mesh *mesh, uint32_t first) {
    prefetch(&mesh->triangles[first], 3);
    prefetch(&mesh->normals[first], 2);
}

static bool next_part(part_cursor *at) {
    const triangle_mesh *mesh = mesh_of(set_of(at->shape));
    if (!at->started) {
        if (!rtk_start_triangle_walk(at)) {
            return false;
        }
        rtk_tree_walk_start(&mesh->tree, &at->walk.cells, path_of(at), &at->walk.tree);
    }
    while (!next_in_leaf(mesh, at)) {
        if (!rtk_tree_walk_next(&mesh->tree, path_of(at), &at->walk.tree)) {
            return false;
        }
        prefetch_leaves(mesh, at->walk.tree.next);
        if (at->fence != NULL && is_leaf_fenced_out(mesh, at)) {
            at->walk.tree.next = at->walk.tree.end;
        }
    }
    return true;
}

const shape_type rtk_mesh_type = {
    .take_geometry = rtk_take_baked,
    .geometry = rtk_baked_geometry,
    .is_valid = rtk_set_is_valid,
    .measures = rtk_set_measures,
    .extents = rtk_set_extents,
    .enter = enter,
    .next_part = next_part,
    .part = rtk_set_part,
};
