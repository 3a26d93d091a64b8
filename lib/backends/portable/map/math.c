/* The element-wise kernels that call lib/math. */
#include "backends/portable/map/real.h"
#include "math/circular.h"

static void elementary(const void *params, const karat_strip *strip) {
    const karat_real_params *const real = params;
    (real->op == KARAT_EXP   ? karat_exp_loop_for
     : real->op == KARAT_LOG ? karat_log_loop_for
     : real->op == KARAT_TANH
         ? karat_tanh_loop_for
         : karat_sigmoid_loop_for)(real->walk->isa)(strip->in[0], strip->out, strip->n);
}

static void gamma_family(const void *params, const karat_strip *strip) {
    const karat_real_params *const real = params;
    if (real->op == KARAT_LGAMMA) {
        karat_lgamma_loop_for(real->walk->isa)(strip->in[0], strip->out, strip->n);
    } else if (real->order == 0) {
        /* Not through polygamma's loop, which would add its own frame to the stack. */
        karat_digamma_loop_for(real->walk->isa)(strip->in[0], strip->out, strip->n);
    } else {
        karat_polygamma_loop_for(real->walk->isa)(real->order, strip->in[0], strip->out, strip->n);
    }
}

static void power(const void *params, const karat_strip *strip) {
    karat_pow_loop_for(karat_map_walk_of(params)->isa)(strip->in[0], strip->in[1], strip->out,
                                                       strip->n);
}

static void circular(const void *params, const karat_strip *strip) {
    const bool sine = ((const karat_real_params *)params)->op == KARAT_SIN;
    const float *const x = strip->in[0];
    float *const y = strip->out;
    for (size_t i = 0; i < strip->n; i++) {
        y[i] = sine ? karat_sine(x[i]) : karat_cosine(x[i]);
    }
}

KARAT_MAP_KERNEL(karat_math_f32_portable, elementary, KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_gamma_f32_portable, gamma_family, KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_power_f32_portable, power, KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_circular_f32_portable, circular, KARAT_ON_REAL)
