/* Where a call takes another quantization than the model declares. */
#include "oracle/resolved.h"
#include "tflite/mapping.h"
#include <float.h>
#include <math.h>

void map_output_quantization(mapping *map, karat_dtype dtype, float scale, int32_t zero_point) {
    karat_tensor *y = &map->call->output;
    if (y->dtype != dtype || !karat_tensor_is_quantized(y)) {
        return;
    }
    if (fabsf(y->quantization.scale - scale) > scale / 1000 ||
        y->quantization.zero_point != zero_point) {
        map->node.quirk = "it writes one quantization, whatever the output declares";
    }
    y->quantization = (karat_quantization){.scale = scale, .zero_point = zero_point};
}

void map_first_channel(mapping *map, karat_tensor *x) {
    if (x->quantization.scales != NULL && tensor_count(x) > 0 && map->node.inexact == NULL) {
        map->node.quirk = "it takes the first channel's scale for every channel";
        x->quantization = (karat_quantization){.scale = tensor_scale_at(x, 0),
                                               .zero_point = tensor_zero_point_at(x, 0)};
    }
}

void map_limit(mapping *map, float limit) {
    const karat_tensor *y = &map->call->output;
    if (karat_tensor_is_quantized(y) && limit / y->quantization.scale >= 0x1p31F) {
        map->node.inexact = "the output's scale is so small that the activation's limit overflows";
    }
}

/* Returns whether a channel whose factor it lowers can have a sum other than 0. */
static bool lower_weight_scales(op_call *call, pool *memory) {
    karat_tensor *weights = &call->inputs[1];
    karat_quantization *quantization = &weights->quantization;
    const double factor = call_is_wide(call) ? 0x1.fp13 : 0x1p17;
    const float most = (float)fmin(
        factor * call->output.quantization.scale / call->inputs[0].quantization.scale, FLT_MAX);
    const karat_tensor *bias = call->input_count > 2 ? &call->inputs[2] : NULL;
    bool is_alive = weights->data == NULL || (bias != NULL && bias->data == NULL);
    for (size_t i = 0; i < tensor_count(weights) && !is_alive; i++) {
        is_alive = tensor_scale_at(weights, i) > most &&
                   tensor_get_integer(weights, i) != tensor_zero_point_at(weights, i);
    }
    const size_t channels =
        quantization->scales != NULL ? weights->shape.sizes[tensor_channel_axis(weights)] : 0;
    for (size_t i = 0; bias != NULL && i < tensor_count(bias) && !is_alive; i++) {
        is_alive = (i >= channels || quantization->scales[i] > most) && tensor_get(bias, i) != 0;
    }
    float *scales = channels > 0 ? pool_alloc(memory, channels, sizeof *scales) : NULL;
    for (size_t i = 0; i < channels; i++) {
        scales[i] = fminf(quantization->scales[i], most);
    }
    quantization->scales = scales;
    quantization->scale = fminf(quantization->scale, most);
    return is_alive;
}

bool map_saturating(mapping *map) {
    op_call *call = map->call;
    problem unused;
    bool is_alive = true;
    bool is_valid = false;
    if (!call_is_fixed(call) || !(call->output.quantization.scale > 0)) {
        return false;
    }
    if (call_has(call, HAS_WEIGHTS) && karat_tensor_check(&call->inputs[1]) == KARAT_OK) {
        is_alive = lower_weight_scales(call, map->memory);
        is_valid = call_resolve(call, &unused);
    }
    float *scale = &call->output.quantization.scale;
    while (!is_valid && !call_has(call, HAS_WEIGHTS) && *scale < 1) {
        *scale *= 2;
        is_valid = call_is_fixed(call) && call_resolve(call, &unused);
    }
    if (is_alive) {
        map->node.inexact = "the output's scale is so small that its shift overflows, where Karat "
                            "saturates";
    }
    return is_valid;
}
