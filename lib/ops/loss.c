/* nll_loss. */
#include "backends/portable/softmax/loss.h"
#include "ops/call.h"

karat_status karat_nll_loss_shape(const karat_nll_loss_params *params, const karat_shape *x,
                                  karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, reduction));
    KARAT_TRY(karat_check_shape(x));
    if (x->rank != 2) {
        return KARAT_ERROR_RANK;
    }
    if ((uint32_t)params->reduction > KARAT_REDUCTION_NONE) {
        return KARAT_ERROR_PARAMETER;
    }
    const karat_shape rows = {1, {x->sizes[0]}};
    return karat_give_shape(params->reduction == KARAT_REDUCTION_NONE ? &rows : &(karat_shape){0},
                            y);
}

static karat_status check_target(const karat_tensor *target, size_t rows) {
    KARAT_TRY(karat_tensor_check(target));
    if (!karat_dtype_is_integer(target->dtype) || karat_tensor_is_quantized(target)) {
        return KARAT_ERROR_DTYPE;
    }
    return target->shape.rank == 1 && target->shape.sizes[0] == rows ? KARAT_OK : KARAT_ERROR_SHAPE;
}

karat_status karat_nll_loss_prepare(const karat_nll_loss_params *params, const karat_tensor *x,
                                    const karat_tensor *target, const karat_tensor *y,
                                    karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_begin(x, setup));
    KARAT_TRY(karat_nll_loss_shape(params, &x->shape, &shape));
    const size_t rows = x->shape.sizes[0];
    KARAT_TRY(check_target(target, rows));
    KARAT_TRY(karat_check_output(y, &shape));
    if (rows == 0 && params->reduction == KARAT_REDUCTION_MEAN) {
        return KARAT_ERROR_EMPTY_MEAN;
    }
    const karat_isa isa = karat_setup_isa(setup);
    const karat_loss_constants draft = {
        .x = karat_codec_for(x, isa),
        .y = karat_codec_for(y, isa),
        .sum = karat_column_plan_for(rows, 1, false, setup),
        .target_dtype = target->dtype,
        .reduction = params->reduction,
        .rows = rows,
        .classes = x->shape.sizes[1],
    };
    const karat_request request = {
        .kernel = KARAT_KERNEL(karat_nll_loss_portable),
        .guard = KARAT_GUARD(karat_targets_are_classes, KARAT_ERROR_TARGET),
        KARAT_CONSTANTS(karat_loss_constants),
        .scratch_bytes = params->reduction == KARAT_REDUCTION_NONE ? 0 : draft.sum.scratch_bytes,
        .inputs = {x, target},
        .output = y,
    };
    return karat_plan_copy(setup, &request, &draft);
}
