/* Another rule, truncation, and ties the wrong way. */
#include "conform/faults/kinds.h"

#include <math.h>

enum {
    DOWN = 1,
    TOWARD_ZERO,
    UP,
    TIES_UP,
    TIES_DOWN,
    TIES_EVEN,
    TIES_AWAY,
    TIES_TOWARD_ZERO,
    HALF_THEN_CAST
};

static const char *const directions[] = {
    [DOWN] = "down",
    [TOWARD_ZERO] = "toward zero",
    [UP] = "up",
    [HALF_THEN_CAST] = "by adding a half and truncating",
    [TIES_UP] = "to nearest (ties up)",
    [TIES_DOWN] = "to nearest (ties down)",
    [TIES_EVEN] = "to nearest (ties to even)",
    [TIES_AWAY] = "to nearest (ties away from zero)",
    [TIES_TOWARD_ZERO] = "to nearest (ties toward zero)",
};

/* For a value above the whole number `below`: `side` is the sign of its fraction minus a half. */
static bool rounds_up(int direction, int64_t below, int side) {
    switch (direction) {
    case DOWN:
        return false;
    case TOWARD_ZERO:
        return below < 0;
    case UP:
        return true;
    case TIES_UP:
        return side >= 0;
    case TIES_DOWN:
        return side > 0;
    case TIES_EVEN:
        return side > 0 || (side == 0 && below % 2 != 0);
    default:
        return side > 0 || (side == 0 && (below >= 0) == (direction == TIES_AWAY));
    }
}

static int64_t divide(__int128 value, __int128 divisor, int direction) {
    if (direction == HALF_THEN_CAST) {
        value = 2 * value + divisor;
        divisor *= 2;
        direction = TOWARD_ZERO;
    }
    __int128 rest = (value % divisor + divisor) % divisor;
    __int128 quotient = (value - rest) / divisor;
    int64_t below = (int64_t)fmin(fmax((double)quotient, -0x1p62), 0x1p62);
    int side = (2 * rest > divisor) - (2 * rest < divisor);
    return below + (rest != 0 && rounds_up(direction, below, side));
}

static __int128 power_of_two(int bits) {
    return (__int128)1 << clamp_integer(bits, 0, 100);
}

static void scale_in_direction(const reference *oracle, element *work) {
    const scaling *how = element_scaling(oracle, work);
    int64_t multiplier = how->multiplier;
    if (how->wide && how->rule <= KARAT_REQUANTIZE_SINGLE_ROUNDING) {
        multiplier = clamp_integer(rounded_shift(multiplier, 16), 0, 0x7fff) << 16;
    }
    work->scaled.integer =
        element_sign(oracle, work) * divide((__int128)work->integer * multiplier,
                                            power_of_two(31 - how->shift), variant_of(oracle));
}

static void scale_twice(const reference *oracle, element *work, int first, int second) {
    const scaling *how = element_scaling(oracle, work);
    __int128 raised = work->integer * power_of_two((int)clamp_integer(how->shift, 0, 30));
    int64_t high = divide(raised * how->multiplier, power_of_two(31), first);
    work->scaled.integer =
        element_sign(oracle, work) * divide(high, power_of_two(-how->shift), second);
}

static void multiply_in_direction(const reference *oracle, element *work) {
    scale_twice(oracle, work, variant_of(oracle), TIES_AWAY);
}

static void shift_in_direction(const reference *oracle, element *work) {
    scale_twice(oracle, work, TIES_UP, variant_of(oracle));
}

static void average_in_direction(const reference *oracle, element *work) {
    work->scaled.integer = divide(work->integer, (__int128)work->divisor, variant_of(oracle));
}

static void average_about_zero_point(const reference *oracle, element *work) {
    int64_t zero_point = oracle->call.output.quantization.zero_point;
    int64_t count = (int64_t)work->divisor;
    work->scaled.integer =
        zero_point + divide(work->integer - zero_point * count, count, TIES_AWAY);
}

static void average_then_scale(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    scaling how =
        scaling_of((double)call->inputs[0].quantization.scale / call->output.quantization.scale,
                   call->params.requantize);
    int64_t average = divide(work->integer, (__int128)work->divisor, variant_of(oracle));
    work->scaled.integer = scaling_apply(&how, average);
}

