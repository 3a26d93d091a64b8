/* Prints what a planner made on the host as `static const` data, field by field, for any target. */
#ifndef CLI_COMPILE_CONSTANTS_H
#define CLI_COMPILE_CONSTANTS_H

#include "compile/catalog.h"
#include "format/name_map.h"
#include "model/tensor.h"
#include <karat/plan.h>
#include <stdio.h>

/* Starts as {.arrays = ..., .structs = ..., .memory = ...}. Equal data is printed once. */
typedef struct constant_printer {
    FILE *arrays;
    FILE *structs;
    pool *memory;
    name_map names;     /* of what was printed, by its text */
    name_map taken;     /* the same names, as a set */
    size_t flash_bytes; /* of all that was printed, on a 32-bit target */
} constant_printer;

typedef struct constant_struct {
    const char *name;
    const char *comment;
    const c_type *type;
    const void *value;
    const karat_span *spans; /* all that it may point into */
    size_t span_count;
} constant_struct;

/* Defines it and its arrays. Returns its name, which may be that of an equal struct; or NULL. */
const char *constants_print(constant_printer *printer, const constant_struct *wanted, problem *why);

/* Defines an array of a tensor's data. Returns its name: `name`, or that of an equal array. */
const char *constants_print_tensor(constant_printer *printer, const char *name,
                                   const karat_tensor *tensor);

/* The C type that holds a dtype's elements: bytes, for one that packs several into each. */
const c_type *dtype_c_type(karat_dtype dtype);

#endif
