#include "backends/portable/reduce/columns.h"

#include "backends/portable/reduce/tree.h"
#include "backends/vector/loops.h"
#include "core/size.h"
#include <karat/base.h>

/* So many runs of addresses does a core fetch ahead in. */
enum { MOST_RUNS = KARAT_HOSTED ? 8 : 16 };

static float *row_of(const karat_column_sums *sums, size_t row) {
    return sums->scratch + sums->plan->decoded + row * sums->width;
}

static void add_rows(const karat_column_sums *sums, float *to, bool onto, const karat_rows *rows) {
    KARAT_VECTOR_OR(sums->plan->isa, add_rows, karat_add_rows)(to, onto, rows);
}

static void add_run(const karat_column_sums *sums, float *to, bool onto, const float *from,
                    size_t rows) {
    const size_t n = rows * sums->width;
    add_rows(sums, to, onto, &(karat_rows){from, n, 1, n});
}

/* Leaves their sum in the first. */
static void fold_lanes(const karat_column_sums *sums, size_t live) {
    for (size_t half = KARAT_SUM_LANES / 2; half > 0; half /= 2) {
        if (live > half) {
            add_run(sums, row_of(sums, 0), true, row_of(sums, half), live - half);
            live = half;
        }
    }
}

static void add_last_pending(karat_column_sums *sums, bool onto) {
    add_run(sums, row_of(sums, 0), onto, row_of(sums, sums->plan->lanes + --sums->depth), 1);
}

static void close_block(karat_column_sums *sums) {
    fold_lanes(sums, KARAT_SUM_LANES);
    for (size_t carries = sums->seen / KARAT_SUM_BLOCK - 1; (carries & 1) != 0; carries >>= 1) {
        add_last_pending(sums, true);
    }
    add_run(sums, row_of(sums, sums->plan->lanes + sums->depth++), false, row_of(sums, 0), 1);
}

/* Rows that touch are one long row across the lanes. Returns how many it took. */
static size_t add_touching(const karat_column_sums *sums, const float *x, size_t count) {
    const size_t lane = sums->seen % KARAT_SUM_LANES;
    const bool onto = sums->seen % KARAT_SUM_BLOCK >= KARAT_SUM_LANES;
    if (lane != 0 || count < KARAT_SUM_LANES) {
        const size_t taken = KARAT_MIN(count, KARAT_SUM_LANES - lane);
        add_run(sums, row_of(sums, lane), onto, x, taken);
        return taken;
    }
    const size_t across = KARAT_SUM_LANES * sums->width;
    const karat_rows rows = {x, across, KARAT_MIN(count / KARAT_SUM_LANES, (size_t)MOST_RUNS),
                             across};
    add_rows(sums, row_of(sums, 0), onto, &rows);
    return rows.count * KARAT_SUM_LANES;
}

static size_t add_apart(const karat_column_sums *sums, const float *x, size_t stride,
                        size_t count) {
    for (size_t row = 0; row < count && row < KARAT_SUM_LANES; row++) {
        const size_t place = sums->seen % KARAT_SUM_BLOCK + row;
        const karat_rows chain = {x + row * stride, KARAT_SUM_LANES * stride,
                                  karat_divide_up(count - row, KARAT_SUM_LANES), sums->width};
        add_rows(sums, row_of(sums, place % KARAT_SUM_LANES), place >= KARAT_SUM_LANES, &chain);
    }
    return count;
}

static void add_floats(karat_column_sums *sums, const float *x, size_t stride, size_t count) {
    for (size_t done = 0; done < count;) {
        const size_t fit = KARAT_MIN(count - done, KARAT_SUM_BLOCK - sums->seen % KARAT_SUM_BLOCK);
        const size_t taken = stride == sums->width
                                 ? add_touching(sums, x + done * stride, fit)
                                 : add_apart(sums, x + done * stride, stride, fit);
        done += taken;
        sums->seen += taken;
        if (sums->seen % KARAT_SUM_BLOCK == 0) {
            close_block(sums);
        }
    }
}

void karat_column_sums_add(karat_column_sums *sums, const void *x, size_t first, size_t stride,
                           size_t count) {
    if (sums->ends->read == NULL) {
        add_floats(sums, (const float *)x + first, stride, count);
        return;
    }
    const size_t most = stride == sums->width ? sums->plan->decoded / sums->width : 1;
    for (size_t done = 0; done < count; done += most) {
        const size_t rows = KARAT_MIN(most, count - done);
        sums->ends->read(&sums->ends->codecs->x, x, first + done * stride, sums->scratch,
                         rows * sums->width);
        add_floats(sums, sums->scratch, sums->width, rows);
    }
}

float *karat_column_sums_end(karat_column_sums *sums) {
    const size_t open = sums->seen % KARAT_SUM_BLOCK;
    if (sums->seen == 0) {
        karat_fill_f32(row_of(sums, 0), 0.0F, sums->width);
    }
    fold_lanes(sums, KARAT_MIN(open, (size_t)KARAT_SUM_LANES));
    for (bool onto = open > 0; sums->depth > 0; onto = true) {
        add_last_pending(sums, onto);
    }
    return row_of(sums, 0);
}
