/* Vertices are welded through a spatial hash, and repeated triangles are found in a hash set. In
 * both, an entry is one more than an index, and zero is none. */
#include "engine/shape/mesh_weld.h"

#include "fixed/scramble.h"

typedef struct welder {
    triangle_mesh *draft;
    fix16_t distance;
    int cell_bits;
    uint32_t mask;
    uint32_t *buckets; /* the latest kept vertex whose cell has that hash */
    uint32_t *earlier; /* by kept vertex: the one before it in its bucket */
} welder;

/* A table for that many items is at most half full, and has one more place than this. */
static uint32_t mask_for(uint32_t count) {
    return (UINT32_C(2) << bit_length(count)) - 1;
}

static uint32_t hash_of(uint32_t a, uint32_t b, uint32_t c) {
    return (uint32_t)scramble(((uint64_t)a << 32 | b) + c * GOLDEN_GAMMA);
}

/* Cells are offset by a third, so that round numbers do not lie on their borders. */
static vec3 cell_of(const welder *w, rtk_vec3 point, fix16_t nudge) {
    fix16_t offset = nudge + (1 << w->cell_bits) / 3;
    return (vec3){(point.x + offset) >> w->cell_bits, (point.y + offset) >> w->cell_bits,
                  (point.z + offset) >> w->cell_bits};
}

static uint32_t *bucket_of(const welder *w, vec3 cell) {
    return &w->buckets[hash_of((uint32_t)cell.x, (uint32_t)cell.y, (uint32_t)cell.z) & w->mask];
}

static uint32_t earliest_in_cell(const welder *w, vec3 cell, rtk_vec3 point, uint32_t earliest) {
    for (uint32_t entry = *bucket_of(w, cell); entry != 0; entry = w->earlier[entry - 1]) {
        if (entry - 1 < earliest &&
            fine3_within(side_between(point, w->draft->vertices[entry - 1]), w->distance)) {
            earliest = entry - 1;
        }
    }
    return earliest;
}

/* Returns the kept vertex for a point. It is the earliest in reach, so that two copies of one point
 * always get the same. */
static uint32_t weld(welder *w, rtk_vec3 point) {
    const uint32_t fresh = w->draft->vertex_count;
    const vec3 low = cell_of(w, point, -w->distance);
    const vec3 high = cell_of(w, point, w->distance);
    uint32_t kept = fresh;
    for (int32_t x = low.x; x <= high.x; x++) {
        for (int32_t y = low.y; y <= high.y; y++) {
            for (int32_t z = low.z; z <= high.z; z++) {
                kept = earliest_in_cell(w, (vec3){x, y, z}, point, kept);
            }
        }
    }
    if (kept == fresh) {
        uint32_t *bucket = bucket_of(w, cell_of(w, point, 0));
        w->earlier[fresh] = *bucket;
        *bucket = fresh + 1;
        w->draft->vertices[w->draft->vertex_count++] = point;
    }
    return kept;
}

bool rtk_weld_vertices(triangle_mesh *draft, const rtk_mesh_def *def,
                       const rtk_allocator *allocator, rtk_mesh_report *report) {
    /* A cell is at least four times the distance, so most points need look in few. */
    welder w = {.draft = draft,
                .distance = def->weld_distance,
                .cell_bits = bit_length((uint64_t)def->weld_distance) + 2,
                .mask = mask_for(def->vertex_count)};
    w.buckets = rtk_allocate(allocator, (size_t)w.mask + 1, sizeof *w.buckets);
    w.earlier = rtk_allocate(allocator, def->vertex_count, sizeof *w.earlier);
    uint32_t *entries = rtk_allocate(allocator, def->vertex_count, sizeof *entries);
    bool has_room = w.buckets != NULL && w.earlier != NULL && entries != NULL;
    uint32_t used = 0;
    draft->vertex_count = 0;
    for (uint32_t i = 0; has_room && i < draft->set.part_count; i++) {
        for (int corner = 0; corner < 3; corner++) {
            uint32_t *vertex = &draft->triangles[i].corners[corner];
            if (entries[*vertex] == 0) {
                entries[*vertex] = weld(&w, def->vertices[*vertex]) + 1;
                used++;
            }
            *vertex = entries[*vertex] - 1;
        }
    }
    report->welded_vertices = used - draft->vertex_count;
    RELEASE_ALL(allocator, w.buckets, w.earlier, entries);
    return has_room;
}

/* The corners in their order, from the lowest-numbered. */
static void list_from_lowest(const mesh_triangle *triangle, uint32_t listed[3]) {
    const uint32_t *corners = triangle->corners;
    int first = corners[1] < corners[0] ? 1 : 0;
    first = corners[2] < corners[first] ? 2 : first;
    listed[0] = corners[first];
    listed[1] = corners[next_axis(first)];
    listed[2] = corners[previous_axis(first)];
}

/* The place in the set that has a triangle like this one, or else is free for it. */
static uint32_t *place_of(const triangle_mesh *draft, const mesh_triangle *triangle, uint32_t *set,
                          uint32_t mask) {
    uint32_t wanted[3];
    list_from_lowest(triangle, wanted);
    uint32_t place = hash_of(wanted[0], wanted[1], wanted[2]) & mask;
    for (; set[place] != 0; place = (place + 1) & mask) {
        uint32_t there[3];
        list_from_lowest(&draft->triangles[set[place] - 1], there);
        if (memcmp(there, wanted, sizeof wanted) == 0) {
            break;
        }
    }
    return &set[place];
}

bool rtk_drop_needless_triangles(triangle_mesh *draft, const rtk_allocator *allocator,
                                 rtk_mesh_report *report) {
    const uint32_t mask = mask_for(draft->set.part_count);
    uint32_t *set = rtk_allocate(allocator, (size_t)mask + 1, sizeof *set);
    if (set == NULL) {
        return false;
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < draft->set.part_count; i++) {
        rtk_vec3 corners[3];
        get_corners(draft->vertices, &draft->triangles[i], corners);
        if (fine3_is_zero(area_vector(corners))) {
            report->degenerate_triangles++;
            continue;
        }
        uint32_t *place = place_of(draft, &draft->triangles[i], set, mask);
        if (*place != 0) {
            report->duplicate_triangles++;
            continue;
        }
        draft->triangles[kept] = draft->triangles[i];
        draft->sources[kept] = draft->sources[i];
        *place = ++kept;
    }
    draft->set.part_count = kept;
    rtk_release(allocator, set);
    return true;
}
