#include "conform/faults/kinds.h"
#include "ops/binary/compare.h"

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
    combine_terms(oracle, work);
    if (isunordered(a, b)) {
        work->real =
            variant_of(oracle) == FIRST || (variant_of(oracle) == OTHER && isnan(b)) ? a : b;
    }
}

static void flip_unordered(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->real = isunordered(work->terms[0][0], work->terms[1][0]) ? 1 - work->real : work->real;
}

static void compare_bits(const reference *oracle, element *work) {
    float a = work->terms[0][0];
    float b = work->terms[1][0];
    combine_terms(oracle, work);
    if (a == 0 && b == 0) {
        work->real = comparison_holds(oracle->call.op->id, !signbit(a) - !signbit(b));
    }
}

static void shift_as_for_int8(const reference *oracle, element *work) {
    load_terms(oracle, work);
    for (size_t input = 0; input < 2; input++) {
        work->terms[input][0] = (float)wrap_to_bits((int64_t)work->terms[input][0], 12);
    }
}

static void compare_by_subtracting(const reference *oracle, element *work) {
    uint64_t difference = (uint64_t)work->cells[0].integer - (uint64_t)work->cells[1].integer;
    int bits = (int)karat_dtype_bits(oracle->call.inputs[0].dtype);
    work->cells[0].integer = wrap_to_bits((int64_t)difference, bits);
    work->cells[1].integer = 0;
    combine_terms(oracle, work);
}

static void saturate_integers(const reference *oracle, element *work) {
    op_id op = oracle->call.op->id;
    __int128 a = work->cells[0].integer;
    __int128 b = work->cells[1].integer;
    __int128 exact = op == OP_ADD ? a + b : op == OP_SUB ? a - b : a * b;
    work->integer = exact < INT64_MIN ? INT64_MIN : exact > INT64_MAX ? INT64_MAX : (int64_t)exact;
}

