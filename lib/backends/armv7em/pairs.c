/* prelu and squared_difference on int8, for the factors that ops/binary.c calls usual. */
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/scaler.h"
#include "backends/portable/map/fixed.h"

/* A factor of one half or more raises the value, and then rounds once. */
KARAT_INLINE void prelu_as(const karat_fixed_binary_params *params, const karat_strip *strip,
                           bool raises) {
    const karat_m4_scaler above =
        raises ? (karat_m4_scaler){(int32_t)((uint32_t)params->y.by.m << 1), params->y.by.shift}
               : karat_m4_scaler_for(params->y.by);
    const karat_m4_scaler below = karat_m4_scaler_for(params->b.by);
    const int32_t x_zero = params->a.zero_point;
    const int32_t alpha_zero = params->b.zero_point;
    const int32_t y_zero = params->y.zero_point;
    const int8_t *x = strip->in[0];
    const int8_t *alpha = strip->in[1];
    for (int8_t *y = strip->out, *const end = y + strip->n; y != end; alpha++) {
        const int32_t value = *x++ - x_zero;
        int32_t result = 0;
        if (value < 0) {
            result = karat_m4_add_scaled(y_zero, value * (*alpha - alpha_zero), below, false);
        } else if (raises) {
            const int32_t raised = value << above.power;
            result = karat_smmlar(raised, above.doubled, raised + y_zero);
        } else {
            result = karat_m4_add_scaled(y_zero, value, above, false);
        }
        *y++ = (int8_t)karat_m4_saturate(result, 1);
    }
}

static void prelu(const void *constants, const karat_strip *strip) {
    const karat_fixed_binary_params *const params = constants;
    if (params->y.by.shift >= 0) {
        prelu_as(params, strip, true);
    } else {
        prelu_as(params, strip, false);
    }
}

/* The input with the larger scale is halved exactly. The order of the two does not matter. */
static void square(const void *constants, const karat_strip *strip) {
    const karat_fixed_binary_params *const params = constants;
    const bool swaps = !karat_is_half(params->a.by);
    const karat_fixed_input *const coarse = swaps ? &params->b : &params->a;
    const karat_fixed_input *const fine = swaps ? &params->a : &params->b;
    const karat_m4_scaler to_common = karat_m4_scaler_for(fine->by);
    const karat_m4_scaler to_output = karat_m4_scaler_for(params->y.by);
    const int32_t coarse_zero = coarse->zero_point * 64;
    const int32_t fine_zero = fine->zero_point;
    const int32_t y_zero = params->y.zero_point;
    const int8_t *a = strip->in[swaps];
    const int8_t *b = strip->in[!swaps];
    for (int8_t *y = strip->out, *const end = y + strip->n; y != end;) {
        const int32_t gap = karat_m4_add_scaled(coarse_zero - *a++ * 64, (*b++ - fine_zero) * 128,
                                                to_common, false);
        *y++ =
            (int8_t)karat_m4_saturate(karat_m4_add_scaled(y_zero, gap * gap, to_output, false), 1);
    }
}

KARAT_MAP_KERNEL(karat_prelu_s8_armv7em, prelu, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_squared_difference_s8_armv7em, square, KARAT_ON_STORED)
