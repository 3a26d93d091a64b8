/* A target as a command line chooses it. */
#ifndef CLI_TARGET_WORDS_H
#define CLI_TARGET_WORDS_H

#include "target/target.h"

/* The options for a shell, each after a space. */
const char *target_words(const target_options *where, pool *memory);

#endif
