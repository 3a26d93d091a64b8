/*
 * libyaml cannot go on after an error. But YAML forbids a document marker at the start of a line
 * anywhere inside a document, so the file can be cut there into parts, each with its own parser.
 */
#include "format/yaml_file.h"
#include "format/input_limits.h"
#include "format/yaml_tree.h"
#include "util/file.h"
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

enum { BUFFER_BYTES = 8192, LOOKAHEAD = 16 };

typedef enum part_stage { BEFORE_DOCUMENT, IN_DOCUMENT, ENDED } part_stage;

struct yaml_file {
    pool memory;
    const char *path;
    FILE *stream;
    size_t size;
    size_t taken;
    size_t line;
    int error; /* errno of a failed read, or E2BIG for too many directives; -1 once it is told */
    bool at_line_start;
    part_stage stage;
    size_t directives;
    bool parsing;
    bool in_document; /* still so at the next call, if reading one ran out of memory */
    yaml_source source;
    char *buffer;
    size_t start;
    size_t end;
};

/* The bytes that can be looked at: LOOKAHEAD or more, until the file ends. */
static size_t fill(yaml_file *file) {
    const size_t left = file->end - file->start;
    if (left >= LOOKAHEAD || file->error || feof(file->stream)) {
        return left;
    }
    memmove(file->buffer, file->buffer + file->start, left);
    file->start = 0;
    file->end = left + fread(file->buffer + left, 1, BUFFER_BYTES - left, file->stream);
    file->buffer[file->end] = 0;
    file->error = ferror(file->stream) ? errno : 0;
    return file->end;
}

static bool starts_with_word(const char *line, const char *word) {
    return strncmp(line, word, strlen(word)) == 0 && strchr(" \t\r\n", line[strlen(word)]);
}

/* Looks at the start of a line; true if it belongs to the next part. */
static bool starts_part(yaml_file *file) {
    const char *line = file->buffer + file->start;
    line += strncmp(line, "\xef\xbb\xbf", 3) == 0 ? 3 : 0;
    const bool directive = starts_with_word(line, "%YAML") || starts_with_word(line, "%TAG");
    if (file->stage == ENDED ||
        (file->stage == IN_DOCUMENT && (directive || starts_with_word(line, "---")))) {
        return true;
    }
    file->directives += directive;
    if (file->directives > MAX_KEYS) {
        file->error = E2BIG; /* libyaml compares each with all before it */
    }
    if (starts_with_word(line, "...")) {
        file->stage = ENDED;
    } else if (!directive && !strchr("#\r\n", line[strspn(line, " \t")])) {
        file->stage = IN_DOCUMENT;
    }
    return false;
}

/* Takes bytes of the current part, never past a line's end. 0 at the part's end. */
static size_t take(yaml_file *file, size_t most, const char **bytes) {
    size_t count = fill(file);
    if (count == 0 || (file->at_line_start && starts_part(file))) {
        return 0;
    }
    *bytes = file->buffer + file->start;
    count = count < most ? count : most;
    const char *line_end = memchr(*bytes, '\n', count);
    count = line_end ? (size_t)(line_end - *bytes) + 1 : count;
    file->at_line_start = line_end != NULL;
    file->line += file->at_line_start;
    file->start += count;
    file->taken += count;
    return count;
}

static int feed_parser(void *data, unsigned char *buffer, size_t size, size_t *filled) {
    yaml_file *file = data;
    const char *bytes = "";
    const size_t line = file->line;
    *filled = take(file, size, &bytes);
    file->source.last_line = *filled > 0 ? line : file->source.last_line;
    memcpy(buffer, bytes, *filled);
    return file->error == 0;
}

static void end_part(yaml_file *file) {
    const char *bytes = NULL;
    while (take(file, BUFFER_BYTES, &bytes) > 0) {
    }
    yaml_parser_delete(&file->source.parser);
    file->parsing = file->in_document = false;
    file->stage = BEFORE_DOCUMENT;
    file->directives = 0;
}

static bool explain_error(yaml_file *file, problem *why) {
    if (file->error == E2BIG) {
        return FAIL(why, "%s:%zu: past the limit of %d directives", file->path, file->line,
                    MAX_KEYS);
    }
    return FAIL(why, "cannot read %s: %s", file->path, strerror(file->error));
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

bool yaml_file_open(const char *path, yaml_file **opened, problem *why) {
    pool memory = {0};
    yaml_file *file = pool_alloc(&memory, 1, sizeof *file);
    *file = (yaml_file){.memory = memory, .line = 1, .at_line_start = true};
    file->path = pool_string(&file->memory, strcmp(path, "-") == 0 ? "stdin" : path);
    file->buffer = pool_alloc(&file->memory, BUFFER_BYTES + 1, 1);
    if (!open_stream(file, path, why)) {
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
    if (file->in_document) {
        end_part(file);
    }
    while (!file->error && (file->parsing || fill(file) > 0)) {
        if (!file->parsing) {
            if (!yaml_parser_initialize(&file->source.parser)) {
                file->error = ENOMEM;
                break;
            }
            yaml_parser_set_input(&file->source.parser, feed_parser, file);
            file->source.first_line = file->line;
            file->parsing = true;
        }
        file->in_document = true;
        const bool read = yaml_read_document(&file->source, memory, root, why);
        file->in_document = false;
        if (!read || !*root) {
            end_part(file);
        }
        if (!file->error && (!read || *root)) {
            return read;
        }
    }
    if (file->error > 0) {
        explain_error(file, why);
        file->error = -1;
        return false;
    }
    return true;
}

double yaml_file_progress(const yaml_file *file) {
    return file->taken < file->size ? (double)file->taken / (double)file->size : 1;
}

void yaml_file_close(yaml_file *file) {
    if (file->parsing) {
        yaml_parser_delete(&file->source.parser);
    }
    if (file->stream) {
        fclose(file->stream);
    }
    pool memory = file->memory;
    pool_free(&memory);
}
