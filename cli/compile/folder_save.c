/* Users build every source in the folder, so none may stay behind. Each NAME.mk lists a model's. */
#include "compile/folder.h"
#include "format/out_folder.h"
#include <dirent.h>
#include <string.h>
#include <unistd.h>

enum { LARGEST_LIST = 1 << 20 };

/* Adds the files that a NAME.mk lists. A file that is no such list has none. */
static void read_list(const char *path, name_map *files, pool *memory) {
    static const char mark[] = "_DIR)/";
    FILE *stream = fopen(path, "re");
    char line[512];
    for (size_t i = 0; stream && i < LARGEST_LIST && fgets(line, sizeof line, stream); i++) {
        char *file = strstr(line, mark);
        if (file) {
            file += strlen(mark);
            file[strcspn(file, " \r\n")] = '\0';
            name_map_put(files, file, files, memory);
        }
    }
    if (stream) {
        fclose(stream);
    }
}

/* The files of this model's last version that it and the folder's other models do without. */
static string_list find_stale(const folder *made, const char *path) {
    const char *own = pool_format(made->memory, "%s.mk", made->name);
    name_map earlier = {0};
    name_map wanted = {0};
    DIR *listing = opendir(path);
    for (const struct dirent *entry; listing && (entry = readdir(listing));) {
        if (entry->d_type != DT_FIFO && path_has_extension(entry->d_name, ".mk")) {
            read_list(path_join(path, entry->d_name, made->memory),
                      strcmp(entry->d_name, own) == 0 ? &earlier : &wanted, made->memory);
        }
    }
    if (listing) {
        closedir(listing);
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
    FILE *stream = fopen(path, "re");
    int next = stream ? fgetc(stream) : 0;
    for (; stream && *text && next == (unsigned char)*text; text++) {
        next = fgetc(stream);
    }
    if (stream) {
        fclose(stream);
    }
    return next == EOF && !*text;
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
