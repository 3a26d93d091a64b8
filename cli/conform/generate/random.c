/* Cases drawn at random: tame ones for --count, and wild ones for property tests. */
#include "conform/generate/draft.h"
#include "oracle/resolved.h"

#include "conform/generate/linear.h"
#include "conform/generate/values.h"
#include "oracle/oracle.h"
#include <math.h>

static int32_t draw_small(draft *made, int32_t low, int32_t high) {
    return rng_one_in(&made->source, 2) ? low : (int32_t)rng_between(&made->source, low, high);
}

static void draw_window(draft *made) {
    op_params *params = &made->call.params;
    const bool dilates = op_param_named(made->call.op, "dilation") != NULL;
    params->padding.mode = (karat_padding)rng_below(&made->source, 3);
    for (size_t i = 0; i < 2; i++) {
        params->stride[i] = draw_small(made, 1, 4);
        params->dilation[i] = dilates ? draw_small(made, 1, 3) : 1;
    }
    for (size_t i = 0; params->padding.mode == KARAT_PADDING_EXPLICIT && i < 4; i++) {
        params->padding.cells[i] = draw_small(made, 0, 4);
    }
}

void draw_params(draft *made) {
    op_params *params = &made->call.params;
    const op_def *op = made->call.op;
    if (op_param_named(op, "activation") != NULL) {
        params->activation = draw_small(made, 0, KARAT_ACTIVATION_RELU_N1_TO_1);
    }
    if (op_param_named(op, "stride") != NULL) {
        draw_window(made);
    }
    if (op_param_named(op, "keep_dims") != NULL) {
        params->keep_dims = rng_one_in(&made->source, 2);
    }
    if (op->id == OP_SOFTMAX && rng_one_in(&made->source, 2)) {
        params->beta = (float)short_decimal(draw_between(made, 0.1, 3));
    } else if (op->id == OP_POLYGAMMA) {
        params->n = (int32_t)rng_below(&made->source, rng_one_in(&made->source, 4) ? 65 : 5);
    } else if (op->id == OP_NLL_LOSS) {
        params->reduction = (karat_reduction)rng_below(&made->source, 3);
    } else if (op->id == OP_PAD) {
        const int32_t value = draw_small(made, 0, 3);
        params->value = (op_number){.integer = value, .real = (float)value, .is_integer = 1};
    }
}

/* A size near the recipe's own, a tiny one, or one around a multiple of a vector's width. */
static int32_t draw_size(rng *source, int32_t own, bool may_be_long) {
    switch (rng_below(source, 6)) {
    case 0:
        return ABOUT((int32_t)rng_between(source, 1, 3));
    case 1:
    case 2:
        return may_be_long ? ABOUT((int32_t)tail_sizes[rng_below(source, TAIL_COUNT)]) : ABOUT(2);
    default:
        return own > 0 ? ABOUT(own) : own;
    }
}

static bool has_long_size(const recipe *wanted) {
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        if (wanted->sizes[i] > 1000 || wanted->sizes[i] == ALSO_TAIL) {
            return true;
        }
    }
    return false;
}

recipe draw_recipe(rng *source, op_id op, const form *dtypes) {
    const family *kin = family_of(op);
    recipe drawn = {.name = "random"};
    size_t seen = 0;
    for (const recipe *row = kin->recipes; row->name != NULL; row++) {
        if (recipe_suits(row, dtypes, op) && !has_long_size(row) && rng_one_in(source, ++seen)) {
            drawn = *row;
        }
    }
    drawn.note = "random: sizes, params and values are drawn";
    drawn.params = rng_one_in(source, 3) ? drawn.params : NULL;
    drawn.slack = rng_below(source, 3);
    drawn.no_bias = rng_one_in(source, 4);
    const bool windowed = op_of(op)->family == FAMILY_LINEAR || op_of(op)->family == FAMILY_POOL;
    size_t long_sizes = 0;
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        const int32_t own = drawn.sizes[i] != 0 ? drawn.sizes[i] : kin->sizes[i];
        const bool may_be_long = long_sizes < 2 && (windowed ? i >= WIDTH && i <= OUT : i < 4);
        drawn.sizes[i] = draw_size(source, own, may_be_long);
        long_sizes += drawn.sizes[i] < -12;
    }
    return drawn;
}

