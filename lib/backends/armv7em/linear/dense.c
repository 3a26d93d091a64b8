/* Fixed-point dense layers: rows in threes as patches, and the others one by one where they lie. */
#include "backends/armv7em/linear/gemv.h"
#include "backends/armv7em/linear/product.h"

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
                                   const int8_t *weights, size_t groups, size_t bytes) {
    uint32_t sums[4] = {totals[0], totals[1], totals[2], totals[3]};
    for (const int8_t *end = x + groups * 4 * bytes; x != end; x += 4 * bytes) {
        const uint32_t word = karat_load_word(x);
        const uint32_t first = bytes == 1 ? karat_even_bytes(word) : word;
        const uint32_t second = bytes == 1 ? karat_odd_bytes(word) : karat_load_word(x + 4);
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

/* For weights [K, N], whose `rows` lie side by side and whose `stride` is along the depth. */
KARAT_INLINE void add_columns(const karat_matrix *matrix, const void *x, uint32_t *sums,
                              size_t bytes) {
    const int8_t *weights = matrix->data;
    const size_t stride = matrix->stride;
    const size_t depth = matrix->depth;
    const size_t count = matrix->rows;
    const size_t blocked = count - count % 4;
    for (size_t i = 0; i < blocked; i += 4) {
        add_four_columns(stride, sums + i, x, weights + i, depth / 4, bytes);
    }
    for (size_t i = depth % 4 == 0 ? blocked : 0; i < count; i++) {
        uint32_t sum = sums[i];
        for (size_t k = i < blocked ? depth - depth % 4 : 0; k < depth; k++) {
            sum += (uint32_t)(karat_m4_element(x, k, bytes) * weights[k * stride + i]);
        }
        sums[i] = sum;
    }
}

static KARAT_NOINLINE void add_columns_s8(const karat_matrix *matrix, const void *x,
                                          uint32_t *sums) {
    add_columns(matrix, x, sums, sizeof(int8_t));
}

static KARAT_NOINLINE void add_columns_s16(const karat_matrix *matrix, const void *x,
                                           uint32_t *sums) {
    add_columns(matrix, x, sums, sizeof(int16_t));
}

/* Adds the products of `depth` elements of x, and of the weights from `weight` on. */
KARAT_INLINE void add_products(const karat_m4_layer *layer, karat_m4_accumulators *acc,
                               const void *x, size_t weight, size_t depth, size_t bytes) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    const bool by_rows = geometry->weight_depth_stride == 1;
    const karat_matrix part = {(const int8_t *)layer->fixed.weights + weight,
                               by_rows ? geometry->depth : geometry->outputs, depth, acc->count};
    if (!by_rows) {
        (bytes == 1 ? add_columns_s8 : add_columns_s16)(&part, x, acc->sums);
    } else if (bytes == 1) {
        karat_m4_matrix_times_s8(&part, x, x_offset(layer, bytes), acc->sums, acc->sums);
    } else {
        karat_m4_matrix_times_s16(&part, x, acc->sums, acc->sums);
    }
}

KARAT_INLINE void run_row(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                          karat_m4_accumulators *acc, size_t bytes) {
    const karat_geometry *geometry = &layer->fixed.geometry;
    int64_t x_sum = 0;
    if (layer->has_weight_zero_points) {
        for (size_t k = 0; k < geometry->depth; k++) {
            x_sum += karat_m4_element(x, k, bytes) + x_offset(layer, bytes);
        }
    }
    for (size_t first = 0; first < geometry->group_outputs; first += KARAT_M4_CHANNELS_AT_ONCE) {
        karat_m4_begin_sums(layer, acc, layer->channels + first, geometry->group_outputs - first);
        for (size_t k = 0;; k += KARAT_M4_SAFE_DEPTH) {
            const size_t left = geometry->depth - k;
            const bool carries = bytes == 2 && layer->fixed.wide && left > KARAT_M4_SAFE_DEPTH;
            add_products(layer, acc, x + k * bytes,
                         first * geometry->weight_output_stride + k * geometry->weight_depth_stride,
                         carries ? KARAT_M4_SAFE_DEPTH : left, bytes);
            if (!carries) {
                break;
            }
            karat_m4_carry_sums(acc);
        }
        if (x_sum != 0) {
            karat_m4_center_sums(layer, acc, x_sum);
        }
        (bytes == 1 ? karat_m4_finish_s8 : karat_m4_finish_s16)(layer, acc, y + first * bytes);
    }
}

typedef void row_kernel(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                        karat_m4_accumulators *acc);

static void run_row_s8(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                       karat_m4_accumulators *acc) {
    run_row(layer, x, y, acc, sizeof(int8_t));
}

static void run_row_s16(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                        karat_m4_accumulators *acc) {
    run_row(layer, x, y, acc, sizeof(int16_t));
}

/* By itself, so that a layer with scratch takes no stack for them. */
static KARAT_NOINLINE void with_own_accumulators(const karat_m4_layer *layer, const int8_t *x,
                                                 int8_t *y, row_kernel *kernel) {
    karat_m4_accumulators acc;
    kernel(layer, x, y, &acc);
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
    row_kernel *const kernel = bytes == 1 ? run_row_s8 : run_row_s16;
    for (; row < rows; row++) {
        const int8_t *from = x + row * depth * bytes;
        int8_t *to = y + row * outputs * bytes;
        if (quick) {
            run_quick_row(layer, from, to, bytes);
        } else if (scratch != NULL) {
            kernel(layer, from, to, scratch);
        } else {
            with_own_accumulators(layer, from, to, kernel);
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
