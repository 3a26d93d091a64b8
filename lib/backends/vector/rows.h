/* The vector inner loops of sums and float pools. */
#ifndef KARAT_VECTOR_ROWS_H
#define KARAT_VECTOR_ROWS_H

#include "backends/portable/reduce/rows.h"
#include "backends/portable/reduce/tree.h"
#include "backends/vector/real.h"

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

/*
 * One row, or two at once. Rows that go together lie far apart: a core fetches only so far ahead in
 * one run of addresses, so several come faster.
 */
typedef struct row_set {
    const float *x;
    size_t stride;
    size_t count;
} row_set;

KARAT_INLINE void sum_blocks(row_set rows, size_t n, float *sums) {
    sum_lanes lanes[2] = {0};
    size_t i = 0;
    _Pragma("GCC unroll 2") for (; i + KARAT_SUM_LANES <= n; i += KARAT_SUM_LANES) {
        UNROLLED for (size_t row = 0; row < rows.count; row++) {
            UNROLLED for (size_t k = 0; k < SUM_VECTORS; k++) {
                lanes[row].part[k] += vf32_load(rows.x + row * rows.stride + i + k * LANES);
            }
        }
    }
    UNROLLED for (size_t row = 0; row < rows.count; row++) {
        UNROLLED for (size_t k = 0; k < SUM_VECTORS; k++) {
            const size_t at = i + k * LANES;
            if (at < n) {
                lanes[row].part[k] +=
                    load_floats(rows.x + row * rows.stride + at, KARAT_MIN(n - at, LANES));
            }
        }
        sums[row] = fold_sum_lanes(lanes[row]);
    }
}

KARAT_INLINE void sum_rows(row_set rows, size_t n, float *sums) {
    if (n <= KARAT_SUM_BLOCK) {
        sum_blocks(rows, n, sums);
        return;
    }
    karat_pairwise trees[2];
    karat_pairwise_start(&trees[0]);
    karat_pairwise_start(&trees[1]);
    for (size_t done = 0; done < n; done += KARAT_SUM_BLOCK) {
        const row_set blocks = {rows.x + done, rows.stride, rows.count};
        if (n - done >= KARAT_SUM_BLOCK) {
            sum_blocks(blocks, KARAT_SUM_BLOCK, sums);
        } else {
            sum_blocks(blocks, n - done, sums);
        }
        UNROLLED for (size_t row = 0; row < rows.count; row++) {
            karat_pairwise_add(&trees[row], sums[row]);
        }
    }
    UNROLLED for (size_t row = 0; row < rows.count; row++) {
        sums[row] = karat_pairwise_total(&trees[row]);
    }
}

static void sum_two_rows(const float *x, size_t stride, size_t n, float sums[2]) {
    sum_rows((row_set){x, stride, 2}, n, sums);
}

/* A power of two of blocks is a whole branch of the tree, and so is each half of it. */
static float sum_one_row(const float *x, size_t n) {
    enum { SHORTEST_HALF = 64 * KARAT_SUM_BLOCK };
    karat_pairwise branches;
    karat_pairwise_start(&branches);
    float sums[2];
    while (n >= 2 * SHORTEST_HALF) {
        const size_t half = (size_t)1 << (62 - __builtin_clzll(n));
        sum_two_rows(x, half, half, sums);
        branches.pending[branches.depth++] = sums[0] + sums[1];
        x += 2 * half;
        n -= 2 * half;
    }
    sum_rows((row_set){x, 0, 1}, n, sums);
    branches.pending[branches.depth++] = sums[0];
    return karat_pairwise_total(&branches);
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

static void sum_each_row(float *sums, const karat_rows *rows) {
    enum { SHORT_ROW = 128 };
    const karat_rows all = *rows;
    const float *const x = all.data;
    const size_t together = all.width <= SHORT_ROW ? 4 : 2;
    const size_t apart = all.count / together;
    for (size_t row = 0; together == 4 && row < apart; row++) {
        const quad four = sum_four_rows(x + row * all.stride, apart * all.stride, all.width);
        UNROLLED for (size_t i = 0; i < 4; i++) {
            sums[row + i * apart] = four[i];
        }
    }
    for (size_t row = 0; together == 2 && row < apart; row++) {
        float two[2];
        sum_two_rows(x + row * all.stride, apart * all.stride, all.width, two);
        sums[row] = two[0];
        sums[row + apart] = two[1];
    }
    for (size_t row = together * apart; row < all.count; row++) {
        sums[row] = sum_one_row(x + row * all.stride, all.width);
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
