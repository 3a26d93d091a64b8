/* A model's layers with their dumps, and which layer made each input. */
#ifndef CLI_CONFORM_LAYER_SOURCES_H
#define CLI_CONFORM_LAYER_SOURCES_H

#include "conform/suite_run.h"

typedef struct layer layer;

typedef struct layer_input {
    const layer *source; /* NULL for a constant, the model's input, or state */
    bool carried;        /* state from an earlier step, which no dump shows */
} layer_input;

struct layer {
    size_t position;
    test_case golden;
    const char *flaw; /* why it is malformed, or NULL */
    bool selected;    /* an operator that has no case is a layer too, with only a name and expect */
    outcome dump;
    layer_input inputs[OP_MAX_INPUTS];

    /*
     * Release 1.0 named no sources, so they are guessed: the latest layer whose output is that
     * input, bit for bit. `twin` is the next earlier layer with this one's output.
     */
    bool guessed;
    const layer *twin;
};

typedef struct layer_list {
    layer **items;
    size_t count;
} layer_list;

/* Every case of the suite, selected or not. A layer's sources come before it. */
layer_list read_layers(suite *cases, target *dumps, pool *memory);

#endif
