/* The portable kernels, and the choice between them and the vector ones. */
#define KARAT_ONE_LANE
#include "math/arrays.h"

/* NULL where the portable kernels are the best. */
#if KARAT_HAVE_X86
KARAT_INLINE const karat_math_kernels *vector_kernels(karat_isa isa) {
    if (isa >= KARAT_ISA_AVX512) {
        return &karat_math_avx512;
    }
    return isa == KARAT_ISA_AVX2 ? &karat_math_avx2 : NULL;
}
#elif KARAT_HAVE_NEON
KARAT_INLINE const karat_math_kernels *vector_kernels(karat_isa isa) {
    return isa == KARAT_ISA_NEON ? &karat_math_neon : NULL;
}
#else
KARAT_INLINE const karat_math_kernels *vector_kernels(karat_isa isa) {
    (void)isa;
    return NULL;
}
#endif

karat_unary_f32_kernel *karat_exp_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->exp : exp_array;
}

karat_unary_f32_kernel *karat_log_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->log : log_array;
}

karat_unary_f32_kernel *karat_tanh_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->tanh : tanh_array;
}

karat_unary_f32_kernel *karat_sigmoid_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->sigmoid : sigmoid_array;
}

karat_unary_f32_kernel *karat_lgamma_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->lgamma : lgamma_array;
}

karat_unary_f32_kernel *karat_digamma_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->digamma : digamma_array;
}

karat_binary_f32_kernel *karat_pow_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->pow : pow_array;
}

karat_polygamma_kernel *karat_polygamma_kernel_for(karat_isa isa) {
    return vector_kernels(isa) != NULL ? vector_kernels(isa)->polygamma : polygamma_array;
}
