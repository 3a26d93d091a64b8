/* The oracle as a backend. */
#include "oracle/oracle.h"
#include "target/target.h"
#include "util/process.h"

static bool run_oracle(target *self, const test_case *subject, pool *memory, outcome *result,
                       cost *spent, problem *why) {
    (void)self;
    result->kernel = "oracle";
    const double start = monotonic_seconds();
    if (!oracle_run(&subject->call, memory, result->outputs, why)) {
        result->status = OUTCOME_REFUSED;
        result->message = pool_string(memory, why->text);
    } else if (spent != NULL) {
        *spent = COST_UNKNOWN;
        spent->seconds = monotonic_seconds() - start;
        spent->scratch_bytes = 0;
        spent->prepared_bytes = 0;
    }
    return true;
}

bool target_open_oracle(const target_options *options, target **opened, problem *why) {
    (void)options;
    (void)why;
    *opened = target_new(sizeof(target), (target){.run = run_oracle});
    return true;
}
