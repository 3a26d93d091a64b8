/* nll_loss. */
#include "backends/portable/draft.h"
#include "backends/portable/element.h"
#include "backends/portable/reduce/columns.h"
#include "core/check.h"
#include <karat/softmax.h>

enum { AT_ONCE = 32 };

typedef struct loss_plan {
    karat_plan base;
    karat_codec x;
    karat_codec y;
    karat_column_plan sum;
    karat_dtype target_dtype;
    karat_reduction reduction;
    size_t rows;
    size_t classes;
} loss_plan;

static int64_t target_of(karat_dtype dtype, const void *targets, size_t row) {
    if (dtype == KARAT_INT64) {
        return ((const int64_t *)targets)[row];
    }
    return dtype == KARAT_INT32 ? ((const int32_t *)targets)[row]
                                : karat_load_fixed(dtype, targets, row);
}

static void find_losses(const loss_plan *plan, const void *const *inputs, size_t first,
                        float *losses, size_t n) {
    for (size_t i = 0; i < n; i++) {
        const size_t target = (size_t)target_of(plan->target_dtype, inputs[1], first + i);
        karat_decode(&plan->x, inputs[0], (first + i) * plan->classes + target, 1, &losses[i], 1);
        losses[i] = -losses[i];
    }
}

static karat_status run(const karat_plan *base, const void *const *inputs, void *output,
                        void *scratch) {
    static const karat_real_ends floats = {0};
    const loss_plan *const plan = (const loss_plan *)base;
    for (size_t row = 0; row < plan->rows; row++) {
        if ((uint64_t)target_of(plan->target_dtype, inputs[1], row) >= plan->classes) {
            return KARAT_ERROR_TARGET;
        }
    }
    karat_column_sums sum = {.plan = &plan->sum, .ends = &floats, .scratch = scratch, .width = 1};
    for (size_t first = 0; first < plan->rows; first += AT_ONCE) {
        const size_t n = KARAT_MIN(plan->rows - first, (size_t)AT_ONCE);
        float losses[AT_ONCE];
        find_losses(plan, inputs, first, losses, n);
        if (plan->reduction == KARAT_REDUCTION_NONE) {
            karat_encode(&plan->y, losses, output, first, n);
        } else {
            karat_column_sums_add(&sum, losses, 0, 1, n);
        }
    }
    if (plan->reduction != KARAT_REDUCTION_NONE) {
        const float divisor = plan->reduction == KARAT_REDUCTION_MEAN ? (float)plan->rows : 1.0F;
        const float loss = (*karat_column_sums_end(&sum) + 0.0F) / divisor;
        karat_encode(&plan->y, &loss, output, 0, 1);
    }
    return KARAT_OK;
}

karat_status karat_nll_loss_shape(const karat_nll_loss_params *params, const karat_shape *x,
                                  karat_shape *y) {
    size_t count = 0;
    KARAT_TRY(KARAT_CHECK_PARAMS(params));
    KARAT_TRY(karat_shape_count(x, &count));
    if (y == NULL || x->rank != 2) {
        return y == NULL ? KARAT_ERROR_NULL : KARAT_ERROR_RANK;
    }
    if ((uint32_t)params->reduction > KARAT_REDUCTION_NONE) {
        return KARAT_ERROR_PARAMETER;
    }
    *y = params->reduction == KARAT_REDUCTION_NONE ? (karat_shape){1, {x->sizes[0]}}
                                                   : (karat_shape){0};
    return KARAT_OK;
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
    KARAT_TRY(karat_setup_begin(setup));
    KARAT_TRY(karat_tensor_check(x));
    KARAT_TRY(karat_nll_loss_shape(params, &x->shape, &shape));
    const size_t rows = x->shape.sizes[0];
    KARAT_TRY(check_target(target, rows));
    KARAT_TRY(karat_check_output(y, &shape));
    if (rows == 0 && params->reduction == KARAT_REDUCTION_MEAN) {
        return KARAT_ERROR_EMPTY_MEAN;
    }
    const karat_isa isa = karat_isa_select(setup->max_isa);
    const loss_plan draft = {
        .x = karat_codec_for(x, isa),
        .y = karat_codec_for(y, isa),
        .sum = karat_column_plan_for(rows, 1, false, isa),
        .target_dtype = target->dtype,
        .reduction = params->reduction,
        .rows = rows,
        .classes = x->shape.sizes[1],
    };
    const karat_plan_request request = {
        .run = run,
        .kernel = "nll_loss_portable",
        .plan_bytes = sizeof draft,
        .scratch_bytes = params->reduction == KARAT_REDUCTION_NONE ? 0 : draft.sum.scratch_bytes,
        .inputs = {x, target},
        .input_count = 2,
        .output = y,
    };
    return karat_plan_from_draft(setup, &request, &draft);
}
