/* The steps of a softmax, for its definition and its faults. */
#ifndef CLI_OPS_SOFTMAX_TERMS_H
#define CLI_OPS_SOFTMAX_TERMS_H

#include "oracle/definition.h"

/* Sums the row's exponentials, once there is a pivot. */
reference_step softmax_sum;

float softmax_input(const reference *oracle, const element *work);
double softmax_exponent(const reference *oracle, float value, float pivot);

/* Q0.31. */
int32_t fixed_exponential(const resolved *params, float value, float pivot);

/* In 256ths. `sum` is Q12.19. */
int64_t fixed_share(int32_t exponential, int64_t sum);

#endif
