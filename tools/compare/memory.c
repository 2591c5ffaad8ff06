/* Peak resident memory, each engine in a process of its own. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include "tools/compare/measures.h"

#ifdef __APPLE__
#define RSS_UNITS_PER_MIB (1024.0 * 1024.0)
#else
#define RSS_UNITS_PER_MIB 1024.0
#endif

/* Only the pages that are touched take memory. */
typedef struct shared_scene {
    peer_scene scene;
    peer_body bodies[RTK_MAX_BODIES];
} shared_scene;

/* Returns the child's peak, in MiB. */
static double wait_for(pid_t child) {
    int status = 0;
    struct rusage usage;
    if (child < 0 || wait4(child, &status, 0, &usage) != child || status != 0) {
        exit(cli_fail("a measuring process failed"));
    }
    return (double)usage.ru_maxrss / RSS_UNITS_PER_MIB;
}

/* Describing a scene builds a Retick world, which must not count against the peers. */
static void describe_apart(course *described, shared_scene *shared) {
    pid_t child = fork();
    if (child == 0) {
        course_describe(described);
        shared->scene = described->scene;
        memcpy(shared->bodies, shared->scene.bodies, shared->scene.body_count * sizeof(peer_body));
        _exit(EXIT_FINE);
    }
    wait_for(child);
    described->scene = shared->scene;
    described->scene.bodies = shared->bodies;
}

static double peak_of(const peer *engine, const heat *played) {
    pid_t child = fork();
    if (child == 0) {
        contender runner;
        contender_open(&played->course, engine, &runner);
        contender_play(&runner, played->to);
        _exit(EXIT_FINE);
    }
    return wait_for(child);
}

void measure_memory(contest *rules, heat *played) {
    shared_scene *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        exit(cli_check(RTK_NO_MEMORY, played->name));
    }
    describe_apart(&played->course, shared);
    row peak = row_start("peak_mib", played);
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        peak.figures[i] = peak_of(rules->engines[i], played);
    }
    played->course.scene.bodies = NULL;
    munmap(shared, sizeof *shared);
    row_print(rules, &peak);
}
