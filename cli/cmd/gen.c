#include "cmd/commands.h"
#include "conform/generate/features.h"
#include "conform/generate/generate.h"
#include "conform/generate/weakness.h"
#include "conform/judge.h"
#include "format/spec.h"
#include "format/suite.h"
#include "format/suite_writer.h"
#include "oracle/oracle.h"
#include <string.h>
#include <strings.h>
#include <unistd.h>

#define NOT_GIVEN UINT64_MAX

enum { MOST_CASES_PER_OP = 1000000 };

typedef struct gen_job {
    string_list operands;
    generate_request request; /* its params serve a given call too */
    suite_selection selection;
    const char *out;
    const char *output;
    const char *name;
    const char *dtype;
    const char *profile;
    bool lists_features;
    uint64_t count;
    uint64_t max_bytes;
    target_options target;

    bool by_oracle;
    target
        *kernels; /* they give `expect`; beside the oracle they are Karat's own, and should pass */
    suite_writer *writer;
    size_t written;
    int status;
} gen_job;

static bool parse_job(int argc, char **argv, pool *memory, gen_job *job, problem *why) {
    const option options[] = {
        {"--out", 'o', .text = &job->out},
        {"--seed", .count = &job->request.seed},
        {"--count", .count = &job->count},
        {"--dtype", .text = &job->dtype},
        {"--max-bytes", .count = &job->max_bytes},
        {"--profile", .text = &job->profile},
        {"--sweep", .flag = &job->request.sweep},
        {"--features", .flag = &job->lists_features},
        {"--exclude", .list = &job->selection.excludes},
        {"--param", 'p', .list = &job->request.params},
        {"--output", .text = &job->output},
        {"--name", .text = &job->name},
        {"--filter", .list = &job->selection.filters},
        {"--backend", .text = &job->target.backend},
        {"--threads", .count = &job->target.threads},
    };
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &job->operands, why)) {
        return false;
    }
    if (job->operands.count == 0) {
        return FAIL(why, "gen needs ops, `all` or specs: see karat gen --help");
    }
    return job->out != NULL || job->lists_features ||
           FAIL(why, "gen needs --out DIR, the folder to write to");
}

static void note_trouble(gen_job *job, int status) {
    job->status = KARAT_MAX(job->status, status);
}

static void warn_of_weakness(gen_job *job, test_case *subject, pool *memory) {
    const char *wrong = wrong_output_that_passes(subject, memory);
    if (wrong != NULL) {
        complain("warning: %s proves little: its tolerance lets %s pass", subject->name, wrong);
    }
    verdict own;
    problem why;
    if (judge(job->kernels, subject, memory, &own, &why) && own.status == VERDICT_FAILED) {
        complain("warning: %s asks too much: Karat's own kernel fails it (%s)", subject->name,
                 own.message);
    }
}

/* The folder is made only once there is a case for it. */
static bool write_golden(void *context, test_case *subject, pool *memory, problem *why) {
    gen_job *job = context;
    if (!job->by_oracle) {
        outcome result = {0};
        if (!job->kernels->run(job->kernels, subject, memory, &result, NULL, why)) {
            return false;
        }
        if (result.status != OUTCOME_RAN) {
            complain("%s: not written: %s", subject->name, result.message);
            note_trouble(job, result.status == OUTCOME_REFUSED ? EXIT_BAD_INPUT : EXIT_MISMATCH);
            return true;
        }
        for (size_t i = 0; i < call_output_count(&subject->call); i++) {
            subject->expects[i] = subject->call.outputs[i];
            subject->expects[i].data = result.outputs[i].data;
            subject->tolerances[i] = (tolerance){0};
        }
        subject->has_expect = true;
        subject->has_tolerance = false;
    } else {
        warn_of_weakness(job, subject, memory);
    }
    if (job->writer == NULL && !suite_writer_open(job->out, &job->writer, why)) {
        return false;
    }
    const bool written = suite_writer_add(job->writer, subject, NULL, why);
    job->written += written;
    return written;
}

/* A spec's expect is worked out anew; a tolerance that it states is kept. */
static bool write_given(gen_job *job, test_case *subject, pool *memory, problem *why) {
    subject->has_expect = false;
    if (job->by_oracle && !oracle_complete(subject, memory, why)) {
        complain("%s: %s", subject->name, why->text);
        note_trouble(job, EXIT_BAD_INPUT);
        return true;
    }
    return write_golden(job, subject, memory, why);
}

