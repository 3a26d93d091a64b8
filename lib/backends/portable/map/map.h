/* The planner of every element-wise kernel. */
#ifndef KARAT_PORTABLE_MAP_H
#define KARAT_PORTABLE_MAP_H

#include "backends/backend.h"
#include "backends/portable/map/map_run.h"

typedef struct karat_operand {
    const karat_tensor *tensor;
    bool converted; /* by the kernel's reader or writer */
    /* Of an element as the loop takes it. 1 only where no operand but a scalar is broadcast. */
    uint8_t bits;
} karat_operand;

typedef struct karat_map {
    karat_named_kernel kernel;
    karat_operand operands[KARAT_MAX_OPERANDS];
    karat_operand result;
    size_t operand_count;
    bool only_converts;    /* the kernel has no loop */
    bool reads_last_twice; /* the last operand comes from the same input as the one before */
    bool takes_repeats;    /* see karat_strip */
    bool heavy;            /* bound by arithmetic, so threads pay on fewer elements */
} karat_map;

/* For valid tensors, and a result of the operands' broadcast shape. Copies the constants. */
#define KARAT_MAP_PLAN(map, type, constants, setup)                                                \
    karat_map_plan(map, &(karat_request){KARAT_CONSTANTS(type)},                                   \
                   (__typeof__(type)[]){*(constants)}, setup)

karat_status karat_map_plan(const karat_map *map, karat_request *request, void *draft,
                            karat_setup *setup);

#endif
