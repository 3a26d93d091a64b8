#include "ops/matmul/axes.h"
#include "ops/pieces.h"

/* An operand's size along one of its last two axes: that of the sum, or the other. */
static size_t matrix_size(const op_call *call, size_t input, bool summed) {
    const karat_shape *shape = &call->inputs[input].shape;
    return shape->sizes[shape->rank - (summed == sums_last_axis(call, input) ? 1 : 2)];
}

static karat_status measure(const op_call *call, resolved *result) {
    karat_shape *y = &result->shape;
    if (call->inputs[0].shape.rank < 2 || call->inputs[1].shape.rank < 2) {
        return KARAT_ERROR_RANK;
    }
    result->depth = matrix_size(call, 0, true);
    if (matrix_size(call, 1, true) != result->depth) {
        return KARAT_ERROR_SHAPE;
    }
    for (size_t input = 0; input < 2; input++) {
        karat_shape batches = call->inputs[input].shape;
        batches.rank -= 2;
        REQUIRE(broadcast_into(y, batches));
    }
    result->batches = shape_product(y, 0, y->rank);
    y->sizes[y->rank++] = matrix_size(call, 0, false);
    y->sizes[y->rank++] = matrix_size(call, 1, false);
    return KARAT_OK;
}

static karat_status check(const op_call *call) {
    const karat_dtype given = call->inputs[0].dtype;
    const karat_dtype dtype = given == KARAT_INT8 || given == KARAT_INT16 ? given : KARAT_FLOAT32;
    REQUIRE(check_operand(&call->inputs[0], dtype, dtype == KARAT_INT16));
    REQUIRE(check_operand(&call->inputs[1], dtype, dtype == KARAT_INT16));
    return check_operand(&call->output, dtype, dtype == KARAT_INT16);
}

static void resolve_fixed(const op_call *call, resolved *result) {
    result->scalings[0] =
        product_scaling(call, &call->inputs[0], &call->inputs[1], call->output.quantization.scale);
}

static void locate(const reference *oracle, element *work) {
    const op_call *call = &oracle->call;
    const size_t rank = call->output.shape.rank;
    size_t of_output[KARAT_MAX_RANK];
    shape_coordinates(&call->output.shape, work->index, of_output);
    work->count = oracle->params.depth;
    for (size_t input = 0; input < 2; input++) {
        const karat_shape *own = &call->inputs[input].shape;
        const bool sum_is_last = sums_last_axis(call, input);
        size_t coordinates[KARAT_MAX_RANK] = {0};
        for (size_t axis = 0; axis + 2 < own->rank; axis++) {
            coordinates[axis] = of_output[axis + rank - own->rank] % own->sizes[axis];
        }
        coordinates[own->rank - (sum_is_last ? 2 : 1)] = of_output[rank - 2 + input];
        const size_t first = shape_index(own, coordinates);
        for (size_t k = 0; k < work->count; k++) {
            work->at[input][k] = first + k * (sum_is_last ? 1 : shape_last(own));
        }
    }
}

static void list_sizes(field_list *list) {
    add_size(list, "batches", list->values.batches);
    add_size(list, "rows", matrix_size(list->call, 0, false));
    add_size(list, "columns", matrix_size(list->call, 1, false));
    add_size(list, "depth", list->values.depth);
}

const definition matmul_definition = {
    .measure = measure,
    .check = check,
    .form = form_by_dtype,
    .resolve_fixed = resolve_fixed,
    .locate = locate,
    .list_sizes = list_sizes,
};
