#include <retick/draw.h>
#include <retick/joint.h>
#include <retick/mesh.h>
#include <retick/query.h>

#include "tests/engine/query/stage.h"
#include "tests/support/geometry.h"

enum {
    MOST = 64,
    BOX_EDGES = 12
};

typedef struct picture {
    uint32_t shapes;
    uint32_t lines;
    uint32_t points;
    rtk_pose poses[MOST];  /* by body id */
    uint32_t colors[MOST]; /* by body id */
    rtk_vec3 dots[MOST];
    rtk_vec3 last_line_end;
    uint32_t last_line_color;
} picture;

static void note_shape(void *user, const rtk_shape_ref *shape, const rtk_geometry *geometry,
                       rtk_pose pose, uint32_t color) {
    picture *drawn = user;
    ck_assert_int_ne(geometry->kind, RTK_SHAPE_NONE);
    drawn->shapes++;
    drawn->poses[shape->body] = pose;
    drawn->colors[shape->body] = color;
}

static void note_line(void *user, rtk_vec3 from, rtk_vec3 to, uint32_t color) {
    (void)from;
    picture *drawn = user;
    drawn->lines++;
    drawn->last_line_end = to;
    drawn->last_line_color = color;
}

static void note_point(void *user, rtk_vec3 at, uint32_t color) {
    (void)color;
    picture *drawn = user;
    drawn->dots[drawn->points++] = at;
}

static picture draw(const rtk_world *world, uint32_t flags) {
    picture drawn = {0};
    rtk_drawer drawer = {note_shape, note_line, note_point, &drawn, flags, {0}};
    assert_ok(rtk_world_draw(world, &drawer));
    return drawn;
}

static void assert_close(rtk_vec3 a, rtk_vec3 b) {
    ck_assert_int_le(rtk_vec3_distance(a, b), RTK_MILLI(5));
}

START_TEST(shapes_are_drawn_in_place_unless_disabled) {
    rtk_world *world = empty_stage();
    rtk_id ground = add_ground(world);
    rtk_shape_def offset = rtk_sphere(RTK_HALF);
    offset.pose.position = xyz(1, 0, 0);
    rtk_pose pose = {xyz(0, 5, 0), rtk_quat_from_axis_angle(xyz(0, 0, 1), RTK_HALF_PI)};
    rtk_id ball = add_posed(world, RTK_BODY_DYNAMIC, offset, pose);
    set_enabled(world, add_at(world, RTK_BODY_DYNAMIC, offset, xyz(0, 9, 0)), false);
    picture drawn = draw(world, RTK_DRAW_SHAPES);
    ck_assert(drawn.shapes == 2 && drawn.lines == 0 && drawn.points == 0);
    assert_close(drawn.poses[ball].position, xyz(0, 6, 0));
    ck_assert_uint_ne(drawn.colors[ball], drawn.colors[ground]);
    rtk_world_destroy(world);
}
END_TEST

typedef struct tracing {
    const rtk_world *world;
    uint32_t triangles;
} tracing;

/* Places each triangle as the manual says, and casts a short ray at its front. */
static void trace_shape(void *user, const rtk_shape_ref *shape, const rtk_geometry *geometry,
                        rtk_pose pose, uint32_t color) {
    (void)color;
    tracing *trace = user;
    for (uint32_t part = 0; part < rtk_baked_triangle_count(geometry->baked); part++) {
        rtk_triangle triangle;
        if (rtk_baked_get_triangle(geometry->baked, part, &triangle) != RTK_OK) {
            continue;
        }
        rtk_vec3 at[3];
        for (int i = 0; i < 3; i++) {
            rtk_vec3 corner = triangle.corners[i];
            rtk_vec3 scale = geometry->half_extents;
            corner = (rtk_vec3){fix16_mul(corner.x, scale.x), fix16_mul(corner.y, scale.y),
                                fix16_mul(corner.z, scale.z)};
            at[i] = rtk_pose_to_world(pose, corner);
        }
        rtk_vec3 middle =
            rtk_vec3_scale(rtk_vec3_add(rtk_vec3_add(at[0], at[1]), at[2]), RTK_ONE / 3);
        rtk_vec3 normal = rtk_vec3_normalize(
            rtk_vec3_cross(rtk_vec3_sub(at[1], at[0]), rtk_vec3_sub(at[2], at[0])));
        rtk_ray ray = {rtk_vec3_add(middle, rtk_vec3_scale(normal, RTK_MILLI(20))),
                       rtk_vec3_scale(normal, -RTK_ONE), RTK_MILLI(40)};
        rtk_cast_hit hit;
        assert_ok(rtk_world_cast_ray(trace->world, ray, NULL, &hit));
        ck_assert_uint_eq(hit.shape.body, shape->body);
        assert_close(hit.point, middle);
        trace->triangles++;
    }
}

