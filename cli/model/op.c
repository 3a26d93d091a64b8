#include "model/op.h"

const char *const requantize_names[] = {
    "double_rounding", "single_rounding", "float32", "float64", "dequantize", NULL,
};

void op_call_init(op_call *call, op_id id) {
    const op_list left_out = {.count = -1};
    *call = (op_call){.op = op_of(id)};
    call->params = (op_params){
        .min = {.real = -__builtin_inff()},
        .max = {.real = __builtin_inff()},
        .value = {.is_integer = true},
        .beta = 1.0F,
        .axis = 1,
        .stride = {1, 1},
        .dilation = {1, 1},
        .axes = left_out,
        .shape = left_out,
        .perm = left_out,
        .start = left_out,
        .stop = left_out,
        .step = left_out,
        .paddings = {.count = -1},
    };
}

int64_t op_number_whole(op_number number, int direction) {
    if (number.is_integer) {
        return number.integer;
    }
    if (__builtin_isnan(number.real)) {
        return 0;
    }
    if (KARAT_ABS(number.real) >= 0x1p63F) {
        return number.real > 0 ? INT64_MAX : INT64_MIN;
    }
    const int64_t truncated = (int64_t)number.real;
    const float rest = number.real - (float)truncated;
    if (direction == 0) {
        return truncated + (rest >= 0.5F) - (rest <= -0.5F);
    }
    return truncated + (rest * (float)direction > 0 ? direction : 0);
}
