#include "backends/armv7em/linear/packed_product.h"

void karat_transposed_packed_s8_armv7em(const void *constants, const void *const *inputs,
                                        void *const *outputs, void *scratch) {
    const karat_m4_packed_layer *plan = constants;
    const karat_fixed_layer *fixed = &plan->layer.fixed;
    const karat_geometry *geometry = &fixed->geometry;
    karat_m4_packed_product product = {
        {&plan->layer, karat_m4_widen_for_packed, 0, scratch, karat_m4_gemm_packed},
        plan->packed,
        0,
        geometry->outputs,
        geometry->outputs * geometry->columns.stride,
        fixed->y_zero_point,
        plan->nudges_sums,
    };
    const size_t slots = karat_round_up(geometry->outputs, KARAT_M4_PACKED_CONV_BLOCK);
    for (size_t row = 0; row < karat_m4_phases(&geometry->rows); row++) {
        const karat_m4_phase rows = karat_m4_phase_of(&geometry->rows, row);
        for (size_t column = 0; column < karat_m4_phases(&geometry->columns); column++) {
            const karat_m4_phase columns = karat_m4_phase_of(&geometry->columns, column);
            product.groups = rows.taps * columns.taps * karat_divide_up(geometry->inputs, 4);
            karat_m4_patch_phase(&product.patcher, &rows, &columns, inputs[0], outputs[0]);
            product.packed += slots * (product.groups + KARAT_M4_PACKED_CHANNEL_WORDS);
        }
    }
    karat_m4_activate(&plan->layer, outputs[0], sizeof(int8_t));
}
