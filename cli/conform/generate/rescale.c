/* The cases of clamp, leaky_relu and convert, which pass values on at another scale or dtype. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/fit.h"
#include <math.h>

#define CLAMP ONLY(OP_CLAMP)
#define LEAKY ONLY(OP_LEAKY_RELU)

/* clang-format off */
#define VALUE_RECIPES(tie_ops, tie_kinds) \
    {"usual", "saturation: most results inside the output's range, and some past each end", \
     GLANCE, .values = SPREAD}, \
    {"ties", "rounding: results exactly halfway between two outputs, of both signs", \
     GLANCE, .values = TIES, .kinds = (tie_kinds), .ops = (tie_ops)}, \
    {"extremes", "overflow: the ends of the range, and values that no float holds", \
     SIDE, .values = EXTREME, .kinds = INTEGERS}, \
    {"special", "special_value: NaN, infinities, zeros, subnormals and the largest values", \
     SIDE, "a", {ABOUT(SPECIAL_COUNT)}, .values = SPECIAL, .kinds = FLOATS}, \
    {"near_ties", "rounding: results as close to halfway as the scales allow", \
     SIDE, "a", {ABOUT(200)}, .values = NEAR_TIES, .kinds = (tie_kinds), .ops = (tie_ops)}, \
    {"halves", "rounding: ties under a multiplier of one half", \
     MAIN, .values = HALVES, .kinds = QUANTIZED, .ops = (tie_ops)}, \
    {"amplified", "overflow: a multiplier above 1, which shifts left", \
     MAIN, .values = AMPLIFIED, .kinds = QUANTIZED, .ops = (tie_ops)}, \
    ZERO_POINT_RECIPES(MAIN, NULL), \
    LENGTH_RECIPES("a")

static const form rectifier_forms[] = {
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, MAIN, .ops = LEAKY},
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, SIDE, .ops = CLAMP},
    UNIFORM("int16", KARAT_INT16, GLANCE),
    UNIFORM("uint8", KARAT_UINT8, GLANCE),
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    {"int32", KARAT_INT32, KARAT_INT32, KARAT_INT32, GLANCE, .ops = CLAMP},
    {"int64", KARAT_INT64, KARAT_INT64, KARAT_INT64, SIDE, .ops = CLAMP},
    OTHER_RULES(LEAKY),
    {0},
};

static const recipe rectifier_recipes[] = {
    VALUE_RECIPES(LEAKY, QUANTIZED),
    {"steep", "special_value: a slope above 1, where the larger of x and alpha x is wrong",
     MAIN, .params = "alpha=1.7", .ops = LEAKY},
    {"negative_slope", "special_value: a slope below 0",
     FULL, .params = "alpha=-0.3", .ops = LEAKY},
    {"open_special", "special_value: an infinity passes where there is no limit",
     MAIN, "a", {ABOUT(SPECIAL_COUNT)}, "min=-1 max=.inf", SPECIAL, .kinds = FLOATS, .ops = CLAMP},
    {"floor_only", "saturation: no upper limit",
     MAIN, .params = "min=-1 max=.inf", .kinds = FLOATS, .ops = CLAMP},
    {"ceiling_only", "saturation: no lower limit",
     MAIN, .params = "min=-.inf max=1.25", .kinds = FLOATS, .ops = CLAMP},
    {0},
};

#define CAST(title, from, to, reach, own_traits) \
    {title, from, from, to, reach, .traits = (own_traits)}

