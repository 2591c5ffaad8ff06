#include "tools/junit.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/files.h"
#include "tools/cli/text.h"

/* The document is made twice: with no room, to learn its size, and then into that much. */
typedef struct document {
    char *text;
    size_t capacity;
    size_t size;
} document;

static void add(document *xml, const char *format, ...) CLI_PRINTF(2);

static void add(document *xml, const char *format, ...) {
    char *end = xml->text != NULL ? xml->text + xml->size : NULL;
    va_list arguments;
    va_start(arguments, format);
    xml->size += (size_t)vsnprintf(end, end ? xml->capacity - xml->size : 0, format, arguments);
    va_end(arguments);
}

/* XML 1.0 has no way to write the others, not even as a reference. */
static bool is_xml_character(int32_t code_point) {
    bool is_space = code_point == '\t' || code_point == '\n' || code_point == '\r';
    return is_space || (code_point >= ' ' && code_point != 0xFFFE && code_point != 0xFFFF);
}

static void add_attribute(document *xml, const char *name, const char *value) {
    add(xml, " %s=\"", name);
    while (*value != '\0') {
        int32_t code_point = text_take(&value);
        if (!is_xml_character(code_point)) {
            add(xml, "\\u%04" PRIX32, (uint32_t)code_point);
        } else if (code_point < ' ' || code_point > '~' || strchr("<>&\"", code_point) != NULL) {
            add(xml, "&#%" PRId32 ";", code_point);
        } else {
            add(xml, "%c", (int)code_point);
        }
    }
    add(xml, "\"");
}

static void add_case(document *xml, const char *suite, const test_outcome *outcome) {
    add(xml, "    <testcase");
    add_attribute(xml, "classname", suite);
    add_attribute(xml, "name", outcome->name);
    add(xml, " time=\"%.3f\">", outcome->seconds);
    if (outcome->status != EXIT_FINE) {
        add(xml, "<%s", outcome->status == EXIT_DIVERGED ? "failure" : "error");
        add_attribute(xml, "message", outcome->message);
        add(xml, "/>");
    }
    add(xml, "</testcase>\n");
}

static int count_with(int status, const test_outcome *outcomes, int count) {
    int found = 0;
    for (int i = 0; i < count; i++) {
        found += outcomes[i].status == status;
    }
    return found;
}

static void add_suite(document *xml, const char *suite, const test_outcome *outcomes, int count) {
    add(xml, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n  <testsuite");
    add_attribute(xml, "name", suite);
    add(xml, " tests=\"%d\" failures=\"%d\" errors=\"%d\">\n", count,
        count_with(EXIT_DIVERGED, outcomes, count), count_with(EXIT_BAD_INPUT, outcomes, count));
    for (int i = 0; i < count; i++) {
        add_case(xml, suite, &outcomes[i]);
    }
    add(xml, "  </testsuite>\n</testsuites>\n");
}

int junit_write(const char *path, const char *suite, const test_outcome *outcomes, int count) {
    document measured = {0};
    add_suite(&measured, suite, outcomes, count);
    document xml = {.text = cli_allocate(measured.size + 1, 1), .capacity = measured.size + 1};
    add_suite(&xml, suite, outcomes, count);
    int status = cli_write_file(path, (file_bytes){xml.text, xml.size});
    free(xml.text);
    return status;
}
