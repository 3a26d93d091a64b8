/* Size arithmetic that sticks at SIZE_MAX, which karat_plan_make refuses. */
#ifndef KARAT_CORE_SIZE_H
#define KARAT_CORE_SIZE_H

#include <karat/api.h>

static inline size_t karat_size_add(size_t a, size_t b) {
    size_t sum = 0;
    return __builtin_add_overflow(a, b, &sum) ? SIZE_MAX : sum;
}

static inline size_t karat_size_mul(size_t a, size_t b) {
    size_t product = 0;
    return __builtin_mul_overflow(a, b, &product) ? SIZE_MAX : product;
}

static inline size_t karat_divide_up(size_t a, size_t b) {
    return a / b + (a % b != 0);
}

static inline size_t karat_round_up(size_t a, size_t multiple) {
    return karat_size_mul(karat_divide_up(a, multiple), multiple);
}

#endif
