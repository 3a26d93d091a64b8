/* The cases of the ops that move stored values. */
#include "conform/generate/common.h"
#include "conform/generate/draft.h"
#include "conform/generate/values.h"
#include <string.h>

#define SHUFFLE ONLY(OP_CHANNEL_SHUFFLE)
#define RESHAPE ONLY(OP_RESHAPE)
#define TRANSPOSE ONLY(OP_TRANSPOSE)
#define PAD ONLY(OP_PAD)
#define SLICE ONLY(OP_SLICE)
#define CONCAT ONLY(OP_CONCAT)

/* The number of a shuffle's groups, or of a concat's inputs, follows the sizes of six axes. */
enum { PIECES = KARAT_MAX_RANK };

/* clang-format off */
static const form forms[] = {
    UNIFORM("float32", KARAT_FLOAT32, MAIN),
    UNIFORM("int8", KARAT_INT8, SIDE),
    UNIFORM("int16", KARAT_INT16, GLANCE),
    UNIFORM("int64", KARAT_INT64, GLANCE),
    UNIFORM("float16", KARAT_FLOAT16, UNLISTED),
    UNIFORM("bfloat16", KARAT_BFLOAT16, UNLISTED),
    UNIFORM("uint8", KARAT_UINT8, UNLISTED),
    UNIFORM("int32", KARAT_INT32, UNLISTED),
    UNIFORM("bool", KARAT_BOOL, UNLISTED),
    {0},
};

static const recipe recipes[] = {
    {"rank4", "layout: four axes, no two sizes alike", GLANCE, .shapes = "abcd"},
    {"last_axis", "layout: channels last", SIDE, .params = "axis=-1", .ops = SHUFFLE | CONCAT},
    {"first_axis", "layout: along the first axis",
     MAIN, .params = "axis=0", .ops = SHUFFLE | CONCAT},
    {"any_axis", "layout: the groups divide every axis, so that the wrong one does not crash",
     SIDE, "abcd", {ABOUT(1), 2, 6, 6, [PIECES] = 3}, .ops = SHUFFLE},
    {"any_axis_last", "layout: channels last, and the groups divide axis 1 too",
     SIDE, "abc", {ABOUT(2), 6, 4, [PIECES] = 3}, "axis=-1", .ops = SHUFFLE},
    {"two_groups", "layout: two groups", MAIN, .params = "groups=2", .ops = SHUFFLE},
    {"rotated", "layout: a cube, under a permutation that is not its own inverse",
     SIDE, "ccc", .params = "perm=[1,2,0]", .ops = TRANSPOSE},
    {"channels_first", "layout: NHWC to NCHW",
     MAIN, "abcd", .params = "perm=[0,3,1,2]", .ops = TRANSPOSE},
    {"rows_kept", "layout: the last axis stays", MAIN, .params = "perm=[1,0,2]", .ops = TRANSPOSE},
    {"value", "padding: with a given real value", SIDE, .params = "value=2", .ops = PAD},
    {"image", "padding: a different number of cells on each side of an image",
     SIDE, "abcd", .params = "paddings=[[0,0],[2,0],[1,3],[0,0]]", .ops = PAD},
    {"backward", "geometry: negative steps, and open ends",
     SIDE, "bcd", .params = "start=[null,-2,3] stop=[null,null,0] step=[-1,-2,-1]", .ops = SLICE},
    {"past_the_ends", "geometry: bounds outside the axis are cut to it",
     MAIN, "bcd", .params = "start=[-100,1,100] stop=[100,-1,-100] step=[1,1,-3]", .ops = SLICE},
    {"vector", "layout: a single axis", MAIN, "a", .sizes = {ABOUT(21)}},
    {"special", "special_value: NaN, zeros of both signs and subnormals are copied as they are",
     MAIN, .values = SPECIAL, .kinds = FLOATS},
    {"tail", "tail: a last axis around a multiple of the vector width",
     MAIN, "ba", {TAIL, 3, [PIECES] = 3}, "value=-1 paddings=[[0,0],[3,1]]", .tails = 3},
    {"length257", "index: an axis longer than a byte counts",
     MAIN, "ba", .sizes = {257, ABOUT(2)}, .ops = ~RESHAPE},
    {"length65537", "index: an axis longer than 16 bits count",
     MAIN, "1a", .sizes = {65537, [PIECES] = 1}},
    {"rank6", "layout: six axes", FULL, "abcdef", .sizes = {2, ABOUT(2), 2, ABOUT(2), 2, ABOUT(2)}},
    {"length129", "index: an axis longer than a signed byte counts",
     FULL, "ab", .sizes = {129, ABOUT(2)}},
    {"length32769", "index: an axis longer than 15 bits count",
     FULL, "ba", .sizes = {32769, ABOUT(2), [PIECES] = 2}, .kinds = QUANTIZED},
    {"many_pieces", "index: many groups or inputs",
     FULL, "ab", .sizes = {[PIECES] = ABOUT(17)}, .ops = SHUFFLE | CONCAT},
    {"tail_first", "tail: a first axis around a multiple of the vector width",
     FULL, "ab", {TAIL, ALSO_TAIL}, .tails = 6, .ops = TRANSPOSE},
    ZERO_POINT_RECIPES(FULL, NULL),
    {0},
};
/* clang-format on */

