#include "backends/armv7em/linear/patches.h"

uint32_t *karat_m4_widen_few(const karat_m4_patcher *patcher, uint32_t *patches,
                             const int8_t *const x[KARAT_M4_PIXELS], size_t count) {
    const size_t bytes = patcher->layer->bytes;
    const size_t size = count * bytes;
    /* Each group starts with elements that widen to 0. */
    const uint32_t zeros = bytes == 1 ? karat_all_bytes(patcher->layer->fixed.x_zero_point) : 0;
    uint32_t groups[KARAT_M4_PIXELS][2];
    const int8_t *three[KARAT_M4_PIXELS];
    for (size_t pixel = 0; pixel < KARAT_M4_PIXELS; pixel++) {
        groups[pixel][0] = groups[pixel][1] = zeros;
        three[pixel] = (const int8_t *)groups[pixel];
        for (size_t i = 0; i < size; i++) {
            ((int8_t *)groups[pixel])[4 * bytes - size + i] = x[pixel][i];
        }
    }
    return count == 0 ? patches : patcher->widen(patches, three, 4, patcher->offsets);
}

void karat_m4_fill_padding(const karat_m4_layer *layer, void *padding, size_t count) {
    const size_t size = count * layer->bytes;
    const uint32_t word = karat_m4_repeated(layer->fixed.x_zero_point, layer->bytes);
    for (size_t i = 0; i < size; i += 4) {
        karat_store_word((int8_t *)padding + i, word);
    }
}

void karat_m4_patch_rows(karat_m4_patcher *patcher, const int8_t *x, int8_t *y, size_t rows) {
    const size_t depth = patcher->layer->fixed.geometry.depth;
    const size_t x_step = depth * patcher->layer->bytes;
    const size_t y_step = patcher->layer->fixed.geometry.outputs * patcher->layer->bytes;
    for (; rows >= KARAT_M4_PIXELS; rows -= KARAT_M4_PIXELS) {
        const int8_t *const three[] = {x, x + x_step, x + 2 * x_step};
        karat_m4_widen_any(patcher, patcher->patches, three, depth);
        patcher->multiply(patcher, y, KARAT_M4_PIXELS);
        x += KARAT_M4_PIXELS * x_step;
        y += KARAT_M4_PIXELS * y_step;
    }
    if (rows > 0) {
        const int8_t *const three[] = {x, x + (rows - 1) * x_step, x};
        karat_m4_widen_any(patcher, patcher->patches, three, depth);
        patcher->multiply(patcher, y, rows);
    }
}
