/* From a hull's triangles to its facets, sides, faces and support map. */
#include "engine/base/memory.h"
#include "engine/shape/hull.h"

enum {
    /* Facets within about 2 degrees of a larger one are part of its face. */
    SAME_FACE_COSINE = UNIT_ONE - UNIT_ONE / 1600
};

typedef struct facet_draft {
    uint64_t vertices; /* a bit each */
    int64_t size;      /* of its first triangle */
    vec3 normal;
} facet_draft;

typedef struct facet_list {
    uint32_t count;
    facet_draft items[MAX_FACETS];
} facet_list;

/* The arrays of a hull_surface, while they are written. */
typedef struct surface_draft {
    const triangulation *hull;
    facet_list found;
    support_cell *support_map;
    hull_facet *facets;
    rtk_vec3 *vertices;
    hull_side *sides;
    uint16_t *first_leaving;
    uint8_t *corners;
    uint32_t side_count;
    uint32_t corner_count;
} surface_draft;

static uint64_t bit_for(uint32_t vertex) {
    return UINT64_C(1) << vertex;
}

/* The first facet but `other_than` that has all those vertices, or the count if none has. */
static uint32_t facet_with(const facet_list *list, uint64_t vertices, uint32_t other_than) {
    uint32_t i = 0;
    while (i < list->count && (i == other_than || (vertices & ~list->items[i].vertices) != 0)) {
        i++;
    }
    return i;
}

static void find_facets(const triangulation *hull, facet_list *list) {
    list->count = 0;
    for (uint32_t i = 0; i < hull->triangle_count; i++) {
        const hull_triangle *t = &hull->triangles[i];
        uint64_t corners = bit_for(t->corners[0]) | bit_for(t->corners[1]) | bit_for(t->corners[2]);
        if (facet_with(list, corners, MAX_FACETS) == list->count) {
            facet_draft *made = &list->items[list->count++];
            made->vertices = rtk_coplanar_points(hull, t);
            made->normal = triple_narrow(triple_direction(rtk_area_vector(hull, t), &made->size));
        }
    }
}

/* A corner lies in three facets or more. */
uint64_t rtk_find_corners(const triangulation *hull) {
    facet_list list;
    find_facets(hull, &list);
    uint64_t once = 0;
    uint64_t twice = 0;
    uint64_t thrice = 0;
    for (uint32_t i = 0; i < list.count; i++) {
        thrice |= twice & list.items[i].vertices;
        twice |= once & list.items[i].vertices;
        once |= list.items[i].vertices;
    }
    return thrice;
}

/* The corner that follows `from`: seen along the normal's main axis, none is to the right of it,
 * or straight beyond it. */
static uint32_t next_corner(const rtk_vec3 *points, uint64_t vertices, triple normal,
                            uint32_t from) {
    int axis = triple_main_axis(normal);
    uint32_t best = from;
    for (uint64_t left = vertices; left != 0; left &= left - 1) {
        triple ahead = steps_between(points[from], points[best]);
        triple other = steps_between(points[from], points[lowest_bit(left)]);
        int64_t turn = signed_like(exact_cross(ahead, other).at[axis], normal.at[axis]);
        if (turn < 0 || (turn == 0 && triple_largest(other) > triple_largest(ahead))) {
            best = lowest_bit(left);
        }
    }
    return best;
}

/* Gift wrapping: lists the outermost of some vertices anticlockwise about a normal, and counts
 * them. It starts from the one that is least across the normal's main axis. */
static uint8_t wrap(const rtk_vec3 *points, uint64_t vertices, vec3 normal, uint8_t *outline) {
    int axis = triple_main_axis(triple_of(normal));
    uint32_t at = lowest_bit(vertices);
    for (uint64_t left = vertices; left != 0; left &= left - 1) {
        triple step = steps_between(points[at], points[lowest_bit(left)]);
        int64_t across = step.at[next_axis(axis)];
        at = (across != 0 ? across : step.at[previous_axis(axis)]) < 0 ? lowest_bit(left) : at;
    }
    uint8_t count = 0;
    for (uint64_t listed = 0; (listed & bit_for(at)) == 0;) {
        listed |= bit_for(at);
        outline[count++] = (uint8_t)at;
        at = next_corner(points, vertices, triple_of(normal), at);
    }
    return count;
}

