#include "backends/portable/draft.h"
#include "backends/portable/element.h"
#include "backends/portable/reduce/reduce.h"
#include "backends/vector/vector.h"
#include "core/parallel.h"

enum {
    THREAD_GRAIN = 256 * 1024,
    TILE = KARAT_HOSTED ? 256 : 32,
    /* Integers add up the same in any order, so narrow rows are taken several abreast. */
    ABREAST = KARAT_HOSTED ? 32 : 1,
};

typedef struct fixed_plan {
    karat_plan base;
    karat_reduction_walk walk;
    karat_fixed_fold_kernel *add;
    karat_fixed_output output;
    karat_dtype x_dtype;
    karat_dtype y_dtype;
    uint32_t start; /* takes the zero point off every term */
} fixed_plan;

typedef struct fixed_call {
    const fixed_plan *plan;
    const uint8_t *x;
    void *y;
} fixed_call;

static void add_slab(const fixed_call *call, size_t first, size_t width, size_t abreast,
                     uint32_t *sums) {
    const fixed_plan *const plan = call->plan;
    const size_t bytes = karat_stored_bytes(plan->x_dtype);
    const karat_rows whole = {call->x + first * bytes, abreast * plan->walk.columns,
                              plan->walk.rows / abreast, abreast * width};
    plan->add(sums, plan->x_dtype, &whole);
    const size_t rest = plan->walk.rows % abreast * width;
    if (rest > 0) {
        const uint8_t *const from = call->x + (first + whole.count * whole.stride) * bytes;
        plan->add(sums, plan->x_dtype, &(karat_rows){from, rest, 1, rest});
    }
}

static void mean_tiles(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const fixed_call *const call = context;
    const fixed_plan *const plan = call->plan;
    const karat_reduction_walk *const walk = &plan->walk;
    const size_t tiles = karat_divide_up(walk->columns, TILE);
    const size_t abreast = walk->columns <= TILE / ABREAST && walk->rows >= ABREAST ? ABREAST : 1;
    for (size_t task = begin; task < end; task++) {
        const size_t slab = task / tiles;
        const size_t column = task % tiles * TILE;
        const size_t width = KARAT_MIN((size_t)TILE, walk->columns - column);
        const size_t first = karat_axis_set_offset(&walk->kept, slab) + column;
        uint32_t sums[TILE];
        karat_fill_s32((int32_t *)sums, 0, width * abreast);
        for (size_t repeat = 0; repeat < walk->repeats.count; repeat++) {
            add_slab(call, first + karat_axis_set_offset(&walk->repeats, repeat), width, abreast,
                     sums);
        }
        for (size_t i = 0; i < width; i++) {
            uint32_t sum = plan->start;
            for (size_t part = 0; part < abreast; part++) {
                sum += sums[part * width + i];
            }
            karat_store_fixed(plan->y_dtype, call->y, slab * walk->columns + column + i,
                              karat_fixed_finish(&plan->output, (int32_t)sum));
        }
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    (void)scratch;
    const fixed_call call = {(const fixed_plan *)base, inputs[0], output};
    const karat_reduction_walk *const walk = &call.plan->walk;
    karat_parallel_for(base->threads, walk->kept.count * karat_divide_up(walk->columns, TILE),
                       mean_tiles, &call);
    return KARAT_OK;
}

karat_status karat_reduce_fixed_prepare(const karat_reduction_call *call,
                                        const karat_fixed_output *output, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const karat_reduction_walk *const walk = &call->walk;
    const fixed_plan draft = {
        .walk = *walk,
        .add = KARAT_VECTOR_OR(isa, add_fixed_rows, karat_add_fixed_rows),
        .output = *output,
        .x_dtype = call->x->dtype,
        .y_dtype = call->y->dtype,
        .start = 0 - (uint32_t)call->x->quantization.zero_point * (uint32_t)walk->terms,
    };
    const karat_plan_request request = {
        .run = run,
        .kernel = KARAT_VECTOR_NAME("mean_fixed", isa),
        .plan_bytes = sizeof draft,
        .threads = karat_threads_for(karat_setup_threads(setup),
                                     walk->terms * walk->columns * walk->kept.count, THREAD_GRAIN),
        .inputs = {call->x},
        .input_count = 1,
        .output = call->y,
    };
    return karat_plan_from_draft(setup, &request, &draft);
}
