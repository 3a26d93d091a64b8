#include "tflite/tflite.h"
#include "tflite/mapping.h"
#include "util/file.h"
#include "util/words.h"
#include <string.h>
#include <sys/stat.h>

/* Enough to dequantize every weight, but no room for a small file to ask for a huge constant. */
enum { FOLDED_PER_STORED_BYTE = 8, FOLDED_BESIDES = 1 << 16 };

/* Operators may share one long list of outputs, so the file's own limits do not bound the graph. */
static bool has_room(const graph *made) {
    return made->tensor_count <= (size_t)2 * MAX_MODEL_ITEMS;
}

/* CALL_ONCE. Its subgraph runs here, on constants, and leaves what the variables start as. */
static const char *initialize(tflite_reader *reader, const tflite_operator *source) {
    graph *made = reader->made;
    if (reader->has_initialized) {
        return "it is the model's second";
    }
    const size_t index = (uint32_t)flat_integer(source->options, 0, 4, 0);
    tflite_subgraph once = tflite_subgraph_at(&reader->model, index, made->memory);
    const size_t calls_before = made->call_count;
    const char *refusal = NULL;
    reader->first_initialized = made->tensor_count;
    reader->has_initialized = reader->is_initializing = true;
    for (size_t i = 0; i < once.operator_count && refusal == NULL && has_room(made); i++) {
        refusal = map_operator(reader, &once, i);
        if (refusal != NULL) {
            refusal = pool_format(made->memory, "operator %zu of its subgraph, %s: %s", i,
                                  once.operators[i].name, refusal);
        }
    }
    reader->is_initializing = false;
    made->call_count = calls_before;
    return refusal;
}

static void add_gap(graph *made, tflite_subgraph *subgraph, size_t index, const char *reason) {
    const flat_vector outputs = subgraph->operators[index].outputs;
    const graph_gap gap = {index, reason, pool_alloc(made->memory, outputs.count, sizeof(size_t)),
                           outputs.count};
    for (size_t i = 0; i < outputs.count; i++) {
        tflite_tensor *output = tflite_tensor_at(subgraph, outputs, i);
        gap.outputs[i] = output == NULL || output->unusable != NULL
                             ? GRAPH_NONE
                             : place_tensor(made, output, GRAPH_UNKNOWN);
    }
    POOL_APPEND(made->memory, made->gaps, made->gap_count, gap);
}

/* An end that Karat cannot hold is an empty tensor, and the operators at it are gaps. */
static void read_ends(graph *made, tflite_subgraph *subgraph, bool are_inputs) {
    const flat_vector indices = are_inputs ? subgraph->inputs : subgraph->outputs;
    size_t *ends = pool_alloc(made->memory, indices.count, sizeof *ends);
    for (size_t i = 0; i < indices.count; i++) {
        tflite_tensor *end = tflite_tensor_at(subgraph, indices, i);
        ends[i] = are_inputs && end != NULL && end->unusable == NULL
                      ? place_tensor(made, end, GRAPH_INPUT)
                      : find_tensor(made, end);
        if (ends[i] == GRAPH_NONE) {
            ends[i] = graph_add_tensor(made, GRAPH_UNKNOWN, (karat_tensor){.shape = {.rank = 1}});
        }
    }
    *(are_inputs ? &made->inputs : &made->outputs) = ends;
    *(are_inputs ? &made->input_count : &made->output_count) = indices.count;
}

bool tflite_read_with(const void *data, size_t bytes, karat_requantize rule,
                      computed_params *params, pool *memory, graph *read, problem *why) {
    *read = (graph){.memory = memory};
    tflite_reader reader = {.made = read,
                            .rule = rule,
                            .params = params,
                            .fold_budget = FOLDED_PER_STORED_BYTE * bytes + FOLDED_BESIDES};
    if (!tflite_open(data, bytes, &reader.model, why)) {
        return false;
    }
    tflite_subgraph first = tflite_subgraph_at(&reader.model, 0, memory);
    read_ends(read, &first, true);
    for (size_t i = 0; i < first.operator_count && !reader.model.file.broken; i++) {
        const tflite_operator *source = &first.operators[i];
        const char *refusal = strcmp(source->name, "CALL_ONCE") == 0
                                  ? initialize(&reader, source)
                                  : map_operator(&reader, &first, i);
        if (refusal != NULL) {
            add_gap(read, &first, i, refusal);
        }
        POOL_APPEND(memory, read->operators, read->operator_count, source->name);
        if (!has_room(read)) {
            return FAIL(why, "its operators write more than %d tensors", 2 * MAX_MODEL_ITEMS);
        }
    }
    read_ends(read, &first, false);
    return tflite_is_sound(&reader.model, why);
}

bool tflite_read(const void *data, size_t bytes, karat_requantize rule, pool *memory, graph *read,
                 problem *why) {
    return tflite_read_with(data, bytes, rule, &(computed_params){0}, memory, read, why);
}

bool tflite_read_file(const char *path, karat_requantize rule, pool *memory, graph *read,
                      problem *why) {
    char *data = NULL;
    size_t bytes = 0;
    return file_read(path, MAX_MODEL_BYTES, memory, &data, &bytes, why) &&
           (tflite_read(data, bytes, rule, memory, read, why) || FAIL_AT(why, "%s", path));
}

bool tflite_names_model(const char *path) {
    struct stat facts;
    char start[8] = "";
    FILE *stream = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    const bool is_marked = stream != NULL && fread(start, sizeof start, 1, stream) == 1 &&
                           memcmp(start + 4, "TFL3", 4) == 0;
    if (stream != NULL) {
        fclose(stream);
    }
    return is_marked || path_has_extension(path, ".tflite");
}

const char *tflite_model_name(const char *path, pool *memory) {
    const char *file = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const size_t length =
        strlen(file) - (path_has_extension(file, ".tflite") ? strlen(".tflite") : 0);
    return length == 0 ? "model" : pool_copy(memory, file, length);
}

bool tflite_rule_named(const char *name, karat_requantize *rule, problem *why) {
    size_t index = KARAT_REQUANTIZE_DOUBLE_ROUNDING;
    const char *const *rules = op_param_named(op_of(OP_CONV2D), "requantize")->words;
    const bool found = name == NULL || word_find("requantize rule", name, rules, &index, why);
    *rule = (karat_requantize)index;
    return found;
}
