/* JSON as a tree of nodes. */
#ifndef CLI_FORMAT_JSON_READ_H
#define CLI_FORMAT_JSON_READ_H

#include "format/node.h"

/* The tree points into `text`, which has a 0 byte behind it and none inside. */
bool json_read(const char *text, size_t length, const origin *source, pool *memory, node **root,
               problem *why);

#endif
