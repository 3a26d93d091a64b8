/* maximum and minimum of stored values, four at a time. */
#include "backends/armv7em/dsp.h"
#include "bindings/cmsis_nn/functions.h"

KARAT_INLINE uint32_t pick(bool maximum, uint32_t a, uint32_t b) {
    return maximum ? karat_m4_larger(a, b, 1) : karat_m4_smaller(a, b, 1);
}

/* b is one value for all, unless it `moves`. Returns the end of what it wrote. */
KARAT_INLINE int8_t *pick_row(bool maximum, bool moves, const int8_t *a, const int8_t *b, int8_t *y,
                              size_t n) {
    const uint32_t repeated = karat_all_bytes(*b);
    const int8_t *const end = y + n;
    for (const int8_t *whole = end - n % 4; y != whole; a += 4, b += 4 * moves, y += 4) {
        karat_store_word(y,
                         pick(maximum, karat_load_word(a), moves ? karat_load_word(b) : repeated));
    }
    for (; y != end; b += moves) {
        *y++ = (int8_t)pick(maximum, (uint8_t)*a++, (uint8_t)*b);
    }
    return y;
}

/* An axis of y, and each input's step along it: 0 where it repeats. */
typedef struct axis {
    size_t size;
    size_t a;
    size_t b;
} axis;

KARAT_INLINE int32_t plane_at(const cmsis_nn_dims *dims, int32_t n, int32_t h) {
    return ((dims->n == 1 ? 0 : n) * dims->h + (dims->h == 1 ? 0 : h)) * dims->w * dims->c;
}

/* The last two axes, where a moves along the last. */
KARAT_INLINE int8_t *pick_rows(bool maximum, bool moves, axis rows, size_t n, const int8_t *a,
                               const int8_t *b, int8_t *y) {
    for (size_t i = rows.size; i > 0; i--, a += rows.a, b += rows.b) {
        y = pick_row(maximum, moves, a, b, y, n);
    }
    return y;
}

KARAT_INLINE void broadcast(bool maximum, const int8_t *a, const cmsis_nn_dims *of_a,
                            const int8_t *b, const cmsis_nn_dims *of_b, int8_t *y,
                            const cmsis_nn_dims *of_y) {
    if (of_a->c < of_b->c) {
        KARAT_SWAP(a, b);
        KARAT_SWAP(of_a, of_b);
    }
    const size_t n = (size_t)of_a->c;
    const axis rows = {(size_t)of_y->w, of_a->w == 1 ? 0 : n, of_b->w == 1 ? 0 : (size_t)of_b->c};
    for (int32_t i = 0; i < of_y->n; i++) {
        for (int32_t j = 0; j < of_y->h; j++) {
            const int8_t *const from_a = a + plane_at(of_a, i, j);
            const int8_t *const from_b = b + plane_at(of_b, i, j);
            const size_t plane = rows.size * n;
            if (of_a->w == of_b->w && of_a->c == of_b->c) {
                y = pick_row(maximum, true, from_a, from_b, y, plane);
            } else if (of_b->w * of_b->c == 1) {
                y = pick_row(maximum, false, from_a, from_b, y, plane);
            } else if (of_b->c == 1) {
                y = pick_rows(maximum, false, rows, n, from_a, from_b, y);
            } else {
                y = pick_rows(maximum, true, rows, n, from_a, from_b, y);
            }
        }
    }
}

KARAT_INLINE int32_t count_of(const cmsis_nn_dims *dims) {
    return dims->n * dims->h * dims->w * dims->c;
}

KARAT_INLINE arm_cmsis_nn_status run(bool maximum, const int8_t *a, const cmsis_nn_dims *a_dims,
                                     const int8_t *b, const cmsis_nn_dims *b_dims, int8_t *y,
                                     const cmsis_nn_dims *y_dims) {
    const int32_t count = count_of(y_dims);
    const int32_t of_a = count_of(a_dims);
    const int32_t of_b = count_of(b_dims);
    if (count <= 0) {
        return ARM_CMSIS_NN_SUCCESS;
    }
    if (of_a == count && of_b == count) {
        pick_row(maximum, true, a, b, y, (size_t)count);
    } else if (of_a == 1 || of_b == 1) {
        pick_row(maximum, false, of_a == 1 ? b : a, of_a == 1 ? a : b, y, (size_t)count);
    } else {
        broadcast(maximum, a, a_dims, b, b_dims, y, y_dims);
    }
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_maximum_s8(const cmsis_nn_context *context, const int8_t *a,
                                   const cmsis_nn_dims *a_dims, const int8_t *b,
                                   const cmsis_nn_dims *b_dims, int8_t *y,
                                   const cmsis_nn_dims *y_dims) {
    (void)context;
    return run(true, a, a_dims, b, b_dims, y, y_dims);
}

arm_cmsis_nn_status arm_minimum_s8(const cmsis_nn_context *context, const int8_t *a,
                                   const cmsis_nn_dims *a_dims, const int8_t *b,
                                   const cmsis_nn_dims *b_dims, int8_t *y,
                                   const cmsis_nn_dims *y_dims) {
    (void)context;
    return run(false, a, a_dims, b, b_dims, y, y_dims);
}
