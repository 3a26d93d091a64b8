/*
 * Gathers a transposed convolution's patches. Outputs a stride apart meet the same taps, so each
 * such phase is a small convolution of its own, and no product is spent on the gaps.
 */
#include "backends/armv7em/linear/patches.h"

/* The patches of three outputs. The first one's first tap reads `row` and `column` of x. */
KARAT_INLINE void gather(const karat_m4_patcher *patcher, size_t height, size_t across,
                         const int8_t *image, size_t row, size_t column, const int8_t *padding) {
    const karat_geometry *geometry = &patcher->layer->fixed.geometry;
    const size_t pixel_bytes = geometry->inputs * patcher->layer->bytes;
    uint32_t *words = patcher->patches;
    for (; height > 0; height--, row--) {
        const size_t width = row < geometry->rows.output ? geometry->columns.output : 0;
        const int8_t *line = image + row * width * pixel_bytes;
        for (size_t at = column; at != column - across; at--) {
            const int8_t *const three[] = {
                at < width ? line + at * pixel_bytes : padding,
                at + 1 < width ? line + (at + 1) * pixel_bytes : padding,
                at + 2 < width ? line + (at + 2) * pixel_bytes : padding,
            };
            words = karat_m4_widen_any(patcher, words, three, geometry->group_inputs);
        }
    }
}

void karat_m4_patch_phase(karat_m4_patcher *patcher, const karat_m4_phase *rows,
                          const karat_m4_phase *columns, const int8_t *x, int8_t *y) {
    const karat_geometry *geometry = &patcher->layer->fixed.geometry;
    const size_t bytes = patcher->layer->bytes;
    const size_t pixel_bytes = geometry->outputs * bytes;
    void *padding = patcher->patches + karat_m4_phase_words(geometry);
    karat_m4_fill_padding(patcher->layer, padding, geometry->group_inputs);
    for (size_t batch = 0; batch < geometry->batches; batch++) {
        for (size_t row = 0; row < rows->outputs; row++) {
            const size_t line =
                batch * geometry->rows.input + rows->first + row * geometry->rows.stride;
            int8_t *to = y + (line * geometry->columns.input + columns->first) * pixel_bytes;
            for (size_t column = 0; column < columns->outputs; column += KARAT_M4_PIXELS) {
                const size_t pixels = KARAT_MIN(columns->outputs - column, (size_t)KARAT_M4_PIXELS);
                gather(patcher, rows->taps, columns->taps, x, rows->input + row,
                       columns->input + column, padding);
                patcher->multiply(patcher, to + column * geometry->columns.stride * pixel_bytes,
                                  pixels);
            }
        }
        x += geometry->rows.output * geometry->columns.output * geometry->inputs * bytes;
    }
}
