/* Values as people keep them in text: separated by commas or spaces, or as an array in C. */
#ifndef CLI_FORMAT_TEXT_VALUES_H
#define CLI_FORMAT_TEXT_VALUES_H

#include "format/node.h"
#include "model/tensor.h"

/* The caller fills in the first four members. */
typedef struct text_values {
    const origin *origin;
    char *text;        /* is changed */
    const char *array; /* which of several C arrays, or NULL */
    bool has_dtype;    /* one is wanted; or else, afterwards, the text declares one */
    karat_dtype dtype;
    const char *list; /* the values in brackets, on their lines of the file */
    bool has_shape;   /* the rows, or the declaration, give one to a list that may be flat */
    karat_shape shape;
} text_values;

/* Turns C's comments into spaces. */
void blank_comments(char *text);

/* `any_rows`: the shape is known, so the rows need not be equally long. */
bool delimited_parse(text_values *values, bool any_rows, pool *memory, problem *why);

/* Leaves `list` NULL if the text declares no array. */
bool c_array_parse(text_values *values, pool *memory, problem *why);

#endif
