/* The commands of `retick`. */
#ifndef RETICK_TOOLS_COMMANDS_H
#define RETICK_TOOLS_COMMANDS_H

#include "tools/cli/cli.h"

/* The notes of a recording that `run` writes are this, then the seed in decimal. */
#define SEED_NOTE "seed="

extern const command rtk_run_command;
extern const command rtk_verify_command;
extern const command rtk_bench_command;
extern const command rtk_replay_command;
extern const command rtk_diff_command;
extern const command rtk_netsim_command;
extern const command rtk_host_command;
extern const command rtk_join_command;

#endif
