#include "conform/generate/draft.h"
#include "oracle/resolved.h"

#include "conform/generate/values.h"
#include "format/spec.h"
#include "oracle/oracle.h"
#include <string.h>
#include <strings.h>

/* The most telling first. Neighbours go together where two axes have tails. */
const size_t tail_sizes[TAIL_COUNT] = {67, 31, 64, 2, 1, 17, 6,  8, 33, 4,   63,
                                       3,  16, 32, 7, 9, 15, 65, 5, 14, 127, 44};

enum { MOST_PARTS = 8, MOST_FILLS = 40, REFILL_BYTES = 1 << 21 };

const family *family_of(op_id op) {
    switch (op_of(op)->family) {
    case FAMILY_WHERE:
        return &where_family;
    case FAMILY_BINARY:
        return op <= OP_MUL ? &arithmetic_family : &binary_family;
    case FAMILY_COMPARISON:
        return &comparison_family;
    case FAMILY_UNARY:
        if (op == OP_CONVERT) {
            return &convert_family;
        }
        return op == OP_CLAMP || op == OP_LEAKY_RELU ? &rectifier_family : &math_family;
    case FAMILY_LINEAR:
        return op == OP_FULLY_CONNECTED ? &dense_family : &convolution_family;
    case FAMILY_POOL:
        return &pool_family;
    case FAMILY_SOFTMAX:
        return &softmax_family;
    case FAMILY_LOSS:
        return &loss_family;
    case FAMILY_REDUCE:
        return &reduce_family;
    default:
        return &layout_family;
    }
}

bool ops_include(uint64_t ops, op_id op) {
    return ops == 0 || (ops & ONLY(op)) != 0;
}

bool recipe_suits(const recipe *wanted, const form *dtypes, op_id op) {
    unsigned kind = karat_dtype_is_float(dtypes->x) ? FLOATS : INTEGERS;
    if (takes_scale(dtypes->x) && !(dtypes->traits & RAW_X)) {
        kind = QUANTIZED;
    }
    return ops_include(wanted->ops, op) && (wanted->kinds == 0 || (wanted->kinds & kind) != 0);
}

const op_param *assigned_param(const op_def *op, const char *assignment) {
    const size_t length = strcspn(assignment, "=");
    for (const op_param *const *param = op->params; *param != NULL; param++) {
        if (strlen((*param)->name) == length &&
            strncasecmp((*param)->name, assignment, length) == 0) {
            return *param;
        }
    }
    return NULL;
}

static string_list recipe_params(const draft *made) {
    string_list words = {0};
    for (const char *at = made->recipe->params; at != NULL && *at != '\0';) {
        const size_t length = strcspn(at, " ");
        POOL_APPEND(made->memory, words.items, words.count, pool_copy(made->memory, at, length));
        at += length + (at[length] == ' ');
    }
    return words;
}

bool assigns_param(const string_list *params, const op_def *op, const char *name) {
    for (size_t i = 0; i < params->count; i++) {
        const op_param *param = assigned_param(op, params->items[i]);
        if (param != NULL && strcmp(param->name, name) == 0) {
            return true;
        }
    }
    return false;
}

bool draft_has_param(const draft *made, const char *name) {
    const string_list own = recipe_params(made);
    return assigns_param(&own, made->call.op, name) ||
           assigns_param(&made->request->params, made->call.op, name);
}

static bool assign_all(draft *made, const string_list *params, problem *why) {
    for (size_t i = 0; i < params->count; i++) {
        if (assigned_param(made->call.op, params->items[i]) != NULL &&
            !param_assign(&made->call, params->items[i], made->memory, why)) {
            return false;
        }
    }
    return true;
}

static bool settle_params(draft *made, problem *why) {
    const string_list own = recipe_params(made);
    if (made->random) {
        draw_params(made);
    }
    made->call.params.requantize = made->form->rule;
    if (!assign_all(made, &own, why)) {
        return false;
    }
    const op_call before = made->call;
    if (!assign_all(made, &made->request->params, why)) {
        return false;
    }
    for (size_t i = 0; i < own.count; i++) {
        const op_param *param = assigned_param(made->call.op, own.items[i]);
        made->overridden |= param != NULL && !param_equal(param, &before, &made->call);
    }
    return true;
}

static bool size_is_taken(const draft *made, size_t size) {
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        if (made->sizes[i] == size) {
            return true;
        }
    }
    return false;
}

/* The exact sizes come first, so that the drawn ones can differ from them and from each other. */
static void draw_sizes(draft *made, bool shrinks[SIZE_COUNT]) {
    int32_t wanted[SIZE_COUNT];
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        const int32_t own = made->recipe->sizes[i];
        wanted[i] = own != 0 ? own : family_of(made->call.op->id)->sizes[i];
        shrinks[i] = wanted[i] < 0;
        made->sizes[i] = wanted[i] > 0 ? (size_t)wanted[i] : 1;
        if (wanted[i] == TAIL || wanted[i] == ALSO_TAIL) {
            made->sizes[i] = tail_sizes[made->tail ^ (wanted[i] == ALSO_TAIL)];
        }
    }
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        if (wanted[i] < -1 && wanted[i] != ALSO_TAIL) {
            size_t size = (size_t)-wanted[i];
            size += rng_below(&made->source, size / 8 + 2);
            while (!made->random && size_is_taken(made, size)) {
                size++;
            }
            made->sizes[i] = size;
        }
    }
}

