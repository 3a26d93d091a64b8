#include "conform/faults/kinds.h"

static bool where_mask_is_false(const planted *kernel, size_t index) {
    element work = located(kernel, index);
    return !(kernel->oracle.values[0][work.at[0][0]] > 0);
}

static bool forget_zero_point(planted *kernel) {
    kernel->oracle.call.output.quantization.zero_point = 0;
    kernel->oracle.call.output.quantization.zero_points = NULL;
    return true;
}

static const fault faults[] = {
    {"Storing nothing where the mask is false", OWN(unwritten_faults, OP_WHERE), ANY, PLAIN,
     .skips = where_mask_is_false},
    {"Writing a stored 0 instead of the zero point", OWN(zero_point_faults, OP_WHERE_ZEROS),
     Y_QUANTIZED, COMMON, .plant = forget_zero_point},
};

const family_faults where_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
