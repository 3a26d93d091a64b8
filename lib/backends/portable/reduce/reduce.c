#include "backends/portable/reduce/reduce.h"
#include "backends/backend.h"
#include "backends/portable/reduce/tree.h"
#include "core/float.h"

enum {
    REAL_GRAIN = 128 * 1024,
    FIXED_GRAIN = 256 * 1024,
    MOST_PIECES = 256,
    MOST_COLUMN_PIECES = 32,
    NARROWEST_SHARED_TILE = 64,
    MANY_TERMS = 128,
    TILE_MULTIPLE = 16,
};

/* In floats. Few terms keep the lanes busy, so they must fit the cache. Many want long reads more.
 */
typedef struct budget {
    size_t lanes;
    size_t tile_for_many;
    size_t decoded;
    size_t results;
} budget;

static budget budget_for(const karat_setup *setup) {
    return karat_plans_for_host(setup) ? (budget){4096, 1024, 1024, 1024}
                                       : (budget){512, 16, 128, 32};
}

karat_column_plan karat_column_plan_for(size_t terms, size_t columns, bool decodes,
                                        const karat_setup *setup) {
    const budget room = budget_for(setup);
    const size_t lanes = KARAT_CLAMP(terms, (size_t)1, (size_t)KARAT_SUM_LANES);
    const size_t most_columns = terms >= MANY_TERMS
                                    ? room.tile_for_many
                                    : room.lanes / lanes / TILE_MULTIPLE * TILE_MULTIPLE;
    const size_t tile = KARAT_MIN(columns, most_columns);
    const size_t decoded = decodes ? KARAT_MAX(tile, room.decoded) : 0;
    size_t levels = 0;
    for (size_t blocks = terms / KARAT_SUM_BLOCK; blocks > 0; blocks /= 2) {
        levels++;
    }
    return (karat_column_plan){
        .isa = karat_setup_isa(setup),
        .tile = tile,
        .lanes = lanes,
        .decoded = decoded,
        .scratch_bytes = karat_round_up((decoded + (lanes + levels) * tile) * sizeof(float),
                                        karat_setup_alignment(setup)),
    };
}

/* A power of two of blocks. */
static size_t piece_for(size_t terms, size_t most_pieces) {
    size_t piece = KARAT_SUM_BLOCK;
    while (karat_divide_up(terms, piece) > most_pieces) {
        piece *= 2;
    }
    return piece;
}

static void plan_columns(karat_sum_constants *sum, bool decodes, const karat_setup *setup) {
    const karat_reduction_walk *const walk = &sum->walk;
    const bool threaded = KARAT_HOSTED && sum->threads > 1;
    size_t columns = KARAT_MAX(walk->columns, (size_t)1);
    if (threaded && walk->kept.count == 1 && walk->repeats.count == 1 &&
        walk->terms >= 4 * KARAT_SUM_BLOCK) {
        sum->columns = karat_column_plan_for(walk->terms, columns, decodes, setup);
        if (sum->columns.tile == columns) {
            sum->piece = piece_for(walk->terms, MOST_COLUMN_PIECES);
            sum->method = KARAT_SUM_SHARED_COLUMNS;
            return;
        }
    }
    if (threaded && walk->kept.count < sum->threads) {
        columns = KARAT_MIN(
            columns, karat_round_up(karat_divide_up(columns, sum->threads), NARROWEST_SHARED_TILE));
    }
    if (!decodes && walk->terms > 0 &&
        walk->terms <= KARAT_FEW_ROWS_ON(karat_plans_for_host(setup))) {
        sum->columns =
            karat_column_plan_for(1, KARAT_MIN(columns, budget_for(setup).results), false, setup);
        sum->method = KARAT_SUM_SHORT_COLUMNS;
    } else {
        sum->columns = karat_column_plan_for(walk->terms, columns, decodes, setup);
        sum->method = KARAT_SUM_COLUMNS;
    }
}

static karat_status plan_sum(const karat_reduction_call *call, bool mean, karat_named_kernel kernel,
                             karat_setup *setup) {
    const karat_reduction_walk *const walk = &call->walk;
    const size_t work = walk->terms * walk->columns * walk->kept.count;
    const bool decodes = call->x->dtype != KARAT_FLOAT32;
    karat_sum_constants sum = {
        .codecs = karat_codecs_for(call->x, call->y, kernel.vectors),
        .walk = *walk,
        .ending = {0.0F, mean ? (float)walk->terms : 1.0F, {-KARAT_INFINITY, KARAT_INFINITY}},
        .threads = karat_threads_writing(call->y, karat_setup_threads_for(setup, work, REAL_GRAIN)),
        .thread_scratch = budget_for(setup).results * sizeof(float),
        .isa = kernel.vectors,
        .method = KARAT_SUM_ROWS,
    };
    if (decodes || walk->columns != 1 || walk->repeats.count != 1 || walk->terms == 0) {
        plan_columns(&sum, decodes, setup);
        sum.thread_scratch = sum.columns.scratch_bytes;
    } else if (karat_plans_for_host(setup) && walk->kept.count < sum.threads &&
               walk->terms >= 2 * REAL_GRAIN) {
        sum.piece = piece_for(walk->terms, MOST_PIECES);
        sum.method = KARAT_SUM_SHARED_ROWS;
    }
    const size_t piece_floats =
        sum.method == KARAT_SUM_SHARED_COLUMNS ? MOST_COLUMN_PIECES * walk->columns : 0;
    const karat_request request = {
        .kernel = kernel,
        KARAT_CONSTANTS(karat_sum_constants),
        .scratch_bytes = sum.threads * sum.thread_scratch + piece_floats * sizeof(float),
        .inputs = {call->x},
        .outputs = {call->y},
    };
    return karat_plan_copy(setup, &request, &sum);
}

karat_status karat_plan_sum_f32(const karat_reduction_call *call, bool mean, karat_setup *setup) {
    return plan_sum(call, mean, KARAT_VECTOR_KERNEL(karat_sum_f32_portable, karat_setup_isa(setup)),
                    setup);
}

karat_status karat_plan_sum_real(const karat_reduction_call *call, bool mean, karat_setup *setup) {
    return call->x->dtype == KARAT_FLOAT32 && call->y->dtype == KARAT_FLOAT32
               ? karat_plan_sum_f32(call, mean, setup)
               : plan_sum(call, mean,
                          KARAT_VECTOR_KERNEL(karat_sum_real_portable, karat_setup_isa(setup)),
                          setup);
}

karat_status karat_plan_fixed_sum(const karat_reduction_call *call,
                                  const karat_fixed_output *output, karat_setup *setup) {
    const karat_reduction_walk *const walk = &call->walk;
    const karat_mean_constants mean = {
        .walk = *walk,
        .output = *output,
        .x_dtype = call->x->dtype,
        .y_dtype = call->y->dtype,
        .start = 0 - (uint32_t)call->x->quantization.zero_point * (uint32_t)walk->terms,
        .isa = karat_setup_isa(setup),
        .threads = karat_setup_threads_for(setup, walk->terms * walk->columns * walk->kept.count,
                                           FIXED_GRAIN),
    };
    const karat_request request = {
        .kernel = KARAT_PICK_STREAM(mean.isa, mean_fixed, karat_mean_fixed_portable),
        KARAT_CONSTANTS(karat_mean_constants),
        .inputs = {call->x},
        .outputs = {call->y}};
    return karat_plan_copy(setup, &request, &mean);
}
