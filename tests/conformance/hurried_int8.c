/* int8 kernels with the bugs of a first draft. */
#include "conformance/hurried.h"

#include <math.h>
#include <string.h>

enum {
    NUDGE_IS_POSITIVE = 1,
    SHIFT_WITHOUT_ROUNDING,
    ROUNDF_WITH_FLOAT_SCALE,
    CAST_FLOAT_PLUS_HALF,
    MULTIPLIER_OF_24_BITS,
    CAST_BEFORE_CLAMP,
    CLAMP_TO_INT8_ONLY,
    SYMMETRIC_FLOOR,
    ELSE_IF_HIDES_MAXIMUM,
    OUTPUT_OFFSET_SUBTRACTED,
    OUTPUT_OFFSET_AFTER_CLAMP,
    SHIFT_POINTER_NOT_ADVANCED,
    MULTIPLIERS_REVERSED,
    MULTIPLIER_PER_PAIR,
    UNROLLED_WITHOUT_REMAINDER,
    REMAINDER_REUSES_FIRST_WEIGHT,
    REMAINDER_ASSIGNS,
    ROW_PAIRS_ONLY,
    INT16_ACCUMULATOR,
    INT16_LANES,
    OFFSET_SIGN,
    OFFSET_OFF_BY_ONE,
    OFFSET_CAST_TO_UINT8,
    BIAS_POINTER_RUNS_ON,
    BIAS_INSIDE_LOOP,
    BIAS_REVERSED,
    BIAS_SHIFTED,
    ROW_OFFSET_IN_UINT8,
    WEIGHT_STRIDE_SWAPPED,
    MEMSET_PATCH_TO_ZERO,
    MEMSET_PATCH_TO_OFFSET,
    PATCH_NOT_CLEARED,
    PAD_ROUNDED_UP,
    BOUND_IS_INCLUSIVE,
    STRIDES_CROSSED,
    DILATION_ON_ROWS_ONLY,
    STRIDE_TIMES_TAP,
    LAST_ROW_SKIPPED,
    CHANNEL_BY_REMAINDER,
    DIVIDE_BY_WINDOW,
    DIVIDE_TRUNCATES,
    HALF_ADDED_TO_NEGATIVES,
    WINDOW_SQUARE,
    SECOND_OFFSET_COPIED,
    ADD_WITHOUT_HEADROOM,
    FOUR_AT_A_TIME,
    NO_BROADCAST_STRIDES,
    COUNT_IN_UINT16,
};

static int64_t requantize(int bug, int64_t sum, const scaling *how) {
    int32_t multiplier = bug == MULTIPLIER_OF_24_BITS ? how->multiplier & ~0xff : how->multiplier;
    int left = how->shift > 0 ? how->shift : 0;
    int right = left - how->shift;
    if (bug == ROUNDF_WITH_FLOAT_SCALE || bug == CAST_FLOAT_PLUS_HALF) {
        float real = fmaxf(fminf((float)sum * (float)how->factor64, 1e9F), -1e9F);
        return (int64_t)(bug == CAST_FLOAT_PLUS_HALF ? real + 0.5F : roundf(real));
    }
    int64_t raised = clamp_integer((int32_t)sum * ((int64_t)1 << left), INT32_MIN, INT32_MAX);
    int64_t high = (raised * multiplier + (1 << 30)) >> 31;
    if (bug == NUDGE_IS_POSITIVE) {
        high = (raised * multiplier + (1 << 30)) / ((int64_t)1 << 31);
    }
    int64_t mask = ((int64_t)1 << right) - 1;
    bool rounds_up = (high & mask) > (mask >> 1) + (high < 0);
    return (high >> right) + (rounds_up && bug != SHIFT_WITHOUT_ROUNDING);
}

