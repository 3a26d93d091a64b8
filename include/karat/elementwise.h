/* Element-wise ops. Two inputs broadcast as in NumPy: see karat_shape_broadcast. */
#ifndef KARAT_ELEMENTWISE_H
#define KARAT_ELEMENTWISE_H

#include <karat/plan.h>
#include <karat/quantize.h>

KARAT_BEGIN_DECLS

typedef int32_t karat_unary_op;

enum {
    KARAT_NEG = 0,
    KARAT_ABSOLUTE = 1,
    KARAT_CEIL = 2,
    KARAT_FLOOR = 3,
    KARAT_SQRT = 4,
    KARAT_EXP = 5,
    KARAT_LOG = 6,
    KARAT_TANH = 7,
    KARAT_SIGMOID = 8,
    KARAT_LGAMMA = 9,
    KARAT_DIGAMMA = 10,
    KARAT_POLYGAMMA = 11,
    KARAT_RSQRT = 12, /* these three have a fixed-point form for int8 */
    KARAT_ELU = 13,
    KARAT_HARD_SWISH = 14,
    KARAT_SIN = 15,
    KARAT_COS = 16,
    KARAT_ROUND = 17, /* ties to even */
};

typedef struct karat_unary_params {
    uint32_t struct_size;
    karat_unary_op op;
    int32_t order; /* polygamma's n, from 0 to 64 */
    karat_requantize requantize;
    karat_arithmetic arithmetic; /* for abs, and for sigmoid and tanh on int8 and int16 */
} karat_unary_params;

/*
 * Unquantized int32 and int64 go through neg and abs as integers, wrapping. In fixed point, y has
 * scale 1/256 and zero point -128 for an int8 sigmoid, 1/128 and 0 for an int8 tanh, and 2^-15 and
 * 0 for either on int16, where x's zero point is 0 too.
 */
KARAT_API karat_status karat_unary_prepare(const karat_unary_params *params, const karat_tensor *x,
                                           const karat_tensor *y, karat_setup *setup);

typedef int32_t karat_binary_op;

enum {
    KARAT_ADD = 0,
    KARAT_SUB = 1,
    KARAT_MUL = 2,
    KARAT_DIV = 3,
    KARAT_POW = 4,
    KARAT_MINIMUM = 5, /* these two pass NaN on and put -0 below +0 */
    KARAT_MAXIMUM = 6,
    KARAT_EQUAL = 7, /* for these six, y is bool or bit */
    KARAT_NOT_EQUAL = 8,
    KARAT_LESS = 9,
    KARAT_LESS_EQUAL = 10,
    KARAT_GREATER = 11,
    KARAT_GREATER_EQUAL = 12,
    KARAT_SQUARED_DIFFERENCE = 13,
    KARAT_PRELU = 14, /* a from 0 up, else a * b */
    KARAT_FLOOR_DIV = 15,
    KARAT_FLOOR_MOD = 16, /* with the sign of b */
};

typedef struct karat_binary_params {
    uint32_t struct_size;
    karat_binary_op op;
    karat_activation activation; /* for add, sub, mul and div */
    karat_requantize requantize;
    karat_arithmetic arithmetic; /* for div and the comparisons on int8, and div on integers */
} karat_binary_params;

/*
 * Unquantized int32 and int64 go through all but div, pow and prelu as integers, wrapping; a
 * divisor of 0 gives 0. add, sub, mul, squared_difference and prelu have fixed-point forms. _s8 and
 * _s16 are the fixed-point add, sub and mul under the two integer rules.
 */
KARAT_API karat_status karat_binary_prepare(const karat_binary_params *params,
                                            const karat_tensor *a, const karat_tensor *b,
                                            const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_binary_prepare_s8(const karat_binary_params *params,
                                               const karat_tensor *a, const karat_tensor *b,
                                               const karat_tensor *y, karat_setup *setup);
KARAT_API karat_status karat_binary_prepare_s16(const karat_binary_params *params,
                                                const karat_tensor *a, const karat_tensor *b,
                                                const karat_tensor *y, karat_setup *setup);

typedef struct karat_clamp_params {
    uint32_t struct_size;
    float min; /* none of the four has a default */
    float max;
    int64_t integer_min; /* in their place for unquantized int32 and int64 */
    int64_t integer_max;
} karat_clamp_params;

/* NaN passes on. */
KARAT_API karat_status karat_clamp_prepare(const karat_clamp_params *params, const karat_tensor *x,
                                           const karat_tensor *y, karat_setup *setup);

typedef struct karat_leaky_relu_params {
    uint32_t struct_size;
    float alpha;
    karat_requantize requantize;
} karat_leaky_relu_params;

KARAT_API karat_status karat_leaky_relu_prepare(const karat_leaky_relu_params *params,
                                                const karat_tensor *x, const karat_tensor *y,
                                                karat_setup *setup);
KARAT_API karat_status karat_leaky_relu_prepare_s8(const karat_leaky_relu_params *params,
                                                   const karat_tensor *x, const karat_tensor *y,
                                                   karat_setup *setup);
KARAT_API karat_status karat_leaky_relu_prepare_s16(const karat_leaky_relu_params *params,
                                                    const karat_tensor *x, const karat_tensor *y,
                                                    karat_setup *setup);

typedef struct karat_convert_params {
    uint32_t struct_size;
    karat_requantize requantize;
    karat_arithmetic arithmetic; /* where x or y is a quantized int32 */
} karat_convert_params;

/*
 * To y's dtype and quantization. Between unquantized integers it is exact and saturates; to bool
 * or bit it tests for not 0. _fixed takes only the fixed-point form under the two integer rules.
 */
KARAT_API karat_status karat_convert_prepare(const karat_convert_params *params,
                                             const karat_tensor *x, const karat_tensor *y,
                                             karat_setup *setup);
KARAT_API karat_status karat_convert_prepare_fixed(const karat_convert_params *params,
                                                   const karat_tensor *x, const karat_tensor *y,
                                                   karat_setup *setup);

/*
 * C's cast of the stored values, whatever their quantization. To an integer, a float is cut towards
 * zero and saturates at 32 bits (64 for int64), NaN gives 0, and what does not fit y then wraps.
 */
KARAT_API karat_status karat_cast_prepare(const karat_tensor *x, const karat_tensor *y,
                                          karat_setup *setup);

/* Arrays of n floats, with no plan. y may be an input. */
KARAT_API void karat_add_f32(const float *a, const float *b, float *y, size_t n);
KARAT_API void karat_sub_f32(const float *a, const float *b, float *y, size_t n);
KARAT_API void karat_mul_f32(const float *a, const float *b, float *y, size_t n);
KARAT_API void karat_div_f32(const float *a, const float *b, float *y, size_t n);
KARAT_API void karat_neg_f32(const float *x, float *y, size_t n);
KARAT_API void karat_abs_f32(const float *x, float *y, size_t n);
KARAT_API void karat_sqrt_f32(const float *x, float *y, size_t n);

KARAT_END_DECLS

#endif
