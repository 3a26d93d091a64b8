/* Diagnosis over every op: it knows its own faults, and says nothing without evidence. */
#include "conform/diagnose/diagnose.h"
#include "conform/faults/fault.h"
#include "conform/generate/generate.h"
#include "model/compare.h"
#include "oracle/oracle.h"

#include <criterion/criterion.h>
#include <string.h>

enum { CASES_PER_OP = 12, LARGEST_CASE = 1 << 12 };

typedef struct counts {
    rng source;
    size_t failures;
    size_t right;
    size_t wrong;
} counts;

static void judge_output(counts *state, const test_case *subject, const karat_tensor *got,
                         const char *cause, const char *label, pool *memory) {
    if (compare(got, &subject->expect, &subject->tolerance).wrong == 0) {
        return;
    }
    diagnosis found = diagnose(subject, 0, got, memory);
    bool right = strcmp(found.cause, cause) == 0;
    state->failures++;
    state->right += right;
    state->wrong += !right && strcmp(found.cause, "unexplained") != 0;
    if (!right) {
        cr_log_info("%s: %s on %s %s: %s. %s", cause, label, subject->name,
                    shape_text(&got->shape, memory), found.cause, found.evidence);
    }
}

static counts over_all_ops(case_sink *sink) {
    counts state = {.source = rng_for(1, "diagnosis")};
    generate_request request = {.seed = 5, .count = CASES_PER_OP, .max_bytes = LARGEST_CASE};
    for (op_id op = 0; op < OP_COUNT; op++) {
        if (op == OP_DIGAMMA || op == OP_POLYGAMMA) {
            continue; /* slow in MPFR, and lgamma stands for them */
        }
        size_t made = 0;
        problem why;
        cr_assert(generate_cases(&request, op, sink, &state, &made, &why), "%s", why.text);
    }
    cr_log_info("= %zu failures: %zu right, %zu wrong", state.failures, state.right, state.wrong);
    cr_assert_gt(state.failures, 300);
    return state;
}

static void scramble(counts *state, karat_tensor *got, size_t index) {
    if (karat_dtype_is_float(got->dtype)) {
        tensor_set(got, index, 200 * rng_unit(&state->source) - 100);
    } else {
        bool truth = got->dtype == KARAT_BOOL || got->dtype == KARAT_BIT;
        tensor_set_integer(got, index, (int64_t)(rng_next(&state->source) >> (truth ? 63 : 0)));
    }
}

static bool try_noise(void *context, test_case *subject, pool *memory, problem *why) {
    (void)why;
    karat_tensor got = tensor_clone(&subject->expect, memory);
    for (size_t i = 0; i < tensor_count(&got); i++) {
        scramble(context, &got, i);
    }
    judge_output(context, subject, &got, "unexplained", "noise", memory);
    return true;
}

Test(diagnosis_care, gives_noise_no_cause) {
    counts found = over_all_ops(try_noise);
    cr_expect_leq(found.wrong * 200, found.failures);
}

static bool try_strays(void *context, test_case *subject, pool *memory, problem *why) {
    (void)why;
    counts *state = context;
    size_t count = tensor_count(&subject->expect);
    for (int nudged = 0; nudged < 2 && count > 0; nudged++) {
        karat_tensor got = tensor_clone(&subject->expect, memory);
        size_t index = rng_below(&state->source, count);
        if (nudged && karat_dtype_is_float(got.dtype)) {
            tensor_set(&got, index, tensor_get(&got, index) + 1);
        } else if (nudged) {
            tensor_set_integer(&got, index, tensor_get_integer(&got, index) ^ 1);
        } else {
            scramble(state, &got, index);
        }
        judge_output(state, subject, &got, "unexplained", nudged ? "a nudge" : "a stray", memory);
    }
    return true;
}

Test(diagnosis_care, gives_one_stray_element_no_cause) {
    counts found = over_all_ops(try_strays);
    cr_expect_leq(found.wrong * 100, found.failures);
}

