#include "cmd/commands.h"
#include "compile/c_text.h"
#include "compile/folder.h"
#include "tflite/tflite.h"
#include "util/options.h"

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
    const program *code = &made->code;
    printf("%9s %9s  layer (kernel)\n", "RAM", "flash");
    for (size_t i = 0; i < code->layer_count; i++) {
        const layer *step = &code->layers[i];
        printf("%9zu %9zu  %s (%s)\n", step->live_bytes + code->state_bytes, step->flash_bytes,
               step->name, step->kernel);
    }
    printf("%9zu %9zu  total\n", code->arena_bytes + code->state_bytes, made->flash_bytes);
    printf("RAM: %zu bytes of arena and %zu of state. Flash: %zu bytes of constants.\n"
           "The stack and the code depend on your compiler; `karat bench` measures them.\n",
           code->arena_bytes, code->state_bytes, made->flash_bytes);
    print_line(stdout, "%zu files written to %s, for %s; include %s.h", made->file_count, out,
               made->target.name, made->name);
}

static int compile_main(int argc, char **argv, pool *memory) {
    folder made = {.memory = memory};
    const char *out = NULL;
    const char *target = "cortex-m4";
    const char *rule = NULL;
    feed_request request = {0};
    const option options[] = {
        {"--out", 'o', .text = &out},
        {"--name", .text = &made.name},
        {"--target", .text = &target},
        {"--requantize", .text = &rule},
        {"--self-test", .flag = &made.has_self_test},
        {"--input", .list = &request.inputs},
        {"--seed", .count = &request.seed},
    };
    problem why;
    string_list paths;
    graph model;
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &paths, &why) ||
        !((paths.count == 1 && out) ||
          FAIL(&why, "compile needs one model and --out DIR; see `karat compile --help`")) ||
        !(made.has_self_test || request.inputs.count == 0 ||
          FAIL(&why, "--input is for --self-test")) ||
        !compile_target_find(target, &made.target, &why) ||
        !(!made.name || c_name_check(made.name, &why)) ||
        !tflite_read_file(paths.items[0], rule, NULL, memory, &model, &why)) {
        return refuse(&why);
    }
    const char *path = paths.items[0];
    if (!graph_can_run(&model, path)) {
        return EXIT_BAD_INPUT;
    }
    made.origin = tflite_model_name(path, memory);
    made.name = made.name ? made.name : c_name_from(made.origin, memory);
    if ((made.has_self_test && !graph_feed(&model, &request, &why)) ||
        !(model.steps <= 1 ||
          FAIL(&why, "the self-test stores one step, and --input has %zu", model.steps)) ||
        !(folder_make(&made, &model, &why) || FAIL_AT(&why, "%s", path)) ||
        !folder_save(&made, out, &why)) {
        return refuse(&why);
    }
    print_sizes(&made, out);
    return EXIT_PASSED;
}

const command command_compile = {"compile", "turn a .tflite model into C for firmware", help,
                                 compile_main};
