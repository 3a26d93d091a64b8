/* The Cortex-M kernels of add, sub, mul, where and the pools. */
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

/* Means are found by a multiplication, up to 256 cells of int8 and 127 of int16. */
Test(armv7em_streams, means_at_the_ends_of_their_dtype) {
    static const size_t cells[] = {1, 2, 6, 126, 127, 128, 255, 256, 257};
    m4_suite suite = m4_suite_open("means");
    for (size_t i = 0; i < 2 * COUNT_OF(cells); i++) {
        const int bits = i % 2 == 0 ? 8 : 16;
        const int64_t highest = ((int64_t)1 << (bits - 1)) - 1;
        for (int64_t low = -highest - 1; low < highest; low += highest) {
            m4_case(&suite, "avg_pool2d",
                    pool_format(&test_memory, "window: [1, %zu]", cells[i / 2]), NULL);
            m4_input(&suite, "x", m4_quantized(bits, "1", 0),
                     (m4_shape){{1, 1, cells[i / 2] + 40, 4}}, low, low + 1);
        }
    }
    m4_suite_check(&suite);
}
