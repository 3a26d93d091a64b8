#include "cmd/commands.h"
#include "conform/layers.h"
#include "report/reporter.h"
#include "target/words.h"
#include "util/words.h"

static const char help[] =
    "usage: karat check PATH... [OPTION]...\n\n"
    "Runs each case and compares its output with `expect`, or with the oracle where there is\n"
    "none. A PATH is a spec or a folder of them.\n\n"
    "what runs the cases (one of):\n"
    "  --backend NAME    host (default), portable, cortex-m4, cortex-m7 or oracle\n"
    "  --exec CMD        your program, through sh. {spec} becomes a JSON spec and {out} the JSON\n"
    "                    tensor to write; or {dir} a folder of raw inputs and params.txt, and\n"
    "                    {out_bin} the raw output. {state} is a folder for updated state.\n"
    "                    Exit status 77 skips the case\n"
    "  --firmware ELF    started under QEMU: your kernels, from `karat export --port qemu`, or\n"
    "                    another build of a Cortex-M backend's runner\n"
    "  --log FILE        what a harness from `karat export` printed\n"
    "  --serial DEVICE   a board that runs the exported runner\n"
    "  --outputs PATH    each layer's output in your run of a model: a folder of tensors, named\n"
    "                    by case or layer index, or a log from karat_dump\n\n"
    "how:\n"
    "  --threads N       for host and portable\n"
    "  --max-isa NAME    for host: portable, neon, avx2, avx512 or avx512vnni\n"
    "  -j, --jobs N      for --exec: cases at once (default: one per core)\n"
    "  --timeout SECONDS for one case, outside this process\n"
    "  --baud N          for --serial\n"
    "  --flush-subnormals\n"
    "                    the kernels flush subnormal floats to zero, and are right to\n\n"
    "which cases:\n"
    "  --filter TEXT     those whose name contains TEXT or matches it as a glob; may be repeated\n"
    "  --exclude TEXT    all but those; may be repeated\n"
    "  --case NAME       the one with exactly this name\n"
    "  --shard I/N       the Ith of N equal parts, from 1\n\n"
    "reports:\n"
    "  --json FILE, --junit FILE, --html FILE\n"
    "  --known-failures FILE\n"
    "                    names or globs, one on each line, of cases that may fail\n"
    "  --no-skips        exit with 1 if any case is skipped\n"
    "  -v, --verbose     list every case; otherwise many failures are shown as groups\n\n"
    "examples:\n"
    "  karat check specs\n"
    "  karat check specs --backend cortex-m4 --filter conv2d --junit report.xml\n"
    "  karat check vectors --exec './my_conv {dir} {out_bin}' --html report.html\n";

typedef struct check_request {
    string_list paths;
    suite_selection selection;
    target_options target;
    report_options reports;
    bool no_skips;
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
        {"--flush-subnormals", .flag = &where->flush_subnormals},
        {"--filter", .list = &request->selection.filters},
        {"--exclude", .list = &request->selection.excludes},
        {"--case", .text = &request->selection.only},
        {"--shard", .text = &request->selection.shard},
        {"--json", .report = &request->reports.paths[REPORT_JSON]},
        {"--junit", .report = &request->reports.paths[REPORT_JUNIT]},
        {"--html", .report = &request->reports.paths[REPORT_HTML]},
        {"--known-failures", .text = &request->reports.known_failures},
        {"--no-skips", .flag = &request->no_skips},
        {"--verbose", 'v', .flag = &request->reports.verbose},
    };
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &request->paths, why)) {
        return false;
    }
    const suite_selection *chosen = &request->selection;
    request->reports.whole_suite =
        chosen->filters.count + chosen->excludes.count == 0 && !chosen->only && !chosen->shard;
    request->reports.again_with = target_words(where, memory);
    string_list words = {0};
    for (size_t i = 0; i < request->paths.count; i++) {
        list_add(&words, memory, "%s", shell_word(request->paths.items[i], memory));
    }
    request->reports.model_paths = where->outputs != NULL ? list_join(&words, " ", memory) : NULL;
    return request->paths.count > 0 ||
           FAIL(why, "check needs a spec or a folder of them; see `karat check --help`");
}

static int exit_status(const report_totals *totals, bool no_skips) {
    if (totals->malformed > 0) {
        return EXIT_BAD_INPUT;
    }
    const bool passed = totals->failed == 0 && totals->passed + totals->known > 0 &&
                        !(no_skips && totals->skipped > totals->known);
    return passed ? EXIT_PASSED : EXIT_MISMATCH;
}

static int check_cases(const check_request *request, suite *cases, target *where, pool *memory) {
    problem why;
    reporter reports;
    if (!reporter_open(&reports, &request->reports, memory, &why)) {
        return refuse(&why);
    }
    string_list *findings = &reports.report.findings;
    const suite_run run = {cases, where, reporter_add, &reports};
    const bool complete = request->target.outputs != NULL ? run_layers(&run, memory, findings, &why)
                                                          : run_suite(&run, &why);
    progress_clear(&reports.line);
    if (complete && reports.report.count == 0) {
        complain("no case was found or selected");
    }
    const bool whole = !complete || where->finish == NULL || where->finish(where, &why);
    if (!whole) {
        complain("%s", why.text);
    }
    const int status = KARAT_MAX(exit_status(&reports.report.totals, request->no_skips),
                                 whole ? EXIT_PASSED : EXIT_MISMATCH);
    return reporter_close(&reports, complete, &why) ? status : refuse(&why);
}

static int check_main(int argc, char **argv, pool *memory) {
    problem why;
    check_request request = {0};
    suite *cases = NULL;
    target *where = NULL;
    const bool ready = parse_request(argc, argv, memory, &request, &why) &&
                       suite_open(&request.paths, &request.selection, &cases, &why) &&
                       target_open(&request.target, &where, &why);
    const int status = ready ? check_cases(&request, cases, where, memory) : refuse(&why);
    if (ready) {
        where->close(where);
    }
    suite_close(cases);
    return status;
}

const command command_check = {"check", "run cases and compare with their golden outputs", help,
                               check_main};
