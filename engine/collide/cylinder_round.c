/* A cylinder against a sphere, a capsule or another cylinder. */
#include "engine/collide/cylinder.h"

enum {
    /* A capsule that rises more steeply than this, about 15 degrees, stands on one end. */
    LYING_SINE = UNIT_ONE / 4,
    /* Axes within this sine are parallel, so that a rim's lowest point says little. */
    PARALLEL_SINE = UNIT_ONE >> 10,
    MAX_QUARTER_TURNS = 3,
    MAX_RIM_PROBES = 24, /* about five are usual */
    SETTLED_NOISES = 4,
    OCTAGON = 8,
};

static const triple ORIGIN = {{0, 0, 0}};
static const triple Y_AXIS = {{0, UNIT_ONE, 0}};

static cylinder reference_cylinder(const solid_pair *pair) {
    return (cylinder){ORIGIN, Y_AXIS, pair->reference_half.at[0], pair->reference_half.at[1]};
}

/* A sphere is always the incident shape. */
bool rtk_separate_sphere_from_cylinder(const solid_pair *pair, int64_t limit,
                                       separating_axis *found) {
    cylinder c = reference_cylinder(pair);
    cylinder_axis axis = rtk_axis_of_point(&c, found->offset);
    found->feature = FEATURE_ROUND;
    found->normal = triple_negate(axis.normal);
    found->gap = axis.gap - pair->radii;
    return found->gap <= limit;
}

/* A capsule's core is a segment along y. */
static triple support_of_segment(const void *half, triple direction) {
    return triple_corner(*(const triple *)half, direction);
}

bool rtk_separate_cylinder_from_capsule(const solid_pair *pair, int64_t limit,
                                        separating_axis *found) {
    axis_search search =
        begin_search(pair, found->offset, support_of_segment, &pair->reference_half);
    rtk_try_caps(&search);
    if (is_open(&search, limit)) {
        rtk_try_corner(&search, pair->reference_half);
        rtk_try_corner(&search, triple_negate(pair->reference_half));
        rtk_try_edge(&search, triple_negate(pair->reference_half), Y_AXIS,
                     2 * pair->reference_half.at[1]);
    }
    return end_search(&search, limit, found);
}

static void set_line(facing_part *part, triple from, triple to, triple normal, int64_t radius) {
    part->normal = normal;
    part->offset = 0;
    part->radius = radius;
    part->outline.count = 2;
    part->outline.corners[0] = from;
    part->outline.corners[1] = to;
}

void rtk_cylinder_capsule_manifold(const solid_pair *pair, const separating_axis *at,
                                   int64_t margin, local_manifold *result) {
    triple nearer = support_of_segment(&pair->reference_half, at->normal);
    triple further = abs64(at->normal.at[1]) < LYING_SINE ? triple_negate(nearer) : nearer;
    facing_part line;
    set_line(&line, triple_advance(nearer, at->normal, pair->radii),
             triple_advance(further, at->normal, pair->radii), at->normal, pair->radii);
    cylinder_contact contact = rtk_contact_at(pair, at);
    rtk_clip_cylinder(pair, &contact, &line, margin, result);
}

/* Two cylinders. Against the other, a side is a line that is grown by a radius. Two rims have no
 * such shortcut: their distance is a root of degree eight, so it is searched for. */

static triple support_of_cylinder(const void *core, triple direction) {
    return rtk_cylinder_support(core, direction);
}

/* The same axis, with the two shapes exchanged. */
static cylinder_axis reversed(cylinder_axis axis) {
    return (cylinder_axis){triple_negate(axis.normal),
                           triple_advance(axis.point, axis.normal, -axis.gap), axis.gap};
}

static void try_sides(axis_search *search, const cylinder *reference) {
    const cylinder *both[2] = {reference, &search->body};
    for (int side = 0; side < 2; side++) {
        const cylinder *line = both[side];
        cylinder_axis axes[MAX_LINE_AXES];
        int count = rtk_axes_of_line(both[1 - side], line->center, line->axis,
                                     search->best.gap + line->radius, axes);
        for (int i = 0; i < count; i++) {
            int64_t height = triple_dot(triple_sub(axes[i].point, line->center), line->axis);
            height = clamp64(height, -line->half_height, line->half_height);
            bool on_side =
                leads_from(search, axes[i], triple_advance(line->center, line->axis, height));
            axes[i].gap -= line->radius;
            rtk_try_axis(search, line == reference ? axes[i] : reversed(axes[i]), on_side);
        }
    }
}

