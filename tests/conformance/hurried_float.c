/* float32 kernels with the bugs of a first draft. */
#include "conformance/hurried.h"

#include <math.h>

enum {
    EIGHT_LANES_ONLY = 1,
    MASKED_TAIL_ONE_SHORT,
    BIAS_IN_EVERY_LANE,
    BIAS_BY_ROW,
    RELU6_WITHOUT_CAP,
    OUTPUT_COLUMN_MAJOR,
    PRODUCTS_IN_BFLOAT16,
    FIRST_ROW_ONLY,
    NO_MAXIMUM,
    MAXIMUM_OF_WHOLE_TENSOR,
    BIT_TRICK_EXP,
    EPSILON_IN_SUM,
    CUBIC_POLYNOMIAL,
    LN2_IN_ONE_PART,
    INPUT_CLAMPED,
    TAYLOR_WITHOUT_REDUCTION,
    QUOTIENT_OF_EXPONENTIALS,
    PADE_APPROXIMANT,
    SATURATES_AT_FOUR,
    NAN_FALLS_THROUGH,
    TRUTHY_MASK,
    AT_LEAST_HALF,
    ARITHMETIC_SELECT,
    LOW_LANES_REVERSED,
    LRINT,
    PLUS_HALF,
    NO_CLAMP,
    ZERO_POINT_BEFORE_SCALE,
};

static float dot(const hurried_job *job, size_t row, size_t channel) {
    const resolved *p = &job->params;
    const float *x = job->call->inputs[0].data;
    const float *w = job->call->inputs[1].data;
    int bug = job->bug;
    size_t depth = bug == EIGHT_LANES_ONLY
                       ? p->depth / 8 * 8
                       : p->depth - (bug == MASKED_TAIL_ONE_SHORT && p->depth % 8 != 0);
    float bias =
        job->call->input_count > 2
            ? (float)peek(&job->call->inputs[2], (int64_t)(bug == BIAS_BY_ROW ? row : channel))
            : 0;
    float lanes[8] = {0};
    for (size_t k = 0; k < depth; k++) {
        size_t at = job->call->params.transpose_weights ? channel * p->depth + k
                                                        : k * p->output_channels + channel;
        float product = x[row * p->depth + k] * w[at];
        lanes[k % 8] +=
            bug == PRODUCTS_IN_BFLOAT16 ? (float)round_to_dtype(product, KARAT_BFLOAT16) : product;
    }
    float sum = bug == BIAS_IN_EVERY_LANE ? 8 * bias : bias;
    for (size_t lane = 0; lane < 8; lane++) {
        sum += lanes[lane];
    }
    return sum;
}

static bool dense(const hurried_job *job) {
    const resolved *p = &job->params;
    bool takes = all_of_dtype(job->call, KARAT_FLOAT32);
    float high = job->bug == RELU6_WITHOUT_CAP && p->real_max == 6 ? INFINITY : p->real_max;
    for (size_t row = 0; takes && row < p->batches && (row == 0 || job->bug != FIRST_ROW_ONLY);
         row++) {
        for (size_t c = 0; c < p->output_channels; c++) {
            float sum = dot(job, row, c);
            size_t at = job->bug == OUTPUT_COLUMN_MAJOR ? c * p->batches + row
                                                        : row * p->output_channels + c;
            ((float *)job->output)[at] = sum < p->real_min ? p->real_min : sum > high ? high : sum;
        }
    }
    return takes;
}

static float exponential(int bug, float x) {
    if (bug == INPUT_CLAMPED) {
        return expf(fminf(fmaxf(x, -87.3F), 88.7F));
    }
    if (!(fabsf(x) < 87)) {
        return expf(x);
    }
    float halvings = roundf(x * 1.442695F);
    float rest = x - halvings * 0.6931472F;
    float series = 1;
    switch (bug) {
    case BIT_TRICK_EXP:
        return ldexpf(1 + x * 1.442695F - floorf(x * 1.442695F), (int)floorf(x * 1.442695F));
    case CUBIC_POLYNOMIAL:
        return ldexpf(1 + rest * (1 + rest * (0.5F + rest / 6)), (int)halvings);
    case LN2_IN_ONE_PART:
        return ldexpf(expf(rest), (int)halvings);
    case TAYLOR_WITHOUT_REDUCTION:
        for (int n = 12; n > 0; n--) {
            series = 1 + series * x / (float)n;
        }
        return series;
    default:
        return expf(x);
    }
}

