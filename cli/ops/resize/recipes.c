/* The cases of the resizes. */
#include "ops/recipes.h"

enum { IMAGES, IN_CHANNELS, HEIGHT_RATIO, WIDTH_RATIO, IN_HEIGHT, IN_WIDTH };
enum { UP_UNEVENLY, UP_WHOLE, DOWN, SAME, TO_ONE, FROM_ONE };

/* clang-format off */
#define RATIO(side)                                                                                \
    {side "_ratio", .kinds = {side " up by a fraction", side " up by a whole factor",              \
                              side " down", side " unchanged", side " to 1", side " from 1"}}

static const feature features[MOST_OWN_FEATURES] = {
    [IMAGES] = {"batches", .sizes = one_or_more},
    [IN_CHANNELS] = {"in_channels", .sizes = remainders},
    [HEIGHT_RATIO] = RATIO("height"),
    [WIDTH_RATIO] = RATIO("width"),
    [IN_HEIGHT] = {"height", one_or_more, .uncrossed = true},
    [IN_WIDTH] = {"width", one_or_more, .uncrossed = true},
};

static const recipe recipes[] = {
    {"ties", "rounding: blends of both signs that lie halfway between two outputs",
     TIES, FOR_QUANTIZED, "height=3 width=4 output_size=[6,8]", .ops = "resize_bilinear"},
    {"long_ratio", "geometry: a ratio that float32 and ten bits each round in their own way",
     .params = "height=2 width=2 in_channels=1 output_size=[3,82]"},
    {"special", "special_value: NaN, infinities, zeros and subnormals are copied as they are",
     SPECIAL, FOR_FLOATS, "height=2 width=3", .ops = "resize_nearest"},
    {"tail_channels", "tail: channels around a multiple of the vector width",
     .params = "height=1 width=2 output_size=[1,3]", .each = "in_channels=67,31,64,33"},
    {"columns", "index: more columns than 8 or 16 bits count",
     .params = "height=1 in_channels=1", .each = "width=65537,257"},
    {0},
};
/* clang-format on */

static size_t output_side(draft *made, size_t ratio, size_t input) {
    switch (ratio) {
    case UP_UNEVENLY:
        return input + draw_size(made, 1, KARAT_CLAMP(input - 1, (size_t)1, (size_t)6));
    case DOWN:
        return draw_size(made, 2, KARAT_MAX(input - 1, (size_t)2));
    case SAME:
        return input;
    case TO_ONE:
        return 1;
    default:
        return input * draw_size(made, 2, 3);
    }
}

static void lay_out(draft *made) {
    karat_shape x = {4, {made->chosen[IMAGES], 0, 0, made->chosen[IN_CHANNELS]}};
    for (size_t axis = 0; axis < 2; axis++) {
        const size_t ratio = made->chosen[HEIGHT_RATIO + axis];
        const size_t held = made->chosen[IN_HEIGHT + axis];
        const size_t input = held != 0           ? held
                             : ratio == FROM_ONE ? 1
                             : ratio == DOWN     ? draw_size(made, 3, 7)
                                                 : draw_size(made, 2, 4);
        x.sizes[1 + axis] = input;
        if (!draft_holds(made, "output_size")) {
            made->call.params.output_size[axis] =
                (int32_t)output_side(made, held == 1 ? SAME : ratio, input);
        }
    }
    made->call.inputs[0] = (karat_tensor){.dtype = made->signature->x, .shape = x};
    made->call.input_count = 1;
}

static void measure(const op_call *call, int64_t *values) {
    const size_t *x = call->inputs[0].shape.sizes;
    values[IMAGES] = (int64_t)x[0];
    values[IN_CHANNELS] = (int64_t)x[3];
    for (size_t axis = 0; axis < 2; axis++) {
        const int64_t input = (int64_t)x[1 + axis];
        const int64_t output = call->params.output_size[axis];
        values[IN_HEIGHT + axis] = input;
        values[HEIGHT_RATIO + axis] = input == output       ? SAME
                                      : input == 1          ? FROM_ONE
                                      : output == 1         ? TO_ONE
                                      : output < input      ? DOWN
                                      : output % input == 0 ? UP_WHOLE
                                                            : UP_UNEVENLY;
    }
}

static const generator resizes = {
    .recipes = {recipes},
    .features = {features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill_copied,
    .keeps_quantization = true,
};

const op_generator resize_generators[] = {
    {OP_RESIZE_NEAREST, &resizes, FEW_SIGNATURES " int8_single_rounding", "float32 int8 int16"},
    {OP_RESIZE_BILINEAR, &resizes, FEW_SIGNATURES " int8_single_rounding", "float32 int8"},
    {0},
};
