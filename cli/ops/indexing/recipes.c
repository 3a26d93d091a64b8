/* The cases of the ops that copy from places that they work out. */
#include "ops/recipes.h"

#include "ops/indexing/places.h"

enum { PICKS = AXIS + 1, BATCHED, DEPTH, MARGINS, START };
enum { LAST_AND_OTHERS, NOT_THE_LAST, LAST_ALONE };
enum { INSIDE, PAST_THE_ENDS };

/* clang-format off */
static const signature signatures[] = {{"int64", KARAT_INT64, KARAT_INT64, .y = KARAT_INT64}, {0}};

static const feature features[MOST_OWN_FEATURES] = {
    [PICKS] = {"picks", .kinds = {"a list of places", "one place", "a table of places"}},
    [BATCHED] = {"batched", .kinds = {"no batch axes", "batch axes"}},
    [DEPTH] = {"depth", .kinds = {"one index a place", "several indices a place"}},
    [MARGINS] = {"margins", .kinds = {"margins on the last axis and others",
                                      "no margin on the last axis", "a margin on the last axis alone"}},
    [START] = {"start", .kinds = {"a start that fits", "a start past the ends"}},
};

static const recipe recipes[] = {
    {"special", "special_value: NaN, infinities, zeros and subnormals are copied as they are",
     SPECIAL, FOR_FLOATS, .params = "rank=2 rows=2 length=18"},
    {"table", "index: rows of a table, whose indices 8 or 16 bits do not hold",
     .params = "rank=2 length=2 axis=0", .each = "rows=300,65540", .ops = "gather gather_nd"},
    {"long_rows", "index: more elements than 8 or 16 bits count",
     .params = "rank=2 rows=1 axis=0", .each = "length=21846,257", .ops = "gather gather_nd"},
    {"rows", "tail: whole rows around a multiple of the vector width",
     .params = "rank=2 rows=2 axis=0", .each = "length=67,31", .ops = "gather gather_nd"},
    {0},
};
/* clang-format on */

static void append_places(draft *made, karat_shape *indices) {
    const size_t axes[] = {1, 0, 2};
    for (size_t i = 0; i < axes[made->chosen[PICKS]] && indices->rank + 1 < KARAT_MAX_RANK; i++) {
        indices->sizes[indices->rank++] =
            made->chosen[LENGTH] > LONG_COUNT ? 3 : draw_size(made, 2 + (i == 0), 5);
    }
}

static karat_shape lay_out_gather(draft *made, karat_shape *x) {
    const size_t axis = settle_axis(made, x);
    karat_shape indices = {0};
    if (!draft_holds(made, "batch_dims") && made->chosen[BATCHED] != 0 && axis > 0) {
        made->call.params.batch_dims = (int32_t)draw_size(made, 1, axis);
    }
    for (; (int64_t)indices.rank < made->call.params.batch_dims && indices.rank < axis;
         indices.rank++) {
        indices.sizes[indices.rank] = x->sizes[indices.rank];
    }
    append_places(made, &indices);
    return indices;
}

static karat_shape lay_out_gather_nd(draft *made, const karat_shape *x) {
    karat_shape indices = {0};
    append_places(made, &indices);
    indices.sizes[indices.rank++] =
        made->chosen[DEPTH] == 0 ? 1 : draw_size(made, 2, KARAT_MAX(x->rank, (size_t)2));
    return indices;
}

/* How much of the most that an axis allows becomes one of its margins. */
static size_t draw_margin(draft *made, const karat_shape *x, size_t axis, size_t most) {
    const bool is_last = axis + 1 == x->rank;
    const size_t kind = made->chosen[MARGINS];
    const bool has_one = is_last ? kind != NOT_THE_LAST : kind != LAST_ALONE && axis + 3 >= x->rank;
    return has_one && most > 0 ? draw_size(made, 1, KARAT_MIN(most, (size_t)4)) : 0;
}

static void lay_out_mirror(draft *made, karat_shape *x) {
    op_pair_list *paddings = &made->call.params.paddings;
    if (draft_holds(made, "paddings")) {
        set_rank(made, x, (size_t)paddings->count);
        return;
    }
    paddings->count = (int32_t)x->rank;
    for (size_t i = 0; i < 2 * x->rank; i++) {
        const size_t most = x->sizes[i / 2] - (made->call.params.mode == KARAT_MIRROR_REFLECT);
        paddings->values[i / 2][i % 2] = (int32_t)draw_margin(made, x, i / 2, most);
    }
}

