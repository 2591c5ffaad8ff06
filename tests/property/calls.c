/* The calls that change a world. */
#include "tests/property/calls.h"

enum {
    MOST_IDS = 256,
    MOST_SHAPES = 6
};

void note_bytes(call *c, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        c->answers = (c->answers ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    }
}

/* It may be dead, alive, of the wrong sort, or the last that its creator can give. */
static rtk_id any_id(dice *d) {
    const rtk_id last = (UINT64_C(1) << RTK_ID_COUNTER_BITS) - 1;
    const rtk_id odd[] = {0, last, last + 1, 2 * last + 1, UINT64_MAX};
    return one_in(d, 4) ? odd[below(d, sizeof odd / sizeof *odd)] : below(d, 24);
}

static rtk_id any_of(dice *d, const rtk_id *ids, uint32_t count) {
    return count == 0 || count > MOST_IDS || misbehaves(d) ? any_id(d) : ids[below(d, count)];
}

rtk_id any_body(call *c) {
    rtk_id ids[MOST_IDS];
    return any_of(&c->d, ids, rtk_world_bodies(c->world, ids, MOST_IDS));
}

rtk_id any_joint(call *c) {
    rtk_id ids[MOST_IDS];
    return any_of(&c->d, ids, rtk_world_joints(c->world, ids, MOST_IDS));
}

static rtk_body_properties properties_of(const call *c, rtk_id id) {
    rtk_body_properties properties = rtk_body_defaults().properties;
    (void)rtk_body_get_properties(c->world, id, &properties);
    return properties;
}

/* Draws a few times, in the hope of one that suits. */
static rtk_id likely(call *c, bool (*suits)(const rtk_world *, rtk_id)) {
    rtk_id id = any_body(c);
    for (int tries = 0; tries < 12 && !suits(c->world, id); tries++) {
        id = any_body(c);
    }
    return id;
}

static bool is_kinematic(const rtk_world *world, rtk_id id) {
    rtk_body_properties properties;
    return rtk_body_get_properties(world, id, &properties) == RTK_OK &&
           properties.type == RTK_BODY_KINEMATIC;
}

static rtk_vec3 point_near(call *c, rtk_id id) {
    rtk_pose pose = rtk_pose_identity();
    (void)rtk_body_get_pose(c->world, id, &pose);
    return rtk_vec3_add(pose.position, any_vector(&c->d, c->d.style.size, RTK_INT(256)));
}

rtk_status create_floor(call *c) {
    const theme *style = &c->d.style;
    fix16_t half = any_amount(&c->d, 4 * style->size, 20 * style->size, RTK_INT(16000));
    rtk_shape_def slab = rtk_box((rtk_vec3){half, style->size, half});
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    def.pose.position = rtk_vec3_sub(style->center, (rtk_vec3){0, 3 * style->size, 0});
    if (style->has_every_kind && one_in(&c->d, 2)) {
        rtk_shape_kind kind = one_in(&c->d, 2) ? RTK_SHAPE_MESH : RTK_SHAPE_HEIGHT_FIELD;
        slab = rtk_baked_shape(any_baked(&c->d, kind), (rtk_vec3){half, 10 * style->size, half});
        slab.pose.position = (rtk_vec3){-half / 2, 0, -half / 2};
    }
    return rtk_body_create(c->world, &def, &slab, 1, NULL);
}

rtk_status create_body(call *c) {
    dice *d = &c->d;
    rtk_body_def def = {.properties = any_properties(d)};
    bool is_static = def.properties.type == RTK_BODY_STATIC;
    def.id = one_in(d, 10) ? any_id(d) : 0;
    def.pose = any_pose(d);
    if (!is_static || misbehaves(d)) {
        def.velocity = any_velocity(d);
        def.spin = any_spin(d);
    }
    def.asleep = one_in(d, 6);
    rtk_shape_def shapes[MOST_SHAPES];
    uint32_t count = one_in(d, 4) ? below(d, MOST_SHAPES + 1) : 1;
    for (uint32_t i = 0; i < count; i++) {
        shapes[i] = any_shape(d, is_static);
    }
    rtk_id id = 0;
    rtk_status status = rtk_body_create(c->world, &def, shapes, count, &id);
    note(c, id);
    return status;
}

static rtk_status destroy_body(call *c) {
    return rtk_body_destroy(c->world, any_body(c));
}

static rtk_status set_properties(call *c) {
    rtk_id id = any_body(c);
    rtk_body_properties properties = properties_of(c, id);
    if (one_in(&c->d, 3)) {
        properties.enabled = !properties.enabled;
    } else {
        properties = any_properties(&c->d);
    }
    return rtk_body_set_properties(c->world, id, &properties);
}

static rtk_status change_shape(call *c) {
    rtk_id id = any_body(c);
    rtk_shape_def shape = any_shape(&c->d, properties_of(c, id).type == RTK_BODY_STATIC);
    uint32_t index = (uint32_t)any_amount(&c->d, 0, 1, RTK_MAX_SHAPES - 1);
    switch (below(&c->d, 3)) {
    case 0:
        return rtk_body_add_shape(c->world, id, &shape, NULL);
    case 1:
        return rtk_body_set_shape(c->world, id, index, &shape);
    default:
        return rtk_body_remove_shape(c->world, id, index);
    }
}

