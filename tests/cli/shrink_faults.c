/* The shrinker against kernels with planted faults, for every op. */
#include "conform/faults/fault.h"
#include "conform/generate/generate.h"
#include "conform/shrink/shrink.h"
#include "support/shell.h"

enum { MOST_VALUES = 100, MOST_RUNS = 400 };

typedef struct faulty {
    target base;
    const mistake *which;
} faulty;

static bool run_faulty(target *self, const test_case *subject, pool *memory, outcome *result,
                       cost *spent, problem *why) {
    (void)spent, (void)why;
    const mistake *which = ((faulty *)self)->which;
    const op_call *call = &subject->call;
    for (size_t output = 0; output < call_output_count(call); output++) {
        const reference sound = reference_open_output(call, output, memory);
        karat_tensor *got = &result->outputs[output];
        planted kernel;
        *got = tensor_clone(&subject->expects[output], memory);
        if (fault_fits(which->what, call) && mistake_plant(which, &sound, memory, &kernel)) {
            for (size_t i = 0; i < tensor_count(got); i++) {
                stored_value value = {0};
                stored_set(got, i, planted_output(&kernel, i, &value) ? value : (stored_value){0});
            }
        }
    }
    return true;
}

typedef struct survey {
    mistake *mistakes;
    size_t mistake_count;
    rng source;
    size_t shrunk;
    size_t large;
    size_t runs;
} survey;

/* These need a long axis, whatever the shrinker does. */
static bool needs_size(const mistake *which) {
    return strcmp(which->cause, "index") == 0 || which->what->trips != NULL;
}

static bool shrink_under_a_fault(void *context, test_case *subject, pool *memory, problem *why) {
    survey *seen = context;
    for (size_t tries = 0; tries < 200; tries++) {
        faulty kernel = {{.run = run_faulty},
                         &seen->mistakes[rng_below(&seen->source, seen->mistake_count)]};
        verdict failure;
        shrunk small;
        if (needs_size(kernel.which) || !fault_fits(kernel.which->what, &subject->call) ||
            !judge(&kernel.base, subject, memory, &failure, why) ||
            failure.status != VERDICT_FAILED) {
            continue;
        }
        judge_explain(subject, memory, &failure);
        cr_assert(shrink(&kernel.base, subject, &failure, memory, &small, why), "%s", why->text);
        cr_assert(judge(&kernel.base, &small.subject, memory, &failure, why));
        cr_expect_eq(failure.status, VERDICT_FAILED, "%s", subject->name);
        cr_expect_leq(small.runs, MOST_RUNS, "%s", subject->name);
        if (count_values(&small.subject.call) > MOST_VALUES) {
            cr_log_info("%s: %zu of %zu values in %zu runs under: %s", subject->name,
                        count_values(&small.subject.call), count_values(&subject->call), small.runs,
                        mistake_text(kernel.which, memory));
            seen->large++;
        }
        seen->shrunk++;
        seen->runs += small.runs;
        break;
    }
    return true;
}

Test(shrink_planted, leaves_few_values_of_any_op_in_few_runs) {
    survey seen = {.source = rng_for(0, "shrink")};
    seen.mistake_count = all_mistakes(&test_memory, &seen.mistakes);
    for (op_id op = 0; op < OP_COUNT; op++) {
        const generate_request request = {.count = 3, .max_bytes = 4096};
        const size_t before = seen.shrunk;
        size_t made = 0;
        problem why;
        cr_assert(generate_cases(&request, op, shrink_under_a_fault, &seen, &made, &why));
        cr_expect_gt(seen.shrunk, before, "%s", op_of(op)->name);
    }
    cr_log_info("= %zu shrunk in %zu runs, %zu still large", seen.shrunk, seen.runs, seen.large);
    cr_expect_leq(seen.large * 20, seen.shrunk);
    cr_expect_leq(seen.runs, seen.shrunk * 60);
}
