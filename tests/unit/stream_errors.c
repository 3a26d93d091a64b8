/* What the ops refuse, already when only asked for sizes. */
#include "unit/stream_call.h"
#include <criterion/criterion.h>
#include <math.h>

#define IMAGE .shape = {4, {1, 4, 4, 6}}
#define F32                                                                                        \
    { IMAGE }
#define S8(step)                                                                                   \
    { KARAT_INT8, IMAGE, .quantization.scale = (step) }
#define POOL(...) .params.pool = {.size = {2, 2}, __VA_ARGS__}

static const struct {
    karat_status status;
    stream_call call; /* y's shape is inferred, where it can be */
} refusals[] = {
    {KARAT_ERROR_STRUCT_SIZE, {STREAM_BINARY, .params.struct_size = 4}},
    {KARAT_ERROR_BROADCAST, {STREAM_BINARY, .x = {F32, {.shape = {1, {4}}}}}},
    {KARAT_ERROR_PARAMETER, {STREAM_BINARY, .params.binary.op = -1}},
    {KARAT_ERROR_PARAMETER,
     {STREAM_BINARY, .params.binary = {.op = KARAT_POW, .activation = KARAT_ACTIVATION_RELU}}},
    {KARAT_ERROR_OUTPUT_DTYPE, {STREAM_BINARY, .params.binary.op = KARAT_LESS}},
    {KARAT_ERROR_REQUANTIZE,
     {STREAM_BINARY, .params.binary.requantize = KARAT_REQUANTIZE_FLOAT32, .x = {S8(1), S8(1)},
      .y = S8(1)}},
    {KARAT_ERROR_DTYPE, {STREAM_BINARY, .x = {S8(1), F32}, .y = S8(1), .typed = true}},
    {KARAT_ERROR_MULTIPLIER, {STREAM_CONVERT, .x = {S8(0x1p30F)}, .y = S8(1)}},
    {KARAT_ERROR_PARAMETER, {STREAM_UNARY, .params.unary = {.op = KARAT_POLYGAMMA, .order = 65}}},
    {KARAT_ERROR_MIN_ABOVE_MAX, {STREAM_CLAMP, .params.clamp.min = 1}},
    {KARAT_ERROR_PARAMETER, {STREAM_CLAMP, .params.clamp.max = NAN}},
    {KARAT_ERROR_PARAMETER, {STREAM_LEAKY_RELU, .params.leaky_relu.alpha = INFINITY}},
    {KARAT_ERROR_NOT_ALIKE, {STREAM_WHERE, .x = {F32, S8(1), S8(2)}, .y = S8(1)}},
    {KARAT_ERROR_OUTPUT_DTYPE,
     {STREAM_SOFTMAX, .params.softmax.beta = 1, .x = {S8(1)}, .y = S8(1), .typed = true}},
    {KARAT_ERROR_RANK, {STREAM_MAX_POOL, POOL(.activation = 0)}},
    {KARAT_ERROR_WINDOW, {STREAM_MAX_POOL, POOL(.window.dilation = {2, 1}), .x = {F32}}},
    {KARAT_ERROR_EMPTY_WINDOW,
     {STREAM_AVG_POOL, POOL(.window = {.padding = KARAT_PADDING_EXPLICIT, .cells = {2}}),
      .x = {F32}}},
    {KARAT_ERROR_EMPTY_WINDOW,
     {STREAM_MAX_POOL, POOL(.window = {.padding = KARAT_PADDING_EXPLICIT, .cells = {0, 0, 0, 2}}),
      .x = {F32}}},
    {KARAT_ERROR_NOT_ALIKE, {STREAM_AVG_POOL, POOL(.activation = 0), .x = {S8(1)}, .y = S8(2)}},
    {KARAT_ERROR_DTYPE, {STREAM_NLL_LOSS, .x = {{.shape = {2, {1, 1}}}, {.shape = {1, {1}}}}}},
    {KARAT_ERROR_EMPTY_MEAN,
     {STREAM_NLL_LOSS, .x = {{.shape = {2, {0, 1}}}, {KARAT_INT32, .shape = {1, {0}}}}}},
    {KARAT_ERROR_EMPTY_MEAN,
     {STREAM_MEAN, .params.reduce.all_axes = true, .x = {{.shape = {1, {0}}}}}},
    {KARAT_ERROR_AXIS,
     {STREAM_SUM, .params.reduce = {.axis_count = 2, .axes = {3, -1}}, .x = {F32}}},
    {KARAT_ERROR_GROUPS, {STREAM_SHUFFLE, .params.shuffle = {0, 4, -1}, .x = {F32}}},
    {KARAT_ERROR_GROUPS, {STREAM_SHUFFLE, .params.shuffle = {0, 0, 1}, .x = {F32}}},
    {KARAT_ERROR_DTYPE, {STREAM_RESHAPE, .x = {{.dtype = KARAT_BIT}}, .y.dtype = KARAT_BIT}},
    {KARAT_ERROR_ELEMENT_COUNT, {STREAM_RESHAPE, .params.reshape = {0, 2, {5, -1}}, .x = {F32}}},
    {KARAT_ERROR_PARAMETER, {STREAM_RESHAPE, .params.reshape = {0, 2, {-1, -1}}, .x = {F32}}},
    {KARAT_ERROR_PERMUTATION, {STREAM_TRANSPOSE, .params.transpose.rank = 4, .x = {F32}}},
    {KARAT_ERROR_PER_AXIS, {STREAM_PAD, .params.pad.rank = 3, .x = {F32}}},
    {KARAT_ERROR_PARAMETER,
     {STREAM_PAD, .params.pad = {.rank = 4, .paddings = {{-1}}}, .x = {F32}}},
    {KARAT_ERROR_STEP, {STREAM_SLICE, .params.slice.rank = 4, .x = {F32}}},
    {KARAT_ERROR_SHAPE, {STREAM_CONCAT, .x = {F32, F32, {.shape = {4, {1, 4, 4, 5}}}}}},
    {KARAT_ERROR_NOT_ALIKE, {STREAM_CONCAT, .x = {F32, F32, S8(1)}}},
};