static int8_t clamp_and_store(const hurried_job *job, int64_t value) {
    const resolved *p = &job->params;
    int bug = job->bug;
    int64_t low = bug == CLAMP_TO_INT8_ONLY ? -128 : p->activation_min;
    int64_t high = bug == CLAMP_TO_INT8_ONLY ? 127 : p->activation_max;
    low = bug == SYMMETRIC_FLOOR && low < -127 ? -127 : low;
    high = bug == ELSE_IF_HIDES_MAXIMUM ? INT32_MAX : high;
    if (bug == OUTPUT_OFFSET_AFTER_CLAMP) {
        return (int8_t)(clamp_integer(value, low, high) + p->output_offset);
    }
    value += bug == OUTPUT_OFFSET_SUBTRACTED ? -p->output_offset : p->output_offset;
    return (int8_t)clamp_integer(bug == CAST_BEFORE_CLAMP ? (int8_t)value : value, low, high);
}

static int8_t finish_channel(const hurried_job *job, int64_t sum, size_t channel) {
    const resolved *p = &job->params;
    size_t chosen = job->bug == MULTIPLIERS_REVERSED  ? p->output_channels - 1 - channel
                    : job->bug == MULTIPLIER_PER_PAIR ? channel & ~(size_t)1
                                                      : channel;
    scaling how = p->scalings[chosen];
    how.shift = job->bug == SHIFT_POINTER_NOT_ADVANCED ? p->scalings[0].shift : how.shift;
    return clamp_and_store(job, requantize(job->bug, sum, &how));
}

static int64_t bias_of(const hurried_job *job, size_t index) {
    int64_t channels = (int64_t)job->params.output_channels;
    int64_t channel = (int64_t)index % channels;
    int64_t at = job->bug == BIAS_POINTER_RUNS_ON ? (int64_t)index
                 : job->bug == BIAS_REVERSED      ? channels - 1 - channel
                                                  : channel;
    int64_t bias = job->call->input_count > 2 ? (int64_t)peek(&job->call->inputs[2], at) : 0;
    return job->bug == BIAS_INSIDE_LOOP ? bias * (int64_t)job->params.depth
           : job->bug == BIAS_SHIFTED   ? bias / 2
                                        : bias;
}

static int64_t dot(const hurried_job *job, const int8_t *x, const int8_t *w, size_t depth) {
    int bug = job->bug;
    int32_t offset = job->params.input_offsets[0];
    offset = bug == OFFSET_SIGN ? -offset : offset + (bug == OFFSET_OFF_BY_ONE);
    offset = bug == OFFSET_CAST_TO_UINT8 ? (uint8_t)offset : offset;
    int64_t lanes[4] = {0};
    size_t k = 0;
    for (; k < depth - depth % 4; k++) {
        lanes[k % 4] += (x[k] + offset) * w[k];
        lanes[k % 4] = bug == INT16_LANES ? (int16_t)lanes[k % 4] : lanes[k % 4];
    }
    int64_t sum = lanes[0] + lanes[1] + lanes[2] + lanes[3];
    for (size_t first = k; k < depth && bug != UNROLLED_WITHOUT_REMAINDER; k++) {
        int32_t product = (x[k] + offset) * w[bug == REMAINDER_REUSES_FIRST_WEIGHT ? first : k];
        sum = bug == REMAINDER_ASSIGNS ? product : sum + product;
    }
    return bug == INT16_ACCUMULATOR ? (int16_t)sum : sum;
}

static bool takes(const hurried_job *job) {
    const op_call *call = job->call;
    bool linear = call->op->family == FAMILY_LINEAR;
    return job->params.form == FORM_FIXED && all_of_dtype(call, KARAT_INT8) &&
           call->params.requantize == KARAT_REQUANTIZE_DOUBLE_ROUNDING &&
           (!linear || (call->inputs[1].quantization.zero_point == 0 &&
                        call->inputs[1].quantization.zero_points == NULL));
}

