/*
 * Firmware that holds the CMSIS-NN layers against plain loops, on seeded calls from one product up,
 * so that each way of running them is taken. It returns 0, or a code for what was wrong.
 */
#include "bindings/cmsis_nn/linear/functions.h"

typedef enum op { DENSE, CONV, DEPTHWISE, TRANSPOSED, OPS } op;
typedef enum dtypes { S8, S4, S16_WIDE, S16_NARROW } dtypes;
typedef enum outcome { RIGHT, REFUSED, WRONG_VALUE, STRAY_WRITE, DEEP_STACK, TOOK_SHORT } outcome;

enum {
    CALLS = 4000,
    MOST = 6000,
    MOST_WORK = 90000,
    MOST_CHANNELS = 160,
    FENCE = 0x5A,
    MOST_STACK = 1024
};

static struct {
    op op;
    dtypes dtypes;
    cmsis_nn_dims x, weights, y;
    cmsis_nn_conv_params params;
    int32_t weight_offset;
    bool per_channel;
    bool has_bias;
} call;

static int16_t x[MOST], y[MOST + 1];
static int8_t weights[MOST], buffer[20000];
static int32_t multipliers[MOST_CHANNELS], shifts[MOST_CHANNELS], bias[MOST_CHANNELS];
static int64_t wide_bias[MOST_CHANNELS];

static int32_t between(int32_t low, int32_t high) {
    static uint32_t state = 1;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return low + (int32_t)(state % (uint32_t)(high - low + 1));
}

/* Small sizes are the likelier. */
static int32_t size_to(int32_t most) {
    return between(1, between(1, most));
}

static int32_t count_of(cmsis_nn_dims dims) {
    return dims.n * dims.h * dims.w * dims.c;
}

static bool is_int16(void) {
    return call.dtypes >= S16_WIDE;
}

static int32_t draw_axis(int32_t size, int32_t taps, int32_t *stride, int32_t *dilation,
                         int32_t *padding) {
    *stride = size_to(3);
    *dilation = call.op != TRANSPOSED && between(0, 5) == 0 ? 2 : 1;
    const int32_t reach = (taps - 1) * *dilation + 1;
    *padding = between(0, reach / 2);
    return call.op == TRANSPOSED ? (size - 1) * *stride + reach - *padding
                                 : (size + 2 * *padding - reach + *stride) / *stride;
}

static bool draw_shapes(void) {
    cmsis_nn_conv_params *params = &call.params;
    const bool dense = call.op == DENSE;
    const bool pointwise = dense || between(0, 3) == 0;
    const int32_t square = between(0, 1) * 3;
    const int32_t groups = call.op == CONV && call.dtypes == S8 && between(0, 4) == 0 ? 2 : 1;
    const int32_t inputs = size_to(between(0, 3) == 0 ? (dense ? 700 : 70) : 12);
    const int32_t outputs = call.op == DEPTHWISE ? inputs * (between(0, 2) == 0 ? size_to(9) : 1)
                                                 : groups * size_to(between(0, 3) == 0 ? 80 : 12);
    call.x = (cmsis_nn_dims){size_to(2), dense ? 1 : size_to(12), dense ? 1 : size_to(16),
                             groups * inputs};
    call.weights = (cmsis_nn_dims){outputs, pointwise ? 1 : square + (square == 0) * size_to(5),
                                   pointwise ? 1 : square + (square == 0) * size_to(5),
                                   call.op == DEPTHWISE ? 1 : inputs};
    call.y = (cmsis_nn_dims){call.x.n, 1, 1, outputs};
    call.y.h = draw_axis(call.x.h, call.weights.h, &params->stride.h, &params->dilation.h,
                         &params->padding.h);
    call.y.w = draw_axis(call.x.w, call.weights.w, &params->stride.w, &params->dilation.w,
                         &params->padding.w);
    return call.y.h > 0 && call.y.w > 0 && outputs <= MOST_CHANNELS && count_of(call.x) <= MOST &&
           count_of(call.weights) <= MOST && count_of(call.y) <= MOST &&
           count_of(call.y) * (count_of(call.weights) / outputs) <= MOST_WORK;
}

