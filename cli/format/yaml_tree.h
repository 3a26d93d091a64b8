/* One YAML document as a tree of nodes, from libyaml's events. */
#ifndef CLI_FORMAT_YAML_TREE_H
#define CLI_FORMAT_YAML_TREE_H

#include "format/node.h"
#include <yaml.h>

typedef struct yaml_source {
    yaml_parser_t parser;
    const origin *origin;
    const char *text;
    size_t length;
    size_t first_line;
} yaml_source;

/* Gives a zeroed or used source other text. yaml_parser_delete ends the last use. */
bool yaml_source_open(yaml_source *source, const char *text, size_t length, size_t first_line,
                      problem *why);

/* `*root` is NULL at the end of the text. On failure it is what had been read by then, or NULL. */
bool yaml_read_document(yaml_source *source, pool *memory, const node **root, problem *why);

/* Text that holds one value, such as an argument. Empty text gives null. */
bool yaml_read_text(const char *text, const origin *from, pool *memory, const node **root,
                    problem *why);

#endif