static void add_facet(surface_draft *draft, uint32_t facet) {
    const facet_draft *found = &draft->found.items[facet];
    uint8_t ring[RTK_MAX_HULL_VERTICES];
    uint8_t count = wrap(draft->vertices, found->vertices, found->normal, ring);
    triple corner =
        steps_between((rtk_vec3){0, 0, 0}, draft->vertices[lowest_bit(found->vertices)]);
    draft->facets[facet] = (hull_facet){.offset = triple_dot_wide(corner, triple_of(found->normal)),
                                        .normal = found->normal,
                                        .first_side = (uint16_t)draft->side_count,
                                        .side_count = count};
    for (uint32_t i = 0; i < count; i++) {
        uint8_t from = ring[i];
        uint8_t to = ring[(i + 1) % count];
        uint32_t neighbour = facet_with(&draft->found, bit_for(from) | bit_for(to), facet);
        draft->sides[draft->side_count] =
            (hull_side){from, to, (uint8_t)facet, (uint8_t)neighbour, draft->first_leaving[from]};
        draft->first_leaving[from] = (uint16_t)draft->side_count++;
    }
}

static bool is_in_a_face(const hull_facet *facet) {
    return facet->corner_count > 0;
}

static void add_face(surface_draft *draft, uint32_t seed) {
    hull_facet *facets = draft->facets;
    uint64_t vertices = draft->found.items[seed].vertices;
    facets[seed].next_in_face = (uint8_t)seed;
    for (uint32_t i = 0; i < draft->found.count; i++) {
        if (i != seed && !is_in_a_face(&facets[i]) &&
            vec3_dot(facets[i].normal, facets[seed].normal) > SAME_FACE_COSINE) {
            vertices |= draft->found.items[i].vertices;
            facets[i].next_in_face = facets[seed].next_in_face;
            facets[seed].next_in_face = (uint8_t)i;
        }
    }
    uint8_t count =
        wrap(draft->vertices, vertices, facets[seed].normal, draft->corners + draft->corner_count);
    for (uint32_t i = seed; !is_in_a_face(&facets[i]); i = facets[i].next_in_face) {
        facets[i].first_corner = (uint16_t)draft->corner_count;
        facets[i].corner_count = count;
    }
    draft->corner_count += count;
}

/* The largest facet that is in no face yet, or MAX_FACETS. */
static uint32_t next_seed(const surface_draft *draft) {
    uint32_t seed = MAX_FACETS;
    int64_t largest = -1;
    for (uint32_t i = 0; i < draft->found.count; i++) {
        if (!is_in_a_face(&draft->facets[i]) && draft->found.items[i].size > largest) {
            largest = draft->found.items[i].size;
            seed = i;
        }
    }
    return seed;
}

/* A square of cells on one face of the cube of directions. See cell_of(). */
typedef struct cell_block {
    int cube_face;
    int row;
    int column;
    int width;
} cell_block;

/* Whether a step leads forwards in every direction of a block. */
static bool leads_throughout(triple step, cell_block block) {
    const int half = CELLS_ACROSS / 2;
    int axis = block.cube_face / 2;
    int64_t u = step.at[next_axis(axis)];
    int64_t v = step.at[previous_axis(axis)];
    int64_t least = step.at[axis] * (block.cube_face % 2 == 0 ? half : -half);
    least += u * (block.row - half) + min64(u, 0) * block.width;
    least += v * (block.column - half) + min64(v, 0) * block.width;
    return least > 0;
}

