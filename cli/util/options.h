/* A command's options. They may stand anywhere, as --name VALUE or --name=VALUE. */
#ifndef CLI_UTIL_OPTIONS_H
#define CLI_UTIL_OPTIONS_H

#include "util/pool.h"
#include "util/problem.h"
#include <stdint.h>

/* Exactly one of the pointers is set. It is left alone when the option is not given. */
typedef struct option {
    const char *name; /* "--out" */
    char letter;      /* 'o', or 0 */
    bool *flag;
    const char **text;
    const char **report; /* a report's path: any earlier one is removed, any other file refused */
    string_list *list;   /* may be repeated */
    uint64_t *count;     /* a whole number; takes K, M and G for powers of 1024 */
    double *number;      /* finite and not negative */
} option;

/* argv holds what follows the command's name. The words that are no options go to `operands`. */
bool options_parse(int argc, char **argv, const option *options, size_t option_count, pool *memory,
                   string_list *operands, problem *why);

#endif
