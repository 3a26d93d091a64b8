/* Float arithmetic on arrays, with no plan. Firmware links only the loop that it calls. */
#include "backends/portable/map/real.h"
#include "backends/vector/vector.h"

KARAT_INLINE void binary(karat_binary_op op, const float *a, const float *b, float *y, size_t n) {
    const karat_vector_kernels *const vectors = karat_best_vector_kernels();
    if (vectors != NULL && n > 0) {
        vectors->real_binary(&(karat_real_params){.op = op}, &(karat_strip){{a, b}, y, n, 0});
        return;
    }
    for (size_t i = 0; i < n; i++) {
        y[i] = karat_apply_binary(op, a[i], b[i]);
    }
}

KARAT_INLINE void unary(karat_unary_op op, const float *x, float *y, size_t n) {
    const karat_vector_kernels *const vectors = karat_best_vector_kernels();
    if (vectors != NULL && n > 0) {
        vectors->real_unary(&(karat_real_params){.op = op}, &(karat_strip){{x}, y, n, 0});
        return;
    }
    for (size_t i = 0; i < n; i++) {
        y[i] = op == KARAT_NEG    ? -x[i]
               : op == KARAT_SQRT ? karat_sqrtf(x[i])
                                  : __builtin_fabsf(x[i]);
    }
}

void karat_add_f32(const float *a, const float *b, float *y, size_t n) {
    binary(KARAT_ADD, a, b, y, n);
}

void karat_sub_f32(const float *a, const float *b, float *y, size_t n) {
    binary(KARAT_SUB, a, b, y, n);
}

void karat_mul_f32(const float *a, const float *b, float *y, size_t n) {
    binary(KARAT_MUL, a, b, y, n);
}

void karat_div_f32(const float *a, const float *b, float *y, size_t n) {
    binary(KARAT_DIV, a, b, y, n);
}

void karat_neg_f32(const float *x, float *y, size_t n) {
    unary(KARAT_NEG, x, y, n);
}

void karat_abs_f32(const float *x, float *y, size_t n) {
    unary(KARAT_ABSOLUTE, x, y, n);
}

void karat_sqrt_f32(const float *x, float *y, size_t n) {
    unary(KARAT_SQRT, x, y, n);
}
