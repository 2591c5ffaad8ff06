/* The contact points of two boxes: a face clipped to a face, or an edge across an edge.
 *
 * Clipping is Sutherland and Hodgman's. The face on the separating axis is the window, and the
 * other box's face that looks most towards it is the subject. Either box may have the window. */
#include "engine/collide/pair.h"

enum {
    /* A cut adds one corner to a convex polygon. Rounding can dent one, but not past this. */
    MAX_CORNERS = 20,
    /* Edges whose normal is within 3 degrees of a face's are faces that lie nearly flat. */
    FLAT_COSINE = UNIT_ONE - UNIT_ONE / 730,
    /* Depths within about a 1024th of the polygon's width tie, so noise does not pick a corner. */
    TIE_BITS = 10,
};

/* A corner is two coordinates along the window, and a height above it. */
enum {
    HEIGHT = 2
};

typedef struct polygon {
    int count;
    triple corners[MAX_CORNERS];
} polygon;

/* One face of a box, in that box's frame. */
typedef struct face {
    int axis;
    int64_t side; /* 1 or -1 */
    triple half;  /* of the box, in the order of a corner's coordinates */
} face;

static ALWAYS_INLINE face face_of(const triple *half, int axis, int64_t direction) {
    triple ordered = {{half->at[next_axis(axis)], half->at[previous_axis(axis)], half->at[axis]}};
    return (face){axis, direction < 0 ? -1 : 1, ordered};
}

static ALWAYS_INLINE triple onto_face(const face *f, const triple *v) {
    return (triple){
        {v->at[next_axis(f->axis)], v->at[previous_axis(f->axis)], f->side * v->at[f->axis]}};
}

static ALWAYS_INLINE triple off_face(const face *f, triple corner, int64_t height) {
    triple v;
    v.at[next_axis(f->axis)] = corner.at[0];
    v.at[previous_axis(f->axis)] = corner.at[1];
    v.at[f->axis] = f->side * (f->half.at[HEIGHT] + height);
    return v;
}

/* Keeps what has side * coordinate <= limit. */
static void cut(const polygon *whole, int axis, int64_t side, int64_t limit, polygon *kept) {
    int count = 0;
    const triple *from = &whole->corners[whole->count - 1];
    int64_t from_over = side * from->at[axis] - limit;
    for (int i = 0; i < whole->count; i++) {
        const triple *to = &whole->corners[i];
        int64_t to_over = side * to->at[axis] - limit;
        if ((from_over > 0) != (to_over > 0)) {
            int64_t share = over_unit(from_over, from_over - to_over);
            kept->corners[count++] = triple_advance(*from, triple_sub(*to, *from), share);
        }
        if (to_over <= 0) {
            kept->corners[count++] = *to;
        }
        from = to;
        from_over = to_over;
    }
    kept->count = count;
}

static void copy_corners(const polygon *from, int64_t margin, int64_t tolerance, polygon *to) {
    int count = 0;
    for (int i = 0; i < from->count; i++) {
        triple corner = from->corners[i];
        if (corner.at[HEIGHT] > margin) {
            continue;
        }
        if (count == 0 || (triple_largest(triple_sub(corner, to->corners[count - 1])) > tolerance &&
                           triple_largest(triple_sub(corner, to->corners[0])) > tolerance)) {
            to->corners[count++] = corner;
        }
    }
    to->count = count;
}

/* Twice the area of a triangle on the face, with a sign. */
static int64_t area_of(triple a, triple b, triple c, int excess) {
    triple u = triple_sub(b, a);
    triple v = triple_sub(c, a);
    return (u.at[0] >> excess) * (v.at[1] >> excess) - (u.at[1] >> excess) * (v.at[0] >> excess);
}

static triple deepest_corner(const polygon *p) {
    int best = 0;
    int64_t least = INT64_MAX;
    for (int i = 0; i < p->count; i++) {
        const int64_t *at = p->corners[i].at;
        int64_t score = at[HEIGHT] + ((at[0] + at[1] / 2) >> TIE_BITS);
        best = score < least ? i : best;
        least = min64(score, least);
    }
    return p->corners[best];
}

