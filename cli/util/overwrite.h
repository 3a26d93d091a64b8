/* What Karat may replace: never a file that this command reads, and only a file of its own kind. */
#ifndef CLI_UTIL_OVERWRITE_H
#define CLI_UTIL_OVERWRITE_H

#include "util/problem.h"
#include <sys/stat.h>

/* Makes inputs of the files that are read from now on. A command's options_parse calls it. */
void inputs_protect(void);

/* Inputs are known by identity, so under any name and through any link. Both are thread-safe. */
void input_note(const struct stat *file);
bool spares_inputs(const char *path, problem *why);

/*
 * Refuses a regular file that holds something and does not begin as one of `beginnings`, a
 * NULL-terminated list of globs. `what` names the kind that they stand for: "report".
 */
bool may_overwrite(const char *path, const char *const *beginnings, const char *what, problem *why);

/*
 * Removes the earlier report at a path, so that a run that ends early leaves none that looks like
 * its own. Refuses any other file.
 */
bool report_remove_earlier(const char *path, problem *why);

/* Whether an output's path stands for standard output. */
bool names_stdout(const char *path);

#endif
