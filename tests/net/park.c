#include "tests/net/park.h"

#include <retick/engine.h>

enum {
    FERRY_FRAMES = 45,
    LINKS = 3,
    THAW_FRAME = 55,
};

typedef struct park_input {
    int8_t x, z; /* in metres per second */
    bool jump, fire, leap;
} park_input;

static const rtk_field input_members[] = {
    RTK_FIELD(park_input, x, RTK_FIELD_I8),      RTK_FIELD(park_input, z, RTK_FIELD_I8),
    RTK_FIELD(park_input, jump, RTK_FIELD_BOOL), RTK_FIELD(park_input, fire, RTK_FIELD_BOOL),
    RTK_FIELD(park_input, leap, RTK_FIELD_BOOL),
};
static const rtk_fields input_fields = RTK_FIELDS(park_input, input_members);

static const rtk_field state_members[] = {
    RTK_ARRAY_FIELD(park_state, walkers, RTK_FIELD_ID),
    RTK_ARRAY_FIELD(park_state, shots, RTK_FIELD_ID),
    RTK_ARRAY_FIELD(park_state, ferries, RTK_FIELD_ID),
    RTK_FIELD(park_state, cart, RTK_FIELD_ID),
    RTK_FIELD(park_state, goals, RTK_FIELD_U32),
};
static const rtk_fields state_fields = RTK_FIELDS(park_state, state_members);

static rtk_vec3 decimetres(int32_t x, int32_t y, int32_t z) {
    return rtk_vec3_make(x * RTK_ONE / 10, y * RTK_ONE / 10, z * RTK_ONE / 10);
}

static rtk_pose in_lot(int32_t lot, int32_t x, int32_t y, int32_t z) {
    return (rtk_pose){decimetres(10 * PARK_LOT_METRES * lot + x, y, z), rtk_quat_identity()};
}

/* The rules */

static void fire(rtk_world *world, park_state *park, rtk_seat seat, const park_input *input) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def shape = rtk_sphere(RTK_MILLI(100));
    if (rtk_body_get_pose(world, park->walkers[seat], &def.pose) != RTK_OK) {
        return;
    }
    def.properties.owner = seat;
    def.properties.tag = UINT64_MAX - (uint64_t)seat;
    def.pose.position.x += input->x < 0 ? -RTK_HALF : RTK_HALF;
    /* Some hit the ground in their first frame. */
    def.velocity = rtk_vec3_make(input->x * RTK_INT(6), RTK_INT(input->z > 1 ? -80 : 3), 0);
    (void)rtk_body_destroy(world, park->shots[seat]);
    (void)rtk_body_create(world, &def, &shape, 1, &park->shots[seat]);
    (void)rtk_body_set_ignored(world, park->shots[seat], park->walkers[seat], true);
    (void)rtk_character_knock(world, park->walkers[seat], decimetres(-input->x, 0, 0),
                              RTK_MILLI(50));
}

static void play_seat(rtk_world *world, park_state *park, rtk_frame *frame, rtk_seat seat) {
    const park_input *input = rtk_frame_input(frame, seat);
    rtk_id walker = park->walkers[seat];
    if (input == NULL) {
        return;
    }
    (void)rtk_character_walk(world, walker, decimetres(10 * input->x, 0, 10 * input->z));
    if (input->jump) {
        (void)rtk_character_jump(world, walker, RTK_INT(4));
    }
    if (input->fire) {
        fire(world, park, seat, input);
    }
    if (input->leap) {
        int32_t lot = (int32_t)(rtk_frame_number(frame) % PARK_LOTS);
        (void)rtk_body_teleport(world, walker, in_lot(lot, 10 * seat - 50, 12, 0));
    }
}

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    park_state *park = state;
    uint64_t now = rtk_frame_number(frame);
    for (rtk_seat seat = 0; seat < PARK_SEATS; seat++) {
        play_seat(world, park, frame, seat);
    }
    for (int32_t lot = 0; lot < PARK_LOTS && now % FERRY_FRAMES == 0; lot++) {
        int32_t z = now / FERRY_FRAMES % 2 == 0 ? 25 : -25;
        (void)rtk_body_move_to(world, park->ferries[lot], in_lot(lot, 20, 3, z), FERRY_FRAMES - 5);
    }
    rtk_vehicle_controls controls = {
        .throttle = RTK_HALF, .steering = now / FERRY_FRAMES % 2 == 0 ? RTK_HALF : -RTK_HALF};
    (void)rtk_vehicle_set_controls(world, park->cart, &controls);
    if (now == THAW_FRAME) {
        (void)rtk_world_set_material_pair(world, &(rtk_material_pair){.b = 1, .friction = RTK_ONE});
    }
    uint32_t draw = 0;
    if (rtk_world_random(world, 1, 40, &draw) == RTK_OK && draw == 0) {
        rtk_frame_emit(frame, (rtk_game_event){.kind = PARK_WHISTLE, .value = -(int64_t)now});
    }
}

