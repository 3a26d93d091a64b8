#include "format/yaml_tree.h"
#include "format/input_limits.h"
#include "format/name_map.h"
#include <string.h>

typedef struct loader {
    yaml_source *source;
    pool *memory;
    problem *why;
    yaml_event_t event;
    node here; /* where the event is, for messages */
    name_map anchors;
    size_t depth;
    size_t nodes;
    size_t alias_bytes;
} loader;

/* A list on its way to the text that list.h reads. Line ends in it keep count with the file's. */
typedef struct list_text {
    char *bytes;
    size_t length;
    size_t capacity;
    size_t line;
} list_text;

static bool load_node(loader *load, const node *parent, const char *label, const node **loaded);

static bool explain_syntax(loader *load) {
    const yaml_parser_t *parser = &load->source->parser;
    const size_t first = load->source->first_line;
    const char *what = parser->problem ? parser->problem : "out of memory";
    /* An error at the very end belongs to the last line, not to one after it. */
    const bool unreadable = parser->error == YAML_READER_ERROR;
    size_t last = first;
    for (size_t i = 1; i < (unreadable ? parser->problem_offset + 1 : load->source->length); i++) {
        last += load->source->text[i - 1] == '\n';
    }
    const size_t line = first + parser->problem_mark.line;
    load->here.line = unreadable || line == last + 1 ? last : line;
    if (unreadable) {
        return FAIL_IN(&load->here, load->why, "not UTF-8 text: %s", what);
    }
    if (parser->buffer.pointer < parser->buffer.last && *parser->buffer.pointer == '\t' &&
        parser->error == YAML_SCANNER_ERROR) {
        return FAIL_IN(&load->here, load->why, "invalid YAML: a tab stands where only spaces may");
    }
    if (!parser->context) {
        return FAIL_IN(&load->here, load->why, "invalid YAML: %s", what);
    }
    return FAIL_IN(&load->here, load->why, "invalid YAML: %s (%s at line %zu)", what,
                   parser->context, first + parser->context_mark.line);
}

static bool advance(loader *load) {
    yaml_event_delete(&load->event);
    if (!yaml_parser_parse(&load->source->parser, &load->event)) {
        return explain_syntax(load);
    }
    load->here.line = load->source->first_line + load->event.start_mark.line;
    const yaml_event_type_t type = load->event.type;
    load->depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
    load->depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
    return load->depth <= MAX_NESTING ||
           FAIL_IN(&load->here, load->why, "the nesting is past the limit of %d", MAX_NESTING);
}

static bool count_nodes(loader *load, size_t count) {
    load->nodes += count;
    return load->nodes <= MAX_NODES ||
           FAIL_IN(&load->here, load->why, "past the limit of %d keys, values and anchors",
                   MAX_NODES);
}

static const char *event_anchor(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    case YAML_MAPPING_START_EVENT:
        return (const char *)event->data.mapping_start.anchor;
    default:
        return NULL;
    }
}

/* The node points into the event. */
static bool view_scalar(loader *load, node *scalar) {
    const char *tag = (const char *)load->event.data.scalar.tag;
    scalar->text = (const char *)load->event.data.scalar.value;
    scalar->length = load->event.data.scalar.length;
    scalar->kind =
        load->event.data.scalar.style == YAML_PLAIN_SCALAR_STYLE ? NODE_WORD : NODE_STRING;
    if (strlen(scalar->text) != scalar->length) {
        return FAIL_IN(&load->here, load->why, "a string holds a 0 byte");
    }
    if (!tag) {
        return true;
    }
    if (strcmp(tag, YAML_STR_TAG) == 0 || strcmp(tag, "!") == 0) {
        scalar->kind = NODE_STRING;
        return true;
    }
    scalar->kind = NODE_WORD;
    return strcmp(tag, YAML_INT_TAG) == 0 || strcmp(tag, YAML_FLOAT_TAG) == 0 ||
           strcmp(tag, YAML_BOOL_TAG) == 0 || strcmp(tag, YAML_NULL_TAG) == 0 ||
           FAIL_IN(&load->here, load->why, "the tag \"%.60s\" is not supported", tag);
}