static bool shrink_largest(draft *made, const bool shrinks[SIZE_COUNT]) {
    size_t *largest = NULL;
    for (size_t i = 0; i < SIZE_COUNT; i++) {
        if (shrinks[i] && made->sizes[i] > (largest == NULL ? 1 : *largest)) {
            largest = &made->sizes[i];
        }
    }
    if (largest != NULL) {
        *largest -= 1 + *largest / 16;
    }
    return largest != NULL;
}

static bool measure(draft *made, size_t *bytes, problem *why) {
    op_call *call = &made->call;
    call->output.dtype = made->form->y;
    family_of(call->op->id)->lay_out(made);
    const karat_status status = call->op->shape(call, &call->output.shape);
    if (status != KARAT_OK) {
        return FAIL(why, "%s", karat_status_text(status));
    }
    for (size_t i = 0; i <= call->input_count; i++) {
        const karat_tensor *tensor = i < call->input_count ? &call->inputs[i] : &call->output;
        size_t count = 0;
        if (karat_shape_count(&tensor->shape, &count) != KARAT_OK || count > MAX_ELEMENTS) {
            *bytes = SIZE_MAX;
            return true;
        }
    }
    *bytes = call_bytes(call);
    return true;
}

bool draft_lay_out(draft *made, op_id op, problem *why) {
    /* Whatever the params ask for, a case fits the Cortex-M runner. */
    const size_t ceiling = (size_t)4 << 20;
    const size_t asked = made->request->max_bytes;
    const size_t limit = asked != 0 && asked < ceiling ? asked : ceiling;
    bool shrinks[SIZE_COUNT];
    op_call_init(&made->call, op);
    if (!settle_params(made, why)) {
        return false;
    }
    draw_sizes(made, shrinks);
    const rng source = made->source;
    size_t wanted = 0;
    do {
        size_t bytes = 0;
        made->source = source;
        if (!measure(made, &bytes, why)) {
            return false;
        }
        wanted = wanted == 0 ? bytes : wanted;
        if (bytes <= limit) {
            const bool dealt = made->recipe->values >= TIES && bytes > 0;
            made->parts = dealt ? KARAT_MIN((wanted - 1) / bytes + 1, (size_t)MOST_PARTS) : 1;
            return true;
        }
    } while (shrink_largest(made, shrinks));
    return FAIL(why, "no case fits in %zu bytes", limit);
}

void lay_out_pattern(draft *made) {
    op_call *call = &made->call;
    const char *own = made->recipe->shapes;
    const char *at = own != NULL ? own : family_of(call->op->id)->shapes;
    for (call->input_count = 0;
         call->input_count < KARAT_MAX(call->op->required_inputs, (size_t)1);) {
        karat_tensor *input = &call->inputs[call->input_count++];
        *input =
            (karat_tensor){.dtype = call->input_count == 2 ? made->form->other : made->form->x};
        const size_t rank = strcspn(at, ",");
        for (; input->shape.rank < rank; input->shape.rank++) {
            const char letter = at[input->shape.rank];
            input->shape.sizes[input->shape.rank] = letter == '1' ? 1 : made->sizes[letter - 'a'];
        }
        /* The last pattern serves the inputs that follow. */
        at += at[rank] == ',' ? rank + 1 : 0;
    }
}

/* A dropped tail or a wrapped counter shows only if the last element is no default or repeat. */
static size_t count_flaws(const karat_tensor *output) {
    const size_t count = tensor_count(output);
    if (count == 0) {
        return 0;
    }
    const double last = tensor_get(output, count - 1);
    size_t flaws = last == 0 || last == tensor_zero_point_at(output, count - 1);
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
    const op_call empty = made->call;
    const bool listed = made->recipe->values >= SPECIAL;
    const size_t fills = KARAT_MIN(REFILL_BYTES / (call_bytes(&empty) + 1), (size_t)MOST_FILLS);
    size_t fewest = SIZE_MAX;
    for (size_t fill = 0; fill <= fills && fewest > 0; fill++) {
        karat_tensor expect;
        made->call = empty;
        family_of(empty.op->id)->fill(made);
        if (!call_resolve(&made->call, why) ||
            !oracle_run(&made->call, made->memory, &expect, why)) {
            break;
        }
        const size_t flaws = listed ? 0 : count_flaws(&expect);
        if (flaws < fewest) {
            fewest = flaws;
            *filled = (test_case){.call = made->call, .has_expect = true, .expect = expect};
        }
    }
    if (fewest == SIZE_MAX) {
        return false;
    }
    filled->has_tolerance = true;
    filled->tolerance = oracle_tolerance(&filled->call, &filled->expect, made->memory);
    return true;
}
