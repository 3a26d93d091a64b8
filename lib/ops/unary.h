/* The real form of a simple unary op, which leaky_relu shares. */
#ifndef KARAT_OPS_UNARY_H
#define KARAT_OPS_UNARY_H

#include "backends/portable/map/real.h"
#include "ops/forms.h"

karat_status karat_prepare_real_unary(const karat_real_params *real, const karat_signature *call,
                                      karat_setup *setup);

#endif
