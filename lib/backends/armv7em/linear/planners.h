/* What the files of the Cortex-M planners share. */
#ifndef KARAT_ARMV7EM_PLANNERS_H
#define KARAT_ARMV7EM_PLANNERS_H

#include "backends/armv7em/linear/plan.h"
#include "backends/portable/linear/call.h"
#include "backends/portable/linear/overlap.h"
#include "core/check.h"

/* Each use has a section of its own. Literals would share one, and so link each other's kernels. */
#define KERNEL(symbol)                                                                             \
    __extension__({                                                                                \
        static const karat_named_kernel named = KARAT_ARMV7EM_KERNEL(symbol);                      \
        &named;                                                                                    \
    })

/* Of an element of x or y. */
static inline size_t karat_m4_bytes(const karat_linear *layer) {
    return layer->x->dtype == KARAT_INT16 ? 2 : 1;
}

/* As karat_plan_make, for constants that start with a karat_m4_layer, which it fills in. */
void *karat_m4_open(const karat_linear *source, karat_request *request, karat_setup *setup,
                    karat_status *status);

/* False if the int8 layer cannot be packed; otherwise `*status` is the prepare's. */
bool karat_m4_plan_packed(const karat_linear *layer, karat_setup *setup, karat_status *status);

#endif
