#include "cmd/commands.h"
#include "format/suite_writer.h"
#include "tflite/inputs.h"
#include "tflite/layers.h"
#include "util/file.h"
#include "util/words.h"
#include <string.h>

static const char help[] =
    "usage: karat import MODEL.tflite [--input TENSOR]... --out DIR [OPTION]...\n\n"
    "Writes one golden case for each operator, with the inputs that the model gives that layer.\n"
    "An operator that Karat cannot express is named, the layers that do not depend on it are\n"
    "still written, and the exit status is 1.\n\n"
    "  --input TENSOR      one for each of the model's inputs, in order: .json, .npy, .bin or\n"
    "                      JSON. Floats are quantized if need be; integers are stored values\n"
    "  --seed S            draws the inputs when none is given (default 0)\n"
    "  --requantize RULE   double_rounding (default), single_rounding, float32, float64 or\n"
    "                      dequantize; the two float rules apply to dense layers and convolutions\n"
    "  -o, --out DIR       the folder to write\n\n"
    "examples:\n"
    "  karat import model.tflite --input picture.npy --out layers\n"
    "  karat check layers --outputs my_dumps\n";

static const char *model_name(const char *path, pool *memory) {
    const char *file = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const size_t length =
        strlen(file) - (path_has_extension(file, ".tflite") ? strlen(".tflite") : 0);
    return length == 0 ? "model" : pool_copy(memory, file, length);
}

static bool write_layers(const layers *made, const char *folder, problem *why) {
    suite_writer *writer = NULL;
    if (!suite_writer_open(folder, &writer, why)) {
        return false;
    }
    bool written = true;
    for (size_t i = 0; i < made->case_count && written; i++) {
        written =
            suite_writer_add(writer, made->cases[i], strrchr(made->cases[i]->name, '/') + 1, why);
    }
    problem closing;
    return suite_writer_close(writer, written ? why : &closing) && written;
}

static int import_main(int argc, char **argv, pool *memory) {
    problem why;
    string_list operands;
    string_list inputs = {0};
    uint64_t seed = 0;
    const char *rule_name = "double_rounding";
    const char *out = NULL;
    const option options[] = {{"--input", .list = &inputs},
                              {"--seed", .count = &seed},
                              {"--requantize", .text = &rule_name},
                              {"--out", 'o', .text = &out}};
    const char *const *rules = op_param_named(op_of(OP_CONV2D), "requantize")->words;
    size_t rule = 0;
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &operands, &why) ||
        !word_find("requantize rule", rule_name, rules, &rule, &why)) {
        return refuse(&why);
    }
    if (operands.count != 1 || out == NULL) {
        complain("import needs one model and --out DIR; see `karat import --help`");
        return EXIT_BAD_INPUT;
    }
    const char *path = operands.items[0];
    char *data = NULL;
    size_t bytes = 0;
    model graph;
    layers made;
    if (!file_read(path, MAX_MODEL_BYTES, memory, &data, &bytes, &why) ||
        !(model_read(data, bytes, memory, &graph, &why) || FAIL_AT(&why, "%s", path)) ||
        !model_feed(&graph, &inputs, seed, &why) ||
        !(model_layers(&graph, model_name(path, memory), (karat_requantize)rule, &made, &why) ||
          FAIL_AT(&why, "%s", path)) ||
        (made.case_count > 0 && !write_layers(&made, out, &why))) {
        return refuse(&why);
    }
    for (size_t i = 0; i < made.omissions.count; i++) {
        complain("%s: %s", path, made.omissions.items[i]);
    }
    printf("%zu case(s) written to %s, from %zu of %zu operator(s)\n", made.case_count, out,
           graph.operator_count - made.omissions.count, graph.operator_count);
    return made.omissions.count == 0 && made.case_count > 0 ? EXIT_PASSED : EXIT_MISMATCH;
}

const command command_import = {"import", "turn a .tflite model into one golden case per layer",
                                help, import_main};
