/* JSON as a tree of nodes. */
#ifndef CLI_FORMAT_JSON_READ_H
#define CLI_FORMAT_JSON_READ_H

#include "format/node.h"

/* The tree points into `text`. */
bool json_read(const char *text, const origin *source, pool *memory, node **root, problem *why);

#endif