static bool write_specs(gen_job *job, const string_list *paths, problem *why) {
    suite *cases = NULL;
    if (!suite_open(paths, &job->selection, &cases, why)) {
        return false;
    }
    bool fine = true;
    for (suite_step step = SUITE_CASE; fine && step != SUITE_END;) {
        SCOPED pool memory = {0};
        test_case subject;
        step = suite_next(cases, &memory, &subject, why);
        if (step == SUITE_MALFORMED) {
            note_trouble(job, refuse(why));
        } else if (step == SUITE_CASE) {
            fine = write_given(job, &subject, &memory, why);
        }
    }
    suite_close(cases);
    return fine;
}

static bool write_call(gen_job *job, pool *memory, problem *why) {
    const string_list *filters = &job->selection.filters;
    test_case subject;
    if (!case_from_arguments(&job->operands, &job->request.params, job->output,
                             filters->count > 0 ? filters->items[0] : NULL, memory, &subject,
                             why)) {
        return false;
    }
    subject.name = job->name != NULL ? job->name : subject.name;
    return write_given(job, &subject, memory, why);
}

static bool complete_request(gen_job *job, problem *why) {
    generate_request *request = &job->request;
    if (job->count == 0 || (job->count != NOT_GIVEN && job->count > MOST_CASES_PER_OP)) {
        return FAIL(why, "--count takes a number from 1 to %d", MOST_CASES_PER_OP);
    }
    if (job->max_bytes == 0) {
        return FAIL(why, "no case fits in --max-bytes 0");
    }
    if (job->selection.filters.count > 0) {
        return FAIL(why, "--filter picks among specs; narrow ops with --dtype, --exclude and -p");
    }
    request->count = job->count == NOT_GIVEN ? 0 : (size_t)job->count;
    request->max_bytes = job->max_bytes == NOT_GIVEN ? 0 : (size_t)job->max_bytes;
    request->excludes = job->selection.excludes;
    request->has_dtype = job->dtype != NULL;
    return generate_set_profile(request, job->profile, why) &&
           (job->dtype == NULL || dtype_parse(job->dtype, &request->dtype, why));
}

/* One line for each reason. */
static void list_left_out(const char *reasons[OP_COUNT], pool *memory) {
    for (op_id first = 0; first < OP_COUNT; first++) {
        const char *reason = reasons[first];
        const char *names = op_of(first)->name;
        for (op_id op = first + 1; reason != NULL && op < OP_COUNT; op++) {
            if (reasons[op] != NULL && strcmp(reasons[op], reason) == 0) {
                names = pool_format(memory, "%s, %s", names, op_of(op)->name);
                reasons[op] = NULL;
            }
        }
        if (reason != NULL) {
            complain("left out %s: %s", names, reason);
        }
    }
}

/* Before anything is written: an op that was named must have a case, and `all` needs one op. */
static bool keep_possible(const generate_request *request, bool all, op_id *ops, size_t *count,
                          pool *memory, problem *why) {
    const char *reasons[OP_COUNT] = {0};
    generate_request trial = *request;
    trial.count = 1;
    size_t kept = 0;
    for (size_t i = 0; i < *count; i++) {
        size_t made = 0;
        generate_cases(&trial, ops[i], NULL, NULL, &made, why);
        if (made > 0) {
            ops[kept++] = ops[i];
        } else if (all) {
            reasons[ops[i]] = pool_string(memory, why->text);
        } else {
            return FAIL_AT(why, "cannot make a case of %s", op_of(ops[i])->name);
        }
    }
    list_left_out(reasons, memory);
    *count = kept;
    return kept > 0 || FAIL(why, "no op has a case within these limits");
}

static bool write_invented(gen_job *job, const bool chosen[OP_COUNT], bool all, pool *memory,
                           problem *why) {
    generate_request *request = &job->request;
    request->thorough = !all;
    op_id ops[OP_COUNT];
    size_t count = 0;
    for (op_id op = 0; op < OP_COUNT; op++) {
        if (all || chosen[op]) {
            ops[count++] = op;
        }
    }
    if (job->lists_features) {
        for (size_t i = 0; i < count; i++) {
            print_features(stdout, op_of(ops[i]));
        }
        return true;
    }
    if (!complete_request(job, why) || !generate_check_request(request, ops, count, why) ||
        !keep_possible(request, all, ops, &count, memory, why)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        size_t made = 0;
        if (!generate_cases(request, ops[i], write_golden, job, &made, why)) {
            return false;
        }
    }
    return true;
}

