#include "engine/scene/draft.h"

#include <string.h>

#include <retick/rotation.h>

#include "engine/base/memory.h"
#include "engine/scene/values.h"

/* Each reader fills the member of the draft at `out`. */
typedef bool value_reader(const place *at, rtk_scene_property pair, void *out);

static bool scalar(const place *at, rtk_scene_property pair, void *out) {
    return rtk_read_numbers(at, pair, 1, out);
}

static bool wide(const place *at, rtk_scene_property pair, void *out) {
    return rtk_read_wide(at, pair, out);
}

static bool vector(const place *at, rtk_scene_property pair, void *out) {
    fix16_t v[3] = {0};
    bool read = rtk_read_numbers(at, pair, 3, v);
    *(rtk_vec3 *)out = (rtk_vec3){v[0], v[1], v[2]};
    return read;
}

static bool scale(const place *at, rtk_scene_property pair, void *out) {
    rtk_vec3 *v = out;
    bool uniform = strpbrk(pair.value, ",;") == NULL;
    if (!uniform && strchr(pair.value, ',') == strrchr(pair.value, ',') &&
        strchr(pair.value, ';') == NULL) {
        return rtk_refuse(at,
                          "'scale' takes 1 number or 3, not " QUOTED
                          "; if that is a decimal comma, write a point instead, as in 0.5",
                          pair.value);
    }
    if (!(uniform ? scalar(at, pair, &v->x) : vector(at, pair, v))) {
        return false;
    }
    *v = uniform ? (rtk_vec3){v->x, v->x, v->x} : *v;
    return (v->x > 0 && v->y > 0 && v->z > 0) ||
           rtk_refuse(at, "a scale is above 0 on each axis; bake a mirror image separately");
}

static bool quaternion(const place *at, rtk_scene_property pair, void *out) {
    fix16_t q[4];
    if (!rtk_read_numbers(at, pair, 4, q)) {
        return false;
    }
    *(rtk_quat *)out = rtk_quat_normalize((rtk_quat){q[0], q[1], q[2], q[3]});
    return q[0] != 0 || q[1] != 0 || q[2] != 0 || q[3] != 0 ||
           rtk_refuse_status(at, RTK_BAD_ROTATION);
}

static bool axis_angle(const place *at, rtk_scene_property pair, void *out) {
    fix16_t v[4];
    if (!rtk_read_numbers(at, pair, 4, v)) {
        return false;
    }
    *(rtk_quat *)out = rtk_quat_from_axis_angle((rtk_vec3){v[0], v[1], v[2]}, v[3]);
    return v[0] != 0 || v[1] != 0 || v[2] != 0 || rtk_refuse_status(at, RTK_BAD_DIRECTION);
}

static bool range(const place *at, rtk_scene_property pair, void *out) {
    fix16_t ends[2] = {0};
    bool read = rtk_read_numbers(at, pair, 2, ends);
    *(rtk_joint_limit *)out = (rtk_joint_limit){ends[0], ends[1], true};
    return read;
}

static bool whole64(const place *at, rtk_scene_property pair, void *out) {
    return rtk_read_whole(at, pair, UINT64_MAX, out);
}

static bool whole32(const place *at, rtk_scene_property pair, void *out) {
    uint64_t value = 0;
    bool read = rtk_read_whole(at, pair, UINT32_MAX, &value);
    *(uint32_t *)out = (uint32_t)value;
    return read;
}

static bool seat(const place *at, rtk_scene_property pair, void *out) {
    uint64_t value = 0;
    bool read = rtk_read_whole(at, pair, RTK_MAX_SEATS - 1, &value);
    *(rtk_seat *)out = (rtk_seat)(value % RTK_MAX_SEATS);
    return read;
}

static bool on_off(const place *at, rtk_scene_property pair, void *out) {
    static const char *const words[] = {"on", "off", "true", "false", "yes", "no", "1", "0", NULL};
    uint32_t index = 0;
    bool read = rtk_read_choice(at, pair, words, &index);
    *(bool *)out = index % 2 == 0;
    return read;
}

