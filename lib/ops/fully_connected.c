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

static karat_status lower(const karat_fully_connected_params *params, karat_linear *layer,
                          karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_linear_begin(layer, setup));
    KARAT_TRY(
        karat_fully_connected_shape(params, &layer->x->shape, &layer->weights->shape, &shape));
    const bool outputs_first = params->transpose_weights;
    const size_t *sizes = layer->weights->shape.sizes;
    karat_geometry *geometry = &layer->geometry;
    geometry->batches = karat_shape_product(&shape, 0, shape.rank - 1);
    geometry->rows = geometry->columns = KARAT_ONE_TAP;
    geometry->groups = 1;
    geometry->group_inputs = sizes[outputs_first];
    geometry->group_outputs = sizes[!outputs_first];
    geometry->weight_output_stride = outputs_first ? sizes[1] : 1;
    geometry->weight_depth_stride = outputs_first ? 1 : sizes[1];
    layer->rounds_scale_product =
        !karat_is_per_channel(layer->weights) || geometry->group_outputs == 1;
    layer->weight_output_axis = !outputs_first;
    layer->activation = params->activation;
    layer->requantize = params->requantize;
    layer->multipliers = params->multipliers;
    return karat_linear_check(layer, &shape);
}

#define PREPARE(name, dtypes)                                                                      \
    KARAT_LINEAR_PREPARE(name, karat_fully_connected_params, KARAT_LINEAR_DENSE, dtypes)

PREPARE(karat_fully_connected_prepare, KARAT_LINEAR_ANY_DTYPES)
PREPARE(karat_fully_connected_prepare_f32, KARAT_LINEAR_F32)
PREPARE(karat_fully_connected_prepare_s4, KARAT_LINEAR_S4)
PREPARE(karat_fully_connected_prepare_s8, KARAT_LINEAR_S8)
PREPARE(karat_fully_connected_prepare_s16, KARAT_LINEAR_S16)
