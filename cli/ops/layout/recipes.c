/* The cases of the ops that move stored values. */
#include "ops/recipes.h"

enum { PIECES = AXIS + 1, ORDER, PADDED, VALUE, STEPS, BOUNDS };
enum { LAST_MOVES, LAST_STAYS };
enum { EVERY_AXIS, INNER_AXES, LAST_AXIS_ALONE };
enum { STEPS_OF_1, LONGER_STEPS, BACKWARD_STEPS };
enum { INSIDE, FROM_THE_END, OPEN, PAST_THE_ENDS };

/* clang-format off */
/* A shuffle's pieces are its groups, and a concat's its inputs. */
static const feature features[MOST_OWN_FEATURES] = {
    [PIECES] = {"pieces", .sizes = piece_counts},
    [ORDER] = {"order", .kinds = {"the last axis moved", "the last axis in its place"}},
    [PADDED] = {"padded", .kinds = {"the last axis and others padded", "the last axis unpadded",
                                    "the last axis alone padded"}},
    [VALUE] = {"value", .kinds = {"padding of 0", "padding of another value"}},
    [STEPS] = {"steps", .kinds = {"steps of 1", "steps > 1", "steps < 0"}},
    [BOUNDS] = {"bounds", .kinds = {"bounds from the start", "bounds from the end", "open bounds",
                                    "bounds past the ends"}},
};

static const recipe recipes[] = {
    {"special", "special_value: NaN, zeros of both signs and subnormals are copied as they are",
     SPECIAL, FOR_FLOATS, .each = "length=37"},
    {"any_axis", "layout: the groups divide every axis, so that the wrong one does not crash",
     .params = "rank=2 rows=6 length=6 pieces=3", .each = "axis=0,1", .ops = "channel_shuffle"},
    {"tail_rows", "tail: rows and columns that no tile divides",
     .params = "rank=2 length=31", .each = "rows=67,17,6", .ops = "transpose"},
    {0},
};
/* clang-format on */

static void lay_out_shuffle(draft *made, karat_shape *shape) {
    const size_t axis = settle_axis(made, shape);
    int32_t *groups = &made->call.params.groups;
    const bool exact = axis + 1 == shape->rank && draft_holds(made, "length");
    if (!draft_holds(made, "groups")) {
        *groups = (int32_t)KARAT_MAX(made->chosen[PIECES], (size_t)1);
        while (exact && *groups > 1 && shape->sizes[axis] % (size_t)*groups != 0) {
            --*groups;
        }
    }
    const size_t members = (shape->sizes[axis] + (size_t)*groups - 1) / (size_t)*groups;
    shape->sizes[axis] = KARAT_MAX(members, (size_t)(exact ? 1 : 2)) * (size_t)*groups;
}

static void lay_out_concat(draft *made, karat_shape *shape) {
    op_call *call = &made->call;
    const size_t axis = settle_axis(made, shape);
    call->input_count = KARAT_CLAMP(made->chosen[PIECES], (size_t)1, (size_t)OP_MAX_INPUTS);
    for (size_t i = 1; i < call->input_count; i++) {
        call->inputs[i] = call->inputs[0];
        call->inputs[i].shape.sizes[axis] = draw_size(made, 1, 4);
    }
}

static void lay_out_reshape(draft *made, karat_shape *shape) {
    op_list *wanted = &made->call.params.shape;
    if (!draft_holds(made, "shape")) {
        const size_t axis = rng_below(&made->source, KARAT_MAX(shape->rank, (size_t)1));
        *wanted = (op_list){2, {-1, shape->rank > 0 ? (int32_t)shape->sizes[axis] : 1}};
        return;
    }
    /* The given sizes in reverse, with the chosen length for the one that is left open. */
    shape->rank = (size_t)wanted->count;
    for (size_t i = 0; i < shape->rank; i++) {
        const int32_t size = wanted->values[shape->rank - 1 - i];
        shape->sizes[i] = size < 0 ? made->chosen[LENGTH] : (size_t)size;
    }
}