static bool body_type(const place *at, rtk_scene_property pair, void *out) {
    static const char *const words[] = {"static", "kinematic", "dynamic", NULL};
    uint32_t index = 0;
    bool read = rtk_read_choice(at, pair, words, &index);
    *(rtk_body_type *)out = (rtk_body_type)index;
    return read;
}

static bool locks(const place *at, rtk_scene_property pair, void *out) {
    /* In the order of the RTK_LOCK_ bits, and then a word for three of them. */
    static const char *const words[] = {"x", "y", "z", "spin_x", "spin_y", "spin_z", "spin", NULL};
    uint32_t bits = 0;
    bool read = rtk_read_choices(at, pair, words, &bits);
    *(uint32_t *)out = (bits & RTK_LOCK_ALL) | (bits > RTK_LOCK_ALL ? RTK_LOCK_SPIN : 0U);
    return read;
}

static bool axis_locks(const place *at, rtk_scene_property pair, void *out) {
    /* In the order of rtk_axis, and then a word for them all. */
    static const char *const words[] = {"x", "y", "z", "twist", "swing_y", "swing_z", "all", NULL};
    const uint32_t all = (1U << RTK_JOINT_AXES) - 1;
    uint32_t bits = 0;
    bool read = rtk_read_choices(at, pair, words, &bits);
    *(uint32_t *)out = bits > all ? all : bits;
    return read;
}

static bool direction(const place *at, rtk_scene_property pair, void *out) {
    const rtk_vec3 *v = out;
    return vector(at, pair, out) &&
           ((v->x | v->y | v->z) != 0 || rtk_refuse_status(at, RTK_BAD_DIRECTION));
}

static bool integer(const place *at, rtk_scene_property pair, void *out) {
    fix16_t value = 0;
    bool read = rtk_read_numbers(at, pair, 1, &value);
    *(int32_t *)out = value / fix16_one;
    return read &&
           (value % fix16_one == 0 ||
            rtk_refuse(at, QUOTED " takes a whole number, not " QUOTED, pair.key, pair.value));
}

static bool combine(const place *at, rtk_scene_property pair, void *out) {
    /* In the order of rtk_combine. */
    static const char *const words[] = {"default", "geometric_mean", "mean", "smaller",
                                        "larger",  "product",        NULL};
    uint32_t index = 0;
    bool read = rtk_read_choice(at, pair, words, &index);
    *(rtk_combine *)out = (rtk_combine)index;
    return read;
}

static bool material(const place *at, rtk_scene_property pair, void *out) {
    uint64_t value = 0;
    bool read = rtk_read_whole(at, pair, RTK_MAX_MATERIALS - 1, &value);
    *(uint32_t *)out = (uint32_t)value;
    return read;
}

static bool layers(const place *at, rtk_scene_property pair, void *out) {
    return rtk_read_layers(at, pair, out);
}

static bool text(const place *at, rtk_scene_property pair, void *out) {
    *(const char **)out = pair.value;
    return *pair.value != '\0' || rtk_refuse(at, QUOTED " has no value", pair.key);
}

typedef struct key {
    const char *name;
    value_reader *read;
    size_t offset;
    uint32_t group;
    uint32_t given;
} key;

#define IN(member) offsetof(draft, member)

