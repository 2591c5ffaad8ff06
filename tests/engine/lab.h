/* Sets up and measures small experiments, in doubles. Every call asserts that it worked. */
#ifndef RETICK_TESTS_LAB_H
#define RETICK_TESTS_LAB_H

#include <math.h>

#include <retick/engine.h>
#include <retick/fixed.h>
#include <retick/floats.h>

#include "tests/support/suite.h"

#define GRAVITY 10.0
#define FLOOR "box half=1000,1,1000 pos=0,-1,0 type=static\n"
#define NO_GRAVITY "world gravity=0,0,0 sleep=off\n"

#define assert_near(value, expected, tolerance) ck_assert_double_eq_tol(value, expected, tolerance)

typedef struct triple {
    double x, y, z;
} triple;

typedef struct saved_world {
    void *bytes;
    size_t size;
} saved_world;

/* From scene text, formatted as by printf. Body n of the text has id n + 1. */
rtk_world *world_from(const char *format, ...);
rtk_world *world_from_file(const char *path, rtk_simd simd);

/* Adds the bodies of more scene text, and returns the first one's id. */
rtk_id add_bodies(rtk_world *world, const char *format, ...);

/* Bodies of every kind, tumbling into a heap around (x, 0, 0). */
void add_heap(rtk_world *world, double x, int count);

void run(rtk_world *world, int frames);

static inline void pass_time(rtk_world *world, double seconds) {
    run(world, (int)lround(seconds * rtk_world_get_settings(world).hz));
}

/* Checks the invariants, and destroys the world. */
void finish(rtk_world *world);

rtk_body_state state_of(const rtk_world *world, rtk_id id);
triple position_of(const rtk_world *world, rtk_id id);
triple velocity_of(const rtk_world *world, rtk_id id);
triple spin_of(const rtk_world *world, rtk_id id);
triple rotate_by(const rtk_world *world, rtk_id id, triple v, bool inverse);
double length_of(triple v);
triple cross_of(triple a, triple b);
rtk_wide3 wide_of(double x, double y, double z);
bool same_state(rtk_body_state first, rtk_body_state second);

/* The last step's events of one kind; `first` may be null. */
uint32_t count_events(const rtk_world *world, rtk_event_kind kind, rtk_event *first);

/* Free `bytes` afterwards. */
saved_world save(const rtk_world *world);

#endif
