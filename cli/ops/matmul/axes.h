/* Which of its last two axes an input of batch_matmul is summed along. */
#ifndef CLI_OPS_MATMUL_AXES_H
#define CLI_OPS_MATMUL_AXES_H

#include "model/op.h"

static inline bool sums_last_axis(const op_call *call, size_t input) {
    return input == 0 ? !call->params.transpose_a : call->params.transpose_b;
}

#endif
