/* The steps of a softmax, for its definition and its faults. */
#ifndef CLI_OPS_SOFTMAX_TERMS_H
#define CLI_OPS_SOFTMAX_TERMS_H

#include "oracle/definition.h"

/* Sums the row's exponentials, once there is a pivot. */
reference_step softmax_sum;

float softmax_input(const reference *oracle, const element *work);
double softmax_exponent(const reference *oracle, float value, float pivot);

#endif
