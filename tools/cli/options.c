#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tools/cli/cli.h"

enum {
    HELP_COLUMN = 24
};

static char last_failure[1024];

int cli_fail(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(last_failure, sizeof last_failure, format, arguments);
    va_end(arguments);
    fprintf(stderr, "retick: %s\n", last_failure);
    return EXIT_BAD_INPUT;
}

const char *cli_last_failure(void) {
    return last_failure;
}

static void print_default(const option *known) {
    if (known->kind == OPTION_WHOLE && *(uint64_t *)known->target != 0) {
        printf(" (%" PRIu64 ")", *(uint64_t *)known->target);
    } else if (known->kind == OPTION_REAL && *(double *)known->target != 0) {
        printf(" (%g)", *(double *)known->target);
    } else if (known->kind == OPTION_TEXT && *(const char **)known->target != NULL) {
        printf(" (%s)", *(const char **)known->target);
    }
}

static void print_option(const option *known) {
    int width = printf("  --%s %s", known->name, known->value_name);
    printf("%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", known->help);
    print_default(known);
    putchar('\n');
}

static int print_help(const invocation *call) {
    const command *described = call->command;
    printf("Usage: %s %s [OPTIONS]\n\n%s\n\n", described->name, described->operands,
           described->summary);
    for (const option *known = call->options; known->name != NULL; known++) {
        print_option(known);
    }
    print_option(&FLAG_OPTION("json", NULL, "print one JSON object, and nothing else"));
    print_option(&FLAG_OPTION("help", NULL, "show this help"));
    return EXIT_FINE;
}

static int read_whole(const option *known, const char *text) {
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || strchr(text, '-') != NULL ||
        value < known->least || value > known->most) {
        return cli_fail("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        known->name, known->least, known->most, text);
    }
    *(uint64_t *)known->target = value;
    return CARRY_ON;
}

static int read_real(const option *known, const char *text) {
    char *end = NULL;
    double value = strtod(text, &end);
    bool in_range = value >= (double)known->least && value <= (double)known->most;
    if (end == text || *end != '\0' || !in_range) {
        return cli_fail("--%s takes a number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        known->name, known->least, known->most, text);
    }
    *(double *)known->target = value;
    return CARRY_ON;
}

static int read_value(const option *known, const char *text) {
    if (known->kind == OPTION_TEXT) {
        *(const char **)known->target = text;
        return CARRY_ON;
    }
    return known->kind == OPTION_WHOLE ? read_whole(known, text) : read_real(known, text);
}

static const option *find_option(const option *options, const char *name, size_t length) {
    for (; options->name != NULL; options++) {
        if (strlen(options->name) == length && strncmp(options->name, name, length) == 0) {
            return options;
        }
    }
    return NULL;
}

/* Reads the option at `*index`, and moves that on if it takes the next word as its value. */
static int read_option(invocation *call, int *index) {
    const char *word = call->words[*index];
    size_t length = strcspn(word, "=");
    const option *known = word[1] == '-' ? find_option(call->options, word + 2, length - 2) : NULL;
    if (known == NULL) {
        return cli_fail("unknown option '%s'; see '%s --help'", word, call->command->name);
    }
    call->given |= UINT64_C(1) << (known - call->options);
    bool joined = word[length] == '=';
    if (known->kind == OPTION_FLAG) {
        *(bool *)known->target = true;
        return joined ? cli_fail("--%s takes no value", known->name) : CARRY_ON;
    }
    if (joined) {
        return read_value(known, word + length + 1);
    }
    if (++*index == call->count || strncmp(call->words[*index], "--", 2) == 0) {
        return cli_fail("--%s needs a value: --%s %s", known->name, known->name, known->value_name);
    }
    return read_value(known, call->words[*index]);
}

static bool asks_for_help(const invocation *call) {
    for (int i = 0; i < call->count && strcmp(call->words[i], "--") != 0; i++) {
        if (strcmp(call->words[i], "--help") == 0 || strcmp(call->words[i], "-h") == 0) {
            return true;
        }
    }
    return false;
}

static int check_operands(const invocation *call) {
    const command *described = call->command;
    if (call->count < described->least_operands) {
        return cli_fail("'%s' needs %s; see '%s --help'", described->name, described->operands,
                        described->name);
    }
    if (call->count > described->most_operands) {
        return cli_fail("unexpected '%s'; see '%s --help'", call->words[described->most_operands],
                        described->name);
    }
    return CARRY_ON;
}

int cli_parse(invocation *call, const option *options) {
    call->options = options;
    int status = asks_for_help(call) ? print_help(call) : CARRY_ON;
    int operands = 0;
    bool only_operands = false;
    for (int i = 0; status == CARRY_ON && i < call->count; i++) {
        char *word = call->words[i];
        if (only_operands || word[0] != '-' || word[1] == '\0') {
            call->words[operands++] = word;
        } else if (strcmp(word, "--") == 0) {
            only_operands = true;
        } else if (strcmp(word, "--json") == 0) {
            call->json = true;
        } else {
            status = read_option(call, &i);
        }
    }
    call->count = operands;
    return status == CARRY_ON ? check_operands(call) : status;
}

bool cli_given(const invocation *call, const char *name) {
    const option *known = find_option(call->options, name, strlen(name));
    return known != NULL && (call->given >> (known - call->options) & 1) != 0;
}