/* Adds small axes at the front, or multiplies the first ones into one. */
static void set_rank(const draft *made, karat_shape *shape, size_t rank) {
    const bool large = karat_shape_product(shape, 0, shape->rank) > LONG_COUNT;
    while (shape->rank < rank) {
        memmove(shape->sizes + 1, shape->sizes, shape->rank++ * sizeof shape->sizes[0]);
        shape->sizes[0] = large ? 1 : made->sizes[4 + shape->rank % 2];
    }
    while (shape->rank > rank) {
        shape->sizes[1] *= shape->sizes[0];
        memmove(shape->sizes, shape->sizes + 1, --shape->rank * sizeof shape->sizes[0]);
    }
}

/* The axis that the op works along, from the front: the given one, or else one that is drawn. */
static size_t settle_axis(draft *made, karat_shape *shape) {
    int32_t *axis = &made->call.params.axis;
    if (!draft_has_param(made, "axis")) {
        *axis = (int32_t)(made->random ? rng_below(&made->source, shape->rank) : shape->rank > 1);
    }
    const int32_t within = KARAT_CLAMP(*axis, -KARAT_MAX_RANK, KARAT_MAX_RANK - 1);
    set_rank(made, shape, KARAT_MAX(shape->rank, (size_t)(within < 0 ? -within : within + 1)));
    return within < 0 ? shape->rank + within : (size_t)within;
}

static void lay_out_shuffle(draft *made, karat_shape *shape) {
    const size_t axis = settle_axis(made, shape);
    int32_t *groups = &made->call.params.groups;
    if (!draft_has_param(made, "groups")) {
        *groups = (int32_t)KARAT_MAX(made->sizes[PIECES], (size_t)2);
    }
    if (shape->sizes[axis] > LONG_COUNT) {
        shape->sizes[axis] = shape->sizes[axis] / (size_t)*groups + 1;
    }
    shape->sizes[axis] *= (size_t)*groups;
}

static void lay_out_concat(draft *made, karat_shape *shape) {
    op_call *call = &made->call;
    const size_t axis = settle_axis(made, shape);
    call->input_count = KARAT_CLAMP(made->sizes[PIECES], (size_t)2, (size_t)OP_MAX_INPUTS);
    for (size_t i = 1; i < call->input_count; i++) {
        call->inputs[i] = call->inputs[0];
        call->inputs[i].shape.sizes[axis] =
            i == 2 && made->random ? 1 : 2 + (shape->sizes[axis] + i) % 3 * 2;
    }
}

static void lay_out_reshape(draft *made, karat_shape *shape) {
    op_list *wanted = &made->call.params.shape;
    if (!draft_has_param(made, "shape")) {
        *wanted = (op_list){2, {-1, (int32_t)shape->sizes[rng_below(&made->source, shape->rank)]}};
        return;
    }
    /* The given sizes in reverse, with the recipe's first for the one that is left open. */
    shape->rank = (size_t)wanted->count;
    for (size_t i = 0; i < shape->rank; i++) {
        const int32_t size = wanted->values[shape->rank - 1 - i];
        shape->sizes[i] = size < 0 ? made->sizes[0] : (size_t)size;
    }
}

static void lay_out_transpose(draft *made, karat_shape *shape) {
    op_list *perm = &made->call.params.perm;
    if (draft_has_param(made, "perm")) {
        set_rank(made, shape, (size_t)perm->count);
        return;
    }
    /* Unless it is to be any, one cycle through all the axes, which leaves none in its place. */
    perm->count = (int32_t)shape->rank;
    perm->values[0] = 0;
    for (size_t i = 1; i < shape->rank; i++) {
        const size_t other = rng_below(&made->source, i + made->random);
        perm->values[i] = (int32_t)i;
        KARAT_SWAP(perm->values[i], perm->values[other]);
    }
}

