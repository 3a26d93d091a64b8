/* The portable kernels, and the choice between them and the vector ones. */
#define KARAT_ONE_LANE
#include "backends/vector/loops.h"
#include "math/arrays.h"

karat_unary_f32_kernel *karat_exp_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->exp, exp_array);
}

karat_unary_f32_kernel *karat_log_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->log, log_array);
}

karat_unary_f32_kernel *karat_tanh_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->tanh, tanh_array);
}

karat_unary_f32_kernel *karat_sigmoid_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->sigmoid, sigmoid_array);
}

karat_unary_f32_kernel *karat_lgamma_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->lgamma, lgamma_array);
}

karat_unary_f32_kernel *karat_digamma_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->digamma, digamma_array);
}

karat_binary_f32_kernel *karat_pow_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->pow, pow_array);
}

karat_polygamma_kernel *karat_polygamma_kernel_for(karat_isa isa) {
    return KARAT_VECTOR_OR(isa, math->polygamma, polygamma_array);
}
