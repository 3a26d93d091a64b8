#include "backends/portable/codec.h"
#include "core/check.h"

karat_codec karat_codec_for(const karat_tensor *tensor, karat_isa isa) {
    karat_codec codec = {
        .dtype = tensor->dtype,
        .isa = isa,
        .quantization = tensor->quantization,
        .count = karat_element_count(tensor),
        .channels = 1,
        .channel_stride = 1,
    };
    size_t axis = 0;
    if (!karat_tensor_is_quantized(tensor)) {
        codec.quantization = (karat_quantization){.scale = 1.0F};
    } else if (karat_is_per_channel(tensor) &&
               karat_resolve_axis(tensor->quantization.axis, tensor->shape.rank, &axis) ==
                   KARAT_OK) {
        codec.channels = tensor->shape.sizes[axis];
        codec.channel_stride = karat_shape_product(&tensor->shape, axis + 1, KARAT_MAX_RANK);
    }
    return codec;
}
