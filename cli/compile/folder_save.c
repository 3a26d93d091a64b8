/* Users build every source in the folder, so none may stay behind. Each NAME.mk lists a model's. */
#include "compile/folder.h"
#include "format/out_folder.h"
#include <string.h>
#include <unistd.h>

enum { LARGEST_LIST = 1 << 20 };

/* Adds the files that a NAME.mk lists. A file that is no such list has none. */
static void read_list(const char *path, name_map *files, pool *memory) {
    static const char mark[] = "_DIR)/";
    for (const char *at = file_peek(path, LARGEST_LIST, memory); (at = strstr(at, mark));) {
        at += strlen(mark);
        name_map_put(files, pool_copy(memory, at, strcspn(at, " \r\n")), files, memory);
    }
}

/* The files of this model's last version that it and the folder's other models do without. */
static string_list find_stale(const folder *made, const char *path) {
    const char *own = pool_format(made->memory, "%s.mk", made->name);
    name_map earlier = {0};
    name_map wanted = {0};
    string_list lists;
    folder_list(path, "*.[mM][kK]", made->memory, &lists);
    for (size_t i = 0; i < lists.count; i++) {
        read_list(path_join(path, lists.items[i], made->memory),
                  strcmp(lists.items[i], own) == 0 ? &earlier : &wanted, made->memory);
    }
    for (size_t i = 0; i < made->file_count; i++) {
        name_map_put(&wanted, made->files[i].path, made, made->memory);
    }
    const string_list listed = name_map_names(&earlier, made->memory);
    string_list stale = {0};
    for (size_t i = 0; i < listed.count; i++) {
        if (!name_map_get(&wanted, listed.items[i]) &&
            access(path_join(path, listed.items[i], made->memory), F_OK) == 0) {
            list_append(&stale, made->memory, listed.items[i]);
        }
    }
    return stale;
}

static bool has_text(const char *path, const char *text) {
    SCOPED pool memory = {0};
    return strcmp(file_peek(path, strlen(text) + 1, &memory), text) == 0;
}

bool folder_save(const folder *made, const char *path, problem *why) {
    out_folder *out = NULL;
    if (!out_folder_open(path, &out, why)) {
        return false;
    }
    const string_list stale = find_stale(made, path);
    bool saved = true;
    for (size_t i = 0; i < made->file_count && saved; i++) {
        const folder_file *file = &made->files[i];
        const char *whole = path_join(path, file->path, made->memory);
        saved = access(whole, F_OK) != 0 || out_folder_owns(out, file->path, why) ||
                has_text(whole, file->text);
    }
    for (size_t i = 0; i < stale.count && saved; i++) {
        saved = out_folder_owns(out, stale.items[i], why);
    }

    /* Nothing is in the way. */
    for (size_t i = 0; i < stale.count && saved; i++) {
        saved = out_folder_remove(out, stale.items[i], why);
    }
    for (size_t i = 0; i < made->file_count && saved; i++) {
        saved = out_folder_write(out, made->files[i].path, made->files[i].text, why);
    }
    problem closing;
    return out_folder_close(out, saved ? why : &closing) && saved;
}