static void swap_operands(const reference *oracle, element *work) {
    load_terms(oracle, work);
    KARAT_SWAP(work->terms[0][0], work->terms[1][0]);
    KARAT_SWAP(work->cells[0], work->cells[1]);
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
    const __int128 a = work->cells[0].integer;
    const __int128 b = work->cells[1].integer;
    combine_terms(oracle, work);
    if (oracle->params.form == FORM_REAL) {
        const float *terms[] = {work->terms[0], work->terms[1]};
        work->real =
            op == OP_FLOOR_MOD ? fmodf(*terms[0], *terms[1]) : truncf(*terms[0] / *terms[1]);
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

static void copy_positive(const reference *oracle, element *work) {
    scale_result(oracle, work);
    work->scaled.integer = work->terms[0][0] >= 0 ? work->integer : work->scaled.integer;
}

static void branch_on_product(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->channel = work->integer < 0;
}

static bool compare_unscaled(planted *kernel) {
    kernel->oracle.params.input_scalings[1] = kernel->oracle.params.input_scalings[0];
    return true;
}

static bool ignore_first_zero_point(planted *kernel) {
    kernel->oracle.params.input_offsets[0] = 0;
    return true;
}

#define FLOORED OP_FLOOR_DIV, OP_FLOOR_MOD
#define ORDERINGS OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL
#define ORDERED OP_SUB, OP_DIV, OP_POW, OP_PRELU, FLOORED, ORDERINGS

static const fault faults[] = {
    {"Rounding the quotient toward zero, as C does,", EVERY_OP, ANY, COMMON,
     OWN(rounding_faults, FLOORED), .steps.combine = divide_otherwise},
    {"Rounding the quotient down", EVERY_OP, INTEGER, PLAIN, OWN(rounding_faults, OP_DIV),
     .steps.combine = divide_otherwise},
    {"Rounding the quotient to float32 before it is rounded down", EVERY_OP, FLOATS, COMMON,
     OWN(accuracy_faults, FLOORED), .steps.combine = floor_rounded_quotient},
    {"Taking the larger of x and alpha x", EVERY_OP, REAL, COMMON,
     OWN(special_value_faults, OP_PRELU), .steps.combine = take_larger},
    {"Copying the values above 0 without rescaling them", EVERY_OP, FIXED, COMMON,
     OWN(rounding_faults, OP_PRELU), .steps.scale = copy_positive},
    {"Choosing the multiplier by the sign of the product, not of x,", EVERY_OP, FIXED, PLAIN,
     OWN(special_value_faults, OP_PRELU), .steps.combine = branch_on_product},
    {"Comparing as if b had the scale of a", COMPARES, FIXED, COMMON, .kind = &rounding_faults,
     .plant = compare_unscaled},
    {"Ignoring a's zero point", FIXED_IF_ASKED, FIXED, COMMON, .except = IS_UNARY | FOLDS_TERMS,
     .kind = &zero_point_faults, .plant = ignore_first_zero_point},
    {"Multiplying by the reciprocal", EVERY_OP, FLOATS, COMMON, OWN(accuracy_faults, OP_DIV),
     .steps.combine = multiply_by_reciprocal},
    {"Rounding the exponent to float32, as a fast exp or pow does,", EVERY_OP, FLOATS, PLAIN,
     OWN(accuracy_faults, OP_POW), .steps.combine = round_exponent},
    {"Returning # where an input is NaN", EVERY_OP, X_FLOAT | Y_FLOAT, COMMON,
     OWN(special_value_faults, OP_MINIMUM, OP_MAXIMUM), .variants = {OTHER, SECOND, FIRST},
     .words = winners, .steps.combine = lose_nan},
    {"Negating the opposite comparison, which is wrong for NaN,", COMPARES, X_FLOAT, COMMON,
     .kind = &special_value_faults, .steps.combine = flip_unordered},
    {"Comparing -0 as less than +0", COMPARES, X_FLOAT, PLAIN, .kind = &special_value_faults,
     .steps.combine = compare_bits},
    {"Reading -0 as +0", EVERY_OP, REAL | FLOATS, PLAIN, OWN(special_value_faults, OP_DIV, OP_POW),
     .variants = {UNSIGNED_ZERO}, .steps.load = misread_inputs},
    {"Giving NaN for a negative input", EVERY_OP, X_FLOAT | Y_FLOAT, COMMON,
     OWN(special_value_faults, OP_POW), .steps.combine = refuse_negative},
    {"Ignoring the input's sign", EVERY_OP, X_FLOAT | Y_FLOAT, PLAIN,
     OWN(special_value_faults, OP_POW), .steps.combine = ignore_sign},
    {"Shifting int16 inputs left by 20 bits, as for int8,", EVERY_OP, FIXED | X_INT16, PLAIN,
     OWN(overflow_faults, OP_ADD, OP_SUB), .steps.load = shift_as_for_int8},
    {"Comparing by the sign of a difference that wraps", EVERY_OP, INTEGER, PLAIN,
     OWN(overflow_faults, ORDERINGS), .steps.combine = compare_by_subtracting},
    {"Saturating integers that should wrap", EVERY_OP, INTEGER, PLAIN,
     OWN(saturation_faults, OP_ADD, OP_SUB, OP_MUL), .steps.combine = saturate_integers},
    {"Swapping a and b", EVERY_OP, ANY, PLAIN + 1, OWN(layout_faults, ORDERED),
     .plant = swap_input_scalings, .steps.load = swap_operands},
    {"Swapping a and b when a is the one to broadcast", EVERY_OP, ANY, PLAIN,
     OWN(layout_faults, ORDERED), .plant = swap_to_broadcast, .steps.load = swap_operands},
    {"Computing #", EVERY_OP, ANY, PLAIN, OWN(unexplained_faults, OP_ADD, OP_SUB),
     .unscored = NEVER_SCORED, .variants = {OP_ADD, OP_SUB}, .words = names,
     .plant = compute_other_op},
    {"Computing #", EVERY_OP, ANY, PLAIN, OWN(unexplained_faults, OP_MINIMUM, OP_MAXIMUM),
     .unscored = NEVER_SCORED, .variants = {OP_MINIMUM, OP_MAXIMUM}, .words = names,
     .plant = compute_other_op},
    {"Computing #", EVERY_OP, ANY, PLAIN, OWN(unexplained_faults, ORDERINGS),
     .unscored = NEVER_SCORED, .variants = {ORDERINGS}, .words = names, .plant = compute_other_op},
};

static const exemption exemptions[] = {
    {OP_SQUARED_DIFFERENCE, "Rounding the scaled accumulator by adding a half"},
    {OP_SQUARED_DIFFERENCE, "Rounding the scaled accumulator to nearest (ties away"},
    {OP_SQUARED_DIFFERENCE, "Rounding the final shift to nearest (ties up)"},
    {OP_SQUARED_DIFFERENCE, "Wrapping instead of clamping at the range's lower"},
    {OP_SQUARED_DIFFERENCE, "Reading a subnormal"},
    {OP_FLOOR_DIV, "Writing a subnormal"},
    {0},
};

const family_faults binary_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
