/* The cost of a whole model, for `karat bench MODEL`. */
#ifndef CLI_CMD_BENCH_MODEL_H
#define CLI_CMD_BENCH_MODEL_H

#include "target/target.h"
#include "util/options.h"

typedef struct layer_cost {
    const char *name;
    const char *op;
    const char *kernel;
    cost spent;
} layer_cost;

typedef struct model_cost {
    const char *name;
    layer_cost *layers;
    size_t layer_count;
    cost total; /* of one whole run */

    /* Of the compiled model; -1 on the host. */
    int64_t arena_bytes;
    int64_t state_bytes;
    int64_t ram_bytes; /* with the static data and the stack */
    int64_t code_bytes;
    int64_t flash_bytes; /* with the constants */

    const char *mismatch; /* NULL, or how the output differs from the oracle's */
} model_cost;

/*
 * A Cortex-M backend compiles the model, builds it and runs it under QEMU. Models have one more
 * such backend than cases do: "cortex-m0plus", for the portable target. `requantize` may be NULL.
 */
bool bench_model(const char *path, const target_options *options, const string_list *inputs,
                 const char *requantize, pool *memory, model_cost *spent, problem *why);

#endif
