/* Reading FlatBuffers, with every offset and size checked against the file. */
#ifndef CLI_TFLITE_FLATBUFFER_H
#define CLI_TFLITE_FLATBUFFER_H

#include "util/problem.h"
#include <stddef.h>
#include <stdint.h>

/* The first fault is kept, and what it touched reads as absent, so that callers check once. */
typedef struct flat_file {
    const uint8_t *data;
    size_t bytes;
    bool broken;
    problem why;
} flat_file;

typedef struct flat_table {
    flat_file *file;
    size_t start; /* 0 if it is absent, when all its fields are too */
    size_t bytes;
    size_t vtable;
    size_t field_count;
} flat_table;

typedef struct flat_vector {
    flat_file *file;
    size_t start;
    size_t count;
    size_t element_bytes;
} flat_vector;

__attribute__((format(printf, 2, 3))) void flat_break(flat_file *file, const char *format, ...);

/* Whether the file holds these bytes. It is broken if not. */
bool flat_holds(flat_file *file, uint64_t start, uint64_t bytes);

flat_table flat_root(flat_file *file);

/* Fields are numbered from 0 in the schema's order; a union takes two numbers. */
int64_t flat_integer(flat_table table, size_t field, size_t bytes, int64_t fallback);
float flat_float(flat_table table, size_t field);
flat_table flat_child(flat_table table, size_t field);
flat_vector flat_list(flat_table table, size_t field, size_t element_bytes);

/* An index past the end breaks the file. */
int64_t flat_integer_at(flat_vector vector, size_t index);
float flat_float_at(flat_vector vector, size_t index);
flat_table flat_table_at(flat_vector vector, size_t index);

#endif
