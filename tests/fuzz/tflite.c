/* Reads a model and runs its layers, as `karat import` does. */
#include "tflite/inputs.h"
#include "tflite/layers.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes);

/* A valid model of large tensors is only slow. */
static bool is_small(const model *graph) {
    size_t elements = 0;
    for (size_t i = 0; i < graph->tensor_count; i++) {
        elements += tensor_count(&graph->tensors[i].value);
    }
    return elements < 20000;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t bytes) {
    pool memory = {0};
    problem why;
    model graph;
    layers made;
    if (model_read(data, bytes, &memory, &graph, &why) && is_small(&graph) &&
        model_feed(&graph, &(string_list){0}, 0, &why)) {
        model_layers(&graph, "fuzz", KARAT_REQUANTIZE_DOUBLE_ROUNDING, &made, &why);
    }
    pool_free(&memory);
    return 0;
}
