/*
 * The driver of every element-wise kernel. It broadcasts, converts through small buffers and shares
 * the work among threads, so that a loop only ever sees strips of the type that it works in.
 */
#ifndef KARAT_PORTABLE_MAP_RUN_H
#define KARAT_PORTABLE_MAP_RUN_H

#include "backends/portable/map/ports.h"
#include "backends/vector/loops.h"

/* Threads take whole shares, so that no two write one cache line or one byte of bits. */
enum { KARAT_MAP_SHARE = 512 };

/* How an operand's strips are found. */
enum {
    KARAT_PORT_DENSE,   /* element for element */
    KARAT_PORT_SINGLE,  /* one element, which the loop repeats */
    KARAT_PORT_CYCLIC,  /* a short period, laid out once in its buffer */
    KARAT_PORT_ROWS,    /* strips end with the rows of the innermost axis */
    KARAT_PORT_GATHERED /* short rows, put together in its buffer */
};

typedef struct karat_port {
    const karat_codec *codec; /* NULL: the loop works on the stored elements */
    uint16_t buffer;          /* an offset in a thread's scratch */
    uint16_t period;
    uint8_t bits;
    uint8_t mode;
    uint8_t moves; /* bit i: it has axis i of the walk, rather than repeating along it */
    uint8_t input; /* which of the kernel's inputs its reader is given */
} karat_port;

/* How tensors are cut into strips. A kernel's constants start with a pointer to this. */
typedef struct karat_map_walk {
    size_t count;
    size_t strip; /* the most elements in one */
    /* The result's axes, innermost first, with those merged that every operand treats alike. */
    size_t sizes[KARAT_MAX_RANK];
    karat_port operands[KARAT_MAX_OPERANDS];
    karat_port result;
    karat_isa isa;
    uint16_t threads;
    uint16_t thread_scratch;
    uint8_t operand_count;
    bool takes_repeats;
    bool by_rows;
    bool in_step; /* whole strips all start at one place in the cycles, and the rest is dense */
} karat_map_walk;

/* A reader or the writer is called only where its port has a codec. */
typedef struct karat_map_code {
    karat_strip_loop *loop; /* NULL: the one operand goes from its reader to the writer */
    karat_writer *write;
    karat_reader *read[KARAT_MAX_OPERANDS];
} karat_map_code;

void karat_map_run(const void *constants, const void *const *inputs, void *const *outputs,
                   void *scratch, const karat_map_code *code);

KARAT_INLINE const karat_map_walk *karat_map_walk_of(const void *constants) {
    return *(const karat_map_walk *const *)constants;
}

/* Defines a kernel from a loop and one of the KARAT_ON_ lists. Both may use KARAT_MAP_VECTOR_OR. */
#define KARAT_MAP_KERNEL(symbol, loop, ...)                                                        \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        karat_map_run(constants, inputs, outputs, scratch, &(karat_map_code){loop, __VA_ARGS__});  \
    }

#define KARAT_MAP_VECTOR_OR(member, portable)                                                      \
    KARAT_VECTOR_OR(karat_map_walk_of(constants)->isa, member, portable)

/* The writer and the readers for each type that a loop may work in. */
#define KARAT_READS(reader)                                                                        \
    { reader, reader, reader }
#define KARAT_ON_STORED NULL, KARAT_READS(NULL)
#define KARAT_ON_REAL karat_write_real, KARAT_READS(karat_read_real)
#define KARAT_ON_S64 karat_write_s64_wrapping, KARAT_READS(karat_read_s64)
#define KARAT_ON_S16                                                                               \
    KARAT_MAP_VECTOR_OR(write_s16, karat_write_s16),                                               \
        KARAT_READS(KARAT_MAP_VECTOR_OR(read_s16, karat_read_s16))

#endif
