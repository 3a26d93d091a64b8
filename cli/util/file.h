/* Reading files, and writing them whole or not at all. */
#ifndef CLI_UTIL_FILE_H
#define CLI_UTIL_FILE_H

#include "util/pool.h"
#include "util/problem.h"
#include <stdio.h>

/* Opens a file that no output of this command may then replace. "-" is stdin. */
bool input_open(const char *path, FILE **stream, problem *why);

/* The bytes of a file, with a 0 behind them. "-" is stdin. A file above `limit` is refused. */
bool file_read(const char *path, size_t limit, pool *memory, char **data, size_t *bytes,
               problem *why);

/* The first `bytes` of a regular file, filled up with zeros and one more. It becomes no input. */
char *file_peek(const char *path, size_t bytes, pool *memory);

/* The names in a folder that match a glob, in any order. False, with errno, if it is unreadable. */
bool folder_list(const char *path, const char *pattern, pool *memory, string_list *names);

/* A file under a temporary name until it is committed. An interrupt or exit removes it. */
typedef struct output_file {
    FILE *stream;
    pool memory;
    const char *path;
    const char *temporary; /* NULL when `path` is written directly: "-", a device or a pipe */
} output_file;

bool output_open(output_file *file, const char *path, problem *why);

/* Closes the file and names it. Fails after any error on the stream, and in place of an input. */
bool output_commit(output_file *file, problem *why);
void output_discard(output_file *file);

/* Opens, writes and commits. */
bool file_write(const char *path, const char *text, problem *why);

/* As mkdir -p. */
bool make_folders(const char *path, problem *why);

/* A new folder under $TMPDIR. An interrupt or exit removes it, if temporary_remove has not. */
bool temporary_folder(pool *memory, const char **path, problem *why);
void temporary_remove(const char *path);

/* The folder that a file is in: "." for a bare name. */
const char *path_folder(const char *path, pool *memory);

/* `path` as seen from `folder`: itself if it is absolute. */
const char *path_join(const char *folder, const char *path, pool *memory);

/* Whatever its letter case. `extension` includes the dot. */
bool path_has_extension(const char *path, const char *extension);

#endif
