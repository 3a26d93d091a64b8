/* Running a model through the oracle, which gives one golden case for each operator. */
#ifndef CLI_TFLITE_LAYERS_H
#define CLI_TFLITE_LAYERS_H

#include "model/case.h"
#include "tflite/model.h"
#include "util/options.h"

typedef struct layers {
    test_case **cases; /* named "MODEL/03_conv2d" */
    size_t case_count;
    string_list omissions; /* one line for each operator that has no case */
} layers;

/* For a model whose inputs have values. Fails only if it turns out to be corrupt. */
bool model_layers(model *graph, const char *name, karat_requantize rule, layers *made,
                  problem *why);

#endif
