#include "conform/judge.h"
#include "oracle/oracle.h"
#include "oracle/resolved.h"
#include <float.h>
#include <math.h>

static bool within_slack(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                         size_t index, double slack) {
    if (element_passes(got, want, limits, index)) {
        return true;
    }
    const double distance = element_distance(got, want, index);
    const double step = distance / (double)element_steps(got, want, index);
    const double allowed = fmax(
        fmax(limits->abs + limits->rel * fabs(tensor_get(want, index)), step * (double)limits->ulp),
        limits->has_bound ? tensor_get(&limits->bound, index) : 0);
    return isfinite(distance) && distance <= allowed + slack;
}

bool passes_with_slack(const karat_tensor *got, const karat_tensor *want, const tolerance *limits,
                       double slack) {
    for (size_t i = 0, count = tensor_count(want); i < count; i++) {
        if (!within_slack(got, want, limits, i, slack)) {
            return false;
        }
    }
    return true;
}

/* float16's subnormals are normal numbers in float32, where kernels compute. */
static bool is_subnormal(double value) {
    return value != 0 && fabs(value) < FLT_MIN;
}

/* Returns whether the tensor had any. */
static bool flush(karat_tensor *tensor, pool *memory) {
    bool found = false;
    const size_t count = karat_dtype_is_float(tensor->dtype) ? tensor_count(tensor) : 0;
    for (size_t i = 0; i < count; i++) {
        const double value = tensor_get(tensor, i);
        if (is_subnormal(value)) {
            *tensor = found ? *tensor : tensor_clone(tensor, memory);
            tensor_set(tensor, i, copysign(0, value));
            found = true;
        }
    }
    return found;
}

/*
 * Whether a kernel could give this output that reads subnormal inputs as zero, or writes zero for
 * a subnormal result, or both.
 */
static bool passes_flushed(const test_case *subject, size_t output, const karat_tensor *got,
                           pool *memory) {
    op_call *call = pool_copy(memory, &subject->call, sizeof *call);
    bool reads_any = false;
    size_t terms = 0;
    for (size_t i = 0; i < call->input_count; i++) {
        reads_any |= flush(&call->inputs[i], memory);
        terms += call_has(call, SUMS_TERMS) ? tensor_count(&call->inputs[i]) : 0;
    }
    karat_tensor plain[OP_MAX_OUTPUTS];
    karat_tensor flushed[OP_MAX_OUTPUTS];
    problem why;
    if (reads_any && !(oracle_run(&subject->call, memory, plain, &why) &&
                       oracle_run(call, memory, flushed, &why))) {
        return false;
    }
    const tolerance *limits = &subject->tolerances[output];
    for (size_t i = 0, count = tensor_count(got); i < count; i++) {
        /* Each flush loses less than FLT_MIN: that of the result, and of each product and sum. */
        const double value = tensor_get(got, i);
        const double slack = (double)(terms + (value == 0)) * FLT_MIN;
        /* A kernel that only picks among its inputs hands on a subnormal that it took for zero. */
        const bool picked = reads_any && is_subnormal(value) && !call_has(call, APPROXIMATES) &&
                            tensor_get(&flushed[output], i) == 0;
        /* Where flushing changes nothing, `expect` holds even if it is not the oracle's. */
        const bool changed = reads_any && element_distance(&flushed[output], &plain[output], i) > 0;
        if (!picked && !within_slack(got, &subject->expects[output], limits, i, slack) &&
            !(changed && within_slack(got, &flushed[output], limits, i, slack))) {
            return false;
        }
    }
    return true;
}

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
        (where->options.flush_subnormals && passes_flushed(subject, index, got, memory))) {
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
                      .diagnosis = NO_DIAGNOSIS};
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
        *result = (verdict){.diagnosis = NO_DIAGNOSIS};
        return false;
    }
    *result = judge_outcome(where, subject, &ran, memory);
    return true;
}

void judge_explain(const test_case *subject, pool *memory, verdict *result) {
    const karat_tensor *got = &result->outcome.outputs[result->output];
    if (!result->compared) {
        const char *cause = result->outcome.cause;
        result->diagnosis = cause != NULL ? (diagnosis){cause, "", true} : NO_DIAGNOSIS;
    } else if (passes_flushed(subject, result->output, got, memory)) {
        result->diagnosis = (diagnosis){"special_value",
                                        "Flushing subnormals to zero explains every difference. "
                                        "If your kernel is meant to, add --flush-subnormals.",
                                        true};
    } else {
        result->diagnosis = diagnose(subject, result->output, got, memory);
    }
}

static karat_tensor zero_bias(const op_call *call, pool *memory) {
    karat_tensor bias = {.dtype = KARAT_FLOAT32, .shape = {1, {shape_last(&call->output.shape)}}};
    if (call_is_fixed(call)) {
        bias.dtype = call->inputs[0].dtype == KARAT_INT16 ? KARAT_INT64 : KARAT_INT32;
    }
    return tensor_zeros(bias, memory);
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
    }
}
