#include "format/list.h"
#include "format/literal.h"
#include "format/param.h"
#include "format/spec.h"
#include "format/yaml_tree.h"
#include "util/words.h"
#include <karat/base.h>
#include <math.h>
#include <string.h>

static bool read_word(const node *at, const char *what, const char *const *words, int32_t *value,
                      problem *why) {
    const char *text = NULL;
    size_t index = 0;
    if (!node_text(at, "a word", &text, why)) {
        return false;
    }
    if (!word_find(what, text, words, &index, why)) {
        return LOCATE(at, why);
    }
    *value = (int32_t)index;
    return true;
}

/* As `lowest`: a slice's end may be null or, as in Python, lie any distance outside. */
enum { OPEN_ENDED = INT32_MIN };

static bool read_int(const node *at, int32_t lowest, int32_t *value, problem *why) {
    const bool open = lowest == OPEN_ENDED;
    int64_t wide = 0;
    const bool null = open && node_is_null(at);
    const bool read = null || literal_integer(at, open ? INT64_MIN : lowest,
                                              open ? INT64_MAX : INT32_MAX, &wide, why);
    *value = null ? KARAT_SLICE_OPEN
                  : (int32_t)KARAT_CLAMP(wide, (int64_t)-INT32_MAX, (int64_t)INT32_MAX);
    return read;
}

/* Every scalar of a list whose shape has been checked, or a lone one. */
static bool read_ints(const node *at, int32_t lowest, int32_t *values, problem *why) {
    if (at->kind != NODE_LIST) {
        return read_int(at, lowest, values, why);
    }
    list_cursor cursor = list_start(at);
    while (list_next_scalar(&cursor)) {
        if (!read_int(&cursor.item, lowest, values++, why)) {
            return false;
        }
    }
    return true;
}

static bool wrong_form(const node *at, const op_param *param, problem *why) {
    SCOPED pool memory = {0};
    return FAIL_IN(at, why, "expected %s", param_syntax(param, &memory));
}

static bool read_pair(const node *at, const karat_shape *shape, const op_param *param,
                      int32_t *pair, problem *why) {
    if (shape->rank > 1 || (shape->rank == 1 && shape->sizes[0] != 2)) {
        return wrong_form(at, param, why);
    }
    const bool read = read_ints(at, param->lowest, pair, why);
    pair[1] = pair[shape->rank];
    return read;
}

static bool read_padding(const node *at, const karat_shape *shape, const op_param *param,
                         op_padding *padding, problem *why) {
    *padding = (op_padding){.mode = KARAT_PADDING_EXPLICIT};
    if (shape->rank == 0 && !literal_is_number(at)) {
        return read_word(at, param->name, param->words, &padding->mode, why);
    }
    return shape->rank == 1 && shape->sizes[0] == COUNT_OF(padding->cells)
               ? read_ints(at, 0, padding->cells, why)
               : wrong_form(at, param, why);
}

static bool read_list(const node *at, const karat_shape *shape, const op_param *param,
                      op_list *list, problem *why) {
    const size_t count = shape->rank == 0 ? 1 : shape->sizes[0];
    if (shape->rank > 1) {
        return wrong_form(at, param, why);
    }
    if (count > KARAT_MAX_RANK) {
        return FAIL_IN(at, why, "%zu entries are past the limit of rank %d", count, KARAT_MAX_RANK);
    }
    *list = (op_list){.count = (int32_t)count};
    return read_ints(at, param->type == PARAM_LIST ? -INT32_MAX : OPEN_ENDED, list->values, why);
}

static bool read_pair_list(const node *at, const karat_shape *shape, const op_param *param,
                           op_pair_list *list, problem *why) {
    const bool empty = shape->rank == 1 && shape->sizes[0] == 0;
    if (!empty && (shape->rank != 2 || shape->sizes[1] != 2 || shape->sizes[0] > KARAT_MAX_RANK)) {
        return wrong_form(at, param, why);
    }
    int32_t values[2 * KARAT_MAX_RANK] = {0};
    const bool read = read_ints(at, 0, values, why);
    list->count = (int32_t)shape->sizes[0];
    memcpy(list->values, values, sizeof values);
    return read;
}

static bool read_number(const node *at, op_number *number, problem *why) {
    bool truth = false;
    if (literal_is_truth(at, &truth)) {
        *number = (op_number){truth, truth, true};
        return true;
    }
    *number = (op_number){0};
    number->is_integer = literal_is_integer(at, &number->integer);
    if (!literal_float(at, KARAT_FLOAT32, &number->real, why)) {
        return false;
    }
    /* Such a float is whole, and its shortest text would read back as another whole number. */
    if (!number->is_integer && fabsf(number->real) > 0x1p24F && fabsf(number->real) <= 0x1p63F) {
        *number = (op_number){op_number_whole(*number, 0), number->real, true};
    }
    return true;
}