static void draw_values(void) {
    const int32_t half = is_int16() ? 32768 : 128;
    const bool clamps = between(0, 2) == 0;
    call.params.input_offset = is_int16() ? 0 : between(-127, 128);
    call.params.output_offset = is_int16() ? 0 : between(-128, 127);
    call.params.activation = (cmsis_nn_activation){clamps ? call.params.output_offset : -half,
                                                   clamps ? between(127, half - 1) : half - 1};
    call.weight_offset =
        call.op == DENSE && call.dtypes == S8 && between(0, 3) == 0 ? between(-127, 127) : 0;
    call.per_channel = call.op != DENSE || (call.dtypes == S8 && between(0, 1) == 0);
    call.has_bias = between(0, 4) != 0;
    const bool odd_multipliers = between(0, 3) == 0;
    for (int32_t o = 0; o < call.y.c; o++) {
        const bool odd = odd_multipliers && between(0, 3) == 0;
        multipliers[o] = odd ? between(0, 1 << between(0, 30))
                             : (1 << 30) + between(0, 1) * between(0, (1 << 30) - 1);
        shifts[o] = odd ? between(-14, 2) : between(-9, -6) + (call.dtypes == S4) * 4;
        bias[o] = between(-3000, 3000);
        wide_bias[o] = odd ? bias[o] * (int64_t)5000000 : bias[o];
    }
    for (int32_t i = 0; i < count_of(call.x); i++) {
        x[i] = (int16_t)between(-32768, 32767);
    }
    for (int32_t i = 0; i < count_of(call.weights); i++) {
        weights[i] = (int8_t)between(-128, 127);
    }
}

static int32_t element(const int16_t *tensor, int32_t i) {
    return is_int16() ? tensor[i] : ((const int8_t *)tensor)[i];
}

static int32_t weight(int32_t i) {
    return call.dtypes == S4 ? ((weights[i / 2] >> i % 2 * 4 & 15) ^ 8) - 8
                             : weights[i] + call.weight_offset;
}

/* The index in x that a tap meets, or -1. */
static int32_t source(int32_t at, int32_t tap, int32_t size, int32_t stride, int32_t dilation,
                      int32_t padding) {
    int32_t index = at * stride + tap * dilation - padding;
    if (call.op == TRANSPOSED) {
        index = (at + padding - tap) % stride == 0 ? (at + padding - tap) / stride : -1;
    }
    return index < size ? index : -1;
}

static int64_t accumulate(int32_t pixel, int32_t o) {
    const cmsis_nn_conv_params *params = &call.params;
    const int32_t taps = call.weights.h * call.weights.w;
    const int32_t first = o / (call.y.c / (call.x.c / call.weights.c)) * call.weights.c;
    int64_t sum = !call.has_bias ? 0 : call.dtypes == S16_WIDE ? wide_bias[o] : bias[o];
    for (int32_t tap = 0; tap < taps; tap++) {
        const int32_t row = source(pixel / call.y.w % call.y.h, tap / call.weights.w, call.x.h,
                                   params->stride.h, params->dilation.h, params->padding.h);
        const int32_t column = source(pixel % call.y.w, tap % call.weights.w, call.x.w,
                                      params->stride.w, params->dilation.w, params->padding.w);
        const int32_t at =
            ((pixel / call.y.w / call.y.h * call.x.h + row) * call.x.w + column) * call.x.c + first;
        for (int32_t c = 0; row >= 0 && column >= 0 && c < call.weights.c; c++) {
            const int32_t index =
                call.op == DEPTHWISE ? tap * call.y.c + o : (o * taps + tap) * call.weights.c + c;
            sum += (int64_t)(element(x, at + c) + params->input_offset) * weight(index);
        }
    }
    return sum;
}

