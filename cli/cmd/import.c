#include "cmd/commands.h"
#include "format/suite_writer.h"
#include "format/yaml_tree.h"
#include "graph/layers.h"
#include "tflite/tflite.h"
#include "util/file.h"
#include "util/options.h"
#include <limits.h>
#include <string.h>

static const char help[] =
    "usage: karat import MODEL.tflite [--input TENSOR]... --out DIR [OPTION]...\n\n"
    "Writes one golden case for each operator, with the inputs that the model gives that layer.\n"
    "An operator that Karat cannot express is named, the layers after it are written from a\n"
    "tensor in place of its output, and the exit status is 1.\n\n"
    "  --input TENSOR      one for each of the model's inputs, in order: .json, .npy, .bin or\n"
    "                      JSON. Floats are quantized if need be; integers are stored values.\n"
    "                      S times the model's elements are S steps, which carry its state\n"
    "  --step N            the step to write, counted from 0 (default: the last)\n"
    "  --given N=TENSOR    the output of operator N, which cannot be expressed; N_1 is its second\n"
    "  --seed S            draws the tensors that are not given (default 0)\n"
    "  --requantize RULE   double_rounding (default), single_rounding, float32, float64 or\n"
    "                      dequantize; the two float rules apply to dense layers and convolutions\n"
    "  -o, --out DIR       the folder to write. An earlier import of this model is replaced\n\n"
    "examples:\n"
    "  karat import model.tflite --input picture.npy --out layers\n"
    "  karat check layers --outputs my_dumps\n";

/*
 * The model that a spec is a layer of, by its name "MODEL/STEM"; NULL for any other spec. It is
 * not opened as an input, which nothing could then replace.
 */
static const char *model_of(const char *folder, const char *file, pool *memory) {
    static const char key[] = "\nname:";
    const char *start = file_peek(path_join(folder, file, memory), PATH_MAX, memory);
    const char *line = strstr(pool_format(memory, "\n%s", start), key);
    line = line ? pool_copy(memory, line + strlen(key), strcspn(line + strlen(key), "\n")) : NULL;
    const node *value = NULL;
    const char *name = "";
    problem unused;
    if (line && yaml_read_text(line, &(origin){0}, memory, &value, &unused)) {
        node_text(value, "a name", &name, &unused);
    }
    const char *slash = strrchr(name, '/');
    return slash != NULL && strcmp(pool_format(memory, "%s.yaml", slash + 1), file) == 0
               ? pool_copy(memory, name, (size_t)(slash - name))
               : NULL;
}

/* Every model's layers have the same file names, and dumps find them by their index alone. */
static bool find_earlier(const char *folder, const char *name, pool *memory, string_list *earlier,
                         problem *why) {
    string_list files;
    folder_list(folder, "[0-9][0-9]*_*.yaml", memory, &files);
    for (size_t i = 0; i < files.count; i++) {
        const char *owner = model_of(folder, files.items[i], memory);
        if (owner != NULL && strcmp(owner, name) != 0) {
            return FAIL(why,
                        "%s holds the layers of another model, %s: give %s a folder of its own",
                        folder, owner, name);
        }
        if (owner != NULL) {
            list_append(earlier, memory, files.items[i]);
        }
    }
    return true;
}

static bool write_layers(const graph *model, const test_case *cases, const char *folder,
                         const string_list *earlier, problem *why) {
    suite_writer *writer = NULL;
    if (!suite_writer_open(folder, &writer, why)) {
        return false;
    }
    bool written = true;
    for (size_t i = 0; i < earlier->count && written; i++) {
        written = suite_writer_remove(writer, earlier->items[i], why);
    }
    for (size_t i = 0; i < model->call_count && written; i++) {
        written = suite_writer_add(writer, &cases[i], strrchr(cases[i].name, '/') + 1, why);
    }
    problem closing;
    return suite_writer_close(writer, written ? why : &closing) && written;
}

static void report(const graph *model, const char *path, const test_case *cases) {
    for (size_t i = 0; i < model->call_count; i++) {
        graph_call said = model->calls[i];
        said.inexact = cases[i].layer.inexact;
        said.at_edges.is_met = NULL; /* the case knows whether it was */
        graph_call_remark(model, &said, path);
    }
    graph_is_whole(model, path);
    for (size_t i = 0; i < model->gap_output_count; i++) {
        const gap_output *output = &model->gap_outputs[i];
        const graph_tensor *tensor = &model->tensors[output->tensor];
        const char *label = pool_format(model->memory, output->part > 0 ? "%zu_%zu" : "%zu",
                                        output->source, output->part);
        if (tensor->is_given) {
            complain("%s: the output of operator %s is the given tensor", path, label);
        } else {
            complain("%s: the output of operator %s, %s, is drawn from the seed; give it with "
                     "--given %s=TENSOR",
                     path, label, tensor_type_text(&tensor->value, model->memory), label);
        }
    }
}

static bool pick_step(const graph *model, uint64_t *step, problem *why) {
    *step = *step == UINT64_MAX ? model->steps - 1 : *step;
    return *step < model->steps ||
           FAIL(why, "--step counts from 0, and the input holds %zu step(s)", model->steps);
}

static int import_main(int argc, char **argv, pool *memory) {
    problem why;
    string_list operands;
    feed_request request = {0};
    uint64_t step = UINT64_MAX;
    const char *rule = NULL;
    const char *out = NULL;
    const option options[] = {
        {"--input", .list = &request.inputs}, {"--given", .list = &request.given},
        {"--seed", .count = &request.seed},   {"--step", .count = &step},
        {"--requantize", .text = &rule},      {"--out", 'o', .text = &out}};
    if (!options_parse(argc, argv, options, COUNT_OF(options), memory, &operands, &why)) {
        return refuse(&why);
    }
    if (operands.count != 1 || out == NULL) {
        complain("import needs one model and --out DIR; see `karat import --help`");
        return EXIT_BAD_INPUT;
    }
    const char *path = operands.items[0];
    const char *name = tflite_model_name(path, memory);
    string_list earlier = {0};
    graph model;
    test_case *cases = NULL;
    if (!find_earlier(out, name, memory, &earlier, &why) ||
        !tflite_read_file(path, rule, &request, memory, &model, &why) ||
        !pick_step(&model, &step, &why) ||
        !(graph_layers(&model, name, step, &cases, &why) || FAIL_AT(&why, "%s", path)) ||
        (model.call_count + earlier.count > 0 &&
         !write_layers(&model, cases, out, &earlier, &why))) {
        return refuse(&why);
    }
    report(&model, path, cases);
    print_line(stdout, "%zu case(s) written to %s, from %zu of %zu operator(s)%s%s",
               model.call_count, out, model.operator_count - model.gaps.count, model.operator_count,
               model.steps > 1
                   ? pool_format(memory, ", at step %zu of 0 to %zu", (size_t)step, model.steps - 1)
                   : "",
               earlier.count > 0 ? pool_format(memory, ", in place of the %zu of an earlier import",
                                               earlier.count)
                                 : "");
    return model.gaps.count == 0 && model.call_count > 0 ? EXIT_PASSED : EXIT_MISMATCH;
}

const command command_import = {"import", "turn a .tflite model into one golden case per layer",
                                help, import_main};