static const form convert_forms[] = {
    CAST("float32_to_int8", KARAT_FLOAT32, KARAT_INT8, MAIN, 0),
    CAST("int8_to_int8", KARAT_INT8, KARAT_INT8, MAIN, 0),
    CAST("int8_to_float32", KARAT_INT8, KARAT_FLOAT32, MAIN, 0),
    CAST("float32_to_float16", KARAT_FLOAT32, KARAT_FLOAT16, SIDE, 0),
    CAST("float32_to_bfloat16", KARAT_FLOAT32, KARAT_BFLOAT16, SIDE, 0),
    CAST("float32_to_int32", KARAT_FLOAT32, KARAT_INT32, SIDE, 0),
    CAST("float32_to_uint8", KARAT_FLOAT32, KARAT_UINT8, GLANCE, 0),
    CAST("float32_to_int16", KARAT_FLOAT32, KARAT_INT16, GLANCE, 0),
    CAST("float32_to_bool", KARAT_FLOAT32, KARAT_BOOL, SIDE, 0),
    CAST("float16_to_float32", KARAT_FLOAT16, KARAT_FLOAT32, SIDE, 0),
    CAST("bfloat16_to_float32", KARAT_BFLOAT16, KARAT_FLOAT32, GLANCE, 0),
    CAST("int8_to_uint8", KARAT_INT8, KARAT_UINT8, GLANCE, 0),
    CAST("int8_to_int16", KARAT_INT8, KARAT_INT16, GLANCE, 0),
    CAST("uint8_to_int8", KARAT_UINT8, KARAT_INT8, GLANCE, 0),
    CAST("uint8_to_float32", KARAT_UINT8, KARAT_FLOAT32, UNLISTED, 0),
    CAST("int16_to_int8", KARAT_INT16, KARAT_INT8, GLANCE, 0),
    CAST("int16_to_float32", KARAT_INT16, KARAT_FLOAT32, UNLISTED, 0),
    CAST("int32_to_int8", KARAT_INT32, KARAT_INT8, SIDE, RAW_Y),
    CAST("int32_to_float32", KARAT_INT32, KARAT_FLOAT32, GLANCE, 0),
    CAST("int64_to_int32", KARAT_INT64, KARAT_INT32, SIDE, 0),
    CAST("int64_to_bit", KARAT_INT64, KARAT_BIT, UNLISTED, 0),
    CAST("bool_to_bit", KARAT_BOOL, KARAT_BIT, GLANCE, 0),
    CAST("bit_to_float32", KARAT_BIT, KARAT_FLOAT32, GLANCE, 0),
    CAST("raw_uint8_to_int64", KARAT_UINT8, KARAT_INT64, GLANCE, EXOTIC | RAW_X),
    CAST("int8_per_channel_to_float32", KARAT_INT8, KARAT_FLOAT32, GLANCE, EXOTIC | CHANNELED_X),
    CAST("float32_to_int8_per_channel", KARAT_FLOAT32, KARAT_INT8, GLANCE, EXOTIC | CHANNELED_Y),
    OTHER_RULES(0),
    {0},
};

static const recipe convert_recipes[] = {
    VALUE_RECIPES(0, FLOATS | QUANTIZED),
    {"binades", "saturation: every exponent, with both signs",
     SIDE, "a", {ABOUT(560)}, .values = BINADES, .kinds = FLOATS},
    {"one_scale", "zero_point: the scales are equal, the zero points not",
     MAIN, .values = ONE_SCALE, .kinds = QUANTIZED},
    {0},
};
/* clang-format on */

static op_number whole_number(int64_t value) {
    return (op_number){.integer = value, .real = (float)value, .is_integer = 1};
}

/* A limit that the request leaves open lies on its own side of the given one. */
static void choose_limits(draft *made, span reals) {
    op_params *params = &made->call.params;
    const bool has_min = draft_has_param(made, "min");
    const bool has_max = draft_has_param(made, "max");
    op_number low = {
        .real = (float)short_decimal(reals.low * draw_between(made, 0.5, 0.8) + reals.high / 10)};
    op_number high = {
        .real = (float)short_decimal(reals.high * draw_between(made, 0.5, 0.8) + reals.low / 10)};
    if (made->form->x == KARAT_INT32 || made->form->x == KARAT_INT64) {
        const size_t bits = karat_dtype_bits(made->form->x);
        const int64_t size = (int64_t)1
                             << (made->recipe->values == EXTREME ? bits - 4 : bits / 2 - 4);
        low = whole_number(-rng_between(&made->source, size, 2 * size));
        high = whole_number(rng_between(&made->source, size, 2 * size));
    }
    if (!has_min && low.real <= params->max.real) {
        params->min = low;
    }
    if (!has_max && high.real >= params->min.real) {
        params->max = high;
    }
}

