/* The element-wise driver's plan, between map_prepare.c and map_run.c. */
#ifndef KARAT_KERNELS_MAP_MAP_PLAN_H
#define KARAT_KERNELS_MAP_MAP_PLAN_H

#include "backends/portable/map/broadcast.h"
#include "core/plan.h"

/* Threads take whole shares, so that no two write one cache line or one byte of bits. */
enum { KARAT_MAP_SHARE = 512 };

/* How an operand's strips are found. */
enum {
    KARAT_PORT_DENSE,   /* element for element */
    KARAT_PORT_SINGLE,  /* one element, which the kernel repeats */
    KARAT_PORT_CYCLIC,  /* a short period, laid out once in its buffer */
    KARAT_PORT_ROWS,    /* strips end with the rows of the innermost axis */
    KARAT_PORT_GATHERED /* short rows, put together in its buffer */
};

typedef struct karat_port {
    karat_reader *read;
    uint16_t codec;  /* an offset in the plan */
    uint16_t buffer; /* an offset in a thread's scratch */
    uint16_t period;
    uint8_t bits;
    uint8_t mode;
} karat_port;

typedef struct karat_map_plan {
    karat_plan base;
    karat_strip_kernel *kernel;
    karat_writer *write;
    size_t count;
    size_t strip; /* the most elements in one */
    karat_broadcast broadcast;
    karat_port operands[KARAT_MAX_OPERANDS];
    karat_port result;
    uint16_t params; /* an offset in the plan */
    uint16_t thread_scratch;
    uint8_t operand_count;
    bool takes_repeats;
    bool by_rows;
    bool in_step; /* each whole strip starts where the last did in the cycles, and the rest is dense
                   */
} karat_map_plan;

karat_kernel karat_map_run;

#endif
