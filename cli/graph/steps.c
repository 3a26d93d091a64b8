#include "graph/steps.h"
#include <string.h>

karat_shape steps_shape(const karat_shape *shape, size_t steps) {
    karat_shape all = *shape;
    if (steps > 1 && all.rank == KARAT_MAX_RANK) {
        all.sizes[0] *= steps;
    } else if (steps > 1) {
        memcpy(all.sizes + 1, shape->sizes, all.rank++ * sizeof *all.sizes);
        all.sizes[0] = steps;
    }
    return all;
}

static void feed_tensor(const graph *model, const graph_feed *feed, size_t tensor, size_t step,
                        const void **values) {
    if (tensor != GRAPH_NONE && feed->data[tensor] != NULL) {
        values[tensor] = (const char *)feed->data[tensor] +
                         step * karat_tensor_bytes(&model->tensors[tensor].value);
    }
}

void graph_feed_step(const graph *model, const graph_feed *feed, size_t step, const void **values) {
    for (size_t i = 0; i < model->input_count; i++) {
        feed_tensor(model, feed, model->inputs[i], step, values);
    }
    for (size_t i = 0; i < model->gap_count; i++) {
        for (size_t part = 0; part < model->gaps[i].output_count; part++) {
            feed_tensor(model, feed, model->gaps[i].outputs[part], step, values);
        }
    }
}

bool graph_outputs_make(const graph *model, size_t steps, pool *memory, karat_tensor **outputs,
                        problem *why) {
    *outputs = pool_alloc(memory, model->output_count, sizeof **outputs);
    for (size_t i = 0; i < model->output_count; i++) {
        karat_tensor *all = &(*outputs)[i];
        *all = model->tensors[model->outputs[i]].value;
        all->shape = steps_shape(&all->shape, steps);
        if (all->quantization.scales != NULL && steps > 1) {
            all->quantization = (karat_quantization){0};
        }
        if (!shape_within_limit(&all->shape, why)) {
            return FAIL_AT(why, "output %zu over %zu steps", i, steps);
        }
        tensor_allocate(all, memory);
    }
    return true;
}

void graph_outputs_keep(const graph *model, const void **values, size_t step,
                        const karat_tensor *outputs) {
    for (size_t i = 0; i < model->output_count; i++) {
        const size_t bytes = karat_tensor_bytes(&model->tensors[model->outputs[i]].value);
        memcpy((char *)outputs[i].data + step * bytes, values[model->outputs[i]], bytes);
    }
}

bool graph_run(const graph *model, const graph_feed *feed, size_t steps, const void **values,
               call_runner *run, void *context, const karat_tensor *outputs, problem *why) {
    for (size_t step = 0; step < steps; step++) {
        pool memory = {0};
        bool ran = true;
        graph_feed_step(model, feed, step, values);
        for (size_t i = 0; i < model->call_count && ran; i++) {
            ran = model->calls[i].is_folded ||
                  graph_call_run(model, i, values, run, context, &memory, why);
        }
        if (ran && outputs != NULL) {
            graph_outputs_keep(model, values, step, outputs);
        }
        pool_free(&memory);
        if (!ran) {
            return feed->steps > 1 && FAIL_AT(why, "step %zu", step);
        }
    }
    return true;
}
