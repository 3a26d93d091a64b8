#ifndef CLI_OPS_LAYOUT_WALK_H
#define CLI_OPS_LAYOUT_WALK_H

#include "model/op.h"

/* Index i of an output axis of transpose, pad or slice is index first + i * step of x's `axis`. */
typedef struct axis_walk {
    size_t axis;
    int64_t first;
    int64_t step;
} axis_walk;

axis_walk resolve_walk(const op_call *call, size_t output_axis);

#endif