static bool dense(const hurried_job *job) {
    const resolved *p = &job->params;
    size_t channels = p->output_channels;
    int8_t *column = pool_alloc(job->memory, p->depth + 1, 1);
    bool by_rows = job->call->params.transpose_weights != (job->bug == WEIGHT_STRIDE_SWAPPED);
    size_t rows = job->bug == ROW_PAIRS_ONLY ? p->batches / 2 * 2 : p->batches;
    for (size_t i = 0; takes(job) && i < rows * channels; i++) {
        const int8_t *weights = job->call->inputs[1].data;
        size_t c = i % channels;
        size_t start = job->bug == ROW_OFFSET_IN_UINT8 ? (uint8_t)(c * p->depth) : c * p->depth;
        for (size_t k = 0; k < p->depth; k++) {
            column[k] = weights[by_rows ? start + k : k * channels + c];
        }
        const int8_t *row = (const int8_t *)job->call->inputs[0].data + i / channels * p->depth;
        ((int8_t *)job->output)[i] =
            finish_channel(job, dot(job, row, column, p->depth) + bias_of(job, i), c);
    }
    return takes(job);
}

/* Where in the flat image a tap of an output pixel lies; false in the padding. */
static bool find_cell(const hurried_job *job, int64_t pixel, int64_t tap, int64_t *cell) {
    const window_axis *h = &job->params.window[0];
    const window_axis *w = &job->params.window[1];
    int bug = job->bug;
    int64_t top = bug == PAD_ROUNDED_UP ? (h->before + h->after + 1) / 2 : h->before;
    int64_t left = bug == PAD_ROUNDED_UP ? (w->before + w->after + 1) / 2 : w->before;
    int64_t row = pixel / w->output % h->output * (bug == STRIDES_CROSSED ? w : h)->stride - top +
                  tap / w->size * (bug == STRIDE_TIMES_TAP ? h->stride : h->dilation);
    int64_t column = pixel % w->output * (bug == STRIDES_CROSSED ? h : w)->stride - left +
                     tap % w->size * (bug == DILATION_ON_ROWS_ONLY ? 1 : w->dilation);
    *cell = (pixel / w->output / h->output * h->input + row) * w->input + column;
    return row >= 0 && row < h->input && column >= 0 &&
           column < w->input + (bug == BOUND_IS_INCLUSIVE);
}

static void fill_patch(const hurried_job *job, int64_t pixel, size_t first_channel, int8_t *patch) {
    const resolved *p = &job->params;
    size_t run = p->input_channels / p->groups;
    int fill = job->bug == MEMSET_PATCH_TO_OFFSET ? p->input_offsets[0] : -p->input_offsets[0];
    if (job->bug != PATCH_NOT_CLEARED || pixel == 0) {
        memset(patch, job->bug == MEMSET_PATCH_TO_ZERO ? 0 : fill, p->depth);
    }
    for (size_t k = 0; k < p->depth; k++) {
        int64_t cell = 0;
        if (find_cell(job, pixel, (int64_t)(k / run), &cell)) {
            int64_t at = cell * (int64_t)p->input_channels + (int64_t)(first_channel + k % run);
            patch[k] = (int8_t)peek(&job->call->inputs[0], at);
        }
    }
}

static bool convolution(const hurried_job *job) {
    const resolved *p = &job->params;
    bool depthwise = job->call->op->id == OP_DEPTHWISE_CONV2D;
    int8_t *patch = pool_alloc(job->memory, p->depth + 1, 1);
    int8_t *filter = pool_alloc(job->memory, p->depth + 1, 1);
    for (size_t i = 0; takes(job) && i < job->count; i++) {
        const int8_t *weights = job->call->inputs[1].data;
        size_t c = i % p->output_channels;
        int64_t pixel = (int64_t)(i / p->output_channels);
        size_t group =
            job->bug == CHANNEL_BY_REMAINDER ? c % p->groups : c / (p->output_channels / p->groups);
        if (job->bug == LAST_ROW_SKIPPED &&
            pixel / p->window[1].output % p->window[0].output == p->window[0].output - 1) {
            continue;
        }
        if (c == 0 || p->groups > 1) {
            fill_patch(job, pixel, group * (p->input_channels / p->groups), patch);
        }
        for (size_t k = 0; k < p->depth; k++) {
            filter[k] = weights[depthwise ? k * p->output_channels + c : c * p->depth + k];
        }
        ((int8_t *)job->output)[i] =
            finish_channel(job, dot(job, patch, filter, p->depth) + bias_of(job, i), c);
    }
    return takes(job);
}

