/*
 * The folder keeps a ledger of what Karat wrote: a line for each file, with a hash of its bytes. A
 * line is added before its file takes its name, so the ledger is true however a run ends. Closing
 * the folder sorts it and drops the lines that later ones have replaced.
 */
#include "format/out_folder.h"
#include "format/name_map.h"
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

static const char ledger_name[] = ".karat-files";
static const char ledger_heading[] = "# Karat wrote these files, and replaces no others here.\n";

enum { HASH_DIGITS = 16 };

typedef struct record {
    uint64_t hash;
    const struct record *earlier; /* a run may have ended before the later one took effect */
} record;

struct out_folder {
    pool memory;
    const char *path; /* without symlinks, so every output_file's path starts with it */
    const char *ledger_path;
    int lock;
    FILE *ledger; /* open once this run has added to it */
    bool removed;
    name_map records;
    name_map swept;
};

static bool hash_file(const char *path, uint64_t *hash, problem *why) {
    FILE *stream = fopen(path, "rbe");
    char block[16384];
    *hash = HASH_START;
    while (stream && !feof(stream) && !ferror(stream)) {
        *hash = hash_bytes(*hash, block, fread(block, 1, sizeof block, stream));
    }
    const bool read =
        (stream && !ferror(stream)) || FAIL(why, "cannot read %s: %s", path, strerror(errno));
    if (stream) {
        fclose(stream);
    }
    return read;
}

static record *remember(out_folder *folder, const char *relative, uint64_t hash) {
    record *latest = pool_alloc(&folder->memory, 1, sizeof *latest);
    latest->hash = hash;
    latest->earlier = name_map_put(&folder->records, relative, latest, &folder->memory);
    return latest;
}

static bool read_ledger(out_folder *folder, problem *why) {
    struct stat status;
    if (lstat(folder->ledger_path, &status) != 0) {
        return true;
    }
    FILE *stream = S_ISREG(status.st_mode) ? fopen(folder->ledger_path, "re") : NULL;
    char line[PATH_MAX + HASH_DIGITS + 4];
    const bool ours = stream && fgets(line, sizeof line, stream) &&
                      strncmp(line, ledger_heading, strlen(ledger_heading) - 1) == 0;
    while (ours && fgets(line, sizeof line, stream)) {
        line[strcspn(line, "\r\n")] = '\0';
        char *end = line;
        const uint64_t hash = strtoull(line, &end, 16);
        if (end == line + HASH_DIGITS && *end == ' ') {
            remember(folder, end + 1, hash);
        }
    }
    if (stream) {
        fclose(stream);
    }
    return ours || FAIL(why, "%s is in the way: Karat did not write it, or cannot read it",
                        folder->ledger_path);
}

static void print_record(FILE *stream, const char *relative, uint64_t hash) {
    fprintf(stream, "%0*" PRIx64 " %s\n", HASH_DIGITS, hash, relative);
}

static bool write_ledger(out_folder *folder, problem *why) {
    output_file file;
    if (!output_open(&file, folder->ledger_path, why)) {
        return false;
    }
    SCOPED pool scratch = {0};
    const string_list names = name_map_names(&folder->records, &scratch);
    fputs(ledger_heading, file.stream);
    for (size_t i = 0; i < names.count; i++) {
        const record *known = name_map_get(&folder->records, names.items[i]);
        for (; known; known = known->earlier) {
            print_record(file.stream, names.items[i], known->hash);
        }
    }
    return output_commit(&file, why);
}

static bool add_to_ledger(out_folder *folder, const char *relative, uint64_t hash, problem *why) {
    if (!folder->ledger) {
        if (!write_ledger(folder, why)) {
            return false;
        }
        folder->ledger = fopen(folder->ledger_path, "ae");
    }
    if (folder->ledger) {
        print_record(folder->ledger, relative, hash);
    }
    return (folder->ledger && fflush(folder->ledger) == 0) ||
           FAIL(why, "cannot write %s: %s", folder->ledger_path, strerror(errno));
}

bool out_folder_open(const char *path, out_folder **opened, problem *why) {
    if (!make_folders(path, why)) {
        return false;
    }
    out_folder *folder = pool_new_owner(sizeof *folder);
    char *real = pool_alloc(&folder->memory, PATH_MAX, 1);
    folder->lock = realpath(path, real) ? open(real, O_RDONLY | O_DIRECTORY | O_CLOEXEC) : -1;
    if (folder->lock < 0) {
        problem_set(why, "cannot write into %s: %s", path, strerror(errno));
    } else {
        folder->path = real;
        folder->ledger_path = path_join(real, ledger_name, &folder->memory);
        /* Two runs into one folder take turns. A file system without locks goes without. */
        flock(folder->lock, LOCK_EX);
    }
    if (folder->lock < 0 || !read_ledger(folder, why)) {
        out_folder_close(folder, why);
        return false;
    }
    *opened = folder;
    return true;
}

