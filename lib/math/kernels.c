/* The portable kernels, and the choice between them and the vector ones. */
#define KARAT_ONE_LANE
#include "math/arrays.h"

#define BEST(isa, member, portable)                                                                \
    (KARAT_HOSTED && karat_vector_math(isa) != NULL ? karat_vector_math(isa)->member : (portable))

karat_unary_f32_kernel *karat_exp_kernel_for(karat_isa isa) {
    return BEST(isa, exp, exp_array);
}

karat_unary_f32_kernel *karat_log_kernel_for(karat_isa isa) {
    return BEST(isa, log, log_array);
}

karat_unary_f32_kernel *karat_tanh_kernel_for(karat_isa isa) {
    return BEST(isa, tanh, tanh_array);
}

karat_unary_f32_kernel *karat_sigmoid_kernel_for(karat_isa isa) {
    return BEST(isa, sigmoid, sigmoid_array);
}

karat_unary_f32_kernel *karat_lgamma_kernel_for(karat_isa isa) {
    return BEST(isa, lgamma, lgamma_array);
}

karat_unary_f32_kernel *karat_digamma_kernel_for(karat_isa isa) {
    return BEST(isa, digamma, digamma_array);
}

karat_binary_f32_kernel *karat_pow_kernel_for(karat_isa isa) {
    return BEST(isa, pow, pow_array);
}

karat_polygamma_kernel *karat_polygamma_kernel_for(karat_isa isa) {
    return BEST(isa, polygamma, polygamma_array);
}
