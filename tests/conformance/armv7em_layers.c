/* Each path of the Cortex-M dense layers and convolutions, under each kind of arithmetic. */
#include "conformance/armv7em_cases.h"
#include <string.h>

TestSuite(armv7em_layers, .timeout = 120);

typedef struct geometry {
    m4_shape x;
    m4_shape weights;
    const char *params;
} geometry;

typedef struct arithmetic {
    const char *params;
    int bits;
    int x_zero_point;
    int y_zero_point;
    int weight_zero_point;
    int weight_limit;
    const char *bias_dtype;
    int64_t bias_limit;
    int32_t multipliers[2]; /* the lowest and the highest */
    int shift;              /* 0: one that spreads the outputs over their range */
} arithmetic;

/* Weights with this limit are int4. */
enum { INT4_LIMIT = 7 };

#define ANY_MULTIPLIER                                                                             \
    { 1 << 30, INT32_MAX }
#define ONE_HALF                                                                                   \
    { 1 << 30, 1 << 30 }

static const arithmetic arithmetics[] = {
    {"activation: relu", 8, -128, -128, 0, 127, "int32", 3000, ANY_MULTIPLIER, 0},
    {"activation: relu6", 8, 127, -20, 0, 127, "int32", 3000, ANY_MULTIPLIER, 0},
    {"requantize: single_rounding", 8, 5, 3, 0, 127, "int32", 3000, ANY_MULTIPLIER, 0},
    /* Ties of both signs, at the least shift of quick layers and beyond it. */
    {"activation: none", 8, 0, 0, 0, 1, "int32", 9, ONE_HALF, -2},
    {"activation: none", 8, 0, 0, 0, 1, "int32", 9, ONE_HALF, -1},
    {"activation: none", 8, -7, 0, 0, 2, "int32", 9, {0, 1 << 24}, 3},
    {"activation: none", 8, -7, 9, -100, 127, "int32", 3000, ANY_MULTIPLIER, 0},
    {"activation: relu", 16, 0, 0, 0, 127, "int32", 1 << 20, ANY_MULTIPLIER, 0},
    {"activation: none", 16, 0, 0, 0, 1, "int32", 9, ONE_HALF, -3},
    {"activation: none", 16, 0, 0, 0, 127, "int64", 1 << 20, ANY_MULTIPLIER, 0},
    {"activation: none", 16, -32768, 77, 127, 127, "int64", 1 << 20, ANY_MULTIPLIER, -15},
    {"activation: none", 16, 0, 0, 0, 127, "int64", (int64_t)1 << 33, ANY_MULTIPLIER, -18},
};

static const arithmetic int4_arithmetics[] = {
    {"activation: relu6", 8, 127, -20, 0, INT4_LIMIT, "int32", 300, ANY_MULTIPLIER, -6},
    {"activation: none", 8, -128, 5, 0, INT4_LIMIT, "int32", 300, {0, 1 << 24}, 1},
};

static void write_layer(m4_suite *suite, const char *op, size_t output_axis, const geometry *sizes,
                        const arithmetic *how) {
    const size_t outputs = sizes->weights.sizes[output_axis];
    size_t depth = 1;
    for (size_t i = 0; i < COUNT_OF(sizes->weights.sizes) && sizes->weights.sizes[i] != 0; i++) {
        depth *= i == output_axis ? 1 : sizes->weights.sizes[i];
    }
    int shift = -6;
    for (; depth > 1; depth /= 4) {
        shift--;
    }
    const char *multipliers = m4_list(suite, outputs, how->multipliers[0], how->multipliers[1]);
    m4_case(suite, op,
            pool_format(&test_memory, "%s, %s, multiplier: %s, shift: %d", sizes->params,
                        how->params, multipliers, how->shift != 0 ? how->shift : shift),
            m4_quantized(how->bits, "0.0625", how->y_zero_point));
    const int64_t half = (int64_t)1 << (how->bits - 1);
    m4_input(suite, "x", m4_quantized(how->bits, "1", how->x_zero_point), sizes->x, -half,
             half - 1);
    m4_input(suite, "weights",
             m4_quantized(how->weight_limit == INT4_LIMIT ? 4 : 8, "1", how->weight_zero_point),
             sizes->weights, -how->weight_limit - 1, how->weight_limit);
    m4_input(suite, "bias", pool_format(&test_memory, "dtype: %s", how->bias_dtype),
             (m4_shape){{outputs}}, -how->bias_limit, how->bias_limit);
}