/* No gap is more than the sum of any point's distances from the two shapes. */
static bool is_settled(const axis_search *search, const cylinder *reference) {
    const triple points[2] = {search->best.point, reversed(search->best).point};
    for (int i = 0; i < 2; i++) {
        int64_t most = rtk_axis_of_point(reference, points[i]).gap +
                       rtk_axis_of_point(&search->body, points[i]).gap;
        if (most <= search->best.gap + SETTLED_NOISES * search->noise) {
            return true;
        }
    }
    return false;
}

/* A search around one rim of the reference cylinder. Each probe takes the rim's tangent as an edge,
 * and finds the best axis across that. The answer is where the other cylinder's closest point lies
 * neither ahead of the probe nor behind it. */
typedef struct rim_search {
    const axis_search *whole;
    const cylinder *reference;
    int end;
    cylinder_axis best;
    bool is_on_rim; /* its point faces the rim itself */
} rim_search;

typedef struct rim_probe {
    triple spoke;
    int64_t ahead;
} rim_probe;

static triple tangent_at_spoke(triple spoke) {
    return (triple){{-spoke.at[2], 0, spoke.at[0]}};
}

static rim_probe probe_rim(rim_search *rim, triple spoke) {
    const cylinder *other = &rim->whole->body;
    triple up = cap_normal(rim->reference, rim->end);
    triple point = point_on_side(rim->reference, rim->end * rim->reference->half_height, spoke);
    cylinder_axis of_cap = rtk_axis_of_plane(other, point, up);
    cylinder_axis of_side = rtk_axis_of_plane(other, point, spoke);
    cylinder_axis best = of_side.gap > of_cap.gap ? of_side : of_cap;
    cylinder_axis axes[MAX_LINE_AXES];
    int count = rtk_axes_of_line(other, point, tangent_at_spoke(spoke), best.gap, axes);
    for (int i = 0; i < count; i++) {
        bool leaves_rim =
            triple_dot(axes[i].normal, up) >= 0 && triple_dot(axes[i].normal, spoke) >= 0;
        best = leaves_rim && axes[i].gap + rim->whole->noise >= best.gap ? axes[i] : best;
    }
    /* Near the answer the gaps differ only by noise, and a later probe has the truer point. */
    if (best.gap + rim->whole->noise >= rim->best.gap) {
        rim->best = best;
        rim->is_on_rim = leads_from(rim->whole, best, point);
    }
    return (rim_probe){spoke, triple_dot(triple_sub(best.point, point), tangent_at_spoke(spoke))};
}

static bool are_on_one_side(rim_probe a, rim_probe b) {
    return (a.ahead < 0) == (b.ahead < 0);
}

/* False position, with the Illinois rule: an end of the bracket that stays loses half its weight.
 */
static void close_in(rim_search *rim, rim_probe kept, rim_probe latest) {
    int64_t near_enough = SETTLED_NOISES * rim->whole->noise;
    for (int i = 0; i < MAX_RIM_PROBES && abs64(latest.ahead) > near_enough; i++) {
        int64_t share = ratio_of(abs64(latest.ahead), abs64(latest.ahead) + abs64(kept.ahead));
        triple chord = triple_advance(latest.spoke, triple_sub(kept.spoke, latest.spoke), share);
        int64_t length = 0;
        rim_probe next = probe_rim(rim, triple_direction(chord, &length));
        if (are_on_one_side(next, latest)) {
            kept.ahead -= kept.ahead / 2;
        } else {
            kept = latest;
        }
        latest = next;
    }
}

/* Towards the other's lowest point over the cap, or its centre if they are parallel. */
static triple first_probe(const cylinder *other, triple lowest) {
    bool parallel = max64(abs64(other->axis.at[0]), abs64(other->axis.at[2])) < PARALLEL_SINE;
    int64_t length = 0;
    triple spoke = rtk_across_axis(Y_AXIS, parallel ? other->center : lowest, &length);
    return length > 0 ? spoke : triple_on_axis(0, UNIT_ONE);
}

static void try_rim(axis_search *search, const cylinder *reference, int end) {
    triple up = cap_normal(reference, end);
    triple middle = triple_along(up, reference->half_height);
    int64_t highest = -rtk_axis_of_plane(&search->body, middle, triple_negate(up)).gap;
    if (highest <= min64(search->best.gap, 0)) {
        return;
    }
    rim_search rim = {search, reference, end, {.gap = -NO_LIMIT}, false};
    triple lowest = rtk_axis_of_plane(&search->body, middle, up).point;
    rim_probe last = probe_rim(&rim, first_probe(&search->body, lowest));
    bool going = abs64(last.ahead) > SETTLED_NOISES * search->noise;
    for (int turns = 0; turns < MAX_QUARTER_TURNS && going; turns++) {
        triple forward = tangent_at_spoke(last.spoke);
        rim_probe next = probe_rim(&rim, last.ahead < 0 ? triple_negate(forward) : forward);
        going = are_on_one_side(next, last);
        if (!going) {
            close_in(&rim, next, last);
        }
        last = next;
    }
    rtk_try_axis(search, rim.best, rim.is_on_rim);
}

