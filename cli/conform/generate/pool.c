/* The cases of the pools. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/fit.h"
#include "conform/generate/linear.h"
#include <math.h>

#define AVERAGE ONLY(OP_AVG_POOL2D)

/* clang-format off */
static const form forms[] = {
    UNIFORM("int8", KARAT_INT8, MAIN),
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    UNIFORM("int16", KARAT_INT16, SIDE),
    UNIFORM("uint8", KARAT_UINT8, GLANCE),
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    INT8_RULE("int8_dequantize", KARAT_REQUANTIZE_DEQUANTIZE, GLANCE, AVERAGE),
    {"int8_to_float32", KARAT_INT8, KARAT_INT8, KARAT_FLOAT32, UNLISTED, .traits = EXOTIC},
    {0},
};

static const recipe recipes[] = {
    {"stride2_same_even",
     "padding: it is left out, and stride 2 on even sizes puts the odd cell last", GLANCE,
     .sizes = {[BATCH] = ABOUT(2)}, .params = "window=3 stride=2 padding=same"},
    {"ties", "rounding: sums of both signs that lie halfway between two averages",
     GLANCE, .params = "window=2 stride=2", .values = TIES, .kinds = QUANTIZED, .ops = AVERAGE},
    {"negative", "padding: every value is below 0, so that a 0 from the padding or the start shows",
     SIDE, .params = "window=[3,2] padding=same", .values = HIGH_ZERO},
    {"long_runs", "overflow: a window of hundreds of values near the extremes",
     SIDE,
     .sizes = {[HEIGHT] = 1, [WIDTH] = ABOUT(2), [IN] = ABOUT(7),
               [TALL] = ABOUT(17), [WIDE] = ABOUT(19)},
     .values = EXTREME},
    {"unequal_strides", "geometry: no two sizes alike, and cells left over",
     MAIN, .params = "window=[2,3] stride=[3,2]", .slack = 1},
    {"unequal_padding", "padding: a different number of cells on each side",
     MAIN, .params = "window=[3,4] padding=[2,0,1,3]", .values = LOW_ZERO},
    {"stride2_same_odd", "padding: stride 2 on odd sizes pads both sides",
     MAIN, .params = "window=[3,5] stride=2 padding=same", .slack = 1},
    {"tail_channels", "tail: channels around a multiple of the vector width",
     MAIN, .sizes = {[HEIGHT] = 1, [WIDTH] = 3, [IN] = TAIL}, .tails = 4},
    ACTIVATION_RECIPES,
    {"global", "geometry: one window over the whole image",
     MAIN,
     .sizes = {[BATCH] = ABOUT(2), [HEIGHT] = 1, [WIDTH] = 1, [IN] = ABOUT(9),
               [TALL] = ABOUT(5), [WIDE] = ABOUT(3)}},
    {"1xn", "geometry: a 1xN window with strides and padding",
     MAIN, .params = "window=[1,4] stride=[2,3] padding=same"},
    {"special", "special_value: NaN, infinities and zeros of both signs",
     MAIN, .params = "window=[1,2] stride=[1,2]", .values = SPECIAL, .kinds = FLOATS},
    {"width257", "index: an image 257 wide",
     MAIN, .sizes = {1, 1, 257, ABOUT(2), 1, 1, ABOUT(2)}},
    {"channels257", "index: 257 channels", MAIN, .sizes = {1, 1, ABOUT(2), 257}},
    {"width65537", "index: an image 65,537 wide", MAIN, .sizes = {1, 1, 65537, 1, 1, 1, 2}},
    {"nx1", "geometry: an Nx1 window with strides and padding",
     MAIN, .params = "window=[4,1] stride=[3,2] padding=same"},
    {"1x1", "geometry: a 1x1 window with strides",
     MAIN, .params = "window=1 stride=[1,2] padding=same"},
    {"large_window", "padding: a window larger than the image hangs over both sides",
     MAIN, .sizes = {[HEIGHT] = 3, [WIDTH] = 5}, .params = "window=[4,7] padding=same"},
    {"ties_of_six", "rounding: ties where the count is no power of two",
     MAIN, .params = "window=[2,3] padding=same", .values = TIES, .kinds = QUANTIZED,
     .ops = AVERAGE},
    {"tail_width", "tail: a width that no tile divides",
     FULL, .sizes = {[HEIGHT] = ABOUT(2), [WIDTH] = TAIL}, .tails = 6},
    {"height257", "index: an image 257 high",
     FULL, .sizes = {1, 257, 1, ABOUT(2)}, .params = "padding=same"},
    {"window257", "index: a window 257 wide",
     FULL, .sizes = {1, 1, ABOUT(2), ABOUT(3), 1, 1, 257}, .values = EXTREME},
    {"channels32769", "index: 32,769 channels",
     FULL, .sizes = {1, 1, 1, 32769, 1, 1, ABOUT(2)}, .kinds = QUANTIZED},
    {"channels65537", "index: 65,537 channels",
     FULL, .sizes = {1, 1, 1, 65537, 1, 1, ABOUT(2)}, .kinds = QUANTIZED},
    {0},
};
/* clang-format on */

