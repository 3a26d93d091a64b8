/* The cases of clamp, leaky_relu and convert, which pass values on at another scale or dtype. */
#include "ops/recipes.h"

#include <math.h>

#define RELU "min=0 max=6,.inf"
#define RESCALING "leaky_relu convert"

/* clang-format off */
static const signature signatures[] = {
    {"float32_relu", KARAT_FLOAT32, .y = KARAT_FLOAT32, .params = RELU},
    {"int8_alike", KARAT_INT8, .y = KARAT_INT8, ALIKE, .params = RELU},
    {"int16_alike", KARAT_INT16, .y = KARAT_INT16, ALIKE, .params = RELU},
    {"int8_to_float32", KARAT_INT8, .y = KARAT_FLOAT32}, /* which is usual here */
    {"int16_to_int32", KARAT_INT16, .y = KARAT_INT32, UNUSUAL, .params = "arithmetic=integer"},
    {"int32_to_int16", KARAT_INT32, .y = KARAT_INT16, UNUSUAL, .params = "arithmetic=integer"},
    {"int32_to_int8", KARAT_INT32, .y = KARAT_INT8, .flags = UNSCALED_Y},
    {"raw_uint8_to_int64", KARAT_UINT8, .y = KARAT_INT64, .flags = UNUSUAL | UNSCALED_X},
    {"int8_per_channel_to_float32", KARAT_INT8, .y = KARAT_FLOAT32, .flags = UNUSUAL | CHANNELED_X},
    {"float32_to_int8_per_channel", KARAT_FLOAT32, .y = KARAT_INT8, .flags = UNUSUAL | CHANNELED_Y},
    {0},
};

static const recipe recipes[] = {
    {"ties", "rounding: results exactly halfway between two outputs, of both signs",
     TIES, FOR_FLOATS | FOR_QUANTIZED, "rank=1 length=100", .ops = RESCALING},
    {"near_ties", "rounding: results as close to halfway as the scales allow",
     NEAR_TIES, FOR_FLOATS | FOR_QUANTIZED, "rank=1 length=200", .ops = RESCALING},
    {"halves", "rounding: ties under a multiplier of one half",
     HALVES, FOR_QUANTIZED, .each = "length=50", .ops = RESCALING},
    {"amplified", "overflow: a multiplier above 1, which shifts left",
     AMPLIFIED, FOR_QUANTIZED, .ops = RESCALING},
    {"one_scale", "zero_point: the scales are equal, the zero points not",
     ONE_SCALE, FOR_QUANTIZED, .each = "length=50", .ops = RESCALING},
    {"extremes", "overflow: the ends of the range, and values that no float holds",
     EXTREME, FOR_INTEGERS, .params = "rank=1 length=100"},
    {"special", "special_value: NaN, infinities, zeros, subnormals and the largest values",
     SPECIAL, FOR_FLOATS, .params = "rank=1 length=18"},
    {"binades", "saturation: every exponent, with both signs",
     BINADES, FOR_FLOATS, "rank=1 length=560", .ops = "convert"},
    {"steep", "special_value: a slope above 1, where the larger of x and alpha x is wrong",
     .params = "alpha=1.7"},
    {"negative_slope", "special_value: a slope below 0", .params = "alpha=-0.3"},
    {"floor_only", "special_value: an infinity passes where there is no upper limit",
     SPECIAL, FOR_FLOATS, "rank=1 length=18 min=-1 max=.inf", .ops = "clamp"},
    {"ceiling_only", "saturation: no lower limit",
     .suits = FOR_FLOATS, .params = "min=-.inf max=1.25"},
    {0},
};
/* clang-format on */

static op_number whole_number(int64_t value) {
    return (op_number){.integer = value, .real = (float)value, .is_integer = 1};
}

/* A limit that the request leaves open lies on its own side of the given one. */
static void choose_limits(draft *made, span reals) {
    op_params *params = &made->call.params;
    const bool has_min = draft_holds(made, "min");
    const bool has_max = draft_holds(made, "max");
    op_number low = {
        .real = (float)short_decimal(reals.low * draw_between(made, 0.5, 0.8) + reals.high / 10)};
    op_number high = {
        .real = (float)short_decimal(reals.high * draw_between(made, 0.5, 0.8) + reals.low / 10)};
    if (made->signature->x == KARAT_INT32 || made->signature->x == KARAT_INT64) {
        const size_t bits = karat_dtype_bits(made->signature->x);
        const int64_t size = (int64_t)1 << (made->values == EXTREME ? bits - 4 : bits / 2 - 4);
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
        const double steps = made->values == NEAR_TIES ? (double)(i % 3) - 1 : 0;
        tensor_set(x, i, step_away(tie, x->dtype, steps));
    }
}

