/*
 * The driver of every element-wise op. It broadcasts, converts through small buffers and shares
 * the work among threads, so that a kernel only ever sees strips of the type that it works in.
 */
#ifndef KARAT_KERNELS_MAP_MAP_H
#define KARAT_KERNELS_MAP_MAP_H

#include "backends/portable/map/strip.h"

typedef struct karat_operand {
    const karat_tensor *tensor;
    karat_reader *read; /* NULL: the kernel takes the stored elements */
    /* Of an element as the kernel takes it. 1 only where no operand but a scalar is broadcast. */
    uint8_t bits;
} karat_operand;

typedef struct karat_map {
    const char *name;
    karat_strip_kernel *kernel; /* NULL: the one operand goes from its reader to the writer */
    karat_operand operands[KARAT_MAX_OPERANDS];
    size_t operand_count;
    bool reads_last_twice; /* the last operand comes from the same input as the one before */
    bool takes_repeats;    /* see karat_strip */
    bool heavy;            /* bound by arithmetic, so threads pay on fewer elements */
    const karat_tensor *y;
    karat_writer *write; /* NULL: the kernel makes the stored elements */
    uint8_t result_bits;
} karat_map;

/* For valid tensors, and a y of the operands' broadcast shape. Copies the kernel's params. */
karat_status karat_map_prepare(const karat_map *map, const void *params, size_t params_bytes,
                               karat_setup *setup);

#endif