static int64_t rescale(int64_t sum, int64_t multiplier, int32_t shift) {
    if (call.dtypes == S16_WIDE) {
        const int64_t cut = multiplier < 0x7FFF0000 ? (multiplier + 0x8000) >> 16 : 0x7FFF;
        return (sum * cut + ((int64_t)1 << (14 - shift))) >> (15 - shift);
    }
    if (karat_nn_rounds_once()) {
        return (sum * multiplier + ((int64_t)1 << (30 - shift))) >> (31 - shift);
    }
    const int64_t product = (sum * (shift > 0 ? 1 << shift : 1) * multiplier + (1 << 30)) >> 31;
    const int64_t divisor = shift < 0 ? 1 << -shift : 1;
    return (product + (product < 0 ? -divisor : divisor) / 2) / divisor;
}

static int32_t expected(int32_t i) {
    const int32_t o = i % call.y.c;
    const int32_t entry = call.per_channel ? o : 0;
    const cmsis_nn_activation range = call.params.activation;
    const int64_t value = rescale(accumulate(i / call.y.c, o), multipliers[entry], shifts[entry]) +
                          call.params.output_offset;
    return value < range.min ? range.min : value > range.max ? range.max : (int32_t)value;
}

#define BIAS (call.has_bias ? bias : NULL)
#define WIDE_BIAS (call.has_bias ? wide_bias : NULL)
#define TENSORS(dims, bias) &call.x, (const void *)x, dims, weights, NULL, bias, &call.y, (void *)y

static const cmsis_nn_per_channel_quant_params scales = {multipliers, shifts};

/* Without a context, these four return the buffer's size. */
static int32_t run_dense(const cmsis_nn_context *context) {
    const cmsis_nn_conv_params *from = &call.params;
    const cmsis_nn_fc_params params = {from->input_offset, call.weight_offset, from->output_offset,
                                       from->activation};
    const cmsis_nn_dims dims = {call.x.c, 1, 1, call.y.c};
    const cmsis_nn_per_tensor_quant_params one = {multipliers[0], shifts[0]};
    const cmsis_nn_quant_params either = {multipliers, shifts, call.per_channel};
    if (context == NULL) {
        return arm_fully_connected_s8_get_buffer_size(&dims);
    }
    if (call.dtypes == S8) {
        return arm_fully_connected_wrapper_s8(context, &params, &either, TENSORS(&dims, BIAS));
    }
    return call.dtypes == S4
               ? arm_fully_connected_s4(context, &params, &one, TENSORS(&dims, BIAS))
               : arm_fully_connected_s16(context, &params, &one, TENSORS(&dims, WIDE_BIAS));
}

static int32_t run_conv(const cmsis_nn_context *context) {
    const cmsis_nn_bias_data data = {call.dtypes == S16_WIDE ? (const void *)WIDE_BIAS : BIAS,
                                     call.dtypes == S16_NARROW};
    if (context == NULL) {
        return (is_int16() ? arm_convolve_wrapper_s16_get_buffer_size
                           : arm_convolve_wrapper_s8_get_buffer_size)(&call.params, &call.x,
                                                                      &call.weights, &call.y);
    }
    if (is_int16()) {
        return arm_convolve_wrapper_s16(context, &call.params, &scales,
                                        TENSORS(&call.weights, &data));
    }
    return (call.dtypes == S8 ? arm_convolve_wrapper_s8 : arm_convolve_wrapper_s4)(
        context, &call.params, &scales, TENSORS(&call.weights, BIAS));
}

