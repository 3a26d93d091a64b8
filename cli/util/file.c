#include "util/file.h"
#include "util/cleanup.h"
#include "util/overwrite.h"
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <fnmatch.h>
#include <libgen.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool input_open(const char *path, FILE **stream, problem *why) {
    const bool piped = strcmp(path, "-") == 0;
    *stream = piped ? fdopen(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0), "rb") : fopen(path, "rbe");
    struct stat facts;
    if (*stream != NULL && fstat(fileno(*stream), &facts) == 0) {
        input_note(&facts);
    }
    return *stream != NULL ||
           FAIL(why, "%s: cannot read it: %s", piped ? "stdin" : path, strerror(errno));
}

static bool read_stream(FILE *stream, size_t limit, pool *memory, char **data, size_t *bytes,
                        problem *why) {
    struct stat facts;
    const bool sized = fstat(fileno(stream), &facts) == 0 && S_ISREG(facts.st_mode);
    size_t capacity = sized ? (size_t)facts.st_size + 1 : 1 << 16;
    *data = NULL;
    *bytes = 0;
    while (*bytes <= limit && !(sized && (size_t)facts.st_size > limit)) {
        capacity += *bytes < limit - *bytes ? *bytes : limit - *bytes + 1;
        *data = pool_resize(memory, *data, capacity + 1, 1);
        *bytes += fread(*data + *bytes, 1, capacity - *bytes, stream);
        if (*bytes < capacity && *bytes <= limit) {
            (*data)[*bytes] = '\0';
            return !ferror(stream) || FAIL(why, "cannot read it: %s", strerror(errno));
        }
    }
    return FAIL(why, "it is larger than the limit of %zu MiB", limit >> 20);
}

bool file_read(const char *path, size_t limit, pool *memory, char **data, size_t *bytes,
               problem *why) {
    FILE *stream = NULL;
    if (!input_open(path, &stream, why)) {
        return false;
    }
    const bool complete = read_stream(stream, limit, memory, data, bytes, why);
    fclose(stream);
    return complete || FAIL_AT(why, "%s", strcmp(path, "-") == 0 ? "stdin" : path);
}

char *file_peek(const char *path, size_t bytes, pool *memory) {
    char *start = pool_alloc(memory, bytes + 1, 1);
    struct stat facts;
    FILE *stream = stat(path, &facts) == 0 && S_ISREG(facts.st_mode) ? fopen(path, "rbe") : NULL;
    if (stream != NULL) {
        start[fread(start, 1, bytes, stream)] = '\0';
        fclose(stream);
    }
    return start;
}

bool folder_list(const char *path, const char *pattern, pool *memory, string_list *names) {
    *names = (string_list){0};
    DIR *folder = opendir(path);
    if (folder == NULL) {
        return false;
    }
    for (const struct dirent *entry = readdir(folder); entry != NULL; entry = readdir(folder)) {
        if (fnmatch(pattern, entry->d_name, 0) == 0) {
            list_add(names, memory, "%s", entry->d_name);
        }
    }
    closedir(folder);
    return true;
}

/* Beside the final file, because a rename cannot cross file systems. */
static FILE *open_temporary(output_file *file) {
    static unsigned serial;
    cleanup_lock();
    const char *name = pool_format(&file->memory, ".karat-%ld-%u.tmp", (long)getpid(), serial++);
    const char *temporary = path_join(path_folder(file->path, &file->memory), name, &file->memory);
    FILE *stream = fopen(temporary, "wxe");
    const int error = errno;
    if (stream != NULL) {
        file->temporary = temporary;
        cleanup_note(temporary, 0);
    }
    cleanup_unlock();
    errno = error;
    return stream;
}

bool output_open(output_file *file, const char *path, problem *why) {
    *file = (output_file){0};
    file->path = pool_string(&file->memory, path);
    struct stat facts;
    const bool exists = stat(path, &facts) == 0;
    if (names_stdout(path)) {
        file->stream = stdout;
    } else if (exists && !S_ISREG(facts.st_mode)) {
        file->stream = fopen(path, "we");
    } else {
        char *linked = realpath(path, NULL); /* replace what a link leads to, not the link */
        if (linked != NULL) {
            file->path = pool_string(&file->memory, linked);
            free(linked);
        }
        file->stream = open_temporary(file);
        if (exists && file->stream != NULL) {
            fchmod(fileno(file->stream), facts.st_mode & 0777);
        }
    }
    if (file->stream == NULL) {
        problem_set(why, "cannot write %s: %s", path, strerror(errno));
        output_discard(file);
        return false;
    }
    return true;
}

bool output_commit(output_file *file, problem *why) {
    if (!spares_inputs(file->path, why)) {
        output_discard(file);
        return false;
    }
    const bool is_stdout = file->stream == stdout;
    bool written = !ferror(file->stream);
    written = (is_stdout ? fflush(stdout) : fclose(file->stream)) == 0 && written;
    file->stream = NULL;
    written = written && (file->temporary == NULL || rename(file->temporary, file->path) == 0);
    if (!written) {
        problem_set(why, "cannot write %s: %s", is_stdout ? "to stdout" : file->path,
                    strerror(errno));
    }
    output_discard(file);
    return written;
}

void output_discard(output_file *file) {
    if (file->stream != NULL && file->stream != stdout) {
        fclose(file->stream);
    }
    if (file->temporary != NULL) {
        unlink(file->temporary);
        cleanup_forget(file->temporary, 0);
    }
    pool_free(&file->memory);
    *file = (output_file){0};
}

bool file_write(const char *path, const char *text, problem *why) {
    output_file file;
    if (!output_open(&file, path, why)) {
        return false;
    }
    fputs(text, file.stream);
    return output_commit(&file, why);
}

bool make_folders(const char *path, problem *why) {
    struct stat facts;
    if (stat(path, &facts) == 0) {
        return S_ISDIR(facts.st_mode) || FAIL(why, "%s is not a folder", path);
    }
    SCOPED pool memory = {0};
    const char *parent = path_folder(path, &memory);
    return (strcmp(parent, path) == 0 || make_folders(parent, why)) &&
           (mkdir(path, 0777) == 0 || errno == EEXIST ||
            FAIL(why, "cannot make the folder %s: %s", path, strerror(errno)));
}

bool temporary_folder(pool *memory, const char **path, problem *why) {
    const char *parent = getenv("TMPDIR");
    parent = parent != NULL && parent[0] != '\0' ? parent : "/tmp";
    char *name = pool_format(memory, "%s/karat-XXXXXX", parent);
    cleanup_lock();
    const bool made = mkdtemp(name) != NULL ||
                      FAIL(why, "cannot make a folder in %s: %s", parent, strerror(errno));
    if (made) {
        cleanup_note(name, 0);
    }
    cleanup_unlock();
    *path = name;
    return made;
}

void temporary_remove(const char *path) {
    remove_tree(path);
    cleanup_forget(path, 0);
}

const char *path_folder(const char *path, pool *memory) {
    return dirname(pool_string(memory, path));
}

const char *path_join(const char *folder, const char *path, pool *memory) {
    const size_t length = strlen(folder);
    if (path[0] == '/' || length == 0 || (strcmp(folder, ".") == 0 && strcmp(path, "-") != 0)) {
        return pool_string(memory, path);
    }
    return pool_format(memory, "%s%s%s", folder, folder[length - 1] == '/' ? "" : "/", path);
}

bool path_has_extension(const char *path, const char *extension) {
    const char *dot = strrchr(path, '.');
    return dot != NULL && strcasecmp(dot, extension) == 0;
}
