/* Why an op on plain integers gives a result that looks wrong. */
#ifndef CLI_CONFORM_INTEGER_HINT_H
#define CLI_CONFORM_INTEGER_HINT_H

#include "model/case.h"

/* A sentence if the output lost something by taking its input's plain integer dtype, or NULL. */
const char *integer_hint(const op_call *call, const karat_tensor *output, pool *memory);

#endif