static float hyperbolic_tangent(int bug, float x) {
    switch (bug) {
    case QUOTIENT_OF_EXPONENTIALS:
        return fabsf(x) < 1 ? tanhf(x) : (expf(x) - expf(-x)) / (expf(x) + expf(-x));
    case PADE_APPROXIMANT:
        return fabsf(x) < 3 ? x * (27 + x * x) / (27 + 9 * x * x) : tanhf(x);
    case SATURATES_AT_FOUR:
        return fabsf(x) > 4 ? copysignf(1, x) : tanhf(x);
    case NAN_FALLS_THROUGH:
        return fabsf(x) < 10 ? tanhf(x) : x > 0 ? 1 : -1;
    default:
        return tanhf(x);
    }
}

static bool function(const hurried_job *job) {
    bool takes = all_of_dtype(job->call, KARAT_FLOAT32);
    size_t count = job->bug == EIGHT_LANES_ONLY ? job->count / 8 * 8 : job->count;
    for (size_t i = 0; takes && i < count; i++) {
        float x = ((const float *)job->call->inputs[0].data)[i];
        ((float *)job->output)[i] =
            (job->call->op->id == OP_EXP ? exponential : hyperbolic_tangent)(job->bug, x);
    }
    return takes;
}

static bool softmax(const hurried_job *job) {
    bool takes = all_of_dtype(job->call, KARAT_FLOAT32) && job->call->params.beta > 0;
    size_t depth = job->params.depth;
    for (size_t start = 0; takes && start < job->count; start += depth) {
        const float *x = job->call->inputs[0].data;
        float *y = job->output;
        bool whole = job->bug == MAXIMUM_OF_WHOLE_TENSOR;
        float largest = job->bug == NO_MAXIMUM ? 0 : -INFINITY;
        for (size_t i = whole ? 0 : start;
             job->bug != NO_MAXIMUM && i < (whole ? job->count : start + depth); i++) {
            largest = fmaxf(largest, x[i]);
        }
        float sum = job->bug == EPSILON_IN_SUM ? 1e-4F : 0;
        for (size_t k = 0; k < depth; k++) {
            y[start + k] = exponential(job->bug, (x[start + k] - largest) * job->call->params.beta);
            sum += job->bug == EIGHT_LANES_ONLY && k >= depth / 8 * 8 ? 0 : y[start + k];
        }
        for (size_t k = 0; k < depth; k++) {
            y[start + k] /= sum;
        }
    }
    return takes && job->count < 10000;
}

static bool where(const hurried_job *job) {
    const karat_tensor *in = job->call->inputs;
    const karat_tensor *y = &job->call->output;
    bool takes = y->dtype == KARAT_FLOAT32 && !karat_tensor_is_quantized(&in[0]);
    for (size_t i = 0; takes && i < job->count; i++) {
        size_t at = paired_index(&in[0], y, i);
        at ^= job->bug == LOW_LANES_REVERSED && in[0].dtype == KARAT_BIT ? 3 : 0;
        double mask = peek(&in[0], (int64_t)at);
        float a = (float)tensor_get(&in[1], paired_index(&in[1], y, i));
        float b = (float)tensor_get(&in[2], paired_index(&in[2], y, i));
        bool picks_a = job->bug == TRUTHY_MASK     ? mask != 0
                       : job->bug == AT_LEAST_HALF ? mask > 0.5
                                                   : mask > 0;
        ((float *)job->output)[i] = job->bug == ARITHMETIC_SELECT
                                        ? (float)picks_a * a + (float)!picks_a * b
                                    : picks_a ? a
                                              : b;
    }
    return takes;
}

