#include "backends/portable/functions/fixed.h"

/* The real value, with 8 bits behind the point. */
static int32_t in_256ths(const karat_fixed_input *input, karat_requantize rule, int32_t stored) {
    return karat_scale((stored - input->zero_point) * 256, input->by, rule);
}

static void compare(const void *params, const karat_strip *strip) {
    const karat_fixed_compare_params *const test = params;
    for (size_t i = 0; i < strip->n; i++) {
        const int32_t a = in_256ths(&test->a, test->rule, ((const int8_t *)strip->in[0])[i]);
        const int32_t b = in_256ths(&test->b, test->rule, ((const int8_t *)strip->in[1])[i]);
        ((uint8_t *)strip->out)[i] = test->truths >> ((a >= b) + (a > b)) & 1;
    }
}

KARAT_MAP_KERNEL(karat_compare_s8_portable, compare, karat_write_bits, KARAT_READS(NULL))
