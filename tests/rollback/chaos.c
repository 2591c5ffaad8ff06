#include "chaos.h"

#include "engine/base/memory.h"
#include "engine/snapshot/digest.h"
#include "tests/support/geometry.h"
#include "tests/support/suite.h"

enum {
    HEAPS = 6,
    HEAP_COLUMNS = 3,
    HEAP_SPACING = 5 * RTK_ONE,
    BODIES_PER_HEAP = 6,
};

/* Actions may name dead bodies or ask too much. Being refused is one more thing that happens. */
typedef struct action {
    rtk_world *world;
    chaos_state *state;
    rtk_random dice;
    rtk_seat seat;
} action;

static bool one_in(action *act, uint32_t odds) {
    return rtk_random_below(&act->dice, odds) == 0;
}

static fix16_t millis(action *act, int32_t low, int32_t high) {
    return rtk_random_between(&act->dice, RTK_MILLI(low), RTK_MILLI(high));
}

static rtk_vec3 any_vector(action *act, int32_t most_millis) {
    rtk_vec3 direction = rtk_random_direction(&act->dice);
    return rtk_vec3_scale(direction, millis(act, 0, most_millis));
}

static rtk_id *any_place(action *act) {
    return &act->state->bodies[rtk_random_below(&act->dice, CHAOS_BODIES)];
}

static rtk_pose pose_of(const action *act, rtk_id id) {
    rtk_pose pose = rtk_pose_identity();
    (void)rtk_body_get_pose(act->world, id, &pose);
    return pose;
}

static rtk_vec3 heap_center(uint32_t heap) {
    return (rtk_vec3){(fix16_t)(heap % HEAP_COLUMNS) * HEAP_SPACING, 0,
                      (fix16_t)(heap / HEAP_COLUMNS) * HEAP_SPACING};
}

static rtk_pose pose_over_heap(action *act) {
    rtk_pose pose = rtk_pose_identity();
    pose.position = heap_center(rtk_random_below(&act->dice, HEAPS));
    pose.position = rtk_vec3_add(pose.position, any_vector(act, 1500));
    pose.position.y = millis(act, 200, 2000);
    return pose;
}

static bool has_other_kind(action *act, uint32_t odds) {
    return act->state->has_every_kind && one_in(act, odds);
}

static rtk_shape_def any_baked(action *act, rtk_shape_kind kind, rtk_vec3 scale) {
    return rtk_baked_shape(stock_geometry(kind, rtk_random_below(&act->dice, STOCK_SIZE)), scale);
}

/* Hills about the origin, up to `half` along x and z. */
static rtk_shape_def any_surface(action *act, fix16_t half) {
    rtk_shape_kind kind = one_in(act, 2) ? RTK_SHAPE_MESH : RTK_SHAPE_HEIGHT_FIELD;
    rtk_shape_def shape = any_baked(act, kind, (rtk_vec3){2 * half, RTK_INT(2), 2 * half});
    shape.pose.position = (rtk_vec3){-half, 0, -half};
    return shape;
}

static rtk_shape_def any_shape(action *act) {
    fix16_t size = millis(act, 150, 450);
    rtk_shape_def shape = rtk_box((rtk_vec3){size, size, millis(act, 50, 600)});
    if (one_in(act, 2)) {
        shape = one_in(act, 3) ? rtk_capsule(size / 2, size) : rtk_sphere(size);
    } else if (has_other_kind(act, 2)) {
        shape = one_in(act, 2) ? rtk_cylinder(size, size)
                               : any_baked(act, RTK_SHAPE_HULL, shape.geometry.half_extents);
    }
    shape.restitution = one_in(act, 3) ? millis(act, 300, 950) : 0;
    shape.friction = millis(act, 0, 1000);
    shape.tag = rtk_random_below(&act->dice, 4);
    return shape;
}

static void create(action *act, rtk_id *place, rtk_body_def def, rtk_shape_def shape) {
    (void)rtk_body_destroy(act->world, *place);
    def.properties.owner = act->seat;
    def.properties.tag = rtk_random_below(&act->dice, 4);
    (void)rtk_body_create(act->world, &def, &shape, 1, place);
}