static bool use_rule(planted *kernel) {
    const karat_requantize rule = kernel->variant;
    resolved *params = &kernel->oracle.params;
    scaling *scalings = own_scalings(kernel);
    for (size_t c = 0; c < params->scaling_count; c++) {
        scalings[c].rule = rule;
    }
    params->input_scalings[0].rule = params->input_scalings[1].rule = rule;
    params->alpha_scaling.rule = rule;
    return true;
}

/* Between the real form and the fixed one, whichever the call does not take. */
static bool change_form(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    call->params.requantize = kernel->variant;
    problem unused;
    if (call_form(call) == kernel->oracle.params.form || !call_resolve(call, &unused)) {
        return false;
    }
    resolve_again(kernel);
    return true;
}

static bool shorten_multipliers(planted *kernel) {
    scaling *scalings = own_scalings(kernel);
    for (size_t c = 0; c < kernel->oracle.params.scaling_count; c++) {
        scalings[c].multiplier &= ~((1 << (32 - kernel->variant)) - 1);
    }
    return true;
}

static void scale_by_whole_multiplier(const reference *oracle, element *work) {
    scaling how = *element_scaling(oracle, work);
    how.wide = false;
    how.rule = KARAT_REQUANTIZE_SINGLE_ROUNDING;
    work->scaled.integer = scaling_apply(&how, work->integer);
}

static float activated(const reference *oracle, const element *work) {
    return activate_real(&oracle->params, (float)work->scaled.real);
}

static void encode_in_direction(const reference *oracle, element *work) {
    const karat_tensor *y = &oracle->call.output;
    float steps = activated(oracle, work) / tensor_scale_at(y, work->index);
    float below = floorf(steps);
    if (variant_of(oracle) == HALF_THEN_CAST) {
        steps = truncf(steps + 0.5F);
    } else if (isfinite(steps) && below != steps) {
        double fraction = (double)steps - below;
        int side = (fraction > 0.5) - (fraction < 0.5);
        steps = below + (float)rounds_up(variant_of(oracle), (int64_t)below, side);
    }
    work->stored.integer = encode_steps(y, work->index, steps);
}

static void encode_by_reciprocal(const reference *oracle, element *work) {
    const karat_tensor *y = &oracle->call.output;
    float steps = activated(oracle, work) * (1 / tensor_scale_at(y, work->index));
    work->stored.integer = encode_steps(y, work->index, roundf(steps));
}

static void encode_after_zero_point(const reference *oracle, element *work) {
    const karat_tensor *y = &oracle->call.output;
    float zero_point = (float)tensor_zero_point_at(y, work->index);
    float steps = activated(oracle, work) / tensor_scale_at(y, work->index);
    work->stored.integer = encode_steps(y, work->index, roundf(steps + zero_point) - zero_point);
}

static void shorten_float(const reference *oracle, element *work) {
    bool half = oracle->call.output.dtype == KARAT_FLOAT16;
    float value = activated(oracle, work);
    if (isfinite(value) && value != 0) {
        int exponent = (int)clamp_integer(ilogbf(value), half ? -14 : -126, 127);
        double spacing = ldexp(1, exponent - (half ? 10 : 7));
        double steps = value / spacing;
        work->stored.real =
            spacing * (variant_of(oracle) == TOWARD_ZERO ? trunc(steps) : round(steps));
    }
}

/* The branch for inputs above 0 is taken to be the identity. */
void copy_positive(const reference *oracle, element *work) {
    (void)oracle;
    work->scaled.integer = work->terms[0][0] >= 0 ? work->integer : work->scaled.integer;
}

#define RULE(rule) .variants = {rule}, .words = requantize_names

