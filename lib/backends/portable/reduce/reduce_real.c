#include "backends/portable/draft.h"
#include "backends/portable/reduce/columns.h"
#include "backends/portable/reduce/reduce.h"
#include "backends/portable/reduce/tree.h"
#include "backends/vector/vector.h"
#include "core/float.h"
#include "core/parallel.h"

enum {
    THREAD_GRAIN = 128 * 1024,
    ROWS_AT_ONCE = KARAT_HOSTED ? 1024 : 32,
    MOST_PIECES = 256,
    MOST_COLUMN_PIECES = 32,
    TILE_FOR_FEW = KARAT_HOSTED ? 1024 : 32,
    BEYOND_CACHE_BYTES = 1 << 20,
    NARROWEST_SHARED_TILE = 64,
};

typedef struct real_plan {
    karat_plan base;
    karat_reduction_walk walk;
    karat_real_ends ends;
    karat_column_plan columns;
    karat_row_sum_kernel *sum_each_row;
    karat_column_sum_kernel *sum_few_rows;
    karat_ending_kernel *end;
    karat_ending ending;
    karat_task *sum_tiles;
    size_t thread_scratch;
    size_t piece; /* where threads share one sum: its terms in each part */
} real_plan;

typedef struct real_call {
    const real_plan *plan;
    const void *x;
    void *y;
    void *scratch;
} real_call;

static bool is_beyond_cache(const real_plan *plan) {
    return KARAT_HOSTED && plan->base.input_bytes[0] > BEYOND_CACHE_BYTES;
}

static void store(const real_call *call, float *sums, size_t first, size_t n) {
    const real_plan *const plan = call->plan;
    float *const results = karat_real_output(&plan->ends, call->y, first, sums);
    plan->end(&plan->ending, sums, results, n);
    karat_real_commit(&plan->ends, results, call->y, first, n);
}

