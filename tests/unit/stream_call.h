/* A call of any op but the dense layer and the convolutions, run on guarded buffers. */
#ifndef TESTS_UNIT_STREAM_CALL_H
#define TESTS_UNIT_STREAM_CALL_H

#include <karat/karat.h>

typedef enum stream_op {
    STREAM_BINARY,
    STREAM_UNARY,
    STREAM_CLAMP,
    STREAM_LEAKY_RELU,
    STREAM_CONVERT,
    STREAM_WHERE,
    STREAM_WHERE_ZEROS,
    STREAM_SOFTMAX,
    STREAM_LOG_SOFTMAX, /* the last that may run in place */
    STREAM_MAX_POOL,
    STREAM_AVG_POOL,
    STREAM_NLL_LOSS,
    STREAM_SUM,
    STREAM_MEAN,
    STREAM_SHUFFLE,
    STREAM_RESHAPE,
    STREAM_TRANSPOSE,
    STREAM_PAD,
    STREAM_SLICE,
    STREAM_CONCAT,
    STREAM_OPS,
} stream_op;

enum { STREAM_MOST_INPUTS = 3 };

typedef union stream_params {
    uint32_t struct_size; /* 0 stands for the right one */
    karat_binary_params binary;
    karat_unary_params unary;
    karat_clamp_params clamp;
    karat_leaky_relu_params leaky_relu;
    karat_convert_params convert;
    karat_softmax_params softmax;
    karat_pool2d_params pool;
    karat_nll_loss_params loss;
    karat_reduce_params reduce;
    karat_channel_shuffle_params shuffle;
    karat_reshape_params reshape;
    karat_transpose_params transpose;
    karat_pad_params pad;
    karat_slice_params slice;
    karat_concat_params concat;
} stream_params;

typedef struct stream_call {
    stream_op op;
    stream_params params;
    karat_tensor x[STREAM_MOST_INPUTS]; /* with their data */
    karat_tensor y;
    bool typed; /* take the prepare for y's dtype, where the op has one */
} stream_call;

/* A tensor of the listed values, as in VALUES(KARAT_INT8, int8_t, 1, 2, 3). Its rank is 1. */
#define VALUES(dtype_value, type, ...)                                                             \
    ((karat_tensor){.dtype = (dtype_value),                                                        \
                    .shape = {1, {sizeof((type[]){__VA_ARGS__}) / sizeof(type)}},                  \
                    .data = (const type[]){__VA_ARGS__}})
#define FLOATS(...) VALUES(KARAT_FLOAT32, float, __VA_ARGS__)

karat_tensor stream_shaped(karat_tensor tensor, karat_shape shape);
karat_tensor stream_quantized(karat_tensor tensor, float scale, int32_t zero_point);

size_t stream_input_count(const stream_call *call);

/* Sets y's shape. */
karat_status stream_infer(stream_call *call);
karat_status stream_prepare(const stream_call *call, karat_setup *setup);

/* Runs with the ISA and threads of `how`, over input `in_place` unless that is negative. */
karat_status stream_run(const stream_call *call, karat_setup how, int in_place, void *y);

/* Asserts that every ISA, thread count, typed prepare and in-place run gives these elements. */
void stream_expect_bits(const stream_call *call, const void *want, const char *label);

/* The same, with y taken from `want`. */
void stream_expect(stream_call call, karat_tensor want);

#endif
