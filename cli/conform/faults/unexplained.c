/* Slips that belong to none of the causes. Knowing them keeps a cause from being guessed. */
#include "conform/faults/kinds.h"

void skip_division(const reference *oracle, element *work) {
    (void)oracle;
    work->divisor = 1;
}

static const fault faults[] = {
    {"Not dividing by the count", SUMS_TERMS, REAL, PLAIN, .unscored = NEVER_SCORED,
     .after.locate = skip_division},
};

const fault_kind unexplained_faults = {"unexplained", faults, COUNT_OF(faults)};
