/* The cases of the element-wise ops with two inputs. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/fit.h"
#include <math.h>

#define MUL ONLY(OP_MUL)
#define POW ONLY(OP_POW)
#define ORDERING (ONLY(OP_MINIMUM) | ONLY(OP_MAXIMUM))

/* clang-format off */
#define MIXED_FORMS(reach, result) \
    {"int8_with_float32", KARAT_INT8, KARAT_FLOAT32, result, reach, .traits = EXOTIC}, \
    {"int8_per_channel", KARAT_INT8, KARAT_INT8, result, UNLISTED, .traits = EXOTIC | CHANNELED_X}

#define SAME_SHAPE_RECIPES \
    {"same_shape", "zero_point: each tensor has its own quantization, if any", \
     GLANCE, .shapes = "abc"}, \
    {"special", \
     "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values", \
     SIDE, "a", {ABOUT(SPECIAL_COUNT * SPECIAL_COUNT)}, .values = SPECIAL, .kinds = FLOATS}, \
    {"extremes", "overflow: the ends of the range, and values that no float holds", \
     GLANCE, .values = EXTREME, .kinds = INTEGERS}

static const form arithmetic_forms[] = {
    UNIFORM("int8", KARAT_INT8, MAIN),
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    UNIFORM("int16", KARAT_INT16, SIDE),
    UNIFORM("uint8", KARAT_UINT8, GLANCE),
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("bfloat16", KARAT_BFLOAT16, GLANCE),
    UNIFORM("int32", KARAT_INT32, GLANCE),
    UNIFORM("int64", KARAT_INT64, GLANCE),
    OTHER_RULES(0),
    MIXED_FORMS(GLANCE, KARAT_INT8),
    {0},
};

static const recipe arithmetic_recipes[] = {
    SAME_SHAPE_RECIPES,
    {"ties", "rounding: results exactly halfway between two outputs, of both signs",
     GLANCE, .values = TIES, .kinds = QUANTIZED},
    {"near_ties", "rounding: scales in a whole ratio, but for their last bits",
     SIDE, "a", {ABOUT(200)}, .values = NEAR_TIES, .kinds = QUANTIZED},
    BROADCAST_RECIPES(MAIN),
    ACTIVATION_RECIPES,
    ZERO_POINT_RECIPES(MAIN, NULL),
    LENGTH_RECIPES("a"),
    {"unlike_scales", "overflow: one input's scale is many times the other's",
     MAIN, .values = CHANNELS, .kinds = QUANTIZED},
    {"halves", "rounding: ties under a multiplier of one half",
     MAIN, .values = HALVES, .kinds = QUANTIZED, .ops = MUL},
    {"amplified", "overflow: a multiplier above 1, which shifts left",
     MAIN, .values = AMPLIFIED, .kinds = QUANTIZED},
    {"one_scale", "zero_point: the scales are equal, the zero points not",
     FULL, .values = ONE_SCALE, .kinds = QUANTIZED},
    {"binades", "accuracy: every exponent",
     FULL, "a", {ABOUT(300)}, .values = BINADES, .kinds = FLOATS},
    {0},
};

static const form binary_forms[] = {
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    UNIFORM("int8", KARAT_INT8, SIDE),
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    UNIFORM("uint8", KARAT_UINT8, UNLISTED),
    UNIFORM("int16", KARAT_INT16, UNLISTED),
    {"int32", KARAT_INT32, KARAT_INT32, KARAT_INT32, GLANCE, .ops = ORDERING},
    {"int64", KARAT_INT64, KARAT_INT64, KARAT_INT64, GLANCE, .ops = ORDERING},
    MIXED_FORMS(UNLISTED, KARAT_INT8),
    {0},
};

static const recipe binary_recipes[] = {
    SAME_SHAPE_RECIPES,
    BROADCAST_RECIPES(MAIN),
    LENGTH_RECIPES("a"),
    ZERO_POINT_RECIPES(MAIN, NULL),
    {"binades", "accuracy: every exponent",
     MAIN, "a", {ABOUT(600)}, .values = BINADES, .kinds = FLOATS},
    {"near_one", "accuracy: large powers of numbers beside 1, and whole powers of negative ones",
     MAIN, "a", {ABOUT(400)}, .values = LANDMARKS, .kinds = FLOATS, .ops = POW},
    {0},
};

