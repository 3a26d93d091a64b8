/* Vector element-wise loops on float32. */
#ifndef KARAT_VECTOR_REAL_H
#define KARAT_VECTOR_REAL_H

#include "backends/portable/map/real.h"
#include "backends/vector/groups.h"

/* Each order gives its first operand on a tie or a NaN. Together their bits give -0, or NaN. */
KARAT_INLINE vf32 minimum_of(vf32 a, vf32 b) {
    return (vf32)((vs32)vf32_lower_to(a, b) | (vs32)vf32_lower_to(b, a));
}

KARAT_INLINE vf32 apply_binary(karat_binary_op op, vf32 a, vf32 b) {
    switch (op) {
    case KARAT_ADD:
        return a + b;
    case KARAT_SUB:
        return a - b;
    case KARAT_MUL:
        return a * b;
    case KARAT_DIV:
        return a / b;
    case KARAT_MINIMUM:
        return minimum_of(a, b);
    default:
        return -minimum_of(-a, -b);
    }
}

/* n is LANES, or fewer at the end. */
KARAT_INLINE vf32 load_floats(const float *from, size_t n) {
    return n == LANES ? vf32_load(from) : vf32_load_first(from, n);
}

KARAT_INLINE void store_floats(float *to, vf32 x, size_t n) {
    if (n == LANES) {
        vf32_store(to, x);
    } else {
        vf32_store_few(to, x, n);
    }
}

/* What is constant in one loop. */
typedef struct real_loop {
    int32_t op;
    bool binary;
    bool clamps;
    unsigned repeated;
    vf32 single; /* the repeated operand, or alpha */
    vf32 low;
    vf32 high;
} real_loop;

KARAT_INLINE vf32 apply_unary(const real_loop *loop, vf32 x) {
    switch (loop->op) {
    case KARAT_NEG:
        return -x;
    case KARAT_ABSOLUTE:
        return vf32_abs(x);
    case KARAT_CEIL:
        return -vf32_floor(-x);
    case KARAT_FLOOR:
        return vf32_floor(x);
    case KARAT_SQRT:
        return vf32_sqrt(x);
    case KARAT_REAL_CLAMP:
        return vf32_clamp(x, loop->low, loop->high);
    default:
        return vf32_select(x > 0, x, x * loop->single);
    }
}

KARAT_INLINE void real_step(const real_loop *loop, const karat_strip *strip, size_t i, size_t n) {
    const float *const a = strip->in[0];
    const float *const b = strip->in[1];
    const vf32 x = loop->repeated == 1 ? loop->single : load_floats(a + i, n);
    const vf32 y =
        loop->binary
            ? apply_binary(loop->op, x, loop->repeated == 2 ? loop->single : load_floats(b + i, n))
            : apply_unary(loop, x);
    store_floats((float *)strip->out + i, loop->clamps ? vf32_clamp(y, loop->low, loop->high) : y,
                 n);
}

KARAT_INLINE void run_real_loop(real_loop loop, karat_strip strip) {
    size_t i = 0;
    for (; i + GROUP <= strip.n; i += GROUP) {
        UNROLLED for (size_t k = 0; k < GROUP; k += LANES) {
            real_step(&loop, &strip, i + k, LANES);
        }
    }
    for (; i + LANES <= strip.n; i += LANES) {
        real_step(&loop, &strip, i, LANES);
    }
    if (i < strip.n) {
        real_step(&loop, &strip, i, strip.n % LANES);
    }
}

KARAT_INLINE real_loop real_loop_for(int32_t op, const karat_real_params *params) {
    return (real_loop){.op = op,
                       .single = vf32_splat(params->alpha),
                       .low = vf32_splat(params->range.low),
                       .high = vf32_splat(params->range.high)};
}

