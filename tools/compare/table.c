#include <math.h>
#include <stdio.h>

#include "tools/cli/report.h"
#include "tools/compare/measures.h"

static const char *name_of(const peer *engine) {
    return engine != NULL ? engine->name : "Retick";
}

row row_start(const char *measured, const heat *played) {
    row result = {.measure = measured, .scene = played->name};
    for (int i = 0; i < MAX_ENGINES; i++) {
        result.figures[i] = NAN;
    }
    return result;
}

static void add_json(contest *rules, const row *result) {
    report out = report_row(&rules->rows);
    report_text(&out, "measure", result->measure);
    report_text(&out, "scene", result->scene);
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        report_real(&out, name_of(rules->engines[i]), result->figures[i], 2);
    }
}

static void print_heading(const contest *rules) {
    puts("Less is better. Beside each peer is its figure divided by Retick's.\n");
    printf("%-17s %-9s %10s", "measure", "scene", name_of(NULL));
    for (uint32_t i = 1; i < rules->engine_count; i++) {
        printf(" %10s %8s", name_of(rules->engines[i]), "");
    }
    putchar('\n');
}

static void print_line(const contest *rules, const row *result) {
    printf("%-17s %-9s", result->measure, result->scene);
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        double figure = result->figures[i];
        if (isnan(figure)) {
            printf(" %10s", "-");
        } else {
            printf(" %10.*f", fabs(figure) < 1000 ? 1 : 0, figure);
        }
        double ratio = figure / result->figures[0];
        if (i > 0 && isfinite(ratio) && !result->without_ratios) {
            printf(" %7.2fx", ratio);
        } else if (i > 0) {
            printf(" %8s", "");
        }
    }
    putchar('\n');
}

void row_print(contest *rules, const row *result) {
    if (rules->json) {
        add_json(rules, result);
    } else {
        if (!rules->started) {
            print_heading(rules);
        }
        print_line(rules, result);
    }
    rules->started = true;
    fflush(stdout);
}

void table_start(contest *rules) {
    if (rules->json) {
        rules->result.json = true;
        rules->rows = report_list(&rules->result, "rows");
    }
}

int table_end(contest *rules) {
    return rules->json ? report_finish(&rules->result, EXIT_FINE) : EXIT_FINE;
}
