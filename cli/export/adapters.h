/* adapter_OP.c, for the user to fill in, and karat_adapters.c, which lists them. */
#ifndef CLI_EXPORT_ADAPTERS_H
#define CLI_EXPORT_ADAPTERS_H

#include "model/case.h"
#include <stdio.h>

/* What the exported cases of one op have. It starts as all zeros. */
typedef struct op_usage {
    size_t cases;
    uint32_t dtypes; /* bit d: the data input has dtype d */
    const char **fields;
    size_t field_count;
} op_usage;

/* What `usage` keeps goes into `lasting`. */
void op_usage_add(op_usage *usage, const op_call *call, pool *lasting);

/* An adapter that skips every case, with what it is given spelled out. */
void adapter_write(FILE *stream, const op_def *op, const op_usage *usage);

void adapter_list_write(FILE *stream, const bool present[OP_COUNT]);

#endif
