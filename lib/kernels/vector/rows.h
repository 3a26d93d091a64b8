/* The vector inner loops of sums and float pools. */
#ifndef KARAT_KERNELS_VECTOR_ROWS_H
#define KARAT_KERNELS_VECTOR_ROWS_H

#include "kernels/reduce/rows.h"
#include "kernels/reduce/tree.h"
#include "kernels/vector/real.h"

/* `vectors` vectors from column i on; with one, it may have only n lanes. */
KARAT_INLINE void fold_columns(karat_binary_op op, float *to, bool onto, const karat_rows *rows,
                               size_t i, size_t vectors, size_t n) {
    const float *from = (const float *)rows->data + i;
    vf32 folded[4];
    UNROLLED for (size_t k = 0; k < vectors; k++) {
        folded[k] = load_floats(from + k * LANES, n);
        if (onto) {
            folded[k] = apply_binary(op, load_floats(to + i + k * LANES, n), folded[k]);
        }
    }
    for (size_t row = 1; row < rows->count; row++) {
        from += rows->stride;
        UNROLLED for (size_t k = 0; k < vectors; k++) {
            folded[k] = apply_binary(op, folded[k], load_floats(from + k * LANES, n));
        }
    }
    UNROLLED for (size_t k = 0; k < vectors; k++) {
        store_floats(to + i + k * LANES, folded[k], n);
    }
}

KARAT_INLINE void fold_with(karat_binary_op op, float *to, bool onto, karat_rows rows) {
    size_t i = 0;
    for (; i + GROUP <= rows.width; i += GROUP) {
        fold_columns(op, to, onto, &rows, i, 4, LANES);
    }
    for (; i + LANES <= rows.width; i += LANES) {
        fold_columns(op, to, onto, &rows, i, 1, LANES);
    }
    if (i < rows.width) {
        fold_columns(op, to, onto, &rows, i, 1, rows.width % LANES);
    }
}

static void add_rows(float *to, bool onto, const karat_rows *rows) {
    fold_with(KARAT_ADD, to, onto, *rows);
}

static void max_rows(float *to, bool onto, const karat_rows *rows) {
    fold_with(KARAT_MAXIMUM, to, onto, *rows);
}

#define LINE_FLOATS ((size_t)16)
#define SUM_VECTORS (KARAT_SUM_LANES / LANES)

/* The lanes of tree.h. */
typedef struct sum_lanes {
    vf32 part[SUM_VECTORS];
} sum_lanes;

KARAT_INLINE float fold_sum_lanes(sum_lanes lanes) {
    UNROLLED for (size_t live = SUM_VECTORS - 1; live > 0; live--) {
        const size_t half = (size_t)1 << (63 - __builtin_clzll(live));
        lanes.part[live - half] += lanes.part[live];
    }
    return vf32_fold_sum(lanes.part[0]);
}

KARAT_INLINE float sum_block(const float *x, size_t n) {
    sum_lanes lanes = {0};
    size_t i = 0;
    _Pragma("GCC unroll 4") for (; i + KARAT_SUM_LANES <= n; i += KARAT_SUM_LANES) {
        UNROLLED for (size_t k = 0; k < SUM_VECTORS; k++) {
            lanes.part[k] += vf32_load(x + i + k * LANES);
        }
    }
    UNROLLED for (size_t k = 0; k < SUM_VECTORS; k++, i += LANES) {
        if (i < n) {
            lanes.part[k] += load_floats(x + i, KARAT_MIN(n - i, LANES));
        }
    }
    return fold_sum_lanes(lanes);
}

static float sum_long_row(const float *x, size_t n) {
    karat_tally tally;
    karat_tally_start(&tally);
    for (; n > KARAT_SUM_BLOCK; x += KARAT_SUM_BLOCK, n -= KARAT_SUM_BLOCK) {
        karat_tally_add(&tally, sum_block(x, KARAT_SUM_BLOCK));
    }
    karat_tally_add(&tally, sum_block(x, n));
    return karat_tally_total(&tally);
}

