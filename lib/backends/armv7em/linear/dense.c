/* Fixed-point dense layers: rows in threes as patches, and the others one by one where they lie. */
#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/product.h"

/* Adds the products of `depth` elements of x to the accumulators. */
typedef void add_row(const karat_m4_layer *layer, karat_m4_accumulators *acc, const void *x,
                     const int8_t *weights, size_t depth);

/* What is added to each element of x. */
KARAT_INLINE int32_t x_offset(const karat_m4_layer *layer, size_t bytes) {
    return bytes == 1 ? -layer->fixed.x_zero_point : 0;
}

/* Two rows of four columns: their halves pair up along the depth. */
KARAT_INLINE void add_row_pair(uint32_t sums[4], uint32_t values, uint32_t upper, uint32_t lower) {
    const uint32_t left = karat_low_halves(upper, lower);
    const uint32_t right = karat_high_halves(upper, lower);
    sums[0] = karat_smlad(karat_even_bytes(left), values, sums[0]);
    sums[1] = karat_smlad(karat_odd_bytes(left), values, sums[1]);
    sums[2] = karat_smlad(karat_even_bytes(right), values, sums[2]);
    sums[3] = karat_smlad(karat_odd_bytes(right), values, sums[3]);
}

KARAT_INLINE void add_four_columns(size_t stride, uint32_t *totals, const int8_t *x,
                                   uint32_t offsets, const int8_t *weights, size_t groups,
                                   size_t bytes) {
    uint32_t sums[4] = {totals[0], totals[1], totals[2], totals[3]};
    for (const int8_t *end = x + groups * 4 * bytes; x != end; x += 4 * bytes) {
        const uint32_t word = karat_load_word(x);
        const uint32_t first = bytes == 1 ? karat_add_even_bytes(offsets, word) : word;
        const uint32_t second =
            bytes == 1 ? karat_add_odd_bytes(offsets, word) : karat_load_word(x + 4);
        /* int8 pairs elements 0 and 2, and int16 elements 0 and 1. */
        const size_t partner = bytes == 1 ? 2 * stride : stride;
        const int8_t *other = weights + (bytes == 1 ? stride : 2 * stride);
        add_row_pair(sums, first, karat_load_word(weights), karat_load_word(weights + partner));
        add_row_pair(sums, second, karat_load_word(other), karat_load_word(other + partner));
        weights += 4 * stride;
    }
    totals[0] = sums[0];
    totals[1] = sums[1];
    totals[2] = sums[2];
    totals[3] = sums[3];
}

/* For weights [K, N]. */
KARAT_INLINE void add_columns(const karat_m4_layer *layer, karat_m4_accumulators *acc,
                              const void *x, const int8_t *weights, size_t depth, size_t bytes) {
    const size_t stride = layer->fixed.geometry.outputs;
    const int32_t offset = x_offset(layer, bytes);
    const size_t blocked = acc->count - acc->count % 4;
    for (size_t i = 0; i < blocked; i += 4) {
        add_four_columns(stride, acc->sums + i, x, karat_both_halves(offset), weights + i,
                         depth / 4, bytes);
    }
    for (size_t i = depth % 4 == 0 ? blocked : 0; i < acc->count; i++) {
        uint32_t sum = acc->sums[i];
        for (size_t k = i < blocked ? depth - depth % 4 : 0; k < depth; k++) {
            sum += (uint32_t)((karat_m4_element(x, k, bytes) + offset) * weights[k * stride + i]);
        }
        acc->sums[i] = sum;
    }
}

static void add_rows_s8(const karat_m4_layer *layer, karat_m4_accumulators *acc, const void *x,
                        const int8_t *weights, size_t depth) {
    const karat_m4_matrix rows = {weights, layer->fixed.geometry.depth, depth, acc->count};
    karat_m4_add_rows_s8(&rows, x, -layer->fixed.x_zero_point, acc->sums, acc->sums);
}

static void add_rows_s16(const karat_m4_layer *layer, karat_m4_accumulators *acc, const void *x,
                         const int8_t *weights, size_t depth) {
    const karat_m4_matrix rows = {weights, layer->fixed.geometry.depth, depth, acc->count};
    karat_m4_add_rows_s16(&rows, x, acc->sums, acc->sums);
}

static void add_columns_s8(const karat_m4_layer *layer, karat_m4_accumulators *acc, const void *x,
                           const int8_t *weights, size_t depth) {
    add_columns(layer, acc, x, weights, depth, sizeof(int8_t));
}

static void add_columns_s16(const karat_m4_layer *layer, karat_m4_accumulators *acc, const void *x,
                            const int8_t *weights, size_t depth) {
    add_columns(layer, acc, x, weights, depth, sizeof(int16_t));
}

