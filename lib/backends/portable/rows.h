/* The driver of kernels that scale each row by what its elements come to together. y may be x. */
#ifndef KARAT_PORTABLE_ROWS_H
#define KARAT_PORTABLE_ROWS_H

#include "core/kernel.h"
#include "core/parallel.h"

typedef struct karat_row_walk {
    size_t count;
    size_t length;
    size_t threads;
} karat_row_walk;

/* n is at least 1. */
typedef void karat_row_loop(const void *constants, const void *x, void *y, size_t n);

typedef struct karat_row_call {
    karat_row_loop *loop;
    const void *constants;
    const uint8_t *x;
    uint8_t *y;
    size_t length;
    size_t x_bytes; /* of an element */
    size_t y_bytes;
} karat_row_call;

static inline void karat_do_rows(const void *context, size_t begin, size_t end, size_t thread) {
    (void)thread;
    const karat_row_call call = *(const karat_row_call *)context;
    for (size_t first = begin * call.length; first < end * call.length; first += call.length) {
        call.loop(call.constants, call.x + first * call.x_bytes, call.y + first * call.y_bytes,
                  call.length);
    }
}

/* Defines a kernel from its loop and element types, for constants that have the member `rows`. */
#define KARAT_ROW_KERNEL(symbol, type, loop, x_type, y_type)                                       \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        (void)scratch;                                                                             \
        const karat_row_walk *const rows = &((const type *)constants)->rows;                       \
        karat_parallel_for(rows->threads, rows->count, karat_do_rows,                              \
                           &(karat_row_call){loop, constants, inputs[0], outputs[0], rows->length, \
                                             sizeof(x_type), sizeof(y_type)});                     \
    }

#endif
