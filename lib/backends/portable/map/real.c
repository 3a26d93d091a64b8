#include "backends/portable/map/real.h"

KARAT_INLINE void binary_as(karat_binary_op op, const karat_real_params *params,
                            const karat_strip *strip) {
    const float *a = strip->in[0];
    const float *b = strip->in[1];
    const size_t a_step = ~strip->repeated & 1;
    const size_t b_step = ~strip->repeated >> 1 & 1;
    float *y = strip->out;
    const float *const end = y + strip->n;
    if (op <= KARAT_MUL && params->clamps) {
        const karat_real_range range = params->range;
        for (; y != end; a += a_step, b += b_step) {
            *y++ = karat_clamp_real(karat_apply_binary(op, *a, *b), range);
        }
    }
    for (; y != end; a += a_step, b += b_step) {
        *y++ = karat_apply_binary(op, *a, *b);
    }
}

static void binary(const void *params, const karat_strip *strip) {
    const karat_real_params *const real = params;
    switch (real->op) {
    case KARAT_ADD:
        binary_as(KARAT_ADD, real, strip);
        break;
    case KARAT_SUB:
        binary_as(KARAT_SUB, real, strip);
        break;
    case KARAT_MUL:
        binary_as(KARAT_MUL, real, strip);
        break;
    case KARAT_DIV:
        binary_as(KARAT_DIV, real, strip);
        break;
    case KARAT_MINIMUM:
        binary_as(KARAT_MINIMUM, real, strip);
        break;
    default:
        binary_as(KARAT_MAXIMUM, real, strip);
    }
}

static void compare(const void *params, const karat_strip *strip) {
    const karat_comparison test =
        karat_comparison_for(((const karat_real_params *)params)->op, strip);
    const float *const a = test.a;
    const float *const b = test.b;
    uint8_t *const y = strip->out;
    const size_t n = strip->n;
    for (size_t i = 0; test.op == KARAT_EQUAL && i < n; i++) {
        y[i] = (a[i] == b[i]) ^ test.negated;
    }
    for (size_t i = 0; test.op == KARAT_LESS && i < n; i++) {
        y[i] = a[i] < b[i];
    }
    for (size_t i = 0; test.op == KARAT_LESS_EQUAL && i < n; i++) {
        y[i] = a[i] <= b[i];
    }
}

KARAT_INLINE float round_down(float x) {
    if (!(__builtin_fabsf(x) < 0x1p23F)) {
        return x;
    }
    const float whole = (float)(int32_t)x;
    return __builtin_copysignf(whole > x ? whole - 1.0F : whole, x);
}

KARAT_INLINE float apply_unary(int32_t op, const karat_real_params *params, float x) {
    switch (op) {
    case KARAT_NEG:
        return -x;
    case KARAT_ABSOLUTE:
        return __builtin_fabsf(x);
    case KARAT_CEIL:
        return -round_down(-x);
    case KARAT_FLOOR:
        return round_down(x);
    case KARAT_SQRT:
        return karat_sqrtf(x);
    case KARAT_REAL_CLAMP:
        return karat_clamp_real(x, params->range);
    default:
        return x > 0 ? x : x * params->alpha;
    }
}

KARAT_INLINE void unary_as(int32_t op, karat_real_params params, const karat_strip *strip) {
    const float *const x = strip->in[0];
    float *const y = strip->out;
    for (size_t i = 0; i < strip->n; i++) {
        y[i] = apply_unary(op, &params, x[i]);
    }
}

static void unary(const void *params, const karat_strip *strip) {
    const karat_real_params *const real = params;
    switch (real->op) {
    case KARAT_NEG:
        unary_as(KARAT_NEG, *real, strip);
        break;
    case KARAT_ABSOLUTE:
        unary_as(KARAT_ABSOLUTE, *real, strip);
        break;
    case KARAT_CEIL:
        unary_as(KARAT_CEIL, *real, strip);
        break;
    case KARAT_FLOOR:
        unary_as(KARAT_FLOOR, *real, strip);
        break;
    case KARAT_SQRT:
        unary_as(KARAT_SQRT, *real, strip);
        break;
    case KARAT_REAL_CLAMP:
        unary_as(KARAT_REAL_CLAMP, *real, strip);
        break;
    default:
        unary_as(KARAT_REAL_LEAKY_RELU, *real, strip);
    }
}

KARAT_MAP_KERNEL(karat_binary_f32_portable, KARAT_MAP_VECTOR_OR(real_binary, binary), KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_unary_f32_portable, KARAT_MAP_VECTOR_OR(real_unary, unary), KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_convert_f32_portable, NULL, KARAT_ON_REAL)
KARAT_MAP_KERNEL(karat_compare_f32_portable, KARAT_MAP_VECTOR_OR(real_compare, compare),
                 karat_write_bits, KARAT_READS(karat_read_real))
