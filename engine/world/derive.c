/* Checks a body against the valid range and works out its cache. */
#include <retick/baked.h>
#include <retick/scalar.h>

#include "engine/base/triple.h"
#include "engine/state/compound.h"
#include "engine/world/mass.h"
#include "engine/world/materials.h"
#include "engine/world/motion.h"
#include "engine/world/surface.h"
#include "engine/world/world.h"

enum {
    LARGEST_MOVING_REACH = RTK_INT(100),
    LEAST_MASS = RTK_MILLI(1),
    MOST_DAMPING = RTK_INT(1000),
    MOST_GRAVITY_SCALE = RTK_INT(100),
    LEAST_RADIUS = (1 << ANCHOR_BITS) / 500, /* of gyration */
    TRUE_BITS = 18, /* a wheel runs true to this many bits: 4 microradians, or 4 micrometres */
    MOST_IMBALANCE = UNIT_ONE / 1024, /* of a wheel's moments of inertia across its axle */
};

#define MOST_MASS RTK_WIDE_INT(10000000)

/* No point of the shape is further than this from where its offset is measured. */
static rtk_fine reach_of(const shape_record *shape) {
    solid s = unplaced_solid(shape);
    return rtk_length_of(shape->cache.offset) + type_of(&s)->measures(&s).outer_radius;
}

static rtk_status check_kind(const shape_record *shape, rtk_body_type type) {
    if (!is_public_kind(shape->kind) || shape->sensor > 1) {
        return RTK_BAD_ARGUMENT;
    }
    if (!is_baked_kind(shape->kind)) {
        return (shape->baked.low | shape->baked.high) == 0 ? RTK_OK : RTK_BAD_ARGUMENT;
    }
    if (shape->cache.baked == NULL) {
        return RTK_MISSING_GEOMETRY;
    }
    /* A surface has no inside, to have mass or to sense what is there. */
    bool is_surface = !rtk_shape_types[shape->kind]->is_convex;
    if (rtk_baked_kind(shape->cache.baked) != shape->kind || shape->radius != 0 ||
        (is_surface && shape->sensor)) {
        return RTK_BAD_ARGUMENT;
    }
    return is_surface && type == RTK_BODY_DYNAMIC ? RTK_WRONG_BODY_TYPE : RTK_OK;
}

static rtk_fine3 center_on_body(const solid *s, fine_pose pose) {
    rtk_fine3 middle = rtk_solid_middle(s);
    if (fine3_is_zero(middle)) {
        return pose.position;
    }
    mat3 axes = mat3_from_quat(pose.rotation);
    return fine3_add(pose.position, fine3_to_world(&axes, middle));
}

static rtk_status check_rules(const shape_rules *rules) {
    if (!fine3_within(fine3_from_fix16(rules->velocity), MAX_SPEED)) {
        return RTK_BAD_SPEED;
    }
    return rules->material < RTK_MAX_MATERIALS ? RTK_OK : RTK_UNKNOWN_MATERIAL;
}

/* Leaves the pose of the shape's solid on the body in its cache. */
static rtk_status check_shape(shape_record *shape, rtk_body_type type) {
    rtk_status status = check_kind(shape, type);
    if (status != RTK_OK) {
        return status;
    }
    bool moving = type != RTK_BODY_STATIC;
    fine_pose pose;
    status = rtk_widen_pose(shape->pose, &pose);
    solid s = rtk_stored_solid(shape);
    if (!rtk_solid_is_valid(&s, moving ? LARGEST_MOVING_SIZE : LARGEST_SIZE)) {
        return RTK_BAD_SIZE;
    }
    rtk_fine3 center = center_on_body(&s, pose);
    if (!fine3_within(center, fine_from_fix16(LARGEST_SIZE))) {
        return RTK_BAD_SIZE;
    }
    shape_measures measures = type_of(&s)->measures(&s);
    shape->cache = (shape_cache){.offset = center,
                                 .rotation = pose.rotation,
                                 .thickness = measures.thickness,
                                 .rolling_radius = measures.rolling_radius,
                                 .baked = shape->cache.baked,
                                 .half = s.half};
    if (moving && reach_of(shape) > fine_from_fix16(LARGEST_MOVING_REACH)) {
        return RTK_BAD_SIZE;
    }
    if (!within(shape->friction, 0, MOST_FRICTION) || !within(shape->restitution, 0, RTK_ONE) ||
        !within(shape->rolling_resistance, 0, RTK_ONE) || shape->density <= 0) {
        return RTK_BAD_MATERIAL;
    }
    return status == RTK_OK ? check_rules(&shape->rules) : status;
}

