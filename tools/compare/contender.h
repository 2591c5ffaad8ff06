/* Retick or a peer, playing the scripted match of one scene. Failures end the program. */
#ifndef RETICK_TOOLS_CONTENDER_H
#define RETICK_TOOLS_CONTENDER_H

#include "tools/cli/stage.h"
#include "tools/compare/peer.h"
#include "tools/trial.h"

/* When a body that starts asleep is woken. */
typedef struct alarm_call {
    uint64_t frame;
    rtk_id id;
    uint32_t body;
} alarm_call;

typedef struct course {
    const char *path;
    rtk_status (*furnish)(rtk_world *world); /* adds to the scene through the API; may be null */
    const stage_options *options;
    peer_scene scene;
    alarm_call *alarms; /* in the order of their frames */
    uint32_t alarm_count;
} course;

/* It must not move while it is open. */
typedef struct contender {
    const course *course;
    const peer *peer; /* null for Retick */
    void *peer_world;
    stage stage;
    trial trial;
    uint64_t frame;
    uint64_t played; /* by contender_play() */
    uint32_t next_alarm;
    uint32_t depth;
} contender;

typedef struct rollback_cost {
    double save_ns;
    double history_bytes;
    double rollback_ns;
} rollback_cost;

typedef struct test_ray {
    rtk_ray fixed;
    float3 origin;
    float3 travel;
} test_ray;

/* The processor time of this thread. */
uint64_t thread_ns(void);

/* Ends the program, with a message, unless the status is RTK_OK. */
void require_ok(rtk_status status, const char *subject);

/* The `furnish` of large_world. */
rtk_status lay_large_floor(rtk_world *world);

/* Opens the course in Retick. */
void course_open(const course *played, stage *opened);

/* Describes the course's scene for the peers. */
void course_describe(course *described);
void course_release(course *described);

/* Where a body of the description is in Retick's world. */
peer_pose course_pose(const course *played, const rtk_world *world, uint32_t body);

/* Retick, which is null here, can play anything. */
bool can_play(const peer *engine, const course *played);

void contender_open(const course *played, const peer *engine, contender *opened);
void contender_close(contender *opened);

/* Plays frames without saving them. */
void contender_play(contender *runner, uint64_t frames);

/* Starts to keep the last `depth` frames, and plays that many. */
void contender_keep_history(contender *runner, uint32_t depth, bool reuse);

/* Plays and saves one frame, then mispredicts the kept frames and corrects them. */
rollback_cost contender_roll_back(contender *runner);

peer_pose contender_pose(const contender *runner, uint32_t body);

/* Returns how many of the rays hit. */
uint32_t contender_cast(const contender *runner, const test_ray *rays, uint32_t count);

#endif
