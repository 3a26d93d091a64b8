/* The math functions over arrays, on the calling thread, for ops to build on. */
#ifndef KARAT_MATH_LOOPS_H
#define KARAT_MATH_LOOPS_H

#include "core/config.h"
#include <karat/plan.h>

/* y may be an input. */
typedef void karat_unary_f32_loop(const float *x, float *y, size_t n);
typedef void karat_binary_f32_loop(const float *a, const float *b, float *y, size_t n);
typedef void karat_polygamma_loop(int32_t order, const float *x, float *y, size_t n);

/* One vector instruction set. The portable loops have no table: firmware would link them all. */
typedef struct karat_math_loops {
    karat_unary_f32_loop *exp, *log, *tanh, *sigmoid, *lgamma, *digamma;
    karat_binary_f32_loop *pow;
    karat_polygamma_loop *polygamma;
} karat_math_loops;

extern const karat_math_loops karat_math_avx2, karat_math_avx512, karat_math_neon;

/* On a host: NULL where the portable loops are the best. */
extern const karat_math_loops *const karat_math_of_isa[];

/* On a host: karat_isa_select's answer for each limit. */
extern karat_isa karat_best_within[];

/* For the calls that take no plan. A microcontroller has no loops to choose from. */
KARAT_INLINE karat_isa karat_best_isa(void) {
    return KARAT_HOSTED ? karat_best_within[KARAT_ISA_BEST] : KARAT_ISA_PORTABLE;
}

/* One call each, so that firmware links only what it asks for. `isa` is karat_isa_select's. */
karat_unary_f32_loop *karat_exp_loop_for(karat_isa isa);
karat_unary_f32_loop *karat_log_loop_for(karat_isa isa);
karat_unary_f32_loop *karat_tanh_loop_for(karat_isa isa);
karat_unary_f32_loop *karat_sigmoid_loop_for(karat_isa isa);
karat_unary_f32_loop *karat_lgamma_loop_for(karat_isa isa);
karat_unary_f32_loop *karat_digamma_loop_for(karat_isa isa);
karat_binary_f32_loop *karat_pow_loop_for(karat_isa isa);
karat_polygamma_loop *karat_polygamma_loop_for(karat_isa isa);

#endif
