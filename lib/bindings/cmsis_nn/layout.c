#include "backends/portable/layout/kernels.h"
#include "bindings/cmsis_nn/functions.h"

enum { AXES = 4 };

arm_cmsis_nn_status arm_pad_s8(const int8_t *x, int8_t *y, int8_t value,
                               const cmsis_nn_dims *x_dims, const cmsis_nn_dims *before,
                               const cmsis_nn_dims *after) {
    karat_pad_constants pad;
    karat_pad_axis *axis = pad.axes;
    size_t bytes = 1;
    *axis = (karat_pad_axis){1, 0, 0};
    axis = karat_pad_add_axis(axis, (size_t)x_dims->c, before->c, after->c, &bytes);
    axis = karat_pad_add_axis(axis, (size_t)x_dims->w, before->w, after->w, &bytes);
    axis = karat_pad_add_axis(axis, (size_t)x_dims->h, before->h, after->h, &bytes);
    axis = karat_pad_add_axis(axis, (size_t)x_dims->n, before->n, after->n, &bytes);
    pad.rank =
        x_dims->n * x_dims->h * x_dims->w * x_dims->c == 0 ? 0 : (size_t)(axis - pad.axes) + 1;
    pad.element_bytes = 1;
    pad.y_bytes = bytes;
    pad.stored = (uint8_t)value;
    karat_pad_portable(&pad, (const void *[]){x}, (void *[]){y}, NULL);
    return ARM_CMSIS_NN_SUCCESS;
}

/* Returns the end of what it wrote. */
KARAT_INLINE int8_t *gather(const int8_t *x, size_t step, size_t n, int8_t *y) {
    const int8_t *const end = y + n;
    if (n % 2 != 0) {
        *y++ = *x;
        x += step;
    }
    for (; y != end; x += 2 * step, y += 2) {
        const int8_t second = x[step];
        y[0] = x[0];
        y[1] = second;
    }
    return y;
}

/* Plain loops: describing a small tensor to the copy kernel would take longer than moving it. */
KARAT_NOINLINE static arm_cmsis_nn_status
permute(const int8_t *x, int8_t *y, const cmsis_nn_dims *dims, size_t rank, const uint32_t *from) {
    const size_t c = rank > 3 ? (size_t)dims->c : 1;
    const size_t w = rank > 2 ? (size_t)dims->w : 1;
    const size_t h = rank > 1 ? (size_t)dims->h : 1;
    const size_t of_x[AXES][2] = {{(size_t)dims->n, h * w * c}, {h, w * c}, {w, c}, {c, 1}};
    size_t sizes[AXES];
    size_t steps[AXES];
#pragma GCC unroll 4
    for (size_t i = 0; i < AXES; i++) {
        const bool given = i + rank >= AXES;
        const size_t axis = given ? from[i + rank - AXES] : 0;
        if (given && axis >= rank) {
            return ARM_CMSIS_NN_ARG_ERROR;
        }
        sizes[i] = given ? of_x[axis][0] : 1;
        steps[i] = of_x[axis][1];
    }
    for (size_t i = 0; i < sizes[0]; i++, x += steps[0]) {
        for (size_t j = 0; j < sizes[1]; j++) {
            const int8_t *row = x + j * steps[1];
            for (size_t k = sizes[2]; k > 0; k--, row += steps[2]) {
                y = gather(row, steps[3], sizes[3], y);
            }
        }
    }
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_transpose_s8(const int8_t *x, int8_t *y, const cmsis_nn_dims *x_dims,
                                     const cmsis_nn_dims *y_dims,
                                     const cmsis_nn_transpose_params *params) {
    (void)y_dims;
    const size_t rank = (size_t)params->num_dims;
    if (rank == 2 && params->permutations[0] == 1) {
        for (int32_t column = 0; column < x_dims->h; column++) {
            y = gather(x + column, (size_t)x_dims->h, (size_t)x_dims->n, y);
        }
        return ARM_CMSIS_NN_SUCCESS;
    }
    return rank > AXES ? ARM_CMSIS_NN_ARG_ERROR : permute(x, y, x_dims, rank, params->permutations);
}
