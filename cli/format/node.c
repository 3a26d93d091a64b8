#include "format/node.h"
#include "format/input_limits.h"
#include "util/words.h"
#include <string.h>
#include <strings.h>

const origin command_line = {0};

void node_locate(const node *at, problem *why) {
    SCOPED pool memory = {0};
    const char *place = "";
    for (const node *step = at; step; step = step->parent) {
        if (step->label) {
            const bool joined = place[0] == 0 || place[0] == '[';
            place = pool_format(&memory, "%.60s%s%s", step->label, joined ? "" : ".", place);
        }
    }
    if (place[0]) {
        problem_prefix(why, "%s", place);
    }
    if (at->origin->folder) {
        problem_prefix(why, "%s:%zu", at->origin->name, at->line);
    } else if (at->origin->name) {
        problem_prefix(why, "%s", at->origin->name);
    }
}

int node_shown_length(const node *scalar) {
    size_t length = 0;
    while (length < scalar->length && scalar->text[length] != '\n' &&
           (length < 48 || (length < 52 && (scalar->text[length] & 0xc0) == 0x80))) {
        length++;
    }
    return (int)length;
}

void node_reject(const node *at, const char *wanted, problem *why) {
    if (!node_is_scalar(at)) {
        problem_set(why, "expected %s, found %s", wanted,
                    at->kind == NODE_LIST ? "a list" : "a mapping");
    } else if (at->kind == NODE_WORD && at->length == 0) {
        problem_set(why, "expected %s, found nothing", wanted);
    } else {
        problem_set(why, "expected %s, found %s\"%.*s\"", wanted,
                    at->kind == NODE_STRING ? "the text " : "", node_shown_length(at), at->text);
    }
    node_locate(at, why);
}

bool node_is_scalar(const node *at) {
    return at->kind == NODE_WORD || at->kind == NODE_STRING;
}

bool node_spells(const node *scalar, const char *word) {
    return scalar->length == strlen(word) && strncasecmp(scalar->text, word, scalar->length) == 0;
}

bool node_is_null(const node *at) {
    return at->kind == NODE_WORD &&
           (at->length == 0 || node_spells(at, "null") || node_spells(at, "~"));
}

bool node_text(const node *at, const char *wanted, const char **text, problem *why) {
    if (!node_is_scalar(at) || at->length == 0) {
        return EXPECTED(at, wanted, why);
    }
    *text = at->text;
    return true;
}

map_entry *map_find(const node *map, const char *key) {
    for (size_t i = 0; i < map->count; i++) {
        if (strcmp(map->entries[i].key->text, key) == 0) {
            return &map->entries[i];
        }
    }
    return NULL;
}

bool map_add(node *map, const node *key, const node *value, pool *memory, problem *why) {
    if (map_find(map, key->text)) {
        return FAIL_IN(key, why, "repeated key \"%.*s\"", node_shown_length(key), key->text);
    }
    if (map->count == MAX_KEYS) {
        return FAIL_IN(key, why, "a mapping is past the limit of %d keys", MAX_KEYS);
    }
    POOL_APPEND(memory, map->entries, map->count, ((map_entry){key, value}));
    return true;
}

/* Unlike values, keys have one spelling: other readers of the same file know no other. */
static bool find_key(const node *key, const char *what, const char *const *keys, size_t *index,
                     problem *why) {
    if (!word_find(what, key->text, keys, index, why)) {
        return LOCATE(key, why);
    }
    if (strcmp(key->text, keys[*index]) != 0) {
        return FAIL_IN(key, why, "unknown %s \"%s\"; did you mean \"%s\"?", what, key->text,
                       keys[*index]);
    }
    return true;
}

bool map_unpack(const node *map, const char *what, const char *const *keys, const node **values,
                problem *why) {
    for (size_t i = 0; keys[i]; i++) {
        values[i] = NULL;
    }
    if (map->kind != NODE_MAP) {
        return EXPECTED(map, "a mapping", why);
    }
    for (size_t i = 0; i < map->count; i++) {
        const map_entry *entry = &map->entries[i];
        size_t index = 0;
        if (!find_key(entry->key, what, keys, &index, why)) {
            return false;
        }
        values[index] = node_is_null(entry->value) ? NULL : entry->value;
    }
    return true;
}
