/* An accumulator or a product that is too narrow. */
#include "conform/faults/kinds.h"

#include <math.h>

static int64_t saturate_to_bits(int64_t value, int bits) {
    int64_t highest = ((int64_t)1 << (bits - 1)) - 1;
    return clamp_integer(value, -highest - 1, highest);
}

static int64_t product(const reference *oracle, const element *work, size_t k) {
    bool has_factor = oracle->call.input_count > 1;
    return (int64_t)work->terms[0][k] * (has_factor ? (int64_t)work->terms[1][k] : 1);
}

/* The accumulator before the bias is added. */
static int64_t bare_sum(const reference *oracle, const element *work) {
    int64_t sum = 0;
    for (size_t k = 0; k < work->count; k++) {
        sum += product(oracle, work, k);
    }
    return sum;
}

static void finish_sum(const reference *oracle, element *work, int64_t sum) {
    work->integer = wrap_to_bits((int64_t)((uint64_t)sum + (uint64_t)work->bias.integer),
                                 accumulator_bits(oracle));
}

void wrap_sum(const reference *oracle, element *work) {
    work->integer = wrap_to_bits(work->integer, variant_of(oracle));
}

static void wrap_bare_sum(const reference *oracle, element *work) {
    finish_sum(oracle, work, wrap_to_bits(bare_sum(oracle, work), variant_of(oracle)));
}

static void wrap_stored_sum(const reference *oracle, element *work) {
    int64_t offsets = oracle->params.input_offsets[0] * (int64_t)work->count;
    work->integer = wrap_to_bits(bare_sum(oracle, work) - offsets, variant_of(oracle)) + offsets;
}

void wrap_unsigned_sum(const reference *oracle, element *work) {
    work->integer &= ((int64_t)1 << variant_of(oracle)) - 1;
}

static void saturate_sum(const reference *oracle, element *work) {
    work->integer = saturate_to_bits(work->integer, variant_of(oracle));
}

static void saturate_each_step(const reference *oracle, element *work) {
    int64_t sum = 0;
    for (size_t k = 0; k < work->count; k++) {
        sum = saturate_to_bits(sum + product(oracle, work, k), variant_of(oracle));
    }
    finish_sum(oracle, work, sum);
}

/* The sum of each block of products is narrowed to 16 bits. */
static void sum_blocks(const reference *oracle, element *work, size_t width,
                       int64_t (*narrow)(int64_t value, int bits)) {
    int64_t sum = 0;
    int64_t block = 0;
    for (size_t k = 0; k < work->count; k++) {
        block += product(oracle, work, k);
        if ((k + 1) % width == 0 || k + 1 == work->count) {
            sum += narrow(block, 16);
            block = 0;
        }
    }
    finish_sum(oracle, work, sum);
}

static void wrap_blocks(const reference *oracle, element *work) {
    sum_blocks(oracle, work, (size_t)variant_of(oracle), wrap_to_bits);
}

static void saturate_taps(const reference *oracle, element *work) {
    sum_blocks(oracle, work, run_length(oracle, work), saturate_to_bits);
}

static void wrap_lanes(const reference *oracle, element *work) {
    size_t lanes = (size_t)variant_of(oracle);
    size_t whole = work->count - work->count % lanes;
    int64_t sum = bare_sum(oracle, work);
    for (size_t lane = 0; lane < lanes; lane++) {
        int64_t part = 0;
        for (size_t k = lane; k < whole; k += lanes) {
            part += product(oracle, work, k);
        }
        sum += wrap_to_bits(part, 16) - part;
    }
    finish_sum(oracle, work, sum);
}

static void saturate_pairs(const reference *oracle, element *work) {
    sum_blocks(oracle, work, 2, saturate_to_bits);
}

enum { WITHIN_TAPS = 1, ACROSS_TAPS, ZERO_PADDING, SHIFTED_PADDING };

/* The byte that PMADDUBSW gets for a term. */
static int64_t unsigned_input(const reference *oracle, const element *work, size_t k) {
    int64_t shift = oracle->call.inputs[0].dtype == KARAT_INT8 ? 128 : 0;
    if (work->at[0][k] == NOWHERE && variant_of(oracle) >= ZERO_PADDING) {
        return variant_of(oracle) == ZERO_PADDING ? 0 : shift;
    }
    return (int64_t)work->terms[0][k] - oracle->params.input_offsets[0] + shift;
}

static void saturate_unsigned_pairs(const reference *oracle, element *work) {
    size_t run = variant_of(oracle) == ACROSS_TAPS ? work->count : run_length(oracle, work);
    int64_t sum = bare_sum(oracle, work);
    for (size_t k = 0; k + 1 < work->count; k++) {
        if (k % run % 2 == 0 && k % run + 1 < run) {
            int64_t pair = unsigned_input(oracle, work, k) * (int64_t)work->terms[1][k] +
                           unsigned_input(oracle, work, k + 1) * (int64_t)work->terms[1][k + 1];
            sum += saturate_to_bits(pair, 16) - pair;
        }
    }
    finish_sum(oracle, work, sum);
}

