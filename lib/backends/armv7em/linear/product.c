#include "backends/armv7em/linear/product.h"

/* Outputs straight from the loop. An odd channel pairs with the one before, which is made again. */
static void multiply_quickly(karat_m4_patcher *patcher, int8_t *y, size_t pixels) {
    karat_m4_product *product = (karat_m4_product *)patcher;
    if (pixels < KARAT_M4_PIXELS) {
        karat_m4_multiply_pieces(patcher, y, pixels);
        return;
    }
    product->call.out = y;
    product->gemm(&product->call);
}

static void multiply_odd_quickly(karat_m4_patcher *patcher, int8_t *y, size_t pixels) {
    const karat_m4_product *product = (const karat_m4_product *)patcher;
    multiply_quickly(patcher, y, pixels);
    if (pixels == KARAT_M4_PIXELS) {
        karat_m4_gemm_call call = product->call;
        const size_t first = 2 * call.pairs - 1;
        call.pairs = 1;
        call.channels += first;
        call.out = y + first * patcher->layer->bytes;
        call.weights += first * call.depth;
        product->gemm(&call);
    }
}

/* Rows of under four weights are copied to the end of a word each, as their patches are. */
static void pad_rows(karat_m4_gemm_call *call, size_t count, uint32_t *words) {
    for (size_t i = 0; i < count; i++) {
        uint32_t word = 0;
        for (size_t k = 0; k < call->depth; k++) {
            word = word >> 8 | (uint32_t)call->weights[i * call->weight_stride + k] << 24;
        }
        words[i] = word;
    }
    call->depth = call->weight_stride = sizeof *words;
    call->weights = (const int8_t *)words;
}

void karat_m4_product_select(karat_m4_product *product, size_t group) {
    const karat_m4_layer *layer = product->patcher.layer;
    const karat_geometry *geometry = &layer->fixed.geometry;
    const size_t outputs = geometry->group_outputs;
    product->rows = product->columns = 1;
    product->row_step = product->column_step = 0;
    product->call = (karat_m4_gemm_call){
        .patches = product->patcher.patches,
        .depth = geometry->depth,
        .pairs = outputs / 2,
        .channels = layer->channels + group * outputs,
        .out = NULL,
        .out_stride = geometry->outputs * layer->bytes,
        .weights = (const int8_t *)layer->fixed.weights + group * outputs * geometry->depth,
        .weight_stride = geometry->depth,
        .zero_point = layer->fixed.y_zero_point,
        .unusual = layer->fixed.single_rounding,
    };
    /* A quick layer carries nothing, which leaves room to pad its rows once. */
    void *spare = product->accumulators->carried;
    if (layer->quick && geometry->depth - 1 < 3 && geometry->kind != KARAT_LINEAR_TRANSPOSED &&
        outputs * sizeof(uint32_t) <= sizeof product->accumulators->carried) {
        pad_rows(&product->call, outputs, spare);
    }
    product->patcher.multiply = karat_m4_multiply_pieces;
    if (layer->quick && !layer->has_weight_zero_points && product->call.depth >= 4 &&
        outputs >= 2) {
        product->patcher.multiply = outputs % 2 == 0 ? multiply_quickly : multiply_odd_quickly;
    }
}

static KARAT_NOINLINE void add_shallow(karat_m4_gemm *gemm, karat_m4_gemm_call *call,
                                       size_t count) {
    uint32_t padded[KARAT_M4_CHANNELS_AT_ONCE + 1];
    pad_rows(call, count, padded);
    padded[count] = 0;
    call->pairs = (count + 1) / 2;
    gemm(call);
}

