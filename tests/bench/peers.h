/* One layer of a network with seeded data, and each library set up to run it. */
#ifndef TESTS_BENCH_PEERS_H
#define TESTS_BENCH_PEERS_H

#include "util/pool.h"
#include <karat/karat.h>

typedef enum layer_kind {
    LAYER_DENSE,
    LAYER_CONV,
    LAYER_DEPTHWISE,
    LAYER_ADD,
    LAYER_POOL, /* the average over the whole image */
    LAYER_SOFTMAX,
    LAYER_KINDS,
} layer_kind;

/* One image with "same" padding. A dense layer's batch is its height. */
typedef struct layer_shape {
    layer_kind kind;
    size_t height;
    size_t width;
    size_t inputs;
    size_t outputs;
    size_t taps[2];
    size_t stride;
    bool relu;
} layer_shape;

/* Weights are [N, K], OHWI or 1HWC. int8 convolutions have a scale per channel. */
typedef struct layer_work {
    layer_shape shape;
    karat_tensor x;
    karat_tensor weights; /* an add's second input */
    karat_tensor bias;
    karat_tensor y;
    size_t padding[2][2]; /* by axis: before, after */
    size_t threads;
    pool *memory;
} layer_work;

layer_work layer_work_for(pool *memory, layer_shape shape, karat_dtype dtype, size_t threads);
double layer_operations(const layer_work *work);

/* Aligned to a cache line, with room for XNNPACK to read past the end. */
void *layer_buffer(pool *memory, size_t bytes);

/* `run` is NULL if the library does not have the layer. */
typedef struct layer_entry {
    void (*run)(void *state);
    void (*release)(void *state); /* or NULL */
    void *state;
    void *y;
    bool is_unsigned; /* y is uint8 in place of int8 */
} layer_entry;

/* How Karat is asked; the peers' rule is float32. */
typedef struct karat_way {
    karat_requantize rule;
    karat_isa isa;
    uint32_t flags;
} karat_way;

layer_entry enter_karat(const layer_work *work, karat_way way);
layer_entry enter_xnnpack(const layer_work *work);
layer_entry enter_onednn(const layer_work *work);
layer_entry enter_openblas(const layer_work *work);

/* Whether two outputs agree: floats to the rounding of a sum, and integers within `steps`. */
bool layer_outputs_agree(const layer_work *work, const void *got, const void *want, int steps);

#endif
