/* The float dense layer: eight outputs at a time, which share each load of x. */
#include "backends/armv7em/linear/linear.h"
#include "backends/portable/linear/portable.h"
#include "core/float.h"
#include <karat/base.h>

#if defined(__ARM_FP)

enum { CHAINS = 8, STEP = 8 };

/* Takes `steps` times eight elements of x into eight sums, for weights [N, K] or [K, N]. */
typedef void chains_kernel(const float *x, const float *weights, size_t row_bytes, size_t steps,
                           float *sums);
chains_kernel karat_m4_chain_rows, karat_m4_chain_columns;

typedef struct dense_plan {
    karat_plan base;
    size_t batches;
    size_t depth;
    size_t outputs;
    size_t output_stride;
    size_t depth_stride;
    bool clamps;
    karat_real_range range;
} dense_plan;

/* Continues one output's chain over the elements from `first` on. */
static float chain(const dense_plan *plan, const float *x, size_t first, size_t output, float sum) {
    const float *weights = plan->base.weights.data;
#pragma GCC unroll 4
    for (size_t k = first; k < plan->depth; k++) {
        sum = karat_fmaf(x[k], weights[output * plan->output_stride + k * plan->depth_stride], sum);
    }
    return sum;
}

static void run_row(const dense_plan *plan, const float *x, float *y) {
    const float *weights = plan->base.weights.data;
    const size_t steps = plan->depth / STEP;
    const size_t blocked = steps == 0 ? 0 : plan->outputs - plan->outputs % CHAINS;
    if (plan->base.bias.data != NULL) {
        karat_copy_bytes(y, plan->base.bias.data, plan->outputs * sizeof *y);
    } else {
        karat_fill_f32(y, 0.0F, plan->outputs);
    }
    for (size_t o = 0; o < blocked; o += CHAINS) {
        if (plan->depth_stride == 1) {
            karat_m4_chain_rows(x, weights + o * plan->depth, plan->depth * sizeof *x, steps,
                                y + o);
        } else {
            karat_m4_chain_columns(x, weights + o, plan->outputs * sizeof *x, steps, y + o);
        }
    }
    for (size_t o = plan->depth % STEP == 0 ? blocked : 0; o < plan->outputs; o++) {
        y[o] = chain(plan, x, o < blocked ? steps * STEP : 0, o, y[o]);
    }
    for (size_t o = 0; plan->clamps && o < plan->outputs; o++) {
        y[o] = karat_clamp_real(y[o], plan->range);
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
        plan->clamps = layer->activation != KARAT_ACTIVATION_NONE;
        plan->range = karat_activation_real_range(layer->activation);
    }
    return status;
}

#else

/* Without an FPU, the time goes to the multiply-add itself. */
karat_status karat_armv7em_plan_dense_f32(const karat_linear *layer, karat_setup *setup) {
    return karat_portable_plan_f32(layer, setup);
}

#endif
