/* The hook that tells a profiler which phase a step is in. */
#include "tests/engine/lab.h"

typedef struct sightings {
    uint32_t phases; /* one bit each */
    rtk_step_phase last;
} sightings;

static void note_phase(void *user, rtk_step_phase phase) {
    sightings *seen = user;
    seen->phases |= 1U << phase;
    seen->last = phase;
}

START_TEST(a_profiler_sees_every_phase_and_changes_nothing) {
    rtk_world *watched = world_from(FLOOR "box half=1,1,1 pos=0,1,0");
    rtk_world *plain = world_from(FLOOR "box half=1,1,1 pos=0,1,0");
    sightings seen = {0};
    rtk_world_set_profiler(watched, (rtk_profiler){note_phase, &seen});
    run(watched, 1);
    ck_assert_uint_eq(seen.phases, (2U << RTK_STEP_OTHER) - 1);
    ck_assert_int_eq(seen.last, RTK_STEP_OUTSIDE);

    seen.phases = 0;
    rtk_world_set_profiler(watched, (rtk_profiler){NULL, NULL});
    run(watched, 1);
    run(plain, 2);
    ck_assert_uint_eq(seen.phases, 0);
    ck_assert_uint_eq(rtk_world_hash(watched), rtk_world_hash(plain));
    finish(watched);
    finish(plain);
}
END_TEST

void add_tests(TCase *tests) {
    tcase_add_test(tests, a_profiler_sees_every_phase_and_changes_nothing);
}
