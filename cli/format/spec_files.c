#include "format/spec_files.h"
#include "format/name_map.h"
#include "util/file.h"
#include "util/overwrite.h"
#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct search {
    pool *memory;
    spec_files *found;
    pool scratch;
    name_map visited;
    size_t specs_seen;
    size_t suite;
} search;

static bool is_spec_name(const char *name) {
    return path_has_extension(name, ".yaml") || path_has_extension(name, ".yml");
}

/* By identity, so that no symlink leads round in a loop. An empty name is the folder itself. */
static bool first_visit(search *state, const struct stat *folder, const char *name) {
    const char *key = pool_format(&state->scratch, "%jx:%jx/%s", (uintmax_t)folder->st_dev,
                                  (uintmax_t)folder->st_ino, name);
    return !name_map_put(&state->visited, key, state, &state->scratch);
}

/* A spec is an input from now on, although it may be read only after outputs are written. */
static void add(search *state, const char *path, const char *trouble) {
    struct stat status;
    if (stat(path, &status) == 0) {
        input_note(&status);
    }
    const spec_file file = {pool_string(state->memory, path),
                            trouble ? pool_string(state->memory, trouble) : NULL, state->suite};
    POOL_APPEND(state->memory, state->found->items, state->found->count, file);
}

/* macOS leaves ._NAME beside a file that it copies, and Emacs .#NAME beside one that it edits. */
static int is_listed(const struct dirent *entry) {
    const char *name = entry->d_name;
    return name[0] != '.' ||
           (strcmp(name, ".") != 0 && strcmp(name, "..") != 0 && name[1] != '_' && name[1] != '#');
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    return strcmp((*a)->d_name, (*b)->d_name);
}

static void search_folder(search *state, const char *folder, const struct stat *identity) {
    if (!first_visit(state, identity, "")) {
        state->specs_seen++;
        return;
    }
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_listed, by_name);
    if (count < 0) {
        state->specs_seen++;
        add(state, folder, strerror(errno));
    }
    for (int i = 0; i < count; i++) {
        SCOPED pool memory = {0};
        const char *name = entries[i]->d_name;
        const char *path = path_join(folder, name, &memory);
        struct stat status;
        const int error = stat(path, &status) == 0 ? 0 : errno;
        if (!error && S_ISDIR(status.st_mode)) {
            search_folder(state, path, &status);
        } else if (is_spec_name(name) || error == EACCES || error == ENAMETOOLONG) {
            state->specs_seen++;
            if (first_visit(state, identity, name)) {
                add(state, path,
                    error                     ? strerror(error)
                    : S_ISREG(status.st_mode) ? NULL
                                              : "not a regular file");
            }
        }
        free(entries[i]);
    }
    free(entries);
}

static bool search_path(search *state, const char *path, size_t position, problem *why) {
    struct stat status = {0};
    if (strcmp(path, "-") != 0 && stat(path, &status) != 0) {
        return FAIL(why, "cannot read %s: %s", path, strerror(errno));
    }
    state->suite = S_ISDIR(status.st_mode) ? position + 1 : 0;
    if (S_ISDIR(status.st_mode)) {
        state->specs_seen = 0;
        search_folder(state, path, &status);
        return state->specs_seen > 0 || FAIL(why, "%s holds no spec (*.yaml or *.yml)", path);
    }
    const char *slash = strrchr(path, '/');
    if (stat(path_folder(path, &state->scratch), &status) != 0 ||
        first_visit(state, &status, slash ? slash + 1 : path)) {
        add(state, path, NULL);
    }
    return true;
}

bool spec_files_find(const string_list *paths, pool *memory, spec_files *found, problem *why) {
    *found = (spec_files){0};
    search state = {.memory = memory, .found = found};
    bool searched = true;
    for (size_t i = 0; searched && i < paths->count; i++) {
        searched = search_path(&state, paths->items[i], i, why);
    }
    pool_free(&state.scratch);
    return searched;
}