Test(stream_errors, each_has_its_status) {
    for (size_t i = 0; i < sizeof refusals / sizeof *refusals; i++) {
        stream_call call = refusals[i].call;
        karat_setup setup = {.struct_size = sizeof setup};
        stream_infer(&call);
        const karat_status status = stream_prepare(&call, &setup);
        cr_expect_eq(status, refusals[i].status, "call %zu: %s", i, karat_status_text(status));
    }
}

Test(stream_errors, every_op_checks_its_setup_and_tensors) {
    for (stream_op op = 0; op < STREAM_OPS; op++) {
        karat_setup setup = {.struct_size = sizeof setup};
        stream_call call = {.op = op, .x = {F32, F32, F32}, .y.shape = {1, {7}}};
        cr_expect_eq(stream_prepare(&call, NULL), KARAT_ERROR_NULL, "op %d", op);
        cr_expect_neq(stream_prepare(&call, &setup), KARAT_OK, "op %d", op);
        call.x[0].shape.rank = KARAT_MAX_RANK + 1;
        cr_expect_eq(stream_prepare(&call, &setup), KARAT_ERROR_RANK, "op %d", op);
    }
}

Test(stream_errors, a_typed_prepare_takes_its_own_dtype_and_no_other) {
    static const stream_call calls[] = {
        {STREAM_BINARY, .params.binary.op = KARAT_SUB},
        {STREAM_LEAKY_RELU, .params.leaky_relu.alpha = 1},
        {STREAM_CONVERT, .params.convert.requantize = KARAT_REQUANTIZE_SINGLE_ROUNDING},
        {STREAM_MAX_POOL, POOL(.activation = 0)},
        {STREAM_AVG_POOL, POOL(.activation = 0)},
        {STREAM_MEAN, .params.reduce.all_axes = true},
    };
    for (size_t i = 0; i < 2 * sizeof calls / sizeof *calls; i++) {
        karat_setup setup = {.struct_size = sizeof setup};
        stream_call call = calls[i / 2];
        call.typed = true;
        call.x[0] = call.x[1] = call.y =
            (karat_tensor){i % 2 == 0 ? KARAT_INT8 : KARAT_INT16, IMAGE, .quantization.scale = 1};
        stream_infer(&call);
        cr_expect_eq(stream_prepare(&call, &setup), KARAT_OK, "call %zu", i);
        call.x[0] = (karat_tensor)F32;
        cr_expect_eq(stream_prepare(&call, &setup), KARAT_ERROR_DTYPE, "call %zu", i);
    }
}

Test(stream_errors, a_shape_call_refuses_an_output_too_large_to_count) {
    const int32_t most = INT32_MAX - 1;
    const karat_pool2d_params params = {
        .struct_size = sizeof params,
        .size = {INT32_MAX, INT32_MAX},
        .window = {.padding = KARAT_PADDING_EXPLICIT, .cells = {most, most, most, most}},
    };
    karat_shape y = {0};
    cr_expect_eq(karat_pool2d_shape(&params, &(karat_shape){4, {1, 1, 1, 8}}, &y),
                 KARAT_ERROR_TOO_LARGE);
    cr_expect_eq(y.rank, 0);
}