static KARAT_M4_COLD KARAT_NOINLINE void run_row(const karat_m4_layer *layer, const int8_t *x,
                                                 int8_t *y, add_row *add, karat_m4_finish *finish,
                                                 karat_m4_accumulators *acc) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t bytes = layer->bytes;
    const size_t most = layer->fixed.wide ? KARAT_M4_SAFE_DEPTH : geometry->depth;
    int64_t x_sum = 0;
    for (size_t k = 0; layer->has_weight_zero_points && k < geometry->depth; k++) {
        x_sum += karat_m4_element(x, k, bytes) + x_offset(layer, bytes);
    }
    for (size_t first = 0; first < geometry->group_outputs; first += KARAT_M4_CHANNELS_AT_ONCE) {
        karat_m4_begin_sums(layer, acc, layer->channels + first, geometry->group_outputs - first);
        for (size_t k = 0; k < geometry->depth; k += most) {
            if (k > 0) {
                karat_m4_carry_sums(acc);
            }
            add(layer, acc, x + k * bytes,
                (const int8_t *)layer->fixed.weights + first * geometry->weight_output_stride +
                    k * geometry->weight_depth_stride,
                KARAT_MIN(geometry->depth - k, most));
        }
        if (x_sum != 0) {
            karat_m4_center_sums(layer, acc, x_sum);
        }
        finish(layer, acc, y + first * bytes);
    }
}

static KARAT_NOINLINE void run_row_on_stack(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                                            add_row *add, karat_m4_finish *finish) {
    karat_m4_accumulators acc;
    run_row(layer, x, y, add, finish, &acc);
}

/* Outputs straight from the loop; `run` tells which layers can have that. */
KARAT_INLINE void run_quick_row(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                                size_t bytes) {
    const size_t depth = layer->fixed.geometry.depth;
    const size_t outputs = layer->fixed.geometry.group_outputs;
    size_t done = outputs - outputs % 4;
    const int8_t *weights = layer->fixed.weights;
    karat_m4_gemv_call call = {
        .weights = weights,
        .weight_stride = depth,
        .groups = depth / 4,
        .offsets = karat_both_halves(x_offset(layer, bytes)),
        .x = x,
        .out = y,
        .out_end = y + done * bytes,
        .channels = layer->channels,
        .zero_point = layer->fixed.y_zero_point,
        .single_rounding = layer->fixed.single_rounding,
    };
    if (done > 0) {
        (bytes == 1 ? karat_m4_gemv4_s8 : karat_m4_gemv4_s16)(&call);
    }
    for (; done < outputs; done += 2) {
        /* An odd channel pairs with the one before it, which is written again. */
        done = KARAT_MIN(done, outputs - 2);
        call.weights = weights + done * depth;
        call.out = y + done * bytes;
        call.out_end = y + (done + 2) * bytes;
        call.channels = layer->channels + done;
        (bytes == 1 ? karat_m4_gemv2_s8 : karat_m4_gemv2_s16)(&call);
    }
}

KARAT_INLINE void run(const karat_m4_layer *layer, const int8_t *x, int8_t *y, void *scratch,
                      size_t bytes) {
    const size_t depth = layer->fixed.geometry.depth;
    const size_t outputs = layer->fixed.geometry.outputs;
    const bool by_rows = layer->fixed.geometry.weight_depth_stride == 1;
    const bool quick = by_rows && layer->quick && !layer->has_weight_zero_points && depth > 0 &&
                       depth % 4 == 0 && layer->fixed.geometry.group_outputs > 1;
    const size_t rows = layer->fixed.geometry.batches;
    size_t row = scratch == NULL ? 0 : rows - rows % KARAT_M4_PIXELS;
    if (row > 0) {
        karat_m4_product product;
        karat_m4_product_open(&product, layer, scratch, bytes);
        karat_m4_product_select(&product, 0);
        karat_m4_patch_rows(&product.patcher, x, y, row);
    }
    add_row *const add = bytes == 1 ? (by_rows ? add_rows_s8 : add_columns_s8)
                                    : (by_rows ? add_rows_s16 : add_columns_s16);
    karat_m4_finish *const finish = bytes == 1 ? karat_m4_finish_s8 : karat_m4_finish_s16;
    for (; row < rows; row++) {
        const int8_t *from = x + row * depth * bytes;
        int8_t *to = y + row * outputs * bytes;
        if (quick) {
            run_quick_row(layer, from, to, bytes);
        } else if (scratch != NULL) {
            run_row(layer, from, to, add, finish, scratch);
        } else {
            run_row_on_stack(layer, from, to, add, finish);
        }
    }
    karat_m4_activate(layer, y, bytes);
}

void karat_dense_s8_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                            void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, sizeof(int8_t));
}

void karat_dense_s16_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    run(constants, inputs[0], outputs[0], scratch, sizeof(int16_t));
}
