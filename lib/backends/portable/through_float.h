/* A float32 kernel on tensors of other dtypes, which are decoded whole into the scratch. */
#ifndef KARAT_PORTABLE_THROUGH_FLOAT_H
#define KARAT_PORTABLE_THROUGH_FLOAT_H

#include "backends/portable/codec.h"
#include "core/kernel.h"

/* The scratch holds the inputs' addresses, then the inputs and the output as floats. */
typedef struct karat_float_ends {
    karat_codec x; /* of every input */
    karat_codec y;
    size_t input_count;
} karat_float_ends;

/* The first member of `constants` points to its karat_float_ends. */
void karat_through_float(karat_kernel *kernel, const void *constants, const void *const *inputs,
                         void *const *outputs, void *scratch);

#define KARAT_THROUGH_FLOAT_KERNEL(symbol, f32_kernel)                                             \
    void symbol(const void *constants, const void *const *inputs, void *const *outputs,            \
                void *scratch) {                                                                   \
        karat_through_float(f32_kernel, constants, inputs, outputs, scratch);                      \
    }

#endif