static void halve_weights(const reference *oracle, element *work) {
    (void)oracle;
    for (size_t k = 0; k < work->count; k++) {
        work->terms[1][k] = 2 * rintf(work->terms[1][k] / 2);
    }
}

static void wrap_offset_inputs(const reference *oracle, element *work) {
    for (size_t input = 0; input < (call_has(&oracle->call, IS_BINARY) ? 2 : 1); input++) {
        for (size_t k = 0; k < work->count; k++) {
            work->terms[input][k] = (float)wrap_to_bits((int64_t)work->terms[input][k], 8);
        }
    }
}

static void read_as_unsigned(const reference *oracle, element *work) {
    for (size_t k = 0; k < work->count; k++) {
        size_t at = work->at[0][k];
        if (at < oracle->counts[0] && tensor_get_integer(&oracle->call.inputs[0], at) < 0) {
            work->terms[0][k] += 256;
        }
    }
}

static void decode_in_8_bits(const reference *oracle, element *work) {
    const karat_tensor *x = &oracle->call.inputs[0];
    size_t at = work->at[0][0];
    int64_t steps = wrap_to_bits(tensor_get_integer(x, at) - tensor_zero_point_at(x, at), 8);
    work->terms[0][0] = (float)steps * tensor_scale_at(x, at);
}

static void wrap_bias(const reference *oracle, element *work) {
    work->bias.integer = wrap_to_bits(work->bias.integer, variant_of(oracle));
}

static void sum_in_float32(const reference *oracle, element *work) {
    float sum = (float)work->bias.integer;
    for (size_t k = 0; k < work->count; k++) {
        sum += (float)product(oracle, work, k);
    }
    work->integer = wrap_to_bits((int64_t)fminf(sum, 0x1p62F), accumulator_bits(oracle));
}

static void wrap_scaled(const reference *oracle, element *work) {
    work->scaled.integer = wrap_to_bits(work->scaled.integer, variant_of(oracle));
}

static void wrap_left_shift(const reference *oracle, element *work) {
    scaling how = *element_scaling(oracle, work);
    int left = (int)clamp_integer(how.shift, 0, 31);
    how.shift -= left;
    work->scaled.integer =
        scaling_apply(&how, wrap_to_bits(work->integer * ((int64_t)1 << left), 32));
}

static void wrap_scaling_product(const reference *oracle, element *work) {
    const scaling *how = element_scaling(oracle, work);
    int64_t low = wrap_to_bits((int64_t)((uint64_t)work->integer * (uint64_t)how->multiplier), 32);
    work->scaled.integer = rounded_shift(low, (int)clamp_integer(31 - how->shift, 0, 62));
}

static void wrap_integers(const reference *oracle, element *work) {
    (void)oracle;
    for (size_t input = 0; input < 2; input++) {
        work->operands[input].integer = wrap_to_bits(work->operands[input].integer, 32);
    }
}

static void integers_through_floats(const reference *oracle, element *work) {
    const karat_tensor whole = {.dtype = oracle->call.inputs[0].dtype};
    for (size_t input = 0; input < 2; input++) {
        int64_t *value = &work->operands[input].integer;
        double real = (double)*value;
        *value = variant_of(oracle) == 32 ? encode_steps(&whole, 0, (float)*value)
                 : real < 0x1p63          ? (int64_t)real
                                          : INT64_MAX;
    }
}

