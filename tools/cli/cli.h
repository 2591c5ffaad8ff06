/* What every command shares: its description, its options, its errors and its exit statuses. */
#ifndef RETICK_TOOLS_CLI_H
#define RETICK_TOOLS_CLI_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
    CARRY_ON = -1, /* not an exit status: the step went well, and the command goes on */
    EXIT_FINE = 0,
    EXIT_DIVERGED = 1,
    EXIT_BAD_INPUT = 2
};

typedef enum option_kind {
    OPTION_FLAG,  /* sets a bool */
    OPTION_WHOLE, /* a uint64_t from `least` to `most` */
    OPTION_REAL,  /* a double from `least` to `most` */
    OPTION_TEXT   /* a const char * */
} option_kind;

/* What `target` holds beforehand is the default, and the help shows it unless it is zero. */
typedef struct option {
    const char *name;
    const char *value_name;
    const char *help;
    option_kind kind;
    void *target;
    uint64_t least;
    uint64_t most;
} option;

#define FLAG_OPTION(name, target, help) ((option){name, "", help, OPTION_FLAG, target, 0, 0})
#define TEXT_OPTION(name, value, target, help)                                                     \
    ((option){name, value, help, OPTION_TEXT, target, 0, 0})
#define WHOLE_OPTION(name, value, target, least, most, help)                                       \
    ((option){name, value, help, OPTION_WHOLE, target, least, most})
#define REAL_OPTION(name, value, target, least, most, help)                                        \
    ((option){name, value, help, OPTION_REAL, target, least, most})
#define END_OF_OPTIONS ((option){0})

typedef struct invocation invocation;

typedef struct command {
    const char *name;     /* as typed, such as "retick run" */
    const char *operands; /* such as "SCENE..." */
    const char *summary;  /* one short sentence */
    int least_operands;
    int most_operands;
    int (*run)(invocation *call); /* returns the exit status */
} command;

struct invocation {
    const command *command;
    char **words; /* those after the command's name; once parsed, only the operands */
    int count;
    bool json;
    const option *options;
    uint64_t given; /* a bit for each option */
};

/* Reads "--name value" and "--name=value" among the operands, and handles --json and --help. The
 * list holds at most 64 options. Returns CARRY_ON, or else the status to exit with. */
int cli_parse(invocation *call, const option *options);

bool cli_given(const invocation *call, const char *name);

#if defined(__GNUC__) && !defined(_WIN32)
#define CLI_PRINTF __attribute__((format(printf, 1, 2)))
#else
#define CLI_PRINTF
#endif

/* Prints "retick: " and a line on standard error. Returns EXIT_BAD_INPUT. */
int cli_fail(const char *format, ...) CLI_PRINTF;
const char *cli_last_failure(void);

/* A whole file, to free(). These say what went wrong, and return CARRY_ON or EXIT_BAD_INPUT. */
typedef struct file_bytes {
    void *data;
    size_t size;
} file_bytes;
int cli_read_file(const char *path, file_bytes *bytes);
int cli_write_file(const char *path, file_bytes bytes);

/* Refuses an output that is the same file as `other`, however they are spelt. Either may be null.
 */
int cli_check_output(const char *output, const char *other);

#endif
