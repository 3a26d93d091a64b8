/* A call's resolved parameters, as an adapter is given them. */
#ifndef CLI_DEVICE_PARAMS_H
#define CLI_DEVICE_PARAMS_H

#include "device/harness/karat_adapter.h"
#include "oracle/resolved.h"

enum { ADAPTER_LISTS = 4 };

typedef struct adapter_params {
    karat_params scalars;              /* all that comes before its pointers */
    karat_tensor lists[ADAPTER_LISTS]; /* what those point to; without data for NULL */
    resolved_field *named;             /* those that have no field there, unless they are 0 */
    size_t named_count;
    string_list uses; /* how an adapter gets at each: "groups", "karat_integer(job, "rank")" */
} adapter_params;

adapter_params adapter_params_of(const op_call *call, pool *memory);

#endif
