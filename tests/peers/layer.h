/* An int8 dense layer or convolution, from the folder that `karat check --exec` calls {dir}. */
#ifndef TESTS_PEERS_LAYER_H
#define TESTS_PEERS_LAYER_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { EXIT_SKIP = 77 };

typedef enum layer_kind { LAYER_DENSE, LAYER_CONV, LAYER_DEPTHWISE } layer_kind;

typedef struct layer_axis {
    uint32_t input, output, window, stride, dilation, before, after;
} layer_axis;

/* A dense layer is described as a 1 by 1 convolution too. */
typedef struct layer {
    layer_kind kind;
    bool weights_by_output; /* a dense layer's are [N, K] */
    bool per_channel;
    size_t batches, input_channels, output_channels, groups;
    layer_axis height, width;
    int32_t input_zero_point, output_zero_point, min, max;
    float *factors; /* for each output channel, from an accumulator to an output */
    int8_t *x, *weights, *y;
    int32_t *bias; /* zeros if the case has none */
    size_t x_count;
} layer;

/* Each adapter defines this. It fills in y and returns the program's exit status. */
int layer_run(layer *work);

#endif
