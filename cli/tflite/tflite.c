#include "tflite/tflite.h"
#include "graph/step.h"
#include "tflite/mapping.h"
#include "util/file.h"
#include "util/words.h"
#include <string.h>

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
    const tflite_operator *source = &subgraph->operators[index];
    list_add(&made->gaps, made->memory, "operator %zu, %s, cannot be expressed: %s", index,
             source->name, reason);
    for (size_t i = 0; i < source->outputs.count; i++) {
        tflite_tensor *output = tflite_tensor_at(subgraph, source->outputs, i);
        if (output != NULL && output->unusable == NULL) {
            const gap_output added = {index, i, source->outputs.count == 1,
                                      place_tensor(made, output, GRAPH_UNKNOWN)};
            POOL_APPEND(made->memory, made->gap_outputs, made->gap_output_count, added);
        }
    }
}

/* An input or output that Karat cannot hold is an empty tensor, and its operators are gaps. */
static size_t *read_ends(graph *made, tflite_subgraph *subgraph, flat_vector indices,
                         bool are_inputs) {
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
    return ends;
}

static bool read_graph(tflite_reader *reader, const void *data, size_t bytes, pool *memory,
                       problem *why) {
    graph *made = reader->made;
    *made = (graph){.memory = memory};
    reader->fold_budget = FOLDED_PER_STORED_BYTE * bytes + FOLDED_BESIDES;
    if (!tflite_open(data, bytes, &reader->model, why)) {
        return false;
    }
    tflite_subgraph first = tflite_subgraph_at(&reader->model, 0, memory);
    made->inputs = read_ends(made, &first, first.inputs, true);
    made->input_count = first.inputs.count;
    for (size_t i = 0; i < first.operator_count && !reader->model.file.broken; i++) {
        const tflite_operator *source = &first.operators[i];
        const char *refusal = strcmp(source->name, "CALL_ONCE") == 0
                                  ? initialize(reader, source)
                                  : map_operator(reader, &first, i);
        if (refusal != NULL) {
            add_gap(made, &first, i, refusal);
        }
        POOL_APPEND(memory, made->operators, made->operator_count, source->name);
        if (!has_room(made)) {
            return FAIL(why, "its operators write more than %d tensors", 2 * MAX_MODEL_ITEMS);
        }
    }
    made->outputs = read_ends(made, &first, first.outputs, false);
    made->output_count = first.outputs.count;
    return tflite_is_sound(&reader->model, why);
}

bool tflite_read(const void *data, size_t bytes, karat_requantize rule, pool *memory, graph *read,
                 problem *why) {
    return read_graph(&(tflite_reader){.made = read, .rule = rule}, data, bytes, memory, why);
}

/*
 * A graph has fixed params, but a model may compute its axes or paddings. For one step they have
 * one value, which a second reading can find. If that fails, the first one's gaps say what is
 * wrong.
 */
static void read_again(const void *data, size_t bytes, karat_requantize rule, uint64_t seed,
                       graph *model) {
    pool *memory = model->memory;
    graph again;
    tflite_reader reader = {.made = &again, .rule = rule, .fed = model, .seed = seed};
    problem unused;
    if (read_graph(&reader, data, bytes, memory, &unused) && reader.computed_count > 0 &&
        graph_feed_like(&again, model, seed, &unused) &&
        graph_step(&again, graph_start(&again, memory), graph_oracle, NULL, memory, &unused)) {
        *model = again;
    }
}

bool tflite_read_file(const char *path, const char *rule, const feed_request *request, pool *memory,
                      graph *read, problem *why) {
    size_t index = KARAT_REQUANTIZE_DOUBLE_ROUNDING;
    char *data = NULL;
    size_t bytes = 0;
    if ((rule != NULL && !word_find("requantize rule", rule, requantize_names, &index, why)) ||
        !file_read(path, MAX_MODEL_BYTES, memory, &data, &bytes, why)) {
        return false;
    }
    if (!tflite_read(data, bytes, (karat_requantize)index, memory, read, why)) {
        return FAIL_AT(why, "%s", path);
    }
    if (request == NULL || !graph_feed(read, request, why)) {
        return request == NULL;
    }
    if (read->steps == 1 && read->gaps.count > 0) {
        read_again(data, bytes, (karat_requantize)index, request->seed, read);
    }
    return true;
}

bool tflite_names_model(const char *path) {
    SCOPED pool memory = {0};
    return memcmp(file_peek(path, 8, &memory) + 4, "TFL3", 4) == 0 ||
           path_has_extension(path, ".tflite");
}

const char *tflite_model_name(const char *path, pool *memory) {
    const char *file = strrchr(path, '/') != NULL ? strrchr(path, '/') + 1 : path;
    const size_t length =
        strlen(file) - (path_has_extension(file, ".tflite") ? strlen(".tflite") : 0);
    return length == 0 ? "model" : pool_copy(memory, file, length);
}