static void lay_out_pad(draft *made, karat_shape *shape) {
    op_pair_list *paddings = &made->call.params.paddings;
    for (size_t i = 0; i < shape->rank && shape->rank <= 4; i++) {
        /* Or most of the output would be padding. */
        shape->sizes[i] += shape->sizes[i] < 8 ? shape->sizes[i] / 2 * 2 : 0;
    }
    if (draft_has_param(made, "paddings")) {
        set_rank(made, shape, (size_t)paddings->count);
        return;
    }
    paddings->count = (int32_t)shape->rank;
    for (size_t i = 0; i < shape->rank; i++) {
        /* An axis of one is left alone, so that a case with little room still fits. */
        const int32_t cells = (int32_t)KARAT_MIN(shape->sizes[i] - 1, 6 / shape->rank + (i == 1));
        const int32_t less = cells == 0 ? 0 : (int32_t)rng_below(&made->source, (size_t)cells);
        const bool more_before = rng_one_in(&made->source, 2);
        paddings->values[i][0] = more_before ? cells : less;
        paddings->values[i][1] = more_before ? less : cells;
    }
}

static void lay_out_slice(draft *made, karat_shape *shape) {
    op_params *params = &made->call.params;
    op_list *lists[] = {&params->start, &params->stop, &params->step};
    const bool given[] = {draft_has_param(made, "start"), draft_has_param(made, "stop"),
                          draft_has_param(made, "step")};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        set_rank(made, shape, given[i] ? (size_t)lists[i]->count : shape->rank);
    }
    for (size_t axis = 0; axis < shape->rank; axis++) {
        const int32_t size = (int32_t)shape->sizes[axis];
        const bool strided = rng_one_in(&made->source, 2) && size > 4 && size < 31;
        const bool reversed = made->random && rng_one_in(&made->source, 3);
        const int32_t step =
            given[2] ? params->step.values[axis] : (1 + strided) * (reversed ? -1 : 1);
        const int32_t margin = size > 1;
        const int32_t drawn[] = {step < 0 ? size - 1 : margin,
                                 step < 0 || margin == 0 ? KARAT_SLICE_OPEN : -1, step};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            const int32_t bound = lists[i]->values[axis];
            lists[i]->count = (int32_t)shape->rank;
            lists[i]->values[axis] = given[i] ? bound : drawn[i];
            if (given[i] && i < 2 && made->overridden && bound != KARAT_SLICE_OPEN) {
                shape->sizes[axis] =
                    KARAT_MAX(shape->sizes[axis], (size_t)KARAT_MIN(KARAT_ABS(bound), 64));
            }
        }
        /* What is cut off comes on top, so that the output has the recipe's sizes. */
        shape->sizes[axis] += given[0] || given[1] ? 0 : 2 * margin;
    }
}

static void lay_out(draft *made) {
    lay_out_pattern(made);
    made->call.inputs[0] =
        (karat_tensor){.dtype = made->form->x, .shape = made->call.inputs[0].shape};
    karat_shape *shape = &made->call.inputs[0].shape;
    switch (made->call.op->id) {
    case OP_CHANNEL_SHUFFLE:
        lay_out_shuffle(made, shape);
        break;
    case OP_RESHAPE:
        lay_out_reshape(made, shape);
        break;
    case OP_TRANSPOSE:
        lay_out_transpose(made, shape);
        break;
    case OP_PAD:
        lay_out_pad(made, shape);
        break;
    case OP_SLICE:
        lay_out_slice(made, shape);
        break;
    default:
        lay_out_concat(made, shape);
    }
}

static void fill(draft *made) {
    op_call *call = &made->call;
    const span reals = draw_span(made, 6);
    for (size_t i = 0; i < call->input_count; i++) {
        karat_tensor *x = &call->inputs[i];
        fill_span(made, x, reals);
        const bool special = made->recipe->values == SPECIAL && karat_dtype_is_float(x->dtype);
        for (size_t j = 0; special && j < tensor_count(x); j += 2) {
            tensor_set(x, j, special_value(x->dtype, dealt_index(made, j / 2)));
        }
    }
    call->output.quantization = call->inputs[0].quantization;
}

const family layout_family = {
    forms,   recipes, "abc", {ABOUT(2), ABOUT(3), ABOUT(4), ABOUT(5), ABOUT(2), ABOUT(2), ABOUT(3)},
    lay_out, fill,
};
