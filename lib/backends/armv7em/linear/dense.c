/* Fixed-point dense layers: rows in threes as patches, and the others one by one where they lie. */
#include "backends/armv7em/linear/linear.h"
#include "backends/armv7em/linear/patches.h"

/* The assembly knows this layout. */
typedef struct gemv_call {
    const int8_t *weights;
    size_t weight_stride;
    const void *x;
    size_t groups; /* of four elements; at least 1 */
    void *out;
    const void *out_end;
    const karat_m4_channel *channels; /* of a quick layer; without them, `out` is sums to add to */
    int32_t zero_point;
    uint32_t single_rounding;
} gemv_call;

/* Four, or two, rows of weights at a time. */
typedef void gemv(const gemv_call *call);
gemv karat_m4_gemv4_s8, karat_m4_gemv2_s8, karat_m4_gemv4_s16, karat_m4_gemv2_s16;

/* Adds the products of `depth` elements of x to a tally. */
typedef void add_row(const karat_m4_layer *layer, karat_m4_tally *tally, const void *x,
                     const int8_t *weights, size_t depth);

/* For weights [N, K]. */
KARAT_INLINE void add_rows(size_t stride, karat_m4_tally *tally, const void *x,
                           const int8_t *weights, size_t depth, size_t bytes) {
    gemv *const four = bytes == 1 ? karat_m4_gemv4_s8 : karat_m4_gemv4_s16;
    gemv *const two = bytes == 1 ? karat_m4_gemv2_s8 : karat_m4_gemv2_s16;
    const size_t count = tally->count;
    if (depth >= 4) {
        size_t done = count - count % 4;
        gemv_call call = {weights, stride, x, depth / 4, tally->sums, tally->sums + done,
                          NULL,    0,      0};
        if (done > 0) {
            four(&call);
        }
        for (; done < count; done += 2) {
            /* An odd row pairs with itself, and the spare sum is dropped. */
            call.weights = weights + done * stride;
            call.weight_stride = count - done == 1 ? 0 : stride;
            call.out = tally->sums + done;
            call.out_end = tally->sums + done + 2;
            two(&call);
        }
    }
    for (size_t k = depth - depth % 4; k < depth; k++) {
        const int32_t value = karat_m4_element(x, k, bytes);
        for (size_t i = 0; i < count; i++) {
            tally->sums[i] += (uint32_t)(value * weights[i * stride + k]);
        }
    }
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

/* For weights [K, N]. */
KARAT_INLINE void add_columns(size_t stride, karat_m4_tally *tally, const void *x,
                              const int8_t *weights, size_t depth, size_t bytes) {
    const size_t blocked = tally->count - tally->count % 4;
    for (size_t i = 0; i < blocked; i += 4) {
        add_four_columns(stride, tally->sums + i, x, weights + i, depth / 4, bytes);
    }
    for (size_t i = depth % 4 == 0 ? blocked : 0; i < tally->count; i++) {
        uint32_t sum = tally->sums[i];
        for (size_t k = i < blocked ? depth - depth % 4 : 0; k < depth; k++) {
            sum += (uint32_t)(karat_m4_element(x, k, bytes) * weights[k * stride + i]);
        }
        tally->sums[i] = sum;
    }
}

static void add_rows_s8(const karat_m4_layer *layer, karat_m4_tally *tally, const void *x,
                        const int8_t *weights, size_t depth) {
    add_rows(layer->geometry.depth, tally, x, weights, depth, sizeof(int8_t));
}

static void add_rows_s16(const karat_m4_layer *layer, karat_m4_tally *tally, const void *x,
                         const int8_t *weights, size_t depth) {
    add_rows(layer->geometry.depth, tally, x, weights, depth, sizeof(int16_t));
}

static void add_columns_s8(const karat_m4_layer *layer, karat_m4_tally *tally, const void *x,
                           const int8_t *weights, size_t depth) {
    add_columns(layer->geometry.outputs, tally, x, weights, depth, sizeof(int8_t));
}

static void add_columns_s16(const karat_m4_layer *layer, karat_m4_tally *tally, const void *x,
                            const int8_t *weights, size_t depth) {
    add_columns(layer->geometry.outputs, tally, x, weights, depth, sizeof(int16_t));
}

static int64_t sum_row(const void *x, size_t depth, size_t bytes) {
    int64_t sum = 0;
    for (size_t k = 0; k < depth; k++) {
        sum += karat_m4_element(x, k, bytes);
    }
    return sum;
}

static KARAT_M4_COLD KARAT_NOINLINE void run_row(const karat_m4_layer *layer, const int8_t *x,
                                                 int8_t *y, add_row *add) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t bytes = layer->format->bytes;
    const size_t most = layer->wide ? KARAT_M4_SAFE_DEPTH : geometry->depth;
    const int64_t x_sum = layer->has_weight_zero_points ? sum_row(x, geometry->depth, bytes) : 0;
    karat_m4_tally tally;
    for (size_t first = 0; first < geometry->outputs; first += KARAT_M4_TALLY) {
        karat_m4_tally_begin(layer, &tally, layer->channels + first,
                             KARAT_MIN(geometry->outputs - first, (size_t)KARAT_M4_TALLY));
        for (size_t k = 0; k < geometry->depth; k += most) {
            if (k > 0) {
                karat_m4_tally_carry(&tally);
            }
            add(layer, &tally, x + k * bytes,
                layer->weights + first * geometry->weight_output_stride +
                    k * geometry->weight_depth_stride,
                KARAT_MIN(geometry->depth - k, most));
        }
        if (x_sum != 0) {
            karat_m4_tally_center(layer, &tally, x_sum);
        }
        layer->format->finish(layer, &tally, y + first * bytes);
    }
}

