#include "format/list.h"
#include "format/literal.h"
#include "format/tensor_decode.h"
#include <math.h>

static bool read_scales(const node *at, pool *memory, karat_tensor *scales, problem *why) {
    *scales = (karat_tensor){.dtype = KARAT_FLOAT32};
    if (!list_read_flat(at, memory, scales, why)) {
        return false;
    }
    const float *values = scales->data;
    for (size_t i = 0, count = tensor_count(scales); i < count; i++) {
        if (!isfinite(values[i]) || values[i] <= 0) {
            return FAIL_IN(at, why, "a scale must be a finite float32 above 0, not %g", values[i]);
        }
    }
    return true;
}

static bool read_zero_points(const node *at, karat_dtype dtype, pool *memory, karat_tensor *points,
                             problem *why) {
    static const int32_t zero = 0;
    *points = (karat_tensor){.dtype = KARAT_INT32, .data = &zero};
    if (!at) {
        return true;
    }
    if (!list_read_flat(at, memory, points, why)) {
        return false;
    }
    const int32_t *values = points->data;
    for (size_t i = 0, count = tensor_count(points); i < count; i++) {
        if (values[i] < karat_dtype_lowest(dtype) || values[i] > karat_dtype_highest(dtype)) {
            return FAIL_IN(at, why, "%d is out of range for %s", values[i], dtype_names[dtype]);
        }
    }
    return true;
}

static bool set_per_tensor(const quantization_nodes *nodes, const karat_tensor *scales,
                           const karat_tensor *points, karat_tensor *tensor, problem *why) {
    if (tensor_count(scales) != 1 || tensor_count(points) != 1) {
        return FAIL_IN(tensor_count(scales) != 1 ? nodes->scale : nodes->zero_point, why,
                       "a list needs an `axis`, to say which index picks its entry");
    }
    tensor->quantization.scale = *(const float *)scales->data;
    tensor->quantization.zero_point = *(const int32_t *)points->data;
    return true;
}

static bool set_per_channel(const quantization_nodes *nodes, const karat_tensor *scales,
                            const karat_tensor *points, karat_tensor *tensor, problem *why) {
    const int64_t rank = (int64_t)tensor->shape.rank;
    int64_t axis = 0;
    if (rank == 0) {
        return FAIL_IN(nodes->axis, why, "a tensor of rank 0 has no axis");
    }
    if (!literal_integer(nodes->axis, -rank, rank - 1, &axis, why)) {
        return false;
    }
    axis += axis < 0 ? rank : 0;
    const size_t channels = tensor->shape.sizes[axis];
    const bool shared_point = points->shape.rank == 0;
    const bool scales_fit = tensor_count(scales) == channels;
    if (!scales_fit || (!shared_point && tensor_count(points) != channels)) {
        return FAIL_IN(scales_fit ? nodes->zero_point : nodes->scale, why,
                       "axis %d has size %zu and needs as many entries, not %zu", (int)axis,
                       channels, tensor_count(scales_fit ? points : scales));
    }
    tensor->quantization = (karat_quantization){
        .scales = scales->data,
        .zero_point = shared_point ? *(const int32_t *)points->data : 0,
        .zero_points = shared_point ? NULL : points->data,
        .axis = (int32_t)axis,
    };
    return true;
}

bool quantization_decode(const quantization_nodes *nodes, pool *memory, karat_tensor *tensor,
                         problem *why) {
    tensor->quantization = (karat_quantization){0};
    if (!nodes->scale) {
        int64_t point = 0;
        if (nodes->zero_point && (!literal_is_integer(nodes->zero_point, &point) || point != 0)) {
            return FAIL_IN(nodes->zero_point, why, "a zero point needs a `scale`");
        }
        return !nodes->axis || FAIL_IN(nodes->axis, why, "an axis needs a `scale` for each index");
    }
    if (!karat_dtype_is_integer(tensor->dtype)) {
        return FAIL_IN(nodes->scale, why, "only an integer dtype has a scale, and this is %s",
                       dtype_names[tensor->dtype]);
    }
    karat_tensor scales;
    karat_tensor points;
    return read_scales(nodes->scale, memory, &scales, why) &&
           read_zero_points(nodes->zero_point, tensor->dtype, memory, &points, why) &&
           (nodes->axis ? set_per_channel : set_per_tensor)(nodes, &scales, &points, tensor, why);
}
