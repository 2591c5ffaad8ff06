/* Triangles in a world: how hits and events name them, and what their materials do. */
#include "tests/engine/shape/models.h"

static const point ORIGIN = {0, 0, 0};
static const double STEP = 1.0 / RTK_ONE;

static rtk_cast_hit cast(const rtk_world *world, point origin, point direction) {
    rtk_cast_hit hit;
    rtk_ray ray = {vertex_at(origin), vertex_at(direction), RTK_INT(100)};
    assert_ok(rtk_world_cast_ray(world, ray, NULL, &hit));
    return hit;
}

/* Three cells along x, each 2 m square at their scale: ice, a hole, and grass. */
static rtk_world *strip_world(void) {
    const fix16_t heights[8] = {0};
    const uint8_t indices[] = {0, RTK_HOLE, 1};
    const rtk_material materials[] = {{.friction = 0, .restitution = RTK_FROM_SHAPE, .number = 3},
                                      rtk_numbered_material(200)};
    rtk_height_field_def def = {heights, indices, materials, 4, 2, 2, RTK_ONE, RTK_ONE, 0, {0}};
    rtk_baked *field = NULL;
    assert_ok(rtk_bake_height_field(&def, NULL, &field, NULL));
    rtk_shape_def shape = rtk_baked_shape(field, vertex_at((point){2, 1, 2}));
    shape.restitution = RTK_MILLI(250);
    rtk_world *world = world_with(&shape, rtk_pose_identity());
    rtk_baked_release(field);
    return world;
}

START_TEST(a_hit_names_its_triangle_and_material) {
    const point down = {0, -1, 0};
    rtk_world *world = strip_world();
    rtk_material material;
    rtk_cast_hit hit = cast(world, (point){1.5, 3, 0.5}, down);
    ck_assert_int_eq(hit.shape.part, 1);
    ck_assert_int_eq(hit.distance, RTK_INT(3));
    assert_ok(rtk_world_get_material(world, hit.shape, &material));
    ck_assert(material.number == 3 && material.friction == 0 &&
              material.restitution == RTK_MILLI(250));

    hit = cast(world, (point){4.5, 3, 1.5}, down);
    ck_assert_int_eq(hit.shape.part, 4);
    assert_ok(rtk_world_get_material(world, hit.shape, &material));
    ck_assert(material.number == 200 && material.friction == RTK_MILLI(600));

    ck_assert_uint_eq(cast(world, (point){3, 3, 1}, down).shape.body, 0);
    ck_assert_int_eq(
        rtk_world_get_material(world, (rtk_shape_ref){.body = 1, .part = 2}, &material),
        RTK_NOT_FOUND);
    ck_assert_int_eq(
        rtk_world_get_material(world, (rtk_shape_ref){.body = 1, .shape = 1}, &material),
        RTK_UNKNOWN_SHAPE);
    ck_assert_int_eq(rtk_world_get_material(world, (rtk_shape_ref){.body = 2}, &material),
                     RTK_UNKNOWN_BODY);
    rtk_world_destroy(world);
}

START_TEST(a_ray_that_starts_on_a_triangle_hits_only_if_it_goes_in) {
    rtk_world *world = strip_world();
    for (int steps = -8; steps <= 0; steps += 4) {
        point origin = {1.5, steps * STEP, 0.5};
        rtk_cast_hit hit = cast(world, origin, (point){0.3, -1, 0});
        ck_assert(hit.shape.body == 1 && hit.distance == 0 && !hit.inside);
        ck_assert_int_eq(hit.normal.y, RTK_ONE);
        ck_assert_uint_eq(cast(world, origin, (point){0.3, 1, 0}).shape.body, 0);
        ck_assert_uint_eq(cast(world, origin, (point){1, 0, 0}).shape.body, 0);
    }
    ck_assert_uint_eq(cast(world, (point){1, -0.001, 1}, (point){0, -1, 0}).shape.body, 0);
    ck_assert_uint_eq(cast(world, (point){1, -1, 1}, (point){0, 1, 0}).shape.body, 0);
    rtk_world_destroy(world);
}

static rtk_id add_ball(rtk_world *world, point at, point velocity) {
    rtk_body_def def = rtk_body_defaults();
    def.pose.position = vertex_at(at);
    def.velocity = vertex_at(velocity);
    rtk_shape_def ball = rtk_sphere(RTK_MILLI(100));
    rtk_id id = 0;
    assert_ok(rtk_body_create(world, &def, &ball, 1, &id));
    return id;
}

static void play(rtk_world *world, int frames) {
    for (int i = 0; i < frames; i++) {
        assert_ok(rtk_world_step(world));
    }
}

static point velocity_of(const rtk_world *world, rtk_id id) {
    rtk_vec3 velocity;
    assert_ok(rtk_body_get_velocity(world, id, &velocity, NULL));
    return point_of(velocity);
}

