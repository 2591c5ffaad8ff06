/* Each allocation in the life of a world fails in turn. The same is done to timelines and their
 * followers in tests/rollback/memory.c. */
#include <stdlib.h>
#include <string.h>

#include "tests/property/calls.h"
#include "tests/support/meter.h"
#include "tests/support/suite.h"

enum {
    CROWD = 260, /* enough to be shared between two threads */
    SNAPSHOT_ROOM = 1 << 20,
};

static const char yard[] = "box half=40,1,40 pos=0,-1,0 type=static\n"
                           "box half=2,2,2 type=static sensor=on\n"
                           "box half=.5,.5,.5 pos=0,.5,0\n"
                           "sphere name=ball radius=.5 pos=0,1.6,0 restitution=.5\n"
                           "capsule name=rod radius=.2 half_height=.5 pos=2,2,0\n"
                           "box half=.5,.5,.5 pos=20,.5,0 vel=1,0,0\n"
                           "sphere radius=.1 pos=-9,.5,0 vel=200,0,0\n"
                           "sphere radius=1 pos=31998,0,0 vel=30,0,0\n"
                           "character pos=0,.9,3\n"
                           "joint ball a=ball b=rod anchor=1,2,0\n"
                           "joint weld a=0 b=rod break_force=1\n";

static rtk_status load_yard(call *c) {
    rtk_allocator allocator = rtk_world_get_allocator(c->world);
    rtk_scene *scene = NULL;
    rtk_status status = rtk_scene_parse(yard, strlen(yard), NULL, &allocator, &scene, NULL);
    if (status == RTK_OK) {
        status = rtk_scene_fill(scene, c->world, NULL);
    }
    rtk_scene_destroy(scene);
    return status;
}

static rtk_status add_to_row(call *c) {
    rtk_body_def def = rtk_body_defaults();
    rtk_shape_def ball = rtk_sphere(RTK_HALF);
    uint32_t place = rtk_world_bodies(c->world, NULL, 0);
    def.pose.position.x = (fix16_t)(place / 2) * RTK_INT(4) + (fix16_t)(place % 2) * RTK_ONE;
    return rtk_body_create(c->world, &def, &ball, 1, NULL);
}

static rtk_status do_anything(call *c) {
    return any_action(&c->d)->act(c);
}

static rtk_status mark(call *c) {
    return rtk_world_mark(c->world);
}

static rtk_status go_back(call *c) {
    return rtk_world_rewind(c->world, rtk_world_frame(c->world) - 4);
}

static rtk_status reload(call *c) {
    static uint8_t bytes[SNAPSHOT_ROOM];
    size_t size = 0;
    rtk_status status = rtk_world_save(c->world, bytes, sizeof bytes, &size);
    return status == RTK_OK ? rtk_world_restore(c->world, bytes, size, NULL) : status;
}

static rtk_status validate(call *c) {
    return rtk_world_validate(c->world, NULL);
}

/* Some actions, taken in order a number of times. */
typedef struct episode {
    uint32_t times;
    action *actions[4];
} episode;

static const episode eventful_life[] = {
    {1, {load_yard, mark}},
    {6, {take_step, mark}},
    {1, {go_back, create_body}},
    {4, {take_step, mark, draw_world}},
    {6, {create_body, create_joint, take_step, mark}},
    {1, {go_back, create_character}},
    {10, {do_anything, do_anything, take_step, mark}},
    {2, {create_ragdoll, change_ragdoll, change_ragdoll, take_step}},
    {1, {reload, validate}},
    {3, {do_anything, take_step}},
    {0},
};

static const episode crowded_life[] = {{CROWD, {add_to_row}}, {2, {mark, take_step}}, {0}};

typedef struct script {
    const episode *episodes;
    uint32_t hz;
    uint32_t threads;
} script;

/* At 30 Hz a step has two passes, and the second can fail after the first is in. */
static const script scripts[] = {
    {eventful_life, 60, 1}, {eventful_life, 30, 1}, {crowded_life, 60, 2}};

typedef struct outcome {
    uint64_t hash;
    uint64_t answers;
    uint64_t allocations;
    uint32_t reused_bodies;
    uint32_t event_kinds; /* one bit each */
    uint32_t refusals;    /* for want of memory */
} outcome;

