/* max_pool2d and avg_pool2d. */
#include "backends/portable/pool/pool.h"
#include "backends/armv7em/streams.h"
#include "backends/vector/vector.h"
#include "ops/forms.h"
#include <karat/pool.h>

static karat_status walk_axis(const karat_pool2d_params *params, const karat_shape *x, size_t axis,
                              karat_axis_walk *walk) {
    if (params->size[axis] <= 0 || params->window.dilation[axis] > 1) {
        return KARAT_ERROR_WINDOW;
    }
    KARAT_TRY(karat_window_walk(&params->window, axis, x->sizes[1 + axis],
                                (size_t)params->size[axis], walk));
    const bool misses =
        walk->output > 0 && (walk->input == 0 || walk->pad_before >= walk->taps ||
                             (walk->output - 1) * walk->stride >= walk->pad_before + walk->input);
    return misses ? KARAT_ERROR_EMPTY_WINDOW : KARAT_OK;
}

static karat_status describe(const karat_pool2d_params *params, const karat_shape *x,
                             karat_pool_walk *walk, karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    KARAT_TRY(karat_shape_count(x, &count));
    if (x->rank != 4) {
        return KARAT_ERROR_RANK;
    }
    KARAT_TRY(walk_axis(params, x, 0, &walk->height));
    KARAT_TRY(walk_axis(params, x, 1, &walk->width));
    walk->channels = x->sizes[3];
    walk->pixels = x->sizes[0] * walk->height.output * walk->width.output;
    *y = (karat_shape){4, {x->sizes[0], walk->height.output, walk->width.output, x->sizes[3]}};
    return KARAT_OK;
}

karat_status karat_pool2d_shape(const karat_pool2d_params *params, const karat_shape *x,
                                karat_shape *y) {
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    karat_pool_walk walk;
    karat_shape shape;
    size_t count = 0;
    KARAT_TRY(describe(params, x, &walk, &shape));
    KARAT_TRY(karat_shape_count(&shape, &count));
    *y = shape;
    return KARAT_OK;
}

static karat_status begin(const karat_pool2d_params *params, const karat_signature *tensors,
                          karat_pool_call *call, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(tensors->a));
    KARAT_TRY(describe(params, &tensors->a->shape, &call->walk, &shape));
    KARAT_TRY(karat_check_rules(params->activation, params->requantize));
    call->x = tensors->a;
    call->y = tensors->y;
    call->activation = params->activation;
    return karat_check_output(tensors->y, &shape);
}

/* A fixed-point kernel. One function picks each, so that firmware links no other. */
typedef struct choice {
    karat_pool_kernel *kernel;
    const char *name;
} choice;

typedef choice chooser(karat_isa isa);

static choice max_s8(karat_isa isa) {
    return (choice){KARAT_BEST_OF(isa, max_pool_s8, karat_armv7em_max_pool_s8, karat_max_pool_s8),
                    KARAT_BEST_NAME("max_pool_s8", isa)};
}

static choice max_u8(karat_isa isa) {
    return (choice){KARAT_VECTOR_OR(isa, max_pool_u8, karat_max_pool_u8),
                    KARAT_VECTOR_NAME("max_pool_u8", isa)};
}

static choice max_s16(karat_isa isa) {
    return (choice){
        KARAT_BEST_OF(isa, max_pool_s16, karat_armv7em_max_pool_s16, karat_max_pool_s16),
        KARAT_BEST_NAME("max_pool_s16", isa)};
}

static choice avg_s8(karat_isa isa) {
    return (choice){KARAT_BEST_OF(isa, avg_pool_s8, karat_armv7em_avg_pool_s8, karat_avg_pool_s8),
                    KARAT_BEST_NAME("avg_pool_s8", isa)};
}

static choice avg_u8(karat_isa isa) {
    return (choice){KARAT_VECTOR_OR(isa, avg_pool_u8, karat_avg_pool_u8),
                    KARAT_VECTOR_NAME("avg_pool_u8", isa)};
}

static choice avg_s16(karat_isa isa) {
    return (choice){
        KARAT_BEST_OF(isa, avg_pool_s16, karat_armv7em_avg_pool_s16, karat_avg_pool_s16),
        KARAT_BEST_NAME("avg_pool_s16", isa)};
}

static karat_status prepare_fixed(const karat_pool_call *call, chooser *choose,
                                  karat_setup *setup) {
    if (!karat_tensors_alike(call->x, call->y)) {
        return KARAT_ERROR_NOT_ALIKE;
    }
    const choice chosen = choose(karat_isa_select(setup->max_isa));
    return karat_pool_fixed_prepare(call, chosen.kernel, chosen.name, setup);
}

static karat_status prepare_any(const karat_pool2d_params *params, const karat_signature *tensors,
                                bool average, karat_setup *setup) {
    static chooser *const choosers[2][3] = {{max_s8, max_u8, max_s16}, {avg_s8, avg_u8, avg_s16}};
    karat_pool_call call;
    bool fixed = false;
    KARAT_TRY(begin(params, tensors, &call, setup));
    KARAT_TRY(karat_choose_form(tensors, params->requantize, &fixed));
    if (fixed) {
        return prepare_fixed(&call, choosers[average][call.x->dtype - KARAT_INT8], setup);
    }
    const karat_real_ends ends =
        karat_real_ends_for(call.x, call.y, karat_isa_select(setup->max_isa));
    return karat_pool_real_prepare(&call, average, &ends, setup);
}

static karat_status prepare_f32(const karat_pool2d_params *params, const karat_signature *tensors,
                                bool average, karat_setup *setup) {
    karat_pool_call call;
    KARAT_TRY(begin(params, tensors, &call, setup));
    KARAT_TRY(karat_require_dtype(tensors, KARAT_FLOAT32));
    return karat_pool_real_prepare(&call, average, &(karat_real_ends){0}, setup);
}

static karat_status prepare_typed(const karat_pool2d_params *params, const karat_signature *tensors,
                                  karat_dtype dtype, chooser *choose, karat_setup *setup) {
    karat_pool_call call;
    KARAT_TRY(begin(params, tensors, &call, setup));
    KARAT_TRY(karat_require_dtype(tensors, dtype));
    KARAT_TRY(karat_require_fixed(tensors, params->requantize));
    return prepare_fixed(&call, choose, setup);
}

karat_status karat_max_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_signature){x, x, y}, false, setup);
}

karat_status karat_max_pool2d_prepare_f32(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_f32(params, &(karat_signature){x, x, y}, false, setup);
}

karat_status karat_max_pool2d_prepare_s8(const karat_pool2d_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT8, max_s8, setup);
}

karat_status karat_max_pool2d_prepare_s16(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT16, max_s16, setup);
}

karat_status karat_avg_pool2d_prepare(const karat_pool2d_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    return prepare_any(params, &(karat_signature){x, x, y}, true, setup);
}

karat_status karat_avg_pool2d_prepare_f32(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_f32(params, &(karat_signature){x, x, y}, true, setup);
}

karat_status karat_avg_pool2d_prepare_s8(const karat_pool2d_params *params, const karat_tensor *x,
                                         const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT8, avg_s8, setup);
}

karat_status karat_avg_pool2d_prepare_s16(const karat_pool2d_params *params, const karat_tensor *x,
                                          const karat_tensor *y, karat_setup *setup) {
    return prepare_typed(params, &(karat_signature){x, x, y}, KARAT_INT16, avg_s16, setup);
}
