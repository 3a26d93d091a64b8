/* adapter_OP.c, for the user to fill in, and karat_adapters.c, which lists them. */
#ifndef CLI_EXPORT_ADAPTERS_H
#define CLI_EXPORT_ADAPTERS_H

#include "device/params.h"
#include "format/name_map.h"

/* What the exported cases of one op have. It starts as all zeros. */
typedef struct op_usage {
    uint32_t dtypes; /* bit d: the data input has dtype d */
    string_list fields;
    name_map listed; /* those fields */
} op_usage;

/* What `usage` keeps goes into `lasting`. */
void op_usage_add(op_usage *usage, const op_call *call, const adapter_params *params,
                  pool *lasting);

/* An adapter that skips every case, with what it is given spelled out. */
const char *adapter_text(const op_def *op, const op_usage *usage, pool *memory);

const char *adapter_list_text(const bool present[OP_COUNT], pool *memory);

#endif
