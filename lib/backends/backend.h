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

/*
 * A portable kernel that takes a vector backend's loops, and is then reported as "add_s8_avx2". A
 * name outlasts its plan, so each use keeps them in a section that is filled in while the library
 * loads.
 */
#if KARAT_HOSTED
typedef struct __attribute__((aligned(64))) karat_kernel_names {
    char on[KARAT_ISA_COUNT][40];
} karat_kernel_names;

const char *karat_kernel_name_on(const karat_kernel_names *kernel, karat_isa isa);

#define KARAT_VECTOR_KERNEL(symbol, isa)                                                           \
    __extension__({                                                                                \
        _Static_assert(sizeof #symbol <= sizeof(karat_kernel_names){0}.on[0], "too long a name");  \
        static karat_kernel_names karat_names                                                      \
            __attribute__((section("karat_kernel_names"))) = {{#symbol}};                          \
        (karat_named_kernel){karat_kernel_name_on(&karat_names, isa), symbol};                     \
    })
#else
#define KARAT_VECTOR_KERNEL(symbol, isa) ((void)(isa), KARAT_SCALAR_KERNEL(symbol))
#endif

/* NOLINTBEGIN(bugprone-macro-parentheses): an entry is a member's name. */

/* The compiler reads the table, so that a program links only the entries that it picks. */
#define KARAT_PICK_FROM(table, built, target, entry, otherwise)                                    \
    ((KARAT_HOSTED || (built)) && (table).entry != NULL && (target) == (table).isa ? (table).entry \
                                                                                   : (otherwise))

/* An instruction set's entry, or else `portable`. A further table goes in the place of that. */
#define KARAT_PICK(target, entry, portable)                                                        \
    KARAT_PICK_FROM(karat_backend_armv7em, KARAT_HAVE_ARMV7EM, target, entry, portable)

/* Member by member: copying the whole struct would make the compiler keep the table. */
#define KARAT_PICK_NAMED(target, entry, otherwise)                                                 \
    (KARAT_PICK(target, entry.name, NULL) != NULL                                                  \
         ? (karat_named_kernel){KARAT_PICK(target, entry.name, NULL),                              \
                                KARAT_PICK(target, entry.run, NULL)}                               \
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
