/* Ear clipping (Meisters). An ear is a convex corner whose triangle holds no other corner. Cutting
 * one off leaves a smaller polygon, which has an ear too unless it crosses itself. Sides are judged
 * along the polygon's mean normal, by Newell's method. A convex polygon becomes a fan. */
#include "tools/import/polygon.h"

typedef struct ring {
    polygon_corner *at;
    size_t count;
    size_t not_convex; /* only such corners can spoil an ear */
    xyz normal;
} ring;

/* Positive if the way from a through b to c turns left. */
static double turn(const ring *polygon, xyz a, xyz b, xyz c) {
    return xyz_dot(xyz_cross(xyz_sub(b, a), xyz_sub(c, a)), polygon->normal);
}

static double turn_at(const ring *polygon, const polygon_corner *corner) {
    return turn(polygon, corner->before->position, corner->position, corner->after->position);
}

static bool coincide(xyz a, xyz b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

static void classify(ring *polygon, polygon_corner *corner) {
    polygon->not_convex -= !corner->is_convex;
    corner->is_convex = turn_at(polygon, corner) > 0;
    polygon->not_convex += !corner->is_convex;
}

/* A corner that lies on the cut spoils it too, or a gap would open there. One at the very place of
 * the triangle's own does not: a polygon with a hole passes twice through some. */
static bool is_ear(const ring *polygon, const polygon_corner *tip) {
    if (!tip->is_convex || polygon->not_convex == 0) {
        return tip->is_convex;
    }
    xyz a = tip->before->position;
    xyz b = tip->position;
    xyz c = tip->after->position;
    for (const polygon_corner *other = tip->after->after; other != tip->before;
         other = other->after) {
        xyz p = other->position;
        if (!other->is_convex && turn(polygon, c, a, p) >= 0 && turn(polygon, a, b, p) >= 0 &&
            turn(polygon, b, c, p) >= 0 && !coincide(p, a) && !coincide(p, b) && !coincide(p, c)) {
            return false;
        }
    }
    return true;
}

static bool find_ear(ring *polygon) {
    for (size_t tried = 0; tried < polygon->count; tried++) {
        const polygon_corner *corner = polygon->at;
        /* A corner that is given twice, or the tip of a spike, goes as a triangle of no area. */
        if (coincide(corner->position, corner->after->position) ||
            coincide(corner->before->position, corner->after->position) ||
            is_ear(polygon, corner)) {
            return true;
        }
        polygon->at = corner->after;
    }
    return false;
}

static face cut_corner(ring *polygon, uint8_t material) {
    polygon_corner *tip = polygon->at;
    tip->before->after = tip->after;
    tip->after->before = tip->before;
    polygon->not_convex -= !tip->is_convex;
    polygon->count--;
    polygon->at = tip->after;
    classify(polygon, tip->before);
    classify(polygon, tip->after);
    return (face){{tip->before->position, tip->position, tip->after->position}, material};
}

static ring link_corners(polygon_corner *corners, size_t count) {
    ring polygon = {.at = &corners[1], .count = count};
    for (size_t i = 0; i < count; i++) {
        corners[i].before = &corners[(i + count - 1) % count];
        corners[i].after = &corners[(i + 1) % count];
        corners[i].is_convex = true;
        xyz from = xyz_sub(corners[i].position, corners[0].position);
        xyz to = xyz_sub(corners[i].after->position, corners[0].position);
        polygon.normal = xyz_add(polygon.normal, xyz_cross(from, to));
    }
    for (size_t i = 0; i < count; i++) {
        classify(&polygon, &corners[i]);
    }
    return polygon;
}

void mesh_add_polygon(import_job *job, mesh *to, polygon_corner *corners, size_t count,
                      uint8_t material) {
    ring polygon = link_corners(corners, count);
    while (polygon.count > 3 && find_ear(&polygon)) {
        mesh_add_face(job, to, cut_corner(&polygon, material));
    }
    /* The last triangle; or a fan, if what remains has no ear. */
    bool is_folded = false;
    while (polygon.count > 2) {
        is_folded |=
            turn_at(&polygon, polygon.at) < -1e-6 * xyz_dot(polygon.normal, polygon.normal);
        mesh_add_face(job, to, cut_corner(&polygon, material));
    }
    job_warn(job, "guessed at polygons that cross themselves", is_folded, to->name);
}
