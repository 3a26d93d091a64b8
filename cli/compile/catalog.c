#include "compile/catalog.h"
#include <string.h>

const catalog_entry *catalog_find(const char *name) {
    const catalog_entry *entry = catalog;
    while (entry->name && strcmp(entry->name, name) != 0) {
        entry++;
    }
    return entry->name ? entry : NULL;
}

void catalog_need(const char *name, name_map *needed, pool *memory) {
    const catalog_entry *entry = name_map_get(needed, name) ? NULL : catalog_find(name);
    if (entry) {
        name_map_put(needed, name, entry, memory);
        for (const char *const *need = entry->needs; *need; need++) {
            catalog_need(*need, needed, memory);
        }
    }
}
