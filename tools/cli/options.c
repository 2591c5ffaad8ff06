#include "tools/cli/options.h"

#include <assert.h>
#include <errno.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    HELP_COLUMN = 26
};

/* What getopt_long returns. An option of the table gives FIRST_OPTION plus its index. */
enum {
    OPERAND = 1,
    HELP = 'h',
    FIRST_OPTION = 256
};

/* The dash has operands returned in their place, and the colon silences getopt's own messages. */
#define SHORT_OPTIONS "-:h"

/* Values are stored only once the whole line is read, so that --help can show the defaults. */
typedef struct command_line {
    const char *values[MAX_OPTIONS];
    const char *unknown; /* the first word that looks like an option and is none */
    bool wants_help;
} command_line;

static uint64_t get_whole(const cli_option *known) {
    return known->target_size == sizeof(uint32_t) ? *(uint32_t *)known->target
                                                  : *(uint64_t *)known->target;
}

static void print_default(const cli_option *known) {
    if (known->kind == CLI_WHOLE && get_whole(known) != 0 && get_whole(known) <= known->most) {
        printf(" (%" PRIu64 ")", get_whole(known));
    } else if (known->kind == CLI_REAL && *(double *)known->target != 0) {
        printf(" (%g)", *(double *)known->target);
    } else if (known->kind == CLI_TEXT && *(const char **)known->target != NULL) {
        printf(" (%s)", *(const char **)known->target);
    } else if (known->kind == CLI_BUFFER && *(const char *)known->target != '\0') {
        printf(" (%s)", (const char *)known->target);
    }
}

static void print_option(const cli_option *known) {
    int width = printf("  --%s %s", known->name, known->value_name);
    printf("%*s%s", width < HELP_COLUMN ? HELP_COLUMN - width : 1, "", known->help);
    print_default(known);
    putchar('\n');
}

static int print_help(const invocation *call) {
    const command *described = call->command;
    printf("Usage: %s %s%s[OPTIONS]\n\n%s\n\n", described->name, described->operands,
           described->most_operands > 0 ? " " : "", described->summary);
    for (const cli_option *known = call->options; known->kind != CLI_END; known++) {
        if (known->kind == CLI_HEADING) {
            printf("%s%s:\n", known == call->options ? "" : "\n", known->help);
        } else {
            print_option(known);
        }
    }
    print_option(&FLAG_OPTION("help", NULL, "show this help"));
    return EXIT_FINE;
}

