/* The commands of `retick`. */
#ifndef RETICK_TOOLS_COMMANDS_H
#define RETICK_TOOLS_COMMANDS_H

#include "tools/cli/files.h"
#include "tools/cli/options.h"

/* The notes of a recording that `run` writes are this, then the seed in decimal. */
#define SEED_NOTE "seed="

extern const command run_command;
extern const command verify_command;
extern const command bench_command;
extern const command replay_command;
extern const command diff_command;
extern const command import_command;
extern const command netsim_command;
extern const command host_command;
extern const command join_command;
extern const command rendezvous_command;

#endif
