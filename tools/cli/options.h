/* The command line of the command and the demo. One table of options gives getopt_long its list,
 * the values their limits, and --help its text. */
#ifndef RETICK_TOOLS_OPTIONS_H
#define RETICK_TOOLS_OPTIONS_H

#include <stdbool.h>
#include <stdint.h>

#include "tools/cli/failure.h"

enum {
    MAX_OPTIONS = 64
};

typedef enum cli_kind {
    CLI_END,
    CLI_HEADING, /* only a line of the help */
    CLI_FLAG,    /* sets a bool, if there is a target */
    CLI_WHOLE,   /* a uint32_t or a uint64_t, from `least` to `most` */
    CLI_REAL,    /* a double from `least` to `most` */
    CLI_TEXT,    /* a const char * */
    CLI_BUFFER   /* an array of char */
} cli_kind;

/* What `target` holds beforehand is the default, and the help shows it unless it is zero. */
typedef struct cli_option {
    cli_kind kind;
    const char *name;
    const char *value_name; /* in brackets, as in "[FILE]", if the value may be left out */
    const char *help;
    void *target;
    size_t target_size;
    uint64_t least;
    uint64_t most;
} cli_option;

#define OPTION_HEADING(text) ((cli_option){.kind = CLI_HEADING, .help = (text)})
#define FLAG_OPTION(name, target, help) ((cli_option){CLI_FLAG, name, "", help, target, 0, 0, 0})
#define WHOLE_OPTION(name, value, target, least, most, help)                                       \
    ((cli_option){CLI_WHOLE, name, value, help, target, sizeof *(target), least, most})
#define REAL_OPTION(name, value, target, least, most, help)                                        \
    ((cli_option){CLI_REAL, name, value, help, target, 0, least, most})
#define TEXT_OPTION(name, value, target, help)                                                     \
    ((cli_option){CLI_TEXT, name, value, help, target, 0, 0, 0})
#define BUFFER_OPTION(name, value, array, help)                                                    \
    ((cli_option){CLI_BUFFER, name, value, help, array, sizeof(array), 0, 0})
#define JSON_OPTION(call)                                                                          \
    FLAG_OPTION("json", &(call)->json, "print one JSON object, and nothing else")
#define END_OF_OPTIONS ((cli_option){.kind = CLI_END})

typedef struct invocation invocation;

typedef struct command {
    const char *name;     /* as typed, such as "retick run" */
    const char *operands; /* the words that are not options, such as "SCENE..." */
    const char *summary;  /* one short sentence */
    int least_operands;
    int most_operands;
    int (*run)(invocation *call); /* returns the exit status */
} command;

/* Fill in the first three members, and pass it to cli_parse. */
struct invocation {
    const command *command;
    char **words; /* as main's argv, from the command's name on; once parsed, only the operands */
    int count;
    bool json;
    const cli_option *options;
    int positions[MAX_OPTIONS];
};

/* Reads "--name value" and "--name=value" among the operands, and answers --help. Call it once in a
 * process. Returns CARRY_ON, or else the status to exit with. */
int cli_parse(invocation *call, const cli_option *options);

/* Where an option was last given among the words, from 1; or 0 if it was not. */
int cli_position(const invocation *call, const char *name);
bool cli_given(const invocation *call, const char *name);

/* Fails with "--NAME WHY" if any option of the null-ended list was given. Otherwise CARRY_ON. */
int cli_refuse_any(const invocation *call, const char *const *names, const char *why);

#endif
