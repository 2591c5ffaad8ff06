#include "engine/step/triangle_contact.h"

#include "engine/collide/corners.h"
#include "engine/collide/polyhedron_flight.h"

#define VAST_SPAN ((rtk_fine)FINE_ONE * 64)

static approach approach_of(const shape_pair *pair, const solid *shape) {
    const motion_record *motion = pair->a->motion;
    flight own = free_flight_of(pair->a, shape, pair->settings->cache.pass_time);
    flight other = free_flight_of(pair->b, shape, pair->settings->cache.pass_time);
    const shape_record *record = &pair->a->body->shapes[pair->key.shape_a];
    rtk_fine thickness = shape_thickness(record);
    approach way = {.flight = rtk_flight_past(&own, &other),
                    .slop = slop_of(thickness),
                    .rolling_radius = record->cache.rolling_radius};
    if (has_torque(pair->a->forces)) {
        way.flight.bulge +=
            shift_up(motion->cache.swing, TO_ANCHOR) - swing_by(pair->a->body, own.turn);
        way.flight.bulge = max64(way.flight.bulge, 0);
        way.flight.swing += way.flight.bulge;
    }
    way.is_turning = way.flight.swing > max64(thickness / 2, CONTACT_MARGIN);
    way.is_slow = !way.is_turning && is_slow(way.flight.travel, pair->settings);
    return way;
}

static rtk_fine margin_of(const approach *way) {
    return CONTACT_MARGIN + way->flight.swing;
}

void rtk_begin_passage(passage *p) {
    const shape_pair *pair = &p->pair;
    p->shape = solid_of(&pair->a->body->shapes[pair->key.shape_a], pair->a->motion);
    p->surface = solid_of(&pair->b->body->shapes[pair->key.shape_b], pair->b->motion);
    p->way = approach_of(pair, &p->shape);
    p->box = rtk_flight_bounds(&p->way.flight, CONTACT_MARGIN);
    p->behind = INTRUSION_UNKNOWN;
    p->is_turned_aside = false;
    p->first_crossed = (vec3){0, 0, 0};
}

static rtk_fine clearance_of(const solid *shape, vec3 up, rtk_fine height) {
    return height + small3_dot(type_of(shape)->support_point(shape, vec3_negate(up)), up);
}

/* A body that is deep in a face may bear no load for a pass, as it bounces. */
static bool is_holding(const contact_record *contact) {
    return normal_impulse_of(contact) > 0 || (contact->flags & CONTACT_OVERLAPPING) != 0;
}

static void find_intrusion(passage *p) {
    p->behind = INTRUSION_NONE;
    for (contact_cursor old = p->old; old.left > 0 && p->behind != INTRUSION_PRESSED;
         next_contact(&old)) {
        solid triangle = type_of(&p->surface)->part(&p->surface, old.at.contact->part);
        rtk_fine height = height_over_triangle(&triangle, p->shape.center);
        vec3 outward = vec3_negate(old.at.manifold->normal);
        bool on_face = is_face_normal(&triangle, outward);
        if (height < 0 && rtk_is_current(&p->pair, old.at.manifold) &&
            (!on_face || is_holding(old.at.contact))) {
            p->behind = on_face ? INTRUSION_PRESSED : INTRUSION_TIPPED;
            p->way_out = outward;
            p->depth = -clearance_of(&p->shape, outward, height);
        }
    }
}

static corner_search corners_within(const approach *way, rtk_fine depth) {
    return (corner_search){.travel = way->flight.travel,
                           .swing = way->flight.swing,
                           .depth = depth,
                           .overhang = way->is_slow ? CONTACT_MARGIN : 0,
                           .rolling_radius = way->rolling_radius};
}

static bool find_corners(const approach *way, const solid *triangle, const corner_search *search,
                         finding *found) {
    if (!rtk_collide_corners(way->flight.start, triangle, search, &found->points)) {
        return false;
    }
    found->on_face = true;
    return true;
}

static bool collide_corners(const approach *way, const solid *triangle, rtk_fine depth,
                            finding *found) {
    corner_search search = corners_within(way, depth);
    return find_corners(way, triangle, &search, found);
}

/* The same, with those that a fast shape's neighbouring triangle lets by as a graze. */
static bool land_corners(const approach *way, const solid *triangle, rtk_fine depth,
                         finding *found) {
    corner_search search = corners_within(way, depth);
    search.slop = way->is_slow ? 0 : way->slop;
    return find_corners(way, triangle, &search, found);
}

