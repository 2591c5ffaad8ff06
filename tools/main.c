#include <stdio.h>
#include <string.h>

#include <retick/version.h>
#include <retick/world.h>

#include "tools/cli/platform.h"
#include "tools/commands.h"

static const command *const commands[] = {
    &run_command,    &verify_command, &bench_command, &replay_command,
    &diff_command,   &import_command,
#ifdef RETICK_NET_COMMANDS
    &netsim_command, &host_command,   &join_command,  &rendezvous_command,
#endif
};

enum {
    COMMAND_COUNT = sizeof commands / sizeof commands[0]
};

static const char *word_of(const command *described) {
    return strchr(described->name, ' ') + 1;
}

static int print_usage(FILE *to, int status) {
    fputs("Usage: retick COMMAND [OPTIONS]\n\n", to);
    for (int i = 0; i < COMMAND_COUNT; i++) {
        fprintf(to, "  %-10s %-10s %s\n", word_of(commands[i]), commands[i]->operands,
                commands[i]->summary);
    }
    fputs(
        "\n'retick COMMAND --help' lists its options. The exit status is 0 if all is fine, 1 if a\n"
        "divergence was found, and 2 for bad usage or input.\n",
        to);
    return status;
}

/* The first word names the command. */
static int dispatch(char **words, int count) {
    for (int i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(words[0], word_of(commands[i])) == 0) {
            invocation call = {.command = commands[i], .words = words, .count = count};
            return commands[i]->run(&call);
        }
    }
    return cli_fail("unknown command '%s'; see 'retick --help'", words[0]);
}

int main(int argc, char **argv) {
    argv = platform_arguments(&argc, argv);
    platform_survive_size_limit();
    if (argc < 2) {
        return print_usage(stderr, EXIT_BAD_INPUT);
    }
    if (strcmp(argv[1], "--version") == 0) {
        printf("retick %s, simulation revision %d\n", rtk_version_string(),
               RTK_SIMULATION_REVISION);
        return EXIT_FINE;
    }
    if (strcmp(argv[1], "--help") == 0 || strcmp(argv[1], "-h") == 0 ||
        strcmp(argv[1], "help") == 0) {
        char help[] = "--help";
        return argc > 2 ? dispatch((char *[]){argv[2], help, NULL}, 2)
                        : print_usage(stdout, EXIT_FINE);
    }
    if (rtk_math_check() != RTK_OK) {
        return cli_fail("%s", rtk_status_message(RTK_BAD_MATH));
    }
    return dispatch(argv + 1, argc - 1);
}
