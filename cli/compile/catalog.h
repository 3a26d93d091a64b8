/* The library's kernel files, symbols and types, which the build reads with catalog/catalog.py. */
#ifndef CLI_COMPILE_CATALOG_H
#define CLI_COMPILE_CATALOG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>

typedef enum type_kind {
    TYPE_SIGNED,
    TYPE_UNSIGNED,
    TYPE_BOOL,
    TYPE_FLOAT,
    TYPE_POINTER,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_UNION,
    TYPE_UNKNOWN, /* such as a function: a pointer to one can be printed only if it is NULL */
} type_kind;

typedef struct c_field {
    const char *name; /* NULL for an anonymous struct or union */
    size_t offset;    /* on the host */
    const struct c_type *type;
} c_field;

typedef struct c_type {
    type_kind kind;
    const char *name;             /* NULL for a pointer, an array and a nested struct or union */
    size_t bytes;                 /* on the host */
    bool is_word;                 /* as wide as a pointer: 4 bytes on the target */
    const struct c_type *element; /* of a pointer or an array */
    const c_field *fields;
    size_t field_count;
} c_type;

/* A file of the library, with the name and the includes that it has in a compiled folder. */
typedef struct catalog_file {
    const char *name;
    const char *const *lines; /* ends with NULL */
    const uint16_t *needs;    /* the files that it includes, or that define what it uses */
    size_t need_count;
} catalog_file;

typedef struct catalog_symbol {
    const char *name;
    size_t file; /* that defines it */
} catalog_symbol;

/* The type of some kernel's constants. */
typedef struct catalog_type {
    const c_type *type;
    size_t header;
} catalog_type;

/* Each ends with an entry of zeros. */
extern const catalog_file catalog_files[];
extern const catalog_symbol catalog_symbols[];
extern const catalog_type catalog_types[];

/* A hash of all the files. */
extern const uint32_t catalog_version;

/* NULL if there is none. */
const catalog_file *catalog_find_file(const char *name);
const catalog_symbol *catalog_find_symbol(const char *name);
const catalog_type *catalog_find_type(const char *name);

void catalog_print(const catalog_file *file, FILE *out);

/* Marks a file and all that it needs. `marks` has an entry for each file. */
void catalog_mark(size_t file, bool *marks);
size_t catalog_file_count(void);

#endif
