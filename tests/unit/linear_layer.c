#include "unit/linear_layer.h"
#include "support/guarded.h"
#include <math.h>
#include <stdio.h>
#include <string.h>

static karat_fully_connected_params dense_params(const layer *subject) {
    return (karat_fully_connected_params){
        .struct_size = subject->params.struct_size,
        .transpose_weights = subject->transpose_weights,
        .keep_dims = subject->keep_dims,
        .activation = subject->params.activation,
        .requantize = subject->params.requantize,
        .multipliers = subject->params.multipliers,
    };
}

karat_status layer_infer(layer *subject) {
    static __typeof__(karat_conv2d_shape) *const shapes[] = {
        [CONV] = karat_conv2d_shape,
        [DEPTHWISE] = karat_depthwise_conv2d_shape,
        [TRANSPOSED] = karat_transpose_conv2d_shape,
    };
    const karat_shape *x = &subject->x.shape;
    const karat_shape *weights = &subject->weights.shape;
    const karat_fully_connected_params dense = dense_params(subject);
    return subject->op == DENSE
               ? karat_fully_connected_shape(&dense, x, weights, &subject->y.shape)
               : shapes[subject->op](&subject->params, x, weights, &subject->y.shape);
}

karat_status layer_prepare(const layer *subject, karat_setup *setup) {
    static __typeof__(karat_fully_connected_prepare) *const denses[] = {
        karat_fully_connected_prepare, karat_fully_connected_prepare_f32,
        karat_fully_connected_prepare_s8, karat_fully_connected_prepare_s16,
        karat_fully_connected_prepare_s4};
    static __typeof__(karat_conv2d_prepare) *const convs[][ONLY_S4 + 1] = {
        [CONV] = {karat_conv2d_prepare, karat_conv2d_prepare_f32, karat_conv2d_prepare_s8,
                  karat_conv2d_prepare_s16, karat_conv2d_prepare_s4},
        [DEPTHWISE] = {karat_depthwise_conv2d_prepare, karat_depthwise_conv2d_prepare_f32,
                       karat_depthwise_conv2d_prepare_s8, karat_depthwise_conv2d_prepare_s16,
                       karat_depthwise_conv2d_prepare_s4},
        [TRANSPOSED] = {karat_transpose_conv2d_prepare, karat_transpose_conv2d_prepare_f32,
                        karat_transpose_conv2d_prepare_s8, karat_transpose_conv2d_prepare_s16},
    };
    const karat_tensor *bias = subject->has_bias ? &subject->bias : NULL;
    if (subject->op == DENSE) {
        const karat_fully_connected_params dense = dense_params(subject);
        return denses[subject->entry](&dense, &subject->x, &subject->weights, bias, &subject->y,
                                      setup);
    }
    return convs[subject->op][subject->entry](&subject->params, &subject->x, &subject->weights,
                                              bias, &subject->y, setup);
}

const char *layer_run(const layer *subject, karat_setup how, void *y) {
    how.struct_size = sizeof how;
    if (layer_prepare(subject, &how) != KARAT_OK) {
        return NULL;
    }
    const size_t scratch_bytes = how.scratch_bytes;
    how.memory_bytes = how.plan_bytes;
    how.memory = guarded_alloc(NULL, how.memory_bytes);
    void *scratch = guarded_alloc(NULL, scratch_bytes);
    const bool ran =
        layer_prepare(subject, &how) == KARAT_OK &&
        karat_run(how.plan, &subject->x.data, 1, y, scratch, scratch_bytes) == KARAT_OK;
    const char *kernel = ran ? karat_plan_kernel(how.plan) : NULL;
    guarded_free(scratch, scratch_bytes);
    guarded_free(how.memory, how.memory_bytes);
    return kernel;
}

/* The first byte that differs, or the size. All float32 NaNs are alike. */
static size_t first_difference(const karat_tensor *y, const void *got, const void *want) {
    const size_t bytes = karat_tensor_bytes(y);
    for (size_t i = 0; i < bytes; i++) {
        if (((const char *)got)[i] != ((const char *)want)[i] &&
            !(y->dtype == KARAT_FLOAT32 && isnan(((const float *)got)[i / 4]) &&
              isnan(((const float *)want)[i / 4]))) {
            return i;
        }
    }
    return bytes;
}

static const char *compare_run(const layer *subject, karat_setup how, const void *want) {
    static char text[200];

    const size_t bytes = karat_tensor_bytes(&subject->y);
    void *got = guarded_alloc(NULL, bytes);
    const char *kernel = layer_run(subject, how, got);
    const size_t at = first_difference(&subject->y, got, want);
    guarded_free(got, bytes);
    snprintf(text, sizeof text, "%s with %u threads and flags %u differs at byte %zu of %zu",
             kernel == NULL ? "a failed call" : kernel, how.threads, how.flags, at, bytes);
    return kernel == NULL || at < bytes ? text : NULL;
}

const char *layer_disagreement(const layer *subject) {
    static const karat_setup ways[] = {
        {.threads = 1}, {.threads = 3}, {.threads = 2, .flags = KARAT_LIVE_WEIGHTS}};

    const size_t bytes = karat_tensor_bytes(&subject->y);
    void *want = guarded_alloc(NULL, bytes);
    const karat_setup portable = {.max_isa = KARAT_ISA_PORTABLE, .threads = 2};
    const char *found = layer_run(subject, portable, want) == NULL ? "portable fails" : NULL;
    for (karat_isa isa = KARAT_ISA_NEON; karat_isa_name(isa) != NULL; isa++) {
        for (size_t i = 0; i < sizeof ways / sizeof *ways; i++) {
            karat_setup how = ways[i];
            how.max_isa = isa;
            if (found == NULL && karat_isa_select(isa) == isa) {
                found = compare_run(subject, how, want);
            }
        }
    }
    guarded_free(want, bytes);
    return found;
}
