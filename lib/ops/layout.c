/* channel_shuffle, reshape, transpose, slice, pad and concat. */
#include "backends/portable/layout/layout.h"
#include "core/check.h"
#include "core/planner.h"
#include <karat/base.h>

static karat_status begin(const karat_tensor *x, karat_setup *setup) {
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(x));
    return x->dtype == KARAT_BIT ? KARAT_ERROR_DTYPE : KARAT_OK;
}

static karat_status check_result(const karat_tensor *x, const karat_tensor *y,
                                 const karat_shape *shape) {
    KARAT_TRY(karat_check_output(y, shape));
    return karat_tensors_alike(x, y) ? KARAT_OK : KARAT_ERROR_NOT_ALIKE;
}

/* For params with `entries` entries, one for each of x's axes. */
static karat_status check_shapes(size_t entries, const karat_shape *x, const karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(karat_shape_count(x, &count));
    if (y == NULL) {
        return KARAT_ERROR_NULL;
    }
    return entries == x->rank ? KARAT_OK : KARAT_ERROR_PER_AXIS;
}

static ptrdiff_t stride_of(const karat_shape *shape, size_t axis) {
    return (ptrdiff_t)karat_shape_product(shape, axis + 1, KARAT_MAX_RANK);
}

static karat_shape shape_of(const karat_strided_view *view) {
    karat_shape shape = {.rank = view->rank};
    karat_copy_bytes(shape.sizes, view->sizes, sizeof shape.sizes);
    return shape;
}

static karat_status prepare_view(const karat_strided_view *view, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    const karat_shape shape = shape_of(view);
    KARAT_TRY(check_result(x, y, &shape));
    return karat_plan_view_copy(view, x, y, setup);
}

karat_status karat_channel_shuffle_prepare(const karat_channel_shuffle_params *params,
                                           const karat_tensor *x, const karat_tensor *y,
                                           karat_setup *setup) {
    size_t axis = 0;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, axis));
    KARAT_TRY(karat_resolve_axis(params->axis, x->shape.rank, &axis));
    const size_t channels = x->shape.sizes[axis];
    const size_t groups = (size_t)params->groups;
    if (params->groups <= 0 || channels % groups != 0) {
        return KARAT_ERROR_GROUPS;
    }
    KARAT_TRY(check_result(x, y, &x->shape));
    const size_t inner = (size_t)stride_of(&x->shape, axis);
    const karat_strided_view view = {
        .rank = 4,
        .sizes = {karat_shape_product(&x->shape, 0, axis), channels / groups, groups, inner},
        .strides = {(ptrdiff_t)(channels * inner), (ptrdiff_t)inner,
                    (ptrdiff_t)(channels / groups * inner), 1},
    };
    return karat_plan_view_copy(&view, x, y, setup);
}

karat_status karat_reshape_shape(const karat_reshape_params *params, const karat_shape *x,
                                 karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, sizes));
    KARAT_TRY(karat_shape_count(x, &count));
    if (y == NULL || params->rank > KARAT_MAX_RANK) {
        return y == NULL ? KARAT_ERROR_NULL : KARAT_ERROR_RANK;
    }
    karat_shape shape = {.rank = params->rank};
    size_t *open = NULL;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        const int32_t size = params->sizes[axis];
        if (size < -1 || (size == -1 && open != NULL)) {
            return KARAT_ERROR_PARAMETER;
        }
        open = size == -1 ? &shape.sizes[axis] : open;
        shape.sizes[axis] = size == -1 ? 1 : (size_t)size;
    }
    size_t given = 0;
    KARAT_TRY(karat_shape_count(&shape, &given));
    if (open == NULL ? given != count : given == 0 || count % given != 0) {
        return KARAT_ERROR_ELEMENT_COUNT;
    }
    if (open != NULL) {
        *open = count / given;
    }
    *y = shape;
    return KARAT_OK;
}

karat_status karat_reshape_prepare(const karat_reshape_params *params, const karat_tensor *x,
                                   const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(karat_reshape_shape(params, &x->shape, &shape));
    KARAT_TRY(check_result(x, y, &shape));
    return karat_plan_whole_copy(x, y, setup);
}

static karat_status transposed(const karat_transpose_params *params, const karat_shape *x,
                               karat_strided_view *view) {
    unsigned taken = 0;
    *view = (karat_strided_view){.rank = x->rank};
    for (size_t i = 0; i < x->rank; i++) {
        size_t axis = 0;
        if (karat_resolve_axis(params->perm[i], x->rank, &axis) != KARAT_OK ||
            (taken >> axis & 1) != 0) {
            return KARAT_ERROR_PERMUTATION;
        }
        taken |= 1U << axis;
        view->sizes[i] = x->sizes[axis];
        view->strides[i] = stride_of(x, axis);
    }
    return KARAT_OK;
}

karat_status karat_transpose_shape(const karat_transpose_params *params, const karat_shape *x,
                                   karat_shape *y) {
    karat_strided_view view;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, perm));
    KARAT_TRY(check_shapes(params->rank, x, y));
    KARAT_TRY(transposed(params, x, &view));
    *y = shape_of(&view);
    return KARAT_OK;
}

karat_status karat_transpose_prepare(const karat_transpose_params *params, const karat_tensor *x,
                                     const karat_tensor *y, karat_setup *setup) {
    karat_strided_view view;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, perm));
    KARAT_TRY(check_shapes(params->rank, &x->shape, &x->shape));
    KARAT_TRY(transposed(params, &x->shape, &view));
    return prepare_view(&view, x, y, setup);
}