static void lay_out(draft *made) {
    op_call *call = &made->call;
    karat_shape x = draw_shape(made);
    set_rank(made, &x, KARAT_MAX(x.rank, (size_t)1));
    call->input_count = call->op->required_inputs;
    karat_tensor *indices = &call->inputs[call->input_count - 1];
    *indices = (karat_tensor){.dtype = made->signature->other, .shape = {1, {x.rank}}};
    if (call_gathers(call)) {
        indices->shape =
            call->op->id == OP_GATHER ? lay_out_gather(made, &x) : lay_out_gather_nd(made, &x);
    } else if (call_has(call, TAKES_INDICES)) {
        call->inputs[1] = (karat_tensor){.dtype = made->signature->x, .shape = x};
        for (size_t axis = 0; axis < x.rank; axis++) {
            call->inputs[1].shape.sizes[axis] -= draw_margin(made, &x, axis, x.sizes[axis] - 1);
        }
        /* Whether the start fits is a feature, so it is drawn here. */
        tensor_allocate(indices, made->memory);
        for (size_t axis = 0; axis < x.rank; axis++) {
            const int64_t room = (int64_t)(x.sizes[axis] - call->inputs[1].shape.sizes[axis]);
            const int64_t outside = rng_one_in(&made->source, 2) ? room + 2 : -1;
            tensor_set_integer(indices, axis,
                               made->chosen[START] == PAST_THE_ENDS
                                   ? outside
                                   : rng_between(&made->source, room > 0, room));
        }
    } else {
        lay_out_mirror(made, &x);
    }
    call->inputs[0] = (karat_tensor){.dtype = made->signature->x, .shape = x};
}

static void measure_margins(const op_call *call, int64_t *values) {
    const bool updates = call_has(call, TAKES_INDICES);
    const karat_shape *inner = &call->inputs[updates].shape;
    const karat_tensor *start = &call->inputs[2];
    bool last = false;
    bool others = false;
    bool fits = true;
    for (size_t axis = 0; axis < inner->rank; axis++) {
        const size_t room = call->output.shape.sizes[axis] - inner->sizes[axis];
        others |= last;
        last = room > 0;
        fits &= !updates || start->data == NULL || (size_t)tensor_get_integer(start, axis) <= room;
    }
    values[MARGINS] = !last ? NOT_THE_LAST : others ? LAST_AND_OTHERS : LAST_ALONE;
    values[START] = !updates ? NOT_APPLICABLE : fits ? INSIDE : PAST_THE_ENDS;
}

static void measure(const op_call *call, int64_t *values) {
    measure_shape(&call->inputs[0].shape, values);
    if (!call_gathers(call)) {
        measure_margins(call, values);
        return;
    }
    const gather_axes axes = gather_axes_of(call);
    values[PICKS] = axes.end == axes.batch ? 1 : axes.end == axes.batch + 1 ? 0 : 2;
    if (call->op->id == OP_GATHER) {
        values[AXIS] = measure_axis(call);
        values[BATCHED] = axes.batch > 0;
    } else {
        values[DEPTH] = axes.depth > 1;
    }
}

/* The first place is the last that there is, where a narrow index shows. */
static void fill(draft *made) {
    op_call *call = &made->call;
    fill_copied(made);
    if (call_gathers(call)) {
        const gather_axes axes = gather_axes_of(call);
        tensor_allocate(&call->inputs[1], made->memory);
        for (size_t i = 0; i < tensor_count(&call->inputs[1]); i++) {
            const size_t size = call->inputs[0].shape.sizes[axes.axis + i % axes.depth];
            tensor_set_integer(
                &call->inputs[1], i,
                (int64_t)(i < axes.depth ? size - 1 : rng_below(&made->source, size)));
        }
    }
}

static bool in_tflite_micro(const op_call *call) {
    return call->inputs[0].shape.rank <= 5 && call->output.shape.rank <= 5;
}

#define INDEXING(...)                                                                              \
    {                                                                                              \
        .signatures = signatures, .other_dtype = "int32", .recipes = {__VA_ARGS__},                \
        .features = {shape_features, axis_features, features}, .measure = measure,                 \
        .lay_out = lay_out, .fill = fill, .keeps_quantization = true,                              \
        .in_tflite_micro = in_tflite_micro                                                         \
    }

static const generator gathers = INDEXING(recipes);
static const generator insets = INDEXING(recipes, length_recipes);

const op_generator indexing_generators[] = {
    {OP_GATHER, &gathers, "float32 int8 int16 int32 int64", "float32 int8"},
    {OP_GATHER_ND, &gathers, "float32 int8 int16 int32 int64", "float32 int8"},
    {OP_UPDATE_SLICE, &insets, "float32 int8 int16 int32 int64", "float32 int8 int16 int32"},
    {OP_MIRROR_PAD, &insets, "float32 int8 int16 int32 int64", "float32 int8"},
    {0},
};
