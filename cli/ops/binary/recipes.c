/* The cases of the element-wise ops with two inputs. */
#include "ops/recipes.h"

#include <math.h>

#define RESCALED "add sub mul squared_difference prelu"

/* clang-format off */
/* For div and the comparisons, int8 usually takes the fixed form, which has to be asked for. */
static const signature signatures[] = {
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, .params = "arithmetic=integer", .ops = "div"},
    {"int32", KARAT_INT32, KARAT_INT32, KARAT_INT32, .params = "arithmetic=integer", .ops = "div"},
    {"int8_alike", KARAT_INT8, KARAT_INT8, KARAT_INT8, .flags = ALIKE},
    {"int16_alike", KARAT_INT16, KARAT_INT16, KARAT_INT16, .flags = ALIKE},
    {"int16_to_int8", KARAT_INT16, KARAT_INT16, KARAT_INT8, .flags = UNUSUAL},
    {"int8_with_float32", KARAT_INT8, KARAT_FLOAT32, KARAT_INT8, .flags = UNUSUAL},
    {"int16_with_int8", KARAT_INT16, KARAT_INT8, .y = KARAT_INT16},
    {0},
};

static const signature comparison_signatures[] = {
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_BOOL, .params = "arithmetic=integer"},
    {"int8_with_float32", KARAT_INT8, KARAT_FLOAT32, KARAT_BOOL, .flags = UNUSUAL},
    {"int8_per_channel", KARAT_INT8, KARAT_INT8, KARAT_BOOL, .flags = UNUSUAL | CHANNELED_X},
    {0},
};