static bool quantize(const hurried_job *job) {
    const karat_tensor *y = &job->call->output;
    bool takes = job->call->inputs[0].dtype == KARAT_FLOAT32 && y->dtype == KARAT_INT8 &&
                 y->quantization.scale > 0;
    for (size_t i = 0; takes && i < job->count; i++) {
        float x = ((const float *)job->call->inputs[0].data)[i];
        float zero_point = (float)y->quantization.zero_point;
        float steps =
            ((isnan(x) ? 0 : x) + (job->bug == ZERO_POINT_BEFORE_SCALE ? zero_point : 0)) /
            y->quantization.scale;
        steps = job->bug == LRINT       ? rintf(steps)
                : job->bug == PLUS_HALF ? truncf(steps + 0.5F)
                                        : roundf(steps);
        float limit = job->bug == NO_CLAMP ? 1e9F : 128;
        steps += job->bug == ZERO_POINT_BEFORE_SCALE ? 0 : zero_point;
        ((int8_t *)job->output)[i] = (int8_t)(int32_t)fminf(fmaxf(steps, -limit), limit - 1);
    }
    return takes;
}

static const hurried_bug dense_bugs[] = {
    BUG(EIGHT_LANES_ONLY, "tail"),         BUG(MASKED_TAIL_ONE_SHORT, "tail"),
    BUG(BIAS_IN_EVERY_LANE, "bias"),       BUG(BIAS_BY_ROW, "bias"),
    BUG(RELU6_WITHOUT_CAP, "saturation"),  BUG(OUTPUT_COLUMN_MAJOR, "layout"),
    BUG(PRODUCTS_IN_BFLOAT16, "accuracy"), BUG(FIRST_ROW_ONLY, "unwritten"),
};

static const hurried_bug softmax_bugs[] = {
    BUG(NO_MAXIMUM, "special_value"),  BUG(MAXIMUM_OF_WHOLE_TENSOR, "special_value"),
    BUG(BIT_TRICK_EXP, "accuracy"),    BUG(EPSILON_IN_SUM, "accuracy"),
    BUG(CUBIC_POLYNOMIAL, "accuracy"), BUG(EIGHT_LANES_ONLY, "tail"),
};

static const hurried_bug exp_bugs[] = {
    BUG(BIT_TRICK_EXP, "accuracy"),      BUG(CUBIC_POLYNOMIAL, "accuracy"),
    BUG(LN2_IN_ONE_PART, "accuracy"),    BUG(TAYLOR_WITHOUT_REDUCTION, "accuracy"),
    BUG(INPUT_CLAMPED, "special_value"), BUG(EIGHT_LANES_ONLY, "tail"),
};

static const hurried_bug tanh_bugs[] = {
    BUG(QUOTIENT_OF_EXPONENTIALS, "special_value"),
    BUG(PADE_APPROXIMANT, "accuracy"),
    BUG(SATURATES_AT_FOUR, "accuracy"),
    BUG(NAN_FALLS_THROUGH, "special_value"),
};

static const hurried_bug where_bugs[] = {
    BUG(TRUTHY_MASK, "mask"),
    BUG(AT_LEAST_HALF, "mask"),
    BUG(ARITHMETIC_SELECT, "mask"),
    BUG(LOW_LANES_REVERSED, "mask"),
};

static const hurried_bug quantize_bugs[] = {
    BUG(LRINT, "rounding"),
    BUG(PLUS_HALF, "rounding"),
    BUG(NO_CLAMP, "saturation"),
    BUG(ZERO_POINT_BEFORE_SCALE, "zero_point"),
};

const hurried_kernel hurried_dense_float = {OP_FULLY_CONNECTED, KARAT_FLOAT32, dense, dense_bugs,
                                            COUNT_OF(dense_bugs)};
const hurried_kernel hurried_softmax = {OP_SOFTMAX, KARAT_FLOAT32, softmax, softmax_bugs,
                                        COUNT_OF(softmax_bugs)};
const hurried_kernel hurried_exp = {OP_EXP, KARAT_FLOAT32, function, exp_bugs, COUNT_OF(exp_bugs)};
const hurried_kernel hurried_tanh = {OP_TANH, KARAT_FLOAT32, function, tanh_bugs,
                                     COUNT_OF(tanh_bugs)};
const hurried_kernel hurried_where = {OP_WHERE, KARAT_FLOAT32, where, where_bugs,
                                      COUNT_OF(where_bugs)};
const hurried_kernel hurried_quantize = {OP_CONVERT, KARAT_FLOAT32, quantize, quantize_bugs,
                                         COUNT_OF(quantize_bugs)};
