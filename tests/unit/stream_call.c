#include "unit/stream_call.h"

#include "support/guarded.h"
#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

karat_tensor stream_shaped(karat_tensor tensor, karat_shape shape) {
    tensor.shape = shape;
    return tensor;
}

karat_tensor stream_quantized(karat_tensor tensor, float scale, int32_t zero_point) {
    tensor.quantization = (karat_quantization){.scale = scale, .zero_point = zero_point};
    return tensor;
}

size_t stream_input_count(const stream_call *call) {
    if (call->op == STREAM_WHERE || call->op == STREAM_CONCAT) {
        return 3;
    }
    const bool two =
        call->op == STREAM_BINARY || call->op == STREAM_WHERE_ZEROS || call->op == STREAM_NLL_LOSS;
    return two ? 2 : 1;
}

static stream_params sized_params(const stream_call *call) {
    stream_params params = call->params;
    params.struct_size = params.struct_size == 0 ? sizeof params : params.struct_size;
    return params;
}

karat_status stream_infer(stream_call *call) {
    const stream_params params = sized_params(call);
    const karat_shape *const x = &call->x[0].shape;
    karat_shape *const y = &call->y.shape;
    karat_status status = KARAT_OK;
    switch (call->op) {
    case STREAM_MAX_POOL:
    case STREAM_AVG_POOL:
        return karat_pool2d_shape(&params.pool, x, y);
    case STREAM_NLL_LOSS:
        return karat_nll_loss_shape(&params.loss, x, y);
    case STREAM_SUM:
    case STREAM_MEAN:
        return karat_reduce_shape(&params.reduce, x, y);
    case STREAM_RESHAPE:
        return karat_reshape_shape(&params.reshape, x, y);
    case STREAM_TRANSPOSE:
        return karat_transpose_shape(&params.transpose, x, y);
    case STREAM_PAD:
        return karat_pad_shape(&params.pad, x, y);
    case STREAM_SLICE:
        return karat_slice_shape(&params.slice, x, y);
    case STREAM_CONCAT:
        return karat_concat_shape(&params.concat, call->x, stream_input_count(call), y);
    default:
        *y = *x;
        for (size_t i = 1; status == KARAT_OK && i < stream_input_count(call); i++) {
            status = karat_shape_broadcast(y, &call->x[i].shape, y);
        }
        return status;
    }
}

static size_t entry_number(const stream_call *call) {
    const karat_dtype dtype = call->typed ? call->y.dtype : KARAT_BIT;
    return dtype == KARAT_FLOAT32 ? 1 : dtype == KARAT_INT8 ? 2 : dtype == KARAT_INT16 ? 3 : 0;
}

/* Of an op's prepares, the one that the call asks for. */
#define ENTRY(any, f32, s8, s16) ((__typeof__(&(any))[]){any, f32, s8, s16})[entry_number(call)]

static karat_status prepare_with_typed_forms(const stream_call *call, const stream_params *params,
                                             karat_setup *setup) {
    const karat_tensor *const x = call->x;
    const karat_tensor *const y = &call->y;
    switch (call->op) {
    case STREAM_BINARY:
        return ENTRY(karat_binary_prepare, karat_binary_prepare, karat_binary_prepare_s8,
                     karat_binary_prepare_s16)(&params->binary, x, x + 1, y, setup);
    case STREAM_LEAKY_RELU:
        return ENTRY(karat_leaky_relu_prepare, karat_leaky_relu_prepare,
                     karat_leaky_relu_prepare_s8,
                     karat_leaky_relu_prepare_s16)(&params->leaky_relu, x, y, setup);
    case STREAM_CONVERT:
        return ENTRY(karat_convert_prepare, karat_convert_prepare, karat_convert_prepare_fixed,
                     karat_convert_prepare_fixed)(&params->convert, x, y, setup);
    case STREAM_SOFTMAX:
        return ENTRY(karat_softmax_prepare, karat_softmax_prepare_f32, karat_softmax_prepare_s8,
                     karat_softmax_prepare)(&params->softmax, x, y, setup);
    case STREAM_MAX_POOL:
        return ENTRY(karat_max_pool2d_prepare, karat_max_pool2d_prepare_f32,
                     karat_max_pool2d_prepare_s8,
                     karat_max_pool2d_prepare_s16)(&params->pool, x, y, setup);
    case STREAM_AVG_POOL:
        return ENTRY(karat_avg_pool2d_prepare, karat_avg_pool2d_prepare_f32,
                     karat_avg_pool2d_prepare_s8,
                     karat_avg_pool2d_prepare_s16)(&params->pool, x, y, setup);
    case STREAM_SUM:
        return ENTRY(karat_sum_prepare, karat_sum_prepare_f32, karat_sum_prepare,
                     karat_sum_prepare)(&params->reduce, x, y, setup);
    default:
        return ENTRY(karat_mean_prepare, karat_mean_prepare_f32, karat_mean_prepare_s8,
                     karat_mean_prepare_s16)(&params->reduce, x, y, setup);
    }
}

