/* channel_shuffle, reshape, transpose, slice, pad and concat. */
#include "backends/portable/layout/kernels.h"
#include "core/element.h"
#include "ops/call.h"
#include <karat/layout.h>

enum {
    THREAD_GRAIN = 512 * 1024, /* bytes */
    SHARES_PER_THREAD = 8,
    BEYOND_EVERY_CACHE = 24 << 20,
};

/* Where y's elements lie in x, in order. Strides and `first` count elements. */
typedef struct strided_view {
    karat_shape shape;
    ptrdiff_t strides[KARAT_MAX_RANK];
    size_t first;
    bool may_be_in_place; /* only if it keeps every element where it is */
} strided_view;

/* Drops axes of size 1, and merges each that continues the chunk or the axis inside it. */
static size_t merge_axes(const strided_view *view, size_t bytes, karat_copy_constants *copy) {
    size_t rank = 0;
    size_t to = bytes;
    copy->chunk_bytes = bytes;
    for (size_t axis = view->shape.rank; axis-- > 0;) {
        const size_t size = view->shape.sizes[axis];
        if (size == 1) {
            continue;
        }
        const ptrdiff_t from = view->strides[axis] * (ptrdiff_t)bytes;
        karat_copy_axis *const inner = &copy->axes[rank == 0 ? 0 : rank - 1];
        if (rank == 0 && from == (ptrdiff_t)copy->chunk_bytes) {
            copy->chunk_bytes *= size;
        } else if (rank > 0 && from % inner->from == 0 &&
                   from / inner->from == (ptrdiff_t)inner->size) {
            inner->size *= size;
        } else {
            copy->axes[rank++] = (karat_copy_axis){size, from, (ptrdiff_t)to};
        }
        to *= size;
    }
    return rank;
}

/* Makes the rows the axis along which x's chunks touch, so that a box uses whole cache lines. */
static void choose_rows(karat_copy_constants *copy, size_t rank) {
    for (size_t axis = rank; axis-- > 2;) {
        if (copy->axes[axis].from == (ptrdiff_t)copy->chunk_bytes) {
            KARAT_SWAP(copy->axes[axis], copy->axes[axis - 1]);
        }
    }
}

static void choose_split(karat_copy_constants *copy, size_t threads) {
    copy->split = KARAT_BOX_AXES - 1;
    for (size_t axis = KARAT_BOX_AXES - 1; threads > 1 && axis-- > 0;) {
        const size_t size = copy->axes[copy->split].size;
        if (copy->boxes * size < threads * SHARES_PER_THREAD && copy->axes[axis].size > size) {
            copy->split = axis;
        }
    }
}

static karat_status plan_view(const strided_view *view, const karat_tensor *x,
                              const karat_tensor *y, karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    const karat_request request = {.kernel = KARAT_VECTOR_KERNEL(karat_copy_portable, isa),
                                   KARAT_CONSTANTS(karat_copy_constants),
                                   .inputs = {x},
                                   .output = y,
                                   .elementwise = view->may_be_in_place};
    karat_status status = KARAT_OK;
    karat_copy_constants *const copy = karat_plan_make(setup, &request, &status);
    if (copy == NULL) {
        return status;
    }
    const size_t bytes = karat_dtype_bits(x->dtype) / 8;
    const size_t total = karat_tensor_bytes(y);
    *copy = (karat_copy_constants){
        .first = view->first * bytes,
        .boxes = 1,
        .threads = karat_setup_threads_for(setup, total, THREAD_GRAIN),
        .isa = isa,
        .beyond_cache = total > BEYOND_EVERY_CACHE,
    };
    const size_t rank = total > 0 ? merge_axes(view, bytes, copy) : 0;
    choose_rows(copy, rank);
    for (size_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        copy->axes[axis].size = axis < rank ? copy->axes[axis].size : 1;
        copy->boxes *= axis < KARAT_BOX_AXES ? 1 : copy->axes[axis].size;
    }
    choose_split(copy, copy->threads);
    return KARAT_OK;
}

karat_status karat_plan_whole_copy(const karat_call *call) {
    const strided_view view = {
        .shape = {1, {karat_element_count(call->a)}}, .strides = {1}, .may_be_in_place = true};
    return plan_view(&view, call->a, call->y, call->setup);
}

