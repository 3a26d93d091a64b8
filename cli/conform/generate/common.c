#include "conform/generate/common.h"

#include "conform/generate/feature_set.h"
#include <string.h>

enum { NO_BROADCAST, FIRST_BROADCAST, LATER_BROADCAST, ALL_BROADCAST };
enum { FROM_ROW, FROM_ONE_VALUE, FROM_COLUMN, FROM_OTHER };
enum { LAST_AXIS, FIRST_AXIS, MIDDLE_AXIS };

/* clang-format off */
const size_class one_or_more[] = {{"= 1", 1, .high = 1}, {"> 1", 2, .high = 3}, {0}};

const size_class remainders[] = {
    {"% 4 = 0", 4, 20, 4, 0}, {"odd, > 1", 3, 19, 2, 1}, {"% 4 = 2", 2, 18, 4, 2},
    {"= 1", 1, .high = 1}, {0}};

const size_class few_remainders[] = {
    {"odd, > 1", 3, 7, 2, 1}, {"% 4 = 0", 4, 8, 4, 0}, {"% 4 = 2", 2, 6, 4, 2},
    {"= 1", 1, .high = 1}, {0}};

const size_class piece_counts[] = {
    {"3 to 8", 3, .high = 5}, {"< 3", 1, .high = 2}, {"> 8", 9, .high = 17}, {0}};

static const size_class ranks[] = {
    {"2 or 3", 2, .high = 3}, {"< 2", 0, .high = 1}, {"= 4", 4, .high = 4},
    {"> 4", 5, .high = KARAT_MAX_RANK}, {0}};

static const size_class lengths[] = {
    {"odd, > 16", 17, 45, 2, 1}, {"< 16", 1, .high = 15}, {"% 16 = 0", 16, 64, 16, 0},
    {"even, % 16 > 0", 18, 46, 2, 0}, {0}};

const feature shape_features[MOST_OWN_FEATURES] = {
    [RANK] = {"rank", .sizes = ranks},
    [LENGTH] = {"length", .sizes = lengths},
    [ROWS] = {"rows", one_or_more, .uncrossed = true},
    [BROADCAST] = {"broadcast", .kinds = {"no broadcast", "the first input broadcast",
                                          "a later input broadcast", "both inputs broadcast"}},
    [BROADCAST_AXES] = {"broadcast_axes", .kinds = {"a row broadcast", "one value broadcast",
                                                    "a column broadcast", "inner axes broadcast"}},
};

const feature axis_features[MOST_OWN_FEATURES] = {
    [AXIS] = {"axis", .kinds = {"the last axis", "the first axis", "a middle axis"}}};

const recipe length_recipes[] = {
    {"tail", "tail: a length around a multiple of the vector width",
     .params = "rank=1", .each = "length=67,31,2,1,17,6,33,63,3,7,9,15,65,5,14,127,44"},
    {"blocks", "tail: a length that whole vectors fill",
     .params = "rank=1", .each = "length=64,32,16,8,4"},
    {"length", "index: more elements than 8 or 16 bits count",
     .params = "rank=1", .each = "length=65537,32769,257,129"},
    {0},
};
/* clang-format on */

karat_shape draw_shape(draft *made) {
    const size_t length = made->chosen[LENGTH];
    const size_t rows = made->chosen[ROWS];
    karat_shape shape = {.rank = KARAT_MIN(made->chosen[RANK], (size_t)KARAT_MAX_RANK)};
    shape.rank = shape.rank == 0 && length > 1 && !draft_holds(made, "rank") ? 1 : shape.rank;
    for (size_t axis = 0; axis < shape.rank; axis++) {
        const size_t from_end = shape.rank - axis;
        const size_t any = draw_size(made, from_end == 2 ? 2 : 1, shape.rank > 3 ? 3 : 5);
        shape.sizes[axis] = from_end == 1 ? length : rows == 0 ? any : from_end == 2 ? rows : 1;
    }
    return shape;
}

void measure_shape(const karat_shape *shape, int64_t *values) {
    values[RANK] = (int64_t)shape->rank;
    values[LENGTH] = (int64_t)shape_last(shape);
    values[ROWS] = shape->rank > 0 ? (int64_t)shape_product(shape, 0, shape->rank - 1) : 1;
}

