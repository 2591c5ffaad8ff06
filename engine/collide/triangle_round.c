/* A triangle against a sphere or a capsule: the closest points of a triangle and a point or a
 * segment, and the separating axis test for a segment that goes through. */
#include "engine/collide/triangle.h"

enum {
    /* A normal within this of the face's or across an edge, about 3 degrees, lies along it. */
    FLAT_COSINE = UNIT_ONE - UNIT_ONE / 730,
    /* A capsule that rises more steeply than this, about 15 degrees, crosses an edge at a point. */
    LYING_COSINE = UNIT_ONE - UNIT_ONE / 30,
    /* Contact points that differ by less than this share of the radius count as one. */
    SAME_POINT_SHARE = 16,
    /* Cores closer than this, plus a 2^24th of their size, have no reliable direction. */
    CORE_NOISE = 64,
    SIZE_NOISE_BITS = 24,
    PARALLEL_SINE = 16,
    TIE = 4, /* what rounding adds to a distance */
};

static int64_t noise_of(const outline *o, int64_t half_length) {
    return CORE_NOISE + ((o->lengths[0] + o->lengths[1] + half_length) >> SIZE_NOISE_BITS);
}

static triple without_part_along(triple v, triple direction) {
    return triple_advance(v, direction, -triple_dot(v, direction));
}

static int64_t length_of(triple v) {
    return rtk_length_of(triple_to_fine(v, 0));
}

/* Beside a long edge, the second projection takes out what rounding left of the first. */
static triple away_from_edge(const outline *o, int edge, triple point) {
    triple apart = triple_sub(point, o->corners[edge]);
    int64_t along = triple_dot(apart, o->along[edge]);
    if (along <= 0) {
        return apart;
    }
    if (along >= o->lengths[edge]) {
        return triple_sub(point, o->corners[next_axis(edge)]);
    }
    return without_part_along(triple_advance(apart, o->along[edge], -along), o->along[edge]);
}

/* False if the point is over the face. Otherwise the nearest point is on the edge that it is
 * furthest beyond. */
static bool find_nearest_edge(const outline *o, triple point, int *nearest) {
    int64_t furthest = 0;
    for (int edge = 0; edge < 3; edge++) {
        int64_t beyond = beyond_edge(o, edge, point);
        if (beyond > furthest) {
            furthest = beyond;
            *nearest = edge;
        }
    }
    return furthest > 0;
}

triple rtk_away_from_outline(const outline *o, triple point) {
    int edge = 0;
    return find_nearest_edge(o, point, &edge) ? away_from_edge(o, edge, point)
                                              : triple_along(o->normal, height_over_face(o, point));
}

static void separate_by_face(const outline *o, int64_t height, separating_axis *found) {
    found->normal = height < 0 ? triple_negate(o->normal) : o->normal;
    found->gap = abs64(height);
}

bool rtk_separate_triangle_and_sphere(const solid_pair *pair, int64_t limit,
                                      separating_axis *found) {
    outline o;
    rtk_outline_of(pair->reference, pair->shift, &o);
    found->feature = FEATURE_ROUND;
    separate_by_face(&o, height_over_face(&o, found->offset), found);
    int edge = 0;
    if (found->gap - pair->radii <= limit && find_nearest_edge(&o, found->offset, &edge)) {
        triple apart = away_from_edge(&o, edge, found->offset);
        if (triple_largest(apart) > noise_of(&o, 0)) {
            found->normal = triple_direction(apart, &found->gap);
        }
    }
    found->gap -= pair->radii;
    return found->gap <= limit;
}

/* Keeps the part where `over`, which changes at `rate` along the segment, is not positive. */
static void cut(int64_t over, int64_t rate, int64_t ends[2]) {
    int64_t first = over + times_unit(ends[0], rate);
    int64_t last = over + times_unit(ends[1], rate);
    if (first > 0 && last > 0) {
        ends[0] = ends[1] + 1;
    } else if (first > 0 || last > 0) {
        ends[first > 0 ? 0 : 1] = clamp64(over_unit(-over, rate), ends[0], ends[1]);
    }
}

bool rtk_clip_to_outline(const outline *o, const segment *s, int64_t ends[2]) {
    ends[0] = -s->half_length;
    ends[1] = s->half_length;
    for (int edge = 0; edge < 3 && ends[0] <= ends[1]; edge++) {
        cut(beyond_edge(o, edge, s->center), triple_dot(s->direction, o->outward[edge]), ends);
    }
    return ends[0] <= ends[1];
}

