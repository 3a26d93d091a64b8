/* Fixed-point layers under the float32 and the float64 rule. */
#include "backends/portable/linear/driver.h"

/* Beyond every output's range, and small enough for the roundings below. */
#define FAR 0x1p20F

static int32_t round_to_even(float x) {
    const float no_fraction = 0x1.8p23F;
    return (int32_t)((KARAT_CLAMP(x, -FAR, FAR) + no_fraction) - no_fraction);
}

static int32_t round_away(double x) {
    const int32_t halves = (int32_t)(KARAT_CLAMP(x, (double)-FAR, (double)FAR) * 2);
    return halves - halves / 2;
}

KARAT_INLINE int32_t scale(const karat_portable_fixed *plan, size_t channel, int64_t accumulator) {
    const size_t at = channel * plan->factor_step;
    return plan->factors_f32 != NULL ? round_to_even((float)accumulator * plan->factors_f32[at])
                                     : round_away((double)accumulator * plan->factors_f64[at]);
}

static void finish(const void *constants, karat_tile *tile, void *y) {
    const karat_portable_fixed *plan = constants;
    karat_finish_fixed(plan, tile, plan->y_dtype, y, scale);
}

void karat_linear_float_rule_portable(const void *constants, const void *const *inputs,
                                      void *const *outputs, void *scratch) {
    static const karat_linear_steps steps = {0, karat_read_fixed, karat_start_fixed,
                                             karat_add_fixed, finish};
    const karat_portable_fixed *plan = constants;
    karat_linear_drive(&steps, plan, plan->threads, inputs[0], outputs[0], scratch);
}
