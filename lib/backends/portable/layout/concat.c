#include "backends/portable/draft.h"
#include "backends/portable/layout/layout.h"
#include "backends/vector/vector.h"
#include "core/parallel.h"

/* Every input adds its part to this much of y before the next is begun, so that it stays cached. */
enum { BAND_BYTES = 16 * 1024 };

typedef struct concat_plan {
    karat_plan base;
    karat_box_kernel *kernel;
    size_t rows;
} concat_plan;

typedef struct concat_call {
    const concat_plan *plan;
    const void *const *inputs;
    uint8_t *y;
} concat_call;

static void join_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const concat_call *const call = context;
    const concat_plan *const plan = call->plan;
    const size_t row_bytes = plan->base.output_bytes / plan->rows;
    const size_t band = karat_divide_up(BAND_BYTES, row_bytes);
    for (size_t row = begin; row < end; row += band) {
        uint8_t *to = call->y + row * row_bytes;
        for (size_t i = 0; i < plan->base.input_count; i++) {
            const size_t part = plan->base.input_bytes[i] / plan->rows;
            const karat_box box = {
                .planes.size = 1,
                .rows = {KARAT_MIN(band, end - row), (ptrdiff_t)part, (ptrdiff_t)row_bytes},
                .cells.size = 1,
                .cell_bytes = part,
            };
            if (part > 0) {
                plan->kernel(&box, (const uint8_t *)call->inputs[i] + row * part, to);
                to += part;
            }
        }
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    (void)scratch;
    const concat_call call = {(const concat_plan *)base, inputs, output};
    karat_parallel_for(base->threads, call.plan->rows, join_rows, &call);
    return KARAT_OK;
}

karat_status karat_concat_copy_prepare(size_t rows, const karat_tensor *inputs, size_t input_count,
                                       const karat_tensor *y, karat_setup *setup) {
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const concat_plan draft = {.kernel = KARAT_VECTOR_OR(isa, copy_box, karat_copy_box),
                               .rows = rows};
    const karat_plan_request request = {
        .run = run,
        .kernel = KARAT_VECTOR_NAME("concat", isa),
        .plan_bytes = sizeof draft,
        .threads =
            karat_threads_for(karat_setup_threads(setup), karat_tensor_bytes(y), KARAT_COPY_GRAIN),
        .input_array = inputs,
        .input_count = input_count,
        .output = y,
    };
    return karat_plan_from_draft(setup, &request, &draft);
}
