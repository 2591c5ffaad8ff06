/* Baked geometry in a match: a client downloads what it lacks, once, and nothing else. */
#include <string.h>

#include <retick/engine.h>
#include <retick/replay.h>

#include "engine/shape/baked_file.h"
#include "engine/snapshot/digest.h"
#include "engine/snapshot/geometry.h"
#include "net/client/client.h"
#include "tests/net/rig.h"
#include "tests/support/geometry.h"

enum {
    HILLS_DETAIL = 80, /* over 100 kB, and so more than one window */
    FAR_AWAY = 150,    /* metres */
};

static rig test;
static rtk_baked *hills, *rock;

/* What one client has been sent. */
typedef struct traffic {
    size_t geometry_bytes;
    uint64_t digest; /* of every message */
} traffic;

static traffic heard[4];

static bool count_traffic(tapped_message *message, void *user) {
    traffic *seen = user;
    if (message->channel == RTK_CHANNEL_RELIABLE && message->data[0] == MESSAGE_GEOMETRY_CHUNK) {
        seen->geometry_bytes += message->size - 1;
    }
    seen->digest = seen->digest * 31 + rtk_checksum(message->data, message->size);
    return false;
}

static guest *join(void) {
    guest *one = rig_join(&test);
    heard[test.count - 1] = (traffic){0};
    one->tap.inspect = count_traffic;
    one->tap.user = &heard[test.count - 1];
    return one;
}

static rtk_vec3 metres(int32_t x, int32_t y, int32_t z) {
    return rtk_vec3_make(x * RTK_ONE, y * RTK_ONE, z * RTK_ONE);
}

/* The hills lie under the yard's floor, where they cost no time. */
static void furnish(rtk_world *world) {
    ck_assert(add_baked_body(world, hills, metres(20, 1, 20), metres(-10, -5, -10)) != 0);
    ck_assert(add_baked_body(world, rock, UNSCALED, metres(4, 1, 0)) != 0);
    ck_assert(add_baked_body(world, rock, (rtk_vec3){RTK_HALF, RTK_HALF, RTK_ONE},
                             metres(-4, 1, 0)) != 0);
}

static void init_yard(uint32_t seats, int mode) {
    rig_init(&test, seats, rough);
    test.def.mode = (rtk_net_mode)mode;
    test.def.start_players = 1;
    furnish(test.def.world);
}

static void bake(void) {
    hills = sample_geometry(RTK_SHAPE_MESH, HILLS_DETAIL, 1, NULL);
    rock = sample_geometry(RTK_SHAPE_HULL, 12, 1, NULL);
}

static void release(void) {
    rtk_baked_release(hills);
    rtk_baked_release(rock);
}

static const rtk_baked *find_hills(rtk_content_name name, void *user) {
    (void)user;
    const rtk_baked *found = same_name(name, rtk_baked_name(hills)) ? hills : NULL;
    rtk_baked_retain(found);
    return found;
}

/* A careless game, which the client must not believe about other names. */
static const rtk_baked *always_hills(rtk_content_name name, void *user) {
    (void)name;
    return find_hills(rtk_baked_name(hills), user);
}

static const rtk_baked *find_either(rtk_content_name name, void *user) {
    if (!same_name(name, rtk_baked_name(rock))) {
        return find_hills(name, user);
    }
    rtk_baked_retain(rock);
    return rock;
}

static bool has(const guest *one, const rtk_baked *baked) {
    return rtk_world_find_baked(guest_world(one), rtk_baked_name(baked)) != NULL;
}

/* Of the bodies' origins, since an interpolated body has no centre of mass. */
static void assert_same_poses(const guest *one) {
    rtk_id ids[64];
    uint32_t count = rtk_world_bodies(guest_world(one), ids, COUNT_OF(ids));
    ck_assert_uint_eq(count, rig_peer(&test, one).bodies);
    for (uint32_t i = 0; i < count; i++) {
        rtk_pose own;
        rtk_pose hosts;
        assert_ok(rtk_body_get_pose(guest_world(one), ids[i], &own));
        assert_ok(rtk_body_get_pose(test.def.world, ids[i], &hosts));
        rtk_vec3 tip = metres(1, 1, 1);
        ck_assert_int_le(
            rtk_vec3_distance(rtk_pose_to_world(own, tip), rtk_pose_to_world(hosts, tip)),
            test.client_def.tolerance.distance);
    }
}

