// Generated from the public headers by `./dev bindings`. Do not edit.
// clang-format off
#include "bindings/web/glue/boundary.h"

#include <retick/allocator.h>
#include <retick/angle.h>
#include <retick/api.h>
#include <retick/baked.h>
#include <retick/body.h>
#include <retick/character.h>
#include <retick/client.h>
#include <retick/contact_rules.h>
#include <retick/draw.h>
#include <retick/engine.h>
#include <retick/event.h>
#include <retick/fields.h>
#include <retick/fixed.h>
#include <retick/game.h>
#include <retick/host.h>
#include <retick/hull.h>
#include <retick/joint.h>
#include <retick/ledger.h>
#include <retick/mesh.h>
#include <retick/migration.h>
#include <retick/net.h>
#include <retick/query.h>
#include <retick/ragdoll.h>
#include <retick/random.h>
#include <retick/replay.h>
#include <retick/rollback.h>
#include <retick/rotation.h>
#include <retick/scalar.h>
#include <retick/scene.h>
#include <retick/session.h>
#include <retick/shortcuts.h>
#include <retick/simnet.h>
#include <retick/snapshot.h>
#include <retick/status.h>
#include <retick/sync_test.h>
#include <retick/timeline.h>
#include <retick/trace.h>
#include <retick/transport.h>
#include <retick/types.h>
#include <retick/vector.h>
#include <retick/vehicle.h>
#include <retick/version.h>
#include <retick/view.h>
#include <retick/world.h>

const char *WEB_EXPORT(status_message)(rtk_status status) {
    return rtk_status_message(status);
}

uint32_t WEB_EXPORT(simulation_revision)(void) {
    return rtk_simulation_revision();
}

void WEB_EXPORT(world_defaults)(rtk_world_def *result) {
    *result = rtk_world_defaults();
}

rtk_status WEB_EXPORT(world_create)(const rtk_world_def *def, rtk_world **world) {
    return rtk_world_create(def, world);
}

void WEB_EXPORT(world_destroy)(rtk_world *world) {
    rtk_world_destroy(world);
}

rtk_status WEB_EXPORT(world_step)(rtk_world *world) {
    return rtk_world_step(world);
}

void WEB_EXPORT(world_frame)(const rtk_world *world, uint64_t *result) {
    *result = rtk_world_frame(world);
}

void WEB_EXPORT(world_get_settings)(const rtk_world *world, rtk_world_settings *result) {
    *result = rtk_world_get_settings(world);
}

rtk_status WEB_EXPORT(world_set_settings)(rtk_world *world, const rtk_world_settings *settings) {
    return rtk_world_set_settings(world, settings);
}

void WEB_EXPORT(world_get_allocator)(const rtk_world *world, rtk_allocator *result) {
    *result = rtk_world_get_allocator(world);
}

void WEB_EXPORT(world_get_stats)(const rtk_world *world, rtk_step_stats *result) {
    *result = rtk_world_get_stats(world);
}

rtk_simd WEB_EXPORT(world_simd)(const rtk_world *world) {
    return rtk_world_simd(world);
}

bool WEB_EXPORT(simd_available)(rtk_simd simd) {
    return rtk_simd_available(simd);
}

const char *WEB_EXPORT(simd_name)(rtk_simd simd) {
    return rtk_simd_name(simd);
}

void WEB_EXPORT(world_next_id)(const rtk_world *world, rtk_seat seat, rtk_id *result) {
    *result = rtk_world_next_id(world, seat);
}

rtk_status WEB_EXPORT(world_set_next_id)(rtk_world *world, const rtk_id *id) {
    return rtk_world_set_next_id(world, *id);
}

rtk_status WEB_EXPORT(world_random)(rtk_world *world, const uint64_t *purpose, uint32_t bound, uint32_t *value) {
    return rtk_world_random(world, *purpose, bound, value);
}

void WEB_EXPORT(body_defaults)(rtk_body_def *result) {
    *result = rtk_body_defaults();
}

void WEB_EXPORT(sphere)(fix16_t radius, rtk_shape_def *result) {
    *result = rtk_sphere(radius);
}

void WEB_EXPORT(capsule)(fix16_t radius, fix16_t half_height, rtk_shape_def *result) {
    *result = rtk_capsule(radius, half_height);
}

void WEB_EXPORT(cylinder)(fix16_t radius, fix16_t half_height, rtk_shape_def *result) {
    *result = rtk_cylinder(radius, half_height);
}

void WEB_EXPORT(box)(const rtk_vec3 *half_extents, rtk_shape_def *result) {
    *result = rtk_box(*half_extents);
}

rtk_status WEB_EXPORT(body_create)(rtk_world *world, const rtk_body_def *def, const rtk_shape_def *shapes, uint32_t shape_count, rtk_id *id) {
    return rtk_body_create(world, def, shapes, shape_count, id);
}

rtk_status WEB_EXPORT(body_destroy)(rtk_world *world, const rtk_id *id) {
    return rtk_body_destroy(world, *id);
}

bool WEB_EXPORT(body_exists)(const rtk_world *world, const rtk_id *id) {
    return rtk_body_exists(world, *id);
}

uint32_t WEB_EXPORT(world_bodies)(const rtk_world *world, rtk_id *ids, uint32_t capacity) {
    return rtk_world_bodies(world, ids, capacity);
}

rtk_status WEB_EXPORT(body_get_properties)(const rtk_world *world, const rtk_id *id, rtk_body_properties *properties) {
    return rtk_body_get_properties(world, *id, properties);
}

rtk_status WEB_EXPORT(body_set_properties)(rtk_world *world, const rtk_id *id, const rtk_body_properties *properties) {
    return rtk_body_set_properties(world, *id, properties);
}

rtk_status WEB_EXPORT(body_get_mass)(const rtk_world *world, const rtk_id *id, rtk_wide *mass) {
    return rtk_body_get_mass(world, *id, mass);
}

rtk_status WEB_EXPORT(body_get_shape_count)(const rtk_world *world, const rtk_id *id, uint32_t *count) {
    return rtk_body_get_shape_count(world, *id, count);
}

rtk_status WEB_EXPORT(body_get_shape)(const rtk_world *world, const rtk_id *id, uint32_t index, rtk_shape_def *shape) {
    return rtk_body_get_shape(world, *id, index, shape);
}

rtk_status WEB_EXPORT(body_set_shape)(rtk_world *world, const rtk_id *id, uint32_t index, const rtk_shape_def *shape) {
    return rtk_body_set_shape(world, *id, index, shape);
}

rtk_status WEB_EXPORT(body_add_shape)(rtk_world *world, const rtk_id *id, const rtk_shape_def *shape, uint32_t *index) {
    return rtk_body_add_shape(world, *id, shape, index);
}

rtk_status WEB_EXPORT(body_remove_shape)(rtk_world *world, const rtk_id *id, uint32_t index) {
    return rtk_body_remove_shape(world, *id, index);
}

rtk_status WEB_EXPORT(body_get_pose)(const rtk_world *world, const rtk_id *id, rtk_pose *pose) {
    return rtk_body_get_pose(world, *id, pose);
}

rtk_status WEB_EXPORT(body_teleport)(rtk_world *world, const rtk_id *id, const rtk_pose *pose) {
    return rtk_body_teleport(world, *id, *pose);
}

rtk_status WEB_EXPORT(body_move_to)(rtk_world *world, const rtk_id *id, const rtk_pose *target, uint32_t frames) {
    return rtk_body_move_to(world, *id, *target, frames);
}

rtk_status WEB_EXPORT(body_get_velocity)(const rtk_world *world, const rtk_id *id, rtk_vec3 *velocity, rtk_vec3 *spin) {
    return rtk_body_get_velocity(world, *id, velocity, spin);
}

rtk_status WEB_EXPORT(body_get_velocity_at)(const rtk_world *world, const rtk_id *id, const rtk_vec3 *point, rtk_vec3 *velocity) {
    return rtk_body_get_velocity_at(world, *id, *point, velocity);
}

rtk_status WEB_EXPORT(body_set_velocity)(rtk_world *world, const rtk_id *id, const rtk_vec3 *velocity, const rtk_vec3 *spin) {
    return rtk_body_set_velocity(world, *id, *velocity, *spin);
}

rtk_status WEB_EXPORT(body_get_state)(const rtk_world *world, const rtk_id *id, rtk_body_state *state) {
    return rtk_body_get_state(world, *id, state);
}

rtk_status WEB_EXPORT(body_set_state)(rtk_world *world, const rtk_id *id, const rtk_body_state *state) {
    return rtk_body_set_state(world, *id, state);
}

rtk_status WEB_EXPORT(body_wake)(rtk_world *world, const rtk_id *id) {
    return rtk_body_wake(world, *id);
}

rtk_status WEB_EXPORT(body_add_force)(rtk_world *world, const rtk_id *id, const rtk_wide3 *force) {
    return rtk_body_add_force(world, *id, *force);
}

rtk_status WEB_EXPORT(body_add_force_at)(rtk_world *world, const rtk_id *id, const rtk_wide3 *force, const rtk_vec3 *point) {
    return rtk_body_add_force_at(world, *id, *force, *point);
}

