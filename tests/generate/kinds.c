/*
 * The suites of --profile tflite-micro have the kinds of call on which real libraries have gone
 * wrong. The conditions are those of the libraries' own branches, not the generator's features.
 */
#include "conform/generate/generate.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include "support/shell.h"

typedef struct kind {
    op_id op;
    karat_dtype dtype;
    const char *name;
    bool (*holds)(const op_call *call, const resolved *params);
} kind;

static bool grouped_without_bias(const op_call *call, const resolved *params) {
    return params->groups > 1 && call->input_count == 2;
}

/* The cells that the windows cover beyond a row, if the call takes a fast path for 1xN. */
static int64_t row_overhang(const resolved *params) {
    const window_axis *down = &params->window[0];
    const window_axis *across = &params->window[1];
    const bool fast = down->input == 1 && down->size == 1 && across->size > 1 &&
                      across->dilation == 1 && params->groups == 1 &&
                      across->stride * (int64_t)params->input_channels % 4 == 0;
    return fast ? (across->output - 1) * across->stride + across->size - across->input : 0;
}

static bool row_with_a_cell_over(const op_call *call, const resolved *params) {
    (void)call;
    return row_overhang(params) == -1;
}

static bool row_with_cells_over(const op_call *call, const resolved *params) {
    (void)call;
    return row_overhang(params) < -1;
}

static bool row_under_a_wider_window(const op_call *call, const resolved *params) {
    (void)call;
    return row_overhang(params) > 0 && params->window[1].size > params->window[1].input;
}

static bool wider_stride_across(const op_call *call, const resolved *params) {
    return call->params.stride[1] > call->params.stride[0] && params->input_channels <= 16;
}

static bool output_below_stride(const op_call *call, const resolved *params) {
    return params->window[0].output < call->params.stride[0];
}

static bool window_taller_than_output(const op_call *call, const resolved *params) {
    (void)call;
    return params->window[0].size > params->window[0].output + 2;
}

static bool rows_that_no_window_reaches(const op_call *call, const resolved *params) {
    const window_axis *down = &params->window[0];
    return call->params.padding.mode == KARAT_PADDING_VALID &&
           down->output > (down->input - 1) * down->stride + down->size;
}

static bool last_sum_overflows(const op_call *call) {
    int64_t sum = 0;
    return call->input_count == 3 && call_is_wide(call) &&
           oracle_accumulator(call, tensor_count(&call->output) - 1, &sum) &&
           KARAT_ABS(sum) > INT32_MAX;
}

static bool long_sum_in_an_odd_pixel(const op_call *call, const resolved *params) {
    return params->window[0].output * params->window[1].output % 2 == 1 && last_sum_overflows(call);
}

static bool long_sum_in_an_odd_channel(const op_call *call, const resolved *params) {
    return params->window[0].output * params->window[1].output > 1 &&
           params->output_channels % 2 == 1 && params->depth > 512 && call_is_wide(call);
}

static bool input_zero_point_0(const op_call *call, const resolved *params) {
    return params->input_offsets[0] == 0 && call->input_count == 3;
}

static bool narrowed_with_a_zero_point(const op_call *call, const resolved *params) {
    return call->output.dtype == KARAT_INT8 && params->output_offset != 0;
}

static bool over_the_channels_of_images(const op_call *call, const resolved *params) {
    return call->inputs[0].shape.rank == 4 && params->reduced[3] && !params->reduced[1];
}

static bool several_rows(const op_call *call, const resolved *params) {
    (void)call;
    return params->batches > 1;
}

static bool rescaled(const op_call *call, const resolved *params) {
    (void)params;
    return call->output.quantization.scale < 0.8 * call->inputs[0].quantization.scale;
}

#define KIND(op, dtype, holds)                                                                     \
    { op, dtype, #holds, holds }

static const kind kinds[] = {
    KIND(OP_CONV2D, KARAT_INT8, grouped_without_bias),
    KIND(OP_CONV2D, KARAT_INT8, row_with_a_cell_over),
    KIND(OP_CONV2D, KARAT_INT8, row_with_cells_over),
    KIND(OP_CONV2D, KARAT_INT8, row_under_a_wider_window),
    KIND(OP_CONV2D, KARAT_INT16, long_sum_in_an_odd_pixel),
    KIND(OP_CONV2D, KARAT_INT16, long_sum_in_an_odd_channel),
    KIND(OP_TRANSPOSE_CONV2D, KARAT_INT8, wider_stride_across),
    KIND(OP_TRANSPOSE_CONV2D, KARAT_INT8, output_below_stride),
    KIND(OP_TRANSPOSE_CONV2D, KARAT_INT8, window_taller_than_output),
    KIND(OP_TRANSPOSE_CONV2D, KARAT_INT8, rows_that_no_window_reaches),
    KIND(OP_FULLY_CONNECTED, KARAT_INT8, input_zero_point_0),
    KIND(OP_MUL, KARAT_INT16, narrowed_with_a_zero_point),
    KIND(OP_MEAN, KARAT_INT8, over_the_channels_of_images),
    KIND(OP_SOFTMAX, KARAT_INT8, several_rows),
    KIND(OP_LEAKY_RELU, KARAT_INT8, rescaled),
};

static bool count_kinds(void *context, test_case *made, pool *memory, problem *why) {
    (void)why;
    const op_call *call = &made->call;
    const resolved params = resolve_parameters(call, memory);
    cr_expect(call_bytes(call) <= 16384 && call->params.padding.mode != KARAT_PADDING_EXPLICIT &&
                  (call->op->id != OP_FULLY_CONNECTED || call->params.transpose_weights) &&
                  (call->op->id != OP_TRANSPOSE_CONV2D || params.groups == 1),
              "TFLite Micro cannot make the call %s", made->name);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        if (kinds[i].op == call->op->id && kinds[i].dtype == call->inputs[0].dtype) {
            ((size_t *)context)[i] += kinds[i].holds(call, &params);
        }
    }
    return true;
}

static void expect_every_kind(uint64_t seed, bool thorough) {
    size_t counts[COUNT_OF(kinds)] = {0};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        generate_request request = {
            .seed = seed, .thorough = thorough, .has_dtype = true, .dtype = kinds[i].dtype};
        size_t made = 0;
        problem why;
        cr_assert(generate_set_profile(&request, "tflite-micro", &why));
        if (i == 0 || kinds[i].op != kinds[i - 1].op || kinds[i].dtype != kinds[i - 1].dtype) {
            cr_assert(generate_cases(&request, kinds[i].op, count_kinds, counts, &made, &why));
        }
        cr_log_info("seed %d, %s: %zu", (int)seed, kinds[i].name, counts[i]);
        cr_expect_gt(counts[i], 0, "seed %d has no %s", (int)seed, kinds[i].name);
    }
}

Test(kinds, are_in_the_suites_of_named_ops) {
    expect_every_kind(0, true);
}

Test(kinds, are_in_gen_all) {
    expect_every_kind(1, false);
    expect_every_kind(2, false);
}
