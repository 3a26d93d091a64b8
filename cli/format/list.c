#include "format/list.h"
#include "format/literal.h"

list_cursor list_start(const node *list) {
    return (list_cursor){
        .at = list->text,
        .end = list->text + list->length,
        .item = {.origin = list->origin, .line = list->line, .parent = list},
    };
}

static const bool ends_word[256] = {
    [' '] = true, ['\t'] = true, ['\r'] = true, ['\n'] = true, [','] = true, ['['] = true,
    [']'] = true, ['{'] = true,  ['}'] = true,  [':'] = true,  ['"'] = true,
};

static void cut_scalar(list_cursor *cursor) {
    const char *start = cursor->at;
    const char *at = start + 1;
    node *item = &cursor->item;
    if (*start == '"') {
        while (at < cursor->end && *at != '"' && *at != '\n') {
            at += *at == '\\' && at + 1 < cursor->end ? 2 : 1;
        }
    } else if (!ends_word[(unsigned char)*start]) {
        while (at < cursor->end && !ends_word[(unsigned char)*at]) {
            at++;
        }
    }
    const bool quoted = *start == '"' && at < cursor->end && *at == '"';
    item->kind = quoted ? NODE_STRING : NODE_WORD;
    item->text = start + quoted;
    item->length = (size_t)(at - item->text);
    cursor->at = at + quoted;
}

list_token list_next(list_cursor *cursor) {
    for (; cursor->at < cursor->end; cursor->at++) {
        switch (*cursor->at) {
        case '\n':
            cursor->item.line++;
            break;
        case ' ':
        case '\t':
        case '\r':
            break;
        case '[':
            cursor->at++;
            return LIST_OPEN;
        case ']':
            cursor->at++;
            return LIST_CLOSE;
        case ',':
            cursor->at++;
            return LIST_COMMA;
        default:
            cut_scalar(cursor);
            return LIST_SCALAR;
        }
    }
    return LIST_END;
}

bool list_next_scalar(list_cursor *cursor) {
    list_token token = LIST_END;
    do {
        token = list_next(cursor);
    } while (token != LIST_SCALAR && token != LIST_END);
    return token == LIST_SCALAR;
}

/* The first list at each depth sets the size that the others must have. */
typedef struct nesting {
    karat_shape *shape;
    bool rank_known;
    size_t closed_depth; /* the sizes from this axis on are known */
    size_t depth;
    size_t counts[KARAT_MAX_RANK + 1]; /* by depth, so counts[0] is the outermost list itself */
} nesting;

static bool take_token(nesting *state, list_token token, problem *why) {
    karat_shape *shape = state->shape;
    if (token == LIST_OPEN) {
        if (state->rank_known && state->depth == shape->rank) {
            return FAIL(why, "ragged nesting: a list stands among numbers");
        }
        if (state->depth == KARAT_MAX_RANK) {
            return FAIL(why, "the nesting is past the limit of rank %d", KARAT_MAX_RANK);
        }
        state->counts[state->depth++]++;
        state->counts[state->depth] = 0;
        return true;
    }
    if (!state->rank_known) {
        state->rank_known = true;
        shape->rank = state->closed_depth = state->depth;
    }
    if (token == LIST_SCALAR) {
        state->counts[state->depth]++;
        return state->depth == shape->rank ||
               FAIL(why, "ragged nesting: a number stands among lists");
    }
    const size_t size = state->counts[state->depth--];
    if (state->depth < state->closed_depth) {
        state->closed_depth = state->depth;
        shape->sizes[state->depth] = size;
    }
    return size == shape->sizes[state->depth] ||
           FAIL(why, "ragged nesting: a list of %zu stands among lists of %zu", size,
                shape->sizes[state->depth]);
}

bool list_shape(const node *list, karat_shape *shape, problem *why) {
    *shape = (karat_shape){0};
    if (list->kind != NODE_LIST) {
        return node_is_scalar(list) || EXPECTED(list, "a list", why);
    }
    nesting state = {.shape = shape};
    list_cursor cursor = list_start(list);
    for (list_token token = list_next(&cursor); token != LIST_END; token = list_next(&cursor)) {
        if (token != LIST_COMMA && !take_token(&state, token, why)) {
            return LOCATE(&cursor.item, why);
        }
    }
    return shape_within_limit(shape, why) || LOCATE(list, why);
}

static bool read_element(const node *item, karat_tensor *tensor, size_t index, problem *why) {
    const karat_dtype dtype = tensor->dtype;
    if (karat_dtype_is_float(dtype)) {
        float real = 0;
        const bool read = literal_float(item, dtype, &real, why);
        tensor_set(tensor, index, real);
        return read;
    }
    int64_t integer = 0;
    bool truth = false;
    const bool read = karat_dtype_is_integer(dtype)
                          ? literal_integer(item, karat_dtype_lowest(dtype),
                                            karat_dtype_highest(dtype), &integer, why)
                          : literal_bool(item, &truth, why);
    tensor_set_integer(tensor, index, truth ? 1 : integer);
    return read;
}

bool list_read(const node *list, pool *memory, karat_tensor *tensor, problem *why) {
    if (!list_shape(list, &tensor->shape, why)) {
        return false;
    }
    tensor_allocate(tensor, memory);
    if (list->kind != NODE_LIST) {
        return read_element(list, tensor, 0, why);
    }
    list_cursor cursor = list_start(list);
    for (size_t i = 0; list_next_scalar(&cursor); i++) {
        if (!read_element(&cursor.item, tensor, i, why)) {
            /* Only a bad element is worth a label: read it again for the message. */
            cursor.item.label = coordinates_text(&tensor->shape, i, memory);
            return read_element(&cursor.item, tensor, i, why);
        }
    }
    return true;
}

bool list_read_flat(const node *list, pool *memory, karat_tensor *tensor, problem *why) {
    return list_read(list, memory, tensor, why) &&
           (tensor->shape.rank <= 1 ||
            FAIL_IN(list, why, "expected a flat list, found a nested one"));
}

bool list_read_sizes(const node *list, karat_shape *shape, problem *why) {
    if (!list_shape(list, shape, why) ||
        !(shape->rank == 1 || EXPECTED(list, "a flat list of sizes", why))) {
        return false;
    }
    if (shape->sizes[0] > KARAT_MAX_RANK) {
        return FAIL_IN(list, why, "rank %zu is past the limit of %d", shape->sizes[0],
                       KARAT_MAX_RANK);
    }
    *shape = (karat_shape){0};
    for (list_cursor cursor = list_start(list); list_next_scalar(&cursor);) {
        int64_t size = 0;
        if (!literal_integer(&cursor.item, 0, MAX_ELEMENTS, &size, why)) {
            return false;
        }
        shape->sizes[shape->rank++] = (size_t)size;
    }
    return shape_within_limit(shape, why) || LOCATE(list, why);
}

static bool holds_truth_values(const node *at) {
    bool truth = false;
    list_cursor cursor = list_start(at);
    if (at->kind != NODE_LIST) {
        return literal_is_truth(at, &truth);
    }
    int64_t number = 0;
    while (list_next_scalar(&cursor)) {
        if (!literal_is_integer(&cursor.item, &number) || number < 0 || number > 1) {
            return literal_is_truth(&cursor.item, &truth);
        }
    }
    return false;
}

karat_dtype list_dtype(const node *list) {
    return holds_truth_values(list) ? KARAT_BOOL : KARAT_FLOAT32;
}
