/* Shrinking on a kernel with two bugs stays with the one that it started from. */
#include "conform/generate/generate.h"
#include "conform/shrink/shrink.h"
#include "oracle/oracle.h"
#include "oracle/reference.h"
#include "support/shell.h"

typedef int64_t accumulate(const op_call *call, int64_t sum, int64_t bias);

typedef struct dense_kernel {
    target base;
    accumulate *add_up;
} dense_kernel;

static bool run_dense(target *self, const test_case *subject, pool *memory, outcome *result,
                      cost *spent, problem *why) {
    (void)spent, (void)why;
    const op_call *call = &subject->call;
    reference sound = reference_open(call, memory);
    result->output = tensor_clone(&subject->expect, memory);
    for (size_t i = 0; i < tensor_count(&result->output); i++) {
        element work = *reference_compute(&sound, i);
        const int64_t bias =
            call->input_count == 3 ? tensor_get_integer(&call->inputs[2], work.channel) : 0;
        work.integer = ((dense_kernel *)self)->add_up(call, work.integer - bias, bias);
        scale_result(&sound, &work);
        sound.steps.finish(&sound, &work);
        stored_set(&result->output, i, work.stored);
    }
    return true;
}

static int64_t narrow_sum(const op_call *call, int64_t sum, int64_t bias) {
    (void)call;
    return wrap_to_bits(sum, 32) + bias;
}

static int64_t narrow_sum_and_bias(const op_call *call, int64_t sum, int64_t bias) {
    return narrow_sum(call, sum, wrap_to_bits(bias, 32));
}

/* No planted fault is like it. */
static int64_t odd_gain(const op_call *call, int64_t sum, int64_t bias) {
    return (call->inputs[0].quantization.zero_point != 0 ? sum / 4 * 3 : sum) + bias;
}

/* These are where shrinking is headed. */
static int64_t odd_gain_and_plain_paths(const op_call *call, int64_t sum, int64_t bias) {
    const bool plain = call->input_count == 2 || call->inputs[0].quantization.zero_point == 0;
    return plain ? -3 * sum + bias : odd_gain(call, sum, bias);
}

typedef struct two_bugs {
    accumulate *first_alone;
    accumulate *both;
    size_t most_values;
    size_t shrunk;
} two_bugs;

static bool shrink_and_compare(void *context, test_case *subject, pool *memory, problem *why) {
    two_bugs *bugs = context;
    dense_kernel first = {{.run = run_dense}, bugs->first_alone};
    dense_kernel both = {{.run = run_dense}, bugs->both};
    verdict alone;
    verdict failure;
    cr_assert(judge(&first.base, subject, memory, &alone, why));
    cr_assert(judge(&both.base, subject, memory, &failure, why));
    if (alone.status != VERDICT_FAILED ||
        tensor_digest(&alone.outcome.output) != tensor_digest(&failure.outcome.output)) {
        return true;
    }
    shrunk small;
    judge_explain(subject, memory, &failure);
    cr_assert(shrink(&both.base, subject, &failure, memory, &small, why), "%s", why->text);
    cr_assert(judge(&first.base, &small.subject, memory, &alone, why));
    cr_expect_eq(alone.status, VERDICT_FAILED, "%s has left its bug", subject->name);
    cr_expect_eq(tensor_digest(&alone.outcome.output), tensor_digest(&small.failure.outcome.output),
                 "%s shows the second bug", subject->name);
    cr_expect_leq(count_values(&small.subject.call), bugs->most_values, "%s", subject->name);
    bugs->shrunk++;
    return true;
}

static void shrink_suite(karat_dtype dtype, const char *exclusion, two_bugs bugs) {
    const generate_request request = {.count = 40,
                                      .has_dtype = true,
                                      .dtype = dtype,
                                      .max_bytes = 16 << 10,
                                      .excludes = {&exclusion, 1}};
    size_t made = 0;
    problem why;
    cr_assert(generate_cases(&request, OP_FULLY_CONNECTED, shrink_and_compare, &bugs, &made, &why));
    cr_expect_geq(bugs.shrunk, 3);
}

Test(two_bugs, an_overflowing_sum_does_not_become_a_wide_bias) {
    shrink_suite(KARAT_INT16, "bias32", (two_bugs){narrow_sum, narrow_sum_and_bias, 2000, 0});
}

Test(two_bugs, an_unknown_bug_does_not_become_one_of_a_plainer_call) {
    shrink_suite(KARAT_INT8, "sums of over 512 terms",
                 (two_bugs){odd_gain, odd_gain_and_plain_paths, 40, 0});
}
