#include "ops/rows.h"

static karat_resize_params resize_params(const op_call *call) {
    const op_params *given = &call->params;
    return (karat_resize_params){
        .struct_size = sizeof(karat_resize_params),
        .output_size = {given->output_size[0], given->output_size[1]},
        .requantize = given->requantize,
        .align_corners = given->align_corners,
        .half_pixel_centers = given->half_pixel_centers,
    };
}

static karat_status shape_of_resize(const op_call *call, karat_shape *shape) {
    const karat_resize_params params = resize_params(call);
    return karat_resize_shape(&params, &call->inputs[0].shape, shape);
}

static karat_status prepare_nearest(const op_call *call, karat_setup *setup) {
    const karat_resize_params params = resize_params(call);
    return karat_resize_nearest_prepare(&params, call->inputs, &call->output, setup);
}

static karat_status prepare_bilinear(const op_call *call, karat_setup *setup) {
    const karat_resize_params params = resize_params(call);
    return karat_resize_bilinear_prepare(&params, call->inputs, &call->output, setup);
}

/* clang-format off */

static const op_param output_size = {FIELD(output_size, PARAM_PAIR), .lowest = 1,
    .help = "the output's height and width"};
static const op_param align_corners = {FIELD(align_corners, PARAM_BOOL), .fallback = "false",
    .help = "the first and last pixels of x and the output coincide"};
static const op_param half_pixel_centers = {FIELD(half_pixel_centers, PARAM_BOOL),
    .fallback = "false", .help = "a pixel lies at its centre, not at its corner"};

#define RESIZE(op, text, to_plan)                                                                  \
    ROW(op, text, FAMILY_RESIZE, shape_of_resize, to_plan, 1, "x"),                                \
    .example = IMAGE " -p output_size=[2,6]"

const op_def resize_rows[] = {
    {RESIZE(OP_RESIZE_NEAREST, "resize_nearest", prepare_nearest), .traits = MOVES_DATA,
        .params = {&output_size, &align_corners, &half_pixel_centers},
        .summary = "NHWC x at another size, each pixel copied from the nearest",
        .dtypes = COPIED_PER_TENSOR},
    {RESIZE(OP_RESIZE_BILINEAR, "resize_bilinear", prepare_bilinear),
        .traits = COMPUTES | HAS_FIXED_FORM,
        .params = {&output_size, &align_corners, &half_pixel_centers, &param_requantize},
        .summary = "NHWC x at another size, each pixel blended from the four around it",
        .dtypes = REAL_OR_FIXED},
    {0},
};

/* clang-format on */