static void spawn(action *act) {
    rtk_body_def def = rtk_body_defaults();
    def.pose = pose_over_heap(act);
    def.asleep = one_in(act, 6);
    def.properties.type = one_in(act, 3) ? RTK_BODY_STATIC : RTK_BODY_DYNAMIC;
    rtk_shape_def shape = any_shape(act);
    shape.sensor = one_in(act, 6);
    if (def.properties.type == RTK_BODY_STATIC && has_other_kind(act, 3)) {
        shape = any_surface(act, RTK_ONE);
    }
    create(act, any_place(act), def, shape);
}

static void shoot(action *act) {
    rtk_body_def def = rtk_body_defaults();
    def.pose = pose_over_heap(act);
    rtk_vec3 target = pose_of(act, *any_place(act)).position;
    rtk_vec3 direction = rtk_vec3_direction(def.pose.position, target);
    def.velocity = rtk_vec3_scale(direction, millis(act, 20000, 200000));
    rtk_shape_def shape = rtk_sphere(millis(act, 30, 200));
    shape.restitution = millis(act, 0, 1000);
    create(act, any_place(act), def, shape);
}

static void destroy(action *act) {
    (void)rtk_body_destroy(act->world, *any_place(act));
}

static void kick(action *act) {
    rtk_id id = *any_place(act);
    rtk_vec3 velocity = any_vector(act, one_in(act, 4) ? 90000 : 6000);
    (void)rtk_body_set_velocity(act->world, id, velocity, any_vector(act, 10000));
}

static void push(action *act) {
    rtk_id id = *any_place(act);
    (void)rtk_body_add_force(act->world, id, rtk_wide3_from_vec3(any_vector(act, 200000)));
}

static void wake(action *act) {
    (void)rtk_body_wake(act->world, *any_place(act));
}

static void put_to_sleep(action *act) {
    rtk_id id = *any_place(act);
    rtk_body_state state;
    if (rtk_body_get_state(act->world, id, &state) == RTK_OK) {
        state.asleep = true;
        state.velocity = (rtk_fine3){0};
        state.spin = (rtk_fine3){0};
        (void)rtk_body_set_state(act->world, id, &state);
    }
}

static void teleport(action *act) {
    rtk_id id = *any_place(act);
    (void)rtk_body_teleport(act->world, id, pose_over_heap(act));
}

static void send(action *act) {
    rtk_id id = *any_place(act);
    rtk_pose target = pose_over_heap(act);
    (void)rtk_body_move_to(act->world, id, target, 5 + rtk_random_below(&act->dice, 40));
}

static void change_properties(action *act) {
    rtk_id id = *any_place(act);
    rtk_body_properties properties;
    if (rtk_body_get_properties(act->world, id, &properties) != RTK_OK) {
        return;
    }
    if (one_in(act, 2)) {
        properties.type = (rtk_body_type)rtk_random_below(&act->dice, RTK_BODY_DYNAMIC + 1);
    }
    properties.mass = one_in(act, 2) ? millis(act, 100, 50000) : properties.mass;
    properties.tag = one_in(act, 2) ? properties.tag + 1 : properties.tag;
    properties.enabled = !one_in(act, 6);
    properties.can_sleep = !one_in(act, 4);
    (void)rtk_body_set_properties(act->world, id, &properties);
}

static void change_shape(action *act) {
    rtk_id id = *any_place(act);
    rtk_shape_def shape = any_shape(act);
    shape.sensor = one_in(act, 5);
    shape.mask = one_in(act, 8) ? 0 : shape.mask;
    if (one_in(act, 2)) {
        (void)rtk_body_set_shape(act->world, id, 0, &shape);
    } else if (one_in(act, 4)) {
        (void)rtk_body_remove_shape(act->world, id, rtk_random_below(&act->dice, 2));
    } else {
        shape.pose.position = any_vector(act, 700);
        (void)rtk_body_add_shape(act->world, id, &shape, NULL);
    }
}

static void change_settings(action *act) {
    rtk_world_settings settings = rtk_world_get_settings(act->world);
    if (one_in(act, 2)) {
        settings.gravity.x = millis(act, -1000, 1000);
    } else if (one_in(act, 3)) {
        settings.hz = settings.hz == 60 ? 30 : 60;
    } else {
        settings.continuous = !one_in(act, 4);
        settings.hit_speed = millis(act, 100, 2000);
    }
    (void)rtk_world_set_settings(act->world, &settings);
}

