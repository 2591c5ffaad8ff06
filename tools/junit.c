#include "tools/junit.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

static void write_escaped(FILE *file, const char *text) {
    for (const uint8_t *next = (const uint8_t *)text; *next != 0; next++) {
        if (strchr("<>&\"", *next) != NULL) {
            fprintf(file, "&#%d;", *next);
        } else {
            fputc(*next < ' ' ? ' ' : *next, file);
        }
    }
}

static void write_case(FILE *file, const char *suite, const test_outcome *outcome) {
    fprintf(file, "    <testcase classname=\"%s\" name=\"", suite);
    write_escaped(file, outcome->name);
    fprintf(file, "\" time=\"%.3f\">", outcome->seconds);
    if (outcome->status != EXIT_FINE) {
        fprintf(file, "<%s message=\"", outcome->status == EXIT_DIVERGED ? "failure" : "error");
        write_escaped(file, outcome->message);
        fputs("\"/>", file);
    }
    fputs("</testcase>\n", file);
}

static int count_with(int status, const test_outcome *outcomes, int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += outcomes[i].status == status;
    }
    return found;
}

int junit_write(const char *path, const char *suite, const test_outcome *outcomes, int count) {
    FILE *file = fopen(path, "wb");
    if (file == NULL) {
        return cli_fail("%s: %s", path, strerror(errno));
    }
    fputs("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n", file);
    fprintf(file, "  <testsuite name=\"%s\" tests=\"%d\" failures=\"%d\" errors=\"%d\">\n", suite,
            count, count_with(EXIT_DIVERGED, outcomes, count),
            count_with(EXIT_BAD_INPUT, outcomes, count));
    for (int i = 0; i < count; i++) {
        write_case(file, suite, &outcomes[i]);
    }
    fputs("  </testsuite>\n</testsuites>\n", file);
    bool written = !ferror(file);
    written = fclose(file) == 0 && written;
    return written ? CARRY_ON : cli_fail("%s: %s", path, strerror(errno));
}
