#include "karat_cmsis_nn.h"

karat_adapter adapter_batch_matmul;

/* The interface multiplies rows by rows. NULL if there is no room to transpose the matrices. */
static const void *as_rows(const karat_job *job, const karat_operand *tensor, int transposed,
                           cmsis_nn_dims *dims) {
    *dims = dims_of(tensor);
    if (!transposed) {
        return tensor->data;
    }
    const size_t width = tensor->bytes / tensor->count;
    const size_t rows = (size_t)dims->w;
    const size_t columns = (size_t)dims->c;
    unsigned char *const copy = karat_scratch(job, tensor->bytes, width);
    for (size_t i = 0; copy && i < tensor->count; i++) {
        const size_t within = i % (rows * columns);
        const size_t to = i - within + within % columns * rows + within / columns;
        copy_bytes(copy + to * width, (const unsigned char *)tensor->data + i * width, width);
    }
    dims->w = (int32_t)columns;
    dims->c = (int32_t)rows;
    return copy;
}

int adapter_batch_matmul(const karat_job *job) {
    const karat_params *const p = &job->params;
    REQUIRE(!unfit_arithmetic(job), unfit_arithmetic(job));
    REQUIRE(job->output.rank <= 4, "it has more than four axes");
    const int transpose_a = karat_integer(job, "transpose_a");
    const int transpose_b = karat_integer(job, "transpose_b");
    cmsis_nn_dims a_dims;
    cmsis_nn_dims b_dims;
    const void *const a = as_rows(job, &job->inputs[0], transpose_a, &a_dims);
    const void *const b = as_rows(job, &job->inputs[1], !transpose_b, &b_dims);
    REQUIRE(a && b, "no room");
    const cmsis_nn_bmm_params params = {
        transpose_a, transpose_b, {p->a_offset, p->b_offset, p->output_offset, clamp_of(p)}};
    const cmsis_nn_per_tensor_quant_params scaling = {p->multiplier[0], p->shift[0]};
    const cmsis_nn_dims y = dims_of(&job->output);
    cmsis_nn_context context = {NULL, 0};
    if (job->output.dtype == KARAT_TYPE_INT16) {
        return arm_batch_matmul_s16(&context, &params, &scaling, &a_dims, a, &b_dims, b, &y,
                                    job->result);
    }
    REQUIRE(make_context(job, arm_fully_connected_s8_get_buffer_size(&y), &context), "no room");
    return arm_batch_matmul_s8(&context, &params, &scaling, &a_dims, a, &b_dims, b, &y,
                               job->result);
}