static void lay_out_transpose(draft *made, karat_shape *shape) {
    op_list *perm = &made->call.params.perm;
    if (draft_holds(made, "perm")) {
        set_rank(made, shape, (size_t)perm->count);
        return;
    }
    /* Most often one cycle through the axes, which leaves none in its place. */
    const size_t any = shape->rank > 3 && rng_one_in(&made->source, 2);
    perm->count = (int32_t)shape->rank;
    for (size_t i = 0; i < shape->rank; i++) {
        perm->values[i] = (int32_t)i;
        if (i > 0 && (i + 1 < shape->rank || made->chosen[ORDER] == LAST_MOVES)) {
            const size_t other = rng_below(&made->source, i + any);
            KARAT_SWAP(perm->values[i], perm->values[other]);
        }
    }
}

static void lay_out_pad(draft *made, karat_shape *shape) {
    op_params *params = &made->call.params;
    if (!draft_holds(made, "value") && made->chosen[VALUE]) {
        const int32_t value =
            made->signature->x == KARAT_BOOL || made->signature->x == KARAT_UINT8 ? 1 : 2;
        params->value = (op_number){.integer = value, .real = (float)value, .is_integer = 1};
    }
    if (draft_holds(made, "paddings")) {
        set_rank(made, shape, (size_t)params->paddings.count);
        return;
    }
    params->paddings.count = (int32_t)shape->rank;
    for (size_t i = 0; i < shape->rank; i++) {
        const bool last = i + 1 == shape->rank;
        if (made->chosen[PADDED] != (last ? INNER_AXES : LAST_AXIS_ALONE) &&
            (shape->rank - i <= 3 || rng_one_in(&made->source, 3))) {
            const size_t more = draw_size(made, 1, last ? 3 : 2);
            const size_t side = rng_below(&made->source, 2);
            params->paddings.values[i][side] = (int32_t)more;
            params->paddings.values[i][!side] = (int32_t)rng_below(&made->source, more);
        }
    }
}

static void lay_out_slice(draft *made, karat_shape *shape) {
    op_params *params = &made->call.params;
    op_list *lists[] = {&params->start, &params->stop, &params->step};
    const bool given[] = {draft_holds(made, "start"), draft_holds(made, "stop"),
                          draft_holds(made, "step")};
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        set_rank(made, shape, given[i] ? (size_t)lists[i]->count : shape->rank);
    }
    for (size_t axis = 0; axis < shape->rank; axis++) {
        const size_t kind = axis + 1 == shape->rank || rng_one_in(&made->source, 2)
                                ? made->chosen[STEPS]
                                : STEPS_OF_1;
        const int32_t stride = (int32_t)draw_size(made, kind == LONGER_STEPS ? 2 : 1, 3);
        const int32_t step = given[2]               ? params->step.values[axis]
                             : kind == STEPS_OF_1   ? 1
                             : kind == LONGER_STEPS ? stride
                                                    : -stride;
        /* What is cut off comes on top, so that the output has the chosen sizes. */
        const bool cuts = made->chosen[BOUNDS] < OPEN && shape->rank - axis <= 3;
        shape->sizes[axis] += cuts ? 2 : 0;
        const int32_t size = (int32_t)shape->sizes[axis];
        const int32_t shift = made->chosen[BOUNDS] == FROM_THE_END && cuts ? -size : 0;
        const int32_t far = made->chosen[BOUNDS] == PAST_THE_ENDS ? 100 : 0;
        int32_t drawn[] = {step < 0 ? size - 1 - cuts + far + shift : cuts - far * size + shift,
                           step < 0 ? (cuts ? shift : -size - 1 - far) : size - cuts + far + shift,
                           step};
        for (size_t i = 0; i < COUNT_OF(lists); i++) {
            lists[i]->count = (int32_t)shape->rank;
            if (!given[i]) {
                const bool open = i < 2 && made->chosen[BOUNDS] == OPEN;
                lists[i]->values[axis] = open ? KARAT_SLICE_OPEN : drawn[i];
            } else if (i < 2 && lists[i]->values[axis] != KARAT_SLICE_OPEN) {
                const size_t reach = (size_t)KARAT_MIN(KARAT_ABS(lists[i]->values[axis]), 64);
                shape->sizes[axis] = KARAT_MAX(shape->sizes[axis], reach);
            }
        }
    }
}

static void lay_out(draft *made) {
    static void (*const own[OP_COUNT])(draft *, karat_shape *) = {
        [OP_CHANNEL_SHUFFLE] = lay_out_shuffle,
        [OP_RESHAPE] = lay_out_reshape,
        [OP_TRANSPOSE] = lay_out_transpose,
        [OP_PAD] = lay_out_pad,
        [OP_SLICE] = lay_out_slice,
        [OP_CONCAT] = lay_out_concat,
    };
    lay_out_elementwise(made);
    own[made->call.op->id](made, &made->call.inputs[0].shape);
}

