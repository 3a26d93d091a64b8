#include "backends/portable/draft.h"
#include "backends/portable/pool/pool.h"
#include "backends/portable/reduce/columns.h"
#include "backends/vector/vector.h"

typedef struct real_plan {
    karat_plan base;
    karat_pool_walk walk;
    karat_real_ends ends;
    karat_column_plan columns;
    karat_fold_kernel *max;                /* NULL for the average */
    karat_column_sum_kernel *sum_few_rows; /* NULL if x needs decoding or a window is large */
    karat_ending_kernel *end;
    karat_real_range range;
} real_plan;

typedef struct real_call {
    const real_plan *plan;
    const void *x;
    void *y;
    void *scratch;
} real_call;

/* Some channels of one window. */
typedef struct patch {
    size_t first;
    size_t rows;
    size_t columns;
    size_t channels;
} patch;

static float *sum_of(const real_call *call, patch cells, float *scratch) {
    const karat_pool_walk *const walk = &call->plan->walk;
    karat_column_sums sums = {.plan = &call->plan->columns,
                              .ends = &call->plan->ends,
                              .scratch = scratch,
                              .width = cells.channels};
    for (size_t row = 0; row < cells.rows; row++) {
        karat_column_sums_add(&sums, call->x,
                              cells.first + row * walk->width.input * walk->channels,
                              walk->channels, cells.columns);
    }
    return karat_column_sums_end(&sums);
}

static float *sum_of_few(const real_call *call, patch cells, float *sums) {
    const karat_pool_walk *const walk = &call->plan->walk;
    size_t offsets[KARAT_FEW_ROWS];
    size_t count = 0;
    for (size_t row = 0; row < cells.rows; row++) {
        for (size_t column = 0; column < cells.columns; column++) {
            offsets[count++] = (row * walk->width.input + column) * walk->channels;
        }
    }
    call->plan->sum_few_rows(sums, &(karat_few_rows){(const float *)call->x + cells.first, offsets,
                                                     count, cells.channels, NULL});
    return sums;
}

static float *maximum_of(const real_call *call, patch cells, float *scratch) {
    const real_plan *const plan = call->plan;
    const size_t channels = plan->walk.channels;
    const size_t at_once = plan->ends.read == NULL ? cells.columns : 1;
    float *const maxima = scratch + plan->columns.decoded;
    for (size_t row = 0; row < cells.rows; row++) {
        for (size_t column = 0; column < cells.columns; column += at_once) {
            const size_t first = cells.first + (row * plan->walk.width.input + column) * channels;
            const float *const x =
                karat_real_input(&plan->ends, call->x, first, scratch, cells.channels);
            plan->max(maxima, row + column > 0,
                      &(karat_rows){x, channels, at_once, cells.channels});
        }
    }
    return maxima;
}

static void pool_pixels(const void *context, size_t begin, size_t end, size_t thread) {
    const real_call *const call = context;
    const real_plan *const plan = call->plan;
    const size_t channels = plan->walk.channels;
    const bool average = plan->max == NULL;
    float *const scratch = karat_at(call->scratch, thread * plan->columns.scratch_bytes);
    karat_pool_cursor at = karat_pool_cursor_at(&plan->walk, begin);
    for (size_t pixel = begin; pixel < end; pixel++) {
        karat_pool_step(&plan->walk, &at);
        const karat_ending ending = {average ? 0.0F : -0.0F,
                                     average ? (float)(at.rows * at.columns) : 1.0F, plan->range};
        for (size_t channel = 0; channel < channels; channel += plan->columns.tile) {
            const patch cells = {at.first + channel, at.rows, at.columns,
                                 KARAT_MIN(plan->columns.tile, channels - channel)};
            const size_t first = pixel * channels + channel;
            float *const pooled = !average                     ? maximum_of(call, cells, scratch)
                                  : plan->sum_few_rows != NULL ? sum_of_few(call, cells, scratch)
                                                               : sum_of(call, cells, scratch);
            float *const results = karat_real_output(&plan->ends, call->y, first, pooled);
            plan->end(&ending, pooled, results, cells.channels);
            karat_real_commit(&plan->ends, results, call->y, first, cells.channels);
        }
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    const real_call call = {(const real_plan *)base, inputs[0], output, scratch};
    karat_parallel_for(base->threads, call.plan->walk.pixels, pool_pixels, &call);
    return KARAT_OK;
}

karat_status karat_pool_real_prepare(const karat_pool_call *call, bool average,
                                     const karat_real_ends *ends, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const size_t cells = karat_pool_most_cells(&call->walk);
    const bool few = ends->read == NULL && cells <= KARAT_FEW_ROWS;
    const real_plan draft = {
        .walk = call->walk,
        .ends = *ends,
        .columns = karat_column_plan_for(average && !few ? cells : 1,
                                         KARAT_MAX(call->walk.channels, (size_t)1),
                                         ends->read != NULL, isa),
        .max = average ? NULL : KARAT_VECTOR_OR(isa, max_rows, karat_max_rows),
        .sum_few_rows = few ? KARAT_VECTOR_OR(isa, sum_few_rows, karat_sum_few_rows) : NULL,
        .end = KARAT_VECTOR_OR(isa, end_sums, karat_end_sums),
        .range = karat_activation_real_range(call->activation),
    };
    karat_plan_request request = karat_pool_request(call, setup);
    request.run = run;
    request.kernel =
        average ? KARAT_VECTOR_NAME("avg_pool_f32", isa) : KARAT_VECTOR_NAME("max_pool_f32", isa);
    request.plan_bytes = sizeof draft;
    request.scratch_bytes = request.threads * draft.columns.scratch_bytes;
    return karat_plan_from_draft(setup, &request, &draft);
}
