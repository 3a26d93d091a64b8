#include "conform/generate/feature_set.h"

#include <ctype.h>
#include <string.h>

_Static_assert(FIRST_PARAM + OP_MAX_PARAMS <= MOST_FEATURES, "every param may be a feature");

const op_generator *generator_of(const op_def *op) {
    const op_generator *row = family_generators[op->family];
    while (row != NULL && row->generator != NULL && row->op != op->id) {
        row++;
    }
    return row != NULL && row->generator != NULL ? row : NULL;
}

size_t other_input(const op_def *op) {
    return op->traits & HAS_MASK ? 0 : 1 + op->states;
}

bool is_listed(const char *names, const char *name) {
    const size_t length = strlen(name);
    for (const char *at = names; at != NULL && (at = strstr(at, name)) != NULL; at++) {
        if ((at == names || at[-1] == ' ') && (at[length] == ' ' || at[length] == '\0')) {
            return true;
        }
    }
    return false;
}

static void add_class(feature_set *set, size_t which, const char *words) {
    set->words[which][set->class_counts[which]++] = words;
}

static void add_own(feature_set *set, size_t which, const feature *own, pool *memory) {
    set->features[which] = *own;
    set->class_counts[which] = 0;
    for (const size_class *size = own->sizes; size != NULL && size->words != NULL; size++) {
        add_class(set, which, pool_format(memory, "%s %s", own->name, size->words));
    }
    for (size_t i = 0; i < COUNT_OF(own->kinds) && own->kinds[i] != NULL; i++) {
        add_class(set, which, own->kinds[i]);
    }
}

static void add_form(feature_set *set, const form *next) {
    const bool has_other = set->op->inputs[0] == NULL || set->op->inputs[1] != NULL;
    size_t alike = 0;
    while (alike < set->form_count &&
           (set->forms[alike]->x != next->x || set->forms[alike]->y != next->y ||
            (has_other && set->forms[alike]->other != next->other))) {
        alike++;
    }
    if (alike == set->form_count) {
        set->form_classes[alike] = (int)set->class_counts[DTYPES];
        add_class(set, DTYPES, next->name);
    }
    set->form_classes[set->form_count] = set->form_classes[alike];
    set->forms[set->form_count++] = next;
}

static void add_zero_point(feature_set *set, size_t which, const char *tensor, pool *memory) {
    set->features[which].name = pool_format(memory, "%s zero point", tensor);
    add_class(set, which, pool_format(memory, "%s zero point inside the range", tensor));
    add_class(set, which, pool_format(memory, "%s zero point 0", tensor));
    add_class(set, which, pool_format(memory, "%s zero point at an end", tensor));
}

static void add_param(feature_set *set, size_t which, const op_param *param, pool *memory) {
    static const char *const truths[] = {"false", "true", NULL};
    if (param->type != PARAM_BOOL && param->type != PARAM_WORD) {
        return;
    }
    /* A kernel has one arithmetic, so forms choose that. */
    set->features[which] = (feature){.name = param->name,
                                     .uncrossed = is_listed("requantize arithmetic", param->name)};
    for (const char *const *word = param->words != NULL ? param->words : truths; *word; word++) {
        add_class(set, which, pool_format(memory, "%s = %s", param->name, *word));
    }
}

const feature_set *features_of(const op_def *op, pool *memory) {
    feature_set *set = pool_alloc(memory, 1, sizeof *set);
    const generator *own = generator_of(op)->generator;
    set->op = op;
    set->generator = own;
    for (size_t i = 0; i < COUNT_OF(own->features) && own->features[i] != NULL; i++) {
        for (size_t which = 0; which < MOST_OWN_FEATURES; which++) {
            if (own->features[i][which].name != NULL) {
                add_own(set, which, &own->features[i][which], memory);
            }
        }
    }
    set->features[DTYPES].name = "dtypes";
    for (size_t i = 0; i < COUNT_OF(own->forms); i++) {
        for (const form *next = own->forms[i]; next != NULL && next->name != NULL; next++) {
            if ((next->ops == NULL || is_listed(next->ops, op->name)) &&
                set->form_count < MOST_FORMS) {
                add_form(set, next);
            }
        }
    }
    const char *data = op->inputs[op->data_input];
    add_zero_point(set, X_ZERO_POINT, data != NULL ? data : "x", memory);
    if (!own->keeps_quantization && op->inputs[other_input(op)] != NULL) {
        add_zero_point(set, OTHER_ZERO_POINT, op->inputs[other_input(op)], memory);
    }
    if (!own->keeps_quantization) {
        add_zero_point(set, Y_ZERO_POINT, "output", memory);
    }
    for (size_t i = 0; op->params[i] != NULL; i++) {
        add_param(set, FIRST_PARAM + i, op->params[i], memory);
    }
    return set;
}

