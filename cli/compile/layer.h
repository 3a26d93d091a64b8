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
    operand *inputs;
    size_t input_count;
    operand outputs[OP_MAX_OUTPUTS]; /* one for each of the call's */
} kernel_call;

typedef struct layer {
    const char *name;   /* the operator's index and the op: "03_conv2d" */
    const char *kernel; /* for reports */
    size_t call;        /* in the graph: the one that has the layer's outputs */
    kernel_call *parts;
    size_t part_count;

    /* What the memory planner needs. */
    const size_t *inputs; /* tensors */
    size_t input_count;
    const size_t *outputs;
    size_t output_count;
    size_t scratch_bytes;
    uint32_t in_place; /* these two as in karat_plan_parts */
    size_t lead;

    /* And what it gives. */
    size_t scratch_offset;
    size_t live_bytes; /* of the arena, while the layer runs */
} layer;

/* Plans a call for the target. Its operands are left for the caller. */
bool kernel_call_plan(const op_call *call, karat_isa isa, pool *memory, kernel_call *part,
                      problem *why);

bool layer_plan(const graph *model, size_t call, karat_isa isa, layer *made, problem *why);

/* An int8 transposed convolution as an ordinary one for each row. False if the layer is none. */
bool layer_by_rows(const graph *model, const layer *whole, karat_isa isa, layer *by_rows);

/*
 * One layer for a convolution and the add, or other element-wise op, that follows it and alone
 * reads its output. That output then never exists whole. False if the two are not such a pair.
 */
bool layer_fuse(const graph *model, const layer *first, const layer *second, karat_isa isa,
                layer *fused);

#endif
