/* The oracle as a backend. */
#include "oracle/oracle.h"
#include "target/target.h"
#include "util/clock.h"

static bool run_oracle(target *self, const test_case *subject, pool *memory, outcome *result,
                       cost *spent, problem *why) {
    (void)self;
    result->kernel = "oracle";
    const double start = monotonic_seconds();
    if (!oracle_run(&subject->call, memory, result->outputs, why)) {
        outcome_set(result, OUTCOME_REFUSED, pool_string(memory, why->text));
    } else if (spent != NULL) {
        *spent = COST_UNKNOWN;
        spent->seconds = monotonic_seconds() - start;
        spent->scratch_bytes = 0;
        spent->prepared_bytes = 0;
    }
    return true;
}

bool target_open_oracle(target *self, problem *why) {
    (void)why;
    self->run = run_oracle;
    return true;
}