void set_rank(draft *made, karat_shape *shape, size_t rank) {
    while (shape->rank < KARAT_MIN(rank, (size_t)KARAT_MAX_RANK)) {
        const bool large = shape_product(shape, 0, shape->rank) > LONG_COUNT;
        memmove(shape->sizes + 1, shape->sizes, shape->rank++ * sizeof shape->sizes[0]);
        shape->sizes[0] = large ? 1 : draw_size(made, 1, 3);
    }
    while (shape->rank > rank) {
        shape->sizes[1] *= shape->sizes[0];
        memmove(shape->sizes, shape->sizes + 1, --shape->rank * sizeof shape->sizes[0]);
    }
}

/* Sets some axes to 1, and perhaps leaves out those in front. */
static void narrow(draft *made, karat_shape *shape, size_t kind) {
    const size_t parity = rng_below(&made->source, 2);
    for (size_t axis = 0; axis < shape->rank; axis++) {
        const bool last = axis + 1 == shape->rank;
        if (kind == FROM_ONE_VALUE || (kind == FROM_ROW && !last) ||
            (kind == FROM_COLUMN && last) || (kind == FROM_OTHER && axis % 2 == parity && !last)) {
            shape->sizes[axis] = 1;
        }
    }
    while (parity == 0 && shape->rank > 0 && shape->sizes[0] == 1) {
        memmove(shape->sizes, shape->sizes + 1, --shape->rank * sizeof shape->sizes[0]);
    }
}

void lay_out_elementwise(draft *made) {
    op_call *call = &made->call;
    const karat_shape whole = draw_shape(made);
    call->input_count = KARAT_MAX(call->op->required_inputs, (size_t)1);
    for (size_t i = 0; i < call->input_count; i++) {
        const bool is_other = i == other_input(call->op);
        call->inputs[i] = (karat_tensor){
            .dtype = is_other ? made->signature->other : made->signature->x, .shape = whole};
    }
    const size_t which = call->input_count > 1 ? made->chosen[BROADCAST] : NO_BROADCAST;
    const size_t kind = made->chosen[BROADCAST_AXES];
    if (which == FIRST_BROADCAST || which == ALL_BROADCAST) {
        narrow(made, &call->inputs[0].shape, kind);
    }
    if (which == LATER_BROADCAST || which == ALL_BROADCAST) {
        const size_t opposite = kind == FROM_COLUMN ? FROM_ROW : FROM_COLUMN;
        narrow(made, &call->inputs[1 + rng_below(&made->source, call->input_count - 1)].shape,
               which == ALL_BROADCAST ? opposite : kind);
    }
}

void measure_elementwise(const op_call *call, int64_t *values) {
    const size_t whole = tensor_count(&call->output);
    measure_shape(&call->output.shape, values);
    const size_t length = (size_t)values[LENGTH];
    values[BROADCAST] = call->input_count > 1 ? NO_BROADCAST : NOT_APPLICABLE;
    for (size_t i = call->input_count; call->input_count > 1 && i-- > 0;) {
        const size_t count = tensor_count(&call->inputs[i]);
        if (count < whole) {
            values[BROADCAST] |= i == 0 ? FIRST_BROADCAST : LATER_BROADCAST;
            values[BROADCAST_AXES] = count == 1                                     ? FROM_ONE_VALUE
                                     : shape_last(&call->inputs[i].shape) != length ? FROM_COLUMN
                                     : count == length                              ? FROM_ROW
                                                                                    : FROM_OTHER;
        }
    }
}

size_t settle_axis(draft *made, karat_shape *shape) {
    const size_t kind = made->chosen[AXIS];
    int32_t *axis = &made->call.params.axis;
    if (!draft_holds(made, "axis")) {
        const size_t rank = KARAT_MAX(shape->rank, (size_t)1);
        const size_t middle = rank > 2 ? 1 + rng_below(&made->source, rank - 2) : 0;
        *axis = (int32_t)(kind == LAST_AXIS ? rank - 1 : kind == MIDDLE_AXIS ? middle : 0);
        *axis -= rng_one_in(&made->source, 3) ? (int32_t)rank : 0;
    }
    const int32_t within = KARAT_CLAMP(*axis, -KARAT_MAX_RANK, KARAT_MAX_RANK - 1);
    set_rank(made, shape, KARAT_MAX(shape->rank, (size_t)(within < 0 ? -within : within + 1)));
    return axis_from_front(within, shape->rank);
}

int64_t measure_axis(const op_call *call) {
    const size_t rank = call->inputs[0].shape.rank;
    const size_t axis = axis_from_front(call->params.axis, rank);
    return axis + 1 == rank ? LAST_AXIS : axis == 0 ? FIRST_AXIS : MIDDLE_AXIS;
}
