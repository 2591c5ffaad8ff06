#include "demo/game/party/arena.h"

#include <retick/joint.h>

enum {
    GRAVITY = RTK_INT(-24),
    OUT_OF_SIGHT = RTK_INT(-30),
    SPAWN_OFFSET = RTK_MILLI(5600),
    SEESAW_RING = 4,
    SEESAW_OFFSET = RTK_MILLI(5250),
    PIVOT_RADIUS = RTK_MILLI(220),
    PLANK_HALF_HEIGHT = RTK_MILLI(70),
    CRATE_HALF = RTK_MILLI(450),
    CRATE_OFFSET = RTK_INT(6),
    SPINNER_RATE = RTK_MILLI(1100), /* radians per second */
    SPINNER_RATE_PER_RING = RTK_MILLI(250)
};

struct piece {
    rtk_body_def body;
    rtk_shape_def shapes[2];
    uint32_t shape_count;
};

static struct piece piece_at(rtk_body_type type, rtk_vec3 position, rtk_shape_def shape) {
    struct piece piece = {rtk_body_defaults(), {shape}, 1};
    piece.body.properties.type = type;
    piece.body.pose.position = position;
    return piece;
}

static rtk_shape_def deck_shape(uint8_t rings) {
    fix16_t half = rings * ARENA_TILE;
    rtk_shape_def shape = rtk_box((rtk_vec3){half, ARENA_DECK_HALF_HEIGHT, half});
    shape.friction = RTK_ONE;
    return shape;
}

static rtk_vec3 spinner_spin(uint8_t rings) {
    return (rtk_vec3){0, SPINNER_RATE + (ARENA_RINGS - rings) * SPINNER_RATE_PER_RING, 0};
}

static struct piece spinner(void) {
    fix16_t radius = RTK_MILLI(300);
    rtk_shape_def arm = rtk_capsule(radius, ARENA_SPINNER_REACH - radius);
    arm.pose.rotation = rtk_quat_from_axis_angle((rtk_vec3){0, 0, RTK_ONE}, RTK_HALF_PI);
    arm.restitution = RTK_MILLI(700);
    arm.friction = RTK_MILLI(50);

    struct piece piece = piece_at(RTK_BODY_KINEMATIC, (rtk_vec3){0, RTK_MILLI(500), 0}, arm);
    piece.shapes[piece.shape_count++] = rtk_sphere(RTK_MILLI(620));
    piece.body.spin = spinner_spin(ARENA_RINGS);
    return piece;
}

/* -distance for an even index, and +distance for an odd one. */
static fix16_t mirrored(int32_t index, fix16_t distance) {
    return index % 2 == 0 ? -distance : distance;
}

static struct piece pivot(int32_t index) {
    rtk_shape_def roller = rtk_capsule(PIVOT_RADIUS, RTK_ONE);
    roller.pose.rotation = rtk_quat_from_axis_angle((rtk_vec3){RTK_ONE, 0, 0}, RTK_HALF_PI);
    rtk_vec3 position = {0, PIVOT_RADIUS, mirrored(index, SEESAW_OFFSET)};
    return piece_at(RTK_BODY_STATIC, position, roller);
}

static struct piece plank(int32_t index) {
    rtk_vec3 position = {0, 2 * PIVOT_RADIUS + PLANK_HALF_HEIGHT, mirrored(index, SEESAW_OFFSET)};
    rtk_vec3 half = {RTK_MILLI(2800), PLANK_HALF_HEIGHT, RTK_MILLI(900)};
    struct piece piece = piece_at(RTK_BODY_DYNAMIC, position, rtk_box(half));
    piece.body.properties.mass = RTK_WIDE_INT(6);
    piece.body.spin.z = mirrored(index, RTK_HALF);
    return piece;
}

/* A pyramid of six on either side. */
static struct piece crate(int32_t index) {
    static const int32_t across[] = {-2, 0, 2, -1, 1, 0};
    static const int32_t up[] = {1, 1, 1, 3, 3, 5};
    rtk_vec3 position = {mirrored(index, CRATE_OFFSET), up[index / 2] * CRATE_HALF,
                         across[index / 2] * (CRATE_HALF + RTK_MILLI(30))};
    rtk_shape_def box = rtk_box((rtk_vec3){CRATE_HALF, CRATE_HALF, CRATE_HALF});
    box.friction = RTK_MILLI(150);
    return piece_at(RTK_BODY_DYNAMIC, position, box);
}

/* A ball has two spheres: a tyre that grips the scenery without bouncing, and a slippery, springy
 * bumper that meets only other bumpers. */
static struct piece ball(rtk_seat seat) {
    rtk_shape_def tyre = rtk_sphere(ARENA_BALL_RADIUS);
    tyre.friction = RTK_ONE;
    rtk_shape_def bumper = rtk_sphere(ARENA_BALL_RADIUS + RTK_MILLI(50));
    bumper.friction = 0;
    bumper.restitution = RTK_MILLI(950);
    bumper.layers = ARENA_BUMPER_LAYER;
    bumper.mask = ARENA_BUMPER_LAYER;

