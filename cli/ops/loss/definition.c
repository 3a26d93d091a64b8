#include "ops/pieces.h"

#include <inttypes.h>

static karat_status measure(const op_call *call, resolved *result) {
    measure_rows(call, result);
    const bool of_each_row = call->params.reduction == KARAT_REDUCTION_NONE;
    result->shape = of_each_row ? (karat_shape){1, {result->batches}} : (karat_shape){0};
    result->most_terms = KARAT_MAX(result->batches, (size_t)1);
    result->averages = call->params.reduction == KARAT_REDUCTION_MEAN;
    return call->inputs[0].shape.rank == 2 ? KARAT_OK : KARAT_ERROR_RANK;
}

static karat_status check(const op_call *call) {
    const size_t rows = call->inputs[0].shape.sizes[0];
    const karat_tensor *targets = &call->inputs[1];
    if (!is_plain_integer(targets)) {
        return KARAT_ERROR_DTYPE;
    }
    if (targets->shape.rank != 1 || targets->shape.sizes[0] != rows) {
        return KARAT_ERROR_SHAPE;
    }
    const bool averages = call->params.reduction == KARAT_REDUCTION_MEAN;
    return averages && rows == 0 ? KARAT_ERROR_EMPTY_MEAN : KARAT_OK;
}

static bool check_targets(const op_call *call, problem *why) {
    const karat_tensor *targets = &call->inputs[1];
    int64_t classes = (int64_t)call->inputs[0].shape.sizes[1];
    for (size_t row = 0; row < tensor_count(targets); row++) {
        int64_t target = tensor_get_integer(targets, row);
        if (target < 0 || target >= classes) {
            return FAIL(why, "target[%zu] is %" PRId64 ", outside the classes 0 to %" PRId64, row,
                        target, classes - 1);
        }
    }
    return true;
}

static void locate_targets(const reference *oracle, element *work) {
    bool one_row = oracle->call.params.reduction == KARAT_REDUCTION_NONE;
    work->count = one_row ? 1 : oracle->params.batches;
    for (size_t k = 0; k < work->count; k++) {
        size_t row = one_row ? work->index : k;
        size_t target = (size_t)tensor_get_integer(&oracle->call.inputs[1], row);
        work->at[0][k] = row * oracle->params.depth + target;
        work->at[1][k] = row;
    }
}

static void negate(const reference *oracle, element *work) {
    real_scale(oracle, work);
    work->scaled.real = -work->scaled.real;
}

static void list_sizes(field_list *list) {
    add_size(list, "batches", list->values.batches);
    add_size(list, "depth", list->values.depth);
}

const definition loss_definition = {
    .measure = measure,
    .check = check,
    .check_data = check_targets,
    .locate = locate_targets,
    .steps[FORM_REAL].scale = negate,
    .list_sizes = list_sizes,
};