static void check_all(const char *op, size_t output_axis, const geometry *all, size_t count) {
    m4_suite suite = m4_suite_open(op);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < COUNT_OF(arithmetics); j++) {
            write_layer(&suite, op, output_axis, &all[i], &arithmetics[j]);
        }
        /* Int4 has DSP kernels where TFLite Micro has int4: not by columns, nor transposed. */
        const bool takes_int4 = output_axis != 1 && strcmp(op, "transpose_conv2d") != 0;
        for (size_t j = 0; takes_int4 && j < COUNT_OF(int4_arithmetics); j++) {
            write_layer(&suite, op, output_axis, &all[i], &int4_arithmetics[j]);
        }
    }
    m4_suite_check(&suite);
}

Test(armv7em_layers, dense_with_weights_by_rows) {
    const char *rows = "transpose_weights: true";
    const geometry all[] = {
        {{{1, 16}}, {{8, 16}}, rows},   {{{2, 28}}, {{7, 28}}, rows},
        {{{1, 13}}, {{37, 13}}, rows},  {{{1, 8}}, {{1, 8}}, rows},
        {{{3, 4}}, {{2, 4}}, rows},     {{{4, 36}}, {{5, 36}}, rows},
        {{{5, 39}}, {{35, 39}}, rows},  {{{3, 1}}, {{3, 1}}, rows},
        {{{3, 3}}, {{4, 3}}, rows},     {{{3, 6}}, {{1, 6}}, rows},
        {{{4, 510}}, {{3, 510}}, rows}, {{{7, 801}}, {{9, 801}}, rows},
    };
    check_all("fully_connected", 0, all, COUNT_OF(all));
}

Test(armv7em_layers, dense_with_weights_by_columns) {
    const char *columns = "transpose_weights: false";
    const geometry all[] = {
        {{{1, 8}}, {{8, 8}}, columns},
        {{{3, 14}}, {{14, 38}}, columns},
        {{{1, 3}}, {{3, 2}}, columns},
        {{{1, 515}}, {{515, 5}}, columns},
    };
    check_all("fully_connected", 1, all, COUNT_OF(all));
}

Test(armv7em_layers, convolutions) {
    static const geometry all[] = {
        {{{1, 5, 8, 8}}, {{4, 3, 3, 8}}, "padding: same"},
        {{{2, 7, 10, 3}}, {{5, 3, 3, 3}}, "padding: same, stride: 2"},
        {{{1, 13, 12, 1}}, {{4, 5, 4, 1}}, "padding: same, stride: [2, 1]"},
        {{{1, 6, 5, 1}}, {{2, 3, 1, 1}}, "padding: valid"},
        {{{1, 1, 11, 2}}, {{3, 1, 5, 2}}, "padding: same, dilation: 2"},
        {{{1, 4, 4, 8}}, {{6, 2, 2, 4}}, "padding: [3, 0, 0, 3]"},
        {{{1, 4, 4, 6}}, {{2, 3, 3, 3}}, "padding: same"},
        {{{1, 4, 5, 12}}, {{6, 1, 1, 12}}, "stride: 2"},
        {{{1, 2, 4, 5}}, {{6, 1, 1, 5}}, "stride: 1"},
        {{{2, 3, 2, 4}}, {{3, 3, 2, 4}}, "padding: valid"},
    };
    check_all("conv2d", 0, all, COUNT_OF(all));
}

