#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/int4.h"

void karat_depthwise_s4_armv7em(const void *constants, const void *const *inputs,
                                void *const *outputs, void *scratch) {
    const karat_m4_int4_layer *plan = constants;
    karat_m4_tiled_layer int8 = plan->int8;
    karat_fixed_layer *fixed = &int8.layer.fixed;
    int8_t *unpacked = karat_at(scratch, plan->int8_scratch_bytes);
    karat_m4_unpack_s4(unpacked, fixed->weights, 0,
                       fixed->geometry.depth * fixed->geometry.outputs);
    fixed->weights = unpacked;
    if (int8.tiling.is_3x3) {
        karat_depthwise_3x3_s8_armv7em(&int8, inputs, outputs, scratch);
    } else if (int8.tiling.most_height > 0) {
        karat_depthwise_s8_armv7em(&int8, inputs, outputs, scratch);
    } else {
        karat_depthwise_direct_s8_armv7em(&int8, inputs, outputs, scratch);
    }
}