/* The commonest keys come first. */
static const key keys[] = {
    {"pos", vector, IN(item.pose.position), KEYS_POSITION, GAVE_POSITION},
    {"half", vector, IN(shape.geometry.half_extents), KEYS_HALF, GAVE_HALF},
    {"radius", scalar, IN(shape.geometry.radius), KEYS_RADIUS, GAVE_RADIUS},
    {"mass", wide, IN(body.properties.mass), KEYS_BODY, GAVE_MASS},
    {"type", body_type, IN(body.properties.type), KEYS_BODY, 0},
    {"rot", quaternion, IN(item.pose.rotation), KEYS_ROTATION, GAVE_ROT},
    {"turn", axis_angle, IN(item.pose.rotation), KEYS_ROTATION, GAVE_TURN},
    {"half_height", scalar, IN(shape.geometry.half_height), KEYS_HEIGHT, GAVE_HEIGHT},
    {"name", text, IN(item.name), KEYS_NAME, 0},

    {"file", text, IN(file), KEYS_BAKED, GAVE_FILE},
    {"points", text, IN(points), KEYS_POINTS, 0},
    {"scale", scale, IN(shape.geometry.half_extents), KEYS_BAKED, 0},

    {"friction", scalar, IN(shape.friction), KEYS_MATERIAL, 0},
    {"restitution", scalar, IN(shape.restitution), KEYS_MATERIAL, 0},
    {"rolling_resistance", scalar, IN(shape.rolling_resistance), KEYS_MATERIAL, 0},
    {"density", scalar, IN(shape.density), KEYS_DENSITY, GAVE_DENSITY},
    {"layers", layers, IN(shape.layers), KEYS_MATERIAL, 0},
    {"mask", layers, IN(shape.mask), KEYS_MATERIAL, 0},
    {"sensor", on_off, IN(shape.sensor), KEYS_SHAPE, 0},
    {"shape_tag", whole64, IN(shape.tag), KEYS_SHAPE, 0},
    {"material", material, IN(surface.material), KEYS_MATERIAL, 0},
    {"surface_velocity", vector, IN(surface.velocity), KEYS_SHAPE, 0},
    {"one_way", direction, IN(surface.solid_side), KEYS_SHAPE, 0},

    {"vel", vector, IN(body.velocity), KEYS_BODY, 0},
    {"spin", vector, IN(body.spin), KEYS_BODY, 0},
    {"linear_damping", scalar, IN(body.properties.linear_damping), KEYS_BODY, 0},
    {"angular_damping", scalar, IN(body.properties.angular_damping), KEYS_BODY, 0},
    {"gravity_scale", scalar, IN(body.properties.gravity_scale), KEYS_BODY, 0},
    {"gyration", vector, IN(body.properties.inertia.radii), KEYS_ONE_BODY, GAVE_GYRATION},
    {"center", vector, IN(body.properties.inertia.center), KEYS_ONE_BODY, GAVE_MASS_FRAME},
    {"axes", quaternion, IN(body.properties.inertia.axes), KEYS_ONE_BODY, GAVE_MASS_FRAME},
    {"lock", locks, IN(body.properties.locks), KEYS_BODY, 0},
    {"enabled", on_off, IN(body.properties.enabled), KEYS_BODY, 0},
    {"can_sleep", on_off, IN(body.properties.can_sleep), KEYS_BODY, 0},
    {"asleep", on_off, IN(body.asleep), KEYS_BODY, 0},
    {"tag", whole64, IN(body.properties.tag), KEYS_BODY, 0},
    {"owner", seat, IN(body.properties.owner), KEYS_BODY, GAVE_OWNER},
    {"dominance", integer, IN(dominance), KEYS_BODY, 0},
    {"player", seat, IN(item.player), KEYS_ONE_BODY, 0},
    {"drive", wide, IN(item.drive), KEYS_ONE_BODY, 0},

    {"max_slope", scalar, IN(character.settings.max_slope), KEYS_CHARACTER, 0},
    {"step_height", scalar, IN(character.settings.step_height), KEYS_CHARACTER, 0},
    {"acceleration", scalar, IN(character.settings.acceleration), KEYS_CHARACTER, 0},
    {"air_acceleration", scalar, IN(character.settings.air_acceleration), KEYS_CHARACTER, 0},
    {"full_grip", scalar, IN(character.settings.full_grip), KEYS_CHARACTER, 0},
    {"up", direction, IN(character.up), KEYS_CHARACTER, 0},

    {"acceleration", scalar, IN(vehicle.settings.acceleration), KEYS_VEHICLE, 0},
    {"braking", scalar, IN(vehicle.settings.braking), KEYS_VEHICLE, 0},
    {"top_speed", scalar, IN(vehicle.settings.top_speed), KEYS_VEHICLE, 0},
    {"reverse_speed", scalar, IN(vehicle.settings.reverse_speed), KEYS_VEHICLE, 0},
    {"steering_rate", scalar, IN(vehicle.settings.steering_rate), KEYS_VEHICLE, 0},
    {"wheel_resistance", scalar, IN(vehicle.settings.rolling_resistance), KEYS_VEHICLE, 0},
    {"assisted", on_off, IN(vehicle.settings.assisted), KEYS_VEHICLE, 0},
    {"throttle", scalar, IN(vehicle.controls.throttle), KEYS_VEHICLE, 0},
    {"steering", scalar, IN(vehicle.controls.steering), KEYS_VEHICLE, 0},
    {"brake", scalar, IN(vehicle.controls.brake), KEYS_VEHICLE, 0},
    {"handbrake", on_off, IN(vehicle.controls.handbrake), KEYS_VEHICLE, 0},

    {"radius", scalar, IN(wheel.radius), KEYS_WHEEL, 0},
    {"travel", scalar, IN(wheel.travel), KEYS_WHEEL, 0},
    {"spring_hz", scalar, IN(wheel.hertz), KEYS_WHEEL, 0},
    {"spring_damping", scalar, IN(wheel.damping_ratio), KEYS_WHEEL, 0},
    {"anti_roll", scalar, IN(wheel.anti_roll), KEYS_WHEEL, 0},
    {"friction", scalar, IN(wheel.friction), KEYS_WHEEL, 0},
    {"material", whole32, IN(wheel.material), KEYS_WHEEL, 0},
    {"slip", scalar, IN(wheel.slip), KEYS_WHEEL, 0},
    {"steering", scalar, IN(wheel.steering), KEYS_WHEEL, 0},
    {"drive", scalar, IN(wheel.drive), KEYS_WHEEL, 0},
    {"handbrake", on_off, IN(wheel.handbrake), KEYS_WHEEL, 0},

    {"a", whole32, IN(materials.a), KEYS_MATERIAL_PAIR, GAVE_FIRST_MATERIAL},
    {"b", whole32, IN(materials.b), KEYS_MATERIAL_PAIR, GAVE_SECOND_MATERIAL},
    {"friction", scalar, IN(materials.friction), KEYS_MATERIAL_PAIR, GAVE_FRICTION},
    {"restitution", scalar, IN(materials.restitution), KEYS_MATERIAL_PAIR, 0},

    {"height", scalar, IN(ragdoll.height), KEYS_RAGDOLL, 0},
    {"muscle_hz", scalar, IN(ragdoll.muscle.hertz), KEYS_RAGDOLL, 0},
    {"muscle_damping", scalar, IN(ragdoll.muscle.damping_ratio), KEYS_RAGDOLL, 0},
    {"muscle_torque", wide, IN(ragdoll.muscle.max_torque), KEYS_RAGDOLL, 0},

    {"a", text, IN(body_a), KEYS_JOINT | KEYS_TWO_BODIES, GAVE_A},
    {"b", text, IN(body_b), KEYS_JOINT | KEYS_TWO_BODIES, GAVE_B},
    {"anchor", vector, IN(joint.anchor), KEYS_ANCHOR, GAVE_ANCHOR},
    {"axis", vector, IN(joint.axis), KEYS_AXIS, 0},
    {"anchor_a", vector, IN(joint.anchor), KEYS_SPAN, GAVE_ANCHOR},
    {"anchor_b", vector, IN(joint.anchor_b), KEYS_SPAN, GAVE_ANCHOR_B},
    {"limit", range, IN(joint.def.limit), KEYS_CONTROL, GAVE_LIMIT},
    {"motor_speed", scalar, IN(joint.def.motor.speed), KEYS_CONTROL, 0},
    {"motor_force", wide, IN(joint.def.motor.max_force), KEYS_CONTROL, 0},
    {"spring_hz", scalar, IN(joint.def.spring.hertz), KEYS_CONTROL, 0},
    {"spring_damping", scalar, IN(joint.def.spring.damping_ratio), KEYS_CONTROL, 0},
    {"spring_rest", scalar, IN(joint.def.spring.rest), KEYS_CONTROL, GAVE_REST},
    {"spring_force", wide, IN(joint.def.max_spring_force), KEYS_CONTROL, 0},
    {"target", axis_angle, IN(joint.def.target), KEYS_TARGET, GAVE_TARGET},
    {"count_turns", on_off, IN(joint.def.count_turns), KEYS_TURNS, 0},
    {"ratio", scalar, IN(joint.def.ratio), KEYS_GEAR, GAVE_RATIO},
    {"axis_b", vector, IN(joint.axis_b), KEYS_GEAR, GAVE_AXIS_B},
    {"lock", axis_locks, IN(joint.locks), KEYS_GENERAL, 0},
    {"cone", scalar, IN(joint.def.cone), KEYS_CONE, 0},
    {"break_force", wide, IN(joint.def.break_force), KEYS_JOINT, 0},
    {"break_torque", wide, IN(joint.def.break_torque), KEYS_JOINT, 0},
    {"collide", on_off, IN(joint.def.collide), KEYS_JOINT, 0},
    {"tag", whole64, IN(joint.def.tag), KEYS_JOINT, 0},
    {"owner", seat, IN(joint.def.owner), KEYS_JOINT, 0},

    {"gravity", vector, IN(world.gravity), KEYS_WORLD, 0},
    {"hz", whole32, IN(world.hz), KEYS_WORLD, 0},
    {"sleep", on_off, IN(world.sleep), KEYS_WORLD, 0},
    {"continuous", on_off, IN(world.continuous), KEYS_WORLD, 0},
    {"seed", whole64, IN(world.seed), KEYS_WORLD, 0},
    {"sleep_speed", scalar, IN(world.sleep_speed), KEYS_WORLD, 0},
    {"hit_speed", scalar, IN(world.hit_speed), KEYS_WORLD, 0},
    {"max_bodies", whole32, IN(world.max_bodies), KEYS_WORLD, 0},
    {"friction_combine", combine, IN(combine.friction), KEYS_WORLD, 0},
    {"restitution_combine", combine, IN(combine.restitution), KEYS_WORLD, 0},
};

