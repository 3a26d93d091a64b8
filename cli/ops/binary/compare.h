#ifndef CLI_OPS_BINARY_COMPARE_H
#define CLI_OPS_BINARY_COMPARE_H

#include "model/op.h"

/* `order` is negative, 0 or positive as a is below, equal to or above b. */
static inline bool comparison_holds(op_id op, int order) {
    switch (op) {
    case OP_EQUAL:
        return order == 0;
    case OP_NOT_EQUAL:
        return order != 0;
    case OP_LESS:
        return order < 0;
    case OP_LESS_EQUAL:
        return order <= 0;
    case OP_GREATER:
        return order > 0;
    default:
        return order >= 0;
    }
}

#endif
