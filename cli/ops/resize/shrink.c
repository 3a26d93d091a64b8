#include "conform/shrink/cut.h"

static void list(listing *found) {
    link_repeats(add_input_axis(found, 0, 0), THE_OUTPUT, 0, 1);
    link_repeats(add_input_axis(found, 0, 3), THE_OUTPUT, 3, 1);
    for (size_t axis = 1; axis <= 2; axis++) {
        add_input_axis(found, 0, axis);
        const size_t size = found->call->output.shape.sizes[axis];
        link_repeats(add_dimension(found, size), THE_OUTPUT, axis, 1);
    }
}

const shrinker resize_shrinker = {.list = list};
