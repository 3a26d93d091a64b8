#ifndef KARAT_OPS_THROUGH_FLOAT_H
#define KARAT_OPS_THROUGH_FLOAT_H

#include "core/planner.h"

/*
 * karat_plan_copy for the real form of an op whose inputs are alike. The request names its float32
 * kernel, and `other` is the one for any dtypes: see backends/portable/through_float.h.
 */
karat_status karat_plan_real(karat_setup *setup, karat_request *request, karat_named_kernel other,
                             const void *constants);

#endif