static const form comparison_forms[] = {
    {"float32", KARAT_FLOAT32, KARAT_FLOAT32, KARAT_BOOL, .depth = MAIN},
    {"float32_to_bit", KARAT_FLOAT32, KARAT_FLOAT32, KARAT_BIT, .depth = GLANCE},
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_BOOL, .depth = SIDE},
    {"int32", KARAT_INT32, KARAT_INT32, KARAT_BOOL, .depth = GLANCE},
    {"int64", KARAT_INT64, KARAT_INT64, KARAT_BOOL, .depth = GLANCE},
    {"float16", KARAT_FLOAT16, KARAT_FLOAT16, KARAT_BOOL, .depth = UNLISTED},
    {"bfloat16", KARAT_BFLOAT16, KARAT_BFLOAT16, KARAT_BOOL, .depth = UNLISTED},
    {"uint8", KARAT_UINT8, KARAT_UINT8, KARAT_BOOL, .depth = UNLISTED},
    {"int16", KARAT_INT16, KARAT_INT16, KARAT_BOOL, .depth = UNLISTED},
    MIXED_FORMS(UNLISTED, KARAT_BOOL),
    {0},
};

static const recipe comparison_recipes[] = {
    SAME_SHAPE_RECIPES,
    BROADCAST_RECIPES(FULL),
    LENGTH_RECIPES("a"),
    {0},
};
/* clang-format on */

static void fill_special_pairs(draft *made) {
    for (size_t side = 0; side < 2; side++) {
        karat_tensor *input = &made->call.inputs[side];
        for (size_t i = 0; karat_dtype_is_float(input->dtype) && i < tensor_count(input); i++) {
            /* Along the diagonals, so that a short case still has every value on both sides. */
            const size_t pair = made->part * tensor_count(input) + i;
            const size_t turn = side == 0 ? pair : pair + pair / SPECIAL_COUNT;
            tensor_set(input, i, special_value(input->dtype, turn));
        }
    }
}

/* An exponent that takes the power anywhere from about 2^-reach to 2^reach. */
static double draw_exponent(draft *made, double base, double reach) {
    int binade = 0;
    frexp(base, &binade);
    const double rough_log2 = fabs(base - 1) < 0.5 ? 1.44 * (base - 1) : binade - 0.5;
    return rough_log2 == 0 ? 3 : draw_between(made, -reach, reach) / rough_log2;
}

static void fill_far_and_near(draft *made, karat_tensor *a, karat_tensor *b) {
    const size_t count = KARAT_MIN(tensor_count(a), tensor_count(b));
    for (size_t i = 0; i < count; i++) {
        const double share = (double)dealt_index(made, i) / (double)(count * made->parts);
        double left = draw_in_binade(made, a->dtype, share);
        if (made->recipe->values == LANDMARKS) {
            const double offset = draw_between(made, -1, 1);
            left = 1 + ldexp(offset, -(int)(share * 24));
        }
        left = round_to_dtype(left, a->dtype);
        double right = left * draw_between(made, -3, 3);
        if (made->call.op->id == OP_POW) {
            right = draw_exponent(made, left, i % 4 == 1 ? 155 : 100);
        } else if (i % 2 == 0) {
            right = draw_in_binade(made, a->dtype, rng_unit(&made->source));
        }
        const bool negated = i % 4 == 3;
        tensor_set(a, i, negated ? -left : left);
        set_real(b, i, negated && made->call.op->id == OP_POW ? round(right) : right);
    }
}

static void fill_listed(draft *made) {
    karat_tensor *inputs = made->call.inputs;
    if (made->recipe->values == SPECIAL) {
        fill_special_pairs(made);
    } else if (made->recipe->values > SPECIAL && karat_dtype_is_float(inputs[0].dtype)) {
        fill_far_and_near(made, &inputs[0], &inputs[1]);
    }
}

