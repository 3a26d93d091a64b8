/* An LSTM's products with weights that are read where they lie. */
#include "backends/portable/recurrent/lstm.h"

static const uint32_t zeros[KARAT_MATRIX_ROWS];

static karat_matrix rows_of(const karat_lstm_constants *lstm, size_t side, size_t gate,
                            size_t first, size_t count) {
    const size_t depth = side == KARAT_OF_X ? lstm->sizes.features : lstm->sizes.units;
    return (karat_matrix){lstm->products[side][gate].weights + first * depth, depth, depth, count};
}

void karat_lstm_gates_s8(const karat_lstm_constants *lstm, const void *const *vectors, size_t first,
                         size_t count, karat_lstm_work *work, karat_matrix_s8_loop *loop) {
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        for (size_t side = 0; side < 2; side++) {
            const karat_matrix rows = rows_of(lstm, side, gate, first, count);
            const int32_t *const bias = lstm->products[side][gate].bias;
            loop(&rows, vectors[side], lstm->offsets[side],
                 bias != NULL ? (const uint32_t *)bias + first : zeros, work->sums[side]);
        }
        karat_lstm_join(lstm, gate, count, work);
    }
}

void karat_lstm_gates_s16(const karat_lstm_constants *lstm, const void *const *vectors,
                          size_t first, size_t count, karat_lstm_work *work,
                          karat_matrix_s16_loop *loop) {
    /* So many products of an int8 and an int16 fit 32 bits together. */
    enum { SAFE_DEPTH = 256 };
    for (size_t gate = 0; gate < KARAT_GATES; gate++) {
        for (size_t side = 0; side < 2; side++) {
            const karat_lstm_product *const product = &lstm->products[side][gate];
            const karat_matrix rows = rows_of(lstm, side, gate, first, count);
            uint64_t totals[KARAT_MATRIX_ROWS];
            for (size_t i = 0; i < count; i++) {
                totals[i] = product->wide_bias ? (uint64_t)product->wide_bias[first + i] : 0;
            }
            for (size_t k = 0; k < rows.depth; k += SAFE_DEPTH) {
                const karat_matrix part = {(const int8_t *)rows.data + k, rows.stride,
                                           KARAT_MIN(rows.depth - k, (size_t)SAFE_DEPTH), count};
                loop(&part, (const int16_t *)vectors[side] + k, zeros, work->sums[0]);
                for (size_t i = 0; i < count; i++) {
                    totals[i] += (uint64_t)(int32_t)work->sums[0][i];
                }
            }
            for (size_t i = 0; i < count; i++) {
                const int32_t scaled =
                    karat_saturate_s16(karat_scale_wide((int64_t)totals[i], product->wide));
                const int32_t before = side == KARAT_OF_X ? 0 : work->gates[gate][i];
                work->gates[gate][i] = (int16_t)karat_saturate_s16(before + scaled);
            }
        }
    }
}
