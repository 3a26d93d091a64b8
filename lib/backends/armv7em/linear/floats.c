#include "backends/armv7em/linear/floats.h"
#include "core/float.h"

void karat_m4_list_taps(const karat_geometry *geometry, const float *x, size_t pixel,
                        const float *zeros, const float **list, size_t step) {
    const karat_axis_walk rows = geometry->rows;
    const karat_axis_walk columns = geometry->columns;
    const size_t inputs = geometry->inputs;
    const size_t line = pixel / columns.output;
    const size_t image = line / rows.output;
    const size_t left = karat_tap_input(&columns, pixel - line * columns.output, 0);
    for (size_t down = 0; down < rows.taps; down++) {
        const size_t row = karat_tap_input(&rows, line - image * rows.output, down);
        const size_t width = row < rows.input ? columns.input : 0;
        const float *from = x + (image * rows.input + row) * width * inputs;
        for (size_t across = 0, column = left; across < columns.taps;
             across++, column += columns.dilation, list += step) {
            *list = column < width ? from + column * inputs : zeros;
        }
    }
}

void karat_m4_clamp_f32(float *y, size_t count, karat_real_range range) {
    const float *end = y + count;
    if (range.high < KARAT_INFINITY) {
        for (; y != end; y++) {
            *y = karat_clamp_real(*y, range);
        }
    } else if (range.low > -KARAT_INFINITY) {
        for (; y != end; y++) {
            *y = *y < range.low ? range.low : *y;
        }
    }
}

/* Without an FPU there is no assembly, and the time goes to the multiply-add itself. */
#if !defined(__ARM_FP)

void karat_m4_multiply_floats(karat_m4_float_tile *tile) {
    for (size_t i = 0; i < KARAT_M4_FLOAT_TILE * KARAT_M4_FLOAT_TILE; i++) {
        const size_t pixel = i / KARAT_M4_FLOAT_TILE;
        const size_t channel = i % KARAT_M4_FLOAT_TILE;
        const float *weight = tile->weights[channel];
        float sum = tile->start[channel];
        for (size_t tap = 0; tap < tile->taps; tap++) {
            for (size_t k = 0; k < tile->length; k++) {
                sum = karat_fmaf(tile->x[tap * KARAT_M4_FLOAT_TILE + pixel][k], *weight++, sum);
            }
        }
        tile->sums[pixel][channel] = sum;
    }
}

void karat_m4_convolve_floats(const karat_m4_float_block *block) {
    for (size_t i = 0; i < KARAT_M4_FLOAT_BLOCK; i++) {
        float sum = block->start[i];
        for (size_t tap = 0; tap < block->taps; tap++) {
            sum = karat_fmaf(block->x[tap][block->first + i],
                             block->weights[tap * block->channels + i], sum);
        }
        block->sums[i] = sum;
    }
}

#endif
