#include "conform/faults/kinds.h"

static bool sum_as_last_axis(planted *kernel) {
    const bool changes = kernel->oracle.params.input_channels != 1;
    kernel->oracle.params.input_channels = 1;
    return changes;
}

/* The offset is taken off one term, which cancels the one that the sum starts from. */
static void start_from_real_zero(const reference *oracle, element *work) {
    work->terms[0][work->count++] = (float)-oracle->params.input_offsets[0];
    combine_terms(oracle, work);
    work->count--;
}

static const fault faults[] = {
    {"Reading `exclusive` the other way round", OWN(geometry_faults, OP_CUMSUM), ANY, COMMON,
     .plant = flip_param, .param = "exclusive"},
    {"Ignoring `reverse`", OWN(geometry_faults, OP_CUMSUM), ANY, COMMON, .plant = ignore_param,
     .param = "reverse"},
    {"Summing as if the axis were the last", OWN(layout_faults, OP_CUMSUM), ANY, PLAIN,
     .plant = sum_as_last_axis},
    {"Starting the sum from a real 0, where TFLite Micro starts from a stored 0,",
     OWN(zero_point_faults, OP_CUMSUM, OP_ADD_N), FIXED, COMMON,
     .after.combine = start_from_real_zero},
};

const family_faults accumulate_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