/* Outputs straight from the loop; `run` tells which layers can have that. */
KARAT_INLINE void run_quick_row(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                                size_t bytes) {
    const size_t depth = layer->geometry.depth;
    const size_t outputs = layer->geometry.outputs;
    size_t done = outputs - outputs % 4;
    gemv_call call = {
        .weights = layer->weights,
        .weight_stride = depth,
        .x = x,
        .groups = depth / 4,
        .out = y,
        .out_end = y + done * bytes,
        .channels = layer->channels,
        .zero_point = layer->y_zero_point,
        .single_rounding = layer->single_rounding,
    };
    if (done > 0) {
        (bytes == 1 ? karat_m4_gemv4_s8 : karat_m4_gemv4_s16)(&call);
    }
    for (; done < outputs; done += 2) {
        /* An odd channel pairs with the one before it, which is written again. */
        done = KARAT_MIN(done, outputs - 2);
        call.weights = layer->weights + done * depth;
        call.out = y + done * bytes;
        call.out_end = y + (done + 2) * bytes;
        call.channels = layer->channels + done;
        (bytes == 1 ? karat_m4_gemv2_s8 : karat_m4_gemv2_s16)(&call);
    }
}

/* Returns how many rows it did. */
static KARAT_NOINLINE size_t run_threes(const karat_m4_layer *layer, const int8_t *x, int8_t *y,
                                        void *scratch) {
    karat_m4_product product;
    karat_m4_product_begin(layer, 0, scratch, &product);
    karat_m4_product_ready(layer, &product);
    const size_t x_stride = product.depth * layer->format->bytes;
    const size_t rows = layer->batches - layer->batches % KARAT_M4_PIXELS;
    for (const int8_t *end = x + rows * x_stride; x != end; x += KARAT_M4_PIXELS * x_stride) {
        const int8_t *const three[] = {x, x + x_stride, x + 2 * x_stride};
        layer->format->widen(product.workspace->patches, three, product.depth);
        karat_m4_multiply(layer, &product, KARAT_M4_PIXELS, y);
        y += KARAT_M4_PIXELS * product.y_stride;
    }
    return rows;
}

KARAT_INLINE void run(const karat_m4_layer *layer, const int8_t *x, int8_t *y, void *scratch,
                      size_t bytes) {
    const size_t depth = layer->geometry.depth;
    const size_t outputs = layer->geometry.outputs;
    const bool by_rows = layer->geometry.weight_depth_stride == 1;
    const bool quick = by_rows && layer->quick && !layer->has_weight_zero_points && depth > 0 &&
                       depth % 4 == 0 && outputs > 1;
    size_t row = scratch == NULL ? 0 : run_threes(layer, x, y, scratch);
    for (; row < layer->batches; row++) {
        if (quick) {
            run_quick_row(layer, x + row * depth * bytes, y + row * outputs * bytes, bytes);
        } else {
            run_row(layer, depth == 0 ? x : x + row * depth * bytes, y + row * outputs * bytes,
                    bytes == 1 ? (by_rows ? add_rows_s8 : add_columns_s8)
                               : (by_rows ? add_rows_s16 : add_columns_s16));
        }
    }
    karat_m4_activate(layer, y);
}

static karat_status run_s8(const karat_plan *plan, const void *const *inputs, void *output,
                           void *scratch) {
    run((const karat_m4_layer *)plan, inputs[0], output, scratch, sizeof(int8_t));
    return KARAT_OK;
}

static karat_status run_s16(const karat_plan *plan, const void *const *inputs, void *output,
                            void *scratch) {
    run((const karat_m4_layer *)plan, inputs[0], output, scratch, sizeof(int16_t));
    return KARAT_OK;
}

static KARAT_M4_COLD karat_status plan(const karat_linear *layer, karat_m4_request request,
                                       karat_setup *setup) {
    /* Deeper rows go one by one, which needs no scratch. */
    enum { MOST_SCRATCH = 8000 };
    const size_t words = karat_m4_patch_words(layer->group_inputs);
    if (layer->batches >= KARAT_M4_PIXELS && layer->weight_depth_stride == 1 && words > 0 &&
        words <= (MOST_SCRATCH - sizeof(karat_m4_workspace)) / sizeof(uint32_t)) {
        request.scratch_bytes = sizeof(karat_m4_workspace) + words * sizeof(uint32_t);
    }
    request.folds = true;
    return karat_m4_plan_layer(layer, &request, setup);
}

karat_status karat_armv7em_plan_dense_s8(const karat_linear *layer, karat_setup *setup) {
    const karat_m4_request request = {
        .run = run_s8, .kernel = "dense_s8_armv7em", .format = &karat_m4_format_s8};
    return plan(layer, request, setup);
}

karat_status karat_armv7em_plan_dense_s16(const karat_linear *layer, karat_setup *setup) {
    const karat_m4_request request = {
        .run = run_s16, .kernel = "dense_s16_armv7em", .format = &karat_m4_format_s16};
    return plan(layer, request, setup);
}
