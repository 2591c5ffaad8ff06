/* What one convex shape finds of one triangle in a pass, before its neighbours are considered. */
#ifndef RETICK_ENGINE_STEP_TRIANGLE_CONTACT_H
#define RETICK_ENGINE_STEP_TRIANGLE_CONTACT_H

#include "engine/collide/surface.h"
#include "engine/step/contact.h"

/* A shape's motion in the pass, as the surface sees it. */
typedef struct approach {
    flight flight; /* about the shape's own centre */
    rtk_fine slop;
    fix16_t rolling_radius;
    bool is_slow;
    bool is_turning;
} approach;

/* What is known of whether a triangle's neighbour covers its edge. */
typedef enum edge_cover {
    EDGE_UNKNOWN,
    EDGE_EXPOSED,
    EDGE_COVERED,
} edge_cover;

typedef struct finding {
    manifold points; /* the shape is A, and the triangle is B */
    solid triangle;
    uint32_t part;
    rtk_fine clearance; /* of the shape's lowest point over the triangle's plane */
    bool on_face;       /* the normal is the triangle's own */
    edge_cover edge;    /* if it is not */
} finding;

/* How a shape's centre has come behind a triangle that it had a contact with. */
typedef enum intrusion {
    INTRUSION_UNKNOWN,
    INTRUSION_NONE,
    INTRUSION_PRESSED, /* through the face, by a heavy load */
    INTRUSION_TIPPED,  /* round an edge */
} intrusion;

/* A shape of the owner and a surface near it. */
typedef struct passage {
    shape_pair pair;    /* but for the part */
    contact_cursor old; /* their contacts of the last pass */
    bool is_gathered;

    /* rtk_begin_passage() sets the rest. */
    solid shape;
    solid surface;
    approach way;
    bounds box; /* of the triangles that it may reach */

    intrusion behind;
    vec3 way_out;   /* the normal of the old contact that says so */
    rtk_fine depth; /* of a shape that is pressed in */

    /* A fast shape's free flight crosses the planes of triangles that face different ways. */
    bool is_turned_aside;
    vec3 first_crossed;
} passage;

void rtk_begin_passage(passage *p);

/* Returns false to stop. */
typedef bool finding_visitor(void *context, const finding *found);

/* Visits the passage's findings, in the order of their parts. False if it was stopped. From now on
 * the passage must not be moved. */
bool rtk_meet_triangles(passage *p, finding_visitor *visit, void *context);

/* Each of these replaces a finding whose normal is false, or fails and leaves it as it is. The
 * first collides in another way. The second takes the shape's corners that are over the face. */
bool rtk_collide_again(const approach *way, finding *found);
bool rtk_take_corners(const approach *way, finding *found);

/* Turns a manifold's normal the little way to that of a plane. After a long sweep, that changes its
 * separations by millimetres. */
void rtk_true_up(const solid *shape, const solid *triangle, vec3 up, manifold *m);

/* Whether a pair whose B is a surface may have a contact. */
bool rtk_may_touch_surface(const shape_pair *pair);

#endif
