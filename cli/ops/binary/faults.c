#include "conform/faults/kinds.h"

#include <math.h>

static void multiply_by_reciprocal(const reference *oracle, element *work) {
    (void)oracle;
    work->real = work->terms[0][0] * (1 / work->terms[1][0]);
}

enum { FIRST = 1, SECOND, OTHER };

static const char *const winners[] = {[FIRST] = "a", [SECOND] = "b", [OTHER] = "the other input"};

static void lose_nan(const reference *oracle, element *work) {
    float a = work->terms[0][0];
    float b = work->terms[1][0];
    if (isunordered(a, b)) {
        work->real =
            variant_of(oracle) == FIRST || (variant_of(oracle) == OTHER && isnan(b)) ? a : b;
    }
}

static void flip_unordered(const reference *oracle, element *work) {
    (void)oracle;
    work->real = isunordered(work->terms[0][0], work->terms[1][0]) ? 1 - work->real : work->real;
}

static void compare_bits(const reference *oracle, element *work) {
    (void)oracle;
    if (work->terms[0][0] == 0 && work->terms[1][0] == 0) {
        work->terms[0][0] = copysignf(1, work->terms[0][0]);
        work->terms[1][0] = copysignf(1, work->terms[1][0]);
    }
}

static void shift_as_for_int8(const reference *oracle, element *work) {
    (void)oracle;
    for (size_t input = 0; input < 2; input++) {
        work->terms[input][0] = (float)wrap_to_bits((int64_t)work->terms[input][0], 12);
    }
}

static void compare_by_subtracting(const reference *oracle, element *work) {
    uint64_t difference = (uint64_t)work->operands[0].integer - (uint64_t)work->operands[1].integer;
    int bits = (int)karat_dtype_bits(oracle->call.inputs[0].dtype);
    work->operands[0].integer = wrap_to_bits((int64_t)difference, bits);
    work->operands[1].integer = 0;
}

static void saturate_integers(const reference *oracle, element *work) {
    op_id op = oracle->call.op->id;
    __int128 a = work->operands[0].integer;
    __int128 b = work->operands[1].integer;
    __int128 exact = op == OP_ADD ? a + b : op == OP_SUB ? a - b : a * b;
    work->integer = exact < INT64_MIN ? INT64_MIN : exact > INT64_MAX ? INT64_MAX : (int64_t)exact;
}

static void swap_operands(const reference *oracle, element *work) {
    (void)oracle;
    KARAT_SWAP(work->terms[0][0], work->terms[1][0]);
    KARAT_SWAP(work->operands[0], work->operands[1]);
}

static bool swap_input_scalings(planted *kernel) {
    scaling *scalings = kernel->oracle.params.input_scalings;
    KARAT_SWAP(scalings[0], scalings[1]);
    return true;
}

/* A kernel with a loop for a broadcast b swaps its inputs to use that for a. */
static bool swap_to_broadcast(planted *kernel) {
    return kernel->oracle.counts[0] < kernel->oracle.counts[1] && swap_input_scalings(kernel);
}

static const char *const names[] = {
    [OP_ADD] = "add",         [OP_SUB] = "sub",
    [OP_MINIMUM] = "minimum", [OP_MAXIMUM] = "maximum",
    [OP_LESS] = "less",       [OP_LESS_EQUAL] = "less_equal",
    [OP_GREATER] = "greater", [OP_GREATER_EQUAL] = "greater_equal",
};

static bool compute_other_op(planted *kernel) {
    bool changes = kernel->oracle.call.op->id != (op_id)kernel->variant;
    kernel->oracle.call.op = op_of(kernel->variant);
    return changes;
}

/* As C's / and % do, or the other way round for div. */
static void divide_otherwise(const reference *oracle, element *work) {
    const op_id op = oracle->call.op->id;
    const __int128 a = work->operands[0].integer;
    const __int128 b = work->operands[1].integer;
    if (oracle->params.form == FORM_REAL) {
        work->real = op == OP_FLOOR_MOD ? fmodf(work->terms[0][0], work->terms[1][0])
                                        : truncf(work->terms[0][0] / work->terms[1][0]);
    } else if (b != 0 && a % b != 0 && (a < 0) != (b < 0)) {
        work->integer = (int64_t)(op == OP_FLOOR_MOD ? a % b : a / b - (op == OP_DIV));
    }
}

static void floor_rounded_quotient(const reference *oracle, element *work) {
    const float a = work->terms[0][0];
    const float b = work->terms[1][0];
    work->real = oracle->call.op->id == OP_FLOOR_DIV ? floorf(a / b) : a - floorf(a / b) * b;
}

static void take_larger(const reference *oracle, element *work) {
    (void)oracle;
    work->real = fmaxf(work->terms[0][0], work->terms[0][0] * work->terms[1][0]);
}

static void branch_on_product(const reference *oracle, element *work) {
    (void)oracle;
    work->channel = work->integer < 0;
}

static bool compare_unscaled(planted *kernel) {
    kernel->oracle.params.input_scalings[1] = kernel->oracle.params.input_scalings[0];
    return true;
}

#define FLOORED OP_FLOOR_DIV, OP_FLOOR_MOD
#define ORDERINGS OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL
#define ORDERED OP_SUB, OP_DIV, OP_POW, OP_PRELU, FLOORED, ORDERINGS

