/* maximum and minimum of stored values, four at a time. */
#include "backends/armv7em/dsp.h"
#include "bindings/cmsis_nn/functions.h"

enum { AXES = 4 };

KARAT_INLINE uint32_t pick(bool maximum, uint32_t a, uint32_t b) {
    return maximum ? karat_m4_larger(a, b, 1) : karat_m4_smaller(a, b, 1);
}

/* b is one value for all, unless it `moves`. */
KARAT_INLINE void pick_row(bool maximum, bool moves, const int8_t *a, const int8_t *b, int8_t *y,
                           size_t n) {
    const uint32_t repeated = karat_all_bytes(*b);
    size_t i = 0;
    for (; i + 4 <= n; i += 4) {
        karat_store_word(y + i, pick(maximum, karat_load_word(a + i),
                                     moves ? karat_load_word(b + i) : repeated));
    }
    for (; i < n; i++) {
        y[i] = (int8_t)pick(maximum, (uint32_t)a[i], moves ? (uint32_t)b[i] : repeated);
    }
}

/* An axis of y, and each input's step along it: 0 where it repeats. */
typedef struct axis {
    size_t size;
    size_t a;
    size_t b;
} axis;

/* Innermost first, with neighbours merged that both inputs treat alike. Returns how many. */
static size_t merge_axes(const cmsis_nn_dims *a, const cmsis_nn_dims *b, axis *axes) {
    const int32_t sizes[AXES][2] = {{a->c, b->c}, {a->w, b->w}, {a->h, b->h}, {a->n, b->n}};
    axis next = {1, 1, 1};
    size_t rank = 0;
    for (size_t i = 0; i < AXES; i++) {
        const size_t of_a = (size_t)sizes[i][0];
        const size_t of_b = (size_t)sizes[i][1];
        const axis here = {of_a == 1 ? of_b : of_a, of_a == 1 ? 0 : next.a, of_b == 1 ? 0 : next.b};
        if (rank > 0 && (here.a == 0) == (axes[rank - 1].a == 0) &&
            (here.b == 0) == (axes[rank - 1].b == 0)) {
            axes[rank - 1].size *= here.size;
        } else if (here.size != 1) {
            axes[rank++] = here;
        }
        next.a *= of_a;
        next.b *= of_b;
    }
    return rank;
}

/* Returns the end of what it wrote. */
static int8_t *pick_along(bool maximum, const axis *axes, size_t rank, const int8_t *a,
                          const int8_t *b, int8_t *y) {
    const axis outer = axes[rank - 1];
    if (rank > 1) {
        for (size_t i = 0; i < outer.size; i++) {
            y = pick_along(maximum, axes, rank - 1, a + i * outer.a, b + i * outer.b, y);
        }
        return y;
    }
    if (outer.a == 0) {
        KARAT_SWAP(a, b);
    }
    if (outer.a != 0 && outer.b != 0) {
        maximum ? pick_row(true, true, a, b, y, outer.size)
                : pick_row(false, true, a, b, y, outer.size);
    } else {
        maximum ? pick_row(true, false, a, b, y, outer.size)
                : pick_row(false, false, a, b, y, outer.size);
    }
    return y + outer.size;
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
        axis axes[AXES];
        pick_along(maximum, axes, merge_axes(a_dims, b_dims, axes), a, b, y);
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