rtk_status WEB_EXPORT(body_add_torque)(rtk_world *world, const rtk_id *id, const rtk_wide3 *torque) {
    return rtk_body_add_torque(world, *id, *torque);
}

rtk_status WEB_EXPORT(body_add_impulse)(rtk_world *world, const rtk_id *id, const rtk_wide3 *impulse) {
    return rtk_body_add_impulse(world, *id, *impulse);
}

rtk_status WEB_EXPORT(body_add_impulse_at)(rtk_world *world, const rtk_id *id, const rtk_wide3 *impulse, const rtk_vec3 *point) {
    return rtk_body_add_impulse_at(world, *id, *impulse, *point);
}

rtk_status WEB_EXPORT(body_add_angular_impulse)(rtk_world *world, const rtk_id *id, const rtk_wide3 *impulse) {
    return rtk_body_add_angular_impulse(world, *id, *impulse);
}

void WEB_EXPORT(baked_retain)(const rtk_baked *baked) {
    rtk_baked_retain(baked);
}

void WEB_EXPORT(baked_release)(const rtk_baked *baked) {
    rtk_baked_release(baked);
}

rtk_shape_kind WEB_EXPORT(baked_kind)(const rtk_baked *baked) {
    return rtk_baked_kind(baked);
}

void WEB_EXPORT(baked_name)(const rtk_baked *baked, rtk_content_name *result) {
    *result = rtk_baked_name(baked);
}

void WEB_EXPORT(baked_shape)(const rtk_baked *baked, const rtk_vec3 *scale, rtk_shape_def *result) {
    *result = rtk_baked_shape(baked, *scale);
}

size_t WEB_EXPORT(baked_size)(const rtk_baked *baked) {
    return rtk_baked_size(baked);
}

rtk_status WEB_EXPORT(baked_save)(const rtk_baked *baked, void *buffer, size_t capacity) {
    return rtk_baked_save(baked, buffer, capacity);
}

rtk_status WEB_EXPORT(baked_load)(const void *data, size_t size, const rtk_allocator *allocator, rtk_baked **baked, rtk_error *error) {
    return rtk_baked_load(data, size, allocator, baked, error);
}

rtk_status WEB_EXPORT(points_from_floats)(const float *vertices, size_t stride, uint32_t count, rtk_vec3 *points, rtk_error *error) {
    return rtk_points_from_floats(vertices, stride, count, points, error);
}

void WEB_EXPORT(character_defaults)(rtk_character_def *result) {
    *result = rtk_character_defaults();
}

rtk_status WEB_EXPORT(character_create)(rtk_world *world, const rtk_character_def *def, rtk_id *id) {
    return rtk_character_create(world, def, id);
}

bool WEB_EXPORT(character_exists)(const rtk_world *world, const rtk_id *id) {
    return rtk_character_exists(world, *id);
}

rtk_status WEB_EXPORT(character_get_settings)(const rtk_world *world, const rtk_id *id, rtk_character_settings *settings) {
    return rtk_character_get_settings(world, *id, settings);
}

rtk_status WEB_EXPORT(character_set_settings)(rtk_world *world, const rtk_id *id, const rtk_character_settings *settings) {
    return rtk_character_set_settings(world, *id, settings);
}

rtk_status WEB_EXPORT(character_walk)(rtk_world *world, const rtk_id *id, const rtk_vec3 *velocity) {
    return rtk_character_walk(world, *id, *velocity);
}

rtk_status WEB_EXPORT(character_jump)(rtk_world *world, const rtk_id *id, fix16_t speed) {
    return rtk_character_jump(world, *id, speed);
}

rtk_status WEB_EXPORT(character_knock)(rtk_world *world, const rtk_id *id, const rtk_vec3 *velocity, fix16_t seconds) {
    return rtk_character_knock(world, *id, *velocity, seconds);
}

rtk_status WEB_EXPORT(character_set_up)(rtk_world *world, const rtk_id *id, const rtk_vec3 *up) {
    return rtk_character_set_up(world, *id, *up);
}

rtk_status WEB_EXPORT(character_set_height)(rtk_world *world, const rtk_id *id, fix16_t height) {
    return rtk_character_set_height(world, *id, height);
}

rtk_status WEB_EXPORT(character_get_state)(const rtk_world *world, const rtk_id *id, rtk_character_state *state) {
    return rtk_character_get_state(world, *id, state);
}

rtk_status WEB_EXPORT(body_get_surface)(const rtk_world *world, const rtk_id *id, uint32_t shape, rtk_surface *surface) {
    return rtk_body_get_surface(world, *id, shape, surface);
}

rtk_status WEB_EXPORT(body_set_surface)(rtk_world *world, const rtk_id *id, uint32_t shape, const rtk_surface *surface) {
    return rtk_body_set_surface(world, *id, shape, surface);
}

rtk_status WEB_EXPORT(world_set_material_pair)(rtk_world *world, const rtk_material_pair *pair) {
    return rtk_world_set_material_pair(world, pair);
}

rtk_status WEB_EXPORT(world_get_material_pair)(const rtk_world *world, uint32_t a, uint32_t b, rtk_material_pair *pair) {
    return rtk_world_get_material_pair(world, a, b, pair);
}

rtk_status WEB_EXPORT(world_remove_material_pair)(rtk_world *world, uint32_t a, uint32_t b) {
    return rtk_world_remove_material_pair(world, a, b);
}

rtk_status WEB_EXPORT(world_set_combine)(rtk_world *world, rtk_combine friction, rtk_combine restitution) {
    return rtk_world_set_combine(world, friction, restitution);
}

void WEB_EXPORT(world_get_combine)(const rtk_world *world, rtk_combine *friction, rtk_combine *restitution) {
    rtk_world_get_combine(world, friction, restitution);
}

rtk_status WEB_EXPORT(body_set_ignored)(rtk_world *world, const rtk_id *a, const rtk_id *b, bool ignored) {
    return rtk_body_set_ignored(world, *a, *b, ignored);
}

bool WEB_EXPORT(body_ignores)(const rtk_world *world, const rtk_id *a, const rtk_id *b) {
    return rtk_body_ignores(world, *a, *b);
}

rtk_status WEB_EXPORT(body_set_dominance)(rtk_world *world, const rtk_id *id, int32_t dominance) {
    return rtk_body_set_dominance(world, *id, dominance);
}

rtk_status WEB_EXPORT(body_get_dominance)(const rtk_world *world, const rtk_id *id, int32_t *dominance) {
    return rtk_body_get_dominance(world, *id, dominance);
}

void WEB_EXPORT(drawer_defaults)(rtk_drawer *result) {
    *result = rtk_drawer_defaults();
}

rtk_status WEB_EXPORT(world_draw)(const rtk_world *world, const rtk_drawer *drawer) {
    return rtk_world_draw(world, drawer);
}

const rtk_event *WEB_EXPORT(world_events)(const rtk_world *world, uint32_t *count) {
    return rtk_world_events(world, count);
}

rtk_status WEB_EXPORT(body_contacts)(const rtk_world *world, const rtk_id *id, rtk_contact *contacts, uint32_t capacity, uint32_t *count) {
    return rtk_body_contacts(world, *id, contacts, capacity, count);
}

rtk_status WEB_EXPORT(fields_check)(const rtk_fields *fields, rtk_error *error) {
    return rtk_fields_check(fields, error);
}

size_t WEB_EXPORT(fields_encoded_size)(const rtk_fields *fields) {
    return rtk_fields_encoded_size(fields);
}

void WEB_EXPORT(fields_encode)(const rtk_fields *fields, const void *object, void *bytes) {
    rtk_fields_encode(fields, object, bytes);
}

rtk_status WEB_EXPORT(fields_decode)(const rtk_fields *fields, const void *bytes, size_t size, void *object) {
    return rtk_fields_decode(fields, bytes, size, object);
}

void WEB_EXPORT(fields_hash)(const rtk_fields *fields, const void *object, uint64_t *result) {
    *result = rtk_fields_hash(fields, object);
}

bool WEB_EXPORT(fields_equal)(const rtk_fields *fields, const void *a, const void *b) {
    return rtk_fields_equal(fields, a, b);
}

bool WEB_EXPORT(fields_differ)(const rtk_fields *fields, const void *a, const void *b, rtk_field_difference *difference) {
    return rtk_fields_differ(fields, a, b, difference);
}

void WEB_EXPORT(fields_signature)(const rtk_fields *fields, uint64_t *result) {
    *result = rtk_fields_signature(fields);
}

fix16_t WEB_EXPORT(sin)(fix16_t angle) {
    return rtk_sin(angle);
}

fix16_t WEB_EXPORT(cos)(fix16_t angle) {
    return rtk_cos(angle);
}

fix16_t WEB_EXPORT(atan2)(fix16_t y, fix16_t x) {
    return rtk_atan2(y, x);
}

fix16_t WEB_EXPORT(asin)(fix16_t sine) {
    return rtk_asin(sine);
}

fix16_t WEB_EXPORT(acos)(fix16_t cosine) {
    return rtk_acos(cosine);
}