static void sum_tiles(const void *context, size_t begin, size_t end, size_t thread) {
    const real_call *const call = context;
    const real_plan *const plan = call->plan;
    const karat_reduction_walk *const walk = &plan->walk;
    const size_t tiles = karat_divide_up(walk->columns, plan->columns.tile);
    for (size_t task = begin; task < end; task++) {
        const size_t slab = task / tiles;
        const size_t column = task % tiles * plan->columns.tile;
        const size_t first = karat_axis_set_offset(&walk->kept, slab) + column;
        karat_column_sums sums = {
            .plan = &plan->columns,
            .ends = &plan->ends,
            .scratch = karat_at(call->scratch, thread * plan->thread_scratch),
            .width = KARAT_MIN(plan->columns.tile, walk->columns - column),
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
    const real_call *const call = context;
    const real_plan *const plan = call->plan;
    const karat_reduction_walk *const walk = &plan->walk;
    const size_t tiles = karat_divide_up(walk->columns, plan->columns.tile);
    float *const sums = karat_at(call->scratch, thread * plan->thread_scratch);
    size_t offsets[KARAT_FEW_ROWS];
    for (size_t repeat = 0; repeat < walk->repeats.count; repeat++) {
        const size_t first = karat_axis_set_offset(&walk->repeats, repeat);
        for (size_t row = 0; row < walk->rows; row++) {
            offsets[repeat * walk->rows + row] = first + row * walk->columns;
        }
    }
    /* The hardware cannot foresee a walk down short rows. */
    const bool fetches = tiles == 1 && walk->repeats.count == 1 && is_beyond_cache(plan);
    for (size_t task = begin; task < end; task++) {
        const size_t slab = task / tiles;
        const size_t column = task % tiles * plan->columns.tile;
        const float *const x = (const float *)call->x + karat_axis_set_offset(&walk->kept, slab);
        const karat_few_rows rows = {
            x + column, offsets, walk->terms, KARAT_MIN(plan->columns.tile, walk->columns - column),
            fetches && task + 1 < end ? x + walk->terms * walk->columns : NULL};
        plan->sum_few_rows(sums, &rows);
        store(call, sums, slab * walk->columns + column, rows.width);
    }
}

static karat_status run_columns(const karat_plan *base, const void *const *inputs, void *output,
                                void *scratch) {
    const real_call call = {(const real_plan *)base, inputs[0], output, scratch};
    const karat_reduction_walk *const walk = &call.plan->walk;
    const size_t tiles = karat_divide_up(walk->columns, call.plan->columns.tile);
    karat_parallel_for(base->threads, walk->kept.count * tiles, call.plan->sum_tiles, &call);
    return KARAT_OK;
}

static void sum_rows(const void *context, size_t begin, size_t end, size_t thread) {
    const real_call *const call = context;
    const size_t n = call->plan->walk.terms;
    float *const sums = karat_at(call->scratch, thread * call->plan->thread_scratch);
    for (size_t row = begin; row < end; row += ROWS_AT_ONCE) {
        const karat_rows rows = {(const float *)call->x + row * n, n,
                                 KARAT_MIN(end - row, (size_t)ROWS_AT_ONCE), n};
        call->plan->sum_each_row(sums, &rows);
        store(call, sums, row, rows.count);
    }
}

static karat_status run_rows(const karat_plan *base, const void *const *inputs, void *output,
                             void *scratch) {
    const real_call call = {(const real_plan *)base, inputs[0], output, scratch};
    karat_parallel_for(base->threads, call.plan->walk.kept.count, sum_rows, &call);
    return KARAT_OK;
}

static void sum_pieces(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const real_call *const call = context;
    const real_plan *const plan = call->plan;
    for (size_t i = begin; i < end; i++) {
        const size_t n = KARAT_MIN(plan->piece, plan->walk.terms - i * plan->piece);
        plan->sum_each_row((float *)call->scratch + i,
                           &(karat_rows){(const float *)call->x + i * plan->piece, n, 1, n});
    }
}

static karat_status run_shared_rows(const karat_plan *base, const void *const *inputs, void *output,
                                    void *scratch) {
    const real_plan *const plan = (const real_plan *)base;
    const size_t pieces = karat_divide_up(plan->walk.terms, plan->piece);
    for (size_t row = 0; row < plan->walk.kept.count; row++) {
        const real_call call = {plan, (const float *)inputs[0] + row * plan->walk.terms, output,
                                scratch};
        karat_parallel_for(base->threads, pieces, sum_pieces, &call);
        karat_tally tally;
        karat_tally_start(&tally);
        for (size_t i = 0; i < pieces; i++) {
            karat_tally_add(&tally, ((const float *)scratch)[i]);
        }
        float total = karat_tally_total(&tally);
        store(&call, &total, row, 1);
    }
    return KARAT_OK;
}

/* Each piece's sums, which lie behind the threads' own scratch. */
static float *piece_sums(const real_call *call, size_t piece) {
    const real_plan *const plan = call->plan;
    return (float *)karat_at(call->scratch, plan->base.threads * plan->thread_scratch) +
           piece * plan->walk.columns;
}

static void sum_column_pieces(const void *context, size_t begin, size_t end, size_t thread) {
    const real_call *const call = context;
    const real_plan *const plan = call->plan;
    const size_t columns = plan->walk.columns;
    for (size_t i = begin; i < end; i++) {
        karat_column_sums sums = {.plan = &plan->columns,
                                  .ends = &plan->ends,
                                  .scratch = karat_at(call->scratch, thread * plan->thread_scratch),
                                  .width = columns};
        karat_column_sums_add(&sums, call->x, i * plan->piece * columns, columns,
                              KARAT_MIN(plan->piece, plan->walk.terms - i * plan->piece));
        karat_copy_bytes(piece_sums(call, i), karat_column_sums_end(&sums),
                         columns * sizeof(float));
    }
}

/* Down one tall matrix, whose rows are too short for threads to divide. */
static karat_status run_shared_columns(const karat_plan *base, const void *const *inputs,
                                       void *output, void *scratch) {
    const real_call call = {(const real_plan *)base, inputs[0], output, scratch};
    const size_t columns = call.plan->walk.columns;
    const size_t pieces = karat_divide_up(call.plan->walk.terms, call.plan->piece);
    karat_parallel_for(base->threads, pieces, sum_column_pieces, &call);
    for (size_t apart = 1; apart < pieces; apart *= 2) {
        for (size_t i = 0; i + apart < pieces; i += 2 * apart) {
            call.plan->columns.add(
                piece_sums(&call, i), true,
                &(karat_rows){piece_sums(&call, i + apart), columns, 1, columns});
        }
    }
    store(&call, piece_sums(&call, 0), 0, columns);
    return KARAT_OK;
}

/* A piece is a power of two of blocks, and so a whole branch of the tree. */
static size_t piece_for(size_t terms, size_t most_pieces) {
    size_t piece = KARAT_SUM_BLOCK;
    while (karat_divide_up(terms, piece) > most_pieces) {
        piece *= 2;
    }
    return piece;
}

static karat_kernel *plan_rows(real_plan *plan, size_t threads) {
    const karat_reduction_walk *const walk = &plan->walk;
    plan->thread_scratch = ROWS_AT_ONCE * sizeof(float);
    if (!KARAT_HOSTED || walk->kept.count >= threads || walk->terms < 2 * THREAD_GRAIN) {
        return run_rows;
    }
    plan->piece = piece_for(walk->terms, MOST_PIECES);
    return run_shared_rows;
}

static karat_kernel *plan_columns(real_plan *plan, size_t threads, karat_isa isa) {
    const karat_reduction_walk *const walk = &plan->walk;
    size_t columns = KARAT_MAX(walk->columns, (size_t)1);
    if (KARAT_HOSTED && threads > 1 && walk->kept.count == 1 && walk->repeats.count == 1 &&
        walk->terms >= 4 * KARAT_SUM_BLOCK) {
        plan->columns = karat_column_plan_for(walk->terms, columns, plan->ends.read != NULL, isa);
        if (plan->columns.tile == columns) {
            plan->piece = piece_for(walk->terms, MOST_COLUMN_PIECES);
            plan->thread_scratch = plan->columns.scratch_bytes;
            return run_shared_columns;
        }
    }
    if (threads > 1 && walk->kept.count < threads) {
        columns = KARAT_MIN(
            columns, karat_round_up(karat_divide_up(columns, threads), NARROWEST_SHARED_TILE));
    }
    if (plan->ends.read == NULL && walk->terms > 0 && walk->terms <= KARAT_FEW_ROWS) {
        plan->columns =
            karat_column_plan_for(1, KARAT_MIN(columns, (size_t)TILE_FOR_FEW), false, isa);
        plan->sum_tiles = sum_short_tiles;
    } else {
        plan->columns = karat_column_plan_for(walk->terms, columns, plan->ends.read != NULL, isa);
        plan->sum_tiles = sum_tiles;
    }
    plan->thread_scratch = plan->columns.scratch_bytes;
    return run_columns;
}

karat_status karat_reduce_real_prepare(const karat_reduction_call *call, bool mean,
                                       const karat_real_ends *ends, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const karat_reduction_walk *const walk = &call->walk;
    real_plan draft = {
        .walk = *walk,
        .ends = *ends,
        .sum_each_row = KARAT_VECTOR_OR(isa, sum_each_row, karat_sum_each_row),
        .sum_few_rows = KARAT_VECTOR_OR(isa, sum_few_rows, karat_sum_few_rows),
        .end = KARAT_VECTOR_OR(isa, end_sums, karat_end_sums),
        .ending = {0.0F, mean ? (float)walk->terms : 1.0F, {-KARAT_INFINITY, KARAT_INFINITY}},
    };
    const size_t work = walk->terms * walk->columns * walk->kept.count;
    const size_t threads = karat_threads_writing(
        call->y, karat_threads_for(karat_setup_threads(setup), work, THREAD_GRAIN));
    const bool whole_rows =
        ends->read == NULL && walk->columns == 1 && walk->repeats.count == 1 && walk->terms > 0;
    karat_kernel *const run =
        whole_rows ? plan_rows(&draft, threads) : plan_columns(&draft, threads, isa);
    const size_t piece_floats =
        !whole_rows && draft.piece > 0 ? MOST_COLUMN_PIECES * walk->columns : 0;
    const karat_plan_request request = {
        .run = run,
        .kernel = whole_rows ? KARAT_VECTOR_NAME("sum_rows_f32", isa)
                             : KARAT_VECTOR_NAME("sum_columns_f32", isa),
        .plan_bytes = sizeof draft,
        .scratch_bytes = threads * draft.thread_scratch + piece_floats * sizeof(float),
        .threads = threads,
        .inputs = {call->x},
        .input_count = 1,
        .output = call->y,
    };
    return karat_plan_from_draft(setup, &request, &draft);
}
