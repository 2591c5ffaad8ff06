#include "engine/systems/wheel_probe.h"

#include "engine/collide/surface.h"
#include "engine/world/ignored.h"
#include "engine/world/motion.h"
#include "engine/world/surface.h"

enum {
    STEEPEST_GROUND = UNIT_ONE / 3,       /* a cosine: anything steeper is a wall */
    ON_FACE = UNIT_ONE - UNIT_ONE / 1000, /* a cosine */
};

typedef struct probe {
    const chassis *body;
    solid ball;
    cast_path path;
    found_part ground;
    cast_hit hit;
} probe;

chassis rtk_chassis_of(const rtk_world *world, const body_entry *entry) {
    fine_pose origin = rtk_origin_of(entry->motion, entry->body);
    chassis made = {world, entry, origin.position, mat3_from_quat(origin.rotation), 0, NULL};
    for (uint32_t i = 0; i < entry->body->shape_count; i++) {
        const shape_record *shape = &entry->body->shapes[i];
        if (is_solid(shape) && is_convex(shape)) {
            solid placed = solid_of(shape, entry->motion);
            rtk_fine lowest = -support_along(&placed, vec3_negate(made.axes.y), made.origin);
            bool is_first = made.first_solid == NULL;
            made.underside = is_first ? lowest : min64(made.underside, lowest);
            made.first_solid = is_first ? shape : made.first_solid;
        }
    }
    return made;
}

/* The ball is wider than a tyre, so it must not climb what is beside the wheel. */
static bool can_bear(const probe *p, const found_part *part, const cast_hit *hit) {
    const rtk_world *world = p->body->world;
    vec3 up = p->body->axes.y;
    rtk_fine highest = -fine_from_fix16(p->ball.radius) * 5 / 4;
    return !hit->started_inside && vec3_dot(hit->normal, up) >= STEEPEST_GROUND &&
           fine3_dot(fine3_sub(hit->point, p->ball.center), up) <= highest &&
           rtk_is_solid_side(part->entry, part->shape, hit->normal) &&
           !rtk_pass_through(world, slot_of_entry(&world->index, p->body->entry),
                             slot_of_entry(&world->index, part->entry));
}

static bool is_nearer(const probe *p, const found_part *part, const cast_hit *hit) {
    return p->ground.entry == NULL || hit->distance < p->hit.distance ||
           (hit->distance == p->hit.distance && part_precedes(part, &p->ground));
}

static bool try_part(void *context, const found_part *part) {
    probe *p = context;
    cast_hit hit;
    if (is_facing(&part->solid, p->ball.center) &&
        rtk_cast_solid(&part->solid, &p->ball, p->path, &hit) && is_nearer(p, part, &hit) &&
        can_bear(p, part, &hit)) {
        p->ground = *part;
        p->hit = hit;
    }
    return true;
}

/* The solver takes the ground for a plane. The plane at an edge is steep, and at speed would throw
 * the vehicle like a ramp, though the wheel is over it within the frame. So an edge or a round
 * thing only lifts the wheel. */
static vec3 normal_to_ride(const probe *p) {
    const solid *part = &p->ground.solid;
    shape_face face = type_of(part)->supporting_face(part, p->hit.normal);
    bool on_face = face.count > 2 && vec3_dot(face.normal, p->hit.normal) >= ON_FACE;
    return on_face ? face.normal : p->body->axes.y;
}

/* The ball starts wholly above the mount and the chassis's underside, so that it still finds ground
 * that the chassis lies on. */
wheel_contact rtk_probe_wheel(const chassis *body, const wheel_record *wheel) {
    rtk_fine radius = fine_from_fix16(wheel->radius);
    rtk_fine travel = fine_from_fix16(wheel->travel);
    rtk_fine3 start = fine3_from_fix16(wheel->mount);
    rtk_fine lift = radius + max64(body->underside + radius / 2 - start.y, 0);
    start.y += lift;
    start = fine3_add(body->origin, fine3_to_world(&body->axes, start));
    probe p = {.body = body,
               .ball = ball_at(start, wheel->radius),
               .path = {vec3_negate(body->axes.y), lift + travel}};
    if (body->first_solid != NULL) {
        bounds box = solid_bounds(&p.ball);
        rtk_fine3 swept = fine3_along(p.path.direction, p.path.length);
        box = bounds_sweep(&box, 1, fine3_narrow(swept, FINE_BITS - BOUNDS_BITS));
        rtk_filter filter = filter_of(body->entry->id, body->first_solid);
        rtk_search_box(body->world, &box, &filter, try_part, &p);
    }
    if (p.ground.entry == NULL) {
        return (wheel_contact){.length = travel};
    }
    return (wheel_contact){p.ground, p.hit.point, normal_to_ride(&p), p.hit.distance - lift};
}
