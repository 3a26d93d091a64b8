/* The part of a prepare that the dense layer and the convolutions share. */
#ifndef KARAT_OPS_LINEAR_H
#define KARAT_OPS_LINEAR_H

#include "backends/armv7em/linear/linear.h"
#include "backends/portable/linear/planners.h"

/* A constant, so that firmware links the one planner and not the other. */
#if KARAT_HAVE_ARMV7EM
#define KARAT_ARMV7EM_OR(armv7em, other) (armv7em)
#else
#define KARAT_ARMV7EM_OR(armv7em, other) (other)
#endif

/* An op's planners for the layers that its typed prepares take. */
typedef struct karat_typed_planners {
    karat_linear_planner *f32;
    karat_linear_planner *s8;
    karat_linear_planner *s16;
} karat_typed_planners;

/* The first step: checks the setup, x and the weights, and puts the tensors in the layer. */
karat_status karat_linear_begin(karat_linear *layer, const karat_tensor *x,
                                const karat_tensor *weights, const karat_tensor *bias,
                                const karat_tensor *y, karat_setup *setup);

/* Once the layer has its sizes and parameters: checks those, y and the bias. */
karat_status karat_linear_check(karat_linear *layer, const karat_shape *y_shape);

/* The last step: checks the dtypes and scales of a checked layer, and plans it. */
karat_status karat_linear_prepare(karat_linear *layer, const karat_typed_planners *planners,
                                  karat_setup *setup);
karat_status karat_linear_prepare_f32(const karat_linear *layer, karat_linear_planner *planner,
                                      karat_setup *setup);
karat_status karat_linear_prepare_fixed(const karat_linear *layer, karat_dtype dtype,
                                        karat_linear_planner *planner, karat_setup *setup);

#endif
