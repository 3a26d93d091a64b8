/* The float dense layer: eight outputs at a time, which share each load of x. */
#include "backends/armv7em/linear/floats.h"
#include "backends/armv7em/linear/layer.h"
#include "core/float.h"
#include <karat/base.h>

/* Without an FPU the time goes to the multiply-add itself, and there is no assembly. */
#if defined(__ARM_FP)
#define HAS_FPU 1
#else
#define HAS_FPU 0
#endif

enum { CHAINS = 8, STEP = 8 };

/* Takes `steps` times eight elements of x into eight sums, for weights [N, K] or [K, N]. */
typedef void chains_kernel(const float *x, const float *weights, size_t row_bytes, size_t steps,
                           float *sums);
chains_kernel karat_m4_chain_rows, karat_m4_chain_columns;

/* Continues the chains of the outputs from `begin` to `end` over the elements from `first` on. */
KARAT_INLINE void chain(const karat_float_layer *layer, const float *x, size_t first, size_t begin,
                        size_t end, float *y) {
    const karat_geometry *geometry = &layer->geometry;
    for (size_t o = begin; o < end && first < geometry->depth; o++) {
        const float *weights = layer->weights + o * geometry->weight_output_stride;
        float sum = y[o];
#pragma GCC unroll 4
        for (size_t k = first; k < geometry->depth; k++) {
            sum = karat_fmaf(x[k], weights[k * geometry->weight_depth_stride], sum);
        }
        y[o] = sum;
    }
}

static void run_row(const karat_float_layer *layer, const float *x, float *y) {
    const karat_geometry *geometry = &layer->geometry;
    const float *weights = layer->weights;
    const size_t steps = HAS_FPU ? geometry->depth / STEP : 0;
    const size_t blocked = steps == 0 ? 0 : geometry->outputs - geometry->outputs % CHAINS;
    if (layer->bias != NULL) {
        karat_copy_bytes(y, layer->bias, geometry->outputs * sizeof *y);
    } else {
        karat_fill_f32(y, 0.0F, geometry->outputs);
    }
    if (HAS_FPU) {
        for (size_t o = 0; o < blocked; o += CHAINS) {
            if (geometry->weight_depth_stride == 1) {
                karat_m4_chain_rows(x, weights + o * geometry->depth, geometry->depth * sizeof *x,
                                    steps, y + o);
            } else {
                karat_m4_chain_columns(x, weights + o, geometry->outputs * sizeof *x, steps, y + o);
            }
        }
    }
    chain(layer, x, steps * STEP, 0, blocked, y);
    chain(layer, x, 0, blocked, geometry->outputs, y);
}

void karat_dense_f32_armv7em(const void *constants, const void *const *inputs, void *const *outputs,
                             void *scratch) {
    (void)scratch;
    const karat_float_layer *layer = constants;
    const float *x = inputs[0];
    float *y = outputs[0];
    for (size_t left = layer->geometry.batches; left > 0; left--) {
        run_row(layer, x, y);
        x += layer->geometry.depth;
        y += layer->geometry.outputs;
    }
    karat_m4_clamp_f32(outputs[0], (size_t)(y - (float *)outputs[0]), layer->range);
}
