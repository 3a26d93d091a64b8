#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/packed.h"

void karat_dense_parts_s8_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_m4_packed_layer *plan = constants;
    const karat_m4_layer *layer = &plan->layer;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const int8_t *x = inputs[0];
    int8_t *y = outputs[0];
    karat_m4_accumulators acc;
    int32_t sums[KARAT_M4_CHANNELS_AT_ONCE];
    for (size_t left = geometry->batches; left > 0; left--, x += geometry->depth) {
        karat_m4_packed_row part = {plan->packed, 0, 0, 0};
        for (size_t first = 0; first < geometry->outputs; first += acc.count, y += acc.count) {
            karat_m4_begin_sums(layer, &acc, layer->channels + first, geometry->outputs - first);
            part.outputs = karat_round_up(acc.count, KARAT_M4_PACKED_DENSE_BLOCK);
            for (size_t k = 0; k < geometry->depth; k += part.depth) {
                part.depth = karat_m4_packed_part(geometry->depth - k);
                karat_m4_gemv_packed_sums(&part, x + k, sums);
                part.packed += part.outputs * ((part.depth + 3) / 4 + 1);
                for (size_t i = 0; i < acc.count; i++) {
                    acc.sums[i] += (uint32_t)sums[i];
                }
            }
            karat_m4_finish_s8(layer, &acc, y);
        }
    }
    karat_m4_activate(layer, outputs[0], sizeof(int8_t));
}