/* Locks an axis, or gives it a spring and a motor. */
static void change_axis(action *act, rtk_id joint) {
    rtk_axis axis = (rtk_axis)rtk_random_below(&act->dice, RTK_JOINT_AXES);
    rtk_joint_axis settings = {.limit.enabled = one_in(act, 2)};
    if (!settings.limit.enabled) {
        settings.spring.hertz = millis(act, 500, 5000);
        settings.max_spring_force = millis(act, 0, 50000);
        settings.motor.speed = millis(act, -2000, 2000);
        settings.motor.max_force = millis(act, 0, 5000);
    }
    (void)rtk_joint_set_axis(act->world, joint, axis, &settings);
}

static void drive_joint(action *act, rtk_joint_def *def) {
    if (def->kind < RTK_JOINT_WELD) {
        def->motor.max_force = millis(act, 0, 20000);
    }
    if (def->kind == RTK_JOINT_BALL) {
        def->target = rtk_quat_from_axis_angle(any_vector(act, 1000), RTK_ONE);
        def->spring.hertz = millis(act, 500, 5000);
        def->max_spring_force = millis(act, 0, 5000);
    } else if (def->kind == RTK_JOINT_HINGE) {
        def->count_turns = !one_in(act, 4);
        def->motor.speed = millis(act, -30000, 30000);
    } else if (def->kind == RTK_JOINT_GEAR) {
        def->ratio = millis(act, -3000, -300);
    }
}

static void link_bodies(action *act, rtk_id *place, rtk_id a, rtk_id b) {
    rtk_joint_def def = rtk_joint_defaults();
    def.body_a = a;
    def.body_b = b;
    def.owner = act->seat;
    def.kind = (rtk_joint_kind)rtk_random_below(&act->dice, RTK_JOINT_GEAR + 1);
    def.collide = one_in(act, 2);
    def.break_force = one_in(act, 2) ? millis(act, 5000, 200000) : 0;
    rtk_vec3 from = pose_of(act, a).position;
    rtk_vec3 to = pose_of(act, b).position;
    if (def.kind == RTK_JOINT_DISTANCE) {
        (void)rtk_joint_span(act->world, from, to, &def);
    } else {
        rtk_vec3 axis = rtk_random_direction(&act->dice);
        (void)rtk_joint_place(act->world, rtk_vec3_lerp(from, to, RTK_HALF), axis, &def);
    }
    if (def.kind == RTK_JOINT_GEAR || one_in(act, 2)) {
        drive_joint(act, &def);
    }
    (void)rtk_joint_create(act->world, &def, place);
    for (int i = 0; def.kind == RTK_JOINT_GENERAL && i < RTK_JOINT_AXES; i++) {
        change_axis(act, *place);
    }
}

static void change_joint(action *act) {
    rtk_id *place = &act->state->joints[rtk_random_below(&act->dice, CHAOS_JOINTS)];
    rtk_joint_def def;
    if (rtk_joint_get(act->world, *place, &def) != RTK_OK) {
        rtk_id a = *any_place(act);
        link_bodies(act, place, a, *any_place(act));
    } else if (one_in(act, 2)) {
        (void)rtk_joint_destroy(act->world, *place);
    } else if (def.kind == RTK_JOINT_GENERAL) {
        change_axis(act, *place);
    } else {
        def.collide = !def.collide;
        drive_joint(act, &def);
        (void)rtk_joint_set(act->world, *place, &def);
    }
}

/* Its head takes a place among the bodies, so that the other actions reach it too. */
static void spawn_ragdoll(action *act) {
    rtk_ragdoll *ragdoll = &act->state->ragdoll;
    rtk_body_def def = rtk_body_defaults();
    def.pose = pose_over_heap(act);
    def.properties.owner = act->seat;
    def.spin = any_vector(act, 3000);
    (void)rtk_ragdoll_destroy(act->world, *ragdoll);
    if (rtk_ragdoll_create(act->world, &def, NULL, 0, ragdoll) == RTK_OK) {
        rtk_id *place = any_place(act);
        (void)rtk_body_destroy(act->world, *place);
        *place = rtk_ragdoll_body(*ragdoll, RTK_BONE_HEAD);
    }
}

