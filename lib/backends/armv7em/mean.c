/* The fixed-point mean, which sums two words of each row at a time. */
#include "backends/armv7em/dsp.h"
#include "backends/armv7em/kernels.h"
#include "backends/portable/reduce/reduce.h"

/* So many int8 values fit a 16-bit sum. */
enum { MOST_ROWS = 256 };

KARAT_INLINE void add_halves(uint32_t *to, uint32_t even, uint32_t odd) {
    to[0] += (uint32_t)(int16_t)even;
    to[1] += (uint32_t)(int16_t)odd;
    to[2] += (uint32_t)((int32_t)even >> 16);
    to[3] += (uint32_t)((int32_t)odd >> 16);
}

/* Adds eight bytes of each row. */
KARAT_INLINE void add_columns(uint32_t *to, const int8_t *x, size_t stride, size_t rows,
                              size_t bytes) {
    uint32_t sums[4] = {0};
    const int8_t *const end = x + rows * stride;
    do {
        uint32_t words[2];
        karat_load_two_words(x, 4, words);
        karat_m4_add_word(sums, words[0], bytes);
        karat_m4_add_word(sums + 2, words[1], bytes);
        x += stride;
    } while (x != end);
    if (bytes == 1) {
        add_halves(to, sums[0], sums[1]);
        add_halves(to + 4, sums[2], sums[3]);
    } else {
        to[0] += sums[0];
        to[1] += sums[1];
        to[2] += sums[2];
        to[3] += sums[3];
    }
}

/* Returns how many elements of a row it has added. */
KARAT_INLINE size_t add_wide(uint32_t *to, const karat_rows *rows, size_t bytes) {
    const size_t whole = rows->width * bytes / 8 * 8;
    const size_t stride = rows->stride * bytes;
    for (size_t row = 0; row < rows->count; row += MOST_ROWS) {
        const int8_t *const x = (const int8_t *)rows->data + row * stride;
        for (size_t at = 0; at < whole; at += 8) {
            add_columns(to + at / bytes, x + at, stride,
                        KARAT_MIN(rows->count - row, (size_t)MOST_ROWS), bytes);
        }
    }
    return whole / bytes;
}

/* One column of int8 whose elements touch, as in a mean over the last axis. */
static void add_run(uint32_t *to, karat_dtype dtype, const karat_rows *rows) {
    (void)dtype;
    uint32_t sum = *to;
    const int8_t *x = rows->data;
    const int8_t *const end = x + rows->count;
    for (const int8_t *whole = end - rows->count % 4; x != whole; x += 4) {
        const uint32_t word = karat_load_word(x);
        sum = karat_smlad(karat_add_odd_bytes(karat_even_bytes(word), word), 0x10001, sum);
    }
    while (x != end) {
        sum += (uint32_t)*x++;
    }
    *to = sum;
}

static void add_rows(uint32_t *to, karat_dtype dtype, const karat_rows *rows) {
    const size_t done = dtype == KARAT_INT16 ? add_wide(to, rows, 2) : add_wide(to, rows, 1);
    if (done < rows->width) {
        const int8_t *const rest =
            (const int8_t *)rows->data + done * (dtype == KARAT_INT16 ? 2 : 1);
        karat_add_fixed_rows(to + done, dtype,
                             &(karat_rows){rest, rows->stride, rows->count, rows->width - done});
    }
}

static karat_fixed_fold_loop *loop_for(karat_dtype dtype, size_t columns) {
    if (dtype == KARAT_INT8 && columns == 1) {
        return add_run;
    }
    const bool fills_two_words = columns >= (dtype == KARAT_INT16 ? 4 : 8);
    return dtype != KARAT_UINT8 && fills_two_words ? add_rows : karat_add_fixed_rows;
}

void karat_mean_fixed_armv7em(const void *constants, const void *const *inputs,
                              void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_mean_constants *const mean = constants;
    karat_mean_run(mean, inputs[0], outputs[0], loop_for(mean->x_dtype, mean->walk.columns));
}