/* Scales in a whole ratio put a share of the results on ties. Returns the output's ratio. */
static double relate_scales(draft *made, karat_tensor *a, karat_tensor *b) {
    const values kind = made->recipe->values;
    const double steps = a->dtype == KARAT_INT16 ? 32767 : 127;
    if (kind == TIES || kind == HALVES) {
        snap_scale(a);
        snap_scale(b);
    }
    const double exact = kind == HALVES ? 2 : 4;
    const double ratio = kind == AMPLIFIED ? 0.43 : kind == NEAR_TIES ? 6 : exact;
    if (made->call.op->id == OP_MUL) {
        fill_near_zero(made, a, (int64_t)sqrt(1.5 * steps * ratio));
        fill_near_zero(made, b, (int64_t)sqrt(1.5 * steps * ratio));
        return ratio;
    }
    b->quantization.scale = a->quantization.scale * (kind == NEAR_TIES ? 7.0F : 5.0F);
    fill_near_zero(made, a, (int64_t)(steps * ratio / 2));
    fill_near_zero(made, b, (int64_t)(steps * ratio / 5.5));
    return ratio;
}

static void fill_operands(draft *made) {
    karat_tensor *a = &made->call.inputs[0];
    karat_tensor *b = &made->call.inputs[1];
    const op_id op = made->call.op->id;
    const values kind = made->recipe->values;
    span left = draw_span(made, 4);
    span right = draw_span(made, kind == CHANNELS ? 100 : 3);
    if (op == OP_POW) {
        left = (span){0.25, 3};
        right = (span){-1.5, 2.5};
    } else if (op == OP_SUB && made->call.params.activation != KARAT_ACTIVATION_NONE) {
        right = (span){-right.high, -right.low};
    } else if (op == OP_DIV && is_scaled(made, b)) {
        right = (span){0.8, 3};
    }
    fill_span(made, a, left);
    fill_span(made, b, right);
    if (!is_symmetric(made, b) && kind != LOW_ZERO && kind != HIGH_ZERO && op != OP_POW &&
        a->quantization.zero_point == b->quantization.zero_point && is_scaled(made, b)) {
        b->quantization.zero_point =
            (int32_t)nearest_stored(b->quantization.zero_point - 9, b->dtype);
    }
    fill_listed(made);
    channel_input(made, a);
    const bool fixed = a->quantization.scale > 0 && b->quantization.scale > 0;
    if (fixed && kind == ONE_SCALE) {
        b->quantization.scale = a->quantization.scale;
        fit_output_at_ratio(made, op == OP_MUL ? 64 : 1);
    } else if (fixed && (kind == AMPLIFIED || kind >= TIES)) {
        fit_output_at_ratio(made, relate_scales(made, a, b));
    } else {
        fit_output(made);
    }
}

/* Both sides draw from a few values and their neighbours, so that every outcome is common. */
static void fill_compared(draft *made) {
    const double unit = is_scaled(made, &made->call.inputs[0]) ? 0.5 : draw_between(made, 0.5, 2);
    for (size_t side = 0; side < 2; side++) {
        karat_tensor *input = &made->call.inputs[side];
        fill_span(made, input, draw_span(made, side == 0 ? 3 : 12));
        snap_scale(input);
        channel_input(made, input);
        for (size_t i = 0, count = tensor_count(input); i < count; i++) {
            const int64_t pick = rng_between(&made->source, -1, 1);
            const int64_t nudge = rng_one_in(&made->source, 5);
            if (karat_dtype_is_float(input->dtype)) {
                const double real = short_decimal(unit * ((double)pick + 0.5));
                tensor_set(input, i, step_away(real, input->dtype, (double)nudge));
            } else if (is_scaled(made, input)) {
                set_real(input, i, unit * (double)pick + (double)nudge * tensor_scale_at(input, i));
            } else {
                /* These differ in their upper halves alone, and the nudge in the lowest bit. */
                const int64_t far = input->dtype == KARAT_INT64 ? 0x7fffffff00000000 : 0x7fff0000;
                tensor_set_integer(input, i,
                                   pick * (made->recipe->values == EXTREME ? far : 77) + nudge);
            }
        }
    }
    fill_listed(made);
}

const family arithmetic_family = {
    arithmetic_forms, arithmetic_recipes, "abc", {ABOUT(3), ABOUT(4), ABOUT(7)},
    lay_out_pattern,  fill_operands,
};

const family binary_family = {
    binary_forms,    binary_recipes, "abc", {ABOUT(3), ABOUT(4), ABOUT(7)},
    lay_out_pattern, fill_operands,
};

const family comparison_family = {
    comparison_forms, comparison_recipes, "abc", {ABOUT(3), ABOUT(4), ABOUT(7)},
    lay_out_pattern,  fill_compared,
};