static void finish(void) {
    rig_finish(&test);
    for (uint32_t i = 0; i < test.count; i++) {
        const guest *one = &test.guests[i];
        ck_assert_int_eq(guest_info(one).phase, RTK_PHASE_ENDED);
        assert_ok(rtk_world_validate(guest_world(one), NULL));
        if (guest_info(one).mode == RTK_MODE_STATE) {
            assert_same_poses(one);
        }
    }
    rig_destroy(&test);
}

START_TEST(a_joiner_downloads_only_what_it_lacks) {
    init_yard(4, _i);
    rig_host(&test);
    (void)join();
    test.client_def.find_baked = always_hills;
    (void)join();
    test.client_def.find_baked = find_either;
    (void)join();
    test.client_def.find_baked = NULL;
    const guest *local = rig_join_locally(&test);
    rig_run(&test, 4);
    ck_assert_uint_eq(heard[0].geometry_bytes, rtk_baked_size(hills) + rtk_baked_size(rock));
    ck_assert_uint_eq(heard[1].geometry_bytes, rtk_baked_size(rock));
    ck_assert_uint_eq(heard[2].geometry_bytes, 0);
    ck_assert_ptr_eq(rtk_world_find_baked(guest_world(local), rtk_baked_name(hills)), hills);
    for (uint32_t i = 0; i < test.count; i++) {
        ck_assert(has(&test.guests[i], hills) && has(&test.guests[i], rock));
        ck_assert_uint_eq(test.guests[i].events.count[RTK_NET_DESYNC], 0);
    }
    finish();
}

START_TEST(a_slow_download_keeps_its_rate_and_shows_its_progress) {
    init_yard(2, _i);
    test.def.snapshot_rate = (uint32_t)rtk_baked_size(hills) / 4;
    rig_host(&test);
    test.client_def.find_baked = find_either;
    (void)join();
    rig_run_to(&test, 1);
    test.client_def.find_baked = NULL;
    const guest *late = join();
    rig_run(&test, 2.5);
    rtk_client_info info = guest_info(late);
    ck_assert_int_eq(info.phase, RTK_PHASE_LOADING);
    ck_assert_uint_gt(info.total_bytes, rtk_baked_size(hills));
    ck_assert_uint_le(info.loaded_bytes, test.def.snapshot_rate * 5 / 2);
    ck_assert_uint_ge(info.loaded_bytes, test.def.snapshot_rate);
    rig_run(&test, 4);
    ck_assert(guest_info(late).phase == RTK_PHASE_PLAYING && has(late, hills));
    ck_assert_uint_eq(guest_info(late).total_bytes, 0);
    finish();
}

START_TEST(a_repair_sends_no_geometry_and_leaves_evidence_that_opens_by_itself) {
    init_yard(1, RTK_MODE_INPUTS);
    rig_host(&test);
    const guest *one = join();
    rig_run(&test, 4);
    size_t joined = heard[0].geometry_bytes;
    assert_ok(rtk_client_corrupt(one->client, test.state.crates[3], metres(0, 1, 0)));
    rig_run(&test, 2);
    ck_assert_uint_eq(one->events.count[RTK_NET_REPAIRED], 1);
    ck_assert_uint_eq(heard[0].geometry_bytes, joined);

    rtk_desync evidence;
    assert_ok(rtk_client_get_desync(one->client, &evidence));
    rtk_compare_def def = {.a = evidence.own,
                           .a_size = evidence.own_size,
                           .b = evidence.host,
                           .b_size = evidence.host_size};
    rtk_mismatch mismatch;
    assert_ok(rtk_compare(&def, &mismatch, NULL));
    ck_assert(mismatch.found);
    finish();
}

/* Returns the size of what is new in it. */
static size_t change_level(uint64_t seed, meter *memory) {
    rtk_world *next = NULL;
    yard_state state;
    assert_ok(yard_create(1, RIG_FPS, NULL, &next, &state));
    furnish(next);
    rtk_allocator allocator = metered_allocator(memory);
    rtk_baked *field = sample_geometry(RTK_SHAPE_HEIGHT_FIELD, HILLS_DETAIL, seed, &allocator);
    ck_assert(add_baked_body(next, field, metres(20, 1, 20), metres(-10, -7, -10)) != 0);
    assert_ok(rtk_host_replace_world(test.host, next, &state));
    size_t size = rtk_baked_size(field);
    rtk_world_destroy(next);
    rtk_baked_release(field);
    return size;
}