static int store_whole(const cli_option *known, const char *text) {
    char *end = NULL;
    errno = 0;
    uint64_t value = strtoull(text, &end, 10);
    if (end == text || *end != '\0' || errno != 0 || strchr(text, '-') != NULL ||
        value < known->least || value > known->most) {
        return cli_fail("--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                        known->name, known->least, known->most, text);
    }
    if (known->target_size == sizeof(uint32_t)) {
        *(uint32_t *)known->target = (uint32_t)value;
    } else {
        *(uint64_t *)known->target = value;
    }
    return CARRY_ON;
}

static int store_real(const cli_option *known, const char *text) {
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

static int store_buffer(const cli_option *known, const char *text) {
    size_t size = strlen(text) + 1;
    if (size > known->target_size) {
        return cli_fail("the value of --%s is too long", known->name);
    }
    memcpy(known->target, text, size);
    return CARRY_ON;
}

static int store_flag(const cli_option *known, const char *text) {
    if (known->target != NULL) {
        *(bool *)known->target = true;
    }
    return text == NULL ? CARRY_ON : cli_fail("--%s takes no value", known->name);
}

static bool may_lack_value(const cli_option *known) {
    return known->value_name[0] == '[';
}

/* `text` is null if the option came without a value. */
static int store(const cli_option *known, const char *text) {
    if (known->kind == CLI_FLAG) {
        return store_flag(known, text);
    }
    if (text == NULL) {
        return may_lack_value(known) ? CARRY_ON
                                     : cli_fail("--%s needs a value: --%s %s", known->name,
                                                known->name, known->value_name);
    }
    if (known->kind == CLI_TEXT) {
        *(const char **)known->target = text;
        return CARRY_ON;
    }
    if (known->kind == CLI_BUFFER) {
        return store_buffer(known, text);
    }
    return known->kind == CLI_WHOLE ? store_whole(known, text) : store_real(known, text);
}

/* Every value is declared optional, so that getopt_long never takes one option as the value of
 * another, as it would in "--record --json". take_value() gives an option the word after it. */
static void list_for_getopt(const cli_option *options, struct option *list) {
    for (int i = 0; options[i].kind != CLI_END; i++) {
        assert(i < MAX_OPTIONS);
        if (options[i].kind != CLI_HEADING) {
            *list++ = (struct option){options[i].name, optional_argument, NULL, FIRST_OPTION + i};
        }
    }
    *list = (struct option){"help", no_argument, NULL, HELP};
}

static const char *take_value(const invocation *call, const cli_option *known) {
    if (optarg != NULL || known->kind == CLI_FLAG || optind == call->count) {
        return optarg;
    }
    const char *next = call->words[optind];
    bool is_option = next[0] == '-' && (next[1] == '-' || may_lack_value(known));
    return is_option ? NULL : call->words[optind++];
}

/* getopt_long takes abbreviations, and a script that used one could break with each new option. */
static bool is_spelt_out(const char *word, const char *name) {
    return word[1] == '-' && strcspn(word, "=") == strlen("--") + strlen(name);
}

static command_line read_words(invocation *call) {
    struct option list[MAX_OPTIONS + 2] = {{0}}; /* with --help, and the zeroes that end it */
    list_for_getopt(call->options, list);
    command_line line = {0};
    char **operands = cli_allocate((size_t)call->count, sizeof *operands);
    int operand_count = 0;
    int code = 0;
    for (int at = optind;
         (code = getopt_long(call->count, call->words, SHORT_OPTIONS, list, NULL)) != -1;
         at = optind) {
        char *word = call->words[at];
        int index = code - FIRST_OPTION;
        if (code == OPERAND) {
            operands[operand_count++] = word;
        } else if (code == HELP && (strcmp(word, "-h") == 0 || is_spelt_out(word, "help"))) {
            line.wants_help = true;
        } else if (index >= 0 && is_spelt_out(word, call->options[index].name)) {
            call->positions[index] = at;
            line.values[index] = take_value(call, &call->options[index]);
        } else if (line.unknown == NULL) {
            line.unknown = word;
        }
    }
    while (optind < call->count) { /* the words after "--" */
        operands[operand_count++] = call->words[optind++];
    }
    memcpy(call->words, operands, (size_t)operand_count * sizeof *operands);
    call->count = operand_count;
    free(operands);
    return line;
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

int cli_parse(invocation *call, const cli_option *options) {
    call->options = options;
    command_line line = read_words(call);
    if (line.wants_help) {
        return print_help(call);
    }
    if (line.unknown != NULL) {
        return cli_fail("unknown option '%s'; see '%s --help'", line.unknown, call->command->name);
    }
    int status = CARRY_ON;
    for (int i = 0; status == CARRY_ON && options[i].kind != CLI_END; i++) {
        status = call->positions[i] != 0 ? store(&options[i], line.values[i]) : CARRY_ON;
    }
    return status == CARRY_ON ? check_operands(call) : status;
}

int cli_position(const invocation *call, const char *name) {
    for (int i = 0; call->options[i].kind != CLI_END; i++) {
        if (call->positions[i] != 0 && strcmp(call->options[i].name, name) == 0) {
            return call->positions[i];
        }
    }
    return 0;
}

bool cli_given(const invocation *call, const char *name) {
    return cli_position(call, name) != 0;
}

int cli_refuse_any(const invocation *call, const char *const *names, const char *why) {
    for (; *names != NULL; names++) {
        if (cli_given(call, *names)) {
            return cli_fail("--%s %s", *names, why);
        }
    }
    return CARRY_ON;
}
