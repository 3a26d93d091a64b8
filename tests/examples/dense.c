/* A float dense layer: ask for the sizes, prepare once, then run. */
#include <karat/karat.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    static const float weights_data[3][2] = {{1, -1}, {2, -2}, {3, -3}};
    static const float bias_data[2] = {0.5F, 1};
    const karat_tensor x = {.dtype = KARAT_FLOAT32, .shape = {2, {1, 3}}};
    const karat_tensor weights = {
        .dtype = KARAT_FLOAT32, .shape = {2, {3, 2}}, .data = weights_data};
    const karat_tensor bias = {.dtype = KARAT_FLOAT32, .shape = {1, {2}}, .data = bias_data};
    const karat_tensor y = {.dtype = KARAT_FLOAT32, .shape = {2, {1, 2}}};
    const karat_fully_connected_params params = {.struct_size = sizeof params,
                                                 .activation = KARAT_ACTIVATION_RELU};

    karat_setup setup = {.struct_size = sizeof setup};
    karat_status status = karat_fully_connected_prepare(&params, &x, &weights, &bias, &y, &setup);
    setup.memory = malloc(setup.plan_bytes);
    setup.memory_bytes = setup.plan_bytes;
    void *scratch = malloc(setup.scratch_bytes);
    if (status == KARAT_OK) {
        status = karat_fully_connected_prepare(&params, &x, &weights, &bias, &y, &setup);
    }

    const float x_data[3] = {1, 2, 3};
    const void *inputs[] = {x_data};
    float y_data[2];
    if (status == KARAT_OK) {
        status = karat_run(setup.plan, inputs, 1, y_data, scratch, setup.scratch_bytes);
    }
    free(scratch);
    free(setup.memory);
    if (status != KARAT_OK) {
        fprintf(stderr, "%s\n", karat_status_text(status));
        return 1;
    }
    printf("%g %g\n", y_data[0], y_data[1]);
    return 0;
}
