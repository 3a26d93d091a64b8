#include "conform/faults/kinds.h"

#include <math.h>

static void leave_out_root(const reference *oracle, element *work) {
    (void)oracle;
    work->real *= work->real;
}

static void leave_out_floor(const reference *oracle, element *work) {
    work->scaled.real = work->terms[0][work->index % oracle->params.depth] / sqrt(work->real);
}

static const fault faults[] = {
    {"Leaving out the square root", OWN(unexplained_faults, OP_L2_NORMALIZE, OP_L2_POOL2D), REAL,
     PLAIN, .unscored = NEVER_SCORED, .after.combine = leave_out_root},
    {"Dividing by a length below 1e-6", OWN(special_value_faults, OP_L2_NORMALIZE), REAL | X_FLOAT,
     COMMON, .after.scale = leave_out_floor},
    {"Adding up the squares in 16 bits", OWN(overflow_faults, OP_L2_NORMALIZE), FIXED, PLAIN,
     .variants = {16}, .after.combine = wrap_unsigned_sum},
    {"Ignoring the input's zero point", OWN(zero_point_faults, OP_L2_NORMALIZE), FIXED, COMMON,
     .plant = ignore_offset},
    {"Not dividing by the window's size", OWN(geometry_faults, OP_L2_POOL2D), ANY, COMMON,
     .after.locate = skip_division},
};

static const mistake_set exemptions[] = {
    {"Ignoring the activation's lower", OPS(OP_L2_POOL2D)},
    {0},
};

const family_faults norm_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
