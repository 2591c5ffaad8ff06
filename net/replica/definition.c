#include "net/replica/definition.h"

#include <retick/fixed.h>

static const rtk_field properties_members[] = {
    RTK_FIELD(rtk_body_properties, type, RTK_FIELD_U32),
    RTK_FIELD(rtk_body_properties, owner, RTK_FIELD_I32),
    RTK_FIELD(rtk_body_properties, tag, RTK_FIELD_U64),
    RTK_FIELD(rtk_body_properties, mass, RTK_FIELD_WIDE),
    RTK_FIELD(rtk_body_properties, inertia.center, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_body_properties, inertia.axes, RTK_FIELD_QUAT),
    RTK_FIELD(rtk_body_properties, inertia.radii, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_body_properties, linear_damping, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_body_properties, angular_damping, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_body_properties, gravity_scale, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_body_properties, locks, RTK_FIELD_U32),
    RTK_FIELD(rtk_body_properties, custom_inertia, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_body_properties, enabled, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_body_properties, can_sleep, RTK_FIELD_BOOL),
};
static const rtk_fields properties_fields = RTK_FIELDS(rtk_body_properties, properties_members);

static const rtk_field shape_members[] = {
    RTK_FIELD(rtk_shape_def, geometry.kind, RTK_FIELD_U32),
    RTK_FIELD(rtk_shape_def, geometry.radius, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, geometry.half_height, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, geometry.half_extents, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_shape_def, pose.position, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_shape_def, pose.rotation, RTK_FIELD_QUAT),
    RTK_FIELD(rtk_shape_def, friction, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, restitution, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, rolling_resistance, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, density, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_shape_def, layers, RTK_FIELD_U32),
    RTK_FIELD(rtk_shape_def, mask, RTK_FIELD_U32),
    RTK_FIELD(rtk_shape_def, sensor, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_shape_def, tag, RTK_FIELD_U64),
};
static const rtk_fields shape_fields = RTK_FIELDS(rtk_shape_def, shape_members);

static const rtk_field joint_members[] = {
    RTK_FIELD(rtk_joint_def, id, RTK_FIELD_ID),
    RTK_FIELD(rtk_joint_def, body_a, RTK_FIELD_ID),
    RTK_FIELD(rtk_joint_def, body_b, RTK_FIELD_ID),
    RTK_FIELD(rtk_joint_def, tag, RTK_FIELD_U64),
    RTK_FIELD(rtk_joint_def, kind, RTK_FIELD_U32),
    RTK_FIELD(rtk_joint_def, owner, RTK_FIELD_I32),
    RTK_FIELD(rtk_joint_def, frame_a.position, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_joint_def, frame_a.rotation, RTK_FIELD_QUAT),
    RTK_FIELD(rtk_joint_def, frame_b.position, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_joint_def, frame_b.rotation, RTK_FIELD_QUAT),
    RTK_FIELD(rtk_joint_def, limit.lower, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, limit.upper, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, limit.enabled, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_joint_def, motor.max_force, RTK_FIELD_WIDE),
    RTK_FIELD(rtk_joint_def, motor.speed, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, spring.hertz, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, spring.damping_ratio, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, spring.rest, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, cone, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_joint_def, break_force, RTK_FIELD_WIDE),
    RTK_FIELD(rtk_joint_def, break_torque, RTK_FIELD_WIDE),
    RTK_FIELD(rtk_joint_def, collide, RTK_FIELD_BOOL),
};
static const rtk_fields joint_fields = RTK_FIELDS(rtk_joint_def, joint_members);

static const rtk_field settings_members[] = {
    RTK_FIELD(rtk_world_settings, seed, RTK_FIELD_U64),
    RTK_FIELD(rtk_world_settings, gravity, RTK_FIELD_VEC3),
    RTK_FIELD(rtk_world_settings, hz, RTK_FIELD_U32),
    RTK_FIELD(rtk_world_settings, max_bodies, RTK_FIELD_U32),
    RTK_FIELD(rtk_world_settings, sleep_speed, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_world_settings, hit_speed, RTK_FIELD_FIX16),
    RTK_FIELD(rtk_world_settings, sleep, RTK_FIELD_BOOL),
    RTK_FIELD(rtk_world_settings, continuous, RTK_FIELD_BOOL),
};
static const rtk_fields settings_fields = RTK_FIELDS(rtk_world_settings, settings_members);

static void put_struct(bit_writer *writer, const rtk_fields *fields, const void *usual,
                       const void *object) {
    uint8_t before[MAX_PART_SIZE];
    uint8_t bytes[MAX_PART_SIZE];
    rtk_fields_encode(fields, usual, before);
    rtk_fields_encode(fields, object, bytes);
    rtk_put_changes(writer, before, bytes, rtk_fields_encoded_size(fields));
}

