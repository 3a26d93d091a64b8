#include "core/check.h"
#include "ops/linear.h"
#include <karat/dense.h>

#define PLAN_F32 KARAT_ARMV7EM_OR(karat_armv7em_plan_dense_f32, karat_plan_linear_f32)
#define PLAN_S8 KARAT_ARMV7EM_OR(karat_armv7em_plan_dense_s8, karat_plan_linear_fixed)
#define PLAN_S16 KARAT_ARMV7EM_OR(karat_armv7em_plan_dense_s16, karat_plan_linear_fixed)

karat_status karat_fully_connected_shape(const karat_fully_connected_params *params,
                                         const karat_shape *x, const karat_shape *weights,
                                         karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    KARAT_TRY(karat_shape_count(weights, &count));
    KARAT_TRY(karat_shape_count(x, &count));
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    if (weights->rank != 2 || (params->keep_dims && x->rank == 0)) {
        return KARAT_ERROR_RANK;
    }
    const size_t depth = weights->sizes[params->transpose_weights];
    const size_t outputs = weights->sizes[!params->transpose_weights];
    const bool ends_in_depth = x->rank > 0 && x->sizes[x->rank - 1] == depth;
    if (!ends_in_depth && (params->keep_dims || depth == 0 || count % depth != 0)) {
        return KARAT_ERROR_SHAPE;
    }
    const size_t batches = ends_in_depth ? karat_shape_product(x, 0, x->rank - 1) : count / depth;
    karat_shape shape = params->keep_dims ? *x : (karat_shape){2, {batches}};
    shape.sizes[shape.rank - 1] = outputs;
    KARAT_TRY(karat_shape_count(&shape, &count));
    *y = shape;
    return KARAT_OK;
}

static karat_status lower(const karat_fully_connected_params *params, karat_linear *layer) {
    const karat_shape *weights = &layer->weights->shape;
    karat_shape y;
    KARAT_TRY(karat_fully_connected_shape(params, &layer->x->shape, weights, &y));
    const bool outputs_first = params->transpose_weights;
    layer->kind = KARAT_LINEAR_DENSE;
    layer->batches = karat_shape_product(&y, 0, y.rank - 1);
    layer->rows = (karat_axis_walk){1, 1, 1, 1, 1, 0};
    layer->columns = layer->rows;
    layer->groups = 1;
    layer->group_inputs = weights->sizes[outputs_first];
    layer->group_outputs = weights->sizes[!outputs_first];
    layer->weight_output_stride = outputs_first ? layer->group_inputs : 1;
    layer->weight_depth_stride = outputs_first ? 1 : layer->group_outputs;
    layer->weight_output_axis = !outputs_first;
    layer->activation = params->activation;
    layer->requantize = params->requantize;
    layer->multipliers = params->multipliers;
    return karat_linear_check(layer, &y);
}

karat_status karat_fully_connected_prepare(const karat_fully_connected_params *params,
                                           const karat_tensor *x, const karat_tensor *weights,
                                           const karat_tensor *bias, const karat_tensor *y,
                                           karat_setup *setup) {
    static const karat_typed_planners planners = {PLAN_F32, PLAN_S8, PLAN_S16};
    karat_linear layer;
    KARAT_TRY(karat_linear_begin(&layer, x, weights, bias, y, setup));
    KARAT_TRY(lower(params, &layer));
    return karat_linear_prepare(&layer, &planners, setup);
}

karat_status karat_fully_connected_prepare_f32(const karat_fully_connected_params *params,
                                               const karat_tensor *x, const karat_tensor *weights,
                                               const karat_tensor *bias, const karat_tensor *y,
                                               karat_setup *setup) {
    karat_linear layer;
    KARAT_TRY(karat_linear_begin(&layer, x, weights, bias, y, setup));
    KARAT_TRY(lower(params, &layer));
    return karat_linear_prepare_f32(&layer, PLAN_F32, setup);
}

karat_status karat_fully_connected_prepare_s8(const karat_fully_connected_params *params,
                                              const karat_tensor *x, const karat_tensor *weights,
                                              const karat_tensor *bias, const karat_tensor *y,
                                              karat_setup *setup) {
    karat_linear layer;
    KARAT_TRY(karat_linear_begin(&layer, x, weights, bias, y, setup));
    KARAT_TRY(lower(params, &layer));
    return karat_linear_prepare_fixed(&layer, KARAT_INT8, PLAN_S8, setup);
}

karat_status karat_fully_connected_prepare_s16(const karat_fully_connected_params *params,
                                               const karat_tensor *x, const karat_tensor *weights,
                                               const karat_tensor *bias, const karat_tensor *y,
                                               karat_setup *setup) {
    karat_linear layer;
    KARAT_TRY(karat_linear_begin(&layer, x, weights, bias, y, setup));
    KARAT_TRY(lower(params, &layer));
    return karat_linear_prepare_fixed(&layer, KARAT_INT16, PLAN_S16, setup);
}
