#include "format/number.h"
#include "format/param.h"
#include "format/spec.h"
#include <inttypes.h>
#include <math.h>
#include <string.h>

static const char *word_text(const char *word, bool json, pool *memory) {
    return json ? pool_format(memory, "\"%s\"", word) : word;
}

static const char *real_text(float value, bool json, pool *memory) {
    const char *text = pool_string(memory, float_text(value).text);
    return word_text(text, json && !isfinite(value), memory);
}

static const char *number_param_text(const op_number *number, bool json, pool *memory) {
    const bool minus_zero = number->real == 0 && signbit(number->real);
    return number->is_integer && !minus_zero ? pool_format(memory, "%" PRId64, number->integer)
                                             : real_text(number->real, json, memory);
}

static const char *ints_text(const int32_t *values, size_t count, pool *memory) {
    string_list items = {0};
    for (size_t i = 0; i < count; i++) {
        list_add(&items, memory, values[i] == KARAT_SLICE_OPEN ? "null" : "%d", values[i]);
    }
    return pool_format(memory, "[%s]", list_join(&items, ", ", memory));
}

static const char *pair_list_text(const op_pair_list *list, pool *memory) {
    string_list items = {0};
    for (int32_t i = 0; i < list->count; i++) {
        list_add(&items, memory, "%s", ints_text(list->values[i], 2, memory));
    }
    return list->count < 0 ? "null" : pool_format(memory, "[%s]", list_join(&items, ", ", memory));
}

static const char *per_channel_text(const int32_t *values, size_t count, pool *memory) {
    return count == 0   ? "null"
           : count == 1 ? pool_format(memory, "%d", values[0])
                        : ints_text(values, count, memory);
}

const char *param_text(const op_param *param, const op_call *call, bool json, pool *memory) {
    const void *field = (const char *)&call->params + param->offset;
    const int32_t *integer = field;
    const op_padding *padding = field;
    const op_list *list = field;
    const karat_multipliers *given = &call->multipliers;
    switch (param->type) {
    case PARAM_BOOL:
        return *integer ? "true" : "false";
    case PARAM_INT:
        return pool_format(memory, "%d", *integer);
    case PARAM_FLOAT:
        return real_text(*(const float *)field, json, memory);
    case PARAM_NUMBER:
        return number_param_text(field, json, memory);
    case PARAM_WORD:
        return word_text(param->words[*integer], json, memory);
    case PARAM_PAIR:
        return ints_text(integer, 2, memory);
    case PARAM_PADDING:
        return padding->mode == KARAT_PADDING_EXPLICIT
                   ? ints_text(padding->cells, COUNT_OF(padding->cells), memory)
                   : word_text(param->words[padding->mode], json, memory);
    case PARAM_LIST:
    case PARAM_OPEN_LIST:
        return list->count < 0 ? "null" : ints_text(list->values, (size_t)list->count, memory);
    case PARAM_PAIR_LIST:
        return pair_list_text(field, memory);
    case PARAM_MULTIPLIER:
        return per_channel_text(given->multipliers, given->multiplier_count, memory);
    case PARAM_SHIFT:
        break;
    }
    return per_channel_text(given->shifts, given->shift_count, memory);
}

bool param_equal(const op_param *param, const op_call *a, const op_call *b) {
    SCOPED pool memory = {0};
    return strcmp(param_text(param, a, false, &memory), param_text(param, b, false, &memory)) == 0;
}

const char *param_syntax(const op_param *param, pool *memory) {
    static const char *const syntaxes[] = {
        [PARAM_BOOL] = "true or false",
        [PARAM_INT] = "a whole number",
        [PARAM_FLOAT] = "a number",
        [PARAM_NUMBER] = "a number",
        [PARAM_PAIR] = "[h, w] or one number",
        [PARAM_PADDING] = "valid, same or [top, bottom, left, right]",
        [PARAM_LIST] = "a list of whole numbers",
        [PARAM_OPEN_LIST] = "a list of whole numbers and nulls",
        [PARAM_PAIR_LIST] = "[[before, after], ...], a pair for each axis",
        [PARAM_MULTIPLIER] = "a whole number, or one for each channel",
        [PARAM_SHIFT] = "a whole number, or one for each channel",
    };
    if (param->type != PARAM_WORD) {
        return syntaxes[param->type];
    }
    const char *text = param->words[0];
    for (const char *const *word = param->words + 1; *word; word++) {
        text = pool_format(memory, "%s%s%s", text, word[1] ? ", " : " or ", *word);
    }
    return text;
}
