/* The elements of a list node, read straight from its text. A scalar reads as a list of rank 0. */
#ifndef CLI_FORMAT_LIST_H
#define CLI_FORMAT_LIST_H

#include "format/node.h"
#include "model/tensor.h"

typedef enum list_token { LIST_OPEN, LIST_CLOSE, LIST_COMMA, LIST_SCALAR, LIST_END } list_token;

typedef struct list_cursor {
    const char *at;
    const char *end;
    node item; /* the last token: its line and, for a scalar, its kind and text */
} list_cursor;

list_cursor list_start(const node *list);

/* Any text may be cut into tokens: a brace, a colon or an unclosed string is a word. */
list_token list_next(list_cursor *cursor);

/* Moves to the next scalar at any depth; false at the end. */
bool list_next_scalar(list_cursor *cursor);

/* The shape of the nesting. Refuses one that is ragged or past the limits. */
bool list_shape(const node *list, karat_shape *shape, problem *why);

/* The dtype of values that are given without one. */
karat_dtype list_dtype(const node *list);

/* Reads values of tensor->dtype, and gives the tensor the shape of their nesting. */
bool list_read(const node *list, pool *memory, karat_tensor *tensor, problem *why);

/* The same for a number or a flat list. */
bool list_read_flat(const node *list, pool *memory, karat_tensor *tensor, problem *why);

/* A list of sizes, as the shape that it spells. */
bool list_read_sizes(const node *list, karat_shape *shape, problem *why);

#endif
