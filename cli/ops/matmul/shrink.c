#include "conform/shrink/cut.h"

static void list(listing *found) {
    const op_call *call = found->call;
    const size_t rank = call->output.shape.rank;
    const size_t a_sum = call->inputs[0].shape.rank - 1 - (size_t)call->params.transpose_a;
    const size_t a_rows = call->inputs[0].shape.rank - 2 + (size_t)call->params.transpose_a;
    const size_t b_sum = call->inputs[1].shape.rank - 2 + (size_t)call->params.transpose_b;
    const size_t b_columns = call->inputs[1].shape.rank - 1 - (size_t)call->params.transpose_b;
    list_broadcast(found, rank - 2);
    link_repeats(add_input_axis(found, 0, a_rows), THE_OUTPUT, rank - 2, 1);
    link_repeats(add_input_axis(found, 1, b_columns), THE_OUTPUT, rank - 1, 1);
    link_repeats(add_input_axis(found, 0, a_sum), 1, b_sum, 1);
}

const shrinker matmul_shrinker = {.list = list};
