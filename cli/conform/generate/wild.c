/* Random calls of every valid kind, for property tests. */
#include "conform/generate/cases.h"

#include "conform/generate/values.h"
#include "oracle/oracle.h"
#include <math.h>

/* Gives a signature other dtypes and flags. */
static void vary_signature(signature *drawn, rng *source) {
    karat_dtype *dtypes[] = {&drawn->x, &drawn->other, &drawn->y};
    for (size_t i = 0; i < COUNT_OF(dtypes); i++) {
        if (rng_one_in(source, 4)) {
            *dtypes[i] = (karat_dtype)rng_below(source, KARAT_BIT + 1);
            drawn->y_scale = 0;
        }
    }
    for (unsigned flag = UNSCALED_X; flag <= CHANNELED_Y; flag *= 2) {
        drawn->flags |= rng_one_in(source, flag == OFFSETS ? 2 : 8) ? flag : 0;
    }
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

/* Empties every axis that has the size of one of the first input's. */
static void empty_axes(draft *made) {
    op_call *call = &made->call;
    const karat_shape first = call->inputs[0].shape;
    const size_t size = first.sizes[rng_below(&made->source, KARAT_MAX(first.rank, (size_t)1))];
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
    for (const op_param *const *param = call->op->params; *param != NULL; param++) {
        if ((*param)->type == PARAM_FLOAT && rng_one_in(&made->source, 2)) {
            *(float *)call_param(call, *param) = (float)draw_between(made, -3, 3);
        }
    }
    if (rng_one_in(&made->source, 12)) {
        empty_axes(made);
    }
}

test_case generate_wild_case(op_id op, uint64_t seed, size_t max_bytes, pool *memory) {
    const generate_request request = {.max_bytes = max_bytes};
    rng source = rng_for(seed, op_of(op)->name);
    scope allowed;
    problem why;
    if (!scope_open(&allowed, &request, op, memory, &why)) {
        return (test_case){0};
    }
    for (;;) {
        scope_signature scoped =
            allowed.signatures[rng_below(&source, allowed.set->signature_count)];
        const choice wanted = random_choice(&allowed, &scoped, &source, memory);
        if (rng_one_in(&source, 2)) {
            vary_signature(&scoped.signature, &source);
        }
        draft made;
        if (!scoped.wanted ||
            draft_outline(&allowed, &wanted, memory, &made, &why) != OUTLINE_MADE) {
            continue;
        }
        if (op_param_named(op_of(op), "requantize") != NULL && rng_one_in(&source, 3)) {
            made.call.params.requantize =
                (karat_requantize)rng_below(&source, KARAT_REQUANTIZE_DEQUANTIZE + 1);
        }
        made.generator->fill(&made);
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