bool rtk_separate_cylinders(const solid_pair *pair, int64_t limit, separating_axis *found) {
    cylinder reference = reference_cylinder(pair);
    axis_search search = begin_search(pair, found->offset, support_of_cylinder, &reference);
    triple up = cap_normal(&reference, found->offset.at[1]);
    search.best = rtk_axis_of_plane(&search.body, triple_along(up, reference.half_height), up);
    rtk_try_caps(&search);
    if (is_open(&search, limit)) {
        try_sides(&search, &reference);
    }
    int end = search.best.normal.at[1] < 0 ? -1 : 1;
    for (int i = 0; i < 2 && is_open(&search, limit) && !is_settled(&search, &reference); i++) {
        try_rim(&search, &reference, i == 0 ? end : -end);
    }
    return end_search(&search, limit, found);
}

/* A cap as an octagon. If it overhangs the larger cap that it meets, a corner points inwards, so
 * that the least overlap is found. Otherwise one is at its deepest point. */
static void set_cap(facing_part *part, const cylinder_contact *own, const cylinder *larger) {
    const cylinder *c = &own->body;
    part->normal = cap_normal(c, -triple_dot(own->axis.normal, c->axis));
    triple middle = triple_advance(c->center, part->normal, c->half_height);
    part->offset = triple_dot(middle, part->normal);
    part->radius = 0;

    int64_t off_axis = 0;
    triple inward =
        triple_negate(rtk_across_axis(larger->axis, triple_sub(middle, larger->center), &off_axis));
    bool overhangs = off_axis > larger->radius - c->radius / 2;
    triple deeper = cap_normal(larger, triple_dot(part->normal, larger->axis));
    triple spoke =
        rtk_rim_points(c->axis, own->spoke, own->real_radius, overhangs ? inward : deeper).spoke;
    part->outline.count = OCTAGON;
    for (int i = 0; i < OCTAGON; i += 2) {
        triple next = unit_cross(part->normal, spoke);
        triple halfway = triple_along(triple_add(spoke, next), CAP_COSINE);
        part->outline.corners[i] = triple_advance(middle, spoke, c->radius);
        part->outline.corners[i + 1] = triple_advance(middle, halfway, c->radius);
        spoke = next;
    }
}

static void set_side(facing_part *part, const cylinder_contact *own) {
    const cylinder *c = &own->body;
    int64_t sine = 0;
    triple spoke = rtk_across_axis(c->axis, triple_negate(own->axis.normal), &sine);
    set_line(part, point_on_side(c, -c->half_height, spoke),
             point_on_side(c, c->half_height, spoke), spoke, c->radius);
}

/* 0 if it meets the other with its side. */
static int64_t radius_of_cap(const cylinder_contact *contact) {
    bool on_cap = abs64(triple_dot(contact->axis.normal, contact->body.axis)) >= CAP_COSINE;
    return on_cap ? contact->body.radius : 0;
}

static void clip_between(const solid_pair *pair, const cylinder_contact *window,
                         const cylinder_contact *subject, int64_t margin, local_manifold *result) {
    facing_part part;
    if (radius_of_cap(subject) > 0) {
        set_cap(&part, subject, &window->body);
    } else {
        set_side(&part, subject);
    }
    rtk_clip_cylinder(pair, window, &part, margin, result);
}

/* The larger of the caps that meet is the one that stays a true disc. */
void rtk_cylinders_manifold(const solid_pair *pair, const separating_axis *at, int64_t margin,
                            local_manifold *result) {
    cylinder_contact incident = rtk_contact_at(pair, at);
    cylinder_contact reference = {reference_cylinder(pair), triple_on_axis(0, UNIT_ONE),
                                  pair->reference->half.x, reversed(incident.axis)};
    if (radius_of_cap(&incident) >= radius_of_cap(&reference)) {
        clip_between(pair, &incident, &reference, margin, result);
        return;
    }
    clip_between(pair, &reference, &incident, margin, result);
    for (local_point *point = result->points; point < result->points + result->count; point++) {
        triple across = triple_advance(point->anchor, at->normal, point->separation);
        point->anchor = triple_sub(across, at->offset);
    }
}
