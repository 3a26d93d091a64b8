/* The first subgraph of a .tflite file. */
#ifndef CLI_TFLITE_MODEL_H
#define CLI_TFLITE_MODEL_H

#include "model/tensor.h"
#include "tflite/flatbuffer.h"

enum { MAX_MODEL_BYTES = 512 << 20, MAX_MODEL_ITEMS = 1 << 16 };

typedef struct model_tensor {
    karat_tensor value;   /* its data is NULL until it is loaded or computed */
    const char *unusable; /* why Karat cannot hold it, or NULL */
    flat_table quantization;
    flat_vector stored; /* a constant's bytes */
    bool is_int4;
    bool loaded;
} model_tensor;

typedef struct model_operator {
    const char *name;   /* "CONV_2D", or "CUSTOM (its code)" */
    flat_vector inputs; /* indices of tensors; -1 for an input that is left out */
    flat_vector outputs;
    flat_table options;
} model_operator;

/* It must not move once it is read. */
typedef struct model {
    flat_file file;
    pool *memory;
    model_tensor *tensors;
    size_t tensor_count;
    model_operator *operators;
    size_t operator_count;
    flat_vector inputs;
} model;

/* The data must last as long as the model. */
bool model_read(const void *data, size_t bytes, pool *memory, model *read, problem *why);

/* Operators' options and tensors' data are read as they are needed: this says if all has held. */
bool model_is_sound(const model *graph, problem *why);

/* The tensor that an entry of `inputs` or `outputs` names, loaded; NULL if it is left out. */
model_tensor *model_tensor_at(model *graph, flat_vector indices, size_t position);

const char *builtin_name(int64_t code, pool *memory);

#endif
