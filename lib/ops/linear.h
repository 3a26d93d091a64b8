/* The part of a prepare that the dense layer and the convolutions share. */
#ifndef KARAT_OPS_LINEAR_H
#define KARAT_OPS_LINEAR_H

#include "backends/backend.h"
#include "backends/portable/linear/call.h"

/* The first step: checks the setup, x and the weights, and puts the tensors in the layer. */
karat_status karat_linear_begin(karat_linear *layer, const karat_tensor *x,
                                const karat_tensor *weights, const karat_tensor *bias,
                                const karat_tensor *y, karat_setup *setup);

/* Once the layer has its sizes and parameters: checks those, y and the bias. */
karat_status karat_linear_check(karat_linear *layer, const karat_shape *y_shape);

/* What a typed prepare asks of a checked layer. */
karat_status karat_linear_check_f32(const karat_linear *layer);
karat_status karat_linear_check_fixed(const karat_linear *layer, karat_dtype dtype,
                                      karat_dtype weights);

/* An untyped prepare's last step, given the planners of its typed ones. */
karat_status karat_linear_prepare(karat_linear *layer, karat_linear_planner *f32,
                                  karat_linear_planner *s4, karat_linear_planner *s8,
                                  karat_linear_planner *s16, karat_setup *setup);

#define KARAT_F32_PLANNER(setup, entry)                                                            \
    KARAT_PICK(karat_setup_isa(setup), linear.entry, karat_plan_linear_f32)
#define KARAT_FIXED_PLANNER(setup, entry)                                                          \
    KARAT_PICK(karat_setup_isa(setup), linear.entry, karat_plan_linear_fixed)

/* The last statements of a prepare, given entries of the backends' tables. */
#define KARAT_PLAN_ANY(f32, s4, s8, s16)                                                           \
    return karat_linear_prepare(&layer, KARAT_F32_PLANNER(setup, f32),                             \
                                KARAT_FIXED_PLANNER(setup, s4), KARAT_FIXED_PLANNER(setup, s8),    \
                                KARAT_FIXED_PLANNER(setup, s16), setup)
#define KARAT_PLAN_F32(entry)                                                                      \
    KARAT_TRY(karat_linear_check_f32(&layer));                                                     \
    return KARAT_F32_PLANNER(setup, entry)(&layer, setup)
#define KARAT_PLAN_FIXED(entry, dtype, weights_dtype)                                              \
    KARAT_TRY(karat_linear_check_fixed(&layer, dtype, weights_dtype));                             \
    return KARAT_FIXED_PLANNER(setup, entry)(&layer, setup)

/* Defines a prepare. `lower` gives a begun layer its sizes and params, and checks it. */
#define KARAT_LINEAR_PREPARE(name, params_type, lower, plan)                                       \
    karat_status name(const params_type *params, const karat_tensor *x,                            \
                      const karat_tensor *weights, const karat_tensor *bias,                       \
                      const karat_tensor *y, karat_setup *setup) {                                 \
        karat_linear layer;                                                                        \
        KARAT_TRY(karat_linear_begin(&layer, x, weights, bias, y, setup));                         \
        KARAT_TRY(lower);                                                                          \
        plan;                                                                                      \
    }

#endif
