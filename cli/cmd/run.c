#include "cmd/commands.h"
#include "format/binary.h"
#include "format/spec.h"
#include "format/tensor_file.h"
#include "target/target.h"
#include "util/file.h"
#include <string.h>

typedef struct run_request {
    string_list operands;
    string_list params;
    const char *output;
    const char *filter;
    const char *destination;
    target_options target;
} run_request;

static bool parse_request(int argc, char **argv, pool *memory, run_request *request, problem *why) {
    const option options[] = {
        {"--out", 'o', .text = &request->destination},
        {"--param", 'p', .list = &request->params},
        {"--output", .text = &request->output},
        {"--filter", .text = &request->filter},
        {"--backend", .text = &request->target.backend},
        {"--threads", .count = &request->target.threads},
        {"--max-isa", .text = &request->target.max_isa},
        {"--firmware", .text = &request->target.firmware},
        {"--timeout", .number = &request->target.timeout},
    };
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &request->operands, why)) {
        return false;
    }
    if (request->output && !strpbrk(request->output, "{:") && strchr(request->output, '.')) {
        return FAIL(why, "--output takes the result's dtype and quantization; to write %s, use -o",
                    request->output);
    }
    return request->operands.count > 0 ||
           FAIL(why, "run needs a spec or an op: see karat run --help");
}

static bool run_once(const target_options *options, const test_case *subject, pool *memory,
                     outcome *result, problem *why) {
    target *where = NULL;
    if (!target_open(options, &where, why)) {
        return false;
    }
    const bool ran = where->run(where, subject, memory, result, NULL, why) &&
                     (!where->finish || where->finish(where, why));
    where->close(where);
    return ran;
}

static int run_main(int argc, char **argv, pool *memory) {
    run_request request = {.destination = "-"};
    test_case subject;
    outcome result = {0};
    problem why;
    if (!parse_request(argc, argv, memory, &request, &why) ||
        !case_from_arguments(&request.operands, &request.params, request.output, request.filter,
                             memory, &subject, &why) ||
        !run_once(&request.target, &subject, memory, &result, &why)) {
        return refuse(&why);
    }
    if (result.status != OUTCOME_RAN) {
        complain("%s: %s%s", subject.name, result.status == OUTCOME_SKIPPED ? "skipped: " : "",
                 result.message);
        return result.status == OUTCOME_REFUSED ? EXIT_BAD_INPUT : EXIT_MISMATCH;
    }
    if (!tensor_write(request.destination, &result.output, &why)) {
        return refuse(&why);
    }
    const karat_dtype dtype = result.output.dtype;
    if (path_has_extension(request.destination, ".npy") && npy_dtype(dtype) != dtype) {
        complain("note: NumPy has no %s, so %s holds the same values as %s", dtype_names[dtype],
                 request.destination, dtype_names[npy_dtype(dtype)]);
    }
    return EXIT_PASSED;
}

const command command_run = {
    .name = "run",
    .summary = "run one op, from a spec or from the command line",
    .help =
        "usage: karat run SPEC [NAME=TENSOR]... [OPTION]...\n"
        "       karat run OP NAME=TENSOR... [OPTION]...\n\n"
        "Runs one case and prints its output as JSON. A TENSOR is a .json or .npy file, JSON\n"
        "itself, or - for JSON on stdin. After a SPEC, tensors, params and --output override it.\n"
        "`karat ops OP` lists an op's inputs and params.\n\n"
        "options:\n"
        "  -o, --out FILE         write the output to a .json, .npy or raw .bin file\n"
        "  -p, --param KEY=VALUE  set a param; the value is YAML\n"
        "  --output YAML          the output's dtype and quantization\n"
        "  --filter NAME          pick one case from a spec that holds several\n"
        "  --backend NAME         host (default), portable, cortex-m4, cortex-m7 or oracle\n"
        "  --threads N            the most threads that host may use\n"
        "  --max-isa NAME         the widest instruction set that host may use\n"
        "  --firmware FILE        boot this runner instead of the backend's own\n"
        "  --timeout SECONDS      how long the case may take on Cortex-M\n\n"
        "examples:\n"
        "  karat run add a=[1,2] b=[10,20]\n"
        "  karat run clamp x=[-3,0.5,9] -p min=0 -p max=6\n"
        "  karat run convert x=[0.1,-0.2] --output '{dtype: int8, scale: 0.01}'\n"
        "  karat run dense.yaml x=other.npy --backend cortex-m4 -o y.npy\n",
    .main = run_main,
};