static int32_t run_depthwise(const cmsis_nn_context *context) {
    const cmsis_nn_conv_params *from = &call.params;
    const cmsis_nn_dw_conv_params params = {
        from->input_offset, from->output_offset, call.y.c / call.x.c, from->stride,
        from->padding,      from->dilation,      from->activation};
    const cmsis_nn_dims dims = {1, call.weights.h, call.weights.w, call.y.c};
    const bool buffered = between(0, 2) != 0 || (context != NULL && context->size > 0);
    if (context == NULL) {
        karat_nn_depthwise_size *const sizes[] = {arm_depthwise_conv_wrapper_s8_get_buffer_size,
                                                  arm_depthwise_conv_wrapper_s4_get_buffer_size,
                                                  arm_depthwise_conv_wrapper_s16_get_buffer_size};
        return sizes[call.dtypes](&params, &call.x, &dims, &call.y);
    }
    if (is_int16()) {
        return (buffered ? arm_depthwise_conv_wrapper_s16 : arm_depthwise_conv_s16)(
            context, &params, &scales, TENSORS(&dims, WIDE_BIAS));
    }
    karat_nn_depthwise *const functions[2][2] = {
        {arm_depthwise_conv_s8, arm_depthwise_conv_wrapper_s8},
        {arm_depthwise_conv_s4, arm_depthwise_conv_wrapper_s4}};
    return functions[call.dtypes == S4][buffered](context, &params, &scales, TENSORS(&dims, BIAS));
}

static int32_t run_transposed(const cmsis_nn_context *context) {
    const cmsis_nn_conv_params *from = &call.params;
    const cmsis_nn_transpose_conv_params params = {
        from->input_offset, from->output_offset, from->stride, from->padding, {0, 0},
        from->dilation,     from->activation};
    return context == NULL
               ? arm_transpose_conv_s8_get_buffer_size(&params, &call.x, &call.weights, &call.y)
               : arm_transpose_conv_wrapper_s8(context, NULL, &params, &scales,
                                               TENSORS(&call.weights, BIAS));
}

static int32_t (*const runners[OPS])(const cmsis_nn_context *context) = {
    run_dense, run_conv, run_depthwise, run_transposed};

/* The runners' own frames hold the arguments, which a caller has anyway. */
static __attribute__((noinline)) outcome run_watching_stack(const cmsis_nn_context *context) {
    enum { RUNNER_FRAME = 128 };
    uintptr_t top = 0;
    __asm__ volatile("mov %0, sp" : "=r"(top));
    volatile int8_t *beyond =
        (volatile int8_t *)(top - RUNNER_FRAME -
                            2 * MOST_STACK); // NOLINT(performance-no-int-to-ptr)
    for (int32_t i = 0; i < MOST_STACK; i++) {
        beyond[i] = FENCE;
    }
    const int32_t status = runners[call.op](context);
    for (int32_t i = 0; i < MOST_STACK; i++) {
        if (beyond[i] != FENCE) {
            return DEEP_STACK;
        }
    }
    return status == ARM_CMSIS_NN_SUCCESS ? RIGHT : REFUSED;
}

static outcome check_call(void) {
    const int32_t size = runners[call.op](NULL);
    const int32_t count = count_of(call.y);
    int8_t *start = buffer + between(1, 8);
    int8_t *y_end = (int8_t *)y + count * (is_int16() ? 2 : 1);
    if (size > 0 &&
        runners[call.op](&(cmsis_nn_context){start, size - 1}) != ARM_CMSIS_NN_ARG_ERROR) {
        return TOOK_SHORT;
    }
    start[-1] = start[size] = start[size + 1] = *y_end = FENCE;
    const outcome ran = run_watching_stack(&(cmsis_nn_context){start, between(0, 1) * size});
    if (ran != RIGHT) {
        return ran;
    }
    if (start[-1] != FENCE || start[size] != FENCE || start[size + 1] != FENCE || *y_end != FENCE) {
        return STRAY_WRITE;
    }
    for (int32_t i = 0; i < count; i++) {
        if (element(y, i) != expected(i)) {
            return WRONG_VALUE;
        }
    }
    return RIGHT;
}

/* The code's digits in base 4 are the outcome, the op and the dtypes. */
int main(void) {
    static const int32_t last_dtypes[OPS] = {S16_WIDE, S16_NARROW, S16_WIDE, S8};
    for (int32_t i = 0; i < CALLS; i++) {
        call.op = (op)(i % OPS);
        call.dtypes = (dtypes)between(0, last_dtypes[call.op]);
        while (!draw_shapes()) {
        }
        draw_values();
        const outcome found = check_call();
        if (found != RIGHT) {
            return (int)(found * 16 + call.op * 4 + call.dtypes);
        }
    }
    return 0;
}
