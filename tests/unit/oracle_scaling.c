/* The rules' arithmetic and the resolved parameters, against values worked out on paper. */
#include "oracle/resolved.h"
#include "support/shell.h"

Test(oracle_scaling, rounds_ties_as_each_rule_says) {
    static const struct {
        int64_t accumulator;
        int32_t by_rule[4];
    } quarters[] = {
        {5, {2, 1, 1, 1}},      {10, {3, 3, 2, 3}}, {-10, {-3, -2, -2, -3}},
        {-5, {-1, -1, -1, -1}}, {6, {2, 2, 2, 2}},
    };
    for (size_t i = 0; i < COUNT_OF(quarters); i++) {
        for (karat_requantize rule = 0; rule < 4; rule++) {
            scaling how = scaling_of(0.25, rule);
            cr_expect_eq(scaling_apply(&how, quarters[i].accumulator), quarters[i].by_rule[rule],
                         "row %zu, rule %d", i, rule);
        }
    }
}

Test(oracle_scaling, keeps_the_multiplier_in_range) {
    scaling nearly_one = scaling_of(1 - 0x1p-33, KARAT_REQUANTIZE_DOUBLE_ROUNDING);
    cr_expect(nearly_one.multiplier == 1 << 30 && nearly_one.shift == 1);
    cr_expect_eq(scaling_of(0x1p-32, KARAT_REQUANTIZE_DOUBLE_ROUNDING).shift, -31);
    cr_expect_eq(scaling_of(0x1p-33, KARAT_REQUANTIZE_DOUBLE_ROUNDING).multiplier, 0);
}

Test(oracle_scaling, saturates_the_left_shift) {
    scaling how = scaling_of(0x1p20, KARAT_REQUANTIZE_DOUBLE_ROUNDING);
    cr_expect_eq(scaling_apply(&how, 1 << 20), 1 << 30);
    cr_expect_eq(scaling_apply(&how, -(1 << 20)), -(1 << 30));
}

Test(oracle_scaling, keeps_16_bits_of_the_multiplier_at_64_bits) {
    scaling how = scaling_of(0x1.0000ffp-21, KARAT_REQUANTIZE_SINGLE_ROUNDING);
    how.wide = true;
    cr_expect_eq(scaling_apply(&how, (int64_t)1 << 40), 1 << 19);
}

static double field(const op_call *call, const char *name, size_t index) {
    resolved_field *fields = NULL;
    size_t count = resolved_fields(call, &test_memory, &fields);
    size_t matches = 0;
    double value = 0;
    for (size_t i = 0; i < count; i++) {
        if (strcmp(fields[i].name, name) == 0) {
            value = tensor_get(&fields[i].value, index);
            matches++;
        }
    }
    cr_assert_eq(matches, 1, "%s", name);
    return value;
}

Test(oracle_scaling, lists_what_a_convolution_asks_for) {
    static const int8_t zeros[64];
    static const float scales[] = {0.25F, 0.75F};
    op_call call;
    problem why;
    op_call_init(&call, OP_CONV2D);
    call.input_count = 2;
    call.inputs[0] =
        (karat_tensor){KARAT_INT8, {4, {1, 4, 5, 1}}, {.scale = 0.5F, .zero_point = -7}, zeros};
    call.inputs[1] = (karat_tensor){KARAT_INT8, {4, {2, 3, 3, 1}}, {.scales = scales}, zeros};
    call.output = (karat_tensor){KARAT_INT8, .quantization = {.scale = 0.5F, .zero_point = 3}};
    call.params.stride[0] = call.params.stride[1] = 2;
    call.params.padding.mode = KARAT_PADDING_SAME;
    call.params.activation = KARAT_ACTIVATION_RELU6;
    cr_assert(call_resolve(&call, &why), "%s", why.text);
    static const struct {
        const char *name;
        size_t index;
        double value;
    } wanted[] = {
        {"pad_top", 0, 0},        {"pad_bottom", 0, 1},       {"pad_left", 0, 1},
        {"pad_right", 0, 1},      {"input_offset", 0, 7},     {"output_offset", 0, 3},
        {"activation_min", 0, 3}, {"activation_max", 0, 15},  {"multiplier", 0, 1 << 30},
        {"shift", 0, -1},         {"multiplier", 1, 3 << 29}, {"shift", 1, 0},
    };
    for (size_t i = 0; i < COUNT_OF(wanted); i++) {
        cr_expect_eq(field(&call, wanted[i].name, wanted[i].index), wanted[i].value, "%s",
                     wanted[i].name);
    }
}
