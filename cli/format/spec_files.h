/* Finding the specs that some paths stand for. */
#ifndef CLI_FORMAT_SPEC_FILES_H
#define CLI_FORMAT_SPEC_FILES_H

#include "util/options.h"

typedef struct spec_file {
    const char *path;
    const char *trouble; /* why it cannot be read, or NULL */
    size_t suite; /* each folder that was named is one, from 1; the files named make up suite 0 */
} spec_file;

typedef struct spec_files {
    spec_file *items;
    size_t count;
} spec_files;

/* A file stands for itself and a folder for the specs below it, in name order. None comes twice. */
bool spec_files_find(const string_list *paths, pool *memory, spec_files *found, problem *why);

#endif