Test(armv7em_layers, transposed_convolutions) {
    static const geometry all[] = {
        {{{1, 3, 4, 8}}, {{3, 3, 3, 8}}, "output_size: [6, 8], stride: 2, padding: same"},
        {{{2, 1, 5, 6}}, {{4, 1, 6, 3}}, "output_size: [1, 18], stride: [1, 3]"},
        {{{1, 2, 3, 5}}, {{2, 1, 2, 5}}, "output_size: [4, 8], stride: 3"},
        {{{1, 2, 4, 4}}, {{3, 1, 1, 4}}, "output_size: [2, 4]"},
    };
    check_all("transpose_conv2d", 0, all, COUNT_OF(all));
}

Test(armv7em_layers, depthwise_3x3_in_tiles_of_every_width) {
    static const geometry all[] = {
        {{{1, 3, 7, 4}}, {{1, 3, 3, 4}}, "padding: same"},
        {{{2, 2, 2, 5}}, {{1, 3, 3, 5}}, "padding: same"},
        {{{1, 100, 3, 1}}, {{1, 3, 3, 3}}, "padding: same"},
        {{{1, 4, 6, 7}}, {{1, 3, 3, 14}}, "padding: valid"},
        {{{1, 5, 21, 4}}, {{1, 3, 3, 4}}, "padding: same, stride: 2"},
        {{{1, 60, 2, 2}}, {{1, 3, 3, 2}}, "padding: [4, 4, 3, 0], stride: 2"},
    };
    check_all("depthwise_conv2d", 3, all, COUNT_OF(all));
}

Test(armv7em_layers, depthwise_windows_of_other_shapes) {
    static const geometry all[] = {
        {{{1, 5, 14, 5}}, {{1, 5, 5, 5}}, "padding: same"},
        {{{1, 1, 80, 4}}, {{1, 1, 4, 4}}, "padding: same"},
        {{{1, 13, 1, 4}}, {{1, 7, 1, 8}}, "padding: same"},
        {{{1, 16, 12, 1}}, {{1, 10, 8, 4}}, "padding: same, stride: 2"},
        {{{1, 7, 19, 4}}, {{1, 3, 3, 4}}, "padding: same, stride: 3"},
        {{{1, 6, 7, 4}}, {{1, 3, 3, 4}}, "padding: same, dilation: [2, 5]"},
        /* Too few pixels for tiles, or too tall a window. */
        {{{2, 3, 4, 38}}, {{1, 3, 4, 38}}, "padding: valid"},
        {{{1, 3, 1, 8}}, {{1, 3, 1, 8}}, "padding: valid, dilation: [1, 2]"},
        {{{1, 12, 12, 2}}, {{1, 12, 12, 6}}, "padding: valid"},
        {{{1, 3, 6, 4}}, {{1, 3, 2, 4}}, "padding: same, dilation: [500, 500]"},
    };
    check_all("depthwise_conv2d", 3, all, COUNT_OF(all));
}

/* With zero weights the bias is the accumulator: a tie or a neighbour of one, far from zero. */
Test(armv7em_layers, ties_at_every_shift) {
    m4_suite suite = m4_suite_open("ties");
    for (int shift = 1; shift <= 22; shift++) {
        for (int sign = -1; sign <= 1; sign += 2) {
            m4_case(&suite, "fully_connected",
                    pool_format(&test_memory, "transpose_weights: true, multiplier: %d, shift: %d",
                                1 << 30, -shift),
                    m4_quantized(8, "1", sign < 0 ? 127 : -128));
            m4_input(&suite, "x", m4_quantized(8, "1", 0), (m4_shape){{4, 4}}, -128, 127);
            m4_input(&suite, "weights", m4_quantized(8, "1", 0), (m4_shape){{4, 4}}, 0, 0);
            const int tie = sign * (509 << shift);
            fprintf(suite.file, "  bias: {dtype: int32, data: [%d, %d, %d, %d]}\n", tie - 2,
                    tie - 1, tie, tie + 2);
        }
    }
    m4_suite_check(&suite);
}

