#include "backends/armv7em/linear/patches.h"

void karat_m4_product_begin(const karat_m4_layer *layer, size_t group, void *scratch,
                            karat_m4_product *product) {
    const karat_geometry *geometry = &layer->geometry;
    const size_t first = group * geometry->group_outputs;
    product->workspace = scratch;
    product->channels = layer->channels + first;
    product->weights = geometry->depth == 0 ? NULL : layer->weights + first * geometry->depth;
    product->depth = geometry->depth;
    product->rows = product->columns = 1;
    product->row_step = product->column_step = 0;
    product->y_stride = geometry->outputs * layer->format->bytes;
}

void karat_m4_product_ready(const karat_m4_layer *layer, karat_m4_product *product) {
    const size_t outputs = layer->geometry.group_outputs;
    const size_t depth = product->depth;
    const bool whole = depth == layer->geometry.depth && product->rows * product->columns == 1;
    const bool quick =
        layer->quick && !layer->has_weight_zero_points && whole && depth >= 4 && outputs >= 2;
    product->quick = quick ? layer->format->gemm : NULL;
    product->call = (karat_m4_gemm_call){
        .patches = product->workspace->patches,
        .depth = depth,
        .pairs = outputs / 2,
        .channels = product->channels,
        .out = NULL,
        .out_stride = product->y_stride,
        .weights = product->weights,
        .weight_stride = depth,
        .zero_point = layer->y_zero_point,
        .unusual = layer->single_rounding,
    };
}

/* The odd channel pairs with the one before it, which is written again. */
void karat_m4_multiply_odd_channel(const karat_m4_layer *layer, const karat_m4_product *product) {
    karat_m4_gemm_call call = product->call;
    const size_t first = 2 * call.pairs - 1;
    call.pairs = 1;
    call.channels += first;
    call.out = karat_at(call.out, first * layer->format->bytes);
    call.weights += first * call.depth;
    product->quick(&call);
}

/* Rows of under four weights are copied to the end of a word each, as their patches are. */
static KARAT_NOINLINE void add_shallow(karat_m4_gemm *gemm, karat_m4_gemm_call *call,
                                       size_t count) {
    int8_t padded[KARAT_M4_TALLY][4] = {{0}};
    for (size_t i = 0; i < count; i++) {
        for (size_t k = 0; k < call->depth; k++) {
            padded[i][4 - call->depth + k] = call->weights[i * call->weight_stride + k];
        }
    }
    call->depth = call->weight_stride = sizeof padded[0];
    call->weights = padded[0];
    call->pairs = (count + 1) / 2;
    gemm(call);
}

static void add_products(const karat_m4_layer *layer, karat_m4_tally *tallies,
                         const uint32_t *patches, const int8_t *weights, size_t depth) {
    const size_t count = tallies->count;
    karat_m4_gemm *const gemm = layer->format->gemm;
    karat_m4_gemm_call call;
    call.channels = NULL;
    call.unusual = 1;
    call.patches = patches;
    call.depth = depth;
    call.pairs = count / 2;
    call.out = tallies->sums;
    call.out_stride = sizeof(karat_m4_tally);
    call.weights = weights;
    call.weight_stride = layer->geometry.depth;
    if (depth < 4) {
        add_shallow(gemm, &call, count);
        return;
    }
    if (call.pairs > 0) {
        gemm(&call);
    }
    if (count % 2 != 0) {
        /* The odd channel pairs with itself, and the spare sum is dropped. */
        call.pairs = 1;
        call.out = &tallies->sums[count - 1];
        call.weights += (count - 1) * call.weight_stride;
        call.weight_stride = 0;
        gemm(&call);
    }
}

/* Adds one piece. `room` is how many more products the sums can take; the new room is returned. */
static size_t add_piece(const karat_m4_layer *layer, const karat_m4_product *product, size_t pixels,
                        const uint32_t *patches, const int8_t *weights, size_t room) {
    karat_m4_tally *tallies = product->workspace->tallies;
    if (!layer->wide) {
        add_products(layer, tallies, patches, weights, product->depth);
        return room;
    }
    for (size_t left = product->depth; left > 0;) {
        /* A cut never leaves less than a group. */
        const size_t depth = left <= KARAT_M4_SAFE_DEPTH ? left : KARAT_M4_SAFE_DEPTH - 4;
        if (depth > room) {
            for (size_t pixel = 0; pixel < pixels; pixel++) {
                karat_m4_tally_carry(&tallies[pixel]);
            }
            room = KARAT_M4_SAFE_DEPTH;
        }
        add_products(layer, tallies, patches, weights, depth);
        patches += depth / 4 * KARAT_M4_GROUP_WORDS;
        weights += depth;
        left -= depth;
        room -= depth;
    }
    return room;
}

static void add_pieces(const karat_m4_layer *layer, const karat_m4_product *product, size_t pixels,
                       size_t first) {
    const uint32_t *patches = product->workspace->patches;
    const size_t piece_words = karat_m4_patch_words(product->depth);
    size_t room = KARAT_M4_SAFE_DEPTH;
    for (size_t row = 0; row < product->rows; row++) {
        const int8_t *weights =
            product->weights + first * layer->geometry.depth + row * product->row_step;
        for (size_t column = 0; column < product->columns; column++, patches += piece_words) {
            room = add_piece(layer, product, pixels, patches,
                             weights + column * product->column_step, room);
        }
    }
}

static int64_t sum_patch(const karat_m4_product *product, size_t pixel) {
    const uint32_t *words = product->workspace->patches;
    const size_t count = product->rows * product->columns * karat_m4_patch_words(product->depth);
    int64_t sum = 0;
    for (size_t i = pixel; i < count; i += KARAT_M4_GROUP_WORDS) {
        const uint32_t even = karat_smlad(words[i], 0x10001, 0);
        sum += (int32_t)karat_smlad(words[i + KARAT_M4_PIXELS], 0x10001, even);
    }
    return sum;
}

KARAT_M4_COLD void karat_m4_multiply_in_tallies(const karat_m4_layer *layer,
                                                const karat_m4_product *product, size_t pixels,
                                                int8_t *y) {
    karat_m4_tally *tallies = product->workspace->tallies;
    int64_t x_sums[KARAT_M4_PIXELS];
    for (size_t pixel = 0; pixel < pixels; pixel++) {
        x_sums[pixel] = layer->has_weight_zero_points ? sum_patch(product, pixel) : 0;
    }
    for (size_t first = 0; first < layer->geometry.group_outputs; first += KARAT_M4_TALLY) {
        const size_t count =
            KARAT_MIN(layer->geometry.group_outputs - first, (size_t)KARAT_M4_TALLY);
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            karat_m4_tally_begin(layer, &tallies[pixel], product->channels + first, count);
        }
        if (product->depth > 0) {
            add_pieces(layer, product, pixels, first);
        }
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            if (x_sums[pixel] != 0) {
                karat_m4_tally_center(layer, &tallies[pixel], x_sums[pixel]);
            }
            layer->format->finish(layer, &tallies[pixel],
                                  y + pixel * product->y_stride + first * layer->format->bytes);
        }
    }
}
