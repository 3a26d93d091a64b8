/* Tensors from the nodes of a JSON or YAML document. */
#ifndef CLI_FORMAT_TENSOR_DECODE_H
#define CLI_FORMAT_TENSOR_DECODE_H

#include "format/node.h"
#include "model/tensor.h"

/* A mapping, a bare list or a bare number. `usual`, unless NULL, is the dtype if none is named. */
bool tensor_decode(const node *at, const karat_dtype *usual, pool *memory, karat_tensor *tensor,
                   problem *why);

/* A path that a document names. It must be a regular file, because a pipe might never end. */
bool path_decode(const node *at, pool *memory, const char **path, problem *why);

bool dtype_decode(const node *at, karat_dtype *dtype, problem *why);

/* Checks a mapping's `version`. Do it first: a later version may have other keys. */
bool version_decode(const node *map, problem *why);

/* Any of them may be NULL. */
typedef struct quantization_nodes {
    const node *scale;
    const node *zero_point;
    const node *axis;
} quantization_nodes;

/* For a tensor whose dtype and shape are known. */
bool quantization_decode(const quantization_nodes *nodes, pool *memory, karat_tensor *tensor,
                         problem *why);

#endif
