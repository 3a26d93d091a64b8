/* Saying a TFLite operator as one call of a Karat op. */
#ifndef CLI_TFLITE_MAPPING_H
#define CLI_TFLITE_MAPPING_H

#include "model/case.h"
#include "tflite/model.h"

/* One output of an operator. The first failure is kept, so that a mapper can read straight on. */
typedef struct mapping {
    model *graph;
    const model_operator *source;
    size_t part; /* which of its outputs */
    op_call *call;
    const char *inexact;         /* how the call may differ from TFLite Micro's kernel, or NULL */
    const char *refusal;         /* why it cannot be said, or NULL */
    const model_tensor *missing; /* an input that an earlier operator failed to give */
} mapping;

/* The call comes with the row's op, and with the output that the model declares. */
typedef void mapper(mapping *map);

/* Makes the resolved call, or sets `refusal`. */
void map_operator(mapping *map);

/* For mappers. */
__attribute__((format(printf, 2, 3))) void map_refuse(mapping *map, const char *format, ...);

/* An input with its data; an empty tensor if there is none, which refuses the operator. */
karat_tensor map_operand(mapping *map, size_t position);

/* Adds an input to the call, and returns it there. */
karat_tensor *map_input(mapping *map, karat_tensor input);

/* The values of a small integer input, saturated to 32 bits. Returns their number. */
size_t map_integers(mapping *map, size_t position, int32_t *values, size_t most);

karat_tensor map_scalar(mapping *map, const karat_tensor *like, double stored);
int32_t map_option(const mapping *map, size_t field, size_t bytes, int32_t fallback);
void map_activation(mapping *map, size_t field);

/* Counts a negative axis from the end. */
size_t map_axis(mapping *map, int64_t axis, size_t rank);

/* Gives an input another shape of as many elements. */
void map_view(mapping *map, karat_tensor *input, karat_shape shape);

/* TFLite Micro copies stored values in some ops, whatever quantization the output claims. */
void map_copy_quantization(mapping *map);

/* map_layers.c */
mapper map_conv, map_transpose_conv, map_fully_connected, map_batch_matmul, map_pool, map_softmax,
    map_reduce, map_reduce_max;

/* map_elementwise.c */
mapper map_plain, map_arithmetic, map_stored, map_relu, map_leaky_relu, map_prelu, map_cast,
    map_square, map_rsqrt, map_logical_not, map_select;

/* map_layout.c */
mapper map_reshape, map_shape, map_transpose, map_space_to_depth, map_depth_to_space, map_pad,
    map_concat, map_pack, map_broadcast, map_tile, map_resize_nearest;

/* map_slices.c */
mapper map_slice, map_strided_slice, map_split, map_split_sized, map_unstack, map_reverse,
    map_gather;

#endif
