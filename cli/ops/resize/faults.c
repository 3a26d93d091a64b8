#include "conform/faults/kinds.h"
#include "oracle/definition.h"

static bool ignore_centres(planted *kernel) {
    const bool changes = kernel->oracle.call.params.half_pixel_centers;
    kernel->oracle.call.params.half_pixel_centers = false;
    return changes;
}

static bool ignore_corners(planted *kernel) {
    const bool changes = kernel->oracle.call.params.align_corners;
    kernel->oracle.call.params.align_corners = false;
    return changes;
}

static bool assume_centres(planted *kernel) {
    op_params *params = &kernel->oracle.call.params;
    const bool changes = !params->half_pixel_centers && !params->align_corners;
    params->half_pixel_centers = true;
    return changes;
}

/* Every term's place is split into its image, row, column and channel, and put together wrongly. */
static void step_rows_by_height(const reference *oracle, element *work) {
    const size_t height = (size_t)oracle->params.window[0].input;
    const size_t width = (size_t)oracle->params.window[1].input;
    const size_t channels = oracle->params.input_channels;
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        const size_t row = work->at[0][k] / channels / width % height;
        work->at[0][k] += row * (height - width) * channels;
    }
}

static void read_first_image(const reference *oracle, element *work) {
    locate_terms(oracle, work);
    for (size_t k = 0; k < work->count; k++) {
        work->at[0][k] %= oracle->counts[0] / oracle->params.batches;
    }
}

static void read_past_edge(const reference *oracle, element *work) {
    locate_terms(oracle, work);
    for (size_t k = 2; k < 4; k++) {
        work->at[0][k] = work->at[0][k - 2] + oracle->params.input_channels;
    }
}

static void swap_neighbours(const reference *oracle, element *work) {
    locate_terms(oracle, work);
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
    {"Ignoring half_pixel_centers", EVERY_OP, ANY, COMMON, OWN(geometry_faults, RESIZES),
     .plant = ignore_centres},
    {"Ignoring align_corners", EVERY_OP, ANY, COMMON, OWN(geometry_faults, RESIZES),
     .plant = ignore_corners},
    {"Sampling at pixel centres unasked", EVERY_OP, ANY, COMMON, OWN(geometry_faults, RESIZES),
     .plant = assume_centres},
    {"Stepping from row to row of the image by its height", EVERY_OP, ANY, PLAIN,
     OWN(geometry_faults, RESIZES), .steps.locate = step_rows_by_height},
    {"Reading the first batch for every batch", EVERY_OP, ANY, PLAIN, OWN(geometry_faults, RESIZES),
     .steps.locate = read_first_image},
    {"Blending with the pixel past a row's end", EVERY_OP, ANY, COMMON,
     OWN(padding_faults, OP_RESIZE_BILINEAR), .steps.locate = read_past_edge},
    {"Swapping the neighbours below and to the right", EVERY_OP, ANY, PLAIN,
     OWN(layout_faults, OP_RESIZE_BILINEAR), .steps.locate = swap_neighbours},
    {"Rounding the blend toward zero", EVERY_OP, FIXED, COMMON,
     OWN(rounding_faults, OP_RESIZE_BILINEAR), .steps.scale = cut_fraction},
    {"Rounding the blend down", EVERY_OP, FIXED, COMMON, OWN(rounding_faults, OP_RESIZE_BILINEAR),
     .variants = {1}, .steps.scale = cut_fraction},
    {"Rounding the blend's ties as the other integer rule does", EVERY_OP, FIXED, COMMON,
     OWN(rounding_faults, OP_RESIZE_BILINEAR), .unless = X_UINT8, .plant = round_ties_otherwise},
};

const family_faults resize_family_faults = {faults, COUNT_OF(faults), .exemptions = NULL};
