/* How a planner finds what a backend overrides. All that a backend leaves out stays portable. */
#ifndef KARAT_BACKENDS_BACKEND_H
#define KARAT_BACKENDS_BACKEND_H

#include "core/linear_planners.h"
#include "core/packer.h"

/* A microcontroller's backend. Those of a host are in vector/backends.h. */
typedef struct karat_backend {
    karat_isa isa;
    karat_linear_planners linear;
    const karat_packer *packer; /* only when planning ahead of time */

    /* These take the constants of the portable kernel of the same name. */
    karat_named_kernel add_s8, add_s16, mul_s8, mul_s16, rescale_s16, quantize_s8, select,
        mean_fixed;
    karat_named_kernel prelu_s8, squared_difference_s8;
    karat_named_kernel max_pool_s8, max_pool_s16, avg_pool_s8, avg_pool_s16;
    karat_named_kernel lstm_s8, lstm_s16, svdf_s8, matmul_s8, matmul_s16;
} karat_backend;

#include "backends/armv7em/table.h"

/* NOLINTBEGIN(bugprone-macro-parentheses): an entry is a member's name. */

/* The compiler reads the table, so that a program links only the entries that it picks. */
#define KARAT_PICK_FROM(table, built, target, entry, otherwise)                                    \
    ((KARAT_HOSTED || (built)) && (table).entry != NULL && (target) == (table).isa ? (table).entry \
                                                                                   : (otherwise))

/* An instruction set's entry, or else `portable`. A further table goes in the place of that. */
#define KARAT_PICK(target, entry, portable)                                                        \
    __builtin_choose_expr(                                                                         \
        __builtin_types_compatible_p(__typeof__(karat_backend_armv7em.entry),                      \
                                     const struct karat_microkernels *),                           \
        karat_microkernels_of_isa[target],                                                         \
        KARAT_PICK_FROM(karat_backend_armv7em, KARAT_HAVE_ARMV7EM, target, entry, portable))

/* Member by member: copying the whole struct would make the compiler keep the table. */
#define KARAT_PICK_NAMED(target, entry, otherwise)                                                 \
    (KARAT_PICK(target, entry.name, NULL) != NULL                                                  \
         ? (karat_named_kernel){KARAT_PICK(target, entry.name, NULL),                              \
                                KARAT_PICK(target, entry.run, NULL), 0}                            \
         : (otherwise))
#define KARAT_PICK_KERNEL(target, entry, portable)                                                 \
    KARAT_PICK_NAMED(target, entry, KARAT_SCALAR_KERNEL(portable))

/* For a portable kernel whose inner loops the vector backends replace. */
#define KARAT_PICK_STREAM(target, entry, portable)                                                 \
    KARAT_PICK_NAMED(target, entry, KARAT_VECTOR_KERNEL(portable, target))

/* NOLINTEND(bugprone-macro-parentheses) */

/* On a host: NULL where dense layers and convolutions stay portable. */
extern const struct karat_microkernels *const karat_microkernels_of_isa[];

/* The widest instruction set, up to `isa`, whose vectors so many 32-bit elements fill. */
karat_isa karat_isa_filled_by(karat_isa isa, size_t elements);

#endif