/* A vertex is left out only if another is ahead of it in all the block's directions. */
static uint64_t unbeaten(const rtk_vec3 *points, uint64_t vertices, cell_block block) {
    for (uint64_t left = vertices; left != 0; left &= left - 1) {
        uint32_t vertex = lowest_bit(left);
        for (uint64_t rivals = vertices; rivals != 0; rivals &= rivals - 1) {
            if (leads_throughout(steps_between(points[vertex], points[lowest_bit(rivals)]),
                                 block)) {
                vertices &= ~bit_for(vertex);
                break;
            }
        }
    }
    return vertices;
}

static support_cell cell_with(uint64_t vertices) {
    support_cell cell = {{0}};
    for (int i = 0; i < CELL_VERTICES; i++) {
        cell.vertices[i] = vertices != 0 ? (uint8_t)lowest_bit(vertices) : cell.vertices[0];
        vertices &= vertices - 1;
    }
    return vertices == 0 ? cell : (support_cell){{CROWDED_CELL}};
}

/* Each quarter of a block need only look at the vertices that the whole has left. */
static void map_block(surface_draft *draft, uint64_t vertices, cell_block block) {
    vertices = unbeaten(draft->vertices, vertices, block);
    if (block.width == 1) {
        int row = block.cube_face * CELLS_ACROSS + block.row;
        draft->support_map[row * CELLS_ACROSS + block.column] = cell_with(vertices);
        return;
    }
    int half = block.width / 2;
    for (int quarter = 0; quarter < 4; quarter++) {
        map_block(draft, vertices,
                  (cell_block){block.cube_face, block.row + quarter / 2 * half,
                               block.column + quarter % 2 * half, half});
    }
}

/* The arrays follow the hull in falling order of alignment. Euler's formula counts the sides. */
static baked_hull *allocate_hull(surface_draft *draft, const rtk_allocator *allocator) {
    size_t vertices = draft->hull->point_count;
    size_t facets = draft->found.count;
    size_t sides = 2 * (vertices + facets - 2);
    size_t size = sizeof(baked_hull) + SUPPORT_CELLS * sizeof(support_cell) +
                  facets * sizeof(hull_facet) + vertices * (sizeof(rtk_vec3) + sizeof(uint16_t)) +
                  sides * (sizeof(hull_side) + sizeof(uint8_t));
    baked_hull *made = rtk_allocate(allocator, 1, size);
    if (made != NULL) {
        draft->facets = (void *)(made + 1);
        draft->vertices = (void *)(draft->facets + facets);
        draft->sides = (void *)(draft->vertices + vertices);
        draft->first_leaving = (void *)(draft->sides + sides);
        draft->support_map = (void *)(draft->first_leaving + vertices);
        draft->corners = (void *)(draft->support_map + SUPPORT_CELLS);
    }
    return made;
}

baked_hull *rtk_build_surface(const triangulation *hull, const rtk_allocator *allocator) {
    surface_draft draft = {.hull = hull};
    find_facets(hull, &draft.found);
    baked_hull *made = allocate_hull(&draft, allocator);
    if (made == NULL) {
        return NULL;
    }
    for (uint32_t i = 0; i < hull->point_count; i++) {
        draft.vertices[i] = hull->points[i];
        draft.first_leaving[i] = NO_SIDE;
    }
    for (uint32_t i = 0; i < draft.found.count; i++) {
        add_facet(&draft, i);
    }
    for (uint32_t seed = next_seed(&draft); seed != MAX_FACETS; seed = next_seed(&draft)) {
        add_face(&draft, seed);
    }
    for (int cube_face = 0; cube_face < 6; cube_face++) {
        map_block(&draft, all_points(hull), (cell_block){cube_face, 0, 0, CELLS_ACROSS});
    }
    made->surface = (hull_surface){.vertex_count = hull->point_count,
                                   .facet_count = draft.found.count,
                                   .side_count = draft.side_count,
                                   .vertices = draft.vertices,
                                   .facets = draft.facets,
                                   .sides = draft.sides,
                                   .first_leaving = draft.first_leaving,
                                   .corners = draft.corners,
                                   .support_map = draft.support_map};
    return made;
}
