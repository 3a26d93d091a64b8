#include "compile/catalog.h"
#include <string.h>

const catalog_file *catalog_find_file(const char *name) {
    const catalog_file *file = catalog_files;
    while (file->name && strcmp(file->name, name) != 0) {
        file++;
    }
    return file->name ? file : NULL;
}

const catalog_symbol *catalog_find_symbol(const char *name) {
    const catalog_symbol *symbol = catalog_symbols;
    while (symbol->name && strcmp(symbol->name, name) != 0) {
        symbol++;
    }
    return symbol->name ? symbol : NULL;
}

const catalog_type *catalog_find_type(const char *name) {
    const catalog_type *entry = catalog_types;
    while (entry->type && strcmp(entry->type->name, name) != 0) {
        entry++;
    }
    return entry->type ? entry : NULL;
}

void catalog_print(const catalog_file *file, FILE *out) {
    for (const char *const *line = file->lines; *line; line++) {
        fprintf(out, "%s\n", *line);
    }
}

void catalog_mark(size_t file, bool *marks) {
    if (!marks[file]) {
        marks[file] = true;
        for (size_t i = 0; i < catalog_files[file].need_count; i++) {
            catalog_mark(catalog_files[file].needs[i], marks);
        }
    }
}

size_t catalog_file_count(void) {
    size_t count = 0;
    while (catalog_files[count].name) {
        count++;
    }
    return count;
}
