#include "report/figures.h"
#include "report/report.h"

/* Past this many failures the page lists them without pictures, to stay quick to open. */
enum { MOST_PICTURED = 200 };

static const char head[] =
    "<!DOCTYPE html>\n<html lang='en'><head><meta charset='utf-8'>\n"
    "<meta name='viewport' content='width=device-width, initial-scale=1'>\n"
    "<title>Karat report</title>\n<style>\n"
    ":root { color-scheme: light dark; --red: #d32f2f; --green: #2e8b47; --line: #8885 }\n"
    "body { font: 15px/1.45 system-ui, sans-serif; max-width: 64rem; margin: 2rem auto;\n"
    "  padding: 0 1rem }\n"
    "main { display: flex; flex-direction: column; overflow-wrap: anywhere }\n"
    "h1 { margin-bottom: .3rem } h2 { font-size: 1.05rem; margin: 0 }\n"
    ".bar { display: flex; height: .7rem; gap: 2px } .bar i { min-width: 4px }\n"
    ".failed { order: 1; border: 1px solid var(--line); border-left: 4px solid var(--red);\n"
    "  border-radius: 4px; padding: .8rem 1rem; margin-bottom: 1rem }\n"
    ".skipped { order: 2 } .passed { order: 3 }\n"
    ".skipped, .passed { border-bottom: 1px solid var(--line); padding: .15rem 0 }\n"
    ".passed b { color: var(--green) } small, figcaption { opacity: .75; font-size: .85rem }\n"
    "mark { background: var(--red); color: #fff; border-radius: 3px; padding: 0 .4em }\n"
    "pre { white-space: pre-wrap; font-size: .85rem; margin: .6rem 0 }\n"
    "summary { cursor: pointer }\n"
    "figure { display: inline-block; vertical-align: top; margin: .4rem 1rem 0 0; max-width: 100%; "
    "overflow-x: auto }\n"
    "text { font-size: 11px; fill: currentColor } .axis { fill: none; stroke: #888 }\n"
    ".right { fill: #8883 } .wrong { fill: var(--red) } .special { fill: #8e44d0 }\n"
    ".fine { fill: var(--green) }\n"
    "</style></head><body>\n";

static void print_element(FILE *stream, const char *tag, const char *text) {
    fprintf(stream, "<%s>", tag);
    print_markup_text(stream, text != NULL ? text : "");
    fprintf(stream, "</%s> ", tag);
}

static void print_failure(FILE *stream, const report_entry *entry) {
    const verdict *result = entry->result;
    fputs("<section class='failed'>", stream);
    print_element(stream, "h2", entry->subject->name);
    print_element(stream, "mark",
                  result->status == VERDICT_MALFORMED ? "malformed" : result->diagnosis.cause);
    print_element(stream, "span", result->message);
    if (result->status == VERDICT_FAILED) {
        print_element(stream, "pre", entry->details);
    }
    if (entry->failures_before < MOST_PICTURED && result->compared) {
        print_heat_maps(stream, entry->subject, &result->outcome.output);
        if (has_error_plot(entry->subject)) {
            print_error_plot(stream, entry->subject, &result->outcome.output);
        }
    }
    fputs("</section>\n", stream);
}

static void print_entry(FILE *stream, const report_entry *entry, pool *memory) {
    (void)memory;
    const verdict *result = entry->result;
    const bool passed = result->status == VERDICT_PASSED;
    if (!passed && result->status != VERDICT_SKIPPED) {
        print_failure(stream, entry);
        return;
    }
    const bool plotted = passed && has_error_plot(entry->subject);
    fprintf(stream, plotted ? "<details class='%s'><summary>" : "<div class='%s'>",
            passed ? "passed" : "skipped");
    print_element(stream, "b", passed ? "passed" : "skipped");
    print_element(stream, "span", entry->subject->name);
    print_element(stream, "small", passed ? result->outcome.kernel : result->message);
    if (plotted) {
        fputs("</summary>", stream);
        print_error_plot(stream, entry->subject, &result->outcome.output);
    }
    fputs(plotted ? "</details>\n" : "</div>\n", stream);
}

static void print_share(FILE *stream, size_t count, const char *colour) {
    if (count > 0) {
        fprintf(stream, "<i style='flex: %zu; background: %s'></i>", count, colour);
    }
}

static void print_file(FILE *stream, const char *entries, const report_totals *totals) {
    fprintf(stream, "%s<h1>%zu passed, %zu failed, %zu skipped</h1>\n<div class='bar'>", head,
            totals->passed, totals->failed, totals->skipped);
    print_share(stream, totals->passed, "var(--green)");
    print_share(stream, totals->failed, "var(--red)");
    print_share(stream, totals->skipped, "#888");
    fprintf(stream,
            "</div>\n<p><small>In the pictures red is outside the tolerance, and purple is a wrong "
            "NaN or infinity. The first %d failures have them. Karat %s.</small></p>\n"
            "<main>\n%s</main></body></html>\n",
            MOST_PICTURED, karat_version(), entries);
}

const report_format html_report = {print_entry, print_file};
