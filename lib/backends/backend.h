/* A backend is one table of what it overrides. All that it leaves out stays portable. */
#ifndef KARAT_BACKENDS_BACKEND_H
#define KARAT_BACKENDS_BACKEND_H

#include "core/linear_planners.h"
#include "core/packer.h"

typedef struct karat_backend {
    karat_isa isa;
    const struct karat_backend *base; /* a narrower backend, which has what this one leaves out */
    bool (*cpu_runs)(void);           /* NULL if every CPU of its architecture does */

    karat_linear_planners linear;
    const struct karat_vector_loops *loops; /* for the portable kernels, on a host */
    const karat_packer *packer;             /* only when planning ahead of time */

    /* These take the constants of the portable kernel of the same name. */
    karat_named_kernel add_s8, add_s16, mul_s8, mul_s16, rescale_s16, quantize_s8, select,
        mean_fixed;
    karat_named_kernel prelu_s8, squared_difference_s8;
    karat_named_kernel max_pool_s8, max_pool_s16, avg_pool_s8, avg_pool_s16;
    karat_named_kernel lstm_s8, lstm_s16, svdf_s8, matmul_s8, matmul_s16;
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

/* NOLINTBEGIN(bugprone-macro-parentheses): an entry is a member's name. */

/* Member by member: copying the whole struct would make the compiler keep the table. */
#define KARAT_NAMED_IN(entry) ((karat_named_kernel){(entry).name, (entry).run, 0})

/* A table's entry for an instruction set, or else `portable`: a pointer, and a kernel. */
#define KARAT_PICK(target, entry, portable)                                                        \
    (KARAT_OVERRIDES(target, entry) ? KARAT_BACKEND_WITH(target, entry).entry : (portable))
#define KARAT_PICK_NAMED(target, entry, otherwise)                                                 \
    (KARAT_OVERRIDES(target, entry.name)                                                           \
         ? KARAT_NAMED_IN(KARAT_BACKEND_WITH(target, entry.name).entry)                            \
         : (otherwise))
#define KARAT_PICK_KERNEL(target, entry, portable)                                                 \
    KARAT_PICK_NAMED(target, entry, KARAT_SCALAR_KERNEL(portable))

/* For a portable kernel whose inner loops the vector backends replace. */
#define KARAT_PICK_STREAM(target, entry, portable)                                                 \
    KARAT_PICK_NAMED(target, entry, KARAT_VECTOR_KERNEL(portable, target))

/* NOLINTEND(bugprone-macro-parentheses) */

static const karat_backend karat_backend_portable = {.isa = KARAT_ISA_PORTABLE};

/* The widest instruction set, up to `isa`, whose vectors so many 32-bit elements fill. */
karat_isa karat_isa_filled_by(karat_isa isa, size_t elements);

#endif