static void measure_pad(const op_params *params, int64_t *values) {
    bool padded[2] = {false, false};
    for (int32_t i = 0; i < params->paddings.count; i++) {
        const int32_t *cells = params->paddings.values[i];
        padded[i + 1 == params->paddings.count] |= cells[0] > 0 || cells[1] > 0;
    }
    values[PADDED] = !padded[1] ? INNER_AXES : padded[0] ? EVERY_AXIS : LAST_AXIS_ALONE;
    values[VALUE] = params->value.real != 0;
}

static void measure_slice(const op_call *call, int64_t *values) {
    const op_params *params = &call->params;
    measure_shape(&call->output.shape, values);
    values[STEPS] = STEPS_OF_1;
    values[BOUNDS] = INSIDE;
    for (int32_t i = 0; i < params->step.count; i++) {
        const int32_t step = params->step.values[i];
        values[STEPS] = KARAT_MAX(values[STEPS], (int64_t)(step < 0 ? BACKWARD_STEPS : step > 1));
    }
    for (int32_t i = 0; i < params->start.count; i++) {
        const int64_t start = params->start.values[i];
        const int64_t kind = start == KARAT_SLICE_OPEN ? OPEN
                             : KARAT_ABS(start) > (int64_t)call->inputs[0].shape.sizes[i]
                                 ? PAST_THE_ENDS
                                 : start < 0;
        values[BOUNDS] = KARAT_MAX(values[BOUNDS], kind);
    }
}

static void measure(const op_call *call, int64_t *values) {
    const op_id op = call->op->id;
    const op_list *perm = &call->params.perm;
    measure_shape(&call->inputs[0].shape, values);
    if (op == OP_CHANNEL_SHUFFLE || op == OP_CONCAT) {
        values[AXIS] = measure_axis(call);
        values[PIECES] = op == OP_CONCAT ? (int64_t)call->input_count : call->params.groups;
    } else if (op == OP_TRANSPOSE && perm->count > 0) {
        const size_t rank = (size_t)perm->count;
        values[ORDER] = axis_from_front(perm->values[rank - 1], rank) + 1 == rank;
    } else if (op == OP_PAD) {
        measure_pad(&call->params, values);
    } else if (op == OP_SLICE) {
        measure_slice(call, values);
    }
}

void fill_copied(draft *made) {
    op_call *call = &made->call;
    const span reals = draw_span(made, 6);
    for (size_t i = 0; i < call->input_count - call_has(call, TAKES_INDICES); i++) {
        karat_tensor *x = &call->inputs[i];
        fill_span(made, x, reals);
        const bool special = made->values == SPECIAL && karat_dtype_is_float(x->dtype);
        for (size_t j = 0; special && j < tensor_count(x); j += 2) {
            tensor_set(x, j, special_value(x->dtype, dealt_index(made, j / 2)));
        }
    }
    call->output.quantization = call->inputs[0].quantization;
}

static bool in_tflite_micro(const op_call *call) {
    const size_t rank = call->inputs[0].shape.rank;
    return call->input_count <= 10 && rank > 0 && rank <= (call->op->id == OP_SLICE ? 4 : 5);
}

static const generator moves = {
    .recipes = {recipes, length_recipes},
    .features = {shape_features, axis_features, features},
    .measure = measure,
    .lay_out = lay_out,
    .fill = fill_copied,
    .keeps_quantization = true,
    .in_tflite_micro = in_tflite_micro,
};

#define SIGNATURES UNIFORM_SIGNATURES AND_INTEGERS " bool"

const op_generator layout_generators[] = {
    {OP_CHANNEL_SHUFFLE, &moves, SIGNATURES, NULL},
    {OP_RESHAPE, &moves, SIGNATURES, "float32 int8 int16 int32"},
    {OP_TRANSPOSE, &moves, SIGNATURES, "float32 int8 int16"},
    {OP_PAD, &moves, SIGNATURES, "float32 int8 int16 int32"},
    {OP_SLICE, &moves, SIGNATURES, "float32 int8 int16 int32 bool"},
    {OP_CONCAT, &moves, SIGNATURES, "float32 int8 int16 int32 int64 bool"},
    {0},
};
