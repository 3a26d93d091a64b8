#include "format/name_map.h"
#include <stdlib.h>
#include <string.h>

uint64_t hash_bytes(uint64_t hash, const void *data, size_t bytes) {
    for (size_t i = 0; i < bytes; i++) {
        hash = (hash ^ ((const unsigned char *)data)[i]) * 0x100000001b3;
    }
    return hash;
}

static name_slot *slot_for(const name_map *map, const char *name) {
    const uint64_t hash = hash_bytes(HASH_START, name, strlen(name));
    for (size_t i = (size_t)(hash ^ hash >> 32);; i++) {
        name_slot *slot = &map->slots[i & (map->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0) {
            return slot;
        }
    }
}

static void grow(name_map *map, pool *memory) {
    const name_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = pool_alloc(memory, map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++) {
        if (old.slots[i].name) {
            *slot_for(map, old.slots[i].name) = old.slots[i];
        }
    }
    pool_release(memory, old.slots);
}

const void *name_map_get(const name_map *map, const char *name) {
    return map->count > 0 ? slot_for(map, name)->value : NULL;
}

const void *name_map_put(name_map *map, const char *name, const void *value, pool *memory) {
    if (2 * map->count >= map->capacity) {
        grow(map, memory);
    }
    name_slot *slot = slot_for(map, name);
    const void *before = slot->value;
    if (!slot->name) {
        slot->name = pool_string(memory, name);
        map->count++;
    }
    slot->value = value;
    return before;
}

static int by_text(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

string_list name_map_names(const name_map *map, pool *memory) {
    string_list names = {0};
    for (size_t i = 0; i < map->capacity; i++) {
        if (map->slots[i].value) {
            list_append(&names, memory, map->slots[i].name);
        }
    }
    if (names.count > 0) {
        qsort(names.items, names.count, sizeof *names.items, by_text);
    }
    return names;
}