static const fault faults[] = {
    {"An accumulator of # bits", MULTIPLIES | AVERAGES, FIXED, COMMON, .variants = {16},
     .after.combine = wrap_sum},
    {"An accumulator of # bits", HAS_WEIGHTS, FIXED, PLAIN, .scored = IS_GEMM, .variants = {24},
     .after.combine = wrap_sum},
    {"An accumulator of # bits", HAS_WEIGHTS, WIDE, COMMON, .variants = {32},
     .after.combine = wrap_sum},
    {"An accumulator of # bits", AVERAGES, FIXED, PLAIN, .except = REDUCES_AXES, .variants = {8},
     .after.combine = wrap_sum},
    {"An unsigned accumulator of # bits", AVERAGES, FIXED | X_UINT8, PLAIN, .except = REDUCES_AXES,
     .unscored = NEVER_SCORED, .variants = {16, 8}, .after.combine = wrap_unsigned_sum},
    {"Adding up the products in # bits, before the bias,", HAS_WEIGHTS, FIXED, COMMON,
     .variants = {16}, .after.combine = wrap_bare_sum},
    {"Adding up the products in # bits, before the bias,", HAS_WEIGHTS, WIDE, COMMON,
     .variants = {32}, .after.combine = wrap_bare_sum},
    {"Adding up the stored values in # bits", AVERAGES, FIXED, COMMON, .except = IS_POOL,
     .variants = {16}, .after.combine = wrap_stored_sum},
    {"Saturating the accumulator to # bits", MULTIPLIES | AVERAGES, FIXED, PLAIN, .variants = {16},
     .after.combine = saturate_sum},
    {"Saturating the accumulator to # bits", HAS_WEIGHTS, WIDE, PLAIN, .variants = {32},
     .after.combine = saturate_sum},
    {"An accumulator that saturates at # bits", HAS_WEIGHTS | AVERAGES, FIXED, PLAIN,
     .variants = {16}, .after.combine = saturate_each_step},
    {"An accumulator that saturates at # bits", HAS_WEIGHTS, WIDE, PLAIN, .variants = {32},
     .after.combine = saturate_each_step},
    {"Holding each product in 16 bits", HAS_WEIGHTS, FIXED, COMMON, .unless = X_INT8,
     .variants = {1}, .after.combine = wrap_blocks},
    {"Adding up each # products in 16 bits", HAS_WEIGHTS, FIXED, PLAIN, .variants = {2, 4, 8, 16},
     .after.combine = wrap_blocks},
    {"Saturating the sum over the input channels to 16 bits", HAS_WEIGHTS, FIXED, PLAIN,
     .unscored = NEVER_SCORED, .after.combine = saturate_taps},
    {"Adding up in # lanes of 16 bits", HAS_WEIGHTS | AVERAGES, FIXED, PLAIN, .scored = IS_GEMM,
     .variants = {8, 4, 16, 2}, .after.combine = wrap_lanes},
    {"Saturating the sum of each pair of products to 16 bits", HAS_WEIGHTS, FIXED, PLAIN,
     .after.combine = saturate_pairs},
    {"Saturating the sum of each pair of uint8 by int8 products to 16 bits, as PMADDUBSW does,",
     HAS_WEIGHTS, FIXED | B_INT8, COMMON, .unless = X_INT16, .scored = IS_GEMM,
     .variants = {WITHIN_TAPS, ACROSS_TAPS, ZERO_PADDING, SHIFTED_PADDING},
     .after.combine = saturate_unsigned_pairs},
    {"Halving the weights, to keep pairs of products within 16 bits,", HAS_WEIGHTS, FIXED | B_INT8,
     PLAIN, .after.load = halve_weights},
    {"Holding an input minus its zero point in 8 bits", RESCALES, FIXED, COMMON, .unless = X_INT16,
     .after.load = wrap_offset_inputs},
    {"Holding the input minus its zero point in 8 bits", IS_UNARY, REAL | X_QUANTIZED | X_INT8,
     COMMON, .unscored = NEVER_SCORED, .after.load = decode_in_8_bits},
    {"Reading the int8 input as unsigned, as a plain char is on Arm,", RESCALES | IS_POOL,
     FIXED | X_INT8, PLAIN, .unscored = NEVER_SCORED, .after.load = read_as_unsigned},
    {"Holding the bias in # bits", HAS_WEIGHTS, FIXED, PLAIN, .variants = {16},
     .after.load = wrap_bias},
    {"Holding the bias in # bits", HAS_WEIGHTS, WIDE, PLAIN, .scored = IS_GEMM, .variants = {32},
     .after.load = wrap_bias},
    {"Adding up integer products in float32", HAS_WEIGHTS, FIXED, RARE, .unscored = NEVER_SCORED,
     .after.combine = sum_in_float32},
    {"Holding the scaled accumulator in # bits before the clamp", RESCALES, FIXED, PLAIN,
     .unless = Y_INT16, .scored = IS_GEMM, .variants = {16}, .after.scale = wrap_scaled},
    {"Letting the accumulator wrap as it is shifted left", HAS_WEIGHTS, ROUNDS_TWICE, PLAIN,
     .unscored = NEVER_SCORED, .after.scale = wrap_left_shift},
    {"Multiplying by the multiplier in 32 bits", RESCALES, FIXED, RARE,
     .after.scale = wrap_scaling_product},
    {"Holding int64 values in 32 bits", IS_ELEMENTWISE, INTEGER | X_INT64, COMMON,
     .after.load = wrap_integers},
    {"Passing integers through float#", IS_ELEMENTWISE, INTEGER, COMMON, .unscored = CONVERTS,
     .variants = {32}, .after.load = integers_through_floats},
    {"Passing integers through float#", IS_ELEMENTWISE, INTEGER | X_INT64, COMMON,
     .unscored = CONVERTS, .variants = {64}, .after.load = integers_through_floats},
};

const fault_kind overflow_faults = {"overflow", faults, COUNT_OF(faults)};
