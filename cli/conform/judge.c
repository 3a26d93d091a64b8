#include "conform/judge.h"
#include "oracle/oracle.h"

static void weigh_output(const test_case *subject, pool *memory, verdict *result) {
    problem unlike;
    result->status = VERDICT_FAILED;
    result->compared = comparable(&result->outcome.output, &subject->expect, &unlike);
    if (!result->compared) {
        result->message = pool_string(memory, unlike.text);
        return;
    }
    /* Someone else's output need not repeat the quantization. */
    result->outcome.output.quantization = subject->call.output.quantization;
    result->difference = compare(&result->outcome.output, &subject->expect, &subject->tolerance);
    if (result->difference.wrong == 0) {
        result->status = VERDICT_PASSED;
        return;
    }
    result->message = pool_format(memory, "%zu of %zu elements differ", result->difference.wrong,
                                  result->difference.count);
}

static void mark_malformed(const test_case *subject, const char *reason, pool *memory,
                           verdict *result) {
    result->status = VERDICT_MALFORMED;
    result->message = subject->path == NULL
                          ? pool_string(memory, reason)
                          : pool_format(memory, "%s:%zu: %s", subject->path, subject->line, reason);
}

bool judge(target *where, test_case *subject, pool *memory, verdict *result, problem *why) {
    *result = (verdict){.diagnosis = {"unexplained", ""}};
    problem invalid;
    if (!oracle_complete(subject, memory, &invalid)) {
        mark_malformed(subject, invalid.text, memory, result);
        return true;
    }
    if (!where->run(where, subject, memory, &result->outcome, NULL, why)) {
        return false;
    }
    if (result->outcome.status == OUTCOME_RAN) {
        weigh_output(subject, memory, result);
    } else if (result->outcome.status == OUTCOME_REFUSED) {
        mark_malformed(subject, result->outcome.message, memory, result);
    } else {
        result->status =
            result->outcome.status == OUTCOME_SKIPPED ? VERDICT_SKIPPED : VERDICT_FAILED;
        result->message = result->outcome.message;
    }
    return true;
}

void judge_explain(const test_case *subject, pool *memory, verdict *result) {
    if (result->compared) {
        result->diagnosis = diagnose(subject, &result->outcome.output, memory);
    } else if (result->outcome.cause != NULL) {
        result->diagnosis.cause = result->outcome.cause;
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
    if (result->outcome.status != OUTCOME_BROKE || result->outcome.cause != NULL ||
        call->op->family != FAMILY_LINEAR || call->input_count > 2) {
        return;
    }
    test_case *biased = pool_copy(memory, subject, sizeof *subject);
    biased->call.inputs[biased->call.input_count++] = zero_bias(call, memory);
    verdict retried;
    problem why;
    if (call_resolve(&biased->call, &why) && judge(where, biased, memory, &retried, &why) &&
        retried.status == VERDICT_PASSED) {
        result->diagnosis =
            (diagnosis){"bias", "The same case passes when it is given a bias of zeros."};
    }
}
