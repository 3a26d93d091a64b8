/* Takes the verdicts of one run in order, and writes every report that was asked for. */
#ifndef CLI_REPORT_REPORTER_H
#define CLI_REPORT_REPORTER_H

#include "report/progress.h"
#include "report/report.h"
#include "util/file.h"

typedef struct report_paths {
    const char *json; /* each may be NULL */
    const char *junit;
    const char *html;
} report_paths;

typedef struct report_file {
    const report_format *format;
    output_file file;
    FILE *entries;
    char *text;
    size_t bytes;
} report_file;

/* It must not move once it is open. */
typedef struct reporter {
    report_file files[3];
    size_t file_count;
    FILE *console; /* stderr when a report goes to stdout */
    bool verbose;
    progress line;
    report_totals totals;
} reporter;

/* Opens the files at once, so that a bad path is known before a long run. */
bool reporter_open(reporter *reports, const report_paths *paths, bool verbose, problem *why);

/* Fails if the console can no longer be written. */
bool reporter_add(reporter *reports, report_entry *entry, double fraction, pool *memory,
                  problem *why);

/* Either of these ends it. The first prints the totals and keeps the files. */
bool reporter_finish(reporter *reports, problem *why);
void reporter_discard(reporter *reports);

#endif
