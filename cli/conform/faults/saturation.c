/* Wrapping instead of clamping, activations ignored, and limits that are off. */
#include "conform/faults/kinds.h"

#include <math.h>

const char *const range_ends[] = {
    [BELOW] = "lower end", [ABOVE] = "upper end", [EITHER] = "two ends"};

static int64_t wrapped(const karat_tensor *output, int64_t value) {
    int64_t lowest = karat_dtype_lowest(output->dtype);
    int bits = (int)karat_dtype_bits(output->dtype);
    return lowest < 0 ? wrap_to_bits(value, bits) : value & karat_dtype_highest(output->dtype);
}

/* A result in the output's steps, rounded but with neither zero point nor clamp. */
static int64_t unclamped_steps(const reference *oracle, const element *work) {
    if (oracle->params.form != FORM_REAL) {
        return work->scaled.integer;
    }
    float steps =
        roundf((float)work->scaled.real / tensor_scale_at(&oracle->call.output, work->index));
    return isnan(steps) ? 0 : (int64_t)fminf(fmaxf(steps, -0x1p62F), 0x1p62F);
}

static int64_t unclamped(const reference *oracle, const element *work) {
    int64_t zero_point = oracle->params.form == FORM_FIXED
                             ? oracle->params.output_offset
                             : tensor_zero_point_at(&oracle->call.output, work->index);
    return unclamped_steps(oracle, work) + zero_point;
}

static void skip_clamp(const reference *oracle, element *work) {
    const int64_t value = unclamped(oracle, work);
    const int end = value < work->stored.integer ? BELOW : ABOVE;
    if (value != work->stored.integer && (variant_of(oracle) & end) != 0) {
        work->stored.integer = wrapped(&oracle->call.output, value);
    }
}

/* The activation is applied, but not the dtype's own limits. */
static void activate_and_wrap(const reference *oracle, element *work) {
    int64_t value = unclamped(oracle, work);
    float limit = value < work->stored.integer ? oracle->params.real_min : oracle->params.real_max;
    if (isinf(limit)) {
        work->stored.integer = wrapped(&oracle->call.output, value);
    }
}

static void wrap_then_clamp(const reference *oracle, element *work) {
    work->stored.integer =
        clamp_integer(wrapped(&oracle->call.output, unclamped(oracle, work)),
                      oracle->params.activation_min, oracle->params.activation_max);
}

static void clamp_before_zero_point(const reference *oracle, element *work) {
    const karat_tensor *output = &oracle->call.output;
    int64_t steps = clamp_integer(unclamped_steps(oracle, work), oracle->params.activation_min,
                                  oracle->params.activation_max);
    work->stored.integer = wrapped(output, steps + oracle->params.output_offset);
}

static void narrow_before_zero_point(const reference *oracle, element *work) {
    karat_dtype dtype = oracle->call.output.dtype;
    int64_t steps = clamp_integer(unclamped_steps(oracle, work), karat_dtype_lowest(dtype),
                                  karat_dtype_highest(dtype));
    work->stored.integer =
        clamp_integer(steps + oracle->params.output_offset, oracle->params.activation_min,
                      oracle->params.activation_max);
}

static void stop_one_short(const reference *oracle, element *work) {
    karat_dtype dtype = oracle->call.output.dtype;
    work->stored.integer = clamp_integer(
        work->stored.integer, karat_dtype_lowest(dtype) + (variant_of(oracle) == BELOW),
        karat_dtype_highest(dtype) - (variant_of(oracle) == ABOVE));
}

static void clamp_to_int8(const reference *oracle, element *work) {
    (void)oracle;
    work->stored.integer = clamp_integer(work->stored.integer, INT8_MIN, INT8_MAX);
}

static void clamp_to_uint8(const reference *oracle, element *work) {
    work->stored.integer = wrap_to_bits(clamp_integer(unclamped(oracle, work), 0, UINT8_MAX), 8);
}

bool lift_limits(planted *kernel) {
    op_call *call = &kernel->oracle.call;
    resolved *params = &kernel->oracle.params;
    bool changes = false;
    if ((kernel->variant & BELOW) != 0) {
        changes |= isfinite(params->real_min);
        params->real_min = -INFINITY;
        params->activation_min =
            (int32_t)clamp_integer(karat_dtype_lowest(call->output.dtype), INT32_MIN, 0);
        params->integer_min = INT64_MIN;
    }
    if ((kernel->variant & ABOVE) != 0) {
        changes |= isfinite(params->real_max);
        params->real_max = INFINITY;
        params->activation_max =
            (int32_t)clamp_integer(karat_dtype_highest(call->output.dtype), 0, INT32_MAX);
        params->integer_max = INT64_MAX;
    }
    return changes;
}

