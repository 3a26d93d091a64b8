/* The vector kernels of the ops that stream through their data: one table per instruction set. */
#ifndef KARAT_KERNELS_VECTOR_H
#define KARAT_KERNELS_VECTOR_H

#include "core/config.h"
#include "kernels/codec.h"

typedef struct karat_vector_kernels {
    karat_decode_kernel *decode;
    karat_encode_kernel *encode;
} karat_vector_kernels;

/* NULL where there are none, which on Cortex-M is known when compiling. */
KARAT_INLINE const karat_vector_kernels *karat_vector_kernels_for(karat_isa isa) {
    (void)isa;
    return NULL;
}

#endif
