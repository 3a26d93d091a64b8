#include "report/report.h"
#include "util/words.h"
#include <string.h>

/* Up to this many failures, or skips, are each shown. Past this many groups, one gets one line. */
enum { MOST_LISTED = 8, MOST_DETAILED = 16 };

/* Fewer failures than this fit almost any condition by chance. */
enum { TELLING = 5 };

void print_case(FILE *stream, const case_record *record) {
    if (record->status == VERDICT_PASSED) {
        print_line(stream, "PASS %s: %s", record->name, record->kernel[0] ? record->kernel : "ran");
    } else {
        print_line(stream, "%s %s: %s", record->status == VERDICT_SKIPPED ? "SKIP" : "FAIL",
                   record->name,
                   record->status == VERDICT_MALFORMED ? "it is malformed" : record->message);
    }
    SCOPED pool scratch = {0};
    fputs(record->known ? "" : record_details(record, &scratch), stream);
}

static const char *ops_text(const string_list *ops, pool *memory) {
    const string_list named = {ops->items, ops->count > 4 ? 3 : ops->count};
    const char *text = list_join(&named, ", ", memory);
    return ops->count > 4 ? pool_format(memory, "%s and %zu more ops", text, ops->count - 3) : text;
}

static const char *what_is_shared(const failure_group *group, pool *memory) {
    const size_t passes = group->passes;
    if (group->shared[0] != '\0') {
        const char *too = passes == 1 ? " (1 such case passes)"
                                      : pool_format(memory, " (%zu such cases pass)", passes);
        return pool_format(memory, "every one has %s%s%s%s", group->shared, passes > 0 ? too : "",
                           group->contrast ? "; " : "", group->contrast ? group->contrast : "");
    }
    if (passes == 0) {
        return "no case passes";
    }
    if (has_one_proof(group)) {
        return "one cause accounts for every one";
    }
    return group->count < TELLING
               ? "too few to tell what they share"
               : pool_format(memory, "no feature sets them apart from the %zu that pass", passes);
}

const char *group_heading(const failure_group *group, pool *memory) {
    const char *lead = pool_format(memory, "%zu failure%s of %s", group->count,
                                   group->count == 1 ? "" : "s", ops_text(&group->ops, memory));
    return group->count == 1 ? lead
                             : pool_format(memory, "%s: %s", lead, what_is_shared(group, memory));
}

static void print_group(FILE *stream, const failure_group *group, bool detailed, pool *memory) {
    const case_record *smallest = (const case_record *)group->members[0];
    const diagnosis *found = &group->diagnosis;
    if (!detailed) {
        print_line(stream, "%s; cause: %s; smallest: %s", group_heading(group, memory),
                   found->cause, smallest->name);
        return;
    }
    print_line(stream, "%s", group_heading(group, memory));
    print_line(
        stream, "  cause: %s%s%s%s", found->cause,
        strchr(group->causes, ',') ? pool_format(memory, " (case by case: %s)", group->causes) : "",
        found->evidence[0] ? ". " : "", found->evidence);
    print_line(stream, "  smallest: %s: %s%s%s", smallest->name, smallest->message,
               smallest->first ? ", first at " : "", smallest->first ? smallest->first : "");
    print_line(stream, "  call: %s", smallest->call);
    print_line(stream, "  again: %s", smallest->again);
}

/* Skips, or passes with a remark, whose texts differ in nothing but their numbers. */
typedef struct alike {
    const case_record *first;
    const char *text;
    size_t count;
    string_list ops;
    name_map listed_ops;
} alike;

static const char *reason_of(const case_record *record, pool *memory) {
    if (record->known || record->status == VERDICT_PASSED) {
        return record->known ? "a known failure" : record->remark;
    }
    return record->remark ? pool_format(memory, "%s; %s", record->message, record->remark)
                          : record->message;
}

static void print_alike(FILE *stream, const run_report *report, verdict_status status,
                        pool *memory) {
    const char *label = status == VERDICT_PASSED ? "NOTE" : "SKIP";
    name_map known = {0};
    alike **kinds = NULL;
    size_t count = 0;
    for (size_t i = 0; i < report->count; i++) {
        const case_record *next = report->cases[i];
        const char *text = next->status == status ? reason_of(next, memory) : NULL;
        if (text == NULL) {
            continue;
        }
        const char *key = without_digits(text, memory);
        alike *kind = (alike *)name_map_get(&known, key);
        if (kind == NULL) {
            kind = pool_copy(memory, &(alike){next, .text = text}, sizeof *kind);
            name_map_put(&known, key, kind, memory);
            POOL_APPEND(memory, kinds, count, kind);
        }
        kind->count++;
        if (name_map_put(&kind->listed_ops, next->op, next, memory) == NULL) {
            list_append(&kind->ops, memory, next->op);
        }
    }
    for (size_t i = 0; i < count && i < MOST_DETAILED; i++) {
        const alike *kind = kinds[i];
        if (kind->count == 1) {
            print_line(stream, "%s %s: %s", label, kind->first->name, kind->text);
        } else {
            print_line(stream, "%s %zu cases of %s: %s", label, kind->count,
                       ops_text(&kind->ops, memory), kind->text);
        }
    }
    if (count > MOST_DETAILED) {
        print_line(stream, "%s others, for %zu more reasons that --verbose shows", label,
                   count - MOST_DETAILED);
    }
}

void print_summary(FILE *stream, const run_report *report, bool listed) {
    SCOPED pool memory = {0};
    const report_totals *totals = &report->totals;
    const bool few_failures =
        totals->failed - totals->malformed <= MOST_LISTED || report->groups.count == 0;
    const bool few_skips = totals->skipped <= MOST_LISTED;
    if (!listed) {
        print_alike(stream, report, VERDICT_PASSED, &memory);
    }
    if (!listed && !few_skips) {
        print_alike(stream, report, VERDICT_SKIPPED, &memory);
    }
    for (size_t i = 0; i < report->count && !listed; i++) {
        const verdict_status status = report->cases[i]->status;
        if ((status == VERDICT_FAILED && few_failures) ||
            (status == VERDICT_SKIPPED && few_skips)) {
            print_case(stream, report->cases[i]);
        }
    }
    for (size_t i = 0; i < report->groups.count; i++) {
        const failure_group *group = &report->groups.items[i];
        if (!few_failures) {
            fputc('\n', stream);
            print_group(stream, group, i < MOST_DETAILED, &memory);
        } else if (group->count > 1 && group->shared[0] != '\0') {
            print_line(stream, "%s", group_heading(group, &memory));
        }
    }
    if (!few_failures) {
        fprintf(stream, "\n%zu failures in %zu group%s%s\n", totals->failed - totals->malformed,
                report->groups.count, report->groups.count == 1 ? "" : "s",
                listed ? "" : "; --verbose lists each one");
    }
    for (size_t i = 0; i < report->findings.count; i++) {
        print_line(stream, "%s", report->findings.items[i]);
    }
}
