#include "backends/armv7em/linear/packed_product.h"

void karat_conv_packed_s8_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    const karat_m4_packed_layer *plan = constants;
    const karat_fixed_layer *fixed = &plan->layer.fixed;
    const karat_geometry *geometry = &fixed->geometry;
    const int8_t *x = inputs[0];
    int8_t *y = outputs[0];
    karat_m4_packed_product product = {
        {&plan->layer, karat_m4_widen_for_packed, 0, scratch, karat_m4_gemm_packed},
        plan->packed,
        (geometry->depth + 3) / 4,
        geometry->group_outputs,
        geometry->outputs,
        fixed->y_zero_point,
        plan->nudges_sums,
    };
    const size_t group_words = karat_round_up(product.outputs, KARAT_M4_PACKED_CONV_BLOCK) *
                               (product.groups + KARAT_M4_PACKED_CHANNEL_WORDS);
    if (geometry->kind == KARAT_LINEAR_DENSE) {
        karat_m4_patch_rows(&product.patcher, x, y, geometry->batches);
    } else {
        for (size_t group = 0; group < geometry->groups; group++, product.packed += group_words) {
            karat_m4_patch_windows(&product.patcher, x + group * geometry->group_inputs,
                                   y + group * geometry->group_outputs);
        }
    }
    if (plan->layer.clamps_after) {
        karat_m4_clamp_s8(y, geometry->pixels * geometry->outputs, fixed->range);
    }
}