karat_status stream_prepare(const stream_call *call, karat_setup *setup) {
    const stream_params params = sized_params(call);
    const karat_tensor *const x = call->x;
    const karat_tensor *const y = &call->y;
    switch (call->op) {
    case STREAM_UNARY:
        return karat_unary_prepare(&params.unary, x, y, setup);
    case STREAM_CLAMP:
        return karat_clamp_prepare(&params.clamp, x, y, setup);
    case STREAM_WHERE:
        return karat_where_prepare(x, x + 1, x + 2, y, setup);
    case STREAM_WHERE_ZEROS:
        return karat_where_zeros_prepare(x, x + 1, y, setup);
    case STREAM_LOG_SOFTMAX:
        return karat_log_softmax_prepare(x, y, setup);
    case STREAM_NLL_LOSS:
        return karat_nll_loss_prepare(&params.loss, x, x + 1, y, setup);
    case STREAM_SHUFFLE:
        return karat_channel_shuffle_prepare(&params.shuffle, x, y, setup);
    case STREAM_RESHAPE:
        return karat_reshape_prepare(&params.reshape, x, y, setup);
    case STREAM_TRANSPOSE:
        return karat_transpose_prepare(&params.transpose, x, y, setup);
    case STREAM_PAD:
        return karat_pad_prepare(&params.pad, x, y, setup);
    case STREAM_SLICE:
        return karat_slice_prepare(&params.slice, x, y, setup);
    case STREAM_CONCAT:
        return karat_concat_prepare(&params.concat, x, stream_input_count(call), y, setup);
    default:
        return prepare_with_typed_forms(call, &params, setup);
    }
}

/* The inputs' own buffers are guarded where they were drawn. */
static karat_status run_plan(const stream_call *call, const karat_setup *how, int in_place,
                             void *y) {
    const size_t bytes = karat_tensor_bytes(&call->y);
    void *const output = guarded_alloc(in_place < 0 ? NULL : call->x[in_place].data, bytes);
    void *const scratch = guarded_alloc(NULL, how->scratch_bytes);
    const void *inputs[STREAM_MOST_INPUTS];
    for (int i = 0; i < STREAM_MOST_INPUTS; i++) {
        inputs[i] = i == in_place ? output : call->x[i].data;
    }
    const karat_status status =
        karat_run(how->plan, inputs, stream_input_count(call), output, scratch, how->scratch_bytes);
    memcpy(y, output, bytes);
    guarded_free(output, bytes);
    guarded_free(scratch, how->scratch_bytes);
    return status;
}

karat_status stream_run(const stream_call *call, karat_setup how, int in_place, void *y) {
    how.struct_size = sizeof how;
    karat_status status = stream_prepare(call, &how);
    if (status != KARAT_OK) {
        return status;
    }
    how.memory_bytes = how.plan_bytes;
    how.memory = guarded_alloc(NULL, how.memory_bytes);
    cr_assert_eq(stream_prepare(call, &how), KARAT_OK, "asking for sizes missed an error");
    status = run_plan(call, &how, in_place, y);
    guarded_free(how.memory, how.memory_bytes);
    return status;
}

static bool is_nan_at(karat_dtype dtype, const uint8_t *data, size_t byte) {
    uint32_t bits = 0;
    const size_t size = karat_dtype_bits(dtype) / 8;
    if (!karat_dtype_is_float(dtype)) {
        return false;
    }
    memcpy(&bits, data + byte / size * size, size);
    return dtype == KARAT_FLOAT32 ? (bits & 0x7FFFFFFFU) > 0x7F800000U
                                  : (bits & 0x7FFFU) > (dtype == KARAT_FLOAT16 ? 0x7C00U : 0x7F80U);
}

static void expect_run(const stream_call *call, karat_setup how, int in_place, const uint8_t *want,
                       const char *label) {
    const size_t bytes = karat_tensor_bytes(&call->y);
    uint8_t *const got = malloc(bytes + 1);
    const karat_status status = stream_run(call, how, in_place, got);
    /* A typed prepare refuses the calls of other forms. */
    if (status != KARAT_OK && !call->typed) {
        cr_assert_fail("%s: %s", label, karat_status_text(status));
    }
    const bool same = status != KARAT_OK || memcmp(got, want, bytes) == 0;
    for (size_t i = 0; !same && i < bytes; i++) {
        if (got[i] != want[i] &&
            !(is_nan_at(call->y.dtype, got, i) && is_nan_at(call->y.dtype, want, i))) {
            cr_assert_fail("%s on %s, %u threads, over input %d: byte %zu is %u, not %u", label,
                           karat_isa_name(how.max_isa), how.threads, in_place, i, got[i], want[i]);
        }
    }
    free(got);
}

static bool can_overwrite(const stream_call *call, size_t input) {
    return call->op <= STREAM_LOG_SOFTMAX &&
           karat_shape_equal(&call->x[input].shape, &call->y.shape) &&
           karat_dtype_bits(call->x[input].dtype) == karat_dtype_bits(call->y.dtype);
}

void stream_expect_bits(const stream_call *call, const void *want, const char *label) {
    stream_call typed = *call;
    typed.typed = true;
    expect_run(&typed, (karat_setup){.threads = 2}, -1, want, label);
    for (karat_isa isa = KARAT_ISA_PORTABLE; isa <= KARAT_ISA_AVX512; isa++) {
        if (karat_isa_select(isa) != isa) {
            continue;
        }
        expect_run(call, (karat_setup){.max_isa = isa, .threads = 1}, -1, want, label);
        expect_run(call, (karat_setup){.max_isa = isa, .threads = 3}, -1, want, label);
        for (size_t i = 0; i < stream_input_count(call); i++) {
            if (can_overwrite(call, i)) {
                expect_run(call, (karat_setup){.max_isa = isa, .threads = 2}, (int)i, want, label);
            }
        }
    }
}

void stream_expect(stream_call call, karat_tensor want) {
    call.y = want;
    stream_expect_bits(&call, want.data, "the worked values");
}
