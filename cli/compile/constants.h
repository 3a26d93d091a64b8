/* Prints what a planner made on the host as `static const` data, field by field, for any target. */
#ifndef CLI_COMPILE_CONSTANTS_H
#define CLI_COMPILE_CONSTANTS_H

#include "compile/catalog.h"
#include "model/case.h"

/* Starts as {.arrays = ..., .structs = ..., .memory = ...}. Equal data is printed once. */
typedef struct constant_printer {
    FILE *arrays;
    FILE *structs;
    pool *memory;
    name_map names;     /* of what was printed, by its text */
    name_map taken;     /* the same names, as a set */
    size_t flash_bytes; /* of all that was printed, on a 32-bit target */
    const char *stray; /* NULL, or a pointer that leads outside its plan and could not be printed */
} constant_printer;

/* Defines a plan's constants and their arrays. Returns `name`, or that of an equal struct. */
const char *constants_print(constant_printer *printer, const char *name, const char *comment,
                            const karat_plan_parts *plan, const op_call *call);

/* The same for a tensor's data. */
const char *constants_print_tensor(constant_printer *printer, const char *name,
                                   const karat_tensor *tensor);

/* The C type that holds a dtype's elements: bytes, for one that packs several into each. */
const c_type *dtype_c_type(karat_dtype dtype);

#endif
