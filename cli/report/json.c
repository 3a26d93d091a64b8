#include "format/json_write.h"
#include "report/report.h"
#include <inttypes.h>

void print_json_member(FILE *stream, const char *key, const char *text) {
    if (text != NULL) {
        fprintf(stream, ", \"%s\": ", key);
        json_print_string(stream, text);
    }
}

void print_json_start(FILE *stream, size_t position, const char *name, const char *op,
                      const char *kernel) {
    fputs(position == 0 ? "\n  {\"name\": " : ",\n  {\"name\": ", stream);
    json_print_string(stream, name);
    print_json_member(stream, "op", op);
    print_json_member(stream, "kernel", kernel != NULL ? kernel : "");
}

static void print_record(FILE *stream, const case_record *record, size_t position) {
    print_json_start(stream, position, record->name, record->op, record->kernel);
    print_json_member(stream, "status", status_name(record->status));
    if (record->has_digest) {
        fprintf(stream, ", \"digest\": \"%016" PRIx64 "\"", record->digest);
    }
    print_json_member(stream, "message", record->message);
    print_json_member(stream, "note", record->remark);
    print_json_member(stream, "cause", record->sample.diagnosis.cause);
    print_json_member(stream, "evidence", record->sample.diagnosis.evidence);
    fputs(record->json_members != NULL ? record->json_members : "", stream);
    if (record->sample.group > 0) {
        fprintf(stream, ", \"group\": %zu", record->sample.group);
    }
    fputs(record->known ? ", \"known\": true" : "", stream);
    fputs(record->status == VERDICT_MALFORMED ? ", \"cause\": \"unexplained\", \"malformed\": true}"
                                              : "}",
          stream);
}

static void print_group(FILE *stream, const failure_group *group, size_t position) {
    SCOPED pool memory = {0};
    fprintf(stream, "%s\n  {\"group\": %zu, \"failures\": %zu, \"passes\": %zu",
            position == 0 ? "" : ",", position + 1, group->count, group->passes);
    fprintf(stream, ", \"ops\": [\"%s\"]", list_join(&group->ops, "\", \"", &memory));
    print_json_member(stream, "shared", group->shared);
    print_json_member(stream, "summary", group_heading(group, &memory));
    print_json_member(stream, "cause", group->diagnosis.cause);
    print_json_member(stream, "evidence", group->diagnosis.evidence);
    print_json_member(stream, "smallest", ((const case_record *)group->members[0])->name);
    fputc('}', stream);
}

void print_json_report(FILE *stream, const run_report *report) {
    fputs("{\"cases\": [", stream);
    for (size_t i = 0; i < report->count; i++) {
        print_record(stream, report->cases[i], i);
    }
    fputs("\n], \"groups\": [", stream);
    for (size_t i = 0; i < report->groups.count; i++) {
        print_group(stream, &report->groups.items[i], i);
    }
    fputs("\n], \"findings\": [", stream);
    for (size_t i = 0; i < report->findings.count; i++) {
        fputs(i == 0 ? "\n  " : ",\n  ", stream);
        json_print_string(stream, report->findings.items[i]);
    }
    fprintf(stream, "\n], \"passed\": %zu, \"failed\": %zu, \"skipped\": %zu}\n",
            report->totals.passed, report->totals.failed, report->totals.skipped);
}
