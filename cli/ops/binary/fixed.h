/* The fixed forms of the two-input ops (docs/rounding.md). */
#ifndef CLI_OPS_BINARY_FIXED_H
#define CLI_OPS_BINARY_FIXED_H

#include "oracle/definition.h"

void resolve_fixed_binary(const op_call *call, pool *memory, resolved *result);
reference_step combine_fixed_binary;
void list_fixed_binary(field_list *list);

#endif