static bool average(const hurried_job *given) {
    hurried_job job = *given;
    resolved *p = &job.params;
    p->output_offset = 0;
    p->window[1].size = job.bug == WINDOW_SQUARE ? p->window[0].size : p->window[1].size;
    int64_t channels = (int64_t)p->output_channels;
    int64_t taps = p->window[0].size * p->window[1].size;
    for (int64_t i = 0; takes(&job) && i < (int64_t)job.count; i++) {
        int64_t sum = 0;
        int64_t cells = 0;
        for (int64_t tap = 0, cell = 0; tap < taps; tap++) {
            if (find_cell(&job, i / channels, tap, &cell)) {
                sum += (int64_t)peek(&job.call->inputs[0], cell * channels + i % channels);
                cells++;
            }
        }
        sum = job.bug == INT16_ACCUMULATOR ? (int16_t)sum : sum;
        cells = job.bug == DIVIDE_BY_WINDOW || cells == 0 ? taps : cells;
        int64_t half = job.bug == DIVIDE_TRUNCATES ? 0 : cells / 2;
        sum += sum > 0 || job.bug == HALF_ADDED_TO_NEGATIVES ? half : -half;
        ((int8_t *)job.output)[i] = clamp_and_store(&job, sum / cells);
    }
    return takes(&job);
}

static bool add(const hurried_job *job) {
    const resolved *p = &job->params;
    size_t count = job->bug == FOUR_AT_A_TIME    ? job->count & ~(size_t)3
                   : job->bug == COUNT_IN_UINT16 ? (uint16_t)job->count
                                                 : job->count;
    int drop = job->bug == ADD_WITHOUT_HEADROOM ? 17 : 0;
    for (size_t i = 0; takes(job) && i < count; i++) {
        int64_t sum = 0;
        for (size_t input = 0; input < 2; input++) {
            const karat_tensor *x = &job->call->inputs[input];
            size_t at = job->bug == NO_BROADCAST_STRIDES ? i % tensor_count(x)
                                                         : paired_index(x, &job->call->output, i);
            int64_t value = (int64_t)tensor_get(x, at) +
                            p->input_offsets[job->bug == SECOND_OFFSET_COPIED ? 0 : input];
            sum += requantize(0, value * (1 << (p->left_shift - drop)), &p->input_scalings[input]);
        }
        ((int8_t *)job->output)[i] =
            clamp_and_store(job, requantize(job->bug, sum * (1 << drop), p->scalings));
    }
    return takes(job);
}

static const hurried_bug dense_bugs[] = {
    BUG(NUDGE_IS_POSITIVE, "rounding"),
    BUG(SHIFT_WITHOUT_ROUNDING, "rounding"),
    BUG(ROUNDF_WITH_FLOAT_SCALE, "rounding"),
    BUG(CAST_FLOAT_PLUS_HALF, "rounding"),
    BUG(MULTIPLIER_OF_24_BITS, "rounding"),
    BUG(CAST_BEFORE_CLAMP, "saturation"),
    BUG(CLAMP_TO_INT8_ONLY, "saturation"),
    BUG(SYMMETRIC_FLOOR, "saturation"),
    BUG(ELSE_IF_HIDES_MAXIMUM, "saturation"),
    BUG(OUTPUT_OFFSET_SUBTRACTED, "zero_point"),
    BUG(OUTPUT_OFFSET_AFTER_CLAMP, "saturation"),
    BUG(SHIFT_POINTER_NOT_ADVANCED, "per_channel"),
    BUG(MULTIPLIERS_REVERSED, "per_channel"),
    BUG(MULTIPLIER_PER_PAIR, "per_channel"),
    BUG(UNROLLED_WITHOUT_REMAINDER, "tail"),
    BUG(REMAINDER_REUSES_FIRST_WEIGHT, "tail"),
    BUG(REMAINDER_ASSIGNS, "tail"),
    BUG(ROW_PAIRS_ONLY, "tail"),
    BUG(INT16_ACCUMULATOR, "overflow"),
    BUG(INT16_LANES, "overflow"),
    BUG(OFFSET_SIGN, "zero_point"),
    BUG(OFFSET_OFF_BY_ONE, "zero_point"),
    BUG(OFFSET_CAST_TO_UINT8, "zero_point"),
    BUG(BIAS_POINTER_RUNS_ON, "bias"),
    BUG(BIAS_INSIDE_LOOP, "bias"),
    BUG(BIAS_REVERSED, "bias"),
    BUG(BIAS_SHIFTED, "bias"),
    BUG(ROW_OFFSET_IN_UINT8, "index"),
    BUG(WEIGHT_STRIDE_SWAPPED, "layout"),
};