static void fill_floats(draft *made, karat_tensor *x) {
    const value_kind kind = made->values;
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
    switch (made->values) {
    case TIES:
        return 4;
    case HALVES:
        return 2;
    case NEAR_TIES:
        return made->call.op->id == OP_LEAKY_RELU ? 1.2 : 6;
    case AMPLIFIED:
        return 0.43;
    default:
        return made->values == ONE_SCALE;
    }
}

/* The engine quantizes no int32, so these signatures do. */
static void fill_wide(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    karat_tensor *y = &made->call.output;
    fill_span(made, x, draw_span(made, 5));
    karat_tensor *wide = x->dtype == KARAT_INT32 ? x : y;
    wide->quantization =
        (karat_quantization){.scale = (float)short_decimal(draw_between(made, 1e-6, 1e-4)),
                             .zero_point = (int32_t)rng_between(&made->source, -900, 900)};
    if (wide == x) {
        fit_output(made);
    }
}

static void fill(draft *made) {
    op_call *call = &made->call;
    if (call->params.arithmetic == KARAT_ARITHMETIC_INTEGER &&
        (made->signature->x == KARAT_INT32) != (made->signature->y == KARAT_INT32)) {
        fill_wide(made);
        return;
    }
    karat_tensor *x = &call->inputs[0];
    const value_kind kind = made->values;
    const bool to_whole =
        !is_scaled(made, &call->output) && karat_dtype_is_integer(call->output.dtype);
    const span reals = draw_span(made, to_whole ? 40 : 5);
    const double slope = draw_between(made, 0.1, 0.4);
    fill_span(made, x, reals);
    channel_input(made, x);
    if (call->op->id == OP_CLAMP) {
        choose_limits(made, reals);
    } else if (call->op->id == OP_LEAKY_RELU && !draft_holds(made, "alpha")) {
        call->params.alpha = (float)(kind == TIES || kind == HALVES ? 0.5
                                     : kind == NEAR_TIES            ? 0.3
                                                                    : short_decimal(slope));
    }
    if (dtype_is_truth(call->output.dtype)) {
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

/* Its only clamps are RELU and RELU6. */
static bool in_tflite_micro(const op_call *call) {
    const op_params *params = &call->params;
    return call->op->id != OP_CLAMP ||
           (params->min.real == 0 && (params->max.real == 6 || isinf(params->max.real)));
}

static const generator rescalings = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out_elementwise,
    .fill = fill,
    .in_tflite_micro = in_tflite_micro,
};

const op_generator rescale_generators[] = {
    {OP_CLAMP, &rescalings,
     UNIFORM_SIGNATURES AND_INTEGERS " float32_relu int8_alike int16_alike" AND_RULES,
     "float32_relu int8_alike int16_alike"},
    {OP_LEAKY_RELU, &rescalings, UNIFORM_SIGNATURES AND_RULES, "float32 int8 int16"},
    {OP_CONVERT, &rescalings,
     "float32_to_int8 int8_to_int8 int8_to_float32 float32_to_float16 float32_to_bfloat16 "
     "float32_to_int32 float32_to_uint8 float32_to_int16 float32_to_bool float16_to_float32 "
     "bfloat16_to_float32 int8_to_uint8 int8_to_int16 uint8_to_int8 uint8_to_float32 int16_to_int8 "
     "int16_to_int16 int16_to_float32 int16_to_int32 int32_to_int16 int32_to_int8 int32_to_float32 "
     "int64_to_int32 int64_to_bit bool_to_bit bit_to_float32 raw_uint8_to_int64 "
     "int8_per_channel_to_float32 float32_to_int8_per_channel" AND_RULES,
     "float32_to_int8 float32_to_int16 int8_to_int8 int8_to_uint8 int8_to_int16 uint8_to_int8 "
     "int16_to_int8 int16_to_int16 int8_to_float32 uint8_to_float32 int16_to_float32 "
     "int16_to_int32 int32_to_int16"},
    {0},
};