static void add_products(const karat_m4_product *product, const uint32_t *patches,
                         const int8_t *weights, size_t depth) {
    karat_m4_accumulators *acc = product->accumulators;
    karat_m4_gemm_call call = {patches,
                               depth,
                               acc->count / 2,
                               NULL,
                               acc->sums,
                               sizeof *acc,
                               weights,
                               product->call.weight_stride,
                               0,
                               1};
    if (depth < 4) {
        add_shallow(product->gemm, &call, acc->count);
        return;
    }
    if (call.pairs > 0) {
        product->gemm(&call);
    }
    if (acc->count % 2 != 0) {
        /* The odd channel pairs with itself, and the spare sum is dropped. */
        call.pairs = 1;
        call.out = &acc->sums[acc->count - 1];
        call.weights += (acc->count - 1) * call.weight_stride;
        call.weight_stride = 0;
        product->gemm(&call);
    }
}

/* Adds one piece. `room` is how many more products the sums can take; the new room is returned. */
static size_t add_piece(const karat_m4_product *product, size_t pixels, const uint32_t *patches,
                        const int8_t *weights, size_t room) {
    if (!product->patcher.layer->fixed.wide) {
        add_products(product, patches, weights, product->call.depth);
        return room;
    }
    for (size_t left = product->call.depth; left > 0;) {
        /* A cut never leaves less than a group. */
        const size_t depth = left <= KARAT_M4_SAFE_DEPTH ? left : KARAT_M4_SAFE_DEPTH - 4;
        if (depth > room) {
            for (size_t pixel = 0; pixel < pixels; pixel++) {
                karat_m4_carry_sums(&product->accumulators[pixel]);
            }
            room = KARAT_M4_SAFE_DEPTH;
        }
        add_products(product, patches, weights, depth);
        patches += depth / 4 * KARAT_M4_GROUP_WORDS;
        weights += depth;
        left -= depth;
        room -= depth;
    }
    return room;
}

static void add_pieces(const karat_m4_product *product, size_t pixels, size_t first) {
    const uint32_t *patches = product->call.patches;
    const size_t piece_words = karat_m4_patch_words(product->call.depth);
    size_t room = KARAT_M4_SAFE_DEPTH;
    for (size_t row = 0; row < product->rows && piece_words > 0; row++) {
        const int8_t *weights =
            product->call.weights + first * product->call.weight_stride + row * product->row_step;
        for (size_t column = 0; column < product->columns; column++, patches += piece_words) {
            room =
                add_piece(product, pixels, patches, weights + column * product->column_step, room);
        }
    }
}

static int64_t sum_patch(const karat_m4_product *product, size_t pixel) {
    const uint32_t *words = product->call.patches;
    const size_t pieces = product->rows * product->columns;
    const size_t count = pieces * karat_m4_patch_words(product->call.depth);
    int64_t sum = 0;
    for (size_t i = pixel; i < count; i += KARAT_M4_GROUP_WORDS) {
        const uint32_t even = karat_smlad(words[i], 0x10001, 0);
        sum += (int32_t)karat_smlad(words[i + KARAT_M4_PIXELS], 0x10001, even);
    }
    return sum;
}

KARAT_M4_COLD void karat_m4_multiply_pieces(karat_m4_patcher *patcher, int8_t *y, size_t pixels) {
    const karat_m4_product *product = (const karat_m4_product *)patcher;
    const karat_m4_layer *layer = patcher->layer;
    const size_t outputs = layer->fixed.geometry.group_outputs;
    karat_m4_accumulators *acc = product->accumulators;
    int64_t x_sums[KARAT_M4_PIXELS];
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        x_sums[pixel] = layer->has_weight_zero_points ? sum_patch(product, pixel) : 0;
    }
    for (size_t first = 0; first < outputs; first += KARAT_M4_CHANNELS_AT_ONCE) {
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            karat_m4_begin_sums(layer, &acc[pixel], product->call.channels + first,
                                outputs - first);
        }
        add_pieces(product, pixels, first);
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            if (x_sums[pixel] != 0) {
                karat_m4_center_sums(layer, &acc[pixel], x_sums[pixel]);
            }
            product->finish(layer, &acc[pixel],
                            y + pixel * product->call.out_stride + first * layer->bytes);
        }
    }
}