void WEB_EXPORT(random_stream)(const uint64_t *seed, const uint64_t *purpose, rtk_random *result) {
    *result = rtk_random_stream(*seed, *purpose);
}

uint32_t WEB_EXPORT(random_next)(rtk_random *random) {
    return rtk_random_next(random);
}

uint32_t WEB_EXPORT(random_below)(rtk_random *random, uint32_t bound) {
    return rtk_random_below(random, bound);
}

int32_t WEB_EXPORT(random_between)(rtk_random *random, int32_t low, int32_t high) {
    return rtk_random_between(random, low, high);
}

void WEB_EXPORT(random_direction)(rtk_random *random, rtk_vec3 *result) {
    *result = rtk_random_direction(random);
}

void WEB_EXPORT(quat_identity)(rtk_quat *result) {
    *result = rtk_quat_identity();
}

void WEB_EXPORT(quat_from_axis_angle)(const rtk_vec3 *axis, fix16_t angle, rtk_quat *result) {
    *result = rtk_quat_from_axis_angle(*axis, angle);
}

fix16_t WEB_EXPORT(quat_angle)(const rtk_quat *q) {
    return rtk_quat_angle(*q);
}

void WEB_EXPORT(quat_axis)(const rtk_quat *q, rtk_vec3 *result) {
    *result = rtk_quat_axis(*q);
}

void WEB_EXPORT(quat_normalize)(const rtk_quat *q, rtk_quat *result) {
    *result = rtk_quat_normalize(*q);
}

void WEB_EXPORT(quat_inverse)(const rtk_quat *q, rtk_quat *result) {
    *result = rtk_quat_inverse(*q);
}

void WEB_EXPORT(quat_mul)(const rtk_quat *a, const rtk_quat *b, rtk_quat *result) {
    *result = rtk_quat_mul(*a, *b);
}

void WEB_EXPORT(quat_nlerp)(const rtk_quat *from, const rtk_quat *to, fix16_t t, rtk_quat *result) {
    *result = rtk_quat_nlerp(*from, *to, t);
}

void WEB_EXPORT(quat_rotate)(const rtk_quat *q, const rtk_vec3 *v, rtk_vec3 *result) {
    *result = rtk_quat_rotate(*q, *v);
}

void WEB_EXPORT(quat_unrotate)(const rtk_quat *q, const rtk_vec3 *v, rtk_vec3 *result) {
    *result = rtk_quat_unrotate(*q, *v);
}

void WEB_EXPORT(fine_quat_from_quat)(const rtk_quat *q, rtk_fine_quat *result) {
    *result = rtk_fine_quat_from_quat(*q);
}

void WEB_EXPORT(quat_from_fine_quat)(const rtk_fine_quat *q, rtk_quat *result) {
    *result = rtk_quat_from_fine_quat(*q);
}

void WEB_EXPORT(pose_identity)(rtk_pose *result) {
    *result = rtk_pose_identity();
}

void WEB_EXPORT(pose_to_world)(const rtk_pose *pose, const rtk_vec3 *local_point, rtk_vec3 *result) {
    *result = rtk_pose_to_world(*pose, *local_point);
}

void WEB_EXPORT(pose_to_local)(const rtk_pose *pose, const rtk_vec3 *world_point, rtk_vec3 *result) {
    *result = rtk_pose_to_local(*pose, *world_point);
}

void WEB_EXPORT(pose_mul)(const rtk_pose *a, const rtk_pose *b, rtk_pose *result) {
    *result = rtk_pose_mul(*a, *b);
}

void WEB_EXPORT(pose_inverse)(const rtk_pose *pose, rtk_pose *result) {
    *result = rtk_pose_inverse(*pose);
}

void WEB_EXPORT(pose_lerp)(const rtk_pose *from, const rtk_pose *to, fix16_t t, rtk_pose *result) {
    *result = rtk_pose_lerp(*from, *to, t);
}

void WEB_EXPORT(wide_mul)(const rtk_wide *a, const rtk_wide *b, rtk_wide *result) {
    *result = rtk_wide_mul(*a, *b);
}

void WEB_EXPORT(wide_div)(const rtk_wide *a, const rtk_wide *b, rtk_wide *result) {
    *result = rtk_wide_div(*a, *b);
}

void WEB_EXPORT(wide_sqrt)(const rtk_wide *value, rtk_wide *result) {
    *result = rtk_wide_sqrt(*value);
}

fix16_t WEB_EXPORT(lerp)(fix16_t from, fix16_t to, fix16_t t) {
    return rtk_lerp(from, to, t);
}

fix16_t WEB_EXPORT(fix16_from_wide)(const rtk_wide *value) {
    return rtk_fix16_from_wide(*value);
}

fix16_t WEB_EXPORT(fix16_from_fine)(const rtk_fine *value) {
    return rtk_fix16_from_fine(*value);
}

void WEB_EXPORT(wide_from_fine)(const rtk_fine *value, rtk_wide *result) {
    *result = rtk_wide_from_fine(*value);
}

void WEB_EXPORT(fine_from_wide)(const rtk_wide *value, rtk_fine *result) {
    *result = rtk_fine_from_wide(*value);
}

void WEB_EXPORT(fine_from_fix16)(fix16_t value, rtk_fine *result) {
    *result = rtk_fine_from_fix16(value);
}

void WEB_EXPORT(vec3_make)(fix16_t x, fix16_t y, fix16_t z, rtk_vec3 *result) {
    *result = rtk_vec3_make(x, y, z);
}

void WEB_EXPORT(vec3_add)(const rtk_vec3 *a, const rtk_vec3 *b, rtk_vec3 *result) {
    *result = rtk_vec3_add(*a, *b);
}

void WEB_EXPORT(vec3_sub)(const rtk_vec3 *a, const rtk_vec3 *b, rtk_vec3 *result) {
    *result = rtk_vec3_sub(*a, *b);
}

void WEB_EXPORT(vec3_negate)(const rtk_vec3 *v, rtk_vec3 *result) {
    *result = rtk_vec3_negate(*v);
}

void WEB_EXPORT(vec3_scale)(const rtk_vec3 *v, fix16_t factor, rtk_vec3 *result) {
    *result = rtk_vec3_scale(*v, factor);
}

void WEB_EXPORT(vec3_lerp)(const rtk_vec3 *from, const rtk_vec3 *to, fix16_t t, rtk_vec3 *result) {
    *result = rtk_vec3_lerp(*from, *to, t);
}

void WEB_EXPORT(vec3_dot)(const rtk_vec3 *a, const rtk_vec3 *b, rtk_wide *result) {
    *result = rtk_vec3_dot(*a, *b);
}

void WEB_EXPORT(vec3_cross)(const rtk_vec3 *a, const rtk_vec3 *b, rtk_vec3 *result) {
    *result = rtk_vec3_cross(*a, *b);
}

void WEB_EXPORT(vec3_length)(const rtk_vec3 *v, rtk_wide *result) {
    *result = rtk_vec3_length(*v);
}

void WEB_EXPORT(vec3_length_squared)(const rtk_vec3 *v, rtk_wide *result) {
    *result = rtk_vec3_length_squared(*v);
}

void WEB_EXPORT(vec3_distance)(const rtk_vec3 *a, const rtk_vec3 *b, rtk_wide *result) {
    *result = rtk_vec3_distance(*a, *b);
}

void WEB_EXPORT(vec3_distance_squared)(const rtk_vec3 *a, const rtk_vec3 *b, rtk_wide *result) {
    *result = rtk_vec3_distance_squared(*a, *b);
}

void WEB_EXPORT(vec3_normalize)(const rtk_vec3 *v, rtk_vec3 *result) {
    *result = rtk_vec3_normalize(*v);
}

void WEB_EXPORT(vec3_direction)(const rtk_vec3 *from, const rtk_vec3 *to, rtk_vec3 *result) {
    *result = rtk_vec3_direction(*from, *to);
}

void WEB_EXPORT(vec3_scale_wide)(const rtk_vec3 *v, const rtk_wide *factor, rtk_wide3 *result) {
    *result = rtk_vec3_scale_wide(*v, *factor);
}

void WEB_EXPORT(vec3_from_wide3)(const rtk_wide3 *v, rtk_vec3 *result) {
    *result = rtk_vec3_from_wide3(*v);
}

void WEB_EXPORT(vec3_from_fine3)(const rtk_fine3 *v, rtk_vec3 *result) {
    *result = rtk_vec3_from_fine3(*v);
}

void WEB_EXPORT(wide3_from_vec3)(const rtk_vec3 *v, rtk_wide3 *result) {
    *result = rtk_wide3_from_vec3(*v);
}

void WEB_EXPORT(fine3_from_vec3)(const rtk_vec3 *v, rtk_fine3 *result) {
    *result = rtk_fine3_from_vec3(*v);
}

uint32_t WEB_EXPORT(version)(void) {
    return rtk_version();
}

const char *WEB_EXPORT(version_string)(void) {
    return rtk_version_string();
}

rtk_status WEB_EXPORT(version_check)(uint32_t header_version) {
    return rtk_version_check(header_version);
}

void WEB_EXPORT(math_fingerprint)(uint64_t *result) {
    *result = rtk_math_fingerprint();
}

