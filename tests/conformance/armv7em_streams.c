/* The Cortex-M kernels of the ops other than layers. */
#include "conformance/armv7em_cases.h"

TestSuite(armv7em_streams, .timeout = 120);

static void full_range(m4_suite *suite, const char *name, int bits, const char *scale,
                       int zero_point, m4_shape shape) {
    const int64_t half = (int64_t)1 << (bits - 1);
    m4_input(suite, name, m4_quantized(bits, scale, zero_point), shape, -half, half - 1);
}

Test(armv7em_streams, arithmetic_with_either_scale_the_larger) {
    static const char *const ops[] = {"add", "sub", "mul"};
    static const char *const rules[] = {"activation: none", "activation: relu6",
                                        "requantize: single_rounding"};
    /* Powers of two make ties. The last two are beyond what the quick loops take. */
    static const char *const scales[][3] = {
        {"0.039", "0.104", "0.11"}, {"0.104", "0.039", "0.23"}, {"0.25", "0.25", "8"},
        {"0.5", "0.125", "16"},     {"1", "1e-12", "2"},        {"1", "0.3", "1e-7"},
    };
    m4_suite suite = m4_suite_open("arithmetic");
    for (int bits = 8; bits <= 16; bits += 8) {
        const int lowest = -(1 << (bits - 1));
        for (size_t i = 0; i < COUNT_OF(ops) * COUNT_OF(rules); i++) {
            for (size_t j = 0; j < COUNT_OF(scales); j++) {
                const m4_shape shape = {{203}};
                m4_case(&suite, ops[i / COUNT_OF(rules)], rules[i % COUNT_OF(rules)],
                        m4_quantized(bits, scales[j][2], 3));
                full_range(&suite, "a", bits, scales[j][0], j % 2 == 0 ? lowest : 0, shape);
                full_range(&suite, "b", bits, scales[j][1], j % 2 == 0 ? -1 - lowest : 4, shape);
            }
        }
    }
    m4_suite_check(&suite);
}

Test(armv7em_streams, selection_by_each_mask_and_element_size) {
    static const char *const masks[] = {"dtype: bit", "dtype: bool", "dtype: uint8",
                                        "dtype: float32"};
    static const char *const data[] = {"dtype: int8, scale: 1, zero_point: -5",
                                       "dtype: int16, scale: 1, zero_point: -300", "dtype: float32",
                                       "dtype: int64"};
    m4_suite suite = m4_suite_open("selection");
    for (size_t mask = 0; mask < COUNT_OF(masks); mask++) {
        const int64_t highest = mask < 2 ? 1 : 2;
        const int64_t lowest = mask == 3 ? -1 : 0;
        for (size_t i = 0; i < 2 * COUNT_OF(data); i++) {
            const m4_shape shape = {{i % 2 == 0 ? 64 : 45}};
            m4_case(&suite, "where", "", NULL);
            m4_input(&suite, "mask", masks[mask], shape, lowest, highest);
            m4_input(&suite, "a", data[i / 2], shape, -128, 127);
            m4_input(&suite, "b", data[i / 2], shape, -128, 127);
            m4_case(&suite, "where_zeros", "", NULL);
            m4_input(&suite, "mask", masks[mask], shape, lowest, highest);
            m4_input(&suite, "x", data[i / 2], shape, -128, 127);
        }
    }
    m4_suite_check(&suite);
}

Test(armv7em_streams, pools_of_any_channel_count) {
    static const char *const windows[] = {"window: 2, stride: 2",
                                          "window: [2, 3], padding: same, activation: relu6"};
    m4_suite suite = m4_suite_open("pools");
    for (size_t channels = 1; channels <= 13; channels++) {
        for (size_t i = 0; i < COUNT_OF(windows); i++) {
            const m4_shape shape = {{1, 4, 5, channels}};
            for (int bits = 8; bits <= 16; bits += 8) {
                const char *scale = bits == 8 ? "0.125" : "0.001";
                m4_case(&suite, "avg_pool2d", windows[i], NULL);
                full_range(&suite, "x", bits, scale, -9, shape);
                m4_case(&suite, "max_pool2d", windows[i], NULL);
                full_range(&suite, "x", bits, scale, -9, shape);
            }
        }
    }
    m4_suite_check(&suite);
}

/* Means are found by a multiplication, up to 256 taps of int8 and 127 of int16. */
Test(armv7em_streams, means_at_the_ends_of_their_dtype) {
    static const size_t taps[] = {1, 2, 6, 126, 127, 128, 255, 256, 257};
    m4_suite suite = m4_suite_open("means");
    for (size_t i = 0; i < 2 * COUNT_OF(taps); i++) {
        const int bits = i % 2 == 0 ? 8 : 16;
        const int64_t highest = ((int64_t)1 << (bits - 1)) - 1;
        for (int64_t low = -highest - 1; low < highest; low += highest) {
            m4_case(&suite, "avg_pool2d",
                    pool_format(&test_memory, "window: [1, %zu]", taps[i / 2]), NULL);
            m4_input(&suite, "x", m4_quantized(bits, "1", 0),
                     (m4_shape){{1, 1, taps[i / 2] + 40, 4}}, low, low + 1);
        }
    }
    m4_suite_check(&suite);
}