/* Makes room at the end of the list, and returns it. */
static char *extend(loader *load, list_text *list, size_t bytes) {
    if (list->length + bytes >= list->capacity) {
        list->capacity = (list->length + bytes) / 2 * 3 + 64;
        list->bytes = pool_resize(load->memory, list->bytes, list->capacity, 1);
    }
    list->length += bytes;
    list->bytes[list->length] = 0;
    return list->bytes + list->length - bytes;
}

static void append_node(loader *load, list_text *list, const node *item) {
    static const node mapping = {.kind = NODE_STRING, .text = "{...}", .length = 5};
    static const node null = {.kind = NODE_WORD, .text = "null", .length = 4};
    item = item->kind == NODE_MAP ? &mapping : node_is_null(item) ? &null : item;
    const bool quoted = item->kind == NODE_STRING ||
                        (item->kind == NODE_WORD && strpbrk(item->text, " \t\r\n,[]{}:\""));
    char *at = extend(load, list, item->length + (quoted ? 2 : 0));
    if (quoted) {
        at[item->length + 1] = '"';
        *at++ = '"';
    }
    for (size_t i = 0; i < item->length; i++) {
        const char letter = item->text[i];
        at[i] = letter == '\n' || (quoted && (letter == '"' || letter == '\\')) ? ' ' : letter;
    }
}

static bool append_sequence(loader *load, list_text *list);

static bool append_item(loader *load, list_text *list) {
    const bool plain = !event_anchor(&load->event);
    if (plain && load->event.type == YAML_SEQUENCE_START_EVENT) {
        return append_sequence(load, list);
    }
    node scalar = {0};
    const node *item = &scalar;
    if (plain && load->event.type == YAML_SCALAR_EVENT) {
        if (!view_scalar(load, &scalar)) {
            return false;
        }
    } else {
        if (!load_node(load, NULL, NULL, &item)) {
            return false;
        }
        load->alias_bytes += item->length;
        if (load->alias_bytes > MAX_ALIAS_BYTES) {
            return FAIL_IN(&load->here, load->why, "aliases expand past the limit of %d MiB",
                           MAX_ALIAS_BYTES >> 20);
        }
    }
    append_node(load, list, item);
    return true;
}

static bool append_sequence(loader *load, list_text *list) {
    *extend(load, list, 1) = '[';
    while (advance(load)) {
        if (load->event.type == YAML_SEQUENCE_END_EVENT) {
            *extend(load, list, 1) = ']';
            return true;
        }
        for (; list->line < load->here.line; list->line++) {
            *extend(load, list, 1) = '\n';
        }
        if (!append_item(load, list)) {
            return false;
        }
        *extend(load, list, 1) = ',';
    }
    return false;
}

/* Adds the keys that `map` lacks. */
static bool merge_map(loader *load, node *map, const node *other) {
    if (other->kind != NODE_MAP) {
        return FAIL_IN(&load->here, load->why,
                       "the merge key << needs a mapping or a list of them");
    }
    for (size_t i = 0; i < other->count; i++) {
        const map_entry *entry = &other->entries[i];
        if (!map_find(map, entry->key->text) &&
            !map_add(map, entry->key, entry->value, load->memory, load->why)) {
            return false;
        }
    }
    return count_nodes(load, other->count + 1);
}

static bool load_merged(loader *load, const node *map, node *merged) {
    const node *other = NULL;
    if (load->event.type != YAML_SEQUENCE_START_EVENT) {
        return load_node(load, map, NULL, &other) && merge_map(load, merged, other);
    }
    while (advance(load)) {
        if (load->event.type == YAML_SEQUENCE_END_EVENT) {
            return true;
        }
        if (!load_node(load, map, NULL, &other) || !merge_map(load, merged, other)) {
            return false;
        }
    }
    return false;
}

