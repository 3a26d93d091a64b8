#include "format/number.h"
#include "format/spec.h"
#include "oracle/oracle.h"
#include "report/report.h"
#include <inttypes.h>

static const char *operand_text(const karat_tensor *tensor, bool json, pool *memory) {
    const karat_quantization *quantization = &tensor->quantization;
    const char *more = "";
    if (quantization->scales != NULL) {
        more = json ? pool_format(memory, ", \"axis\": %zu", tensor_channel_axis(tensor))
                    : " per-channel";
    } else if (json && karat_tensor_is_quantized(tensor)) {
        more = pool_format(memory, ", \"scale\": %s, \"zero_point\": %d",
                           float_text(quantization->scale).text, quantization->zero_point);
    } else if (quantization->zero_point != 0) {
        more = pool_format(memory, " zp %d", quantization->zero_point);
    }
    return json ? pool_format(memory, "{\"dtype\": \"%s\", \"shape\": %s%s}",
                              dtype_names[tensor->dtype], shape_text(&tensor->shape, memory), more)
                : pool_format(memory, "%s%s", tensor_type_text(tensor, memory), more);
}

static const char *call_text(const op_call *call, bool json, pool *memory) {
    string_list inputs = {0};
    for (size_t i = 0; i < call->input_count; i++) {
        list_add(&inputs, memory, json ? "\"%s\": %s" : "%s %s", call_input_name(call, i, memory),
                 operand_text(&call->inputs[i], json, memory));
    }
    const char *operands = list_join(&inputs, ", ", memory);
    const char *output = operand_text(&call->output, json, memory);
    const char *params = params_text(call, json, memory);
    return json ? pool_format(memory, ", \"inputs\": {%s}, \"output\": %s, \"params\": {%s}",
                              operands, output, params)
                : pool_format(memory, "%s -> %s%s%.200s", operands, output, params[0] ? "; " : "",
                              params);
}

static const char *kept(const char *text, pool *memory) {
    return text != NULL ? pool_string(memory, text) : NULL;
}

static void record_failure(case_record *made, const test_case *subject, const verdict *result,
                           pool *memory) {
    SCOPED pool scratch = {0};
    made->sample.diagnosis = result->diagnosis;
    made->sample.diagnosis.evidence = kept(result->diagnosis.evidence, memory);
    made->call = kept(call_text(&subject->call, false, &scratch), memory);
    const char *members = call_text(&subject->call, true, &scratch);
    if (result->compared) {
        const karat_tensor *got = &result->outcome.outputs[result->output];
        const karat_tensor *want = &subject->expects[result->output];
        const comparison *difference = &result->difference;
        int64_t sum = 0;
        const char *first = difference_text(got, want, difference->first, &scratch);
        made->first =
            result->output == 0 && oracle_accumulator(&subject->call, difference->first, &sum)
                ? pool_format(memory, "%s (accumulator %" PRId64 ")", first, sum)
                : kept(first, memory);
        made->worst = kept(difference_text(got, want, difference->worst, &scratch), memory);
        members = pool_format(&scratch,
                              "%s, \"wrong\": %zu, \"elements\": %zu, \"first\": %s, \"worst\": %s",
                              members, difference->wrong, difference->count,
                              coordinates_text(&want->shape, difference->first, &scratch),
                              coordinates_text(&want->shape, difference->worst, &scratch));
    }
    made->json_members = kept(members, memory);
}

case_record record_case(const test_case *subject, const verdict *result, pool *memory) {
    const outcome *ran = &result->outcome;
    case_record made = {
        .sample.failed = result->status == VERDICT_FAILED,
        .name = kept(subject->name, memory),
        .op = subject->call.op != NULL ? subject->call.op->name : "",
        .kernel = ran->kernel != NULL ? kept(ran->kernel, memory) : "",
        .status = result->status,
        .has_digest = subject->call.op != NULL && result->status != VERDICT_MALFORMED &&
                      ran->status == OUTCOME_RAN,
        .message = result->status != VERDICT_PASSED ? kept(result->message, memory) : NULL,
        .remark = kept(result->remark, memory),
    };
    for (size_t i = 0; made.has_digest && i < call_output_count(&subject->call); i++) {
        if (i == 0 || ran->outputs[i].data != NULL) {
            made.digest = made.digest * 0x9e3779b97f4a7c15U + tensor_digest(&ran->outputs[i]);
        }
    }
    if (made.sample.failed) {
        record_failure(&made, subject, result, memory);
    }
    return made;
}

const char *status_name(verdict_status status) {
    static const char *const names[] = {[VERDICT_PASSED] = "passed",
                                        [VERDICT_FAILED] = "failed",
                                        [VERDICT_SKIPPED] = "skipped",
                                        [VERDICT_MALFORMED] = "failed"};
    return names[status];
}

const char *record_details(const case_record *record, pool *memory) {
    text_stream text;
    FILE *stream = text_begin(&text);
    const diagnosis *found = &record->sample.diagnosis;
    if (record->first != NULL) {
        print_line(stream, "  first at %s", record->first);
        print_line(stream, "  worst at %s", record->worst);
    }
    if (record->call != NULL) {
        print_line(stream, "  call: %s", record->call);
        print_line(stream, "  cause: %s%s%s", found->cause, found->evidence[0] ? ". " : "",
                   found->evidence);
    }
    if (record->remark != NULL) {
        print_line(stream, "  note: %s", record->remark);
    }
    if (record->again != NULL) {
        print_line(stream, "  again: %s", record->again);
    }
    return text_end(&text, memory);
}

const char *failure_details(const test_case *subject, const verdict *result, const char *again,
                            pool *memory) {
    case_record record = record_case(subject, result, memory);
    record.again = again;
    return record_details(&record, memory);
}
