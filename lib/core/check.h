/* Validation that ops share. */
#ifndef KARAT_CORE_CHECK_H
#define KARAT_CORE_CHECK_H

#include <karat/quantize.h>

/* A parameter struct is there and holds at least the fields of its first release. */
#define KARAT_CHECK_PARAMS(params)                                                                 \
    ((params) == NULL                            ? KARAT_ERROR_NULL                                \
     : (params)->struct_size < sizeof(*(params)) ? KARAT_ERROR_STRUCT_SIZE                         \
                                                 : KARAT_OK)

/* Counts a negative axis from the end. */
karat_status karat_resolve_axis(int32_t axis, size_t rank, size_t *resolved);

/* y is valid and has this shape. */
karat_status karat_check_output(const karat_tensor *y, const karat_shape *shape);

/* The same dtype and quantization, per-channel entries and their axis (from the end) included. */
bool karat_tensors_alike(const karat_tensor *a, const karat_tensor *b);

/* Quantized int8, uint8 or int16: what the fixed-point forms take. */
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
