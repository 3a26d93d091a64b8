/* A backend is one table of what it overrides. All that it leaves out stays portable. */
#ifndef KARAT_CORE_BACKEND_H
#define KARAT_CORE_BACKEND_H

#include "core/linear_planners.h"
#include "core/planner.h"

typedef struct karat_backend {
    karat_isa isa;
    const struct karat_backend *base; /* a narrower backend, which has what this one leaves out */
    bool (*cpu_runs)(void);           /* NULL if every CPU of its architecture does */

    karat_linear_planners linear;
} karat_backend;

#include "backends/armv7em/table.h"

#if KARAT_HOSTED

/* The first table, from this instruction set's on down, with a pointer at `offset`. */
const karat_backend *karat_backend_with(karat_isa isa, size_t offset);

#define KARAT_BACKEND_WITH(target, key) (*karat_backend_with(target, offsetof(karat_backend, key)))
#define KARAT_OVERRIDES(target, key) (KARAT_BACKEND_WITH(target, key).key != NULL)

#else

/* The compiler reads this table, so that firmware links only the entries that it picks. */
#define KARAT_BACKEND_WITH(target, key) KARAT_WIDEST_BACKEND
#define KARAT_OVERRIDES(target, key)                                                               \
    (KARAT_WIDEST_BACKEND.key != NULL && (target) == KARAT_WIDEST_BACKEND.isa)

#endif

/* A table's entry for an instruction set, or else `portable`: a pointer, and a kernel. */
#define KARAT_PICK(target, entry, portable)                                                        \
    (KARAT_OVERRIDES(target, entry) ? KARAT_BACKEND_WITH(target, entry).entry : (portable))
#define KARAT_PICK_KERNEL(target, entry, portable)                                                 \
    (KARAT_OVERRIDES(target, entry.name) ? KARAT_BACKEND_WITH(target, entry.name).entry            \
                                         : (karat_named_kernel)KARAT_KERNEL(portable))

static const karat_backend karat_backend_portable = {.isa = KARAT_ISA_PORTABLE};

/* Whether a host can plan ahead of time for this instruction set. */
bool karat_backend_is_bare(karat_isa isa);

#endif