/* Goes to where the two lines are closest, from there to the edge, and back to the segment. */
static int64_t closest_to_edge(const outline *o, int edge, const segment *s) {
    triple from = triple_sub(s->center, o->corners[edge]);
    int64_t sine = 0;
    triple across = triple_direction(without_part_along(s->direction, o->along[edge]), &sine);
    int64_t along = 0;
    if (sine >= PARALLEL_SINE) {
        int64_t aside = triple_dot(without_part_along(from, o->along[edge]), across);
        along = clamp64(over_unit(-aside, sine), -s->half_length, s->half_length);
    }
    int64_t on_edge = triple_dot(triple_advance(from, s->direction, along), o->along[edge]);
    if (within(on_edge, 0, o->lengths[edge])) {
        return along;
    }
    triple corner = o->corners[on_edge < 0 ? edge : next_axis(edge)];
    return clamp64(triple_dot(triple_sub(corner, s->center), s->direction), -s->half_length,
                   s->half_length);
}

static bool reaches_beyond(const outline *o, int edge, const segment *s) {
    int64_t rate = abs64(triple_dot(s->direction, o->outward[edge]));
    return beyond_edge(o, edge, s->center) + times_unit(s->half_length, rate) > 0;
}

/* Of the part over the face. False if an edge may be closer. */
static bool approach_face(const outline *o, const segment *s, closest_approach *best) {
    int64_t ends[2];
    if (!rtk_clip_to_outline(o, s, ends)) {
        return false;
    }
    int64_t middle = height_over_face(o, s->center);
    int64_t rise = triple_dot(s->direction, o->normal);
    int64_t first = middle + times_unit(ends[0], rise);
    int64_t last = middle + times_unit(ends[1], rise);
    if ((first < 0) != (last < 0)) {
        *best = (closest_approach){.along = clamp64(over_unit(-middle, rise), ends[0], ends[1])};
        return true;
    }
    bool is_last = abs64(last) < abs64(first);
    int64_t height = is_last ? last : first;
    *best = (closest_approach){ends[is_last], triple_along(o->normal, height), abs64(height)};
    return best->distance <= abs64(middle) - times_unit(s->half_length, abs64(rise)) + 1;
}

closest_approach rtk_closest_to_outline(const outline *o, const segment *s) {
    closest_approach best = {.distance = INT64_MAX - 2 * (int64_t)TIE};
    if (approach_face(o, s, &best)) {
        return best;
    }
    int64_t bar = best.distance + TIE; /* an edge wins a tie with the face's rim */
    for (int edge = 0; edge < 3; edge++) {
        if (!reaches_beyond(o, edge, s)) {
            continue;
        }
        int64_t along = closest_to_edge(o, edge, s);
        triple apart = away_from_edge(o, edge, point_on(s, along));
        int64_t distance = triple_largest(apart) <= bar ? length_of(apart) : INT64_MAX;
        if (distance <= bar) {
            best = (closest_approach){along, apart, distance};
            bar = distance;
        }
    }
    /* Distances tie where their directions still differ. */
    best.apart = rtk_away_from_outline(o, point_on(s, best.along));
    return best;
}

static segment core_of(const solid_pair *pair, triple offset) {
    return (segment){offset, pair->incident_axes[1], pair->incident_half.at[1]};
}

/* Takes the direction out across an edge and the segment, if that parts them more. */
static void try_edge(const outline *o, int edge, const segment *s, separating_axis *found) {
    vec3 cross = vec3_cross(triple_narrow(o->along[edge]), triple_narrow(s->direction), UNIT_BITS);
    int64_t sine = 0;
    triple normal = triple_direction(triple_of(cross), &sine);
    normal = triple_dot(normal, o->outward[edge]) < 0 ? triple_negate(normal) : normal;
    int64_t gap = triple_dot(triple_sub(s->center, o->corners[edge]), normal);
    if (sine >= PARALLEL_SINE && gap > found->gap + noise_of(o, s->half_length)) {
        found->normal = normal;
        found->gap = gap;
        found->along = closest_to_edge(o, edge, s);
    }
}

static void separate_pierced(const outline *o, const segment *s, separating_axis *found) {
    separate_by_face(o, height_over_face(o, s->center), found);
    int64_t rise = triple_dot(s->direction, found->normal);
    found->gap -= times_unit(s->half_length, abs64(rise));
    int64_t ends[2];
    if (rtk_clip_to_outline(o, s, ends)) {
        found->along = ends[rise > 0 ? 0 : 1];
    }
    for (int edge = 0; edge < 3; edge++) {
        try_edge(o, edge, s, found);
    }
}

