/*
 * cJSON spends 64 bytes on a number, rounds it to a double and forgets its line. So it is given a
 * skeleton of the text, with a 0 for each array and bare word; those stay text until their dtype is
 * known. Its tree then pairs up, in order, with the pieces that the skeleton was made from.
 */
#include "format/json_read.h"
#include "format/input_limits.h"
#include "format/list.h"
#include "format/literal.h"
#include <cJSON.h>
#include <ctype.h>
#include <string.h>

typedef struct piece {
    node node;
    size_t offset; /* in the skeleton */
} piece;

typedef struct json_reader {
    pool *memory;
    list_cursor cursor;
    char *skeleton;
    size_t length;
    piece *pieces; /* each key and value */
    size_t count;
    size_t taken;
    size_t depth;
} json_reader;

/* What JSON allows without quotes, and the words for values that are not finite. */
static bool is_json_word(const node *word) {
    const char *text = word->text;
    const char *digits = text + (*text == '-');
    if (!isdigit((unsigned char)*digits)) {
        double special = 0;
        return node_spells(word, "true") || node_spells(word, "false") ||
               node_spells(word, "null") || literal_is_special(word, &special);
    }
    const char *point = memchr(text, '.', word->length);
    return (*digits != '0' || !isalnum((unsigned char)digits[1]) || tolower(digits[1]) == 'e') &&
           (!point || isdigit((unsigned char)point[1])) && literal_is_number(word);
}

static bool check_scalar(const node *item, problem *why) {
    if (item->kind == NODE_WORD) {
        /* A command line is typed by hand, and .5 can mean only one thing. */
        const bool typed = !item->origin->folder && literal_is_number(item);
        return typed || is_json_word(item) ||
               FAIL_IN(item, why, "invalid JSON at \"%.*s\"", node_shown_length(item), item->text);
    }
    for (size_t i = 0; i < item->length; i += item->text[i] == '\\' ? 2 : 1) {
        if ((unsigned char)item->text[i] < ' ' || strncmp(item->text + i, "\\u0000", 6) == 0) {
            return FAIL_IN(item, why, "a string holds a control character");
        }
    }
    return true;
}

/* Moves past the array that has just been opened, checking its syntax. */
static bool skip_array(list_cursor *cursor, problem *why) {
    const node *item = &cursor->item;
    list_token last = LIST_OPEN;
    for (size_t depth = 1; depth > 0;) {
        const list_token token = list_next(cursor);
        const bool after_value = last == LIST_SCALAR || last == LIST_CLOSE;
        if (token == LIST_END) {
            return FAIL_IN(item, why, "invalid JSON: the text ends inside an array");
        }
        if (token == LIST_SCALAR && !check_scalar(item, why)) {
            return false;
        }
        if (token == LIST_CLOSE ? last == LIST_COMMA : (token == LIST_COMMA) != after_value) {
            return FAIL_IN(item, why, "invalid JSON: %s in an array",
                           after_value ? "a comma is missing" : "a stray comma");
        }
        depth = depth + (token == LIST_OPEN) - (token == LIST_CLOSE);
        if (depth > MAX_NESTING) {
            return FAIL_IN(item, why, "the nesting is past the limit of %d", MAX_NESTING);
        }
        last = token;
    }
    return true;
}

static void append(json_reader *reader, const char *text, size_t length) {
    for (size_t i = 0; i < length; i++) {
        POOL_APPEND(reader->memory, reader->skeleton, reader->length, text[i]);
    }
}