static void note_plane(passage *p, vec3 up, rtk_fine clearance, rtk_fine descent) {
    if (clearance < -p->way.slop || descent - max64(clearance, 0) < LARGEST_STEP ||
        fine3_within(p->way.flight.travel, FAST_TRAVEL)) {
        return;
    }
    if (fine3_is_zero(vec3_widen(p->first_crossed))) {
        p->first_crossed = up;
    }
    p->is_turned_aside |= vec3_dot(up, p->first_crossed) < SAME_SURFACE;
}

typedef enum meeting {
    MEETING_NONE,
    MEETING_NEAR, /* within the margin, but with no points along the best axis */
    MEETING_CONTACT,
} meeting;

/* As two lone solids. Only a search that comes within the margin writes a normal. */
static meeting collide_alone(const approach *way, const solid *triangle, bool may_turn,
                             manifold *m) {
    const flight *f = &way->flight;
    m->normal = (vec3){0, 0, 0};
    bool touches = false;
    if (way->is_slow) {
        touches = rtk_collide(f->start, triangle, margin_of(way), m);
    } else if (way->is_turning && may_turn) {
        touches = rtk_sweep_turning(f, &(flight){.start = triangle}, way->slop, m);
    } else {
        touches =
            rtk_sweep_straight(f->start, triangle, fine3_negate(f->travel), f->swing, way->slop, m);
    }
    if (touches) {
        return MEETING_CONTACT;
    }
    return fine3_is_zero(vec3_widen(m->normal)) ? MEETING_NONE : MEETING_NEAR;
}

void rtk_true_up(const solid *shape, const solid *triangle, vec3 up, manifold *m) {
    vec3 tilt = vec3_sub(vec3_negate(up), m->normal);
    rtk_fine3 offset = fine3_sub(triangle->center, shape->center);
    for (manifold_point *p = m->points; p < m->points + m->count; p++) {
        p->separation += fine3_dot(fine3_add(offset, fine3_sub(p->anchor_b, p->anchor_a)), tilt);
    }
    m->normal = vec3_negate(up);
}

static void note_face(const approach *way, const solid *triangle, finding *found) {
    found->on_face = is_face_normal(triangle, vec3_negate(found->points.normal));
    if (found->on_face) {
        rtk_true_up(way->flight.start, triangle, triangle_normal(triangle), &found->points);
    }
}

/* A shape that came from the front stays with the surface until it has left it. */
static bool meet_from_behind(passage *p, const solid *triangle, rtk_fine height, finding *found) {
    if (p->behind == INTRUSION_UNKNOWN) {
        find_intrusion(p);
    }
    if (p->behind == INTRUSION_NONE) {
        return false;
    }
    vec3 up = triangle_normal(triangle);
    found->clearance = clearance_of(&p->shape, up, height);
    if (p->behind == INTRUSION_PRESSED) {
        return vec3_dot(up, p->way_out) > GENTLE_BEND &&
               collide_corners(&p->way, triangle, p->depth + p->way.slop, found);
    }
    found->on_face = false;
    return triangle->triangle.internal_edges != ALL_THREE &&
           collide_alone(&p->way, triangle, false, &found->points) == MEETING_CONTACT &&
           -vec3_dot(found->points.normal, p->way_out) > GENTLE_BEND &&
           least_gap(&found->points) > -2 * p->way.slop;
}

static meeting collide_measured(const approach *way, polyhedron_flight *measured,
                                const solid *triangle, finding *found) {
    manifold *m = &found->points;
    rtk_fine touch = way->is_slow ? NO_LIMIT : way->slop / TOUCH_SHARE;
    const flyby outcome = rtk_collide_measured(measured, triangle, touch, m);
    if (outcome == FLYBY_CLEAR) {
        return MEETING_NONE;
    }
    if (outcome == FLYBY_SWEEP) {
        return collide_alone(way, triangle, false, m);
    }
    if (outcome != FLYBY_NEAR) {
        found->edge = outcome == FLYBY_RIDGE ? EDGE_EXPOSED : EDGE_COVERED;
    }
    return m->count > 0 ? MEETING_CONTACT : MEETING_NEAR;
}

