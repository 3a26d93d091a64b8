/* Why something failed, in words for the user. Functions that take one return false with it set. */
#ifndef CLI_UTIL_PROBLEM_H
#define CLI_UTIL_PROBLEM_H

#include <stdbool.h>
#include <stdio.h>

typedef struct problem {
    char text[2048];
} problem;

__attribute__((format(printf, 2, 3))) void problem_set(problem *why, const char *format, ...);

/* Puts a place before what is there: "place: text". */
__attribute__((format(printf, 2, 3))) void problem_prefix(problem *why, const char *format, ...);

/* `return FAIL(why, ...);` */
#define FAIL(why, ...) (problem_set(why, __VA_ARGS__), false)
#define FAIL_AT(why, ...) (problem_prefix(why, __VA_ARGS__), false)

/*
 * Prints one line for a terminal. Control characters in it, line feeds too, are written as C
 * escapes, so that a user's text can neither move the cursor nor pass for a line of Karat's.
 */
__attribute__((format(printf, 2, 3))) void print_line(FILE *stream, const char *format, ...);

/* Prints such a line to stderr, after "karat: ". */
#define complain(...) print_line(stderr, "karat: " __VA_ARGS__)

enum { EXIT_PASSED = 0, EXIT_MISMATCH = 1, EXIT_BAD_INPUT = 2 };

/* Prints the problem and returns EXIT_BAD_INPUT. */
int refuse(const problem *why);

#endif