rtk_status WEB_EXPORT(math_check)(void) {
    return rtk_math_check();
}

void WEB_EXPORT(hull_defaults)(rtk_hull_def *result) {
    *result = rtk_hull_defaults();
}

rtk_status WEB_EXPORT(bake_hull)(const rtk_hull_def *def, const rtk_allocator *allocator, rtk_baked **baked, rtk_hull_report *report, rtk_error *error) {
    return rtk_bake_hull(def, allocator, baked, report, error);
}

uint32_t WEB_EXPORT(hull_vertices)(const rtk_baked *hull, rtk_vec3 *vertices, uint32_t capacity) {
    return rtk_hull_vertices(hull, vertices, capacity);
}

uint32_t WEB_EXPORT(hull_triangles)(const rtk_baked *hull, uint32_t *indices, uint32_t capacity) {
    return rtk_hull_triangles(hull, indices, capacity);
}

void WEB_EXPORT(joint_defaults)(rtk_joint_def *result) {
    *result = rtk_joint_defaults();
}

rtk_status WEB_EXPORT(joint_place)(const rtk_world *world, const rtk_vec3 *anchor, const rtk_vec3 *axis, rtk_joint_def *def) {
    return rtk_joint_place(world, *anchor, *axis, def);
}

rtk_status WEB_EXPORT(joint_span)(const rtk_world *world, const rtk_vec3 *anchor_a, const rtk_vec3 *anchor_b, rtk_joint_def *def) {
    return rtk_joint_span(world, *anchor_a, *anchor_b, def);
}

rtk_status WEB_EXPORT(joint_place_gear)(const rtk_world *world, const rtk_vec3 *anchor_a, const rtk_vec3 *axis_a, const rtk_vec3 *anchor_b, const rtk_vec3 *axis_b, rtk_joint_def *def) {
    return rtk_joint_place_gear(world, *anchor_a, *axis_a, *anchor_b, *axis_b, def);
}

rtk_status WEB_EXPORT(joint_create)(rtk_world *world, const rtk_joint_def *def, rtk_id *id) {
    return rtk_joint_create(world, def, id);
}

rtk_status WEB_EXPORT(joint_destroy)(rtk_world *world, const rtk_id *id) {
    return rtk_joint_destroy(world, *id);
}

bool WEB_EXPORT(joint_exists)(const rtk_world *world, const rtk_id *id) {
    return rtk_joint_exists(world, *id);
}

uint32_t WEB_EXPORT(world_joints)(const rtk_world *world, rtk_id *ids, uint32_t capacity) {
    return rtk_world_joints(world, ids, capacity);
}

rtk_status WEB_EXPORT(joint_get)(const rtk_world *world, const rtk_id *id, rtk_joint_def *def) {
    return rtk_joint_get(world, *id, def);
}

rtk_status WEB_EXPORT(joint_set)(rtk_world *world, const rtk_id *id, const rtk_joint_def *def) {
    return rtk_joint_set(world, *id, def);
}

rtk_status WEB_EXPORT(joint_get_state)(const rtk_world *world, const rtk_id *id, rtk_joint_state *state) {
    return rtk_joint_get_state(world, *id, state);
}

rtk_status WEB_EXPORT(joint_get_axis)(const rtk_world *world, const rtk_id *id, rtk_axis axis, rtk_joint_axis *settings) {
    return rtk_joint_get_axis(world, *id, axis, settings);
}

rtk_status WEB_EXPORT(joint_set_axis)(rtk_world *world, const rtk_id *id, rtk_axis axis, const rtk_joint_axis *settings) {
    return rtk_joint_set_axis(world, *id, axis, settings);
}

rtk_status WEB_EXPORT(joint_measure_axis)(const rtk_world *world, const rtk_id *id, rtk_axis axis, fix16_t *position, fix16_t *speed) {
    return rtk_joint_measure_axis(world, *id, axis, position, speed);
}

void WEB_EXPORT(mesh_defaults)(rtk_mesh_def *result) {
    *result = rtk_mesh_defaults();
}

void WEB_EXPORT(height_field_defaults)(rtk_height_field_def *result) {
    *result = rtk_height_field_defaults();
}

void WEB_EXPORT(numbered_material)(uint32_t number, rtk_material *result) {
    *result = rtk_numbered_material(number);
}

rtk_status WEB_EXPORT(bake_mesh)(const rtk_mesh_def *def, const rtk_allocator *allocator, rtk_baked **baked, rtk_mesh_report *report, rtk_error *error) {
    return rtk_bake_mesh(def, allocator, baked, report, error);
}

rtk_status WEB_EXPORT(bake_height_field)(const rtk_height_field_def *def, const rtk_allocator *allocator, rtk_baked **baked, rtk_error *error) {
    return rtk_bake_height_field(def, allocator, baked, error);
}

uint32_t WEB_EXPORT(baked_triangle_count)(const rtk_baked *baked) {
    return rtk_baked_triangle_count(baked);
}

rtk_status WEB_EXPORT(baked_get_triangle)(const rtk_baked *baked, uint32_t part, rtk_triangle *triangle) {
    return rtk_baked_get_triangle(baked, part, triangle);
}

rtk_status WEB_EXPORT(world_get_material)(const rtk_world *world, const rtk_shape_ref *ref, rtk_material *found) {
    return rtk_world_get_material(world, *ref, found);
}

void WEB_EXPORT(filter_defaults)(rtk_filter *result) {
    *result = rtk_filter_defaults();
}

rtk_status WEB_EXPORT(world_cast_ray)(const rtk_world *world, const rtk_ray *ray, const rtk_filter *filter, rtk_cast_hit *hit) {
    return rtk_world_cast_ray(world, *ray, filter, hit);
}

rtk_status WEB_EXPORT(world_cast_ray_all)(const rtk_world *world, const rtk_ray *ray, const rtk_filter *filter, rtk_cast_hit *hits, uint32_t capacity, uint32_t *count) {
    return rtk_world_cast_ray_all(world, *ray, filter, hits, capacity, count);
}

rtk_status WEB_EXPORT(world_cast_shape)(const rtk_world *world, const rtk_geometry *geometry, const rtk_quat *rotation, const rtk_ray *ray, const rtk_filter *filter, rtk_cast_hit *hit) {
    return rtk_world_cast_shape(world, geometry, *rotation, *ray, filter, hit);
}

rtk_status WEB_EXPORT(world_cast_shape_all)(const rtk_world *world, const rtk_geometry *geometry, const rtk_quat *rotation, const rtk_ray *ray, const rtk_filter *filter, rtk_cast_hit *hits, uint32_t capacity, uint32_t *count) {
    return rtk_world_cast_shape_all(world, geometry, *rotation, *ray, filter, hits, capacity, count);
}

rtk_status WEB_EXPORT(world_overlap)(const rtk_world *world, const rtk_geometry *geometry, const rtk_pose *pose, const rtk_filter *filter, rtk_shape_ref *shapes, uint32_t capacity, uint32_t *count) {
    return rtk_world_overlap(world, geometry, *pose, filter, shapes, capacity, count);
}

rtk_status WEB_EXPORT(sensor_visitors)(const rtk_world *world, const rtk_id *id, uint32_t sensor, rtk_shape_ref *shapes, uint32_t capacity, uint32_t *count) {
    return rtk_sensor_visitors(world, *id, sensor, shapes, capacity, count);
}

void WEB_EXPORT(bone_defaults)(rtk_bone *result) {
    *result = rtk_bone_defaults();
}

rtk_status WEB_EXPORT(humanoid)(fix16_t height, const rtk_wide *mass, rtk_bone *bones) {
    return rtk_humanoid(height, *mass, bones);
}

const char *WEB_EXPORT(humanoid_bone_name)(uint32_t bone) {
    return rtk_humanoid_bone_name(bone);
}

rtk_status WEB_EXPORT(ragdoll_create)(rtk_world *world, const rtk_body_def *def, const rtk_bone *bones, uint32_t bone_count, rtk_ragdoll *ragdoll) {
    return rtk_ragdoll_create(world, def, bones, bone_count, ragdoll);
}

rtk_status WEB_EXPORT(ragdoll_destroy)(rtk_world *world, const rtk_ragdoll *ragdoll) {
    return rtk_ragdoll_destroy(world, *ragdoll);
}

void WEB_EXPORT(ragdoll_body)(const rtk_ragdoll *ragdoll, uint32_t bone, rtk_id *result) {
    *result = rtk_ragdoll_body(*ragdoll, bone);
}

void WEB_EXPORT(ragdoll_joint)(const rtk_ragdoll *ragdoll, uint32_t bone, rtk_id *result) {
    *result = rtk_ragdoll_joint(*ragdoll, bone);
}

rtk_status WEB_EXPORT(ragdoll_get_posture)(const rtk_world *world, const rtk_ragdoll *ragdoll, rtk_pose *poses) {
    return rtk_ragdoll_get_posture(world, *ragdoll, poses);
}

rtk_status WEB_EXPORT(ragdoll_teleport)(rtk_world *world, const rtk_ragdoll *ragdoll, const rtk_pose *root) {
    return rtk_ragdoll_teleport(world, *ragdoll, *root);
}

