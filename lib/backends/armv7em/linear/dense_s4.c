#include "backends/armv7em/linear/accumulators.h"
#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/int4.h"

void karat_dense_s4_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    (void)scratch;
    const karat_m4_layer *layer = constants;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t depth = geometry->depth;
    const int8_t *x = inputs[0];
    int8_t *y = outputs[0];
    karat_m4_accumulators acc;
    for (size_t row = 0; row < geometry->batches; row++, x += depth) {
        for (size_t first = 0; first < geometry->outputs; first += acc.count, y += acc.count) {
            karat_m4_begin_sums(layer, &acc, layer->channels + first, geometry->outputs - first);
            const karat_matrix matrix = {layer->fixed.weights, depth, depth, acc.count};
            karat_m4_matrix_times_s4(&matrix, first * depth, x, -layer->fixed.x_zero_point,
                                     acc.sums, acc.sums);
            karat_m4_finish_s8(layer, &acc, y);
        }
    }
    karat_m4_activate(layer, outputs[0], sizeof(int8_t));
}
