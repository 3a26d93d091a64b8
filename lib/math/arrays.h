/* Each math function over an array, for the instruction set that the including file has. */
#ifndef KARAT_MATH_ARRAYS_H
#define KARAT_MATH_ARRAYS_H

#include "math/digamma.h"
#include "math/lgamma.h"
#include "math/logistic.h"
#include "math/loops.h"
#include "math/polygamma.h"
#include "math/pow.h"

/* Inlines the function that a loop is handed. */
#define FLATTEN __attribute__((flatten))

typedef vf32 lanes_function(vf32 x);

/* For a long function: one copy of it serves the tail too. */
KARAT_INLINE void map(lanes_function *function, const float *x, float *y, size_t n) {
    for (size_t i = 0; i < n; i += LANES) {
        vf32_store_some(y + i, function(vf32_load_some(x + i, n - i)), n - i);
    }
}

/* For a short one, which testing for the tail would slow down. */
KARAT_INLINE void map_short(lanes_function *function, const float *x, float *y, size_t n) {
    const size_t whole = n - n % LANES;
    for (size_t i = 0; i < whole; i += LANES) {
        vf32_store(y + i, function(vf32_load(x + i)));
    }
    if (whole < n) {
        map(function, x + whole, y + whole, n % LANES);
    }
}

static FLATTEN void exp_array(const float *x, float *y, size_t n) {
    map_short(vf32_exp, x, y, n);
}

static FLATTEN void log_array(const float *x, float *y, size_t n) {
    map_short(vf32_log, x, y, n);
}

static FLATTEN void tanh_array(const float *x, float *y, size_t n) {
    map_short(vf32_tanh, x, y, n);
}

static FLATTEN void sigmoid_array(const float *x, float *y, size_t n) {
    map_short(vf32_sigmoid, x, y, n);
}

static FLATTEN void lgamma_array(const float *x, float *y, size_t n) {
    map(vf32_lgamma, x, y, n);
}

static FLATTEN void digamma_array(const float *x, float *y, size_t n) {
    map(vf32_digamma, x, y, n);
}

static FLATTEN void pow_array(const float *a, const float *b, float *y, size_t n) {
    for (size_t i = 0; i < n; i += LANES) {
        const vf32 power = vf32_pow(vf32_load_some(a + i, n - i), vf32_load_some(b + i, n - i));
        vf32_store_some(y + i, power, n - i);
    }
}

static void polygamma_array(int32_t order, const float *x, float *y, size_t n) {
    if (order == 0) {
        digamma_array(x, y, n);
        return;
    }
    polygamma_order prepared;
    polygamma_prepare(&prepared, order);
    for (size_t i = 0; i < n; i += LANES) {
        vf32_store_some(y + i, vf32_polygamma(&prepared, vf32_load_some(x + i, n - i)), n - i);
    }
}

#define MATH_LOOPS                                                                                 \
    {                                                                                              \
        exp_array, log_array, tanh_array, sigmoid_array, lgamma_array, digamma_array, pow_array,   \
            polygamma_array                                                                        \
    }

#endif
