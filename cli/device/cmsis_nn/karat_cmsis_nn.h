/* What the adapters to CMSIS-NN's interface share. They call it as TFLite Micro does. */
#ifndef KARAT_CMSIS_NN_H
#define KARAT_CMSIS_NN_H

#include "arm_nnfunctions.h"
#include "karat_adapter.h"

#ifdef CMSIS_NN_USE_SINGLE_ROUNDING
#define KARAT_CMSIS_RULE KARAT_RULE_SINGLE_ROUNDING
#else
#define KARAT_CMSIS_RULE KARAT_RULE_DOUBLE_ROUNDING
#endif

/* Skips the case unless the interface takes it. */
#define REQUIRE(condition, otherwise)                                                              \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            return karat_skip(job, otherwise);                                                     \
        }                                                                                          \
    } while (0)

/* Whether the first `inputs` inputs and the output have this dtype. */
static inline int all_are(const karat_job *job, size_t inputs, int32_t dtype) {
    for (size_t i = 0; i < inputs; i++) {
        if (job->inputs[i].dtype != dtype) {
            return 0;
        }
    }
    return job->output.dtype == dtype;
}

/* Whether stored values mean the same in the first `inputs` inputs and in the output. */
static inline int all_alike(const karat_job *job, size_t inputs) {
    const karat_operand *const y = &job->output;
    for (const karat_operand *x = job->inputs; x < job->inputs + inputs; x++) {
        if (x->scales || x->scale != y->scale || x->zero_point != y->zero_point) {
            return 0;
        }
    }
    return !y->scales;
}

static inline int all_equal(const int32_t *list, int32_t count) {
    for (int32_t i = 1; i < count; i++) {
        if (list[i] != list[0]) {
            return 0;
        }
    }
    return 1;
}

/* Why no function takes the call, whatever its op; or NULL. */
static inline const char *unfit_tensors(const karat_job *job) {
    for (size_t i = 0; i <= job->input_count; i++) {
        const karat_operand *const tensor = i < job->input_count ? &job->inputs[i] : &job->output;
        if (tensor->count == 0) {
            return "a tensor is empty";
        }
    }
    return NULL;
}

/* The same for an op that ends with a multiplier and a shift. */
static inline const char *unfit_arithmetic(const karat_job *job) {
    const karat_params *const p = &job->params;
    if (!p->fixed_point) {
        return "it is not in fixed point";
    }
    if (p->requantize != KARAT_CMSIS_RULE) {
        return "the library is built for another rounding rule";
    }
    if (job->output.dtype == KARAT_TYPE_INT16 && job->inputs[0].dtype == KARAT_TYPE_INT16 &&
        (p->input_offset || p->a_offset || p->b_offset || p->output_offset)) {
        return "int16 has a zero point";
    }
    return unfit_tensors(job);
}

/* The same for a dense layer or a convolution. */
static inline const char *unfit_layer(const karat_job *job) {
    const char *const reason = unfit_arithmetic(job);
    const int32_t x = job->inputs[0].dtype;
    const int32_t weights = job->inputs[1].dtype;
    if (reason) {
        return reason;
    }
    if (x != job->output.dtype || (x != KARAT_TYPE_INT8 && x != KARAT_TYPE_INT16) ||
        (weights != KARAT_TYPE_INT8 && (weights != KARAT_TYPE_INT4 || x != KARAT_TYPE_INT8))) {
        return "no function has these dtypes";
    }
    if (x == KARAT_TYPE_INT8 && job->params.accumulator_bits == 64) {
        return "int8 sums in 32 bits";
    }
    return all_equal(job->params.weight_offset, job->params.output_channels)
               ? NULL
               : "the weights' zero points differ";
}

static inline const char *unfit_convolution(const karat_job *job) {
    const char *const reason = unfit_layer(job);
    return !reason && job->params.weight_offset[0] != 0 ? "the weights have a zero point" : reason;
}

/* Sizes of 1 go in front of a shape of fewer than four axes. */
static inline cmsis_nn_dims dims_from(const int32_t *shape, int32_t rank, int32_t missing) {
    int32_t sizes[4];
    for (int32_t i = 0; i < 4; i++) {
        sizes[i] = i < 4 - rank ? missing : shape[i - 4 + rank];
    }
    const cmsis_nn_dims dims = {sizes[0], sizes[1], sizes[2], sizes[3]};
    return dims;
}

static inline cmsis_nn_dims dims_of(const karat_operand *tensor) {
    return dims_from(tensor->shape, tensor->rank, 1);
}

static inline cmsis_nn_tile tile(int32_t height, int32_t width) {
    const cmsis_nn_tile both = {width, height};
    return both;
}

