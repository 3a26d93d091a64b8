/* Takes the verdicts of one run in order, and writes every report that was asked for. */
#ifndef CLI_REPORT_REPORTER_H
#define CLI_REPORT_REPORTER_H

#include "report/known_failures.h"
#include "report/progress.h"
#include "report/report.h"
#include "util/file.h"

enum { REPORT_JSON, REPORT_JUNIT, REPORT_HTML, REPORT_KINDS };

typedef struct report_options {
    const char *paths[REPORT_KINDS]; /* each may be NULL */
    const char *known_failures;      /* or NULL */
    bool verbose;
    bool whole_suite;       /* no option leaves cases out */
    const char *again_with; /* the options that choose the target, for a shell */

    /* For the layers of a model, which are judged together and not grouped: its paths. */
    const char *model_paths;
} report_options;

typedef struct reporter {
    pool *memory;
    report_options options;
    output_file files[REPORT_KINDS];
    FILE *console; /* stderr when a report goes to stdout */
    progress line;
    known_failures known;
    name_map feature_words;
    size_t pictured;
    run_report report;
} reporter;

/* Opens the files at once, so that a bad path is known before a long run. */
bool reporter_open(reporter *reports, const report_options *options, pool *memory, problem *why);

/* A suite_run's `take`. Fails if the console can no longer be written. */
bool reporter_add(void *context, const judged_case *next, problem *why);

/* Prints the summary. If the run is `complete`, also the totals; and only then keeps the files. */
bool reporter_close(reporter *reports, bool complete, problem *why);

#endif
