#include "backends/portable/map/quantize.h"

void karat_quantize_s8_portable(const void *constants, const void *const *inputs,
                                void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_quantize_constants call = *(const karat_quantize_constants *)constants;
    const float *const x = inputs[0];
    int8_t *const y = outputs[0];
    for (size_t i = 0; i < call.count; i++) {
        y[i] = (int8_t)karat_quantize_fixed(KARAT_INT8, call.affine, x[i]);
    }
}

void karat_dequantize_s8_portable(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_quantize_constants call = *(const karat_quantize_constants *)constants;
    const int8_t *const x = inputs[0];
    float *const y = outputs[0];
#pragma GCC unroll 4
    for (size_t i = 0; i < call.count; i++) {
        y[i] = (float)(x[i] - call.affine.zero_point) * call.affine.scale;
    }
}
