/* Column sums of few rows, with the whole tree in registers. */
#ifndef KARAT_VECTOR_FEW_ROWS_H
#define KARAT_VECTOR_FEW_ROWS_H

#include "backends/vector/rows.h"

/* Several runs of addresses come faster than one. */
enum { FETCHED_RUNS = 4, LINE_FLOATS = 16 };

typedef struct vf32x4 {
    vf32 part[4];
} vf32x4;

KARAT_INLINE vf32x4 add_fours(vf32x4 a, vf32x4 b) {
    UNROLLED for (size_t k = 0; k < 4; k++) {
        a.part[k] += b.part[k];
    }
    return a;
}

/* `vectors` vectors of columns from column i on. With one, it may have only n lanes. */
typedef struct column_span {
    const karat_few_rows *rows;
    size_t *fetched; /* cache lines of its `next`, so far */
    size_t i;
    size_t vectors;
    size_t n;
} column_span;

KARAT_INLINE vf32x4 load_span(column_span span, size_t row) {
    const karat_few_rows *const rows = span.rows;
    vf32x4 loaded = {0};
    UNROLLED for (size_t k = 0; k < span.vectors; k++) {
        loaded.part[k] = load_floats(rows->data + span.i + rows->offsets[row] + k * LANES, span.n);
        if (span.vectors > 1 && k * LANES % LINE_FLOATS == 0 && rows->next != NULL) {
            const size_t line = (*span.fetched)++;
            __builtin_prefetch(
                rows->next + line % FETCHED_RUNS * (rows->count * rows->width / FETCHED_RUNS) +
                    line / FETCHED_RUNS * LINE_FLOATS,
                0, 2);
        }
    }
    return loaded;
}

KARAT_INLINE vf32x4 sum_lane(column_span span, size_t lane) {
    vf32x4 chain = load_span(span, lane);
    for (size_t row = lane + KARAT_SUM_LANES; row < span.rows->count; row += KARAT_SUM_LANES) {
        chain = add_fours(chain, load_span(span, row));
    }
    return chain;
}

/* What the first two folds leave in one of the eight lanes. */
KARAT_INLINE vf32x4 sum_eighth(column_span span, size_t lane) {
    const size_t count = span.rows->count;
    vf32x4 sum = sum_lane(span, lane);
    if (lane + 16 < count) {
        sum = add_fours(sum, sum_lane(span, lane + 16));
    }
    if (lane + 8 < count) {
        vf32x4 other = sum_lane(span, lane + 8);
        if (lane + 24 < count) {
            other = add_fours(other, sum_lane(span, lane + 24));
        }
        sum = add_fours(sum, other);
    }
    return sum;
}

KARAT_INLINE void sum_span(float *sums, column_span span) {
    const size_t count = span.rows->count;
    vf32x4 total = {0};
    for (size_t odd = 0; odd < 2; odd++) {
        vf32x4 half = {0};
        for (size_t lane = odd; lane < 4 && lane < count; lane += 2) {
            vf32x4 quarter = sum_eighth(span, lane);
            if (lane + 4 < count) {
                quarter = add_fours(quarter, sum_eighth(span, lane + 4));
            }
            half = add_fours(half, quarter);
        }
        total = add_fours(total, half);
    }
    UNROLLED for (size_t k = 0; k < span.vectors; k++) {
        store_floats(sums + span.i + k * LANES, total.part[k], span.n);
    }
}

static void sum_few_rows(float *sums, const karat_few_rows *rows) {
    const karat_few_rows all = *rows;
    size_t fetched = 0;
    size_t i = 0;
    /* The same loop twice, so that the first is built without the fetching. */
    for (; all.next == NULL && i + GROUP <= all.width; i += GROUP) {
        sum_span(sums, (column_span){&all, &fetched, i, 4, LANES});
    }
    for (; i + GROUP <= all.width; i += GROUP) {
        sum_span(sums, (column_span){&all, &fetched, i, 4, LANES});
    }
    for (; i < all.width; i += LANES) {
        sum_span(sums, (column_span){&all, &fetched, i, 1, KARAT_MIN(all.width - i, LANES)});
    }
}

#endif