START_TEST(a_new_level_brings_its_own_geometry_and_the_old_is_freed) {
    meter client_memory = {0};
    meter fields[3] = {0};
    init_yard(1, _i);
    test.client_def.world.allocator = metered_allocator(&client_memory);
    test.client_def.read_input = idle_script;
    rig_host(&test);
    const guest *one = join();
    rig_run(&test, 3);
    size_t expected = heard[0].geometry_bytes;
    for (uint32_t level = 0; level < 3; level++) {
        expected += change_level(level, &fields[level]);
        rig_run(&test, 3);
        ck_assert_uint_eq(one->events.count[RTK_NET_WORLD_REPLACED], level + 1);
        ck_assert_uint_eq(heard[0].geometry_bytes, expected);
    }
    ck_assert(fields[0].bytes == 0 && fields[1].bytes == 0 && fields[2].bytes > 0);

    /* In state mode the client keeps it for a minute, in case its bodies come back. */
    rig_run(&test, _i == RTK_MODE_STATE ? 62 : 2);
    ck_assert_uint_eq(one->client->geometry.downloaded.set.members.count, 3);
    finish();
    ck_assert_uint_eq(client_memory.bytes + fields[2].bytes, 0);
}

START_TEST(thousands_of_geometries_arrive) {
    const uint32_t count = 2 * MAX_OPEN_OFFERS + 7;
    init_yard(1, RTK_MODE_INPUTS);
    size_t expected = rtk_baked_size(hills) + rtk_baked_size(rock);
    for (uint32_t i = 0; i < count; i++) {
        rtk_baked *pebble = sample_geometry(RTK_SHAPE_HULL, 6, i, NULL);
        rtk_body_def def = rtk_body_defaults();
        def.properties.enabled = false;
        rtk_shape_def shape = rtk_baked_shape(pebble, UNSCALED);
        expected += rtk_world_find_baked(test.def.world, rtk_baked_name(pebble)) == NULL
                        ? rtk_baked_size(pebble)
                        : 0;
        assert_ok(rtk_body_create(test.def.world, &def, &shape, 1, NULL));
        rtk_baked_release(pebble);
    }
    rig_host(&test);
    (void)join();
    rig_run_to(&test, 30);
    ck_assert_uint_eq(heard[0].geometry_bytes, expected);
    finish();
}

static bool damage_geometry(tapped_message *message, void *user) {
    (void)user;
    if (message->channel == RTK_CHANNEL_RELIABLE && message->data[0] == MESSAGE_GEOMETRY_CHUNK) {
        message->data[message->size - 1] ^= 1;
    }
    return false;
}

/* A whole and valid file, but not the one that was offered. */
static bool swap_geometry(tapped_message *message, void *user) {
    (void)user;
    if (message->size == 1 + rtk_baked_size(rock) && message->data[0] == MESSAGE_GEOMETRY_CHUNK) {
        rtk_baked *other = sample_geometry(RTK_SHAPE_HULL, 12, 2, NULL);
        ck_assert_uint_eq(rtk_baked_size(other), rtk_baked_size(rock));
        assert_ok(rtk_baked_save(other, message->data + 1, message->size - 1));
        rtk_baked_release(other);
    }
    return false;
}

START_TEST(bad_or_huge_geometry_ends_the_join_with_its_cause) {
    init_yard(3, _i);
    rig_host(&test);
    join()->tap.inspect = damage_geometry;
    join()->tap.inspect = swap_geometry;
    test.client_def.max_snapshot_bytes = (uint32_t)rtk_baked_size(hills) - 1;
    (void)join();
    rig_run(&test, 4);
    rig_assert_closed(&test.guests[0], RTK_BAD_GEOMETRY);
    rig_assert_closed(&test.guests[1], RTK_BAD_GEOMETRY);
    rig_assert_closed(&test.guests[2], RTK_MESSAGE_TOO_LARGE);
    ck_assert_uint_eq(heard[2].geometry_bytes, 0);
    ck_assert_uint_eq(test.events.count[RTK_NET_READY], 0);
    rig_destroy(&test);
}

