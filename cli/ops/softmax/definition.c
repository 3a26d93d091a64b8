/* The softmaxes. docs/rounding.md describes their fixed forms. */
#include "ops/fixed_math.h"
#include "ops/pieces.h"
#include "ops/softmax/terms.h"

#include <float.h>
#include <math.h>

/* What turns a difference from the row's maximum into Q5.26. */
static double softmax_factor(const op_call *call) {
    return (double)call->params.beta * call->inputs[0].quantization.scale * 0x1p26;
}

static void resolve_fixed(const op_call *call, resolved *result) {
    const karat_requantize rule = call->params.requantize;
    scaling *how = &result->scalings[0];
    if (call->inputs[0].dtype == KARAT_INT16) {
        *how = scaling_of(
            (double)call->params.beta * call->inputs[0].quantization.scale / (10.0 / 65535), rule);
        return;
    }
    const double cap = rule == KARAT_REQUANTIZE_SINGLE_ROUNDING ? 0x1p30 - 1 : 0x1p31 - 1;
    *how = scaling_of(fmin(softmax_factor(call), cap), rule);
    how->too_large = false; /* diff_min keeps the products in range */
    result->diff_min = -(int32_t)fmin(floor(ldexp(31, 26 - how->shift)), INT32_MAX);
}

/* From int8, the multiplier must be above 1. */
static bool is_steep(const op_call *call) {
    const scaling how = scaling_of(fmax(softmax_factor(call), 0), call->params.requantize);
    return how.too_large || ldexp(how.multiplier, how.shift - 31) > 1;
}

/* The one quantization of softmax whose fixed form need not be asked for. */
static bool is_usual(const op_call *call) {
    const karat_quantization *y = &call->output.quantization;
    return !call_has(call, FIXED_IF_ASKED) && call_is_all(call, KARAT_INT8) &&
           y->scale == 0x1p-8F && y->zero_point == -128;
}

static op_form form(const op_call *call, op_form usual) {
    const bool has_rule = call->params.requantize <= KARAT_REQUANTIZE_SINGLE_ROUNDING;
    return asks_for_integers(call) || (is_usual(call) && (is_steep(call) || !has_rule)) ? usual
                                                                                        : FORM_REAL;
}

static karat_status check(const op_call *call) {
    const karat_tensor *y = &call->output;
    REQUIRE(check_rule(call));
    if (!call_is_fixed(call)) {
        return KARAT_OK;
    }
    const bool takes_log = call->op->id == OP_LOG_SOFTMAX;
    if (call_is_all(call, KARAT_INT16) && !takes_log) {
        return is_quantized_as(y, 0x1p-15F, 0) && call->params.beta >= 0 ? KARAT_OK
                                                                         : KARAT_ERROR_INTEGER_FORM;
    }
    const bool known = takes_log ? y->dtype == KARAT_INT8 && is_quantized_as(y, 0x1p-4F, 127)
                                 : is_usual(call) || is_quantized_as(y, 0x1p-16F, INT16_MIN);
    return call->inputs[0].dtype != KARAT_INT8 || !known ? KARAT_ERROR_INTEGER_FORM
           : is_steep(call)                              ? KARAT_OK
                                                         : KARAT_ERROR_MULTIPLIER;
}

static bool reads_int16(const reference *oracle) {
    return oracle->call.inputs[0].dtype == KARAT_INT16;
}

static float exp_from_minus_10(int half_steps) {
    return (float)portable_exp(half_steps * 10.0 / 1024 - 10);
}

static float reciprocal_from_1(int half_steps) {
    return 1 / (1 + (float)half_steps / 1024);
}

/* In Q0.15: the function at a step, less half of what a chord to the next misses at its middle. */
static int64_t knot(float (*function)(int half_steps), int step) {
    const float own = roundf(function(2 * step) * 0x1p15F);
    const float chord = roundf((own + function(2 * step + 2) * 0x1p15F) / 2);
    const float miss = step < 512 ? chord - roundf(function(2 * step + 1) * 0x1p15F) : 0;
    return (int64_t)fminf(own - roundf(miss / 2), INT16_MAX);
}

/* `place` is cut to 0 to 65535, over the function's 512 steps. */
static int32_t interpolated(float (*function)(int half_steps), int64_t place) {
    const int cut = (int)clamp_integer(place, 0, 65535);
    const int64_t past = cut % 128;
    return (int32_t)rounded_shift(
        knot(function, cut / 128) * (128 - past) + knot(function, cut / 128 + 1) * past, 7);
}

/* Q0.15 from int16, and Q0.31 from int8. */
static int32_t exponential(const reference *oracle, float value, float pivot) {
    const int64_t difference = (int64_t)value - (int64_t)pivot;
    const int32_t scaled = scaling_apply(&oracle->params.scalings[0], difference);
    if (reads_int16(oracle)) {
        return interpolated(exp_from_minus_10, (int64_t)scaled + 65535);
    }
    return difference < oracle->params.diff_min ? 0 : fixed_exp(scaled, 26);
}

/* What an element adds to its row's sum. */
static int64_t fixed_summand(const reference *oracle, float value, float pivot) {
    return rounded_shift(exponential(oracle, value, pivot), reads_int16(oracle) ? 0 : 12);
}

static int64_t logarithm_of_share(const reference *oracle, float value, float pivot, int64_t sum) {
    const int64_t difference = (int64_t)value - (int64_t)pivot;
    const int64_t exponent = scaling_apply(&oracle->params.scalings[0], difference);
    return difference < oracle->params.diff_min
               ? -256
               : rounded_shift(exponent - fixed_log((uint64_t)sum), 22);
}

