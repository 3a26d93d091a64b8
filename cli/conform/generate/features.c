#include "conform/generate/feature_set.h"

#include "format/spec.h"
#include <ctype.h>
#include <string.h>

_Static_assert(FIRST_PARAM + OP_MAX_PARAMS <= MOST_FEATURES, "every param may be a feature");

/* clang-format off */
static const signature shared_signatures[] = {
    {"int8_single_rounding", KARAT_INT8, KARAT_INT8, KARAT_INT8, UNUSUAL,
     .params = "requantize=single_rounding"},
    {"int8_dequantize", KARAT_INT8, KARAT_INT8, KARAT_INT8, UNUSUAL,
     .params = "requantize=dequantize"},
    {"int8_real", KARAT_INT8, KARAT_INT8, KARAT_INT8, .flags = UNUSUAL},
    {"int8_per_channel", KARAT_INT8, KARAT_INT8, KARAT_INT8, .flags = UNUSUAL | CHANNELED_X},
    {"int8_to_float32", KARAT_INT8, KARAT_INT8, KARAT_FLOAT32, .flags = UNUSUAL},
    {0},
};
/* clang-format on */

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

/* The signature that a name stands for in this op. False if the name means nothing. */
static bool find_signature(const feature_set *set, const char *name, pool *memory,
                           signature *found) {
    const generator *own = set->generator;
    const signature *tables[] = {own->signatures, shared_signatures};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        for (const signature *next = tables[i]; next != NULL && next->name != NULL; next++) {
            if (strcmp(next->name, name) == 0 &&
                (next->ops == NULL || is_listed(next->ops, set->op->name))) {
                *found = *next;
                return true;
            }
        }
    }
    const char *to = strstr(name, "_to_");
    const char *x = to != NULL ? pool_copy(memory, name, to - name) : name;
    const char *y = to != NULL ? to + strlen("_to_") : own->y_dtype;
    problem why;
    *found = (signature){.name = name};
    return dtype_parse(x, &found->x, &why) && dtype_parse(y != NULL ? y : x, &found->y, &why) &&
           dtype_parse(own->other_dtype != NULL ? own->other_dtype : x, &found->other, &why);
}

static void add_signature(feature_set *set, signature next, pool *memory) {
    const bool has_other = set->op->inputs[0] == NULL || set->op->inputs[1] != NULL;
    next.class = (int)set->classes[DTYPES].count;
    for (size_t i = 0; i < set->signature_count; i++) {
        const signature *known = &set->signatures[i];
        if (known->x == next.x && known->y == next.y &&
            (!has_other || known->other == next.other)) {
            next.class = known->class;
        }
    }
    if (next.class == (int)set->classes[DTYPES].count) {
        list_append(&set->classes[DTYPES], memory, next.name);
    }
    POOL_APPEND(memory, set->signatures, set->signature_count, next);
}

static void add_own(feature_set *set, size_t which, const feature *own, pool *memory) {
    set->features[which] = *own;
    for (const size_class *size = own->sizes; size != NULL && size->words != NULL; size++) {
        list_add(&set->classes[which], memory, "%s %s", own->name, size->words);
    }
    for (size_t i = 0; i < COUNT_OF(own->kinds) && own->kinds[i] != NULL; i++) {
        list_append(&set->classes[which], memory, own->kinds[i]);
    }
}

static void add_zero_point(feature_set *set, size_t which, const char *tensor, pool *memory) {
    set->features[which].name = pool_format(memory, "%s zero point", tensor);
    list_add(&set->classes[which], memory, "%s zero point inside the range", tensor);
    list_add(&set->classes[which], memory, "%s zero point 0", tensor);
    list_add(&set->classes[which], memory, "%s zero point at an end", tensor);
}

static void add_param(feature_set *set, size_t which, const op_param *param, pool *memory) {
    static const char *const truths[] = {"false", "true", NULL};
    /* A kernel has one arithmetic, so signatures choose that. */
    set->features[which] = (feature){.name = param->name,
                                     .uncrossed = is_listed("requantize arithmetic", param->name)};
    for (const char *const *word = param->words != NULL ? param->words : truths; *word; word++) {
        list_add(&set->classes[which], memory, "%s = %s", param->name, *word);
    }
}

