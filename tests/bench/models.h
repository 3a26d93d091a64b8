/* The layers that the benchmarks time. */
#ifndef TESTS_BENCH_MODELS_H
#define TESTS_BENCH_MODELS_H

#include "bench/harness.h"
#include "bench/peers.h"

typedef struct layer_list {
    const char *name;
    const layer_shape *layers;
    size_t count;
} layer_list;

enum { TINY_MODELS = 4 };

/* Every computing layer of the MLPerf Tiny models, in order. */
extern const layer_list tiny_models[TINY_MODELS];

extern const layer_list dense_sizes;
extern const layer_list float_convolutions;

enum { KARAT_ENTRY, XNNPACK_ENTRY, ONEDNN_ENTRY, OPENBLAS_ENTRY, ENTRIES };

/*
 * Times a layer in every library that has it, checks their outputs, and returns its operations.
 * Karat rounds as TFLite Micro does. A peer whose int8 sums are not exact is left out.
 */
double race_layer(layer_shape shape, karat_dtype dtype, contender contenders[ENTRIES]);

/* Prints a row for each wanted layer, then the geometric mean against the best peer. */
void race_layers(const char *group, const layer_list *list, karat_dtype dtype);

const char *layer_kind_name(layer_kind kind);
const char *layer_label(pool *memory, const layer_shape *shape);

#endif