/* Whether the plane, or that of one edge, has the segment further off than `reach`. */
static bool is_plainly_apart(const outline *o, const segment *s, int64_t reach) {
    int64_t rise = abs64(triple_dot(s->direction, o->normal));
    bool apart = abs64(height_over_face(o, s->center)) - times_unit(s->half_length, rise) > reach;
    for (int edge = 0; edge < 3 && !apart; edge++) {
        int64_t rate = abs64(triple_dot(s->direction, o->outward[edge]));
        apart = beyond_edge(o, edge, s->center) - times_unit(s->half_length, rate) > reach;
    }
    return apart;
}

bool rtk_separate_triangle_and_capsule(const solid_pair *pair, int64_t limit,
                                       separating_axis *found) {
    outline o;
    rtk_outline_of(pair->reference, pair->shift, &o);
    segment core = core_of(pair, found->offset);
    if (is_plainly_apart(&o, &core, max64(limit + pair->radii, 0))) {
        return false;
    }
    closest_approach closest = rtk_closest_to_outline(&o, &core);
    int64_t height = triple_dot(closest.apart, o.normal);
    found->feature = FEATURE_ROUND;
    found->along = closest.along;
    if (closest.distance <= noise_of(&o, core.half_length)) {
        separate_pierced(&o, &core, found);
    } else if (triple_largest(triple_advance(closest.apart, o.normal, -height)) <= 2) {
        separate_by_face(&o, height, found);
    } else {
        /* Rounding would tilt the normal along the segment, and its length magnify that. */
        bool is_beside = abs64(closest.along) < core.half_length;
        found->normal = triple_direction(
            is_beside ? without_part_along(closest.apart, core.direction) : closest.apart,
            &found->gap);
    }
    found->gap -= pair->radii;
    return found->gap <= limit;
}

/* Cuts the segment to the part that lies along the face or the edge which the normal leaves. */
static bool find_stretch(const outline *o, const segment *s, triple normal, int64_t ends[2]) {
    if (abs64(triple_dot(normal, o->normal)) > FLAT_COSINE && rtk_clip_to_outline(o, s, ends)) {
        return true;
    }
    for (int edge = 0; edge < 3; edge++) {
        int64_t rate = triple_dot(s->direction, o->along[edge]);
        if (abs64(rate) > LYING_COSINE && triple_dot(normal, o->outward[edge]) > 0) {
            int64_t middle = triple_dot(triple_sub(s->center, o->corners[edge]), o->along[edge]);
            ends[0] = -s->half_length;
            ends[1] = s->half_length;
            cut(-middle, -rate, ends);
            if (ends[0] <= ends[1]) {
                cut(middle - o->lengths[edge], rate, ends);
            }
            return ends[0] <= ends[1];
        }
    }
    return false;
}

static local_point capsule_point(const solid_pair *pair, triple normal, int64_t along,
                                 int64_t gap) {
    triple on_axis = triple_along(pair->incident_axes[1], along);
    return (local_point){triple_advance(on_axis, normal, -pair->incident_radius), gap};
}

/* The closest point, and those ends of the stretch that face the triangle along the normal. */
void rtk_triangle_and_capsule_manifold(const solid_pair *pair, const separating_axis *at,
                                       int64_t margin, local_manifold *result) {
    result->count = 1;
    result->points[0] = capsule_point(pair, at->normal, at->along, at->gap);
    outline o;
    rtk_outline_of(pair->reference, pair->shift, &o);
    segment core = core_of(pair, at->offset);
    int64_t ends[2];
    if (margin < at->gap || !find_stretch(&o, &core, at->normal, ends)) {
        return;
    }
    int64_t same_point = pair->radii / SAME_POINT_SHARE;
    for (int i = 0; i < 2; i++) {
        triple apart = rtk_away_from_outline(&o, point_on(&core, ends[i]));
        int64_t height = triple_dot(apart, at->normal);
        int64_t gap = max64(height - pair->radii, at->gap);
        if (abs64(ends[i] - at->along) > same_point && gap <= margin &&
            triple_largest(triple_advance(apart, at->normal, -height)) <= same_point) {
            result->points[result->count++] = capsule_point(pair, at->normal, ends[i], gap);
        }
    }
}
