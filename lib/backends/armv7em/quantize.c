/* float32 to int8. VDIV takes 14 cycles, so this divides only where a product is close to a tie. */
#include "backends/portable/map/quantize.h"
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"

#ifdef __ARM_FP

/*
 * In 4096ths of a step. A product that does not saturate is within 256 * 3 / 2^24 of the quotient,
 * which is under one of them, and the conversion drops up to one more.
 */
enum { STEP = 4096, DOUBT = 4 };

/* For an x that is not NaN. The conversion and the sum saturate, so nothing is clamped first. */
KARAT_INLINE int32_t by_division(float x, karat_affine affine) {
    const float quotient = x / affine.scale;
    float nudged = quotient + (quotient < 0 ? -KARAT_JUST_BELOW_HALF : KARAT_JUST_BELOW_HALF);
    int32_t steps;
    __asm__("vcvt.s32.f32 %1, %1\n\tvmov %0, %1\n\tqadd %0, %0, %2"
            : "=&r"(steps), "+t"(nudged)
            : "r"(affine.zero_point));
    return steps;
}

static void quantize(const karat_quantize_constants *call, const float *x, int8_t *y) {
    const karat_affine affine = call->affine;
    const float inverse = 1.0F / affine.scale;
    const int32_t start = affine.zero_point * STEP + STEP / 2 + DOUBT;
    for (const float *end = x + call->count; x != end; x++) {
        float product = *x * inverse;
        int32_t steps;
        /* Both saturate, and NaN becomes 0. */
        __asm__("vcvt.s32.f32 %1, %1, #12\n\tvmov %0, %1\n\tqadd %0, %0, %2"
                : "=&r"(steps), "+t"(product)
                : "r"(start));
        const bool sure = (steps & (STEP - 2 * DOUBT)) != 0;
        *y++ = (int8_t)karat_m4_saturate(
            __builtin_expect(sure, true) ? steps >> 12 : by_division(*x, affine), 1);
    }
}

#endif

void karat_quantize_s8_armv7em(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
#ifdef __ARM_FP
    const karat_quantize_constants *const call = constants;
    /* Beyond these, the inverse is not a normal number. */
    if (call->affine.scale > 0x1p-126F && call->affine.scale < 0x1p126F) {
        quantize(call, inputs[0], outputs[0]);
        return;
    }
#endif
    karat_quantize_s8_portable(constants, inputs, outputs, scratch);
}
