#include "cmd/commands.h"
#include "conform/suite_run.h"
#include "target/words.h"

static const char help[] =
    "usage: karat check PATH... [OPTION]...\n\n"
    "Runs each case and compares its output with `expect`, or with the oracle where there is\n"
    "none. A PATH is a spec or a folder of them.\n\n"
    "what runs the cases (one of):\n"
    "  --backend NAME    host (default), portable, cortex-m4, cortex-m7 or oracle\n"
    "  --exec CMD        your program, through sh. {spec} becomes a JSON spec and {out} the JSON\n"
    "                    tensor to write; or {dir} a folder of raw inputs and params.txt, and\n"
    "                    {out_bin} the raw output. Exit status 77 skips the case\n"
    "  --log FILE        what a harness from `karat export` printed\n"
    "  --serial DEVICE   a board that runs the exported runner\n"
    "  --outputs DIR     tensors dumped from your run of a model, named by case or layer index\n\n"
    "how:\n"
    "  --threads N       for host and portable\n"
    "  --max-isa NAME    for host: portable, neon, avx2, avx512 or avx512vnni\n"
    "  --firmware ELF    for cortex-m4 and cortex-m7: boot this runner instead\n"
    "  -j, --jobs N      for --exec: cases at once (default: one per core)\n"
    "  --timeout SECONDS for one case, outside this process\n"
    "  --baud N          for --serial\n\n"
    "which cases:\n"
    "  --filter TEXT     those whose name contains TEXT or matches it as a glob; may be repeated\n"
    "  --exclude TEXT    all but those; may be repeated\n"
    "  --case NAME       the one with exactly this name\n"
    "  --shard I/N       the Ith of N equal parts, from 1\n\n"
    "reports:\n"
    "  --json FILE, --junit FILE, --html FILE\n"
    "  --no-skips        exit with 1 if any case is skipped\n"
    "  -v, --verbose     list the cases that pass too, with their kernels\n\n"
    "examples:\n"
    "  karat check specs\n"
    "  karat check specs --backend cortex-m4 --filter conv2d --junit report.xml\n"
    "  karat check vectors --exec './my_conv {dir} {out_bin}' --html report.html\n";

typedef struct check_request {
    string_list paths;
    suite_selection selection;
    const char *only;
    target_options target;
    report_paths reports;
    bool no_skips;
    bool verbose;
} check_request;

static bool parse_request(int argc, char **argv, pool *memory, check_request *request,
                          problem *why) {
    target_options *where = &request->target;
    const option options[] = {
        {"--backend", .text = &where->backend},
        {"--exec", .text = &where->exec},
        {"--log", .text = &where->log},
        {"--serial", .text = &where->serial},
        {"--outputs", .text = &where->outputs},
        {"--threads", .count = &where->threads},
        {"--max-isa", .text = &where->max_isa},
        {"--firmware", .text = &where->firmware},
        {"--jobs", 'j', .count = &where->jobs},
        {"--timeout", .number = &where->timeout},
        {"--baud", .count = &where->baud},
        {"--filter", .list = &request->selection.filters},
        {"--exclude", .list = &request->selection.excludes},
        {"--case", .text = &request->only},
        {"--shard", .text = &request->selection.shard},
        {"--json", .report = &request->reports.json},
        {"--junit", .report = &request->reports.junit},
        {"--html", .report = &request->reports.html},
        {"--no-skips", .flag = &request->no_skips},
        {"--verbose", 'v', .flag = &request->verbose},
    };
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &request->paths, why)) {
        return false;
    }
    string_list *filters = &request->selection.filters;
    if (request->only != NULL) {
        POOL_APPEND(memory, filters->items, filters->count, request->only);
    }
    return request->paths.count > 0 ||
           FAIL(why, "check needs a spec or a folder of them; see `karat check --help`");
}

static int exit_status(const report_totals *totals, bool no_skips) {
    if (totals->malformed > 0) {
        return EXIT_BAD_INPUT;
    }
    const bool passed =
        totals->failed == 0 && totals->passed > 0 && !(no_skips && totals->skipped > 0);
    return passed ? EXIT_PASSED : EXIT_MISMATCH;
}

static int check_cases(const check_request *request, suite_run *run) {
    problem why;
    reporter *reports = run->reports;
    if (!reporter_open(reports, &request->reports, request->verbose, &why)) {
        return refuse(&why);
    }
    if (!run_suite(run, &why)) {
        reporter_discard(reports);
        return refuse(&why);
    }
    progress_clear(&reports->line);
    if (request->target.outputs != NULL && run->first_failure != NULL) {
        print_terminal_text(
            reports->console,
            pool_format(run->memory, "The first layer that diverges is %s.\n", run->first_failure));
    }
    if (reports->totals.passed + reports->totals.failed + reports->totals.skipped == 0) {
        complain("no case was found or selected");
    }
    const bool whole = run->where->finish == NULL || run->where->finish(run->where, &why);
    if (!whole) {
        complain("%s", why.text);
    }
    const int status = KARAT_MAX(exit_status(&reports->totals, request->no_skips),
                                 whole ? EXIT_PASSED : EXIT_MISMATCH);
    return reporter_finish(reports, &why) ? status : refuse(&why);
}

static int check_main(int argc, char **argv, pool *memory) {
    problem why;
    check_request request = {0};
    reporter reports;
    suite_run run = {.reports = &reports, .memory = memory};
    int status = EXIT_BAD_INPUT;
    if (parse_request(argc, argv, memory, &request, &why) &&
        suite_open(&request.paths, &request.selection, &run.cases, &why) &&
        target_open(&request.target, &run.where, &why)) {
        run.only = request.only;
        run.reruns = request.target.exec != NULL || request.target.serial != NULL;
        run.again_with = target_words(&request.target, memory);
        status = check_cases(&request, &run);
        run.where->close(run.where);
    } else {
        refuse(&why);
    }
    suite_close(run.cases);
    return status;
}

const command command_check = {"check", "run cases and compare with their golden outputs", help,
                               check_main};
