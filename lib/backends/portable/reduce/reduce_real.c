#include "backends/portable/reduce/reduce.h"
#include "backends/portable/reduce/tree.h"
#include "backends/vector/loops.h"
#include "core/parallel.h"
#include "core/size.h"

enum { BEYOND_CACHE_BYTES = 1 << 20 };

static void store(const karat_real_call *call, float *sums, size_t first, size_t n) {
    const karat_sum_constants *const sum = call->constants;
    float *const results = karat_real_output(&call->ends, call->y, first, sums);
    KARAT_VECTOR_OR(sum->codecs.x.isa, end_sums, karat_end_sums)(&sum->ending, sums, results, n);
    karat_real_commit(&call->ends, results, call->y, first, n);
}

static void sum_tiles(const void *context, size_t begin, size_t end, size_t thread) {
    const karat_real_call *const call = context;
    const karat_sum_constants *const sum = call->constants;
    const karat_reduction_walk *const walk = &sum->walk;
    const size_t tiles = karat_divide_up(walk->columns, sum->columns.tile);
    for (size_t task = begin; task < end; task++) {
        const size_t slab = task / tiles;
        const size_t column = task % tiles * sum->columns.tile;
        const size_t first = karat_axis_set_offset(&walk->kept, slab) + column;
        karat_column_sums sums = {
            .plan = &sum->columns,
            .ends = &call->ends,
            .scratch = karat_at(call->scratch, thread * sum->thread_scratch),
            .width = KARAT_MIN(sum->columns.tile, walk->columns - column),
        };
        for (size_t repeat = 0; walk->terms > 0 && repeat < walk->repeats.count; repeat++) {
            karat_column_sums_add(&sums, call->x,
                                  first + karat_axis_set_offset(&walk->repeats, repeat),
                                  walk->columns, walk->rows);
        }
        store(call, karat_column_sums_end(&sums), slab * walk->columns + column, sums.width);
    }
}

/* With few terms, the whole tree fits in registers. */
static void sum_short_tiles(const void *context, size_t begin, size_t end, size_t thread) {
    const karat_real_call *const call = context;
    const karat_sum_constants *const sum = call->constants;
    const karat_reduction_walk *const walk = &sum->walk;
    const size_t tiles = karat_divide_up(walk->columns, sum->columns.tile);
    float *const sums = karat_at(call->scratch, thread * sum->thread_scratch);
    size_t offsets[KARAT_FEW_ROWS];
    for (size_t repeat = 0; repeat < walk->repeats.count; repeat++) {
        const size_t first = karat_axis_set_offset(&walk->repeats, repeat);
        for (size_t row = 0; row < walk->rows; row++) {
            offsets[repeat * walk->rows + row] = first + row * walk->columns;
        }
    }
    /* The hardware cannot foresee a walk down short rows. */
    const bool fetches = KARAT_HOSTED && tiles == 1 && walk->repeats.count == 1 &&
                         sum->codecs.x.count > BEYOND_CACHE_BYTES / sizeof(float);
    for (size_t task = begin; task < end; task++) {
        const size_t slab = task / tiles;
        const size_t column = task % tiles * sum->columns.tile;
        const float *const x = (const float *)call->x + karat_axis_set_offset(&walk->kept, slab);
        const karat_few_rows rows = {
            x + column, offsets, walk->terms, KARAT_MIN(sum->columns.tile, walk->columns - column),
            fetches && task + 1 < end ? x + walk->terms * walk->columns : NULL};
        KARAT_VECTOR_OR(sum->codecs.x.isa, sum_few_rows, karat_sum_few_rows)(sums, &rows);
        store(call, sums, slab * walk->columns + column, rows.width);
    }
}

static void sum_rows(const void *context, size_t begin, size_t end, size_t thread) {
    const karat_real_call *const call = context;
    const karat_sum_constants *const sum = call->constants;
    const size_t n = sum->walk.terms;
    const size_t at_once = sum->thread_scratch / sizeof(float);
    float *const sums = karat_at(call->scratch, thread * sum->thread_scratch);
    for (size_t row = begin; row < end; row += at_once) {
        const karat_rows rows = {(const float *)call->x + row * n, n, KARAT_MIN(end - row, at_once),
                                 n};
        KARAT_VECTOR_OR(sum->codecs.x.isa, sum_each_row, karat_sum_each_row)(sums, &rows);
        store(call, sums, row, rows.count);
    }
}

