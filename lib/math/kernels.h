/* The former names of math/loops.h. */
#include "math/loops.h"

#define karat_unary_f32_kernel karat_unary_f32_loop
#define karat_exp_kernel_for karat_exp_loop_for
#define karat_log_kernel_for karat_log_loop_for
#define karat_tanh_kernel_for karat_tanh_loop_for
#define karat_sigmoid_kernel_for karat_sigmoid_loop_for
#define karat_lgamma_kernel_for karat_lgamma_loop_for
#define karat_pow_kernel_for karat_pow_loop_for
#define karat_polygamma_kernel_for karat_polygamma_loop_for
