/* One step of a compiled model: usually one call of one kernel. */
#ifndef CLI_COMPILE_LAYER_H
#define CLI_COMPILE_LAYER_H

#include "graph/graph.h"

/* In place of a tensor: the layer's scratch. */
#define LAYER_SCRATCH SIZE_MAX

typedef struct operand {
    size_t tensor;
    size_t start; /* in bytes */
} operand;

/* Its own scratch is at the start of the layer's. */
typedef struct kernel_call {
    const op_call *call;
    const karat_plan_parts *plan;
    operand inputs[OP_MAX_INPUTS];
    size_t input_count;
    operand outputs[OP_MAX_OUTPUTS]; /* one for each of the call's */
} kernel_call;

typedef struct layer {
    const char *name;       /* the operator's index and the op: "03_conv2d" */
    const char *kernel;     /* for reports */
    const graph_call *node; /* the one that has the layer's outputs */
    karat_isa isa;
    kernel_call *parts;
    size_t part_count;

    /* What the memory planner needs. */
    const size_t *inputs; /* tensors */
    size_t input_count;
    size_t scratch_bytes;
    uint32_t in_place; /* these two as in karat_plan_parts */
    size_t lead;

    /* And what it gives. */
    size_t scratch_offset;
    size_t live_bytes; /* of the arena, while the layer runs */

    size_t flash_bytes; /* of its constants, once written; what layers share counts for the first */
} layer;

/* A layer that gives a call's outputs from its first input, and has no parts yet. */
layer layer_begin(const graph_call *node, karat_isa isa, pool *memory);

/* Plans a copy of the call as the layer's next part, whose operands are left for the caller. */
kernel_call *layer_add_part(layer *made, const op_call *call, pool *memory, problem *why);

/*
 * The same for a convolution on the rows of the tensor `x` from `top` up to `bottom`, of which
 * those outside it are padding. The call's padding is explicit. Only the output is left.
 */
kernel_call *layer_add_rows(layer *made, op_call *conv, size_t x, int64_t top, int64_t bottom,
                            pool *memory);

bool layer_plan(const graph_call *node, karat_isa isa, pool *memory, layer *made, problem *why);

/* Makes an int8 transposed convolution an ordinary one for each row, where it can. */
void layer_by_rows(layer *whole, pool *memory);

/*
 * One layer for a convolution and the add, or other element-wise op, that follows it and alone
 * reads its output. That output then never exists whole. False if the two are not such a pair.
 */
bool layer_fuse(const graph *model, const layer *first, const layer *second, layer *fused);

#endif
