#include "core/check.h"
#include "ops/linear.h"
#include <karat/dense.h>

karat_status karat_fully_connected_shape(const karat_fully_connected_params *params,
                                         const karat_shape *x, const karat_shape *weights,
                                         karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, multipliers));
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
    karat_shape shape;
    KARAT_TRY(
        karat_fully_connected_shape(params, &layer->x->shape, &layer->weights->shape, &shape));
    const bool outputs_first = params->transpose_weights;
    const size_t *sizes = layer->weights->shape.sizes;
    layer->geometry = karat_dense_geometry(karat_shape_product(&shape, 0, shape.rank - 1),
                                           sizes[outputs_first], sizes[!outputs_first]);
    if (!outputs_first) {
        layer->geometry.weight_output_stride = 1;
        layer->geometry.weight_depth_stride = sizes[1];
    }
    layer->weight_output_axis = !outputs_first;
    layer->activation = params->activation;
    layer->requantize = params->requantize;
    layer->multipliers = params->multipliers;
    return karat_linear_check(layer, &shape);
}

#define PREPARE(name, plan)                                                                        \
    KARAT_LINEAR_PREPARE(name, karat_fully_connected_params, lower(params, &layer), plan)

PREPARE(karat_fully_connected_prepare, KARAT_PLAN_ANY(dense_f32, dense_s4, dense_s8, dense_s16))
PREPARE(karat_fully_connected_prepare_f32, KARAT_PLAN_F32(dense_f32))
PREPARE(karat_fully_connected_prepare_s4, KARAT_PLAN_FIXED(dense_s4, KARAT_INT8, KARAT_INT4))
PREPARE(karat_fully_connected_prepare_s8, KARAT_PLAN_FIXED(dense_s8, KARAT_INT8, KARAT_INT8))
PREPARE(karat_fully_connected_prepare_s16, KARAT_PLAN_FIXED(dense_s16, KARAT_INT16, KARAT_INT8))
