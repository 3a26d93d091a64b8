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

/* A case may ask for one backend's very bits, which no other sound kernel need give. */
static void allow_sound_error(mismatch *facts) {
    if (!facts->limits.has_bound) {
        tolerance derived =
            oracle_tolerance(facts->whole, facts->sound.output, facts->want, facts->memory);
        facts->limits.ulp = KARAT_MAX(facts->limits.ulp, derived.ulp);
        facts->limits.abs = fmax(facts->limits.abs, derived.abs);
        facts->limits.has_bound = derived.has_bound;
        facts->limits.bound = derived.bound;
    }
}

static bool oracle_sides_with_output(mismatch *facts) {
    karat_tensor sound = tensor_zeros(facts->call->output, facts->memory);
    for (size_t i = 0; i < facts->wrong_count; i++) {
        size_t index = facts->wrong[i];
        stored_set(&sound, index, reference_compute(&facts->sound, index)->stored);
        if (!element_passes(facts->got, &sound, &facts->limits, index) ||
            element_passes(facts->want, &sound, &facts->limits, index)) {
            return false;
        }
    }
    return true;
}

diagnosis diagnose(const test_case *subject, size_t output, const karat_tensor *got, pool *memory) {
    SCOPED pool scratch = {0};
    mismatch facts = {
        .call = &facts.sound.call,
        .whole = &subject->call,
        .got = got,
        .want = &subject->expects[output],
        .limits = subject->tolerances[output],
        .sound = reference_open_output(&subject->call, output, &scratch),
        .memory = &scratch,
        .is_float = karat_dtype_is_float(got->dtype),
        .got_name = "your output",
        .count = tensor_count(got),
        .found = NO_DIAGNOSIS,
    };
    allow_sound_error(&facts);
    for (size_t i = 0; i < facts.count; i++) {
        if (!element_passes(got, facts.want, &facts.limits, i)) {
            POOL_APPEND(&scratch, facts.wrong, facts.wrong_count, i);
        }
    }
    if (facts.wrong_count == 0) {
        return (diagnosis){"rounding",
                           "Every element is as near as sound float32 arithmetic need come, but "
                           "the case's tolerance is tighter.",
                           true};
    }
    const bool expect_is_wrong = oracle_sides_with_output(&facts);
    if (expect_is_wrong) {
        KARAT_SWAP(facts.got, facts.want);
        facts.got_name = "the expected output";
    }
    mismatch_observe(&facts);
    for (size_t i = 0; i < COUNT_OF(hypotheses) && !hypotheses[i](&facts); i++) {
    }
    if (expect_is_wrong) {
        conclude(&facts, facts.found.cause,
                 "The oracle agrees with your output, not with the expected one.%s%s",
                 facts.found.evidence[0] != 0 ? " " : "", facts.found.evidence);
    }
    facts.found.evidence = pool_string(memory, facts.found.evidence);
    return facts.found;
}
