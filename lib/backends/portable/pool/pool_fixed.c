#include "backends/portable/draft.h"
#include "backends/portable/element.h"
#include "backends/portable/pool/pool.h"

typedef struct fixed_plan {
    karat_plan base;
    karat_pool_walk walk;
    karat_pool_kernel *kernel;
    karat_stored_range range;
    size_t element_bytes;
} fixed_plan;

typedef struct fixed_call {
    const fixed_plan *plan;
    const uint8_t *x;
    uint8_t *y;
} fixed_call;

static void pool_pixels(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const fixed_call *const call = context;
    const fixed_plan *const plan = call->plan;
    const karat_pool_walk *const walk = &plan->walk;
    karat_pool_cursor at = karat_pool_cursor_at(walk, begin);
    for (size_t pixel = begin; pixel < end; pixel++) {
        karat_pool_step(walk, &at);
        plan->kernel(&(karat_pool_window){
            .x = call->x + at.first * plan->element_bytes,
            .y = call->y + pixel * walk->channels * plan->element_bytes,
            .rows = at.rows,
            .columns = at.columns,
            .channels = walk->channels,
            .row_stride = walk->width.input * walk->channels,
            .range = plan->range,
        });
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    (void)scratch;
    const fixed_call call = {(const fixed_plan *)base, inputs[0], output};
    karat_parallel_for(base->threads, call.plan->walk.pixels, pool_pixels, &call);
    return KARAT_OK;
}

karat_status karat_pool_fixed_prepare(const karat_pool_call *call, karat_pool_kernel *kernel,
                                      const char *name, karat_setup *setup) {
    const fixed_plan draft = {
        .walk = call->walk,
        .kernel = kernel,
        .range = karat_activation_stored_range(call->activation, call->y),
        .element_bytes = karat_stored_bytes(call->y->dtype),
    };
    karat_plan_request request = karat_pool_request(call, setup);
    request.run = run;
    request.kernel = name;
    request.plan_bytes = sizeof draft;
    return karat_plan_from_draft(setup, &request, &draft);
}