static bool take_value(json_reader *reader, list_token token, problem *why) {
    list_cursor *cursor = &reader->cursor;
    piece next = {cursor->item, reader->length};
    node *value = &next.node;
    value->parent = NULL;
    if (token == LIST_OPEN) {
        value->kind = NODE_LIST;
        value->text = cursor->at - 1;
        if (!skip_array(cursor, why)) {
            return false;
        }
        value->length = (size_t)(cursor->at - value->text);
        append(reader, " 0", 2);
    } else if (value->kind == NODE_WORD && value->text[0] == '{') {
        value->kind = NODE_MAP;
        reader->depth++;
        append(reader, "{", 1);
    } else if (!check_scalar(value, why)) {
        return false;
    } else if (value->kind == NODE_STRING) {
        append(reader, value->text - 1, value->length + 2);
    } else {
        value->text = pool_copy(reader->memory, value->text, value->length);
        append(reader, " 0", 2);
    }
    if (reader->depth > MAX_NESTING) {
        return FAIL_IN(value, why, "the nesting is past the limit of %d", MAX_NESTING);
    }
    if (reader->count == MAX_NODES) {
        return FAIL_IN(value, why, "past the limit of %d keys and values", MAX_NODES);
    }
    POOL_APPEND(reader->memory, reader->pieces, reader->count, next);
    return true;
}

static bool make_skeleton(json_reader *reader, problem *why) {
    list_cursor *cursor = &reader->cursor;
    const node *item = &cursor->item;
    for (list_token token = list_next(cursor); token != LIST_END; token = list_next(cursor)) {
        const char last = cursor->at[-1];
        if (reader->count > 0 && reader->depth == 0) {
            return FAIL_IN(item, why, "invalid JSON: more text follows the value");
        }
        const bool is_mark = token == LIST_SCALAR
                                 ? item->length == 1 && (last == '}' || last == ':')
                                 : token != LIST_OPEN;
        if (is_mark && reader->depth == 0) {
            return FAIL_IN(item, why, "invalid JSON at \"%c\"", last);
        }
        if (is_mark && last == '}' && reader->skeleton[reader->length - 1] == ',') {
            return FAIL_IN(item, why, "invalid JSON: a stray comma at the end of an object");
        }
        if (is_mark) {
            reader->depth -= last == '}';
            append(reader, &last, 1);
        } else if (!take_value(reader, token, why)) {
            return false;
        }
    }
    if (reader->count == 0 || reader->depth > 0) {
        return FAIL_IN(item, why, "invalid JSON: %s",
                       reader->count ? "the text ends inside an object" : "there is no value");
    }
    append(reader, "", 1);
    return true;
}

static node *take_piece(json_reader *reader, const node *parent, const char *decoded) {
    node *taken = &reader->pieces[reader->taken++].node;
    taken->parent = parent;
    if (decoded) {
        taken->text = pool_string(reader->memory, decoded);
        taken->length = strlen(decoded);
    }
    return taken;
}

static bool fill_map(json_reader *reader, const cJSON *object, node *map, problem *why) {
    for (const cJSON *member = object->child; member; member = member->next) {
        const node *key = take_piece(reader, map, member->string);
        node *value = take_piece(reader, map, member->valuestring);
        value->label = key->text;
        if (!map_add(map, key, value, reader->memory, why) ||
            !fill_map(reader, member, value, why)) {
            return false;
        }
    }
    return true;
}

static bool explain_syntax(const json_reader *reader, size_t offset, problem *why) {
    size_t index = 0;
    while (index + 1 < reader->count && reader->pieces[index + 1].offset <= offset) {
        index++;
    }
    const node *near = &reader->pieces[index].node;
    return FAIL_IN(near, why, "invalid JSON near \"%.*s\": check its commas, colons and quotes",
                   node_shown_length(near), near->text);
}

bool json_read(const char *text, const origin *source, pool *memory, node **root, problem *why) {
    const node whole = {.origin = source, .line = 1, .text = text, .length = strlen(text)};
    json_reader reader = {.memory = memory, .cursor = list_start(&whole)};
    if (!make_skeleton(&reader, why)) {
        return false;
    }
    const char *stop = reader.skeleton;
    cJSON *tree = cJSON_ParseWithOpts(reader.skeleton, &stop, true);
    if (!tree) {
        return explain_syntax(&reader, (size_t)(stop - reader.skeleton), why);
    }
    *root = take_piece(&reader, NULL, tree->valuestring);
    const bool filled = fill_map(&reader, tree, *root, why);
    cJSON_Delete(tree);
    return filled;
}
