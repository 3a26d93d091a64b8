/* Reading a .tflite file as a graph that computes what TFLite Micro's reference kernels do. */
#ifndef CLI_TFLITE_TFLITE_H
#define CLI_TFLITE_TFLITE_H

#include "graph/feed.h"

/*
 * Fails only if the file is no sound model: an operator that cannot be expressed is a gap. `rule`
 * goes to every call that takes it.
 */
bool tflite_read(const void *data, size_t bytes, karat_requantize rule, pool *memory, graph *read,
                 problem *why);

/*
 * The same for a file, which the problem names, and the rule that --requantize names, or NULL. With
 * a request it feeds the graph; if that is one step, axes and paddings that the model computes are
 * no gaps.
 */
bool tflite_read_file(const char *path, const char *rule, const feed_request *request, pool *memory,
                      graph *read, problem *why);

/* By its extension or, as models are also saved as .lite and .tfl, by its first bytes. */
bool tflite_names_model(const char *path);

/* The file's name without its folder and its extension. */
const char *tflite_model_name(const char *path, pool *memory);

#endif
