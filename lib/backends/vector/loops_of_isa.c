/* Each instruction set's loops, and the names of the kernels that take them. */
#include "backends/backend.h"
#include "backends/vector/backends.h"
#include "backends/vector/loops.h"
#include <string.h>

#define LOOPS(isa, cpu_runs, math, loops, microkernels) [isa] = &(loops),

const karat_vector_loops *const karat_loops_of_isa[KARAT_ISA_COUNT] = {
    [KARAT_ISA_PORTABLE] = NULL, KARAT_VECTOR_BACKENDS(LOOPS)};

karat_isa karat_isa_filled_by(karat_isa isa, size_t elements) {
    while (karat_loops_of_isa[isa] != NULL && karat_loops_of_isa[isa]->lanes > elements) {
        isa = karat_loops_of_isa[isa]->narrower;
    }
    return isa;
}

/* The linker marks the ends of KARAT_VECTOR_KERNEL's section, if the program has such a kernel. */
/* NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */
extern __attribute__((weak, visibility("hidden"))) karat_kernel_names __start_karat_kernel_names[],
    __stop_karat_kernel_names[];
/* NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp) */

/* Each starts with only its symbol, in the place of KARAT_ISA_BEST. */
__attribute__((constructor(KARAT_BEFORE_CALLERS))) static void name_kernels(void) {
    for (karat_kernel_names *kernel = __start_karat_kernel_names;
         kernel != __stop_karat_kernel_names; kernel++) {
        const char *const stem = kernel->on[KARAT_ISA_BEST] + strlen("karat_");
        const size_t length = strlen(stem) - strlen("portable");
        for (karat_isa isa = KARAT_ISA_PORTABLE; isa < KARAT_ISA_COUNT; isa++) {
            memcpy(kernel->on[isa], stem, length);
            memcpy(kernel->on[isa] + length, karat_isa_name(isa), strlen(karat_isa_name(isa)) + 1);
        }
    }
}

const char *karat_kernel_name_on(const karat_kernel_names *kernel, karat_isa isa) {
    return kernel->on[KARAT_VECTOR_OR(isa, isa, KARAT_ISA_PORTABLE)];
}
