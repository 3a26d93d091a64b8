#include "conform/judge.h"
#include "conform/allowance.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"

static const diagnosis unexplained = {.cause = "unexplained", .evidence = ""};

/* The difference that the importer knew of is no fault of someone else's kernel. */
static void allow_known_difference(const test_case *subject, pool *memory, verdict *result) {
    const karat_tensor *got = &result->outcome.outputs[result->output];
    const karat_tensor *want = &subject->expects[result->output];
    if (subject->layer.inexact_by == 0) {
        result->status = VERDICT_SKIPPED;
        result->message = pool_format(
            memory, "%s, by up to %g, and it is not known how far a right kernel's would",
            result->message, element_distance(got, want, result->difference.worst));
    } else if (passes_with_slack(got, want, &subject->tolerances[result->output],
                                 subject->layer.inexact_by)) {
        result->status = VERDICT_PASSED;
    }
}

static void weigh_output(const target *where, const test_case *subject, pool *memory,
                         verdict *result) {
    const size_t index = result->output;
    karat_tensor *got = &result->outcome.outputs[index];
    const char *which = index == 0 ? ""
                                   : pool_format(memory, "`%s` after the call: ",
                                                 call_input_name(&subject->call, index, memory));
    problem unlike;
    result->compared = comparable(got, &subject->expects[index], &unlike);
    if (!result->compared) {
        result->status = VERDICT_FAILED;
        result->message = pool_format(memory, "%s%s", which, unlike.text);
        return;
    }
    /* Someone else's output need not repeat the quantization. */
    got->quantization = subject->call.outputs[index].quantization;
    result->difference = compare(got, &subject->expects[index], &subject->tolerances[index]);
    if (result->difference.wrong == 0 ||
        (where->flushes_subnormals && passes_flushed(subject, index, got, memory))) {
        return;
    }
    result->status = VERDICT_FAILED;
    result->message = pool_format(memory, "%s%zu of %zu elements differ", which,
                                  result->difference.wrong, result->difference.count);
    if (where->is_foreign && subject->layer.inexact != NULL) {
        allow_known_difference(subject, memory, result);
    }
}

verdict judge_outcome(const target *where, const test_case *subject, const outcome *ran,
                      pool *memory) {
    static const verdict_status statuses[] = {
        [OUTCOME_RAN] = VERDICT_PASSED,
        [OUTCOME_SKIPPED] = VERDICT_SKIPPED,
        [OUTCOME_BROKE] = VERDICT_FAILED,
        [OUTCOME_REFUSED] = VERDICT_MALFORMED,
    };
    verdict result = {statuses[ran->status], *ran, .message = ran->message,
                      .diagnosis = unexplained};
    if (result.status == VERDICT_MALFORMED && subject->path != NULL) {
        result.message =
            pool_format(memory, "%s:%zu: %s", subject->path, subject->line, ran->message);
    }
    for (size_t i = 0; i < call_output_count(&subject->call) && result.status == VERDICT_PASSED;
         i++) {
        if (i == 0 || (ran->outputs[i].data != NULL && subject->expects[i].data != NULL)) {
            result.output = i;
            weigh_output(where, subject, memory, &result);
        } else if (where->runs_any_case && subject->expects[i].data != NULL) {
            result.remark = "the state after the call was not handed back, and so not checked";
        }
    }
    if (ran->status == OUTCOME_RAN && where->is_foreign && subject->layer.inexact != NULL) {
        result.remark =
            pool_format(memory, "not bit-exact with TFLite Micro: %s", subject->layer.inexact);
    }
    return result;
}

bool judge(target *where, test_case *subject, pool *memory, verdict *result, problem *why) {
    outcome ran = {0};
    problem invalid;
    if (!oracle_complete(subject, memory, &invalid)) {
        ran = (outcome){.status = OUTCOME_REFUSED, .message = pool_string(memory, invalid.text)};
    } else if (!where->run(where, subject, memory, &ran, NULL, why)) {
        *result = (verdict){.diagnosis = unexplained};
        return false;
    }
    *result = judge_outcome(where, subject, &ran, memory);
    return true;
}

void judge_explain(const test_case *subject, pool *memory, verdict *result) {
    const karat_tensor *got = &result->outcome.outputs[result->output];
    if (!result->compared) {
        result->diagnosis.cause =
            result->outcome.cause ? result->outcome.cause : result->diagnosis.cause;
        result->diagnosis.exact = result->outcome.cause != NULL;
    } else if (passes_flushed(subject, result->output, got, memory)) {
        result->diagnosis = (diagnosis){"special_value",
                                        "Flushing subnormals to zero explains every difference. "
                                        "If your kernel is meant to, add --flush-subnormals.",
                                        true};
        result->diagnosis.exact = true;
    } else {
        result->diagnosis = diagnose(subject, result->output, got, memory);
    }
}

static karat_tensor zero_bias(const op_call *call, pool *memory) {
    const karat_shape *y = &call->output.shape;
    karat_tensor bias = {.dtype = KARAT_FLOAT32, .shape = {1, {y->sizes[y->rank - 1]}}};
    if (call_is_fixed(call)) {
        bias.dtype = call->inputs[0].dtype == KARAT_INT16 ? KARAT_INT64 : KARAT_INT32;
    }
    tensor_allocate(&bias, memory);
    return bias;
}

void judge_explain_crash(target *where, const test_case *subject, pool *memory, verdict *result) {
    const op_call *call = &subject->call;
    if (!where->runs_any_case || result->outcome.status != OUTCOME_BROKE ||
        result->outcome.cause != NULL || !call_has(call, HAS_WEIGHTS) || call->input_count > 2) {
        return;
    }
    test_case *biased = pool_copy(memory, subject, sizeof *subject);
    biased->call.inputs[biased->call.input_count++] = zero_bias(call, memory);
    verdict retried;
    problem why;
    if (call_resolve(&biased->call, &why) && judge(where, biased, memory, &retried, &why) &&
        retried.status == VERDICT_PASSED) {
        result->diagnosis =
            (diagnosis){"bias", "The same case passes when it is given a bias of zeros.", true};
        result->diagnosis.exact = true;
    }
}