KARAT_INLINE void binary_as(karat_binary_op op, bool clamps, const karat_real_params *params,
                            const karat_strip *strip) {
    real_loop loop = real_loop_for(op, params);
    loop.binary = true;
    loop.clamps = clamps;
    if (strip->repeated == 0) {
        run_real_loop(loop, *strip);
    } else if (strip->repeated == 1) {
        loop.repeated = 1;
        loop.single = vf32_splat(*(const float *)strip->in[0]);
        run_real_loop(loop, *strip);
    } else {
        loop.repeated = 2;
        loop.single = vf32_splat(*(const float *)strip->in[1]);
        run_real_loop(loop, *strip);
    }
}

KARAT_INLINE void activated_as(karat_binary_op op, const karat_real_params *params,
                               const karat_strip *strip) {
    if (params->clamps) {
        binary_as(op, true, params, strip);
    } else {
        binary_as(op, false, params, strip);
    }
}

static void real_binary(const void *params, const karat_strip *strip) {
    switch (((const karat_real_params *)params)->op) {
    case KARAT_ADD:
        activated_as(KARAT_ADD, params, strip);
        break;
    case KARAT_SUB:
        activated_as(KARAT_SUB, params, strip);
        break;
    case KARAT_MUL:
        activated_as(KARAT_MUL, params, strip);
        break;
    case KARAT_DIV:
        binary_as(KARAT_DIV, false, params, strip);
        break;
    case KARAT_MINIMUM:
        binary_as(KARAT_MINIMUM, false, params, strip);
        break;
    default:
        binary_as(KARAT_MAXIMUM, false, params, strip);
    }
}

static void real_unary(const void *params, const karat_strip *strip) {
    switch (((const karat_real_params *)params)->op) {
    case KARAT_NEG:
        run_real_loop(real_loop_for(KARAT_NEG, params), *strip);
        break;
    case KARAT_ABSOLUTE:
        run_real_loop(real_loop_for(KARAT_ABSOLUTE, params), *strip);
        break;
    case KARAT_CEIL:
        run_real_loop(real_loop_for(KARAT_CEIL, params), *strip);
        break;
    case KARAT_FLOOR:
        run_real_loop(real_loop_for(KARAT_FLOOR, params), *strip);
        break;
    case KARAT_SQRT:
        run_real_loop(real_loop_for(KARAT_SQRT, params), *strip);
        break;
    case KARAT_REAL_CLAMP:
        run_real_loop(real_loop_for(KARAT_REAL_CLAMP, params), *strip);
        break;
    default:
        run_real_loop(real_loop_for(KARAT_REAL_LEAKY_RELU, params), *strip);
    }
}

KARAT_INLINE void compare_as(karat_binary_op op, karat_comparison test, uint8_t *y, size_t n) {
    for (size_t i = 0; i + GROUP <= n; i += GROUP) {
        vs32x4 truths;
        UNROLLED for (size_t k = 0; k < 4; k++) {
            const vf32 a = vf32_load((const float *)test.a + i + k * LANES);
            const vf32 b = vf32_load((const float *)test.b + i + k * LANES);
            truths.part[k] = op == KARAT_EQUAL ? a == b : op == KARAT_LESS ? a < b : a <= b;
        }
        vu8_store(y + i, (vu8_pack(KARAT_INT8, truths) & 1) ^ test.negated);
    }
}

static void compare_groups(const void *params, const karat_strip *strip) {
    const karat_comparison test =
        karat_comparison_for(((const karat_real_params *)params)->op, strip);
    if (test.op == KARAT_EQUAL) {
        compare_as(KARAT_EQUAL, test, strip->out, strip->n);
    } else if (test.op == KARAT_LESS) {
        compare_as(KARAT_LESS, test, strip->out, strip->n);
    } else {
        compare_as(KARAT_LESS_EQUAL, test, strip->out, strip->n);
    }
}

static void real_compare(const void *params, const karat_strip *strip) {
    run_in_groups(compare_groups, params, strip, (strip_widths){{32, 32}, 8});
}

#endif
