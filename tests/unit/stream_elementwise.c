/* Worked values of the element-wise ops, on every path. */
#include "unit/stream_call.h"
#include <criterion/criterion.h>
#include <math.h>

#define INT8S(...) VALUES(KARAT_INT8, int8_t, __VA_ARGS__)
#define INT32S(...) VALUES(KARAT_INT32, int32_t, __VA_ARGS__)
#define INT64S(...) VALUES(KARAT_INT64, int64_t, __VA_ARGS__)
#define BOOLS(...) VALUES(KARAT_BOOL, uint8_t, __VA_ARGS__)
#define BITS(count, ...)                                                                           \
    stream_shaped(VALUES(KARAT_BIT, uint8_t, __VA_ARGS__), (karat_shape){1, {count}})

static stream_call binary(karat_binary_op op, karat_tensor a, karat_tensor b) {
    return (stream_call){.op = STREAM_BINARY, .params.binary.op = op, .x = {a, b}};
}

static stream_call unary(karat_unary_op op, karat_tensor x) {
    return (stream_call){.op = STREAM_UNARY, .params.unary.op = op, .x = {x}};
}

static stream_call convert(karat_tensor x) {
    return (stream_call){.op = STREAM_CONVERT, .x = {x}};
}

Test(stream_elementwise, broadcasts_each_input_along_the_others_axis) {
    stream_expect(
        binary(KARAT_SUB, stream_shaped(FLOATS(10, 20), (karat_shape){2, {2, 1}}), FLOATS(1, 2, 3)),
        stream_shaped(FLOATS(9, 8, 7, 19, 18, 17), (karat_shape){2, {2, 3}}));
}

Test(stream_elementwise, broadcasts_many_short_rows) {
    enum { OUTER = 7, ROWS = 211, ROW = 3 };
    static float a[OUTER][ROW];
    static float b[OUTER][ROWS];
    static float want[OUTER][ROWS][ROW];
    for (int i = 0; i < OUTER * ROWS * ROW; i++) {
        const int outer = i / (ROWS * ROW);
        const int row = i / ROW % ROWS;
        a[outer][i % ROW] = (float)(outer * ROW + i % ROW);
        b[outer][row] = (float)(100 * (outer * ROWS + row));
        want[outer][row][i % ROW] = a[outer][i % ROW] + b[outer][row];
    }
    stream_expect(binary(KARAT_ADD, (karat_tensor){.shape = {3, {OUTER, 1, ROW}}, .data = a},
                         (karat_tensor){.shape = {3, {OUTER, ROWS, 1}}, .data = b}),
                  (karat_tensor){.shape = {3, {OUTER, ROWS, ROW}}, .data = want});
}

Test(stream_elementwise, minimum_and_maximum_order_zeros_and_pass_nan_on) {
    const karat_tensor a = FLOATS(0.0F, -0.0F, NAN, 1, 2);
    const karat_tensor b = FLOATS(-0.0F, 0.0F, 1, NAN, -3);
    stream_expect(binary(KARAT_MINIMUM, a, b), FLOATS(-0.0F, -0.0F, NAN, NAN, -3));
    stream_expect(binary(KARAT_MAXIMUM, a, b), FLOATS(0.0F, 0.0F, NAN, NAN, 2));
}

Test(stream_elementwise, rounding_keeps_the_sign_of_zero) {
    const karat_tensor x = FLOATS(-0.5F, 0.5F, -0.0F, 8388607.5F, -3e38F);
    stream_expect(unary(KARAT_CEIL, x), FLOATS(-0.0F, 1, -0.0F, 8388608, -3e38F));
    stream_expect(unary(KARAT_FLOOR, x), FLOATS(-1, 0.0F, -0.0F, 8388607, -3e38F));
}