/* The output before its zero point. */
static int64_t fixed_result(const reference *oracle, float value, float pivot, int64_t sum) {
    /* Only a planted fault, by leaving the pivot out, makes a sum so small. */
    if (sum < (reads_int16(oracle) ? 1 : 1 << 19)) {
        return 0;
    }
    if (oracle->call.op->id == OP_LOG_SOFTMAX) {
        return logarithm_of_share(oracle, value, pivot, sum);
    }
    const int32_t own = exponential(oracle, value, pivot);
    const int power = highest_bit((uint64_t)sum);
    if (reads_int16(oracle)) {
        const int64_t fraction = rounded_shift(sum << 16, power) - 65536;
        return rounded_shift((int64_t)own * interpolated(reciprocal_from_1, fraction), power);
    }
    const int32_t share = rounded_high_product(fixed_reciprocal((uint64_t)sum), own);
    return rounded_shift(share, power + 12 - (int)karat_dtype_bits(oracle->call.output.dtype));
}

double softmax_exponent(const reference *oracle, float value, float pivot) {
    return ((double)value - pivot) * oracle->call.params.beta;
}

void softmax_sum(const reference *oracle, element *work) {
    work->real = 0;
    work->integer = 0;
    for (size_t k = 0; k < work->count; k++) {
        float value = work->terms[0][k];
        if (oracle->params.form == FORM_FIXED) {
            work->integer += fixed_summand(oracle, value, work->pivot);
        } else {
            work->real += portable_exp(softmax_exponent(oracle, value, work->pivot));
        }
    }
}

static void combine(const reference *oracle, element *work) {
    bool lowest = oracle->call.params.beta < 0;
    work->pivot = work->count > 0 ? work->terms[0][0] : 0;
    for (size_t k = 1; k < work->count; k++) {
        work->pivot = (lowest ? fminf : fmaxf)(work->pivot, work->terms[0][k]);
    }
    softmax_sum(oracle, work);
}

float softmax_input(const reference *oracle, const element *work) {
    return work->terms[0][work->index % oracle->params.depth];
}

static void scale_real(const reference *oracle, element *work) {
    const double exponent = softmax_exponent(oracle, softmax_input(oracle, work), work->pivot);
    work->scaled.real = oracle->call.op->id == OP_SOFTMAX ? portable_exp(exponent) / work->real
                                                          : exponent - portable_log(work->real);
}

static void scale_fixed(const reference *oracle, element *work) {
    work->scaled.integer =
        fixed_result(oracle, softmax_input(oracle, work), work->pivot, work->integer);
}

/* What a kernel's exponent loses if beta comes before the subtraction, or the scale after it. */
static double rounding_before_subtracting(const op_call *call, float value) {
    const double product = (double)value * call->params.beta;
    const double of_scale = karat_tensor_is_quantized(&call->inputs[0]) ? FLOAT32_UNIT : 0;
    return fmin(fabs(product - (float)product), FLOAT32_UNIT * fabs(product)) +
           of_scale * fabs(product);
}

/* Relative to the pivot's exponential, whose own error cancels in the quotient. */
static double exponential_error(const reference *oracle, float value, float pivot) {
    double error = 3 * FLOAT32_UNIT * fabs(softmax_exponent(oracle, value, pivot));
    if (value != pivot) {
        error += rounding_before_subtracting(&oracle->call, value) +
                 rounding_before_subtracting(&oracle->call, pivot);
    }
    return portable_exp(fmin(error, 64)) - 1 + 2 * ELEMENTARY_ULPS * FLOAT32_UNIT;
}

/* Of the row's sum, relative. */
static double row_error(const reference *oracle, const element *work) {
    double error = (double)work->count * FLOAT32_UNIT;
    for (size_t k = 0; k < work->count; k++) {
        float value = work->terms[0][k];
        double share = portable_exp(softmax_exponent(oracle, value, work->pivot)) / work->real;
        error += share > 0 ? share * exponential_error(oracle, value, work->pivot) : 0;
    }
    return error;
}

static double error(const reference *oracle, const element *work, double *of_row) {
    *of_row = isnan(*of_row) ? row_error(oracle, work) : *of_row;
    const double result = fabs(work->scaled.real);
    if (oracle->call.op->id == OP_SOFTMAX) {
        double own = exponential_error(oracle, softmax_input(oracle, work), work->pivot);
        return fmin(result * (own + *of_row + 3 * FLOAT32_UNIT) * (1 + *of_row) + FLT_MIN, 1);
    }

    /* x - (pivot + log(sum)) rounds at the size of the pivot. */
    const double logarithm = portable_log(work->real);
    return *of_row + FLOAT32_UNIT * ((2 * ELEMENTARY_ULPS + 1) * logarithm + 3 * result +
                                     2 * fabsf(work->pivot));
}

static void list_arithmetic(field_list *list) {
    if (list->values.form == FORM_FIXED && list->call->inputs[0].dtype == KARAT_INT8) {
        add_integer(list, "diff_min", list->values.diff_min);
    }
}

const definition softmax_definition = {
    .measure = measure_rows,
    .check = check,
    .form = form,
    .resolve_fixed = resolve_fixed,
    .locate = locate_row,
    .steps[FORM_REAL] = {.combine = combine, .scale = scale_real},
    .steps[FORM_FIXED] = {.combine = combine, .scale = scale_fixed},
    .error = error,
    .list_arithmetic = list_arithmetic,
};