/* A vast triangle is worth a look: the general routines would lose the shape in its rounding. */
static bool has_no_edge_near(const approach *way, const solid *triangle) {
    const flight *f = &way->flight;
    return triangle->triangle.internal_edges == ALL_THREE ||
           (solid_span(triangle) > VAST_SPAN &&
            rtk_is_well_within(triangle, f->start->center,
                               solid_span(f->start) + fine3_taxicab(f->travel) + margin_of(way)));
}

/* Away from its open and convex edges, a triangle can be touched only by corners, unless the shape
 * is deep in its plane. A shape that is at the plane already keeps to it, however it turns.
 * `measured` may be null. */
static bool meet_triangle(passage *p, polyhedron_flight *measured, const solid *triangle,
                          finding *found) {
    const approach *way = &p->way;
    rtk_fine height =
        measured != NULL ? measured->height : height_over_triangle(triangle, p->shape.center);
    if (height < 0) {
        return meet_from_behind(p, triangle, height, found);
    }
    vec3 up = triangle_normal(triangle);
    rtk_fine descent = max64(-small3_dot(way->flight.travel, up), 0);
    found->clearance = measured != NULL ? measured->clearance : clearance_of(&p->shape, up, height);
    if (found->clearance - descent > margin_of(way)) {
        return false;
    }
    note_plane(p, up, found->clearance, descent);
    bool may_turn = way->is_turning && !within(found->clearance, -way->slop, CONTACT_MARGIN);
    if (found->clearance >= -way->slop && !may_turn && has_no_edge_near(way, triangle)) {
        return collide_corners(way, triangle, way->slop, found);
    }
    if (measured != NULL && !measured->may_span && measured->vertex_height >= -way->slop &&
        land_corners(way, triangle, way->slop, found)) {
        return true;
    }
    meeting outcome = measured != NULL ? collide_measured(way, measured, triangle, found)
                                       : collide_alone(way, triangle, may_turn, &found->points);
    if (outcome == MEETING_CONTACT) {
        note_face(way, triangle, found);
        return true;
    }
    /* A turning shape may reach a seam between two triangles, and give neither its face. */
    return (outcome == MEETING_NEAR || may_turn) &&
           collide_corners(way, triangle, LARGEST_STEP, found);
}

bool rtk_meet_triangles(passage *p, finding_visitor *visit, void *context) {
    p->way.flight.start = &p->shape;
    polyhedron_flight quick; /* it is large, so it is left alone if it is not needed */
    const bool is_quick = !p->way.is_turning && rtk_begin_polyhedron_flight(&quick, &p->way.flight);
    if (is_quick) {
        /* Most surfaces are ground. */
        triple gravity = triple_from_fine(fine3_from_fix16(p->pair.settings->gravity), 0);
        rtk_trim_flight_bounds(&quick, triple_main_axis(gravity), &p->box);
    }
    FOR_EACH_PART (at, &p->surface, &p->box) {
        if (is_quick) {
            fence_walk(&quick, &at);
        }
        finding found;
        found.edge = EDGE_UNKNOWN;
        if ((is_quick && rtk_rule_out(&quick, at.part)) ||
            !meet_triangle(p, is_quick && quick.is_measured ? &quick : NULL, at.part, &found)) {
            continue;
        }
        found.triangle = *at.part;
        found.part = at.number;
        if (!visit(context, &found)) {
            return false;
        }
    }
    return true;
}

bool rtk_collide_again(const approach *way, finding *found) {
    manifold m;
    if (collide_alone(way, &found->triangle, true, &m) != MEETING_CONTACT) {
        return false;
    }
    found->points = m;
    found->edge = EDGE_UNKNOWN;
    note_face(way, &found->triangle, found);
    return true;
}

/* A corner that lies far deeper than the two overlap came in from the side. */
bool rtk_take_corners(const approach *way, finding *found) {
    rtk_fine overlap = max64(-least_gap(&found->points), 0);
    return land_corners(way, &found->triangle, SHARPEST_TIP * overlap + LARGEST_STEP, found);
}

static bool stop(void *context, const finding *found) {
    (void)context;
    (void)found;
    return false;
}

bool rtk_may_touch_surface(const shape_pair *pair) {
    passage p = {.pair = *pair};
    rtk_begin_passage(&p);
    return !rtk_meet_triangles(&p, stop, NULL);
}