static rtk_status check_properties(const body_record *body) {
    if (body->type > RTK_BODY_DYNAMIC || body->locks > RTK_LOCK_ALL || !is_seat(body->owner) ||
        (body->custom_inertia | body->enabled | body->can_sleep) > 1 ||
        !within(body->dominance, INT32_MIN, INT32_MAX)) {
        return RTK_BAD_ARGUMENT;
    }
    if (!within(body->linear_damping, 0, MOST_DAMPING) ||
        !within(body->angular_damping, 0, MOST_DAMPING) ||
        !within(body->gravity_scale, -MOST_GRAVITY_SCALE, MOST_GRAVITY_SCALE)) {
        return RTK_BAD_DAMPING;
    }
    return body->mass == 0 || within(body->mass, LEAST_MASS, MOST_MASS) ? RTK_OK : RTK_BAD_MASS;
}

static rtk_status take_custom_inertia(const rtk_inertia *inertia, mass_spread *spread) {
    fine_pose frame;
    rtk_status status = rtk_widen_pose((rtk_pose){inertia->center, inertia->axes}, &frame);
    rtk_fine3 radii = fine3_from_fix16(inertia->radii);
    rtk_fine largest = fine_from_fix16(LARGEST_MOVING_REACH);
    if ((radii.x | radii.y | radii.z) < 0 || !fine3_within(radii, largest)) {
        return RTK_BAD_MASS;
    }
    spread->center = frame.position;
    spread->axes = frame.rotation;
    spread->radii = fine3_narrow(radii, FINE_BITS - ANCHOR_BITS);
    return fine3_within(frame.position, largest) ? status : RTK_BAD_SIZE;
}

static rtk_status find_mass_frame(body_record *body) {
    body_cache *cache = &body->cache;
    mass_spread spread = rtk_mass_spread(body);
    rtk_status status =
        body->custom_inertia ? take_custom_inertia(&body->inertia, &spread) : RTK_OK;
    cache->mass = body->mass != 0 ? body->mass : spread.mass;
    cache->center = spread.center;
    cache->axes = spread.axes;
    cache->radii = spread.radii;
    return within(cache->mass, LEAST_MASS, MOST_MASS) ? status : RTK_BAD_MASS;
}

static void move_into_mass_frame(shape_record *shape, const body_cache *frame) {
    mat3 axes = mat3_from_quat(frame->axes);
    shape->cache.offset = fine3_to_local(&axes, fine3_sub(shape->cache.offset, frame->center));
    shape->cache.rotation = quat_multiply(quat_conjugate(frame->axes), shape->cache.rotation);
}

static int32_t at_least_lever(int32_t radius, rtk_fine a, rtk_fine b) {
    rtk_fine lever = rtk_length_of((rtk_fine3){a, b, 0}) >> (FINE_BITS - ANCHOR_BITS);
    return max32(radius, saturate32(lever / LONGEST_LEVER));
}

/* How far a convex solid reaches from the origin, either way along a direction. */
static rtk_fine reach_along(const solid *s, vec3 direction) {
    const rtk_fine3 origin = {0, 0, 0};
    return max64(support_along(s, direction, origin),
                 support_along(s, vec3_negate(direction), origin));
}