/* Int4 products are summed times 4096, so a run of 257 of the largest would overflow. */
Test(armv7em_layers, int4_sums_of_extremes) {
    m4_suite suite = m4_suite_open("int4");
    m4_case(&suite, "fully_connected", "transpose_weights: true", m4_quantized(8, "16384", 0));
    m4_input(&suite, "x", m4_quantized(8, "1", 127), (m4_shape){{1, 600}}, -128, -128);
    m4_input(&suite, "weights", m4_quantized(4, "1", 0), (m4_shape){{5, 600}}, -8, -8);
    m4_suite_check(&suite);
}

/* A dead channel's scale is so small that its bias's is subnormal, and its multiplier 0. */
Test(armv7em_layers, scales_near_the_least_float) {
    m4_suite suite = m4_suite_open("dead");
    m4_case(&suite, "conv2d", "padding: same", m4_quantized(8, "0.02", -5));
    m4_input(&suite, "x", m4_quantized(8, "0.0001", 3), (m4_shape){{1, 3, 3, 4}}, -128, 127);
    m4_input(&suite, "weights", "dtype: int8, axis: 0, scale: [1e-35, 0.5, 3e-38]",
             (m4_shape){{3, 3, 3, 4}}, -127, 127);
    m4_input(&suite, "bias", "dtype: int32, axis: 0, scale: [1e-39, 0.00005, 3e-42]",
             (m4_shape){{3}}, -9999, 9999);
    m4_suite_check(&suite);
}

/* 600 products of 2^22 each overflow 32 bits, so the sums must be carried on the way. */
Test(armv7em_layers, int16_sums_pass_32_bits) {
    static const struct {
        const char *op;
        geometry sizes;
    } all[] = {
        {"fully_connected", {{{4, 600}}, {{3, 600}}, "transpose_weights: true"}},
        {"fully_connected", {{{1, 600}}, {{600, 4}}, "transpose_weights: false"}},
        {"conv2d", {{{1, 3, 6, 68}}, {{2, 3, 3, 68}}, "padding: valid"}},
        {"transpose_conv2d", {{{1, 1, 4, 150}}, {{2, 1, 4, 150}}, "output_size: [1, 7]"}},
        {"depthwise_conv2d", {{{1, 1, 606, 4}}, {{1, 1, 600, 4}}, "padding: valid"}},
    };
    m4_suite suite = m4_suite_open("carries");
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        m4_case(&suite, all[i].op, all[i].sizes.params, m4_quantized(16, "100000", 0));
        m4_input(&suite, "x", m4_quantized(16, "1", 0), all[i].sizes.x, -32768, -32700);
        m4_input(&suite, "weights", m4_quantized(8, "1", 0), all[i].sizes.weights, -128, -127);
    }
    m4_suite_check(&suite);
}

/* Small integers add up exactly, so the oracle's values are the only right ones. */
Test(armv7em_layers, float_dense_in_both_orders) {
    static const size_t sizes[][2] = {{16, 8}, {19, 17}, {7, 9}, {8, 3}};
    m4_suite suite = m4_suite_open("float");
    for (size_t i = 0; i < 2 * COUNT_OF(sizes); i++) {
        const size_t depth = sizes[i / 2][0];
        const size_t outputs = sizes[i / 2][1];
        m4_case(&suite, "fully_connected",
                i % 2 == 0 ? "transpose_weights: true" : "activation: relu", NULL);
        m4_input(&suite, "x", "dtype: float32", (m4_shape){{2, depth}}, -9, 9);
        m4_input(&suite, "weights", "dtype: float32",
                 i % 2 == 0 ? (m4_shape){{outputs, depth}} : (m4_shape){{depth, outputs}}, -9, 9);
        m4_input(&suite, "bias", "dtype: float32", (m4_shape){{outputs}}, -9, 9);
    }
    m4_suite_check(&suite);
}