static const fault faults[] = {
    {"The rule #", RESCALES, FIXED, COMMON, .unless = ROUNDS_TWICE | WIDE,
     RULE(KARAT_REQUANTIZE_DOUBLE_ROUNDING), .plant = use_rule},
    {"The rule #", RESCALES, FIXED, COMMON, .unless = ROUNDS_ONCE,
     RULE(KARAT_REQUANTIZE_SINGLE_ROUNDING), .plant = use_rule},
    {"The rule #", RESCALES, FIXED, COMMON, .unless = ROUNDS_FLOAT32, .scored = HAS_WEIGHTS,
     RULE(KARAT_REQUANTIZE_FLOAT32), .plant = use_rule},
    {"The rule #", RESCALES, FIXED, COMMON, .unless = ROUNDS_FLOAT64, .scored = HAS_WEIGHTS,
     RULE(KARAT_REQUANTIZE_FLOAT64), .plant = use_rule},
    {"The rule #", COMPUTES, FIXED, COMMON, .scored = RESCALES, RULE(KARAT_REQUANTIZE_DEQUANTIZE),
     .plant = change_form},
    {"The rule #", COMPUTES, REAL | X_QUANTIZED | Y_QUANTIZED, COMMON, .unscored = NEVER_SCORED,
     RULE(KARAT_REQUANTIZE_DOUBLE_ROUNDING), .plant = change_form},
    {"Rounding the scaled accumulator #", RESCALES, FIXED, COMMON,
     .variants = {DOWN, TOWARD_ZERO, HALF_THEN_CAST, TIES_DOWN, TIES_TOWARD_ZERO, UP},
     .words = directions, .after.scale = scale_in_direction},
    {"Rounding the scaled accumulator #", RESCALES, FIXED, COMMON, .unless = ROUNDS_FLOAT32,
     .variants = {TIES_EVEN}, .words = directions, .after.scale = scale_in_direction},
    {"Rounding the scaled accumulator #", RESCALES, FIXED, COMMON, .unless = ROUNDS_FLOAT64,
     .variants = {TIES_AWAY}, .words = directions, .after.scale = scale_in_direction},
    {"Rounding the final shift #", RESCALES, ROUNDS_TWICE, COMMON,
     .variants = {TIES_UP, DOWN, TOWARD_ZERO, TIES_EVEN}, .words = directions,
     .after.scale = shift_in_direction},
    {"Rounding the high product #", RESCALES, ROUNDS_TWICE, PLAIN, .scored = HAS_WEIGHTS,
     .variants = {DOWN, TOWARD_ZERO, TIES_AWAY}, .words = directions,
     .after.scale = multiply_in_direction},
    {"Keeping only the top # bits of the multiplier", RESCALES, FIXED, PLAIN,
     .unless = WIDE | FLOAT_RULES, .scored = HAS_WEIGHTS, .variants = {16},
     .plant = shorten_multipliers},
    {"Scaling a 64-bit accumulator by the whole multiplier, not its top 16 bits,", HAS_WEIGHTS,
     WIDE | ROUNDS_ONCE, COMMON, .after.scale = scale_by_whole_multiplier},
    {"Rounding the average #", AVERAGES, FIXED, COMMON, .except = RESCALES,
     .variants = {TOWARD_ZERO, DOWN, TIES_EVEN}, .words = directions,
     .after.scale = average_in_direction},
    {"Rounding the average #", AVERAGES, FIXED, COMMON, .except = RESCALES, .unless = X_UINT8,
     .variants = {TIES_UP, HALF_THEN_CAST}, .words = directions,
     .after.scale = average_in_direction},
    {"Rounding the average away from the zero point instead of 0", AVERAGES, FIXED, PLAIN,
     .except = RESCALES, .after.scale = average_about_zero_point},
    {"Rounding the average # before it is rescaled", AVERAGES, FIXED, PLAIN, .except = IS_POOL,
     .variants = {TOWARD_ZERO, TIES_AWAY, DOWN}, .words = directions,
     .after.scale = average_then_scale},
    {"Rounding # when quantizing", COMPUTES, REAL | Y_INTEGER, COMMON, .scored = CONVERTS,
     .variants = {TIES_EVEN, TOWARD_ZERO, TIES_UP, DOWN, HALF_THEN_CAST}, .words = directions,
     .after.finish = encode_in_direction},
    {"Multiplying by the scale's reciprocal instead of dividing", COMPUTES, REAL | Y_QUANTIZED,
     PLAIN, .unscored = NEVER_SCORED, .after.finish = encode_by_reciprocal},
    {"Adding the zero point before rounding", COMPUTES, REAL | Y_QUANTIZED, PLAIN,
     .scored = CONVERTS, .after.finish = encode_after_zero_point},
    {"Rounding # to 16 bits", COMPUTES, X_FLOAT32 | Y_FLOAT, COMMON, .unless = Y_FLOAT32,
     .scored = CONVERTS, .variants = {TOWARD_ZERO, TIES_AWAY}, .words = directions,
     .after.finish = shorten_float},
    {"Rounding # to 16 bits", COMPUTES, Y_FLOAT, COMMON, .unless = FLOATS, .unscored = NEVER_SCORED,
     .variants = {TOWARD_ZERO}, .words = directions, .after.finish = shorten_float},
};

const fault_kind rounding_faults = {"rounding", faults, COUNT_OF(faults)};
