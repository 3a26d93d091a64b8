#include "kernels/linear/planners.h"
#include "kernels/linear/portable.h"

karat_status karat_plan_linear_f32(const karat_linear *layer, karat_setup *setup) {
    return karat_portable_plan_f32(layer, setup);
}

karat_status karat_plan_linear_real(const karat_linear *layer, karat_setup *setup) {
    return karat_portable_plan_real(layer, setup);
}

karat_status karat_plan_linear_fixed(const karat_linear *layer, karat_setup *setup) {
    return karat_portable_plan_fixed(layer, setup);
}