rtk_status WEB_EXPORT(ragdoll_set_velocity)(rtk_world *world, const rtk_ragdoll *ragdoll, const rtk_vec3 *velocity, const rtk_vec3 *spin) {
    return rtk_ragdoll_set_velocity(world, *ragdoll, *velocity, *spin);
}

rtk_status WEB_EXPORT(ragdoll_set_posture)(rtk_world *world, const rtk_ragdoll *ragdoll, const rtk_pose *poses, const rtk_pose *previous) {
    return rtk_ragdoll_set_posture(world, *ragdoll, poses, previous);
}

rtk_status WEB_EXPORT(ragdoll_blend)(const rtk_world *world, const rtk_ragdoll *ragdoll, const rtk_pose *from, const rtk_pose *to, fix16_t t, rtk_pose *blended) {
    return rtk_ragdoll_blend(world, *ragdoll, from, to, t, blended);
}

void WEB_EXPORT(muscle_defaults)(rtk_muscle *result) {
    *result = rtk_muscle_defaults();
}

rtk_status WEB_EXPORT(ragdoll_drive)(rtk_world *world, const rtk_ragdoll *ragdoll, const rtk_pose *poses, const rtk_muscle *muscle) {
    return rtk_ragdoll_drive(world, *ragdoll, poses, muscle);
}

rtk_status WEB_EXPORT(ragdoll_relax)(rtk_world *world, const rtk_ragdoll *ragdoll) {
    return rtk_ragdoll_relax(world, *ragdoll);
}

rtk_status WEB_EXPORT(scene_parse)(const void *text, size_t size, const char *name, const rtk_allocator *allocator, rtk_scene **scene, rtk_error *error) {
    return rtk_scene_parse(text, size, name, allocator, scene, error);
}

rtk_status WEB_EXPORT(scene_parse_with_files)(const void *text, size_t size, const char *name, const rtk_scene_files *files, const rtk_allocator *allocator, rtk_scene **scene, rtk_error *error) {
    return rtk_scene_parse_with_files(text, size, name, *files, allocator, scene, error);
}

void WEB_EXPORT(scene_destroy)(rtk_scene *scene) {
    rtk_scene_destroy(scene);
}

void WEB_EXPORT(scene_world_def)(const rtk_scene *scene, rtk_world_def *result) {
    *result = rtk_scene_world_def(scene);
}

rtk_status WEB_EXPORT(scene_create_world)(const rtk_scene *scene, const rtk_world_def *def, rtk_world **world) {
    return rtk_scene_create_world(scene, def, world);
}

rtk_status WEB_EXPORT(scene_fill)(const rtk_scene *scene, rtk_world *world, rtk_id *id_offset) {
    return rtk_scene_fill(scene, world, id_offset);
}

const rtk_scene_item *WEB_EXPORT(scene_items)(const rtk_scene *scene, uint32_t *count) {
    return rtk_scene_items(scene, count);
}

const rtk_scene_item *WEB_EXPORT(scene_find)(const rtk_scene *scene, const char *name) {
    return rtk_scene_find(scene, name);
}

const rtk_baked *WEB_EXPORT(scene_find_baked)(const rtk_scene *scene, const rtk_content_name *name) {
    return rtk_scene_find_baked(scene, *name);
}

const char *WEB_EXPORT(scene_text)(const rtk_scene_item *item, const char *key) {
    return rtk_scene_text(item, key);
}

rtk_status WEB_EXPORT(scene_numbers)(const rtk_scene *scene, const rtk_scene_item *item, const char *key, fix16_t *values, uint32_t count, rtk_error *error) {
    return rtk_scene_numbers(scene, item, key, values, count, error);
}

rtk_status WEB_EXPORT(scene_check_keys)(const rtk_scene *scene, const char *prefix, const char *const *known, uint32_t count, rtk_error *error) {
    return rtk_scene_check_keys(scene, prefix, known, count, error);
}

rtk_status WEB_EXPORT(scene_reject)(const rtk_scene *scene, const rtk_scene_item *item, const char *cause, rtk_error *error) {
    return rtk_scene_reject(scene, item, cause, error);
}

rtk_status WEB_EXPORT(body_spawn)(rtk_world *world, rtk_body_type type, const rtk_shape_def *shape, const rtk_vec3 *position, rtk_id *id) {
    return rtk_body_spawn(world, type, *shape, *position, id);
}

rtk_status WEB_EXPORT(body_set_enabled)(rtk_world *world, const rtk_id *id, bool enabled) {
    return rtk_body_set_enabled(world, *id, enabled);
}

rtk_status WEB_EXPORT(body_set_filter)(rtk_world *world, const rtk_id *id, uint32_t layers, uint32_t mask) {
    return rtk_body_set_filter(world, *id, layers, mask);
}

rtk_status WEB_EXPORT(world_blast)(rtk_world *world, const rtk_blast *blast, const rtk_filter *filter) {
    return rtk_world_blast(world, blast, filter);
}

void WEB_EXPORT(world_hash)(rtk_world *world, uint64_t *result) {
    *result = rtk_world_hash(world);
}

void WEB_EXPORT(world_hash_from_scratch)(const rtk_world *world, uint64_t *result) {
    *result = rtk_world_hash_from_scratch(world);
}

const rtk_baked *WEB_EXPORT(world_find_baked)(const rtk_world *world, const rtk_content_name *name) {
    return rtk_world_find_baked(world, *name);
}

size_t WEB_EXPORT(world_snapshot_size)(const rtk_world *world) {
    return rtk_world_snapshot_size(world);
}

rtk_status WEB_EXPORT(world_save)(const rtk_world *world, void *buffer, size_t capacity, size_t *size) {
    return rtk_world_save(world, buffer, capacity, size);
}

rtk_status WEB_EXPORT(world_restore)(rtk_world *world, const void *data, size_t size, rtk_error *error) {
    return rtk_world_restore(world, data, size, error);
}

rtk_status WEB_EXPORT(snapshot_inspect)(const void *data, size_t size, rtk_snapshot_info *info, rtk_error *error) {
    return rtk_snapshot_inspect(data, size, info, error);
}

bool WEB_EXPORT(worlds_differ)(const rtk_world *a, const rtk_world *b, rtk_difference *difference) {
    return rtk_worlds_differ(a, b, difference);
}

rtk_status WEB_EXPORT(world_validate)(const rtk_world *world, rtk_error *error) {
    return rtk_world_validate(world, error);
}

void WEB_EXPORT(wheel_defaults)(rtk_wheel *result) {
    *result = rtk_wheel_defaults();
}

void WEB_EXPORT(vehicle_defaults)(rtk_vehicle_settings *result) {
    *result = rtk_vehicle_defaults();
}

void WEB_EXPORT(car_wheels)(const rtk_vec3 *half_extents, rtk_wheel *wheels) {
    rtk_car_wheels(*half_extents, wheels);
}

rtk_status WEB_EXPORT(vehicle_attach)(rtk_world *world, const rtk_id *id, const rtk_vehicle_settings *settings, const rtk_wheel *wheels, uint32_t wheel_count) {
    return rtk_vehicle_attach(world, *id, settings, wheels, wheel_count);
}

rtk_status WEB_EXPORT(vehicle_detach)(rtk_world *world, const rtk_id *id) {
    return rtk_vehicle_detach(world, *id);
}

uint32_t WEB_EXPORT(vehicle_wheel_count)(const rtk_world *world, const rtk_id *id) {
    return rtk_vehicle_wheel_count(world, *id);
}

rtk_status WEB_EXPORT(vehicle_get_settings)(const rtk_world *world, const rtk_id *id, rtk_vehicle_settings *settings) {
    return rtk_vehicle_get_settings(world, *id, settings);
}

rtk_status WEB_EXPORT(vehicle_get_wheel)(const rtk_world *world, const rtk_id *id, uint32_t index, rtk_wheel *wheel) {
    return rtk_vehicle_get_wheel(world, *id, index, wheel);
}

rtk_status WEB_EXPORT(vehicle_set_controls)(rtk_world *world, const rtk_id *id, const rtk_vehicle_controls *controls) {
    return rtk_vehicle_set_controls(world, *id, controls);
}

rtk_status WEB_EXPORT(vehicle_get_controls)(const rtk_world *world, const rtk_id *id, rtk_vehicle_controls *controls) {
    return rtk_vehicle_get_controls(world, *id, controls);
}

rtk_status WEB_EXPORT(vehicle_get_wheel_state)(const rtk_world *world, const rtk_id *id, uint32_t index, rtk_wheel_state *state) {
    return rtk_vehicle_get_wheel_state(world, *id, index, state);
}

void WEB_EXPORT(game_defaults)(rtk_game *result) {
    *result = rtk_game_defaults();
}

rtk_status WEB_EXPORT(game_check)(const rtk_game *game, rtk_error *error) {
    return rtk_game_check(game, error);
}

void WEB_EXPORT(frame_number)(const rtk_frame *frame, uint64_t *result) {
    *result = rtk_frame_number(frame);
}

const void *WEB_EXPORT(frame_input)(const rtk_frame *frame, rtk_seat seat) {
    return rtk_frame_input(frame, seat);
}

