/* batch_matmul. */
#include "backends/portable/matrix/matmul.h"
#include "ops/operands.h"
#include <karat/matmul.h>

static size_t depth_of(const karat_shape *shape, bool depth_is_last) {
    return shape->sizes[shape->rank - (depth_is_last ? 1 : 2)];
}

karat_status karat_batch_matmul_shape(const karat_batch_matmul_params *params, const karat_shape *a,
                                      const karat_shape *b, karat_shape *y) {
    KARAT_TRY(KARAT_CHECK_PARAMS(params, transpose_b));
    KARAT_TRY(karat_check_shape(a));
    KARAT_TRY(karat_check_shape(b));
    if (a->rank < 2 || b->rank < 2) {
        return KARAT_ERROR_RANK;
    }
    if (depth_of(a, !params->transpose_a) != depth_of(b, params->transpose_b)) {
        return KARAT_ERROR_SHAPE;
    }
    karat_shape batches[2] = {*a, *b};
    karat_shape shape;
    batches[0].rank -= 2;
    batches[1].rank -= 2;
    KARAT_TRY(karat_shape_broadcast(&batches[0], &batches[1], &shape));
    shape.sizes[shape.rank++] = depth_of(a, params->transpose_a);
    shape.sizes[shape.rank++] = depth_of(b, !params->transpose_b);
    return karat_give_shape(&shape, y);
}

/* Batch axes are aligned at their end. */
static size_t batch_size(const karat_shape *shape, size_t axis) {
    return axis + shape->rank >= KARAT_MAX_RANK ? shape->sizes[axis + shape->rank - KARAT_MAX_RANK]
                                                : 1;
}

static karat_matmul_operand describe(const karat_tensor *tensor, bool depth_is_last) {
    const karat_shape *const shape = &tensor->shape;
    const size_t width = shape->sizes[shape->rank - 1];
    karat_matmul_operand operand = {.line_step = depth_is_last ? width : 1,
                                    .depth_step = depth_is_last ? 1 : width,
                                    .zero_point = tensor->quantization.zero_point};
    size_t step = width * shape->sizes[shape->rank - 2];
    for (size_t axis = KARAT_BATCH_AXES; axis-- > 0; step *= batch_size(shape, axis)) {
        operand.batch_steps[axis] = batch_size(shape, axis) == 1 ? 0 : step;
    }
    return operand;
}

karat_status karat_batch_matmul_prepare(const karat_batch_matmul_params *params,
                                        const karat_tensor *a, const karat_tensor *b,
                                        const karat_tensor *y, karat_setup *setup) {
    karat_shape shape;
    KARAT_TRY(karat_begin(a, setup));
    KARAT_TRY(karat_tensor_check(b));
    KARAT_TRY(karat_batch_matmul_shape(params, &a->shape, &b->shape, &shape));
    KARAT_TRY(karat_check_output(y, &shape));
    const karat_dtype dtype =
        a->dtype == KARAT_INT8 || a->dtype == KARAT_INT16 ? a->dtype : KARAT_FLOAT32;
    const karat_operand_role role = dtype == KARAT_INT8 ? KARAT_AFFINE : KARAT_SYMMETRIC;
    KARAT_TRY(karat_check_operand(a, dtype, role));
    KARAT_TRY(karat_check_operand(b, dtype, role));
    KARAT_TRY(karat_check_operand(y, dtype, role));
    KARAT_TRY(karat_check_integer_rule(dtype, params->requantize));

    const karat_isa isa = karat_setup_isa(setup);
    karat_matmul_constants product = {
        .batches = karat_shape_product(&shape, 0, shape.rank - 2),
        .rows = shape.sizes[shape.rank - 2],
        .columns = shape.sizes[shape.rank - 1],
        .depth = depth_of(&b->shape, params->transpose_b),
        .a = describe(a, !params->transpose_a),
        .b = describe(b, params->transpose_b),
        .y_zero_point = y->quantization.zero_point,
        .isa = isa,
    };
    for (size_t axis = 0; axis < KARAT_BATCH_AXES; axis++) {
        product.batch_sizes[axis] = batch_size(&shape, axis);
    }
    karat_request request = {.kernel = KARAT_VECTOR_KERNEL(karat_matmul_f32_portable, isa),
                             KARAT_CONSTANTS(karat_matmul_constants),
                             .inputs = {a, b},
                             .output = y};
    if (dtype != KARAT_FLOAT32) {
        KARAT_TRY(karat_product_multiplier(a, b, y->quantization.scale, dtype == KARAT_INT16,
                                           &product.wide));
        product.narrow = karat_rescaler_for(product.wide,
                                            params->requantize == KARAT_REQUANTIZE_SINGLE_ROUNDING);
        request.kernel = dtype == KARAT_INT8
                             ? KARAT_PICK_STREAM(isa, matmul_s8, karat_matmul_s8_portable)
                             : KARAT_PICK_STREAM(isa, matmul_s16, karat_matmul_s16_portable);
        const size_t columns = KARAT_MIN(product.columns, (size_t)KARAT_MATRIX_ROWS);
        const size_t lines = (product.a.depth_step != 1) + (product.b.depth_step != 1) * columns;
        request.scratch_bytes = karat_size_mul(product.depth, lines * karat_dtype_bits(dtype) / 8);
    }
    return karat_plan_copy(setup, &request, &product);
}