static const char *const activations[] = {
    [KARAT_ACTIVATION_RELU] = "relu",
    [KARAT_ACTIVATION_RELU6] = "relu6",
};

static bool use_activation(planted *kernel) {
    op_params *params = &kernel->oracle.call.params;
    bool changes = params->activation != kernel->variant;
    params->activation = kernel->variant;
    resolve_again(kernel);
    return changes;
}

static bool leave_limit_unscaled(planted *kernel) {
    resolved *params = &kernel->oracle.params;
    int32_t zero_point = kernel->variant * kernel->oracle.call.output.quantization.zero_point;
    if (isinf(params->real_max)) {
        return false;
    }
    params->activation_max = (int32_t)params->real_max + zero_point;
    params->activation_min = (int32_t)params->real_min + zero_point;
    return true;
}

static void start_maximum_at_zero(const reference *oracle, element *work) {
    (void)oracle;
    work->terms[0][work->count++] = 0;
}

static const fault faults[] = {
    {"Wrapping instead of clamping at the range's #", RESCALES, FIXED, COMMON, .unscored = AVERAGES,
     .variants = {EITHER, ABOVE, BELOW}, .words = range_ends, .after.finish = skip_clamp},
    {"Letting a probability of 1 wrap", NORMALIZES_ROWS, FIXED, COMMON, .variants = {ABOVE},
     .after.finish = skip_clamp},
    {"Wrapping instead of clamping at the range's #", COMPUTES, Y_INTEGER, COMMON,
     .unless = FIXED | Y_INT64, .scored = CONVERTS, .variants = {EITHER, ABOVE, BELOW},
     .words = range_ends, .after.finish = skip_clamp},
    {"Wrapping what the activation does not clamp", RESCALES | NORMALIZES_ROWS, Y_QUANTIZED, COMMON,
     .scored = HAS_ACTIVATION | AVERAGES, .unless = REAL, .after.finish = activate_and_wrap},
    {"Narrowing to the output's type before the clamp", HAS_ACTIVATION, FIXED, COMMON,
     .except = IS_POOL, .after.finish = wrap_then_clamp},
    {"Clamping before the zero point is added", RESCALES, FIXED, PLAIN, .unless = Y_INT16,
     .after.finish = clamp_before_zero_point},
    {"Saturating to the output's type before the zero point is added", RESCALES, FIXED, PLAIN,
     .unless = Y_INT16, .after.finish = narrow_before_zero_point},
    {"Clamping before the zero point is added", COMPUTES, REAL | Y_QUANTIZED, PLAIN,
     .unscored = NEVER_SCORED, .after.finish = clamp_before_zero_point},
    {"Saturating to the output's type before the zero point is added", COMPUTES, REAL | Y_QUANTIZED,
     PLAIN, .unscored = NEVER_SCORED, .after.finish = narrow_before_zero_point},
    {"Stopping one short of the range's #, as with a floor of -127,", COMPUTES, FIXED, COMMON,
     .variants = {BELOW}, .words = range_ends, .after.finish = stop_one_short},
    {"Stopping one short of the range's #", COMPUTES, FIXED, PLAIN, .variants = {ABOVE},
     .words = range_ends, .after.finish = stop_one_short},
    {"Stopping one short of the range's #", COMPUTES, REAL | Y_QUANTIZED, COMMON,
     .scored = CONVERTS, .variants = {BELOW, ABOVE}, .words = range_ends,
     .after.finish = stop_one_short},
    {"Clamping to the range of int8", COMPUTES, Y_QUANTIZED, PLAIN, .unless = Y_INT8 | REAL,
     .after.finish = clamp_to_int8},
    {"Clamping to the range of uint8", RESCALES, Y_INT8, PLAIN, .unscored = NEVER_SCORED,
     .after.finish = clamp_to_uint8},
    {"Ignoring the activation", HAS_ACTIVATION, ANY, COMMON, .variants = {EITHER},
     .plant = lift_limits},
    {"Ignoring the activation's #", HAS_ACTIVATION, ANY, COMMON, .variants = {ABOVE, BELOW},
     .words = range_ends, .plant = lift_limits},
    {"Applying # whatever the activation is", HAS_ACTIVATION, ANY, PLAIN,
     .variants = {KARAT_ACTIVATION_RELU, KARAT_ACTIVATION_RELU6}, .words = activations,
     .plant = use_activation},
    {"Clamping to the activation's limits without dividing them by the scale", HAS_ACTIVATION,
     FIXED, PLAIN, .variants = {0, 1}, .plant = leave_limit_unscaled},
    {"Starting the maximum at 0", TAKES_EXTREME, ANY, PLAIN, .unless = X_UINT8,
     .after.load = start_maximum_at_zero},
};

const fault_kind saturation_faults = {"saturation", faults, COUNT_OF(faults)};
