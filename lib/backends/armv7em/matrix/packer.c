#include "core/packer.h"
#include "backends/armv7em/kernels.h"
#include "backends/armv7em/linear/packed_plan.h"
#include "backends/armv7em/matrix/matrix.h"

static karat_weight_row row_of(const karat_tensor *weights, size_t row) {
    const size_t depth = weights->shape.sizes[1];
    return (karat_weight_row){(const int8_t *)weights->data + row * depth, 1, depth};
}

static size_t words(const karat_tensor *weights) {
    const size_t rows = weights->shape.sizes[0];
    bool packs = weights->shape.sizes[1] >= 4 && weights->data != NULL;
    for (size_t i = 0; packs && i < rows; i++) {
        const karat_weight_row row = row_of(weights, i);
        packs = karat_m4_can_pack(&row);
    }
    return packs ? karat_m4_packed_words(rows, weights->shape.sizes[1]) : 0;
}

static void pack(const karat_tensor *weights, const int32_t *bias, int32_t x_zero_point,
                 uint32_t *packed) {
    enum { BLOCK = KARAT_M4_PACKED_DENSE_BLOCK };
    const size_t block_words = karat_m4_packed_words(BLOCK, weights->shape.sizes[1]);
    for (size_t i = 0; i < weights->shape.sizes[0]; i++) {
        const karat_weight_row row = row_of(weights, i);
        uint32_t *const lane = packed + i / BLOCK * block_words + i % BLOCK;
        lane[block_words - BLOCK] = (bias != NULL ? (uint32_t)bias[i] : 0) +
                                    karat_m4_pack_row(&row, x_zero_point, true, lane, BLOCK);
    }
}

const karat_packer karat_m4_packer = {words, pack,
                                      KARAT_ARMV7EM_KERNEL(karat_lstm_packed_s8_armv7em),
                                      KARAT_ARMV7EM_KERNEL(karat_svdf_packed_s8_armv7em)};
