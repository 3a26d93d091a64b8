#include "ops/rows.h"

static karat_status prepare_where(const op_call *call, karat_setup *setup) {
    const karat_tensor *in = call->inputs;
    return karat_where_prepare(&in[0], &in[1], &in[2], &call->output, setup);
}

static karat_status prepare_where_zeros(const op_call *call, karat_setup *setup) {
    return karat_where_zeros_prepare(&call->inputs[0], &call->inputs[1], &call->output, setup);
}

/* clang-format off */

#define WHERE(op, text, to_plan, ...)                                                              \
    ROW(op, text, FAMILY_WHERE, shape_of_broadcast, to_plan, __VA_ARGS__),                         \
    .traits = HAS_MASK | IS_ELEMENTWISE, .data_input = 1

const op_def where_rows[] = {
    {WHERE(OP_WHERE, "where", prepare_where, 3, "mask", "a", "b"),
        .summary = "a where the mask is above 0, else b",
        .dtypes = "any mask; a, b and the output alike",
        .example = "mask=[true,false] a=[1,2] b=[3,4]"},
    {WHERE(OP_WHERE_ZEROS, "where_zeros", prepare_where_zeros, 2, "mask", "x"),
        .summary = "x where the mask is above 0, else real 0",
        .dtypes = "any mask; x and the output alike", .example = "mask=[true,false] x=[1,2]"},
    {0},
};

/* clang-format on */
