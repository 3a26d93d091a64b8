/* Between float32 and int8 at a model's ends, without the codec of every dtype. */
#ifndef KARAT_PORTABLE_MAP_QUANTIZE_H
#define KARAT_PORTABLE_MAP_QUANTIZE_H

#include "backends/portable/codec.h"
#include "core/element.h"
#include "core/kernel.h"
#include <karat/base.h>

typedef struct karat_quantize_constants {
    karat_affine affine;
    size_t count;
} karat_quantize_constants;

karat_kernel karat_quantize_s8_portable, karat_dequantize_s8_portable;

KARAT_INLINE int32_t karat_quantize_fixed(karat_dtype dtype, karat_affine affine, float real) {
    const float steps = real / affine.scale;
    if (__builtin_isnan(steps)) {
        return affine.zero_point;
    }
    const float held = KARAT_CLAMP(steps, (float)(karat_fixed_lowest(dtype) - affine.zero_point),
                                   (float)(karat_fixed_highest(dtype) - affine.zero_point));
    return (int32_t)(held + __builtin_copysignf(KARAT_JUST_BELOW_HALF, held)) + affine.zero_point;
}

#endif