const feature_set *features_of(const op_def *op, pool *memory) {
    feature_set *set = pool_alloc(memory, 1, sizeof *set);
    const generator *own = generator_of(op)->generator;
    set->op = op;
    set->generator = own;
    for (size_t i = COUNT_OF(own->features); i-- > 0;) {
        for (size_t which = 0; own->features[i] != NULL && which < MOST_OWN_FEATURES; which++) {
            if (set->features[which].name == NULL) {
                add_own(set, which, &own->features[i][which], memory);
            }
        }
    }
    set->features[DTYPES].name = "dtypes";
    for (char *names = pool_string(memory, generator_of(op)->signatures); names != NULL;) {
        signature next;
        if (find_signature(set, strsep(&names, " "), memory, &next)) {
            add_signature(set, next, memory);
        }
    }
    for (size_t i = 0; i < COUNT_OF(own->recipes); i++) {
        for (const recipe *next = own->recipes[i]; next != NULL && next->name != NULL; next++) {
            POOL_APPEND(memory, set->recipes, set->recipe_count, next);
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
        if (op->params[i]->type == PARAM_BOOL || op->params[i]->type == PARAM_WORD) {
            add_param(set, FIRST_PARAM + i, op->params[i], memory);
        }
    }
    return set;
}

static int64_t measure_zero_point(const karat_tensor *tensor) {
    const int32_t zero = tensor->quantization.zero_point;
    if (!karat_tensor_is_quantized(tensor) || tensor->quantization.zero_points != NULL) {
        return NOT_APPLICABLE;
    }
    if (zero == karat_dtype_lowest(tensor->dtype) || zero == karat_dtype_highest(tensor->dtype)) {
        return ZERO_POINT_AT_END;
    }
    return zero == 0 ? ZERO_POINT_0 : ZERO_POINT_ELSEWHERE;
}

/* A signature's `other` may be any further input's dtype. One that differs from x's says more. */
static int measure_dtypes(const feature_set *set, const op_call *call) {
    const size_t data = call->op->data_input;
    int found = NOT_APPLICABLE;
    for (size_t i = set->signature_count; i-- > 0;) {
        const signature *known = &set->signatures[i];
        bool has_other = call->input_count == 1;
        for (size_t j = 0; j < call->input_count; j++) {
            has_other |= j != data && call->inputs[j].dtype == known->other;
        }
        if (has_other && known->x == call->inputs[data].dtype && known->y == call->output.dtype &&
            (found == NOT_APPLICABLE || known->other != known->x)) {
            found = known->class;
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
    set->generator->measure(call, values);
    values[DTYPES] = measure_dtypes(set, call);
    values[X_ZERO_POINT] = measure_zero_point(&call->inputs[call->op->data_input]);
    if (other_input(call->op) < call->input_count) {
        values[OTHER_ZERO_POINT] = measure_zero_point(&call->inputs[other_input(call->op)]);
    }
    values[Y_ZERO_POINT] = measure_zero_point(&call->output);
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        const size_class *sizes = set->features[i].sizes;
        if (set->classes[i].count == 0) {
            values[i] = NOT_APPLICABLE;
        } else if (i >= FIRST_PARAM) {
            values[i] = *(const int32_t *)call_param(call, call->op->params[i - FIRST_PARAM]);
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
        for (*class = 0; *class < (int)set->classes[*which].count; ++*class) {
            if (same_words(set->classes[*which].items[*class], words)) {
                return true;
            }
        }
    }
    return false;
}

size_t call_features(const op_call *call, pool *memory, call_feature list[MOST_FEATURES]) {
    const feature_set *set = features_of(call->op, memory);
    const measurement found = measure_call(set, call);
    size_t count = 0;
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (found.classes[i] != NOT_APPLICABLE) {
            list[count++] = (call_feature){
                set->features[i].name, set->classes[i].items[found.classes[i]], found.values[i]};
        }
    }
    return count;
}

void print_features(FILE *stream, const op_def *op) {
    SCOPED pool memory = {0};
    const feature_set *set = features_of(op, &memory);
    fprintf(stream, "%s\n", op->name);
    for (size_t i = 0; i < MOST_FEATURES; i++) {
        if (set->classes[i].count > 0) {
            fprintf(stream, "  %s\n", list_join(&set->classes[i], " | ", &memory));
        }
    }
}
