/* Giving a model's inputs their values. */
#ifndef CLI_TFLITE_INPUTS_H
#define CLI_TFLITE_INPUTS_H

#include "tflite/model.h"
#include "util/options.h"

/* From the arguments, in order. An input that none is given for is drawn from the seed. */
bool model_feed(model *graph, const string_list *arguments, uint64_t seed, problem *why);

#endif
