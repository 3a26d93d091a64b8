/* What someone else's program is given for one case: its command line and its files. */
#ifndef CLI_TARGET_EXEC_FILES_H
#define CLI_TARGET_EXEC_FILES_H

#include "model/case.h"

typedef struct exec_paths {
    const char *spec;
    const char *out;
    const char *dir;
    const char *out_bin;
    const char *state;
} exec_paths;

/* The command with each placeholder replaced by its path, as one word wherever it stands. */
const char *exec_command_line(const char *pattern, const exec_paths *paths, pool *memory);

/* Makes the spec and the two folders, each only if the command names it. */
bool exec_write_inputs(const char *pattern, const exec_paths *paths, const test_case *subject,
                       pool *memory, problem *why);

#endif
