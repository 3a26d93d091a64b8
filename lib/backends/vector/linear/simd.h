/* The microkernels that every instruction set has. Its own primitives are included before this. */
#ifndef KARAT_VECTOR_LINEAR_SIMD_H
#define KARAT_VECTOR_LINEAR_SIMD_H

#include "backends/vector/linear/simd_depthwise.h"
#include "backends/vector/linear/simd_depthwise_line.h"
#include "backends/vector/linear/simd_finish.h"
#include "backends/vector/linear/simd_multiply.h"
#include "backends/vector/linear/simd_stage.h"
#include "backends/vector/linear/simd_totals.h"

/* Their entries in a karat_microkernels. */
#define SHARED_MICROKERNELS(isa)                                                                   \
    .names = {{"dense_float_" isa, "conv_float_" isa, "depthwise_float_" isa,                      \
               "transposed_float_" isa},                                                           \
              {"dense_fixed_" isa, "conv_fixed_" isa, "depthwise_fixed_" isa,                      \
               "transposed_fixed_" isa}},                                                          \
    .lanes = LANES, .panel = PANEL_VECTORS * LANES, .stage[KARAT_OPERANDS_FLOAT] = stage_floats,   \
    .stage[KARAT_OPERANDS_WORD] = stage_words, .multiply[KARAT_OPERANDS_FLOAT] = multiply_floats,  \
    .multiply[KARAT_OPERANDS_WORD] = multiply_words,                                               \
    .depthwise = {depthwise_floats, depthwise_words}, .depthwise_line = depthwise_line,            \
    .finish = finish_sums, .add_totals = add_totals, .scale_totals = scale_totals,                 \
    .transpose = transpose_floats, .gather = gather_floats, .expand = expand_floats

#endif
