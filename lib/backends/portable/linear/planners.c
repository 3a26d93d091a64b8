#include "backends/portable/linear/planners.h"
#include "backends/portable/linear/portable.h"
#include "backends/vector/linear/vector.h"

KARAT_INLINE karat_status plan(const karat_linear *layer, karat_setup *setup,
                               karat_linear_planner *portable) {
    karat_status status = KARAT_OK;
    if ((KARAT_HAVE_X86 || KARAT_HAVE_NEON) && karat_vector_plan_linear(layer, setup, &status)) {
        return status;
    }
    return portable(layer, setup);
}

karat_status karat_plan_linear_f32(const karat_linear *layer, karat_setup *setup) {
    return plan(layer, setup, karat_portable_plan_f32);
}

karat_status karat_plan_linear_real(const karat_linear *layer, karat_setup *setup) {
    return plan(layer, setup, karat_portable_plan_real);
}

karat_status karat_plan_linear_fixed(const karat_linear *layer, karat_setup *setup) {
    return plan(layer, setup, karat_portable_plan_fixed);
}
