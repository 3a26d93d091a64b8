/* The part of a prepare that the dense layer and the convolutions share. */
#ifndef KARAT_OPS_LINEAR_H
#define KARAT_OPS_LINEAR_H

#include "backends/backend.h"
#include "backends/portable/linear/call.h"

/* The first step, for a layer that has its tensors: checks the setup, x and the weights. */
karat_status karat_linear_begin(const karat_linear *layer, karat_setup *setup);

/* Once the layer has its sizes and parameters: checks those, y and the bias. */
karat_status karat_linear_check(karat_linear *layer, const karat_shape *y_shape);

/* What a typed prepare asks of a checked layer. */
karat_status karat_linear_check_f32(const karat_linear *layer);
karat_status karat_linear_check_fixed(const karat_linear *layer, karat_linear_dtypes dtypes);

/* An untyped prepare's last step, given the planners of its typed ones. */
karat_status karat_linear_plan_any(karat_linear *layer, karat_linear_planner *const *typed,
                                   karat_setup *setup);

/* These two take a constant kind and dtypes, so that firmware links no other planner. */
KARAT_INLINE karat_linear_planner *karat_linear_planner_for(int kind, karat_linear_dtypes dtypes,
                                                            karat_isa isa) {
    karat_linear_planner *const fixed =
        dtypes == KARAT_LINEAR_S8 ? karat_plan_linear_s8 : karat_plan_linear_fixed;
    return KARAT_PICK(isa, linear[kind][dtypes],
                      dtypes == KARAT_LINEAR_F32 ? karat_plan_linear_f32 : fixed);
}

KARAT_INLINE karat_status karat_linear_plan(karat_linear *layer, int kind,
                                            karat_linear_dtypes dtypes, karat_setup *setup) {
    const karat_isa isa = karat_setup_isa(setup);
    if (dtypes == KARAT_LINEAR_ANY_DTYPES) {
        karat_linear_planner *const typed[] = {
            karat_linear_planner_for(kind, KARAT_LINEAR_F32, isa),
            karat_linear_planner_for(kind, KARAT_LINEAR_S4, isa),
            karat_linear_planner_for(kind, KARAT_LINEAR_S8, isa),
            karat_linear_planner_for(kind, KARAT_LINEAR_S16, isa),
        };
        return karat_linear_plan_any(layer, typed, setup);
    }
    KARAT_TRY(dtypes == KARAT_LINEAR_F32 ? karat_linear_check_f32(layer)
                                         : karat_linear_check_fixed(layer, dtypes));
    return karat_linear_planner_for(kind, dtypes, isa)(layer, setup);
}

/* Defines a prepare. The file's `lower` gives the layer its sizes and params, and checks it. */
#define KARAT_LINEAR_PREPARE(name, params_type, layer_kind, dtypes)                                \
    karat_status name(const params_type *params, const karat_tensor *x,                            \
                      const karat_tensor *weights, const karat_tensor *bias,                       \
                      const karat_tensor *y, karat_setup *setup) {                                 \
        karat_linear layer = {                                                                     \
            {.kind = (layer_kind)}, .x = x, .weights = weights, .bias = bias, .y = y};             \
        const karat_status status = lower(params, &layer, setup);                                  \
        return status == KARAT_OK ? karat_linear_plan(&layer, layer_kind, dtypes, setup) : status; \
    }

#endif