/* Halfway between two neighbouring outputs; for near ties, a step to either side too. */
static void fill_float_ties(draft *made, karat_tensor *x) {
    const karat_tensor *y = &made->call.output;
    for (size_t i = 0, count = tensor_count(x); i < count; i++) {
        const double scale = tensor_scale_at(y, i);
        double tie = (floor(tensor_get(x, i) / scale) + 0.5) * scale;
        if (karat_dtype_is_float(y->dtype)) {
            tie = step_away(ldexp(tensor_get(x, i), -(int)(i % 24)), y->dtype, 0.5);
        }
        const double steps = made->recipe->values == NEAR_TIES ? (double)(i % 3) - 1 : 0;
        tensor_set(x, i, step_away(tie, x->dtype, steps));
    }
}

static void fill_floats(draft *made, karat_tensor *x) {
    const values kind = made->recipe->values;
    const size_t count = tensor_count(x);
    fit_output(made);
    if (kind == TIES) {
        snap_scale(&made->call.output);
        for (size_t i = 0; is_scaled(made, &made->call.output) && i < count; i++) {
            tensor_set(x, i, tensor_get(x, i) * 0.7);
        }
    }
    if (kind == TIES || kind == NEAR_TIES) {
        fill_float_ties(made, x);
    }
    for (size_t i = 0; kind >= SPECIAL && i < count; i++) {
        const size_t place = dealt_index(made, i);
        const double size =
            draw_in_binade(made, x->dtype, (double)place / (double)(count * made->parts));
        tensor_set(x, i,
                   kind == SPECIAL ? special_value(x->dtype, place)
                   : i % 2 == 0    ? size
                                   : -size);
    }
}

/* The output's scale over the input's that the recipe needs, or 0 if it is to be fitted. */
static double scale_ratio(const draft *made) {
    switch (made->recipe->values) {
    case TIES:
        return 4;
    case HALVES:
        return 2;
    case NEAR_TIES:
        return made->call.op->id == OP_LEAKY_RELU ? 1.2 : 6;
    case AMPLIFIED:
        return 0.43;
    default:
        return made->recipe->values == ONE_SCALE;
    }
}

static void fill(draft *made) {
    op_call *call = &made->call;
    karat_tensor *x = &call->inputs[0];
    const values kind = made->recipe->values;
    const bool to_whole =
        !is_scaled(made, &call->output) && karat_dtype_is_integer(call->output.dtype);
    const span reals = draw_span(made, to_whole ? 40 : 5);
    const double slope = draw_between(made, 0.1, 0.4);
    fill_span(made, x, reals);
    channel_input(made, x);
    if (call->op->id == OP_CLAMP) {
        choose_limits(made, reals);
    } else if (call->op->id == OP_LEAKY_RELU && !draft_has_param(made, "alpha")) {
        call->params.alpha = (float)(kind == TIES || kind == HALVES ? 0.5
                                     : kind == NEAR_TIES            ? 0.3
                                                                    : short_decimal(slope));
    }
    if (call->output.dtype == KARAT_BOOL || call->output.dtype == KARAT_BIT) {
        for (size_t i = 0; x->dtype != KARAT_BOOL && i < tensor_count(x); i += 2 + i % 3) {
            set_real(x, i, 0);
        }
    }
    const bool narrows = karat_dtype_bits(call->output.dtype) < karat_dtype_bits(x->dtype);
    if (to_whole && narrows && karat_dtype_is_integer(x->dtype) && kind != EXTREME) {
        fill_near_zero(made, x, karat_dtype_highest(call->output.dtype) / 8 * 10);
    }
    const double ratio = scale_ratio(made);
    if (karat_dtype_is_float(x->dtype)) {
        fill_floats(made, x);
    } else if (ratio == 0 || x->quantization.scale == 0) {
        fit_output(made);
    } else {
        if (kind == TIES || kind == HALVES) {
            snap_scale(x);
        }
        fill_near_zero(made, x,
                       (int64_t)(ratio * (call->output.dtype == KARAT_INT16 ? 36000 : 140)));
        fit_output_at_ratio(made, ratio);
    }
}

const family rectifier_family = {
    rectifier_forms, rectifier_recipes,
    "abc",           {ABOUT(3), ABOUT(4), ABOUT(7)},
    lay_out_pattern, fill,
};

const family convert_family = {
    convert_forms, convert_recipes, "abc", {ABOUT(3), ABOUT(4), ABOUT(7)}, lay_out_pattern, fill,
};
