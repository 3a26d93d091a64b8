/* What a user's int8 kernels share. -DBUG=NAME plants a bug in the dense layer. */
#ifndef TESTS_BOARDS_KERNELS_H
#define TESTS_BOARDS_KERNELS_H

#include "karat_adapter.h"

enum {
    NO_BUG,
    TRUNCATES,
    DROPS_BIAS,
    SKIPS_LAST_OUTPUT,
    WRITES_PAST_OUTPUT,
    WRITES_PAST_SCRATCH,
    NEEDS_ZEROED_SCRATCH,
    NEEDS_ALIGNED_INPUT,
    READS_PAST_INPUT,
    OVERREADS_HARMLESSLY,
    REMEMBERS,
    CHANGES_INPUT,
    RETURNS_ERROR,
    CRASHES_WITHOUT_BIAS,
    HANGS_WITHOUT_BIAS
};

#ifndef BUG
#define BUG NO_BUG
#endif

static inline int32_t rescale(int32_t value, int32_t multiplier, int32_t shift) {
    const int right = shift < 0 ? -shift : 0;
    int64_t raised = (int64_t)value * ((int64_t)1 << (shift > 0 ? shift : 0));
    raised = raised > INT32_MAX ? INT32_MAX : raised < INT32_MIN ? INT32_MIN : raised;
    const int64_t high = (raised * multiplier + (1 << 30)) >> 31;
    const int64_t half = BUG == TRUNCATES ? 0 : (int64_t)1 << right >> 1;
    return (int32_t)(high < 0 ? -((half - high) >> right) : (high + half) >> right);
}

static inline int8_t finish(const karat_params *p, int32_t accumulator, int32_t channel) {
    const int64_t y =
        (int64_t)rescale(accumulator, p->multiplier[channel], p->shift[channel]) + p->output_offset;
    return (int8_t)(y < p->activation_min   ? p->activation_min
                    : y > p->activation_max ? p->activation_max
                                            : y);
}

static inline int is_supported(const karat_job *job) {
    return job->params.fixed_point && job->params.requantize == KARAT_RULE_DOUBLE_ROUNDING &&
           job->inputs[0].dtype == KARAT_TYPE_INT8 && job->inputs[1].dtype == KARAT_TYPE_INT8 &&
           job->output.dtype == KARAT_TYPE_INT8 && job->params.accumulator_bits != 64;
}

#endif
