/* One YAML document as a tree of nodes, from libyaml's events. */
#ifndef CLI_FORMAT_YAML_TREE_H
#define CLI_FORMAT_YAML_TREE_H

#include "format/node.h"
#include <yaml.h>

typedef struct yaml_source {
    yaml_parser_t parser;
    const origin *origin;
    size_t first_line; /* of the text that the parser is given */
    size_t last_line;  /* the latest one that it has been given */
} yaml_source;

/* `*root` is NULL at the end of the text. On failure it is what had been read by then, or NULL. */
bool yaml_read_document(yaml_source *source, pool *memory, const node **root, problem *why);

/* Text that holds one value, such as an argument. Empty text gives null. */
bool yaml_read_text(const char *text, const origin *from, pool *memory, const node **root,
                    problem *why);

#endif