Test(armv7em_layers, float_convolutions) {
    static const struct {
        const char *op;
        size_t output_axis;
        geometry sizes;
    } all[] = {
        {"conv2d", 0, {{{2, 5, 3, 3}}, {{7, 3, 3, 3}}, "padding: same, activation: relu"}},
        {"conv2d", 0, {{{1, 7, 6, 8}}, {{6, 2, 3, 4}}, "padding: same, dilation: 2"}},
        {"conv2d", 0, {{{1, 6, 7, 1}}, {{4, 3, 1, 1}}, "stride: 2, activation: relu6"}},
        {"conv2d", 0, {{{1, 1, 2, 19}}, {{9, 1, 1, 19}}, "stride: 1"}},
        {"depthwise_conv2d", 3, {{{2, 4, 5, 8}}, {{1, 3, 3, 8}}, "padding: same"}},
        {"depthwise_conv2d",
         3,
         {{{1, 7, 5, 19}}, {{1, 5, 2, 19}}, "padding: same, stride: 2, activation: relu"}},
    };
    m4_suite suite = m4_suite_open("float windows");
    for (size_t i = 0; i < 2 * COUNT_OF(all); i++) {
        const geometry *sizes = &all[i / 2].sizes;
        m4_case(&suite, all[i / 2].op, sizes->params, NULL);
        m4_input(&suite, "x", "dtype: float32", sizes->x, -9, 9);
        m4_input(&suite, "weights", "dtype: float32", sizes->weights, -9, 9);
        if (i % 2 == 0) {
            m4_input(&suite, "bias", "dtype: float32",
                     (m4_shape){{sizes->weights.sizes[all[i / 2].output_axis]}}, -9, 9);
        }
    }
    m4_suite_check(&suite);
}

Test(armv7em_layers, memory_stays_within_its_limits) {
    static const struct {
        const char *op;
        size_t output_axis;
        geometry sizes;
    } all[] = {
        {"fully_connected", 0, {{{1, 640}}, {{16, 640}}, "transpose_weights: true"}},
        {"fully_connected", 0, {{{3, 3000}}, {{2, 3000}}, "transpose_weights: true"}},
        {"conv2d", 0, {{{1, 8, 8, 64}}, {{8, 3, 3, 64}}, "padding: same"}},
        {"conv2d", 0, {{{1, 96, 96, 3}}, {{8, 3, 3, 3}}, "padding: same, stride: 2"}},
        {"depthwise_conv2d", 3, {{{1, 120, 20, 8}}, {{1, 3, 3, 8}}, "padding: same"}},
        {"depthwise_conv2d", 3, {{{1, 49, 40, 1}}, {{1, 10, 8, 8}}, "padding: same, stride: 2"}},
    };
    m4_suite suite = m4_suite_open("memory");
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        write_layer(&suite, all[i].op, all[i].output_axis, &all[i].sizes, &arithmetics[0]);
    }
    cJSON *costs = m4_suite_costs(&suite);
    for (size_t i = 0; i < COUNT_OF(all); i++) {
        const cJSON *cost = cJSON_GetArrayItem(costs, (int)i);
        const size_t outputs = all[i].sizes.weights.sizes[all[i].output_axis];
        cr_expect_leq((size_t)cJSON_GetObjectItem(cost, "prepared_bytes")->valueint,
                      16 * outputs + 256, "case %zu", i);
        cr_expect_leq(cJSON_GetObjectItem(cost, "scratch_bytes")->valueint, 8192, "case %zu", i);
        cr_expect_lt(cJSON_GetObjectItem(cost, "stack_bytes")->valueint, 1024, "case %zu", i);
    }
    cJSON_Delete(costs);
}
