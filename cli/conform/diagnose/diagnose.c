#include "conform/diagnose/mismatch.h"
#include "model/compare.h"
#include "oracle/oracle.h"

#include <math.h>

/* The strongest kinds of evidence come first. */
static hypothesis *const hypotheses[] = {
    by_blank_output,
    by_planted_fault,
    by_offsets,
    by_near_ties,
    by_planted_fault_roughly,
    by_wrapped_values,
    by_false_limit,
    by_blank_region,
    by_blank_end,
    by_other_side,
    by_special_inputs,
    by_clamped_elements,
    by_misplaced_values,
    by_lost_carries,
    by_stray_bias,
    by_border,
    by_tail,
    by_one_channel,
    by_channel_fits,
    by_small_errors,
    by_position_limit,
    by_reach,
    by_large_sums,
    by_input_range,
    by_last_elements,
    by_first_window,
};

static diagnosis test_hypotheses(const mismatch *facts) {
    diagnosis result = {.cause = "unexplained", .evidence = ""};
    for (size_t i = 0; i < COUNT_OF(hypotheses) && !hypotheses[i](facts, &result); i++) {
    }
    return result;
}

/* A case may ask for one backend's very bits, which no other sound kernel need give. */
static void allow_sound_error(const op_call *call, mismatch *facts) {
    if (!facts->limits.has_bound) {
        tolerance derived =
            oracle_output_tolerance(call, facts->sound.output, facts->want, facts->memory);
        facts->limits.ulp = KARAT_MAX(facts->limits.ulp, derived.ulp);
        facts->limits.abs = fmax(facts->limits.abs, derived.abs);
        facts->limits.has_bound = derived.has_bound;
        facts->limits.bound = derived.bound;
    }
}

static bool oracle_sides_with_output(mismatch *facts) {
    karat_tensor sound = facts->call->output;
    tensor_allocate(&sound, facts->memory);
    for (size_t i = 0; i < facts->wrong_count; i++) {
        size_t index = facts->wrong[i];
        cell_set(&sound, index, reference_compute(&facts->sound, index)->stored);
        if (!element_passes(facts->got, &sound, &facts->limits, index) ||
            element_passes(facts->want, &sound, &facts->limits, index)) {
            return false;
        }
    }
    return true;
}

diagnosis diagnose_output(const test_case *subject, size_t output, const karat_tensor *got,
                          pool *memory) {
    pool scratch = {0};
    mismatch facts = {
        .call = &facts.sound.call,
        .traits = call_traits(&subject->call),
        .got = got,
        .want = &subject->expects[output],
        .limits = subject->tolerances[output],
        .sound = reference_open_output(&subject->call, output, &scratch),
        .memory = &scratch,
        .is_float = karat_dtype_is_float(got->dtype),
        .is_truth = got->dtype == KARAT_BOOL || got->dtype == KARAT_BIT,
        .count = tensor_count(got),
    };
    allow_sound_error(&subject->call, &facts);
    mismatch_find_wrong(&facts);
    diagnosis result = {"rounding",
                        "Every element is as near as sound float32 arithmetic need "
                        "come, but the case's tolerance is tighter.",
                        true};
    if (facts.wrong_count > 0) {
        bool expect_is_wrong = oracle_sides_with_output(&facts);
        if (expect_is_wrong) {
            facts.got = &subject->expects[output];
            facts.want = got;
        }
        facts.got_name = expect_is_wrong ? "the expected output" : "your output";
        mismatch_observe(&facts);
        result = test_hypotheses(&facts);
        if (expect_is_wrong) {
            conclude(&facts, &result, result.cause,
                     "The oracle agrees with your output, not with the expected one.%s%s",
                     result.evidence[0] != 0 ? " " : "", result.evidence);
        }
    }
    result.evidence = pool_string(memory, result.evidence);
    pool_free(&scratch);
    return result;
}
