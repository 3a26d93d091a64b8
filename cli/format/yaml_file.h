/* The documents of a YAML file, one at a time. A broken one does not stop those after it. */
#ifndef CLI_FORMAT_YAML_FILE_H
#define CLI_FORMAT_YAML_FILE_H

#include "format/node.h"

typedef struct yaml_file yaml_file;

/* "-" is stdin. */
bool yaml_file_open(const char *path, yaml_file **opened, problem *why);

/*
 * As yaml_read_document: `*root` is NULL at the end, and may be a part of the document on failure.
 * The nodes last while `memory` does.
 */
bool yaml_file_next(yaml_file *file, pool *memory, const node **root, problem *why);

/* How much of the file has been read, from 0 to 1. */
double yaml_file_progress(const yaml_file *file);

void yaml_file_close(yaml_file *file);

#endif