/* Along each axis. A hull's bounds may be loose, which would raise its inertia for nothing. */
static rtk_fine3 reaches_of(const solid *s) {
    if (is_baked_kind(s->kind) && type_of(s)->is_convex) {
        const mat3 axes = MAT3_IDENTITY;
        return (rtk_fine3){reach_along(s, axes.x), reach_along(s, axes.y), reach_along(s, axes.z)};
    }
    rtk_fine3 center = {abs64(s->center.x), abs64(s->center.y), abs64(s->center.z)};
    return fine3_add(center, type_of(s)->extents(s));
}

/* The solver's formats hold levers of up to LONGEST_LEVER radii of gyration. */
static vec3 radii_for_levers(vec3 radii, const shape_record *shape) {
    solid placed = solid_at(shape, shape->cache.offset, mat3_from_quat(shape->cache.rotation));
    rtk_fine3 r = reaches_of(&placed);
    return (vec3){at_least_lever(radii.x, r.y, r.z), at_least_lever(radii.y, r.x, r.z),
                  at_least_lever(radii.z, r.x, r.y)};
}

static void measure_shapes(body_record *body) {
    body_cache *cache = &body->cache;
    uint32_t solids = 0;
    bool centered_sphere = false;
    for (shape_record *shape = body->shapes; shape < body->shapes + body->shape_count; shape++) {
        if (shape->kind == RTK_SHAPE_NONE) {
            continue;
        }
        move_into_mass_frame(shape, cache);
        cache->has_sensor |= shape->sensor != 0;
        if (is_solid(shape)) {
            rtk_fine thickness = shape_thickness(shape);
            cache->thickness = solids++ == 0 ? thickness : min64(cache->thickness, thickness);
            cache->reach = max64(cache->reach, reach_of(shape));
            cache->has_conveyor |= is_conveyor(shape);
            cache->has_one_way |= is_one_way(shape);
            cache->collides |= shape->layers != 0 && shape->mask != 0;
            cache->radii = radii_for_levers(cache->radii, shape);
            centered_sphere =
                rtk_shape_types[shape->kind]->is_round && fine3_is_zero(shape->cache.offset);
        }
    }
    cache->round = solids == 1 && centered_sphere;
    cache->plain = solids == 1 && body->shape_count == 1 && is_centered(&body->shapes[0]);
}

static int32_t inverse_radius(int32_t radius) {
    return (int32_t)divide_rounded(INT64_C(1) << (ANCHOR_BITS + INVERSE_RADIUS_BITS), radius);
}

static unit wobble_about(int64_t own, int64_t next, int64_t last) {
    int64_t ratio = rtk_mul_div(next * next - last * last, UNIT_ONE, own * own);
    return (unit)clamp64(ratio, -UNIT_ONE, UNIT_ONE);
}

static void finish_radii(body_record *body) {
    body_cache *cache = &body->cache;
    vec3 r = cache->radii;
    if (body->type != RTK_BODY_DYNAMIC) {
        int32_t reach = saturate32(cache->reach >> (FINE_BITS - ANCHOR_BITS));
        r = (vec3){reach, reach, reach};
    }
    r = (vec3){max32(r.x, LEAST_RADIUS), max32(r.y, LEAST_RADIUS), max32(r.z, LEAST_RADIUS)};
    cache->radii = r;
    cache->inverse_radii = (vec3){inverse_radius(r.x), inverse_radius(r.y), inverse_radius(r.z)};
    cache->wobble = (vec3){wobble_about(r.x, r.y, r.z), wobble_about(r.y, r.z, r.x),
                           wobble_about(r.z, r.x, r.y)};
    cache->round = cache->round && r.x == r.y && r.y == r.z;
}

static bool lies_along(rtk_fine3 v, uint32_t axle, int64_t one) {
    return fine3_within(without_locked(v, axle), one >> TRUE_BITS);
}

