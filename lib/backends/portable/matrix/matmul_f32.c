#include "backends/portable/matrix/matmul.h"
#include "backends/vector/loops.h"

void karat_matmul_f32_portable(const void *constants, const void *const *inputs,
                               void *const *outputs, void *scratch) {
    (void)scratch;
    const karat_matmul_constants *const product = constants;
    karat_matrix_f32_loop *const loop =
        KARAT_VECTOR_OR(product->isa, matrix_times_f32, karat_matrix_times_f32);
    float *y = outputs[0];
    for (size_t batch = 0; batch < product->batches; batch++) {
        const float *const a =
            (const float *)inputs[0] + karat_matmul_offset(product, &product->a, batch);
        const karat_matrix columns = {(const float *)inputs[1] +
                                          karat_matmul_offset(product, &product->b, batch),
                                      product->b.line_step, product->depth, product->columns};
        for (size_t i = 0; i < product->rows; i++, y += product->columns) {
            for (size_t j = 0; j < product->columns; j++) {
                y[j] = 0;
            }
            loop(&columns, product->b.depth_step, a + i * product->a.line_step,
                 product->a.depth_step, y);
        }
    }
}
