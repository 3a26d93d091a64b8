/*
 * A graph has fixed params, but a model may compute its axes or paddings. For one step they have
 * one value, which running the graph gives. A value may hang on an earlier one, so this repeats.
 */
#include "graph/host.h"
#include "tflite/mapping.h"
#include "tflite/tflite.h"
#include "util/file.h"
#include <string.h>

enum { MOST_ROUNDS = 8 };

static bool output_is_given(const graph *model, const graph_feed *feed, size_t source) {
    const graph_gap *gap = graph_gap_at(model, source);
    return gap != NULL && gap->output_count > 0 && gap->outputs[0] != GRAPH_NONE &&
           feed->is_given[gap->outputs[0]];
}

/* Gives each param the value that it has in this graph. Returns whether any has changed. */
static bool update(computed_params *params, const graph *model, const graph_feed *feed,
                   const void **values) {
    bool changed = false;
    for (computed_param *next = params->items; next < params->items + params->count; next++) {
        const void *now = next->tensor != GRAPH_NONE ? values[next->tensor] : NULL;
        if (now != NULL && !output_is_given(model, feed, next->source)) {
            const size_t bytes = karat_tensor_bytes(&model->tensors[next->tensor].value);
            changed |= next->data == NULL || memcmp(next->data, now, bytes) != 0;
            next->data = now;
        }
        next->tensor = GRAPH_NONE; /* the next reading numbers them anew */
    }
    return changed;
}

static void settle(const void *data, size_t bytes, karat_requantize rule, uint64_t seed,
                   computed_params params, graph *model, graph_feed *feed) {
    graph tried = *model;
    graph_feed fed = *feed;
    problem unused; /* without a settled graph, the gaps say what is wrong */
    for (size_t round = 0; round < MOST_ROUNDS; round++) {
        const void **values = graph_start(&tried, model->memory);
        graph_feed_step(&tried, &fed, 0, values);
        if (!graph_step(&tried, values, graph_oracle, NULL, model->memory, &unused)) {
            return;
        }
        if (!update(&params, &tried, &fed, values)) {
            *model = tried;
            *feed = fed;
            return;
        }
        const graph before = tried;
        if (!tflite_read_with(data, bytes, rule, &params, model->memory, &tried, &unused) ||
            !graph_feed_carry(&before, &tried, seed, &fed, &unused)) {
            return;
        }
    }
}

bool tflite_read_fed(const char *path, karat_requantize rule, const feed_request *request,
                     pool *memory, graph *read, graph_feed *feed, problem *why) {
    char *data = NULL;
    size_t bytes = 0;
    computed_params params = {0};
    if (!file_read(path, MAX_MODEL_BYTES, memory, &data, &bytes, why) ||
        !(tflite_read_with(data, bytes, rule, &params, memory, read, why) ||
          FAIL_AT(why, "%s", path)) ||
        !graph_feed_read(read, request, feed, why)) {
        return false;
    }
    if (params.count > 0 && feed->steps == 1) {
        settle(data, bytes, rule, request->seed, params, read, feed);
    }
    return true;
}
