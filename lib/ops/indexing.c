/* gather, gather_nd, update_slice and mirror_pad. */
#include "backends/portable/indexing/indexing.h"
#include "ops/call.h"
#include <karat/indexing.h>

static karat_status check_indices(const karat_tensor *indices) {
    KARAT_TRY(karat_tensor_check(indices));
    return karat_is_wide_integer(indices) ? KARAT_OK : KARAT_ERROR_INDEX_DTYPE;
}

/* A shape of too many axes keeps their number, for karat_give_shape to refuse. */
static void append_axes(const karat_shape *from, size_t begin, size_t end, karat_shape *to) {
    for (size_t axis = begin; axis < end; axis++, to->rank++) {
        if (to->rank < KARAT_MAX_RANK) {
            to->sizes[to->rank] = from->sizes[axis];
        }
    }
}

/* x's axes from `axis` on are those of the table: `depth` that are indexed, then the block. */
typedef struct gather_axes {
    size_t batch_dims;
    size_t axis;
    size_t depth;
    size_t place_rank; /* the axes of indices that tell places apart */
} gather_axes;

static karat_status find_gather_axes(const karat_gather_params *params, const karat_shape *x,
                                     const karat_shape *indices, gather_axes *axes) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, batch_dims));
    KARAT_TRY(karat_check_shape(x));
    KARAT_TRY(karat_check_shape(indices));
    *axes = (gather_axes){
        .batch_dims = (size_t)params->batch_dims,
        .depth = 1,
        .place_rank = indices->rank,
    };
    KARAT_TRY(karat_resolve_axis(params->axis, x->rank, &axes->axis));
    if (axes->batch_dims > axes->axis || axes->batch_dims > indices->rank) {
        return KARAT_ERROR_AXIS;
    }
    for (size_t axis = 0; axis < axes->batch_dims; axis++) {
        if (x->sizes[axis] != indices->sizes[axis]) {
            return KARAT_ERROR_SHAPE;
        }
    }
    return KARAT_OK;
}

static karat_status find_gather_nd_axes(const karat_shape *x, const karat_shape *indices,
                                        gather_axes *axes) {
    KARAT_TRY(karat_check_shape(x));
    KARAT_TRY(karat_check_shape(indices));
    if (indices->rank == 0) {
        return KARAT_ERROR_RANK;
    }
    *axes =
        (gather_axes){.depth = indices->sizes[indices->rank - 1], .place_rank = indices->rank - 1};
    return axes->depth > x->rank ? KARAT_ERROR_SHAPE : KARAT_OK;
}

static karat_status gathered_shape(const gather_axes *axes, const karat_shape *x,
                                   const karat_shape *indices, karat_shape *y) {
    karat_shape shape = {0};
    append_axes(x, 0, axes->axis, &shape);
    append_axes(indices, axes->batch_dims, axes->place_rank, &shape);
    append_axes(x, axes->axis + axes->depth, x->rank, &shape);
    return karat_give_shape(&shape, y);
}

karat_status karat_gather_shape(const karat_gather_params *params, const karat_shape *x,
                                const karat_shape *indices, karat_shape *y) {
    gather_axes axes;
    KARAT_TRY(find_gather_axes(params, x, indices, &axes));
    return gathered_shape(&axes, x, indices, y);
}

karat_status karat_gather_nd_shape(const karat_shape *x, const karat_shape *indices,
                                   karat_shape *y) {
    gather_axes axes;
    KARAT_TRY(find_gather_nd_axes(x, indices, &axes));
    return gathered_shape(&axes, x, indices, y);
}

static karat_status plan_gather(const gather_axes *axes, const karat_tensor *x,
                                const karat_tensor *indices, const karat_tensor *y,
                                karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(gathered_shape(axes, &x->shape, &indices->shape, &shape));
    KARAT_TRY(karat_check_copy(x, y, &shape));
    karat_gather_constants gather = {
        .batches = karat_shape_product(&x->shape, 0, axes->batch_dims),
        .repeats = karat_shape_product(&x->shape, axes->batch_dims, axes->axis),
        .count = karat_shape_product(&indices->shape, axes->batch_dims, axes->place_rank),
        .depth = axes->depth,
        .block_bytes = karat_bytes_from_axis(x, axes->axis + axes->depth),
        .table_bytes = karat_bytes_from_axis(x, axes->axis),
        .wide_indices = indices->dtype == KARAT_INT64,
    };
    for (size_t axis = 0; axis < axes->depth; axis++) {
        gather.sizes[axis] = x->shape.sizes[axes->axis + axis];
    }
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_gather_portable),
        .guard = KARAT_GUARD(karat_gather_accepts, KARAT_ERROR_INDEX),
        KARAT_CONSTANTS(karat_gather_constants),
        .inputs = {x, indices},
        .output = y,
    };
    return karat_plan_copy(setup, &request, &gather);
}

