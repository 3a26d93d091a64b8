#include "util/problem.h"
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void problem_set(problem *why, const char *format, ...) {
    problem made; /* an argument may be the old text */
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(made.text, sizeof made.text, format, arguments);
    va_end(arguments);
    memcpy(why->text, made.text, strlen(made.text) + 1);
}

void problem_prefix(problem *why, const char *format, ...) {
    char place[sizeof why->text / 2];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    problem_set(why, "%s: %s", place, why->text);
}

void complain(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    flockfile(stderr);
    fputs("karat: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    funlockfile(stderr);
    va_end(arguments);
}

int refuse(const problem *why) {
    complain("%s", why->text);
    return EXIT_BAD_INPUT;
}
