#include "conform/shrink/cut.h"

static void list(listing *found) {
    link_repeats(add_input_axis(found, 0, 0), 1, 0, 1);
    add_input_axis(found, 0, 1);
}

/* The targets move with their classes. */
static void follow(op_call *call, const axis_link *link, size_t front, size_t back, pool *memory) {
    (void)back;
    karat_tensor *target = &call->inputs[1];
    const int64_t last = (int64_t)call->inputs[0].shape.sizes[1] - 1;
    *target = tensor_clone(target, memory);
    for (size_t i = 0; link->axis == 1 && i < tensor_count(target); i++) {
        const int64_t moved = tensor_get_integer(target, i) - (int64_t)front;
        tensor_set_integer(target, i, KARAT_CLAMP(moved, (int64_t)0, last));
    }
}

const shrinker loss_shrinker = {.list = list, .follow = follow};