static void change_ragdoll(action *act) {
    rtk_ragdoll ragdoll = act->state->ragdoll;
    rtk_pose poses[RTK_HUMANOID_BONES] = {0};
    if (rtk_ragdoll_get_posture(act->world, ragdoll, poses) != RTK_OK || one_in(act, 6)) {
        spawn_ragdoll(act);
        return;
    }
    rtk_pose *bent = &poses[rtk_random_below(&act->dice, RTK_HUMANOID_BONES)];
    bent->rotation = rtk_quat_from_axis_angle(any_vector(act, 1000), RTK_ONE);
    if (one_in(act, 3)) {
        (void)rtk_ragdoll_teleport(act->world, ragdoll, pose_over_heap(act));
    } else if (one_in(act, 2)) {
        (void)rtk_ragdoll_drive(act->world, ragdoll, poses, NULL);
    } else if (one_in(act, 2)) {
        (void)rtk_ragdoll_relax(act->world, ragdoll);
    } else {
        (void)rtk_ragdoll_set_posture(act->world, ragdoll, poses, NULL);
    }
}

/* No contact carries this from one island to the other. */
static void read_one_and_push_another(action *act) {
    rtk_vec3 velocity = {0};
    (void)rtk_body_get_velocity(act->world, *any_place(act), &velocity, NULL);
    (void)rtk_body_add_force(act->world, *any_place(act), rtk_wide3_from_vec3(velocity));
}

static void change_rules(action *act) {
    rtk_id id = *any_place(act);
    if (one_in(act, 3)) {
        /* Neighbouring places are mostly in one heap. */
        uint32_t place = rtk_random_below(&act->dice, CHAOS_BODIES - 1);
        const rtk_id *pair = &act->state->bodies[place];
        (void)rtk_body_set_ignored(act->world, pair[0], pair[1],
                                   !rtk_body_ignores(act->world, pair[0], pair[1]));
    } else if (one_in(act, 3)) {
        (void)rtk_body_set_dominance(act->world, id, one_in(act, 2));
    } else if (one_in(act, 12)) {
        rtk_material_pair pair = {.b = 1, .friction = millis(act, 0, 1000)};
        (void)rtk_world_set_material_pair(act->world, &pair);
    } else {
        rtk_surface surface = {.solid_side = {0, RTK_ONE, 0}, .one_way = one_in(act, 2)};
        surface.velocity = one_in(act, 2) ? any_vector(act, 2000) : surface.velocity;
        surface.material = one_in(act, 2);
        (void)rtk_body_set_surface(act->world, id, 0, &surface);
    }
}

static void drive(action *act) {
    rtk_id id = *any_place(act);
    if (rtk_vehicle_wheel_count(act->world, id) == 0) {
        rtk_wheel wheels[RTK_CAR_WHEELS];
        rtk_car_wheels((rtk_vec3){RTK_MILLI(600), RTK_HALF, RTK_ONE}, wheels);
        (void)rtk_vehicle_attach(act->world, id, NULL, wheels, RTK_CAR_WHEELS);
    }
    rtk_vehicle_controls controls = {.throttle = millis(act, -300, 300)};
    controls.steering = millis(act, -1000, 1000);
    controls.brake = one_in(act, 2) ? RTK_ONE : 0;
    (void)rtk_vehicle_set_controls(act->world, id, &controls);
}

static void act_at_random(action *act) {
    static void (*const actions[])(action *) = {
        spawn,          spawn,        shoot,        shoot,
        destroy,        kick,         kick,         kick,
        push,           put_to_sleep, teleport,     teleport,
        send,           send,         change_joint, change_joint,
        change_ragdoll, wake,         change_shape, change_properties,
        change_rules,   change_rules, drive,        read_one_and_push_another,
    };
    if (one_in(act, 50)) {
        change_settings(act);
    } else {
        actions[rtk_random_below(&act->dice, COUNT_OF(actions))](act);
    }
}

static void tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)user;
    chaos_state *game = state;
    for (rtk_seat seat = 0; seat < CHAOS_SEATS; seat++) {
        const chaos_input *input = rtk_frame_input(frame, seat);
        if (input != NULL && input->dice != 0) {
            act_at_random(&(action){world, game, rtk_random_stream(input->dice, 0), seat});
        }
    }
    action weather = {world, game, rtk_random_stream(rtk_random_next(&game->weather), 0),
                      RTK_NO_SEAT};
    if (one_in(&weather, 4)) {
        act_at_random(&weather);
    } else if (one_in(&weather, 4)) {
        read_one_and_push_another(&weather);
    }
}

static void after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    (void)frame;
    (void)user;
    chaos_state *game = state;
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        game->events = game->events * 31 + rtk_checksum(&events[i], sizeof events[i]);
        game->event_kinds |= UINT32_C(1) << events[i].kind;
    }
    for (uint32_t i = 0; i < count; i++) {
        if (events[i].kind == RTK_EVENT_SENSOR_ENTER && events[i].b.shape_tag == 0) {
            (void)rtk_body_add_impulse(world, events[i].b.body, (rtk_wide3){0, RTK_ONE, 0});
        }
    }
}

