/* A case: one call of an op and, if it is golden, what must come out. */
#ifndef CLI_MODEL_CASE_H
#define CLI_MODEL_CASE_H

#include "model/op.h"
#include "model/tensor.h"
#include "util/problem.h"

/* An element passes if it is exact or within any of these. All zeros is exact. */
typedef struct tolerance {
    uint64_t ulp;
    double abs;
    double rel;
    bool has_bound;
    karat_tensor bound; /* one absolute limit per element */
} tolerance;

/* Where an imported case stands in its model. All zeros for any other case. */
typedef struct layer_facts {
    /* For each input, the name of the case that made it; NULL for a constant or a model's input. */
    const char *const *sources;
    const char *inexact; /* why TFLite Micro's output may differ from `expect`, or NULL */
    double inexact_by;   /* by how much at most, in stored values; 0 if that is not known */
} layer_facts;

typedef struct test_case {
    const char *name;
    const char *note; /* or NULL */
    const char *path; /* the spec that it came from, or NULL */
    size_t line;
    op_call call;
    bool has_expect;
    union { /* one for each output, with its quantization */
        karat_tensor expects[OP_MAX_OUTPUTS];
        karat_tensor expect; /* the first */
    };
    bool has_tolerance;
    union {
        tolerance tolerances[OP_MAX_OUTPUTS];
        tolerance tolerance;
    };
    layer_facts layer;
} test_case;

/* Finds an op by name; the problem suggests the nearest. */
bool op_find(const char *name, op_id *id, problem *why);

/* A call with these tensors, and every param at its default. It is not resolved yet. */
op_call op_call_of(op_id id, const karat_tensor *inputs, size_t count, karat_tensor output);

/* Where a param's value lies in the call. As with strchr, it is writable if the call is. */
void *call_param(const op_call *call, const op_param *param);

/* "weights", or "x2" for an op with any number of inputs. */
const char *call_input_name(const op_call *call, size_t index, pool *memory);

/* Gives the output the dtype and quantization that it has when a spec names none. */
void call_default_output(op_call *call);

/* The op's param of that name, or NULL. */
const op_param *op_param_named(const op_def *op, const char *name);

/* The bytes of its inputs and output together. */
size_t call_bytes(const op_call *call);

/* A copy that shares nothing. */
void call_clone(op_call *copy, const op_call *call, pool *memory);

#endif