/* A ball keeps its speed on ice. On grass it starts to roll, at 5/7 of it. */
START_TEST(each_triangle_has_the_friction_of_its_material) {
    rtk_world *world = strip_world();
    rtk_id on_ice = add_ball(world, (point){0.2, 0.1, 1}, (point){2, 0, 0});
    rtk_id on_grass = add_ball(world, (point){4.2, 0.1, 1}, (point){2, 0, 0});
    play(world, 40);
    expect_near(velocity_of(world, on_ice).x, 2, 0.02, 0);
    expect_near(velocity_of(world, on_grass).x, 2.0 * 5 / 7, 0.02, 0);
    rtk_world_destroy(world);
}

START_TEST(each_triangle_has_its_restitution_and_events_name_it) {
    const rtk_material materials[] = {
        rtk_numbered_material(1),
        {.friction = RTK_FROM_SHAPE, .restitution = RTK_ONE / 2, .number = 2}};
    const uint8_t indices[] = {0, 1};
    model m = {0};
    add_quad(&m, ORIGIN, (point){0, 0, 4}, (point){4, 0, 4}, (point){4, 0, 0});
    rtk_mesh_def def = def_of(&m);
    def.materials = materials;
    def.material_count = COUNT_OF(materials);
    def.material_indices = indices;
    rtk_baked *mesh = NULL;
    assert_ok(rtk_bake_mesh(&def, NULL, &mesh, NULL, NULL));
    rtk_shape_def shape = rtk_baked_shape(mesh, vertex_at((point){1, 1, 1}));
    rtk_world *world = world_with(&shape, rtk_pose_identity());
    const point over = {_i == 0 ? 1 : 3, 0.2, 2};
    rtk_id ball = add_ball(world, over, (point){0, -40, 0});
    play(world, 1);

    /* Gravity adds at most a sixth of a metre a second in the frame. */
    expect_near(velocity_of(world, ball).y, 20.0 * _i, 0.17, _i);
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    ck_assert_uint_gt(count, 0);
    for (uint32_t i = 0; i < count; i++) {
        rtk_triangle triangle;
        assert_ok(rtk_baked_get_triangle(mesh, events[i].a.part, &triangle));
        ck_assert_int_eq(triangle.source, _i);
        ck_assert_int_eq(triangle.material.number, 1 + _i);
    }
    rtk_world_destroy(world);
    rtk_baked_release(mesh);
    clear_model(&m);
}

START_TEST(overlaps_and_casts_of_shapes_name_the_triangle) {
    rtk_world *world = strip_world();
    const rtk_geometry ball = rtk_sphere(RTK_MILLI(100)).geometry;
    rtk_pose pose = {vertex_at((point){5.5, 0.05, 0.5}), rtk_pose_identity().rotation};
    rtk_shape_ref found;
    uint32_t count = 0;
    assert_ok(rtk_world_overlap(world, &ball, pose, NULL, &found, 1, &count));
    ck_assert(count == 1 && found.part == 5);

    rtk_cast_hit hit;
    rtk_ray down = {vertex_at((point){4.5, 2, 1.5}), {0, -1, 0}, RTK_INT(5)};
    assert_ok(rtk_world_cast_shape(world, &ball, pose.rotation, down, NULL, &hit));
    ck_assert(hit.shape.body == 1 && hit.shape.part == 4);
    rtk_world_destroy(world);
}

START_TEST(only_static_and_kinematic_bodies_take_triangles) {
    rtk_world *world = strip_world();
    rtk_shape_def shape;
    assert_ok(rtk_body_get_shape(world, 1, 0, &shape));
    rtk_body_def def = rtk_body_defaults();
    ck_assert_int_eq(rtk_body_create(world, &def, &shape, 1, NULL), RTK_WRONG_BODY_TYPE);
    ck_assert_int_eq(rtk_body_set_properties(world, 1, &def.properties), RTK_WRONG_BODY_TYPE);
    def.properties.type = RTK_BODY_KINEMATIC;
    assert_ok(rtk_body_set_properties(world, 1, &def.properties));
    shape.geometry.half_extents.x = RTK_INT(40);
    ck_assert_int_eq(rtk_body_set_shape(world, 1, 0, &shape), RTK_BAD_SIZE);
    shape.geometry.half_extents.x = RTK_MILLI(4);
    ck_assert_int_eq(rtk_body_set_shape(world, 1, 0, &shape), RTK_BAD_SIZE);
    rtk_world_destroy(world);
}

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_hit_names_its_triangle_and_material);
    tcase_add_test(tests, a_ray_that_starts_on_a_triangle_hits_only_if_it_goes_in);
    tcase_add_test(tests, each_triangle_has_the_friction_of_its_material);
    tcase_add_loop_test(tests, each_triangle_has_its_restitution_and_events_name_it, 0, 2);
    tcase_add_test(tests, overlaps_and_casts_of_shapes_name_the_triangle);
    tcase_add_test(tests, only_static_and_kinematic_bodies_take_triangles);
}
