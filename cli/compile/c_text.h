/* Numbers and users' text, as C spells them. */
#ifndef CLI_COMPILE_C_TEXT_H
#define CLI_COMPILE_C_TEXT_H

#include "util/pool.h"

/* A constant expression with exactly the bits of a float or a double. */
void c_print_real(FILE *out, const void *data, size_t bytes);

/* A string literal that is also safe inside a comment. A long text is cut short. */
const char *c_string(const char *text, pool *memory);

const char *c_upper(const char *name, pool *memory);

/* A name for a model, made from any text. */
const char *c_name_from(const char *text, pool *memory);

/* Whether a model can have the name: its files and functions must not hide others. */
bool c_name_check(const char *name, problem *why);

#endif