static triple furthest_corner(const polygon *p, triple from, int excess) {
    int best = 0;
    int64_t most = -1;
    for (int i = 0; i < p->count; i++) {
        int64_t square = triple_square(triple_sub(p->corners[i], from), excess);
        best = square > most ? i : best;
        most = max64(square, most);
    }
    return p->corners[best];
}

/* Keeps the deepest corner, the furthest from it, and the furthest on each side of those two. */
static void keep_four(polygon *p, int64_t width) {
    int excess = excess_bits(width, SQUARE_BITS);
    triple first = deepest_corner(p);
    triple second = furthest_corner(p, first, excess);
    triple left = first;
    triple right = first;
    int64_t most = 0;
    int64_t least = 0;
    for (int i = 0; i < p->count; i++) {
        int64_t area = area_of(first, second, p->corners[i], excess);
        if (area > most) {
            most = area;
            left = p->corners[i];
        } else if (area < least) {
            least = area;
            right = p->corners[i];
        }
    }
    p->corners[0] = first;
    p->corners[1] = second;
    p->count = 2;
    if (most > 0) {
        p->corners[p->count++] = left;
    }
    if (least < 0) {
        p->corners[p->count++] = right;
    }
}

/* Its centre and two half sides. */
typedef struct parallelogram {
    triple center, u, v;
} parallelogram;

/* Clips the subject, given in the frame of the window's box, to the window. An overhang
 * within the tolerance is left, so boxes that are stacked true need no cut. Returns one of `room`.
 */
static const polygon *clip_to_face(const face *window, const parallelogram *subject, int64_t margin,
                                   int64_t tolerance, polygon room[2]) {
    triple center = onto_face(window, &subject->center);
    triple u = onto_face(window, &subject->u);
    triple v = onto_face(window, &subject->v);
    triple extent = triple_add(triple_abs(u), triple_abs(v));
    center.at[HEIGHT] -= window->half.at[HEIGHT];
    room[0].count = 4;
    room[0].corners[0] = triple_add(center, triple_add(u, v));
    room[0].corners[1] = triple_add(center, triple_sub(u, v));
    room[0].corners[2] = triple_sub(center, triple_add(u, v));
    room[0].corners[3] = triple_sub(center, triple_sub(u, v));

    int current = 0;
    for (int edge = 0; edge < 4 && room[current].count > 0; edge++) {
        int axis = edge / 2;
        int64_t side = edge % 2 == 0 ? 1 : -1;
        int64_t limit = window->half.at[axis];
        if (side * center.at[axis] + extent.at[axis] > limit + tolerance) {
            cut(&room[current], axis, side, limit, &room[1 - current]);
            current = 1 - current;
        }
    }
    polygon *result = &room[1 - current];
    copy_corners(&room[current], margin, tolerance, result);
    if (result->count > MAX_POINTS) {
        keep_four(result, 2 * triple_largest(extent));
    }
    return result;
}

static void clip_to_reference(const solid_pair *pair, const separating_axis *at, int axis,
                              int64_t margin, local_manifold *result) {
    face window = face_of(&pair->reference_half, axis, at->normal.at[axis]);
    triple facing = incident_row(pair, axis);
    int front = triple_main_axis(facing);
    int u = next_axis(front);
    int v = previous_axis(front);
    int64_t depth = signed_like(pair->incident_half.at[front], -window.side * facing.at[front]);
    parallelogram subject = {triple_advance(at->offset, pair->incident_axes[front], depth),
                             triple_along(pair->incident_axes[u], pair->incident_half.at[u]),
                             triple_along(pair->incident_axes[v], pair->incident_half.at[v])};
    polygon room[2];
    const polygon *clipped = clip_to_face(&window, &subject, margin, pair->preference, room);

    result->normal = triple_on_axis(axis, window.side * UNIT_ONE);
    result->count = (uint32_t)clipped->count;
    for (int i = 0; i < clipped->count; i++) {
        int64_t height = clipped->corners[i].at[HEIGHT];
        triple point = off_face(&window, clipped->corners[i], height);
        result->points[i] = (local_point){triple_sub(point, at->offset), height};
    }
}

/* The part of the reference shape's face that is within `reach` of the incident shape's extents, in
 * the incident shape's frame. The whole face could be kilometres wide, and would lose the incident
 * shape in its rounding. */
