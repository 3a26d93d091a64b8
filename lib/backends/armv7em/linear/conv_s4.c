#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/int4.h"
#include <karat/base.h>

void karat_conv_s4_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                           void *scratch) {
    const karat_m4_int4_layer *plan = constants;
    const karat_m4_layer *whole = &plan->int8.layer;
    const karat_geometry *geometry = &whole->fixed.geometry;
    karat_kernel *const kernel =
        geometry->kind == KARAT_LINEAR_DENSE ? karat_dense_s8_armv7em : karat_conv_s8_armv7em;
    int8_t *unpacked = karat_at(scratch, plan->int8_scratch_bytes);
    karat_m4_layer part = *whole;
    part.fixed.weights = unpacked;
    part.fixed.geometry.groups = 1;
    part.clamps_after = false;
    for (size_t first = 0; first < geometry->outputs; first += part.fixed.geometry.group_outputs) {
        const size_t left = geometry->group_outputs - first % geometry->group_outputs;
        const size_t count = KARAT_MIN(left, plan->channels_at_once);
        const void *x =
            (const int8_t *)inputs[0] + first / geometry->group_outputs * geometry->group_inputs;
        void *y = karat_at(outputs[0], first);
        karat_m4_unpack_s4(unpacked, whole->fixed.weights, first * geometry->depth,
                           count * geometry->depth);
        part.fixed.geometry.group_outputs = count;
        part.channels = whole->channels + first;
        kernel(&part, &x, &y, scratch);
    }
    karat_m4_activate(whole, outputs[0], sizeof(int8_t));
}
