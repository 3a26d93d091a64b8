#include "conform/faults/kinds.h"

static bool transpose_weights(planted *kernel) {
    op_params *params = &kernel->oracle.call.params;
    params->transpose_weights = !params->transpose_weights;
    return true;
}

static void step_taps_by_height(const reference *oracle, element *work) {
    const resolved *params = &oracle->params;
    size_t height = (size_t)params->window[0].size;
    size_t width = (size_t)params->window[1].size;
    size_t step = oracle->call.op->id == OP_DEPTHWISE_CONV2D ? params->output_channels
                                                             : run_length(oracle, work);
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        size_t row = work->at[1][k] / step / width % height;
        work->at[1][k] += row * (height - width) * step;
    }
}

static void read_other_channel(const reference *oracle, element *work, bool by_output) {
    size_t channels = oracle->params.input_channels;
    locate_terms(oracle, work);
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
    {"Reading the weights transposed", EVERY_OP, ANY, COMMON,
     OWN(layout_faults, OP_FULLY_CONNECTED), .plant = transpose_weights},
    {"Reading the weights with each channel's window together", EVERY_OP, ANY, COMMON,
     OWN(layout_faults, OP_DEPTHWISE_CONV2D), .variants = {OIHW}, .steps.locate = reorder_weights},
    {"Reading the weights as #", EVERY_OP, ANY, COMMON,
     OWN(layout_faults, OP_CONV2D, OP_TRANSPOSE_CONV2D), .variants = {OIHW, HWIO, IHWO, HWOI, IOHW},
     .words = axis_orders, .steps.locate = reorder_weights},
    {"Reading the weights as #", CONVOLVES, ANY, PLAIN, .kind = &layout_faults, .variants = {OWHI},
     .words = axis_orders, .steps.locate = reorder_weights},
    {"Stepping from row to row of the weights by their height", CONVOLVES, ANY, PLAIN,
     .kind = &geometry_faults, .steps.locate = step_taps_by_height},
    {"Ignoring the depth multiplier in choosing the input channel", EVERY_OP, ANY, COMMON,
     OWN(geometry_faults, OP_DEPTHWISE_CONV2D), .plant = multiplies_depth,
     .steps.locate = ignore_depth_multiplier},
    {"Computing only as many channels as the input has", EVERY_OP, ANY, PLAIN,
     OWN(geometry_faults, OP_DEPTHWISE_CONV2D), .plant = multiplies_depth,
     .skips = beyond_input_channels},
    {"Reading the first group's channels for every group", CONVOLVES, ANY, COMMON,
     .kind = &geometry_faults, .plant = has_groups, .steps.locate = ignore_groups},
};

static const exemption exemptions[] = {
    {OP_DEPTHWISE_CONV2D, "Dropping each tap's input channels"},
    {0},
};

const family_faults linear_family_faults = {faults, COUNT_OF(faults), .exemptions = exemptions};
