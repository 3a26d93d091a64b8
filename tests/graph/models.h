/* What the tests of models share. */
#ifndef TESTS_GRAPH_MODELS_H
#define TESTS_GRAPH_MODELS_H

#include "support/shell.h"

/* Runs a script, by its path in tests/, that writes models into the scratch folder. */
void make_models(const char *script);

/* The same dtype and elements, within abs + rel * |want|. NaN equals NaN. */
void expect_values(const char *got_path, const char *want_path, double abs, double rel);

/* The paths that match, which must be at least so many. */
typedef struct path_list {
    const char **paths;
    size_t count;
} path_list;

path_list find_paths(const char *pattern, size_t least);

/* " OPTION 'PATH'" for each file that matches. */
const char *options_for(const char *option, const char *pattern);

const char *without_suffix(const char *text, const char *suffix);

#endif