void WEB_EXPORT(frame_seats)(const rtk_frame *frame, rtk_seats *result) {
    *result = rtk_frame_seats(frame);
}

bool WEB_EXPORT(frame_joined)(const rtk_frame *frame, rtk_seat seat) {
    return rtk_frame_joined(frame, seat);
}

bool WEB_EXPORT(frame_left)(const rtk_frame *frame, rtk_seat seat) {
    return rtk_frame_left(frame, seat);
}

const rtk_command *WEB_EXPORT(frame_commands)(const rtk_frame *frame, uint32_t *count) {
    return rtk_frame_commands(frame, count);
}

void WEB_EXPORT(frame_emit)(rtk_frame *frame, const rtk_game_event *event) {
    rtk_frame_emit(frame, *event);
}

void WEB_EXPORT(frame_abandon)(rtk_frame *frame) {
    rtk_frame_abandon(frame);
}

void WEB_EXPORT(timeline_defaults)(rtk_timeline_def *result) {
    *result = rtk_timeline_defaults();
}

rtk_status WEB_EXPORT(timeline_create)(const rtk_timeline_def *def, rtk_timeline **timeline) {
    return rtk_timeline_create(def, timeline);
}

void WEB_EXPORT(timeline_destroy)(rtk_timeline *timeline) {
    rtk_timeline_destroy(timeline);
}

rtk_world *WEB_EXPORT(timeline_world)(const rtk_timeline *timeline) {
    return rtk_timeline_world(timeline);
}

void *WEB_EXPORT(timeline_state)(const rtk_timeline *timeline) {
    return rtk_timeline_state(timeline);
}

void WEB_EXPORT(timeline_get_frames)(const rtk_timeline *timeline, rtk_timeline_frames *result) {
    *result = rtk_timeline_get_frames(timeline);
}

void WEB_EXPORT(timeline_get_stats)(const rtk_timeline *timeline, rtk_timeline_stats *result) {
    *result = rtk_timeline_get_stats(timeline);
}

rtk_status WEB_EXPORT(timeline_set_input)(rtk_timeline *timeline, const uint64_t *frame, rtk_seat seat, const void *input) {
    return rtk_timeline_set_input(timeline, *frame, seat, input);
}

rtk_status WEB_EXPORT(timeline_set_delay)(rtk_timeline *timeline, rtk_seat seat, uint32_t frames) {
    return rtk_timeline_set_delay(timeline, seat, frames);
}

rtk_status WEB_EXPORT(timeline_submit)(rtk_timeline *timeline, rtk_seat seat, const void *input, uint64_t *next) {
    return rtk_timeline_submit(timeline, seat, input, next);
}

rtk_status WEB_EXPORT(timeline_get_input)(rtk_timeline *timeline, const uint64_t *frame, rtk_seat seat, void *input, rtk_input_status *status) {
    return rtk_timeline_get_input(timeline, *frame, seat, input, status);
}

rtk_status WEB_EXPORT(timeline_add_command)(rtk_timeline *timeline, const uint64_t *frame, rtk_seat seat, const void *bytes, size_t size) {
    return rtk_timeline_add_command(timeline, *frame, seat, bytes, size);
}

rtk_status WEB_EXPORT(timeline_invalidate)(rtk_timeline *timeline, const uint64_t *frame) {
    return rtk_timeline_invalidate(timeline, *frame);
}

rtk_status WEB_EXPORT(timeline_resimulate)(rtk_timeline *timeline, uint32_t max_steps, uint32_t *steps) {
    return rtk_timeline_resimulate(timeline, max_steps, steps);
}

rtk_status WEB_EXPORT(timeline_advance)(rtk_timeline *timeline) {
    return rtk_timeline_advance(timeline);
}

rtk_status WEB_EXPORT(timeline_confirm)(rtk_timeline *timeline, const uint64_t *frame) {
    return rtk_timeline_confirm(timeline, *frame);
}

rtk_status WEB_EXPORT(timeline_rewind)(rtk_timeline *timeline, const uint64_t *frame) {
    return rtk_timeline_rewind(timeline, *frame);
}

rtk_status WEB_EXPORT(timeline_finish)(rtk_timeline *timeline) {
    return rtk_timeline_finish(timeline);
}

rtk_status WEB_EXPORT(timeline_visit)(rtk_timeline *timeline, const uint64_t *frame) {
    return rtk_timeline_visit(timeline, *frame);
}

void WEB_EXPORT(timeline_end_visit)(rtk_timeline *timeline) {
    rtk_timeline_end_visit(timeline);
}

rtk_status WEB_EXPORT(timeline_hash)(rtk_timeline *timeline, const uint64_t *frame, uint64_t *hash) {
    return rtk_timeline_hash(timeline, *frame, hash);
}

rtk_status WEB_EXPORT(timeline_get_pose)(rtk_timeline *timeline, const uint64_t *frame, const rtk_id *id, rtk_pose *pose) {
    return rtk_timeline_get_pose(timeline, *frame, *id, pose);
}

rtk_status WEB_EXPORT(timeline_cast_ray)(rtk_timeline *timeline, const uint64_t *frame, const rtk_ray *ray, const rtk_filter *filter, rtk_cast_hit *hit) {
    return rtk_timeline_cast_ray(timeline, *frame, *ray, filter, hit);
}

rtk_status WEB_EXPORT(timeline_save)(rtk_timeline *timeline, const uint64_t *frame, void *buffer, size_t capacity, size_t *size) {
    return rtk_timeline_save(timeline, *frame, buffer, capacity, size);
}

rtk_status WEB_EXPORT(timeline_restore)(rtk_timeline *timeline, const void *data, size_t size, rtk_error *error) {
    return rtk_timeline_restore(timeline, data, size, error);
}

rtk_status WEB_EXPORT(timeline_replace)(rtk_timeline *timeline, const rtk_world *world, const void *state) {
    return rtk_timeline_replace(timeline, world, state);
}

void WEB_EXPORT(transport_destroy)(rtk_transport *transport) {
    rtk_transport_destroy(transport);
}

void WEB_EXPORT(client_defaults)(rtk_client_def *result) {
    *result = rtk_client_defaults();
}

rtk_status WEB_EXPORT(client_create)(const rtk_client_def *def, rtk_client **client) {
    return rtk_client_create(def, client);
}

rtk_status WEB_EXPORT(client_set_join_payload)(rtk_client *client, const void *bytes, size_t size) {
    return rtk_client_set_join_payload(client, bytes, size);
}

void WEB_EXPORT(client_destroy)(rtk_client *client) {
    rtk_client_destroy(client);
}

void WEB_EXPORT(client_leave)(rtk_client *client) {
    rtk_client_leave(client);
}

rtk_status WEB_EXPORT(client_update)(rtk_client *client, const uint64_t *now_us) {
    return rtk_client_update(client, *now_us);
}

const rtk_net_event *WEB_EXPORT(client_events)(const rtk_client *client, uint32_t *count) {
    return rtk_client_events(client, count);
}

rtk_status WEB_EXPORT(client_set_input)(rtk_client *client, uint32_t player, const void *input) {
    return rtk_client_set_input(client, player, input);
}

rtk_seat WEB_EXPORT(client_seat)(const rtk_client *client, uint32_t player) {
    return rtk_client_seat(client, player);
}

rtk_status WEB_EXPORT(client_send_command)(rtk_client *client, uint32_t player, const void *bytes, size_t size) {
    return rtk_client_send_command(client, player, bytes, size);
}

rtk_status WEB_EXPORT(client_send_message)(rtk_client *client, const void *bytes, size_t size) {
    return rtk_client_send_message(client, bytes, size);
}

rtk_timeline *WEB_EXPORT(client_timeline)(const rtk_client *client) {
    return rtk_client_timeline(client);
}

void WEB_EXPORT(client_get_info)(const rtk_client *client, rtk_client_info *result) {
    *result = rtk_client_get_info(client);
}

void WEB_EXPORT(client_get_stats)(const rtk_client *client, rtk_net_stats *result) {
    *result = rtk_client_get_stats(client);
}

rtk_status WEB_EXPORT(client_get_desync)(const rtk_client *client, rtk_desync *desync) {
    return rtk_client_get_desync(client, desync);
}

rtk_status WEB_EXPORT(client_set_input_delay)(rtk_client *client, int32_t input_delay) {
    return rtk_client_set_input_delay(client, input_delay);
}

void WEB_EXPORT(client_set_prediction)(rtk_client *client, bool predict) {
    rtk_client_set_prediction(client, predict);
}

rtk_status WEB_EXPORT(client_corrupt)(rtk_client *client, const rtk_id *body, const rtk_vec3 *shift) {
    return rtk_client_corrupt(client, *body, *shift);
}

void WEB_EXPORT(host_defaults)(rtk_host_def *result) {
    *result = rtk_host_defaults();
}

rtk_status WEB_EXPORT(host_create)(const rtk_host_def *def, rtk_host **host) {
    return rtk_host_create(def, host);
}

void WEB_EXPORT(host_destroy)(rtk_host *host) {
    rtk_host_destroy(host);
}