/* A bound as Python reads it: from 0 to the size going up, and from -1 to size - 1 going down. */
static ptrdiff_t slice_bound(int32_t given, bool is_stop, ptrdiff_t size, bool down) {
    if (given == KARAT_SLICE_OPEN) {
        return (is_stop != down ? size : 0) - down;
    }
    return KARAT_CLAMP(given < 0 ? given + size : given, (ptrdiff_t)0 - down, size - down);
}

static karat_status sliced(const karat_slice_params *params, const karat_shape *x,
                           karat_strided_view *view) {
    *view = (karat_strided_view){.rank = x->rank};
    for (size_t axis = 0; axis < x->rank; axis++) {
        const int32_t step = params->step[axis];
        if (step == 0 || x->sizes[axis] > PTRDIFF_MAX) {
            return step == 0 ? KARAT_ERROR_STEP : KARAT_ERROR_TOO_LARGE;
        }
        const ptrdiff_t size = (ptrdiff_t)x->sizes[axis];
        const ptrdiff_t start = slice_bound(params->start[axis], false, size, step < 0);
        const ptrdiff_t stop = slice_bound(params->stop[axis], true, size, step < 0);
        const ptrdiff_t span = step < 0 ? start - stop : stop - start;
        const size_t stride = (size_t)stride_of(x, axis);
        if (span > 0) {
            view->sizes[axis] =
                karat_divide_up((size_t)span, step < 0 ? 0 - (size_t)step : (size_t)step);
            /* It may wrap, but only on an axis that keeps one element, and so takes no step. */
            view->strides[axis] = (ptrdiff_t)((size_t)step * stride);
            view->first += (size_t)start * stride;
        }
    }
    return KARAT_OK;
}

karat_status karat_slice_shape(const karat_slice_params *params, const karat_shape *x,
                               karat_shape *y) {
    karat_strided_view view;
    KARAT_TRY(KARAT_CHECK_PARAMS(params, step));
    KARAT_TRY(check_shapes(params->rank, x, y));
    KARAT_TRY(sliced(params, x, &view));
    *y = shape_of(&view);
    return KARAT_OK;
}

karat_status karat_slice_prepare(const karat_slice_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    karat_strided_view view;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(KARAT_CHECK_PARAMS(params, step));
    KARAT_TRY(check_shapes(params->rank, &x->shape, &x->shape));
    KARAT_TRY(sliced(params, &x->shape, &view));
    return prepare_view(&view, x, y, setup);
}

/* Sets y only if its elements can be counted. */
static karat_status give_shape(const karat_shape *shape, karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(karat_shape_count(shape, &count));
    for (size_t axis = 0; axis < shape->rank; axis++) {
        if (shape->sizes[axis] == SIZE_MAX) {
            return KARAT_ERROR_TOO_LARGE;
        }
    }
    *y = *shape;
    return KARAT_OK;
}

karat_status karat_pad_shape(const karat_pad_params *params, const karat_shape *x, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, integer_value));
    KARAT_TRY(check_shapes(params->rank, x, y));
    karat_shape shape = *x;
    for (size_t axis = 0; axis < x->rank; axis++) {
        const int32_t *const padding = params->paddings[axis];
        if (padding[0] < 0 || padding[1] < 0) {
            return KARAT_ERROR_PARAMETER;
        }
        shape.sizes[axis] = karat_size_add(x->sizes[axis], (size_t)padding[0] + (size_t)padding[1]);
    }
    return give_shape(&shape, y);
}

karat_status karat_pad_prepare(const karat_pad_params *params, const karat_tensor *x,
                               const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(karat_pad_shape(params, &x->shape, &shape));
    KARAT_TRY(check_result(x, y, &shape));
    return karat_plan_pad(params, x, y, setup);
}

static karat_status joined(const karat_concat_params *params, const karat_tensor *inputs,
                           size_t input_count, size_t *axis, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, axis));
    if (input_count == 0 || inputs == NULL || y == NULL) {
        return input_count == 0 ? KARAT_ERROR_INPUT_COUNT : KARAT_ERROR_NULL;
    }
    size_t length = 0;
    karat_shape shape = inputs[0].shape;
    for (size_t i = 0; i < input_count; i++) {
        size_t count = 0;
        KARAT_TRY(karat_shape_count(&inputs[i].shape, &count));
        KARAT_TRY(karat_resolve_axis(params->axis, shape.rank, axis));
        shape.sizes[*axis] = inputs[i].shape.sizes[*axis];
        if (!karat_shape_equal(&shape, &inputs[i].shape)) {
            return KARAT_ERROR_SHAPE;
        }
        length = karat_size_add(length, shape.sizes[*axis]);
    }
    shape.sizes[*axis] = length;
    return give_shape(&shape, y);
}

karat_status karat_concat_shape(const karat_concat_params *params, const karat_tensor *inputs,
                                size_t input_count, karat_shape *y) {
    size_t axis = 0;
    return joined(params, inputs, input_count, &axis, y);
}

karat_status karat_concat_prepare(const karat_concat_params *params, const karat_tensor *inputs,
                                  size_t input_count, const karat_tensor *y, karat_setup *setup) {
    size_t axis = 0;
    karat_shape shape;
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(joined(params, inputs, input_count, &axis, &shape));
    for (size_t i = 0; i < input_count; i++) {
        KARAT_TRY(begin(&inputs[i], setup));
        KARAT_TRY(check_result(&inputs[i], y, &shape));
    }
    return karat_plan_concat(karat_shape_product(&shape, 0, axis), inputs, input_count, y, setup);
}