/* A wheel's shapes are cylinders on one axis, perhaps with balls, and its mass is even about it. */
static bool is_wheel_about(const body_record *body, int axis) {
    uint32_t axle = 1U << axis;
    bool has_cylinder = false;
    for (const shape_record *s = body->shapes; s < body->shapes + body->shape_count; s++) {
        const shape_type *type = rtk_shape_types[s->kind];
        if (s->kind == RTK_SHAPE_NONE) {
            continue;
        }
        bool in_line = type->has_rims &&
                       lies_along(vec3_widen(mat3_from_quat(s->cache.rotation).y), axle, UNIT_ONE);
        if ((!in_line && !type->is_round) || !lies_along(s->cache.offset, axle, FINE_ONE)) {
            return false;
        }
        has_cylinder = has_cylinder || in_line;
    }
    return has_cylinder && abs64(triple_of(body->cache.wobble).at[axis]) <= MOST_IMBALANCE;
}

static uint8_t axle_of(const body_record *body) {
    for (int axis = 0; axis < 3 && body->type != RTK_BODY_STATIC; axis++) {
        if (is_wheel_about(body, axis)) {
            return (uint8_t)(1U << axis);
        }
    }
    return 0;
}

/* Rules that are not in use leave the stamp as it is. */
static uint32_t stir_rules(uint32_t stamp, const body_record *body, const shape_record *shape) {
    const shape_rules *rules = &shape->rules;
    if (body->dominance == 0 && rules->material == 0 && !is_conveyor(shape) && !is_one_way(shape)) {
        return stamp;
    }
    const int64_t values[] = {body->dominance,     (int64_t)rules->material, rules->velocity.x,
                              rules->velocity.y,   rules->velocity.z,        rules->solid_side.x,
                              rules->solid_side.y, rules->solid_side.z};
    return stir_all(stamp, values, COUNT_OF(values));
}

static uint32_t stamp_of(const body_record *body) {
    const body_cache *cache = &body->cache;
    const int64_t whole[] = {body->type,     cache->mass,    cache->round,
                             cache->radii.x, cache->radii.y, cache->radii.z};
    uint32_t stamp = stir_all(0, whole, COUNT_OF(whole));
    for (const shape_record *s = body->shapes; s < body->shapes + body->shape_count; s++) {
        const shape_cache *at = &s->cache;
        const int64_t part[] = {
            s->kind,        s->half.x,      s->half.y,      s->half.z,
            s->radius,      s->friction,    s->restitution, s->rolling_resistance,
            at->offset.x,   at->offset.y,   at->offset.z,   at->rotation.x,
            at->rotation.y, at->rotation.z, at->rotation.w};
        stamp = stir_rules(stir_all(stamp, part, COUNT_OF(part)), body, s);
        if (is_baked_kind(s->kind)) {
            stamp = stir(stamp, (uint32_t)s->baked.low);
        }
    }
    return stamp;
}

rtk_status rtk_body_derive(body_record *body) {
    bool moving = body->type != RTK_BODY_STATIC;
    rtk_status status =
        body->shape_count <= RTK_MAX_SHAPES ? check_properties(body) : RTK_LIMIT_REACHED;
    for (uint32_t i = 0; i < body->shape_count && status == RTK_OK; i++) {
        if (body->shapes[i].kind == RTK_SHAPE_NONE) {
            body->shapes[i] = (shape_record){.kind = RTK_SHAPE_NONE};
        } else {
            status = check_shape(&body->shapes[i], (rtk_body_type)body->type);
        }
    }
    body->cache = (body_cache){.axes = QUAT_IDENTITY};
    if (status == RTK_OK && body->type == RTK_BODY_DYNAMIC) {
        status = find_mass_frame(body);
    }
    if (status != RTK_OK) {
        return status;
    }
    measure_shapes(body);
    rtk_build_shape_tree(body);
    finish_radii(body);
    body->cache.axle = axle_of(body);
    body->cache.stamp = stamp_of(body);
    bool too_wide = moving && body->cache.reach > fine_from_fix16(LARGEST_MOVING_REACH);
    return too_wide ? RTK_BAD_SIZE : RTK_OK;
}
