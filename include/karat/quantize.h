/* Activations and the rules that turn an accumulator into an output (docs/rounding.md). */
#ifndef KARAT_QUANTIZE_H
#define KARAT_QUANTIZE_H

#include <karat/tensor.h>

KARAT_BEGIN_DECLS

typedef int32_t karat_activation;

enum {
    KARAT_ACTIVATION_NONE = 0,
    KARAT_ACTIVATION_RELU = 1,
    KARAT_ACTIVATION_RELU6 = 2,
    KARAT_ACTIVATION_RELU_N1_TO_1 = 3,
};

/*
 * An op takes its fixed-point form when its output and all inputs but the bias are quantized int8,
 * uint8 or int16. Otherwise it ignores the rule: it decodes to float32, computes and encodes.
 */
typedef int32_t karat_requantize;

enum {
    KARAT_REQUANTIZE_DOUBLE_ROUNDING = 0, /* TFLite Micro, CMSIS-NN */
    KARAT_REQUANTIZE_SINGLE_ROUNDING = 1, /* the same, built for single rounding */
    KARAT_REQUANTIZE_FLOAT32 = 2,         /* XNNPACK; dense and convolutions only */
    KARAT_REQUANTIZE_FLOAT64 = 3,         /* dense and convolutions only */
    KARAT_REQUANTIZE_DEQUANTIZE = 4,      /* the real form */
};

/*
 * Some ops take their fixed-point form only when asked to. Asking changes nothing unless the
 * tensors are quantized, and is KARAT_ERROR_INTEGER_FORM if the form is not defined for them.
 */
typedef int32_t karat_arithmetic;

enum {
    KARAT_ARITHMETIC_REAL = 0,
    KARAT_ARITHMETIC_INTEGER = 1, /* TFLite Micro's */
};

/*
 * Multipliers worked out beforehand, for the two integer rules: an accumulator is scaled by
 * multiplier * 2^(shift - 31). A count is 0 (derive them from the scales), 1 or the number of
 * output channels. A multiplier is not negative, and a shift lies in -31..30.
 */
typedef struct karat_multipliers {
    const int32_t *multipliers;
    size_t multiplier_count;
    const int32_t *shifts;
    size_t shift_count;
} karat_multipliers;

KARAT_END_DECLS

#endif
