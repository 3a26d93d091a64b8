#include "conform/faults/kinds.h"

#include <math.h>

static void leave_out_root(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->real *= work->real;
}

static void leave_out_floor(const reference *oracle, element *work) {
    work->scaled.real = work->terms[0][work->index % oracle->params.depth] / sqrt(work->real);
}

static void wrap_squares(const reference *oracle, element *work) {
    combine_terms(oracle, work);
    work->integer &= 0xffff;
}

static bool ignore_zero_point(planted *kernel) {
    kernel->oracle.params.input_offsets[0] = 0;
    return true;
}

static void leave_out_count(const reference *oracle, element *work) {
    locate_terms(oracle, work);
    work->divisor = 1;
}

static const fault faults[] = {
    {"Leaving out the square root", EVERY_OP, REAL, PLAIN,
     OWN(unexplained_faults, OP_L2_NORMALIZE, OP_L2_POOL2D), .unscored = NEVER_SCORED,
     .steps.combine = leave_out_root},
    {"Dividing by a length below 1e-6", EVERY_OP, REAL | X_FLOAT, COMMON,
     OWN(special_value_faults, OP_L2_NORMALIZE), .steps.scale = leave_out_floor},
    {"Adding up the squares in 16 bits", EVERY_OP, FIXED, PLAIN,
     OWN(overflow_faults, OP_L2_NORMALIZE), .steps.combine = wrap_squares},
    {"Ignoring the input's zero point", EVERY_OP, FIXED, COMMON,
     OWN(zero_point_faults, OP_L2_NORMALIZE), .plant = ignore_zero_point},
    {"Not dividing by the window's size", EVERY_OP, ANY, COMMON, OWN(geometry_faults, OP_L2_POOL2D),
     .steps.locate = leave_out_count},
};

static const exemption exemptions[] = {
    {OP_L2_POOL2D, "Ignoring the activation's lower"},
    {0},
};

const family_faults norm_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
