/* The tables of a .tflite file, as it holds them. */
#ifndef CLI_TFLITE_MODEL_H
#define CLI_TFLITE_MODEL_H

#include "graph/graph.h"
#include "tflite/flatbuffer.h"

enum { MAX_MODEL_BYTES = 512 << 20, MAX_MODEL_ITEMS = 1 << 16 };

typedef struct tflite_tensor {
    karat_tensor value;   /* tflite_tensor_at adds its quantization and a constant's data */
    const char *unusable; /* why Karat cannot hold it, or NULL */
    flat_vector name;
    flat_table quantization;
    flat_vector stored; /* a constant's bytes */
    bool is_uint32;     /* which Karat holds as int64 */
    bool is_variable;
    bool loaded;
    size_t placed; /* the graph's tensor that holds its value; GRAPH_NONE before one does */
    struct tflite_variable *variable; /* that it is a handle of, or NULL */
} tflite_tensor;

typedef struct tflite_operator {
    const char *name;   /* "CONV_2D", or "CUSTOM (its code)" */
    flat_vector inputs; /* indices of tensors; -1 for an input that is left out */
    flat_vector outputs;
    flat_table options;
} tflite_operator;

typedef struct tflite_subgraph {
    pool *memory;
    tflite_tensor *tensors;
    size_t tensor_count;
    tflite_operator *operators;
    size_t operator_count;
    flat_vector inputs;
    flat_vector outputs;
} tflite_subgraph;

/* It must not move once it is open. */
typedef struct tflite_model {
    flat_file file;
    flat_table root;
} tflite_model;

/* The data must last as long as the model. */
bool tflite_open(const void *data, size_t bytes, tflite_model *model, problem *why);

/* Tables are read as they are needed: this says if all so far have held. */
bool tflite_is_sound(const tflite_model *model, problem *why);

tflite_subgraph tflite_subgraph_at(tflite_model *model, size_t index, pool *memory);

/* The tensor that an entry of `inputs` or `outputs` names, loaded; NULL if it is left out. */
tflite_tensor *tflite_tensor_at(tflite_subgraph *subgraph, flat_vector indices, size_t position);

/* A string's first few hundred bytes. */
const char *tflite_text(flat_vector text, pool *memory);

const char *builtin_name(int64_t code, pool *memory);

#endif
