/* Numbers and users' text, as C spells them. */
#ifndef CLI_COMPILE_C_TEXT_H
#define CLI_COMPILE_C_TEXT_H

#include "util/pool.h"
#include "util/problem.h"
#include <stdio.h>

enum { C_NUMBER_BYTES = 48 };

/* A constant expression with exactly these bits. */
void c_float(float value, char text[C_NUMBER_BYTES]);
void c_double(double value, char text[C_NUMBER_BYTES]);

/* A string literal that is also safe inside a comment. A long text is cut short. */
const char *c_string(const char *text, pool *memory);

const char *c_upper(const char *name, pool *memory);

/* A name for a model, made from any text. */
const char *c_name_from(const char *text, pool *memory);

/* Whether a model can have the name: its files and functions must not hide others. */
bool c_name_check(const char *name, problem *why);

/* Text that is written through a stream. It must stay where it is until it is closed. */
typedef struct text_buffer {
    FILE *stream;
    char *data;
    size_t bytes;
} text_buffer;

FILE *text_open(text_buffer *buffer);
const char *text_close(text_buffer *buffer, pool *memory);

#endif
