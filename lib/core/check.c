#include "core/check.h"
#include "core/float.h"

karat_status karat_resolve_axis(int32_t axis, size_t rank, size_t *resolved) {
    const size_t from_front = axis < 0 ? rank + (size_t)axis : (size_t)axis;
    if (from_front >= rank) {
        return KARAT_ERROR_AXIS;
    }
    *resolved = from_front;
    return KARAT_OK;
}

karat_status karat_check_output(const karat_tensor *y, const karat_shape *shape) {
    KARAT_TRY(karat_tensor_check(y));
    return karat_shape_equal(&y->shape, shape) ? KARAT_OK : KARAT_ERROR_OUTPUT_SHAPE;
}

/* For a valid per-channel tensor: 1 for its last axis. */
static size_t channel_axis_from_end(const karat_tensor *tensor) {
    const int32_t axis = tensor->quantization.axis;
    return axis < 0 ? (size_t)-axis : tensor->shape.rank - (size_t)axis;
}

static size_t channel_count(const karat_tensor *tensor) {
    return karat_is_per_channel(tensor)
               ? tensor->shape.sizes[tensor->shape.rank - channel_axis_from_end(tensor)]
               : 1;
}

bool karat_tensors_alike(const karat_tensor *a, const karat_tensor *b) {
    const size_t channels = channel_count(a);
    bool alike = a->dtype == b->dtype && karat_is_per_channel(a) == karat_is_per_channel(b) &&
                 channels == channel_count(b) &&
                 (!karat_is_per_channel(a) || channel_axis_from_end(a) == channel_axis_from_end(b));
    for (size_t i = 0; alike && i < channels; i++) {
        alike =
            karat_channel_scale(&a->quantization, i) == karat_channel_scale(&b->quantization, i) &&
            karat_channel_zero_point(&a->quantization, i) ==
                karat_channel_zero_point(&b->quantization, i);
    }
    return alike;
}

bool karat_tensor_is_fixed(const karat_tensor *tensor) {
    return karat_dtype_is_integer(tensor->dtype) && karat_dtype_bits(tensor->dtype) <= 16 &&
           karat_tensor_is_quantized(tensor);
}

karat_status karat_check_rules(karat_activation activation, karat_requantize requantize) {
    const bool known = (uint32_t)activation <= KARAT_ACTIVATION_RELU_N1_TO_1 &&
                       (uint32_t)requantize <= KARAT_REQUANTIZE_DEQUANTIZE;
    return known ? KARAT_OK : KARAT_ERROR_PARAMETER;
}