rtk_status WEB_EXPORT(host_join)(rtk_host *host, const rtk_client_def *def, rtk_client **client) {
    return rtk_host_join(host, def, client);
}

rtk_status WEB_EXPORT(host_update)(rtk_host *host, const uint64_t *now_us) {
    return rtk_host_update(host, *now_us);
}

const rtk_net_event *WEB_EXPORT(host_events)(const rtk_host *host, uint32_t *count) {
    return rtk_host_events(host, count);
}

rtk_status WEB_EXPORT(host_start)(rtk_host *host) {
    return rtk_host_start(host);
}

void WEB_EXPORT(host_end)(rtk_host *host) {
    rtk_host_end(host);
}

rtk_status WEB_EXPORT(host_admit)(rtk_host *host, rtk_peer id, const rtk_seats *seats) {
    return rtk_host_admit(host, id, *seats);
}

rtk_status WEB_EXPORT(host_refuse)(rtk_host *host, rtk_peer id, const void *bytes, size_t size) {
    return rtk_host_refuse(host, id, bytes, size);
}

rtk_status WEB_EXPORT(host_kick)(rtk_host *host, rtk_peer id) {
    return rtk_host_kick(host, id);
}

rtk_status WEB_EXPORT(host_send_command)(rtk_host *host, const void *bytes, size_t size) {
    return rtk_host_send_command(host, bytes, size);
}

rtk_status WEB_EXPORT(host_send_message)(rtk_host *host, rtk_peer id, const void *bytes, size_t size) {
    return rtk_host_send_message(host, id, bytes, size);
}

rtk_status WEB_EXPORT(host_replace_world)(rtk_host *host, const rtk_world *world, const void *state) {
    return rtk_host_replace_world(host, world, state);
}

rtk_status WEB_EXPORT(host_set_always_relevant)(rtk_host *host, const rtk_id *body, bool always) {
    return rtk_host_set_always_relevant(host, *body, always);
}

rtk_status WEB_EXPORT(host_set_viewpoint)(rtk_host *host, rtk_seat seat, const rtk_id *body, bool is_viewpoint) {
    return rtk_host_set_viewpoint(host, seat, *body, is_viewpoint);
}

rtk_status WEB_EXPORT(host_set_watched_seat)(rtk_host *host, rtk_peer id, rtk_seat seat) {
    return rtk_host_set_watched_seat(host, id, seat);
}

rtk_timeline *WEB_EXPORT(host_timeline)(const rtk_host *host) {
    return rtk_host_timeline(host);
}

void WEB_EXPORT(host_get_info)(const rtk_host *host, rtk_host_info *result) {
    *result = rtk_host_get_info(host);
}

uint32_t WEB_EXPORT(host_peers)(const rtk_host *host, rtk_peer_info *peers, uint32_t capacity) {
    return rtk_host_peers(host, peers, capacity);
}

rtk_status WEB_EXPORT(client_stand_by)(rtk_client *client) {
    return rtk_client_stand_by(client);
}

rtk_host *WEB_EXPORT(client_host)(const rtk_client *client) {
    return rtk_client_host(client);
}

void WEB_EXPORT(ledger_defaults)(rtk_ledger_def *result) {
    *result = rtk_ledger_defaults();
}

rtk_status WEB_EXPORT(ledger_create)(rtk_timeline *timeline, const rtk_ledger_def *def, rtk_ledger **ledger) {
    return rtk_ledger_create(timeline, def, ledger);
}

void WEB_EXPORT(ledger_destroy)(rtk_ledger *ledger) {
    rtk_ledger_destroy(ledger);
}

rtk_status WEB_EXPORT(ledger_update)(rtk_ledger *ledger, const rtk_notice **notices, uint32_t *count) {
    return rtk_ledger_update(ledger, notices, count);
}

void WEB_EXPORT(simnet_defaults)(rtk_simnet_def *result) {
    *result = rtk_simnet_defaults();
}

rtk_status WEB_EXPORT(simnet_create)(const rtk_simnet_def *def, rtk_simnet **network) {
    return rtk_simnet_create(def, network);
}

void WEB_EXPORT(simnet_destroy)(rtk_simnet *network) {
    rtk_simnet_destroy(network);
}

void WEB_EXPORT(simnet_update)(rtk_simnet *network, const uint64_t *now_us) {
    rtk_simnet_update(network, *now_us);
}

rtk_status WEB_EXPORT(simnet_set_conditions)(rtk_simnet *network, const rtk_conditions *conditions) {
    return rtk_simnet_set_conditions(network, conditions);
}

rtk_status WEB_EXPORT(simnet_set_link)(rtk_simnet *network, const rtk_transport *transport, const rtk_conditions *conditions) {
    return rtk_simnet_set_link(network, transport, conditions);
}

rtk_status WEB_EXPORT(simnet_set_fault)(rtk_simnet *network, const rtk_transport *transport, rtk_simnet_fault fault) {
    return rtk_simnet_set_fault(network, transport, fault);
}

rtk_status WEB_EXPORT(simnet_listen)(rtk_simnet *network, rtk_transport *transport) {
    return rtk_simnet_listen(network, transport);
}

rtk_status WEB_EXPORT(simnet_dial)(rtk_simnet *network, rtk_transport *transport) {
    return rtk_simnet_dial(network, transport);
}

rtk_status WEB_EXPORT(simnet_wrap)(rtk_simnet *network, rtk_transport *transport) {
    return rtk_simnet_wrap(network, transport);
}

void WEB_EXPORT(view_defaults)(rtk_view_def *result) {
    *result = rtk_view_defaults();
}

rtk_status WEB_EXPORT(view_create)(rtk_timeline *timeline, const rtk_view_def *def, rtk_view **view) {
    return rtk_view_create(timeline, def, view);
}

void WEB_EXPORT(view_destroy)(rtk_view *view) {
    rtk_view_destroy(view);
}

void WEB_EXPORT(view_set_smoothing)(rtk_view *view, uint32_t smoothing_us) {
    rtk_view_set_smoothing(view, smoothing_us);
}

rtk_status WEB_EXPORT(view_update)(rtk_view *view, fix16_t fraction, const uint64_t *now_us) {
    return rtk_view_update(view, fraction, *now_us);
}

rtk_status WEB_EXPORT(view_get_pose)(const rtk_view *view, const rtk_id *id, rtk_pose *pose) {
    return rtk_view_get_pose(view, *id, pose);
}

void WEB_EXPORT(view_pose)(const rtk_view *view, const rtk_id *id, rtk_pose *result) {
    *result = rtk_view_pose(view, *id);
}

rtk_status WEB_EXPORT(view_get_wheel_pose)(const rtk_view *view, const rtk_id *id, uint32_t wheel, rtk_pose *pose) {
    return rtk_view_get_wheel_pose(view, *id, wheel, pose);
}

uint32_t WEB_EXPORT(view_bodies)(const rtk_view *view, rtk_id *ids, uint32_t capacity) {
    return rtk_view_bodies(view, ids, capacity);
}

const rtk_view_change *WEB_EXPORT(view_changes)(const rtk_view *view, uint32_t *count) {
    return rtk_view_changes(view, count);
}

void WEB_EXPORT(recorder_defaults)(rtk_recorder_def *result) {
    *result = rtk_recorder_defaults();
}

rtk_status WEB_EXPORT(recorder_create)(rtk_timeline *timeline, const rtk_recorder_def *def, rtk_recorder **recorder) {
    return rtk_recorder_create(timeline, def, recorder);
}

rtk_status WEB_EXPORT(recorder_open)(rtk_timeline *timeline, const rtk_recorder_def *def, rtk_recorder **recorder, rtk_error *error) {
    return rtk_recorder_open(timeline, def, recorder, error);
}

rtk_status WEB_EXPORT(recorder_status)(const rtk_recorder *recorder) {
    return rtk_recorder_status(recorder);
}

rtk_status WEB_EXPORT(recorder_get_error)(const rtk_recorder *recorder, rtk_error *error) {
    return rtk_recorder_get_error(recorder, error);
}

rtk_status WEB_EXPORT(recorder_finish)(rtk_recorder *recorder) {
    return rtk_recorder_finish(recorder);
}

const void *WEB_EXPORT(recorder_bytes)(const rtk_recorder *recorder, size_t *size) {
    return rtk_recorder_bytes(recorder, size);
}

void WEB_EXPORT(recorder_destroy)(rtk_recorder *recorder) {
    rtk_recorder_destroy(recorder);
}

rtk_status WEB_EXPORT(recording_inspect)(const void *data, size_t size, rtk_recording_info *info, rtk_error *error) {
    return rtk_recording_inspect(data, size, info, error);
}

void WEB_EXPORT(replay_defaults)(rtk_replay_def *result) {
    *result = rtk_replay_defaults();
}

rtk_status WEB_EXPORT(replay_create)(const rtk_replay_def *def, rtk_replay **replay, rtk_error *error) {
    return rtk_replay_create(def, replay, error);
}

rtk_status WEB_EXPORT(replay_create_instant)(rtk_timeline *timeline, uint32_t frames, rtk_replay **replay, rtk_error *error) {
    return rtk_replay_create_instant(timeline, frames, replay, error);
}

