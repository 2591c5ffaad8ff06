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

static void print_json(const contest *rules, const row *result) {
    printf("%s\n{\"measure\": \"%s\", \"scene\": ", rules->started ? "," : "{\"rows\": [",
           result->measure);
    report_quote(result->scene);
    for (uint32_t i = 0; i < rules->engine_count; i++) {
        printf(", \"%s\": ", name_of(rules->engines[i]));
        if (isnan(result->figures[i])) {
            fputs("null", stdout);
        } else {
            printf("%.2f", result->figures[i]);
        }
    }
    putchar('}');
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
        print_json(rules, result);
    } else {
        if (!rules->started) {
            print_heading(rules);
        }
        print_line(rules, result);
    }
    rules->started = true;
    fflush(stdout);
}

void table_end(const contest *rules) {
    if (rules->json) {
        puts(rules->started ? "]}" : "{\"rows\": []}");
    }
}
