/* Reads a model and runs its layers, as `karat import` does, then the whole as `karat run` does. */
#include "tflite/tflite.h"
#include "compile/passes.h"
#include "graph/batch.h"
#include "graph/feed.h"
#include "graph/layers.h"
#include "graph/run.h"
#include "tflite/model.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

/* A valid model of large tensors is only slow. */
static bool is_small(const uint8_t *data, size_t bytes, pool *memory) {
    tflite_model model;
    problem why;
    size_t elements = 0;
    if (!tflite_open(data, bytes, &model, &why)) {
        return true;
    }
    for (size_t index = 0; index < 4 && !model.file.broken; index++) {
        const tflite_subgraph subgraph = tflite_subgraph_at(&model, index, memory);
        for (size_t i = 0; i < subgraph.tensor_count; i++) {
            elements += tensor_count(&subgraph.tensors[i].value);
        }
    }
    return elements < 20000;
}

static bool is_whole(const graph *model) {
    bool whole = model->gaps.count == 0;
    for (size_t i = 0; i < model->tensor_count; i++) {
        whole = whole && model->tensors[i].role != GRAPH_UNKNOWN;
    }
    return whole;
}

static void run_whole(graph *model) {
    karat_setup limits = {.struct_size = sizeof limits, .threads = 1};
    karat_tensor *outputs = NULL;
    graph batched;
    problem why;
    graph_optimize(model);
    graph *run = graph_batch(model, 2, model->memory, &batched) ? &batched : model;
    for (size_t i = 0; i < run->input_count; i++) {
        run->tensors[run->inputs[i]].fed = NULL; /* a batch takes more */
    }
    if (graph_feed(run, &(feed_request){0}, &why) && graph_outputs_make(run, &outputs, &why)) {
        graph_run(run, graph_library, &limits, outputs, &why);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    pool memory = {0};
    problem why;
    graph model;
    test_case *cases = NULL;
    if (is_small(data, bytes, &memory) &&
        tflite_read(data, bytes, KARAT_REQUANTIZE_DOUBLE_ROUNDING, &memory, &model, &why) &&
        graph_feed(&model, &(feed_request){0}, &why) &&
        graph_layers(&model, "fuzz", 0, &cases, &why) && is_whole(&model)) {
        run_whole(&model);
    }
    pool_free(&memory);
    return 0;
}