static const recipe recipes[] = {
    {"ties", "rounding: results exactly halfway between two outputs, of both signs",
     TIES, FOR_QUANTIZED, "rank=1 length=100", .ops = RESCALED},
    {"near_ties", "rounding: scales in a whole ratio, but for their last bits",
     NEAR_TIES, FOR_QUANTIZED, "rank=1 length=200", .ops = RESCALED},
    {"halves", "rounding: ties under a multiplier of one half",
     HALVES, FOR_QUANTIZED, .ops = "mul"},
    {"special",
     "special_value: every pair of NaN, infinities, zeros, subnormals and the largest values",
     SPECIAL, FOR_FLOATS, .params = "rank=1 length=324"},
    {"extremes", "overflow: the ends of the range, and values that no float holds",
     EXTREME, FOR_INTEGERS, .params = "rank=1 length=200"},
    {"unlike_scales", "overflow: one input's scale is many times the other's",
     CHANNELS, FOR_QUANTIZED, .ops = "add sub"},
    {"amplified", "overflow: a multiplier above 1, which shifts left",
     AMPLIFIED, FOR_QUANTIZED, .ops = RESCALED},
    {"one_scale", "zero_point: the scales are equal, the zero points not",
     ONE_SCALE, FOR_QUANTIZED, .ops = "add sub"},
    {"binades", "accuracy: every exponent",
     BINADES, FOR_FLOATS, "rank=1 length=600", .ops = "mul div pow floor_div floor_mod"},
    {"whole_quotients", "rounding: quotients at and just beside whole numbers",
     TIES, FOR_FLOATS, "rank=1 length=200", .ops = "floor_div floor_mod"},
    {"near_one", "accuracy: large powers of numbers beside 1, and whole powers of negative ones",
     LANDMARKS, FOR_FLOATS, "rank=1 length=400", .ops = "pow"},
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
        if (made->values == LANDMARKS) {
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

static void fill_multiples(draft *made, karat_tensor *a, const karat_tensor *b) {
    for (size_t i = 0; i < KARAT_MIN(tensor_count(a), tensor_count(b)); i++) {
        const double multiple = tensor_get(b, i) * (double)rng_between(&made->source, -40, 40);
        tensor_set(a, i, step_away(multiple, a->dtype, (double)(i % 3) - 1));
    }
}

/* A quotient of whole numbers says little unless the divisor is the smaller. None is 0. */
static void fill_divisors(draft *made, karat_tensor *b) {
    for (size_t i = 0; i < tensor_count(b); i++) {
        const int64_t size = rng_between(&made->source, 2, 40);
        tensor_set_integer(b, i, rng_one_in(&made->source, 2) ? size : -size);
    }
}

static void fill_listed(draft *made) {
    karat_tensor *inputs = made->call.inputs;
    if (made->values == SPECIAL) {
        fill_special_pairs(made);
    } else if (made->values == TIES && karat_dtype_is_float(inputs[0].dtype)) {
        fill_multiples(made, &inputs[0], &inputs[1]);
    } else if (made->values > SPECIAL && karat_dtype_is_float(inputs[0].dtype)) {
        fill_far_and_near(made, &inputs[0], &inputs[1]);
    }
}

/* Scales in a whole ratio put a share of the results on ties. Returns the output's ratio. */
static double relate_scales(draft *made, karat_tensor *a, karat_tensor *b) {
    const value_kind kind = made->values;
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
    if (made->call.op->id == OP_PRELU) {
        b->quantization.scale = kind == NEAR_TIES ? 1.0F / 3 : 0.25F;
        fill_near_zero(made, a, (int64_t)(steps * ratio));
        fill_near_zero(made, b, 12);
        return ratio;
    }
    if (made->call.op->id == OP_SQUARED_DIFFERENCE) {
        /* A square is 0 or 1 past a multiple of 4, so ties need a ratio of 2. */
        b->quantization.scale = a->quantization.scale;
        fill_near_zero(made, a, (int64_t)sqrt(steps * ratio));
        fill_near_zero(made, b, (int64_t)sqrt(steps * ratio));
        return a->quantization.scale * (kind == TIES ? 2 : ratio);
    }
    b->quantization.scale = a->quantization.scale * (kind == NEAR_TIES ? 7.0F : 5.0F);
    fill_near_zero(made, a, (int64_t)(steps * ratio / 2));
    fill_near_zero(made, b, (int64_t)(steps * ratio / 5.5));
    return ratio;
}

/* TFLite Micro's int8 DIV refuses a quotient that needs a right shift of more than 31 bits. */
static void raise_small_dividends(op_call *call) {
    karat_tensor *a = &call->inputs[0];
    const karat_tensor *b = &call->inputs[1];
    double divisor = 1;
    for (size_t i = 0; i < tensor_count(b); i++) {
        divisor = fmax(divisor, fabs(tensor_get(b, i) - b->quantization.zero_point));
    }
    const float factor =
        a->quantization.scale / (b->quantization.scale * call->output.quantization.scale);
    const double least = fmin(ldexp(1, ilogb(divisor) - ilogbf(factor) - 1), 64);
    const int32_t zero = a->quantization.zero_point;
    for (size_t i = 0; least > 1 && i < tensor_count(a); i++) {
        if (fabs(tensor_get(a, i) - zero) < least) {
            tensor_set(a, i, zero < 0 ? zero + least : zero - least);
        }
    }
}

static void fill_operands(draft *made) {
    karat_tensor *a = &made->call.inputs[0];
    karat_tensor *b = &made->call.inputs[1];
    const op_id op = made->call.op->id;
    const value_kind kind = made->values;
    const bool divides = op == OP_DIV || op == OP_FLOOR_DIV || op == OP_FLOOR_MOD;
    span left = draw_span(made, divides && op != OP_DIV ? 40 : 4);
    span right = draw_span(made, kind == CHANNELS ? 100 : 3);
    if (op == OP_POW) {
        left = (span){0.25, 3};
        right = (span){-1.5, 2.5};
    } else if (op == OP_SUB && made->call.params.activation != KARAT_ACTIVATION_NONE) {
        right = (span){-right.high, -right.low};
    } else if (divides && is_scaled(made, b)) {
        const bool negative = rng_one_in(&made->source, 3) && !zero_point_is_at_end(made, b);
        right = negative ? (span){-3, -0.8} : (span){0.8, 3};
    } else if (op == OP_PRELU) {
        right = (span){-0.6, 1.5};
    }
    fill_span(made, a, left);
    fill_span(made, b, made->signature->flags & ALIKE ? left : right);
    if (divides && is_plain_integer(b) && kind != EXTREME) {
        fill_divisors(made, b);
    }
    made->addend = op == OP_ADD || op == OP_SUB;
    fill_listed(made);
    /* TFLite Micro's FLOOR_DIV refuses a divisor of 0. */
    for (size_t i = 0; op == OP_FLOOR_DIV && i < tensor_count(b); i++) {
        if (karat_dtype_is_float(b->dtype) && tensor_get(b, i) == 0) {
            tensor_set(b, i, 3);
        }
    }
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
    if (fixed && op == OP_DIV && made->call.params.arithmetic == KARAT_ARITHMETIC_INTEGER) {
        raise_small_dividends(&made->call);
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
                tensor_set_integer(input, i, pick * (made->values == EXTREME ? far : 77) + nudge);
            }
        }
    }
    fill_listed(made);
}

