/* Firmware with one kernel, an int8 dense layer, and no C library. It returns 0 if y is right. */
#include <karat/dense.h>

static const int8_t weights_data[2][4] = {{1, 2, 3, 4}, {-4, -3, -2, -1}};
static const int32_t bias_data[2] = {100, 0};

static const karat_tensor x = {KARAT_INT8, {2, {1, 4}}, {.scale = 0.5F}, NULL};
static const karat_tensor weights = {KARAT_INT8, {2, {2, 4}}, {.scale = 0.25F}, weights_data};
static const karat_tensor bias = {KARAT_INT32, {1, {2}}, {.scale = 0}, bias_data};
static const karat_tensor y = {KARAT_INT8, {2, {1, 2}}, {.scale = 1, .zero_point = -3}, NULL};
static const karat_fully_connected_params params = {.struct_size = sizeof params,
                                                    .transpose_weights = true};

static char plan[512];
static char scratch[512];
static karat_setup setup = {
    .struct_size = sizeof setup, .memory = plan, .memory_bytes = sizeof plan};

int main(void) {
    static const int8_t x_data[4] = {10, 20, 30, 40};
    const void *inputs[] = {x_data};
    int8_t y_data[2];
    karat_status status =
        karat_fully_connected_prepare_s8(&params, &x, &weights, &bias, &y, &setup);
    if (status == KARAT_OK) {
        status = karat_run(setup.plan, inputs, 1, y_data, scratch, sizeof scratch);
    }
    return status == KARAT_OK && y_data[0] == 47 && y_data[1] == -28 ? 0 : 1;
}
