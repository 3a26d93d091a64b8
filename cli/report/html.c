#include "report/report.h"
#include <string.h>

/* With more failures than this, each starts folded. */
enum { MOST_OPEN = 8 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<title>Karat report</title>\n<link rel='icon' href='data:,'><style>\n"
    ":root { color-scheme: light dark; --red: #d32f2f; --green: #2e8b47; --line: #8885 }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 72rem; margin: 1.5rem auto;\n"
    "  padding: 0 1rem; overflow-wrap: anywhere }\n"
    "h1 { margin: 0 0 .3rem } h2 { font-size: 1.15rem; margin: 1.4rem 0 .4rem }\n"
    ".bar { display: flex; height: .7rem; gap: 2px } .bar i { min-width: 4px }\n"
    ".finding { border-left: 4px solid #888; background: #8882; padding: .4rem .8rem }\n"
    "#cases { min-height: 100vh } .row { border-bottom: 1px solid var(--line); padding: .3rem 0 }\n"
    "summary { cursor: pointer } div.row { padding-left: 1.05em }\n"
    "form { position: sticky; top: 0; background: Canvas; padding: .5rem 0; display: flex;\n"
    "  flex-wrap: wrap; gap: .5rem; align-items: baseline }\n"
    "input, select, button { font: inherit } input { flex: 1 } select { max-width: 22rem }\n"
    "small, figcaption, output { opacity: .75; font-size: .85rem }\n"
    "mark { background: var(--red); color: #fff; border-radius: 3px; padding: 0 .4em }\n"
    "mark.passed { background: var(--green) } mark.skipped { background: #666 }\n"
    "pre { white-space: pre-wrap; font-size: .85rem; margin: .6rem 0 }\n"
    "figure { display: inline-block; vertical-align: top; margin: .4rem 1rem 0 0; max-width: 100%; "
    "overflow-x: auto }\n"
    "text { font-size: 11px; fill: currentColor } .axis { fill: none; stroke: #888 }\n"
    ".right { fill: #8883 } .wrong { fill: var(--red) } .special { fill: #8e44d0 }\n"
    ".fine { fill: var(--green) }\n"
    "</style></head><body>\n";

static const char filter[] =
    "<section id='cases'><h2>Cases</h2>\n"
    "<form id='filter' autocomplete='off' onsubmit='return false' oninput='\n"
    "  const wanted = this.words.value.toLowerCase().split(/\\s+/);\n"
    "  let count = 0;\n"
    "  for (const row of document.querySelectorAll(\"[data-kinds]\")) {\n"
    "    const text = row.textContent.toLowerCase();\n"
    "    row.hidden = !row.dataset.kinds.split(\" \").includes(this.kind.value) ||\n"
    "      !wanted.every(word => text.includes(word));\n"
    "    count += !row.hidden;\n"
    "  }\n"
    "  this.shown.value = count + \" shown\"'>\n"
    "<input name='words' type='search' aria-label='Filter' "
    "placeholder='Filter by name, cause, shape or param'>\n"
    "<select name='kind' aria-label='Which cases'><option>all<option>failed<option>skipped"
    "<option>passed";

static void print_element(FILE *stream, const char *tag, const char *text) {
    if (text != NULL) {
        fprintf(stream, "<%s>", tag);
        print_markup_text(stream, text);
        fprintf(stream, "</%s> ", tag);
    }
}

static void print_body(FILE *stream, const case_record *record, pool *memory) {
    const char *text = record_details(record, memory);
    print_element(stream, "pre", text[0] != '\0' ? text : NULL);
    fputs(record->figures != NULL ? record->figures : "", stream);
}

static void print_group(FILE *stream, const failure_group *group, size_t number, bool open,
                        pool *memory) {
    const case_record *smallest = (const case_record *)group->members[0];
    fprintf(stream, "<details class='row'%s><summary>", open ? " open" : "");
    print_element(stream, "mark", group->diagnosis.cause);
    print_element(stream, "span", group_heading(group, memory));
    fputs("<br>", stream);
    print_element(stream, "small", smallest->message);
    fputs("</summary><p>", stream);
    print_element(stream, "span", group->diagnosis.evidence);
    if (strchr(group->causes, ',') != NULL) {
        print_element(stream, "span", pool_format(memory, "Case by case: %s.", group->causes));
    }
    fprintf(
        stream,
        "<button onclick='const form = document.forms.filter; form.kind.value = %zu; "
        "form.words.value = \"\"; form.oninput(); location = \"#cases\"'>Show its cases</button>"
        "</p>\nSmallest: ",
        number);
    print_element(stream, "b", smallest->name);
    print_body(stream, smallest, memory);
    fputs("</details>\n", stream);
}

static void print_record(FILE *stream, const case_record *record, bool open, pool *memory) {
    const bool failed = record->status == VERDICT_FAILED || record->status == VERDICT_MALFORMED;
    const char *kind = status_name(record->status);
    const char *label = record->status == VERDICT_MALFORMED ? "malformed"
                        : failed                            ? record->sample.diagnosis.cause
                                                            : kind;
    const bool folds = record->call != NULL || record->figures != NULL;
    fprintf(stream, "<%s class='row' data-kinds='all %s %zu'%s<mark class='%s'>%s</mark> ",
            folds ? "details" : "div", kind, record->sample.group,
            !folds           ? ">"
            : open && failed ? " open><summary>"
                             : "><summary>",
            kind, label);
    print_element(stream, failed ? "b" : "span", record->name);
    print_element(stream, "small", record->message != NULL ? record->message : record->kernel);
    fputs(folds ? "</summary>" : "", stream);
    print_body(stream, record, memory);
    fputs(folds ? "</details>\n" : "</div>\n", stream);
}

static void print_share(FILE *stream, size_t count, const char *colour) {
    if (count > 0) {
        fprintf(stream, "<i style='flex: %zu; background: %s'></i>", count, colour);
    }
}

static void print_cases(FILE *stream, const run_report *report, pool *memory) {
    static const verdict_status order[] = {VERDICT_FAILED, VERDICT_MALFORMED, VERDICT_SKIPPED,
                                           VERDICT_PASSED};
    fputs(filter, stream);
    for (size_t i = 0; i < report->groups.count; i++) {
        fprintf(stream, "<option value='%zu'>", i + 1);
        print_markup_text(stream, group_heading(&report->groups.items[i], memory));
    }
    fprintf(stream, "</select><output name='shown'>%zu shown</output></form>\n", report->count);
    for (size_t k = 0; k < COUNT_OF(order); k++) {
        for (size_t i = 0; i < report->count; i++) {
            if (report->cases[i]->status == order[k]) {
                print_record(stream, report->cases[i], report->totals.failed <= MOST_OPEN, memory);
            }
        }
    }
    fputs("</section>\n", stream);
}

void print_html_report(FILE *stream, const run_report *report) {
    const report_totals *totals = &report->totals;
    SCOPED pool memory = {0};
    fprintf(stream, "%s<h1>%zu passed, %zu failed, %zu skipped</h1>\n<div class='bar'>", head,
            totals->passed, totals->failed, totals->skipped);
    print_share(stream, totals->passed, "var(--green)");
    print_share(stream, totals->failed, "var(--red)");
    print_share(stream, totals->skipped, "#888");
    fputs("</div>\n", stream);
    for (size_t i = 0; i < report->findings.count; i++) {
        fputs("<p class='finding'>", stream);
        print_markup_text(stream, report->findings.items[i]);
        fputs("</p>\n", stream);
    }
    if (report->groups.count > 0 && totals->failed > 1) {
        fprintf(stream, "<h2>%zu group%s of failures</h2>\n", report->groups.count,
                report->groups.count == 1 ? "" : "s");
        for (size_t i = 0; i < report->groups.count; i++) {
            print_group(stream, &report->groups.items[i], i + 1, report->groups.count == 1,
                        &memory);
        }
    }
    print_cases(stream, report, &memory);
    fprintf(stream,
            "<p><small>In the pictures red is outside the tolerance, and purple is a wrong NaN or "
            "infinity. Karat %s.</small></p></body></html>\n",
            karat_version());
}