/*
 * It broadcasts four axes. MINIMUM and MAXIMUM compare stored values, which is right only under one
 * quantization. The product of int16 to int8 is the last step of its LSTM.
 */
static bool in_tflite_micro(const op_call *call) {
    if (call->op->id == OP_ADD && call->output.dtype == KARAT_INT32 &&
        call->params.activation != KARAT_ACTIVATION_NONE) {
        return false; /* it ignores that activation */
    }
    const bool broadcasts = !karat_shape_equal(&call->inputs[0].shape, &call->inputs[1].shape);
    if (call->output.dtype == KARAT_INT8 && call->inputs[0].dtype == KARAT_INT16) {
        return !broadcasts && call->params.activation == KARAT_ACTIVATION_NONE;
    }
    return (!broadcasts && call->op->id != OP_PRELU) || call->output.shape.rank <= 4;
}

static const generator arithmetic = {
    .signatures = signatures,
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out_elementwise,
    .fill = fill_operands,
    .in_tflite_micro = in_tflite_micro,
};

static const generator comparisons = {
    .signatures = comparison_signatures,
    .y_dtype = "bool",
    .recipes = {recipes, length_recipes},
    .features = {shape_features},
    .measure = measure_elementwise,
    .lay_out = lay_out_elementwise,
    .fill = fill_compared,
    .in_tflite_micro = in_tflite_micro,
};

#define AND_UNUSUAL " int8_with_float32 int8_per_channel" AND_RULES
#define EXTREME_SIGNATURES UNIFORM_SIGNATURES AND_INTEGERS " int8_alike int16_alike" AND_UNUSUAL
#define COMPARED_SIGNATURES                                                                        \
    "float32 float32_to_bit int8 int32 int64 float16 bfloat16 uint8 int16 int8_with_float32 "      \
    "int8_per_channel"

const op_generator binary_generators[] = {
    {OP_ADD, &arithmetic, UNIFORM_SIGNATURES AND_INTEGERS AND_UNUSUAL, "float32 int8 int16 int32"},
    {OP_SUB, &arithmetic, UNIFORM_SIGNATURES AND_INTEGERS AND_UNUSUAL, "float32 int8 int16 int32"},
    {OP_MUL, &arithmetic, UNIFORM_SIGNATURES AND_INTEGERS " int16_to_int8" AND_UNUSUAL,
     "float32 int8 int16 int32 int16_to_int8"},
    {OP_DIV, &arithmetic, "float32 int8 int32 int16 uint8 float16 bfloat16 int8_real",
     "float32 int8 int32"},
    {OP_POW, &arithmetic, UNIFORM_SIGNATURES AND_UNUSUAL, NULL},
    {OP_MINIMUM, &arithmetic, EXTREME_SIGNATURES, "float32 int8_alike int16_alike int32 int64"},
    {OP_MAXIMUM, &arithmetic, EXTREME_SIGNATURES, "float32 int8_alike int16_alike int32 int64"},
    {OP_SQUARED_DIFFERENCE, &arithmetic, FEW_SIGNATURES " int32" AND_RULES,
     "float32 int8 int16 int32"},
    {OP_PRELU, &arithmetic, FEW_SIGNATURES " int16_with_int8" AND_RULES,
     "float32 int8 int16_with_int8"},
    {OP_FLOOR_DIV, &arithmetic, FEW_SIGNATURES " int32" AND_RULES, "float32"},
    {OP_FLOOR_MOD, &arithmetic, FEW_SIGNATURES " int32" AND_RULES, "float32"},
    {OP_EQUAL, &comparisons, COMPARED_SIGNATURES, "float32 int8 int32 int64"},
    {OP_NOT_EQUAL, &comparisons, COMPARED_SIGNATURES, "float32 int8 int32 int64"},
    {OP_LESS, &comparisons, COMPARED_SIGNATURES, "float32 int8 int32 int64"},
    {OP_LESS_EQUAL, &comparisons, COMPARED_SIGNATURES, "float32 int8 int32 int64"},
    {OP_GREATER, &comparisons, COMPARED_SIGNATURES, "float32 int8 int32 int64"},
    {OP_GREATER_EQUAL, &comparisons, COMPARED_SIGNATURES, "float32 int8 int32 int64"},
    {0},
};
