/* Validation that ops share. */
#ifndef KARAT_CORE_CHECK_H
#define KARAT_CORE_CHECK_H

#include <karat/quantize.h>

/* Whether the caller's parameter struct is long enough to have this field. */
#define KARAT_HAS_PARAM(params, field)                                                             \
    ((params)->struct_size >=                                                                      \
     offsetof(__typeof__(*(params)), field) + sizeof(__typeof__((params)->field)))

/* A parameter struct is there, and reaches the field that was its last when it was released. */
#define KARAT_CHECK_PARAMS(params, last)                                                           \
    ((params) == NULL                ? KARAT_ERROR_NULL                                            \
     : KARAT_HAS_PARAM(params, last) ? KARAT_OK                                                    \
                                     : KARAT_ERROR_STRUCT_SIZE)

/* A field that was added later, past the struct's earlier size: 0 for a caller without it. */
#define KARAT_PARAM(params, field) (KARAT_HAS_PARAM(params, field) ? (params)->field : 0)

/* Counts a negative axis from the end. */
karat_status karat_resolve_axis(int32_t axis, size_t rank, size_t *resolved);

/* y is valid and has this shape. */
karat_status karat_check_output(const karat_tensor *y, const karat_shape *shape);

/* The same dtype and quantization, per-channel entries and their axis (from the end) included. */
bool karat_tensors_alike(const karat_tensor *a, const karat_tensor *b);

/* A quantized integer of up to 16 bits: what the fixed-point forms take. */
bool karat_tensor_is_fixed(const karat_tensor *tensor);

static inline bool karat_is_per_channel(const karat_tensor *tensor) {
    return tensor->quantization.scales != NULL;
}

static inline size_t karat_element_count(const karat_tensor *tensor) {
    return karat_shape_product(&tensor->shape, 0, KARAT_MAX_RANK);
}

static inline float karat_channel_scale(const karat_quantization *quantization, size_t channel) {
    return quantization->scales != NULL ? quantization->scales[channel] : quantization->scale;
}

static inline int32_t karat_channel_zero_point(const karat_quantization *quantization,
                                               size_t channel) {
    return quantization->zero_points != NULL ? quantization->zero_points[channel]
                                             : quantization->zero_point;
}

/* Both are values of their enums. */
karat_status karat_check_rules(karat_activation activation, karat_requantize requantize);

static inline bool karat_is_integer_rule(karat_requantize rule) {
    return rule == KARAT_REQUANTIZE_DOUBLE_ROUNDING || rule == KARAT_REQUANTIZE_SINGLE_ROUNDING;
}

#endif