static bool try_planted(void *context, test_case *subject, pool *memory, problem *why) {
    (void)why;
    counts *state = context;
    mistake *mistakes = NULL;
    size_t count = all_mistakes(memory, &mistakes);
    reference sound = reference_open(&subject->call, memory);
    for (const mistake *which = mistakes; which < mistakes + count; which++) {
        planted kernel;
        if (!fault_fits(which->what, &subject->call) || which->what->trips != NULL ||
            which->what->skips != NULL || which->what->sweeps || !rng_one_in(&state->source, 16) ||
            !mistake_plant(which, &sound, memory, &kernel)) {
            continue;
        }
        karat_tensor got = subject->call.output;
        tensor_allocate(&got, memory);
        bool blank = true;
        for (size_t i = 0; i < tensor_count(&got); i++) {
            stored_set(&got, i, reference_compute(&kernel.oracle, i)->stored);
            blank &= tensor_get(&got, i) == 0;
        }
        /* Many mistakes give all zeros, which on purpose is blamed on none of them. */
        if (!blank) {
            judge_output(state, subject, &got, which->cause, mistake_text(which, memory), memory);
        }
    }
    return true;
}

Test(diagnosis_care, names_the_planted_faults) {
    counts found = over_all_ops(try_planted);
    cr_expect_geq(found.right * 10, found.failures * 9);
}

/* Under the sanitizers this also shows that no fault or pattern reads out of bounds. */
Test(diagnosis_care, copes_with_any_valid_call) {
    counts state = {.source = rng_for(2, "diagnosis")};
    for (op_id op = 0; op < OP_COUNT; op++) {
        for (uint64_t seed = 0; seed < 20; seed++) {
            pool memory = {0};
            test_case subject = generate_wild_case(op, seed, 512, &memory);
            try_noise(&state, &subject, &memory, NULL);
            pool_free(&memory);
        }
    }
    cr_expect_gt(state.failures, 500);
    cr_expect_leq(state.wrong * 50, state.failures);
}

/* A float call on inputs of these shapes. `spoil` turns its golden output into a kernel's. */
static diagnosis diagnose_spoiled(op_id op, const karat_shape *shapes, size_t count,
                                  void (*spoil)(const test_case *subject, karat_tensor *got)) {
    static pool memory;
    rng source = rng_for(3, "spoiled");
    test_case subject = {0};
    problem why;
    op_call_init(&subject.call, op);
    for (size_t i = 0; i < count; i++) {
        karat_tensor *input = &subject.call.inputs[subject.call.input_count++];
        *input = (karat_tensor){.shape = shapes[i]};
        tensor_allocate(input, &memory);
        for (size_t k = 0; k < tensor_count(input); k++) {
            tensor_set(input, k, 4 * rng_unit(&source) - 2);
        }
    }
    cr_assert(call_resolve(&subject.call, &why) && oracle_complete(&subject, &memory, &why));
    karat_tensor got = tensor_clone(&subject.expect, &memory);
    spoil(&subject, &got);
    return diagnose(&subject, 0, &got, &memory);
}

static void write_zeros(const test_case *subject, karat_tensor *got) {
    memset((void *)got->data, 0, karat_tensor_bytes(&subject->expect));
}

Test(diagnosis_care, blames_no_counter_for_an_output_of_zeros) {
    const diagnosis found = diagnose_spoiled(OP_NEG, &(karat_shape){1, {200}}, 1, write_zeros);
    cr_expect_str_eq(found.cause, "unwritten", "%s", found.evidence);
}

static void write_bias_only(const test_case *subject, karat_tensor *got) {
    const karat_tensor *bias = &subject->call.inputs[2];
    for (size_t i = 0; i < tensor_count(got); i++) {
        tensor_set(got, i, tensor_get(bias, i % tensor_count(bias)));
    }
}

Test(diagnosis_care, offers_no_block_that_is_wider_than_its_loop) {
    const karat_shape shapes[] = {{4, {1, 3, 3, 34}}, {4, {5, 2, 2, 34}}, {1, {5}}};
    const diagnosis found = diagnose_spoiled(OP_CONV2D, shapes, 3, write_bias_only);
    cr_expect_null(strstr(found.evidence, "blocks of 64"), "%s", found.evidence);
}

static void write_rows_to_the_first(const test_case *subject, karat_tensor *got) {
    const size_t count = tensor_count(got);
    const size_t row = got->shape.sizes[got->shape.rank - 1];
    for (size_t i = 0; i < count; i++) {
        tensor_set(got, i, i < row ? tensor_get(&subject->expect, count - row + i) : 0);
    }
}

Test(diagnosis_care, knows_a_softmax_that_writes_one_row) {
    const diagnosis found =
        diagnose_spoiled(OP_SOFTMAX, &(karat_shape){3, {1, 3, 5}}, 1, write_rows_to_the_first);
    cr_expect_str_eq(found.cause, "unwritten", "%s", found.evidence);
}