static void lay_out(draft *made) {
    op_params *params = &made->call.params;
    karat_shape x = {4, {made->sizes[BATCH], 0, 0, made->sizes[IN]}};
    for (size_t axis = 0; axis < 2; axis++) {
        if (!draft_has_param(made, "window")) {
            /* No window may lie in the padding alone. */
            const int32_t *cells = &params->padding.cells[2 * axis];
            const int32_t least = KARAT_MIN(KARAT_MAX(cells[0], cells[1]), INT32_MAX - 1) + 1;
            params->window[axis] = KARAT_MAX((int32_t)made->sizes[TALL + axis], least);
        }
        x.sizes[1 + axis] =
            image_extent(made, axis, made->sizes[HEIGHT + axis], (size_t)params->window[axis]);
    }
    made->call.inputs[0] = (karat_tensor){.dtype = made->form->x, .shape = x};
    made->call.input_count = 1;
}

/* Pooling draws values together, so each channel keeps to a part of the range. */
static void fill_channels(draft *made, karat_tensor *x, span reals) {
    const size_t channels = x->shape.sizes[3];
    const double width = reals.high - reals.low;
    for (size_t i = 0, count = tensor_count(x); i < count; i++) {
        const double start = reals.low + 0.6 * width * fmod((double)(i % channels) * 0.49, 1);
        set_real(x, i, short_decimal(start + draw_between(made, 0, 0.4 * width)));
    }
}

/* An output reaches an end of the range only if its whole window does. */
static void hold_at_ends(karat_tensor *x) {
    const size_t channels = x->shape.sizes[3];
    for (size_t i = 0; karat_tensor_is_quantized(x) && i < tensor_count(x); i++) {
        if (i % channels < 2 && channels > 2) {
            set_real(x, i, i % channels == 0 ? INFINITY : -INFINITY);
        }
    }
}

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    span reals = draw_span(made, 4);
    if (made->call.params.activation != KARAT_ACTIVATION_NONE && made->recipe->values == SPREAD) {
        /* Even the maxima of some channels stay below the activation's lower end. */
        const bool centred = made->call.params.activation == KARAT_ACTIVATION_RELU_N1_TO_1;
        reals.low = (centred && made->call.op->id == OP_MAX_POOL2D ? -1.7 : -0.9) * reals.high;
    }
    fill_span(made, x, reals);
    if (made->recipe->values == EXTREME) {
        fill_levels(made, x, 3, reals);
        hold_at_ends(x);
    } else if (x->shape.sizes[3] > 2 && made->recipe->values != TIES) {
        fill_channels(made, x, reals);
    }
    if (made->recipe->values == SPECIAL && karat_dtype_is_float(x->dtype)) {
        /* Two in a row fill a window; the large ones are left out, whose sum may overflow. */
        for (size_t i = 0, count = tensor_count(x); i < count / 2; i++) {
            const size_t turn = i < count / 4 ? i % x->shape.sizes[3] : rng_below(&made->source, 7);
            tensor_set(x, i, special_value(x->dtype, (turn + made->part) % 7));
        }
    }
    if (tensor_count(x) > 4 * LONG_COUNT) {
        coarsen(x);
    }
    if (made->form->y == made->form->x) {
        fit_shared_output(made);
    } else {
        fit_output(made);
    }
}

const family pool_family = {
    forms,
    recipes,
    .sizes = {1, ABOUT(3), ABOUT(4), ABOUT(5), 1, ABOUT(2), ABOUT(2)},
    .lay_out = lay_out,
    .fill = fill,
};