static bool load_entries(loader *load, node *map) {
    node merged = {.kind = NODE_MAP};
    while (advance(load)) {
        if (load->event.type == YAML_MAPPING_END_EVENT) {
            return merge_map(load, map, &merged);
        }
        const node *key = NULL;
        const node *value = NULL;
        const char *name = NULL;
        if (!load_node(load, map, NULL, &key) || !node_text(key, "a key", &name, load->why) ||
            !advance(load)) {
            return false;
        }
        const bool added = key->kind == NODE_WORD && strcmp(name, "<<") == 0
                               ? load_merged(load, map, &merged)
                               : load_node(load, map, name, &value) &&
                                     map_add(map, key, value, load->memory, load->why);
        if (!added) {
            return false;
        }
    }
    return false;
}

static bool load_content(loader *load, node *made) {
    if (load->event.type == YAML_MAPPING_START_EVENT) {
        made->kind = NODE_MAP;
        return load_entries(load, made);
    }
    if (load->event.type == YAML_SCALAR_EVENT) {
        const bool viewed = view_scalar(load, made);
        made->text = pool_copy(load->memory, made->text, made->length);
        return viewed;
    }
    list_text list = {.line = made->line};
    const bool appended = append_sequence(load, &list);
    made->kind = NODE_LIST;
    made->text = list.bytes;
    made->length = list.length;
    return appended;
}

/* An anchor is known only once its node is whole, so no node can hold itself. */
static bool load_node(loader *load, const node *parent, const char *label, const node **loaded) {
    if (load->event.type == YAML_ALIAS_EVENT) {
        const char *alias = (const char *)load->event.data.alias.anchor;
        *loaded = name_map_get(&load->anchors, alias);
        return *loaded ||
               FAIL_IN(&load->here, load->why,
                       "the alias *%.60s has no finished anchor before it in this document", alias);
    }
    const char *anchor = event_anchor(&load->event);
    anchor = anchor ? pool_string(load->memory, anchor) : NULL;
    node *made = pool_copy(load->memory, &load->here, sizeof *made);
    made->parent = parent;
    made->label = label;
    *loaded = made;
    if (!count_nodes(load, 1) || !load_content(load, made)) {
        return false;
    }
    if (anchor) {
        name_map_put(&load->anchors, anchor, made, load->memory);
    }
    return true;
}

bool yaml_source_open(yaml_source *source, const char *text, size_t length, size_t first_line,
                      problem *why) {
    yaml_parser_delete(&source->parser);
    *source = (yaml_source){.origin = source->origin, text, length, first_line};
    if (!yaml_parser_initialize(&source->parser)) {
        return FAIL(why, "out of memory");
    }
    yaml_parser_set_input_string(&source->parser, (const unsigned char *)text, length);
    return true;
}

bool yaml_read_document(yaml_source *source, pool *memory, const node **root, problem *why) {
    loader load = {
        .source = source,
        .memory = memory,
        .why = why,
        .here = {.origin = source->origin, .line = source->first_line + source->parser.mark.line},
    };
    *root = NULL;
    bool read = advance(&load) && (load.event.type != YAML_STREAM_START_EVENT || advance(&load));
    if (read && load.event.type == YAML_DOCUMENT_START_EVENT) {
        read = advance(&load) && load_node(&load, NULL, NULL, root) && advance(&load);
    }
    yaml_event_delete(&load.event);
    return read;
}

bool yaml_read_text(const char *text, const origin *from, pool *memory, const node **root,
                    problem *why) {
    yaml_source source = {.origin = from};
    const node *second = NULL;
    *root = NULL;
    const bool read = yaml_source_open(&source, text, strlen(text), 1, why) &&
                      yaml_read_document(&source, memory, root, why) &&
                      yaml_read_document(&source, memory, &second, why) &&
                      (!second || FAIL_IN(second, why, "expected one value, found more"));
    yaml_parser_delete(&source.parser);
    if (!*root) {
        *root = pool_copy(memory, &(node){.origin = from, .line = 1, .text = ""}, sizeof(node));
    }
    return read;
}
