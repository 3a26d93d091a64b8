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

#define ORDERINGS OP_LESS, OP_LESS_EQUAL, OP_GREATER, OP_GREATER_EQUAL
#define ORDERED OP_SUB, OP_DIV, OP_POW, ORDERINGS

static const fault faults[] = {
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

const family_faults binary_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
