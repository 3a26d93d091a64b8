#include "backends/armv7em/linear/packed.h"

void karat_dense_packed_s8_armv7em(const void *constants, const void *const *inputs,
                                   void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_m4_packed_layer *plan = constants;
    const karat_fixed_layer *fixed = &plan->layer.fixed;
    const karat_geometry *geometry = &fixed->geometry;
    const karat_m4_packed_row row = {plan->packed, geometry->depth, geometry->outputs,
                                     fixed->y_zero_point};
    const int8_t *x = inputs[0];
    int8_t *y = outputs[0];
    for (size_t left = geometry->batches; left > 0; left--, x += row.depth, y += row.outputs) {
        karat_m4_gemv_packed(&row, x, y);
    }
    if (plan->layer.clamps_after) {
        karat_m4_clamp_s8(outputs[0], geometry->batches * row.outputs, fixed->range);
    }
}
