/* A compiled folder: its files as text in memory, and then on disk. */
#ifndef CLI_COMPILE_FOLDER_H
#define CLI_COMPILE_FOLDER_H

#include "compile/program.h"
#include "format/name_map.h"

typedef struct compile_target {
    const char *name;
    karat_isa isa;
} compile_target;

bool compile_target_find(const char *name, compile_target *target, problem *why);

typedef struct folder_file {
    const char *path; /* inside the folder */
    const char *text;
} folder_file;

typedef struct folder {
    /* The caller sets these. */
    const char *name;   /* which c_name_check accepts */
    const char *origin; /* the model's file name */
    compile_target target;
    bool has_self_test; /* on the one step that the model is fed */
    pool *memory;

    program code;
    name_map blanks; /* for the writers */
    folder_file *files;
    size_t file_count;
    size_t flash_bytes; /* of all constants */
} folder;

bool folder_make(folder *made, const graph *model, problem *why);

/*
 * Writes all of the files, or none if one is in the way. Removes those that an earlier model of
 * this name needed, unless another model in the folder needs them too.
 */
bool folder_save(const folder *made, const char *path, problem *why);

#endif
