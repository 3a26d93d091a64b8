#include "core/check.h"
#include "core/float.h"
#include "core/size.h"

size_t karat_dtype_bits(karat_dtype dtype) {
    static const uint8_t bits[] = {
        [KARAT_FLOAT32] = 32, [KARAT_FLOAT16] = 16, [KARAT_BFLOAT16] = 16, [KARAT_INT8] = 8,
        [KARAT_UINT8] = 8,    [KARAT_INT16] = 16,   [KARAT_INT32] = 32,    [KARAT_INT64] = 64,
        [KARAT_BOOL] = 8,     [KARAT_BIT] = 1,      [KARAT_INT4] = 4,
    };
    return (size_t)dtype < KARAT_COUNT_OF(bits) ? bits[dtype] : 0;
}

bool karat_dtype_is_float(karat_dtype dtype) {
    return dtype >= KARAT_FLOAT32 && dtype <= KARAT_BFLOAT16;
}

bool karat_dtype_is_integer(karat_dtype dtype) {
    return (dtype >= KARAT_INT8 && dtype <= KARAT_INT64) || dtype == KARAT_INT4;
}

int64_t karat_dtype_lowest(karat_dtype dtype) {
    const bool is_signed = karat_dtype_is_integer(dtype) && dtype != KARAT_UINT8;
    return is_signed ? -karat_dtype_highest(dtype) - 1 : 0;
}

int64_t karat_dtype_highest(karat_dtype dtype) {
    static const int64_t highest[] = {
        [KARAT_INT8] = INT8_MAX,   [KARAT_UINT8] = UINT8_MAX, [KARAT_INT16] = INT16_MAX,
        [KARAT_INT32] = INT32_MAX, [KARAT_INT64] = INT64_MAX, [KARAT_BOOL] = 1,
        [KARAT_BIT] = 1,           [KARAT_INT4] = 7,
    };
    return (size_t)dtype < KARAT_COUNT_OF(highest) ? highest[dtype] : 0;
}

/* By their bits, so that firmware without an FPU links no float comparison. */
static bool is_zero(float scale) {
    return karat_float_bits(scale) << 1 == 0;
}

static bool is_positive_and_finite(float scale) {
    return karat_float_bits(scale) - 1 < karat_float_bits(KARAT_INFINITY) - 1;
}

bool karat_tensor_is_quantized(const karat_tensor *tensor) {
    return karat_is_per_channel(tensor) || !is_zero(tensor->quantization.scale);
}

static karat_status check_quantization(const karat_tensor *tensor) {
    const karat_quantization *quantization = &tensor->quantization;
    if (quantization->zero_points != NULL && !karat_is_per_channel(tensor)) {
        return KARAT_ERROR_ZERO_POINT;
    }
    if (!karat_tensor_is_quantized(tensor)) {
        return quantization->zero_point == 0 ? KARAT_OK : KARAT_ERROR_ZERO_POINT;
    }
    if (!karat_dtype_is_integer(tensor->dtype)) {
        return KARAT_ERROR_SCALE;
    }
    size_t channels = 1;
    if (karat_is_per_channel(tensor)) {
        size_t axis = 0;
        KARAT_TRY(karat_resolve_axis(quantization->axis, tensor->shape.rank, &axis));
        channels = tensor->shape.sizes[axis];
    }
    const int64_t lowest = karat_dtype_lowest(tensor->dtype);
    const int64_t highest = karat_dtype_highest(tensor->dtype);
    for (size_t channel = 0; channel < channels; channel++) {
        if (!is_positive_and_finite(karat_channel_scale(quantization, channel))) {
            return KARAT_ERROR_SCALE;
        }
        const int32_t zero_point = karat_channel_zero_point(quantization, channel);
        if (zero_point < lowest || zero_point > highest) {
            return KARAT_ERROR_ZERO_POINT;
        }
    }
    return KARAT_OK;
}

karat_status karat_weights_check(const karat_tensor *tensor) {
    if (tensor == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (karat_dtype_bits(tensor->dtype) == 0) {
        return KARAT_ERROR_DTYPE;
    }
    size_t count = 0;
    KARAT_TRY(karat_shape_count(&tensor->shape, &count));
    /* Any element's offset then fits a ptrdiff_t, in any dtype. */
    if (count > PTRDIFF_MAX / sizeof(int64_t)) {
        return KARAT_ERROR_TOO_LARGE;
    }
    return check_quantization(tensor);
}

karat_status karat_tensor_check(const karat_tensor *tensor) {
    return tensor != NULL && tensor->dtype == KARAT_INT4 ? KARAT_ERROR_DTYPE
                                                         : karat_weights_check(tensor);
}

size_t karat_tensor_bytes(const karat_tensor *tensor) {
    const size_t count = karat_element_count(tensor);
    const size_t bits = karat_dtype_bits(tensor->dtype);
    return bits < 8 ? (count * bits + 7) / 8 : count * (bits / 8);
}
