#ifndef CLI_OPS_BINARY_COMPARE_H
#define CLI_OPS_BINARY_COMPARE_H

#include "model/op.h"

/* `order` is negative, 0 or positive as a is below, equal to or above b. */
bool comparison_holds(op_id op, int order);

#endif
