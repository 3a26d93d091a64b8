/* The portable loops, and the choice between them and the vector ones. */
#define KARAT_ONE_LANE
#include "math/arrays.h"

#define BEST(isa, member, portable)                                                                \
    (KARAT_HOSTED && karat_math_of_isa[isa] != NULL ? karat_math_of_isa[isa]->member : (portable))

karat_unary_f32_loop *karat_exp_loop_for(karat_isa isa) {
    return BEST(isa, exp, exp_array);
}

karat_unary_f32_loop *karat_log_loop_for(karat_isa isa) {
    return BEST(isa, log, log_array);
}

karat_unary_f32_loop *karat_tanh_loop_for(karat_isa isa) {
    return BEST(isa, tanh, tanh_array);
}

karat_unary_f32_loop *karat_sigmoid_loop_for(karat_isa isa) {
    return BEST(isa, sigmoid, sigmoid_array);
}

karat_unary_f32_loop *karat_lgamma_loop_for(karat_isa isa) {
    return BEST(isa, lgamma, lgamma_array);
}

karat_unary_f32_loop *karat_digamma_loop_for(karat_isa isa) {
    return BEST(isa, digamma, digamma_array);
}

karat_binary_f32_loop *karat_pow_loop_for(karat_isa isa) {
    return BEST(isa, pow, pow_array);
}

karat_polygamma_loop *karat_polygamma_loop_for(karat_isa isa) {
    return BEST(isa, polygamma, polygamma_array);
}
