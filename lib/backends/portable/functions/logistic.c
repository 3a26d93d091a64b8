#include "backends/portable/functions/fixed.h"

static void sigmoid(const void *params, const karat_strip *strip) {
    const karat_sigmoid_input input = ((const karat_logistic_params *)params)->input;
    const int16_t *x = strip->in[0];
    for (int16_t *y = strip->out, *const end = y + strip->n; y != end;) {
        *y++ = (int16_t)karat_sigmoid_q15(karat_sigmoid_argument(input, *x++));
    }
}

static void hyperbolic_tangent(const void *params, const karat_strip *strip) {
    const karat_sigmoid_input input = ((const karat_logistic_params *)params)->input;
    const int16_t *x = strip->in[0];
    for (int16_t *y = strip->out, *const end = y + strip->n; y != end;) {
        *y++ = (int16_t)karat_tanh_q15(karat_sigmoid_argument(input, *x++));
    }
}

KARAT_MAP_KERNEL(karat_sigmoid_s16_portable, sigmoid, KARAT_ON_STORED)
KARAT_MAP_KERNEL(karat_tanh_s16_portable, hyperbolic_tangent, KARAT_ON_STORED)