/* A run that was killed could not remove its temporary file. The lock shows that it is over. */
static void sweep_once(out_folder *folder, const char *path) {
    string_list left = {0};
    if (!name_map_put(&folder->swept, path, folder, &folder->memory)) {
        folder_list(path, ".karat-[0-9]*-[0-9]*.tmp", &folder->memory, &left);
    }
    for (size_t i = 0; i < left.count; i++) {
        unlink(path_join(path, left.items[i], &folder->memory));
    }
}

static bool is_plain_step(const char *step) {
    return step[0] && strcmp(step, ".") != 0 && strcmp(step, "..") != 0 &&
           strcmp(step, ledger_name) != 0 && !strpbrk(step, "\r\n");
}

/* Makes the folders on the way to a file. None may be a symlink, and nor may the file. */
static bool clear_way(out_folder *folder, const char *relative, pool *memory, const char **path,
                      problem *why) {
    *path = folder->path;
    for (char *rest = pool_string(memory, relative); rest;) {
        const char *step = strsep(&rest, "/");
        if (!is_plain_step(step)) {
            return FAIL(why, "\"%s\" is not a path inside %s", relative, folder->path);
        }
        sweep_once(folder, *path);
        *path = path_join(*path, step, memory);
        struct stat status;
        if (lstat(*path, &status) != 0) {
            if (errno != ENOENT || (rest && mkdir(*path, 0777) != 0)) {
                return FAIL(why, "cannot write %s: %s", *path, strerror(errno));
            }
        } else if (rest ? !S_ISDIR(status.st_mode) : !S_ISREG(status.st_mode)) {
            return FAIL(why, "%s is in the way: it is %s", *path,
                        S_ISLNK(status.st_mode) ? "a symlink, and Karat writes through none"
                        : rest                  ? "not a folder"
                                                : "not a regular file");
        }
    }
    return true;
}

bool out_folder_create(out_folder *folder, const char *relative, output_file *file, problem *why) {
    SCOPED pool memory = {0};
    const char *path = NULL;
    return clear_way(folder, relative, &memory, &path, why) && output_open(file, path, why);
}

static bool may_replace(const char *path, const record *known, uint64_t present, problem *why) {
    for (const record *earlier = known; earlier; earlier = earlier->earlier) {
        if (earlier->hash == present) {
            return true;
        }
    }
    return FAIL(why, "will not overwrite %s: %s. Remove it, or choose another folder", path,
                known ? "it has been changed since Karat wrote it" : "Karat did not write it");
}

bool out_folder_commit(out_folder *folder, output_file *file, problem *why) {
    if (fflush(file->stream) != 0 || ferror(file->stream) || !file->temporary) {
        const int error = errno;
        problem_set(why, "cannot write %s: %s", file->path, strerror(error ? error : EIO));
        output_discard(file);
        return false;
    }
    const char *relative = file->path + strlen(folder->path);
    relative += strspn(relative, "/");
    const bool exists = access(file->path, F_OK) == 0;
    uint64_t hash = 0;
    uint64_t present = 0;
    if (!hash_file(file->temporary, &hash, why) ||
        (exists && !hash_file(file->path, &present, why)) ||
        (exists && present != hash &&
         !may_replace(file->path, name_map_get(&folder->records, relative), present, why)) ||
        !add_to_ledger(folder, relative, hash, why)) {
        output_discard(file);
        return false;
    }
    record *latest = remember(folder, relative, hash);
    /* A file that has these bytes already stays, whoever wrote it, and even if it is an input. */
    if (exists && present == hash) {
        output_discard(file);
    } else if (!output_commit(file, why)) {
        return false;
    }
    latest->earlier = NULL;
    return true;
}

bool out_folder_write(out_folder *folder, const char *relative, const char *text, problem *why) {
    output_file file;
    if (!out_folder_create(folder, relative, &file, why)) {
        return false;
    }
    fputs(text, file.stream);
    return out_folder_commit(folder, &file, why);
}

bool out_folder_owns(out_folder *folder, const char *relative, problem *why) {
    const char *path = NULL;
    uint64_t present = 0;
    return clear_way(folder, relative, &folder->memory, &path, why) &&
           hash_file(path, &present, why) &&
           may_replace(path, name_map_get(&folder->records, relative), present, why);
}

bool out_folder_remove(out_folder *folder, const char *relative, problem *why) {
    if (!out_folder_owns(folder, relative, why)) {
        return false;
    }
    if (unlinkat(folder->lock, relative, 0) != 0) {
        return FAIL(why, "cannot remove %s/%s: %s", folder->path, relative, strerror(errno));
    }
    name_map_put(&folder->records, relative, NULL, &folder->memory);
    folder->removed = true;
    return true;
}

bool out_folder_close(out_folder *folder, problem *why) {
    const bool closed = !(folder->ledger || folder->removed) || write_ledger(folder, why);
    if (folder->ledger) {
        fclose(folder->ledger);
    }
    if (folder->lock >= 0) {
        close(folder->lock);
    }
    pool_free(&folder->memory);
    return closed;
}