/* `object` starts as the default. */
static void get_struct(bit_reader *reader, const rtk_fields *fields, void *object) {
    uint8_t bytes[MAX_PART_SIZE];
    size_t size = rtk_fields_encoded_size(fields);
    rtk_fields_encode(fields, object, bytes);
    rtk_get_changes(reader, bytes, size);
    reader->failed |= rtk_fields_decode(fields, bytes, size, object) != RTK_OK;
}

static rtk_shape_def usual_shape(void) {
    return rtk_box((rtk_vec3){0, 0, 0});
}

/* An inertia that follows from the shapes is no part of the definition. */
static rtk_body_properties without_derived(rtk_body_properties properties) {
    if (!properties.custom_inertia) {
        properties.inertia = rtk_body_defaults().properties.inertia;
    }
    return properties;
}

static uint64_t add_shape(uint64_t digest, const rtk_shape_def *shape) {
    return digest * 31 + rtk_fields_hash(&shape_fields, shape);
}

uint64_t rtk_digest_parts(const rtk_body_properties *properties, const rtk_shape_def *shapes,
                          uint32_t shape_count) {
    rtk_body_properties given = without_derived(*properties);
    uint64_t digest = rtk_fields_hash(&properties_fields, &given);
    for (uint32_t i = 0; i < shape_count; i++) {
        digest = add_shape(digest, &shapes[i]);
    }
    return digest;
}

uint64_t rtk_digest_body(const rtk_world *world, rtk_id id) {
    rtk_body_properties properties;
    if (rtk_body_get_properties(world, id, &properties) != RTK_OK) {
        return 0;
    }
    uint64_t digest = rtk_digest_parts(&properties, NULL, 0);
    uint32_t count = 0;
    (void)rtk_body_get_shape_count(world, id, &count);
    for (uint32_t i = 0; i < count; i++) {
        rtk_shape_def shape;
        (void)rtk_body_get_shape(world, id, i, &shape);
        digest = add_shape(digest, &shape);
    }
    return digest;
}

uint64_t rtk_digest_joint(const rtk_joint_def *joint) {
    return rtk_fields_hash(&joint_fields, joint);
}

uint64_t rtk_digest_settings(const rtk_world_settings *settings) {
    return rtk_fields_hash(&settings_fields, settings);
}

void rtk_put_body(bit_writer *writer, const rtk_world *world, rtk_id id) {
    rtk_body_properties usual = rtk_body_defaults().properties;
    rtk_body_properties properties = usual;
    uint32_t count = 0;
    (void)rtk_body_get_properties(world, id, &properties);
    (void)rtk_body_get_shape_count(world, id, &count);
    properties = without_derived(properties);
    put_struct(writer, &properties_fields, &usual, &properties);
    rtk_put_number(writer, count, 1);
    for (uint32_t i = 0; i < count; i++) {
        rtk_shape_def box = usual_shape();
        rtk_shape_def shape = box;
        (void)rtk_body_get_shape(world, id, i, &shape);
        put_struct(writer, &shape_fields, &box, &shape);
    }
}

rtk_body_properties rtk_get_properties(bit_reader *reader) {
    rtk_body_properties properties = rtk_body_defaults().properties;
    get_struct(reader, &properties_fields, &properties);
    return properties;
}

uint32_t rtk_get_shape_count(bit_reader *reader) {
    return get_count(reader, 1, RTK_MAX_SHAPES);
}

rtk_shape_def rtk_get_shape(bit_reader *reader) {
    rtk_shape_def shape = usual_shape();
    get_struct(reader, &shape_fields, &shape);
    return shape;
}

void rtk_put_joint(bit_writer *writer, const rtk_joint_def *joint) {
    rtk_joint_def usual = rtk_joint_defaults();
    put_struct(writer, &joint_fields, &usual, joint);
}

rtk_joint_def rtk_get_joint(bit_reader *reader) {
    rtk_joint_def joint = rtk_joint_defaults();
    get_struct(reader, &joint_fields, &joint);
    return joint;
}

void rtk_put_settings(bit_writer *writer, const rtk_world_settings *settings) {
    rtk_world_settings usual = rtk_world_defaults().settings;
    put_struct(writer, &settings_fields, &usual, settings);
}

rtk_world_settings rtk_get_settings(bit_reader *reader) {
    rtk_world_settings settings = rtk_world_defaults().settings;
    get_struct(reader, &settings_fields, &settings);
    return settings;
}
