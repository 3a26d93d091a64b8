/* Fixed-point transposed convolutions on weights where they lie. */
#include "backends/armv7em/linear/product.h"

/* Each phase has its own weights, and so its own share of an int16 zero point in the bias. */
static void fold_phase(karat_m4_product *product, const karat_m4_layer *layer,
                       karat_m4_channel *folded) {
    const karat_m4_gemm_call *call = &product->call;
    for (size_t o = 0; o < layer->fixed.geometry.group_outputs; o++) {
        folded[o] = call->channels[o];
        for (size_t piece = 0; piece < product->rows * product->columns; piece++) {
            const size_t at = piece / product->columns * product->row_step +
                              piece % product->columns * product->column_step;
            karat_m4_fold(
                layer, &folded[o],
                (karat_weight_row){call->weights, o * call->weight_stride + at, 1, call->depth});
        }
    }
    product->call.channels = folded;
}

static void select_phase(karat_m4_product *product, size_t group, const karat_m4_phase *rows,
                         const karat_m4_phase *columns) {
    const karat_m4_layer *layer = product->patcher.layer;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t depth = geometry->group_inputs;
    karat_m4_product_select(product, group);
    if (depth != geometry->depth || rows->taps * columns->taps == 0) {
        product->patcher.multiply = karat_m4_multiply_pieces;
    }
    product->call.out_stride *= geometry->columns.stride;
    product->call.depth = depth;
    product->call.weights +=
        (rows->first_tap * geometry->columns.taps + columns->first_tap) * depth;
    product->rows = rows->taps;
    product->columns = columns->taps;
    product->row_step = geometry->rows.stride * geometry->columns.taps * depth;
    product->column_step = geometry->columns.stride * depth;
    if (layer->bytes == 2 && layer->fixed.x_zero_point != 0) {
        /* Behind the patches and a pixel of padding. */
        void *folded = product->patcher.patches + karat_m4_phase_words(geometry) + (depth + 1) / 2;
        fold_phase(product, layer, folded);
    }
}

KARAT_INLINE void run(const karat_m4_layer *layer, const int8_t *x, int8_t *y, void *scratch,
                      size_t bytes) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    karat_m4_product product;
    karat_m4_product_open(&product, layer, scratch, bytes);
    for (size_t group = 0; group < geometry->groups; group++) {
        for (size_t row = 0; row < karat_m4_phases(&geometry->rows); row++) {
            const karat_m4_phase rows = karat_m4_phase_of(&geometry->rows, row);
            for (size_t column = 0; column < karat_m4_phases(&geometry->columns); column++) {
                const karat_m4_phase columns = karat_m4_phase_of(&geometry->columns, column);
                select_phase(&product, group, &rows, &columns);
                karat_m4_patch_phase(&product.patcher, &rows, &columns,
                                     x + group * geometry->group_inputs * bytes,
                                     y + group * geometry->group_outputs * bytes);
            }
        }
    }
    karat_m4_activate(layer, y, bytes);
}

void karat_transposed_s8_armv7em(const void *constants, const void *const *inputs,
                                 void *const *outputs, void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, sizeof(int8_t));
}

void karat_transposed_s16_armv7em(const void *constants, const void *const *inputs,
                                  void *const *outputs, void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, sizeof(int16_t));
}
