/* The planner of every element-wise kernel. */
#ifndef KARAT_OPS_MAP_H
#define KARAT_OPS_MAP_H

#include "backends/portable/map/lookup.h"
#include "backends/portable/map/map_run.h"
#include "ops/call.h"

typedef struct karat_operand {
    const karat_tensor *tensor;
    /*
     * As the loop takes it. The kernel's reader or writer converts a tensor of another dtype.
     * KARAT_BIT is only for maps in which no operand but a scalar is broadcast.
     */
    karat_dtype dtype;
} karat_operand;

typedef struct karat_map {
    karat_named_kernel kernel;
    karat_setup *setup;
    karat_operand operands[KARAT_MAX_OPERANDS]; /* up to the first without a tensor */
    karat_operand result;
    bool only_converts;     /* the kernel has no loop */
    bool reads_zero_points; /* the third operand is the second's zero points, and no input */
    bool takes_repeats;     /* see karat_strip */
    bool heavy;             /* bound by arithmetic, so threads pay on fewer elements */
} karat_map;

/* A map whose loop works in this dtype. */
static inline karat_map karat_map_for(const karat_call *call, karat_named_kernel kernel,
                                      karat_dtype dtype) {
    return (karat_map){.kernel = kernel,
                       .setup = call->setup,
                       .operands = {{call->a, dtype}, {call->b, dtype}},
                       .result = {call->y, dtype}};
}

/* For valid tensors, and a result of the operands' broadcast shape. Copies the constants. */
#define KARAT_MAP_PLAN(map, type, constants)                                                       \
    karat_map_plan(map, &(karat_request){KARAT_CONSTANTS(type)}, (__typeof__(type) *){constants})

karat_status karat_map_plan(const karat_map *map, karat_request *request, void *draft);

/* Whether that makes a table instead. It then runs the kernel, which this machine must have. */
bool karat_is_tabulated(const karat_map *map);

/* As karat_plan_make, for a table from x's bytes to y's, which the caller fills in. */
uint8_t *karat_plan_lookup(const karat_tensor *x, const karat_tensor *y, karat_setup *setup,
                           karat_status *status);

/* The fixed-point abs on int16, and convert where x or y is int32. */
karat_status karat_plan_requantize(const karat_call *call, karat_multiplier by,
                                   karat_requantize rule, bool absolute);

#endif
