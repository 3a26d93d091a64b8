/* From an op_call to the library's typed calls: a shape and a prepare for each row of the table. */
#ifndef CLI_OPS_ADAPTERS_H
#define CLI_OPS_ADAPTERS_H

#include "ops/table.h"

typedef karat_status shape_adapter(const op_call *call, karat_shape *shape);
typedef karat_status prepare_adapter(const op_call *call, karat_setup *setup);

/* adapt_elementwise.c */
shape_adapter shape_of_broadcast;
prepare_adapter prepare_where, prepare_where_zeros, prepare_binary, prepare_unary, prepare_clamp,
    prepare_leaky_relu, prepare_convert;

/* adapt_layers.c */
shape_adapter shape_of_fully_connected, shape_of_conv2d, shape_of_depthwise_conv2d,
    shape_of_transpose_conv2d, shape_of_pool2d, shape_of_nll_loss, shape_of_reduce;
prepare_adapter prepare_fully_connected, prepare_conv2d, prepare_depthwise_conv2d,
    prepare_transpose_conv2d, prepare_max_pool2d, prepare_avg_pool2d, prepare_softmax,
    prepare_log_softmax, prepare_nll_loss, prepare_sum, prepare_mean;

/* adapt_layout.c */
shape_adapter shape_of_reshape, shape_of_transpose, shape_of_pad, shape_of_slice, shape_of_concat;
prepare_adapter prepare_channel_shuffle, prepare_reshape, prepare_transpose, prepare_pad,
    prepare_slice, prepare_concat;

#endif
