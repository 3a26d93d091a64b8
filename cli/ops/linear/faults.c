#include "conform/faults/kinds.h"

static void read_other_channel(const reference *oracle, element *work, bool by_output) {
    size_t channels = oracle->params.input_channels;
    size_t run = run_length(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        if (work->at[0][k] != NOWHERE) {
            size_t channel = by_output ? work->channel % channels : k % run;
            work->at[0][k] += channel - work->at[0][k] % channels;
        }
    }
}

static void ignore_depth_multiplier(const reference *oracle, element *work) {
    read_other_channel(oracle, work, true);
}

static void ignore_groups(const reference *oracle, element *work) {
    read_other_channel(oracle, work, false);
}

static bool multiplies_depth(planted *kernel) {
    return kernel->oracle.params.output_channels > kernel->oracle.params.input_channels;
}

static bool beyond_input_channels(const planted *kernel, size_t index) {
    return index % kernel->oracle.params.output_channels >= kernel->oracle.params.input_channels;
}

static bool has_groups(planted *kernel) {
    return kernel->oracle.params.groups > 1;
}

static const fault faults[] = {
    {"Reading the weights transposed", OWN(layout_faults, OP_FULLY_CONNECTED), ANY, COMMON,
     .plant = flip_param, .param = "transpose_weights"},
    {"Reading the weights with each channel's window together",
     OWN(layout_faults, OP_DEPTHWISE_CONV2D), ANY, COMMON, .variants = {OIHW},
     .after.locate = reorder_axes, .input = 1},
    {"Reading the weights as #", OWN(layout_faults, OP_CONV2D, OP_TRANSPOSE_CONV2D), ANY, COMMON,
     .variants = {OIHW, HWIO, IHWO, HWOI, IOHW}, .words = axis_orders, .after.locate = reorder_axes,
     .input = 1},
    {"Reading the weights as #", CONVOLVES, ANY, PLAIN, .kind = &layout_faults, .variants = {OWHI},
     .words = axis_orders, .after.locate = reorder_axes, .input = 1},
    {"Stepping from row to row of the weights by their height", CONVOLVES, ANY, PLAIN,
     .kind = &geometry_faults, .after.locate = step_rows_by_height, .input = 1},
    {"Ignoring the depth multiplier in choosing the input channel",
     OWN(geometry_faults, OP_DEPTHWISE_CONV2D), ANY, COMMON, .plant = multiplies_depth,
     .after.locate = ignore_depth_multiplier},
    {"Computing only as many channels as the input has", OWN(geometry_faults, OP_DEPTHWISE_CONV2D),
     ANY, PLAIN, .plant = multiplies_depth, .skips = beyond_input_channels},
    {"Reading the first group's channels for every group", CONVOLVES, ANY, COMMON,
     .kind = &geometry_faults, .plant = has_groups, .after.locate = ignore_groups},
};

static const mistake_set exemptions[] = {
    {"Dropping each tap's input channels", OPS(OP_DEPTHWISE_CONV2D)},
    {0},
};

const family_faults linear_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
