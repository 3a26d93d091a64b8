#include "cmd/commands.h"
#include "compile/c_text.h"
#include "compile/folder.h"
#include "graph/feed.h"
#include "tflite/tflite.h"
#include <string.h>

static const char help[] =
    "usage: karat compile MODEL.tflite --out DIR [OPTION]...\n\n"
    "Writes the model as a folder of C for a firmware project: no interpreter, no heap and no\n"
    "set-up at boot. Build every .c and .S file below it, or include its NAME.cmake or NAME.mk.\n"
    "Models of different names may share a folder.\n\n"
    "  -o, --out DIR       the folder to write\n"
    "  --name NAME         of the files, functions and macros (default: the file's)\n"
    "  --target T          cortex-m4 (default; for any core with the DSP extension), cortex-m7,\n"
    "                      or portable: plain C for any 32-bit core\n"
    "  --requantize RULE   as for `karat import`\n"
    "  --self-test         adds NAME_self_test(), which runs a stored input on the board and "
    "names\n"
    "                      the first layer whose checksum is wrong\n"
    "  --input TENSOR      that input, one for each of the model's (default: drawn from --seed "
    "S)\n\n"
    "examples:\n"
    "  karat compile kws.tflite --out firmware/kws\n"
    "  karat compile kws.tflite --out src/model --name model --target portable --self-test\n";

static void print_sizes(const folder *made, const char *out) {
    const program *code = made->code;
    printf("%9s %9s  layer (kernel)\n", "RAM", "flash");
    for (size_t i = 0; i < code->layer_count; i++) {
        const layer *step = &code->layers[i];
        printf("%9zu %9zu  %s (%s)\n", step->live_bytes + code->state_bytes,
               made->layer_flash_bytes[i], step->name, step->kernel);
    }
    printf("%9zu %9zu  total\n", code->arena_bytes + code->state_bytes, made->flash_bytes);
    printf("RAM: %zu bytes of arena and %zu of state. Flash: %zu bytes of constants.\n"
           "The stack and the code depend on your compiler; `karat bench` measures them.\n",
           code->arena_bytes, code->state_bytes, made->flash_bytes);
    print_line(stdout, "%zu files written to %s, for %s; include %s.h", made->file_count, out,
               made->target.name, made->name);
}

static int compile_main(int argc, char **argv, pool *memory) {
    program code;
    folder made = {&code, .memory = memory};
    const char *out = NULL;
    const char *target = "cortex-m4";
    const char *rule_name = NULL;
    bool self_test = false;
    feed_request request = {0};
    const option options[] = {
        {"--out", 'o', .text = &out},        {"--name", .text = &made.name},
        {"--target", .text = &target},       {"--requantize", .text = &rule_name},
        {"--self-test", .flag = &self_test}, {"--input", .list = &request.inputs},
        {"--seed", .count = &request.seed},
    };
    problem why;
    string_list paths;
    karat_requantize rule = 0;
    graph model;
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &paths, &why) ||
        !((paths.count == 1 && out) ||
          FAIL(&why, "compile needs one model and --out DIR; see `karat compile --help`")) ||
        !(self_test || request.inputs.count == 0 || FAIL(&why, "--input is for --self-test")) ||
        !compile_target_find(target, &made.target, &why) ||
        !(!made.name || c_name_check(made.name, &why)) ||
        !tflite_rule_named(rule_name, &rule, &why) ||
        !tflite_read_file(paths.items[0], rule, memory, &model, &why)) {
        return refuse(&why);
    }
    const char *path = paths.items[0];
    if (!graph_is_whole(&model, path)) {
        return EXIT_BAD_INPUT;
    }
    for (size_t i = 0; i < model.call_count; i++) {
        graph_call_remark(&model, &model.calls[i], path);
    }
    made.origin = tflite_model_name(path, memory);
    made.name = made.name ? made.name : c_name_from(made.origin, memory);
    graph_feed feed;
    if (self_test && !graph_feed_read(&model, &request, &feed, &why)) {
        return refuse(&why);
    }
    if (self_test && feed.steps > 1) {
        complain("the self-test stores one step, and --input has %zu", feed.steps);
        return EXIT_BAD_INPUT;
    }
    made.test_inputs = self_test ? feed.data : NULL;
    if (!((program_make(&model, made.target.isa, memory, &code, &why) &&
           folder_make(&made, &why)) ||
          FAIL_AT(&why, "%s", path)) ||
        !folder_save(&made, out, &why)) {
        return refuse(&why);
    }
    print_sizes(&made, out);
    return EXIT_PASSED;
}

const command command_compile = {"compile", "turn a .tflite model into C for firmware", help,
                                 compile_main};