START_TEST(a_host_that_runs_out_of_memory_goes_on_later) {
    for (uint64_t call = 1;; call += 1 + call / 16) {
        meter memory;
        rig_init_metered(&test, 1, perfect, &memory);
        test.client_def.world.allocator = (rtk_allocator){0};
        test.def.mode = (rtk_net_mode)_i;
        test.may_lack_memory = true;
        ck_assert(add_baked_body(test.def.world, rock, UNSCALED, metres(4, 1, 0)) != 0);
        rig_host(&test);
        const guest *one = join();
        while (test.events.count[RTK_NET_ADMITTED] == 0) {
            memory.fail_at = 0;
            rig_round(&test);
        }
        memory.fail_at = memory.calls + call;
        rig_run(&test, 0.5);
        ck_assert(one->events.count[RTK_NET_READY] == 1 &&
                  heard[0].geometry_bytes == rtk_baked_size(rock));
        rig_destroy(&test);
        ck_assert_uint_eq(memory.bytes, 0);
        if (memory.failures == 0) {
            break;
        }
    }
}

/* State mode */

static bool predicts_none(rtk_id body, const rtk_body_properties *properties, void *user) {
    (void)body;
    (void)user;
    return properties->owner != RTK_NO_SEAT;
}

START_TEST(geometry_comes_with_the_body_that_needs_it) {
    init_yard(1, RTK_MODE_STATE);
    test.client_def.read_input = idle_script;
    test.client_def.predicts = _i == 0 ? NULL : predicts_none;
    const rtk_baked *distant = stock_geometry(RTK_SHAPE_HULL, 4);
    rtk_id id = add_baked_body(test.def.world, distant, UNSCALED, metres(FAR_AWAY, 1, 0));
    rig_host(&test);
    const guest *one = join();
    rig_run(&test, 3);
    size_t expected = rtk_baked_size(hills) + rtk_baked_size(rock);
    ck_assert_uint_eq(heard[0].geometry_bytes, expected);

    for (int visit = 0; visit < 3; visit++) {
        rtk_pose pose = {metres(visit == 1 ? FAR_AWAY : 0, 1, 4), rtk_quat_identity()};
        assert_ok(rtk_body_teleport(test.def.world, id, pose));
        rig_run(&test, 1.5);
        ck_assert(rtk_body_exists(guest_world(one), id) == (visit != 1));
        ck_assert_uint_eq(heard[0].geometry_bytes, expected + rtk_baked_size(distant));
    }
    rtk_body_properties properties;
    assert_ok(rtk_body_get_properties(guest_world(one), id, &properties));
    ck_assert_int_eq(properties.type, _i == 0 ? RTK_BODY_DYNAMIC : RTK_BODY_KINEMATIC);

    rtk_shape_def shape = rtk_baked_shape(stock_geometry(RTK_SHAPE_HULL, 5), UNSCALED);
    assert_ok(rtk_body_set_shape(test.def.world, id, 0, &shape));
    rig_run(&test, 1.5);
    ck_assert(has(one, shape.geometry.baked));
    finish();
}

static uint64_t traffic_beside(const rtk_baked *hidden) {
    init_yard(1, RTK_MODE_STATE);
    ck_assert(add_baked_body(test.def.world, hidden, UNSCALED, metres(FAR_AWAY, 1, 0)) != 0);
    rig_host(&test);
    (void)join();
    rig_run(&test, 3);
    rig_destroy(&test);
    return heard[0].digest;
}

START_TEST(hidden_geometry_changes_no_byte_that_a_client_is_sent) {
    uint64_t digest = traffic_beside(rock);
    ck_assert(digest == traffic_beside(stock_geometry(RTK_SHAPE_MESH, 0)));
}

void add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, bake, release);
    tcase_add_loop_test(tests, a_joiner_downloads_only_what_it_lacks, 0, 2);
    tcase_add_loop_test(tests, a_slow_download_keeps_its_rate_and_shows_its_progress, 0, 2);
    tcase_add_test(tests, a_repair_sends_no_geometry_and_leaves_evidence_that_opens_by_itself);
    tcase_add_loop_test(tests, a_new_level_brings_its_own_geometry_and_the_old_is_freed, 0, 2);
    tcase_add_test(tests, thousands_of_geometries_arrive);
    tcase_add_loop_test(tests, bad_or_huge_geometry_ends_the_join_with_its_cause, 0, 2);
    tcase_add_loop_test(tests, a_host_that_runs_out_of_memory_goes_on_later, 0, 2);
    tcase_add_loop_test(tests, geometry_comes_with_the_body_that_needs_it, 0, 2);
    tcase_add_test(tests, hidden_geometry_changes_no_byte_that_a_client_is_sent);
}
