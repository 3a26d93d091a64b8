/*
 * libyaml cannot go on after an error. But YAML forbids a document marker at the start of a line
 * anywhere inside a document, so the file can be cut there into parts, each with its own parser.
 */
#include "format/yaml_file.h"
#include "format/file_kind.h"
#include "format/input_limits.h"
#include "format/yaml_tree.h"
#include "util/file.h"
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct yaml_file {
    pool memory;
    const char *path;
    FILE *stream;
    size_t size;
    size_t taken;
    char *line; /* the one that no part has taken yet */
    size_t line_capacity;
    ssize_t line_length; /* -1 at the end */
    size_t line_number;
    char *part;
    bool parsing; /* the part has more to give */
    yaml_source source;
};

static bool starts_with_word(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0 && strchr(" \t\r\n", line[strlen(word)]);
}

static bool read_line(yaml_file *file, problem *why) {
    file->line_number++;
    file->line_length = getline(&file->line, &file->line_capacity, file->stream);
    return file->line_length >= 0 || feof(file->stream) ||
           FAIL(why, "cannot read %s: %s", file->path, strerror(errno));
}

/* Takes the lines of one document, with the directives and comments before it. */
static bool read_part(yaml_file *file, problem *why) {
    const size_t first_line = file->line_number;
    size_t length = 0;
    size_t capacity = 0;
    size_t directives = 0;
    for (bool inside = false, ended = false; file->line_length >= 0 && !ended;) {
        const char *line = file->line + (strncmp(file->line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0);
        const bool directive = starts_with_word(line, "%YAML") || starts_with_word(line, "%TAG");
        if (inside && (directive || starts_with_word(line, "---"))) {
            break;
        }
        directives += directive;
        inside = inside || (!directive && !strchr("#\r\n", line[strspn(line, " \t")]));
        ended = starts_with_word(line, "...");
        const size_t bytes = (size_t)file->line_length;
        file->line_length = -1; /* if memory runs out here, the file ends */
        if (length + bytes > capacity) {
            capacity = length + length / 2 + bytes;
            file->part = pool_resize(&file->memory, file->part, capacity, 1);
        }
        memcpy(file->part + length, file->line, bytes);
        length += bytes;
        file->taken += bytes;
        if (!read_line(file, why)) {
            return false;
        }
    }
    /* libyaml compares each directive with all before it. */
    return directives <= MAX_KEYS
               ? yaml_source_open(&file->source, file->part, length, first_line, why)
               : FAIL(why, "%s:%zu: past the limit of %d directives", file->path, first_line,
                      MAX_KEYS);
}

/* A pipe shows its size only at its end, and parsing is too slow a way to get there. */
static bool open_stream(yaml_file *file, const char *path, problem *why) {
    struct stat status;
    char *text = NULL;
    if (strcmp(path, "-") != 0 && stat(path, &status) == 0 && S_ISREG(status.st_mode) &&
        status.st_size <= MAX_TEXT_BYTES) {
        file->size = (size_t)status.st_size;
        return input_open(path, &file->stream, why);
    }
    if (!file_read(path, MAX_TEXT_BYTES, &file->memory, &text, &file->size, why)) {
        return false;
    }
    file->stream = fmemopen(text, file->size, "r");
    return file->stream || FAIL(why, "cannot read %s: %s", file->path, strerror(errno));
}

/* libyaml reads UTF-16, if a mark at the start says so. */
static bool may_be_yaml(const yaml_file *file, problem *why) {
    const bool marked = file->line_length < 2 || (unsigned char)file->line[0] >= 0xfe;
    const char *kind =
        marked ? NULL : foreign_kind(file->path, file->line, (size_t)file->line_length);
    return !kind || FAIL(why, "%s is no spec: it is %s", file->path, kind);
}

bool yaml_file_open(const char *path, yaml_file **opened, problem *why) {
    yaml_file *file = pool_new_owner(sizeof *file);
    file->path = pool_string(&file->memory, strcmp(path, "-") == 0 ? "stdin" : path);
    if (!open_stream(file, path, why) || !read_line(file, why) || !may_be_yaml(file, why)) {
        yaml_file_close(file);
        return false;
    }
    *opened = file;
    return true;
}

bool yaml_file_next(yaml_file *file, pool *memory, const node **root, problem *why) {
    const origin from = {pool_string(memory, file->path), path_folder(file->path, memory)};
    file->source.origin = pool_copy(memory, &from, sizeof from);
    *root = NULL;
    while (!*root && (file->parsing || file->line_length >= 0)) {
        if (!file->parsing && !read_part(file, why)) {
            return false;
        }
        file->parsing = false; /* and stays so after an error, or if memory runs out */
        if (!yaml_read_document(&file->source, memory, root, why)) {
            return false;
        }
        file->parsing = *root != NULL;
    }
    return true;
}

double yaml_file_progress(const yaml_file *file) {
    return file->taken < file->size ? (double)file->taken / (double)file->size : 1;
}

void yaml_file_close(yaml_file *file) {
    yaml_parser_delete(&file->source.parser);
    if (file->stream) {
        fclose(file->stream);
    }
    free(file->line);
    pool_free(&file->memory);
}