static karat_status begin(const karat_tensor *x, karat_setup *setup) {
    KARAT_TRY(karat_begin(x, setup));
    return x->dtype == KARAT_BIT ? KARAT_ERROR_DTYPE : KARAT_OK;
}

/* For params with `entries` entries, one for each of x's axes. */
static karat_status check_entries(size_t entries, const karat_shape *x) {
    KARAT_TRY(karat_check_shape(x));
    return entries == x->rank ? KARAT_OK : KARAT_ERROR_PER_AXIS;
}

static ptrdiff_t stride_of(const karat_shape *shape, size_t axis) {
    return (ptrdiff_t)karat_shape_product(shape, axis + 1, KARAT_MAX_RANK);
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
    KARAT_TRY(karat_check_copy(x, y, &x->shape));
    const size_t inner = (size_t)stride_of(&x->shape, axis);
    const strided_view view = {
        .shape = {4, {karat_shape_product(&x->shape, 0, axis), channels / groups, groups, inner}},
        .strides = {(ptrdiff_t)(channels * inner), (ptrdiff_t)inner,
                    (ptrdiff_t)(channels / groups * inner), 1},
    };
    return plan_view(&view, x, y, setup);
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
    KARAT_TRY(karat_check_copy(x, y, &shape));
    return karat_plan_whole_copy(&(karat_call){x, NULL, y, setup});
}

static karat_status transposed(const karat_transpose_params *params, const karat_shape *x,
                               strided_view *view) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, perm));
    KARAT_TRY(check_entries(params->rank, x));
    unsigned taken = 0;
    *view = (strided_view){.shape.rank = x->rank};
    for (size_t i = 0; i < x->rank; i++) {
        size_t axis = 0;
        if (karat_resolve_axis(params->perm[i], x->rank, &axis) != KARAT_OK ||
            (taken >> axis & 1) != 0) {
            return KARAT_ERROR_PERMUTATION;
        }
        taken |= 1U << axis;
        view->shape.sizes[i] = x->sizes[axis];
        view->strides[i] = stride_of(x, axis);
    }
    return KARAT_OK;
}

karat_status karat_transpose_shape(const karat_transpose_params *params, const karat_shape *x,
                                   karat_shape *y) {
    strided_view view;
    KARAT_TRY(transposed(params, x, &view));
    return karat_give_shape(&view.shape, y);
}

karat_status karat_transpose_prepare(const karat_transpose_params *params, const karat_tensor *x,
                                     const karat_tensor *y, karat_setup *setup) {
    strided_view view;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(transposed(params, &x->shape, &view));
    KARAT_TRY(karat_check_copy(x, y, &view.shape));
    return plan_view(&view, x, y, setup);
}

/* A bound as Python reads it: from 0 to the size going up, and from -1 to size - 1 going down. */
static ptrdiff_t slice_bound(int32_t given, bool is_stop, ptrdiff_t size, bool down) {
    if (given == KARAT_SLICE_OPEN) {
        return (is_stop != down ? size : 0) - down;
    }
    return KARAT_CLAMP(given < 0 ? given + size : given, (ptrdiff_t)0 - down, size - down);
}

static karat_status sliced(const karat_slice_params *params, const karat_shape *x,
                           strided_view *view) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, step));
    KARAT_TRY(check_entries(params->rank, x));
    *view = (strided_view){.shape.rank = x->rank};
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
            view->shape.sizes[axis] =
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
    strided_view view;
    KARAT_TRY(sliced(params, x, &view));
    return karat_give_shape(&view.shape, y);
}

karat_status karat_slice_prepare(const karat_slice_params *params, const karat_tensor *x,
                                 const karat_tensor *y, karat_setup *setup) {
    strided_view view;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(sliced(params, &x->shape, &view));
    KARAT_TRY(karat_check_copy(x, y, &view.shape));
    return plan_view(&view, x, y, setup);
}

