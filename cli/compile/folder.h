/* A compiled folder: its files as text in memory, and then on disk. */
#ifndef CLI_COMPILE_FOLDER_H
#define CLI_COMPILE_FOLDER_H

#include "compile/program.h"

#define KERNEL_FOLDER "kernels"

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
    const program *code;
    const char *name;   /* which c_name_check accepts */
    const char *origin; /* the model's file name */
    compile_target target;
    const void *const *test_inputs; /* by tensor: the inputs of a self-test; or NULL */
    pool *memory;

    folder_file *files;
    size_t file_count;
    size_t *layer_flash_bytes; /* of its constants; what layers share counts for the first */
    size_t flash_bytes;        /* of all constants */
} folder;

bool folder_make(folder *made, problem *why);

/*
 * Writes all of the files, or none if one is in the way. Removes those that an earlier model of
 * this name needed, unless another model in the folder needs them too.
 */
bool folder_save(const folder *made, const char *path, problem *why);

#endif