Test(armv7em_streams, rescaling_of_int16_by_factors_on_both_sides_of_one_half) {
    /* Powers of two make ties. The last is beyond what the quick loops take. */
    static const char *const scales[] = {"1", "0.3", "0.00390625", "4", "3.7", "300", "1e-5"};
    static const char *const alphas[] = {"0.25", "0.9", "3", "-0.5", "0"};
    static const char *const rules[] = {"requantize: double_rounding",
                                        "requantize: single_rounding"};
    m4_suite suite = m4_suite_open("rescaling");
    for (size_t i = 0; i < COUNT_OF(scales) * COUNT_OF(rules); i++) {
        const char *const rule = rules[i % 2];
        const m4_shape shape = {{150}};
        for (size_t j = 0; j < COUNT_OF(alphas); j++) {
            m4_case(&suite, "leaky_relu",
                    pool_format(&test_memory, "alpha: %s, %s", alphas[j], rule),
                    m4_quantized(16, scales[i / 2], 7));
            m4_input(&suite, "x", m4_quantized(16, "1", -5), shape, -300, 300);
        }
        for (int bits = 8; bits <= 16; bits += 8) {
            m4_case(&suite, "convert", rule, m4_quantized(24 - bits, scales[i / 2], 7));
            full_range(&suite, "x", bits, "1", -128, shape);
        }
    }
    m4_suite_check(&suite);
}

/* Whole numbers over these scales fall on ties, and within a float's rounding of them. */
Test(armv7em_streams, quantizing_beside_ties) {
    static const char *const scales[] = {"2",         "6",     "0.4",   "2.0000002", "1.9999999",
                                         "0.6666667", "1e-30", "1e-39", "3e38"};
    m4_suite suite = m4_suite_open("quantizing");
    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        m4_case(&suite, "convert", "", m4_quantized(8, scales[i / 2], i % 2 == 0 ? -128 : 100));
        m4_input(&suite, "x", "dtype: float32", (m4_shape){{600}}, -520, 520);
    }
    m4_suite_check(&suite);
}

/* Sums of int8 are kept in 16 bits for 256 rows. */
Test(armv7em_streams, mean_of_many_rows_and_odd_widths) {
    static const size_t rows[] = {1, 255, 256, 257, 600};
    static const size_t widths[] = {1, 7, 8, 41};
    m4_suite suite = m4_suite_open("mean");
    for (size_t i = 0; i < COUNT_OF(rows) * COUNT_OF(widths); i++) {
        const m4_shape shape = {{rows[i % COUNT_OF(rows)], widths[i / COUNT_OF(rows)]}};
        m4_case(&suite, "mean", "axes: [0]", NULL);
        m4_input(&suite, "x", m4_quantized(8, "1", 3), shape, -128, -127);
        m4_case(&suite, "mean", "axes: [0]", NULL);
        full_range(&suite, "x", i % 2 == 0 ? 8 : 16, "1", 3, shape);
    }
    m4_suite_check(&suite);
}

/* Every pair of values, so every sum that comes near a tie. The last scales make many. */
Test(armv7em_streams, int8_sums_of_all_pairs) {
    static const char *const scales[][3] = {{"0.0393", "0.1042", "0.0509"},
                                            {"0.731", "0.729", "0.1831"},
                                            {"0.0171", "3e-7", "0.4137"},
                                            {"0.05", "0.03", "0.08"}};
    static const char *const rules[] = {"activation: relu6", "requantize: single_rounding"};
    m4_suite suite = m4_suite_open("pairs");
    for (size_t i = 0; i < 4 * COUNT_OF(scales); i++) {
        m4_case(&suite, i % 2 == 0 ? "add" : "sub", rules[i / 2 % 2],
                m4_quantized(8, scales[i / 4][2], -100));
        for (int input = 0; input < 2; input++) {
            fprintf(suite.file, "  %c: {%s, shape: [%s], data: [", "ab"[input],
                    m4_quantized(8, scales[i / 4][input], input == 0 ? -128 : 127),
                    input == 0 ? "256, 1" : "256");
            for (int value = INT8_MIN; value <= INT8_MAX; value++) {
                fprintf(suite.file, "%d,", value);
            }
            fputs("]}\n", suite.file);
        }
    }
    m4_suite_check(&suite);
    expect_status(shell("karat check suite.yaml --backend portable"), 0);
}
