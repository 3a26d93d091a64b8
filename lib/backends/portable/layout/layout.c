#include "backends/portable/layout/layout.h"
#include "backends/portable/layout/kernels.h"
#include "core/check.h"
#include "core/element.h"
#include "core/planner.h"
#include <karat/base.h>

enum {
    THREAD_GRAIN = 512 * 1024, /* bytes */
    SHARES_PER_THREAD = 8,
    BEYOND_EVERY_CACHE = 24 << 20,
};

/* Drops axes of size 1, and merges each that continues the chunk or the axis inside it. */
static size_t merge_axes(const karat_strided_view *view, size_t bytes, karat_copy_constants *copy) {
    size_t rank = 0;
    size_t to = bytes;
    copy->chunk_bytes = bytes;
    for (size_t axis = view->rank; axis-- > 0;) {
        const size_t size = view->sizes[axis];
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

karat_status karat_plan_view_copy(const karat_strided_view *view, const karat_tensor *x,
                                  const karat_tensor *y, karat_setup *setup) {
    const size_t bytes = karat_dtype_bits(x->dtype) / 8;
    const size_t total = karat_tensor_bytes(y);
    karat_copy_constants copy = {
        .first = view->first * bytes,
        .boxes = 1,
        .threads = karat_setup_threads_for(setup, total, THREAD_GRAIN),
        .isa = karat_setup_isa(setup),
        .beyond_cache = total > BEYOND_EVERY_CACHE,
    };
    const size_t rank = total > 0 ? merge_axes(view, bytes, &copy) : 0;
    choose_rows(&copy, rank);
    for (size_t axis = 0; axis < KARAT_MAX_RANK; axis++) {
        copy.axes[axis].size = axis < rank ? copy.axes[axis].size : 1;
        copy.boxes *= axis < KARAT_BOX_AXES ? 1 : copy.axes[axis].size;
    }
    choose_split(&copy, copy.threads);
    const karat_request request = {.kernel = KARAT_VECTOR_KERNEL(karat_copy_portable, copy.isa),
                                   KARAT_CONSTANTS(karat_copy_constants),
                                   .inputs = {x},
                                   .outputs = {y},
                                   .elementwise = view->may_be_in_place};
    return karat_plan_copy(setup, &request, &copy);
}

karat_status karat_plan_whole_copy(const karat_tensor *x, const karat_tensor *y,
                                   karat_setup *setup) {
    const karat_strided_view view = {
        .rank = 1, .sizes = {karat_element_count(x)}, .strides = {1}, .may_be_in_place = true};
    return karat_plan_view_copy(&view, x, y, setup);
}

karat_status karat_plan_concat(size_t rows, const karat_tensor *inputs, size_t input_count,
                               const karat_tensor *y, karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    const size_t total = karat_tensor_bytes(y);
    const size_t divisor = KARAT_MAX(rows, (size_t)1);
    karat_request request = {.kernel = KARAT_VECTOR_KERNEL(karat_concat_portable, isa),
                             KARAT_CONSTANTS(karat_concat_constants),
                             .more_inputs = inputs,
                             .more_input_count = input_count,
                             .outputs = {y}};
    const size_t parts_at = karat_reserve_array(&request, input_count, sizeof(size_t));
    karat_status status = KARAT_OK;
    karat_concat_constants *const concat = karat_plan_make(setup, &request, &status);
    if (concat != NULL) {
        size_t *const parts = karat_at(concat, parts_at);
        for (size_t i = 0; i < input_count; i++) {
            parts[i] = karat_tensor_bytes(&inputs[i]) / divisor;
        }
        *concat = (karat_concat_constants){parts,
                                           input_count,
                                           rows,
                                           total / divisor,
                                           karat_setup_threads_for(setup, total, THREAD_GRAIN),
                                           isa};
    }
    return status;
}

/* An axis joins the one inside it if that has no padding. */
static void merge_padded_axes(const karat_pad_params *params, const karat_tensor *x,
                              const karat_tensor *y, karat_pad_constants *pad) {
    size_t stride = pad->element_bytes;
    karat_pad_axis *inner = pad->axes;
    inner->size = stride;
    for (size_t axis = x->shape.rank; axis-- > 0;) {
        if (inner->before + inner->after > 0) {
            (++inner)->size = 1;
        }
        *inner = (karat_pad_axis){inner->size * x->shape.sizes[axis],
                                  (size_t)params->paddings[axis][0] * stride,
                                  (size_t)params->paddings[axis][1] * stride};
        stride *= y->shape.sizes[axis];
    }
    pad->rank = karat_element_count(x) == 0 ? 0 : (size_t)(inner - pad->axes) + 1;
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

karat_status karat_plan_pad(const karat_pad_params *params, const karat_tensor *x,
                            const karat_tensor *y, karat_setup *setup) {
    karat_pad_constants pad = {
        .element_bytes = karat_dtype_bits(y->dtype) / 8,
        .y_bytes = karat_tensor_bytes(y),
        .value = params->value,
        .y = karat_codec_for(y, KARAT_ISA_PORTABLE),
    };
    pad.stored = stored_value(params, y, &pad.y);
    merge_padded_axes(params, x, y, &pad);
    const karat_request request = {
        .kernel = pad.y.channels > 1 ? KARAT_SCALAR_KERNEL(karat_pad_channels_portable)
                                     : KARAT_SCALAR_KERNEL(karat_pad_portable),
        KARAT_CONSTANTS(karat_pad_constants),
        .inputs = {x},
        .outputs = {y},
        .has_lead = true,
        .lead = pad.y_bytes - karat_tensor_bytes(x),
    };
    return karat_plan_copy(setup, &request, &pad);
}