    rtk_vec3 position = {mirrored(seat, SPAWN_OFFSET), RTK_INT(3),
                         -mirrored(seat / 2, SPAWN_OFFSET)};
    struct piece piece = piece_at(RTK_BODY_DYNAMIC, position, tyre);
    piece.shapes[piece.shape_count++] = bumper;
    piece.body.properties.owner = seat;
    piece.body.properties.mass = ARENA_BALL_MASS;
    piece.body.properties.linear_damping = RTK_MILLI(900);
    piece.body.properties.angular_damping = RTK_MILLI(3000);
    return piece;
}

/* A body as a round begins. */
static struct piece layout(int32_t id) {
    if (id >= ARENA_FIRST_BALL) {
        return ball(id - ARENA_FIRST_BALL);
    }
    if (id >= ARENA_FIRST_CRATE) {
        return crate(id - ARENA_FIRST_CRATE);
    }
    if (id >= ARENA_FIRST_PLANK) {
        return plank(id - ARENA_FIRST_PLANK);
    }
    if (id >= ARENA_FIRST_PIVOT) {
        return pivot(id - ARENA_FIRST_PIVOT);
    }
    if (id == ARENA_SPINNER) {
        return spinner();
    }
    return piece_at(RTK_BODY_STATIC, (rtk_vec3){0, -ARENA_DECK_HALF_HEIGHT, 0},
                    deck_shape(ARENA_RINGS));
}

static rtk_status hinge_seesaw(rtk_world *world, rtk_id index) {
    rtk_joint_def hinge = rtk_joint_defaults();
    hinge.id = ARENA_END + index;
    hinge.kind = RTK_JOINT_HINGE;
    hinge.body_a = ARENA_FIRST_PIVOT + index;
    hinge.body_b = ARENA_FIRST_PLANK + index;
    rtk_vec3 anchor = body_position(world, hinge.body_a);
    rtk_status status = rtk_joint_place(world, anchor, (rtk_vec3){0, 0, RTK_ONE}, &hinge);
    return status == RTK_OK ? rtk_joint_create(world, &hinge, NULL) : status;
}

rtk_status arena_create(uint64_t seed, rtk_world **world) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.seed = seed;
    def.settings.hz = GAME_HZ;
    def.settings.gravity.y = GRAVITY;
    def.settings.hit_speed = RTK_INT(2);
    *world = NULL;
    rtk_status status = rtk_world_create(&def, world);
    for (int32_t id = ARENA_DECK; status == RTK_OK && id < ARENA_END; id++) {
        struct piece piece = layout(id);
        piece.body.id = (rtk_id)id;
        status = rtk_body_create(*world, &piece.body, piece.shapes, piece.shape_count, NULL);
    }
    for (rtk_id index = 0; status == RTK_OK && index < ARENA_SEESAWS; index++) {
        status = hinge_seesaw(*world, index);
    }
    if (status != RTK_OK) {
        rtk_world_destroy(*world);
        *world = NULL;
    }
    return status;
}

void arena_reset(rtk_world *world) {
    for (int32_t id = ARENA_DECK; id < ARENA_END; id++) {
        struct piece piece = layout(id);
        rtk_body_set_properties(world, (rtk_id)id, &piece.body.properties);
        rtk_body_teleport(world, (rtk_id)id, piece.body.pose);
        if (piece.body.properties.type != RTK_BODY_STATIC) {
            rtk_body_set_velocity(world, (rtk_id)id, piece.body.velocity, piece.body.spin);
        }
    }
    arena_shrink(world, ARENA_RINGS);
}

static void drop(rtk_world *world, rtk_id body) {
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, body, &properties) == RTK_OK) {
        properties.type = RTK_BODY_DYNAMIC;
        rtk_body_set_properties(world, body, &properties);
    }
}

void arena_shrink(rtk_world *world, uint8_t rings) {
    if (rings == 0) {
        arena_enable(world, ARENA_DECK, false);
        drop(world, ARENA_SPINNER);
        return;
    }
    rtk_shape_def deck = deck_shape(rings);
    rtk_body_set_shape(world, ARENA_DECK, 0, &deck);
    rtk_body_set_velocity(world, ARENA_SPINNER, (rtk_vec3){0}, spinner_spin(rings));
    for (rtk_id index = 0; rings == SEESAW_RING - 1 && index < ARENA_SEESAWS; index++) {
        drop(world, ARENA_FIRST_PIVOT + index);
    }
}

void arena_tidy(rtk_world *world) {
    for (rtk_id body = ARENA_DECK; body < ARENA_END; body++) {
        if (body_position(world, body).y < OUT_OF_SIGHT) {
            arena_enable(world, body, false);
        }
    }
}

void arena_enable(rtk_world *world, rtk_id body, bool enabled) {
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, body, &properties) == RTK_OK &&
        properties.enabled != enabled) {
        properties.enabled = enabled;
        rtk_body_set_properties(world, body, &properties);
    }
}

void arena_set_mass(rtk_world *world, rtk_id body, rtk_wide mass) {
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, body, &properties) == RTK_OK && properties.mass != mass) {
        properties.mass = mass;
        rtk_body_set_properties(world, body, &properties);
    }
}