static rtk_status teleport(call *c) {
    rtk_id id = any_body(c);
    return rtk_body_teleport(c->world, id, any_pose(&c->d));
}

static rtk_status move_to(call *c) {
    rtk_id id = likely(c, is_kinematic);
    rtk_pose target = any_pose(&c->d);
    return rtk_body_move_to(c->world, id, target, (uint32_t)any_amount(&c->d, 1, 20, UINT16_MAX));
}

static rtk_status set_velocity(call *c) {
    rtk_id id = any_body(c);
    rtk_vec3 velocity = any_velocity(&c->d);
    return rtk_body_set_velocity(c->world, id, velocity, any_spin(&c->d));
}

static rtk_fine3 any_fine(dice *d, rtk_vec3 near) {
    rtk_fine3 v = rtk_fine3_from_vec3(near);
    v.y = misbehaves(d) ? any_wide(d, INT64_MIN / 4, 0, INT64_MAX / 4) : v.y;
    v.z = misbehaves(d) ? INT64_MIN : v.z;
    return v;
}

static rtk_status set_state(call *c) {
    dice *d = &c->d;
    rtk_id id = any_body(c);
    rtk_body_state state = {0};
    (void)rtk_body_get_state(c->world, id, &state);
    if (one_in(d, 2)) {
        rtk_quat turn = any_rotation(d);
        state.rotation = (rtk_fine_quat){turn.x, turn.y, turn.z, turn.w};
        state.center = any_fine(d, any_point(d));
    }
    if (one_in(d, 2)) {
        state.velocity = any_fine(d, any_velocity(d));
        state.spin = any_fine(d, any_spin(d));
    }
    state.still_substeps = (uint32_t)any_amount(d, 0, 200, UINT16_MAX);
    state.teleports = one_in(d, 4) ? UINT32_MAX : state.teleports;
    state.asleep = one_in(d, 2);
    return rtk_body_set_state(c->world, id, &state);
}

static rtk_status wake(call *c) {
    return rtk_body_wake(c->world, any_body(c));
}

static rtk_status push(call *c) {
    rtk_id id = any_body(c);
    rtk_wide mass = 0;
    (void)rtk_body_get_mass(c->world, id, &mass);
    rtk_wide3 force = any_force(&c->d, mass);
    switch (below(&c->d, 6)) {
    case 0:
        return rtk_body_add_force(c->world, id, force);
    case 1:
        return rtk_body_add_force_at(c->world, id, force, point_near(c, id));
    case 2:
        return rtk_body_add_torque(c->world, id, force);
    case 3:
        return rtk_body_add_impulse(c->world, id, force);
    case 4:
        return rtk_body_add_impulse_at(c->world, id, force, point_near(c, id));
    default:
        return rtk_body_add_angular_impulse(c->world, id, force);
    }
}

static rtk_pose any_frame(dice *d) {
    rtk_vec3 anchor = any_vector(d, d->style.size, RTK_INT(64));
    return (rtk_pose){anchor, any_rotation(d)};
}

/* Most joints start at ease. The others start as far from it as they may. */
static rtk_status place_joint(call *c, rtk_joint_def *def) {
    if (one_in(&c->d, 4)) {
        def->frame_a = any_frame(&c->d);
        def->frame_b = any_frame(&c->d);
        return RTK_OK;
    }
    rtk_vec3 anchor = point_near(c, def->body_a);
    if (def->kind == RTK_JOINT_DISTANCE) {
        return rtk_joint_span(c->world, anchor, point_near(c, def->body_b), def);
    }
    rtk_vec3 axis = any_vector(&c->d, RTK_ONE, INT32_MAX);
    if (def->kind == RTK_JOINT_GEAR) {
        rtk_vec3 anchor_b = point_near(c, def->body_b);
        return rtk_joint_place_gear(c->world, anchor, axis, anchor_b,
                                    any_vector(&c->d, RTK_ONE, INT32_MAX), def);
    }
    return rtk_joint_place(c->world, anchor, axis, def);
}

rtk_status create_joint(call *c) {
    rtk_joint_def def = rtk_joint_defaults();
    def.id = one_in(&c->d, 10) ? any_id(&c->d) : 0;
    def.kind = (rtk_joint_kind)any_amount(&c->d, RTK_JOINT_BALL, RTK_JOINT_GEAR, RTK_JOINT_GEAR);
    def.body_a = any_body(c);
    def.body_b = any_body(c);
    rtk_status status = place_joint(c, &def);
    vary_joint(&c->d, &def);
    return status == RTK_OK ? rtk_joint_create(c->world, &def, NULL) : status;
}

static rtk_status set_joint(call *c) {
    rtk_id id = any_joint(c);
    rtk_joint_def def = rtk_joint_defaults();
    (void)rtk_joint_get(c->world, id, &def);
    vary_joint(&c->d, &def);
    def.frame_b = one_in(&c->d, 4) ? any_frame(&c->d) : def.frame_b;
    def.body_b = misbehaves(&c->d) ? any_body(c) : def.body_b;
    return rtk_joint_set(c->world, id, &def);
}

