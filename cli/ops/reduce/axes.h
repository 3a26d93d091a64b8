/* What the definition of the sums shares with that of the extrema. */
#ifndef CLI_OPS_REDUCE_AXES_H
#define CLI_OPS_REDUCE_AXES_H

#include "oracle/definition.h"

/* Sets `reduced` and `depth`, from the param axes or, in an op that GIVES_INDICES, axis. */
karat_status measure_reduction(const op_call *call, resolved *result);

karat_status reduced_shape(const op_call *call, karat_shape *result);
reference_step locate_reduction;
void list_reduction(field_list *list);

#endif