/* Four rows of one block at most. Their lanes are taken a vector at a time, to spare registers. */
KARAT_INLINE quad sum_four_rows(const float *x, size_t stride, size_t n) {
    vf32 parts[SUM_VECTORS][4];
    UNROLLED for (size_t k = SUM_VECTORS; k-- > 0;) {
        vf32 *const chains = parts[k];
        size_t i = k * LANES;
        UNROLLED for (size_t row = 0; row < 4; row++) {
            chains[row] = vf32_splat(-0.0F);
        }
        for (; i + LANES <= n; i += KARAT_SUM_LANES) {
            UNROLLED for (size_t row = 0; row < 4; row++) {
                chains[row] += vf32_load(x + row * stride + i);
            }
        }
        if (i < n) {
            UNROLLED for (size_t row = 0; row < 4; row++) {
                chains[row] += vf32_load_first(x + row * stride + i, n % LANES);
            }
        }
        UNROLLED for (size_t half = SUM_VECTORS / 2; half > k; half /= 2) {
            UNROLLED for (size_t row = 0; row < 4; row++) {
                chains[row] += parts[k + half][row];
            }
        }
    }
    return vf32_fold_four_sums(parts[0]) + 0.0F;
}

static void sum_each_row(float *sums, const karat_rows *rows, size_t ahead) {
    enum { SHORT_ROW = 128 };
    const karat_rows all = *rows;
    const float *const x = all.data;
    size_t row = 0;
    for (; all.width <= SHORT_ROW && row + 4 <= all.count; row += 4) {
        /* Four rows at once are not an order that the hardware foresees. */
        for (size_t i = 0; ahead > 0 && i < 4 * all.stride; i += LINE_FLOATS) {
            __builtin_prefetch(x + row * all.stride + ahead + i);
        }
        const quad four = sum_four_rows(x + row * all.stride, all.stride, all.width);
        __builtin_memcpy(sums + row, &four, sizeof four);
    }
    for (; row < all.count; row++) {
        sums[row] = all.width <= KARAT_SUM_BLOCK ? sum_block(x + row * all.stride, all.width)
                                                 : sum_long_row(x + row * all.stride, all.width);
    }
}

KARAT_INLINE void end_step(karat_ending ending, const float *x, float *y, size_t n) {
    const vf32 sum = load_floats(x, n) + ending.start;
    const vf32 result = ending.divisor == 1.0F ? sum : sum / ending.divisor;
    store_floats(y, vf32_clamp(result, vf32_splat(ending.range.low), vf32_splat(ending.range.high)),
                 n);
}

static void end_sums(const karat_ending *ending, const float *x, float *y, size_t n) {
    const karat_ending end = *ending;
    size_t i = 0;
    for (; i + LANES <= n; i += LANES) {
        end_step(end, x + i, y + i, LANES);
    }
    if (i < n) {
        end_step(end, x + i, y + i, n % LANES);
    }
}

KARAT_INLINE void add_fixed_as(karat_dtype dtype, uint32_t *to, karat_rows rows) {
    const size_t end = rows.count * rows.stride;
    size_t i = 0;
    for (; i + LANES <= rows.width; i += LANES) {
        vu32 sum = (vu32)vu8_load(to + i);
        _Pragma("GCC unroll 4") for (size_t at = i; at < end; at += rows.stride) {
            sum += (vu32)vs32_load_fixed(dtype, rows.data, at);
        }
        vu8_store(to + i, (vu8)sum);
    }
    if (i < rows.width) {
        rows.data = (const uint8_t *)rows.data + i * karat_stored_bytes(dtype);
        rows.width -= i;
        karat_add_fixed_rows(to + i, dtype, &rows);
    }
}

static void add_fixed_rows(uint32_t *to, karat_dtype dtype, const karat_rows *rows) {
    if (dtype == KARAT_INT16) {
        add_fixed_as(KARAT_INT16, to, *rows);
    } else if (dtype == KARAT_INT8) {
        add_fixed_as(KARAT_INT8, to, *rows);
    } else {
        add_fixed_as(KARAT_UINT8, to, *rows);
    }
}

#endif