static void after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    park_state *park = state;
    /* A breeze, which waits for the next step and so is part of the frame's state. */
    (void)rtk_body_add_force(world, park->cart, (rtk_wide3){RTK_INT(10), 0, 0});
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (const rtk_event *event = events; event < events + count; event++) {
        if (event->kind == RTK_EVENT_SENSOR_ENTER) {
            rtk_game_event goal = {.kind = PARK_GOAL, .key = event->a.body, .value = ++park->goals};
            rtk_frame_emit(frame, goal);
        }
        for (rtk_seat seat = 0; seat < PARK_SEATS && event->kind == RTK_EVENT_HIT; seat++) {
            rtk_id shot = park->shots[seat];
            if ((event->a.body == shot || event->b.body == shot) &&
                rtk_body_destroy(world, shot) == RTK_OK) {
                rtk_game_event impact = {.kind = PARK_IMPACT, .body = shot, .point = event->point};
                rtk_frame_emit(frame, impact);
            }
        }
    }
}

static void release_buttons(void *input, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    park_input *held = input;
    *held = (park_input){.x = held->x, .z = held->z};
}

static void script(void *input, uint64_t frame, rtk_seat seat, void *user) {
    uint64_t seed = *(const uint64_t *)user * PARK_SEATS + (uint64_t)seat;
    rtk_random stick = rtk_random_stream(seed, frame / 25);
    rtk_random buttons = rtk_random_stream(~seed, frame);
    park_input *made = input;
    made->x = (int8_t)rtk_random_between(&stick, -7, 7);
    made->z = (int8_t)rtk_random_between(&stick, -3, 3);
    made->jump = rtk_random_below(&buttons, 50) == 0;
    made->fire = rtk_random_below(&buttons, 20) == 0;
    made->leap = rtk_random_below(&buttons, 100) == 0;
}

/* The world */

static rtk_id add(rtk_world *world, rtk_body_type type, rtk_shape_def shape, rtk_pose pose) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = type;
    def.pose = pose;
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, &shape, 1, &id));
    return id;
}

/* It starts level, so it swings, and its last link breaks off. */
static void add_chain(rtk_world *world, int32_t lot) {
    rtk_joint_def joint = rtk_joint_defaults();
    rtk_shape_def link = rtk_sphere(RTK_MILLI(200));
    joint.kind = lot < PARK_LOTS / 2 ? RTK_JOINT_BALL : RTK_JOINT_GENERAL;
    joint.body_b = add(world, RTK_BODY_STATIC, link, in_lot(lot, -20, 22, 20));
    joint.frame_b.position = decimetres(-5, 0, 0);
    for (int32_t i = 1; i <= LINKS; i++) {
        joint.body_a = joint.body_b;
        joint.body_b = add(world, RTK_BODY_DYNAMIC, link, in_lot(lot, 5 * i - 20, 22, 20));
        joint.break_force = i == LINKS && lot % 2 == 0 ? RTK_WIDE_INT(20) : 0;
        joint.tag = (uint64_t)i;
        rtk_id id = 0;
        assert_ok(rtk_joint_create(world, &joint, &id));
        for (int axis = 0; axis < 3 && joint.kind == RTK_JOINT_GENERAL; axis++) {
            rtk_joint_axis slack = {.limit = {-RTK_MILLI(10), RTK_MILLI(10), true}};
            assert_ok(rtk_joint_set_axis(world, id, (rtk_axis)axis, &slack));
        }
    }
}

