/* The contact points of a hull and a polyhedron or a capsule.
 *
 * Each shape offers the face that it would lie on. The one that is more nearly square to the normal
 * is the window, and the other is clipped to it along the normal. The corners that are left are
 * measured along the normal too. So faces, edges and vertices all meet in the one way, and the
 * points do not jump as one case turns into another. */
#include "engine/collide/hull_pair.h"
#include "engine/collide/polygon.h"

enum {
    /* A capsule that lies along an edge may overhang it by this share of its radius. */
    OVERHANG_SHARE = 16,
};

/* One shape's face. Directions are in the reference shape's axes. */
typedef struct offered_face {
    const polyhedron *shape;
    bool is_incident;
    uint32_t facet;
    triple towards;    /* the normal or its negative, towards the other shape */
    int64_t alignment; /* of the facet with that */
} offered_face;

static offered_face offer(const hull_pair *pair, bool is_incident, triple normal) {
    const polyhedron *shape = is_incident ? &pair->incident : &pair->reference;
    triple towards = is_incident ? triple_negate(normal) : normal;
    triple own = is_incident ? triple_to_local(&pair->axes, towards) : towards;
    uint32_t facet = rtk_supporting_facet(shape, own);
    return (offered_face){shape, is_incident, facet, towards,
                          triple_dot(polyhedron_normal(shape, facet), own)};
}

/* All the points here are from the incident shape's centre. */
static void find_outline(const hull_pair *pair, const offered_face *face, convex_polygon *outline) {
    outline->count = rtk_face_outline(face->shape, face->facet, outline->corners);
    for (triple *corner = outline->corners; corner < outline->corners + outline->count; corner++) {
        *corner = face->is_incident ? triple_to_world(&pair->axes, *corner)
                                    : triple_sub(*corner, pair->offset);
    }
}

static facet_plane placed_plane(const hull_pair *pair, const offered_face *face, uint32_t facet) {
    facet_plane plane = polyhedron_plane(face->shape, facet);
    if (face->is_incident) {
        plane.normal = triple_to_world(&pair->axes, plane.normal);
    } else {
        plane.offset -= triple_dot(pair->offset, plane.normal);
    }
    return plane;
}

/* Raises each point's separation to its height, along the normal, over the window's facets. */
static void measure_heights(const hull_pair *pair, const offered_face *window, local_point *points,
                            uint32_t count) {
    uint32_t facet = window->facet;
    do {
        facet_plane plane = placed_plane(pair, window, facet);
        int64_t cosine = max64(triple_dot(plane.normal, window->towards), LEAST_WINDOW_COSINE);
        for (uint32_t i = 0; i < count; i++) {
            int64_t height = over_unit(height_over_plane(&plane, points[i].anchor), cosine);
            points[i].separation = max64(points[i].separation, height);
        }
        facet = window->shape->surface->facets[facet].next_in_face;
    } while (facet != window->facet);
}

typedef struct clipping {
    const solid_pair *pair;
    const separating_axis *at;
    hull_pair hulls;
    int64_t margin;
    offered_face window;
    offered_face subject;   /* unless that is a capsule's segment */
    convex_polygon outline; /* of the window */
    uint32_t count;
    local_point points[MAX_POLYGON_CORNERS + 1];
} clipping;

static void choose_window(clipping *job) {
    offered_face reference = offer(&job->hulls, false, job->at->normal);
    offered_face incident =
        are_polyhedra(job->pair) ? offer(&job->hulls, true, job->at->normal) : reference;
    bool swap = incident.alignment > reference.alignment;
    job->window = swap ? incident : reference;
    job->subject = swap ? reference : incident;
    find_outline(&job->hulls, &job->window, &job->outline);
}

static void find_subject(const clipping *job, convex_polygon *subject) {
    if (are_polyhedra(job->pair)) {
        find_outline(&job->hulls, &job->subject, subject);
        return;
    }
    subject->count = 2;
    subject->corners[0] = triple_along(job->pair->incident_axes[1], job->pair->incident_half.at[1]);
    subject->corners[1] = triple_negate(subject->corners[0]);
}

/* Lists the corners that are within the margin, as points of the incident shape's surface. */
static void clip(clipping *job, int64_t overhang) {
    convex_polygon room[2];
    find_subject(job, &room[0]);
    const convex_polygon *clipped =
        rtk_clip_polygon(&job->outline, job->window.towards, overhang, room);
    int64_t radius = job->pair->incident_radius;
    local_point *points = job->points;
    for (uint32_t i = 0; i < clipped->count; i++) {
        points[i] = (local_point){clipped->corners[i], job->at->gap + radius};
    }
    measure_heights(&job->hulls, &job->window, points, clipped->count);

    job->count = 0;
    for (uint32_t i = 0; i < clipped->count; i++) {
        int64_t separation = points[i].separation - radius;
        if (separation <= job->margin) {
            int64_t to_surface = job->window.is_incident ? separation : -radius;
            points[job->count++] = (local_point){
                triple_advance(points[i].anchor, job->at->normal, to_surface), separation};
        }
    }
}

/* How far any point lies outside the box around the window. */
static int64_t furthest_astray(const clipping *job) {
    triple low = job->outline.corners[0];
    triple high = low;
    for (uint32_t i = 1; i < job->outline.count; i++) {
        for (int axis = 0; axis < 3; axis++) {
            low.at[axis] = min64(low.at[axis], job->outline.corners[i].at[axis]);
            high.at[axis] = max64(high.at[axis], job->outline.corners[i].at[axis]);
        }
    }
    int64_t furthest = 0;
    for (const local_point *point = job->points; point < job->points + job->count; point++) {
        int64_t to_window = job->window.is_incident ? 0 : -point->separation;
        triple at = triple_advance(point->anchor, job->at->normal, to_window);
        for (int axis = 0; axis < 3; axis++) {
            furthest =
                max64(furthest, max64(low.at[axis] - at.at[axis], at.at[axis] - high.at[axis]));
        }
    }
    return furthest;
}

static int64_t least_separation_of(const clipping *job) {
    int64_t least = INT64_MAX;
    for (uint32_t i = 0; i < job->count; i++) {
        least = min64(least, job->points[i].separation);
    }
    return least;
}

void rtk_hull_manifold(const solid_pair *pair, const separating_axis *at, int64_t margin,
                       local_manifold *result) {
    clipping job; /* its arrays are large, and start empty */
    job.pair = pair;
    job.at = at;
    job.hulls = hull_pair_at(pair, at->offset);
    job.margin = margin;
    job.count = 0;
    choose_window(&job);

    /* A little overhang spares faces that are stacked true from being cut. But past a sharp corner
     * of the window, a point can be near both its sides and yet far from it. */
    int64_t noise = 4 * noise_of(&job.hulls);
    int64_t tolerance = noise + pair->preference + pair->incident_radius / OVERHANG_SHARE;
    if (job.window.alignment >= LEAST_WINDOW_COSINE) {
        clip(&job, tolerance);
        if (furthest_astray(&job) > tolerance) {
            clip(&job, 0);
        }
    }

    /* The faces miss the deepest point where corners meet, or on the ridge of a face. */
    if (least_separation_of(&job) > at->gap + noise + pair->preference / 4) {
        job.points[job.count++] = (local_point){at->anchor, at->gap};
    }
    rtk_reduce_points(job.points, job.count, tolerance, result);
    rtk_keep_deepest_point(job.points, job.count, LEAST_DIP >> pair->shift, result);
}
