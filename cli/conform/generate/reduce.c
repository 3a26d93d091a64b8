/* The cases of sum and mean. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/fit.h"

#define MEAN ONLY(OP_MEAN)

/* clang-format off */
static const form forms[] = {
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, MAIN, .ops = MEAN},
    {"int8", KARAT_INT8, KARAT_INT8, KARAT_INT8, SIDE, .ops = ONLY(OP_SUM)},
    UNIFORM("int16", KARAT_INT16, GLANCE),
    UNIFORM("float16", KARAT_FLOAT16, GLANCE),
    UNIFORM("uint8", KARAT_UINT8, UNLISTED),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    OTHER_RULES(MEAN),
    {0},
};

static const recipe recipes[] = {
    {"image", "layout: over the height and the width, for each batch and channel",
     GLANCE, "abcd", {ABOUT(2), ABOUT(3), ABOUT(4), ABOUT(13)},
     .params = "axes=[1,2] keep_dims=true"},
    {"ties", "rounding: sums of both signs that lie halfway between two outputs",
     GLANCE, "abcd", {ABOUT(2), 2, 2, ABOUT(40)}, "axes=[1,2]", TIES, QUANTIZED, .ops = MEAN},
    {"near_ties", "rounding: ties where the count is no power of two",
     SIDE, "abcd", {ABOUT(2), 2, 3, ABOUT(60)}, "axes=[1,2]", NEAR_TIES, QUANTIZED, .ops = MEAN},
    {"long_runs", "overflow: hundreds of values near the extremes, all of one sign",
     SIDE, "ab", {ABOUT(5), ABOUT(600)}, "axes=[1]", .values = EXTREME},
    {"all_axes", "layout: over everything", MAIN, .shapes = "abc"},
    {"first_axis", "layout: down the columns of a square", MAIN, "cc", .params = "axes=[0]"},
    {"outer_axes", "layout: over two axes that are no neighbours",
     MAIN, "acb", .params = "axes=[-1,0]"},
    {"tail", "tail: a sum whose length is around a multiple of the vector width",
     MAIN, "ba", {TAIL, ABOUT(5)}, "axes=[-1]", .tails = 4},
    {"tail_kept", "tail: outputs around a multiple of the vector width",
     MAIN, "ba", {TAIL}, "axes=[0]", .tails = 2},
    {"special", "special_value: NaN and infinities reach their own sums only",
     MAIN, "cb", .params = "axes=[1]", .values = SPECIAL, .kinds = FLOATS},
    ZERO_POINT_RECIPES(MAIN, "axes=[1]"),
    {"one_scale", "rounding: the output has the input's quantization",
     MAIN, "abcd", {ABOUT(2), 3, 2, ABOUT(30)}, "axes=[1,2]", ONE_SCALE, QUANTIZED, .ops = MEAN},
    {"length257", "index: a sum longer than a byte counts",
     MAIN, "ba", {257, ABOUT(3)}, .params = "axes=[1]"},
    {"length65537", "index: a sum longer than 16 bits count", MAIN, "a", .sizes = {65537}},
    {"length129", "index: a sum longer than a signed byte counts",
     FULL, "ba", {129, ABOUT(3)}, .params = "axes=[1]"},
    {"length32769", "index: a sum longer than 15 bits count", FULL, "a", .sizes = {32769}},
    {"outputs257", "index: more outputs than a byte counts",
     FULL, "ba", {257, ABOUT(2)}, .params = "axes=[0]"},
    {"outputs65537", "index: more outputs than 16 bits count",
     FULL, "ba", {65537, 2}, .params = "axes=[0]"},
    {0},
};
/* clang-format on */

static void draw_axes(draft *made, size_t rank) {
    op_list *axes = &made->call.params.axes;
    axes->count = rng_one_in(&made->source, 6) ? -1 : 0;
    for (size_t axis = 0; axes->count >= 0 && axis < rank; axis++) {
        if (rng_one_in(&made->source, 2) || (axes->count == 0 && axis + 1 == rank)) {
            axes->values[axes->count++] =
                (int32_t)(rng_one_in(&made->source, 3) ? axis - rank : axis);
        }
    }
}

/* Given axes may need more of them than the recipe has. Its last size stays on a reduced one. */
static void widen_to_axes(draft *made, karat_shape *shape) {
    const op_list *axes = &made->call.params.axes;
    int64_t rank = 0;
    int64_t from_end = 0;
    for (int32_t i = 0; i < axes->count; i++) {
        rank = KARAT_MAX(rank, (int64_t)axes->values[i] + 1);
        from_end = KARAT_MAX(from_end, -(int64_t)axes->values[i]);
    }
    const size_t wanted = (size_t)KARAT_MIN(rank + from_end + (rank > 0), (int64_t)KARAT_MAX_RANK);
    const size_t last = shape->rank - 1;
    if (axes->count <= 0 || shape->rank >= wanted || made->request->params.count == 0) {
        return;
    }
    for (size_t i = shape->rank; i < wanted; i++) {
        shape->sizes[i] =
            tensor_count(&made->call.inputs[0]) > LONG_COUNT ? 1 : made->sizes[4 + i % 2];
    }
    shape->rank = wanted;
    const int64_t reduced =
        axes->values[0] < 0 ? axes->values[0] + (int64_t)wanted : axes->values[0];
    if (reduced >= 0 && reduced < (int64_t)wanted) {
        KARAT_SWAP(shape->sizes[last], shape->sizes[reduced]);
    }
}

static void lay_out(draft *made) {
    lay_out_pattern(made);
    karat_shape *shape = &made->call.inputs[0].shape;
    if (made->random && !draft_has_param(made, "axes")) {
        draw_axes(made, shape->rank);
    } else {
        widen_to_axes(made, shape);
    }
}

static void fill(draft *made) {
    karat_tensor *x = &made->call.inputs[0];
    const values kind = made->recipe->values;
    const span reals = draw_span(made, 4);
    fill_span(made, x, reals);
    thin_out(made, x);
    if (kind == EXTREME) {
        fill_levels(made, x, 0, reals);
    }
    for (size_t i = 0; kind == SPECIAL && karat_dtype_is_float(x->dtype) && i < 7; i++) {
        tensor_set(x, tensor_count(x) * i / 8, special_value(x->dtype, (i + made->part) % 7));
    }
    channel_input(made, x);
    if (kind == TIES) {
        snap_scale(x);
    }
    if (kind == TIES || kind == NEAR_TIES) {
        fit_output_at_ratio(made, kind == TIES ? 0.5 : 2.0 / 3);
    } else if (kind == ONE_SCALE && made->form->x == made->form->y) {
        fit_shared_output(made);
    } else {
        fit_output(made);
    }
}

const family reduce_family = {
    forms, recipes, "abc", {ABOUT(3), ABOUT(5), ABOUT(9), 1, ABOUT(2), ABOUT(2)}, lay_out, fill,
};