static const key *find_key(const char *name, uint32_t groups) {
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if ((keys[i].group & groups) != 0 && rtk_word_is(name, keys[i].name)) {
            return &keys[i];
        }
    }
    return NULL;
}

static bool refuse_key(const char *name, uint32_t groups, const char *keyword, const place *at) {
    suggestion search = {.word = name};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        if ((keys[i].group & groups) != 0) {
            rtk_suggest(&search, keys[i].name);
        }
    }
    if (find_key(name, UINT32_MAX) != NULL) {
        return rtk_refuse(at, QUOTED " is not a key of '%s'; did you mean '%s'?", name, keyword,
                          search.nearest);
    }
    if (search.edits > strlen(name) / 2) {
        return rtk_refuse(at,
                          "unknown key " QUOTED "; the nearest is '%s', and a game's own keys have "
                          "a dot, as in 'game.%.60s'",
                          name, search.nearest, name);
    }
    return rtk_refuse_unknown(at, "key", &search);
}

bool rtk_draft_read(draft *line, uint32_t groups, const line_words *words, const place *at) {
    for (uint32_t i = 0; i < words->count; i++) {
        rtk_scene_property pair = words->pairs[i];
        if (is_property(pair.key)) {
            continue;
        }
        const key *known = find_key(pair.key, groups);
        if (known == NULL) {
            return refuse_key(pair.key, groups, words->keyword, at);
        }
        if (!known->read(at, pair, (uint8_t *)line + known->offset)) {
            return false;
        }
        line->given |= known->given;
    }
    bool turned_twice = (line->given & GAVE_ROT) != 0 && (line->given & GAVE_TURN) != 0;
    return !turned_twice || rtk_refuse(at, "give 'rot' or 'turn', not both");
}

bool rtk_draft_require(const draft *line, uint32_t needed, const char *keyword, const place *at) {
    uint32_t missing = needed & ~line->given;
    for (size_t i = 0; missing != 0 && i < COUNT_OF(keys); i++) {
        if ((keys[i].given & missing) != 0) {
            return rtk_refuse(at, "'%s' needs the key '%s'", keyword, keys[i].name);
        }
    }
    return true;
}
