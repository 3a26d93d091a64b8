/* Differences from a golden output that a right kernel may have. */
#ifndef CLI_CONFORM_ALLOWANCE_H
#define CLI_CONFORM_ALLOWANCE_H

#include "model/case.h"

/* Whether every element is within its tolerance, once that is wider by `slack`. */
bool passes_with_slack(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                       double slack);

/*
 * Whether a kernel could give this output that reads subnormal inputs as zero, or writes zero for
 * a subnormal result, or both.
 */
bool passes_flushed(const test_case *subject, size_t output, const karat_tensor *got, pool *memory);

#endif
