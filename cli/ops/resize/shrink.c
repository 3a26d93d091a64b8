#include "conform/shrink/cut.h"

static bool list(listing *found) {
    tie_repeats(add_input_axis(found, 0, 0), THE_OUTPUT, 0, 1);
    tie_repeats(add_input_axis(found, 0, 3), THE_OUTPUT, 3, 1);
    for (size_t axis = 1; axis <= 2; axis++) {
        add_input_axis(found, 0, axis);
        dimension *along = add_dimension(found, found->call->output.shape.sizes[axis]);
        along->param = offsetof(op_params, output_size) + (axis - 1) * sizeof(int32_t);
        tie_repeats(along, THE_OUTPUT, axis, 1);
    }
    return true;
}

const shrinker resize_shrinker = {.list = list};
