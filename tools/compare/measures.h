/* The comparisons. Each plays one course on every engine, and prints its rows. */
#ifndef RETICK_TOOLS_MEASURES_H
#define RETICK_TOOLS_MEASURES_H

#include "tools/cli/report.h"
#include "tools/compare/contender.h"

enum {
    MAX_ENGINES = 4
};

/* The results, with a column for each engine. */
typedef struct table {
    const peer *engines[MAX_ENGINES]; /* the first is null, for Retick */
    uint32_t engine_count;
    bool json;
    bool started;        /* a row has been printed */
    report result, rows; /* for --json, which is printed at the end */
} table;

typedef struct contest {
    table *results;
    const peer *engines[MAX_ENGINES]; /* those of the table that can play the scene, in order */
    uint32_t engine_count;
    uint32_t rounds;
    uint32_t depth;
} contest;

/* The frames from `from` up to `to` are the ones that count. */
typedef struct heat {
    const char *name;
    course course;
    uint64_t from;
    uint64_t to;
} heat;

typedef void measure(const contest *rules, heat *played);

measure measure_step;
measure measure_seeds;
measure measure_phases;
measure measure_threads;
measure measure_rollback;
measure measure_stack;
measure measure_stretch;
measure measure_overbend;
measure measure_rays;
measure measure_baking;

/* It forks, and counts what the parent holds, so it must come before the others. Its course is
 * described by course_describe_apart(), which leaves nothing else in this process's memory. */
measure measure_memory;
void course_describe_apart(course *described);
void course_release_apart(course *described);

/* One figure for each engine of the contest, NAN where it has none. Less is better. */
typedef struct row {
    const char *measure;
    const char *scene;
    double figures[MAX_ENGINES];
    bool without_ratios;
} row;

row row_start(const char *measured, const heat *played);
void row_print(const contest *rules, const row *result);

void table_start(table *results);

/* Returns the exit status. */
int table_end(table *results);

#endif
