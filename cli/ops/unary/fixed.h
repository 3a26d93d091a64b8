/* The fixed forms of the one-input functions that are more than a rescaling (docs/rounding.md). */
#ifndef CLI_OPS_UNARY_FIXED_H
#define CLI_OPS_UNARY_FIXED_H

#include "oracle/definition.h"

typedef struct fixed_function {
    /* Whether it is defined for the call's dtypes and quantization. */
    bool (*takes)(const op_call *call);
    void (*resolve)(const op_call *call, pool *memory, resolved *result);

    /* From x's distance to its zero point, to the output's before the clamp. */
    int64_t (*apply)(const reference *oracle, int64_t x);

    void (*list)(field_list *list); /* may be NULL */
} fixed_function;

extern const fixed_function fixed_logistic, fixed_rsqrt, fixed_elu, fixed_hard_swish;

/* In Q0.15, of an argument in 12288ths: the int16 forms, and an LSTM's gates. */
int32_t sigmoid_q15(int64_t argument);
int32_t tanh_q15(int64_t argument);

#endif
