/* The float dense layer: eight chains at a time, so that each element of x is loaded once for all. */
#include "armv7em/linear.h"
#include "core/float.h"

enum { CHAINS = 8 };

typedef struct dense_plan {
    karat_plan base;
    size_t batches;
    size_t depth;
    size_t outputs;
    size_t output_stride;
    size_t depth_stride;
    karat_real_range range;
} dense_plan;

KARAT_INLINE void run_chains(const dense_plan *plan, const float *x, float *y, size_t first,
                             size_t count, size_t output_stride, size_t depth_stride) {
    const float *weights = plan->base.weights.data;
    const float *bias = plan->base.bias.data;
    float sums[CHAINS];
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        sums[i] = bias == NULL ? 0.0F : bias[first + i];
    }
#pragma GCC unroll 2
    for (size_t k = 0; k < plan->depth; k++) {
#pragma GCC unroll 8
        for (size_t i = 0; i < count; i++) {
            const float weight = weights[(first + i) * output_stride + k * depth_stride];
            sums[i] = karat_fmaf(x[k], weight, sums[i]);
        }
    }
#pragma GCC unroll 8
    for (size_t i = 0; i < count; i++) {
        y[first + i] = sums[i];
    }
}

static void run_row(const dense_plan *plan, const float *x, float *y) {
    size_t first = 0;
    for (; first + CHAINS <= plan->outputs; first += CHAINS) {
        if (plan->depth_stride == 1) {
            run_chains(plan, x, y, first, CHAINS, plan->output_stride, 1);
        } else {
            run_chains(plan, x, y, first, CHAINS, 1, plan->depth_stride);
        }
    }
    for (; first < plan->outputs; first++) {
        run_chains(plan, x, y, first, 1, plan->output_stride, plan->depth_stride);
    }
    for (size_t i = 0; i < plan->outputs; i++) {
        y[i] = karat_clamp_real(y[i], plan->range);
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    (void)scratch;
    const dense_plan *plan = (const dense_plan *)base;
    for (size_t row = 0; row < plan->batches; row++) {
        const float *x = plan->depth == 0 ? NULL : (const float *)inputs[0] + row * plan->depth;
        run_row(plan, x, (float *)output + row * plan->outputs);
    }
    return KARAT_OK;
}

karat_status karat_armv7em_plan_dense_f32(const karat_linear *layer, karat_setup *setup) {
    karat_plan_request request = karat_linear_request(layer, run, "dense_f32_armv7em");
    request.plan_bytes = sizeof(dense_plan);
    karat_status status = KARAT_OK;
    dense_plan *plan = karat_plan_open(setup, &request, &status);
    if (plan != NULL) {
        plan->batches = layer->batches;
        plan->depth = layer->group_inputs;
        plan->outputs = layer->group_outputs;
        plan->output_stride = layer->weight_output_stride;
        plan->depth_stride = layer->weight_depth_stride;
        plan->range = karat_activation_real_range(layer->activation);
    }
    return status;
}