static parallelogram near_reference_face(const solid_pair *pair, triple offset, triple normal,
                                         int64_t reach) {
    int front = triple_main_axis(normal);
    triple center = triple_corner(pair->reference_half, normal);
    triple sides[2];
    for (int i = 0; i < 2; i++) {
        int axis = i == 0 ? next_axis(front) : previous_axis(front);
        int64_t half = pair->reference_half.at[axis];
        int64_t extent = incident_extent(pair, axis) + reach;
        int64_t low = clamp64(offset.at[axis] - extent, -half, half);
        int64_t high = clamp64(offset.at[axis] + extent, -half, half);
        center.at[axis] = (low + high) / 2;
        sides[i] = triple_along(incident_row(pair, axis), (high - low) / 2);
    }
    return (parallelogram){into_incident(pair, triple_sub(center, offset)), sides[0], sides[1]};
}

static void clip_to_incident(const solid_pair *pair, const separating_axis *at, int axis,
                             int64_t margin, local_manifold *result) {
    triple outward = pair->incident_axes[axis];
    face window = face_of(&pair->incident_half, axis, -triple_dot_wide(at->normal, outward));
    result->normal = window.side < 0 ? outward : triple_negate(outward);
    parallelogram subject =
        near_reference_face(pair, at->offset, result->normal, 2 * max64(margin, -at->gap));
    polygon room[2];
    const polygon *clipped = clip_to_face(&window, &subject, margin, pair->preference, room);

    result->count = (uint32_t)clipped->count;
    for (int i = 0; i < clipped->count; i++) {
        triple anchor = out_of_incident(pair, off_face(&window, clipped->corners[i], 0));
        result->points[i] = (local_point){anchor, clipped->corners[i].at[HEIGHT]};
    }
}

static void cross_edges(const solid_pair *pair, const separating_axis *at, int64_t margin,
                        local_manifold *result) {
    triple reference_middle = triple_corner(pair->reference_half, at->normal);
    triple incident_middle =
        triple_corner(pair->incident_half, triple_negate(into_incident(pair, at->normal)));
    reference_middle.at[at->reference_axis] = 0;
    incident_middle.at[at->incident_axis] = 0;
    incident_middle = out_of_incident(pair, incident_middle);

    triple reference_edge =
        triple_on_axis(at->reference_axis, pair->reference_half.at[at->reference_axis]);
    triple direction = pair->incident_axes[at->incident_axis];
    triple center = triple_sub(triple_add(at->offset, incident_middle), reference_middle);
    int64_t along = rtk_closest_on_segment(
        center, direction, pair->incident_half.at[at->incident_axis], reference_edge);
    triple apart = triple_beyond(triple_advance(center, direction, along), reference_edge);
    bool crossing = at->gap <= 0 || triple_largest(apart) <= margin;

    result->normal = at->normal;
    result->count = crossing ? 1 : 0;
    result->points[0] = (local_point){triple_advance(incident_middle, direction, along), at->gap};
}

/* One point would let a box rock that lies nearly flat over an edge. */
static void edge_manifold(const solid_pair *pair, const separating_axis *at, int64_t margin,
                          local_manifold *result) {
    triple incident_normal = into_incident(pair, at->normal);
    result->count = 0;
    if (triple_largest(at->normal) > FLAT_COSINE) {
        clip_to_reference(pair, at, triple_main_axis(at->normal), margin, result);
    } else if (triple_largest(incident_normal) > FLAT_COSINE) {
        clip_to_incident(pair, at, triple_main_axis(incident_normal), margin, result);
    }
    if (result->count < 2) {
        cross_edges(pair, at, margin, result);
    }
}

void rtk_box_manifold(const solid_pair *pair, const separating_axis *at, int64_t margin,
                      local_manifold *result) {
    switch (at->feature) {
    case FEATURE_REFERENCE_FACE:
        clip_to_reference(pair, at, at->reference_axis, margin, result);
        break;
    case FEATURE_INCIDENT_FACE:
        clip_to_incident(pair, at, at->incident_axis, margin, result);
        break;
    default:
        edge_manifold(pair, at, margin, result);
    }
}
