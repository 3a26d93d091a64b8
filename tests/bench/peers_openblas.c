/* OpenBLAS, which has float dense layers only, and cannot pack weights beforehand. */
#include "bench/peers.h"
#include <cblas.h>
#include <string.h>

typedef struct openblas_layer {
    layer_work work;
    float *y;
} openblas_layer;

static void run(void *state) {
    const openblas_layer *layer = state;
    const layer_work *work = &layer->work;
    const int batch = (int)work->shape.height;
    const int depth = (int)work->shape.inputs;
    const int outputs = (int)work->shape.outputs;
    for (int row = 0; row < batch; row++) {
        memcpy(layer->y + row * outputs, work->bias.data, outputs * sizeof(float));
    }
    if (batch == 1) {
        cblas_sgemv(CblasRowMajor, CblasNoTrans, outputs, depth, 1, work->weights.data, depth,
                    work->x.data, 1, 1, layer->y, 1);
    } else {
        cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, batch, outputs, depth, 1, work->x.data,
                    depth, work->weights.data, depth, 1, layer->y, outputs);
    }
}

layer_entry enter_openblas(const layer_work *work) {
    if (work->x.dtype != KARAT_FLOAT32 || work->shape.kind != LAYER_DENSE || work->shape.relu) {
        return (layer_entry){0};
    }
    openblas_set_num_threads((int)work->threads);
    openblas_layer *layer = pool_alloc(work->memory, 1, sizeof *layer);
    *layer = (openblas_layer){*work, layer_buffer(work->memory, karat_tensor_bytes(&work->y))};
    return (layer_entry){.run = run, .state = layer, .y = layer->y};
}
