/* The fixed-point functions give the oracle's result for every input, at scales near and far. */
#include "operators/run.h"
#include "util/random.h"

static karat_tensor quantized(karat_dtype dtype, float scale, int32_t zero_point) {
    return (karat_tensor){dtype, .quantization = {.scale = scale, .zero_point = zero_point}};
}

/* Holds each value of its dtype once, in rows of this length. */
static karat_tensor every_value(karat_tensor x, size_t length, pool *memory) {
    const size_t count = (size_t)1 << karat_dtype_bits(x.dtype);
    x.shape = (karat_shape){2, {count / length, length}};
    tensor_allocate(&x, memory);
    for (size_t i = 0; i < count; i++) {
        tensor_set_integer(&x, i, (int64_t)i);
    }
    return x;
}

static op_call asked(op_id op, karat_tensor x, karat_tensor y) {
    op_call call;
    op_call_init(&call, op);
    call.params.arithmetic = KARAT_ARITHMETIC_INTEGER;
    call.inputs[0] = x;
    call.input_count = 1;
    call.output = y;
    return call;
}

static float draw_scale(rng *source, int lowest, int highest) {
    return (float)ldexp(1 + rng_unit(source), (int)rng_between(source, lowest, highest));
}

static int32_t draw_zero_point(rng *source) {
    return (int32_t)rng_between(source, INT8_MIN, INT8_MAX);
}

Test(exhaustive, int8_functions) {
    static const op_id ops[] = {OP_SIGMOID, OP_TANH, OP_ABS, OP_RSQRT, OP_ELU, OP_HARD_SWISH};
    rng source = rng_for(1, "int8 functions");
    pool memory = {0};
    for (size_t trial = 0; trial < 200 * COUNT_OF(ops); trial++) {
        const op_id op = ops[trial % COUNT_OF(ops)];
        const bool is_logistic = op == OP_SIGMOID || op == OP_TANH;
        const float scale = is_logistic && trial % 5 == 0 ? draw_scale(&source, -40, 6)
                                                          : draw_scale(&source, -10, 0);
        const karat_tensor x = quantized(KARAT_INT8, scale, draw_zero_point(&source));
        const karat_tensor y = op == OP_SIGMOID ? quantized(KARAT_INT8, 0x1p-8F, -128)
                               : op == OP_TANH
                                   ? quantized(KARAT_INT8, 0x1p-7F, 0)
                                   : quantized(KARAT_INT8, scale * draw_scale(&source, -3, 2),
                                               draw_zero_point(&source));
        op_call call = asked(op, every_value(x, 256, &memory), y);
        call.params.requantize = (karat_requantize)rng_below(&source, 2);
        expect_oracle(&call, 0);
        cr_assert(call_is_fixed(&call));
    }
    pool_free(&memory);
}

/* The oracle works out the table from its formula, and which scales count as powers of two. */
Test(exhaustive, int16_sigmoid_and_tanh) {
    static const float scales[] = {0x1p-12F, 0x1p-11F, 0.00037F, 3.1e-5F, 0.02F, 5.3F, 1e-13F};
    static const float borders[] = {0x1.ffa538p-13F, 0x1.002d6ap-12F, 0x1.ffa53p-12F,
                                    0x1.002d6ep-11F};
    pool memory = {0};
    for (op_id op = OP_TANH; op <= OP_SIGMOID; op++) {
        op_call call = asked(op, every_value(quantized(KARAT_INT16, 1, 0), 256, &memory),
                             quantized(KARAT_INT16, 0x1p-15F, 0));
        for (size_t i = 0; i < COUNT_OF(scales); i++) {
            call.inputs[0].quantization.scale = scales[i];
            expect_oracle(&call, 0);
        }
        call.inputs[0].shape.sizes[0] = 32;
        for (size_t i = 0; i < 2 * COUNT_OF(borders); i++) {
            const float border = borders[i / 2];
            call.inputs[0].quantization.scale =
                i % 2 == 0 ? border : nextafterf(border, (float)(i / 2 % 2));
            expect_oracle(&call, 0);
        }
    }
    pool_free(&memory);
}

/* Rows of a maximum and one other value reach every step of both tables. */
Test(exhaustive, int16_softmax) {
    enum { ROWS = 1 << 14 };
    pool memory = {0};
    karat_tensor x = quantized(KARAT_INT16, 10.0F / 65535, 0);
    x.shape = (karat_shape){2, {ROWS, 2}};
    int16_t *values = tensor_allocate(&x, &memory);
    for (size_t row = 0; row < ROWS; row++) {
        values[2 * row] = INT16_MAX;
        values[2 * row + 1] = (int16_t)(INT16_MAX - (int32_t)(4 * row + row % 3));
    }
    op_call call = asked(OP_SOFTMAX, x, quantized(KARAT_INT16, 0x1p-15F, 0));
    expect_oracle(&call, 0);
    call.params.beta = 2.7F;
    call.params.requantize = KARAT_REQUANTIZE_SINGLE_ROUNDING;
    expect_oracle(&call, 0);
    pool_free(&memory);
}

/* Their sums pass 32 bits, and each output must still be the true share. */
Test(exhaustive, long_rows_of_equal_values) {
    enum { LENGTH = 1 << 14 };
    pool memory = {0};
    karat_tensor x = quantized(KARAT_INT8, 0.1F, 0);
    x.shape = (karat_shape){1, {LENGTH}};
    tensor_allocate(&x, &memory);
    op_call calls[] = {asked(OP_SOFTMAX, x, quantized(KARAT_INT16, 0x1p-16F, INT16_MIN)),
                       asked(OP_LOG_SOFTMAX, x, quantized(KARAT_INT8, 0x1p-4F, INT8_MAX))};
    const double shares[] = {INT16_MIN + 65536.0 / LENGTH, INT8_MAX - round(16 * log(LENGTH))};
    for (size_t i = 0; i < COUNT_OF(calls); i++) {
        expect_oracle(&calls[i], 0);
        karat_tensor y = calls[i].output;
        run_library(&calls[i], tensor_allocate(&y, &memory), &memory);
        cr_assert_eq(tensor_get(&y, LENGTH - 1), shares[i]);
    }
    pool_free(&memory);
}

Test(exhaustive, int8_pairs) {
    static const op_id ops[] = {OP_DIV, OP_PRELU, OP_SQUARED_DIFFERENCE, OP_LESS_EQUAL};
    rng source = rng_for(1, "int8 pairs");
    pool memory = {0};
    for (size_t trial = 0; trial < 8 * COUNT_OF(ops); trial++) {
        const op_id op = ops[trial % COUNT_OF(ops)];
        karat_tensor ends[3];
        for (size_t i = 0; i < 3; i++) {
            ends[i] = quantized(KARAT_INT8, draw_scale(&source, -8, -1), draw_zero_point(&source));
        }
        op_call call = asked(op, every_value(ends[0], 1, &memory),
                             op == OP_LESS_EQUAL ? (karat_tensor){.dtype = KARAT_BOOL} : ends[2]);
        call.inputs[call.input_count++] = every_value(ends[1], 256, &memory);
        call.params.requantize = (karat_requantize)(trial / COUNT_OF(ops) % 2);
        expect_oracle(&call, 0);
        cr_assert(call_is_fixed(&call));
    }
    pool_free(&memory);
}
