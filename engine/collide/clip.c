/* The contact points of two boxes: a face clipped to a face, or an edge across an edge. */
#include "engine/collide/pair.h"

enum {
    /* A cut adds one corner to a convex polygon. Rounding can dent one, but not past this. */
    MAX_CORNERS = 20,
    /* Edges whose normal is within 3 degrees of a face's are faces that lie nearly flat. */
    FLAT_COSINE = UNIT_ONE - UNIT_ONE / 730,
    /* Depths within about a 1024th of the polygon's width tie, so noise does not pick a corner. */
    TIE_BITS = 10,
};

/* A corner is two coordinates along the reference face, and a height above it. */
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

static ALWAYS_INLINE face face_of(triple half, int axis, int64_t direction) {
    triple ordered = {{half.at[next_axis(axis)], half.at[previous_axis(axis)], half.at[axis]}};
    return (face){axis, direction < 0 ? -1 : 1, ordered};
}

static ALWAYS_INLINE triple onto_face(const face *f, triple v) {
    return (triple){
        {v.at[next_axis(f->axis)], v.at[previous_axis(f->axis)], f->side * v.at[f->axis]}};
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

/* A parallelogram, as its centre and two half sides. */
typedef struct incident_face {
    triple center, u, v;
} incident_face;

/* Clips the incident face, given in the reference box's frame, to the reference face. An overhang
 * within the tolerance is left, so boxes that are stacked true need no cut. Returns one of `room`.
 */
static const polygon *clip_to_face(const face *reference, const incident_face *incident,
                                   int64_t margin, int64_t tolerance, polygon room[2]) {
    triple center = onto_face(reference, incident->center);
    triple u = onto_face(reference, incident->u);
    triple v = onto_face(reference, incident->v);
    triple extent = triple_add(triple_abs(u), triple_abs(v));
    center.at[HEIGHT] -= reference->half.at[HEIGHT];
    room[0].count = 4;
    room[0].corners[0] = triple_add(center, triple_add(u, v));
    room[0].corners[1] = triple_add(center, triple_sub(u, v));
    room[0].corners[2] = triple_sub(center, triple_add(u, v));
    room[0].corners[3] = triple_sub(center, triple_sub(u, v));

    int current = 0;
    for (int edge = 0; edge < 4 && room[current].count > 0; edge++) {
        int axis = edge / 2;
        int64_t side = edge % 2 == 0 ? 1 : -1;
        int64_t limit = reference->half.at[axis];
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

static void clip_to_base(const solid_pair *pair, const parting *at, int axis, int64_t margin,
                         patch *result) {
    face reference = face_of(pair->base_half, axis, at->normal.at[axis]);
    triple facing = guest_row(pair, axis);
    int front = triple_main_axis(facing);
    int u = next_axis(front);
    int v = previous_axis(front);
    int64_t depth = signed_like(pair->guest_half.at[front], -reference.side * facing.at[front]);
    incident_face incident = {triple_advance(at->offset, pair->guest_axes[front], depth),
                              triple_along(pair->guest_axes[u], pair->guest_half.at[u]),
                              triple_along(pair->guest_axes[v], pair->guest_half.at[v])};
    polygon room[2];
    const polygon *clipped = clip_to_face(&reference, &incident, margin, pair->preference, room);

    result->normal = triple_on_axis(axis, reference.side * UNIT_ONE);
    result->count = (uint32_t)clipped->count;
    for (int i = 0; i < clipped->count; i++) {
        int64_t height = clipped->corners[i].at[HEIGHT];
        triple point = off_face(&reference, clipped->corners[i], height);
        result->points[i] = (patch_point){triple_sub(point, at->offset), height};
    }
}

/* The part of the base's face that is within `reach` of the guest's extents, in the guest's frame.
 * The whole face could be kilometres wide, and would lose the guest in its rounding. */
static incident_face near_base_face(const solid_pair *pair, triple offset, triple normal,
                                    int64_t reach) {
    int front = triple_main_axis(normal);
    triple center = triple_corner(pair->base_half, normal);
    triple sides[2];
    for (int i = 0; i < 2; i++) {
        int axis = i == 0 ? next_axis(front) : previous_axis(front);
        int64_t half = pair->base_half.at[axis];
        int64_t extent = guest_extent(pair, axis) + reach;
        int64_t low = clamp64(offset.at[axis] - extent, -half, half);
        int64_t high = clamp64(offset.at[axis] + extent, -half, half);
        center.at[axis] = (low + high) / 2;
        sides[i] = triple_along(guest_row(pair, axis), (high - low) / 2);
    }
    return (incident_face){into_guest(pair, triple_sub(center, offset)), sides[0], sides[1]};
}

static void clip_to_guest(const solid_pair *pair, const parting *at, int axis, int64_t margin,
                          patch *result) {
    triple outward = pair->guest_axes[axis];
    face reference = face_of(pair->guest_half, axis, -triple_dot_wide(at->normal, outward));
    result->normal = reference.side < 0 ? outward : triple_negate(outward);
    incident_face incident =
        near_base_face(pair, at->offset, result->normal, 2 * max64(margin, -at->gap));
    polygon room[2];
    const polygon *clipped = clip_to_face(&reference, &incident, margin, pair->preference, room);

    result->count = (uint32_t)clipped->count;
    for (int i = 0; i < clipped->count; i++) {
        triple anchor = out_of_guest(pair, off_face(&reference, clipped->corners[i], 0));
        result->points[i] = (patch_point){anchor, clipped->corners[i].at[HEIGHT]};
    }
}

static void cross_edges(const solid_pair *pair, const parting *at, int64_t margin, patch *result) {
    triple base_middle = triple_corner(pair->base_half, at->normal);
    triple guest_middle =
        triple_corner(pair->guest_half, triple_negate(into_guest(pair, at->normal)));
    base_middle.at[at->base_axis] = 0;
    guest_middle.at[at->guest_axis] = 0;
    guest_middle = out_of_guest(pair, guest_middle);

    triple base_edge = triple_on_axis(at->base_axis, pair->base_half.at[at->base_axis]);
    triple direction = pair->guest_axes[at->guest_axis];
    triple center = triple_sub(triple_add(at->offset, guest_middle), base_middle);
    int64_t along =
        rtk_closest_on_segment(center, direction, pair->guest_half.at[at->guest_axis], base_edge);
    triple apart = triple_beyond(triple_advance(center, direction, along), base_edge);
    bool crossing = at->gap <= 0 || triple_largest(apart) <= margin;

    result->normal = at->normal;
    result->count = crossing ? 1 : 0;
    result->points[0] = (patch_point){triple_advance(guest_middle, direction, along), at->gap};
}

/* One point would let a box rock that lies nearly flat over an edge. */
static void edge_patch(const solid_pair *pair, const parting *at, int64_t margin, patch *result) {
    triple guest_normal = into_guest(pair, at->normal);
    result->count = 0;
    if (triple_largest(at->normal) > FLAT_COSINE) {
        clip_to_base(pair, at, triple_main_axis(at->normal), margin, result);
    } else if (triple_largest(guest_normal) > FLAT_COSINE) {
        clip_to_guest(pair, at, triple_main_axis(guest_normal), margin, result);
    }
    if (result->count < 2) {
        cross_edges(pair, at, margin, result);
    }
}

void rtk_box_patch(const solid_pair *pair, const parting *at, int64_t margin, patch *result) {
    switch (at->feature) {
    case FEATURE_BASE_FACE:
        clip_to_base(pair, at, at->base_axis, margin, result);
        break;
    case FEATURE_GUEST_FACE:
        clip_to_guest(pair, at, at->guest_axis, margin, result);
        break;
    default:
        edge_patch(pair, at, margin, result);
    }
}