/* One of the op's forms, as it is or with other dtypes, traits and a rule. */
static form draw_form(rng *source, op_id op) {
    form drawn = {0};
    size_t seen = 0;
    const bool usual = rng_one_in(source, 2);
    for (const form *row = family_of(op)->forms; row->name != NULL; row++) {
        if (ops_include(row->ops, op) && (!usual || row->depth >= SIDE) &&
            rng_one_in(source, ++seen)) {
            drawn = *row;
        }
    }
    karat_dtype *dtypes[] = {&drawn.x, &drawn.other, &drawn.y};
    for (size_t i = 0; !usual && i < COUNT_OF(dtypes); i++) {
        if (rng_one_in(source, 4)) {
            *dtypes[i] = (karat_dtype)rng_below(source, DTYPE_COUNT);
        }
    }
    for (unsigned trait = RAW_X; !usual && trait <= CHANNELED_Y; trait *= 2) {
        drawn.traits |= rng_one_in(source, trait == OFFSETS ? 2 : 8) ? trait : 0;
    }
    if (op_param_named(op_of(op), "requantize") != NULL && rng_one_in(source, 3)) {
        drawn.rule = (karat_requantize)rng_below(source, KARAT_REQUANTIZE_DEQUANTIZE + 1);
    }
    return drawn;
}

/* Values from all over the dtype, in a few places or in every one. */
static void roughen_values(draft *made, karat_tensor *tensor) {
    const size_t every = rng_one_in(&made->source, 3) ? 1 : 16;
    const int64_t lowest = karat_dtype_lowest(tensor->dtype);
    const int64_t highest = karat_dtype_highest(tensor->dtype);
    for (size_t i = 0, count = tensor_count(tensor); i < count; i++) {
        if (!rng_one_in(&made->source, every)) {
            continue;
        }
        const size_t pick = rng_below(&made->source, 2 * SPECIAL_COUNT);
        if (!karat_dtype_is_float(tensor->dtype)) {
            const int64_t any = rng_between(&made->source, lowest, highest);
            tensor_set_integer(tensor, i, pick % 3 == 0 ? any : pick % 3 == 1 ? lowest : highest);
        } else if (pick < SPECIAL_COUNT) {
            tensor_set(tensor, i, special_value(tensor->dtype, pick));
        } else {
            const double size = draw_in_binade(made, tensor->dtype, rng_unit(&made->source));
            tensor_set(tensor, i, pick % 2 == 0 ? size : -size);
        }
    }
}

static void roughen_quantization(draft *made, karat_tensor *tensor) {
    karat_quantization *quantization = &tensor->quantization;
    if (quantization->scale == 0) {
        return;
    }
    const int64_t reach = rng_one_in(&made->source, 3) ? 40 : 6;
    const int exponent = (int)rng_between(&made->source, -reach, reach);
    quantization->scale = (float)ldexp(quantization->scale, exponent);
    if (rng_one_in(&made->source, 2)) {
        quantization->zero_point = (int32_t)rng_between(
            &made->source, karat_dtype_lowest(tensor->dtype), karat_dtype_highest(tensor->dtype));
    }
}

static void empty_axis(op_call *call, size_t size) {
    for (size_t i = 0; i < call->input_count; i++) {
        karat_shape *shape = &call->inputs[i].shape;
        for (size_t axis = 0; axis < shape->rank; axis++) {
            shape->sizes[axis] = shape->sizes[axis] == size ? 0 : shape->sizes[axis];
        }
    }
}

static void roughen(draft *made) {
    op_call *call = &made->call;
    for (size_t i = 0; i < call->input_count; i++) {
        if (rng_one_in(&made->source, 3)) {
            roughen_values(made, &call->inputs[i]);
        }
        if (rng_one_in(&made->source, 5)) {
            roughen_quantization(made, &call->inputs[i]);
        }
    }
    if (rng_one_in(&made->source, 4)) {
        roughen_quantization(made, &call->output);
    }
    if (call->op->id == OP_LEAKY_RELU && rng_one_in(&made->source, 2)) {
        call->params.alpha = (float)draw_between(made, -3, 3);
    }
    if (rng_one_in(&made->source, 12)) {
        empty_axis(call, made->sizes[rng_below(&made->source, SIZE_COUNT)]);
    }
}

test_case generate_wild_case(op_id op, uint64_t seed, size_t max_bytes, pool *memory) {
    const generate_request request = {.max_bytes = max_bytes};
    rng source = rng_for(seed, op_of(op)->name);
    for (;;) {
        const form dtypes = draw_form(&source, op);
        const recipe drawn = draw_recipe(&source, op, &dtypes);
        draft made = {.request = &request,
                      .recipe = &drawn,
                      .form = &dtypes,
                      .memory = memory,
                      .source = {rng_next(&source)},
                      .random = true};
        problem why;
        if (!draft_lay_out(&made, op, &why)) {
            continue;
        }
        family_of(op)->fill(&made);
        if (rng_one_in(&source, 2)) {
            roughen(&made);
        }
        test_case wild = {.call = made.call};
        wild.name = pool_format(memory, "%s/wild_%llu", op_of(op)->name, (unsigned long long)seed);
        if (call_resolve(&wild.call, &why) && oracle_complete(&wild, memory, &why)) {
            return wild;
        }
    }
}