static void sum_pieces(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const karat_real_call *const call = context;
    const karat_sum_constants *const sum = call->constants;
    for (size_t i = begin; i < end; i++) {
        const size_t n = KARAT_MIN(sum->piece, sum->walk.terms - i * sum->piece);
        KARAT_VECTOR_OR(sum->codecs.x.isa, sum_each_row, karat_sum_each_row)
        ((float *)call->scratch + i,
         &(karat_rows){(const float *)call->x + i * sum->piece, n, 1, n});
    }
}

static void share_rows(const karat_real_call *whole) {
    const karat_sum_constants *const sum = whole->constants;
    const size_t pieces = karat_divide_up(sum->walk.terms, sum->piece);
    for (size_t row = 0; row < sum->walk.kept.count; row++) {
        karat_real_call call = *whole;
        call.x = (const float *)whole->x + row * sum->walk.terms;
        karat_parallel_for(sum->threads, pieces, sum_pieces, &call);
        karat_pairwise pairwise;
        karat_pairwise_start(&pairwise);
        for (size_t i = 0; i < pieces; i++) {
            karat_pairwise_add(&pairwise, ((const float *)call.scratch)[i]);
        }
        float total = karat_pairwise_total(&pairwise);
        store(&call, &total, row, 1);
    }
}

/* Each piece's sums, which lie behind the threads' own scratch. */
static float *piece_sums(const karat_real_call *call, size_t piece) {
    const karat_sum_constants *const sum = call->constants;
    return (float *)karat_at(call->scratch, sum->threads * sum->thread_scratch) +
           piece * sum->walk.columns;
}

static void sum_column_pieces(const void *context, size_t begin, size_t end, size_t thread) {
    const karat_real_call *const call = context;
    const karat_sum_constants *const sum = call->constants;
    const size_t columns = sum->walk.columns;
    for (size_t i = begin; i < end; i++) {
        karat_column_sums sums = {.plan = &sum->columns,
                                  .ends = &call->ends,
                                  .scratch = karat_at(call->scratch, thread * sum->thread_scratch),
                                  .width = columns};
        karat_column_sums_add(&sums, call->x, i * sum->piece * columns, columns,
                              KARAT_MIN(sum->piece, sum->walk.terms - i * sum->piece));
        karat_copy_bytes(piece_sums(call, i), karat_column_sums_end(&sums),
                         columns * sizeof(float));
    }
}

/* Down one tall matrix, whose rows are too short for threads to divide. */
static void share_columns(const karat_real_call *call) {
    const karat_sum_constants *const sum = call->constants;
    const size_t columns = sum->walk.columns;
    const size_t pieces = karat_divide_up(sum->walk.terms, sum->piece);
    karat_parallel_for(sum->threads, pieces, sum_column_pieces, call);
    for (size_t apart = 1; apart < pieces; apart *= 2) {
        for (size_t i = 0; i + apart < pieces; i += 2 * apart) {
            KARAT_VECTOR_OR(sum->codecs.x.isa, add_rows, karat_add_rows)
            (piece_sums(call, i), true,
             &(karat_rows){piece_sums(call, i + apart), columns, 1, columns});
        }
    }
    store(call, piece_sums(call, 0), 0, columns);
}

static void run_rows(const karat_real_call *call, karat_task *task) {
    const karat_sum_constants *const sum = call->constants;
    if (KARAT_HOSTED && sum->piece > 0) {
        share_rows(call);
    } else {
        karat_parallel_for(sum->threads, sum->walk.kept.count, task, call);
    }
}

static void run_columns(const karat_real_call *call, karat_task *task) {
    const karat_sum_constants *const sum = call->constants;
    if (KARAT_HOSTED && sum->piece > 0) {
        share_columns(call);
    } else {
        const size_t tiles = karat_divide_up(sum->walk.columns, sum->columns.tile);
        karat_parallel_for(sum->threads, sum->walk.kept.count * tiles,
                           sum->few_rows ? sum_short_tiles : task, call);
    }
}

KARAT_REAL_KERNEL(karat_sum_rows_f32_portable, karat_f32_ends, run_rows, sum_rows)
KARAT_REAL_KERNEL(karat_sum_rows_real_portable, karat_any_ends, run_rows, sum_rows)
KARAT_REAL_KERNEL(karat_sum_columns_f32_portable, karat_f32_ends, run_columns, sum_tiles)
KARAT_REAL_KERNEL(karat_sum_columns_real_portable, karat_any_ends, run_columns, sum_tiles)