static void predict_nothing(void *input, rtk_seat seat, void *user) {
    (void)seat;
    (void)user;
    ((chaos_input *)input)->dice = 0;
}

rtk_game chaos_game(void) {
    static const rtk_field input_members[] = {RTK_FIELD(chaos_input, dice, RTK_FIELD_U32)};
    static const rtk_field state_members[] = {
        RTK_ARRAY_FIELD(chaos_state, bodies, RTK_FIELD_ID),
        RTK_ARRAY_FIELD(chaos_state, joints, RTK_FIELD_ID),
        RTK_FIELD(chaos_state, ragdoll.root, RTK_FIELD_ID),
        RTK_FIELD(chaos_state, ragdoll.bone_count, RTK_FIELD_U32),
        RTK_FIELD(chaos_state, events, RTK_FIELD_U64),
        RTK_FIELD(chaos_state, event_kinds, RTK_FIELD_U32),
        RTK_FIELD(chaos_state, weather.state, RTK_FIELD_U64),
        RTK_FIELD(chaos_state, has_every_kind, RTK_FIELD_BOOL),
    };
    static const rtk_fields input = RTK_FIELDS(chaos_input, input_members);
    static const rtk_fields state = RTK_FIELDS(chaos_state, state_members);
    return (rtk_game){.tick = tick,
                      .after_step = after_step,
                      .predict = predict_nothing,
                      .state = &state,
                      .input = &input,
                      .seats = CHAOS_SEATS};
}

/* The first body of a heap is its stage: a static or moving block or surface, or a sensor. */
static void build_heap(action *act, uint32_t heap) {
    rtk_id *places = &act->state->bodies[(size_t)heap * BODIES_PER_HEAP];
    rtk_body_def def = rtk_body_defaults();
    def.pose.position = heap_center(heap);
    def.properties.type = one_in(act, 2) ? RTK_BODY_KINEMATIC : RTK_BODY_STATIC;
    def.spin.y = def.properties.type == RTK_BODY_KINEMATIC ? millis(act, 0, 4000) : 0;
    rtk_shape_def stage = rtk_box((rtk_vec3){RTK_ONE, RTK_MILLI(200), RTK_HALF});
    stage.sensor = one_in(act, 3);
    create(act, &places[0], def, has_other_kind(act, 4) ? any_surface(act, RTK_ONE) : stage);
    for (int32_t i = 1; i < BODIES_PER_HEAP - 1; i++) {
        def = rtk_body_defaults();
        def.pose.position = rtk_vec3_add(heap_center(heap), any_vector(act, 1800));
        def.pose.position.y = millis(act, 400, 1500);
        create(act, &places[i], def, any_shape(act));
    }
    if (one_in(act, 2)) {
        link_bodies(act, &act->state->joints[heap], places[1], places[one_in(act, 2) ? 0 : 2]);
    }
}

rtk_world *chaos_world(uint64_t seed, chaos_state *state) {
    *state = (chaos_state){.weather = rtk_random_stream(seed, 1), .has_every_kind = seed % 8 == 0};
    action act = {NULL, state, rtk_random_stream(seed, 2), RTK_NO_SEAT};
    rtk_world_def def = rtk_world_defaults();
    def.settings.hz = one_in(&act, 4) ? 30 : 60;
    def.settings.sleep_speed = one_in(&act, 2) ? RTK_ONE : def.settings.sleep_speed;
    assert_ok(rtk_world_create(&def, &act.world));

    rtk_body_def floor = rtk_body_defaults();
    floor.properties.type = RTK_BODY_STATIC;
    floor.pose.position.y = -RTK_ONE;
    rtk_shape_def slab = rtk_box((rtk_vec3){RTK_INT(40), RTK_ONE, RTK_INT(40)});
    if (has_other_kind(&act, 2)) {
        floor.pose.position.y = RTK_MILLI(-200);
        slab = any_surface(&act, RTK_INT(20));
    }
    assert_ok(rtk_body_create(act.world, &floor, &slab, 1, NULL));
    for (uint32_t heap = 0; heap < HEAPS; heap++) {
        build_heap(&act, heap);
    }
    return act.world;
}