Test(stream_elementwise, comparisons_pack_bits_and_clear_the_spare_ones) {
    const karat_tensor x = FLOATS(1, 2, 3, NAN, 5, 0, 9, 3, 4, 2);
    stream_expect(binary(KARAT_GREATER_EQUAL, x, FLOATS(3)), BITS(10, 0xD4, 0x01));
    stream_expect(binary(KARAT_NOT_EQUAL, x, FLOATS(3)), BITS(10, 0x7B, 0x03));
}

Test(stream_elementwise, wide_integers_stay_exact_and_wrap) {
    stream_expect(binary(KARAT_ADD, INT32S(INT32_MAX, 16777217), INT32S(1)),
                  INT32S(INT32_MIN, 16777218));
    stream_expect(binary(KARAT_LESS, INT64S(INT64_MAX - 1, INT64_MAX), INT64S(INT64_MAX)),
                  BOOLS(1, 0));
    stream_expect(unary(KARAT_ABSOLUTE, INT64S(INT64_MIN, -7)), INT64S(INT64_MIN, 7));
    stream_call relu = binary(KARAT_MUL, INT32S(65536, 3), INT32S(32768));
    relu.params.binary.activation = KARAT_ACTIVATION_RELU;
    stream_expect(relu, INT32S(0, 98304));
}

Test(stream_elementwise, convert_saturates_and_rounds_half_away_from_zero) {
    stream_expect(convert(FLOATS(1.25F, -1.25F, 0.24999999F, NAN, 1e30F, -INFINITY)),
                  stream_quantized(INT8S(6, 0, 3, 3, 127, -128), 0.5F, 3));
    stream_expect(convert(FLOATS(0x1p63F, -0x1p63F, 0x1p62F, -2.5F, NAN)),
                  INT64S(INT64_MAX, INT64_MIN, 1LL << 62, -3, 0));
    stream_expect(convert(INT64S(1LL << 31, 16777217, INT64_MIN)),
                  INT32S(INT32_MAX, 16777217, INT32_MIN));
    stream_expect(convert(FLOATS(-0.0F, NAN, -1e-40F)), BOOLS(0, 1, 1));
}

Test(stream_elementwise, convert_rounds_to_even_in_16_bit_floats) {
    stream_expect(convert(FLOATS(2049, 2051, 65519, 65520, 0x1p-25F, -0x3p-25F)),
                  VALUES(KARAT_FLOAT16, uint16_t, 0x6800, 0x6802, 0x7BFF, 0x7C00, 0, 0x8002));
    stream_expect(convert(FLOATS(257, 259, 3.4e38F)),
                  VALUES(KARAT_BFLOAT16, uint16_t, 0x4380, 0x4382, 0x7F80));
}

Test(stream_elementwise, each_channel_has_its_own_scale_and_zero_point) {
    karat_tensor x = stream_shaped(INT8S(1, 2, 3, 4), (karat_shape){2, {2, 2}});
    x.quantization = (karat_quantization){
        .scales = (const float[]){1, 10}, .zero_points = (const int32_t[]){-1, 1}, .axis = 1};
    stream_expect(convert(x), stream_shaped(FLOATS(2, 10, 4, 30), x.shape));
    karat_tensor zeroed = x;
    zeroed.data = (const int8_t[]){1, 2, -1, 1};
    stream_expect((stream_call){.op = STREAM_WHERE_ZEROS,
                                .x = {stream_shaped(BOOLS(1, 0), (karat_shape){2, {2, 1}}), x}},
                  zeroed);
}

/* A quarter of 1 is rounded up twice, and a quarter of -2 is a tie. */
Test(stream_elementwise, the_two_integer_rules_differ) {
    stream_call call = convert(stream_quantized(INT8S(1, -2, 6, -7), 1, 0));
    stream_expect(call, stream_quantized(INT8S(1, -1, 2, -2), 4, 0));
    call.params.convert.requantize = KARAT_REQUANTIZE_SINGLE_ROUNDING;
    stream_expect(call, stream_quantized(INT8S(0, 0, 2, -2), 4, 0));
}

