#include "graph/run.h"
#include "cmd/commands.h"
#include "compile/passes.h"
#include "conform/integer_hint.h"
#include "format/binary.h"
#include "format/spec.h"
#include "format/tensor_file.h"
#include "target/target.h"
#include "tflite/tflite.h"
#include "util/file.h"
#include <string.h>

typedef struct run_request {
    string_list operands;
    string_list params;
    const char *output;
    const char *filter;
    string_list destinations;
    feed_request feed;
    const char *rule;
    bool is_model;
    target_options target;
} run_request;

static bool parse_request(int argc, char **argv, pool *memory, run_request *request, problem *why) {
    const option options[] = {
        {"--out", 'o', .list = &request->destinations},
        {"--input", .list = &request->feed.inputs},
        {"--seed", .count = &request->feed.seed},
        {"--requantize", .text = &request->rule},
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
    if (request->operands.count == 0) {
        return FAIL(why, "run needs a spec, an op or a model: see karat run --help");
    }
    request->is_model = tflite_names_model(request->operands.items[0]);
    if (request->is_model) {
        return (request->operands.count == 1 && request->params.count == 0 && !request->output &&
                !request->filter) ||
               FAIL(why, "a model takes its tensors with --input, and no -p, --output or --filter");
    }
    return (request->feed.inputs.count == 0 && request->rule == NULL) ||
           FAIL(why, "--input and --requantize are for a .tflite model; an op takes NAME=TENSOR "
                     "and -p requantize=RULE");
}

static bool write_output(const char *path, const karat_tensor *output, problem *why) {
    if (!tensor_write(path, output, why)) {
        return false;
    }
    if (path_has_extension(path, ".npy") && npy_dtype(output->dtype) != output->dtype) {
        complain("note: NumPy has no %s, so %s holds the same values as %s",
                 dtype_names[output->dtype], path, dtype_names[npy_dtype(output->dtype)]);
    }
    return true;
}

/* Without a destination, each goes to stdout as a line of JSON. */
static int write_outputs(const string_list *paths, const karat_tensor *outputs, size_t count) {
    problem why;
    for (size_t i = 0; i < count; i++) {
        if (!write_output(paths->count > 0 ? paths->items[i] : "-", &outputs[i], &why)) {
            return refuse(&why);
        }
    }
    return EXIT_PASSED;
}

static bool check_destinations(const string_list *paths, size_t least, size_t most, problem *why) {
    for (size_t i = 0; i < paths->count; i++) {
        if (!tensor_may_write(paths->items[i], why)) {
            return false;
        }
        for (size_t j = 0; j < i; j++) {
            if (strcmp(paths->items[i], paths->items[j]) == 0 &&
                strcmp(paths->items[i], "-") != 0) {
                return FAIL(why, "-o %s is given twice: each output needs a file", paths->items[i]);
            }
        }
    }
    return paths->count == 0 || (paths->count >= least && paths->count <= most) ||
           FAIL(why, "there are %zu output(s), but -o is given %zu time(s)", most, paths->count);
}

/* A backend as a call_runner. */
typedef struct backend {
    target *where;
    int status; /* to exit with, if a call fails */
} backend;

static bool run_there(void *context, size_t index, const op_call *call, pool *memory,
                      karat_tensor *outputs, problem *why) {
    (void)index;
    backend *self = context;
    const test_case subject = {.name = call->op->name, .call = *call};
    outcome result = {0};
    if (!self->where->run(self->where, &subject, memory, &result, NULL, why)) {
        return false;
    }
    if (result.status != OUTCOME_RAN) {
        self->status = result.status == OUTCOME_REFUSED ? EXIT_BAD_INPUT : EXIT_MISMATCH;
        return FAIL(why, "%s%s", result.status == OUTCOME_SKIPPED ? "skipped: " : "",
                    result.message);
    }
    memcpy(outputs, result.outputs, call_output_count(call) * sizeof *outputs);
    return true;
}

static int run_case(const run_request *request, pool *memory) {
    const string_list *paths = &request->destinations;
    backend there = {.status = EXIT_BAD_INPUT};
    karat_tensor outputs[OP_MAX_OUTPUTS];
    test_case subject;
    problem why;
    if (!case_from_arguments(&request->operands, &request->params, request->output, request->filter,
                             memory, &subject, &why) ||
        !check_destinations(paths, 1, call_output_count(&subject.call), &why) ||
        !target_open(&request->target, &there.where, &why)) {
        return refuse(&why);
    }
    const bool ran = run_there(&there, 0, &subject.call, memory, outputs, &why) ||
                     FAIL_AT(&why, "%s", subject.name);
    target_close(there.where);
    if (!ran) {
        refuse(&why);
        return there.status;
    }
    const char *hint = integer_hint(&subject.call, outputs, memory);
    if (hint != NULL) {
        complain("note: %s", hint);
    }
    return write_outputs(paths, outputs, KARAT_MAX(paths->count, 1U));
}

/* Returns the status to exit with. */
static int run_graph(const run_request *request, graph *model, target *where) {
    backend there = {where, EXIT_BAD_INPUT};
    karat_tensor *outputs = NULL;
    problem why;
    /* The other backends run each layer as the model has it, and so check the passes. */
    if (where->limits && where->limits->max_isa != KARAT_ISA_PORTABLE) {
        graph_optimize(model);
    }
    const size_t count = model->output_count;
    if (!graph_feed(model, &request->feed, &why) ||
        !check_destinations(&request->destinations, count, count, &why) ||
        !graph_outputs_make(model, &outputs, &why)) {
        return refuse(&why);
    }
    if (request->feed.inputs.count == 0 && model->input_count > 0) {
        complain("no --input is given: the model's inputs are drawn from the seed");
    }
    if (!(where->limits ? graph_run(model, graph_library, (void *)where->limits, outputs, &why)
                        : graph_run(model, run_there, &there, outputs, &why))) {
        complain("%s: %s", request->operands.items[0], why.text);
        return there.status;
    }
    return write_outputs(&request->destinations, outputs, count);
}

static int run_model(const run_request *request, pool *memory) {
    const char *path = request->operands.items[0];
    graph model;
    target *where = NULL;
    problem why;
    if (!tflite_read_file(path, request->rule, NULL, memory, &model, &why)) {
        return refuse(&why);
    }
    if (!graph_can_run(&model, path)) {
        return EXIT_BAD_INPUT;
    }
    if (!target_open(&request->target, &where, &why)) {
        return refuse(&why);
    }
    const int status = run_graph(request, &model, where);
    target_close(where);
    return status;
}

static int run_main(int argc, char **argv, pool *memory) {
    run_request request = {0};
    problem why;
    if (!parse_request(argc, argv, memory, &request, &why)) {
        return refuse(&why);
    }
    return (request.is_model ? run_model : run_case)(&request, memory);
}

const command command_run = {
    .name = "run",
    .summary = "run one op, from a spec or from the command line, or a whole model",
    .help =
        "usage: karat run SPEC [NAME=TENSOR]... [OPTION]...\n"
        "       karat run OP NAME=TENSOR... [OPTION]...\n"
        "       karat run MODEL.tflite [--input TENSOR]... [OPTION]...\n\n"
        "Runs one case and prints its output as JSON. A TENSOR is a .json or .npy file, JSON\n"
        "itself, or - for JSON on stdin. After a SPEC, tensors, params and --output override it.\n"
        "`karat ops OP` lists an op's inputs and params.\n\n"
        "A model takes one --input for each of its inputs, and one -o for each of its outputs.\n"
        "An input of S times the model's elements is S steps, which run in order and carry the\n"
        "model's state; each output then gains a leading axis of S.\n\n"
        "options:\n"
        "  -o, --out FILE         write the output to a .json, .npy or raw .bin file\n"
        "  -p, --param KEY=VALUE  set a param; the value is YAML\n"
        "  --output YAML          the output's dtype and quantization\n"
        "  --filter NAME          pick one case from a spec that holds several\n"
        "  --input TENSOR         a model's input; floats are quantized, integers are stored "
        "values\n"
        "  --seed S               draws a model's inputs that are not given (default 0)\n"
        "  --requantize RULE      how a model's layers round (default double_rounding)\n"
        "  --backend NAME         host (default), portable, cortex-m4, cortex-m7 or oracle\n"
        "  --threads N            the most threads that host may use\n"
        "  --max-isa NAME         the widest instruction set that host may use\n"
        "  --firmware FILE        boot this runner instead of the backend's own\n"
        "  --timeout SECONDS      how long the case may take on Cortex-M\n\n"
        "examples:\n"
        "  karat run add a=[1,2] b=[10,20]\n"
        "  karat run clamp x=[-3,0.5,9] -p min=0 -p max=6\n"
        "  karat run convert x=[0.1,-0.2] --output '{dtype: int8, scale: 0.01}'\n"
        "  karat run dense.yaml x=other.npy --backend cortex-m4 -o y.npy\n"
        "  karat run model.tflite --input test_set.npy -o scores.npy\n",
    .main = run_main,
};