static bool read_per_channel(const node *at, pool *memory, const int32_t **values, size_t *count,
                             problem *why) {
    karat_tensor list = {.dtype = KARAT_INT32};
    if (!list_read_flat(at, memory, &list, why)) {
        return false;
    }
    *values = list.data;
    *count = tensor_count(&list);
    return *count > 0 || FAIL_IN(at, why, "the list is empty");
}

static bool param_decode(const node *at, const op_param *param, pool *memory, op_call *call,
                         problem *why) {
    void *field = (char *)&call->params + param->offset;
    karat_multipliers *given = &call->multipliers;
    karat_shape shape = {0};
    bool truth = false;
    if (at->kind == NODE_MAP) {
        return wrong_form(at, param, why);
    }
    if (!list_shape(at, &shape, why)) {
        return false;
    }
    switch (param->type) {
    case PARAM_BOOL:
        if (!literal_bool(at, &truth, why)) {
            return false;
        }
        *(int32_t *)field = truth;
        return true;
    case PARAM_INT:
        return read_int(at, param->lowest, field, why);
    case PARAM_FLOAT:
        return literal_float(at, KARAT_FLOAT32, field, why);
    case PARAM_NUMBER:
        return read_number(at, field, why);
    case PARAM_WORD:
        return read_word(at, param->name, param->words, field, why);
    case PARAM_PAIR:
        return read_pair(at, &shape, param, field, why);
    case PARAM_PADDING:
        return read_padding(at, &shape, param, field, why);
    case PARAM_LIST:
    case PARAM_OPEN_LIST:
        return read_list(at, &shape, param, field, why);
    case PARAM_PAIR_LIST:
        return read_pair_list(at, &shape, param, field, why);
    case PARAM_MULTIPLIER:
        return read_per_channel(at, memory, &given->multipliers, &given->multiplier_count, why);
    case PARAM_SHIFT:
        break;
    }
    return read_per_channel(at, memory, &given->shifts, &given->shift_count, why);
}

/* Sets each param that the mapping has, and marks it as given. */
static bool decode_mapping(const node *map, pool *memory, op_call *call, bool *given,
                           problem *why) {
    const op_def *op = call->op;
    const char *names[OP_MAX_PARAMS + 1] = {0};
    const node *values[OP_MAX_PARAMS];
    for (size_t i = 0; op->params[i]; i++) {
        names[i] = op->params[i]->name;
    }
    if (!names[0] && map->count > 0) {
        const node *key = map->entries[0].key;
        return FAIL_IN(key, why, "unknown param \"%s\": %s has no params", key->text, op->name);
    }
    bool read = map_unpack(map, "param", names, values, why);
    for (size_t i = 0; read && op->params[i]; i++) {
        read = !values[i] || param_decode(values[i], op->params[i], memory, call, why);
        given[i] = given[i] || values[i];
    }
    return read;
}

static bool assign(const char *assignment, pool *memory, op_call *call, bool *given, problem *why) {
    const size_t length = strcspn(assignment, "=");
    const origin from = {.name = pool_format(memory, "-p %.80s", assignment)};
    const node key = {
        .origin = &from, .text = pool_copy(memory, assignment, length), .length = length};
    map_entry entry = {.key = &key};
    const node map = {.kind = NODE_MAP, .origin = &from, .entries = &entry, .count = 1};
    return (assignment[length] == '=' || FAIL_IN(&key, why, "expected KEY=VALUE")) &&
           yaml_read_text(assignment + length + 1, &from, memory, &entry.value, why) &&
           (!node_is_null(entry.value) || EXPECTED(entry.value, "a value", why)) &&
           decode_mapping(&map, memory, call, given, why);
}

bool param_assign(op_call *call, const char *assignment, pool *memory, problem *why) {
    return assign(assignment, memory, call, (bool[OP_MAX_PARAMS]){0}, why);
}

bool params_decode(const node *root, const node *map, const string_list *overrides, pool *memory,
                   op_call *call, problem *why) {
    bool given[OP_MAX_PARAMS] = {0};
    bool read = !map || decode_mapping(map, memory, call, given, why);
    for (size_t i = 0; read && i < overrides->count; i++) {
        read = assign(overrides->items[i], memory, call, given, why);
    }
    for (size_t i = 0; read && call->op->params[i]; i++) {
        const op_param *param = call->op->params[i];
        read = param->fallback || given[i] ||
               FAIL_IN(map ? map : root, why, "%s needs the param \"%s\": %s", call->op->name,
                       param->name, param_syntax(param, memory));
    }
    return read;
}