static int64_t zero_point_class(const karat_tensor *tensor) {
    const int32_t zero = tensor->quantization.zero_point;
    if (!karat_tensor_is_quantized(tensor) || tensor->quantization.zero_points != NULL) {
        return NOT_APPLICABLE;
    }
    if (zero == karat_dtype_lowest(tensor->dtype) || zero == karat_dtype_highest(tensor->dtype)) {
        return ZERO_POINT_AT_END;
    }
    return zero == 0 ? ZERO_POINT_0 : ZERO_POINT_ELSEWHERE;
}

/* A form's `other` dtype may be that of any further input. One that differs from x's says more. */
static int dtypes_class(const feature_set *set, const op_call *call) {
    const size_t data = call->op->data_input;
    int found = NOT_APPLICABLE;
    for (size_t i = set->form_count; i-- > 0;) {
        const form *known = set->forms[i];
        bool has_other = call->input_count == 1;
        for (size_t j = 0; j < call->input_count; j++) {
            has_other |= j != data && call->inputs[j].dtype == known->other;
        }
        if (has_other && known->x == call->inputs[data].dtype && known->y == call->output.dtype &&
            (found == NOT_APPLICABLE || known->other != known->x)) {
            found = set->form_classes[i];
        }
    }
    return found;
}

static int size_class_of(const size_class *sizes, size_t size) {
    int found = NOT_APPLICABLE;
    for (int i = 0; sizes[i].words != NULL; i++) {
        const size_class *next = &sizes[i];
        if (size >= next->low && (next->modulus == 0 || size % next->modulus == next->remainder) &&
            (found == NOT_APPLICABLE || next->modulus > sizes[found].modulus ||
             (next->modulus == sizes[found].modulus && next->low > sizes[found].low))) {
            found = i;
        }
    }
    return found;
}

measurement measure_call(const feature_set *set, const op_call *call) {
    measurement found;
    int64_t *values = found.values;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        values[i] = NOT_APPLICABLE;
    }
    pool scratch = {0};
    const resolved params = resolve_parameters(call, &scratch);
    set->generator->measure(call, &params, values);
    pool_free(&scratch);

    const karat_tensor *x = &call->inputs[call->op->data_input];
    const karat_tensor *other = &call->inputs[other_input(call->op)];
    const bool has_other = other_input(call->op) < call->input_count;
    values[DTYPES] = dtypes_class(set, call);
    values[X_ZERO_POINT] = zero_point_class(x);
    values[OTHER_ZERO_POINT] = has_other ? zero_point_class(other) : NOT_APPLICABLE;
    values[Y_ZERO_POINT] = zero_point_class(&call->output);
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const size_class *sizes = set->features[i].sizes;
        if (set->class_counts[i] == 0) {
            values[i] = NOT_APPLICABLE;
        } else if (i >= FIRST_PARAM) {
            const size_t offset = call->op->params[i - FIRST_PARAM]->offset;
            values[i] = *(const int32_t *)((const char *)&call->params + offset);
        }
        found.classes[i] = sizes != NULL && values[i] != NOT_APPLICABLE
                               ? size_class_of(sizes, (size_t)values[i])
                               : (int)values[i];
    }
    return found;
}

static bool same_words(const char *a, const char *b) {
    for (;; a++, b++) {
        a += strspn(a, " ");
        b += strspn(b, " ");
        if (*a == '\0' || tolower((unsigned char)*a) != tolower((unsigned char)*b)) {
            return *a == *b;
        }
    }
}

bool find_class(const feature_set *set, const char *words, size_t *which, int *class) {
    for (*which = 0; *which < MOST_FEATURES; ++*which) {
        for (*class = 0; *class < (int)set->class_counts[*which]; ++*class) {
            if (same_words(set->words[*which][*class], words)) {
                return true;
            }
        }
    }
    return false;
}

size_t call_features(const op_call *call, pool *memory, call_feature list[MOST_FEATURES]) {
    if (generator_of(call->op) == NULL) {
        return 0;
    }
    const feature_set *set = features_of(call->op, memory);
    const measurement found = measure_call(set, call);
    size_t count = 0;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (found.classes[i] != NOT_APPLICABLE) {
            list[count++] = (call_feature){set->features[i].name, set->words[i][found.classes[i]],
                                           found.values[i]};
        }
    }
    pool_release(memory, set);
    return count;
}

void print_features(FILE *stream, const op_def *op) {
    pool memory = {0};
    const feature_set *set = generator_of(op) != NULL ? features_of(op, &memory) : NULL;
    fprintf(stream, "%s\n", op->name);
    for (size_t i = 0; set != NULL && i < MOST_FEATURES; i++) {
        for (size_t j = 0; j < set->class_counts[i]; j++) {
            fprintf(stream, "%s%s%s", j == 0 ? "  " : " | ", set->words[i][j],
                    j + 1 == set->class_counts[i] ? "\n" : "");
        }
    }
    pool_free(&memory);
}
