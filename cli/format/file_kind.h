/* Files that people take for a tensor or a spec, and that Karat does not read as one. */
#ifndef CLI_FORMAT_FILE_KIND_H
#define CLI_FORMAT_FILE_KIND_H

#include <stddef.h>

/* What a file is, by its first bytes or its name: "a PNG image". NULL if it may be plain text. */
const char *foreign_kind(const char *path, const char *start, size_t length);

#endif
