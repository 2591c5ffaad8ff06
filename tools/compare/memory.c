/* Peak resident memory, each engine in a process of its own. It counts from when the world is
 * built, since Retick builds that from text and a peer from a description, and neither is the
 * engine's. */
#define _DEFAULT_SOURCE
#define _DARWIN_C_SOURCE

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "tools/compare/measures.h"

#ifdef __APPLE__
#define RSS_UNITS_PER_MIB (1024.0 * 1024.0)
#else
#define RSS_UNITS_PER_MIB 1024.0
#endif

enum {
    MOST_SHAPES = 2 * RTK_MAX_BODIES,
    MOST_HULLS = 100000,
    USUAL_MMAP_THRESHOLD = 128 * 1024,
};

/* A description that processes share. Only the pages that a process touches count against it. */
typedef struct shared_scene {
    peer_body bodies[RTK_MAX_BODIES];
    peer_shape shapes[MOST_SHAPES];
    peer_hull hulls[MOST_HULLS];
    peer_joint joints[RTK_MAX_JOINTS];
    alarm_call alarms[RTK_MAX_BODIES];
    peer_scene scene;
    uint32_t alarm_count;
    double peak_mib; /* of the latest engine */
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
void course_describe_apart(course *described) {
    shared_scene *shared =
        mmap(NULL, sizeof *shared, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (shared == MAP_FAILED) {
        exit(cli_check(RTK_NO_MEMORY, described->path));
    }
    pid_t child = fork();
    if (child == 0) {
        course_describe(described);
        const peer_scene *scene = &described->scene;
        if (scene->shape_count > MOST_SHAPES || scene->hull_count > MOST_HULLS) {
            _exit(cli_fail("%s has too many shapes to measure memory", described->path));
        }
        shared->scene = *scene;
        shared->alarm_count = described->alarm_count;
        memcpy(shared->alarms, described->alarms, described->alarm_count * sizeof(alarm_call));
        memcpy(shared->shapes, scene->shapes, scene->shape_count * sizeof *scene->shapes);
        memcpy(shared->hulls, scene->hulls, scene->hull_count * sizeof *scene->hulls);
        memcpy(shared->bodies, scene->bodies, scene->body_count * sizeof *scene->bodies);
        memcpy(shared->joints, scene->joints, scene->joint_count * sizeof *scene->joints);
        _exit(EXIT_FINE);
    }
    wait_for(child);
    described->scene = shared->scene;
    described->scene.bodies = shared->bodies;
    described->scene.shapes = shared->shapes;
    described->scene.hulls = shared->hulls;
    described->scene.joints = shared->joints;
    described->alarms = shared->alarms;
    described->alarm_count = shared->alarm_count;
}

/* The bodies come first in the mapping. */
static shared_scene *mapping_of(const course *described) {
    return (shared_scene *)(void *)described->scene.bodies;
}

void course_release_apart(course *described) {
    munmap(mapping_of(described), sizeof(shared_scene));
}

/* A new process starts its peak afresh, with the memory that its parent has in use. */
static double peak_of_play(contender *runner, uint64_t frames) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
    /* The description's pages come back if they are read again. */
    madvise(mapping_of(runner->course), sizeof(shared_scene), MADV_DONTNEED);
    pid_t child = fork();
    if (child == 0) {
        contender_play(runner, frames);
        _exit(EXIT_FINE);
    }
    return wait_for(child);
}

static double peak_of(const peer *engine, const heat *played) {
    shared_scene *shared = mapping_of(&played->course);
    pid_t child = fork();
    if (child == 0) {
#ifdef __GLIBC__
        /* Otherwise freeing the text would raise the size from which memory is given back. */
        mallopt(M_MMAP_THRESHOLD, USUAL_MMAP_THRESHOLD);
#endif
        contender runner;
        contender_open(&played->course, engine, &runner);
        shared->peak_mib = peak_of_play(&runner, played->to);
        _exit(EXIT_FINE);
    }
    wait_for(child);
    return shared->peak_mib;
}

void measure_memory(const contest *rules, heat *played) {
    row peak = row_start("peak_mib", played);
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        /* The description's meshes are not shared, since they would count against a peer. */
        if (rules->engines[i] == NULL || played->course.scene.mesh_count == 0) {
            peak.figures[i] = peak_of(rules->engines[i], played);
        }
    }
    row_print(rules, &peak);
}
