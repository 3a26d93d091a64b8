#include "backends/portable/layout/kernels.h"
#include "bindings/cmsis_nn/functions.h"
#include "core/bytes.h"

enum { AXES = 4 };

static void fill(const karat_pad_constants *pad, void *y, size_t first, size_t n) {
    karat_set_bytes(karat_at(y, first), (int)pad->stored, n);
}

/* Adds the next axis outwards, or joins it to the one inside if that has no padding. */
KARAT_INLINE karat_pad_axis *add_axis(karat_pad_axis *inner, int32_t size, int32_t before,
                                      int32_t after, size_t *stride) {
    if (inner->before + inner->after > 0) {
        (++inner)->size = 1;
    }
    *inner = (karat_pad_axis){inner->size * (size_t)size, (size_t)before * *stride,
                              (size_t)after * *stride};
    *stride *= (size_t)(before + size + after);
    return inner;
}

arm_cmsis_nn_status arm_pad_s8(const int8_t *x, int8_t *y, int8_t value,
                               const cmsis_nn_dims *x_dims, const cmsis_nn_dims *before,
                               const cmsis_nn_dims *after) {
    karat_pad_constants pad;
    karat_pad_axis *axis = pad.axes;
    size_t bytes = 1;
    *axis = (karat_pad_axis){1, 0, 0};
    axis = add_axis(axis, x_dims->c, before->c, after->c, &bytes);
    axis = add_axis(axis, x_dims->w, before->w, after->w, &bytes);
    axis = add_axis(axis, x_dims->h, before->h, after->h, &bytes);
    axis = add_axis(axis, x_dims->n, before->n, after->n, &bytes);
    pad.rank =
        x_dims->n * x_dims->h * x_dims->w * x_dims->c == 0 ? 0 : (size_t)(axis - pad.axes) + 1;
    pad.element_bytes = 1;
    pad.y_bytes = bytes;
    pad.stored = (uint8_t)value;
    karat_pad_run(&pad, x, y, fill);
    return ARM_CMSIS_NN_SUCCESS;
}

arm_cmsis_nn_status arm_transpose_s8(const int8_t *x, int8_t *y, const cmsis_nn_dims *x_dims,
                                     const cmsis_nn_dims *y_dims,
                                     const cmsis_nn_transpose_params *params) {
    (void)y_dims;
    const size_t rank = (size_t)params->num_dims;
    const int32_t sizes[AXES] = {x_dims->n, x_dims->h, x_dims->w, x_dims->c};
    ptrdiff_t strides[AXES];
    ptrdiff_t count = 1;
    if (rank > AXES) {
        return ARM_CMSIS_NN_ARG_ERROR;
    }
    for (size_t i = rank; i-- > 0; count *= sizes[i]) {
        strides[i] = count;
    }
    /* y's axes, innermost first, but for those that stay together as a chunk. */
    karat_copy_axis axes[AXES];
    size_t used = 0;
    ptrdiff_t chunk = 1;
    ptrdiff_t to = 1;
    for (size_t i = rank; i-- > 0;) {
        const size_t from = params->permutations[i];
        if (from >= rank) {
            return ARM_CMSIS_NN_ARG_ERROR;
        }
        if (used == 0 && strides[from] == chunk) {
            chunk *= sizes[from];
        } else if (sizes[from] != 1) {
            axes[used++] = (karat_copy_axis){(size_t)sizes[from], strides[from], to};
        }
        to *= sizes[from];
    }
    while (used < AXES) {
        axes[used++] = (karat_copy_axis){1, 0, 0};
    }
    const karat_box box = {axes[2], axes[1], axes[0], (size_t)chunk};
    for (ptrdiff_t i = 0; count > 0 && i < (ptrdiff_t)axes[3].size; i++) {
        karat_copy_box(&box, (const uint8_t *)x + i * axes[3].from, (uint8_t *)y + i * axes[3].to);
    }
    return ARM_CMSIS_NN_SUCCESS;
}