static const fault faults[] = {
    {"Rounding the quotient toward zero, as C does,", OWN(rounding_faults, FLOORED), ANY, COMMON,
     .after.combine = divide_otherwise},
    {"Rounding the quotient down", OWN(rounding_faults, OP_DIV), INTEGER, PLAIN,
     .after.combine = divide_otherwise},
    {"Rounding the quotient to float32 before it is rounded down", OWN(accuracy_faults, FLOORED),
     FLOATS, COMMON, .after.combine = floor_rounded_quotient},
    {"Taking the larger of x and alpha x", OWN(special_value_faults, OP_PRELU), REAL, COMMON,
     .after.combine = take_larger},
    {"Copying the values above 0 without rescaling them", OWN(rounding_faults, OP_PRELU), FIXED,
     COMMON, .after.scale = copy_positive},
    {"Choosing the multiplier by the sign of the product, not of x,",
     OWN(special_value_faults, OP_PRELU), FIXED, PLAIN, .after.combine = branch_on_product},
    {"Comparing as if b had the scale of a", COMPARES, FIXED, COMMON, .kind = &rounding_faults,
     .plant = compare_unscaled},
    {"Ignoring a's zero point", FIXED_IF_ASKED, FIXED, COMMON, .except = IS_UNARY | FOLDS_TERMS,
     .kind = &zero_point_faults, .plant = ignore_offset},
    {"Multiplying by the reciprocal", OWN(accuracy_faults, OP_DIV), FLOATS, COMMON,
     .after.combine = multiply_by_reciprocal},
    {"Rounding the exponent to float32, as a fast exp or pow does,", OWN(accuracy_faults, OP_POW),
     FLOATS, PLAIN, .after.combine = round_exponent},
    {"Returning # where an input is NaN", OWN(special_value_faults, OP_MINIMUM, OP_MAXIMUM),
     X_FLOAT | Y_FLOAT, COMMON, .variants = {OTHER, SECOND, FIRST}, .words = winners,
     .after.combine = lose_nan},
    {"Negating the opposite comparison, which is wrong for NaN,", COMPARES, X_FLOAT, COMMON,
     .kind = &special_value_faults, .after.combine = flip_unordered},
    {"Comparing -0 as less than +0", COMPARES, X_FLOAT, PLAIN, .kind = &special_value_faults,
     .after.load = compare_bits},
    {"Reading -0 as +0", OWN(special_value_faults, OP_DIV, OP_POW), REAL | FLOATS, PLAIN,
     .variants = {UNSIGNED_ZERO}, .after.load = misread_inputs},
    {"Giving NaN for a negative input", OWN(special_value_faults, OP_POW), X_FLOAT | Y_FLOAT,
     COMMON, .after.combine = refuse_negative},
    {"Ignoring the input's sign", OWN(special_value_faults, OP_POW), X_FLOAT | Y_FLOAT, PLAIN,
     .after.load = ignore_sign},
    {"Shifting int16 inputs left by 20 bits, as for int8,", OWN(overflow_faults, OP_ADD, OP_SUB),
     FIXED | X_INT16, PLAIN, .after.load = shift_as_for_int8},
    {"Comparing by the sign of a difference that wraps", OWN(overflow_faults, ORDERINGS), INTEGER,
     PLAIN, .after.load = compare_by_subtracting},
    {"Saturating integers that should wrap", OWN(saturation_faults, OP_ADD, OP_SUB, OP_MUL),
     INTEGER, PLAIN, .after.combine = saturate_integers},
    {"Swapping a and b", OWN(layout_faults, ORDERED), ANY, PLAIN + 1, .plant = swap_input_scalings,
     .after.load = swap_operands},
    {"Swapping a and b when a is the one to broadcast", OWN(layout_faults, ORDERED), ANY, PLAIN,
     .plant = swap_to_broadcast, .after.load = swap_operands},
    {"Computing #", OWN(unexplained_faults, OP_ADD, OP_SUB), ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {OP_ADD, OP_SUB}, .words = names, .plant = compute_other_op},
    {"Computing #", OWN(unexplained_faults, OP_MINIMUM, OP_MAXIMUM), ANY, PLAIN,
     .unscored = NEVER_SCORED, .variants = {OP_MINIMUM, OP_MAXIMUM}, .words = names,
     .plant = compute_other_op},
    {"Computing #", OWN(unexplained_faults, ORDERINGS), ANY, PLAIN, .unscored = NEVER_SCORED,
     .variants = {ORDERINGS}, .words = names, .plant = compute_other_op},
};

static const mistake_set exemptions[] = {
    {"Rounding the scaled accumulator by adding a half", OPS(OP_SQUARED_DIFFERENCE)},
    {"Rounding the scaled accumulator to nearest (ties away", OPS(OP_SQUARED_DIFFERENCE)},
    {"Rounding the final shift to nearest (ties up)", OPS(OP_SQUARED_DIFFERENCE)},
    {"Wrapping instead of clamping at the range's lower", OPS(OP_SQUARED_DIFFERENCE)},
    {"Reading a subnormal", OPS(OP_SQUARED_DIFFERENCE)},
    {"Writing a subnormal", OPS(OP_FLOOR_DIV)},
    {0},
};

const family_faults binary_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
