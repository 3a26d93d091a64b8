/* The commands, one file each. */
#ifndef CLI_CMD_COMMANDS_H
#define CLI_CMD_COMMANDS_H

#include "util/pool.h"

typedef struct command {
    const char *name;
    const char *summary; /* one line, for `karat --help` */
    const char *help;    /* usage, options and examples, for `karat NAME --help` */

    /* argv holds what follows the name. `memory` lasts for the call. Returns the exit status. */
    int (*main)(int argc, char **argv, pool *memory);
} command;

extern const command command_run;
extern const command command_gen;
extern const command command_check;
extern const command command_diff;
extern const command command_bench;
extern const command command_import;
extern const command command_compile;
extern const command command_export;
extern const command command_shrink;
extern const command command_score;
extern const command command_ops;

#endif
