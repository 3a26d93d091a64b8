/* Matching what a user typed against known words. */
#ifndef CLI_UTIL_WORDS_H
#define CLI_UTIL_WORDS_H

#include "util/pool.h"
#include "util/problem.h"

/*
 * Finds `word` in a NULL-terminated list, whatever its letter case. Otherwise the problem reads
 * `unknown WHAT "word"; did you mean "nearest"?`, or lists the words when none is near.
 */
bool word_find(const char *what, const char *word, const char *const *words, size_t *index,
               problem *why);

/* So that messages which differ only in their numbers compare equal. */
const char *without_digits(const char *text, pool *memory);

/* The text as one word of a POSIX shell, quoted only if it needs it. */
const char *shell_word(const char *text, pool *memory);

#endif