static void add_lot(rtk_world *world, park_state *park, int32_t lot) {
    rtk_shape_def goal = rtk_box(decimetres(15, 10, 15));
    goal.sensor = true;
    goal.tag = 7;
    (void)add(world, RTK_BODY_STATIC, goal, in_lot(lot, 10, 11, 0));
    for (int32_t i = 0; i < 3; i++) {
        (void)add(world, RTK_BODY_DYNAMIC, rtk_box(decimetres(3, 3, 3)),
                  in_lot(lot, 20 - 10 * i, 3 + 5 * i, 0));
    }
    park->ferries[lot] =
        add(world, RTK_BODY_KINEMATIC, rtk_box(decimetres(5, 2, 5)), in_lot(lot, 20, 3, -25));
    add_chain(world, lot);
    assert_ok(rtk_body_set_dominance(
        world, add(world, RTK_BODY_DYNAMIC, rtk_box(decimetres(3, 3, 3)), in_lot(lot, 50, 6, -10)),
        1));
    rtk_surface belt = {.velocity = decimetres(0, 0, 5),
                        .solid_side = decimetres(0, 10, 0),
                        .one_way = true,
                        .material = 1};
    rtk_id shelf =
        add(world, RTK_BODY_STATIC, rtk_box(decimetres(10, 1, 20)), in_lot(lot, 50, 2, 0));
    assert_ok(rtk_body_set_surface(world, shelf, 0, &belt));
    assert_ok(rtk_body_set_ignored(world, shelf, park->ferries[lot], true));
}

/* It drives along the side of the park. */
static rtk_id add_cart(rtk_world *world) {
    rtk_pose pose = in_lot(0, 0, 4, -50);
    pose.rotation = rtk_quat_from_axis_angle(decimetres(0, 10, 0), RTK_DEGREES(80));
    rtk_id cart = add(world, RTK_BODY_DYNAMIC, rtk_box(decimetres(5, 2, 10)), pose);
    rtk_wheel wheels[RTK_CAR_WHEELS];
    rtk_car_wheels(decimetres(5, 2, 10), wheels);
    assert_ok(rtk_vehicle_attach(world, cart, NULL, wheels, RTK_CAR_WHEELS));
    return cart;
}

static rtk_world *create_world(park_state *park, uint64_t seed) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.seed = seed;
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    (void)add(world, RTK_BODY_STATIC, rtk_box(decimetres(2000, 10, 2000)), in_lot(0, 0, -10, 0));
    assert_ok(
        rtk_world_set_material_pair(world, &(rtk_material_pair){.a = 1, .friction = RTK_HALF}));
    *park = (park_state){.cart = add_cart(world)};
    for (int32_t lot = 0; lot < PARK_LOTS; lot++) {
        add_lot(world, park, lot);
    }
    for (rtk_seat seat = 0; seat < PARK_SEATS; seat++) {
        rtk_character_def walker = rtk_character_defaults();
        walker.body.properties.owner = seat;
        walker.body.pose = in_lot(seat % PARK_LOTS, -30, 9, 0);
        assert_ok(rtk_character_create(world, &walker, &park->walkers[seat]));
    }
    return world;
}

void park_init(rig *test, park_state *state, rtk_conditions conditions, uint64_t *seed) {
    rig_init(test, PARK_SEATS, conditions);
    rtk_world_destroy(test->def.world);
    test->def.world = create_world(state, *seed);
    test->def.state = state;
    test->def.mode = RTK_MODE_STATE;
    test->def.game = (rtk_game){.id = 0x5041524B,
                                .tick = tick,
                                .after_step = after_step,
                                .predict = release_buttons,
                                .state = &state_fields,
                                .input = &input_fields,
                                .seats = PARK_SEATS};
    test->def.sharing = (rtk_sharing){.shared = &state_fields};
    test->client_def.game = test->def.game;
    test->client_def.sharing = test->def.sharing;
    test->client_def.read_input = script;
    test->client_def.user = seed;
}
