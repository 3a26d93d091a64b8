/* What `compile` knows of the library, which the build reads with catalog/catalog.py. */
#ifndef CLI_COMPILE_CATALOG_H
#define CLI_COMPILE_CATALOG_H

#include "format/name_map.h"

typedef enum type_kind {
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_BOOL,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
} type_kind;

typedef struct c_field {
    const char *name;
    size_t offset; /* on the host */
    const struct c_type *type;
} c_field;

typedef struct c_type {
    type_kind kind;
    const char *name;             /* NULL for a pointer and an array */
    size_t bytes;                 /* on the host */
    bool is_word;                 /* as wide as a pointer: 4 bytes on the target */
    const struct c_type *element; /* of a pointer or an array */
    const c_field *fields;
    size_t field_count;
} c_type;

/* A file by its name in a compiled folder, a symbol, or the type of some kernel's constants. */
typedef struct catalog_entry {
    const char *name;
    const char *const *needs; /* NULL-terminated: what a file uses, or the files that define it */
    const char *text;         /* of a file */
    const c_type *type;
} catalog_entry;

/* It ends with an entry of zeros. */
extern const catalog_entry catalog[];

/* A hash of the library's files. */
extern const uint32_t catalog_version;

/* NULL if there is none. */
const catalog_entry *catalog_find(const char *name);

/* Adds an entry, and all that it needs, to a set. */
void catalog_need(const char *name, name_map *needed, pool *memory);

#endif
