#include "tests/engine/snapshot/sample.h"

#include <string.h>

rtk_world *empty_world(const rtk_allocator *allocator) {
    rtk_world_def def = rtk_world_defaults();
    if (allocator != NULL) {
        def.allocator = *allocator;
    }
    rtk_world *world = NULL;
    assert_ok(rtk_world_create(&def, &world));
    return world;
}

rtk_id add_ball(rtk_world *world, rtk_id id) {
    rtk_body_def def = rtk_body_defaults();
    def.id = id;
    def.pose.position = (rtk_vec3){F16(3), F16(1.5), 0};
    def.velocity.x = F16(-2);
    def.spin.z = F16(4);
    rtk_shape_def shape = rtk_sphere(F16(0.5));
    assert_ok(rtk_body_create(world, &def, &shape, 1, &id));
    return id;
}

static void add_floor_and_crate(rtk_world *world) {
    rtk_body_def def = rtk_body_defaults();
    def.properties.type = RTK_BODY_STATIC;
    def.pose.position.y = F16(-1);
    rtk_shape_def floor = rtk_box((rtk_vec3){F16(20), F16(1), F16(20)});
    assert_ok(rtk_body_create(world, &def, &floor, 1, NULL));

    def = rtk_body_defaults();
    def.pose.position.y = F16(0.5);
    def.asleep = true;
    rtk_shape_def shapes[] = {rtk_box((rtk_vec3){F16(0.5), F16(0.5), F16(0.5)}),
                              rtk_capsule(F16(0.1), F16(0.25))};
    shapes[1].pose.position.y = F16(0.75);
    assert_ok(rtk_body_create(world, &def, shapes, 2, NULL));
}

/* Returns where the next manifold goes. */
static void *write_contact(contact_record *contact, manifold_record *record, rtk_id other,
                           uint32_t point_count) {
    const vec3 down = {0, -UNIT_ONE, 0};
    *contact = (contact_record){.other = other, .flags = CONTACT_TOUCHING};
    *record = (manifold_record){.point_count = point_count,
                                .normal = down,
                                .normal_a = down,
                                .normal_b = down,
                                .share_a = UNIT_ONE,
                                .friction = UNIT_ONE / 2};
    for (uint32_t i = 0; i < point_count; i++) {
        record->points[i] = (contact_point){.anchor_a = {(int32_t)i << 20, -(1 << 23), 0}};
        contact->normal_impulses[i] = 9000;
    }
    return record->points + point_count;
}

/* Written by hand, so that these tests stay the same when the solver changes. */
static void imitate_steps(rtk_world *world) {
    transaction work = rtk_begin(world);
    motion_record *motion = rtk_edit(world, RECORD_MOTION, CRATE, motion_size(2));
    manifold_list *list = rtk_edit(world, RECORD_MANIFOLDS, CRATE,
                                   sizeof *list + manifold_size(4) + manifold_size(1));
    ck_assert_ptr_nonnull(motion);
    ck_assert_ptr_nonnull(list);
    ck_assert(rtk_set_number(world, RECORD_FRAME, 0, SAMPLE_FRAME));
    motion->contact_count = 2;
    list->count = 2;
    contact_record *contacts = (void *)(motion + 1);
    write_contact(contacts + 1, write_contact(contacts, (void *)(list + 1), FLOOR, 4), GONE, 1);
    assert_ok(rtk_finish(world, work, RTK_OK));
}

rtk_world *sample_world(const rtk_allocator *allocator) {
    rtk_world *world = empty_world(allocator);
    rtk_world_settings settings = rtk_world_get_settings(world);
    settings.seed = 77;
    settings.hz = 50;
    assert_ok(rtk_world_set_settings(world, &settings));
    add_floor_and_crate(world);
    ck_assert_uint_eq(add_ball(world, 0), BALL);
    assert_ok(rtk_body_add_force(world, BALL, (rtk_wide3){F16(10), 0, 0}));
    assert_ok(rtk_body_destroy(world, add_ball(world, 0)));
    imitate_steps(world);
    uint32_t drawn = 0;
    assert_ok(rtk_world_random(world, 5, 0, &drawn));
    return world;
}

snapshot snapshot_of(const rtk_world *world) {
    snapshot saved = {0};
    assert_ok(rtk_world_save(world, saved.bytes, sizeof saved.bytes, &saved.size));
    return saved;
}

void assert_valid(const rtk_world *world) {
    rtk_error error;
    if (rtk_world_validate(world, &error) != RTK_OK) {
        ck_abort_msg("%s", error.message);
    }
}

void *exposed(rtk_world *world, record_kind kind, uint64_t key) {
    uint32_t slot = rtk_id_map_find(&world->records.slot_of, key);
    return world->records.columns[kind].versions.items[slot];
}
