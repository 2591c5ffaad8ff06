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

static void add_json(table *results, const row *result) {
    report out = report_row(&results->rows);
    report_text(&out, "measure", result->measure);
    report_text(&out, "scene", result->scene);
    for (uint32_t i = 0; i < results->engine_count; i++) {
        report_real(&out, name_of(results->engines[i]), result->figures[i], 2);
    }
}

static void print_heading(const table *results) {
    puts("Less is better. Beside each peer is its figure divided by Retick's.\n");
    printf("%-17s %-13s %10s", "measure", "scene", name_of(NULL));
    for (uint32_t i = 1; i < results->engine_count; i++) {
        printf(" %10s %8s", name_of(results->engines[i]), "");
    }
    putchar('\n');
}

static void print_line(const table *results, const row *result) {
    printf("%-17s %-13s", result->measure, result->scene);
    for (uint32_t i = 0; i < results->engine_count; i++) {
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

/* Moves each figure to its engine's column. */
static row in_columns(const contest *rules, const row *result) {
    row spread = *result;
    uint32_t next = 0;
    for (uint32_t i = 0; i < rules->results->engine_count; i++) {
        bool played =
            next < rules->engine_count && rules->engines[next] == rules->results->engines[i];
        spread.figures[i] = played ? result->figures[next++] : NAN;
    }
    return spread;
}

void row_print(const contest *rules, const row *result) {
    table *results = rules->results;
    row spread = in_columns(rules, result);
    if (results->json) {
        add_json(results, &spread);
    } else {
        if (!results->started) {
            print_heading(results);
        }
        print_line(results, &spread);
    }
    results->started = true;
    fflush(stdout);
}

void table_start(table *results) {
    if (results->json) {
        results->result.json = true;
        results->rows = report_list(&results->result, "rows");
    }
}

int table_end(table *results) {
    return results->json ? report_finish(&results->result, EXIT_FINE) : EXIT_FINE;
}
