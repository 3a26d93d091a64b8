#include "format/json_write.h"
#include "report/report.h"
#include <inttypes.h>

void print_json_member(FILE *stream, const char *key, const char *text) {
    fprintf(stream, ", \"%s\": ", key);
    json_print_string(stream, text != NULL ? text : "");
}

void print_json_case(FILE *stream, const report_entry *entry) {
    fputs(entry->position == 0 ? "\n  {\"name\": " : ",\n  {\"name\": ", stream);
    json_print_string(stream, entry->subject->name);
    print_json_member(stream, "op", entry_op(entry));
    print_json_member(stream, "kernel", entry->result->outcome.kernel);
}

static void print_entry(FILE *stream, const report_entry *entry, pool *memory) {
    static const char *const statuses[] = {[VERDICT_PASSED] = "passed",
                                           [VERDICT_FAILED] = "failed",
                                           [VERDICT_SKIPPED] = "skipped",
                                           [VERDICT_MALFORMED] = "failed"};
    const verdict *result = entry->result;
    print_json_case(stream, entry);
    print_json_member(stream, "status", statuses[result->status]);
    if (result->status != VERDICT_MALFORMED && result->outcome.status == OUTCOME_RAN) {
        fprintf(stream, ", \"digest\": \"%016" PRIx64 "\"", tensor_digest(&result->outcome.output));
    }
    if (result->status != VERDICT_PASSED) {
        print_json_member(stream, "message", result->message);
    }
    if (result->status == VERDICT_MALFORMED) {
        fputs(", \"cause\": \"unexplained\", \"malformed\": true", stream);
    } else if (result->status == VERDICT_FAILED) {
        print_json_member(stream, "cause", result->diagnosis.cause);
        print_json_member(stream, "evidence", result->diagnosis.evidence);
    }
    if (result->status == VERDICT_FAILED && result->compared) {
        const karat_shape *shape = &entry->subject->expect.shape;
        fprintf(stream, ", \"wrong\": %zu, \"elements\": %zu, \"first\": %s, \"worst\": %s",
                result->difference.wrong, result->difference.count,
                coordinates_text(shape, result->difference.first, memory),
                coordinates_text(shape, result->difference.worst, memory));
    }
    fputc('}', stream);
}

static void print_file(FILE *stream, const char *entries, const report_totals *totals) {
    fprintf(stream, "{\"cases\": [%s\n], \"passed\": %zu, \"failed\": %zu, \"skipped\": %zu}\n",
            entries, totals->passed, totals->failed, totals->skipped);
}

const report_format json_report = {print_entry, print_file};