static inline cmsis_nn_activation clamp_of(const karat_params *p) {
    const cmsis_nn_activation clamp = {p->activation_min, p->activation_max};
    return clamp;
}

static inline cmsis_nn_per_channel_quant_params channels_of(const karat_params *p) {
    const cmsis_nn_per_channel_quant_params channels = {(int32_t *)(uintptr_t)p->multiplier,
                                                        (int32_t *)(uintptr_t)p->shift};
    return channels;
}

/* The fields that the params of all convolutions have. */
#define WINDOW_FIELDS(p)                                                                           \
    .input_offset = (p)->input_offset, .output_offset = (p)->output_offset,                        \
    .stride = tile((p)->stride_height, (p)->stride_width),                                         \
    .padding = tile((p)->pad_top, (p)->pad_left),                                                  \
    .dilation = tile((p)->dilation_height, (p)->dilation_width), .activation = clamp_of(p)

/* Exactly the bytes that the library asked for. False if there is no room. */
static inline int make_context(const karat_job *job, int32_t bytes, cmsis_nn_context *context) {
    context->size = bytes;
    context->buf = bytes > 0 ? karat_scratch(job, (size_t)bytes, 16) : NULL;
    return bytes <= 0 || context->buf != NULL;
}

static inline void copy_bytes(void *to, const void *from, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        ((volatile unsigned char *)to)[i] = ((const unsigned char *)from)[i];
    }
}

/* add and mul. */
static inline const char *unfit_pair(const karat_job *job) {
    if (!all_are(job, 2, KARAT_TYPE_INT8) && !all_are(job, 2, KARAT_TYPE_INT16)) {
        return "no function has these dtypes";
    }
    if (job->inputs[0].count != job->output.count || job->inputs[1].count != job->output.count) {
        return "it broadcasts";
    }
    return unfit_arithmetic(job);
}

typedef arm_cmsis_nn_status extreme_function(const cmsis_nn_context *, const int8_t *,
                                             const cmsis_nn_dims *, const int8_t *,
                                             const cmsis_nn_dims *, int8_t *,
                                             const cmsis_nn_dims *);

/* minimum and maximum. */
static inline int call_extreme(const karat_job *job, extreme_function *function) {
    REQUIRE(all_are(job, 2, KARAT_TYPE_INT8), "no function has these dtypes");
    REQUIRE(all_alike(job, 2), "the scales or zero points differ");
    REQUIRE(job->output.rank <= 4, "it has more than four axes");
    REQUIRE(!unfit_tensors(job), unfit_tensors(job));
    const cmsis_nn_context none = {NULL, 0};
    const cmsis_nn_dims a = dims_of(&job->inputs[0]);
    const cmsis_nn_dims b = dims_of(&job->inputs[1]);
    const cmsis_nn_dims y = dims_of(&job->output);
    return function(&none, job->inputs[0].data, &a, job->inputs[1].data, &b, job->result, &y);
}

/* sigmoid and tanh. The interface multiplies the input by 3 and a power of two. */
static inline const char *describe_activation(const karat_job *job, int32_t *left_shift) {
    const karat_params *const p = &job->params;
    if (!p->fixed_point || !all_are(job, 1, KARAT_TYPE_INT16)) {
        return "no function has these dtypes";
    }
    for (int32_t power = 0; power < 16; power++) {
        if (p->multiplier[0] == 3 << power) {
            *left_shift = power - p->shift[0];
            return NULL;
        }
    }
    return "the input's scale is no power of two";
}

typedef struct pool_call {
    cmsis_nn_pool_params params;
    cmsis_nn_dims x;
    cmsis_nn_dims window;
    cmsis_nn_dims y;
} pool_call;

/* Returns why no function takes the pool, or else fills in the call. */
static inline const char *describe_pool(const karat_job *job, pool_call *call) {
    const karat_params *const p = &job->params;
    if (!p->fixed_point ||
        (!all_are(job, 1, KARAT_TYPE_INT8) && !all_are(job, 1, KARAT_TYPE_INT16))) {
        return "no function has these dtypes";
    }
    const int32_t window[] = {p->window_height, p->window_width, 1};
    call->params.stride = tile(p->stride_height, p->stride_width);
    call->params.padding = tile(p->pad_top, p->pad_left);
    call->params.activation = clamp_of(p);
    call->x = dims_of(&job->inputs[0]);
    call->window = dims_from(window, 3, 1);
    call->y = dims_of(&job->output);
    return all_alike(job, 1) ? unfit_tensors(job) : "the scales or zero points differ";
}

#endif
