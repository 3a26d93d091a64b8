#include "conform/shrink/shrink.h"
#include "cmd/commands.h"
#include "format/suite.h"
#include "format/suite_writer.h"
#include "report/report.h"
#include "util/file.h"
#include "util/words.h"
#include <ctype.h>
#include <string.h>

typedef struct shrink_request {
    string_list paths;
    suite_selection selection;
    const char *out;
    target_options target;
} shrink_request;

static bool parse_request(int argc, char **argv, pool *memory, shrink_request *request,
                          problem *why) {
    target_options *where = &request->target;
    const option options[] = {
        {"--out", 'o', .text = &request->out},
        {"--exec", .text = &where->exec},
        {"--backend", .text = &where->backend},
        {"--serial", .text = &where->serial},
        {"--filter", .list = &request->selection.filters},
        {"--case", .text = &request->selection.only},
        {"--timeout", .number = &where->timeout},
        {"--threads", .count = &where->threads},
        {"--max-isa", .text = &where->max_isa},
        {"--firmware", .text = &where->firmware},
        {"--exclude", .list = &request->selection.excludes},
        {"--flush-subnormals", .flag = &where->flush_subnormals},
        {"--baud", .count = &where->baud},
    };
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &request->paths, why)) {
        return false;
    }
    if (request->paths.count == 0) {
        return FAIL(why, "shrink needs the spec of a failing case: see karat shrink --help");
    }
    return request->out != NULL || FAIL(why, "shrink needs --out DIR, the folder to write to");
}

/* A file name that the writer takes as it is, so that the command can name it. */
static const char *file_stem(const char *name, pool *memory) {
    const size_t excess = strlen(name) > 100 ? strlen(name) - 100 : 0;
    char *stem = pool_string(memory, name + excess);
    for (char *at = stem; *at != '\0'; at++) {
        *at = isalnum((unsigned char)*at) ? *at : '_';
    }
    return stem;
}

static bool write_shrunk(const char *folder, const test_case *subject, const char *stem,
                         problem *why) {
    suite_writer *writer = NULL;
    problem later;
    if (!suite_writer_open(folder, &writer, why)) {
        return false;
    }
    const bool written = suite_writer_add(writer, subject, stem, why);
    return suite_writer_close(writer, written ? why : &later) && written;
}

static int shrink_case(const shrink_request *request, target *where, const test_case *subject,
                       verdict *failure, pool *memory) {
    shrunk small;
    problem why;
    judge_explain(subject, memory, failure);
    if (!shrink(where, subject, failure, memory, &small, &why)) {
        problem_prefix(&why, "cannot shrink %s", subject->name);
        return refuse(&why);
    }
    /* The large case may be the only one with enough evidence. */
    if (strcmp(small.failure.diagnosis.cause, failure->diagnosis.cause) != 0 &&
        is_explained(&failure->diagnosis)) {
        small.failure.diagnosis = (diagnosis){
            failure->diagnosis.cause,
            pool_format(memory, "Before shrinking: %s", failure->diagnosis.evidence), false};
    }
    judge_explain_crash(where, &small.subject, memory, &small.failure);
    small.subject.name = pool_format(memory, "%s_shrunk", subject->name);
    small.subject.note =
        pool_format(memory, "%s: shrunk from %s", small.failure.diagnosis.cause, subject->name);
    const char *stem = file_stem(small.subject.name, memory);
    if (!write_shrunk(request->out, &small.subject, stem, &why)) {
        return refuse(&why);
    }
    const char *path = path_join(request->out, pool_format(memory, "%s.yaml", stem), memory);
    const char *again = pool_format(memory, "karat check %s%s", shell_word(path, memory),
                                    target_words(&request->target, memory));
    print_line(stdout, "shrank %s from %zu values to %zu in %zu runs: %s", subject->name,
               count_values(&subject->call), count_values(&small.subject.call), small.runs + 1,
               small.failure.message);
    fputs(failure_details(&small.subject, &small.failure, again, memory), stdout);
    return EXIT_PASSED;
}

static int shrink_first_failure(const shrink_request *request, suite *cases, target *where) {
    size_t passed = 0;
    size_t skipped = 0;
    for (;;) {
        SCOPED pool memory = {0};
        test_case subject;
        verdict result;
        problem why;
        const suite_step step = suite_next(cases, &memory, &subject, &why);
        if (step == SUITE_END) {
            break;
        }
        if (step == SUITE_MALFORMED || !judge(where, &subject, &memory, &result, &why)) {
            return refuse(&why);
        }
        if (result.status == VERDICT_MALFORMED) {
            complain("%s", result.message);
            return EXIT_BAD_INPUT;
        }
        if (result.status == VERDICT_FAILED) {
            return shrink_case(request, where, &subject, &result, &memory);
        }
        passed += result.status == VERDICT_PASSED;
        skipped += result.status == VERDICT_SKIPPED;
    }
    if (passed + skipped == 0) {
        complain("no case was found or selected");
        return EXIT_BAD_INPUT;
    }
    complain("nothing fails, so there is nothing to shrink: %zu passed, %zu skipped", passed,
             skipped);
    return EXIT_MISMATCH;
}

static int shrink_main(int argc, char **argv, pool *memory) {
    shrink_request request = {0};
    suite *cases = NULL;
    target *where = NULL;
    problem why;
    const bool ready = parse_request(argc, argv, memory, &request, &why) &&
                       suite_open(&request.paths, &request.selection, &cases, &why) &&
                       target_open(&request.target, &where, &why);
    const int status = ready ? shrink_first_failure(&request, cases, where) : refuse(&why);
    target_close(where);
    suite_close(cases);
    return status;
}

const command command_shrink = {
    .name = "shrink",
    .summary = "cut a failing case down to a few values that still fail",
    .help = "usage: karat shrink SPEC --exec CMD --out DIR [OPTION]...\n\n"
            "Runs ever smaller versions of a failing case, and writes the smallest that fails in\n"
            "the same way as a golden case. Of several cases, it takes the first that fails.\n"
            "It exits with 1 if none does.\n\n"
            "what runs the cases (one of):\n"
            "  --exec CMD         your program, as for `karat check`\n"
            "  --serial DEVICE    a board that runs the exported runner; with --baud N\n"
            "  --firmware ELF     your kernels under QEMU, from `karat export --port qemu`\n"
            "  --backend NAME     with --threads N or --max-isa NAME\n\n"
            "options:\n"
            "  -o, --out DIR      where to write the small case\n"
            "  --filter TEXT      only cases whose name contains TEXT or matches it as a glob\n"
            "  --exclude TEXT     and none that do so for this\n"
            "  --case NAME        the one with exactly this name\n"
            "  --timeout SECONDS  for one run\n"
            "  --flush-subnormals as for `karat check`\n\n"
            "example:\n"
            "  karat shrink layers/03_conv2d.yaml --exec './my_conv {spec} {out}' --out small\n",
    .main = shrink_main,
};