static const hurried_bug conv_bugs[] = {
    BUG(MEMSET_PATCH_TO_ZERO, "padding"),
    BUG(MEMSET_PATCH_TO_OFFSET, "padding"),
    BUG(PATCH_NOT_CLEARED, "padding"),
    BUG(PAD_ROUNDED_UP, "padding"),
    BUG(BOUND_IS_INCLUSIVE, "padding"),
    BUG(STRIDES_CROSSED, "geometry"),
    BUG(DILATION_ON_ROWS_ONLY, "geometry"),
    BUG(STRIDE_TIMES_TAP, "geometry"),
    BUG(LAST_ROW_SKIPPED, "unwritten"),
    BUG(MULTIPLIERS_REVERSED, "per_channel"),
    BUG(BIAS_REVERSED, "bias"),
    BUG(UNROLLED_WITHOUT_REMAINDER, "tail"),
    BUG(OFFSET_SIGN, "zero_point"),
    BUG(CAST_FLOAT_PLUS_HALF, "rounding"),
};

static const hurried_bug depthwise_bugs[] = {
    BUG(CHANNEL_BY_REMAINDER, "geometry"),   BUG(MEMSET_PATCH_TO_ZERO, "padding"),
    BUG(MULTIPLIER_PER_PAIR, "per_channel"), BUG(OFFSET_OFF_BY_ONE, "zero_point"),
    BUG(INT16_ACCUMULATOR, "overflow"),
};

static const hurried_bug average_bugs[] = {
    BUG(DIVIDE_BY_WINDOW, "padding"),         BUG(DIVIDE_TRUNCATES, "rounding"),
    BUG(HALF_ADDED_TO_NEGATIVES, "rounding"), BUG(WINDOW_SQUARE, "geometry"),
    BUG(INT16_ACCUMULATOR, "overflow"),       BUG(CLAMP_TO_INT8_ONLY, "saturation"),
    BUG(BOUND_IS_INCLUSIVE, "padding"),
};

static const hurried_bug add_bugs[] = {
    BUG(SECOND_OFFSET_COPIED, "zero_point"),
    BUG(ADD_WITHOUT_HEADROOM, "rounding"),
    BUG(FOUR_AT_A_TIME, "tail"),
    BUG(NO_BROADCAST_STRIDES, "layout"),
    BUG(COUNT_IN_UINT16, "index"),
    BUG(CAST_BEFORE_CLAMP, "saturation"),
    BUG(SHIFT_WITHOUT_ROUNDING, "rounding"),
};

const hurried_kernel hurried_dense_int8 = {OP_FULLY_CONNECTED, KARAT_INT8, dense, dense_bugs,
                                           COUNT_OF(dense_bugs)};
const hurried_kernel hurried_conv_int8 = {OP_CONV2D, KARAT_INT8, convolution, conv_bugs,
                                          COUNT_OF(conv_bugs)};
const hurried_kernel hurried_depthwise_int8 = {OP_DEPTHWISE_CONV2D, KARAT_INT8, convolution,
                                               depthwise_bugs, COUNT_OF(depthwise_bugs)};
const hurried_kernel hurried_average_int8 = {OP_AVG_POOL2D, KARAT_INT8, average, average_bugs,
                                             COUNT_OF(average_bugs)};
const hurried_kernel hurried_add_int8 = {OP_ADD, KARAT_INT8, add, add_bugs, COUNT_OF(add_bugs)};
