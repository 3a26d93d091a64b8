/* How the oracle and the planted faults reach what each family knows. */
#include "conform/faults/fault.h"
#include "oracle/definition.h"

extern const definition where_definition, binary_definition, unary_definition, linear_definition,
    pool_definition, softmax_definition, loss_definition, reduce_definition, layout_definition,
    matmul_definition, lstm_definition, svdf_definition, norm_definition, extrema_definition,
    accumulate_definition, resize_definition, indexing_definition;

const definition *const family_definitions[FAMILY_COUNT] = {
    [FAMILY_WHERE] = &where_definition,       [FAMILY_BINARY] = &binary_definition,
    [FAMILY_COMPARISON] = &binary_definition, [FAMILY_UNARY] = &unary_definition,
    [FAMILY_LINEAR] = &linear_definition,     [FAMILY_POOL] = &pool_definition,
    [FAMILY_SOFTMAX] = &softmax_definition,   [FAMILY_LOSS] = &loss_definition,
    [FAMILY_REDUCE] = &reduce_definition,     [FAMILY_LAYOUT] = &layout_definition,
    [FAMILY_MATMUL] = &matmul_definition,     [FAMILY_LSTM] = &lstm_definition,
    [FAMILY_SVDF] = &svdf_definition,         [FAMILY_NORM] = &norm_definition,
    [FAMILY_EXTREMA] = &extrema_definition,   [FAMILY_ACCUMULATE] = &accumulate_definition,
    [FAMILY_RESIZE] = &resize_definition,     [FAMILY_INDEXING] = &indexing_definition,
};

extern const family_faults where_family_faults, binary_family_faults, unary_family_faults,
    linear_family_faults, softmax_family_faults, loss_family_faults, layout_family_faults,
    matmul_family_faults, lstm_family_faults, svdf_family_faults, norm_family_faults,
    extrema_family_faults, accumulate_family_faults, resize_family_faults, indexing_family_faults;

const family_faults *const own_faults[] = {
    &where_family_faults,   &binary_family_faults,
    &unary_family_faults,   &linear_family_faults,
    &softmax_family_faults, &loss_family_faults,
    &layout_family_faults,  &norm_family_faults,
    &extrema_family_faults, &accumulate_family_faults,
    &resize_family_faults,  &indexing_family_faults,
    &matmul_family_faults,  &lstm_family_faults,
    &svdf_family_faults,    NULL,
};
