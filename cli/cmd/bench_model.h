/* The cost of a whole model, for `karat bench MODEL`. */
#ifndef CLI_CMD_BENCH_MODEL_H
#define CLI_CMD_BENCH_MODEL_H

#include "graph/feed.h"
#include "target/target.h"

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
    cost total; /* the time and the stack of one whole run */

    bool is_compiled; /* or the rest is 0 */
    size_t arena_bytes;
    size_t state_bytes;
    size_t ram_bytes; /* with the static data and the stack */
    size_t code_bytes;
    size_t flash_bytes;   /* with the constants */
    const char *mismatch; /* NULL, or how the output differs from the oracle's */
} model_cost;

/*
 * A Cortex-M backend compiles the model, builds it and runs it under QEMU. Models have one more
 * such backend than cases do: "cortex-m0plus", for the portable target. `rule` may be NULL.
 */
bool bench_model(const char *path, const target_options *options, const feed_request *feed,
                 const char *rule, pool *memory, model_cost *spent, problem *why);

#endif