rtk_axis any_axis(call *c) {
    return (rtk_axis)any_amount(&c->d, RTK_AXIS_X, RTK_AXIS_SWING_Z, RTK_AXIS_SWING_Z);
}

static rtk_status set_axis(call *c) {
    rtk_joint_def def = rtk_joint_defaults();
    for (int tries = 0; tries < 12 && def.kind != RTK_JOINT_GENERAL; tries++) {
        (void)rtk_joint_get(c->world, any_joint(c), &def);
    }
    rtk_axis axis = any_axis(c);
    rtk_joint_axis settings = any_axis_settings(&c->d, axis);
    return rtk_joint_set_axis(c->world, def.id, axis, &settings);
}

static rtk_status destroy_joint(call *c) {
    return rtk_joint_destroy(c->world, any_joint(c));
}

rtk_status create_character(call *c) {
    rtk_character_def def = rtk_character_defaults();
    def.body.pose.position = any_point(&c->d);
    def.body.properties.mass = any_properties(&c->d).mass;
    def.body.velocity = any_velocity(&c->d);
    def.shape.geometry = any_geometry(&c->d, false);
    def.shape.geometry.kind = misbehaves(&c->d) ? RTK_SHAPE_BOX : RTK_SHAPE_CAPSULE;
    def.settings = any_character_settings(&c->d);
    return rtk_character_create(c->world, &def, NULL);
}

static rtk_status disturb_character(call *c, rtk_id id) {
    if (one_in(&c->d, 3)) {
        return rtk_character_set_up(c->world, id, any_vector(&c->d, RTK_ONE, INT32_MAX));
    }
    if (one_in(&c->d, 2)) {
        return rtk_character_set_height(c->world, id,
                                        any_amount(&c->d, 0, RTK_INT(3), RTK_INT(200)));
    }
    rtk_vec3 velocity = any_velocity(&c->d);
    return rtk_character_knock(c->world, id, velocity,
                               any_amount(&c->d, 0, RTK_HALF, RTK_INT(600)));
}

static rtk_status steer_character(call *c) {
    rtk_id id = likely(c, rtk_character_exists);
    if (one_in(&c->d, 4)) {
        return disturb_character(c, id);
    }
    if (one_in(&c->d, 5)) {
        rtk_character_settings settings = any_character_settings(&c->d);
        return rtk_character_set_settings(c->world, id, &settings);
    }
    if (one_in(&c->d, 3)) {
        fix16_t speed = any_amount(&c->d, 0, RTK_INT(5), RTK_INT(RTK_MAX_SPEED));
        return rtk_character_jump(c->world, id, speed);
    }
    return rtk_character_walk(c->world, id, any_velocity(&c->d));
}

static rtk_status set_settings(call *c) {
    rtk_world_settings settings = any_settings(&c->d);
    return rtk_world_set_settings(c->world, &settings);
}

static rtk_status use_numbers(call *c) {
    if (one_in(&c->d, 3)) {
        return rtk_world_set_next_id(c->world, any_id(&c->d));
    }
    uint32_t drawn = 0;
    rtk_id purpose = any_id(&c->d);
    rtk_status status = rtk_world_random(c->world, purpose, below(&c->d, 4), &drawn);
    note(c, drawn);
    return status;
}

rtk_status take_step(call *c) {
    rtk_status status = rtk_world_step(c->world);
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(c->world, &count);
    note_bytes(c, events, status == RTK_OK ? count * sizeof *events : 0);
    return status;
}

#define ACTION(function, weight)                                                                   \
    { #function, function, weight }

static const named_action actions[] = {
    ACTION(create_body, 8),    ACTION(destroy_body, 3),     ACTION(set_properties, 4),
    ACTION(change_shape, 5),   ACTION(teleport, 6),         ACTION(move_to, 2),
    ACTION(set_velocity, 4),   ACTION(set_state, 4),        ACTION(wake, 1),
    ACTION(push, 8),           ACTION(create_joint, 5),     ACTION(set_joint, 2),
    ACTION(destroy_joint, 1),  ACTION(create_character, 1), ACTION(steer_character, 4),
    ACTION(set_settings, 1),   ACTION(use_numbers, 1),      ACTION(read_body, 4),
    ACTION(read_joint, 2),     ACTION(cast_ray, 3),         ACTION(cast_shape, 3),
    ACTION(find_overlaps, 2),  ACTION(draw_world, 1),       ACTION(set_axis, 6),
    ACTION(create_ragdoll, 1), ACTION(change_ragdoll, 3),   ACTION(change_rules, 6),
    ACTION(take_shortcut, 2),  ACTION(attach_wheels, 3),    ACTION(drive_vehicle, 3),
};

const named_action *any_action(dice *d) {
    const uint32_t greatest_weight = 8;
    const named_action *drawn = NULL;
    do {
        drawn = &actions[below(d, sizeof actions / sizeof *actions)];
    } while (below(d, greatest_weight) >= drawn->weight);
    return drawn;
}
