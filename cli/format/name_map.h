/* A hash table from text to pointers. */
#ifndef CLI_FORMAT_NAME_MAP_H
#define CLI_FORMAT_NAME_MAP_H

#include "util/pool.h"
#include <stdint.h>

typedef struct name_slot {
    const char *name; /* NULL in a free slot */
    const void *value;
} name_slot;

/* Starts as {0}. */
typedef struct name_map {
    name_slot *slots;
    size_t capacity;
    size_t count;
} name_map;

/* The value, or NULL. */
const void *name_map_get(const name_map *map, const char *name);

/* Keeps a copy of the name, and returns the value that it had before, or NULL. */
const void *name_map_put(name_map *map, const char *name, const void *value, pool *memory);

/* The names whose value is not NULL, in strcmp's order. */
string_list name_map_names(const name_map *map, pool *memory);

/* FNV-1a: start from HASH_START, and feed the bytes in any number of steps. */
#define HASH_START UINT64_C(0xcbf29ce484222325)
uint64_t hash_bytes(uint64_t hash, const void *data, size_t bytes);

#endif
