/* Arithmetic and selection on arrays, with no plan. Firmware links only the loop that it calls. */
#include "backends/portable/map/real.h"
#include "backends/portable/map/select.h"
#include <karat/where.h>

KARAT_INLINE void binary(karat_binary_op op, const float *a, const float *b, float *y, size_t n) {
    if (a == NULL || b == NULL || y == NULL) {
        return;
    }
    const karat_vector_loops *const vectors = karat_vector_loops_for(karat_best_isa());
    if (vectors != NULL && n > 0) {
        vectors->real_binary(&(karat_real_params){.op = op}, &(karat_strip){{a, b}, y, n, 0});
        return;
    }
    for (size_t i = 0; i < n; i++) {
        y[i] = karat_apply_binary(op, a[i], b[i]);
    }
}

KARAT_INLINE void unary(karat_unary_op op, const float *x, float *y, size_t n) {
    if (x == NULL || y == NULL) {
        return;
    }
    const karat_vector_loops *const vectors = karat_vector_loops_for(karat_best_isa());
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

static void select_now(karat_select_params params, const karat_strip *strip) {
    if (strip->n > 0 && strip->in[0] != NULL && strip->in[1] != NULL && strip->out != NULL &&
        (strip->in[2] != NULL || !params.has_b)) {
        (KARAT_HAVE_ARMV7EM
             ? karat_armv7em_select
             : KARAT_VECTOR_OR(karat_best_isa(), select, karat_select))(&params, strip);
    }
}

void karat_where_f32(const uint8_t *mask, const float *a, const float *b, float *y, size_t n) {
    select_now((karat_select_params){NULL, KARAT_MASK_BYTES, sizeof *y, true, 0},
               &(karat_strip){{mask, a, b}, y, n, 0});
}

void karat_where_positive_f32(const float *predicate, const float *a, const float *b, float *y,
                              size_t n) {
    select_now((karat_select_params){NULL, KARAT_MASK_FLOATS, sizeof *y, true, 0},
               &(karat_strip){{predicate, a, b}, y, n, 0});
}

void karat_where_zeros_f32(const uint8_t *mask, float *x, size_t n) {
    select_now((karat_select_params){NULL, KARAT_MASK_BYTES, sizeof *x, false, 0},
               &(karat_strip){{mask, x}, x, n, 0});
}

void karat_where_zeros_s8(const uint8_t *mask, int8_t *x, int8_t zero_point, size_t n) {
    select_now((karat_select_params){NULL, KARAT_MASK_BYTES, sizeof *x, false, zero_point},
               &(karat_strip){{mask, x}, x, n, 0});
}

void karat_where_zeros_bits_f32(const uint8_t *mask, float *x, size_t n) {
    select_now((karat_select_params){NULL, KARAT_MASK_BITS, sizeof *x, false, 0},
               &(karat_strip){{mask, x}, x, n, 0});
}

void karat_where_zeros_bits_s8(const uint8_t *mask, int8_t *x, int8_t zero_point, size_t n) {
    select_now((karat_select_params){NULL, KARAT_MASK_BITS, sizeof *x, false, zero_point},
               &(karat_strip){{mask, x}, x, n, 0});
}
