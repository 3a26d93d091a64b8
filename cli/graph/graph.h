/* A model as tensors and calls. The .tflite reader makes one; import, run and compile use it. */
#ifndef CLI_GRAPH_GRAPH_H
#define CLI_GRAPH_GRAPH_H

#include "model/case.h"

#define GRAPH_NONE SIZE_MAX /* in place of a tensor's index */

typedef enum graph_role {
    GRAPH_ACTIVATION, /* written by one call, before any call reads it */
    GRAPH_CONSTANT,
    GRAPH_INPUT,
    GRAPH_STATE,   /* kept from step to step; any call may write it, so their order counts */
    GRAPH_UNKNOWN, /* the output of a gap: no call makes it */
} graph_role;

typedef struct graph_tensor {
    graph_role role;
    karat_tensor value; /* has data only if it is a constant, or state: what that starts as */
    const char *name;   /* the model's own text, which may hold anything; "" if it has none */
    const void *fed;    /* once it is fed, an input's or an unknown's values at step after step */
    bool is_given;      /* by the user, and not drawn from the seed */
} graph_tensor;

/* Rare data, such as NaN, on which a call that is otherwise exact differs from TFLite Micro. */
typedef struct graph_edge {
    bool (*is_met)(const op_call *call, const karat_tensor *outputs); /* or NULL */
    const char *inexact;
    double inexact_by; /* by how much at most, in stored values; 0 if that is not known */
} graph_edge;

/*
 * A call may see a tensor with another shape or quantization than the tensor's own, but always as
 * the same number of bytes. So `call` decides what is computed, and the tensors only where from and
 * where to. A variable is state that one copy reads and another writes; the state of a recurrent op
 * is among both its inputs and its outputs.
 */
typedef struct graph_call {
    op_call call;                 /* resolved; of its inputs, only the constants have data */
    size_t inputs[OP_MAX_INPUTS]; /* a tensor for each of the call's inputs */
    size_t outputs[OP_MAX_OUTPUTS];
    size_t source;       /* the index of the model's operator, which may have several calls */
    bool is_inner;       /* its output is not the operator's, but for a later call of it */
    bool is_folded;      /* its inputs are constants, and so its outputs are: it need not run */
    const char *inexact; /* why TFLite Micro's output may differ, or NULL */
    graph_edge at_edges;
    const char *quirk; /* where it follows TFLite Micro against what the model says, or NULL */
} graph_call;

/* An output of a gap, which is an operator that cannot be expressed. */
typedef struct gap_output {
    size_t source;
    size_t part;  /* which of the operator's outputs */
    bool is_only; /* it has no other */
    size_t tensor;
} gap_output;

/* Starts as {.memory = ...}. A tensor may be unused, and an output may have any role. */
typedef struct graph {
    pool *memory;
    graph_tensor *tensors;
    size_t tensor_count;
    graph_call *calls; /* in the order in which they run */
    size_t call_count;
    size_t *inputs;
    size_t input_count;
    size_t *outputs;
    size_t output_count;
    const char **operators; /* the names of the model's operators: "CONV_2D" */
    size_t operator_count;
    string_list gaps;        /* a message for each */
    gap_output *gap_outputs; /* those that Karat can hold */
    size_t gap_output_count;
    size_t steps; /* that it is fed */
} graph;

/* Returns its index. Pointers to other tensors do not stay valid. */
size_t graph_add_tensor(graph *model, graph_role role, karat_tensor value);

/* A copy whose tensors and calls can be changed while the original stays as it is. */
graph graph_copy(const graph *model, pool *memory);

/* Whether its one output has the bytes of its first input, and so may share their memory. */
bool graph_call_is_copy(const graph_call *node);

/* Whether the model computes its weights or its bias, so that it cannot be prepared beforehand. */
bool graph_call_has_live_weights(const graph_call *node);

/* NULL if that is not among the gaps' outputs. */
graph_tensor *graph_gap_output(const graph *model, size_t source, size_t part);

bool graph_has_state(const graph *model);
bool graph_is_output(const graph *model, size_t tensor);

/* How many of these tensors are that one. */
size_t count_among(size_t tensor, const size_t *tensors, size_t count);

/* Several steps add a leading axis, or lengthen the first if there is no room for one. */
karat_shape steps_shape(const karat_shape *shape, size_t steps);

/* "operator 3, CONV_2D" */
const char *graph_call_label(const graph *model, const graph_call *node, pool *memory);

/* Puts the call's operator before the problem, and returns false. */
bool graph_blame(const graph *model, const graph_call *node, problem *why);

/* Prints its quirk, and if its integers may be inexact, to stderr after "karat: PATH: ". */
void graph_call_remark(const graph *model, const graph_call *node, const char *path);

/* Prints each gap to stderr, after "karat: PATH: ". Returns whether there is none. */
bool graph_is_whole(const graph *model, const char *path);

/* The same and then, if it is whole, each call's remarks. */
bool graph_can_run(const graph *model, const char *path);

#endif
