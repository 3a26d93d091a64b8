#include "conform/generate/holds.h"

#include "format/spec.h"
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum { LARGEST_SIZE = 1 << 22, MOST_VALUES = 64 };

typedef struct held_value {
    size_t size;
    op_params params;
    karat_multipliers multipliers;
} held_value;

string_list split_outside_brackets(const char *text, const char *separators, pool *memory) {
    string_list parts = {0};
    int depth = 0;
    for (const char *start = text, *at = text; text != NULL; at++) {
        depth += (*at == '[') - (*at == ']');
        if (*at == '\0' || (depth == 0 && strchr(separators, *at) != NULL)) {
            list_append(&parts, memory, pool_copy(memory, start, at - start));
            start = at + 1;
        }
        if (*at == '\0') {
            break;
        }
    }
    return parts;
}

holds holds_possible(const feature_set *set, pool *memory) {
    holds all = {0};
    for (const op_param *const *param = set->op->params; *param != NULL; param++) {
        POOL_APPEND(memory, all.items, all.count, ((hold){(*param)->name, .param = *param}));
    }
    for (size_t i = 0; i < MOST_OWN_FEATURES; i++) {
        if (set->features[i].sizes != NULL) {
            POOL_APPEND(memory, all.items, all.count,
                        ((hold){set->features[i].name, .feature = i}));
        }
    }
    return all;
}

static hold *find_hold(const holds *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (strcasecmp(list->items[i].name, name) == 0) {
            return &list->items[i];
        }
    }
    return NULL;
}

bool holds_have(const holds *list, const char *name) {
    return find_hold(list, name) != NULL;
}

static size_t least_size(const size_class *sizes) {
    size_t least = sizes->low;
    for (; sizes->words != NULL; sizes++) {
        least = KARAT_MIN(least, sizes->low);
    }
    return least;
}

static bool read_values(hold *held, const feature_set *set, const char *text, pool *memory,
                        problem *why) {
    const string_list values = split_outside_brackets(text, ",|", memory);
    if (values.count > MOST_VALUES) {
        return FAIL(why, "-p %s: a list has at most %d values", held->name, MOST_VALUES);
    }
    held->count = values.count;
    held->values = pool_alloc(memory, values.count, sizeof(held_value));
    for (size_t i = 0; i < values.count; i++) {
        const char *assignment = pool_format(memory, "%s=%s", held->name, values.items[i]);
        if (held->param != NULL) {
            op_call call;
            op_call_init(&call, set->op->id);
            if (!param_assign(&call, assignment, memory, why)) {
                return false;
            }
            held->values[i] = (held_value){0, call.params, call.multipliers};
            continue;
        }
        const size_t least = least_size(set->features[held->feature].sizes);
        char *end = NULL;
        const size_t size = strtoul(values.items[i], &end, 10);
        if (end == values.items[i] || end[strspn(end, " ")] != 0 || size < least ||
            size > LARGEST_SIZE) {
            return FAIL(why, "-p %.80s: expected a size from %zu to %d", assignment, least,
                        LARGEST_SIZE);
        }
        held->values[i].size = size;
    }
    return true;
}

bool holds_add(holds *list, const feature_set *set, const char *assignment, pool *memory,
               problem *why) {
    SCOPED pool scratch = {0};
    const holds keys = holds_possible(set, &scratch);
    char *value = pool_string(&scratch, assignment);
    hold *held = find_hold(&keys, strsep(&value, "="));
    if (held == NULL) {
        return true;
    }
    if (value == NULL) {
        return FAIL(why, "-p %s: expected KEY=VALUE", assignment);
    }
    if (!read_values(held, set, value, memory, why)) {
        /* A list may stand in brackets, unless it looks like a pair with too many numbers. */
        const size_t length = strlen(value);
        const bool is_pair = held->param != NULL && held->param->type == PARAM_PAIR;
        problem ignored;
        if (length < 2 || value[0] != '[' || value[length - 1] != ']' ||
            (is_pair && strchr(value + 1, '[') == NULL) ||
            !read_values(held, set, pool_copy(memory, value + 1, length - 2), memory, &ignored)) {
            return false;
        }
    }
    hold *earlier = find_hold(list, held->name);
    if (earlier != NULL) {
        *earlier = *held;
    } else {
        POOL_APPEND(memory, list->items, list->count, *held);
    }
    return true;
}

bool holds_add_all(holds *list, const feature_set *set, const char *params, pool *memory) {
    const string_list assignments = split_outside_brackets(params, " ", memory);
    problem why;
    for (size_t i = 0; i < assignments.count; i++) {
        holds_add(list, set, assignments.items[i], memory, &why);
    }
    return assignments.count == 0 || list->count > 0;
}

static void copy_param(const op_param *param, const held_value *from, op_call *to) {
    static const size_t bytes[] = {
        [PARAM_BOOL] = sizeof(int32_t),       [PARAM_INT] = sizeof(int32_t),
        [PARAM_FLOAT] = sizeof(float),        [PARAM_NUMBER] = sizeof(op_number),
        [PARAM_WORD] = sizeof(int32_t),       [PARAM_PAIR] = 2 * sizeof(int32_t),
        [PARAM_PADDING] = sizeof(op_padding), [PARAM_LIST] = sizeof(op_list),
        [PARAM_OPEN_LIST] = sizeof(op_list),  [PARAM_PAIR_LIST] = sizeof(op_pair_list),
    };
    if (param->type == PARAM_MULTIPLIER) {
        to->multipliers.multipliers = from->multipliers.multipliers;
        to->multipliers.multiplier_count = from->multipliers.multiplier_count;
    } else if (param->type == PARAM_SHIFT) {
        to->multipliers.shifts = from->multipliers.shifts;
        to->multipliers.shift_count = from->multipliers.shift_count;
    } else {
        memcpy(call_param(to, param), (const char *)&from->params + param->offset,
               bytes[param->type]);
    }
}

void holds_apply(const holds *list, draft *made) {
    for (size_t i = 0; i < list->count; i++) {
        const hold *held = &list->items[i];
        const held_value *value = &held->values[rng_below(&made->source, held->count)];
        const size_t fitting = KARAT_MAX((size_t)((double)value->size * made->room), (size_t)2);
        if (held->param != NULL) {
            copy_param(held->param, value, &made->call);
        } else {
            made->chosen[held->feature] =
                list->loose ? KARAT_MIN(value->size, fitting) : value->size;
        }
    }
}

static bool has_value(const draft *made, const hold *held, const held_value *value) {
    if (held->param == NULL) {
        const int64_t size = made->measured.values[held->feature];
        return size == NOT_APPLICABLE || size == (int64_t)value->size;
    }
    const op_call wanted = {made->call.op, value->params, value->multipliers, .input_count = 0};
    return param_equal(held->param, &wanted, &made->call);
}

bool holds_are_kept(const holds *list, const draft *made) {
    bool kept = true;
    for (size_t i = 0; kept && i < list->count; i++) {
        kept = false;
        for (size_t j = 0; !kept && j < list->items[i].count; j++) {
            kept = has_value(made, &list->items[i], &list->items[i].values[j]);
        }
    }
    return kept;
}