karat_status karat_gather_prepare(const karat_gather_params *params, const karat_tensor *x,
                                  const karat_tensor *indices, const karat_tensor *y,
                                  karat_setup *setup) {
    gather_axes axes;
    KARAT_TRY(karat_begin_stored(x, setup));
    KARAT_TRY(check_indices(indices));
    KARAT_TRY(find_gather_axes(params, &x->shape, &indices->shape, &axes));
    return plan_gather(&axes, x, indices, y, setup);
}

karat_status karat_gather_nd_prepare(const karat_tensor *x, const karat_tensor *indices,
                                     const karat_tensor *y, karat_setup *setup) {
    gather_axes axes;
    KARAT_TRY(karat_begin_stored(x, setup));
    KARAT_TRY(check_indices(indices));
    KARAT_TRY(find_gather_nd_axes(&x->shape, &indices->shape, &axes));
    return plan_gather(&axes, x, indices, y, setup);
}

static karat_inset_constants inset_for(const karat_shape *inner, const karat_tensor *y) {
    karat_inset_constants inset = {.output_bytes = karat_tensor_bytes(y)};
    for (size_t axis = 0; axis < inner->rank; axis++) {
        inset.axes[axis] = (karat_inset_axis){
            .size = inner->sizes[axis],
            .margin = y->shape.sizes[axis] - inner->sizes[axis],
            .stride = karat_bytes_from_axis(y, axis + 1),
        };
        inset.rank = inset.axes[axis].margin > 0 ? axis + 1 : inset.rank;
    }
    return inset;
}

karat_status karat_update_slice_prepare(const karat_tensor *x, const karat_tensor *update,
                                        const karat_tensor *start, const karat_tensor *y,
                                        karat_setup *setup) {
    KARAT_TRY(karat_begin_stored(x, setup));
    KARAT_TRY(karat_tensor_check(update));
    KARAT_TRY(check_indices(start));
    KARAT_TRY(karat_check_copy(x, y, &x->shape));
    if (!karat_tensors_alike(x, update)) {
        return KARAT_ERROR_NOT_ALIKE;
    }
    bool fits = update->shape.rank == x->shape.rank && start->shape.rank == 1 &&
                start->shape.sizes[0] == x->shape.rank;
    for (size_t axis = 0; fits && axis < x->shape.rank; axis++) {
        fits = update->shape.sizes[axis] <= x->shape.sizes[axis];
    }
    if (!fits) {
        return KARAT_ERROR_SHAPE;
    }
    karat_inset_constants inset = inset_for(&update->shape, y);
    inset.wide_indices = start->dtype == KARAT_INT64;
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_update_slice_portable),
        KARAT_CONSTANTS(karat_inset_constants),
        .inputs = {x, update, start},
        .output = y,
        .elementwise = true,
    };
    return karat_plan_copy(setup, &request, &inset);
}

karat_status karat_mirror_pad_shape(const karat_mirror_pad_params *params, const karat_shape *x,
                                    karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, paddings));
    KARAT_TRY(karat_check_shape(x));
    if ((uint32_t)params->mode > KARAT_MIRROR_SYMMETRIC) {
        return KARAT_ERROR_PARAMETER;
    }
    if (params->rank != x->rank) {
        return KARAT_ERROR_PER_AXIS;
    }
    karat_shape shape = *x;
    for (size_t axis = 0; axis < x->rank; axis++) {
        for (size_t end = 0; end < 2; end++) {
            const int32_t padding = params->paddings[axis][end];
            const size_t reach = (size_t)padding + (params->mode == KARAT_MIRROR_REFLECT);
            if (padding < 0 || (padding > 0 && reach > x->sizes[axis])) {
                return KARAT_ERROR_MIRROR;
            }
            shape.sizes[axis] = karat_size_add(shape.sizes[axis], (size_t)padding);
        }
    }
    return karat_give_shape(&shape, y);
}

karat_status karat_mirror_pad_prepare(const karat_mirror_pad_params *params, const karat_tensor *x,
                                      const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_begin_stored(x, setup));
    KARAT_TRY(karat_mirror_pad_shape(params, &x->shape, &shape));
    KARAT_TRY(karat_check_copy(x, y, &shape));
    karat_inset_constants inset = inset_for(&x->shape, y);
    inset.skips_edge = params->mode == KARAT_MIRROR_REFLECT;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        inset.axes[axis].before = (size_t)params->paddings[axis][0];
    }
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_mirror_pad_portable),
        KARAT_CONSTANTS(karat_inset_constants),
        .inputs = {x},
        .output = y,
    };
    return karat_plan_copy(setup, &request, &inset);
}
