#include "conform/faults/kinds.h"

static bool assume_centres(planted *kernel) {
    op_params *params = &kernel->oracle.call.params;
    const bool changes = !params->half_pixel_centers && !params->align_corners;
    params->half_pixel_centers = true;
    return changes;
}

static void read_past_edge(const reference *oracle, element *work) {
    for (size_t k = 2; k < 4; k++) {
        work->at[0][k] = work->at[0][k - 2] + oracle->params.input_channels;
    }
}

static void swap_neighbours(const reference *oracle, element *work) {
    (void)oracle;
    KARAT_SWAP(work->at[0][1], work->at[0][2]);
}

static void cut_fraction(const reference *oracle, element *work) {
    work->scaled.integer =
        variant_of(oracle) != 0 ? work->integer >> 20 : work->integer / (1 << 20);
}

static bool round_ties_otherwise(planted *kernel) {
    karat_requantize *rule = &kernel->oracle.call.params.requantize;
    *rule = *rule == KARAT_REQUANTIZE_SINGLE_ROUNDING ? KARAT_REQUANTIZE_DOUBLE_ROUNDING
                                                      : KARAT_REQUANTIZE_SINGLE_ROUNDING;
    return true;
}

#define RESIZES OP_RESIZE_NEAREST, OP_RESIZE_BILINEAR

static const fault faults[] = {
    {"Ignoring half_pixel_centers", OWN(geometry_faults, RESIZES), ANY, COMMON,
     .plant = ignore_param, .param = "half_pixel_centers"},
    {"Ignoring align_corners", OWN(geometry_faults, RESIZES), ANY, COMMON, .plant = ignore_param,
     .param = "align_corners"},
    {"Sampling at pixel centres unasked", OWN(geometry_faults, RESIZES), ANY, COMMON,
     .plant = assume_centres},
    {"Stepping from row to row of the image by its height", OWN(geometry_faults, RESIZES), ANY,
     PLAIN, .after.locate = step_rows_by_height},
    {"Reading the first batch for every batch", OWN(geometry_faults, RESIZES), ANY, PLAIN,
     .after.locate = read_first_batch},
    {"Blending with the pixel past a row's end", OWN(padding_faults, OP_RESIZE_BILINEAR), ANY,
     COMMON, .after.locate = read_past_edge},
    {"Swapping the neighbours below and to the right", OWN(layout_faults, OP_RESIZE_BILINEAR), ANY,
     PLAIN, .after.locate = swap_neighbours},
    {"Rounding the blend toward zero", OWN(rounding_faults, OP_RESIZE_BILINEAR), FIXED, COMMON,
     .after.scale = cut_fraction},
    {"Rounding the blend down", OWN(rounding_faults, OP_RESIZE_BILINEAR), FIXED, COMMON,
     .variants = {1}, .after.scale = cut_fraction},
    {"Rounding the blend's ties as the other integer rule does",
     OWN(rounding_faults, OP_RESIZE_BILINEAR), FIXED, COMMON, .unless = X_UINT8,
     .plant = round_ties_otherwise},
};

const family_faults resize_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