void WEB_EXPORT(replay_destroy)(rtk_replay *replay) {
    rtk_replay_destroy(replay);
}

void WEB_EXPORT(replay_get_info)(const rtk_replay *replay, rtk_recording_info *result) {
    *result = rtk_replay_get_info(replay);
}

void WEB_EXPORT(replay_get_progress)(const rtk_replay *replay, rtk_replay_progress *result) {
    *result = rtk_replay_get_progress(replay);
}

rtk_timeline *WEB_EXPORT(replay_timeline)(const rtk_replay *replay) {
    return rtk_replay_timeline(replay);
}

rtk_status WEB_EXPORT(replay_step)(rtk_replay *replay, rtk_error *error) {
    return rtk_replay_step(replay, error);
}

rtk_status WEB_EXPORT(replay_seek)(rtk_replay *replay, const uint64_t *frame, rtk_error *error) {
    return rtk_replay_seek(replay, *frame, error);
}

rtk_status WEB_EXPORT(replay_verify)(rtk_replay *replay, rtk_error *error) {
    return rtk_replay_verify(replay, error);
}

void WEB_EXPORT(trace_defaults)(rtk_recorder_def *result) {
    *result = rtk_trace_defaults();
}

void WEB_EXPORT(compare_defaults)(rtk_compare_def *result) {
    *result = rtk_compare_defaults();
}

rtk_status WEB_EXPORT(compare)(const rtk_compare_def *def, rtk_mismatch *mismatch, rtk_error *error) {
    return rtk_compare(def, mismatch, error);
}

void WEB_EXPORT(sync_test_defaults)(rtk_sync_test_def *result) {
    *result = rtk_sync_test_defaults();
}

rtk_status WEB_EXPORT(sync_test_create)(rtk_timeline *timeline, const rtk_sync_test_def *def, rtk_sync_test **test) {
    return rtk_sync_test_create(timeline, def, test);
}

void WEB_EXPORT(sync_test_destroy)(rtk_sync_test *test) {
    rtk_sync_test_destroy(test);
}

rtk_status WEB_EXPORT(sync_test_result)(const rtk_sync_test *test, rtk_sync_test_report *report) {
    return rtk_sync_test_result(test, report);
}

static void drawer_shape(void *user, const rtk_shape_ref *shape, const rtk_geometry *geometry, rtk_pose pose, uint32_t color) {
    web_hook(user, 0, (uintptr_t)shape, (uintptr_t)geometry, (uintptr_t)&pose, (uintptr_t)color, 0, 0);
}

static void drawer_line(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    web_hook(user, 1, (uintptr_t)&from, (uintptr_t)&to, (uintptr_t)color, 0, 0, 0);
}

static void drawer_point(void *user, rtk_vec3 at, uint32_t color) {
    web_hook(user, 2, (uintptr_t)&at, (uintptr_t)color, 0, 0, 0, 0);
}

static rtk_status scene_files_find(void *user, const char *path, rtk_baked **baked, rtk_error *error) {
    return (rtk_status)(uintptr_t)web_hook(user, 3, (uintptr_t)path, (uintptr_t)baked, (uintptr_t)error, 0, 0, 0);
}

static void game_tick(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    web_hook(user, 4, (uintptr_t)world, (uintptr_t)state, (uintptr_t)frame, 0, 0, 0);
}

static void game_after_step(rtk_world *world, void *state, rtk_frame *frame, void *user) {
    web_hook(user, 5, (uintptr_t)world, (uintptr_t)state, (uintptr_t)frame, 0, 0, 0);
}

static void game_predict(void *input, rtk_seat seat, void *user) {
    web_hook(user, 6, (uintptr_t)input, (uintptr_t)seat, 0, 0, 0, 0);
}

static void timeline_edit(rtk_world *world, void *state, uint64_t frame, void *user) {
    web_hook(user, 7, (uintptr_t)world, (uintptr_t)state, (uintptr_t)&frame, 0, 0, 0);
}

static rtk_status redialler_redial(void *self, const rtk_host_contact *contact, rtk_connection *connection) {
    return (rtk_status)(uintptr_t)web_hook(self, 8, (uintptr_t)contact, (uintptr_t)connection, 0, 0, 0, 0);
}

static rtk_status redialler_stand_by(void *self, rtk_host_contact *contact) {
    return (rtk_status)(uintptr_t)web_hook(self, 9, (uintptr_t)contact, 0, 0, 0, 0, 0);
}

static rtk_status redialler_endorse(void *self, rtk_connection connection, rtk_host_contact *contact) {
    return (rtk_status)(uintptr_t)web_hook(self, 10, (uintptr_t)connection, (uintptr_t)contact, 0, 0, 0, 0);
}

static void redialler_take_over(void *self, const rtk_host_contact *contact) {
    web_hook(self, 11, (uintptr_t)contact, 0, 0, 0, 0, 0);
}

static void redialler_step_down(void *self) {
    web_hook(self, 12, 0, 0, 0, 0, 0, 0);
}

static bool transport_poll(void *self, uint64_t now_us, rtk_transport_event *event) {
    return (bool)(uintptr_t)web_hook(self, 13, (uintptr_t)&now_us, (uintptr_t)event, 0, 0, 0, 0);
}

static rtk_status transport_send(void *self, rtk_connection connection, rtk_channel channel, const void *data, size_t size) {
    return (rtk_status)(uintptr_t)web_hook(self, 14, (uintptr_t)connection, (uintptr_t)channel, (uintptr_t)data, (uintptr_t)size, 0, 0);
}

static void transport_disconnect(void *self, rtk_connection connection) {
    web_hook(self, 15, (uintptr_t)connection, 0, 0, 0, 0, 0);
}

static void transport_flush(void *self) {
    web_hook(self, 16, 0, 0, 0, 0, 0, 0);
}

static void transport_random(void *self, void *bytes, size_t size) {
    web_hook(self, 17, (uintptr_t)bytes, (uintptr_t)size, 0, 0, 0, 0);
}

static void transport_destroy(void *self) {
    web_hook(self, 18, 0, 0, 0, 0, 0, 0);
}

static void *sharing_find_body(void *state, rtk_id body, void *user) {
    return web_hook(user, 19, (uintptr_t)state, (uintptr_t)&body, 0, 0, 0, 0);
}

static void client_read_input(void *input, uint64_t frame, rtk_seat seat, void *user) {
    web_hook(user, 20, (uintptr_t)input, (uintptr_t)&frame, (uintptr_t)seat, 0, 0, 0);
}

static bool client_is_close(rtk_id body, const rtk_body_state *predicted, const rtk_body_state *confirmed, void *user) {
    return (bool)(uintptr_t)web_hook(user, 21, (uintptr_t)&body, (uintptr_t)predicted, (uintptr_t)confirmed, 0, 0, 0);
}

static bool client_predicts(rtk_id body, const rtk_body_properties *properties, void *user) {
    return (bool)(uintptr_t)web_hook(user, 22, (uintptr_t)&body, (uintptr_t)properties, 0, 0, 0, 0);
}

static const rtk_baked *client_find_baked(rtk_content_name name, void *user) {
    return web_hook(user, 23, (uintptr_t)&name, 0, 0, 0, 0, 0);
}

static bool interest_is_relevant(const rtk_world *world, const void *state, rtk_seats viewer, rtk_id body, bool by_default, void *user) {
    return (bool)(uintptr_t)web_hook(user, 24, (uintptr_t)world, (uintptr_t)state, (uintptr_t)&viewer, (uintptr_t)&body, (uintptr_t)by_default, 0);
}

static bool recorder_write(const void *bytes, size_t size, void *user) {
    return (bool)(uintptr_t)web_hook(user, 25, (uintptr_t)bytes, (uintptr_t)size, 0, 0, 0, 0);
}

static void sync_test_wrong_input(void *input, uint64_t frame, rtk_seat seat, void *user) {
    web_hook(user, 26, (uintptr_t)input, (uintptr_t)&frame, (uintptr_t)seat, 0, 0, 0);
}

web_function *WEB_EXPORT(hook_address)(uint32_t index) {
    static web_function *const hooks[] = {
        (web_function *)drawer_shape,
        (web_function *)drawer_line,
        (web_function *)drawer_point,
        (web_function *)scene_files_find,
        (web_function *)game_tick,
        (web_function *)game_after_step,
        (web_function *)game_predict,
        (web_function *)timeline_edit,
        (web_function *)redialler_redial,
        (web_function *)redialler_stand_by,
        (web_function *)redialler_endorse,
        (web_function *)redialler_take_over,
        (web_function *)redialler_step_down,
        (web_function *)transport_poll,
        (web_function *)transport_send,
        (web_function *)transport_disconnect,
        (web_function *)transport_flush,
        (web_function *)transport_random,
        (web_function *)transport_destroy,
        (web_function *)sharing_find_body,
        (web_function *)client_read_input,
        (web_function *)client_is_close,
        (web_function *)client_predicts,
        (web_function *)client_find_baked,
        (web_function *)interest_is_relevant,
        (web_function *)recorder_write,
        (web_function *)sync_test_wrong_input,
    };
    return hooks[index];
}
