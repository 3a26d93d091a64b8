/* Element-wise kernels on float32. */
#ifndef KARAT_PORTABLE_MAP_REAL_H
#define KARAT_PORTABLE_MAP_REAL_H

#include "backends/portable/map/map_run.h"
#include "core/activation.h"
#include "core/float.h"
#include <karat/elementwise.h>

typedef struct karat_real_params {
    const karat_map_walk *walk;
    int32_t op;
    bool clamps; /* to `range`, for add, sub and mul */
    karat_real_range range;
    float alpha;
    int32_t order; /* polygamma's */
} karat_real_params;

/* Unary ops that have their own prepare. */
enum { KARAT_REAL_CLAMP = -1, KARAT_REAL_LEAKY_RELU = -2 };

/* The binary ops up to maximum, but pow. Takes repeats. */
karat_kernel karat_binary_f32_portable;

/* To bool or bit. */
karat_kernel karat_compare_f32_portable;

/* The unary ops up to sqrt, and the two above. */
karat_kernel karat_unary_f32_portable;

/* From any dtype to any other. */
karat_kernel karat_convert_f32_portable;

/* exp to sigmoid; lgamma to polygamma; pow; sin and cos. */
karat_kernel karat_math_f32_portable, karat_gamma_f32_portable, karat_power_f32_portable,
    karat_circular_f32_portable;

/* elu and hard_swish; squared_difference, prelu, and div with an activation. */
karat_kernel karat_activation_f32_portable, karat_pair_f32_portable;

/* Every other op, of one input and of two, up to these last ones. They have no vector loops. */
karat_kernel karat_algebraic_f32_portable, karat_floored_f32_portable;
extern const karat_unary_op karat_last_unary_op;
extern const karat_binary_op karat_last_binary_op;

/* These two pass NaN on. Equal values differ in a zero's sign at most, which their bits settle. */
KARAT_INLINE float karat_minimum(float a, float b) {
    if (a == b) {
        return karat_float_from_bits(karat_float_bits(a) | karat_float_bits(b));
    }
    return a < b || __builtin_isnan(a) ? a : b;
}

KARAT_INLINE float karat_maximum(float a, float b) {
    if (a == b) {
        return karat_float_from_bits(karat_float_bits(a) & karat_float_bits(b));
    }
    return a > b || __builtin_isnan(a) ? a : b;
}

/* Inline, so that a call with a constant op links that op alone. */
KARAT_INLINE float karat_apply_binary(karat_binary_op op, float a, float b) {
    switch (op) {
    case KARAT_ADD:
        return a + b;
    case KARAT_SUB:
        return a - b;
    case KARAT_MUL:
        return a * b;
    case KARAT_DIV:
        return a / b;
    case KARAT_MINIMUM:
        return karat_minimum(a, b);
    default:
        return karat_maximum(a, b);
    }
}

/* The six comparisons as three: greater is less with its operands swapped. */
typedef struct karat_comparison {
    karat_binary_op op; /* equal, less or less_equal */
    const void *a;
    const void *b;
    uint8_t negated;
} karat_comparison;

static inline karat_comparison karat_comparison_for(karat_binary_op op, const karat_strip *strip) {
    if (op >= KARAT_GREATER) {
        return (karat_comparison){op - KARAT_GREATER + KARAT_LESS, strip->in[1], strip->in[0], 0};
    }
    const bool negated = op == KARAT_NOT_EQUAL;
    return (karat_comparison){negated ? KARAT_EQUAL : op, strip->in[0], strip->in[1], negated};
}

#endif
