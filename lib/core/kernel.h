/* What every kernel looks like. */
#ifndef KARAT_CORE_KERNEL_H
#define KARAT_CORE_KERNEL_H

#include "core/config.h"
#include <karat/api.h>

/*
 * Computes one call, and checks nothing. `constants` is the struct that its planner filled in.
 * Some output has elements, and `scratch` is aligned. State comes last among the outputs, and is
 * updated where it lies.
 */
typedef void karat_kernel(const void *constants, const void *const *inputs, void *const *outputs,
                          void *scratch);

/* Says before a kernel runs whether it can take its inputs' values, such as indices. */
typedef bool karat_guard(const void *constants, const void *const *inputs);

static inline void *karat_at(void *block, size_t offset) {
    return (unsigned char *)block + offset;
}

#endif