karat_status karat_pad_shape(const karat_pad_params *params, const karat_shape *x, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, integer_value));
    KARAT_TRY(check_entries(params->rank, x));
    karat_shape shape = *x;
    for (size_t axis = 0; axis < x->rank; axis++) {
        const int32_t *const padding = params->paddings[axis];
        if (padding[0] < 0 || padding[1] < 0) {
            return KARAT_ERROR_PARAMETER;
        }
        shape.sizes[axis] = karat_size_add(x->sizes[axis], (size_t)padding[0] + (size_t)padding[1]);
    }
    return karat_give_shape(&shape, y);
}

static uint64_t stored_value(const karat_pad_params *params, const karat_tensor *y,
                             const karat_codec *codec) {
    if (karat_dtype_is_integer(y->dtype) && !karat_tensor_is_quantized(y)) {
        return (uint64_t)KARAT_CLAMP(params->integer_value, karat_dtype_lowest(y->dtype),
                                     karat_dtype_highest(y->dtype));
    }
    karat_raw64 stored = 0;
    if (codec->count > 0) {
        karat_encode(codec, &params->value, &stored, 0, 1);
    }
    return stored;
}

karat_status karat_pad_prepare(const karat_pad_params *params, const karat_tensor *x,
                               const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(begin(x, setup));
    KARAT_TRY(karat_pad_shape(params, &x->shape, &shape));
    KARAT_TRY(karat_check_copy(x, y, &shape));
    karat_pad_constants pad = {
        .element_bytes = karat_dtype_bits(y->dtype) / 8,
        .y_bytes = karat_tensor_bytes(y),
        .value = params->value,
        .y = karat_codec_for(y, KARAT_ISA_PORTABLE),
    };
    pad.stored = stored_value(params, y, &pad.y);
    karat_pad_axis *outermost = pad.axes;
    size_t stride = outermost->size = pad.element_bytes;
    for (size_t axis = x->shape.rank; axis-- > 0;) {
        const int32_t *const padding = params->paddings[axis];
        outermost =
            karat_pad_add_axis(outermost, x->shape.sizes[axis], padding[0], padding[1], &stride);
    }
    pad.rank = karat_element_count(x) == 0 ? 0 : (size_t)(outermost - pad.axes) + 1;
    const karat_request request = {
        .kernel = pad.y.channels > 1 ? KARAT_SCALAR_KERNEL(karat_pad_channels_portable)
                                     : KARAT_SCALAR_KERNEL(karat_pad_portable),
        KARAT_CONSTANTS(karat_pad_constants),
        .inputs = {x},
        .output = y,
        .has_lead = true,
        .lead = pad.y_bytes - karat_tensor_bytes(x),
    };
    return karat_plan_copy(setup, &request, &pad);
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
        KARAT_TRY(karat_check_shape(&inputs[i].shape));
        KARAT_TRY(karat_resolve_axis(params->axis, shape.rank, axis));
        shape.sizes[*axis] = inputs[i].shape.sizes[*axis];
        if (!karat_shape_equal(&shape, &inputs[i].shape)) {
            return KARAT_ERROR_SHAPE;
        }
        length = karat_size_add(length, shape.sizes[*axis]);
    }
    shape.sizes[*axis] = length;
    return karat_give_shape(&shape, y);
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
        KARAT_TRY(karat_check_copy(&inputs[i], y, &shape));
    }
    const size_t rows = karat_shape_product(&shape, 0, axis);
    const karat_isa isa = karat_setup_isa(setup);
    karat_request request = {.kernel = KARAT_VECTOR_KERNEL(karat_concat_portable, isa),
                             KARAT_CONSTANTS(karat_concat_constants),
                             .more_inputs = inputs,
                             .more_input_count = input_count,
                             .output = y};
    const size_t parts_at = karat_reserve_array(&request, input_count, sizeof(size_t));
    karat_status status = KARAT_OK;
    karat_concat_constants *const concat = karat_plan_make(setup, &request, &status);
    if (concat != NULL) {
        size_t *const parts = karat_at(concat, parts_at);
        for (size_t i = 0; i < input_count; i++) {
            parts[i] = karat_bytes_from_axis(&inputs[i], axis);
        }
        const size_t threads = karat_setup_threads_for(setup, karat_tensor_bytes(y), THREAD_GRAIN);
        *concat = (karat_concat_constants){
            parts, input_count, rows, karat_bytes_from_axis(y, axis), threads, isa};
    }
    return status;
}
