/* The math functions over arrays, on the calling thread, for ops to build on. */
#ifndef KARAT_MATH_KERNELS_H
#define KARAT_MATH_KERNELS_H

#include <karat/plan.h>

/* y may be an input. */
typedef void karat_unary_f32_kernel(const float *x, float *y, size_t n);
typedef void karat_binary_f32_kernel(const float *a, const float *b, float *y, size_t n);
typedef void karat_polygamma_kernel(int32_t order, const float *x, float *y, size_t n);

/* One vector instruction set. The portable loops have no table: firmware would link them all. */
typedef struct karat_math_loops {
    karat_unary_f32_kernel *exp, *log, *tanh, *sigmoid, *lgamma, *digamma;
    karat_binary_f32_kernel *pow;
    karat_polygamma_kernel *polygamma;
} karat_math_loops;

extern const karat_math_loops karat_math_avx2, karat_math_avx512, karat_math_neon;

/* On a host, from the backends' tables: NULL where the portable loops are the best. */
const karat_math_loops *karat_vector_math(karat_isa isa);

/* One call each, so that firmware links only what it asks for. `isa` is karat_isa_select's. */
karat_unary_f32_kernel *karat_exp_kernel_for(karat_isa isa);
karat_unary_f32_kernel *karat_log_kernel_for(karat_isa isa);
karat_unary_f32_kernel *karat_tanh_kernel_for(karat_isa isa);
karat_unary_f32_kernel *karat_sigmoid_kernel_for(karat_isa isa);
karat_unary_f32_kernel *karat_lgamma_kernel_for(karat_isa isa);
karat_unary_f32_kernel *karat_digamma_kernel_for(karat_isa isa);
karat_binary_f32_kernel *karat_pow_kernel_for(karat_isa isa);
karat_polygamma_kernel *karat_polygamma_kernel_for(karat_isa isa);

#endif
