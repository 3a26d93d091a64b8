/* Tensors in files of every kind that Karat reads. */
#ifndef CLI_FORMAT_TENSOR_FILE_H
#define CLI_FORMAT_TENSOR_FILE_H

#include "format/node.h"
#include "model/tensor.h"
#include <stdio.h>

/*
 * Reads a file, by its extension; "-" is JSON on stdin. `like`, which may be NULL, gives the dtype
 * and shape that a .bin needs and the dtype of text that names none.
 */
bool tensor_read(const char *path, const karat_tensor *like, pool *memory, karat_tensor *tensor,
                 problem *why);

/* The same for a command's argument, which may also be the JSON itself. */
bool tensor_read_argument(const char *argument, const karat_tensor *like, pool *memory,
                          karat_tensor *tensor, problem *why);

/* The same for a node of a spec, which is a tensor or a path. */
bool tensor_decode_or_read(const node *at, pool *memory, karat_tensor *tensor, problem *why);

/* What tensor_write would refuse: another extension, an input, or a file that is no tensor. */
bool tensor_may_write(const char *path, problem *why);

/* Writes a file whole or not at all, by its extension; "-" is JSON on stdout. */
bool tensor_write(const char *path, const karat_tensor *tensor, problem *why);

/* One JSON object, without a line end; with `file`, unless that is NULL, in place of the data. */
void tensor_print(FILE *stream, const karat_tensor *tensor, const char *file);

/* Only the dtype and quantization, as in the `output` of a spec. */
void tensor_print_type(FILE *stream, const karat_tensor *tensor);

#endif
