#include "conform/generate/draft.h"

#include "conform/generate/values.h"
#include "oracle/oracle.h"

enum { MOST_PARTS = 8, MOST_FILLS = 24, REFILL_BYTES = 1 << 21 };

bool draft_holds(const draft *made, const char *name) {
    bool held = false;
    for (size_t i = 0; i < COUNT_OF(made->held); i++) {
        held |= holds_have(made->held[i], name);
    }
    return held;
}

size_t draw_size(draft *made, size_t low, size_t high) {
    const double spare = (double)rng_below(&made->source, high - low + 1);
    return low + (size_t)(spare * made->room);
}

choice usual_choice(const scope_signature *scoped, uint64_t seed) {
    return (choice){scoped, .loose.loose = true, .classes[DTYPES] = scoped->signature.class,
                    .seed = seed};
}

void vary_choice(const scope *allowed, choice *wanted, size_t times, rng *source) {
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const size_t count = allowed->set->classes[i].count;
        if (i != DTYPES && count > 0 && rng_one_in(source, times)) {
            wanted->classes[i] = (int)rng_below(source, count);
        }
    }
}

static size_t draw_in_class(draft *made, const size_class *sizes) {
    const size_t step = KARAT_MAX(sizes->modulus, (size_t)1);
    const size_t size = sizes->low + step * draw_size(made, 0, (sizes->high - sizes->low) / step);
    /* With no room at all, the class gives way too. */
    return made->room > 0 ? size : KARAT_MIN(size, (size_t)2);
}

static void choose_features(const feature_set *set, const choice *wanted, draft *made) {
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const feature *next = &set->features[i];
        if (set->classes[i].count == 0 || next->uncrossed) {
            continue;
        }
        const int class = wanted->classes[i];
        made->chosen[i] = next->sizes ? draw_in_class(made, &next->sizes[class]) : (size_t) class;
        if (i >= FIRST_PARAM) {
            *(int32_t *)call_param(&made->call, set->op->params[i - FIRST_PARAM]) = class;
        }
    }
    for (size_t i = 0; i < COUNT_OF(made->held); i++) {
        holds_apply(made->held[i], made);
    }
}

/* The bytes of the call, or SIZE_MAX if its inputs alone are past the limit. */
static bool lay_out(draft *made, size_t limit, size_t *bytes, problem *why) {
    op_call *call = &made->call;
    call->output.dtype = made->signature->y;
    made->generator->lay_out(made);
    for (size_t i = 0; i < call->input_count; i++) {
        size_t count = 0;
        if (karat_shape_count(&call->inputs[i].shape, &count) != KARAT_OK || count / 8 > limit) {
            *bytes = SIZE_MAX;
            return true;
        }
        outline_quantization(made, &call->inputs[i]);
    }
    outline_quantization(made, &call->output);
    if (!call_resolve(call, why)) {
        return false;
    }
    *bytes = call_bytes(call);
    return true;
}

outline_status draft_outline(const scope *allowed, const choice *wanted, pool *memory, draft *made,
                             problem *why) {
    static const double rooms[] = {1, 0.7, 0.5, 0.35, 0.25, 0.125, 0x1p-4, 0x1p-6, 0x1p-10, 0};
    const size_t limit = wanted->max_bytes != 0 ? wanted->max_bytes : allowed->max_bytes;
    size_t whole = 0;
    for (size_t i = 0; i < COUNT_OF(rooms); i++) {
        *made = (draft){
            .signature = &wanted->scoped->signature,
            .values = wanted->values,
            .source = {wanted->seed},
            .memory = memory,
            .room = rooms[i],
            .generator = allowed->set->generator,
            .held = {&wanted->scoped->held, &wanted->loose, &allowed->held, &wanted->exact}};
        op_call_init(&made->call, allowed->set->op->id);
        choose_features(allowed->set, wanted, made);
        size_t bytes = 0;
        if (!lay_out(made, limit, &bytes, why)) {
            return OUTLINE_REFUSED;
        }
        whole = i == 0 ? bytes : whole;
        if (bytes > limit) {
            continue;
        }
        const bool dealt = made->values >= TIES && bytes > 0;
        made->parts = dealt ? KARAT_MIN((whole - 1) / bytes + 1, (size_t)MOST_PARTS) : 1;
        made->measured = measure_call(allowed->set, &made->call);
        if (scope_allows(allowed, made) && holds_are_kept(&wanted->exact, made)) {
            return OUTLINE_MADE;
        }
        problem_set(why, "no call keeps to all that is asked for");
        return OUTLINE_REFUSED;
    }
    problem_set(why, "no case fits in %zu bytes", limit);
    return OUTLINE_TOO_LARGE;
}

/* A dropped tail or a wrapped counter shows only if the last element is no default or repeat. */
static size_t count_flaws(const karat_tensor *output) {
    const size_t count = tensor_count(output);
    if (count == 0) {
        return 0;
    }
    const double last = tensor_get(output, count - 1);
    size_t flaws = last == 0 || last == tensor_zero_point_at(output, count - 1) ? 3 : 0;
    /* A wrapped counter repeats the first element; short of that, the first must be no default. */
    flaws += count > 1 && tensor_get(output, 0) == (count > 128 && count % 128 == 1 ? last : 0);
    if (karat_tensor_is_quantized(output)) {
        const double lowest = (double)karat_dtype_lowest(output->dtype);
        const double highest = (double)karat_dtype_highest(output->dtype);
        size_t saturated = 0;
        for (size_t i = 0; i < count; i++) {
            saturated += tensor_get(output, i) == lowest || tensor_get(output, i) == highest;
        }
        flaws += (last == lowest || last == highest) + 2 * (saturated * 3 > count + 2);
    }
    return flaws;
}

bool draft_fill(draft *made, test_case *filled, problem *why) {
    const op_call outline = made->call;
    const size_t fills = KARAT_MIN(REFILL_BYTES / (call_bytes(&outline) + 1), (size_t)MOST_FILLS);
    size_t fewest = SIZE_MAX;
    /* Some flaws cannot be helped, so each further try settles for a little more. */
    for (size_t fill = 0; fill <= fills && fewest > KARAT_MIN(fill / 4, (size_t)2); fill++) {
        made->call = outline;
        made->generator->fill(made);
        test_case next = {.call = made->call};
        if (!call_resolve(&next.call, why) || !oracle_complete(&next, made->memory, why)) {
            break;
        }
        const size_t flaws = made->values >= SPECIAL ? 0 : count_flaws(&next.expect);
        if (flaws < fewest) {
            fewest = flaws;
            *filled = next;
        }
    }
    return fewest != SIZE_MAX;
}
