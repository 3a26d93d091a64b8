/* The vector kernels of the ops that stream through their data: one table per instruction set. */
#ifndef KARAT_KERNELS_VECTOR_H
#define KARAT_KERNELS_VECTOR_H

#include "backends/portable/layout/box.h"
#include "backends/portable/map/strip.h"
#include "backends/portable/pool/window.h"
#include "backends/portable/reduce/rows.h"
#include "backends/portable/softmax/fixed.h"
#include "backends/portable/softmax/real.h"
#include "core/config.h"

/* Each gives the bits of the portable kernel that has karat_ before its name. */
typedef struct karat_vector_kernels {
    karat_decode_kernel *decode;
    karat_encode_kernel *encode;
    karat_reader *read_s16;
    karat_writer *write_s16;
    karat_reader *read_positive;
    karat_strip_kernel *real_binary;
    karat_strip_kernel *real_compare;
    karat_strip_kernel *real_unary;
    karat_strip_kernel *fixed_add_s8;
    karat_strip_kernel *fixed_add_s16;
    karat_strip_kernel *fixed_mul_s8;
    karat_strip_kernel *fixed_mul_s16;
    karat_strip_kernel *fixed_rescale_s8;
    karat_strip_kernel *fixed_rescale_s16;
    karat_strip_kernel *select;
    karat_fold_kernel *add_rows;
    karat_fold_kernel *max_rows;
    karat_row_sum_kernel *sum_each_row;
    karat_column_sum_kernel *sum_few_rows;
    karat_ending_kernel *end_sums;
    karat_fixed_fold_kernel *add_fixed_rows;
    karat_pool_kernel *max_pool_s8;
    karat_pool_kernel *max_pool_u8;
    karat_pool_kernel *max_pool_s16;
    karat_pool_kernel *avg_pool_s8;
    karat_pool_kernel *avg_pool_u8;
    karat_pool_kernel *avg_pool_s16;
    karat_softmax_kernel *softmax_row;
    karat_softmax_s8_kernel *softmax_s8_row; /* for rows that fill a vector */
    karat_box_kernel *copy_box;
    karat_box_kernel *stream_box;   /* copy_box, for a y beyond every cache */
    karat_strip_kernel *binary_s32; /* karat_integer_binary, on int32 as it is stored */
} karat_vector_kernels;

extern const karat_vector_kernels karat_vector_kernels_avx2;
extern const karat_vector_kernels karat_vector_kernels_avx512;
extern const karat_vector_kernels karat_vector_kernels_neon;

/* NULL where there are none, which on Cortex-M is known when compiling. */
KARAT_INLINE const karat_vector_kernels *karat_vector_kernels_for(karat_isa isa) {
    if (KARAT_HAVE_X86 && isa >= KARAT_ISA_AVX2) {
        return isa == KARAT_ISA_AVX2 ? &karat_vector_kernels_avx2 : &karat_vector_kernels_avx512;
    }
    return KARAT_HAVE_NEON && isa == KARAT_ISA_NEON ? &karat_vector_kernels_neon : NULL;
}

/* The best instruction set, up to `isa`, with no more 32-bit lanes than `elements`. */
KARAT_INLINE karat_isa karat_isa_filled_by(karat_isa isa, size_t elements) {
    if (KARAT_HAVE_X86 && isa > KARAT_ISA_AVX2 && elements < 16) {
        isa = KARAT_ISA_AVX2;
    }
    return elements < (KARAT_HAVE_X86 ? 8 : 4) ? KARAT_ISA_PORTABLE : isa;
}

/* For the calls that take no plan. */
KARAT_INLINE const karat_vector_kernels *karat_best_vector_kernels(void) {
    return KARAT_HOSTED ? karat_vector_kernels_for(karat_isa_select(KARAT_ISA_BEST)) : NULL;
}

#define KARAT_VECTOR_OR(isa, member, portable)                                                     \
    (karat_vector_kernels_for(isa) != NULL ? karat_vector_kernels_for(isa)->member : (portable))

/* The name of a kernel that KARAT_VECTOR_OR picks. */
#define KARAT_VECTOR_NAME(stem, isa)                                                               \
    (karat_vector_kernels_for(isa) == NULL ? stem "_portable"                                      \
     : KARAT_HAVE_NEON                     ? stem "_neon"                                          \
     : (isa) == KARAT_ISA_AVX2             ? stem "_avx2"                                          \
                                           : stem "_avx512")

/* The same two for a kernel that also has a twin for the DSP instructions. */
#define KARAT_RUNS_DSP(isa) (KARAT_HAVE_ARMV7EM && (isa) == KARAT_ISA_ARMV7EM)
#define KARAT_BEST_OF(isa, member, dsp, portable)                                                  \
    (KARAT_RUNS_DSP(isa) ? (dsp) : KARAT_VECTOR_OR(isa, member, portable))
#define KARAT_BEST_NAME(stem, isa)                                                                 \
    (KARAT_RUNS_DSP(isa) ? stem "_armv7em" : KARAT_VECTOR_NAME(stem, isa))

#endif