Test(stream_elementwise, fixed_point_ops_take_any_mix_of_dtypes) {
    const karat_tensor a = stream_quantized(VALUES(KARAT_UINT8, uint8_t, 0, 255), 0.5F, 128);
    const karat_tensor b = stream_quantized(VALUES(KARAT_INT16, int16_t, 40, -32768), 0.25F, 0);
    stream_expect(binary(KARAT_ADD, a, b), stream_quantized(INT8S(-44, -128), 1, 10));
    stream_expect(binary(KARAT_MUL, a, b),
                  stream_quantized(VALUES(KARAT_INT16, int16_t, -20, -16256), 32, 0));
    stream_expect(
        (stream_call){.op = STREAM_LEAKY_RELU, .params.leaky_relu.alpha = -0.25F, .x = {a}},
        stream_quantized(INT8S(16, 64), 1, 0));
}

Test(stream_elementwise, a_mask_is_true_only_above_zero) {
    const karat_tensor a = FLOATS(1, NAN, 3, INFINITY);
    const karat_tensor want = FLOATS(1, -9, -9, -9);
    const karat_tensor masks[] = {FLOATS(1e-40F, NAN, -1, 0), BOOLS(2, 0, 0, 0), BITS(4, 0xF1),
                                  stream_quantized(INT8S(6, 5, 1, -1), 1, 5),
                                  INT64S(1LL << 32, 0, -1, INT64_MIN)};
    for (size_t i = 0; i < sizeof masks / sizeof *masks; i++) {
        stream_expect((stream_call){.op = STREAM_WHERE, .x = {masks[i], a, FLOATS(-9)}}, want);
    }
}

Test(stream_elementwise, calls_without_a_plan_reach_every_element) {
    enum { N = 77 };
    uint8_t bytes[N];
    uint8_t bits[(N + 7) / 8] = {0};
    float x[N];
    float y[N];
    int8_t stored[2][N];
    for (int i = 0; i < N; i++) {
        bytes[i] = i % 3 == 0;
        bits[i / 8] |= (uint8_t)((i % 2) << i % 8);
        x[i] = (float)i;
        stored[0][i] = stored[1][i] = (int8_t)i;
    }
    karat_mul_f32(x, x, y, N);
    karat_sqrt_f32(y, y, N);
    karat_add_f32(y, x, y, N);
    karat_neg_f32(y, y, N);
    karat_where_f32(bytes, x, y, y, N);
    karat_where_zeros_bits_f32(bits, y, N);
    karat_where_zeros_s8(bytes, stored[0], -5, N);
    karat_where_zeros_bits_s8(bits, stored[1], -5, N);
    karat_where_zeros_f32(NULL, NULL, 0);
    for (int i = 0; i < N; i++) {
        cr_assert_eq(y[i], i % 2 == 0 ? 0 : i % 3 == 0 ? x[i] : -2 * x[i]);
        cr_assert_eq(stored[0][i], i % 3 == 0 ? i : -5);
        cr_assert_eq(stored[1][i], i % 2 == 1 ? i : -5);
    }
}

Test(stream_elementwise, a_bias_keeps_its_place_across_strips_and_threads) {
    enum { MOST = 140000 };
    static const size_t periods[] = {3, 64, 100, 131, 504};
    static float counting[MOST];
    static float want[MOST];
    for (size_t i = 0; i < MOST; i++) {
        counting[i] = (float)i;
    }
    for (const size_t *period = periods; period < periods + sizeof periods / sizeof *periods;
         period++) {
        const karat_shape shape = {2, {MOST / *period, *period}};
        for (size_t i = 0; i < MOST; i++) {
            want[i] = (float)(i - i % *period);
        }
        const karat_tensor x = {.shape = shape, .data = counting};
        stream_expect(binary(KARAT_SUB, x, stream_shaped(x, (karat_shape){1, {*period}})),
                      (karat_tensor){.shape = shape, .data = want});
    }
}
