/* Fixed-point convolutions on weights where they lie. */
#include "backends/armv7em/linear/product.h"

KARAT_INLINE void run(const karat_m4_layer *layer, const int8_t *x, int8_t *y, void *scratch,
                      size_t bytes) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    karat_m4_product product;
    karat_m4_product_open(&product, layer, scratch, bytes);
    for (size_t group = 0; group < geometry->groups; group++) {
        karat_m4_product_select(&product, group);
        karat_m4_patch_windows(&product.patcher, x + group * geometry->group_inputs * bytes,
                               y + group * geometry->group_outputs * bytes);
    }
    karat_m4_activate(layer, y, bytes);
}

void karat_conv_s8_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, sizeof(int8_t));
}

void karat_conv_s16_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, sizeof(int16_t));
}