static bool write_operands(gen_job *job, pool *memory, problem *why) {
    bool chosen[OP_COUNT] = {0};
    bool all = false;
    bool has_tensor = false;
    string_list paths = {0};
    for (size_t i = 0; i < job->operands.count; i++) {
        const char *operand = job->operands.items[i];
        op_id op = OP_COUNT;
        if (i > 0 && strchr(operand, '=') != NULL && access(operand, F_OK) != 0) {
            has_tensor = true;
        } else if (strcasecmp(operand, "all") == 0) {
            all = true;
        } else if (names_spec(operand)) {
            list_append(&paths, memory, operand);
        } else if (op_find(operand, &op, why)) {
            chosen[op] = true;
        } else {
            return false;
        }
    }
    const bool invents = !has_tensor && paths.count < job->operands.count;
    if (job->lists_features && (has_tensor || paths.count > 0)) {
        return FAIL(why, "--features takes ops: karat gen conv2d --features");
    }
    if (!invents && (job->dtype != NULL || job->count != NOT_GIVEN || job->max_bytes != NOT_GIVEN ||
                     job->profile != NULL || job->request.sweep)) {
        return FAIL(why, "--count, --dtype, --max-bytes, --profile and --sweep are for invented "
                         "cases, not given ones");
    }
    const bool overrides = job->output != NULL || job->name != NULL;
    if (has_tensor || (!invents && (overrides || job->request.params.count > 0))) {
        return write_call(job, memory, why);
    }
    if (overrides) {
        return FAIL(why, "--name and --output are for one given call: karat gen OP NAME=TENSOR...");
    }
    return (paths.count == 0 || write_specs(job, &paths, why)) &&
           (!invents || write_invented(job, chosen, all, memory, why));
}

static int gen_main(int argc, char **argv, pool *memory) {
    gen_job job = {.count = NOT_GIVEN, .max_bytes = NOT_GIVEN};
    problem why;
    if (!parse_job(argc, argv, memory, &job, &why)) {
        return refuse(&why);
    }
    const target_options host = {.threads = 1};
    job.by_oracle = job.target.backend == NULL || strcasecmp(job.target.backend, "oracle") == 0;
    if (!target_open(job.by_oracle ? &host : &job.target, &job.kernels, &why)) {
        return refuse(&why);
    }
    if (!write_operands(&job, memory, &why)) {
        note_trouble(&job, refuse(&why));
    }
    target_close(job.kernels);
    if (job.writer != NULL && !suite_writer_close(job.writer, &why)) {
        note_trouble(&job, refuse(&why));
    }
    if (job.written > 0) {
        printf("wrote %zu case%s to %s\n", job.written, job.written == 1 ? "" : "s", job.out);
    } else if (job.status == EXIT_PASSED && !job.lists_features) {
        complain("there is no case to write");
        job.status = EXIT_BAD_INPUT;
    }
    return job.status;
}

const command command_gen = {
    .name = "gen",
    .summary = "write golden cases: invented ones, or those of given specs",
    .help =
        "usage: karat gen OP... --out DIR [OPTION]...\n"
        "       karat gen SPEC... --out DIR\n"
        "       karat gen OP NAME=TENSOR... --out DIR [-p KEY=VALUE]... [--output YAML]\n\n"
        "For ops it crosses every triple of the features that kernels branch on (for `all`, every\n"
        "pair), and adds cases for known faults. For specs, folders of them or one call, it works\n"
        "out what must come out. The same arguments give the same bytes on any machine.\n\n"
        "options:\n"
        "  -o, --out DIR          where to write; only files that Karat wrote are replaced\n"
        "  --seed S               other sizes and values for the same kinds of case (default 0)\n"
        "  --count N              N cases of each op: the most telling, then random ones\n"
        "  --dtype T              only data of this dtype, in the form that usual kernels take\n"
        "  --max-bytes B          the most bytes in one case's tensors; takes K and M\n"
        "  --profile NAME         tflite-micro: only its interpreter's calls, of at most 16K\n"
        "  -p, --param KEY=VALUE  hold a param or a size, or give a list: groups=1, stride=1,2\n"
        "  --exclude TEXT         leave out cases by name, or by features: 'groups > 1 and no "
        "bias'\n"
        "  --features             list the ops' features, and write nothing\n"
        "  --sweep                every small geometry of a window, in place of the usual cases\n"
        "  --backend NAME         expect that backend's exact bits instead of the oracle's values\n"
        "  --threads N            the most threads that host may use\n"
        "  --filter NAME          take only the matching cases of the specs\n"
        "  --output YAML          one call's output dtype and quantization\n"
        "  --name NAME            one call's name\n\n"
        "examples:\n"
        "  karat gen all --out vectors\n"
        "  karat gen conv2d --dtype int8 --profile tflite-micro -p groups=1 --out vectors\n"
        "  karat gen my_specs --backend cortex-m4 --out golden\n"
        "  karat gen add a=[1,2] b=[10,20] --name add/small --out golden\n",
    .main = gen_main,
};