static void run_in_turn(void *user, void (*task)(void *, uint32_t), void *context, uint32_t count) {
    (void)user;
    for (uint32_t i = 0; i < count; i++) {
        task(context, i);
    }
}

static rtk_world *create_world(const script *plan, meter *memory, outcome *result) {
    rtk_world_def def = rtk_world_defaults();
    def.settings.hz = plan->hz;
    def.allocator = metered_allocator(memory);
    def.tasks = (rtk_tasks){run_in_turn, NULL, plan->threads};
    rtk_world *world = NULL;
    if (rtk_world_create(&def, &world) == RTK_NO_MEMORY) {
        result->refusals++;
        ck_assert_uint_eq(memory->bytes, 0);
        assert_ok(rtk_world_create(&def, &world));
    }
    return world;
}

static void perform(rtk_world *world, action *act, uint64_t turn, outcome *result) {
    const dice d = {rtk_random_stream(1, turn), {.size = RTK_HALF, .extremity = 100}, false};
    uint64_t hash = rtk_world_hash(world);
    call c = {world, d, result->answers};
    rtk_status status = act(&c);
    if (status == RTK_NO_MEMORY) {
        result->refusals++;
        ck_assert(rtk_world_hash(world) == hash && rtk_world_hash_from_scratch(world) == hash);
        assert_ok(rtk_world_validate(world, NULL));
        c = (call){world, d, result->answers};
        status = act(&c);
    }
    note(&c, status);
    result->answers = c.answers;
}

static void watch(const rtk_world *world, outcome *result) {
    uint32_t count = 0;
    const rtk_event *events = rtk_world_events(world, &count);
    for (uint32_t i = 0; i < count; i++) {
        result->event_kinds |= 1U << events[i].kind;
    }
    result->reused_bodies += rtk_world_get_stats(world).reused_bodies;
}

static outcome play(const script *plan, uint64_t failing_call) {
    meter memory = {.fail_at = failing_call};
    outcome result = {0};
    rtk_world *world = create_world(plan, &memory, &result);
    uint64_t turn = 0;
    for (const episode *part = plan->episodes; part->times > 0; part++) {
        for (uint32_t i = 0; i < part->times * 4; i++) {
            if (part->actions[i % 4] != NULL) {
                perform(world, part->actions[i % 4], turn++, &result);
                watch(world, &result);
            }
        }
    }
    result.hash = rtk_world_hash(world);
    result.allocations = memory.calls;
    rtk_world_destroy(world);
    ck_assert_msg(memory.bytes == 0, "the failure of allocation %d leaks", (int)failing_call);
    return result;
}

START_TEST(the_eventful_life_has_contacts_sensors_joints_and_reuse) {
    const uint32_t wanted = 1U << RTK_EVENT_CONTACT_BEGIN | 1U << RTK_EVENT_CONTACT_END |
                            1U << RTK_EVENT_HIT | 1U << RTK_EVENT_SENSOR_ENTER |
                            1U << RTK_EVENT_BODY_LEFT | 1U << RTK_EVENT_JOINT_BROKE;
    outcome result = play(&scripts[_i], 0);
    ck_assert_uint_eq(result.event_kinds & wanted, wanted);
    ck_assert_uint_gt(result.reused_bodies, 0);
}
END_TEST

START_TEST(a_life_ends_the_same_whichever_allocation_fails) {
    outcome expected = play(&scripts[_i], 0);
    uint64_t refusals = 0;
    for (uint64_t failing = 1; failing <= expected.allocations; failing++) {
        outcome result = play(&scripts[_i], failing);
        ck_assert_msg(result.hash == expected.hash && result.answers == expected.answers,
                      "the failure of allocation %d changes the outcome", (int)failing);
        refusals += result.refusals;
    }
    /* The few others were to keep an old timeline for reuse, which a world can do without. */
    ck_assert_uint_gt(refusals, expected.allocations * 9 / 10);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_loop_test(tests, the_eventful_life_has_contacts_sensors_joints_and_reuse, 0, 2);
    tcase_add_loop_test(tests, a_life_ends_the_same_whichever_allocation_fails, 0,
                        sizeof scripts / sizeof *scripts);
}
