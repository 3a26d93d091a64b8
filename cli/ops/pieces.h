/* Pieces that the definitions of several families share. */
#ifndef CLI_OPS_PIECES_H
#define CLI_OPS_PIECES_H

#include "oracle/definition.h"

/* operands.c */

/* Every input and the output have this dtype. */
bool call_is_all(const op_call *call, karat_dtype dtype);

/* With a scale within a thousandth of this one, as converters write them. */
bool is_quantized_as(const karat_tensor *tensor, float scale, int32_t zero_point);

/* The data input and those after it, but indices, have the output's dtype and quantization. */
karat_status check_alike(const op_call *call);

/* x has whole bytes and one scale at most; indices are int32 or int64, and data is alike. */
karat_status check_copied(const op_call *call);

/* For an op whose fixed form works on stored values, so that its tensors must be alike. */
karat_status check_unscaled(const op_call *call);

/* Of that dtype and, unless that is a float or a bias's, with one scale. */
karat_status check_operand(const karat_tensor *tensor, karat_dtype dtype, bool is_symmetric);
karat_status check_sizes(const karat_tensor *tensor, karat_shape shape);

/* For an op that has no real form for quantized tensors. */
op_form form_by_dtype(const op_call *call, op_form usual);

/* As a dense layer with one scale has it: the product of the two is rounded to float32. */
scaling product_scaling(const op_call *call, const karat_tensor *a, const karat_tensor *b, float y);

/* geometry.c */

/* Widens a shape by NumPy's broadcasting. */
karat_status broadcast_into(karat_shape *shape, karat_shape other);
karat_status measure_broadcast(const op_call *call, resolved *result);
reference_step locate_broadcast;

/* The output has x's shape, and an element's terms are its row of x, along the last axis. */
karat_status measure_rows(const op_call *call, resolved *result);
reference_step locate_row;

/* Over the param axes or, in an op that GIVES_INDICES, axis. */
karat_status measure_reduction(const op_call *call, resolved *result);
reference_step locate_reduction;

/* Axis 0 or 1 of a window of `size` taps over `input` cells, with the call's stride and padding. */
karat_status slide_window(const op_params *params, size_t axis, size_t input, int64_t size,
                          window_axis *window);

/* The NHWC output of the measured windows. */
karat_shape image_shape(const resolved *params);

typedef struct pixel {
    size_t batch;
    int64_t position[2];
} pixel;

pixel output_pixel(const resolved *params, size_t index);
size_t pixel_place(const resolved *params, size_t batch, int64_t row, int64_t column);

#endif
