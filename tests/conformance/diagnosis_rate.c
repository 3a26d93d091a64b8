/* How often diagnosis is right about other people's bugs. --verbose prints the counts. */
#include "conform/diagnose/diagnose.h"
#include "conform/generate/generate.h"
#include "conformance/hurried.h"
#include "model/compare.h"

#include <criterion/criterion.h>
#include <string.h>

enum { MOST_BUGS = 32, LARGEST_CASE = 1 << 18 };

typedef struct tally {
    size_t right;
    size_t unexplained;
    size_t wrong;
} tally;

typedef struct survey {
    const hurried_kernel *kernel;
    tally bugs[MOST_BUGS];
} survey;

/* False if the kernel passes the case, or does not take it. */
static bool fails(const hurried_kernel *kernel, int bug, const test_case *subject, pool *memory,
                  karat_tensor *got) {
    *got = subject->call.output;
    hurried_job job = {&subject->call,
                       resolve_parameters(&subject->call, memory),
                       tensor_count(got),
                       tensor_allocate(got, memory),
                       bug,
                       memory};
    return kernel->run(&job) && compare(got, &subject->expect, &subject->tolerance).wrong > 0;
}

static bool try_bugs(void *context, test_case *subject, pool *memory, problem *why) {
    survey *state = context;
    karat_tensor got;
    if (fails(state->kernel, 0, subject, memory, &got)) {
        return FAIL(why, "the kernel fails %s without any bug", subject->name);
    }
    for (size_t i = 0; i < state->kernel->bug_count; i++) {
        const hurried_bug *bug = &state->kernel->bugs[i];
        if (fails(state->kernel, bug->number, subject, memory, &got)) {
            diagnosis found = diagnose(subject, 0, &got, memory);
            bool right = strcmp(found.cause, bug->cause) == 0;
            bool silent = strcmp(found.cause, "unexplained") == 0;
            state->bugs[i].right += right;
            state->bugs[i].unexplained += silent;
            state->bugs[i].wrong += !right && !silent;
            if (!right) {
                cr_log_info("%s on %s %s: %s. %s", bug->name, subject->name,
                            shape_text(&got.shape, memory), found.cause, found.evidence);
            }
        }
    }
    return true;
}

Test(diagnosis_rate, is_nine_in_ten_on_hurried_kernels) {
    static const hurried_kernel *const kernels[] = {
        &hurried_dense_int8, &hurried_conv_int8,   &hurried_depthwise_int8, &hurried_average_int8,
        &hurried_add_int8,   &hurried_dense_float, &hurried_softmax,        &hurried_exp,
        &hurried_tanh,       &hurried_where,       &hurried_quantize,
    };
    tally total = {0};
    size_t bugs = 0;
    size_t mostly_right = 0;
    for (size_t k = 0; k < COUNT_OF(kernels); k++) {
        survey state = {.kernel = kernels[k]};
        generate_request request = {
            .has_dtype = true, .dtype = kernels[k]->dtype, .max_bytes = LARGEST_CASE};
        size_t made = 0;
        problem why;
        cr_assert(generate_cases(&request, kernels[k]->op, try_bugs, &state, &made, &why), "%s",
                  why.text);
        for (size_t i = 0; i < kernels[k]->bug_count; i++, bugs++) {
            tally one = state.bugs[i];
            const char *name = kernels[k]->bugs[i].name;
            cr_expect_gt(one.right + one.unexplained + one.wrong, 0, "no case catches %s", name);
            cr_log_info("= %s %s: %zu right, %zu unexplained, %zu wrong",
                        op_of(kernels[k]->op)->name, name, one.right, one.unexplained, one.wrong);
            mostly_right += one.right > one.wrong;
            total = (tally){total.right + one.right, total.unexplained + one.unexplained,
                            total.wrong + one.wrong};
        }
    }
    size_t failures = total.right + total.unexplained + total.wrong;
    cr_log_info(
        "= %zu failures: %zu right, %zu unexplained, %zu wrong; %zu of %zu bugs mostly right",
        failures, total.right, total.unexplained, total.wrong, mostly_right, bugs);
    cr_expect_geq(total.right * 10, failures * 9);
    cr_expect_leq(total.wrong * 25, failures);
}