START_TEST(baked_geometry_is_drawn_where_rays_hit_it) {
    rtk_world *world = empty_stage();
    rtk_shape_def shape = rtk_baked_shape(stock_geometry((rtk_shape_kind)_i, 0), xyz(3, 2, 4));
    shape.pose.position = xyz(1, 0, -2);
    rtk_pose pose = {xyz(0, 5, 1), rtk_quat_from_axis_angle(xyz(0, 0, 1), RTK_ONE)};
    add_posed(world, _i == RTK_SHAPE_HULL ? RTK_BODY_DYNAMIC : RTK_BODY_KINEMATIC, shape, pose);
    tracing trace = {world, 0};
    rtk_drawer drawer = {.shape = trace_shape, .user = &trace, .flags = RTK_DRAW_SHAPES};
    assert_ok(rtk_world_draw(world, &drawer));
    ck_assert_uint_ge(trace.triangles, 4);
    rtk_world_destroy(world);
}
END_TEST

START_TEST(contacts_are_drawn_where_the_bodies_touch) {
    rtk_world *world = empty_stage();
    add_ground(world);
    rtk_pose pose = {xyz(3, 0.5, 0), rtk_quat_from_axis_angle(xyz(0, 0, 1), RTK_HALF_PI)};
    add_posed(world, RTK_BODY_DYNAMIC, _i == 0 ? rtk_sphere(RTK_HALF) : rtk_box(xyz(0.5, 1, 1)),
              pose);
    play(world, 10);
    picture drawn = draw(world, RTK_DRAW_CONTACTS);
    ck_assert_uint_eq(drawn.points, _i == 0 ? 1 : 4);
    for (uint32_t i = 0; i < drawn.points; i++) {
        rtk_vec3 dot = drawn.dots[i];
        assert_close(rtk_vec3_make(abs(dot.x - RTK_INT(3)), dot.y, abs(dot.z)), xyz(_i, 0, _i));
    }
    ck_assert_int_gt(drawn.last_line_end.y, RTK_MILLI(200));
    rtk_world_destroy(world);
}
END_TEST

START_TEST(contacts_and_joints_make_islands_but_the_ground_does_not) {
    rtk_world *world = empty_stage();
    add_ground(world);
    rtk_shape_def crate = rtk_box(xyz(0.5, 0.5, 0.5));
    rtk_joint_def joint = rtk_joint_defaults();
    joint.body_a = add_at(world, RTK_BODY_DYNAMIC, crate, xyz(0, 0.5, 0));
    joint.body_b = add_at(world, RTK_BODY_DYNAMIC, crate, xyz(4, 0.5, 0));
    add_at(world, RTK_BODY_DYNAMIC, crate, xyz(0, 1.5, 0));
    play(world, 5);
    ck_assert_uint_eq(draw(world, RTK_DRAW_ISLANDS).lines / BOX_EDGES, 2);
    assert_ok(rtk_joint_place(world, xyz(2, 1, 0), xyz(1, 0, 0), &joint));
    assert_ok(rtk_joint_create(world, &joint, NULL));
    ck_assert_uint_eq(draw(world, RTK_DRAW_ISLANDS).lines, BOX_EDGES);
    assert_close(draw(world, RTK_DRAW_JOINTS).last_line_end, xyz(2, 1, 0));

    rtk_drawer silent = rtk_drawer_defaults();
    assert_ok(rtk_world_draw(world, &silent));
    silent.flags = rtk_drawer_defaults().flags + 1;
    ck_assert_int_eq(rtk_world_draw(world, &silent), RTK_BAD_ARGUMENT);
    rtk_world_destroy(world);
}
END_TEST

static uint32_t island_color_with_asleep(rtk_world *world, rtk_id id) {
    rtk_body_state state;
    assert_ok(rtk_body_get_state(world, id, &state));
    state.asleep = true;
    assert_ok(rtk_body_set_state(world, id, &state));
    return draw(world, RTK_DRAW_ISLANDS).last_line_color;
}

START_TEST(an_island_is_drawn_asleep_only_when_all_of_it_is) {
    rtk_world *world = empty_stage();
    rtk_id ids[2];
    rtk_joint_def joint = rtk_joint_defaults();
    joint.body_a = ids[0] = add_at(world, RTK_BODY_DYNAMIC, rtk_sphere(RTK_HALF), xyz(0, 0, 0));
    joint.body_b = ids[1] = add_at(world, RTK_BODY_DYNAMIC, rtk_sphere(RTK_HALF), xyz(4, 0, 0));
    assert_ok(rtk_joint_create(world, &joint, NULL));
    uint32_t awake = draw(world, RTK_DRAW_ISLANDS).last_line_color;
    ck_assert_uint_eq(island_color_with_asleep(world, ids[_i]), awake);
    ck_assert_uint_ne(island_color_with_asleep(world, ids[1 - _i]), awake);
    rtk_world_destroy(world);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, shapes_are_drawn_in_place_unless_disabled);
    tcase_add_loop_test(tests, baked_geometry_is_drawn_where_rays_hit_it, RTK_SHAPE_HULL,
                        RTK_SHAPE_HEIGHT_FIELD + 1);
    tcase_add_loop_test(tests, contacts_are_drawn_where_the_bodies_touch, 0, 2);
    tcase_add_test(tests, contacts_and_joints_make_islands_but_the_ground_does_not);
    tcase_add_loop_test(tests, an_island_is_drawn_asleep_only_when_all_of_it_is, 0, 2);
}
