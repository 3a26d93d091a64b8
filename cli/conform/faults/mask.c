/* Masks misread, and truth values written the wrong way. */
#include "conform/faults/kinds.h"

#include <math.h>

enum {
    NOT_ZERO = 1,
    NOT_NEGATIVE,
    NOT_AT_MOST_ZERO,
    ONE,
    WHOLE,
    SIGN_CLEAR,
    SIGNED_BYTE,
    LOW_BIT,
    INVERTED
};

static const char *const tests[] = {
    [NOT_ZERO] = "!= 0",
    [NOT_NEGATIVE] = ">= 0",
    [NOT_AT_MOST_ZERO] = "not <= 0, which NaN passes,",
    [ONE] = "== 1",
    [WHOLE] = "> 0 once cast to an integer",
    [SIGN_CLEAR] = "a clear sign bit",
    [SIGNED_BYTE] = "> 0 as a signed byte",
    [LOW_BIT] = "its lowest bit",
    [INVERTED] = "false instead of true",
};

static void test_wrongly(const reference *oracle, element *work) {
    float mask = work->terms[0][0];
    int64_t stored = work->operands[0].integer;
    const bool truths[] = {
        [NOT_ZERO] = mask != 0,
        [NOT_NEGATIVE] = mask >= 0,
        [NOT_AT_MOST_ZERO] = !(mask <= 0),
        [ONE] = mask == 1,
        [WHOLE] = mask >= 1,
        [SIGN_CLEAR] = !signbit(mask),
        [SIGNED_BYTE] = wrap_to_bits(stored, 8) > 0,
        [LOW_BIT] = (stored & 1) != 0,
        [INVERTED] = !(mask > 0),
    };
    work->terms[0][0] = truths[variant_of(oracle)];
}

/* The index with its bit's place in the byte counted from the other end. */
static size_t mirrored_bit(size_t index) {
    return index ^ 7;
}

static void read_bits_from_top(const reference *oracle, element *work) {
    (void)oracle;
    work->at[0][0] = mirrored_bit(work->at[0][0]);
}

static void read_one_bit_per_byte(const reference *oracle, element *work) {
    (void)oracle;
    work->at[0][0] -= work->at[0][0] % 8;
}

static void read_first_byte_only(const reference *oracle, element *work) {
    (void)oracle;
    work->at[0][0] %= 8;
}

static void write_bits_from_top(const reference *oracle, element *work) {
    size_t other = mirrored_bit(work->index);
    locate_terms_of(oracle, work, other < tensor_count(&oracle->call.output) ? other : work->index);
}

static void clear_spare_bits(const reference *oracle, element *work) {
    work->stored.integer &= mirrored_bit(work->index) < tensor_count(&oracle->call.output);
}

static void blend(const reference *oracle, element *work, double weight) {
    double blended = weight * work->operands[1].real + (1 - weight) * work->operands[2].real;
    work->real = round_to_dtype(blended, oracle->call.output.dtype);
}

static void multiply_by_truth(const reference *oracle, element *work) {
    blend(oracle, work, work->terms[0][0] > 0);
}

static void multiply_by_mask(const reference *oracle, element *work) {
    blend(oracle, work, work->terms[0][0]);
}

static void test_for_positive(const reference *oracle, element *work) {
    (void)oracle;
    work->stored.integer = work->scaled.real > 0;
}

static const fault faults[] = {
    {"Testing the mask for #", HAS_MASK, X_FLOAT, COMMON,
     .variants = {NOT_ZERO, NOT_NEGATIVE, NOT_AT_MOST_ZERO, WHOLE, ONE, SIGN_CLEAR}, .words = tests,
     .after.load = test_wrongly},
    {"Testing the mask for #", HAS_MASK, ANY, COMMON, .unless = X_FLOAT, .unscored = NEVER_SCORED,
     .variants = {NOT_ZERO, NOT_NEGATIVE, ONE, WHOLE, LOW_BIT, SIGNED_BYTE}, .words = tests,
     .after.load = test_wrongly},
    {"Testing the mask for #", HAS_MASK, X_INT8, COMMON, .variants = {NOT_ZERO}, .words = tests,
     .after.load = test_wrongly},
    {"Testing the mask for #", HAS_MASK, X_UINT8, PLAIN, .variants = {SIGNED_BYTE}, .words = tests,
     .after.load = test_wrongly},
    {"Testing the mask for #", HAS_MASK, ANY, COMMON, .variants = {INVERTED}, .words = tests,
     .after.load = test_wrongly},
    {"Reading the mask's bits from the top of each byte", HAS_MASK, X_BIT, COMMON,
     .after.locate = read_bits_from_top},
    {"Reading only the lowest bit of each byte of the mask", HAS_MASK, X_BIT, PLAIN,
     .after.locate = read_one_bit_per_byte},
    {"Reading only the first byte of the mask", HAS_MASK, X_BIT, PLAIN,
     .after.locate = read_first_byte_only},
    {"Reading bits from the top of each byte", CONVERTS, X_BIT, COMMON,
     .after.locate = read_bits_from_top},
    {"Writing bits from the top of each byte", COMPARES | CONVERTS, Y_BIT, COMMON,
     .after = {.locate = write_bits_from_top, .finish = clear_spare_bits}},
    {"Multiplying by 0 or 1, which lets a NaN or infinity through,", HAS_MASK, Y_FLOAT, COMMON,
     .after.combine = multiply_by_truth},
    {"Multiplying by the mask", HAS_MASK, X_FLOAT | Y_FLOAT, COMMON,
     .after.combine = multiply_by_mask},
    {"Multiplying by the mask", HAS_MASK, Y_FLOAT, PLAIN, .unless = X_FLOAT,
     .unscored = NEVER_SCORED, .after.combine = multiply_by_mask},
    {"Testing for > 0 instead of != 0", CONVERTS, REAL, PLAIN, .unless = Y_FLOAT | Y_INTEGER,
     .unscored = NEVER_SCORED, .after.finish = test_for_positive},
};

const fault_kind mask_faults = {"mask", faults, COUNT_OF(faults)};
