/*
 * The public scalar calls. On Linux they go through the best loop, which has hardware FMA. On
 * Cortex-M the short functions are inlined, because a loop would double their cost.
 */
#define KARAT_ONE_LANE
#include "math/log.h"
#include "math/logistic.h"
#include "math/loops.h"
#include <karat/math.h>

KARAT_INLINE float apply(karat_unary_f32_loop *loop_for(karat_isa isa), float x) {
    loop_for(karat_best_isa())(&x, &x, 1);
    return x;
}

float karat_expf(float x) {
    return KARAT_HOSTED ? apply(karat_exp_loop_for, x) : vf32_exp(x);
}

float karat_logf(float x) {
    return KARAT_HOSTED ? apply(karat_log_loop_for, x) : vf32_log(x);
}

float karat_tanhf(float x) {
    return KARAT_HOSTED ? apply(karat_tanh_loop_for, x) : vf32_tanh(x);
}

float karat_sigmoidf(float x) {
    return KARAT_HOSTED ? apply(karat_sigmoid_loop_for, x) : vf32_sigmoid(x);
}

float karat_lgammaf(float x) {
    return apply(karat_lgamma_loop_for, x);
}

float karat_digammaf(float x) {
    return apply(karat_digamma_loop_for, x);
}

float karat_powf(float a, float b) {
    karat_pow_loop_for(karat_best_isa())(&a, &b, &a, 1);
    return a;
}

float karat_polygammaf(int32_t order, float x) {
    if (order < 0 || order > KARAT_MAX_POLYGAMMA_ORDER) {
        return KARAT_NAN;
    }
    karat_polygamma_loop_for(karat_best_isa())(order, &x, &x, 1);
    return x;
}
